//! A Devanagari word as a row of sounds, in which a vowel is the same whether it stands alone or as a sign.

use crate::devanagari::{HALANT, NUKTA, is_consonant, is_devanagari, is_sign};

/// The low byte of a Devanagari letter.
pub(super) type Sound = u8;
/// Closes every word.
pub(super) const END: Sound = 0;

/// The vowel that a consonant carries when it has no sign.
const INHERENT: char = 'अ';
const VOWELS: [(char, char); 12] = [
    ('आ', 'ा'),
    ('इ', 'ि'),
    ('ई', 'ी'),
    ('उ', 'ु'),
    ('ऊ', 'ू'),
    ('ऋ', 'ृ'),
    ('ए', 'े'),
    ('ऐ', 'ै'),
    ('ओ', 'ो'),
    ('औ', 'ौ'),
    ('ऑ', 'ॉ'),
    ('ऍ', 'ॅ'),
];

pub(super) fn sound(letter: char) -> Sound {
    let letter = match letter {
        'ँ' => 'ं',
        'ऩ' => 'न',
        'ऱ' => 'र',
        'ऴ' => 'ळ',
        'ॲ' => 'ऍ',
        _ => VOWELS.iter().find(|(_, sign)| *sign == letter).map_or(letter, |(vowel, _)| *vowel),
    };
    letter as Sound
}

fn letter(sound: Sound) -> char {
    char::from_u32(0x900 + u32::from(sound)).unwrap_or_default()
}

pub(super) fn is_vowel(sound: Sound) -> bool {
    matches!(letter(sound), 'अ'..='औ')
}

/// `None` for a word in another script. The last consonant's own vowel is silent, so it is left out.
pub(super) fn sounds_of(word: &str) -> Option<Box<[Sound]>> {
    let mut sounds = Vec::with_capacity(word.len() / 2 + 1);
    let mut is_open = false;
    for letter in word.chars().filter(|&letter| letter != NUKTA) {
        if !is_devanagari(letter) {
            return None;
        }
        if is_open && letter != HALANT && !VOWELS.iter().any(|(_, sign)| *sign == letter) {
            sounds.push(sound(INHERENT));
        }
        sounds.extend((letter != HALANT).then(|| sound(letter)));
        is_open = is_consonant(letter);
    }
    sounds.push(END);
    Some(sounds.into())
}

/// How odd it is for one sound to follow another in a word that nobody has written yet. `None` if it cannot.
pub(super) fn oddness(previous: Option<Sound>, next: Sound) -> Option<f32> {
    let follows_vowel = previous.is_some_and(is_vowel);
    match letter(next) {
        _ if next == END => previous.map(|_| 0.0),
        INHERENT if follows_vowel => Some(4.0),
        _ if is_vowel(next) => Some(if follows_vowel { 1.5 } else { 0.0 }),
        sign if is_sign(sign) => follows_vowel.then_some(0.0),
        'ह' if previous.is_some_and(|previous| is_consonant(letter(previous))) => Some(2.0),
        _ => Some(0.0),
    }
    .map(|oddness| match previous.map(letter) {
        // A nasal before a stop is written as a dot, and before a vowel or at the end as a letter.
        Some('ं') if is_vowel(next) => oddness + 5.0,
        Some('ं') if next == END || matches!(letter(next), 'न' | 'म' | 'य' | 'ह') => oddness + 1.0,
        Some('न') if matches!(letter(next), 'क'..='ध') => oddness + 1.0,
        _ => oddness,
    })
}

pub(super) fn spelled(sounds: &[Sound]) -> String {
    let mut word = String::new();
    let mut is_open = false;
    for letter in sounds.iter().filter(|&&sound| sound != END).map(|&sound| letter(sound)) {
        match VOWELS.iter().find(|(vowel, _)| *vowel == letter) {
            Some((_, sign)) if is_open => word.push(*sign),
            None if is_open && letter == INHERENT => {}
            None if is_open && is_consonant(letter) => word.extend([HALANT, letter]),
            _ => word.push(letter),
        }
        is_open = is_consonant(letter);
    }
    word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sounds_spell_their_word_again() {
        for word in ["पानी", "स्त्रियों", "कई", "अंदर", "कृपया", "दुःख", "डॉक्टर"]
        {
            assert_eq!(spelled(&sounds_of(word).unwrap()), word);
        }
        assert_eq!(sounds_of("well"), None);
    }
}

//! Devanagari's signs, and the ways of typing them that look right on screen but are not.

pub(crate) const HALANT: char = '्';
pub(crate) const NUKTA: char = '़';

pub(crate) fn is_devanagari(character: char) -> bool {
    matches!(character, '\u{0900}'..='\u{097F}')
}

pub(crate) fn is_consonant(character: char) -> bool {
    matches!(character, 'क'..='ह' | '\u{0958}'..='\u{095F}' | '\u{0978}'..='\u{097F}')
}

pub(crate) fn is_vowel_sign(character: char) -> bool {
    matches!(character, 'ा'..='ौ' | 'ॢ' | 'ॣ')
}

/// Candrabindu, anusvara or visarga: what may follow a vowel.
pub(crate) fn is_final_sign(character: char) -> bool {
    matches!(character, 'ँ' | 'ं' | 'ः')
}

pub(crate) fn is_sign(character: char) -> bool {
    is_vowel_sign(character) || is_final_sign(character) || character == HALANT || character == NUKTA
}

/// The word with its signs put together and in order, as near as can be to how it looked.
pub(crate) fn mended(word: &str) -> String {
    let mut letters = Vec::new();
    word.chars().for_each(|character| push_mended(&mut letters, character));
    letters.into_iter().collect()
}

fn push_mended(letters: &mut Vec<char>, next: char) {
    if !is_sign(next) {
        return letters.push(next);
    }
    let Some(last) = letters.pop() else { return };
    if let Some(whole) = composed(last, next) {
        return push_mended(letters, whole);
    }
    let comes_too_late = match next {
        NUKTA => is_sign(last) && last != NUKTA,
        _ => is_vowel_sign(next) && is_final_sign(last),
    };
    if comes_too_late {
        push_mended(letters, next);
        push_mended(letters, last);
    } else if last == HALANT && next == 'ा' {
        // Old fonts draw a full letter as its half form and a stem.
    } else if last == HALANT {
        push_mended(letters, next);
    } else {
        letters.push(last);
        if may_follow(last, next) {
            letters.push(next);
        }
    }
}

fn composed(first: char, second: char) -> Option<char> {
    Some(match (first, second) {
        ('अ', 'ा') => 'आ',
        ('अ', 'ो') | ('आ', 'े') => 'ओ',
        ('अ', 'ौ') | ('आ', 'ै') => 'औ',
        ('अ', 'ॉ') | ('आ', 'ॅ') => 'ऑ',
        ('अ', 'ॅ') => 'ॲ',
        ('ए', 'े') => 'ऐ',
        ('ए', 'ॅ') => 'ऍ',
        ('उ', 'ु') => 'ऊ',
        ('ा', 'े') | ('े', 'ा') => 'ो',
        ('ा', 'ै') | ('ै', 'ा') => 'ौ',
        ('ा', 'ॅ') | ('ॅ', 'ा') => 'ॉ',
        _ => return None,
    })
}

fn may_follow(last: char, sign: char) -> bool {
    match sign {
        NUKTA => last != NUKTA && is_devanagari(last),
        _ if is_final_sign(sign) => !is_final_sign(last),
        _ => is_consonant(last) || last == NUKTA || crate::key::is_joiner(last),
    }
}

/// A key under which spellings that sound the same meet: no nukta, one nasal sign, ल for ळ.
pub(crate) fn loose(key: &str) -> String {
    let mut loose = String::with_capacity(key.len());
    let mut letters = key.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            NUKTA => {}
            'ँ' => loose.push('ं'),
            'ळ' => loose.push('ल'),
            'ङ' | 'ञ' | 'ण' | 'न' | 'म' if letters.next_if_eq(&HALANT).is_some() => loose.push('ं'),
            _ => loose.push(letter),
        }
    }
    loose
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sound_words_are_left_alone() {
        for word in ["पढ़ाई", "स्त्रियों", "हूँ", "दुःख", "ऑफ़िस", "वार्\u{200D}या", "जगत्", "ज़्यादा", "आँख", "well"]
        {
            assert_eq!(mended(word), word);
        }
    }

    #[test]
    fn signs_are_joined_ordered_or_dropped() {
        let cases =
            [("अाैर", "और"), ("पाॅप", "पॉप"), ("हंै", "हैं"), ("कीी", "की"), ("ाघर", "घर"), ("बडा़", "बड़ा"), ("ख्ाेत", "खेत")];
        for (broken, whole) in cases {
            assert_eq!(mended(broken), whole);
        }
    }

    #[test]
    fn loose_keys_join_common_respellings() {
        assert_eq!([loose("पन्द्रह"), loose("पाँच"), loose("हज़ार")], ["पंद्रह", "पांच", "हजार"]);
    }
}

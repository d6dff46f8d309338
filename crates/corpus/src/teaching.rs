//! Which untranslated sentences would teach a drafter most for each word that someone is paid to translate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use halma_text::words;
use rustc_hash::FxHashMap;

use crate::bags::hashed;

/// A word teaches more than a pair of words, which its two words half explain.
const PHRASE_WORTH: f32 = 0.5;
/// The cost of reading any sentence, in words. It keeps headings and fragments from coming first.
const OVERHEAD: f32 = 4.0;

pub struct Sentence<'a> {
    pub text: &'a str,
    pub domain: &'a str,
    /// Translated, or in someone's hands.
    pub is_taken: bool,
}

pub struct Lesson {
    /// Among the sentences.
    pub index: usize,
    /// Words that no taken or earlier chosen sentence has.
    pub new_words: Vec<String>,
}

/// A word, or two in a row.
struct Feature {
    worth: f32,
    /// In how many sentences it stands, and how many of those are taken.
    all: u32,
    taken: u32,
}

impl Feature {
    /// What is common is most worth learning, what stands only once will seldom come again, and each example teaches
    /// less than the one before.
    fn gain(&self) -> f32 {
        self.worth * (self.all as f32 - 0.7).powf(0.75) / ((1 + self.taken) as f32).powi(2)
    }
}

/// Best first. Each is chosen as though those before it had been translated.
pub fn most_useful(sentences: &[Sentence], count: usize) -> Vec<Lesson> {
    let (mut numbers, mut features) = (FxHashMap::default(), Vec::new());
    let mut domains = FxHashMap::<&str, usize>::default();
    let mut read = |Sentence { text, is_taken, .. }: &Sentence<'_>| {
        let (all, spelled): (Vec<_>, Vec<_>) = words(text)
            .map(|word| word.of(text))
            .map(|word| (hashed(word), !word.starts_with(char::is_numeric)))
            .unzip();
        let singles = (0..all.len()).filter(|&at| spelled[at]).map(|at| (all[at], 1.0));
        let pairs = (1..all.len()).filter(|&at| spelled[at - 1] && spelled[at]);
        let pairs =
            pairs.map(|at| (all[at - 1].rotate_left(17).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ all[at], PHRASE_WORTH));
        let number = |(key, worth)| {
            *numbers.entry(key).or_insert_with(|| {
                features.push(Feature { worth, all: 0, taken: 0 });
                features.len() as u32 - 1
            })
        };
        let mut own: Vec<u32> = singles.chain(pairs).map(number).collect();
        own.sort_unstable();
        own.dedup();
        for &number in &own {
            features[number as usize].all += 1;
            features[number as usize].taken += u32::from(*is_taken);
        }
        (own, all.len() as f32 + OVERHEAD)
    };
    let read: Vec<_> = sentences.iter().map(&mut read).collect();
    sentences
        .iter()
        .filter(|sentence| sentence.is_taken)
        .for_each(|sentence| *domains.entry(sentence.domain).or_default() += 1);

    let worth = |index: usize, features: &[Feature], domains: &FxHashMap<&str, usize>| {
        let (own, cost) = &read[index];
        // A domain with sixteen times the translations counts half.
        let fullness = (50.0 + domains.get(sentences[index].domain).copied().unwrap_or(0) as f32).powf(0.25);
        let gain = own.iter().map(|&number| features[number as usize].gain()).fold(0.0, |sum, gain| sum + gain);
        // The bits of floats that are not negative sort as the floats do.
        ((gain / cost / fullness).to_bits(), Reverse(index))
    };
    let open = (0..sentences.len()).filter(|&index| !sentences[index].is_taken);
    let (mut queue, mut chosen) =
        (BinaryHeap::from_iter(open.map(|index| worth(index, &features, &domains))), Vec::new());
    // Worth only falls, so a sentence that is still ahead when weighed again is the best.
    while chosen.len() < count
        && let Some((_, Reverse(index))) = queue.pop()
    {
        let now = worth(index, &features, &domains);
        if queue.peek().is_some_and(|next| *next > now) {
            queue.push(now);
            continue;
        }
        let Sentence { text, domain, .. } = sentences[index];
        let is_new =
            |word: &&str| numbers.get(&hashed(word)).is_some_and(|&number| features[number as usize].taken == 0);
        let mut new_words = Vec::new();
        for word in words(text).map(|word| word.of(text)).filter(is_new).map(str::to_owned) {
            new_words.extend((!new_words.contains(&word)).then_some(word));
        }
        chosen.push(Lesson { index, new_words });
        read[index].0.iter().for_each(|&number| features[number as usize].taken += 1);
        *domains.entry(domain).or_default() += 1;
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_words_come_first_and_a_repeat_comes_last() {
        let texts = ["घर में पानी है", "घर में पानी है", "गाय खेत चरती", "गाय खेत चरती", "घर में दूध है"];
        let sentences: Vec<_> =
            (0..).zip(texts).map(|(at, text)| Sentence { text, domain: "", is_taken: at == 0 }).collect();
        let chosen = most_useful(&sentences, 2);
        assert_eq!((chosen[0].index, chosen[1].index, &chosen[1].new_words[..]), (2, 4, &["दूध".to_owned()][..]));
    }
}

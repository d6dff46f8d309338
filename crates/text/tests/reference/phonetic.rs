//! Phonetic typing against words that a crowd typed in Latin letters.

use halma_text::phonetic::Typist;
use halma_text::{Vocabulary, key};

use crate::corpora::lines;

#[test]
#[ignore = "reads ../shared"]
fn the_typed_word_is_offered_first() {
    let lines = lines("xlit/crowd_transliterations.hi-en.txt");
    let pairs: Vec<_> = lines.iter().filter_map(|line| line.split_once('\t')).collect();
    // Each word counts once, so that the list's repeats give no hint.
    let words: std::collections::BTreeSet<_> = pairs.iter().map(|pair| key(pair.1)).collect();
    let typist = Typist::new(&words.into_iter().map(|word| (word, 1)).collect::<Vocabulary>());
    let place = |&(roman, word): &(&str, &str)| typist.suggest(roman, 5).iter().position(|offer| *offer == key(word));
    let places: Vec<_> = pairs.iter().filter_map(place).collect();
    let share = |count: usize| 100.0 * count as f64 / pairs.len() as f64;
    let (first, offered) = (share(places.iter().filter(|&&place| place == 0).count()), share(places.len()));
    println!("{} words: {first:.1}% first, {offered:.1}% in the top five", pairs.len());
    // About one line in twenty-five pairs two different words, which no typist could get right.
    assert!(first >= 79.0 && offered >= 89.0);
}

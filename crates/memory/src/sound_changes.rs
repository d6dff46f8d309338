//! The regular changes of letters between related languages, learned from linked words that look alike.

use rustc_hash::FxHashMap;
use unicode_normalization::char::is_combining_mark;

use crate::corpus::{Corpus, Pair};
use crate::lexicon::{Kind, Word, sound};

/// Wider surroundings take over from narrower ones once they were seen about this often.
const DOUBT: f32 = 4.0;
/// How many letters before and after one are looked at, from the least to the most telling.
const SURROUNDINGS: [(usize, usize); 5] = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 3)];
const LONGEST_WORD: usize = 24;
const BEAM: usize = 8;

/// What one letter becomes: up to three letters, padded with zeros.
type Outcome = [char; 3];
type Context = [char; 6];

#[derive(Default)]
pub(crate) struct SoundChanges {
    /// How often each two words were linked. They teach once, since a new word behaves as rare words do.
    linked: FxHashMap<[Word; 2], u32>,
    outcomes: FxHashMap<Context, Vec<(Outcome, i32)>>,
}

impl SoundChanges {
    /// `change` is 1 to learn from a linked pair, and -1 to take that back.
    pub fn count(&mut self, corpus: &Corpus, pair: &Pair, change: i32) {
        for link in pair.links.get().into_iter().flatten().filter(|link| link.strength() > 0.5) {
            let words = [pair.source[link.from()], pair.target[link.to()]];
            let (from, to) = (&corpus.source.lexicon, &corpus.target.lexicon);
            if from.kind(words[0]) != Kind::Letters || from.shape(words[0]).likeness(to.shape(words[1])) < 0.1 {
                continue;
            }
            let times = self.linked.entry(words).or_default();
            let before = std::mem::replace(times, times.wrapping_add_signed(change));
            if before == 0 || *times == 0 {
                self.count_word(&letters(from.spelling(words[0])), &letters(to.spelling(words[1])), change);
            }
        }
    }

    fn count_word(&mut self, from: &[char], to: &[char], change: i32) {
        for (place, outcome) in outcomes(from, to).into_iter().flatten().enumerate() {
            for context in contexts(from, place) {
                let known = self.outcomes.entry(context).or_default();
                match known.iter_mut().find(|known| known.0 == outcome) {
                    Some(known) => known.1 += change,
                    None => known.push((outcome, change)),
                }
            }
        }
    }

    /// Likely spellings of a word with their chances, best first. `unseen` gives a letter that nothing is known of.
    pub fn spellings(&self, word: &str, unseen: impl Fn(char) -> char) -> Vec<(String, f32)> {
        let word = letters(word);
        let mut spellings = vec![(String::new(), 1.0)];
        for place in 0..word.len() {
            let mut chances = vec![([unseen(word[place]), '\0', '\0'], 1.0)];
            for known in contexts(&word, place).filter_map(|context| self.outcomes.get(&context)) {
                let total = known.iter().map(|known| known.1 as f32).sum::<f32>() + DOUBT;
                chances.iter_mut().for_each(|(_, chance)| *chance *= DOUBT / total);
                for &(outcome, count) in known {
                    match chances.iter_mut().find(|known| known.0 == outcome) {
                        Some((_, chance)) => *chance += count as f32 / total,
                        None => chances.push((outcome, count as f32 / total)),
                    }
                }
            }
            keep_best(&mut chances, 3);
            let longer = spellings.iter().flat_map(|(start, so_far)| {
                chances.iter().map(move |(outcome, chance)| {
                    (start.chars().chain(outcome.iter().copied().filter(|&it| it != '\0')).collect(), so_far * chance)
                })
            });
            spellings = longer.collect();
            keep_best(&mut spellings, BEAM);
        }
        spellings.retain(|(spelling, _)| spelling.starts_with(|first| !is_combining_mark(first)));
        spellings
    }
}

fn keep_best<T>(items: &mut Vec<(T, f32)>, most: usize) {
    items.sort_by(|one, other| other.1.total_cmp(&one.1));
    items.truncate(most);
    items.retain(|item| item.1 > 0.0);
}

fn letters(word: &str) -> Vec<char> {
    halma_text::folded(word).chars().collect()
}

fn contexts(word: &[char], place: usize) -> impl Iterator<Item = Context> {
    SURROUNDINGS.into_iter().map(move |(before, after)| {
        std::array::from_fn(|index| match (2 - before..=2 + after).contains(&index) {
            true => word.get((place + index).wrapping_sub(2)).copied().unwrap_or(' '),
            false => '\0',
        })
    })
}

/// What each letter became, by the fewest edits. `None` for words too unlike to be one word.
fn outcomes(from: &[char], to: &[char]) -> Option<Vec<Outcome>> {
    if from.len() < 3 || from.len().max(to.len()) > LONGEST_WORD {
        return None;
    }
    let differs = |row: usize, column: usize| match (from[row - 1], to[column - 1]) {
        (one, other) if sound(one) == sound(other) => 0,
        (one, other) if is_combining_mark(one) == is_combining_mark(other) => 2,
        _ => 3,
    };
    let mut table = [[0; LONGEST_WORD + 1]; LONGEST_WORD + 1];
    for row in 0..=from.len() {
        for column in 0..=to.len() {
            table[row][column] = if row == 0 || column == 0 {
                2 * (row + column)
            } else {
                (table[row - 1][column - 1] + differs(row, column))
                    .min(table[row - 1][column].min(table[row][column - 1]) + 2)
            };
        }
    }
    let (mut row, mut column) = (from.len(), to.len());
    if table[row][column] > row.max(column) {
        return None;
    }
    let mut outcomes = vec![['\0'; 3]; from.len()];
    while column > 0 {
        let is_added = row == 0 || table[row][column] == table[row][column - 1] + 2;
        let is_paired = !is_added && table[row][column] == table[row - 1][column - 1] + differs(row, column);
        if is_added || is_paired {
            let [first, second, '\0'] = outcomes[row.saturating_sub(1)] else { return None };
            outcomes[row.saturating_sub(1)] = [to[column - 1], first, second];
            column -= 1;
        }
        row -= usize::from(!is_added);
    }
    Some(outcomes)
}

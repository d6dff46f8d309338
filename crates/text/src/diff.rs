//! What changed between two texts. Texts are compared by key, so a change that no reader can see is no change.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_segmentation::UnicodeSegmentation;

use crate::{key, tokens};

/// `Same` and `Added` pieces, joined, are the new text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Piece {
    Same(String),
    Removed(String),
    Added(String),
}

impl Piece {
    pub fn text(&self) -> &str {
        let (Self::Same(text) | Self::Removed(text) | Self::Added(text)) = self;
        text
    }
}

/// By word, then by grapheme cluster inside a word that was only touched up.
pub fn diff(old: &str, new: &str) -> Vec<Piece> {
    let mut pieces = Pieces::default();
    let (old, new) = (words_and_gaps(old), words_and_gaps(new));
    for (tag, removed, added) in changes(&old, &new) {
        let (removed, added) = (&old[removed], &new[added]);
        match tag {
            DiffTag::Equal => pieces.keep(&added.concat()),
            _ if removed.len() == added.len() => {
                removed.iter().zip(added).for_each(|(removed, added)| pieces.change_word(removed, added));
            }
            _ => pieces.replace(&removed.concat(), &added.concat()),
        }
    }
    pieces.finish()
}

/// Both people's changes to `base` together, unless they changed the same words differently.
pub fn combine(base: &str, one: &str, other: &str) -> Option<String> {
    let base = words_and_gaps(base);
    let edits_of = |text| {
        let words = words_and_gaps(text);
        let changed = changes(&base, &words).into_iter().filter(|(tag, ..)| *tag != DiffTag::Equal);
        changed.map(|(_, removed, added)| (removed.start, removed.end, words[added].concat())).collect::<Vec<_>>()
    };
    let mut edits = [edits_of(one), edits_of(other)].concat();
    edits.sort();
    edits.dedup();
    // Edits that so much as touch are left to a person: nothing says which goes first.
    if edits.windows(2).any(|pair| pair[0].1 >= pair[1].0) {
        return None;
    }
    let (mut combined, mut kept_from) = (String::new(), 0);
    for (start, end, added) in edits {
        combined += &(base[kept_from..start].concat() + &added);
        kept_from = end;
    }
    Some(combined + &base[kept_from..].concat())
}

/// Grapheme clusters to insert, delete or replace.
pub fn distance(old: &str, new: &str) -> u32 {
    edits(&clusters(&key(old)), &clusters(&key(new)))
}

fn clusters(text: &str) -> Vec<&str> {
    text.graphemes(true).collect()
}

fn words_and_gaps(text: &str) -> Vec<&str> {
    let mut cuts = vec![0];
    cuts.extend(tokens(text).map(|token| token.snapped(text)).flat_map(|token| [token.start, token.end]));
    cuts.push(text.len());
    cuts.sort_unstable();
    cuts.dedup();
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect()
}

fn changes(old: &[&str], new: &[&str]) -> Vec<(DiffTag, Range<usize>, Range<usize>)> {
    let keys = |parts: &[&str]| parts.iter().map(|part| key(part)).collect::<Vec<_>>();
    capture_diff_slices(Algorithm::Myers, &keys(old), &keys(new)).iter().map(|change| change.as_tag_tuple()).collect()
}

/// Levenshtein distance.
pub(crate) fn edits<Item: PartialEq>(old: &[Item], new: &[Item]) -> u32 {
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    let mut row: Vec<u32> = (0..=new.len() as u32).collect();
    for removed in old {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, added) in new.iter().enumerate() {
            let best = (diagonal + u32::from(removed != added)).min(row[index].min(row[index + 1]) + 1);
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row[new.len()]
}

/// Gathers neighbouring changes into one removal followed by one addition.
#[derive(Default)]
struct Pieces {
    done: Vec<Piece>,
    removed: String,
    added: String,
}

impl Pieces {
    fn keep(&mut self, text: &str) {
        self.flush();
        match self.done.last_mut() {
            Some(Piece::Same(last)) => last.push_str(text),
            _ => self.done.push(Piece::Same(text.to_owned())),
        }
    }

    fn replace(&mut self, removed: &str, added: &str) {
        self.removed.push_str(removed);
        self.added.push_str(added);
    }

    fn change_word(&mut self, old_word: &str, new_word: &str) {
        let (old, new) = (clusters(old_word), clusters(new_word));
        let changes = changes(&old, &new);
        let kept: usize = changes.iter().filter(|change| change.0 == DiffTag::Equal).map(|change| change.1.len()).sum();
        // Letters that two different words share by chance would only make the diff harder to read. So would digits.
        if kept * 2 < old.len().max(new.len()) || old_word.contains(char::is_numeric) {
            return self.replace(old_word, new_word);
        }
        for (tag, removed, added) in changes {
            match tag {
                DiffTag::Equal => self.keep(&new[added].concat()),
                _ => self.replace(&old[removed].concat(), &new[added].concat()),
            }
        }
    }

    fn flush(&mut self) {
        let changes =
            [Piece::Removed(std::mem::take(&mut self.removed)), Piece::Added(std::mem::take(&mut self.added))];
        self.done.extend(changes.into_iter().filter(|piece| !piece.text().is_empty()));
    }

    fn finish(mut self) -> Vec<Piece> {
        self.flush();
        self.done
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_text, seeded};

    fn shown(old: &str, new: &str) -> String {
        let show = |piece| match piece {
            Piece::Same(text) => text,
            Piece::Removed(text) => format!("[{text}]"),
            Piece::Added(text) => format!("<{text}>"),
        };
        diff(old, new).into_iter().map(show).collect()
    }

    #[test]
    fn changes_to_different_words_combine() {
        let base = "गाँव में पानी है।";
        assert_eq!(combine(base, "गाम में पानी है।", "गाँव में पाणी है।").unwrap(), "गाम में पाणी है।");
        assert_eq!(combine(base, "गाम मा पानी है।", "गाम में पानी से।").unwrap(), "गाम मा पानी से।");
        assert_eq!(combine(base, "गाम में पानी है।", "गांव में पानी है।"), None);
    }

    #[test]
    fn changes_go_by_word_then_by_cluster() {
        assert_eq!(shown("बकरियाँ लाओ।", "बकरियों लाओ।"), "बकरि[याँ]<यों> लाओ।");
        assert_eq!(shown("the well is dry", "the field is dry now"), "the [well]<field> is dry< now>");
        assert_eq!(shown("120 घर", "210 घर"), "[120]<210> घर");
        assert_eq!(shown("", ""), "");
    }

    #[test]
    fn an_invisible_change_is_none() {
        assert_eq!(shown("\u{0931} \u{0958}", "\u{0930}\u{093C} क\u{093C}"), "\u{0930}\u{093C} क\u{093C}");
        assert_eq!(distance("पक्\u{200C}का", "पक्का"), 0);
    }

    #[test]
    fn distances_count_clusters() {
        assert_eq!((distance("kitten", "sitting"), distance("पक्का", "पक्की"), distance("", "घर")), (3, 1, 2));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_pieces_rebuild_both_texts(start in any_text(), old in any_text(), new in any_text()) {
            let (old, new) = (format!("{start}{old}"), format!("{start}{new}"));
            let pieces = diff(&old, &new);
            let without = |skip: fn(&Piece) -> bool| -> String {
                pieces.iter().filter(|piece| !skip(piece)).map(Piece::text).collect()
            };
            prop_assert_eq!(&without(|piece| matches!(piece, Piece::Removed(_))), &new);
            prop_assert_eq!(key(&without(|piece| matches!(piece, Piece::Added(_)))), key(&old));
            prop_assert_eq!(distance(&old, &new), distance(&new, &old));
            prop_assert_eq!(distance(&old, &new) == 0, key(&old) == key(&new));
        }
    }
}

//! Positions in text. Rust counts UTF-8 bytes and the web view counts UTF-16 units, so each has its own type.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_segmentation::GraphemeCursor;

/// A stretch of text, in UTF-8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// A stretch of text as a text box counts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Utf16Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    /// Empty if the text has changed so that the span no longer fits it.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }

    /// From the start of this span to the end of a later one.
    #[must_use]
    pub fn through(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// Whether a caret at this offset is inside it or at either end.
    pub fn touches(self, offset: usize) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// Widened to whole grapheme clusters, and cut to the text. An empty span stays empty.
    #[must_use]
    pub fn snapped(self, text: &str) -> Self {
        let is_boundary = |&offset: &usize| {
            text.is_char_boundary(offset)
                && GraphemeCursor::new(offset, text.len(), true).is_boundary(text, 0).unwrap_or(true)
        };
        let start = (0..=self.start.min(text.len())).rev().find(is_boundary).unwrap_or(0);
        let end = if self.is_empty() { start } else { (self.end..text.len()).find(is_boundary).unwrap_or(text.len()) };
        Self::new(start, end)
    }

    pub fn to_utf16(self, text: &str) -> Utf16Span {
        let whole = self.snapped(text);
        let start = text[..whole.start].encode_utf16().count() as u32;
        Utf16Span { start, end: start + whole.of(text).encode_utf16().count() as u32 }
    }
}

impl Utf16Span {
    pub fn to_utf8(self, text: &str) -> Span {
        let mut bytes = Span::new(0, 0);
        let mut units = 0;
        for character in text.chars() {
            if units < self.end {
                bytes.end += character.len_utf8();
            }
            units += character.len_utf16() as u32;
            if units <= self.start {
                bytes.start += character.len_utf8();
            }
        }
        if self.start >= self.end {
            bytes.end = bytes.start;
        }
        bytes.snapped(text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_segmentation::UnicodeSegmentation;

    use super::*;
    use crate::testing::{any_text, seeded};

    #[test]
    fn a_span_inside_a_conjunct_grows_to_hold_it() {
        assert_eq!(Utf16Span { start: 1, end: 2 }.to_utf8("पक्का घर").of("पक्का घर"), "क्का");
        assert_eq!(Span::new(4, 7).to_utf16("😀घर"), Utf16Span { start: 2, end: 3 });
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_offsets_give_whole_clusters_that_convert_back(text in any_text(), start in 0..90u32, end in 0..90u32) {
            let boundaries: Vec<_> = text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]).collect();
            let from_bytes = Span::new(start as usize, end as usize).snapped(&text);
            for span in [from_bytes, Utf16Span { start, end }.to_utf8(&text)] {
                prop_assert!(boundaries.contains(&span.start) && boundaries.contains(&span.end));
                let wide = span.to_utf16(&text);
                let units: Vec<_> = text.encode_utf16().collect();
                let seen = String::from_utf16(&units[wide.start as usize..wide.end as usize]).unwrap();
                prop_assert_eq!(seen, span.of(&text));
                prop_assert_eq!(wide.to_utf8(&text), span);
            }
        }
    }
}

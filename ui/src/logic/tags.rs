//! A source's tags are single tokens in its translation: the caret steps over one, and an edit takes all of it or none.

use halma_text::{Span, tags};

/// Where the selection must be before a key does its work. `key` is `KeyboardEvent.key`.
pub fn around_tags(source: &str, text: &str, mut selection: Span, key: &str) -> Span {
    let (is_back, is_forward) = (matches!(key, "Backspace" | "ArrowLeft"), matches!(key, "Delete" | "ArrowRight"));
    for tag in tags(text).filter(|tag| source.contains(tag.of(text))) {
        let is_inside = |at| tag.start < at && at < tag.end;
        if !selection.is_empty() {
            selection.start = if is_inside(selection.start) { tag.start } else { selection.start };
            selection.end = if is_inside(selection.end) { tag.end } else { selection.end };
        } else if is_inside(selection.end) {
            return if is_back || is_forward { tag } else { Span::new(tag.end, tag.end) };
        } else if is_back && selection.end == tag.end || is_forward && selection.end == tag.start {
            return tag;
        }
    }
    selection
}

/// The source's tags that the translation lacks, in order.
pub fn missing<'a>(source: &'a str, text: &str) -> Vec<&'a str> {
    let mut present: Vec<_> = tags(text).map(|tag| tag.of(text)).collect();
    let is_missing =
        |tag: &&str| present.iter().position(|other| other == tag).map(|place| present.remove(place)).is_none();
    tags(source).map(|tag| tag.of(source)).filter(is_missing).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "<b>a</b> <b>c</b>";

    #[test]
    fn a_key_meets_a_whole_tag_or_none() {
        let text = "x<b>y{0}";
        let after = |start, end, key| around_tags(SOURCE, text, Span::new(start, end), key).range();
        assert_eq!([after(4, 4, "Backspace"), after(1, 1, "Delete"), after(2, 2, "ArrowLeft")], [1..4, 1..4, 1..4]);
        assert_eq!([after(2, 2, "क"), after(4, 4, "Delete"), after(0, 2, "क")], [4..4, 4..4, 0..4]);
        assert_eq!(after(8, 8, "Backspace"), 8..8);
    }

    #[test]
    fn a_tag_that_comes_twice_is_missed_twice() {
        assert_eq!(missing(SOURCE, "<b>x"), ["</b>", "<b>", "</b>"]);
    }
}

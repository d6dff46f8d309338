//! A paragraph to sentences, in Unicode or in Kruti Dev.

use halma_text::{Profile, Span, is_legacy_font, sentences};

pub(crate) fn cut(paragraph: &str, language: &Profile) -> Vec<Span> {
    if is_legacy_font(paragraph, language) { typed_sentences(paragraph) } else { sentences(paragraph, language) }
}

/// Kruti Dev draws the danda at `A` and the question mark at `\`, and has letters at the usual stops.
fn typed_sentences(paragraph: &str) -> Vec<Span> {
    let (mut spans, mut start, mut end) = (Vec::new(), 0, 0);
    for word in paragraph.split_inclusive(char::is_whitespace) {
        end += word.len();
        let stops = word.trim_end().trim_end_matches(['*', 'ß', '½']).ends_with(['A', '\\']);
        if stops || word.ends_with('\n') || end == paragraph.len() {
            let sentence = &paragraph[start..end];
            spans.push(Span::new(end - sentence.trim_start().len(), start + sentence.trim_end().len()));
            start = end;
        }
    }
    spans.retain(|span| !span.is_empty());
    spans
}

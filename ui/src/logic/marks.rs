//! Cuts a text into runs where marks, which may overlap, begin and end.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// UTF-8 bytes.
    pub range: Range<usize>,
    pub class: &'static str,
}

/// Each run with the classes of the marks over it. A mark that does not fit the text is ignored.
pub fn runs<'a>(text: &'a str, marks: &[Mark]) -> Vec<(&'a str, String)> {
    let marks: Vec<_> = marks.iter().filter(|mark| text.get(mark.range.clone()).is_some()).collect();
    let mut cuts: Vec<_> = marks.iter().flat_map(|mark| [mark.range.start, mark.range.end]).collect();
    cuts.extend([0, text.len()]);
    cuts.sort_unstable();
    cuts.dedup();
    let classes_at =
        |at| marks.iter().filter(|mark| mark.range.contains(&at)).map(|mark| mark.class).collect::<Vec<_>>();
    cuts.windows(2).map(|cut| (&text[cut[0]..cut[1]], classes_at(cut[0]).join(" "))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_marks_share_a_run_and_stale_ones_are_ignored() {
        let marks = [(0..6, "term"), (3..9, "error"), (1..2, "inside a letter"), (9..99, "past the end")]
            .map(|(range, class)| Mark { range, class });
        let expected = [("क", "term"), ("म", "term error"), ("ल", "error"), ("!", "")];
        assert_eq!(runs("कमल!", &marks), expected.map(|(text, classes)| (text, classes.to_owned())));
    }
}

//! The error typology and the marking rules of the Bhili corpus paper's MQM study (its appendix A.9).

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::checks::Side;
use crate::corpus::named_enum;

pub const MOST_ERRORS: usize = 5;
/// A severity is also its weight, from 1 for very low.
pub const VERY_HIGH: u8 = 5;
/// The score of a translation without errors.
pub const FLAWLESS: u8 = MOST_ERRORS as u8 * VERY_HIGH;

named_enum! {
    /// In the typology's order, which settles ties.
    Category {
        Addition = "addition",
        Omission = "omission",
        Mistranslation = "mistranslation",
        Untranslated = "untranslated",
        Orthography = "orthography",
        Syntax = "syntax",
        Register = "register",
        Encoding = "encoding",
        Terminology = "terminology",
        Style = "style",
        Transliteration = "transliteration",
        Other = "other",
        SourceError = "source-error",
        NonTranslation = "non-translation",
    }
}

impl Category {
    pub fn title(self) -> crate::Message {
        crate::Message::new(&format!("word-{}", self.name()))
    }

    /// The two special categories decide a segment's score by themselves, so they take no severity.
    pub fn has_severity(self) -> bool {
        self < Self::SourceError
    }

    pub fn fits(self, side: Side) -> bool {
        match self {
            Self::Omission | Self::NonTranslation => true,
            Self::SourceError => side == Side::Source,
            _ => side == Side::Target,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkedError {
    pub side: Side,
    pub span: Span,
    pub category: Category,
    pub severity: u8,
}

/// The errors that count: a non-translation alone, or else the five gravest that overlap no graver one. Source errors
/// stand apart from the rest.
pub fn counted(mut errors: Vec<MarkedError>) -> Vec<MarkedError> {
    if let Some(&whole) = errors.iter().find(|error| error.category == Category::NonTranslation) {
        errors.retain(|error| error.category == Category::SourceError);
        return [vec![whole], errors].concat();
    }
    errors.sort_by_key(|error| (Reverse(error.severity), error.category));
    let mut kept: Vec<MarkedError> = Vec::new();
    for error in errors {
        let mut rivals = kept.iter().filter(|its| its.category.has_severity() == error.category.has_severity());
        if rivals.clone().count() < MOST_ERRORS
            && !rivals.any(|its| its.side == error.side && its.span.overlaps(error.span))
        {
            kept.push(error);
        }
    }
    kept
}

/// From 0 to [`FLAWLESS`]. A segment with a source error has none.
pub fn score(errors: &[MarkedError]) -> Option<u8> {
    errors.iter().try_fold(FLAWLESS, |left, error| match error.category {
        Category::SourceError => None,
        Category::NonTranslation => Some(0),
        _ => Some(left.saturating_sub(error.severity)),
    })
}

#[cfg(test)]
mod tests {
    use super::Category::*;
    use super::*;

    fn error(start: usize, category: Category, severity: u8) -> MarkedError {
        let side = if category == SourceError { Side::Source } else { Side::Target };
        MarkedError { side, span: Span::new(start, start + 2), category, severity }
    }

    #[test]
    fn of_overlapping_errors_the_gravest_counts_and_then_the_first_in_the_typology() {
        assert_eq!(counted(vec![error(0, Addition, 2), error(1, Style, 3)]), [error(1, Style, 3)]);
        assert_eq!(counted(vec![error(0, Syntax, 3), error(1, Omission, 3)]), [error(1, Omission, 3)]);
    }

    #[test]
    fn the_five_gravest_count() {
        let errors = counted(
            [1, 5, 2, 4, 3, 2].into_iter().enumerate().map(|(at, weight)| error(2 * at, Other, weight)).collect(),
        );
        assert_eq!((errors.len(), score(&errors)), (5, Some(25 - 16)));
    }

    #[test]
    fn the_special_categories_decide_the_score() {
        let garbled = counted(vec![error(4, Style, 5), error(0, NonTranslation, 0)]);
        assert_eq!((garbled.len(), score(&garbled)), (1, Some(0)));
        assert_eq!(score(&counted(vec![error(0, Style, 1), error(0, SourceError, 0)])), None);
    }
}

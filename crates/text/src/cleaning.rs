//! How a project cleans its corpus for export, and the tidying of a single text.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_script::Script;

use crate::corpus::named_enum;
use crate::devanagari::{is_sign, mended};
use crate::{checks, tokens, without_tags};

named_enum! {
    /// In the order in which they run.
    Step {
        Normalise = "normalise",
        Spelling = "spelling",
        LowerCase = "lower-case",
        LegacyFont = "legacy-font",
        Length = "length",
        Untranslated = "untranslated",
        Language = "language",
        Misaligned = "misaligned",
        Personal = "personal",
        Offensive = "offensive",
        Duplicate = "duplicate",
        NearDuplicate = "near-duplicate",
        HeldOut = "held-out",
    }
}

impl Step {
    pub fn title(self) -> crate::Message {
        crate::Message::new(&format!("cleaning-{}", self.name()))
    }

    /// Whether it changes texts, and takes no row out.
    pub fn rewords(self) -> bool {
        self <= Self::LowerCase
    }

    /// Whether it holds a row back until a person has looked. Such a step cannot be turned off.
    pub fn needs_a_look(self) -> bool {
        matches!(self, Self::Personal | Self::Offensive)
    }

    pub fn can_put_back(self) -> bool {
        !matches!(self, Self::LegacyFont | Self::HeldOut)
    }

    pub fn is_optional(self) -> bool {
        self.can_put_back() && !self.needs_a_look()
    }
}

/// The defaults are those of the Bhili corpus paper.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cleaning {
    pub off: BTreeSet<Step>,
    pub min_words: u32,
    pub max_words: u32,
    /// Texts whose cosine is over this many hundredths are nearly the same.
    pub similarity: u32,
    pub offensive: Vec<String>,
}

impl Default for Cleaning {
    fn default() -> Self {
        Self { off: [Step::LowerCase].into(), min_words: 6, max_words: 80, similarity: 95, offensive: Vec::new() }
    }
}

impl Cleaning {
    /// With only the steps that cannot be turned off.
    #[must_use]
    pub fn least(self) -> Self {
        Self { off: Step::ALL.iter().copied().filter(|step| step.is_optional()).collect(), ..self }
    }

    pub fn runs(&self, step: Step) -> bool {
        !step.is_optional() || !self.off.contains(&step)
    }
}

/// NFC with single spaces and mended signs, without tags or stray characters. Joiners stay.
pub fn tidied(text: &str) -> String {
    let text = without_tags(text).replace(|letter| checks::stray(letter).is_some(), "");
    let (mut tidy, mut end) = (String::with_capacity(text.len()), 0);
    for token in tokens(&text) {
        if token.start > end && !tidy.is_empty() {
            tidy.push(' ');
        }
        match token.of(&text) {
            word if word.contains(is_sign) => tidy.push_str(&mended(word)),
            word => tidy.push_str(word),
        }
        end = token.end;
    }
    if crate::key::is_own_key(&tidy) || is_nfc(&tidy) { tidy } else { tidy.nfc().collect() }
}

/// The share of a text's letters that are in a script such as `Deva`; `None` if either is unknown.
pub fn share_in_script(text: &str, script: &str) -> Option<f64> {
    let own = Script::from_short_name(script)?;
    let scripts = text.chars().filter_map(checks::script_of);
    let (inside, all) = scripts.fold((0, 0), |(inside, all), script| (inside + u32::from(script == own), all + 1));
    (all > 0).then(|| f64::from(inside) / f64::from(all))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_mends_and_keeps_joiners() {
        assert_eq!(tidied(" अाज\u{200B}  पक्\u{200D}का\nघर, \u{0958}लम। "), "आज पक्\u{200D}का घर, क\u{093C}लम।");
    }
}

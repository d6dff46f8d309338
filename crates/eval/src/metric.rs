//! Every metric behind one interface.

use std::iter::Sum;

use crate::grams::Overlap;
use crate::{ChrfCounts, TerCounts, bleu, chrf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    ChrfPlusPlus,
    Chrf,
    Bleu,
    /// BLEU of texts that the caller has cut into subwords, with spaces between.
    SpBleu,
    Ter,
    /// TER against post-edits. A sentence's is at most 100, as published values are.
    Hter,
}

/// What a metric counts in one segment, or the sum for many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([Overlap; chrf::ORDERS]);

impl Metric {
    pub const ALL: [Self; 6] = [Self::ChrfPlusPlus, Self::Chrf, Self::Bleu, Self::SpBleu, Self::Ter, Self::Hter];

    pub fn name(self) -> &'static str {
        ["chrf++", "chrf", "bleu", "spbleu", "ter", "hter"][self as usize]
    }

    /// Its settings, in sacreBLEU's words.
    pub fn signature(self, is_sentence: bool) -> String {
        let effective = if is_sentence { "yes" } else { "no" };
        let settings = match self {
            Self::ChrfPlusPlus => "case:mixed|eff:yes|nc:6|nw:2|space:no",
            Self::Chrf => "case:mixed|eff:yes|nc:6|nw:0|space:no",
            Self::Bleu => &format!("case:mixed|eff:{effective}|tok:13a|smooth:exp"),
            Self::SpBleu => &format!("case:mixed|eff:{effective}|tok:spm|smooth:exp"),
            Self::Ter | Self::Hter => "case:lc|tok:tercom|norm:no|punct:yes|asian:no",
        };
        format!("nrefs:1|{settings}|version:halma-{}", env!("CARGO_PKG_VERSION"))
    }

    pub fn count(self, hypothesis: &str, reference: &str) -> Counts {
        let orders: &[Overlap] = match self {
            Self::ChrfPlusPlus | Self::Chrf => &ChrfCounts::of(hypothesis, reference).0,
            Self::Bleu => &bleu::count(&bleu::tokenised(hypothesis), &bleu::tokenised(reference)),
            Self::SpBleu => &bleu::count(hypothesis, reference),
            Self::Ter | Self::Hter => {
                let TerCounts { edits, reference_words } = TerCounts::of(hypothesis, reference);
                &[[edits as u32, reference_words as u32, 0]]
            }
        };
        let mut counts = Counts::default();
        counts.0[..orders.len()].copy_from_slice(orders);
        counts
    }

    pub fn score(self, Counts(orders): &Counts) -> f64 {
        match self {
            Self::ChrfPlusPlus => chrf::score(orders),
            Self::Chrf => chrf::score(&orders[..chrf::CHARACTER_ORDERS]),
            Self::Bleu | Self::SpBleu => bleu::score(&orders[..bleu::ORDERS], false),
            Self::Ter | Self::Hter => {
                TerCounts { edits: orders[0][0] as usize, reference_words: orders[0][1] as usize }.score()
            }
        }
    }

    pub fn sentence_score(self, counts: &Counts) -> f64 {
        match self {
            Self::Bleu | Self::SpBleu => bleu::score(&counts.0[..bleu::ORDERS], true),
            Self::Hter => self.score(counts).min(100.0),
            _ => self.score(counts),
        }
    }
}

impl<'a> Sum<&'a Self> for Counts {
    fn sum<I: Iterator<Item = &'a Self>>(segments: I) -> Self {
        Self(chrf::summed(segments.map(|segment| &segment.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are sacreBLEU 2.6's, for a sentence and for it alone as a corpus.
    #[test]
    fn bleu_and_chrf_equal_sacrebleus() {
        let cases = [
            (
                Metric::Bleu,
                "It's 3.5 km, or 1,000-2,000 m... (so) &amp; well-known.",
                "It's 3.5 km or 1,000 - 2,000 m . . . so & well-known .",
                "54.7524 54.7524",
            ),
            (Metric::Bleu, "पानी लाओ", "पानी लाओ आज", "60.6531 0.0000"),
            (Metric::Bleu, "a x b y c", "a b c", "14.0585 14.0585"),
            (Metric::Bleu, "", "a", "0.0000 0.0000"),
            (Metric::Chrf, "यह एक किताब है।", "यह मेरी किताब है।", "52.0850 52.0850"),
        ];
        for (metric, hypothesis, reference, expected) in cases {
            let counts = metric.count(hypothesis, reference);
            assert_eq!(
                format!("{:.4} {:.4}", metric.sentence_score(&counts), metric.score(&counts)),
                expected,
                "{hypothesis}"
            );
        }
    }
}

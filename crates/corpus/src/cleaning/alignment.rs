//! Pairs whose two sides are not translations of each other, as when a spreadsheet's column has slipped by a row.

use halma_text::Message;
use rayon::prelude::*;

use super::Entry;
use crate::bags::{Bags, counted};

/// Of a common word, this many rows show its partner well enough.
const ROWS_READ: usize = 200;
const LEAST_TOGETHER: u32 = 4;
/// Words are not independent witnesses, so the logarithm of the odds must be well below zero.
const LEAST_EVIDENCE: f64 = -4.0;
const UNUSUAL_LENGTH: f64 = 3.0;
/// A few pairs can be far more even in length than the next ones will be.
const LEAST_SPREAD: f64 = 0.1;

/// For each source word, the target word that keeps it company, if one does.
pub struct Partners {
    partners: Vec<Option<Partner>>,
    usual_stretch: f64,
    /// How far the logarithm of the stretch strays, on average, in true pairs and in chance ones.
    spreads: [f64; 2],
}

struct Partner {
    word: u32,
    /// How much likelier it is, in a true pair than in a chance one, to be there and to be missing; as logarithms.
    if_there: f64,
    if_missing: f64,
}

fn stretch(source: &str, target: &str) -> f64 {
    // A few letters more keep short texts from counting as extremes.
    let [source, target] = [source, target].map(|text| (text.chars().count() + 10) as f64);
    target / source
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

impl Partners {
    pub fn learn(bags: &Bags, entries: &[Entry]) -> Self {
        let mut pairs: Vec<_> = (0..entries.len()).filter(|&row| !bags.row(row)[1].is_empty()).collect();
        // Spread over the corpus, so that one bad document cannot be all that is read.
        pairs.sort_by_key(|&row| (row as u32).wrapping_mul(0x9E37_79B1));
        let (mut rows_of, mut in_targets) = (vec![Vec::new(); bags.words], vec![0_u32; bags.words]);
        for &row in &pairs {
            counted(&bags.row(row)[1]).for_each(|(word, _)| in_targets[word as usize] += 1);
            for (word, _) in counted(&bags.row(row)[0]) {
                let rows: &mut Vec<_> = &mut rows_of[word as usize];
                rows.extend((rows.len() < ROWS_READ).then_some(row));
            }
        }
        let partner = |together: &mut Vec<u32>, rows: &Vec<usize>| {
            let company = || rows.iter().flat_map(|&row| counted(&bags.row(row)[1])).map(|(word, _)| word);
            company().for_each(|word| together[word as usize] += 1);
            let weigh = |word: u32| {
                let count =
                    Some(std::mem::take(&mut together[word as usize])).filter(|&count| count >= LEAST_TOGETHER)?;
                // Less one, since the row that is judged is among those counted.
                let beside = f64::from(count - 1) / (rows.len() + 1) as f64;
                let anywhere = f64::from(in_targets[word as usize]) / (pairs.len() + 1) as f64;
                let (if_there, if_missing) = ((beside / anywhere).ln(), ((1.0 - beside) / (1.0 - anywhere)).ln());
                (beside > anywhere).then_some((beside * if_there, Partner { word, if_there, if_missing }))
            };
            company().filter_map(weigh).max_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1)
        };
        let partners = rows_of.par_iter().with_min_len(256).map_init(|| vec![0; bags.words], partner).collect();
        let stretches = |slip: usize| {
            let rows = pairs.iter().zip(pairs.iter().skip(slip)).take(5000);
            rows.map(|(&one, &other)| stretch(&entries[one].texts[0], &entries[other].texts[1]))
        };
        let usual_stretch = median(stretches(0)).unwrap_or(1.0);
        let spreads = [0, 1].map(|slip| {
            let strays = stretches(slip).map(|stretch| (stretch / usual_stretch).ln().abs());
            (median(strays).unwrap_or(0.0) / std::f64::consts::LN_2).max(LEAST_SPREAD)
        });
        Self { partners, usual_stretch, spreads }
    }

    pub fn doubt(&self, texts: &[String], bags: &[Vec<u32>]) -> Option<Message> {
        if texts[1].is_empty() {
            return None;
        }
        let off = stretch(&texts[0], &texts[1]) / self.usual_stretch;
        if off.max(1.0 / off) > UNUSUAL_LENGTH {
            return Some(Message::new("why-stretch").with("percent", (100.0 * off).round() as u32));
        }
        let partners = counted(&bags[0]).filter_map(|(word, _)| self.partners[word as usize].as_ref());
        let evidence =
            partners.map(|its| if bags[1].binary_search(&its.word).is_ok() { its.if_there } else { its.if_missing });
        let [if_true, if_chance] = self.spreads.map(|spread| -off.ln().abs() / spread - spread.ln());
        (evidence.sum::<f64>() + if_true - if_chance < LEAST_EVIDENCE).then(|| Message::new("why-misaligned"))
    }
}

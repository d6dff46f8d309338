//! Bootstrap intervals, and the paired bootstrap test (Koehn 2004) in the form that sacreBLEU gives it.

use rayon::prelude::*;

use crate::{Counts, Metric};

pub const RESAMPLES: usize = 1000;
const SEED: u64 = 12345;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub score: f64,
    /// Half the width of the interval that holds 95% of the resampled scores.
    pub margin: f64,
    /// Against the first system; `None` for that one.
    pub p: Option<f64>,
}

/// Each system has the counts of the same segments. The same input always gives the same result.
pub fn estimates(metric: Metric, systems: &[Vec<Counts>]) -> Vec<Estimate> {
    let resampled = |segments: &Vec<Counts>| -> Vec<f64> {
        let resample = |number: usize| {
            let mut random = fastrand::Rng::with_seed(SEED + number as u64).fork();
            metric.score(&(0..segments.len()).map(|_| &segments[random.u32(..segments.len() as u32) as usize]).sum())
        };
        (0..RESAMPLES).into_par_iter().map(resample).collect()
    };
    let scores: Vec<_> =
        systems.iter().map(|segments| (metric.score(&segments.iter().sum()), resampled(segments))).collect();
    let estimate = |(place, (score, samples)): (usize, &(f64, Vec<f64>))| {
        let mut sorted = samples.clone();
        sorted.sort_by(f64::total_cmp);
        let margin = (sorted[RESAMPLES - RESAMPLES / 40 - 1] - sorted[RESAMPLES / 40]) / 2.0;
        let (baseline, its_samples) = &scores[0];
        let gaps: Vec<_> = samples.iter().zip(its_samples).map(|(own, its)| (own - its).abs()).collect();
        let usual = gaps.iter().sum::<f64>() / RESAMPLES as f64;
        // A tie counts, so that a system is never found to differ from itself.
        let as_wide = gaps.iter().filter(|&gap| gap - usual >= (score - baseline).abs()).count();
        Estimate { score: *score, margin, p: (place > 0).then_some((as_wide + 1) as f64 / (RESAMPLES + 1) as f64) }
    };
    scores.iter().enumerate().map(estimate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_difference_is_significant() {
        let system = |is_right: fn(usize) -> bool| -> Vec<_> {
            (0..400).map(|row| Metric::Ter.count(if is_right(row) { "a" } else { "b" }, "a")).collect()
        };
        let half = system(|row| row % 2 == 0);
        let found = estimates(Metric::Ter, &[half.clone(), half, system(|row| row < 202), system(|row| row % 4 > 0)]);
        assert!((found[0].margin - 4.9).abs() < 0.6, "1.96 standard errors: {found:?}");
        assert_eq!((found[0].p, found[1].p), (None, Some(1.0)));
        assert!(found[2].p > Some(0.2) && found[3].p < Some(0.002), "{found:?}");
    }
}

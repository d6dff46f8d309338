//! Correlation, agreement and preference. Each is `None` where it is undefined, as for ratings that never vary.

fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    defined(sum / count)
}

pub fn pearson(pairs: &[[f64; 2]]) -> Option<f64> {
    let middle = [mean(pairs.iter().map(|pair| pair[0]))?, mean(pairs.iter().map(|pair| pair[1]))?];
    let varies = |side: usize| pairs.iter().any(|pair| pair[side] != pairs[0][side]);
    let moment = |one: usize, other: usize| -> f64 {
        pairs.iter().map(|pair| (pair[one] - middle[one]) * (pair[other] - middle[other])).sum()
    };
    (varies(0) && varies(1)).then(|| moment(0, 1) / (moment(0, 0) * moment(1, 1)).sqrt())
}

/// Kendall's tau-b, which allows for ties.
pub fn kendall(pairs: &[[f64; 2]]) -> Option<f64> {
    let (mut agreement, mut untied) = (0.0, [0.0_f64; 2]);
    for (place, one) in pairs.iter().enumerate() {
        for other in &pairs[..place] {
            let signs = [0, 1].map(|side| f64::from(one[side] > other[side]) - f64::from(one[side] < other[side]));
            agreement += signs[0] * signs[1];
            untied = [untied[0] + signs[0].abs(), untied[1] + signs[1].abs()];
        }
    }
    defined(agreement / (untied[0] * untied[1]).sqrt())
}

/// Cohen's kappa: any two different ratings disagree as much as any other two.
pub fn kappa(pairs: &[[f64; 2]]) -> Option<f64> {
    kappa_by(pairs, |one, other| f64::from(one != other))
}

/// Cohen's kappa with quadratic weights, for ratings on a scale.
pub fn weighted_kappa(pairs: &[[f64; 2]]) -> Option<f64> {
    kappa_by(pairs, |one, other| (one - other).powi(2))
}

fn kappa_by(pairs: &[[f64; 2]], distance: fn(f64, f64) -> f64) -> Option<f64> {
    let by_chance = mean(pairs.iter().flat_map(|one| pairs.iter().map(move |other| distance(one[0], other[1]))))?;
    defined(1.0 - mean(pairs.iter().map(|pair| distance(pair[0], pair[1])))? / by_chance)
}

/// Percent indiscernible from a person's translation, and its deviation. A sample is how far the system's text was
/// preferred, from 0 to 1. Being preferred half the time is 100%.
///
/// These are twice the mean and deviation of a beta posterior with a flat prior, as in the Kanuri paper.
pub fn indiscernible(samples: &[f64]) -> Option<(f64, f64)> {
    let count = samples.len() as f64;
    let share = (mean(samples.iter().copied())? * count + 1.0) / (count + 2.0);
    Some(((200.0 * share).min(100.0), 200.0 * (share * (1.0 - share) / (count + 3.0)).sqrt()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are SciPy's and scikit-learn's.
    #[test]
    fn correlations_and_agreement_equal_the_references() {
        let pairs: Vec<_> =
            (0..60).map(|at| [at * 7 % 5 + 1, (at * 7 % 5 + at % 3 * (at % 4)) % 5 + 1].map(f64::from)).collect();
        let found = [pearson, kendall, kappa, weighted_kappa].map(|measure| format!("{:.6}", measure(&pairs).unwrap()));
        assert_eq!(found, ["0.375000", "0.331250", "0.375000", "0.375000"]);
        assert_eq!([pearson, kendall, kappa].map(|measure| measure(&[[0.1, 0.1]; 3])), [None; 3]);
    }

    /// The paper's Table 3 has 35.29 ± 7.51 and 6.86 ± 3.59, each from 100 sentences.
    #[test]
    fn indiscernibility_equals_the_papers() {
        let of = |preferred: usize, worth: f64| {
            let (percent, deviation) =
                indiscernible(&[vec![worth; preferred], vec![0.0; 100 - preferred]].concat()).unwrap();
            format!("{percent:.2} {deviation:.2}")
        };
        assert_eq!([of(17, 1.0), of(5, 0.5)], ["35.29 7.51", "6.86 3.59"]);
    }
}

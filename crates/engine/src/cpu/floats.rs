//! Loops over floats, shaped so that the compiler vectorises them without changing the order of any sum.

use super::{Isa, for_each_row};

pub const LANES: usize = 8;
pub type Lanes = [f32; LANES];

/// Adding 1.5 × 2²³ leaves the nearest integer in the mantissa. Unlike `round`, it vectorises on every x86-64.
const ROUNDER: f32 = 12_582_912.0;

/// Smaller results, or their products, would be subnormal numbers, which some CPUs take a hundred times as long over.
const LOWEST_EXPONENT: f32 = -50.0;

/// The low byte of the nearest integer.
#[inline(always)]
pub fn rounded_byte(value: f32) -> u8 {
    (value + ROUNDER).to_bits() as u8
}

/// Combines values in four vectors at once, which hides each operation's latency. `start` must be neutral.
#[inline(always)]
fn reduce(values: &[f32], start: f32, map: impl Fn(f32) -> f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<{ 4 * LANES }>();
    let mut lanes = [start; 4 * LANES];
    for chunk in chunks {
        for (lane, &value) in lanes.iter_mut().zip(chunk) {
            *lane = join(*lane, map(value));
        }
    }
    let mut narrow: Lanes = [start; LANES];
    for (at, lane) in narrow.iter_mut().enumerate() {
        *lane = join(join(lanes[at], lanes[at + LANES]), join(lanes[at + 2 * LANES], lanes[at + 3 * LANES]));
    }
    narrow.into_iter().chain(rest.iter().map(|&value| map(value))).fold(start, &join)
}

#[inline(always)]
pub fn sum(values: &[f32], map: impl Fn(f32) -> f32) -> f32 {
    reduce(values, 0.0, map, |one, other| one + other)
}

/// The largest of the mapped values. A plain comparison is one instruction, where `f32::max` is three.
#[inline(always)]
pub fn largest(values: &[f32], map: impl Fn(f32) -> f32) -> f32 {
    reduce(values, f32::NEG_INFINITY, map, |one, other| if other > one { other } else { one })
}

/// eˣ for x ≤ 0, to about six digits: a power of two times a Taylor series.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let x = if x > LOWEST_EXPONENT { x } else { LOWEST_EXPONENT };
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let series =
        [120.0, 24.0, 6.0, 2.0, 1.0, 1.0].iter().fold(1.0 / 720.0, |sum, factorial| sum * rest + 1.0 / factorial);
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

/// The mean, and the factor that gives a variance of 1.
#[inline(always)]
fn moments(row: &[f32], epsilon: f32) -> (f32, f32) {
    let mean = sum(row, |value| value) / row.len() as f32;
    (mean, (sum(row, |value| (value - mean) * (value - mean)) / row.len() as f32 + epsilon).sqrt().recip())
}

pub fn layer_norm(input: &[f32], weight: &[f32], bias: &[f32], epsilon: f32) -> Vec<f32> {
    let (mut output, width) = (vec![0.0; input.len()], weight.len());
    for_each_row(&mut output, width, |number, output| {
        let row = &input[number * width..][..width];
        Isa::best().vectorised(
            #[inline(always)]
            || {
                let (mean, factor) = moments(row, epsilon);
                for (((output, value), weight), bias) in output.iter_mut().zip(row).zip(weight).zip(bias) {
                    *output = (value - mean) * factor * weight + bias;
                }
            },
        );
    });
    output
}

pub fn root_mean_square_norm(input: &[f32], weight: &[f32], epsilon: f32) -> Vec<f32> {
    let mut output = input.to_vec();
    for_each_row(&mut output, weight.len(), |_, row| {
        let factor = (sum(row, |value| value * value) / row.len() as f32 + epsilon).sqrt().recip();
        row.iter_mut().zip(weight).for_each(|(value, weight)| *value *= factor * weight);
    });
    output
}

/// The gradient of a norm's input, given that of its output.
pub fn layer_norm_gradient(input: &[f32], weight: &[f32], gradient: &[f32], epsilon: f32) -> Vec<f32> {
    let (mut result, width) = (gradient.to_vec(), weight.len());
    for_each_row(&mut result, width, |number, gradient| {
        let row = &input[number * width..][..width];
        let (mean, factor) = moments(row, epsilon);
        gradient.iter_mut().zip(weight).for_each(|(gradient, weight)| *gradient *= weight);
        let products: Vec<f32> = gradient.iter().zip(row).map(|(gradient, value)| gradient * (value - mean)).collect();
        let [shift, slope] = [&*gradient, &products].map(|values| sum(values, |value| value) / width as f32);
        for (gradient, value) in gradient.iter_mut().zip(row) {
            *gradient = (*gradient - shift - (value - mean) * factor * factor * slope) * factor;
        }
    });
    result
}

/// Turns log-probabilities into probabilities.
pub fn exponentiate(values: &mut [f32]) {
    values.iter_mut().for_each(|value| *value = exp(*value));
}

/// Turns logits into log-probabilities.
pub fn log_softmax(logits: &mut [f32]) {
    Isa::best().vectorised(
        #[inline(always)]
        || {
            let top = largest(logits, |logit| logit);
            let total = sum(
                logits,
                #[inline(always)]
                |logit| exp(logit - top),
            );
            let shift = top + total.ln();
            logits.iter_mut().for_each(|logit| *logit -= shift);
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_close_to_the_librarys() {
        for x in (0..3000).map(|step| step as f32 * -0.01) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 3e-6, "{x}");
        }
        assert!((0.0..1e-20).contains(&exp(f32::NEG_INFINITY)));
    }

    #[test]
    fn probabilities_add_up_to_one() {
        let mut logits: Vec<f32> = (0..77).map(|step| 500.0 + (step as f32).sin() * 9.0).collect();
        log_softmax(&mut logits);
        assert!((logits.iter().map(|value| value.exp()).sum::<f32>() - 1.0).abs() < 1e-4);
    }
}

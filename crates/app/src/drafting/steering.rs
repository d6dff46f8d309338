//! The memory's advice to a model, which makes the team's words likelier while the model writes.

use halma_engine::{Advice, Model};
use halma_memory::Memory;
use rustc_hash::FxHashMap;

/// Added to the log-probability of the next token of a term or a correction.
const BINDING: f32 = 4.0;
/// The same for a word that the memory is sure of. Less sure words get their share of it.
const LIKELY: f32 = 2.0;

pub fn advice<'a>(model: &Model, memory: &Memory, source: &str) -> Advice<'a> {
    let sentence = memory.sentence(source, &[]);
    let likely = sentence.likely_phrases();
    let bonus = |chance: f32| if chance >= 1.0 { BINDING } else { LIKELY * chance };
    let phrases = likely.iter().filter_map(|(text, chance)| Some((model.encode(text).ok()?, bonus(*chance))));
    let phrases: Vec<_> = phrases.filter(|(tokens, _)| !tokens.is_empty()).collect();
    Advice {
        guesses: sentence.draft().into_iter().map(|draft| draft.text).collect(),
        terms: likely.into_iter().map(|(text, _)| text).collect(),
        bias: Some(Box::new(move |written, bonuses| bonuses.extend(favoured(&phrases, written)))),
    }
}

/// The next token of each phrase that is not written yet. One that has been begun gets twice its bonus.
fn favoured(phrases: &[(Vec<u32>, f32)], written: &[u32]) -> FxHashMap<u32, f32> {
    let mut bonuses = FxHashMap::default();
    for (tokens, bonus) in phrases.iter().filter(|(tokens, _)| !written.windows(tokens.len()).any(|run| run == tokens))
    {
        let begun = (1..tokens.len()).rfind(|&length| written.ends_with(&tokens[..length])).unwrap_or(0);
        let best: &mut f32 = bonuses.entry(tokens[begun]).or_default();
        *best = best.max(if begun > 0 { 2.0 * bonus } else { *bonus });
    }
    bonuses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_favoured_until_it_is_written() {
        let after = |written: &[u32]| favoured(&[(vec![5, 6], 1.0)], written).into_iter().collect::<Vec<_>>();
        assert_eq!([after(&[9]), after(&[9, 5]), after(&[5, 6, 9])], [vec![(5, 1.0)], vec![(6, 2.0)], vec![]]);
    }
}

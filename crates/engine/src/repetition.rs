//! Finds a run of tokens or words that is said over and over, as a decoder does once it is stuck.

/// Loops seen in practice repeat a word, a phrase or a clause.
const LONGEST_UNIT: usize = 32;
/// Saying a thing twice is grammar and three times is emphasis.
pub const LOOP_COPIES: usize = 4;
/// Numbers and rows of dots repeat one token a few times.
const SHORTEST_LOOP: usize = 8;

/// For each length of unit, how many copies of it end the sequence.
fn endings<T: PartialEq>(items: &[T]) -> impl Iterator<Item = (usize, usize)> {
    (1..=LONGEST_UNIT.min(items.len())).map(|unit| {
        let last = &items[items.len() - unit..];
        (unit, items.rchunks_exact(unit).take_while(|chunk| *chunk == last).count())
    })
}

/// The most copies of anything that follow each other.
pub fn most_copies<T: PartialEq>(items: &[T]) -> usize {
    (1..=items.len()).flat_map(|end| endings(&items[..end])).map(|(_, copies)| copies).max().unwrap_or(1)
}

/// If the tokens end in a loop, their length once it is cut back to as many copies as the source has of anything.
pub fn length_without_loop(tokens: &[u32], source_copies: usize) -> Option<usize> {
    let is_loop = |&(unit, copies): &(usize, usize)| {
        copies >= LOOP_COPIES.max(2 * source_copies) && unit * copies >= SHORTEST_LOOP
    };
    endings(tokens).find(is_loop).map(|(unit, copies)| tokens.len() - unit * (copies - source_copies))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_copies() {
        assert_eq!(most_copies(&["धीरे", "धीरे", "चलो"]), 2);
        assert_eq!(most_copies(&[9, 1, 2, 1, 2, 1, 2, 7]), 3);
        assert_eq!(most_copies::<u32>(&[]), 1);
    }

    #[test]
    fn a_loop_must_outdo_its_source() {
        let tokens = [&[9][..], &[1, 2].repeat(4)].concat();
        assert_eq!(length_without_loop(&tokens, 1), Some(3));
        assert_eq!(length_without_loop(&tokens, 4), None);
        assert_eq!(length_without_loop(&[1, 0, 0, 0, 0, 0], 1), None);
    }
}

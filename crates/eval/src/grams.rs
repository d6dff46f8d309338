//! Counting the n-grams that two sequences share.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// For one order: how many n-grams the hypothesis has, how many the reference has, and how many they share.
pub type Overlap = [u32; 3];

/// For the orders from 1 to `ORDERS`.
///
/// An n-gram is numbered by its start's number and its last item's, so no order hashes more than two numbers.
pub fn overlaps<T: Eq + Hash, const ORDERS: usize>(hypothesis: &[T], reference: &[T]) -> [Overlap; ORDERS] {
    const ABSENT: u32 = u32::MAX;
    let mut numbers = FxHashMap::with_capacity_and_hasher(reference.len(), Default::default());
    let items: Vec<_> = reference.iter().map(|item| number(&mut numbers, item)).collect();
    let guessed: Vec<_> = hypothesis.iter().map(|item| numbers.get(item).copied().unwrap_or(ABSENT)).collect();
    let mut numbers = FxHashMap::with_capacity_and_hasher(reference.len(), Default::default());
    let (mut grams, mut guesses, mut unmatched) = (items.clone(), guessed.clone(), vec![0_u32; reference.len()]);
    std::array::from_fn(|earlier| {
        if earlier > 0 {
            let key = |start: u32, last: u32| u64::from(start) << 32 | u64::from(last);
            numbers.clear();
            _ = (grams.pop(), guesses.pop());
            grams
                .iter_mut()
                .zip(items.iter().skip(earlier))
                .for_each(|(gram, &last)| *gram = number(&mut numbers, key(*gram, last)));
            for (gram, &last) in
                guesses.iter_mut().zip(guessed.iter().skip(earlier)).filter(|(gram, _)| **gram != ABSENT)
            {
                *gram = numbers.get(&key(*gram, last)).copied().unwrap_or(ABSENT);
            }
        }
        unmatched.fill(0);
        grams.iter().for_each(|&gram| unmatched[gram as usize] += 1);
        let mut shared = 0;
        for &gram in &guesses {
            if let Some(left @ 1..) = unmatched.get_mut(gram as usize) {
                (*left, shared) = (*left - 1, shared + 1);
            }
        }
        [guesses.len() as u32, grams.len() as u32, shared]
    })
}

fn number<T: Eq + Hash>(numbers: &mut FxHashMap<T, u32>, item: T) -> u32 {
    let next = numbers.len() as u32;
    *numbers.entry(item).or_insert(next)
}

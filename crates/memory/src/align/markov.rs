//! Which word of one sentence lies behind each word of another, by a hidden Markov model (Vogel et al. 1996).

/// The chance of moving from a word to those around it, from four back to six on.
const JUMPS: [f32; 11] = [0.010, 0.015, 0.025, 0.045, 0.12, 0.45, 0.12, 0.05, 0.025, 0.015, 0.010];
const BACK: usize = 4;
/// The chance of any move at all, shared among the sentence's words.
const ANY_JUMP: f32 = 0.12;

/// How much likelier each written word is to come from each word behind it than from nowhere.
pub(super) struct Odds {
    /// A row for each written word.
    pub cells: Vec<f32>,
    pub behind: usize,
    /// Added to the chance of moving on by one word.
    pub steadiness: f32,
}

/// The chances of each place after one move from the given chances; or, `is_reversed`, before one move.
pub(crate) fn jump(from: &[f32], to: &mut [f32], steadiness: f32, is_reversed: bool) {
    to.fill(from.iter().sum::<f32>() * ANY_JUMP / from.len() as f32);
    for (index, chance) in JUMPS.into_iter().enumerate() {
        let chance = if index == BACK + 1 { chance + steadiness } else { chance };
        let distance = index.abs_diff(BACK).min(from.len());
        let (skipped, passed) = if (index > BACK) != is_reversed { (0, distance) } else { (distance, 0) };
        to[passed..].iter_mut().zip(&from[skipped..]).for_each(|(to, from)| *to += chance * from);
    }
}

pub(super) struct Walk {
    /// For each written word, the chance that it came from each word behind it.
    pub links: Vec<f32>,
    /// Where the walk stands after the last word. The first place is before the sentence.
    pub end: Vec<f32>,
}

impl Odds {
    /// Forward and backward over the written words. A word that comes from nowhere leaves the place as it was.
    pub fn walk(&self) -> Walk {
        let (behind, places) = (self.behind, self.behind + 1);
        let mut links = vec![0.0; self.cells.len()];
        let mut scales = Vec::new();
        let (mut here, mut moved) = (vec![0.0; places], vec![0.0; places]);
        here[0] = 1.0;
        for (odds, linked) in self.cells.chunks(behind).zip(links.chunks_mut(behind)) {
            jump(&here, &mut moved, self.steadiness, false);
            for (((linked, odds), moved), here) in linked.iter_mut().zip(odds).zip(&moved[1..]).zip(&mut here[1..]) {
                *linked = odds * moved;
                *here += *linked;
            }
            let scale = here.iter().sum::<f32>().recip();
            here.iter_mut().for_each(|here| *here *= scale);
            scales.push(scale);
        }
        let (mut later, mut weighed) = (vec![1.0; places], vec![0.0; places]);
        for ((odds, linked), scale) in self.cells.chunks(behind).zip(links.chunks_mut(behind)).zip(scales).rev() {
            for (((linked, odds), later), weighed) in
                linked.iter_mut().zip(odds).zip(&later[1..]).zip(&mut weighed[1..])
            {
                *linked *= later * scale;
                *weighed = odds * later;
            }
            jump(&weighed, &mut moved, self.steadiness, true);
            later.iter_mut().zip(&moved).for_each(|(later, moved)| *later = (*later + moved) * scale);
        }
        Walk { links, end: here }
    }
}

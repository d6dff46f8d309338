//! The best way through a sentence's choices, in nearly the source's order: a beam search with cube pruning.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Drafter;
use super::choices::Choice;
use super::features::{Feature, Measures};
use crate::fluency::History;
use crate::lexicon::{EDGE, Kind, Word};

/// How many source words may be passed over for later.
pub(super) const REACH: usize = 5;

/// Where a partial translation stands. Places count the open source words only.
#[derive(Clone, Copy)]
struct State {
    /// The first place not yet rendered, and a bit for each place from there on that is.
    gap: usize,
    done: u32,
    /// The place after the last phrase.
    end: usize,
    history: History,
    /// A bit for the hash of each word written.
    used: [u64; 8],
}

struct Node<'a> {
    state: State,
    score: f32,
    /// The ways here: the node before, the choice, and the score by that way. The best is first.
    ways: Vec<(usize, Step<'a>, f32)>,
}

/// A choice, and the place where it starts.
type Step<'a> = (&'a Choice, usize);

/// A way to extend a node that has not been scored yet. Its stretch's other choices wait behind it.
struct Waiting<'a> {
    promise: f32,
    node: usize,
    start: usize,
    choices: &'a [Choice],
}

pub(super) struct Search<'a> {
    drafter: &'a Drafter<'a>,
    stretches: &'a [Vec<Choice>],
    /// The source positions to render.
    open: &'a [usize],
    nodes: Vec<Node<'a>>,
    /// The nodes that have rendered everything.
    whole: Vec<usize>,
}

impl<'a> Search<'a> {
    /// Renders the `open` source words after the words `before`, trying `effort` ways for each count of them.
    pub fn run(drafter: &'a Drafter<'a>, open: &'a [usize], before: &[Word], effort: usize) -> Self {
        Self::among(&drafter.stretches, drafter, open, before, effort)
    }

    /// The same, with the drafter's choices scored anew.
    pub fn among(
        stretches: &'a [Vec<Choice>],
        drafter: &'a Drafter<'a>,
        open: &'a [usize],
        before: &[Word],
        effort: usize,
    ) -> Self {
        let history = drafter.follow(drafter.memory.fluency.history([EDGE; 2]), before, &mut |_, _| {});
        let mut state = State { gap: 0, done: 0, end: 0, history, used: [0; 8] };
        for &word in before {
            state.mark(word);
        }
        let mut search = Self {
            drafter,
            stretches,
            open,
            nodes: vec![Node { state, score: 0.0, ways: Vec::new() }],
            whole: vec![0],
        };

        let stretches: Vec<Vec<&[Choice]>> = (0..open.len()).map(|start| search.stretches(start).collect()).collect();
        // The best that can be hoped for from each place on.
        let mut outlook = vec![0.0; open.len() + 1];
        for start in (0..open.len()).rev() {
            let ways =
                stretches[start].iter().map(|choices| choices[0].estimate + outlook[start + choices[0].source.len()]);
            outlook[start] = ways.reduce(f32::max).unwrap_or(outlook[start + 1]);
        }
        let hope = |state: &State| {
            let done = (0..u32::BITS - state.done.leading_zeros()).filter(|bit| state.done >> bit & 1 == 1);
            let places = done.map(|bit| state.gap + bit as usize);
            outlook[state.gap] - places.map(|place| outlook[place] - outlook[place + 1]).sum::<f32>()
        };

        let mut waiting: Vec<Vec<Waiting>> = (0..=open.len()).map(|_| Vec::new()).collect();
        for count in 0..=open.len() {
            if count > 0 {
                search.whole = search.settle(std::mem::take(&mut waiting[count]).into(), effort);
            }
            if count == open.len() {
                break;
            }
            let mut ranked: Vec<_> = search
                .whole
                .iter()
                .map(|&node| (search.nodes[node].score + hope(&search.nodes[node].state), node))
                .collect();
            ranked.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
            for (promise, node) in ranked.into_iter().take(effort.div_ceil(4)) {
                let state = search.nodes[node].state;
                for start in search.starts(&state) {
                    for choices in stretches[start].iter().filter(|choices| search.fits(&state, start, &choices[0])) {
                        let (best, length) = (&choices[0], choices[0].source.len());
                        let mut promise = promise + best.estimate - (outlook[start] - outlook[start + length]);
                        search.order(&state, (best, start), &mut |feature, value| {
                            promise += drafter.weights[feature] * value
                        });
                        waiting[count + length].push(Waiting { promise, node, start, choices });
                    }
                }
            }
        }
        search
    }

    fn stretches(&self, start: usize) -> impl Iterator<Item = &'a [Choice]> {
        let (all, open) = (self.stretches, &self.open[start..]);
        let from_here = &all[all.partition_point(|choices| choices[0].source.start < open[0])..];
        let here = from_here.iter().take_while(move |choices| choices[0].source.start == open[0]);
        here.filter(move |choices| open.get(choices[0].source.len() - 1) == Some(&(choices[0].source.end - 1)))
            .map(Vec::as_slice)
    }

    fn is_wall(&self, place: usize) -> bool {
        self.drafter.tokens[self.open[place]].kind.is_mark()
    }

    /// Nothing jumps over a mark.
    fn starts(&self, state: &State) -> impl Iterator<Item = usize> {
        let ahead = (state.gap + 1..self.open.len()).take(REACH);
        std::iter::once(state.gap).chain(ahead.take_while(|&place| !self.is_wall(place - 1) && !self.is_wall(place)))
    }

    fn fits(&self, state: &State, start: usize, choice: &Choice) -> bool {
        let (offset, length) = (start - state.gap, choice.source.len());
        offset == 0 && state.done == 0
            || offset + length < u32::BITS as usize
                && state.done >> offset & ((1 << length) - 1) == 0
                && (offset == 0 || !(start..start + length).any(|place| self.is_wall(place)))
    }

    /// Scores the most promising ways, and gives the nodes that they lead to.
    fn settle(&mut self, mut waiting: BinaryHeap<Waiting<'a>>, effort: usize) -> Vec<usize> {
        let (first, mut known) = (self.nodes.len(), FxHashMap::default());
        for _ in 0..effort {
            let Some(Waiting { promise, node, start, choices }) = waiting.pop() else { break };
            let (step, mut score) = ((&choices[0], start), self.nodes[node].score + choices[0].score);
            if let Some(next) = choices.get(1) {
                let promise = promise - choices[0].estimate + next.estimate;
                waiting.push(Waiting { promise, node, start, choices: &choices[1..] });
            }
            let weights = &self.drafter.weights;
            let state =
                self.advance(self.nodes[node].state, step, &mut |feature, value| score += weights[feature] * value);
            let place =
                *known.entry((state.gap, state.done, state.end, state.history.words)).or_insert(self.nodes.len());
            match self.nodes.get_mut(place) {
                None => self.nodes.push(Node { state, score, ways: vec![(node, step, score)] }),
                Some(same) if score <= same.score => same.ways.push((node, step, score)),
                Some(same) => {
                    (same.state, same.score) = (state, score);
                    same.ways.insert(0, (node, step, score));
                }
            }
        }
        (first..self.nodes.len()).collect()
    }

    fn order(&self, state: &State, (choice, start): Step, add: &mut impl FnMut(Feature, f32)) {
        let is_done = |place: usize| {
            place
                .checked_sub(state.gap)
                .is_none_or(|bit| state.done.checked_shr(bit as u32).is_some_and(|bits| bits & 1 == 1))
        };
        let turns = [start > 0 && !is_done(start - 1), is_done(start + choice.source.len())];
        let chances = [0, 1].map(|side| if turns[side] { choice.turned[side] } else { 1.0 - choice.turned[side] });
        add(Feature::Order, (chances[0] * chances[1] + 1e-4).ln());
        // The way back to the gap is charged at once, so that a jump does not look cheaper than it is.
        add(Feature::Distance, 2.0 * start.saturating_sub(state.end.max(state.gap)) as f32);
    }

    /// Takes a step, measuring all that depends on what came before.
    fn advance(&self, mut state: State, (choice, start): Step, add: &mut impl FnMut(Feature, f32)) -> State {
        let (drafter, length) = (self.drafter, choice.source.len());
        self.order(&state, (choice, start), add);
        let history = drafter.follow(state.history, &choice.words[..choice.words.len().min(2)], add);
        state.history = choice.history.unwrap_or(history);
        for &word in &choice.words {
            if state.mark(word) && drafter.wording.kind(word) == Kind::Letters {
                let surprise = (2.0 - drafter.expected(word)).clamp(0.0, 1.0);
                add(
                    Feature::Repeated,
                    drafter.wording.letters(word) * surprise * drafter.expected(word).clamp(0.3, 1.0),
                );
            }
        }
        if start == state.gap {
            (state.gap, state.done) = (start + length, state.done.checked_shr(length as u32).unwrap_or(0));
            let closed = state.done.trailing_ones();
            (state.gap, state.done) = (state.gap + closed as usize, state.done >> closed);
        } else {
            state.done |= ((1 << length) - 1) << (start - state.gap);
        }
        state.end = start + length;
        if state.gap == self.open.len() && self.open.last() == Some(&(drafter.words.len() - 1)) {
            drafter.follow(state.history, &[EDGE], add);
        }
        state
    }

    pub fn best(&self) -> Vec<&'a Choice> {
        self.path(|| 0.0).into_iter().map(|(choice, _)| choice).collect()
    }

    /// A good way through and its measures. `noise` is added to each score that is compared.
    pub fn sample(&self, noise: impl FnMut() -> f32) -> (Vec<&'a Choice>, Measures) {
        let (steps, mut state, mut measures) = (self.path(noise), self.nodes[0].state, Measures::default());
        for &step in &steps {
            measures.0.iter_mut().zip(step.0.measures.0).for_each(|(sum, part)| *sum += part);
            state = self.advance(state, step, &mut |feature, value| measures[feature] += value);
        }
        (steps.into_iter().map(|(choice, _)| choice).collect(), measures)
    }

    fn path(&self, mut noise: impl FnMut() -> f32) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        let mut node = highest(self.whole.iter().map(|&node| (self.nodes[node].score + noise(), node)));
        while let Some((before, step)) =
            node.and_then(|node| highest(self.nodes[node].ways.iter().map(|way| (way.2 + noise(), (way.0, way.1)))))
        {
            steps.push(step);
            node = Some(before);
        }
        steps.reverse();
        steps
    }
}

/// The first among equals.
pub(crate) fn highest<T>(scored: impl Iterator<Item = (f32, T)>) -> Option<T> {
    scored.min_by(|one, other| other.0.total_cmp(&one.0)).map(|best| best.1)
}

impl State {
    /// Notes that a word is written, and tells whether it was before.
    fn mark(&mut self, word: Word) -> bool {
        let hash = word.wrapping_mul(0x9E37_79B9) >> 23;
        let (bits, bit) = (&mut self.used[hash as usize / 64], 1 << (hash % 64));
        std::mem::replace(bits, *bits | bit) & bit != 0
    }
}

impl Ord for Waiting<'_> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.promise.total_cmp(&other.promise)
    }
}

impl PartialOrd for Waiting<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting<'_> {}

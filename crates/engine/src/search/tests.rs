//! Search against a decoder that follows a script.

use std::cell::RefCell;
use std::rc::Rc;

use proptest::prelude::*;

use super::*;

const END: u32 = 0;
const TAG: u32 = 1;
const TOKENS: u32 = 40;
const PIECES: [&str; 8] = ["</s>", "tag", "▁a", "▁ab", "▁abc", "b", "c", "▁x"];

/// From a sentence's source and its output so far, the probabilities of its next tokens.
type Script<'a> = &'a dyn Fn(u32, &[u32]) -> Vec<(u32, f32)>;

struct Scripted<'a> {
    script: Script<'a>,
    rows_per_step: &'a RefCell<Vec<usize>>,
}

impl Decoder for Scripted<'_> {
    type Source = u32;

    fn open(&mut self, openings: &[Opening]) -> Result<Vec<u32>> {
        Ok(openings.iter().map(|opening| opening.source[0]).collect())
    }

    /// A slot's number is its token.
    fn step(&mut self, feeds: &mut [Feed<u32>]) -> Result<Vec<Vec<f32>>> {
        let mut rows = Vec::new();
        for feed in feeds {
            feed.past.extend(feed.tokens.iter().copied().map(Arc::new));
            let said: Vec<u32> = feed.past.iter().map(|slot| **slot).collect();
            for end in said.len() + 1 - feed.scored..=said.len() {
                let mut row = vec![f32::NEG_INFINITY; TOKENS as usize];
                for (token, probability) in (self.script)(*feed.source, &said[2..end]) {
                    row[token as usize] = probability.ln();
                }
                rows.push(row);
            }
        }
        self.rows_per_step.borrow_mut().push(rows.len());
        Ok(rows)
    }
}

fn job<'a>(source: u32) -> Job<'a> {
    Job {
        source: vec![source],
        bounds: Bounds { max_tokens: 20, may_be_empty: false, source_copies: Some(1) },
        ..Job::default()
    }
}

/// Each job's hypotheses, and the rows of each step.
fn run([beams, batch, free_rows]: [usize; 3], jobs: Vec<Job>, script: Script) -> (Vec<Vec<Hypothesis>>, Vec<usize>) {
    let texts = PIECES.into_iter().chain(std::iter::repeat("z")).take(TOKENS as usize);
    let starts =
        (0..=TOKENS as usize).map(|count| texts.clone().take(count).map(str::len).sum::<usize>() as u32).collect();
    let pieces = Pieces { text: texts.collect(), starts, ..Pieces::default() };
    let (shortlist, habits) = (Arc::new(Shortlist::new((0..TOKENS).collect())), Mutex::default());
    let rules = Rules {
        beams,
        capacity: Capacity { sentences: batch, free_rows, ..Capacity::CPU },
        opening: vec![END, TAG],
        end: END,
        unknown: TOKENS,
        shortlist,
        pieces: &pieces,
        habits: &habits,
    };
    let (rows_per_step, mut found) = (RefCell::default(), vec![Vec::new(); jobs.len()]);
    let mut search = Search::new(Scripted { script, rows_per_step: &rows_per_step }, rules);
    for (number, Job { source, typed, unfinished, guesses, bias, bounds, extra_tokens }) in jobs.into_iter().enumerate()
    {
        let bias =
            bias.map(|bias| Rc::new(Box::new(move |said: &[u32], amounts: &mut Vec<_>| bias(said, amounts)) as Bias));
        search.add(number, Job { source, typed, unfinished, guesses, bias, bounds, extra_tokens });
    }
    while !search.is_idle() {
        search.step().unwrap().into_iter().for_each(|(number, hypotheses)| found[number] = hypotheses);
    }
    (found, rows_per_step.take())
}

fn best_of(beams: usize, job: Job, script: Script) -> Hypothesis {
    run([beams, 1, 1], vec![job], script).0.remove(0).remove(0)
}

fn best(beams: usize, script: Script) -> (Vec<u32>, Ending) {
    let best = best_of(beams, job(0), script);
    (best.tokens, best.ending)
}

fn fork(_: u32, said: &[u32]) -> Vec<(u32, f32)> {
    match said {
        [] => vec![(2, 0.6), (3, 0.4)],
        [2] => vec![(4, 0.4), (5, 0.3), (6, 0.3)],
        [3] => vec![(7, 1.0)],
        _ => vec![(END, 1.0)],
    }
}

#[test]
fn beams_find_what_greedy_misses_and_list_the_runner_up() {
    assert_eq!(best(1, &fork).0, [2, 4]);
    let found = run([2, 1, 1], vec![job(0)], &fork).0.remove(0);
    assert_eq!(found.iter().map(|hypothesis| &hypothesis.tokens[..]).collect::<Vec<_>>(), [[3, 7], [2, 4]]);
    assert!(found[0].score > found[1].score);
}

#[test]
fn hypotheses_are_ranked_per_token() {
    let script: Script = &|_, said| match said {
        [] => vec![(2, 0.55), (3, 0.45)],
        [3] | [3, 4] | [3, 4, 5] => vec![(3 + said.len() as u32, 1.0)],
        _ => vec![(END, 1.0)],
    };
    assert_eq!(best(2, script).0, [3, 4, 5, 6]);
}

#[test]
fn a_finished_sentence_makes_room_for_the_next() {
    let script: Script = &|length, said| vec![(if said.len() < length as usize { 5 } else { END }, 1.0)];
    let (found, rows_per_step) = run([1, 2, 1], vec![job(5), job(1), job(2)], script);
    assert_eq!(found.iter().map(|found| found[0].tokens.len()).collect::<Vec<_>>(), [5, 1, 2]);
    assert_eq!(rows_per_step, [2, 2, 2, 2, 2, 1]);
}

#[test]
fn silence_is_not_chosen() {
    assert_eq!(best(1, &|_, _| vec![(END, 0.9), (2, 0.1)]), (vec![2], Ending::Natural));
}

#[test]
fn a_decoder_that_never_stops_is_bounded_and_flagged() {
    for beams in [1, 3] {
        assert_eq!(best(beams, &|_, said| vec![(2 + said.len() as u32, 1.0)]), ((2..22).collect(), Ending::Limit));
        assert_eq!(best(beams, &|_, said| vec![(2 + said.len() as u32 % 2, 1.0)]), (vec![2, 3], Ending::Loop));
        assert_eq!(best(beams, &|_, _| vec![(2, f32::NAN)]), (vec![], Ending::Limit));
    }
}

#[test]
fn a_sound_beam_beats_a_likelier_loop() {
    let script: Script = &|_, said| match said {
        [] => vec![(2, 0.7), (3, 0.3)],
        [3] => vec![(END, 1.0)],
        _ => vec![(2, 1.0)],
    };
    assert_eq!(best(2, script), (vec![3], Ending::Natural));
}

#[test]
fn a_bias_steers_the_choice_but_not_the_confidence() {
    let bias: Bias =
        Box::new(|said, amounts| amounts.extend(said.is_empty().then_some((3, 1.0)).into_iter().chain([(999, 9.0)])));
    let found = best_of(1, Job { bias: Some(bias.into()), ..job(0) }, &fork);
    assert_eq!((found.tokens, found.log_probabilities), (vec![3, 7], vec![0.4_f32.ln(), 0.0]));
}

#[test]
fn an_unfinished_word_is_spelled_by_whichever_tokens_fit() {
    let script: Script = &|_, said| match said {
        [7] => vec![(7, 0.5), (4, 0.3), (2, 0.1), (3, 0.1)],
        [7, 2] => vec![(END, 0.9), (6, 0.06), (5, 0.04)],
        _ => vec![(END, 1.0)],
    };
    let tokens =
        |unfinished: &str| best_of(1, Job { typed: vec![7], unfinished: unfinished.into(), ..job(0) }, script).tokens;
    assert_eq!(tokens("▁"), [7]);
    assert_eq!(tokens("▁ab"), [4]);
    assert_eq!(tokens("▁ac"), [2, 6]);
}

#[test]
fn a_right_guess_saves_steps() {
    let script: Script = &|_, said| vec![(if said.len() < 18 { 2 + said.len() as u32 } else { END }, 1.0)];
    let (found, rows_per_step) = run([1, 1, 4], vec![Job { guesses: vec![(0..20).collect()], ..job(0) }], script);
    assert_eq!(found[0][0].tokens, (2..20).collect::<Vec<_>>());
    assert!(rows_per_step.len() <= 4, "{rows_per_step:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
    #[test]
    fn no_guess_changes_the_output(
        table in prop::collection::vec(2..7_u32, 31),
        guesses in prop::collection::vec(prop::collection::vec(0..7_u32, 0..30), 0..3),
        batch in 1..4_usize,
    ) {
        let script: Script = &|source, said| {
            let last = said.iter().rev().take(2).sum::<u32>() + source;
            vec![(if said.len() > 12 + source as usize { END } else { table[(last as usize + said.len() / 5) % 31] }, 1.0)]
        };
        let outputs = |free_rows| {
            let jobs = (0..4).map(|source| Job { guesses: guesses.clone(), ..job(source) }).collect();
            run([1, batch, free_rows], jobs, script).0.into_iter().map(|found| (found[0].tokens.clone(), found[0].ending)).collect::<Vec<_>>()
        };
        prop_assert_eq!(outputs(1), outputs(8));
    }
}

//! Which word comes after those typed: a softmax over what the source, the phrases and the language model expect.

use rustc_hash::FxHashMap;

use super::Drafter;
use super::context::Seen;
use crate::align::{Progress, jump};
use crate::fluency::History;
use crate::lexicon::{EDGE, Kind, Shape, Stem, Word};

/// What an open source word counts for when it is not due.
const UNDUE_WEIGHT: f32 = 0.03;
pub(crate) const CLUES: usize = 24;
pub(crate) type Clues = [f32; CLUES];
/// Where tuning starts, in the order of [`Outlook::clues`]: before a word is begun, and after.
#[rustfmt::skip]
pub(crate) const FIRST_WEIGHTS: [Clues; 2] = [
    [
        0.40, 0.49, 0.13, 0.04, 0.00, 0.57, -0.42, 0.05, 0.13, -0.20, 0.10, -0.06,
        -0.06, 0.30, 0.14, 0.00, -0.20, -0.60, -0.20, -0.13, 0.30, 0.20, 0.00, 0.17,
    ],
    [
        0.25, 0.48, -0.08, 0.07, -0.07, 0.57, -0.20, 0.21, 0.14, 0.00, 0.10, -0.15,
        0.05, 0.30, 0.21, 0.25, -0.20, -0.45, 0.00, 0.00, 0.22, 0.38, -0.10, -0.15,
    ],
];

/// The chances of a word by each way of reading the source.
#[derive(Clone, Copy, Default)]
struct Chances {
    /// It renders the source word that is due.
    due: f32,
    /// It opens a rendering of a phrase that is due.
    opens: f32,
    /// It goes on with a rendering that has been begun.
    continues: f32,
    /// It renders any source word that is still open.
    open: f32,
}

/// What may follow some whole words.
pub(super) struct Outlook<'a> {
    drafter: &'a Drafter<'a>,
    pub typed: Vec<Word>,
    history: History,
    chances: FxHashMap<Word, Chances>,
    due_stems: FxHashMap<Stem, f32>,
    last: Option<Shape>,
}

impl<'a> Outlook<'a> {
    pub fn new(drafter: &'a Drafter<'a>, typed: Vec<Word>, last: Option<Shape>, progress: &Progress) -> Self {
        let mut due = vec![0.0; progress.last.len()];
        jump(&progress.last, &mut due, drafter.memory.aligner.steadiness(), false);
        let mut due: Vec<_> =
            due[1..].iter().zip(&progress.covered).map(|(due, covered)| due * (1.05 - covered)).collect();
        let ended = progress.last[due.len()];
        let total = due.iter().sum::<f32>() + ended;
        due.iter_mut().for_each(|due| *due /= total);

        let mut chances = FxHashMap::<Word, Chances>::default();
        chances.insert(EDGE, Chances { due: ended / total, opens: ended / total, continues: 0.0, open: ended });
        for ((gloss, due), covered) in drafter.glosses.iter().zip(&due).zip(&progress.covered) {
            for (&word, chance) in &gloss.chances {
                let own = chances.entry(word).or_default();
                own.due += due * chance;
                own.open += (1.0 - covered) * chance * (due + UNDUE_WEIGHT).sqrt();
            }
        }
        for choices in &drafter.stretches {
            let source = choices[0].source.clone();
            let near = progress.last[source.start..=source.end].iter().sum::<f32>() + 0.02;
            for choice in choices {
                let Some(&first) = choice.words.first() else { continue };
                chances.entry(first).or_default().opens += due[source.start] * choice.share;
                for place in (1..choice.words.len()).filter(|&place| typed.last() == Some(&choice.words[place - 1])) {
                    let same = choice.words[..place]
                        .iter()
                        .rev()
                        .zip(typed.iter().rev())
                        .take_while(|(one, other)| one == other);
                    let fit = same.count().pow(2) as f32 / place as f32;
                    chances.entry(choice.words[place]).or_default().continues += near * choice.share * fit;
                }
            }
        }
        let mut recent = [EDGE; 2];
        typed.iter().for_each(|&word| recent = [recent[1], word]);
        let mut due_stems = FxHashMap::default();
        for (&word, chances) in &chances {
            *due_stems.entry(drafter.wording.shape(word).stem).or_default() += chances.due + chances.opens;
        }
        Self { due_stems, last, drafter, history: drafter.memory.fluency.history(recent), typed, chances }
    }

    /// The words worth weighing after `start`, the key of what is typed of the word.
    pub fn candidates(&self, start: &str) -> Vec<Word> {
        let Drafter { wording, context, memory, .. } = self.drafter;
        let mut words: Vec<Word> = match start.chars().next().filter(|first| first.is_alphabetic()) {
            Some(first) => {
                let known = wording.lexicon.starting_with(first).iter().copied();
                let used = known.filter(|&word| memory.fluency.times(&[word]) > 0 || self.chances.contains_key(&word));
                used.chain(wording.new_words()).collect()
            }
            None => {
                let follows = |word: &&Word| context.has_neighbours([self.history.words[1], **word]);
                let others = context.words.keys().filter(|word| !self.chances.contains_key(word)).filter(follows);
                let is_wording = |word: &Word| wording.kind(*word) != Kind::Number;
                self.chances.keys().copied().chain(others.copied().filter(is_wording)).collect()
            }
        };
        words.retain(|&word| wording.key(word).starts_with(start));
        words
    }

    pub fn clues(&self, word: Word) -> Clues {
        let Drafter { wording, context, memory, .. } = self.drafter;
        let chances = self.chances.get(&word).copied().unwrap_or_default();
        let (alone, after) = (context.word(word), context.neighbours([self.history.words[1], word]));
        let times = self.typed.iter().filter(|&&typed| typed == word).count() as f32;
        let above = |chance: f32, floor: f32| if chance > 0.0 { (chance / floor).ln_1p() } else { 0.0 };
        let fluent = memory.fluency.step(self.history, word).0;
        let shape = wording.shape(word);
        let is_new = memory.fluency.times(&[word]) == 0;
        [
            above(chances.due, 0.002),
            above(chances.opens, 0.002),
            above(chances.continues, 0.005),
            above(chances.open, 0.002),
            above(self.drafter.expected(word) - times, 0.02),
            fluent.ln(),
            memory.fluency.anywhere(word).ln(),
            above(alone.of(Seen::Alike), 0.02),
            above(alone.of(Seen::Last), 0.02),
            above(alone.of(Seen::Recent), 0.02),
            above(alone.of(Seen::Hint), 0.1),
            above(after.of(Seen::Alike), 0.02),
            above(after.of(Seen::Recent), 0.02),
            above(after.of(Seen::Hint), 0.1),
            above(self.drafter.expected_stems.get(&shape.stem).copied().unwrap_or(0.0), 0.02),
            times.min(1.0),
            f32::from(self.typed.last() == Some(&word)),
            f32::from(wording.kind(word).is_mark()),
            f32::from(is_new),
            f32::from(word == EDGE),
            self.last.map_or(0.0, |last| memory.endings.fit(last, shape)),
            above(self.due_stems.get(&shape.stem).copied().unwrap_or(0.0), 0.002),
            fluent.sqrt(),
            wording.letters(word).ln_1p(),
        ]
    }

    pub fn score(&self, word: Word, is_begun: bool) -> f32 {
        self.drafter.memory.tuning.next_word[usize::from(is_begun)].score(&self.clues(word))
    }
}

impl Drafter<'_> {
    /// The clues of the right word and then of its rivals, at one place of the answer, with `letters` of it typed.
    pub fn quiz(&self, answer: &[Word], place: usize, letters: usize) -> Option<Vec<Clues>> {
        let shapes = self.memory.corpus.target.shapes(&answer[..place]);
        let outlook = Outlook::new(self, answer[..place].to_vec(), shapes.last().copied(), &self.progress(&shapes)?);
        let right = answer.get(place).copied().unwrap_or(EDGE);
        let mut words = outlook.candidates(&self.wording.key(right).chars().take(letters).collect::<String>());
        let place = words.iter().position(|&word| word == right)?;
        words.swap(0, place);
        Some(words.into_iter().map(|word| outlook.clues(word)).collect())
    }
}

//! Finishes a translation that is being typed: its next word by [`Outlook`], and the rest by the search.

use halma_text::folded;

use super::Drafter;
use super::next_word::Outlook;
use super::search::{Search, highest};
use super::spell::Page;
use crate::align::Progress;
use crate::lexicon::{EDGE, Shape, UNKNOWN, Word};

/// In keys. What is saved beyond this counts for less.
const USUAL_SAVING: f32 = 3.0;
const FURTHER_SAVING: f32 = 0.1;
/// How many of the likeliest words are weighed against each other.
const RIVALS: usize = 12;
/// Less than for a draft, since she is waiting.
const EFFORT: usize = 24;
/// A source word that was passed over is still rendered if it is this near, and is seldom left out.
const FARTHEST_BACK: usize = 4;
const SELDOM_OMITTED: f32 = 0.2;

/// What is typed, and the word that is likeliest to come next or to be under way.
pub(crate) struct Begun {
    page: Page,
    words: Vec<Word>,
    shapes: Vec<Shape>,
}

impl Begun {
    pub fn text(&self) -> &str {
        &self.page.text
    }
}

impl Drafter<'_> {
    pub(super) fn progress(&self, typed: &[Shape]) -> Option<Progress> {
        self.with_sentences(typed, |sentences| self.memory.aligner.progress(&self.memory.corpus, sentences))
    }

    /// `None` if the translation seems finished. The words that `passed_over` offered here are not offered again.
    pub fn begin(&self, typed: &str, passed_over: &[String]) -> Option<Begun> {
        let mut tokens = self.wording.read(typed);
        let unfinished = tokens.pop_if(|last| last.span.end == typed.len() && !last.kind.is_mark());
        let start = unfinished.map_or("", |token| token.span.of(typed));
        let key = folded(start);
        let mut shapes: Vec<_> = tokens.iter().map(|token| token.shape).collect();
        let outlook = Outlook::new(
            self,
            tokens.iter().map(|token| token.word).collect(),
            shapes.last().copied(),
            &self.progress(&shapes)?,
        );

        let is_spaced = typed.is_empty() || typed.ends_with(char::is_whitespace);
        let before = &typed[..typed.len() - start.len()];
        let refused =
            passed_over.iter().filter_map(|offer| self.wording.read(offer.strip_prefix(before)?).first().copied());
        let refused: Vec<_> =
            refused.map(|token| token.word).filter(|&word| word != UNKNOWN && self.wording.key(word) != key).collect();
        let may_come = |&word: &Word| {
            let would_cling = is_spaced && word != EDGE && self.usual_clinging(word)[0];
            !refused.contains(&word) && !would_cling && !self.terms.iter().any(|(_, entry)| entry.forbids(&[word]))
        };
        let candidates = outlook.candidates(&key).into_iter().filter(may_come);
        let best =
            self.most_saving(candidates.map(|word| (outlook.score(word, !key.is_empty()), word)).collect(), key.len());
        let mut page =
            if tokens.is_empty() && start.is_empty() { self.blank_page() } else { Page::continuing(String::new()) };
        page.resume(typed, unfinished.or(tokens.last().copied()).map(|last| (last, self.usual_clinging(last.word)[1])));
        let mut words = outlook.typed;
        match (best, unfinished) {
            (Some(EDGE) | None, None) => return None,
            (None, Some(token)) => {
                words.push(UNKNOWN);
                shapes.push(token.shape);
                return Some(Begun { page, words, shapes });
            }
            (Some(word), None) => page.write(self.wording.spelling(word), self.usual_clinging(word)),
            (Some(word), Some(_)) => {
                let rest = self.wording.spelling(word).strip_prefix(start);
                page.text.push_str(rest.unwrap_or(&self.wording.key(word)[key.len()..]));
            }
        }
        words.extend(best);
        shapes.extend(best.map(|word| self.wording.shape(word)));
        Some(Begun { page, words, shapes })
    }

    /// The word whose taking is expected to save most keys. One with only its ending wrong still saves some.
    fn most_saving(&self, mut scored: Vec<(f32, Word)>, typed: usize) -> Option<Word> {
        scored.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        scored.truncate(if scored.first()?.1 == EDGE { 1 } else { RIVALS });
        let rest = |word| self.wording.key(word)[typed..].chars().chain([' ']);
        let saving = |offered: Word, wanted: Word| {
            let right = rest(offered).zip(rest(wanted)).take_while(|(one, other)| one == other).count() as f32;
            let net = (2.0 * right - rest(offered).count() as f32 - 1.0).max(0.0);
            // Without it, she would be offered the right word after a letter or two anyway.
            net.min(USUAL_SAVING) + FURTHER_SAVING * net
        };
        let worth =
            |offered| scored.iter().map(|&(score, wanted)| (score - scored[0].0).exp() * saving(offered, wanted)).sum();
        highest(scored.iter().map(|&(_, word)| (worth(word), word)))
    }

    /// The whole translation, starting with exactly what was typed.
    pub fn finish(&self, Begun { page, words, shapes }: Begun) -> String {
        let Some(Progress { covered, last }) = self.progress(&shapes) else { return page.text };
        let reached = highest(last.iter().copied().zip(0..)).unwrap_or(0);
        let is_owed = |place: usize| {
            let is_word = !self.tokens[place].kind.is_mark() && self.glosses[place].omitted < SELDOM_OMITTED;
            is_word && covered[place] < 0.2 && !self.tokens[place..reached].iter().any(|token| token.kind.is_mark())
        };
        let passed = (reached.saturating_sub(FARTHEST_BACK)..reached).filter(|&place| is_owed(place));
        let open: Vec<_> = passed.chain((reached..covered.len()).filter(|&place| covered[place] < 0.5)).collect();
        self.spell(page, &Search::run(self, &open, &words, EFFORT).best())
    }
}

//! The cleaning steps. They work on a copy of the texts, and say of each row what they did and why.

mod alignment;
mod language;
mod personal;
mod screening;

use halma_text::checks::Checker;
use halma_text::cleaning::{Cleaning, Step, share_in_script, tidied};
use halma_text::{Message, Profile, folded, is_legacy_font};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::alignment::Partners;
use self::language::Languages;
use self::screening::Screen;
use crate::{Bags, NearIndex, cosine};

pub struct Setup<'a> {
    pub settings: &'a Cleaning,
    /// The source, the target, then any others.
    pub languages: &'a [Profile],
    /// For the spelling lexicon.
    pub checker: &'a Checker,
}

#[derive(Default)]
pub struct Entry {
    /// For each language; blank where there is none.
    pub texts: Vec<String>,
    /// The steps that a person has overruled for this row.
    pub put_back: Vec<Step>,
    /// It stays, unless it needs a person's look.
    pub is_settled: bool,
    /// Of duplicates, the one of lowest rank stays, and then the first.
    pub rank: u8,
    pub rewordings: Vec<Rewording>,
    /// Those that were overruled, and last the one that was not, if any.
    pub removals: Vec<Removal>,
}

pub struct Rewording {
    pub step: Step,
    pub before: String,
    pub after: String,
}

pub struct Removal {
    pub step: Step,
    pub why: Message,
    /// The entry that it repeats.
    pub like: Option<usize>,
}

impl Entry {
    pub fn is_kept(&self) -> bool {
        self.removals.last().is_none_or(|removal| self.put_back.contains(&removal.step))
    }

    /// Asks `why` only if the step still has a say.
    fn judge(&mut self, step: Step, settings: &Cleaning, why: impl FnOnce(&Self) -> Option<(Message, Option<usize>)>) {
        let is_exempt = self.is_settled && step.is_optional();
        if settings.runs(step) && !is_exempt && self.is_kept() {
            let removal = why(self).map(|(why, like)| Removal { step, why, like });
            self.removals.extend(removal);
        }
    }
}

/// The steps that change texts.
pub fn reword(entries: &mut [Entry], Setup { settings, languages, checker }: &Setup) {
    entries.par_iter_mut().for_each(|entry| {
        for (place, (text, language)) in entry.texts.iter_mut().zip(*languages).enumerate() {
            for &step in Step::ALL.iter().filter(|&&step| settings.runs(step)) {
                let after = match step {
                    // A further language's cell in the wrong script is no reason to lose the pair.
                    Step::Normalise
                        if place > 1 && share_in_script(text, &language.script).is_some_and(|share| share < 0.5) =>
                    {
                        String::new()
                    }
                    Step::Normalise => tidied(text),
                    Step::Spelling if place == 1 => checker.respelled(text),
                    Step::LowerCase if language.code == "eng" => text.to_lowercase(),
                    _ => continue,
                };
                if after != *text {
                    let before = text.clone();
                    if !entry.put_back.contains(&step) {
                        text.clone_from(&after);
                    }
                    entry.rewordings.push(Rewording { step, before, after });
                }
            }
        }
    });
}

/// The steps that take rows out. The entries are the first rows of `bags`.
pub fn sift(entries: &mut [Entry], bags: &Bags, Setup { settings, languages, .. }: &Setup) {
    let (least, rows) = (f64::from(settings.similarity) / 100.0, entries.len());
    let (known, screen) = (Languages::new(languages, bags, rows), Screen::new(&settings.offensive));
    let partners = settings.runs(Step::Misaligned).then(|| Partners::learn(bags, entries));
    entries.par_iter_mut().enumerate().for_each(|(row, entry)| {
        let bags = bags.row(row);
        for &step in Step::ALL {
            entry.judge(step, settings, |Entry { texts, .. }| {
                let why = match step {
                    Step::LegacyFont => (0..2)
                        .any(|place| is_legacy_font(&texts[place], &languages[place]))
                        .then(|| Message::new("why-legacy-font")),
                    Step::Length => texts[..2].iter().find_map(|text| misfit(text, settings)),
                    Step::Untranslated => {
                        (cosine(&bags[0], &bags[1]) > least).then(|| Message::new("why-untranslated"))
                    }
                    Step::Language => (0..2).find_map(|place| known.doubt(place, &texts[place], &bags[place])),
                    Step::Misaligned => partners.as_ref()?.doubt(texts, bags),
                    Step::Personal => listing("why-personal", texts.iter().flat_map(|text| personal::find(text))),
                    Step::Offensive => listing("why-offensive", texts.iter().flat_map(|text| screen.find(text))),
                    _ => None,
                };
                why.map(|why| (why, None))
            });
        }
    });
    drop_repeats(entries, bags, settings, least);
}

/// Whoever looks at the row must see every find, in every language.
fn listing(id: &str, finds: impl Iterator<Item = String>) -> Option<Message> {
    let finds = Vec::from_iter(std::collections::BTreeSet::from_iter(finds));
    (!finds.is_empty()).then(|| Message::new(id).with("text", finds.join("; ")))
}

/// Words are what stands between spaces, so that `3.5` and `well-known` are one each.
fn misfit(text: &str, Cleaning { min_words, max_words, .. }: &Cleaning) -> Option<Message> {
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count() as u32;
    let is_misfit = !text.is_empty() && !(min_words..=max_words).contains(&&words);
    is_misfit
        .then(|| Message::new("why-length").with("words", words).with("least", *min_words).with("most", *max_words))
}

fn drop_repeats(entries: &mut [Entry], bags: &Bags, settings: &Cleaning, least: f64) {
    let mut order: Vec<_> = (0..entries.len()).filter(|&row| entries[row].is_kept()).collect();
    order.sort_by_key(|&row| (!entries[row].is_settled, entries[row].rank));
    let keys: Vec<_> = order.par_iter().map(|&row| folded(&entries[row].texts[0])).collect();
    let (mut same, mut near) = (FxHashMap::default(), NearIndex::new(least));
    for (row, key) in order.into_iter().zip(keys) {
        let (entry, bag, twin) = (&mut entries[row], &bags.row(row)[0], same.get(&key).copied());
        entry.judge(Step::Duplicate, settings, |_| Some((Message::new("why-duplicate"), Some(twin?))));
        if twin.is_none() {
            entry.judge(Step::NearDuplicate, settings, |_| {
                Some((Message::new("why-near-duplicate"), Some(near.find(bag)?)))
            });
            if entry.is_kept() {
                same.insert(key, row);
                near.insert(row, bag);
            }
        }
    }
}

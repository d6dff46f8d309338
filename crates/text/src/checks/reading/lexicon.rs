//! A profile's word lists, turned round for looking words up.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::text::{Kind, Token};
use crate::Profile;
use crate::devanagari::loose;
use crate::key::word_key;

pub(crate) struct Lexicon {
    entries: FxHashMap<String, Entry>,
    /// Each an inflected end, and the dictionary form's end that it replaced.
    endings: Vec<(String, String)>,
}

#[derive(Default)]
struct Entry {
    number: Option<NumberWord>,
    month: Option<u8>,
    unit: Option<String>,
    is_homonym: bool,
    /// The first word of a two-word entry.
    leads: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum NumberWord {
    Cardinal(f64),
    Ordinal(f64),
    /// Added to the number that follows, as साढ़े is.
    Adjusts(f64),
}

/// What a token may mean.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sense<'a> {
    pub number: Option<NumberWord>,
    pub month: Option<u8>,
    pub unit: Option<&'a str>,
    /// It may well mean something else: enough to accept a translation, not to fault one.
    pub is_doubtful: bool,
}

impl Lexicon {
    /// A translation may keep its source's words, so the `lender`'s lists count too.
    pub fn new(profile: &Profile, lender: Option<&Profile>) -> Self {
        let ending = |rule: &str| {
            let (plain, inflected) = rule.split_once('>').unwrap_or(("", rule));
            (inflected.trim().to_owned(), plain.trim().to_owned())
        };
        let mut lexicon = Self { entries: FxHashMap::default(), endings: profile.endings.iter().map(ending).collect() };
        lender.into_iter().chain([profile]).for_each(|profile| lexicon.learn(profile));
        lexicon
    }

    fn learn(&mut self, profile: &Profile) {
        let ordinals = profile.ordinals.iter().map(|entry| (entry, true));
        for ((written, words), is_ordinal) in ordinals.chain(profile.numbers.iter().map(|entry| (entry, false))) {
            let Ok(value) = written.parse() else { continue };
            let number = match is_ordinal {
                true => NumberWord::Ordinal(value),
                false if written.starts_with(['+', '-']) => NumberWord::Adjusts(value),
                false => NumberWord::Cardinal(value),
            };
            words.iter().for_each(|word| self.entry(word).number = Some(number));
        }
        for (month, words) in &profile.months {
            words.iter().for_each(|word| self.entry(word).month = month.parse().ok());
        }
        for (unit, words) in &profile.units {
            words.iter().for_each(|word| self.entry(word).unit = Some(unit.clone()));
        }
        profile.homonyms.iter().for_each(|word| self.entry(word).is_homonym = true);
    }

    fn entry(&mut self, word: &str) -> &mut Entry {
        let key = loose(&word_key(word));
        if let Some((first, _)) = key.split_once(' ') {
            self.entries.entry(first.to_owned()).or_default().leads = true;
        }
        self.entries.entry(key).or_default()
    }

    pub fn has_endings(&self) -> bool {
        !self.endings.is_empty()
    }

    /// The word itself, then each dictionary form that it may be an inflection of.
    pub fn lemmas<'a>(&'a self, key: &'a str) -> impl Iterator<Item = Cow<'a, str>> {
        let lemmas = self.endings.iter().filter_map(move |(inflected, plain)| {
            let stem = key.strip_suffix(inflected.as_str()).filter(|stem| stem.chars().nth(1).is_some())?;
            Some(if plain.is_empty() { Cow::Borrowed(stem) } else { Cow::Owned(format!("{stem}{plain}")) })
        });
        [Cow::Borrowed(key)].into_iter().chain(lemmas)
    }

    pub(super) fn sense(&self, token: &Token, next: Option<&Token>) -> Sense<'_> {
        if !matches!(token.kind, Kind::Word | Kind::Mark) {
            return Sense::default();
        }
        let found = self
            .lemmas(&token.key)
            .enumerate()
            .find_map(|(rank, lemma)| Some((rank, self.entries.get(&loose(&lemma))?)));
        let Some((rank, entry)) = found else { return Sense::default() };
        let longer = next
            .filter(|_| entry.leads)
            .and_then(|next| self.entries.get(&loose(&format!("{} {}", token.key, next.key))));
        let entry = longer.unwrap_or(entry);
        Sense {
            number: entry.number,
            month: entry.month,
            unit: entry.unit.as_deref(),
            is_doubtful: entry.is_homonym || rank > 0,
        }
    }
}

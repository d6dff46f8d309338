//! A profile's word lists, turned round for looking words up.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::text::Token;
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
    /// The first word of an entry such as "per cent" or "कि.मी".
    leads: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum NumberWord {
    Cardinal(f64),
    Ordinal(f64),
    /// Added to the number that follows, as साढ़े is.
    Adjusts(f64),
    Joins,
}

/// What a token may mean.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sense<'a> {
    pub number: Option<NumberWord>,
    pub month: Option<u8>,
    pub unit: Option<&'a str>,
    /// It may well mean something else: enough to accept a translation, not to fault one.
    pub is_doubtful: bool,
    pub is_inflected: bool,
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
        profile.number_joiners.iter().for_each(|word| self.entry(word).number = Some(NumberWord::Joins));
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
        if let Some((first, _)) = key.split_once([' ', '.']) {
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

    /// What the first of these tokens may mean, and how many of them it takes to mean it.
    pub(super) fn sense(&self, tokens: &[Token]) -> (Sense<'_>, usize) {
        let look_up = |key: &str| self.entries.get(&loose(key));
        let mut lemmas = self.lemmas(&tokens[0].key).enumerate();
        let Some((rank, entry)) = lemmas.find_map(|(rank, lemma)| Some((rank, look_up(&lemma)?))) else {
            return (Sense::default(), 1);
        };
        let longer = match tokens {
            _ if !entry.leads => None,
            [first, dot, last, ..] if dot.text == "." => look_up(&format!("{}.{}", first.key, last.key)).zip(Some(3)),
            [first, last, ..] => look_up(&format!("{} {}", first.key, last.key)).zip(Some(2)),
            _ => None,
        };
        let (Entry { number, month, unit, is_homonym, .. }, length) = longer.unwrap_or((entry, 1));
        let (unit, is_inflected) = (unit.as_deref(), rank > 0);
        (Sense { number: *number, month: *month, unit, is_doubtful: *is_homonym || is_inflected, is_inflected }, length)
    }
}

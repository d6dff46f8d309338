//! A language as data. Halma ships a few; any other code gets a plain profile, which a team can fill in.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{Message, folded, key};

/// docs/languages.md explains each field to the people who edit them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// ISO 639-3.
    pub code: String,
    /// ISO 15924, such as `Deva`; empty where unknown.
    pub script: String,
    /// Other codes and names that files use for it.
    pub aliases: WordList,
    /// The fields that a model wrote and no speaker has checked.
    pub model_written: WordList,
    /// Codes of languages so close that a short sentence may read the same in both.
    pub close_to: WordList,
    /// Zero to nine, where the script has digits of its own.
    pub digits: String,
    pub full_stop: String,
    /// Letters that it takes to say what English says in a hundred; 0 where unknown.
    pub length: u32,
    pub abbreviations: WordList,
    /// Abbreviations only where a number follows.
    pub before_numbers: WordList,
    /// Words that carry a sentence on after a closing quote.
    pub after_quotes: WordList,
    /// Words that may stand inside a spelled number, as "and" does in "a hundred and five".
    pub number_joiners: WordList,
    /// Inflections: `s` is added to a word, and `y>ies` replaces its end.
    pub endings: WordList,
    /// Words listed below that also mean something else, so that alone they prove nothing.
    pub homonyms: WordList,
    /// By interface language, and by the language's own code.
    pub names: BTreeMap<String, String>,
    /// By value: `2`, `0.5`, `100000`. A word under `+0.5` adds that to the number after it.
    pub numbers: BTreeMap<String, WordList>,
    pub ordinals: BTreeMap<String, WordList>,
    /// By number, from 1.
    pub months: BTreeMap<String, WordList>,
    /// By a name that all profiles share.
    pub units: BTreeMap<String, WordList>,
    /// By a neighbouring language's code, words that give it away.
    pub telltales: BTreeMap<String, WordList>,
}

/// Entries separated by commas.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct WordList(String);

impl From<String> for WordList {
    fn from(entries: String) -> Self {
        Self(key(&entries))
    }
}

impl WordList {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split([',', '\n']).map(str::trim).filter(|entry| !entry.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn contains(&self, entry: &str) -> bool {
        self.0.contains(entry) && self.iter().any(|listed| listed == entry)
    }
}

macro_rules! shipped_files {
    ($($code:literal),+) => {
        [$(include_str!(concat!("../../../assets/languages/", $code, ".toml"))),+]
    };
}

static SHIPPED: LazyLock<Vec<Profile>> = LazyLock::new(|| {
    let files = shipped_files!("bhb", "hin", "eng", "bhi", "guj", "mar", "knc");
    files.iter().map(|file| Profile::from_toml(file).expect("a test reads the shipped profiles")).collect()
});

impl Profile {
    pub fn shipped() -> Vec<Self> {
        SHIPPED.clone()
    }

    /// A shipped profile, by any code, tag or name.
    pub fn find(label: &str) -> Option<Self> {
        SHIPPED.iter().find(|profile| profile.answers_to(label)).cloned()
    }

    /// The shipped profile, or else a plain one. A tag such as `sat_Olck` also gives the script.
    pub fn of(code: &str) -> Self {
        let label = folded(code);
        let (language, script) = read_tag(&label).unwrap_or((&label, None));
        let mut profile = Self::find(code).unwrap_or_else(|| Self { code: language.to_owned(), ..Self::default() });
        if let Some(script) = script {
            profile.script = script[..1].to_uppercase() + &script[1..];
        }
        profile
    }

    /// Whether a column heading or a language tag means this language.
    pub fn answers_to(&self, label: &str) -> bool {
        let label = folded(label);
        let is_known = |label: &str| {
            let names = self.names.values().map(String::as_str).chain(self.aliases.iter());
            names.chain([self.code.as_str()]).any(|name| folded(name) == label)
        };
        is_known(&label) || read_tag(&label).is_some_and(|(language, _)| is_known(language))
    }

    /// What readers of that interface language call it.
    pub fn name(&self, locale: &str) -> String {
        self.names.get(locale).or(self.names.get("en")).unwrap_or(&self.code).clone()
    }

    /// As NLLB writes it: `hin_Deva`. The code alone where the script is unknown.
    pub fn tag(&self) -> String {
        if self.script.is_empty() { self.code.clone() } else { format!("{}_{}", self.code, self.script) }
    }

    pub fn is_close_to(&self, other: &Self) -> bool {
        self.code == other.code || self.close_to.contains(&other.code) || other.close_to.contains(&self.code)
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a profile holds only strings and tables of them")
    }

    pub fn from_toml(text: &str) -> Result<Self, Message> {
        let profile: Self = toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            Message::new("profile-broken").with("line", line).with("cause", error.message())
        })?;
        profile.validate()?;
        Ok(profile)
    }

    fn validate(&self) -> Result<(), Message> {
        let invalid = |id, value: &str| Err(Message::new(id).with("value", value));
        if self.code.trim().is_empty() {
            return Err(Message::new("profile-no-code"));
        }
        if !self.script.is_empty() && !is_script_code(&self.script) {
            return invalid("profile-bad-script", &self.script);
        }
        if !self.digits.is_empty() && self.digits.chars().count() != 10 {
            return invalid("profile-bad-digits", &self.digits);
        }
        let mut values = self.numbers.keys().chain(self.ordinals.keys());
        if let Some(value) = values.find(|value| !value.parse::<f64>().is_ok_and(f64::is_finite)) {
            return invalid("profile-bad-number", value);
        }
        match self.months.keys().find(|month| !matches!(month.parse(), Ok(1..=12_u8))) {
            Some(month) => invalid("profile-bad-month", month),
            None => Ok(()),
        }
    }
}

fn is_script_code(part: &str) -> bool {
    part.len() == 4 && part.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// The language and script of `hi-in` or `hin_deva`; nothing for a heading such as `hin_status` or `hi_id`.
fn read_tag(label: &str) -> Option<(&str, Option<&str>)> {
    const SCRIPTS: &str = "arab armn beng cyrl deva ethi geor gong gonm grek gujr guru hang hans hant hebr jpan khmr knda \
                           laoo latn mlym mtei mymr olck orya sinh taml telu tfng thai tibt wara";
    let mut parts = label.split(['-', '_']).map(str::trim).peekable();
    let language = parts.next().filter(|language| (2..=3).contains(&language.len()))?;
    let script = parts.next_if(|part| SCRIPTS.split(' ').any(|script| script == *part));
    parts.next_if(|region| region.len() == 2 && *region != "id" || region.len() == 3 && region.parse::<u16>().is_ok());
    parts.next().is_none().then_some((language, script))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_answers_to_its_codes_tags_and_names() {
        let code = |label| Profile::find(label).map(|profile| profile.code);
        for label in ["hin", "HI", "hi-IN", "hi_in", "hin_Deva", "hi-Deva-IN", " Hindi ", "हिंदी", "हिन्दी"]
        {
            assert_eq!(code(label).as_deref(), Some("hin"), "{label}");
        }
        for (label, expected) in
            [("अंग्रे\u{095B}ी", "eng"), ("ગુજરાતી", "guj"), ("central  KANURI", "knc"), ("भीली", "bhb")]
        {
            assert_eq!(code(label).as_deref(), Some(expected));
        }
        for label in ["", "id", "hin_status", "hin_note", "hi_id", "bhb_draft", "hindi-notes"] {
            assert_eq!(code(label), None, "{label}");
        }
    }

    #[test]
    fn any_other_code_gets_a_plain_profile() {
        assert_eq!(Profile::of("sat_Olck").tag(), "sat_Olck");
        assert_eq!((Profile::of("GON").tag(), Profile::of("gon").name("hi")), ("gon".into(), "gon".into()));
        assert!(Profile::of("gon").answers_to("gon-IN"));
        assert_eq!(Profile::of("hi").tag(), "hin_Deva");
    }

    #[test]
    fn a_profile_survives_being_written_out() {
        for profile in Profile::shipped().into_iter().chain([Profile::of("gon")]) {
            assert_eq!(Profile::from_toml(&profile.to_toml()), Ok(profile));
        }
    }

    #[test]
    fn a_slip_in_editing_is_explained() {
        let refusal = |text| Profile::from_toml(text).unwrap_err().to_string();
        assert!(refusal("code = 'gon'\nendngs = 'a'").contains("line 2"));
        assert!(refusal("code = 'gon'\n[months]\n13 = 'a'").contains("13"));
        assert!(refusal("code = 'gon'\n[numbers]\ntwo = 'a'").contains("two"));
        assert!(refusal("").contains("code"));
    }
}

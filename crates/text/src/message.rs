//! Words for people. A message travels as an id with arguments and is put into a language only where it is shown.

use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub id: String,
    pub arguments: Vec<(String, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Argument {
    Number(i64),
    Text(String),
    Message(Message),
}

impl Message {
    pub fn new(id: &str) -> Self {
        Self { id: id.to_owned(), arguments: Vec::new() }
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name.to_owned(), value.into()));
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&ENGLISH.format(self))
    }
}

impl std::error::Error for Message {}

macro_rules! argument_from {
    ($($kind:ty),+ => |$value:ident| $argument:expr) => {
        $(impl From<$kind> for Argument {
            fn from($value: $kind) -> Self {
                $argument
            }
        })+
    };
}
argument_from!(u8, u32, u64, usize, i32 => |value| Self::Number(value as i64));
argument_from!(i64 => |value| Self::Number(value));
argument_from!(&str, &String, char => |value| Self::Text(value.to_string()));
argument_from!(String => |value| Self::Text(value));
argument_from!(&std::path::Path => |value| Self::Text(value.display().to_string()));
argument_from!(Message => |value| Self::Message(value));

macro_rules! shipped_source {
    ($locale:literal: $($file:literal),+) => {
        concat!($(include_str!(concat!("../../../assets/interface/", $locale, "/", $file, ".ftl")), "\n"),+)
    };
    ($locale:literal) => {
        shipped_source!($locale: "app", "checks", "command", "evaluation", "formats", "rounds", "team", "window")
    };
}

static ENGLISH: LazyLock<Catalog> = LazyLock::new(|| Catalog::shipped("en"));

/// The interface text of one language. What it lacks is said in English.
pub struct Catalog {
    bundle: FluentBundle<FluentResource>,
}

impl Catalog {
    /// The Fluent source of a language that Halma ships, `hi` or `en`; English for any other.
    pub fn source(locale: &str) -> &'static str {
        match locale {
            "hi" => shipped_source!("hi"),
            _ => shipped_source!("en"),
        }
    }

    pub fn shipped(locale: &str) -> Self {
        Self::parse(locale, Self::source(locale)).expect("a test parses the shipped text")
    }

    /// Reads a team's own Fluent file.
    pub fn parse(locale: &str, source: &str) -> Result<Self, Message> {
        let resource = FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| {
            let before = &source.as_bytes()[..errors[0].pos.start.min(source.len())];
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            Message::new("interface-text-broken").with("line", line).with("cause", errors[0].to_string())
        })?;
        let mut bundle =
            FluentBundle::new_concurrent(vec![locale.parse::<unic_langid::LanguageIdentifier>().unwrap_or_default()]);
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        Ok(Self { bundle })
    }

    pub fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }

    pub fn format(&self, message: &Message) -> String {
        let mut arguments = FluentArgs::new();
        for (name, value) in &message.arguments {
            let value: FluentValue = match value {
                Argument::Number(number) => (*number).into(),
                Argument::Text(text) => text.as_str().into(),
                Argument::Message(inner) => self.format(inner).into(),
            };
            arguments.set(name.as_str(), value);
        }
        self.fill(&message.id, &arguments)
            .or_else(|| ENGLISH.fill(&message.id, &arguments))
            .unwrap_or_else(|| message.id.clone())
    }

    fn fill(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        Some(self.bundle.format_pattern(pattern, Some(arguments), &mut Vec::new()).into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(locale: &str) -> Vec<&'static str> {
        let entries =
            Catalog::source(locale).lines().filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()));
        let mut ids: Vec<_> = entries.filter_map(|line| Some(line.split_once('=')?.0.trim())).collect();
        ids.sort_unstable();
        ids
    }

    #[test]
    fn hindi_and_english_have_the_same_messages_once_each() {
        let (english, hindi) = (ids("en"), ids("hi"));
        let catalogs = [Catalog::shipped("en"), Catalog::shipped("hi")];
        let missing: Vec<_> =
            english.iter().chain(&hindi).filter(|id| !catalogs.iter().all(|catalog| catalog.has(id))).collect();
        assert_eq!(missing, Vec::<&&str>::new());
        let repeated: Vec<_> = english.windows(2).chain(hindi.windows(2)).filter(|pair| pair[0] == pair[1]).collect();
        assert_eq!(repeated, Vec::<&[&str]>::new());
    }

    #[test]
    fn a_teams_file_falls_back_to_english() {
        let catalog = Catalog::parse("gu", "greeting = કેમ છો, { $name }").unwrap();
        assert_eq!(catalog.format(&Message::new("greeting").with("name", "{x}")), "કેમ છો, {x}");
        let broken = Catalog::parse("gu", "a = b\n= c").err().unwrap();
        assert!(catalog.format(&broken).starts_with("line 2"));
    }
}

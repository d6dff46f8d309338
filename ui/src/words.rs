//! Interface text in the chosen language. The frame is drawn anew when that changes, so nothing here is reactive.

use std::cell::RefCell;
use std::path::Path;

use halma_api::{Message, Origin, Status};
use halma_text::{Catalog, Profile};

thread_local! {
    static CHOSEN: RefCell<(String, Catalog)> = RefCell::new(("en".into(), Catalog::shipped("en")));
}

/// `t!(id, name = value)` is that message as a `String`.
macro_rules! t {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::say(&halma_api::Message::new($id)$(.with(stringify!($name), $value))*)
    };
}

pub fn speak(locale: String, catalog: Catalog) {
    CHOSEN.set((locale, catalog));
}

pub fn say(message: &Message) -> String {
    CHOSEN.with_borrow(|(_, catalog)| catalog.format(message))
}

pub fn language_name(profile: &Profile) -> String {
    CHOSEN.with_borrow(|(locale, _)| profile.name(locale))
}

/// For a `lang` attribute, which wants the two-letter code where there is one.
pub fn language_tag(profile: &Profile) -> String {
    let is_short = |alias: &&str| alias.len() == 2 && alias.is_ascii();
    profile.aliases.iter().find(is_short).unwrap_or(&profile.code).to_owned()
}

pub fn status_name(status: Status) -> String {
    t!(match status {
        Status::New => "ui-status-new",
        Status::Drafted => "ui-status-drafted",
        Status::Editing => "ui-status-editing",
        Status::Confirmed => "ui-status-confirmed",
        Status::Reviewed => "ui-status-reviewed",
        Status::Rejected => "ui-status-rejected",
        Status::Conflict => "ui-status-conflict",
    })
}

pub fn origin_name(origin: &Origin) -> String {
    match origin {
        Origin::Repeat => t!("ui-origin-repeat"),
        Origin::Fuzzy(score) => t!("ui-origin-fuzzy", score = *score),
        Origin::Words => t!("ui-origin-words"),
        Origin::Model { name, .. } => t!("ui-origin-model", name = name),
        Origin::Pivot { name, language, .. } => {
            t!("ui-origin-pivot", name = name, language = language_name(&Profile::of(language)))
        }
    }
}

pub fn check_name(check: &str) -> String {
    t!(&format!("check-name-{check}"))
}

/// WebAssembly's `Path` does not know Windows' separator.
pub fn file_name(path: &Path) -> String {
    path.to_string_lossy().rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default().to_owned()
}

pub fn duration(milliseconds: u64) -> String {
    match milliseconds / 1000 {
        seconds @ ..60 => t!("ui-seconds", seconds = seconds),
        seconds @ ..3600 => t!("ui-minutes", minutes = seconds / 60),
        seconds => t!("ui-hours", hours = seconds / 3600, minutes = seconds / 60 % 60),
    }
}

pub fn file_size(bytes: u64) -> String {
    t!("ui-megabytes", size = bytes.div_ceil(1_000_000))
}

/// A number that she typed, in either script's digits; `None` for an empty field.
pub fn count(typed: &str) -> Result<Option<u32>, Message> {
    let digits = halma_text::western_digits(typed.trim());
    (!digits.is_empty())
        .then(|| digits.parse().map_err(|_| Message::new("ui-not-a-count").with("text", typed)))
        .transpose()
}

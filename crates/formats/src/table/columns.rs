//! What a table's header says about its columns, whatever the file format.

use std::collections::BTreeMap;

use halma_text::{Message, PreviewColumn, Profile, TablePreview, folded};

use super::formula::unguard;
use super::{Line, PREVIEW_ROWS};
use crate::languages::is_language;
use crate::row::filled;
use crate::{Exported, Row};

pub(crate) const ID: &str = "id";
pub(crate) const DOMAIN: &str = "domain";
pub(crate) const EXPORTED: [&str; 4] = ["halma_uid", "halma_revision", "halma_status", "halma_draft"];

// Names are listed best first, in the form that `label` gives.
const ID_NAMES: &[&str] =
    &[ID, "rowid", "segmentid", "sentenceid", "stringid", "sno", "srno", "आईडी", "क्रमांक", "क्रमसंख्या"];
const DOMAIN_NAMES: &[&str] = &[DOMAIN, "category", "विषय", "श्रेणी"];
/// For the source and the target, when no column has the language's own name.
const ROLE_NAMES: [&[&str]; 2] = [
    &["sourcetext", "sourcestring", "source", "मूल", "स्रोत"],
    &["targettext", "targetstring", "target", "translation", "अनुवाद"],
];

/// A column's name without case, spaces or the marks between words.
pub(crate) fn label(name: &str) -> String {
    folded(name).replace([' ', '_', '-', '.'], "")
}

pub(crate) struct Columns {
    names: Vec<String>,
    languages: Vec<Option<usize>>,
    id: Option<usize>,
    domain: Option<usize>,
    exported: [Option<usize>; 4],
    extra: Vec<usize>,
    /// Why the header cannot be used as it stands.
    doubt: Option<Message>,
}

impl Columns {
    /// `chosen` is [`halma_text::Layout::columns`].
    pub fn of(mut names: Vec<String>, languages: &[Profile], chosen: &BTreeMap<String, String>) -> Self {
        names.iter_mut().for_each(|name| *name = name.trim().to_owned());
        let labels: Vec<String> = names.iter().map(|name| label(name)).collect();
        let mut free: Vec<usize> = (0..names.len()).collect();
        let mut doubt = None;

        // A place for each language, then for the id and the domain. `Some(None)` is a choice of no column.
        let mut roles: Vec<Option<Option<usize>>> = vec![None; languages.len() + 2];
        for (role, address) in chosen {
            let of_language = languages.iter().position(|language| language.answers_to(role));
            let place =
                [ID, DOMAIN].iter().position(|name| name == role).map(|index| languages.len() + index).or(of_language);
            let column = find(address, &labels).filter(|column| free.contains(column));
            match place {
                None => doubt = Some(Message::new("format-no-such-role").with("role", role)),
                Some(_) if column.is_none() && !address.is_empty() => {
                    doubt = Some(
                        Message::new("format-no-such-column").with("column", address).with("found", listed(&names)),
                    );
                }
                Some(place) => roles[place] = Some(column),
            }
            free.retain(|&other| Some(other) != column);
        }

        for (role, language) in roles.iter_mut().zip(languages).filter(|(role, _)| role.is_none()) {
            let named: Vec<usize> = free.extract_if(.., |&mut column| language.answers_to(&names[column])).collect();
            if let [first, second, ..] = named[..] {
                let twice = Message::new("format-language-twice").with("code", &language.code);
                doubt = Some(twice.with("first", &names[first]).with("second", &names[second]));
            }
            *role = named.first().copied().map(Some);
        }
        // In a table that names other languages, "source" says where the text came from.
        let has_roles = !free.iter().any(|&column| is_language(&names[column]));
        let mut take = |wanted: &[&str]| {
            let place = wanted.iter().find_map(|name| free.iter().position(|&column| labels[column] == *name))?;
            Some(free.remove(place))
        };
        let exported = EXPORTED.map(|name| take(&[&label(name)]));
        let usual = |place: usize| match place.checked_sub(languages.len()) {
            Some(0) => ID_NAMES,
            Some(_) => DOMAIN_NAMES,
            None => ROLE_NAMES.get(place).copied().filter(|_| has_roles).unwrap_or_default(),
        };
        let mut found: Vec<_> =
            roles.into_iter().zip(0..).map(|(role, place)| role.unwrap_or_else(|| take(usual(place)))).collect();
        let (domain, id) = (found.pop().flatten(), found.pop().flatten());
        Self { names, languages: found, id, domain, exported, extra: free, doubt }
    }

    pub fn has_source(&self) -> bool {
        self.languages[0].is_some()
    }

    pub fn recognised(&self) -> usize {
        self.names.len() - self.extra.len()
    }

    pub fn is_halmas(&self) -> bool {
        self.exported[0].is_some()
    }

    /// `line` is the header's.
    pub fn usable(mut self, line: usize, languages: &[Profile]) -> Result<Self, Message> {
        let no_source = || {
            Message::new("format-no-source-column").with("code", &languages[0].code).with("found", listed(&self.names))
        };
        match self.doubt.take().or_else(|| (!self.has_source()).then(no_source)) {
            Some(doubt) => Err(doubt.with("line", line)),
            None => Ok(self),
        }
    }

    pub fn check_width(&self, line: &Line) -> Result<(), Message> {
        if line.cells.len() > self.names.len() {
            let message = Message::new("format-too-many-cells").with("line", line.number);
            return Err(message.with("cells", line.cells.len()).with("columns", self.names.len()));
        }
        Ok(())
    }

    /// `is_guarded`: Halma wrote it for a spreadsheet.
    pub fn row(&self, mut line: Line, is_guarded: bool) -> Row {
        let restore =
            |cell: String| if is_guarded && cell.starts_with('\'') { unguard(&cell).to_owned() } else { cell };
        let mut text = |column: Option<usize>| filled(restore(std::mem::take(line.cells.get_mut(column?)?)));
        let trimmed = |cell: Option<String>| cell.map(|cell| cell.trim().to_owned());
        let [uid, revision, status, draft] = self.exported.map(&mut text);
        Row {
            line: line.number,
            id: trimmed(text(self.id)),
            domain: trimmed(text(self.domain)),
            texts: self.languages.iter().copied().map(&mut text).collect(),
            status: None,
            extra: self
                .extra
                .iter()
                .filter_map(|&column| text(Some(column)).map(|cell| (restore(self.name(column)), cell)))
                .collect(),
            exported: trimmed(uid).map(|uid| Exported {
                uid,
                revision: trimmed(revision).unwrap_or_default(),
                status: trimmed(status).unwrap_or_default(),
                draft: draft.unwrap_or_default(),
            }),
        }
    }

    /// A name that no other column has, so that its cells survive an export.
    fn name(&self, column: usize) -> String {
        let name = &self.names[column];
        if name.is_empty() || self.names[..column].contains(name) {
            format!("{name}#{}", column + 1)
        } else {
            name.clone()
        }
    }

    pub fn preview(&self, body: &[Line], languages: &[Profile]) -> TablePreview {
        let codes = languages.iter().map(|language| language.code.as_str());
        let roles: Vec<_> =
            codes.zip(self.languages.iter().copied()).chain([(ID, self.id), (DOMAIN, self.domain)]).collect();
        let column = |(index, heading): (usize, &String)| PreviewColumn {
            heading: heading.clone(),
            address: format!("#{}", index + 1),
            role: roles.iter().find(|(_, column)| *column == Some(index)).map(|(role, _)| (*role).to_owned()),
        };
        let shortened = |line: &Line| line.cells.iter().map(|cell| cell.chars().take(200).collect()).collect();
        TablePreview {
            columns: self.names.iter().enumerate().map(column).collect(),
            rows: body.iter().take(PREVIEW_ROWS).map(shortened).collect(),
            ..TablePreview::default()
        }
    }
}

/// `#3` is always the third column. Otherwise a heading comes before a number or a spreadsheet's letter.
fn find(address: &str, labels: &[String]) -> Option<usize> {
    let address = Some(label(address)).filter(|address| !address.is_empty())?;
    let lettered = || {
        let is_letters = address.len() <= 2 && address.bytes().all(|letter| letter.is_ascii_lowercase());
        is_letters.then(|| address.bytes().fold(0, |number, letter| number * 26 + usize::from(letter - b'a') + 1))
    };
    let numbered = || address.trim_start_matches('#').parse().ok().or_else(lettered)?.checked_sub(1);
    let headed = labels.iter().position(|label| *label == address).filter(|_| !address.starts_with('#'));
    headed.or_else(numbered).filter(|&column| column < labels.len())
}

fn listed(names: &[String]) -> String {
    names.join(", ").chars().filter(|character| !character.is_control()).take(80).collect()
}

//! What a table's header says about its columns, whatever the file format.

use halma_text::{Message, Profile, folded};

use crate::formula::unguard;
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
    /// Two columns that name the same language.
    rivals: Option<(usize, usize)>,
}

impl Columns {
    pub fn of<'a>(header: impl Iterator<Item = &'a str>, languages: &[Profile]) -> Self {
        let names: Vec<String> = header.map(|name| name.trim().to_owned()).collect();
        let labels: Vec<String> = names.iter().map(|name| label(name)).collect();
        let mut free: Vec<usize> = (0..names.len()).collect();
        let mut rivals = None;
        let mut found: Vec<Option<usize>> = Vec::new();
        for language in languages {
            let named: Vec<usize> = free.extract_if(.., |&mut column| language.answers_to(&names[column])).collect();
            if let [first, second, ..] = named[..] {
                rivals = Some((first, second));
            }
            found.push(named.first().copied());
        }
        let mut take = |wanted: &[&str]| {
            let place = wanted.iter().find_map(|name| free.iter().position(|&column| labels[column] == *name))?;
            Some(free.remove(place))
        };
        let exported = EXPORTED.map(|name| take(&[&label(name)]));
        // In a table that names other languages, "source" says where the text came from.
        if !names_another_language(&names, &found) {
            for (column, role) in found.iter_mut().zip(ROLE_NAMES) {
                *column = column.or_else(|| take(role));
            }
        }
        let (id, domain) = (take(ID_NAMES), take(DOMAIN_NAMES));
        Self { names, languages: found, id, domain, exported, extra: free, rivals }
    }

    pub fn has_source(&self) -> bool {
        matches!(self.languages.first(), Some(Some(_)))
    }

    pub fn recognised(&self) -> usize {
        self.names.len() - self.extra.len()
    }

    pub fn is_halmas(&self) -> bool {
        self.exported[0].is_some()
    }

    pub fn unambiguous(self, line: usize) -> Result<Self, Message> {
        let Some((first, second)) = self.rivals else { return Ok(self) };
        let message = Message::new("format-language-twice").with("line", line);
        Err(message.with("first", &self.names[first]).with("second", &self.names[second]))
    }

    /// `cells` end at the last filled one.
    pub fn row(&self, line: usize, cells: &[&str]) -> Result<Row, Message> {
        if cells.len() > self.names.len() {
            let message = Message::new("format-too-many-cells").with("line", line);
            return Err(message.with("cells", cells.len()).with("columns", self.names.len()));
        }
        let filled = |column: Option<usize>| {
            let cell = self.restore(cells.get(column?)?);
            (!cell.trim().is_empty()).then_some(cell)
        };
        let text = |column| filled(column).map(str::to_owned);
        let trimmed = |column| filled(column).map(|cell| cell.trim().to_owned());
        let [uid, revision, status, draft] = self.exported;
        let row = Row {
            line,
            id: trimmed(self.id),
            domain: trimmed(self.domain),
            texts: self.languages.iter().copied().map(text).collect(),
            extra: self
                .extra
                .iter()
                .filter_map(|&column| text(Some(column)).map(|cell| (self.name(column), cell)))
                .collect(),
            exported: trimmed(uid).map(|uid| Exported {
                uid,
                revision: trimmed(revision).unwrap_or_default(),
                status: trimmed(status).unwrap_or_default(),
                draft: text(draft).unwrap_or_default(),
            }),
        };
        row.within_limits()
    }

    /// A name that no other column has, so that its cells survive an export.
    fn name(&self, column: usize) -> String {
        let name = &self.names[column];
        if name.is_empty() || self.names[..column].contains(name) {
            format!("{name}#{}", column + 1)
        } else {
            self.restore(name).to_owned()
        }
    }

    fn restore<'a>(&self, cell: &'a str) -> &'a str {
        if self.is_halmas() { unguard(cell) } else { cell }
    }
}

/// Whether a column names a language that the project lacks.
fn names_another_language(names: &[String], found: &[Option<usize>]) -> bool {
    names.iter().enumerate().any(|(column, name)| !found.contains(&Some(column)) && Profile::find(name).is_some())
}

//! A table of results. The window, the command line and the saved report each draw it in their own way.

use serde::{Deserialize, Serialize};

use crate::Message;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// For scripts and file names: ASCII letters, digits and hyphens.
    pub name: String,
    pub title: Message,
    pub notes: Vec<Message>,
    pub headings: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
    pub chart: Chart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chart {
    None,
    /// A bar behind each figure of this column.
    Bars(usize),
    /// Every figure is shaded by its size.
    Heat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    /// A user's own words, or a name that is the same in every language.
    Text(String),
    /// Shown as the message `word-<name>`, with `p` for `+`. Scripts get the name.
    Word(String),
    /// By code. People get its name.
    Language(String),
    Figure(Figure),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub value: f64,
    pub decimals: usize,
    pub margin: Option<f64>,
    /// The chance of so large a difference from the baseline, were there none.
    pub p: Option<f64>,
}

impl Table {
    /// Its title is the message `table-<name>`, and its headings are words.
    pub fn new(name: &str, headings: &[&str]) -> Self {
        let (title, headings) = (Message::new(&format!("table-{name}")), headings.iter().copied().map(Cell::word));
        let (notes, rows) = Default::default();
        Self { name: name.to_owned(), title, notes, headings: headings.collect(), rows, chart: Chart::None }
    }

    /// Tells it from other tables of its kind, in its name and as `$<argument>` in its title.
    #[must_use]
    pub fn of(mut self, argument: &str, value: &str) -> Self {
        self.name = format!("{}-{}", self.name, value.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-"));
        Self { title: self.title.with(argument, value), ..self }
    }

    /// Such a column is set to the right.
    pub fn has_figures(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].figure().is_some())
    }

    /// How much of a cell the chart fills, from 0 to 1.
    pub fn fill(&self, row: usize, column: usize) -> Option<f64> {
        let is_charted = |its: usize| self.chart == Chart::Heat || self.chart == Chart::Bars(its);
        let value = |(column, cell): (usize, &Cell)| Some(cell.figure().filter(|_| is_charted(column))?.value);
        let own = value((column, &self.rows[row][column]))?;
        let most = self.rows.iter().flat_map(|row| row.iter().enumerate().filter_map(value)).fold(0.0, f64::max);
        Some(if most > 0.0 { own.max(0.0) / most } else { 0.0 })
    }

    /// For programs: the columns' names, and rows in which a margin or a p-value is a cell of its own.
    pub fn flat(&self) -> (Vec<String>, Vec<Vec<Cell>>) {
        type Part = fn(Figure) -> Option<f64>;
        let parts: [(&str, Part); 2] = [("margin", |figure| figure.margin), ("p", |figure| figure.p)];
        let (mut names, mut rows) = (Vec::new(), vec![Vec::new(); self.rows.len()]);
        for (column, heading) in self.headings.iter().enumerate() {
            let cells = || self.rows.iter().map(|row| &row[column]);
            names.push(heading.plain());
            rows.iter_mut().zip(cells()).for_each(|(row, cell)| row.push(cell.clone()));
            for (name, part) in
                parts.into_iter().filter(|(_, part)| cells().any(|cell| cell.figure().and_then(part).is_some()))
            {
                names.push(format!("{}_{name}", heading.plain()));
                rows.iter_mut()
                    .zip(cells())
                    .for_each(|(row, cell)| row.push(Cell::number(cell.figure().and_then(part), 4)));
            }
        }
        (names, rows)
    }
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn word(name: &str) -> Self {
        Self::Word(name.to_owned())
    }

    pub fn count(count: usize) -> Self {
        Self::number(count as f64, 0)
    }

    /// Empty for what is undefined, such as the mean of nothing.
    pub fn number(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        let figure = |value| Self::Figure(Figure { value, decimals, margin: None, p: None });
        value.into().filter(|value| value.is_finite()).map_or(Self::text(""), figure)
    }

    /// A domain's name; rows need not have one.
    pub fn domain(name: &str) -> Self {
        if name.is_empty() { Self::word("no_domain") } else { Self::text(name) }
    }

    pub fn figure(&self) -> Option<Figure> {
        if let Self::Figure(figure) = self { Some(*figure) } else { None }
    }

    pub fn plain(&self) -> String {
        match self {
            Self::Text(text) | Self::Word(text) | Self::Language(text) => text.clone(),
            Self::Figure(Figure { value, decimals, .. }) => format!("{value:.decimals$}"),
        }
    }

    /// For people. One star is p below 0.05, and two below 0.01.
    pub fn shown(&self, say: impl Fn(&Message) -> String) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Word(name) => say(&Message::new(&format!("word-{}", name.replace('+', "p")))),
            Self::Language(code) => crate::Profile::of(code).name(&say(&Message::new("names-in"))),
            Self::Figure(Figure { decimals, margin, p, .. }) => {
                let margin = margin.map(|margin| format!(" ± {margin:.decimals$}")).unwrap_or_default();
                let stars = [(0.01, " **"), (0.05, " *")].into_iter().find(|(level, _)| p.is_some_and(|p| p < *level));
                format!("{}{margin}{}", self.plain(), stars.map_or("", |(_, stars)| stars))
            }
        }
    }
}

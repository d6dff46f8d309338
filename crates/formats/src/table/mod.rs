//! Tables to rows: finds the sheet, the separator and the header, then reads what lies below.

mod columns;
mod delimited;
mod formula;
mod ods;
mod writing;
mod xlsx;

use std::cmp::Reverse;

use halma_text::{Layout, Message, Profile, TablePreview, folded};

use crate::{Contents, Format, Row};
pub(crate) use columns::{Columns, DOMAIN, EXPORTED, label};
pub(crate) use formula::unguard;
pub(crate) use writing::{cells, headings, write, write_cells};

/// Title rows may come before the header, which is among this many filled rows.
const HEADER_ROWS: usize = 12;
pub(crate) const PREVIEW_ROWS: usize = 6;

/// A row of cells with something in it.
#[derive(Clone)]
pub(crate) struct Line {
    pub number: usize,
    /// Up to the last filled one.
    pub cells: Vec<String>,
}

/// One sheet of a workbook. A fault in it matters only if it is the one to be read.
struct Sheet {
    name: String,
    is_hidden: bool,
    lines: Result<Vec<Line>, Message>,
}

/// The lines of a table, from its header on.
#[derive(Default)]
pub(crate) struct Grid {
    pub lines: Vec<Line>,
    sheets: Vec<String>,
    sheet: Option<String>,
    /// The sheets that would do, if there are several and none was asked for.
    rivals: Vec<String>,
}

/// What a header is judged by.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    languages: &'a [Profile],
    layout: &'a Layout,
}

/// Greater is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_source: bool,
    recognised: usize,
    has_several_cells: bool,
}

impl Wanted<'_> {
    fn header_rows(self) -> usize {
        if self.layout.no_header { 1 } else { HEADER_ROWS }
    }

    fn columns(self, header: &[String], width: usize) -> Columns {
        let mut names = if self.layout.no_header { Vec::new() } else { header.to_vec() };
        names.resize(width.max(names.len()), String::new());
        let mut chosen = self.layout.columns.clone();
        if self.layout.no_header && chosen.is_empty() {
            let in_order = self.languages.iter().zip(1..=names.len());
            chosen.extend(in_order.map(|(language, column)| (language.code.clone(), format!("#{column}"))));
        }
        Columns::of(names, self.languages, &chosen)
    }

    fn fit(self, cells: &[String]) -> Fit {
        let columns = self.columns(cells, cells.len());
        let has_source = columns.has_source();
        // Without a header, a separator that cuts more cells is no better for that.
        let recognised = if has_source && !self.layout.no_header { columns.recognised() } else { 0 };
        Fit { has_source, recognised, has_several_cells: cells.len() > 1 }
    }

    /// The best of the first lines, the earliest among equals.
    fn header(self, lines: &[Line]) -> Option<(Fit, usize)> {
        let fits = lines.iter().take(self.header_rows()).map(|line| self.fit(&line.cells));
        fits.zip(0..).max_by_key(|&(fit, index)| (fit, Reverse(index)))
    }
}

impl Grid {
    /// Of a workbook every line is read; of a text file at most `most`.
    pub fn load(
        format: Format,
        bytes: &[u8],
        languages: &[Profile],
        layout: &Layout,
        most: usize,
    ) -> Result<Self, Message> {
        let wanted = Wanted { languages, layout };
        let grid = match format {
            Format::Xlsx => Self::of_workbook(xlsx::sheets(bytes)?, wanted)?,
            Format::Ods => Self::of_workbook(ods::sheets(bytes)?, wanted)?,
            _ => Self {
                lines: delimited::lines(bytes, delimited::usual_separator(format), wanted, most)?,
                ..Self::default()
            },
        };
        if grid.lines.is_empty() && grid.sheets.len() < 2 { Err(Message::new("format-empty")) } else { Ok(grid) }
    }

    fn of_workbook(mut sheets: Vec<Sheet>, wanted: Wanted) -> Result<Self, Message> {
        let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let header = |sheet: &Sheet| wanted.header(sheet.lines.as_ref().ok()?);
        let promise = |sheet: &Sheet| {
            (
                header(sheet).is_some_and(|(fit, _)| fit.has_source),
                !sheet.lines.as_ref().is_ok_and(Vec::is_empty),
                !sheet.is_hidden,
            )
        };
        let best = sheets.iter().map(promise).max().ok_or_else(|| Message::new("format-empty"))?;
        let candidates: Vec<usize> = match &wanted.layout.sheet {
            Some(asked) => {
                let numbered = || asked.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
                let found = names.iter().position(|name| folded(name) == folded(asked)).or_else(numbered);
                vec![found.ok_or_else(|| {
                    Message::new("format-no-such-sheet").with("sheet", asked).with("sheets", names.join(", "))
                })?]
            }
            None => (0..sheets.len()).filter(|&index| promise(&sheets[index]) == best).collect(),
        };
        let sheet = sheets.swap_remove(candidates[0]);
        let top = header(&sheet).map_or(0, |(_, index)| index);
        let mut lines = sheet.lines.map_err(|cause| in_sheet(&sheet.name, cause))?;
        lines.drain(..top);
        let rivals = candidates.iter().filter(|_| best.0 && candidates.len() > 1).map(|&index| names[index].clone());
        Ok(Self { lines, rivals: rivals.collect(), sheet: Some(sheet.name), sheets: names })
    }

    /// The first line's cells.
    pub fn header(&self) -> &[String] {
        self.lines.first().map_or(&[], |line| &line.cells)
    }

    /// In a text file, cells beyond the header mean a stray separator. In a workbook they are a column without a name.
    pub fn columns(&self, languages: &[Profile], layout: &Layout) -> Columns {
        let is_ragged = self.sheet.is_some() || layout.no_header;
        let widest = self.lines.iter().filter(|_| is_ragged).map(|line| line.cells.len()).max();
        Wanted { languages, layout }.columns(self.header(), widest.unwrap_or(0))
    }

    pub fn rows(self, languages: &[Profile], layout: &Layout) -> Result<Contents<Row>, Message> {
        if !self.rivals.is_empty() {
            return Err(Message::new("format-which-sheet").with("sheets", self.rivals.join(", ")));
        }
        let sheet = self.sheet.clone().filter(|_| self.sheets.len() > 1);
        match (self.rows_of_sheet(languages, layout), sheet) {
            (Err(cause), Some(sheet)) => Err(in_sheet(&sheet, cause)),
            (contents, sheet) => Ok(Contents { sheet, ..contents? }),
        }
    }

    fn rows_of_sheet(self, languages: &[Profile], layout: &Layout) -> Result<Contents<Row>, Message> {
        let first = self.lines.first().ok_or_else(|| Message::new("format-empty"))?;
        let columns = self.columns(languages, layout).usable(first.number, languages)?;
        let header = (!layout.no_header).then(|| first.cells.clone());
        let mut contents = Contents::default();
        // Tables pasted one below another repeat their header.
        for line in self.lines.into_iter().filter(|line| Some(&line.cells) != header.as_ref()) {
            columns.check_width(&line)?;
            contents.push(columns.row(line, columns.is_halmas()))?;
        }
        Ok(contents)
    }
}

pub(crate) fn read(
    format: Format,
    bytes: &[u8],
    languages: &[Profile],
    layout: &Layout,
) -> Result<Contents<Row>, Message> {
    Grid::load(format, bytes, languages, layout, usize::MAX)?.rows(languages, layout)
}

pub(crate) fn preview(
    format: Format,
    bytes: &[u8],
    languages: &[Profile],
    layout: &Layout,
) -> Result<TablePreview, Message> {
    let grid = Grid::load(format, bytes, languages, layout, PREVIEW_ROWS + 1)?;
    let body = grid.lines.get(usize::from(!layout.no_header)..).unwrap_or_default();
    let preview = grid.columns(languages, layout).preview(body, languages);
    Ok(TablePreview { sheets: grid.sheets, sheet: grid.sheet, ..preview })
}

fn in_sheet(sheet: &str, cause: Message) -> Message {
    Message::new("format-in-sheet").with("sheet", sheet).with("cause", cause)
}

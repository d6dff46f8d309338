//! All that the command prints.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use halma_api::{Event, Message};
use halma_text::Catalog;
use halma_text::table::{Cell, Table};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

#[derive(Clone)]
pub struct Output {
    pub json: bool,
    pub locale: Arc<str>,
    /// Parsed only if something is said.
    catalog: Arc<std::sync::OnceLock<Catalog>>,
    stdout: Arc<Mutex<BufWriter<Stdout>>>,
    bar: Arc<Mutex<Option<ProgressBar>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Users' text must neither break a line or a column, nor command the terminal.
fn plain(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

impl Output {
    pub fn new(json: bool, locale: &str) -> Self {
        let stdout = Arc::new(Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())));
        Self { json, locale: locale.into(), catalog: Arc::default(), stdout, bar: Arc::default() }
    }

    pub fn words(&self, message: &Message) -> String {
        self.catalog.get_or_init(|| Catalog::shipped(&self.locale)).format(message)
    }

    /// One result: `value` with `--json`, and otherwise the columns, between tabs.
    pub fn result(&self, value: &impl Serialize, columns: &[&str]) -> Result<()> {
        if self.json {
            return self.line(&serde_json::to_string(value)?);
        }
        self.line(&columns.iter().map(|column| plain(column)).collect::<Vec<_>>().join("\t"))
    }

    /// How a command went: `value` with `--json`, and otherwise a note.
    pub fn report(&self, value: &impl Serialize, note: &Message) -> Result<()> {
        if self.json {
            return self.result(value, &[]);
        }
        self.note(note);
        Ok(())
    }

    /// With `--json`, an object for each row, which also names its table.
    pub fn tables(&self, tables: &[Table]) -> Result<()> {
        for table in tables.iter().filter(|_| self.json) {
            let (names, rows) = table.flat();
            for row in rows {
                let value = |cell: &Cell| match cell.figure() {
                    Some(figure) if figure.decimals == 0 => (figure.value as i64).into(),
                    Some(figure) => figure.value.into(),
                    None => serde_json::Value::from(Some(cell.plain()).filter(|text| !text.is_empty())),
                };
                let cells = names.iter().cloned().zip(row.iter().map(value));
                self.result(
                    &serde_json::Map::from_iter([("table".into(), table.name.clone().into())].into_iter().chain(cells)),
                    &[],
                )?;
            }
        }
        for table in tables.iter().filter(|_| !self.json) {
            self.line(&plain(&self.words(&table.title)))?;
            for row in [&table.headings].into_iter().chain(&table.rows) {
                let cells = Vec::from_iter(row.iter().map(|cell| cell.shown(|message| self.words(message))));
                self.result(&(), &Vec::from_iter(cells.iter().map(String::as_str)))?;
            }
            table.notes.iter().try_for_each(|note| self.line(&plain(&self.words(note))))?;
            self.line("")?;
        }
        Ok(())
    }

    pub fn line(&self, line: &str) -> Result<()> {
        Ok(writeln!(locked(&self.stdout), "{line}")?)
    }

    pub fn flush(&self) -> Result<()> {
        Ok(locked(&self.stdout).flush()?)
    }

    pub fn note(&self, note: &Message) {
        self.say(&self.words(note));
    }

    pub fn say(&self, text: &str) {
        self.clear_bar();
        _ = writeln!(io::stderr(), "{}", plain(text));
    }

    pub fn show(&self, event: Event) {
        match event {
            Event::Job { title, done, total, .. } => {
                let layout = if total == 0 { "{msg} {spinner}" } else { "{msg} {wide_bar} {percent}% {eta}" };
                let mut bar = locked(&self.bar);
                let bar = bar.get_or_insert_with(ProgressBar::no_length);
                bar.set_style(ProgressStyle::with_template(layout).unwrap_or_else(|_| ProgressStyle::default_bar()));
                bar.set_message(self.words(&title));
                bar.set_length(total);
                bar.set_position(done);
            }
            Event::JobEnded { .. } => self.clear_bar(),
            Event::Notice(notice) | Event::Note(notice) => self.note(&notice),
            _ => {}
        }
    }

    fn clear_bar(&self) {
        locked(&self.bar).take().inspect(ProgressBar::finish_and_clear);
    }
}

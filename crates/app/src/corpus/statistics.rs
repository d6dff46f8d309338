//! The corpus in tables.

use std::collections::BTreeMap;

use halma_api::{Filter, GetCorpus, Handle, Message};
use halma_corpus::{LENGTH_BANDS, Tally};
use halma_text::table::{Cell, Chart, Table};
use rayon::prelude::*;

use crate::session::Session;
use crate::{Result, Workbench};

/// A heat map of more cannot be read.
const MOST_DOMAINS: usize = 16;

/// For each language, by domain.
type Tallies = Vec<BTreeMap<String, Tally>>;

impl Session {
    /// Of every source that is not skipped, and of the confirmed texts in the other languages.
    fn tallies(&self) -> Result<Tallies> {
        let (job, codes) = (self.shared.job(Message::new("job-counting")), Vec::from_iter(self.identity.languages()));
        let mut tallies: Tallies = vec![BTreeMap::new(); codes.len()];
        self.each_page(&self.passing(&Filter::default())?, &job, |rows| {
            tallies.par_iter_mut().enumerate().for_each(|(place, domains)| {
                for row in rows.iter().filter(|row| row.skipped.is_none()) {
                    let text = match place {
                        0 => Some(&row.source),
                        1 => row.target.as_ref().filter(|_| row.status.is_done()),
                        _ => row.others.get(codes[place]),
                    };
                    text.inspect(|text| domains.entry(row.domain.clone().unwrap_or_default()).or_default().add(text));
                }
            });
            Ok(())
        })?;
        Ok(tallies)
    }

    pub fn divergence_of(&self, code: &str) -> Result<Option<Table>> {
        let mut tallies = self.identity.languages().zip(self.tallies()?);
        Ok(tallies.find(|(its, _)| *its == code).and_then(|(code, domains)| divergence(code, &domains)))
    }
}

fn sizes(code: &str, domain: Cell, tally: &Tally) -> Vec<Cell> {
    let counts = [tally.sentences, tally.tokens, tally.types()].map(Cell::count);
    let mean = Cell::number(tally.tokens as f64 / tally.sentences as f64, 1);
    [Cell::Language(code.to_owned()), domain].into_iter().chain(counts).chain([mean]).collect()
}

fn divergence(code: &str, domains: &BTreeMap<String, Tally>) -> Option<Table> {
    let mut largest: Vec<_> = domains.iter().collect();
    largest.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.tokens));
    largest.truncate(MOST_DOMAINS);
    largest.sort_by_key(|(name, _)| *name);
    let mut table = Table { chart: Chart::Heat, ..Table::new("divergence", &["domain"]).of("language", code) };
    table.headings.extend(largest.iter().map(|(name, _)| Cell::domain(name)));
    table.notes.push(Message::new("note-divergence"));
    let row = |(name, own): &(&String, &Tally)| {
        let figures = largest.iter().map(|(_, other)| Cell::number(own.divergence(other), 2));
        [Cell::domain(name)].into_iter().chain(figures).collect()
    };
    table.rows = largest.par_iter().map(row).collect();
    (largest.len() > 1).then_some(table)
}

impl Handle<GetCorpus> for Workbench {
    fn handle(&self, _: GetCorpus) -> Result<Vec<Table>> {
        let session = self.session()?;
        let headings = ["language", "domain", "sentences", "tokens", "types", "mean_length"];
        let mut size = Table { chart: Chart::Bars(2), ..Table::new("size", &headings) };
        let mut lengths = Table { chart: Chart::Heat, ..Table::new("lengths", &["language"]) };
        let starts = [0].into_iter().chain(LENGTH_BANDS).map(|most| most + 1);
        let ends = LENGTH_BANDS.iter().map(|most| format!("–{most}")).chain(["+".into()]);
        lengths.headings.extend(starts.zip(ends).map(|(start, end)| Cell::text(format!("{start}{end}"))));
        let mut maps = Vec::new();
        for (code, domains) in session.identity.languages().zip(session.tallies()?).filter(|its| !its.1.is_empty()) {
            let mut all = Tally::default();
            domains.values().for_each(|tally| all.absorb(tally));
            size.rows.push(sizes(code, Cell::word("all"), &all));
            let parts = domains.iter().filter(|_| domains.len() > 1);
            size.rows.extend(parts.map(|(name, tally)| sizes(code, Cell::domain(name), tally)));
            lengths
                .rows
                .push([Cell::Language(code.to_owned())].into_iter().chain(all.lengths.map(Cell::count)).collect());
            maps.extend(divergence(code, &domains));
        }
        let tables = [size, lengths, session.growth()?].into_iter().chain(maps);
        Ok(tables.filter(|table| !table.rows.is_empty()).collect())
    }
}

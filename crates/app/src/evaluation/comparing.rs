//! The kept outputs as tables, and the sentences on which two systems differ most.

use std::collections::BTreeMap;

use halma_api::{Comparison, Difference, GetComparison, GetDifferences, Handle, MEMORY, Message};
use halma_eval::{Counts, Estimate, Metric, estimates};
use halma_text::table::{Cell, Chart, Figure, Table};

use super::{Outputs, Scorer, Test};
use crate::rounds::{HeldOut, HeldOutRow};
use crate::{Result, Workbench};

/// For whatever is shown by one metric alone.
const MAIN: Metric = Metric::ChrfPlusPlus;

/// Systems on one test, with the baseline first.
struct Contest<'a> {
    test: &'a Test,
    scorer: &'a Scorer,
    systems: Vec<Outputs>,
}

fn figure(Estimate { score, margin, p }: Estimate, has_margin: bool) -> Cell {
    Cell::Figure(Figure { value: score, decimals: 2, margin: has_margin.then_some(margin), p })
}

impl Contest<'_> {
    fn counts(&self, metric: Metric) -> Vec<Vec<Counts>> {
        let references = self.test.references();
        self.systems.iter().map(|system| self.scorer.counts(metric, &system.texts, &references)).collect()
    }

    /// With a row for each system, and no figures yet.
    fn table(&self, name: &str, first_heading: &str) -> Table {
        let label = |its: &Outputs| vec![its.trained_on.as_deref().map_or(Cell::text(&its.system), Cell::domain)];
        let table = Table::new(name, &[first_heading]).of("direction", &self.test.codes.join("→"));
        Table { rows: self.systems.iter().map(label).collect(), ..table }
    }

    /// The stars alone would read as praise.
    fn verdicts(&self) -> Vec<Message> {
        let estimates = estimates(MAIN, &self.counts(MAIN));
        let verdict = |(system, estimate): (&Outputs, &Estimate)| {
            let id = match estimate.p {
                Some(p) if p < 0.05 && estimate.score > estimates[0].score => "note-better",
                Some(p) if p < 0.05 => "note-worse",
                _ => "note-no-difference",
            };
            Message::new(id).with("name", &system.system).with("baseline", &self.systems[0].system)
        };
        self.systems.iter().zip(&estimates).skip(1).map(verdict).collect()
    }

    fn scores(&self) -> Table {
        let mut table = Table { chart: Chart::Bars(1), ..self.table("scores", "system") };
        let about = Message::new("note-scores").with("number", self.test.round).with("sentences", self.test.rows.len());
        table.notes.push(about.with("baseline", &self.systems[0].system));
        table.notes.extend(self.verdicts());
        for system in &self.systems {
            // A server's address is no part of a result.
            let shown = |warning: &Message| {
                if warning.id == "endpoint-failed" { Message::new("note-no-answer") } else { warning.clone() }
            };
            let note = |(warning, count): &(Message, usize)| {
                Message::new("note-warned")
                    .with("name", &system.system)
                    .with("count", *count)
                    .with("warning", shown(warning))
            };
            table.notes.extend(system.warnings.iter().map(note));
        }
        let sizes = Vec::from_iter(self.systems.iter().filter_map(|its| Some((&its.system, its.pairs?))));
        if sizes.iter().any(|its| its.1 != sizes[0].1) {
            let sizes = Vec::from_iter(sizes.iter().map(|(name, pairs)| format!("{name} {pairs}")));
            table.notes.push(Message::new("note-unequal-memories").with("sizes", sizes.join(", ")));
        }
        for metric in self.scorer.metrics() {
            table.headings.push(Cell::word(metric.name()));
            let estimates = estimates(metric, &self.counts(metric));
            table.rows.iter_mut().zip(estimates).for_each(|(row, estimate)| row.push(figure(estimate, true)));
            let signature = Message::new("note-signature").with("metric", metric.name());
            table.notes.push(signature.with("signature", self.scorer.signature(metric, false)));
        }
        table
    }

    /// A column for each group of test rows. Its heading gives the group's size.
    fn grouped(&self, mut table: Table, group: fn(&HeldOutRow) -> &str, heading: fn(&str) -> Cell) -> Table {
        let (counts, mut groups) = (self.counts(MAIN), BTreeMap::<_, Vec<_>>::new());
        self.test.rows.iter().enumerate().for_each(|(at, row)| groups.entry(group(row)).or_default().push(at));
        let sizes = Vec::from_iter(groups.values().map(|rows| rows.len().to_string())).join(", ");
        table.notes.push(Message::new("note-groups").with("sizes", sizes));
        for (name, rows) in groups {
            table.headings.push(heading(name));
            let within = Vec::from_iter(counts.iter().map(|all| rows.iter().map(|&at| all[at]).collect()));
            let is_matrix = self.systems[0].trained_on.is_some();
            for (row, estimate) in table.rows.iter_mut().zip(estimates(MAIN, &within)) {
                row.push(figure(Estimate { p: estimate.p.filter(|_| !is_matrix), ..estimate }, false));
            }
        }
        Table { chart: Chart::Heat, ..table }
    }

    fn by_domain(&self, name: &str, first_heading: &str) -> Option<Table> {
        let is_varied = self.test.rows.iter().any(|row| row.domain != self.test.rows[0].domain);
        is_varied.then(|| self.grouped(self.table(name, first_heading), |row| &row.domain, Cell::domain))
    }

    fn by_reference(&self) -> Table {
        let heading = |drafter: &str| if drafter.is_empty() { Cell::word("no_draft") } else { Cell::text(drafter) };
        let table = Table { notes: vec![Message::new("note-references")], ..self.table("references", "system") };
        self.grouped(table, |row| row.drafter.as_deref().unwrap_or_default(), heading)
    }
}

fn coverage(held_out: &HeldOut) -> Table {
    let row = |(code, shares): (&String, &[f64; 2])| {
        [Cell::Language(code.to_owned())]
            .into_iter()
            .chain(shares.map(|share| Cell::number(100.0 * share, 1)))
            .collect()
    };
    Table {
        rows: held_out.coverage.iter().map(row).collect(),
        ..Table::new("coverage", &["language", "tokens", "types"])
    }
}

impl Handle<GetComparison> for Workbench {
    fn handle(&self, GetComparison { round, baseline }: GetComparison) -> Result<Comparison> {
        let (session, job) = (self.session()?, self.shared.job(Message::new("job-scoring")));
        let round = match session.held_out(round) {
            Err(problem) if problem.id == "no-round-yet" => return Ok(Comparison::default()),
            round => round?,
        };
        let (is_named, adopted) = (baseline.is_some(), session.adoption()?.map_or(MEMORY.into(), |its| its.name));
        let (baseline, scorer) = (baseline.unwrap_or(adopted), &Scorer::on(&self.shared.models));
        let mut comparison = Comparison { round: Some(round.1.round), ..Comparison::default() };
        let (tests, mut has_baseline) = (session.all_tests(&round), false);
        for (done, test) in tests.iter().enumerate() {
            job.advance(done, tests.len())?;
            let (mut systems, domains): (Vec<_>, Vec<_>) =
                session.all_outputs(test)?.into_iter().partition(|outputs| outputs.trained_on.is_none());
            systems.sort_by_key(|outputs| outputs.system != baseline);
            if test.places == [0, 1] {
                comparison.systems = systems.iter().map(|outputs| outputs.system.clone()).collect();
            }
            if !systems.is_empty() {
                has_baseline |= systems[0].system == baseline;
                let contest = Contest { test, scorer, systems };
                let by_reference = (test.places[1] == 1).then(|| contest.by_reference());
                comparison.tables.extend(
                    [Some(contest.scores()), contest.by_domain("domains", "system"), by_reference]
                        .into_iter()
                        .flatten(),
                );
            }
            if !domains.is_empty() {
                comparison
                    .tables
                    .extend(Contest { test, scorer, systems: domains }.by_domain("transfer", "trained_on"));
                comparison
                    .tables
                    .extend(session.divergence_of(&test.codes[1])?.filter(|its| !comparison.tables.contains(its)));
            }
        }
        if is_named && !has_baseline {
            return Err(Message::new("no-such-system")
                .with("name", baseline)
                .with("known", comparison.systems.join(", ")));
        }
        let mut coverage = coverage(&round.1);
        coverage
            .notes
            .extend(comparison.tables.is_empty().then(|| Message::new("no-outputs").with("number", round.1.round)));
        comparison.tables.extend(Some(coverage).filter(|table| !table.rows.is_empty()));
        Ok(comparison)
    }
}

impl Handle<GetDifferences> for Workbench {
    fn handle(&self, GetDifferences { set, systems, limit }: GetDifferences) -> Result<Vec<Difference>> {
        let session = self.session()?;
        let test = session.test(&set)?;
        let outputs = session.outputs(&test, &systems)?;
        let difference = |(at, (source, reference)): (usize, (&str, &str))| {
            let texts = [0, 1].map(|system| outputs[system].texts[at].clone());
            let scores = texts.each_ref().map(|text| MAIN.sentence_score(&MAIN.count(text, reference)));
            Difference { source: source.into(), reference: reference.into(), texts, scores }
        };
        let mut found: Vec<_> = test.sources().into_iter().zip(test.references()).enumerate().map(difference).collect();
        let gap = |Difference { scores: [one, other], .. }: &Difference| (one - other).abs();
        found.retain(|its| its.texts[0] != its.texts[1]);
        found.sort_by(|one, other| gap(other).total_cmp(&gap(one)));
        found.truncate(limit as usize);
        Ok(found)
    }
}

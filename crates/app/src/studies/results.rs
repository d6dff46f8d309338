//! What the raters found.

use std::collections::{BTreeMap, BTreeSet};

use halma_api::{Answer, GetStudies, Handle, Id, Message, Method, Preferred, Study};
use halma_eval::judgements::{indiscernible, kappa, kendall, mean, pearson, weighted_kappa};
use halma_text::mqm::{self, Category, MarkedError};
use halma_text::table::{Cell, Chart, Figure, Table};

use super::{Asked, Duty, Underway};
use crate::evaluation::Scorer;
use crate::{Result, Workbench};

/// One rater's judgement of one item whose source is sound.
struct Marked<'a> {
    rater: Id,
    item: usize,
    errors: &'a [MarkedError],
    /// By MQM, then direct.
    scores: [f64; 2],
}

impl Underway {
    fn systems(&self) -> BTreeSet<&str> {
        self.plan.items.iter().map(|item| item.system.as_str()).collect()
    }

    fn progress(&self) -> Table {
        let rows = self.raters.iter().map(|(assignment, returned)| {
            let done = returned.0.values().filter(|its| its.answer.is_finished()).count();
            vec![Cell::text(&assignment.rater.name), Cell::count(assignment.duties.len()), Cell::count(done)]
        });
        Table { rows: rows.collect(), ..Table::new("raters", &["rater", "tasks", "answered"]) }
    }

    /// Also how many sentences were left out, for every system, because someone found an error in the source.
    fn marked(&self) -> (Vec<Marked<'_>>, usize) {
        let (mut marked, mut faulty) = (Vec::new(), BTreeSet::new());
        for (rater, Duty { item, .. }, answer) in self.answers(Asked::Mqm) {
            let Answer::Marks { errors, score: Some(direct) } = answer else { continue };
            match mqm::score(errors) {
                Some(score) => marked.push(Marked { rater, item, errors, scores: [score, *direct].map(f64::from) }),
                None => _ = faulty.insert(self.plan.items[item].row),
            }
        }
        marked.retain(|its| !faulty.contains(&self.plan.items[its.item].row));
        (marked, faulty.len())
    }

    fn mqm_tables(&self, scorer: &Scorer) -> Vec<Table> {
        let (marked, left_out) = self.marked();
        let of = |system: &str| Vec::from_iter(marked.iter().filter(|its| self.plan.items[its.item].system == system));
        let mut scores =
            Table { chart: Chart::Bars(2), ..Table::new("mqm", &["system", "judgements", "mqm", "direct"]) };
        scores.notes.push(Message::new("note-mqm").with("count", left_out));
        for system in self.systems() {
            let means = [0, 1].map(|kind| Cell::number(mean(of(system).iter().map(|its| its.scores[kind])), 2));
            scores.rows.push([Cell::text(system), Cell::count(of(system).len())].into_iter().chain(means).collect());
        }
        let mut errors = Table { chart: Chart::Heat, ..Table::new("errors", &["category"]) };
        errors.headings.extend(self.systems().into_iter().map(Cell::text));
        for &category in Category::ALL.iter().filter(|&&category| category != Category::SourceError) {
            let lost = |its: &&Marked| {
                let own = Vec::from_iter(its.errors.iter().copied().filter(|error| error.category == category));
                f64::from(mqm::FLAWLESS - mqm::score(&own).unwrap_or(mqm::FLAWLESS))
            };
            let figures = self.systems().into_iter().map(|system| Cell::number(mean(of(system).iter().map(lost)), 2));
            errors.rows.push([Cell::word(category.name())].into_iter().chain(figures).collect());
        }
        if marked.is_empty() {
            Vec::new()
        } else {
            vec![scores, errors, self.agreement(&marked), self.correlation(&marked, scorer)]
        }
    }

    /// Raters go by their places in the study, so that the table can be published.
    fn agreement(&self, marked: &[Marked]) -> Table {
        let headings =
            ["raters", "items", "mqm_pearson", "mqm_kappa", "direct_pearson", "direct_kappa", "direct_exact_kappa"];
        let mut table = Table { notes: vec![Message::new("note-kappa")], ..Table::new("agreement", &headings) };
        let by = |at: usize| {
            let hers = marked.iter().filter(|its| its.rater == self.raters[at].0.rater.id);
            BTreeMap::from_iter(hers.map(|its| (its.item, its.scores)))
        };
        for (one, other) in (0..self.raters.len()).flat_map(|other| (0..other).map(move |one| (one, other))) {
            let (hers, his) = (by(one), by(other));
            let both = |kind: usize| {
                Vec::from_iter(hers.iter().filter_map(|(item, own)| Some([own[kind], his.get(item)?[kind]])))
            };
            let (mqm, direct) = (both(0), both(1));
            let figures =
                [pearson(&mqm), weighted_kappa(&mqm), pearson(&direct), weighted_kappa(&direct), kappa(&direct)];
            let labels = [Cell::text(format!("{}–{}", one + 1, other + 1)), Cell::count(mqm.len())];
            table.rows.push(labels.into_iter().chain(figures.map(|figure| Cell::number(figure, 3))).collect());
        }
        table
    }

    fn correlation(&self, marked: &[Marked], scorer: &Scorer) -> Table {
        let mut by_item = BTreeMap::<_, Vec<_>>::new();
        marked.iter().for_each(|its| by_item.entry(its.item).or_default().push(its.scores));
        let items = by_item.keys().map(|&item| &self.plan.items[item]);
        let (texts, references): (Vec<_>, Vec<_>) = items.map(|item| (&item.text, &item.reference)).unzip();
        let row = |metric: halma_eval::Metric| {
            let counts = scorer.counts(metric, &texts, &references);
            let figures = [0, 1].into_iter().flat_map(|kind| {
                let human = by_item.values().filter_map(|scores| mean(scores.iter().map(|its| its[kind])));
                let pairs =
                    Vec::from_iter(counts.iter().zip(human).map(|(its, human)| [metric.sentence_score(its), human]));
                [pearson(&pairs), kendall(&pairs)].map(|figure| Cell::number(figure, 3))
            });
            [Cell::word(metric.name())].into_iter().chain(figures).collect()
        };
        let table =
            Table::new("correlation", &["metric", "mqm_pearson", "mqm_kendall", "direct_pearson", "direct_kendall"]);
        Table { rows: scorer.metrics().into_iter().map(row).collect(), ..table }
    }

    /// For each of a system's rated pairs, how far its text was preferred. A pair's ratings are one sample.
    fn preferences(&self, kind: Asked, system: &str) -> Vec<f64> {
        let mut ratings = BTreeMap::<_, Vec<_>>::new();
        for (_, duty, answer) in self.answers(kind).filter(|(_, duty, _)| self.plan.items[duty.item].system == system) {
            ratings.entry(duty.item).or_default().extend(match answer {
                Answer::Choice(Preferred::Neither) => Some(0.5),
                Answer::Choice(chosen) => Some(f64::from((*chosen == Preferred::First) == duty.is_system_first)),
                _ => None,
            });
        }
        ratings.into_values().filter_map(mean).collect()
    }

    fn pairs_table(&self) -> Table {
        let row = |system: &str| {
            let figures = [Asked::Fluency, Asked::Accuracy].into_iter().flat_map(|kind| {
                let samples = self.preferences(kind, system);
                let figure =
                    |(value, deviation)| Cell::Figure(Figure { value, decimals: 2, margin: Some(deviation), p: None });
                [indiscernible(&samples).map_or(Cell::text(""), figure), Cell::count(samples.len())]
            });
            [Cell::text(system)].into_iter().chain(figures).collect()
        };
        Table {
            rows: self.systems().into_iter().map(row).collect(),
            chart: Chart::Bars(1),
            notes: vec![Message::new("note-indiscernible")],
            ..Table::new("indiscernible", &["system", "fluency", "fluency_pairs", "accuracy", "accuracy_pairs"])
        }
    }
}

impl Handle<GetStudies> for Workbench {
    fn handle(&self, _: GetStudies) -> Result<Vec<Study>> {
        let scorer = std::cell::LazyCell::new(|| Scorer::on(&self.shared.models));
        let study = |study: Underway| {
            let results =
                if study.plan.method == Method::Mqm { study.mqm_tables(&scorer) } else { vec![study.pairs_table()] };
            let tables = [study.progress()].into_iter().chain(results).filter(|table| !table.rows.is_empty()).collect();
            Study { name: study.plan.name, method: study.plan.method, tables }
        };
        Ok(self.session()?.studies()?.into_iter().map(study).collect())
    }
}

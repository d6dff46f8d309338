//! The rounds so far, and whether translators' effort fell from one to the next.

use std::collections::BTreeMap;

use halma_api::{GetRounds, GetWork, Handle, Message, Rounds, Work};
use halma_store::Store;
use halma_text::table::{Cell, Chart, Table};

use super::Round;
use crate::session::Session;
use crate::{Result, Workbench};

impl Session {
    fn round_sizes(&self) -> Result<BTreeMap<u32, [u32; 3]>> {
        Ok(self.read(Store::values::<Round>)?.into_iter().map(|round| (round.number, round.sizes)).collect())
    }

    pub fn growth(&self) -> Result<Table> {
        let row = |(number, sizes): (u32, [u32; 3])| {
            vec![Cell::text(number.to_string()), Cell::count(sizes.iter().sum::<u32>() as usize)]
        };
        let rows = self.round_sizes()?.into_iter().map(row).collect();
        Ok(Table { rows, chart: Chart::Bars(1), ..Table::new("growth", &["round", "sentences"]) })
    }
}

impl Handle<GetRounds> for Workbench {
    fn handle(&self, _: GetRounds) -> Result<Rounds> {
        let session = self.session()?;
        let sizes = session.round_sizes()?;
        let mut work = BTreeMap::from_iter(sizes.keys().map(|&round| (round, Work::default())));
        self.handle(GetWork::default())?.into_iter().for_each(|line| *work.entry(line.round).or_default() += line.work);
        let row = |(round, work): (u32, Work)| {
            let name = if sizes.contains_key(&round) { Cell::text(round.to_string()) } else { Cell::word("next") };
            let sizes = [0, 1, 2].map(|split| Cell::number(sizes.get(&round).map(|its| f64::from(its[split])), 0));
            let hter = 100.0 * f64::from(work.edits) / f64::from(work.edited_words);
            let pace = (work.active_ms > 0).then(|| work.active_ms as f64 / 1000.0 / f64::from(work.words));
            let effort = [Cell::count(work.sentences as usize), Cell::number(hter, 1), Cell::number(pace, 1)];
            [name].into_iter().chain(sizes).chain(effort).collect()
        };
        let table = Table {
            rows: work.into_iter().map(row).collect(),
            chart: Chart::Bars(5),
            notes: vec![Message::new("note-effort")],
            ..Table::new("rounds", &["round", "train", "dev", "test", "translated", "hter", "seconds_a_word"])
        };
        Ok(Rounds { table, earlier_drafter: session.earlier_drafter()?, unfinished: session.unfinished_training() })
    }
}

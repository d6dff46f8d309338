//! The coordinator's memory, as a batch lends it: pairs to match and draft from, never listed, counted or returned.

use halma_text::key;
use rustc_hash::FxHashMap;

use crate::{Result, Store};

/// Added to a lent pair's id in the concordance's index, which it shares with the rows.
pub(crate) const LENT_ROWID: i64 = 1 << 40;

impl Store {
    pub(crate) fn each_lent(&self, mut each: impl FnMut(i64, &str, &str) -> Result<()>) -> Result<()> {
        let mut statement = self.connection.prepare("SELECT uid, source, target FROM lent_pairs WHERE source != ''")?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            each(row.get(0)?, &row.get::<_, String>(1)?, &row.get::<_, String>(2)?)?;
        }
        Ok(())
    }

    /// Takes another file's lent pairs in place of its own. A pair that goes is blanked, so that a memory hears of it.
    pub(crate) fn borrow_pairs(&self, lender: &Store, mut tick: impl FnMut() -> Result<()>) -> Result<()> {
        let mut had: FxHashMap<i64, i64> =
            self.all("SELECT uid, id FROM lent_pairs", [], |row| <(i64, i64)>::try_from(row))?.into_iter().collect();
        let (mut serial, mut changed) = (self.pair_serial()?, Vec::new());
        let mut set = |id: Option<i64>, uid: i64, source: &str, target: &str| -> Result<()> {
            serial += 1;
            let sql = "INSERT INTO lent_pairs VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
                       SET source = ?3, target = ?4, serial = ?5 WHERE (source, target) != (?3, ?4)";
            if self.execute(sql, (id, uid, source, target, serial))? > 0 {
                changed.push((id.unwrap_or_else(|| self.connection.last_insert_rowid()), id.is_some()));
            }
            Ok(())
        };
        lender.each_lent(|uid, source, target| tick().and_then(|()| set(had.remove(&uid), uid, source, target)))?;
        had.into_iter().try_for_each(|(uid, id)| set(Some(id), uid, "", ""))?;
        for (id, was_indexed) in changed {
            tick()?;
            let (source, target) = self.lent_pair(id)?;
            self.index_words(LENT_ROWID + id, was_indexed, Some([key(&source), key(&target), String::new()]))?;
        }
        Ok(())
    }

    pub(crate) fn lent_pair(&self, id: i64) -> Result<(String, String)> {
        Ok(self
            .first("SELECT source, target FROM lent_pairs WHERE id = ?", [id], |row| row.try_into())?
            .unwrap_or_default())
    }
}

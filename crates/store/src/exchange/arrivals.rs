//! This copy's log of merges, by which one can be backed out. Backing out deletes nothing, and is never sent.

use halma_text::Message;
use rustc_hash::FxHashSet;

use super::Merged;
use crate::ancestry::ancestors;
use crate::file::json_column;
use crate::segment::Scope;
use crate::{Change, Result, Store};

/// One merge of one or more files.
pub struct Arrival {
    pub number: i64,
    pub time: i64,
    /// By file name.
    pub files: Vec<(String, Merged)>,
    pub backed_out: bool,
}

impl Store {
    /// Newest first.
    pub fn arrivals(&self) -> Result<Vec<Arrival>> {
        self.all("SELECT id, time, files, backed_out FROM merges ORDER BY id DESC", [], |row| {
            let files = json_column(row, 2)?.unwrap_or_default();
            Ok(Arrival { number: row.get(0)?, time: row.get(1)?, files, backed_out: row.get(3)? })
        })
    }

    pub fn next_arrival(&self) -> Result<i64> {
        Ok(self.first("SELECT coalesce(max(id), 0) + 1 FROM merges", [], |row| row.get(0))?.unwrap_or(1))
    }
}

impl Change<'_> {
    /// A merge that brought nothing is not logged.
    pub fn log_arrival(&mut self, number: i64, files: &[(String, Merged)]) -> Result<()> {
        if files.iter().all(|(_, merged)| merged.revisions == 0) {
            return self.execute("DELETE FROM arrivals WHERE merge = ?", [number]).map(drop);
        }
        self.execute("INSERT INTO merges VALUES (?, ?, ?, 0)", (number, self.time, serde_json::to_string(files)?))
            .map(drop)
    }

    /// A restored project has lost its log, so all that was backed out becomes one entry that can be taken up again.
    pub(crate) fn log_what_is_set_aside(&mut self) -> Result<()> {
        let revisions = self.execute("UPDATE revisions SET arrived = 1 WHERE set_aside", [])? as u32;
        self.execute("INSERT INTO arrivals SELECT 1, id FROM revisions WHERE set_aside", [])?;
        self.log_arrival(1, &[(String::new(), Merged { revisions, ..Merged::default() })])?;
        self.execute("UPDATE merges SET backed_out = 1", []).map(drop)
    }

    /// Sets aside what only that merge brought, or takes it up again. Returns how many rows that changed.
    pub fn set_backed_out(&mut self, number: i64, backed_out: bool) -> Result<u32> {
        if self.execute("UPDATE merges SET backed_out = ?2 WHERE id = ?1 AND backed_out != ?2", (number, backed_out))?
            == 0
        {
            return Err(Message::new(if backed_out { "no-merge-to-back-out" } else { "no-merge-to-take-up" })
                .with("number", number)
                .into());
        }
        self.keep_working_copies()?;
        self.settle()?;
        let brought = "SELECT revision FROM arrivals WHERE merge = ?";
        let mut scopes =
            self.scopes(&format!("id IN (SELECT segment FROM revisions WHERE id IN ({brought}))"), [number])?;
        scopes.push(Scope::PROJECT);
        for scope in scopes {
            let all = self.revisions("segment = ?", [scope.id])?;
            let sql = "SELECT id FROM revisions WHERE segment = ?
                       AND (SELECT min(backed_out) FROM arrivals JOIN merges ON merges.id = merge WHERE revision = revisions.id)";
            let mut aside: FxHashSet<i64> = self.all(sql, [scope.id], |row| row.get(0))?.into_iter().collect();
            // What later work was built on stays, or the gap would look like a conflict to other copies.
            for built_on in
                ancestors(&all, all.iter().filter(|revision| !aside.contains(&revision.id)).collect::<Vec<_>>())
            {
                aside.remove(&built_on.id);
            }
            for revision in &all {
                let sql = "UPDATE revisions SET set_aside = ?2 WHERE id = ?1 AND set_aside != ?2
                           AND EXISTS (SELECT 1 FROM arrivals WHERE revision = ?1)";
                if self.execute(sql, (revision.id, aside.contains(&revision.id)))? > 0 {
                    self.touch(scope);
                    self.follow_retraction(revision)?;
                }
            }
        }
        Ok(self.touched.len() as u32)
    }
}

//! The listed rows: loading the few that are needed, and moving among them.

use std::ops::Range;

use halma_api::{Filter, GetRows, Id, Locate, NextOpenRow, Row, SetFilter};
use leptos::prelude::*;

use super::Editor;
use crate::bridge::{Outcome, ask, in_turn};
use crate::logic::marks::Mark;
use crate::state::{app, attempt};
use crate::widgets::found_marks;

/// Rows loaded on each side of those that are needed.
const MARGIN: u32 = 25;
const MOST_LOADED: usize = 600;

impl Editor {
    pub fn apply_filter(self, filter: Filter) {
        self.filter.set(filter.clone());
        let settled = app().outbox.settle();
        attempt(async move {
            // A failed save has its own banner and must not stop her from looking around.
            settled.await.ok();
            // Filtering can be a long job, so it stays out of the queue; one that was overtaken is dropped.
            let _turn = FILTERING.lock().await;
            if *self.filter.read_untracked() != filter {
                return Ok(());
            }
            let listing = ask(SetFilter(filter)).await?;
            in_turn(self.relist(listing.cursor.map_or(0, |cursor| cursor.index))).await
        });
    }

    /// Where the filter's text stands in this one.
    pub(super) fn found(self, text: &str) -> Vec<Mark> {
        self.filter.with(|filter| found_marks(text, &filter.text, filter.whole_words))
    }

    /// Lists afresh, staying on the open row if it is still there.
    pub fn reload(self) {
        app().refresh_progress();
        attempt(in_turn(async move {
            let found = match self.uid() {
                Some(uid) => ask(Locate { uid }).await?,
                None => None,
            };
            self.relist(found.unwrap_or(self.index.get_untracked())).await
        }));
    }

    /// Opens a row, clearing the filter if that hides it.
    pub fn jump(self, uid: Id) {
        app().outbox.leave_row();
        attempt(in_turn(async move {
            let mut index = ask(Locate { uid }).await?;
            if index.is_none() {
                ask(SetFilter(Filter::default())).await?;
                self.filter.set(Filter::default());
                index = ask(Locate { uid }).await?;
            }
            self.relist(index.unwrap_or(self.index.get_untracked())).await
        }));
    }

    async fn relist(self, index: u32) -> Outcome {
        let mut rows = self.fetch(index..index + 1).await?;
        let index = index.min(self.total.get_untracked().unwrap_or(0).saturating_sub(1));
        if !rows.iter().any(|&(at, _)| at == index) {
            rows = self.fetch(index..index + 1).await?;
        }
        self.loaded.set(rows.into_iter().collect());
        if !self.open_loaded(index) {
            self.row.set(None);
        }
        Ok(())
    }

    async fn fetch(self, needed: Range<u32>) -> Outcome<Vec<(u32, Row)>> {
        let offset = needed.start.saturating_sub(MARGIN);
        let page = ask(GetRows { offset, limit: needed.end + MARGIN - offset }).await?;
        self.total.set(Some(page.total));
        Ok((offset..).zip(page.rows.into_iter().map(with_unsaved_text)).collect())
    }

    pub(super) fn lacks(self, mut rows: Range<u32>) -> bool {
        let (total, loaded) = (self.total.get().unwrap_or(0), self.loaded.read());
        rows.any(|index| index < total && !loaded.contains_key(&index))
    }

    pub(super) async fn load(self, needed: Range<u32>) -> Outcome {
        let rows = self.fetch(needed).await?;
        self.loaded.update(|loaded| {
            if loaded.len() > MOST_LOADED {
                loaded.clear();
            }
            loaded.extend(rows);
        });
        Ok(())
    }

    pub(super) fn change_loaded(self, uid: Id, change: impl FnOnce(&mut Row)) {
        if let Some(row) = self.loaded.write().values_mut().find(|row| row.uid == uid) {
            change(row);
        }
    }

    pub(super) fn open_loaded(self, index: u32) -> bool {
        let row = self.loaded.read_untracked().get(&index).cloned();
        row.map(|row| self.open(index, row)).is_some()
    }

    pub(super) fn step(self, by: i32) {
        let total = self.total.get_untracked().unwrap_or(0);
        let Some(index) = self.index.get_untracked().checked_add_signed(by).filter(|&index| index < total) else {
            return;
        };
        if !self.open_loaded(index) {
            attempt(in_turn(self.relist(index)));
        }
    }

    /// Moves at once if the next open row is loaded, so that keys typed ahead land in it and not in this one.
    pub(super) fn go_to_next_open(self) {
        let Some(after) = self.uid() else { return };
        let next = self.loaded.with_untracked(|loaded| {
            let mut following =
                (self.index.get_untracked() + 1..).map_while(|index| Some((index, loaded.get(&index)?)));
            following.find(|(_, row)| row.is_open()).map(|(index, _)| index)
        });
        if next.is_some_and(|index| self.open_loaded(index)) {
            return;
        }
        self.arriving.set(true);
        attempt(in_turn(async move {
            let next = ask(NextOpenRow { after }).await;
            self.arriving.set(false);
            match next? {
                _ if self.uid() != Some(after) => {}
                Some(next) => self.open(next.index, with_unsaved_text(next.row)),
                None => app().notices.tell(t!("ui-all-done")),
            }
            Ok(())
        }));
    }
}

static FILTERING: futures::lock::Mutex<()> = futures::lock::Mutex::new(());

fn with_unsaved_text(row: Row) -> Row {
    match app().outbox.newest(row.uid) {
        Some(save) => Row { target: Some(save.text), draft: save.draft, heads: save.seen, ..row },
        None => row,
    }
}

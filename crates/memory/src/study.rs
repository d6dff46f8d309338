//! Links new pairs in rounds, and keeps the counts that are made from pairs in step with them.

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::Memory;
use crate::corpus::Slot;

/// Of many pairs learned at once, only this many of the newest are studied. The rest are linked when first needed.
const MOST_STUDIED: Slot = 6000;
const ROUNDS: usize = 2;
/// The counts are brought up to date after each this many pairs.
const BATCH: usize = 200;
/// A new pair may overturn what earlier pairs seemed to say about a word seen no more often than this.
const RARE: usize = 4;
const MOST_REVISITED: usize = 16;

impl Memory {
    pub(crate) fn study(&mut self, new: Range<Slot>) {
        let newest = new.start.max(new.end.saturating_sub(MOST_STUDIED))..new.end;
        let words = newest.clone().flat_map(|slot| self.corpus.pair(slot).source.iter());
        let rare = words.map(|&word| self.corpus.source.occurrences(word)).filter(|found| found.len() <= RARE);
        let earlier = rare.flatten().map(|found| found.slot()).filter(|&slot| slot < new.start);
        let mut earlier: Vec<_> = earlier.take(MOST_REVISITED).collect();
        earlier.sort_unstable();
        earlier.dedup();
        let slots: Vec<_> = newest.chain(earlier).collect();

        for &slot in &slots {
            self.count_sounds(slot, -1);
        }
        for batch in std::iter::repeat_n(slots.chunks(BATCH), ROUNDS).flatten() {
            // Few pairs stay on the calling thread, so that a confirm never queues behind other work.
            let jobs = batch.par_iter().with_min_len(MOST_REVISITED + 1);
            let linked: Vec<_> = jobs.map(|&slot| self.aligner.link_pair(&self.corpus, slot)).collect();
            for (&slot, links) in batch.iter().zip(linked) {
                self.count_links(slot, -1);
                let pair = self.corpus.pair_mut(slot);
                (pair.links, pair.is_studied) = (OnceLock::from(links), true);
                self.count_links(slot, 1);
            }
        }
        for &slot in &slots {
            self.count_sounds(slot, 1);
        }
    }

    /// `change` is -1 to take a pair out of every count, and 1 to put it back.
    pub(crate) fn count(&mut self, slot: Slot, change: i32) {
        self.fluency.count(&self.corpus.pair(slot).target, change);
        self.count_links(slot, change);
        self.count_sounds(slot, change);
    }

    fn count_links(&mut self, slot: Slot, change: i32) {
        if self.corpus.pair(slot).is_studied {
            self.endings.count(&self.corpus.target.shapes(&self.corpus.pair(slot).target), change);
            self.aligner.count(&self.corpus, self.corpus.pair(slot), change);
        }
    }

    fn count_sounds(&mut self, slot: Slot, change: i32) {
        if self.corpus.pair(slot).is_studied {
            self.sound_changes.count(&self.corpus, self.corpus.pair(slot), change);
        }
    }
}

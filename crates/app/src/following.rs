//! What is learned from the confirmed pairs and held in memory. It catches up with the store before each use, so no
//! write has to tell it anything.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::SeqCst};

use halma_api::Id;
use halma_store::{PairChange, Store};
use halma_text::Vocabulary;
use parking_lot::{MappedRwLockReadGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::jobs::check_cancel;
use crate::session::Session;

const CHANGES_AT_ONCE: u32 = 4096;
/// So few changes are learned faster than anyone notices.
const FEW_CHANGES: i64 = 50;

pub trait Learner: Sized {
    fn new(session: &Session) -> Self;

    fn learn(&mut self, session: &Session, changes: Vec<PairChange>) -> Result<()>;

    /// Takes in the glossary and the like.
    fn set_up(&mut self, _session: &Session) -> Result<()> {
        Ok(())
    }
}

pub struct Follower<T> {
    learner: RwLock<Option<T>>,
    /// Of the last change learned.
    serial: AtomicI64,
    is_set_up: AtomicBool,
}

impl<T> Default for Follower<T> {
    fn default() -> Self {
        Self { learner: RwLock::new(None), serial: AtomicI64::new(0), is_set_up: AtomicBool::new(false) }
    }
}

impl<T: Learner> Follower<T> {
    /// Waits until it has learned everything.
    pub fn current(&self, session: &Session) -> Result<MappedRwLockReadGuard<'_, T>> {
        if self.is_set_up.load(SeqCst)
            && self.behind(session)? == 0
            && let Ok(learner) = RwLockReadGuard::try_map(self.learner.read(), Option::as_ref)
        {
            return Ok(learner);
        }
        let mut slot = self.learner.write();
        let learner = slot.get_or_insert_with(|| T::new(session));
        let (mut changes, mut serial) = (Vec::new(), self.serial.load(SeqCst));
        loop {
            check_cancel(&session.background.closing)?;
            let more = session.read(|store| store.pair_changes(serial, CHANGES_AT_ONCE))?;
            let Some(last) = more.last() else { break };
            serial = last.serial;
            changes.extend(more);
        }
        if !changes.is_empty() {
            learner.learn(session, changes)?;
        }
        self.serial.store(serial, SeqCst);
        if !self.is_set_up.swap(true, SeqCst) {
            learner.set_up(session).inspect_err(|_| self.setup_changed())?;
        }
        Ok(RwLockReadGuard::map(RwLockWriteGuard::downgrade(slot), |slot| slot.as_ref().expect("filled above")))
    }

    /// Like [`Self::current`], but `None` where that would make someone wait.
    pub fn if_ready(&self, session: &Session) -> Result<Option<MappedRwLockReadGuard<'_, T>>> {
        self.is_ready(session)?.then(|| self.current(session)).transpose()
    }

    /// Does a little work on what has been learned, if anything has, and tells whether more is left.
    pub fn improve(&self, work: impl FnOnce(&mut T) -> bool) -> bool {
        let mut learner = self.learner.write();
        let is_unfinished = learner.as_mut().is_some_and(work);
        RwLockWriteGuard::unlock_fair(learner);
        is_unfinished
    }

    /// The window's background will learn the rest. A command has none, and so must wait.
    pub fn is_ready(&self, session: &Session) -> Result<bool> {
        Ok(!session.shared.attended || self.behind(session)? <= FEW_CHANGES)
    }

    pub fn setup_changed(&self) {
        self.is_set_up.store(false, SeqCst);
    }

    pub fn begin_again(&self) {
        let mut slot = self.learner.write();
        *slot = None;
        self.serial.store(0, SeqCst);
        self.setup_changed();
    }

    fn behind(&self, session: &Session) -> Result<i64> {
        Ok(session.read(Store::pair_serial)? - self.serial.load(SeqCst))
    }
}

/// How the team spells the target language.
#[derive(Default)]
pub struct Spellings {
    pub vocabulary: Vocabulary,
    counted: FxHashMap<Id, String>,
}

impl Learner for Spellings {
    fn new(_: &Session) -> Self {
        Self::default()
    }

    fn learn(&mut self, _: &Session, changes: Vec<PairChange>) -> Result<()> {
        for PairChange { uid, pair, .. } in changes {
            self.counted.remove(&uid).inspect(|target| self.vocabulary.remove(target));
            if let Some((_, target)) = pair {
                self.vocabulary.add(&target);
                self.counted.insert(uid, target);
            }
        }
        Ok(())
    }
}

//! One open project, and what the app keeps in memory about it.

use std::path::PathBuf;
use std::sync::Arc;

use halma_api::{Event, Id, Message, Person, Row};
use halma_memory::Memory;
use halma_store::{Change, Error, Identity, Store};
use halma_text::Profile;
use parking_lot::{FairMutex, Mutex, RwLock};

use crate::background::Background;
use crate::drafting::{BridgeMemory, Completing, Hints};
use crate::files::InFile;
use crate::following::{Follower, Spellings};
use crate::home::Claim;
use crate::jobs::{Job, cancelled};
use crate::listing::View;
use crate::undo::Steps;
use crate::workbench::Shared;
use crate::{Result, clock, keeper};

/// Rows read under one hold of the store, so that a long job never keeps a save waiting.
pub const PAGE: usize = 1024;

pub struct Session {
    pub shared: Arc<Shared>,
    pub path: PathBuf,
    pub identity: Identity,
    /// `None` once closed, so that the file is let go of even while some thread still has the session.
    store: FairMutex<Option<Store>>,
    claim: Mutex<Option<Claim>>,
    pub backing_up: Mutex<()>,
    /// In the order of `Identity::languages`.
    languages: RwLock<Arc<[Profile]>>,
    pub user: RwLock<Option<Person>>,
    pub view: RwLock<View>,
    pub listing: Mutex<()>,
    pub steps: Mutex<Steps>,
    pub memory: Follower<Memory>,
    pub bridge_memory: Follower<BridgeMemory>,
    pub hints: Hints,
    pub completing: Completing,
    pub spellings: Follower<Spellings>,
    pub background: Background,
}

impl Session {
    pub fn open(shared: Arc<Shared>, path: PathBuf, store: Store, claim: Option<Claim>) -> Result<Arc<Self>> {
        let session = Arc::new(Self { claim: Mutex::new(claim), ..Self::aside(shared, path, store)? });
        if session.shared.attended {
            Background::start(&session);
            keeper::start(&session);
        }
        Ok(session)
    }

    /// For one task, with nothing going on in the background.
    pub fn aside(shared: Arc<Shared>, path: PathBuf, store: Store) -> Result<Self> {
        Ok(Self {
            languages: RwLock::new(languages_of(&store).in_file(&path)?),
            identity: store.identity.clone(),
            store: FairMutex::new(Some(store)),
            claim: Mutex::default(),
            backing_up: Mutex::default(),
            user: RwLock::default(),
            view: RwLock::default(),
            listing: Mutex::default(),
            steps: Mutex::default(),
            memory: Follower::default(),
            bridge_memory: Follower::default(),
            hints: Hints::default(),
            completing: Completing::default(),
            spellings: Follower::default(),
            background: Background::default(),
            shared,
            path,
        })
    }

    pub fn close(&self) {
        self.background.stop();
        if self.shared.attended {
            // Should this fail, the working copies are still on disk, and are kept at the next chance.
            _ = self.keep_working_copies();
        }
        *self.store.lock() = None;
        *self.claim.lock() = None;
    }

    pub fn read<T>(&self, read: impl FnOnce(&Store) -> halma_store::Result<T>) -> Result<T> {
        self.with_store(|store| read(store))
    }

    pub fn with_store<T>(&self, work: impl FnOnce(&mut Store) -> halma_store::Result<T>) -> Result<T> {
        let mut store = self.store.lock();
        let store = store.as_mut().ok_or_else(cancelled)?;
        let outcome = work(store);
        // A stick that was pulled out and put back is another file to the system. The next try uses that.
        if matches!(&outcome, Err(Error::File(cause)) if matches!(&*cause.id, "file-read-only" | "disk-failed"))
            && let Some(again) = Store::open(&self.path).ok().filter(|again| again.identity == self.identity)
        {
            *store = again;
        }
        outcome.in_file(&self.path)
    }

    /// A change by the user.
    pub fn change<T>(&self, make: impl FnOnce(&mut Change) -> halma_store::Result<T>) -> Result<T> {
        let user = self.user.read().clone().ok_or_else(|| Message::new("nobody-signed-in"))?;
        self.with_store(|store| {
            store.change(Some(user.id), clock::now(), |change| {
                change.introduce(&user)?;
                make(change)
            })
        })
    }

    /// A change that is nobody's work, such as drafts.
    pub fn change_unsigned<T>(&self, make: impl FnOnce(&mut Change) -> halma_store::Result<T>) -> Result<T> {
        self.with_store(|store| store.change(None, clock::now(), make))
    }

    pub fn keep_working_copies(&self) -> Result<()> {
        if self.read(Store::has_working_copies)? {
            self.change_unsigned(|change| change.keep_working_copies())?;
        }
        Ok(())
    }

    pub fn row(&self, uid: Id) -> Result<Row> {
        self.read(|store| store.row(uid))
    }

    /// Hands over the rows a page at a time, as a job's progress.
    pub fn each_page(&self, uids: &[Id], job: &Job, mut each: impl FnMut(Vec<Row>) -> Result<()>) -> Result<()> {
        for (page, done) in uids.chunks(PAGE).zip((0..).step_by(PAGE)) {
            job.advance(done, uids.len())?;
            each(self.read(|store| store.rows(page))?)?;
        }
        Ok(())
    }

    /// The source's profile, the target's, then the others'.
    pub fn languages(&self) -> Arc<[Profile]> {
        self.languages.read().clone()
    }

    /// After a change to the glossary, lexicon, tuning or profiles.
    pub fn setup_changed(&self) -> Result<()> {
        let languages = self.read(languages_of)?;
        if std::mem::replace(&mut *self.languages.write(), languages.clone()) != languages {
            self.memory.begin_again();
            self.bridge_memory.begin_again();
        }
        self.memory.setup_changed();
        self.shared.emit(Event::SetupChanged);
        self.background.wake();
        Ok(())
    }

    pub fn everything_changed(&self) -> Result<()> {
        self.setup_changed()?;
        self.rows_changed()
    }

    /// After rows came, went or changed in number.
    pub fn rows_changed(&self) -> Result<()> {
        if self.shared.attended {
            self.list_again()?;
        }
        self.shared.emit(Event::RowsChanged);
        self.background.wake();
        Ok(())
    }
}

fn languages_of(store: &Store) -> halma_store::Result<Arc<[Profile]>> {
    let profile = |code| Ok(store.record(None, code)?.unwrap_or_else(|| Profile::of(code)));
    store.identity.languages().map(profile).collect()
}

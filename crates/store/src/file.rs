//! Creating and opening a project file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use halma_text::Message;
use halma_text::corpus::Id;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempPath};

use crate::exchange::{COVER, Cover, Parcel, is_packed};
use crate::{Error, Result, disk};

pub const FORMAT_VERSION: i32 = 1;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Hlma");

/// What all copies, batches and returns of one project have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub id: Id,
    pub name: String,
    pub source: String,
    pub target: String,
    pub others: Vec<String>,
}

impl Identity {
    /// The source, the target, then the others: the order of texts wherever a row has one for each language.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        [&self.source, &self.target].into_iter().chain(&self.others).map(String::as_str)
    }
}

pub struct Store {
    pub(crate) connection: Connection,
    pub identity: Identity,
    path: PathBuf,
    /// Where the project really is while `path` is still a file for sending, which only a change replaces.
    unpacked: Option<TempPath>,
    /// A return or a backup, which can be read but not worked in.
    pub(crate) is_sealed: bool,
}

impl Store {
    /// Never overwrites.
    pub fn create(path: &Path, identity: &Identity) -> Result<Self> {
        let file = disk::aside(path)?;
        drop(Self::blank_project(file.path(), identity)?);
        disk::place_new(file, path)?;
        Self::open(path)
    }

    pub(crate) fn blank_project(path: &Path, identity: &Identity) -> Result<Self> {
        let store = Self::blank(path, identity)?;
        store.connection.execute_batch(include_str!("schema/local.sql"))?;
        Ok(store)
    }

    /// Lays out the sent tables in a scratch file. Nothing is synced: the file counts only once it is put in place.
    pub(crate) fn blank(path: &Path, identity: &Identity) -> Result<Self> {
        let connection = Connection::open(path)?;
        connection.execute_batch(&format!(
            "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
             PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
        ))?;
        connection.execute_batch(include_str!("schema/sent.sql"))?;
        let store = Self::over(connection, identity.clone(), path);
        store.set_about("identity", identity)?;
        Ok(store)
    }

    /// Opens a project, or a file for sending as the project that it would make.
    pub fn open(path: &Path) -> Result<Self> {
        if !is_packed(path) {
            let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            if store.about::<Cover>(COVER)?.is_none() {
                // The rollback journal, not WAL: between saves the one file is complete, so people may copy it while
                // it is open. EXTRA also syncs the journal's removal, which is the moment of commit.
                let durably = "PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON";
                store.connection.execute_batch(durably)?;
                return Ok(store);
            }
        }
        let unpacked = NamedTempFile::new()?.into_temp_path();
        let parcel = Parcel::open(path)?;
        Self::build_from(&unpacked, &parcel, &mut || Ok(()))?;
        let is_sealed = !matches!(parcel.cover, Some(Cover::Batch { .. }));
        let store = Self::open(&unpacked)?;
        Ok(Self { path: path.to_owned(), unpacked: Some(unpacked), is_sealed, ..store })
    }

    pub(crate) fn replace_packed_file(&mut self) -> Result<()> {
        if let Some(unpacked) = &self.unpacked {
            disk::write_whole(&self.path, |out| std::io::copy(&mut File::open(unpacked)?, out))?;
            *self = Self::open(&self.path)?;
        }
        Ok(())
    }

    pub(crate) fn connect(path: &Path, access: OpenFlags) -> Result<Self> {
        // SQLite has one vague error for a missing file, a folder and a forbidden file.
        if path.is_dir() {
            return Err(Error::File(Message::new("file-is-folder")));
        }
        File::open(path)?;
        // As an absolute path, a name that begins with `file:` is not read as a URI.
        let connection =
            Connection::open_with_flags(std::path::absolute(path)?, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.busy_timeout(Duration::from_secs(10))?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        let identity = Self::identity_in(&connection)?;
        Ok(Self::over(connection, identity, path))
    }

    pub(crate) fn identity_in(connection: &Connection) -> Result<Identity> {
        let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        if pragma("application_id")? != APPLICATION_ID {
            return Err(Error::File(Message::new("not-a-project")));
        }
        let version = pragma("user_version")?;
        if version > FORMAT_VERSION {
            return Err(Error::File(Message::new("newer-format").with("found", version).with("known", FORMAT_VERSION)));
        }
        let sql = "SELECT value FROM about WHERE key = 'identity'";
        Ok(serde_json::from_str(&connection.query_row(sql, [], |row| row.get::<_, String>(0))?)?)
    }

    pub(crate) fn over(connection: Connection, identity: Identity, path: &Path) -> Self {
        connection.set_prepared_statement_cache_capacity(96);
        // Only speed depends on these, and a damaged file may refuse them.
        _ = connection.execute_batch("PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY");
        Self { connection, identity, path: path.to_owned(), unpacked: None, is_sealed: false }
    }

    /// A number that changes when another program has written to the file.
    pub fn outside_changes(&self) -> Result<i64> {
        Ok(self.connection.pragma_query_value(None, "data_version", |row| row.get(0))?)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A fact about this one file, which no merge carries over.
    pub(crate) fn about<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let value = self.first("SELECT value FROM about WHERE key = ?", [key], |row| row.get::<_, String>(0))?;
        Ok(value.map(|value| serde_json::from_str(&value)).transpose()?)
    }

    pub(crate) fn set_about(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.execute("REPLACE INTO about VALUES (?, ?)", (key, serde_json::to_string(value)?))?;
        Ok(())
    }

    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    pub(crate) fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    pub(crate) fn ids(&self, sql: &str, params: impl Params) -> Result<Vec<Id>> {
        self.all(sql, params, |row| row.get(0).map(Id))
    }

    /// Runs several reads as one, which spares each of them taking the file's lock.
    pub fn reading<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let _snapshot = self.connection.is_autocommit().then(|| self.connection.unchecked_transaction()).transpose()?;
        read()
    }
}

/// Whether the file is a project that can be worked in, going by its first bytes.
pub fn is_project_file(path: &Path) -> bool {
    let mut header = [0; 72];
    let is_read = File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok();
    is_read && header.starts_with(b"SQLite format 3\0") && header.ends_with(&APPLICATION_ID.to_be_bytes())
}

/// A column that holds JSON.
pub(crate) fn json_column<T: DeserializeOwned>(row: &Row, index: usize) -> rusqlite::Result<Option<T>> {
    let parsed = row.get_ref(index)?.as_str_or_null()?.map(serde_json::from_str).transpose();
    parsed.map_err(|error| rusqlite::Error::FromSqlConversionFailure(index, rusqlite::types::Type::Text, error.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Sandbox;

    fn refusal(result: Result<Store>) -> String {
        result.err().expect("refused").in_file(Path::new("p.halma")).to_string()
    }

    #[test]
    fn creating_never_overwrites() {
        let project = Sandbox::with_sources(&["पानी लाओ।"]);
        assert!(refusal(Store::create(project.path(), &project.identity)).contains("already"));
        assert_eq!(Store::open(project.path()).unwrap().counts().unwrap().total(), 1);
    }

    #[test]
    fn other_files_and_newer_formats_are_refused() {
        let project = Sandbox::with_sources(&[]);
        let other = project.path().with_file_name("other.halma");
        assert!(refusal(Store::open(&other)).contains("not there"));
        for content in ["", "hin,bhb\nपानी,पाणी\n"] {
            std::fs::write(&other, content).unwrap();
            assert!(refusal(Store::open(&other)).contains("not a Halma"));
            assert_eq!(std::fs::read_to_string(&other).unwrap(), content);
        }
        project.connection.pragma_update(None, "user_version", FORMAT_VERSION + 1).unwrap();
        assert!(refusal(Store::open(project.path())).contains("newer"));
    }

    #[test]
    fn the_file_itself_guards_its_revisions() {
        let project = Sandbox::with_sources(&["पानी लाओ।"]);
        assert!(project.execute("DELETE FROM revisions", []).is_err());
        assert!(project.execute("UPDATE revisions SET body = ''", []).is_err());
    }
}

//! The user's data folder: preferences, recent projects, her place in each, and added interface languages.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use halma_api::{
    AddInterfaceLanguage, ExportInterfaceText, GetHome, GetInterfaceText, Handle, Home, Id, InterfaceLanguage, Message,
    Preferences, SavePreferences,
};
use halma_text::{Catalog, Profile};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::files::{self, InFile};
use crate::{Result, Workbench};

const MOST_RECENT: usize = 8;
const MAX_INTERFACE_BYTES: u64 = 4 << 20;
const SHIPPED_LANGUAGES: [(&str, &str); 2] = [("hi", "हिन्दी"), ("en", "English")];

pub struct DataFolder {
    pub path: PathBuf,
    writing: Mutex<()>,
}

pub struct Claim {
    _lock: Option<File>,
}

/// Conveniences only. If the file is lost or unreadable, Halma begins again from the defaults.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub preferences: Preferences,
    pub recent: Vec<PathBuf>,
    /// By project.
    pub places: BTreeMap<Id, Place>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// This laptop's copy, to which batches go.
    pub path: Option<PathBuf>,
    pub user: Option<Id>,
    pub row: Option<Id>,
}

impl DataFolder {
    pub fn usual() -> Result<PathBuf> {
        let chosen = std::env::var_os("HALMA_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(dirs::data_local_dir()?.join("halma"))).ok_or_else(|| Message::new("no-data-folder"))
    }

    pub fn new(path: PathBuf) -> Self {
        Self { path, writing: Mutex::default() }
    }

    /// A folder within it, made if absent.
    pub fn folder(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = self.path.join(name);
        fs::create_dir_all(&folder).in_file(&folder)?;
        Ok(folder)
    }

    pub fn settings(&self) -> Settings {
        let bytes = fs::read(self.path.join("settings.json")).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn update(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let _writing = self.writing.lock();
        let before = self.settings();
        let mut settings = before.clone();
        change(&mut settings);
        if settings == before { Ok(()) } else { files::write_json(&self.folder("")?.join("settings.json"), &settings) }
    }

    pub fn remember_project(&self, project: Id, path: &Path) -> Result<()> {
        self.update(|settings| {
            // Looking at someone else's copy must not make it the one that batches go to.
            let own = &mut settings.places.entry(project).or_default().path;
            *own = own.take().filter(|own| own.is_file()).or_else(|| Some(path.to_owned()));
            settings.recent.retain(|recent| recent != path);
            settings.recent.insert(0, path.to_owned());
            settings.recent.truncate(MOST_RECENT);
        })
    }

    /// Keeps other windows out of a project for as long as the claim is held, or this process lives.
    pub fn claim(&self, project: &Path) -> Result<Claim> {
        // SQLite's own locks keep the file sound, so a data folder that cannot hold a lock is no reason to refuse.
        let lock = self.folder("locks").ok().and_then(|locks| File::create(locks.join(files::path_key(project))).ok());
        match lock.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => Err(Message::new("open-elsewhere")).in_file(project),
            _ => Ok(Claim { _lock: lock }),
        }
    }

    pub fn place(&self, project: Id) -> Place {
        self.settings().places.get(&project).cloned().unwrap_or_default()
    }

    fn added_languages(&self) -> Vec<(String, PathBuf)> {
        let files = fs::read_dir(self.path.join("interface")).into_iter().flatten().flatten();
        let mut added: Vec<_> = files.filter_map(|file| Some((locale_of(&file.path())?, file.path()))).collect();
        added.sort();
        added
    }

    fn interface_text(&self, locale: &str) -> Result<String> {
        match self.added_languages().into_iter().find(|(added, _)| added == locale) {
            Some((_, path)) => fs::read_to_string(&path).in_file(&path),
            None => Ok(Catalog::source(locale).to_owned()),
        }
    }
}

fn locale_of(path: &Path) -> Option<String> {
    let name = files::name_of(path).to_lowercase();
    let locale = name.strip_suffix(".ftl")?;
    let is_tag = (2..=3).contains(&locale.split('-').next()?.len())
        && locale.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    is_tag.then(|| locale.to_owned())
}

fn interface_language(locale: String) -> InterfaceLanguage {
    let name = match SHIPPED_LANGUAGES.iter().find(|(shipped, _)| *shipped == locale) {
        Some((_, name)) => (*name).to_owned(),
        None => {
            let profile = Profile::of(&locale);
            profile.name(&profile.code)
        }
    };
    InterfaceLanguage { locale, name }
}

pub fn projects_folder() -> PathBuf {
    dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default()
}

impl Handle<GetHome> for Workbench {
    fn handle(&self, _: GetHome) -> Result<Home> {
        let Settings { preferences, mut recent, .. } = self.shared.home.settings();
        recent.retain(|path| path.is_file());
        let shipped = SHIPPED_LANGUAGES.map(|(locale, _)| locale.to_owned());
        let added = self.shared.home.added_languages().into_iter().map(|(locale, _)| locale);
        let locales = shipped.clone().into_iter().chain(added.filter(|locale| !shipped.contains(locale)));
        Ok(Home {
            preferences,
            recent,
            languages: Profile::shipped(),
            interface_languages: locales.map(interface_language).collect(),
            projects_folder: projects_folder(),
        })
    }
}

impl Handle<SavePreferences> for Workbench {
    fn handle(&self, SavePreferences(preferences): SavePreferences) -> Result<()> {
        self.shared.home.update(|settings| settings.preferences = preferences)
    }
}

impl Handle<GetInterfaceText> for Workbench {
    fn handle(&self, GetInterfaceText { locale }: GetInterfaceText) -> Result<String> {
        self.shared.home.interface_text(&locale)
    }
}

impl Handle<AddInterfaceLanguage> for Workbench {
    fn handle(&self, AddInterfaceLanguage { path }: AddInterfaceLanguage) -> Result<InterfaceLanguage> {
        let locale = locale_of(&path).ok_or_else(|| Message::new("interface-file-name")).in_file(&path)?;
        let text = files::read_text(&path, MAX_INTERFACE_BYTES)?;
        Catalog::parse(&locale, &text).in_file(&path)?;
        let installed = self.shared.home.folder("interface")?.join(format!("{locale}.ftl"));
        files::write(&installed, |out| Ok(out.write_all(text.as_bytes())?))?;
        Ok(interface_language(locale))
    }
}

impl Handle<ExportInterfaceText> for Workbench {
    fn handle(&self, ExportInterfaceText { locale, path }: ExportInterfaceText) -> Result<()> {
        self.refuse_to_replace_project(&path)?;
        let text = self.shared.home.interface_text(&locale)?;
        files::write(&path, |out| Ok(out.write_all(text.as_bytes())?))
    }
}

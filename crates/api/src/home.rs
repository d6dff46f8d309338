//! What belongs to this laptop and to no project.

use std::path::PathBuf;

use halma_text::Profile;

crate::data! {
    pub struct GetHome;

    pub struct Home {
        pub preferences: Preferences,
        /// Newest first; only files that are still there.
        pub recent: Vec<PathBuf>,
        /// Languages with a shipped profile. Any other code works too.
        pub languages: Vec<Profile>,
        pub interface_languages: Vec<InterfaceLanguage>,
        /// Where to offer to save a new project.
        pub projects_folder: PathBuf,
    }

    #[serde(default)]
    pub struct Preferences {
        /// `None` until she chooses: the window then follows the system.
        pub locale: Option<String>,
        /// Of source and target text, in CSS pixels.
        pub text_size: u8,
        pub theme: Theme,
        pub phonetic_typing: bool,
        pub coordinator_view: bool,
    }

    #[derive(Copy, Eq)]
    pub enum Theme {
        System,
        Light,
        Dark,
    }

    pub struct SavePreferences(pub Preferences);

    pub struct InterfaceLanguage {
        pub locale: String,
        /// In that language.
        pub name: String,
    }

    /// The Fluent source of one of [`Home::interface_languages`], for `Catalog::parse`.
    pub struct GetInterfaceText {
        pub locale: String,
    }

    /// Installs a team's Fluent file, which is named after its language, as in `gu.ftl`.
    pub struct AddInterfaceLanguage {
        pub path: PathBuf,
    }

    /// Writes a language's Fluent file, for a team to translate.
    pub struct ExportInterfaceText {
        pub locale: String,
        pub path: PathBuf,
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self { locale: None, text_size: 19, theme: Theme::System, phonetic_typing: false, coordinator_view: true }
    }
}

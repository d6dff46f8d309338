//! What the page asks of the desktop shell and not of the app. The command line has no use for it.

use crate::Event;

crate::data! {
    /// Shows one of the system's file dialogs. The reply is the paths chosen: none if she cancels.
    pub struct Pick {
        pub title: String,
        pub what: Picked,
        /// Empty for any file.
        pub extensions: Vec<String>,
    }

    pub enum Picked {
        File,
        Files,
        Folder,
        /// A place to save to, with a name to offer.
        NewFile(String),
    }

    /// What the shell tells the page.
    pub enum Signal {
        App(Event),
        /// Files were dropped on the window.
        Dropped(Vec<std::path::PathBuf>),
        /// The window stays until the page, having saved, answers whether it may close.
        CloseRequested,
    }
}

//! Projects made ready before the window opens.

use std::path::PathBuf;

use halma_api::{Handle, Import, NewProject, SignIn};
use halma_app::Workbench;

use super::Desktop;

/// Who has worked in every prepared project.
pub const TRANSLATOR: &str = "Kamla";

impl Desktop {
    /// The app without its window, on this desktop's data folder.
    pub fn workbench(&self) -> Workbench {
        Workbench::at(self.path("halma"), true, |_| {})
    }

    /// A project that holds a tab-separated table. Its headings name the source, the target, any other languages,
    /// and perhaps `domain`. Rows that have a target are confirmed.
    pub fn project(&self, table: &str) -> PathBuf {
        let headings = table.lines().next().unwrap().split('\t');
        let mut languages = headings.filter(|heading| *heading != "domain").map(str::to_owned);
        let (path, workbench) = (self.path("Village.halma"), self.workbench());
        let (source, target) = (languages.next().unwrap(), languages.next().unwrap());
        workbench.handle(NewProject { path: path.clone(), source, target, others: languages.collect() }).unwrap();
        workbench.handle(SignIn::Named(TRANSLATOR.into())).unwrap();
        workbench.handle(Import { paths: vec![self.write("village.tsv", table)], ..Import::default() }).unwrap();
        workbench.close();
        path
    }
}

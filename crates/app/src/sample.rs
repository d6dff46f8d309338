//! The sample project, which drafts from its word list with no download.

use std::path::PathBuf;

use halma_api::{Document, DraftAll, Handle, NewProject, OpenProject, OpenSample, Project};
use halma_formats::Format;
use halma_store::NewRow;
use halma_text::{Layout, Term, folded};

use crate::files::InFile;
use crate::workbench::Shared;
use crate::{Result, Workbench, project};

const TEXT: &str = include_str!("../../../assets/sample/text.txt");
const WORDS: &str = include_str!("../../../assets/sample/words.tsv");

impl Shared {
    pub fn sample_path(&self) -> PathBuf {
        let path = self.home.path.join("sample").join("sample.halma");
        std::path::absolute(&path).unwrap_or(path)
    }
}

impl Handle<OpenSample> for Workbench {
    fn handle(&self, _: OpenSample) -> Result<Project> {
        self.shared.home.folder("sample")?;
        let path = self.shared.sample_path();
        if !path.exists() {
            project::create(&NewProject {
                path: path.clone(),
                source: "hin".into(),
                target: "bhb".into(),
                others: vec![],
            })?;
        }
        self.run(OpenProject { path: path.clone() })?;
        let session = self.session()?;
        if session.read(|store| store.counts())?.total() == 0 {
            let languages = session.languages();
            let terms = halma_formats::read_glossary(Format::Tsv, WORDS.as_bytes(), &languages, &Layout::default());
            let terms = terms.in_file(&path)?.items;
            let row = |line: &str| NewRow { texts: vec![Some(line.to_owned()), None], ..NewRow::default() };
            let rows: Vec<_> = TEXT.lines().map(row).collect();
            let (uid, name, origin) = (NewRow::document_uid(&rows), "हमारा गाँव".into(), "model-written".into());
            session.change_unsigned(|change| {
                for term in terms {
                    change.put(None, &folded(&term.source), Some(&Term { unchecked: true, ..term.clone() }))?;
                }
                change.import(&Document { uid, name, origin, ..Document::default() }, rows, |_| Ok(()))
            })?;
            session.setup_changed()?;
            self.run(DraftAll { model: None })?;
        }
        session.describe()
    }
}

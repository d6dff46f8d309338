//! Every table of results, saved to be published.

use std::path::PathBuf;

use halma_api::{GetComparison, GetCorpus, GetRounds, GetStudies, Handle, Message, SaveResults};
use halma_formats::report::{self, Section};
use halma_store::Error;
use halma_text::Catalog;
use halma_text::table::Table;

use crate::files::{self, InFile};
use crate::{Result, Workbench};

impl Handle<SaveResults> for Workbench {
    fn handle(&self, SaveResults { path, round, locale }: SaveResults) -> Result<PathBuf> {
        self.refuse_to_replace_project(&path)?;
        let (session, catalog) = (self.session()?, Catalog::shipped(&locale));
        let section = |title: &str, tables| Section { title: catalog.format(&Message::new(title)), tables };
        let mut sections = vec![
            section("ui-corpus", self.handle(GetCorpus)?),
            section("ui-rounds", vec![self.handle(GetRounds)?.table]),
            section("ui-comparison", self.handle(GetComparison { round, baseline: None })?.tables),
        ];
        // The first table of a study names its raters.
        let studies = self.handle(GetStudies)?.into_iter();
        for (number, study) in (1..).zip(studies) {
            let numbered = |table: Table| Table { name: format!("study-{number}-{}", table.name), ..table };
            sections.push(Section {
                title: format!("{number}. {}", study.name),
                tables: study.tables.into_iter().skip(1).map(numbered).collect(),
            });
        }
        sections.retain(|section| section.tables.iter().any(|table| !table.rows.is_empty()));

        let page = report::page(&session.identity.name, &locale, &sections, &catalog);
        files::write(&path, |out| Ok(out.write_all(page.as_bytes())?))?;
        let mut folder = path.with_extension("").into_os_string();
        folder.push("-tables");
        let folder = PathBuf::from(folder);
        std::fs::create_dir_all(&folder).in_file(&folder)?;
        for table in sections.iter().flat_map(|section| &section.tables) {
            files::write(&folder.join(format!("{}.csv", table.name)), |out| {
                report::write_csv(out, table).map_err(Error::File)
            })?;
        }
        Ok(folder)
    }
}

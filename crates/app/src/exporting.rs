//! The project as a table that can go to someone without Halma, and come back.

use halma_api::{Export, ExportReport, Filter, Handle, Message, Row};
use halma_formats::{Exported, TableWriter};
use halma_store::{Error, Store};

use crate::{Result, Workbench, files};

fn table_row(store: &Store, mut row: Row) -> halma_store::Result<halma_formats::Row> {
    let revisions: Vec<_> = store.exported_revisions(row.uid)?.iter().map(ToString::to_string).collect();
    let others: Vec<_> = store.identity.others.iter().map(|code| row.others.remove(code)).collect();
    Ok(halma_formats::Row {
        extra: store.segment(row.uid)?.extra,
        exported: Some(Exported {
            uid: row.uid.to_string(),
            revision: revisions.join(" "),
            status: row.status.name().to_owned(),
            draft: row.draft.map(|draft| draft.text).unwrap_or_default(),
        }),
        texts: [Some(row.source), row.target].into_iter().chain(others).collect(),
        id: row.id,
        domain: row.domain,
        ..Default::default()
    })
}

impl Handle<Export> for Workbench {
    fn handle(&self, Export { path }: Export) -> Result<ExportReport> {
        let session = self.session()?;
        self.refuse_to_replace_project(&path)?;
        session.keep_working_copies()?;
        let job = self.shared.job(Message::new("job-exporting"));
        let (uids, extra_columns) = (session.passing(&Filter::default())?, session.read(Store::extra_columns)?);
        let codes: Vec<_> = session.identity.languages().map(str::to_owned).collect();
        let mut report = ExportReport { rows: uids.len() as u32, untranslated: 0 };
        files::write(&path, |out| {
            let mut table =
                TableWriter::new(&files::name_of(&path), out, &codes, &extra_columns).map_err(Error::File)?;
            session.each_page(&uids, &job, |rows| {
                report.untranslated += rows.iter().filter(|row| row.target.is_none()).count() as u32;
                let rows: Vec<_> = session
                    .read(|store| store.reading(|| rows.into_iter().map(|row| table_row(store, row)).collect()))?;
                files::InFile::in_file(rows.iter().try_for_each(|row| table.write(row)), &path)
            })?;
            table.finish().map_err(Error::File)
        })?;
        Ok(report)
    }
}

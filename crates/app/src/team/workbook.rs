//! The count of everyone's work as a workbook.

use halma_api::{GetInterfaceText, Grouping, Handle, Message, SaveWorkReport, Work, WorkLine};
use halma_formats::figures::{self, Sheet};
use halma_text::Catalog;

use crate::files::{self, InFile};
use crate::{Result, Workbench};

impl Handle<SaveWorkReport> for Workbench {
    fn handle(&self, SaveWorkReport { period, path, locale }: SaveWorkReport) -> Result<()> {
        self.refuse_to_replace_project(&path)?;
        if !files::name_of(&path).to_lowercase().ends_with(".xlsx") {
            return Err(Message::new("report-is-xlsx")).in_file(&path);
        }
        let lines = self.run(period)?;
        let catalog = Catalog::parse(&locale, &self.run(GetInterfaceText { locale: locale.clone() })?)?;
        let heading = |name: &str| catalog.format(&Message::new(&format!("work-{name}")));
        let sheet = |by: &[Grouping]| {
            let labels: Vec<_> = by.iter().map(|grouping| heading(grouping.name())).collect();
            Sheet {
                name: if let [only] = &labels[..] { only.clone() } else { heading("all") },
                headings: labels.into_iter().chain(Work::FIGURES.map(heading)).collect(),
                rows: WorkLine::totals(&lines, by)
                    .into_iter()
                    .map(|(labels, work)| (labels, work.figures().to_vec()))
                    .collect(),
            }
        };
        let sheets: Vec<_> = Grouping::ALL.chunks(1).chain([&Grouping::ALL[..]]).map(sheet).collect();
        let bytes = figures::workbook(&sheets).in_file(&path)?;
        files::write(&path, |out| Ok(out.write_all(&bytes)?))
    }
}

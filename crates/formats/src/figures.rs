//! Tables of figures as an XLSX workbook with charts.

use halma_text::Message;
use rust_xlsxwriter::{Chart, ChartType, Format, Workbook, XlsxError};

pub struct Sheet {
    pub name: String,
    pub headings: Vec<String>,
    /// Labels, then figures. Where there is one label, the first figure is charted.
    pub rows: Vec<(Vec<String>, Vec<Option<f64>>)>,
}

pub fn workbook(sheets: &[Sheet]) -> Result<Vec<u8>, Message> {
    let mut workbook = Workbook::new();
    let written =
        sheets.iter().try_for_each(|sheet| add_sheet(&mut workbook, sheet)).and_then(|()| workbook.save_to_buffer());
    written.map_err(|cause| Message::new("format-not-written").with("cause", cause.to_string()))
}

fn add_sheet(workbook: &mut Workbook, Sheet { name, headings, rows }: &Sheet) -> Result<(), XlsxError> {
    let sheet = workbook.add_worksheet().set_name(name)?.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, headings, &Format::new().set_bold())?;
    for (row, (labels, figures)) in (1..).zip(rows) {
        sheet.write_row(row, 0, labels)?.write_row(row, labels.len() as u16, figures.iter().copied())?;
    }
    sheet.autofit();
    if rows.first().is_some_and(|(labels, _)| labels.len() == 1) {
        let (mut chart, name, last) = (Chart::new(ChartType::Column), name.as_str(), rows.len() as u32);
        chart
            .add_series()
            .set_name((name, 0, 1))
            .set_categories((name, 1, 0, last, 0))
            .set_values((name, 1, 1, last, 1));
        chart.legend().set_hidden();
        sheet.insert_chart(1, headings.len() as u16 + 1, &chart)?;
    }
    Ok(())
}

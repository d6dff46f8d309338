//! XLSX and ODS.

use halma_formats::Row;
use halma_text::Layout;
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};

use crate::support::*;

fn workbook(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, lines) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        sheet.write_row_matrix(0, 0, lines.iter().map(|cells| cells.iter().copied())).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn cells_read_as_they_are_shown() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let format = |code| Format::new().set_num_format(code);
    sheet.write(0, 0, "Round 1").unwrap().write_row(2, 1, ["ID", "Hindi", "Bhili"]).unwrap();
    sheet.write_row(3, 1, ["007", "क"]).unwrap().write_row(4, 1, ["1-2", "ख"]).unwrap();
    sheet.write_with_format(3, 3, ExcelDateTime::from_ymd(2026, 3, 4).unwrap(), &format("dd/mm/yyyy")).unwrap();
    sheet.write_with_format(4, 3, 0.07, &format("0%")).unwrap();
    sheet.write_with_format(6, 1, 8, &format("000")).unwrap().write(6, 2, 0.1 + 0.2).unwrap();
    sheet.write(6, 3, Formula::new("=B7").set_result("ग")).unwrap().write(6, 5, "aside").unwrap();
    let rows = rows("a.xlsx", workbook.save_to_buffer().unwrap());
    assert_eq!(shown(&rows), ["क>2026-03-04", "ख>7%", "0.3>ग"]);
    let ids: Vec<_> = rows.iter().map(|row| (row.line, row.id.as_deref().unwrap())).collect();
    assert_eq!(ids, [(4, "007"), (5, "1-2"), (7, "008")]);
    assert_eq!(rows[2].extra, [("#6".into(), "aside".into())]);
}

#[test]
fn the_sheet_with_the_languages_is_found_and_two_are_a_question() {
    let [about, first, second]: [&[&[&str]]; 3] = [&[&["Read me"]], &[&["hin"], &["क"]], &[&["hin"], &["ख"]]];
    assert_eq!(pairs("a.xlsx", workbook(&[("About", about), ("Farm", first)])), ["क>"]);
    let both = workbook(&[("About", about), ("Farm", first), ("Health", second)]);
    assert_refused("a.xlsx", &both, "several sheets have text to import: Farm, Health");
    let sheet = |name: &str| read("a.xlsx", &both, &Layout { sheet: Some(name.into()), ..Layout::default() });
    assert_eq!([shown(&sheet("health").unwrap().items), shown(&sheet("2").unwrap().items)], [["ख>"], ["क>"]]);
    assert!(sheet("About").unwrap_err().to_string().starts_with("in the sheet \"About\", line 1: no column"));
    assert_eq!(sheet("9").unwrap_err().id, "format-no-such-sheet");
}

#[test]
fn a_formula_like_target_survives_csv_and_xlsx_twice() {
    let mut back = vec![Row {
        texts: vec![Some("पाँच".into()), Some("=5 किलो".into()), None],
        exported: Some(halma_formats::Exported { uid: "u".into(), ..Default::default() }),
        ..Row::default()
    }];
    for name in ["a.csv", "a.xlsx", "a.csv", "a.xlsx"] {
        back = rows(name, written(name, &back));
        assert_eq!(shown(&back), ["पाँच>=5 किलो"]);
    }
}

#[test]
fn an_open_document_spreadsheet_reads_like_a_workbook() {
    let bytes = ods(r#"<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>
      <table:table-row><table:table-cell table:number-columns-repeated="2"/>
        <table:table-cell><text:p>hin</text:p></table:table-cell><table:table-cell><text:p>bhb</text:p></table:table-cell></table:table-row>
      <table:table-row><table:covered-table-cell/><table:table-cell/>
        <table:table-cell><office:annotation><text:p>aside</text:p></office:annotation>
          <text:p>क<text:s text:c="2"/><text:span>ख</text:span></text:p><text:p>ग</text:p></table:table-cell>
        <table:table-cell office:date-value="2026-03-04"><text:p>04/03/26</text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="16000"/></table:table-row>
      <table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>"#);
    assert_eq!(pairs("a.ods", &bytes), ["क  ख\nग>2026-03-04"]);
    assert_eq!(rows("a.ods", &bytes)[0].line, 4);
}

#[test]
fn a_file_that_is_no_workbook_says_so() {
    assert_refused("a.xlsx", "hin,bhb\nक,ख", "the file is damaged");
    assert_refused("a.xlsx", b"\xD0\xCF\x11\xE0....", "the file has a password");
    assert_refused("a.xls", "", "this kind of file cannot be read. Open it and save it as .xlsx");
}

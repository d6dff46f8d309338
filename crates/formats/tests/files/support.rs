//! Reading and writing for a Hindi-to-Bhili project that also has English.

use std::io::{Cursor, Write};

use halma_formats::{Contents, Format, Heading, Row, Translated, Translation};
use halma_text::corpus::Status;
use halma_text::{Layout, Message, Profile};
use proptest::test_runner::{Config, RngSeed};

const CODES: [&str; 3] = ["hin", "bhb", "eng"];

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn languages() -> [Profile; 3] {
    CODES.map(Profile::of)
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<Contents<Row>, Message> {
    halma_formats::read(Format::of(name)?, bytes.as_ref(), &languages(), layout)
}

#[track_caller]
pub fn rows(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Row> {
    read(name, bytes, &Layout::default()).unwrap().items
}

/// Each row as `source>target`.
pub fn shown(rows: &[Row]) -> Vec<String> {
    let text = |row: &Row, language: usize| row.texts[language].clone().unwrap_or_default();
    rows.iter().map(|row| format!("{}>{}", text(row, 0), text(row, 1))).collect()
}

#[track_caller]
pub fn pairs(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    shown(&rows(name, bytes))
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, start: &str) {
    let message = read(name, bytes, &Layout::default()).unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

pub fn heading() -> Heading {
    Heading {
        name: "a".into(),
        languages: CODES.map(String::from).into(),
        extra_columns: vec!["=note".into()],
        xliff_2: false,
    }
}

/// With the lines of the rows that lost a character.
pub fn written_as(name: &str, heading: &Heading, rows: &[Row]) -> (Vec<u8>, Vec<usize>) {
    let mut bytes = Vec::new();
    let flawed =
        halma_formats::write(Format::of(name).unwrap(), &mut bytes, heading, rows.iter().cloned().map(Ok)).unwrap();
    (bytes, flawed)
}

pub fn written(name: &str, rows: &[Row]) -> Vec<u8> {
    written_as(name, &heading(), rows).0
}

/// With these confirmed translations.
#[track_caller]
pub fn translated(name: &str, original: impl AsRef<[u8]>, texts: &[Option<&str>]) -> Translated {
    let confirmed = |text: &Option<&str>| text.map(|text| Translation { text: text.into(), status: Status::Confirmed });
    let translations: Vec<_> = texts.iter().map(confirmed).collect();
    halma_formats::translate(Format::of(name).unwrap(), original.as_ref(), &languages(), &translations).unwrap()
}

/// Little-endian and big-endian, each with its byte-order mark.
pub fn utf16(text: &str) -> [Vec<u8>; 2] {
    let units = || "\u{FEFF}".encode_utf16().chain(text.trim_start_matches('\u{FEFF}').encode_utf16());
    [units().flat_map(u16::to_le_bytes).collect(), units().flat_map(u16::to_be_bytes).collect()]
}

pub fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// An OpenDocument spreadsheet of one sheet.
pub fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><table:table table:name=\"One\">{rows}</table:table></office:document-content>"
    );
    zipped(&[("content.xml", &content)])
}

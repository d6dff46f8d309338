//! A new XLIFF file, for rows that came from other formats. Each unit names its row, so that it comes back as an edit.

use std::io::Write;

use halma_text::Message;

use super::content::add_text;
use super::{v1, v2};
use crate::languages::xml_tag;
use crate::row::NOTE;
use crate::xml::{escape_into, escaped};
use crate::{Heading, Row, Rows, not_written};

pub(super) const PREFIX: &str = "halma";

pub(crate) fn write(out: &mut dyn Write, heading: &Heading, rows: Rows) -> Result<Vec<usize>, Message> {
    let [source, target] = [0, 1].map(|language| escaped(xml_tag(&heading.languages[language])));
    let (name, version) = (escaped(&heading.name), if heading.xliff_2 { "2.0" } else { "1.2" });
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<xliff xmlns=\"urn:oasis:names:tc:xliff:document:{version}\" \
         xmlns:{PREFIX}=\"urn:x-halma:xliff\" version=\"{version}\""
    );
    xml += &if heading.xliff_2 {
        format!(" srcLang=\"{source}\" trgLang=\"{target}\">\n<file id=\"f1\" original=\"{name}\">\n")
    } else {
        format!(
            ">\n<file original=\"{name}\" datatype=\"plaintext\" source-language=\"{source}\" target-language=\"{target}\">\n<body>\n"
        )
    };
    let mut flawed = Vec::new();
    for (row, number) in rows.zip(1..) {
        let row = row?;
        if !add_unit(&mut xml, &row, number, heading.xliff_2) {
            flawed.push(row.line);
        }
        out.write_all(xml.as_bytes()).map_err(not_written)?;
        xml.clear();
    }
    xml.extend([if heading.xliff_2 { "" } else { "</body>\n" }, "</file>\n</xliff>\n"]);
    out.write_all(xml.as_bytes()).map_err(not_written)?;
    Ok(flawed)
}

/// False if a character had to be left out.
fn add_unit(xml: &mut String, row: &Row, number: usize, is_version_2: bool) -> bool {
    let element = if is_version_2 { "unit" } else { "trans-unit" };
    let mut is_whole = true;
    xml.push_str(&format!("<{element} id=\"{number}\" xml:space=\"preserve\""));
    let exported =
        row.exported.iter().flat_map(|own| [("uid", &own.uid), ("revision", &own.revision), ("status", &own.status)]);
    let named = [("id", &row.id), ("domain", &row.domain)]
        .into_iter()
        .filter_map(|(name, value)| Some((name, value.as_ref()?)));
    for (name, value) in named.chain(exported) {
        xml.extend([" ", PREFIX, ":", name, "=\""]);
        is_whole &= escape_into(xml, value);
        xml.push('"');
    }
    xml.push_str(">\n");

    let mut add = |before: &str, text: Option<&str>, after: &str, version_2: bool| {
        if let Some(text) = text {
            xml.push_str(before);
            is_whole &= add_text(xml, text, version_2.then_some(""));
            xml.push_str(after);
        }
    };
    let note = row.extra.iter().find(|(name, _)| name == NOTE).map(|(_, note)| note.as_str());
    let source = Some(row.text(0).unwrap_or_default());
    if is_version_2 {
        add(" <notes><note>", note, "</note></notes>\n", false);
        add(&format!(" <segment state=\"{}\">\n  <source>", v2::state(row.status)), source, "</source>\n", true);
        add("  <target>", row.text(1), "</target>\n", true);
        xml.push_str(" </segment>\n");
    } else {
        add(" <source>", source, "</source>\n", false);
        add(&format!(" <target state=\"{}\">", v1::state(row.status)), row.text(1), "</target>\n", false);
        add(" <note>", note, "</note>\n", false);
    }
    xml.extend(["</", element, ">\n"]);
    is_whole
}

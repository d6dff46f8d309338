//! Files past a limit, and files that ask for what is not in them.

use halma_formats::{Format, limits};

use crate::support::*;
use crate::tmx::memory;

#[test]
fn a_size_is_refused_before_the_file_is_read() {
    assert!(
        Format::Csv.check_size(limits::FILE_BYTES).is_ok() && Format::Csv.check_size(limits::FILE_BYTES + 1).is_err()
    );
    assert!(Format::Docx.check_size(limits::DOCUMENT_BYTES + 1).is_err());
}

#[test]
fn an_archive_is_judged_by_its_declared_size_and_held_to_it() {
    let declaring = |size: u32| {
        let mut bytes = zipped(&[("content.xml", &" ".repeat(1 << 16))]);
        let directory = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    for name in ["a.ods", "a.xlsx", "a.docx"] {
        assert_refused(name, declaring(1 << 30), "the file unpacks to more than 64 MB");
    }
    assert_refused("a.ods", declaring(10), "in content.xml, the file is damaged");
}

#[test]
fn repeated_cells_count_before_they_are_spelled_out() {
    let repeated = |rows, columns| {
        ods(&format!(
            "<table:table-row table:number-rows-repeated='{rows}'><table:table-cell table:number-columns-repeated='{columns}'><text:p>hin</text:p></table:table-cell></table:table-row>"
        ))
    };
    assert_refused("a.ods", repeated(1_000_000, 200), "in the sheet \"One\", the file unpacks to more than");
    assert_refused("a.ods", repeated(1, 16_000), "in the sheet \"One\", line 1: the table has more than 256 columns");
}

#[test]
fn nesting_and_length_are_limited() {
    let unit = |text: String| memory(&[&[("hi", &text)]]);
    assert_refused("a.tmx", unit("<hi>".repeat(100_000)), "line 3: elements are nested more than 100 deep");
    assert_refused("a.tmx", unit("<ph/>".repeat(limits::XML_NODES + 1)), "line 3: one unit or paragraph has more than");
    assert_refused("a.tmx", unit("क".repeat(limits::SEGMENT_CHARS + 1)), "line 3: a text is longer");
    assert_refused(
        "a.jsonl",
        format!("{{\"hin\": {}", "[".repeat(100_000)),
        "line 1: each line must be one JSON object",
    );
}

#[test]
fn declared_entities_are_never_expanded() {
    for declaration in ["<!ENTITY own SYSTEM 'own.txt'>", "<!ENTITY a 'क'><!ENTITY own '&a;&a;&a;'>"] {
        let text = memory(&[&[("hi", "&own;")]])
            .replace("<tmx ", &format!("<!DOCTYPE tmx SYSTEM 'tmx14.dtd' [{declaration}]><tmx "));
        assert_refused("a.tmx", &text, "line 3: the entity &own; is not one of XML's own");
        assert_eq!(pairs("a.tmx", text.replace("&own;", "घर")), ["घर>"]);
    }
}

//! CSV, TSV and JSON Lines as people save them.

use halma_formats::{Exported, Format, Row, limits, preview};
use halma_text::Layout;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let saved = [
        "hin,bhb\n\"हाँ, आओ\",आव\nघर,घेर\n",
        "\u{FEFF}Hindi;BHILI\r\nहाँ, आओ;आव\r\nघर;घेर",
        "hin; bhb\nहाँ, आओ; आव\nघर; घेर",
        "sep=;\r hi ; bhb \rहाँ, आओ;आव\r\r;\rघर;घेर\r",
        "Hindi,,\n\"Round 1, March\",,\n,,\n,bhb,hin,,\n,आव,\"हाँ, आओ\",,\n,घेर,घर,,\n",
        "hin\tbhb\n\"हाँ, आओ\"\tआव\nhin\tbhb\nघर\tघेर\n",
        "\"source\"\t\"target\"\n\"हाँ, आओ\"\t\"आव\"\n\"घर\"\t\"घेर\"\n",
    ];
    for text in saved {
        let [little, big] = utf16(text);
        for (name, bytes) in [("a.csv", text.as_bytes()), ("a.TSV", &little), ("a.csv", &big)] {
            assert_eq!(pairs(name, bytes), ["हाँ, आओ>आव", "घर>घेर"], "{text}");
        }
    }
}

#[test]
fn the_public_corporas_headers_need_no_options() {
    assert_eq!(rows("a.csv", "row_id,hindi,bhili\n007,घर,घेर")[0].id.as_deref(), Some("007"));
    assert_eq!(rows("a.csv", "English,Hindi,Bhili\nhome,घर,")[0].texts, [Some("घर".into()), None, Some("home".into())]);
    let repeated = rows("a.csv", "id,category,eng,hin,mar,bhb\n1,farm,a,क,म,ख\n1,farm,b,ग,,घ");
    assert_eq!(repeated.len(), 2);
    assert_eq!(repeated[0].domain.as_deref(), Some("farm"));
    assert_eq!(repeated[0].extra, [("mar".into(), "म".into())]);
}

#[test]
fn quotation_marks_in_tsv_are_text_unless_a_spreadsheet_wrote_them() {
    let check = |body: &str, expected: &[&str]| assert_eq!(pairs("a.tsv", format!("hin\tbhb\n{body}")), expected);
    check("\"रुको\" कहा\tक\nख\tग", &["\"रुको\" कहा>क", "ख>ग"]);
    check("\"रुको\"\t\"थोब\"", &["\"रुको\">\"थोब\""]);
    check("\"रुको\tक\nख\tग", &["\"रुको>क", "ख>ग"]);
    check("\"रुको\tक\nचलो\"\tग", &["\"रुको>क", "चलो\">ग"]);
    check("\"हाँ, रुको\"\tहा, थोब", &["\"हाँ, रुको\">हा, थोब"]);
    check("\"\"\"रुको\"\" कहा\"\tक", &["\"रुको\" कहा>क"]);
    check("\"एक\nदो\"\tक\nख\tग", &["एक\nदो>क", "ख>ग"]);
}

#[test]
fn rows_know_their_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "title\n\nhin,bhb\n\"क\nख\",ग\n\nघ,च\n".replace('\n', end);
        assert_eq!(rows("a.csv", text).iter().map(|row| row.line).collect::<Vec<_>>(), [4, 7]);
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_line_and_cause() {
    assert_refused("a.csv", "hin,bhb\nक,ख\nहाँ, आओ,आव", "line 3: the row has 3 cells");
    assert_refused("a.csv", "hin,bhb\n\"क,ख\nग,घ\n", "line 2: a cell starts with a quotation mark");
    assert_refused("a.csv", "hin,bhb\n\"क\" ख,ग", "line 2: a cell starts with a quotation mark");
    assert_refused("a.csv", "घर,घेर\n", "line 1: no column is headed \"hin\"");
    assert_refused("a.csv", "source,mar,bhb\nweb,क,ख", "line 1: no column is headed \"hin\"");
    assert_refused("a.csv", "hin,Hindi\nक,ख", "line 1: the columns \"hin\" and \"Hindi\"");
    assert_refused("a.csv", "hin,bhb\n???? ???,???", "line 2: the letters turned into question marks");
    assert_refused("a.csv", "hin,bhb\nà¤¦à¥‚à¤§,", "line 2: the letters were garbled");
    assert_refused("a.csv", b"hin,bhb\r\na,b\r\ncaf\xE9,c", "line 3: this is not Unicode");
    assert_refused("a.txt", b"a\0b\0", "line 1: this is not Unicode");
    assert_refused("a.csv", format!("hin{}", ",x".repeat(limits::COLUMNS)), "line 1: the table has more than");
    assert_refused("a.txt", format!("\n{}", "क".repeat(limits::SEGMENT_CHARS + 1)), "line 2: a text is longer");
    assert_refused("a.tsv", " \n", "the file has no text");
    assert_refused("a.pdf", "x", "this kind of file");
}

#[test]
fn json_lines_are_read_by_their_keys() {
    let lines = r#"{"id": 1, "category": "farm", "eng": "home", "hin": "घर", "mar": "म", "bhb": "घेर"}

{"bhb": null, "id": 1, "hin": "पानी"}
{"translation": {"hin": "आओ", "bhb": "आव"}}"#;
    assert_eq!(pairs("a.jsonl", lines), ["घर>घेर", "पानी>", "आओ>आव"]);
    let first = rows("a.jsonl", lines).remove(0);
    assert_eq!((first.id.as_deref(), first.domain.as_deref()), (Some("1"), Some("farm")));
    assert_eq!(first.extra, [("mar".into(), "म".into())]);
    assert_refused("a.jsonl", "{\"hin\": \"क\"}\n{\"hin\": ", "line 2: each line must be one JSON object");
}

#[test]
fn a_row_without_a_source_is_skipped_with_its_line() {
    let contents = read("a.csv", "hin,bhb\nघर,घेर\n ,आव", &Layout::default()).unwrap();
    assert_eq!((contents.items.len(), contents.skipped), (1, 1));
    assert!(contents.notes[0].to_string().starts_with("line 3: there is no text"));
}

#[test]
fn columns_can_be_chosen_by_heading_letter_or_number() {
    let chosen = |no_header, columns: &[(&str, &str)], text: &str| {
        let columns = columns.iter().map(|&(role, column)| (role.into(), column.into())).collect();
        read("a.csv", text, &Layout { no_header, columns, sheet: None }).map(|contents| shown(&contents.items))
    };
    let table = "Round 1\nNo;Original;Ours\n7;घर;घेर";
    for columns in [[("hin", "original"), ("bhb", "Ours")], [("Hindi", "B"), ("bhb", "3")]] {
        assert_eq!(chosen(false, &columns, table).unwrap(), ["घर>घेर"]);
    }
    assert_eq!(chosen(false, &[("hin", "#2"), ("bhb", "")], "hin,Hindi,bhb\nक,ख,ग").unwrap(), ["ख>"]);
    assert_eq!(chosen(true, &[], "घर,घेर\nआओ,आव").unwrap(), ["घर>घेर", "आओ>आव"]);
    assert_eq!(chosen(false, &[("hin", "Z")], table).unwrap_err().id, "format-no-such-column");
    assert_eq!(chosen(false, &[("tam", "A")], table).unwrap_err().id, "format-no-such-role");
}

#[test]
fn a_preview_shows_what_was_recognised_even_if_that_is_not_enough() {
    let shown =
        preview(Format::Csv, "Title\nText,Bhili\nघर,घेर".as_bytes(), &languages(), &Layout::default()).unwrap().unwrap();
    let columns: Vec<_> =
        shown.columns.iter().map(|column| (column.heading.as_str(), column.role.as_deref())).collect();
    assert_eq!(columns, [("Text", None), ("Bhili", Some("bhb"))]);
    assert_eq!(shown.rows, [["घर", "घेर"]]);
}

#[test]
fn an_export_has_a_byte_order_mark_and_no_formula() {
    let row = Row { texts: vec![Some("पाँच".into()), Some("=5 किलो".into())], ..Row::default() };
    let header = "id,domain,hin,bhb,eng,'=note,halma_uid,halma_revision,halma_status,halma_draft";
    let expected = format!("\u{FEFF}{header}\r\n,,पाँच,'=5 किलो,,,,,,\r\n");
    assert_eq!(String::from_utf8(written("a.csv", &[row])).unwrap(), expected);
}

fn awkward_row() -> impl Strategy<Value = Row> {
    let text = || "[-=+@'\",;|\t\r\n \0\u{FEFF}\u{200D}a5की]{1,6}".prop_filter("blank", |text| !text.trim().is_empty());
    let texts = (text(), prop::option::of(text()), prop::option::of(text()));
    (texts, "[-='07]{1,4}", text(), text()).prop_map(|(texts, id, note, draft)| Row {
        texts: vec![Some(texts.0), texts.1, texts.2],
        id: Some(id),
        extra: vec![("=note".into(), note)],
        exported: Some(Exported { uid: "u".into(), revision: "r".into(), status: "new".into(), draft }),
        ..Row::default()
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_string_survives_a_round_trip(original in prop::collection::vec(awkward_row(), 1..4), name in "a\\.(csv|tsv|jsonl|xlsx)") {
        let back: Vec<Row> = rows(&name, written(&name, &original)).into_iter().map(|row| Row { line: 0, ..row }).collect();
        prop_assert_eq!(back, original);
    }

    #[test]
    fn no_line_of_an_unquoted_tsv_is_lost(lines in prop::collection::vec("\"?क[\" ]?\t\"?ख\"?", 1..5)) {
        prop_assert_eq!(rows("a.tsv", format!("hin\tbhb\n{}", lines.join("\n"))).len(), lines.len());
    }

    #[test]
    fn any_text_gives_rows_in_order_or_a_message(body in "(hin|[\",;\t\r\n \u{FEFF}क।]){0,24}", name in "a\\.(csv|tsv|txt)") {
        match read(&name, &body, &Layout::default()) {
            Ok(contents) => prop_assert!(contents.items.is_sorted_by_key(|row| row.line)),
            Err(message) => prop_assert_ne!(message.to_string(), message.id),
        }
    }
}

//! Files as people save them, through the crate's public functions.

use halma_formats::{Exported, MAX_COLUMNS, MAX_SEGMENT_CHARS, Row, TableWriter, read, read_glossary};
use halma_text::{Profile, Term};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CODES: [&str; 3] = ["hin", "bhb", "eng"];

fn rows(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Row> {
    read(name, bytes.as_ref(), &CODES.map(Profile::of)).unwrap()
}

/// Each row as `source>target`.
fn pairs(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let text = |row: &Row, language: usize| row.texts[language].clone().unwrap_or_default();
    rows(name, bytes).iter().map(|row| format!("{}>{}", text(row, 0), text(row, 1))).collect()
}

fn sentences(text: &str) -> Vec<(usize, String)> {
    rows("a.txt", text).into_iter().map(|mut row| (row.line, row.texts.remove(0).unwrap())).collect()
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, start: &str) {
    let message = read(name, bytes.as_ref(), &CODES.map(Profile::of)).unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

fn written(name: &str, rows: &[Row]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = TableWriter::new(name, &mut bytes, &CODES.map(String::from), &["=note".into()]).unwrap();
    rows.iter().for_each(|row| writer.write(row).unwrap());
    writer.finish().unwrap();
    bytes
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let saved = [
        "hin,bhb\n\"हाँ, आओ\",आव\nघर,घेर\n",
        "\u{FEFF}Hindi;BHILI\r\nहाँ, आओ;आव\r\nघर;घेर",
        "sep=;\r hi ; bhb \rहाँ, आओ;आव\r\r;\rघर;घेर\r",
        "Hindi,,\n\"Round 1, March\",,\n,,\n,bhb,hin,,\n,आव,\"हाँ, आओ\",,\n,घेर,घर,,\n",
        "hin\tbhb\n\"हाँ, आओ\"\tआव\nhin\tbhb\nघर\tघेर\n",
        "\"source\"\t\"target\"\n\"हाँ, आओ\"\t\"आव\"\n\"घर\"\t\"घेर\"\n",
    ];
    for text in saved {
        let units = || "\u{FEFF}".encode_utf16().chain(text.trim_start_matches('\u{FEFF}').encode_utf16());
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        for (name, bytes) in [("a.csv", text.as_bytes()), ("a.TSV", &little), ("a.csv", &big)] {
            assert_eq!(pairs(name, bytes), ["हाँ, आओ>आव", "घर>घेर"], "{text}");
        }
    }
}

#[test]
fn the_public_corporas_headers_need_no_options() {
    assert_eq!(rows("a.csv", "row_id,hindi,bhili\n007,घर,घेर")[0].id.as_deref(), Some("007"));
    assert_eq!(rows("a.csv", "English,Hindi,Bhili\nhome,घर,")[0].texts, [Some("घर".into()), None, Some("home".into())]);
    let repeated = rows("a.csv", "id,category,eng,hin,mar,bhb\n1,farm,a,क,म,ख\n1,farm,b,,,घ");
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
    assert_refused("a.csv", b"hin,bhb\r\na,b\r\ncaf\xE9,c", "line 3: this is not Unicode");
    assert_refused("a.txt", b"a\0b\0", "line 1: this is not Unicode");
    assert_refused("a.csv", format!("hin{}", ",x".repeat(MAX_COLUMNS)), "line 1: the table has more than");
    assert_refused("a.txt", format!("\n{}", "क".repeat(MAX_SEGMENT_CHARS + 1)), "line 2: a text is longer");
    assert_refused("a.tsv", " \n", "the file has no text");
    assert_refused("a.pdf", "x", "this kind of file");
}

#[test]
fn text_is_cut_at_sentence_ends_and_line_breaks() {
    let text = "खबर\r\nडॉ. मीणा जि. झाबुआ से आए। वे बोले, \"रुको!\" और बैठ गए।\r\n\r\nअंत";
    let expected = [(1, "खबर"), (2, "डॉ. मीणा जि. झाबुआ से आए।"), (2, "वे बोले, \"रुको!\" और बैठ गए।"), (4, "अंत")];
    assert_eq!(sentences(text), expected.map(|(line, text)| (line, text.to_owned())));
    let list = "गाँव के सब लोग सुबह खेत में काम करते हैं\nगाँव के सब बच्चे सुबह स्कूल में पढ़ते हैं\n".repeat(2);
    assert_eq!(sentences(&list).len(), 4);
}

#[test]
fn wrapped_text_is_joined_again() {
    let text = "खबर\nगाँव के सब लोग सुबह खेत में काम करते\nहैं और शाम को घर आते हैं। इस साल कम\nबारिश हुई।\n";
    let expected = [(1, "खबर"), (2, "गाँव के सब लोग सुबह खेत में काम करते हैं और शाम को घर आते हैं।"), (3, "इस साल कम बारिश हुई।")];
    assert_eq!(sentences(text), expected.map(|(line, text)| (line, text.to_owned())));
}

#[test]
fn a_glossary_gathers_the_rows_of_each_term() {
    let terms = |text: &str| read_glossary("a.csv", text.as_bytes(), &Profile::of("hin"), &Profile::of("bhb"));
    let expected = Term {
        source: "झाबुआ".into(),
        preferred: vec!["क".into(), "ख".into(), "ग".into()],
        forbidden: vec!["घ".into()],
        is_name: true,
        note: "ज़िला".into(),
        ..Term::default()
    };
    assert_eq!(terms("Hindi,Bhili,Forbidden,Name,Note\nझाबुआ,क; ख,घ,yes,ज़िला\nझाबुआ ,ग|क").unwrap(), [expected]);
    assert_eq!(terms("hin,bhb\n,क").unwrap_err().id, "format-term-missing");
    assert_eq!(terms("hin,mar\nघर,घर").unwrap_err().id, "format-no-renderings");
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
    let texts = prop::collection::vec(prop::option::of(text()), 3);
    (texts, "[-='07]{1,4}", text(), text()).prop_map(|(texts, id, note, draft)| Row {
        texts,
        id: Some(id),
        extra: vec![("=note".into(), note)],
        exported: Some(Exported { uid: "u".into(), revision: "r".into(), status: "new".into(), draft }),
        ..Row::default()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_string_survives_a_round_trip(original in prop::collection::vec(awkward_row(), 0..4), name in "a\\.[ct]sv") {
        let back: Vec<Row> = rows(&name, written(&name, &original)).into_iter().map(|row| Row { line: 0, ..row }).collect();
        prop_assert_eq!(back, original);
    }

    #[test]
    fn no_line_of_an_unquoted_tsv_is_lost(lines in prop::collection::vec("\"?क[\" ]?\t\"?ख\"?", 1..5)) {
        prop_assert_eq!(rows("a.tsv", format!("hin\tbhb\n{}", lines.join("\n"))).len(), lines.len());
    }

    #[test]
    fn any_text_gives_rows_in_order_or_a_message(body in "(hin|[\",;\t\r\n \u{FEFF}क।]){0,24}", name in "a\\.(csv|tsv|txt)") {
        match read(&name, body.as_bytes(), &CODES.map(Profile::of)) {
            Ok(rows) => prop_assert!(rows.is_sorted_by_key(|row| row.line)),
            Err(message) => prop_assert_ne!(message.to_string(), message.id),
        }
    }
}

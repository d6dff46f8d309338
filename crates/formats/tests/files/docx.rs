//! Word documents.

use std::io::{Cursor, read_to_string};

use halma_formats::Flaw;
use proptest::prelude::*;

use crate::support::*;

const BOLD: &str = "<w:b/>";
const FOOTNOTE: &str = "<w:r><w:footnoteReference w:id=\"1\"/></w:r>";

fn run(properties: &str, text: &str) -> String {
    let properties = if properties.is_empty() { String::new() } else { format!("<w:rPr>{properties}</w:rPr>") };
    format!("<w:r>{properties}<w:t xml:space=\"preserve\">{text}</w:t></w:r>")
}

fn body(paragraph: &str) -> String {
    format!(
        "<w:document><w:body><w:tbl><w:tr><w:tc><w:p><w:pPr><w:jc/></w:pPr>{paragraph}</w:p></w:tc></w:tr></w:tbl></w:body></w:document>"
    )
}

fn document(paragraph: &str) -> Vec<u8> {
    zipped(&[
        ("[Content_Types].xml", "<Types/>"),
        ("word/document.xml", &body(paragraph)),
        ("word/media/a.png", "picture"),
    ])
}

fn sources(bytes: &[u8]) -> Vec<String> {
    rows("a.docx", bytes).into_iter().map(|mut row| row.texts.remove(0).unwrap()).collect()
}

fn part(bytes: &[u8], name: &str) -> String {
    read_to_string(zip::ZipArchive::new(Cursor::new(bytes)).unwrap().by_name(name).unwrap()).unwrap()
}

#[track_caller]
fn assert_back(paragraph: &str, texts: &[Option<&str>], expected: &str) {
    let back = translated("a.docx", document(paragraph), texts).bytes;
    assert_eq!((part(&back, "word/document.xml"), part(&back, "word/media/a.png")), (body(expected), "picture".into()));
}

#[test]
fn runs_that_look_alike_make_no_tags() {
    let paragraph = [
        run("<w:lang w:bidi=\"hi-IN\"/><w:cs/>", "कुआँ सू"),
        "<w:proofErr/><w:bookmarkStart/>".into(),
        run("", "खा है। पानी "),
        run(BOLD, " "),
        run("<w:rFonts w:hint=\"cs\"/>", "लाओ।"),
    ];
    assert_eq!(sources(&document(&paragraph.concat())), ["कुआँ सूखा है।", "पानी  लाओ।"]);
}

#[test]
fn formatting_and_footnotes_follow_their_tags() {
    let paragraph =
        [run("", "कुआँ "), run(BOLD, "सूखा"), FOOTNOTE.into(), run("", " है। पानी लाओ।"), FOOTNOTE.into()].concat();
    assert_eq!(sources(&document(&paragraph)), [r#"कुआँ <g id="1">सूखा</g><x id="2"/> है।"#, "पानी लाओ।"]);
    let expected = [
        run("<w:b/><w:bCs/>", "Dry"),
        run("", " &amp; well"),
        FOOTNOTE.into(),
        run("", " "),
        run("", "पानी लाओ।"),
        FOOTNOTE.into(),
    ];
    assert_back(&paragraph, &[Some(r#"<g id="1">Dry</g> & well<x id="2"/>"#), None], &expected.concat());

    let careless = translated("a.docx", document(&paragraph), &[Some("Dry"), None]);
    assert_eq!(
        (part(&careless.bytes, "word/document.xml").matches(FOOTNOTE).count(), careless.flaws),
        (2, vec![(0, Flaw::Tags)])
    );
}

#[test]
fn links_and_fields_stay_whole() {
    let mark = |kind| format!("<w:r><w:fldChar w:fldCharType=\"{kind}\"/></w:r>");
    let page = [
        mark("begin"),
        "<w:r><w:instrText>PAGE</w:instrText></w:r>".into(),
        mark("separate"),
        run("", "3"),
        mark("end"),
    ]
    .concat();
    let link = |text| format!("<w:hyperlink r:id=\"a\">{}</w:hyperlink>", run("", text));
    let paragraph = [link("यह कड़ी देखो"), run("", " पन्ना "), page.clone()].concat();
    assert_eq!(sources(&document(&paragraph)), [r#"<g id="1">यह कड़ी देखो</g> पन्ना <x id="2"/>"#]);
    assert_back(&paragraph, &[Some(r#"<x id="2"/>: <g id="1">see</g>"#)], &[page, run("", ": "), link("see")].concat());
}

#[test]
fn tabs_part_sentences_and_deleted_text_is_not_one() {
    let paragraph = format!(
        "<w:r><w:t>नाम</w:t><w:tab/><w:t>गाँव</w:t></w:r><w:del><w:r><w:delText>पुराना</w:delText></w:r></w:del><w:ins>{}</w:ins>",
        run("", "\t…")
    );
    assert_eq!(sources(&document(&paragraph))[0], "नाम");
    assert!(!sources(&document(&paragraph)).concat().contains("पुराना"));
}

#[test]
fn a_text_box_is_one_row_and_both_its_copies_are_translated() {
    let text_box = |text| {
        let inside = format!("<w:txbxContent><w:p>{}</w:p></w:txbxContent>", run("", text));
        format!(
            "<w:r><mc:AlternateContent><mc:Choice>{inside}</mc:Choice><mc:Fallback>{inside}</mc:Fallback></mc:AlternateContent></w:r>"
        )
    };
    assert_back(&text_box("घर"), &[Some("Home")], &text_box("Home"));
}

#[test]
fn a_translation_of_kruti_dev_gets_a_unicode_font() {
    let font = "<w:rFonts w:ascii=\"Kruti Dev 010\"/>";
    let paragraph = [run(font, "Hkkjr "), run("", "(India)"), run(font, " ,d ns'k gSA")].concat();
    assert_eq!(sources(&document(&paragraph)), [r#"Hkkjr <latin id="1">(India)</latin> ,d ns'k gSA"#]);
    let back = part(&translated("a.docx", document(&paragraph), &[Some("भारत")]).bytes, "word/document.xml");
    assert!(back.contains("Nirmala UI") && !back.contains("Kruti"), "{back}");
}

#[test]
fn a_fault_names_its_part() {
    assert_refused("a.docx", document("<w:r>"), "in word/document.xml, line 1: the XML is broken");
    assert_refused("a.docx", zipped(&[("a.txt", "")]), "in [Content_Types].xml, the file is damaged");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn translating_each_sentence_as_itself_changes_no_sentence(
        pieces in prop::collection::vec((0..5_usize, "(कुआँ|सूखा| |। ){1,4}"), 0..8)
    ) {
        let piece = |(kind, text): &(usize, String)| match kind {
            0 => run(BOLD, text),
            1 => format!("<w:hyperlink>{}</w:hyperlink>", run("", text)),
            2 => format!("{FOOTNOTE}<w:bookmarkStart/>"),
            _ => run("", text),
        };
        let paragraph = run("", "क") + &pieces.iter().map(piece).collect::<String>();
        let before = sources(&document(&paragraph));
        let back = translated("a.docx", document(&paragraph), &before.iter().map(|text| Some(text.as_str())).collect::<Vec<_>>());
        let plain = |texts: &[String]| texts.iter().map(|text| halma_text::without_tags(text).into_owned()).collect::<Vec<_>>();
        prop_assert_eq!((plain(&sources(&back.bytes)), back.flaws), (plain(&before), vec![]));
        for kept in [FOOTNOTE, "<w:bookmarkStart/>"] {
            prop_assert_eq!(part(&back.bytes, "word/document.xml").matches(kept).count(), paragraph.matches(kept).count());
        }
    }
}

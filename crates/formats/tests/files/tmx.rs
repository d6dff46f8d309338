//! TMX.

use halma_formats::Row;
use halma_text::Layout;
use halma_text::corpus::Status;
use proptest::prelude::*;

use crate::support::*;

pub fn memory(units: &[&[(&str, &str)]]) -> String {
    let variant = |(tag, text): &(&str, &str)| format!("<tuv xml:lang=\"{tag}\"><seg>{text}</seg></tuv>");
    let units: String =
        units.iter().map(|unit| format!("<tu>{}</tu>\n", unit.iter().map(variant).collect::<String>())).collect();
    format!("<?xml version=\"1.0\"?>\n<tmx version=\"1.4\"><header/><body>\n{units}</body></tmx>")
}

#[test]
fn utf_16_reads_like_utf_8_with_or_without_its_mark() {
    let text = memory(&[&[("hi", "घर &amp; &#x0916;ेत"), ("bhb", "<![CDATA[घेर <]]>")]]);
    assert_eq!(pairs("a.tmx", &text), ["घर & खेत>घेर <"]);
    for bytes in utf16(&text) {
        assert_eq!(rows("a.tmx", &bytes), rows("a.tmx", &text));
        assert_eq!(rows("a.tmx", &bytes[2..]), rows("a.tmx", &text));
    }
}

#[test]
fn variants_are_found_by_any_tag_and_the_rest_are_reported() {
    let text = memory(&[&[("bhb", "क"), ("hi", "एक")], &[("HI-in", "दो"), ("mr", "दोन")], &[("mr", "तीन")]]);
    let contents = read("a.tmx", text, &Layout::default()).unwrap();
    assert_eq!((shown(&contents.items), contents.skipped), (vec!["एक>क".into(), "दो>".into()], 1));
    assert_eq!(contents.items[1].extra, [("mr".into(), "दोन".into())]);
    assert_eq!(contents.notes[0].to_string(), "line 5: there is no text in hin, only in: mr");
}

#[test]
fn codes_become_tags_and_tags_codes() {
    let text = memory(&[&[("hi", r#"<bpt i="1">&lt;b></bpt>घर<ept i="1">&lt;/b></ept><ph x="2">{\pict}</ph>"#)]]);
    let read = rows("a.tmx", text);
    assert_eq!(shown(&read), [r#"<b>घर</b><ph id="2"/>>"#]);
    let back = String::from_utf8(written("a.tmx", &read)).unwrap();
    assert!(back.contains(r#"<bpt i="1">&lt;b&gt;</bpt>घर<ept i="1">&lt;/b&gt;</ept><ph>"#), "{back}");
}

#[test]
fn an_unconfirmed_target_stays_out_of_a_memory() {
    let row =
        |status| Row {
            texts: vec![Some("घर".into()), Some("घेर".into())], status: Some(status), ..Row::default()
        };
    assert_eq!(pairs("a.tmx", written("a.tmx", &[row(Status::Editing), row(Status::Reviewed)])), ["घर>", "घर>घेर"]);
}

#[test]
fn a_control_character_costs_only_itself_and_is_reported() {
    let row =
        |line, target: &str| Row { line, texts: vec![Some("घर".into()), Some(target.into())], ..Row::default() };
    for name in ["a.tmx", "a.xlf"] {
        let (bytes, flawed) = written_as(name, &heading(), &[row(1, "क"), row(2, "ख\u{1}ग\u{B}घ"), row(3, "च")]);
        assert_eq!((pairs(name, bytes), flawed), (vec!["घर>क".into(), "घर>खग घ".into(), "घर>च".into()], vec![2]));
    }
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_cause() {
    let text = memory(&[&[("hi", "घर")], &[("hi", "खेत")]]);
    assert_refused("a.tmx", text.replace("खेत</seg>", "खेत"), "line 4: the XML is broken");
    assert_refused("a.tmx", text.replace("खेत", "क & ख"), "line 4: the XML is broken");
    assert_refused("a.tmx", text.replace("\"hi\"", "hi"), "line 3: the XML is broken");
    assert_refused("a.tmx", &text[..text.find("खेत").unwrap()], "line 4: <seg> is never closed");
    assert_refused("a.tmx", "<html/>", "line 1: this is not a file in the TMX format");
    assert_refused(
        "a.tmx",
        memory(&[&[("mr", "घर")]]),
        "nothing in the file can be imported. The first reason is at line 3",
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_text_survives_a_round_trip(source in "क(<b>|</b>|<br/>|\\{0\\}|[<>&\"' \r\n\t\u{200D}ाa]){0,10}", note in "[a<&\n]{0,4}क") {
        let extra = vec![("note".into(), note.clone()), ("page".into(), note)];
        let row = Row { id: Some("<7\"".into()), domain: Some("a&b".into()), texts: vec![Some(source), None, Some("x".into())], extra, ..Row::default() };
        let back = rows("a.tmx", written("a.tmx", std::slice::from_ref(&row))).remove(0);
        prop_assert_eq!(Row { line: 0, ..back }, row);
    }

    #[test]
    fn any_markup_gives_rows_or_a_message(body in "(<tu>|</tu>|<tuv lang='hi'>|</tuv>|<seg>|</seg>|<ph/>|</tmx>|<tmx/>|<!--|<!\\[CDATA\\[|[<>&;/क\"= ]){0,14}") {
        if let Err(message) = read("a.tmx", format!("<tmx>{body}"), &Layout::default()) {
            prop_assert_ne!(message.to_string(), message.id);
        }
    }
}

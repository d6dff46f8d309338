//! XLIFF 1.2 and 2.0.

use halma_formats::{Exported, Flaw, Heading, Row};
use halma_text::Layout;
use halma_text::corpus::Status;
use proptest::prelude::*;

use crate::support::*;

fn version_1(units: &str) -> String {
    format!(
        "<xliff version='1.2' xmlns:my='m'><file source-language='hi-IN' target-language='bhb'><!-- kept --><body>\n{units}</body></file></xliff>"
    )
}

fn version_2(unit: &str) -> String {
    format!(
        "<xliff version=\"2.0\" srcLang=\"hi\" trgLang=\"bhb\"><file id=\"f\">\n<unit id=\"u\">{unit}</unit></file></xliff>"
    )
}

#[track_caller]
fn back(original: &str, texts: &[Option<&str>]) -> String {
    String::from_utf8(translated("a.xlf", original, texts).bytes).unwrap()
}

#[test]
fn an_edited_target_has_its_new_text_and_one_real_tag() {
    let unit = |target| {
        format!(
            "<trans-unit id='1' my:a='b'><source>Give <x id='1' ctype='image'/> seeds</source>{target}<note>Short</note><my:own/></trans-unit>"
        )
    };
    let original = version_1(&unit("<target><x id='1' ctype='image'/> बीज लो</target>"));
    let read = rows("a.xlf", &original);
    assert_eq!(shown(&read), [r#"Give <x id="1"/> seeds><x id="1"/> बीज लो"#]);
    assert_eq!(read[0].extra, [("note".into(), "Short".into())]);
    let edited = version_1(&unit("<target state=\"translated\"><x id='1' ctype='image'/> बीज दो &lt;b&gt;</target>"));
    assert_eq!(back(&original, &[Some(r#"<x id="1"/> बीज दो <b>"#)]), edited);
    assert_eq!(back(&original, &[Some(r#"<x id="1"/> बीज लो"#)]), original);
    assert_eq!(translated("a.xlf", &original, &[Some("बीज दो")]).flaws, [(0, Flaw::Tags)]);
}

#[test]
fn states_are_read_and_units_not_for_translation_are_skipped() {
    let unit =
        |own, target| format!("<trans-unit id='1' {own}><source>क</source><target {target}>ख</target></trans-unit>");
    let units = [
        ("", ""),
        ("", "state='needs-review-translation'"),
        ("", "state='translated'"),
        ("approved='yes'", ""),
        ("translate='no'", ""),
    ];
    let contents =
        read("a.xlf", version_1(&units.map(|(own, target)| unit(own, target)).concat()), &Layout::default()).unwrap();
    let statuses: Vec<_> = contents.items.iter().map(|row| row.status).collect();
    assert_eq!(
        (statuses, contents.skipped),
        (vec![None, Some(Status::Editing), Some(Status::Confirmed), Some(Status::Reviewed)], 1)
    );
}

#[test]
fn a_segmented_unit_gets_a_target_with_the_same_marks() {
    let marks = |first, second| {
        format!("<g id='1'><mrk mtype='seg' mid='1'>{first}</mrk> <mrk mtype='seg' mid='2'>{second}</mrk></g>")
    };
    let unit = |target: &str| {
        version_1(&format!(
            "<trans-unit id='u'><source>एक। दो।</source><seg-source>{}</seg-source>{target}</trans-unit>",
            marks("एक।", "दो।")
        ))
    };
    assert_eq!(rows("a.xlf", unit("")).iter().map(|row| row.id.clone().unwrap()).collect::<Vec<_>>(), ["u/1", "u/2"]);
    let half = back(&unit(""), &[None, Some("ख")]);
    assert_eq!(half, unit(&format!("<target state=\"needs-translation\">{}</target>", marks("", "ख"))));
    assert_eq!(
        back(&half, &[Some("क"), None]),
        unit(&format!("<target state=\"needs-review-translation\">{}</target>", marks("क", "ख")))
    );
}

#[test]
fn trados_keeps_its_states_in_its_own_attributes() {
    let unit = |target, level| {
        version_1(&format!(
            "<trans-unit id='u'><source>क</source><seg-source><mrk mtype='seg' mid='1'>क</mrk></seg-source><target><mrk mtype='seg' mid='1'>{target}</mrk></target>\
         <sdl:seg-defs><sdl:seg id=\"1\" conf=\"{level}\"></sdl:seg></sdl:seg-defs></trans-unit>"
        ))
    };
    assert_eq!(rows("a.sdlxliff", unit("ख", "Draft"))[0].status, Some(Status::Editing));
    assert_eq!(back(&unit("ख", "Draft"), &[Some("ग")]), unit("ग", "Translated"));
}

#[test]
fn version_2_gains_a_target_language_and_holds_control_characters() {
    let original = version_2("<segment subState='my:a'><source>क <pc id='1'>ख</pc> </source></segment>")
        .replace(" trgLang=\"bhb\"", "");
    let expected = "<segment state=\"translated\"><source>क <pc id='1'>ख</pc> </source><target><pc id='1'>ग</pc><cp hex=\"0001\"/> </target></segment>";
    assert_eq!(back(&original, &[Some("<pc id=\"1\">ग</pc>\u{1}")]), version_2(expected));
    assert_eq!(pairs("a.xlf", version_2(expected)), ["क <pc id=\"1\">ख</pc>><pc id=\"1\">ग</pc>\u{1}"]);
}

#[test]
fn another_encoding_comes_back_as_utf_8() {
    let original = format!(
        "<?xml version='1.0' encoding='windows-1252'?>{}",
        version_1("<trans-unit id='1'><source>caf#</source></trans-unit>")
    );
    let original: Vec<u8> = original.bytes().map(|byte| if byte == b'#' { 0xE9 } else { byte }).collect();
    assert_eq!(pairs("a.xlf", translated("a.xlf", original, &[Some("चाय")]).bytes), ["café>चाय"]);
}

#[test]
fn an_invalid_file_is_refused_with_its_line_and_cause() {
    let refused = |unit, start: &str| assert_refused("a.xlf", version_2(unit), &format!("line 2: {start}"));
    refused("<ignorable><source/></ignorable>", "the unit has no <segment>");
    refused("<segment><target>क</target></segment>", "there must be exactly one <source>");
    refused("<segment state='done'><source>क</source></segment>", "the state \"done\"");
    refused(
        "<segment id='s'><source>क</source></segment><segment id='s'><source>ख</source></segment>",
        "the id \"s\" is used twice",
    );
    refused("<segment><source><ec startRef='1'/>क<sc id='1'/></source></segment>", "<ec> ends the code \"1\"");
    refused("<segment><source><ph id='1' dataRef='d'/></source></segment>", "a dataRef names \"d\"");
    refused("<segment><source><cp hex='zz'/></source></segment>", "the hex value \"zz\"");
    assert_refused("a.xlf", "<xliff version='2.0' srcLang='hi'/>", "line 1: the XLIFF has no <file>");
}

#[test]
fn a_new_file_names_its_rows_in_either_version() {
    let row = Row {
        id: Some("007".into()),
        domain: Some("farm".into()),
        texts: vec![Some("<b>घर</b>".into()), Some("घेर".into()), None],
        status: Some(Status::Reviewed),
        extra: vec![("note".into(), "Short".into())],
        exported: Some(Exported {
            uid: "u".into(),
            revision: "r".into(),
            status: "reviewed".into(),
            draft: String::new(),
        }),
        line: 0,
    };
    for xliff_2 in [false, true] {
        let (bytes, _) = written_as("a.xlf", &Heading { xliff_2, ..heading() }, std::slice::from_ref(&row));
        assert_eq!(Row { line: 0, ..rows("a.xlf", bytes).remove(0) }, row);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_is_typed_the_file_stays_valid_and_keeps_its_lone_codes(
        typed in r#"क(<pc id="[12]">|</pc>|<sc id="3"/>|<ec id="3"/>|<ph id="4"/>|[ <&ख]){0,10}"#
    ) {
        let original = version_2("<segment><source><pc id='1'>क<pc id='2'>ख</pc></pc><sc id='3'/>ग<ec startRef='3'/><ph id='4'/></source></segment>");
        let written = back(&original, &[Some(&typed)]);
        let target = &written[written.find("<target>").unwrap()..written.find("</target>").unwrap()];
        // As a source, where the order of codes is checked too.
        let again = rows("a.xlf", version_2(&format!("<segment>{}</source></segment>", target.replace("<target>", "<source>"))));
        let text = again[0].texts[0].as_deref().unwrap();
        prop_assert_eq!(["<sc ", "<ec ", "<ph "].map(|code| text.matches(code).count()), [1; 3]);
        prop_assert_eq!(text.matches('ख').count(), typed.matches('ख').count());
    }
}

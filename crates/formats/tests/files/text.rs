//! Running text, and line-aligned files.

use halma_formats::{language_in_name, read_lines, side_by_side};
use proptest::prelude::*;

use crate::support::*;

fn sentences(text: &str) -> Vec<(usize, String)> {
    rows("a.txt", text).into_iter().map(|mut row| (row.line, row.texts.remove(0).unwrap())).collect()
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
fn kruti_dev_is_cut_at_its_own_danda() {
    assert_eq!(pairs("a.txt", "Hkkjr ,d ns'k gSA ;g esjk ?kj gSA"), ["Hkkjr ,d ns'k gSA>", ";g esjk ?kj gSA>"]);
}

#[test]
fn a_text_comes_back_with_its_own_spacing() {
    let original = "\u{FEFF}खबर\r\n\r\n  एक।  दो। तीन।\r\n";
    let back = translated("a.txt", original, &[Some("News"), None, Some("Two, three."), Some("")]);
    assert_eq!(String::from_utf8(back.bytes).unwrap(), "\u{FEFF}News\r\n\r\n  एक।  Two, three.\r\n");
}

#[test]
fn a_name_can_say_its_language() {
    let found = ["train.hi", "news-ref.bhb.txt", "a.hin_Deva", "English.TXT", "delhi.txt", "hin.csv"]
        .map(|name| language_in_name(name, &languages()));
    assert_eq!(found, [Some((0, "train.")), Some((1, "news-ref.")), Some((0, "a.")), Some((2, "")), None, None]);
}

#[test]
fn aligned_files_pair_up_line_by_line_or_not_at_all() {
    let paired = |source: &str, target: &str| {
        let file = |name, text: &str| Some((name, read_lines(text.as_bytes()).unwrap()));
        side_by_side(vec![file("a.hin", source), file("a.bhb", target), None])
    };
    assert_eq!(
        shown(&paired("एक। दो।\r\n\r\nतीन\r\nचार\r\n", "क\n\n\nख\n\n").unwrap().items),
        ["एक। दो।>क", "तीन>", "चार>ख"]
    );
    assert!(paired("एक\nदो", "क").unwrap_err().to_string().starts_with("it has 2 lines, but a.bhb has 1"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn translating_each_sentence_as_itself_keeps_every_word(text in "क(गाँव |में |है। |\n|\r\n|  ){0,40}") {
        let same: Vec<_> = rows("a.txt", &text).into_iter().map(|mut row| row.texts.remove(0)).collect();
        let back = translated("a.txt", &text, &same.iter().map(Option::as_deref).collect::<Vec<_>>());
        let back = String::from_utf8(back.bytes).unwrap();
        prop_assert_eq!(back.split_whitespace().collect::<Vec<_>>(), text.split_whitespace().collect::<Vec<_>>());
    }
}

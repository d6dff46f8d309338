//! Texts that trip other tools up.

use std::sync::atomic::Ordering;

use halma_engine::{Advice, Error};

use super::*;

#[test]
fn every_sentence_and_line_of_a_cell_comes_back() {
    let (options, source) =
        (Options::new(Profile::of("eng"), "eng_Latn", "hin_Deva"), "Hello Ramu. The well is dry. Come tomorrow.");
    let seen = std::cell::RefCell::new(Vec::new());
    let guide = |sentence: &str| {
        seen.borrow_mut().push(sentence.to_owned());
        Advice::default()
    };
    assert_eq!(translation(Request { source, typed: "", guide: Some(&guide) }, &options).text, source);
    assert_eq!(*seen.borrow(), ["Hello Ramu.", "The well is dry.", "Come tomorrow."]);
    assert_eq!(draft(" घर में \r\n\r\n12.5 %\nपानी है। ").text, "घर मा\n12.5 %\nपानी से।");
    assert_eq!((draft(" ").text, draft(" ").cut_short), (String::new(), false));
}

#[test]
fn repetition_is_bounded_and_flagged() {
    let found = draft("हाँ हाँ हाँ हाँ हाँ हाँ");
    assert!(found.looped && found.text.split(' ').count() <= 12, "{found:?}");
    assert!(!draft("धीरे धीरे चलो।").looped);
}

#[test]
fn a_decoder_that_never_stops_is_bounded_and_flagged() {
    let never_end = |_: &[u32], amounts: &mut Vec<_>| amounts.push((tiny().end_token(), f32::NEG_INFINITY));
    let guide = |_: &str| Advice { bias: Some(Box::new(never_end)), ..Advice::default() };
    let found = translation(Request { source: "पानी लाओ।", typed: "", guide: Some(&guide) }, &options());
    assert!((found.looped || found.cut_short) && found.text.len() < 500, "{found:?}");
}

#[test]
fn the_model_gets_plain_quotes_and_dashes() {
    let curly = draft("She said, “Don’t go” — twice.");
    assert_eq!(curly, draft("She said, \"Don't go\" - twice."));
    assert_eq!(curly.unknown_letters, []);
}

#[test]
fn a_letter_that_the_vocabulary_lacks_is_kept_and_listed() {
    let found = draft("घर में ॺ है।");
    assert_eq!((found.text.as_str(), found.unknown_letters), ("घर मा ॺ से।", vec!['ॺ']));
}

#[test]
fn control_tokens_in_a_source_are_text() {
    for control in ["</s>", "hin_Deva"] {
        let found = draft(&format!("घर में {control} पानी है।"));
        assert!(found.text.starts_with("घर मा ") && found.text.ends_with(" पानी से।"), "{found:?}");
        assert!(tiny().encode(control).unwrap().iter().all(|&token| tiny().piece(token) != control));
    }
}

#[test]
fn a_draft_is_the_same_in_any_batch() {
    let mut sources = expected("sources");
    sources.extend(["".into(), "42".into(), "गाँव में पानी है ".repeat(120), "क".repeat(700)]);
    let sources: Vec<&str> = sources.iter().map(String::as_str).collect();
    for beams in [1, 3] {
        let drafts = |batch| {
            let mut drafts = vec![None; sources.len()];
            let mut emit = |number: usize, found| assert!(drafts[number].replace(found).is_none());
            tiny().translate(&sources, &Options { beams, batch: Some(batch), ..options() }, &GO_ON, &mut emit).unwrap();
            drafts.into_iter().map(Option::unwrap).collect::<Vec<_>>()
        };
        assert_eq!(drafts(1), drafts(9));
    }
}

#[test]
fn drafts_stream_in_order_and_a_cancel_stops_them() {
    let (cancel, mut emitted) = (AtomicBool::new(false), Vec::new());
    let result = tiny().translate(
        &["पानी लाओ।"; 1000],
        &Options { batch: Some(2), ..options() },
        &cancel,
        &mut |number, _| {
            emitted.push(number);
            cancel.store(true, Ordering::Relaxed);
        },
    );
    assert!(matches!(result, Err(Error::Cancelled)));
    assert_eq!(emitted, [0, 1]);
}

#[test]
fn impossible_options_are_refused() {
    for options in
        [Options { beams: 0, ..options() }, Options { beams: 17, ..options() }, Options { batch: Some(0), ..options() }]
    {
        assert!(matches!(tiny().translate(&["पानी"], &options, &GO_ON, &mut |_, _| {}), Err(Error::Options(_))));
    }
}

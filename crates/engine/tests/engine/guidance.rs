//! Typed words, advice, confidence and alternatives.

use halma_engine::Advice;
use proptest::prelude::*;

use super::*;

const SOURCE: &str = "किसान खेत में काम करता है। 25. पानी लाओ।";
const DRAFT: &str = "किसान खेत मा काम करता से। 25. पानी लाओ।";

fn completed(source: &str, typed: &str, beams: usize) -> Translation {
    translation(Request { source, typed, guide: None }, &Options { beams, ..options() })
}

#[test]
fn a_draft_goes_on_from_any_letter_of_itself() {
    for (end, _) in DRAFT.char_indices().chain([(DRAFT.len(), ' ')]) {
        for beams in [1, 3] {
            let found = completed(SOURCE, &DRAFT[..end], beams);
            assert_eq!((found.text.as_str(), found.cut_short), (DRAFT, false), "after {:?}", &DRAFT[..end]);
        }
    }
}

#[test]
fn typed_words_stay_exactly_as_typed() {
    assert_eq!(completed("बच्चे सुबह स्कूल जाते हैं।", "बच्\u{200D}चे  सुबह स्", 1).text, "बच्\u{200D}चे  सुबह स्कूल जाते हैं।");
    assert_eq!(completed("वार्या घर में है।", "वार्\u{200D}या", 1).text, "वार्\u{200D}या घर मा से।");
    assert_eq!(completed("गाँव में पानी है।", "गाँव में", 1).text, "गाँव में पानी से।");
}

#[test]
fn a_bias_brings_in_a_term_of_another_script_and_the_model_doubts_it() {
    let (term, first_word) = (tiny().encode("well").unwrap(), tiny().encode("गाँव").unwrap());
    let bias = |said: &[u32], amounts: &mut Vec<_>| {
        let spelled = said.strip_prefix(&first_word[..]).filter(|rest| term.starts_with(rest));
        amounts.extend(spelled.and_then(|rest| term.get(rest.len())).map(|&token| (token, 100.0)));
    };
    let guide = |_: &str| Advice { terms: vec!["well".into()], bias: Some(Box::new(bias)), ..Advice::default() };
    let found = translation(Request { source: "गाँव में पानी है।", typed: "", guide: Some(&guide) }, &options());
    assert!(found.text.starts_with("गाँव well"), "{found:?}");
    let confidences = &found.candidates[0].confidences;
    assert!(confidences[0] > 0.9 && confidences[1] < 0.1, "{confidences:?}");
}

#[test]
fn guesses_change_nothing() {
    let guide = |_: &str| Advice {
        guesses: vec!["किसान खेत मा आराम करता से।".into(), DRAFT.into()],
        ..Advice::default()
    };
    assert_eq!(translation(Request { source: SOURCE, typed: "", guide: Some(&guide) }, &options()), draft(SOURCE));
}

#[test]
fn beams_give_ranked_candidates() {
    let found = completed("गाँव में पानी है।", "", 4);
    assert!(found.candidates.len() > 1 && found.candidates[0].text == found.text);
    assert!(found.candidates.is_sorted_by(|one, other| one.score >= other.score && one.text != other.text));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
    #[test]
    fn any_prefix_is_kept_and_every_word_has_a_confidence(
        typed in "(किसान|खे|[क-ह]|[ा-्]|[a-c<“—(]|ॺ|\u{958}|\u{200D}|▁|।| | |\n){0,12}",
        beams in 1..3_usize,
    ) {
        for candidate in completed(SOURCE, &typed, beams).candidates {
            prop_assert!(candidate.text.starts_with(&typed) && !candidate.text.contains("<unk>"));
            prop_assert_eq!(candidate.confidences.len(), candidate.text.split_whitespace().count());
            prop_assert!(candidate.confidences.iter().all(|confidence| (0.0..=1.001).contains(confidence)));
        }
    }
}

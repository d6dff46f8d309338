//! The memory through its public functions. Target texts are made up for the tests; they are not a speaker's Bhili.

use halma_memory::{Basis, Memory};
use halma_text::{Profile, Term, key};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn memory_of(source: &str, target: &str, pairs: &[(&str, &str)]) -> Memory {
    let mut memory = Memory::new(&Profile::of(source), &Profile::of(target));
    for (id, (source, target)) in (0..).zip(pairs) {
        memory.learn(id, source, target);
    }
    memory
}

fn village() -> Memory {
    let pairs = [
        ("किसान खेत में है।", "करसाण खेतर मा से।"),
        ("कुएँ में पानी है।", "कुवा मा पाणी से।"),
        ("गाँव में 25 बकरियाँ और दो बैल हैं।", "गाम मा 25 बोकड़ी अने बे बळद से।"),
    ];
    memory_of("hin", "bhb", &pairs)
}

fn term(source: &str, target: &str) -> Term {
    Term { source: source.into(), preferred: vec![target.into()], ..Term::default() }
}

#[track_caller]
fn text(memory: &Memory, source: &str) -> String {
    memory.draft(source).expect("a draft").text
}

#[test]
fn three_pairs_are_enough_for_a_new_sentence() {
    let draft = village().draft("बैल और किसान (3.5, IIT) गाँव में हैं, रामू!").unwrap();
    assert_eq!((draft.text.as_str(), draft.basis), ("बळद अने करसाण (3.5, IIT) गाम मा से, रामू!", Basis::Words));
}

#[test]
fn the_source_is_never_passed_off_as_a_draft() {
    for source in ["सूरज निकला।", "25।", "", " "] {
        assert_eq!(village().draft(source), None);
    }
    assert_eq!(memory_of("hin", "bhb", &[]).draft("कुएँ में पानी है।"), None);
}

#[test]
fn the_newest_translation_of_the_same_key_is_the_draft() {
    let memory = memory_of("hin", "bhb", &[("पक्का घर", "पाको घेर"), ("पक्\u{200D}का घर", "पाक्\u{200D}को  घेर")]);
    let draft = memory.draft("पक्\u{200C}का घर ").unwrap();
    assert_eq!((draft.text.as_str(), draft.basis), ("पाक्\u{200D}को  घेर", Basis::Exact));
}

#[test]
fn a_close_match_is_mended() {
    let cases = [
        ("गाँव में 1,250 बकरियाँ और दो बैल हैं।", "गाम मा 1,250 बोकड़ी अने बे बळद से।"),
        ("खेत में 25 बकरियाँ और दो बैल हैं?", "खेतर मा 25 बोकड़ी अने बे बळद से?"),
        ("गाँव में 25 बकरियाँ और बैल हैं।", "गाम मा 25 बोकड़ी अने बळद से।"),
        ("आज गाँव में 25 बकरियाँ, और दो बैल हैं।", "आज गाम मा 25 बोकड़ी, अने बे बळद से।"),
    ];
    for (source, expected) in cases {
        let draft = village().draft(source).unwrap();
        assert_eq!(draft.text, expected);
        assert!(matches!(draft.basis, Basis::Fuzzy(75..100)), "{source}");
    }
}

#[test]
fn mending_follows_numbers_into_another_order_and_script() {
    let memory = memory_of("eng", "hin", &[("Bring 25 goats on day 3.", "दिन ३ को २५ बकरियाँ लाओ।")]);
    assert_eq!(text(&memory, "Bring 26 goats on day 3."), "दिन ३ को २६ बकरियाँ लाओ।");
}

#[test]
fn a_correction_replaces_what_its_pair_taught() {
    let mut memory = village();
    memory.learn(0, "किसान खेत में है।", "खेती वालो खेतर मा से।");
    assert_eq!(text(&memory, "किसान और बैल"), "खेती वालो अने बळद");
    assert_eq!(memory.renderings("किसान")[0], "खेती वालो");
    memory.forget(0);
    assert_eq!(text(&memory, "किसान और बैल"), "किसान अने बळद");
    assert_eq!((memory.len(), memory.matches("किसान खेत में है।", 90, 5)), (2, vec![]));
}

#[test]
fn a_checked_term_wins_and_an_unchecked_one_yields() {
    let mut memory = village();
    let unchecked = |source, target| Term { unchecked: true, ..term(source, target) };
    memory.set_terms(&[term("बैल", "ढांडो"), unchecked("किसान", "खेडु"), unchecked("के लिए", "हारू"), unchecked("के", "ना")]);
    assert_eq!(text(&memory, "किसान के बैल के लिए"), "करसाण ना ढांडो हारू");
    assert_eq!(text(&memory, "गाँव में 26 बकरियाँ और दो बैल हैं।"), "गाम मा 26 बोकड़ी अने बे ढांडो से।");
    memory.set_terms(&[Term { source: "बैल".into(), forbidden: vec!["बळद".into()], ..Term::default() }]);
    assert_eq!(text(&memory, "किसान और बैल"), "करसाण अने बैल");
}

#[test]
fn unknown_words_are_not_copied_into_another_script() {
    for target in ["hin", "xyz"] {
        let memory = memory_of("eng", target, &[("Water", "पानी"), ("goats", "बकरियाँ")]);
        assert_eq!(text(&memory, "Fetch water, 25 thin goats!"), "पानी, 25 बकरियाँ!");
    }
    let memory = memory_of("hin", "eng", &[("पानी", "water")]);
    assert_eq!(text(&memory, "ठंडा पानी।"), "Water.");
}

#[test]
fn recurring_words_are_proposed_until_the_glossary_has_them() {
    let pairs = [("we saw Jhabua today", "हमने झाबुआ देखा"), ("to Jhabua", "झाबुआ को"), ("in Jhabua", "झाबुआ में")];
    let mut memory = memory_of("eng", "hin", &pairs);
    let proposed: Vec<_> =
        memory.propose_terms(5).into_iter().map(|it| (it.source, it.target, it.pairs, it.is_name)).collect();
    assert_eq!(proposed, [("Jhabua".into(), "झाबुआ".into(), 3, true)]);
    assert_eq!(memory.usual_proposals().len(), 1);
    memory.set_terms(&[term("jhabua", "झाबुआ")]);
    assert_eq!(memory.propose_terms(5), []);
    assert_eq!(memory.usual_proposals(), []);
}

#[test]
fn near_identical_units_are_told_apart() {
    let mut memory = memory_of("hin", "bhb", &[]);
    memory.learn_all((0..1500).map(|n| (n, format!("गाँव {n} में पानी है।"), format!("गाम {n} मा पाणी से।"))).collect());
    memory.forget(1477);
    let found: Vec<_> =
        memory.matches("गाँव 777 में पानी है।", 70, 3).iter().map(|found| (found.id, found.score)).collect();
    assert_eq!(found, [(777, 100), (977, 95), (877, 95)]);
    assert_eq!(text(&memory, "गाँव 1477 में पानी है।"), "गाम 1477 मा पाणी से।");
}

#[test]
fn a_pair_too_long_to_align_still_matches() {
    let long = "पानी लाओ ".repeat(200);
    let memory = memory_of("hin", "bhb", &[(&long, "पाणी लाव")]);
    assert_eq!(memory.matches(&format!("{long}आज"), 70, 1)[0].score, 99);
    assert_eq!(memory.draft(&format!("{long}आज")), None);
}

#[test]
fn a_word_replaced_once_is_not_drafted_again_until_she_goes_back_to_it() {
    let mut memory = village();
    memory.learn_all((10..160).map(|n| (n, format!("कुएँ {n} में पानी है।"), format!("कुवा {n} मा पाणी से।"))).collect());
    memory.learn(200, "खेत में पानी है।", "खेतर मा जळ से।");
    memory.learn_correction(200, "खेतर मा पाणी से।");
    assert_eq!(text(&memory, "गाँव में पानी है।"), "गाम मा जळ से।");
    assert_eq!(text(&memory, "कुएँ 7 में पानी है।"), "कुवा 7 मा जळ से।");
    memory.learn(201, "पानी और बैल", "पाणी अने बळद");
    assert_eq!(text(&memory, "कुएँ 7 में पानी है।"), "कुवा 7 मा पाणी से।");
}

#[test]
fn a_correction_of_a_models_word_mends_its_next_translation() {
    let mut memory = memory_of("hin", "bhb", &[("खेत में पानी है।", "खेतर मा पाणी से।")]);
    memory.learn_correction(0, "खेतर मा नीर से।");
    let draft = memory.sentence("पानी लाओ!", &["नीर  लाव!".into()]).draft().unwrap();
    assert_eq!((draft.text.as_str(), draft.basis), ("पाणी  लाव!", Basis::Hint));
}

#[test]
fn a_reviewed_pair_outweighs_a_newer_one() {
    let mut memory = memory_of("hin", "bhb", &[("घर", "घेर"), ("बड़ा खेत", "मोटो खेतर"), ("बड़ा खेत", "मोटु खेतर")]);
    assert_eq!(text(&memory, "बड़ा घर"), "मोटु घेर");
    memory.set_reviewed(1, true);
    assert_eq!(text(&memory, "बड़ा घर"), "मोटो घेर");
}

#[test]
fn an_unseen_word_follows_the_sound_changes_and_the_script() {
    let pairs = [
        ("शहर", "सहर"),
        ("शरीर", "सरीर"),
        ("शाम", "साम"),
        ("शादी", "सादी"),
        ("शेर", "सेर"),
        ("शिकार", "सिकार"),
        ("घर", "घेर"),
    ];
    assert_eq!(text(&memory_of("hin", "bhb", &pairs), "शंकर घर"), "संकर घेर");
    assert_eq!(text(&memory_of("hin", "guj", &[("घर", "ઘર")]), "रामू घर"), "રામૂ ઘર");
}

#[test]
fn the_targets_word_order_is_learned() {
    let words = [("red", "rouge"), ("green", "vert"), ("wall", "mur"), ("roof", "toit"), ("boat", "bateau")];
    let phrases = [("red wall", "mur rouge"), ("red roof", "toit rouge"), ("green boat", "bateau vert")];
    assert_eq!(
        text(&memory_of("eng", "fra", &[words.repeat(8), phrases.repeat(3)].concat()), "red boat"),
        "bateau rouge"
    );
}

#[test]
fn a_completion_goes_on_from_anywhere() {
    let memory = village();
    let sentence = memory.sentence("बैल और किसान खेत में हैं।", &[]);
    let cases = [
        ("", Some("बळद अने करसाण खेतर मा से।")),
        ("बळद अने कर", Some("साण खेतर मा से।")),
        ("बळद अने क\u{200D}", Some("रसाण खेतर मा से।")),
        ("बळद अने", Some(" करसाण खेतर मा से।")),
        ("बळद  अने खेडु खे", Some("तर मा से।")),
        ("बळद अने करसाण खेतर मा से।", None),
    ];
    for (typed, rest) in cases {
        assert_eq!(sentence.complete(typed, &[]).as_deref(), rest, "{typed}");
    }
    assert!(!sentence.complete("बळद अने क", &["बळद अने करसाण खेतर".into()]).unwrap().starts_with("रसाण"));
    assert_eq!(memory.sentence("सूरज निकला।", &[]).complete("सू", &[]), None);
}

#[test]
fn the_typist_pays_for_each_letter_and_each_taking() {
    let memory = village();
    assert_eq!(memory.sentence("कुएँ में पानी है।", &[]).keystrokes("कुवा मा पाणी से।"), 1);
    assert_eq!(memory.sentence("सूरज", &[]).keystrokes("दाड़ो उग्यो"), 11);
    // Two words taken, and then a word that the memory lacks.
    assert_eq!(memory.sentence("कुएँ में पानी है।", &[]).keystrokes("कुवा मा जळ"), 4);
}

#[test]
fn a_drafts_words_are_explained() {
    let mut memory = village();
    memory.learn(3, "पानी में बैल है।", "पाणी मा ढांडो से।");
    let (source, draft) = ("रामू और बैल", "रामू अने बळद");
    let words = memory.sentence(source, &[]).explain(draft);
    let told: Vec<_> =
        words.iter().map(|word| (word.span.of(draft), word.source.unwrap().of(source), word.is_unsure)).collect();
    assert_eq!(told, [("रामू", "रामू", true), ("अने", "और", false), ("बळद", "बैल", false)]);
    assert_eq!(words[2].alternatives[0], "ढांडो");
}

#[test]
fn a_models_translation_is_reworked_only_while_that_pays() {
    let colours = ["लाल", "हरा", "नीला", "पीला", "काला"];
    let things = ["घर", "खेत", "बैल", "कपड़ा", "पत्ता", "फूल", "पानी"];
    let source = |n: usize| format!("{} {} {n}", colours[n % 5], things[n % 7]);
    let mut memory = memory_of("hin", "bhb", &[("घर", "घेर")]);
    let basis = |memory: &Memory| {
        memory.sentence("फूल पीला और हरा पत्ता", &["फुल पीळो अने लीलो पान".into()]).draft().unwrap().basis
    };
    assert_eq!(basis(&memory), Basis::Hint);
    memory.learn_all((0..150).map(|n| (n as u64, source(n), source(n).replace('ल', "ळ"))).collect());
    assert_eq!(basis(&memory), Basis::Words);
    // Now the model is always right, with more words than the memory could find a place for.
    for n in 150..190 {
        let target: Vec<_> =
            ('क'..='म').map(|letter| format!("{letter}{}", char::from_u32(0x915 + n as u32 % 37).unwrap())).collect();
        memory.learn(n as u64, &source(n), &target.join(" "));
        memory.learn_hints(n as u64, vec![target.join(" ")]);
        while memory.rehearse() {}
    }
    assert_eq!(basis(&memory), Basis::Hint);
}

/// Edits and the longer length, by the textbook table.
fn levenshtein(one: &str, other: &str) -> (usize, usize) {
    let [one, other] = [one, other].map(|text| key(text.trim()).chars().collect::<Vec<_>>());
    let mut row: Vec<usize> = (0..=other.len()).collect();
    for letter in &one {
        let mut diagonal = row[0];
        row[0] += 1;
        for place in 0..other.len() {
            let best = (diagonal + usize::from(*letter != other[place])).min(row[place].min(row[place + 1]) + 1);
            diagonal = std::mem::replace(&mut row[place + 1], best);
        }
    }
    (row[other.len()], one.len().max(other.len()))
}

/// Variations on one text, each made by replacing a few stretches of it.
fn similar_texts() -> impl Strategy<Value = Vec<String>> {
    let edit = (any::<prop::sample::Index>(), 0..12_usize, "[क-ङि \u{200D}\u{93C}\u{958}]{0,12}");
    let variations = prop::collection::vec(prop::collection::vec(edit, 0..6), 2..12);
    ("[क-म ािी]{0,12}|[क-म ािी]{0,200}", variations).prop_map(|(base, variations)| {
        let vary = |edits: Vec<(prop::sample::Index, usize, String)>| {
            let mut letters: Vec<char> = base.chars().collect();
            for (place, length, new) in edits {
                let start = place.index(letters.len() + 1);
                letters.splice(start..letters.len().min(start + length), new.chars());
            }
            letters.into_iter().chain(['।']).collect()
        };
        variations.into_iter().map(vary).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_index_ranks_as_a_full_scan_does(texts in similar_texts(), min_score in 0..=100_u8, limit in 1..5_usize) {
        let (query, sources) = texts.split_first().unwrap();
        let memory = memory_of("hin", "bhb", &sources.iter().map(|source| (source.as_str(), "क")).collect::<Vec<_>>());
        let mut scan: Vec<_> = sources.iter().map(|source| levenshtein(query, source)).zip(0_u64..).collect();
        scan.sort_by(|(one, one_id), (other, other_id)| (one.0 * other.1).cmp(&(other.0 * one.1)).then(other_id.cmp(one_id)));
        let scored = scan.iter().map(|&((edits, longer), id)| (id, (100 * (longer - edits) / longer) as u8));
        let expected: Vec<_> = scored.clone().filter(|&(_, score)| score >= min_score).take(limit).collect();
        let found: Vec<_> = memory.matches(query, min_score, limit).iter().map(|found| (found.id, found.score)).collect();
        let is_close = |(_, score): &&(u64, u8)| *score >= 70;
        prop_assert!(found.iter().filter(is_close).eq(expected.iter().filter(is_close)));
        prop_assert!(found.iter().all(|its| its.1 >= min_score && scored.clone().any(|scanned| scanned == *its)));
    }

    #[test]
    fn a_composed_draft_has_the_sources_numbers(
        pairs in prop::collection::vec((0..4_u64, "([कखग12,-] ){0,6}", "([चछज12,-] ){0,6}"), 0..8),
        source in "([कखगघ123,-] ){0,6}",
        typed in "[चछज1,( \u{200D}्-]{0,8}",
    ) {
        let mut memory = memory_of("hin", "bhb", &[]);
        memory.learn_all(pairs.clone());
        memory.learn_all(pairs);
        while memory.rehearse() {}
        let sentence = memory.sentence(&source, &[]);
        prop_assert!(sentence.keystrokes(&typed) <= typed.chars().count());
        prop_assert!(sentence.explain(&typed).iter().all(|word| !word.span.of(&typed).is_empty()));
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        if let Some(draft) = memory.draft(&source).filter(|draft| draft.basis == Basis::Words) {
            prop_assert_eq!(digits(&draft.text), digits(&source));
        }
    }
}

//! The Kruti Dev converter against another converter's output, and its detector against real text.

use halma_text::{Profile, from_kruti_dev, is_legacy_font};
use unicode_normalization::UnicodeNormalization;

use crate::corpora::{columns, corpora, lines};

#[test]
#[ignore = "reads ../shared"]
fn kruti_dev_converts_as_the_reference_does() {
    let converted = |typed: &str| from_kruti_dev(typed).nfc().collect::<String>();
    let pairs = columns("krutidev/pairs.tsv", 1, 2);
    let wrong: Vec<_> = pairs.iter().filter(|(typed, unicode)| !converted(typed).chars().eq(unicode.nfc())).collect();
    assert!(pairs.len() == 69 && wrong.is_empty(), "{wrong:?}");
}

#[test]
#[ignore = "reads ../shared"]
fn kruti_dev_is_told_from_english_and_romanised_hindi() {
    let is_legacy = |text: &String| is_legacy_font(text, &Profile::of("hin"));
    let typed: Vec<_> = columns("krutidev/pairs.tsv", 1, 2).into_iter().map(|pair| pair.0).collect();
    let (phrases, words): (Vec<_>, Vec<_>) = typed.into_iter().partition(|text| text.contains(' '));
    let found = |texts: &[String]| texts.iter().filter(|text| is_legacy(text)).count();
    println!(
        "recognised {} of {} phrases, {} of {} lone words",
        found(&phrases),
        phrases.len(),
        found(&words),
        words.len()
    );
    assert_eq!(found(&phrases), phrases.len());

    let pairs = [false, true].into_iter().flat_map(corpora).flat_map(|corpus| corpus.pairs);
    let sentences: Vec<_> = pairs.flat_map(<[String; 2]>::from).collect();
    assert_eq!(sentences.iter().filter(|text| is_legacy(text)).collect::<Vec<_>>(), Vec::<&String>::new());
    let romanised: Vec<_> = lines("xlit/crowd_transliterations.hi-en.txt")
        .iter()
        .filter_map(|line| Some(line.split_once('\t')?.0.to_owned()))
        .collect();
    println!(
        "mistook 0 of {} sentences, {} of {} romanised words",
        sentences.len(),
        found(&romanised),
        romanised.len()
    );
    assert!(found(&romanised) * 100 < romanised.len());
}

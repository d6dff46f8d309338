//! The bare engine against Transformers' greedy output, on the small Bhilali checkpoints in `../shared`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use halma_engine::{Model, Options, quantize};
use halma_eval::chrf_plus_plus;
use halma_text::Profile;
use unicode_normalization::UnicodeNormalization;

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

fn lines(path: &str) -> Vec<String> {
    fs::read_to_string(shared(path)).unwrap().lines().map(str::to_owned).collect()
}

fn test_column(column: usize) -> Vec<String> {
    lines("data/bhilali/test.tsv")[1..].iter().map(|row| row.split('\t').nth(column).unwrap().to_owned()).collect()
}

/// With the cleaning that the reference had.
fn translate(model: &Model, tag: &str) -> Vec<String> {
    let plain = |text: &String| {
        text.trim()
            .nfc()
            .collect::<String>()
            .replace(['“', '”'], "\"")
            .replace(['‘', '’'], "'")
            .replace(['—', '–'], "-")
    };
    let sources: Vec<String> = test_column(1).iter().map(plain).collect();
    let sources: Vec<&str> = sources.iter().map(String::as_str).collect();
    model.translate_bare(&sources, &Options::new(Profile::of("hin"), "hin_Deva", tag), 200).unwrap()
}

fn compare(checkpoint: &Path, adapter: Option<&Path>, tag: &str, reference: &str) {
    let (theirs, ours) = (lines(reference), translate(&Model::unquantized(checkpoint, adapter).unwrap(), tag));
    let equal = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours == theirs).count();

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("model");
    quantize(checkpoint, adapter, &file, &|_| {}, &AtomicBool::new(false)).unwrap();
    let score = |drafts: &[String]| chrf_plus_plus(drafts, &test_column(3));
    let (exact, quantized) = (score(&theirs), score(&translate(&Model::load(&file).unwrap(), tag)));
    println!("{reference}: {equal} of {} lines equal; chrF++ {exact:.2}, quantized {quantized:.2}", theirs.len());
    assert!(equal * 100 >= theirs.len() * 99);
    assert!((exact - quantized).abs() <= 0.3);
}

#[test]
#[ignore = "reads ../shared"]
fn a_full_fine_tune_translates_as_in_transformers() {
    compare(&shared("models/small-tuned"), None, "bhi_Deva", "models/reference/tuned.txt");
}

#[test]
#[ignore = "reads ../shared"]
fn a_base_with_an_adapter_translates_as_in_transformers() {
    compare(
        &shared("models/small-base"),
        Some(&shared("models/small-lora")),
        "bgc_Deva",
        "models/reference/base+lora.txt",
    );
}

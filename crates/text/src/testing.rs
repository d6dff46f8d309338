//! What this crate's property tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Short text made of the pieces that text handling trips over.
pub(crate) fn any_text() -> impl Strategy<Value = String> {
    let pieces = "क|ा|ि|्|ं|़|\u{958}|र|अ|पानी|डॉ|सौ|लाख|किलो|મા|a|É|İ|The|May|km|2|५|1999|.|,|।|?|!|\"|(|)|<b>|<|{|%|/|-|\
                  \u{200D}|\u{200B}|\u{301}|😀|\r\n|\u{A0}| | | | | | ";
    let piece = prop_oneof![
        20 => prop::sample::select(pieces.split('|').map(str::to_owned).collect::<Vec<_>>()),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

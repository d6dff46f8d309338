//! Makes a sentence look like NLLB's training text: Moses punctuation, no invisible characters, NFKC.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// Applied in order. Moses also turns a no-break space between digits into a point; that is left out, since it would
/// change the number.
const RULES: &[(&str, &str)] = &[
    // These sit inside words. One tokenizer would cut the word at them, and another would see an unknown letter.
    ("[\u{200C}\u{200D}\u{2060}\u{FEFF}\u{AD}]", ""),
    ("\u{A0}?«\u{A0}|«|\u{A0}»\u{A0}?|»|[„“”]", "\""),
    ("[`´‘‚’]", "'"),
    ("''", "\""),
    ("–", "-"),
    ("—", " - "),
    ("\u{A0}([%?!])", "$1"),
    (r"\(", " ("),
    (r"\)", ") "),
    (r"[\s\p{Cc}\p{Cf}]+", " "),
    (r"\) ([.!?,])", ")$1"),
    (r"\( ", "("),
    (r" ([):;])", "$1"),
    (r"(\d) %", "$1%"),
    (r#""([,.]+)"#, "$1\""),
];

pub fn clean(text: &str) -> String {
    static COMPILED: LazyLock<Vec<Regex>> =
        LazyLock::new(|| RULES.iter().map(|(pattern, _)| Regex::new(pattern).expect("a tested pattern")).collect());
    let rules = COMPILED.iter().zip(RULES);
    let text = rules.fold(text.to_owned(), |text, (pattern, (_, with))| pattern.replace_all(&text, *with).into_owned());
    text.trim().nfkc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleans_as_nllb_expects() {
        for (text, cleaned) in [
            ("She said, “Don’t go” — twice.", "She said, \"Don't go\" - twice."),
            ("«हाँ», 5–6 बार…", "\"हाँ,\" 5-6 बार..."),
            ("दाम( 5 % ) : ठीक ( है ) .", "दाम (5%): ठीक (है)."),
            ("पक्\u{200D}का पक्\u{200C}का", "पक्का पक्का"),
            (" एक\u{0}\tदो\u{200B}तीन ।\r\n", "एक दो तीन ।"),
            ("\u{958} ﬁ 10\u{A0}000", "\u{915}\u{93C} fi 10 000"),
        ] {
            assert_eq!(clean(text), cleaned);
        }
    }
}

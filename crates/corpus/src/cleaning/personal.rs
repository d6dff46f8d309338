//! Numbers and addresses that may identify a person. A false alarm costs one look, so the patterns are wide.

use std::sync::LazyLock;

use regex::Regex;

/// `\d` is a digit of any script, and `~` what may stand between two groups of them.
const PATTERNS: [&str; 9] = [
    // An email address, and a PAN.
    r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*",
    r"(?-u:\b)[A-Za-z]{5}[ -]?\d{4}[ -]?[A-Za-z](?-u:\b)",
    // Aadhaar, card and account numbers.
    r"\d{4}(?:~\d{4}){2,3}(?:[ -]\d{1,3})?",
    // Phone numbers, and any long run of digits.
    r"\+ ?\d(?:[ ().-]{0,2}\d){7,14}",
    r"\(?[0०૦](?:[ )-]{0,2}\d){9,10}",
    r"\d{9,}",
    r"\d{5}~\d{5}|\d{4}~\d{6}|\d{4}~\d{3}~\d{3}",
    r"\(?\d{3}\)?~\d{3}~\d{4}",
    r"[6-9६-९૬-૯](?:[ -]?\d){9}",
];

static FINDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&PATTERNS.join("|").replace('~', "[ ./–—-]{0,3}")).expect("a tested pattern"));

pub fn find(text: &str) -> Vec<String> {
    let is_digit = |letter: &char| match *letter {
        // Most letters are here, and need no look-up.
        '\u{900}'..'०' => false,
        _ => letter.is_numeric(),
    };
    if !text.contains('@') && text.chars().filter(is_digit).count() < 4 {
        return Vec::new();
    }
    FINDER.find_iter(text).map(|found| found.as_str().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn personal_data_is_found_and_other_numbers_are_not() {
        let phones = ["९८७६५ ४३२१०", "+91-98765-43210", "(0731) 2345678", "98765.43210", "98765 – 43210", "૯૮૭૬૫૪૩૨૧૦"];
        let others = ["ramu.k@example.org", "2345 6789 0123", "2345.6789.0123", "ABCDE1234F", "30211456789"];
        let all = [&phones[..], &others].concat();
        assert_eq!(find(&all.join(" और ")), all);
        assert_eq!(find("2019-2020 में 1,25,00,00,000 रुपये, 12-03-2021 को"), [""; 0]);
    }
}

//! Numbers and addresses that may identify a person. A false alarm costs one look, so the patterns are wide.

use std::sync::LazyLock;

use halma_text::{Message, western_digits};
use regex::Regex;

/// The first that fits names the find.
const PATTERNS: [(&str, &str); 5] = [
    ("email", r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*"),
    ("pan", r"(?-u:\b)[A-Za-z]{5}[ -]?[0-9]{4}[ -]?[A-Za-z](?-u:\b)"),
    (
        "phone",
        r"\+ ?[0-9](?:[ ().-]{0,2}[0-9]){7,14}|\(?0(?:[ )-]{0,2}[0-9]){9,10}|(?:91[ -]?)?[6-9](?:[ -]?[0-9]){9}|\(?[0-9]{3}[ ).-]{1,2}[0-9]{3}[ .-][0-9]{4}",
    ),
    ("aadhaar", r"[1-9][0-9]{3}(?:[ -]?[0-9]{4}){2}"),
    ("account", r"[0-9]{9,}|[0-9]{4}(?:[ -][0-9]{4}){2,3}(?:[ -][0-9]{1,3})?"),
];

static FINDERS: LazyLock<[(&str, Regex); 5]> = LazyLock::new(|| {
    let whole =
        |pattern| Regex::new(&format!("(?:^|[^0-9])({pattern})(?:$|[^0-9])")).expect("a test uses each pattern");
    PATTERNS.map(|(kind, pattern)| (kind, whole(pattern)))
});

pub fn find(text: &str) -> Option<Message> {
    let is_digit = |letter: &char| letter.is_ascii_digit() || ('०'..='९').contains(letter);
    if !text.contains('@') && text.chars().filter(is_digit).count() < 4 {
        return None;
    }
    let text = western_digits(text);
    FINDERS
        .iter()
        .find_map(|(kind, finder)| Some(Message::new(&format!("why-{kind}")).with("text", &finder.captures(&text)?[1])))
}

#[cfg(test)]
mod tests {
    #[test]
    fn personal_data_is_found_and_other_numbers_are_not() {
        let kind = |text| super::find(text).map(|why| why.id.replace("why-", "")).unwrap_or_default();
        let cases = [
            ("फ़ोन ९८७६५ ४३२१० पर", "phone"),
            ("call +91-98765-43210.", "phone"),
            ("(0731) 2345678", "phone"),
            ("लिखें ramu.k@example.org को", "email"),
            ("आधार 2345 6789 0123 है", "aadhaar"),
            ("पैन ABCDE1234F है", "pan"),
            ("खाता 30211456789012 में", "account"),
            ("2019-2020 में 1,25,00,00,000 रुपये, 12-03-2021 को", ""),
        ];
        assert_eq!(cases.map(|case| kind(case.0)), cases.map(|case| case.1));
    }
}

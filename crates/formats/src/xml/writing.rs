//! Text into XML, and changes into a file.

use std::ops::Range;

use super::Element;

/// Whether XML 1.0 can hold it at all.
pub(crate) fn is_allowed(character: char) -> bool {
    !matches!(character, '\0'..='\u{8}' | '\u{B}' | '\u{C}' | '\u{E}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}')
}

/// For content and for attributes in double quotes. False if a character had to be left out.
pub(crate) fn escape_into(xml: &mut String, text: &str) -> bool {
    let (mut is_whole, mut done) = (true, 0);
    // 0xEF starts the two characters at the end of the basic plane.
    let suspects =
        text.bytes().enumerate().filter(|(_, byte)| matches!(byte, ..0x20 | b'<' | b'>' | b'&' | b'"' | 0xEF));
    for (at, _) in suspects {
        let character = text[at..].chars().next().expect("each of those bytes starts a character");
        let replacement = match character {
            '<' => "&lt;",
            '>' => "&gt;",
            '&' => "&amp;",
            '"' => "&quot;",
            '\r' => "&#13;",
            _ if is_allowed(character) => continue,
            _ => {
                is_whole = false;
                if character.is_whitespace() { " " } else { "" }
            }
        };
        xml.extend([&text[done..at], replacement]);
        done = at + character.len_utf8();
    }
    xml.push_str(&text[done..]);
    is_whole
}

pub(crate) fn escaped(text: &str) -> String {
    let mut xml = String::new();
    escape_into(&mut xml, text);
    xml
}

/// Stretches of a file, none overlapping another, and what replaces each.
#[derive(Default)]
pub(crate) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replace(&mut self, range: Range<usize>, xml: String) {
        self.0.push((range, xml));
    }

    pub fn insert(&mut self, at: usize, xml: String) {
        self.replace(at..at, xml);
    }

    pub fn set_content(&mut self, element: &Element, xml: &str) {
        self.replace(element.outer.clone(), format!("{}{xml}{}", element.opening(), element.closing()));
    }

    /// See [`Element::opening_with`].
    pub fn set_attributes(&mut self, element: &Element, changes: &[(&str, Option<&str>)]) {
        let closing = if element.is_self_closing() { element.closing() } else { String::new() };
        self.replace(element.outer.start..element.inner.start, element.opening_with(changes) + &closing);
    }

    /// `xml` is the stretch of the file that starts at `start`.
    pub fn apply(mut self, xml: &str, start: usize) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut changed, mut done) = (String::with_capacity(xml.len()), 0);
        for (range, replacement) in &self.0 {
            changed.extend([&xml[done..range.start - start], replacement]);
            done = range.end - start;
        }
        changed + &xml[done..]
    }

    /// A whole file, in UTF-8 whatever it was in.
    pub fn into_file(mut self, file: &str) -> Vec<u8> {
        let declaration = file.find("?>").filter(|_| file.starts_with("<?xml ")).map(|end| &file[..end + 2]);
        if let Some(declaration) = declaration.filter(|declaration| !declaration.to_lowercase().contains("utf-8")) {
            self.replace(0..declaration.len(), r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned());
        }
        self.apply(file, 0).into_bytes()
    }
}

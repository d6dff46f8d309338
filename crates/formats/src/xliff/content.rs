//! What is inside a `<source>` or a `<target>`: text and inline codes, in either version.

use crate::inline::{Code, Piece, lone_tag, pieces};
use crate::xml::{Element, Node, escape_into, is_allowed};

/// Codes that enclose text to translate. Any other is one tag, whatever it holds.
const ENCLOSING: [&str; 3] = ["g", "pc", "mrk"];
/// Codes that end what another began.
const ENDINGS: [(&str, &str); 4] = [("ept", "bpt"), ("ex", "bx"), ("ec", "sc"), ("em", "sm")];

#[derive(Default)]
pub(super) struct Content<'e> {
    /// With the white space around it.
    padded: String,
    codes: Vec<Code<&'e Element<'e>>>,
    /// More than codes and white space.
    pub has_words: bool,
}

pub(super) struct Written {
    pub xml: String,
    pub has_sound_tags: bool,
    pub is_whole: bool,
}

impl<'e> Content<'e> {
    pub fn of(element: &'e Element<'e>) -> Self {
        let mut content = Self::default();
        content.add(element);
        content
    }

    pub fn text(&self) -> &str {
        self.padded.trim()
    }

    fn add(&mut self, element: &'e Element<'e>) {
        for node in &element.children {
            match node {
                Node::Text(text) => {
                    self.has_words |= !text.trim().is_empty();
                    self.padded.push_str(text);
                }
                Node::Element(code) if code.name == "cp" => self.padded.extend(code_point(code)),
                Node::Element(code) => self.add_code(code),
            }
        }
    }

    fn add_code(&mut self, element: &'e Element<'e>) {
        let id = ["startRef", "id", "mid"].into_iter().find_map(|name| element.attribute(name));
        let id = id.unwrap_or_else(|| (self.codes.len() + 1).to_string().into());
        let name = if element.name.bytes().all(|letter| letter.is_ascii_alphabetic()) { element.name } else { "x" };
        let code = if ENCLOSING.contains(&name) {
            Code::pair(name, &id, element)
        } else {
            let after =
                ENDINGS.iter().find(|(ending, _)| *ending == name).map(|(_, beginning)| lone_tag(beginning, &id));
            Code { after, ..Code::alone(name, &id, element) }
        };
        // An annotation marks up the source, and a translation need not have it.
        let code = Code { is_optional: name == "mrk", ..code };
        self.padded.push_str(&code.opener);
        let closer = code.closer.clone();
        self.codes.push(code);
        if let Some(closer) = closer {
            self.add(element);
            self.padded.push_str(&closer);
        }
    }

    /// An earlier target may have codes of its own, which a new one may keep.
    pub fn allow_codes_of(&mut self, target: Option<Self>) {
        for code in target.unwrap_or_default().codes {
            if self.codes.iter().all(|own| own.opener != code.opener) {
                self.codes.push(Code { is_optional: true, ..code });
            }
        }
    }

    /// A translation of this source, with the source's white space around it. See [`add_text`] for `version_2`.
    pub fn write(&self, translation: &str, version_2: Option<&str>) -> Written {
        let (pieces, has_sound_tags) = pieces(translation.trim(), &self.codes);
        let before = &self.padded[..self.padded.len() - self.padded.trim_start().len()];
        let after = &self.padded[self.padded.trim_end().len()..];
        let (mut xml, mut is_whole) = (String::new(), true);
        for piece in [Piece::Text(before)].into_iter().chain(pieces).chain([Piece::Text(after)]) {
            match piece {
                Piece::Text(text) => is_whole &= add_text(&mut xml, text, version_2),
                Piece::Alone(code) => xml.push_str(code.xml()),
                Piece::Open(code) => xml.push_str(&code.opening()),
                Piece::Close(code) => xml.push_str(&code.closing()),
            }
        }
        Written { xml, has_sound_tags, is_whole }
    }
}

pub(super) fn code_point(element: &Element) -> Option<char> {
    char::from_u32(u32::from_str_radix(&element.attribute("hex")?, 16).ok()?)
}

/// Version 2.0, whose elements' prefix is given, has an element for characters that XML lacks. False if one was lost.
pub(super) fn add_text(xml: &mut String, text: &str, version_2: Option<&str>) -> bool {
    let Some(prefix) = version_2 else { return escape_into(xml, text) };
    let mut done = 0;
    for (at, character) in text.char_indices().filter(|&(_, character)| !is_allowed(character)) {
        escape_into(xml, &text[done..at]);
        xml.push_str(&format!("<{prefix}cp hex=\"{:04X}\"/>", u32::from(character)));
        done = at + character.len_utf8();
    }
    escape_into(xml, &text[done..])
}

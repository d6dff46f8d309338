//! Reads one unit at a time, so that memory follows the largest unit and not the file.
//!
//! A DOCTYPE is passed over and only XML's five own entities are known, so nothing is ever fetched or expanded.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use halma_text::Message;
use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, Event};

use super::{Element, Node};
use crate::decode::{in_encoding, line_at, line_breaks};
use crate::limits;

/// By the rules of XML 1.0, appendix F.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    let encoding = match bytes {
        [b'<', 0, ..] => UTF_16LE,
        [0, b'<', ..] => UTF_16BE,
        // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
        _ => declared(bytes).map_or(UTF_8, Encoding::output_encoding),
    };
    in_encoding(bytes, encoding)
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let end = memchr::memmem::find(bytes.get(..200).unwrap_or(bytes), b"?>")?;
    let Ok(Event::Decl(declaration)) =
        quick_xml::Reader::from_str(str::from_utf8(&bytes[..end + 2]).ok()?).read_event()
    else {
        return None;
    };
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())
}

pub(crate) struct Reader<'a> {
    file: &'a str,
    events: quick_xml::Reader<&'a [u8]>,
    /// Where `events` began: after any stray marks and spaces, which it would not count.
    offset: usize,
    /// From the root down.
    open: Vec<Element<'a>>,
    /// The line at `counted`.
    line: usize,
    counted: usize,
}

enum Step<'a> {
    Opened,
    Closed(Element<'a>),
    Text(Cow<'a, str>),
    End,
}

impl<'a> Reader<'a> {
    /// Reads as far as the root, which must have one of these names for the file to be of this `kind`.
    pub fn new(file: &'a str, roots: &[&str], kind: &str) -> Result<Self, Message> {
        let body = file.trim_start_matches(|first: char| first == '\u{FEFF}' || first.is_whitespace());
        let (events, offset) = (quick_xml::Reader::from_str(body), file.len() - body.len());
        let mut reader = Self { file, events, offset, open: Vec::new(), line: 1, counted: 0 };
        let not_of_kind = |line: usize| Message::new("format-not-of-kind").with("line", line).with("kind", kind);
        loop {
            match reader.step()? {
                Step::Text(text) if text.trim().is_empty() => {}
                Step::Opened if roots.contains(&reader.root().name) => return Ok(reader),
                Step::Closed(root) if roots.contains(&root.name) => {
                    reader.open.push(root);
                    return Ok(reader);
                }
                Step::End => return Err(Message::new("format-empty")),
                _ => return Err(not_of_kind(reader.line)),
            }
        }
    }

    /// Until [`Self::next`] has given its last.
    pub fn root(&self) -> &Element<'a> {
        &self.open[0]
    }

    /// Of the unit read last, nearest first. They have their attributes but no children.
    pub fn ancestors(&self) -> impl Iterator<Item = &Element<'a>> {
        self.open.iter().rev()
    }

    /// The next element that has one of these names, with all that is in it.
    pub fn next(&mut self, names: &[&str]) -> Result<Option<Element<'a>>, Message> {
        // How many elements were open before the unit, once inside one.
        let (mut outside, mut nodes) = (None, 0);
        loop {
            let node = match self.step()? {
                Step::End => return Ok(None),
                Step::Opened => {
                    let depth = self.open.len() - 1;
                    outside = outside.or(names.contains(&self.open[depth].name).then_some(depth));
                    continue;
                }
                Step::Closed(element) if outside == Some(self.open.len()) => return Ok(Some(element)),
                Step::Closed(element) if outside.is_none() && names.contains(&element.name) => {
                    return Ok(Some(element));
                }
                Step::Closed(element) => Node::Element(element),
                Step::Text(text) => Node::Text(text),
            };
            if let Some((outside, parent)) = outside.zip(self.open.last_mut()) {
                parent.children.push(node);
                nodes += 1;
                if nodes > limits::XML_NODES {
                    let line = self.open[outside].line;
                    return Err(Message::new("format-unit-too-large")
                        .with("line", line)
                        .with("limit", limits::XML_NODES));
                }
            }
        }
    }

    fn step(&mut self) -> Result<Step<'a>, Message> {
        loop {
            let start = self.offset + self.events.buffer_position() as usize;
            let event = self.events.read_event();
            let end = self.offset + self.events.buffer_position() as usize;
            return Ok(
                match event.map_err(|error| self.broken(self.offset + self.events.error_position() as usize, error))? {
                    Event::Start(tag) => {
                        let element = self.element(start, end, tag.name().into_inner().len())?;
                        if self.open.len() == limits::NESTING {
                            return Err(Message::new("format-too-deep")
                                .with("line", element.line)
                                .with("limit", limits::NESTING));
                        }
                        self.open.push(element);
                        Step::Opened
                    }
                    Event::Empty(tag) => Step::Closed(self.element(start, end, tag.name().into_inner().len())?),
                    Event::End(_) => {
                        let mut element = self.open.pop().expect("quick-xml refuses an end tag that closes nothing");
                        (element.inner.end, element.outer.end) = (start, end);
                        Step::Closed(element)
                    }
                    Event::Text(text) => Step::Text(text.xml10_content()),
                    Event::CData(text) => Step::Text(text.xml10_content()),
                    Event::GeneralRef(reference) => Step::Text(self.resolve(&reference, start)?),
                    Event::Eof => match self.open.last().filter(|open| !open.is_self_closing()) {
                        Some(open) => {
                            return Err(Message::new("format-cut-short")
                                .with("line", open.line)
                                .with("name", open.name));
                        }
                        None => Step::End,
                    },
                    Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => continue,
                },
            );
        }
    }

    fn element(&mut self, start: usize, end: usize, name_length: usize) -> Result<Element<'a>, Message> {
        self.line += line_breaks(&self.file[self.counted..start]);
        self.counted = start;
        let full_name = &self.file[start + 1..][..name_length];
        let (prefix, name) = full_name.split_at(full_name.find(':').map_or(0, |colon| colon + 1));
        let (line, file) = (self.line, self.file);
        let element = Element { name, prefix, line, outer: start..end, inner: end..end, children: Vec::new(), file };
        for attribute in element.attributes() {
            let attribute = attribute.map_err(|error| self.broken(start, error))?;
            attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| self.broken(start, error))?;
        }
        Ok(element)
    }

    fn resolve(&self, reference: &BytesRef, place: usize) -> Result<Cow<'a, str>, Message> {
        if let Some(character) = reference.resolve_char_ref().map_err(|error| self.broken(place, error))? {
            return Ok(character.to_string().into());
        }
        resolve_xml_entity(reference).map(Cow::from).ok_or_else(|| {
            let name: String = reference.chars().take(40).collect();
            Message::new("format-entity").with("line", line_at(self.file, place)).with("name", name)
        })
    }

    fn broken(&self, place: usize, cause: impl ToString) -> Message {
        let cause: String = cause.to_string().chars().take(200).collect();
        Message::new("format-broken-xml").with("line", line_at(self.file, place)).with("cause", cause)
    }
}

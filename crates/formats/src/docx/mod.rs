//! Word documents. Reading and translating are one walk over the paragraphs, so they always meet the same sentences.

mod atoms;
mod sentence;
mod style;

use std::collections::HashMap;
use std::io::{Cursor, Write};

use halma_text::{Message, Profile};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::archive::{self, Archive, in_part};
use crate::row::Filling;
use crate::xml::{self, Edits, Element, Reader};
use crate::{Contents, Flaw, Row, not_written};
use atoms::Paragraph;
use sentence::Sentence;

const CONTENT_TYPES: &str = "[Content_Types].xml";
/// The parts that hold text, in the order that their rows come.
const PARTS: [&str; 6] = ["document.main", "footnotes", "endnotes", "header", "footer", "comments"];

pub(crate) fn read(bytes: &[u8], languages: &[Profile]) -> Result<Contents<Row>, Message> {
    let mut archive = archive::open(bytes)?;
    let mut walk = Walk::new(&languages[0], None);
    for name in text_parts(&mut archive)? {
        walk.part(&archive::part(&mut archive, &name)?).map_err(|cause| in_part(&name, cause))?;
    }
    let mut contents = Contents::default();
    for (paragraph, source) in walk.sources {
        contents.push(Row::of_source(paragraph, source, languages.len()))?;
    }
    Ok(contents)
}

pub(crate) fn translate(original: &[u8], source: &Profile, filling: &mut Filling) -> Result<Vec<u8>, Message> {
    let mut archive = archive::open(original)?;
    let mut walk = Walk::new(source, Some(filling));
    let mut changed = HashMap::new();
    for name in text_parts(&mut archive)? {
        let part = walk.part(&archive::part(&mut archive, &name)?).map_err(|cause| in_part(&name, cause))?;
        changed.extend(part.map(|part| (name, part)));
    }
    if changed.is_empty() {
        return Ok(original.to_vec());
    }
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(not_written)?;
        let name = part.name().map_err(not_written)?.into_owned();
        match changed.get(&name) {
            Some(bytes) => {
                writer.start_file(name, SimpleFileOptions::default()).map_err(not_written)?;
                writer.write_all(bytes).map_err(not_written)?;
            }
            None => writer.raw_copy_file(part).map_err(not_written)?,
        }
    }
    Ok(writer.finish().map_err(not_written)?.into_inner())
}

fn text_parts(archive: &mut Archive) -> Result<Vec<String>, Message> {
    let bytes = archive::part(archive, CONTENT_TYPES)?;
    let listed = || {
        let text = xml::decode(&bytes)?;
        let mut reader = Reader::new(&text, &["Types"], "DOCX")?;
        let mut parts = Vec::new();
        while let Some(part) = reader.next(&["Override"])? {
            let kind = part.attribute("ContentType").unwrap_or_default();
            let order = PARTS.iter().position(|name| kind.ends_with(&format!("wordprocessingml.{name}+xml")));
            parts.extend(order.zip(part.attribute("PartName").map(|name| name.trim_start_matches('/').to_owned())));
        }
        Ok(parts)
    };
    let mut parts = listed().map_err(|cause| in_part(CONTENT_TYPES, cause))?;
    // Some programs give every XML part the document's type by default, and list only the others.
    if parts.iter().all(|(order, _)| *order > 0) {
        parts.push((0, "word/document.xml".to_owned()));
    }
    parts.sort();
    parts.dedup();
    parts.retain(|(order, name)| *order == 0 || archive.index_for_name(name).is_some());
    Ok(parts.into_iter().map(|(_, name)| name).collect())
}

struct Walk<'w, 't> {
    language: &'w Profile,
    filling: Option<&'w mut Filling<'t>>,
    /// Each sentence met, with the number of its paragraph.
    sources: Vec<(usize, String)>,
    paragraphs: usize,
    /// Word stores a text box twice, the second time for older programs. The copy has no rows of its own.
    is_in_copy: bool,
    translated: HashMap<String, &'t str>,
}

impl<'w, 't> Walk<'w, 't> {
    fn new(language: &'w Profile, filling: Option<&'w mut Filling<'t>>) -> Self {
        Self { language, filling, sources: Vec::new(), paragraphs: 0, is_in_copy: false, translated: HashMap::new() }
    }

    /// The part translated, if that changes it.
    fn part(&mut self, bytes: &[u8]) -> Result<Option<Vec<u8>>, Message> {
        let text = xml::decode(bytes)?;
        let mut reader = Reader::new(&text, &["document", "footnotes", "endnotes", "hdr", "ftr", "comments"], "DOCX")?;
        let mut edits = Edits::default();
        while let Some(paragraph) = reader.next(&["p"])? {
            self.is_in_copy = reader.ancestors().any(|ancestor| ancestor.name == "Fallback");
            self.paragraph(&paragraph, &mut edits);
            crate::limits::check_rows(self.sources.len())?;
        }
        Ok((!edits.is_empty()).then(|| edits.into_file(&text)))
    }

    fn paragraph(&mut self, element: &Element, edits: &mut Edits) {
        self.paragraphs += 1;
        let number = self.paragraphs;
        let mut is_changed = false;
        let mut paragraph = Paragraph::of(element, &mut |object| {
            let mut inner = Edits::default();
            self.boxed_paragraphs(object, element.prefix, &mut inner);
            is_changed |= !inner.is_empty();
            inner.apply(object.xml(), object.outer.start)
        });
        let sentences = paragraph.cut(self.language);
        let (mut atoms, mut done) = (Vec::new(), 0);
        for range in sentences {
            let sentence = Sentence::of(&paragraph.atoms[range.clone()], self.language);
            let Some(translation) = self.translation(number, &sentence.text) else { continue };
            let (translated, is_sound) = sentence.translated(translation);
            if let Some(filling) = self.filling.as_mut().filter(|_| !self.is_in_copy) {
                filling.report(Flaw::Tags, !is_sound);
                filling.report(Flaw::Characters, !translation.chars().all(xml::is_allowed));
            }
            atoms.extend(paragraph.atoms[done..range.start].iter().cloned().chain(translated));
            (done, is_changed) = (range.end, true);
        }
        if is_changed {
            atoms.extend_from_slice(&paragraph.atoms[done..]);
            edits.set_content(element, &paragraph.write(&atoms));
        }
    }

    /// The paragraphs inside a drawing or a text box.
    fn boxed_paragraphs(&mut self, element: &Element, prefix: &str, edits: &mut Edits) {
        let was_in_copy = self.is_in_copy;
        self.is_in_copy |= element.name == "Fallback";
        for child in element.elements() {
            if child.name == "p" && child.prefix == prefix {
                self.paragraph(child, edits);
            } else {
                self.boxed_paragraphs(child, prefix, edits);
            }
        }
        self.is_in_copy = was_in_copy;
    }

    fn translation(&mut self, paragraph: usize, source: &str) -> Option<&'t str> {
        if self.is_in_copy {
            return self.translated.get(source).copied();
        }
        let Some(filling) = &mut self.filling else {
            self.sources.push((paragraph, source.to_owned()));
            return None;
        };
        let translation = &filling.take()?.text;
        self.translated.insert(source.to_owned(), translation);
        Some(translation)
    }
}

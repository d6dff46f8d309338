//! XLIFF 1.2 and 2.0. A file goes back as it came, with only the targets and states that changed written into it.

mod content;
mod fresh;
mod v1;
mod v2;

use std::borrow::Cow;

use halma_text::corpus::Status;
use halma_text::{Message, Profile};

use crate::languages::{Tags, xml_tag};
use crate::row::{Filling, NOTE, filled};
use crate::xml::{self, Edits, Element, Reader};
use crate::{Contents, Exported, Flaw, Row};
use content::Content;
pub(crate) use fresh::write;

/// What a translator works on: a whole unit, or one sentence of it.
struct Segment<'e> {
    /// Within the unit.
    id: Option<Cow<'e, str>>,
    source: &'e Element<'e>,
    target: Option<&'e Element<'e>>,
    status: Option<Status>,
}

/// A segment's new target.
struct Filled {
    xml: String,
    status: Status,
}

struct Unit<'e> {
    element: &'e Element<'e>,
    is_version_2: bool,
    /// The element that names the languages, and its attribute for the target.
    labelled: (&'e Element<'e>, &'static str),
    /// Which of the project's languages its targets are in; `None` for one that the project lacks.
    target_language: Option<usize>,
    segments: Vec<Segment<'e>>,
}

/// Calls `each` with every unit, or with why it is skipped.
fn units(
    text: &str,
    languages: &[Profile],
    mut each: impl FnMut(Result<Unit, Message>) -> Result<(), Message>,
) -> Result<(), Message> {
    let mut reader = Reader::new(text, &["xliff"], "XLIFF")?;
    let (root_line, version) = (reader.root().line, reader.root().attribute("version").unwrap_or_default());
    let is_version_2 = version.starts_with('2');
    let (mut tags, mut rules, mut is_empty) = (Tags::new(languages), v2::Rules::default(), true);
    while let Some(element) = reader.next(&[if is_version_2 { "unit" } else { "trans-unit" }])? {
        is_empty = false;
        let file = reader
            .ancestors()
            .find(|ancestor| ancestor.name == "file")
            .ok_or_else(|| invalid(&element, "xliff-no-file"))?;
        let (labelled, [source_name, target_name], segments) = if is_version_2 {
            rules.check(&element, file, reader.root())?;
            (reader.root(), ["srcLang", "trgLang"], v2::segments(&element))
        } else {
            (file, ["source-language", "target-language"], v1::segments(&element)?)
        };
        let source = labelled.attribute(source_name).unwrap_or_default();
        let translate =
            [&element].into_iter().chain(reader.ancestors()).find_map(|element| element.attribute("translate"));
        let skipped = |id| Message::new(id).with("line", element.line);
        if !source.is_empty() && tags.position(&source) != Some(0) {
            each(Err(skipped("skipped-other-source").with("found", source.as_ref()).with("code", &languages[0].code)))?;
        } else if translate.is_some_and(|translate| translate == "no") {
            if segments.iter().any(|segment| Content::of(segment.source).has_words) {
                each(Err(skipped("skipped-not-for-translation")))?;
            }
        } else {
            let target = labelled.attribute(target_name).filter(|tag| !tag.is_empty());
            let target_language = target.map_or(Some(1), |tag| tags.position(&tag)).filter(|&language| language > 0);
            each(Ok(Unit {
                element: &element,
                is_version_2,
                labelled: (labelled, target_name),
                target_language,
                segments,
            }))?;
        }
    }
    if is_empty { Err(Message::new("xliff-no-unit").with("line", root_line)) } else { Ok(()) }
}

fn invalid(element: &Element, id: &str) -> Message {
    Message::new(id).with("line", element.line)
}

pub(crate) fn read(bytes: &[u8], languages: &[Profile]) -> Result<Contents<Row>, Message> {
    let mut contents = Contents::default();
    units(&xml::decode(bytes)?, languages, |unit| match unit {
        Ok(unit) => add_rows(&unit, languages, &mut contents),
        Err(reason) => {
            contents.skip(reason);
            Ok(())
        }
    })?;
    Ok(contents)
}

fn add_rows(unit: &Unit, languages: &[Profile], contents: &mut Contents<Row>) -> Result<(), Message> {
    if unit.target_language.is_none() {
        let found = unit.labelled.0.attribute(unit.labelled.1).unwrap_or_default();
        contents
            .note(Message::new("xliff-other-target").with("found", found.as_ref()).with("code", &languages[1].code));
    }
    let own = |name| unit.element.attribute(&format!("{}:{name}", fresh::PREFIX)).map(Cow::into_owned);
    let unit_id = unit.element.attribute("id").unwrap_or_default();
    for (segment, number) in unit.segments.iter().zip(1..) {
        let source = Content::of(segment.source);
        if !source.has_words {
            continue;
        }
        let mut row = Row::of_source(segment.source.line, source.text().to_owned(), languages.len());
        if let Some((language, target)) = unit.target_language.zip(segment.target) {
            // Trados fills an untranslated target with the source's tags.
            let target = Content::of(target);
            row.texts[language] = target.has_words.then(|| target.text().to_owned());
            row.status = segment.status.filter(|_| language == 1);
        }
        for note in unit.element.all("notes").chain([unit.element]).flat_map(|notes| notes.all("note")) {
            row.add_extra(NOTE, note.text().trim());
        }
        if unit.segments.len() > 1 {
            row.id = Some(format!("{unit_id}/{}", segment.id.clone().unwrap_or_else(|| number.to_string().into())));
        } else if let Some(uid) = own("uid") {
            let (revision, status) = (own("revision").unwrap_or_default(), own("status").unwrap_or_default());
            (row.id, row.domain) = (own("id"), own("domain"));
            row.exported = Some(Exported { uid, revision, status, draft: String::new() });
        } else {
            row.id = filled(unit_id.to_string());
        }
        contents.push(row)?;
    }
    Ok(())
}

pub(crate) fn translate(original: &[u8], languages: &[Profile], filling: &mut Filling) -> Result<Vec<u8>, Message> {
    let text = xml::decode(original)?;
    let (mut edits, mut labelled_at) = (Edits::default(), None);
    units(&text, languages, |unit| {
        let Ok(unit) = unit else { return Ok(()) };
        let filled: Vec<_> = unit.segments.iter().map(|segment| fill(&unit, segment, filling)).collect();
        if filled.iter().all(Option::is_none) {
            return Ok(());
        }
        let (labelled, attribute) = unit.labelled;
        let is_unlabelled = labelled.attribute(attribute).is_none_or(|tag| tag.is_empty());
        if is_unlabelled && labelled_at.replace(labelled.outer.start) != Some(labelled.outer.start) {
            edits.set_attributes(labelled, &[(attribute, Some(&xml::escaped(xml_tag(&languages[1].code))))]);
        }
        let write = if unit.is_version_2 { v2::write } else { v1::write };
        write(unit.element, &unit.segments, &filled, &mut edits);
        Ok(())
    })?;
    Ok(if edits.is_empty() { original.to_vec() } else { edits.into_file(&text) })
}

/// `None` if the file says it all already.
fn fill(unit: &Unit, segment: &Segment, filling: &mut Filling) -> Option<Filled> {
    let mut source = Content::of(segment.source);
    let translation = source.has_words.then(|| filling.take())??;
    let old = segment.target.map(Content::of);
    if old.as_ref().is_some_and(|old| old.text() == translation.text.trim()) {
        let has_risen = translation.status > segment.status.unwrap_or(Status::Confirmed);
        let target = segment.target.filter(|_| has_risen)?;
        return Some(Filled { xml: target.slice(target.inner.clone()).to_owned(), status: translation.status });
    }
    source.allow_codes_of(old);
    let written = source.write(&translation.text, unit.is_version_2.then_some(segment.source.prefix));
    filling.report(Flaw::Tags, !written.has_sound_tags);
    filling.report(Flaw::Characters, !written.is_whole);
    Some(Filled { xml: written.xml, status: translation.status })
}

/// The white space before an element, so that a new one after it lines up.
fn indent<'a>(element: &Element<'a>) -> &'a str {
    let before = element.slice(0..element.outer.start);
    &before[before.trim_end().len()..]
}

//! Units of XLIFF 1.2, with the states that Trados and memoQ keep in attributes of their own.

use halma_text::Message;
use halma_text::corpus::Status;

use super::content::Content;
use super::{Filled, Segment, indent, invalid};
use crate::xml::{Edits, Element};

fn marks<'e>(element: &'e Element<'e>) -> Vec<&'e Element<'e>> {
    element.find(|child| child.name == "mrk" && child.is("mtype", "seg"))
}

pub(super) fn segments<'e>(unit: &'e Element<'e>) -> Result<Vec<Segment<'e>>, Message> {
    let source = unit
        .child("source")
        .filter(|_| unit.all("source").count() == 1)
        .ok_or_else(|| invalid(unit, "xliff-one-source"))?;
    let target = unit.child("target");
    let (sources, targets) =
        (unit.child("seg-source").map(marks).unwrap_or_default(), target.map(marks).unwrap_or_default());
    let is_translated_whole = targets.is_empty() && target.is_some_and(|target| Content::of(target).has_words);
    if sources.is_empty() || is_translated_whole {
        return Ok(vec![Segment { id: None, source, target, status: status(unit) }]);
    }
    let segment = |source: &'e Element<'e>| {
        let id = source.attribute("mid");
        let target = targets.iter().copied().find(|target| target.attribute("mid") == id);
        let status = trados_segment(unit, source).map(trados_status).or_else(|| status(unit));
        Segment { id, source, target, status }
    };
    Ok(sources.into_iter().map(segment).collect())
}

fn status(unit: &Element) -> Option<Status> {
    let of_target = |name| unit.child("target")?.attribute(name);
    let is_offered = of_target("state-qualifier").is_some_and(|how| how.contains("suggestion") || how == "fuzzy-match");
    match (of_target("state").as_deref(), unit.attribute("mq:status").as_deref()) {
        _ if unit.is("approved", "yes") => Some(Status::Reviewed),
        (Some("signed-off" | "final"), _) => Some(Status::Reviewed),
        (Some("translated"), _) => Some(Status::Confirmed),
        (Some(state), _) if state == "new" || state.starts_with("needs-") => Some(Status::Editing),
        (_, Some("NotStarted" | "PreTranslated" | "PartiallyEdited" | "MachineTranslated")) => Some(Status::Editing),
        _ => is_offered.then_some(Status::Editing),
    }
}

pub(super) fn state(status: Option<Status>) -> &'static str {
    match status {
        Some(Status::Reviewed) => "signed-off",
        Some(Status::Confirmed) => "translated",
        Some(Status::Editing | Status::Rejected) => "needs-review-translation",
        _ => "needs-translation",
    }
}

fn trados_segment<'e>(unit: &'e Element<'e>, mark: &Element) -> Option<&'e Element<'e>> {
    // A split segment is "1 a" in one place and "1_x0020_a" in the other.
    let id = mark.attribute("mid")?.replace("_x0020_", " ");
    unit.child("seg-defs")?.all("seg").find(|segment| segment.is("id", &id))
}

fn trados_status(segment: &Element) -> Status {
    match segment.attribute("conf").as_deref() {
        Some("Translated") => Status::Confirmed,
        Some("ApprovedTranslation" | "ApprovedSignOff") => Status::Reviewed,
        _ => Status::Editing,
    }
}

fn trados_level(status: Status) -> &'static str {
    match status {
        Status::Reviewed => "ApprovedTranslation",
        Status::Confirmed => "Translated",
        Status::Rejected => "RejectedTranslation",
        _ => "Draft",
    }
}

pub(super) fn write(unit: &Element, segments: &[Segment], filled: &[Option<Filled>], edits: &mut Edits) {
    let content = match filled {
        [Some(whole)] if segments[0].source.name == "source" => whole.xml.clone(),
        _ => marked_target(unit, segments, filled),
    };
    let mut changes = Vec::new();
    if unit.child("seg-defs").is_some() {
        for (segment, filled) in segments.iter().zip(filled) {
            if let Some((definition, filled)) = trados_segment(unit, segment.source).zip(filled.as_ref()) {
                edits.set_attributes(definition, &[("conf", Some(trados_level(filled.status)))]);
            }
        }
    } else {
        // A unit has one state, so its least finished segment decides.
        let statuses = segments.iter().zip(filled).filter(|(segment, _)| Content::of(segment.source).has_words).map(
            |(segment, filled)| {
                let old = segment
                    .target
                    .filter(|&target| Content::of(target).has_words)
                    .map(|_| segment.status.unwrap_or(Status::Confirmed));
                filled
                    .as_ref()
                    .map(|filled| filled.status)
                    .or(old)
                    .map(|status| if status.is_done() { status } else { Status::Editing })
            },
        );
        let status = statuses.min().flatten();
        changes = vec![("state", Some(state(status))), ("state-qualifier", None)];
        if unit.attribute("approved").is_some() {
            edits.set_attributes(
                unit,
                &[("approved", Some(if status == Some(Status::Reviewed) { "yes" } else { "no" }))],
            );
        }
    }
    if let Some(target) = unit.child("target") {
        edits.replace(target.outer.clone(), target.opening_with(&changes) + &content + &target.closing());
    } else if let Some(last) = unit.child("seg-source").or(unit.child("source")) {
        let state = changes
            .first()
            .and_then(|(_, state)| *state)
            .map(|state| format!(" state=\"{state}\""))
            .unwrap_or_default();
        edits.insert(
            last.outer.end,
            format!("{}<{prefix}target{state}>{content}</{prefix}target>", indent(last), prefix = last.prefix),
        );
    }
}

/// The old target if it has a mark for every segment, else the source's marks, each with its translation.
fn marked_target(unit: &Element, segments: &[Segment], filled: &[Option<Filled>]) -> String {
    let mut marked: Vec<_> = segments.iter().filter_map(|segment| Some(segment.target?.outer.start)).collect();
    marked.sort_unstable();
    marked.dedup();
    let has_all_marks = marked.len() == segments.len();
    let frame = unit.child(if has_all_marks { "target" } else { "seg-source" }).expect("the marks were found in it");
    let mut edits = Edits::default();
    for (segment, filled) in segments.iter().zip(filled) {
        let old = segment.target.map_or("", |target| target.slice(target.inner.clone()));
        match (segment.target.filter(|_| has_all_marks), filled) {
            (Some(_), None) => {}
            (mark, _) => {
                edits.set_content(mark.unwrap_or(segment.source), filled.as_ref().map_or(old, |filled| &filled.xml))
            }
        }
    }
    edits.apply(frame.slice(frame.inner.clone()), frame.inner.start)
}

//! Units of XLIFF 2.0, and the rules of its core that a reader must be able to rely on.

use std::collections::HashSet;

use halma_text::Message;
use halma_text::corpus::Status;

use super::content::code_point;
use super::{Filled, Segment, indent, invalid};
use crate::xml::{Edits, Element};

const STATES: [(&str, Status); 4] = [
    ("initial", Status::Editing),
    ("translated", Status::Confirmed),
    ("reviewed", Status::Reviewed),
    ("final", Status::Reviewed),
];

fn status(segment: &Element) -> Option<Status> {
    STATES.iter().find(|(state, _)| segment.is("state", state)).map(|&(_, status)| status)
}

pub(super) fn state(status: Option<Status>) -> &'static str {
    STATES.iter().find(|(_, known)| Some(*known) == status).unwrap_or(&STATES[0]).0
}

/// Of a unit that has passed the [`Rules`].
pub(super) fn segments<'e>(unit: &'e Element<'e>) -> Vec<Segment<'e>> {
    let segment = |segment: &'e Element<'e>| {
        let (source, target) = (segment.child("source")?, segment.child("target"));
        Some(Segment { id: segment.attribute("id"), source, target, status: status(segment) })
    };
    unit.all("segment").filter_map(segment).collect()
}

pub(super) fn write(unit: &Element, segments: &[Segment], filled: &[Option<Filled>], edits: &mut Edits) {
    for ((element, segment), filled) in unit.all("segment").zip(segments).zip(filled) {
        let Some(Filled { xml, status }) = filled else { continue };
        // A sub-state belongs to the state that it was set with.
        edits.set_attributes(element, &[("state", Some(state(Some(*status)))), ("subState", None)]);
        if let Some(target) = segment.target {
            edits.set_content(target, xml);
        } else {
            let (source, prefix) = (segment.source, segment.source.prefix);
            let space =
                source.attribute("xml:space").map(|space| format!(" xml:space=\"{}\"", crate::xml::escaped(&space)));
            edits.insert(
                source.outer.end,
                format!("{}<{prefix}target{}>{xml}</{prefix}target>", indent(source), space.unwrap_or_default()),
            );
        }
    }
}

#[derive(Default)]
pub(super) struct Rules {
    /// The units met so far, by the place of their file and their id.
    units: HashSet<(usize, String)>,
}

impl Rules {
    pub fn check(&mut self, unit: &Element, file: &Element, root: &Element) -> Result<(), Message> {
        let needed = |element: &Element, name| {
            element
                .attribute(name)
                .map(String::from)
                .ok_or_else(|| invalid(element, "xliff-attribute-missing").with("name", name))
        };
        let twice = |element, id: &str| invalid(element, "xliff-id-twice").with("id", id);
        needed(root, "srcLang")?;
        let id = needed(unit, "id")?;
        if !self.units.insert((file.outer.start, id.clone())) {
            return Err(twice(unit, &id));
        }
        unit.child("segment").ok_or_else(|| invalid(unit, "xliff-no-segment"))?;

        let data: Vec<_> =
            unit.all("originalData").flat_map(|all| all.all("data")).filter_map(|data| data.attribute("id")).collect();
        let (mut ids, mut begun) = (HashSet::new(), HashSet::new());
        for part in unit.elements().filter(|part| matches!(part.name, "segment" | "ignorable")) {
            if let Some(id) = part.attribute("id").filter(|id| !ids.insert(id.clone())) {
                return Err(twice(part, &id));
            }
            if let Some(state) = part.attribute("state").filter(|_| status(part).is_none()) {
                return Err(invalid(part, "xliff-bad-state").with("state", state.as_ref()));
            }
            if part.all("source").count() != 1 || part.all("target").count() > 1 {
                return Err(invalid(part, "xliff-one-source"));
            }
            part.child("target").map(|_| needed(root, "trgLang")).transpose()?;
            for side in part.elements() {
                // Targets may be in another order than their sources, so only a source's ends must follow their starts.
                check_codes(side, &data, (side.name == "source").then_some(&mut begun))?;
            }
        }
        Ok(())
    }
}

fn check_codes(
    element: &Element,
    data: &[impl AsRef<str>],
    mut begun: Option<&mut HashSet<String>>,
) -> Result<(), Message> {
    for code in element.elements() {
        let mut references =
            ["dataRef", "dataRefStart", "dataRefEnd"].into_iter().filter_map(|name| code.attribute(name));
        if let Some(id) = references.find(|id| data.iter().all(|known| known.as_ref() != id)) {
            return Err(invalid(code, "xliff-no-data").with("id", id.as_ref()));
        }
        match (code.name, &mut begun) {
            ("cp", _) if code_point(code).is_none() => {
                return Err(invalid(code, "xliff-bad-code-point")
                    .with("hex", code.attribute("hex").unwrap_or_default().as_ref()));
            }
            ("sc" | "sm", Some(begun)) => begun.extend(code.attribute("id").map(String::from)),
            ("ec" | "em", Some(begun)) => {
                if let Some(id) = code.attribute("startRef").filter(|id| !begun.contains(id.as_ref())) {
                    return Err(invalid(code, "xliff-end-before-start")
                        .with("name", code.name)
                        .with("id", id.as_ref()));
                }
            }
            _ => {}
        }
        check_codes(code, data, begun.as_deref_mut())?;
    }
    Ok(())
}

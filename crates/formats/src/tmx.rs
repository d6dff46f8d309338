//! Translation memories in TMX 1.1 to 1.4.

use std::io::Write;

use halma_text::corpus::Status;
use halma_text::{Message, Profile, tags};

use crate::inline::lone_tag;
use crate::languages::{Tags, xml_tag};
use crate::row::{NOTE, filled};
use crate::table::{DOMAIN, EXPORTED};
use crate::xml::{self, Element, Node, Reader, escape_into, escaped};
use crate::{Contents, Exported, Heading, Row, Rows, not_written};

pub(crate) fn read(bytes: &[u8], languages: &[Profile]) -> Result<Contents<Row>, Message> {
    let text = xml::decode(bytes)?;
    let mut reader = Reader::new(&text, &["tmx"], "TMX")?;
    let (mut contents, mut tags) = (Contents::default(), Tags::new(languages));
    while let Some(unit) = reader.next(&["tu"])? {
        match row(&unit, languages, &mut tags) {
            Ok(row) => contents.push(row)?,
            Err(reason) => contents.skip(reason),
        }
    }
    Ok(contents)
}

/// The error is why the unit is skipped.
fn row(unit: &Element, languages: &[Profile], tags: &mut Tags) -> Result<Row, Message> {
    let id = unit.attribute("tuid").and_then(|id| filled(id.into_owned()));
    let mut row = Row { line: unit.line, id, texts: vec![None; languages.len()], ..Row::default() };
    let mut variants: Vec<_> =
        unit.all("tuv").map(|variant| (variant.local_attribute("lang").unwrap_or_default(), variant)).collect();
    if variants.iter().all(|(tag, _)| tags.position(tag) != Some(0)) {
        let found = variants.iter().map(|(tag, _)| tag.as_ref()).collect::<Vec<_>>().join(", ");
        return Err(Message::new("skipped-other-languages")
            .with("line", unit.line)
            .with("found", found)
            .with("code", &languages[0].code));
    }
    // Of `hi` and `hi-IN` in one unit, the plain one is the row's text and the other travels with it.
    variants.sort_by_key(|(tag, _)| tag.contains(['-', '_']));
    for (tag, variant) in &variants {
        let mut text = String::new();
        variant.child("seg").map(|segment| add_text(segment, &mut text, &mut Vec::new(), &mut 0)).transpose()?;
        match tags.position(tag) {
            Some(language) if row.texts[language].is_none() => row.texts[language] = filled(text),
            Some(_) => row.add_extra(&format!("variant {tag}"), &text),
            None => row.add_extra(tag, &text),
        }
    }
    for remark in unit.elements().chain(variants.iter().flat_map(|(_, variant)| variant.elements())) {
        match remark.name {
            "note" => row.add_extra(NOTE, &remark.text()),
            "prop" => add_property(&mut row, &remark.attribute("type").unwrap_or("prop".into()), &remark.text()),
            _ => {}
        }
    }
    Ok(row)
}

fn add_property(row: &mut Row, kind: &str, value: &str) {
    fn exported(row: &mut Row) -> &mut Exported {
        row.exported.get_or_insert_default()
    }
    match kind.strip_prefix("x-").unwrap_or(kind) {
        name if name.eq_ignore_ascii_case(DOMAIN) => row.domain = filled(value.trim().to_owned()),
        name if name == EXPORTED[0] => exported(row).uid = value.to_owned(),
        name if name == EXPORTED[1] => exported(row).revision = value.to_owned(),
        name if name == EXPORTED[2] => exported(row).status = value.to_owned(),
        name => row.add_extra(name, value),
    }
}

/// `begun` are the pairs opened so far, and `count` the codes met.
fn add_text(element: &Element, text: &mut String, begun: &mut Vec<String>, count: &mut usize) -> Result<(), Message> {
    for node in &element.children {
        let code = match node {
            Node::Text(piece) => {
                text.push_str(piece);
                continue;
            }
            Node::Element(code) => code,
        };
        *count += 1;
        let pair = code.attribute("i");
        match (code.name, &pair) {
            ("bpt", Some(pair)) => begun.push(pair.to_string()),
            ("ept", Some(pair)) if !begun.iter().any(|begun| begun == pair) => {
                return Err(Message::new("skipped-unpaired-tag").with("line", code.line).with("id", pair.as_ref()));
            }
            _ => {}
        }
        let native = code.text();
        let id = pair.or_else(|| code.attribute("x")).unwrap_or_else(|| count.to_string().into());
        if code.name == "hi" {
            text.push_str(&lone_tag("hi", &id).replace("/>", ">"));
            add_text(code, text, begun, count)?;
            text.push_str("</hi>");
        } else if tags(&native).next().is_some_and(|tag| tag.range() == (0..native.len())) {
            text.push_str(&native);
        } else {
            text.push_str(&lone_tag(code.name, &id));
        }
    }
    Ok(())
}

/// Every row is a unit. A memory is trusted by whoever loads it, so a target is in it only once confirmed.
pub(crate) fn write(out: &mut dyn Write, heading: &Heading, rows: Rows) -> Result<Vec<usize>, Message> {
    let tags: Vec<String> = heading.languages.iter().map(|code| escaped(xml_tag(code))).collect();
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tmx version=\"1.4\">\n<header creationtool=\"Halma\" creationtoolversion=\"{}\" \
         segtype=\"sentence\" o-tmf=\"Halma\" adminlang=\"en\" srclang=\"{}\" datatype=\"plaintext\"/>\n<body>\n",
        env!("CARGO_PKG_VERSION"),
        tags[0],
    );
    let mut flawed = Vec::new();
    for row in rows {
        let row = row?;
        if !add_unit(&mut xml, &row, &tags) {
            flawed.push(row.line);
        }
        out.write_all(xml.as_bytes()).map_err(not_written)?;
        xml.clear();
    }
    out.write_all((xml + "</body>\n</tmx>\n").as_bytes()).map_err(not_written)?;
    Ok(flawed)
}

/// False if a character had to be left out.
fn add_unit(xml: &mut String, row: &Row, tags: &[String]) -> bool {
    let mut is_whole = true;
    xml.push_str("<tu");
    if let Some(id) = &row.id {
        xml.push_str(" tuid=\"");
        is_whole &= escape_into(xml, id);
        xml.push('"');
    }
    xml.push_str(">\n");
    let extra = row.extra.iter().map(|(name, value)| (name.as_str(), value));
    let exported = row.exported.iter().flat_map(|own| EXPORTED.into_iter().zip([&own.uid, &own.revision, &own.status]));
    for (name, value) in row.domain.iter().map(|domain| (DOMAIN, domain)).chain(extra).chain(exported) {
        if name == NOTE {
            xml.push_str(" <note>");
        } else {
            xml.push_str(" <prop type=\"x-");
            escape_into(xml, name);
            xml.push_str("\">");
        }
        is_whole &= escape_into(xml, value);
        xml.push_str(if name == NOTE { "</note>\n" } else { "</prop>\n" });
    }
    for (language, tag) in tags.iter().enumerate() {
        if let Some(text) = row.text(language).filter(|_| language != 1 || row.status.is_none_or(Status::is_done)) {
            xml.extend([" <tuv xml:lang=\"", tag, "\"><seg>"]);
            is_whole &= add_segment(xml, text);
            xml.push_str("</seg></tuv>\n");
        }
    }
    xml.push_str("</tu>\n");
    is_whole
}

/// Tags become TMX's own, with the tag as their native code.
fn add_segment(xml: &mut String, text: &str) -> bool {
    let spans: Vec<_> = tags(text).filter(|tag| tag.of(text).starts_with('<')).collect();
    let name = |index: usize| spans[index].of(text).trim_start_matches(['<', '/']).split([' ', '>']).next();
    let (mut pairs, mut open) = (vec![None; spans.len()], Vec::new());
    for (index, tag) in spans.iter().map(|tag| tag.of(text)).enumerate().filter(|(_, tag)| !tag.ends_with("/>")) {
        if !tag.starts_with("</") {
            open.push(index);
        } else if let Some(depth) = open.iter().rposition(|&opener| name(opener) == name(index)) {
            let opener = open.remove(depth);
            (pairs[opener], pairs[index]) = (Some(("bpt", opener + 1)), Some(("ept", opener + 1)));
        }
    }
    let (mut is_whole, mut done) = (true, 0);
    for (span, pair) in spans.iter().zip(pairs) {
        is_whole &= escape_into(xml, &text[done..span.start]);
        xml.push_str(&pair.map_or("<ph>".to_owned(), |(element, id)| format!("<{element} i=\"{id}\">")));
        is_whole &= escape_into(xml, span.of(text));
        xml.extend(["</", pair.map_or("ph", |(element, _)| element), ">"]);
        done = span.end;
    }
    escape_into(xml, &text[done..]) && is_whole
}

//! A paragraph as a flat list of texts and objects. Each knows the links and fields around it, so that the list can be
//! put in any order and still be written as sound XML.

use std::ops::Range;

use halma_text::Profile;

use super::style::Style;
use crate::cut::cut;
use crate::xml::{Element, escape_into};

/// Elements that hold runs.
const WRAPPERS: [&str; 10] =
    ["hyperlink", "ins", "moveTo", "smartTag", "customXml", "sdt", "sdtContent", "fldSimple", "dir", "bdo"];

#[derive(Clone)]
pub(super) struct Atom<'e> {
    /// Places among the paragraph's wrappers, outermost first.
    pub within: Vec<usize>,
    pub body: Body<'e>,
}

#[derive(Clone)]
pub(super) enum Body<'e> {
    Text(String, Style<'e>),
    Object(String, Kind),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A tab or a line break, which no sentence crosses.
    Break,
    /// A page number or a formula, which reads as a word.
    Word,
    /// A picture or a footnote's mark.
    Anchor,
    /// The start of a bookmark or a comment's range. A translator never sees it.
    HiddenStart,
    Hidden,
}

impl Atom<'_> {
    /// What it counts as when sentences are cut.
    fn plain(&self) -> &str {
        match &self.body {
            Body::Text(text, _) => text,
            Body::Object(_, Kind::Break) => "\n",
            Body::Object(_, Kind::Word) => "0",
            Body::Object(..) => "",
        }
    }
}

/// Gives an object's XML, with any paragraphs inside it translated.
pub(super) type Render<'r> = &'r mut dyn FnMut(&Element) -> String;

pub(super) struct Paragraph<'e> {
    pub atoms: Vec<Atom<'e>>,
    element: &'e Element<'e>,
    /// The XML before and after what each holds.
    wrappers: Vec<(&'e str, &'e str)>,
    within: Vec<usize>,
}

impl<'e> Paragraph<'e> {
    pub fn of(element: &'e Element<'e>, render: Render) -> Self {
        let mut paragraph = Self { atoms: Vec::new(), element, wrappers: Vec::new(), within: Vec::new() };
        paragraph.add_all(&content(element), render);
        paragraph
    }

    fn push(&mut self, body: Body<'e>) {
        self.atoms.push(Atom { within: self.within.clone(), body });
    }

    fn add_all(&mut self, mut rest: &[&'e Element<'e>], render: Render) {
        while let [first, ..] = rest {
            let field = field(rest);
            let taken = field.map_or(1, |(_, end)| end + 1);
            let whole = first.outer.start..rest[taken - 1].outer.end;
            if let Some((result, end)) = field {
                self.add_field(whole, &rest[result.min(end)..end], render);
            } else if first.name == "r" {
                self.add_run(first, render);
            } else if first.name == "fldSimple" {
                self.add_field(whole, &content(first), render);
            } else if WRAPPERS.contains(&first.name) && !content(first).is_empty() {
                self.add_wrapped(whole, &content(first), render);
            } else if first.name != "proofErr" {
                self.push(Body::Object(render(first), kind(first)));
            }
            rest = &rest[taken..];
        }
    }

    /// A field's result is text if it has letters. A page number is Word's to write.
    fn add_field(&mut self, whole: Range<usize>, result: &[&'e Element<'e>], render: Render) {
        let texts = result.iter().flat_map(|element| element.find(|child| child.name == "t"));
        if texts.into_iter().any(|text| text.text().contains(char::is_alphabetic)) {
            self.add_wrapped(whole, result, render);
        } else {
            let kind = if result.is_empty() { Kind::Anchor } else { Kind::Word };
            self.push(Body::Object(self.element.slice(whole).to_owned(), kind));
        }
    }

    fn add_wrapped(&mut self, whole: Range<usize>, inside: &[&'e Element<'e>], render: Render) {
        let (start, end) = (inside[0].outer.start, inside[inside.len() - 1].outer.end);
        self.within.push(self.wrappers.len());
        self.wrappers.push((self.element.slice(whole.start..start), self.element.slice(end..whole.end)));
        self.add_all(inside, render);
        self.within.pop();
    }

    fn add_run(&mut self, run: &'e Element<'e>, render: Render) {
        for child in content(run) {
            let text = match child.name {
                "t" => child.text().replace(['\n', '\t'], " "),
                "noBreakHyphen" => '\u{2011}'.to_string(),
                "lastRenderedPageBreak" => continue,
                _ => {
                    let properties = run.child("rPr").map_or("", Element::xml);
                    let xml = format!("{}{properties}{}{}", run.opening(), render(child), run.closing());
                    self.push(Body::Object(xml, kind(child)));
                    continue;
                }
            };
            let style = Style::of(run, &text);
            self.push(Body::Text(text, style));
        }
    }

    /// The atoms of each sentence that has something to translate. Texts are cut where sentences start and end.
    pub fn cut(&mut self, language: &Profile) -> Vec<Range<usize>> {
        let plain: String = self.atoms.iter().map(Atom::plain).collect();
        let spans = cut(&plain, language);
        let mut borders = spans.iter().flat_map(|span| [span.start, span.end]).peekable();
        // Where each atom ends in `plain`.
        let (mut ends, mut at) = (Vec::new(), 0);
        for atom in std::mem::take(&mut self.atoms) {
            let end = at + atom.plain().len();
            let Body::Text(_, style) = &atom.body else {
                at = end;
                ends.push(end);
                self.atoms.push(atom);
                continue;
            };
            while at < end {
                while borders.next_if(|&border| border <= at).is_some() {}
                let next = borders.peek().map_or(end, |&border| border.min(end));
                self.atoms.push(Atom {
                    within: atom.within.clone(),
                    body: Body::Text(plain[at..next].to_owned(), style.clone()),
                });
                ends.push(next);
                at = next;
            }
        }
        let has_words = |atom: &Atom| matches!(&atom.body, Body::Text(text, _) if text.contains(char::is_alphanumeric));
        let ranges = spans.iter().map(|span| {
            ends.partition_point(|&end| end <= span.start)..ends.partition_point(|&end| end < span.end) + 1
        });
        ranges.filter(|range| self.atoms[range.clone()].iter().any(has_words)).collect()
    }

    /// The paragraph's content, were these its atoms.
    pub fn write(&self, atoms: &[Atom]) -> String {
        let prefix = self.element.prefix;
        let mut xml = self.element.child("pPr").map_or("", Element::xml).to_owned();
        let mut open: &[usize] = &[];
        for atom in atoms {
            self.change_wrappers(&mut xml, std::mem::replace(&mut open, &atom.within), &atom.within);
            match &atom.body {
                Body::Object(object, _) => xml.push_str(object),
                Body::Text(text, style) => {
                    xml.push_str(&format!("<{prefix}r>{}", style.xml()));
                    for piece in text.split_inclusive(['\n', '\t']) {
                        xml.push_str(&format!("<{prefix}t xml:space=\"preserve\">"));
                        escape_into(&mut xml, piece.trim_end_matches(['\n', '\r', '\t']));
                        xml.push_str(&format!("</{prefix}t>"));
                        let ending = [('\n', "br"), ('\t', "tab")].into_iter().find(|(end, _)| piece.ends_with(*end));
                        xml.extend(ending.map(|(_, name)| format!("<{prefix}{name}/>")));
                    }
                    xml.push_str(&format!("</{prefix}r>"));
                }
            }
        }
        self.change_wrappers(&mut xml, open, &[]);
        xml
    }

    fn change_wrappers(&self, xml: &mut String, from: &[usize], to: &[usize]) {
        let shared = from.iter().zip(to).take_while(|(one, other)| one == other).count();
        xml.extend(from[shared..].iter().rev().map(|&wrapper| self.wrappers[wrapper].1));
        xml.extend(to[shared..].iter().map(|&wrapper| self.wrappers[wrapper].0));
    }
}

/// The children after its properties.
fn content<'e>(element: &'e Element<'e>) -> Vec<&'e Element<'e>> {
    element.elements().skip_while(|child| child.name.ends_with("Pr")).collect()
}

fn kind(element: &Element) -> Kind {
    match element.name {
        "tab" | "ptab" | "br" | "cr" => Kind::Break,
        "oMath" | "oMathPara" | "sym" | "pgNum" | "ruby" => Kind::Word,
        "drawing" | "pict" | "object" | "AlternateContent" | "footnoteReference" | "endnoteReference" => Kind::Anchor,
        name if name.ends_with("Start") => Kind::HiddenStart,
        _ => Kind::Hidden,
    }
}

/// If a field begins in the first of these siblings and ends among them: where its result starts, and its last run.
fn field(siblings: &[&Element]) -> Option<(usize, usize)> {
    let (mut depth, mut result) = (0, usize::MAX);
    for (index, sibling) in siblings.iter().enumerate() {
        for mark in sibling.all("fldChar").filter_map(|mark| mark.local_attribute("fldCharType")) {
            match mark.as_ref() {
                "begin" => depth += 1,
                _ if depth == 0 => return None,
                "separate" if depth == 1 => result = index + 1,
                "end" if depth == 1 => return Some((result, index)),
                "end" => depth -= 1,
                _ => {}
            }
        }
        if depth == 0 {
            return None;
        }
    }
    None
}

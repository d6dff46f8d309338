//! An element that knows where it stands in its file.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::events::attributes::{Attribute, Attributes};

pub(crate) struct Element<'a> {
    /// Without its prefix.
    pub name: &'a str,
    /// With its colon, or empty.
    pub prefix: &'a str,
    pub line: usize,
    pub outer: Range<usize>,
    /// Between the tags. Empty, and at the end of `outer`, in `<a/>`.
    pub inner: Range<usize>,
    pub children: Vec<Node<'a>>,
    pub(super) file: &'a str,
}

pub(crate) enum Node<'a> {
    Text(Cow<'a, str>),
    Element(Element<'a>),
}

impl<'a> Element<'a> {
    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.elements().filter(move |element| element.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }

    /// The outermost elements below this one that are `wanted`, in order.
    pub fn find(&self, wanted: impl Fn(&Self) -> bool + Copy) -> Vec<&Self> {
        self.elements().flat_map(|child| if wanted(child) { vec![child] } else { child.find(wanted) }).collect()
    }

    /// With that of its descendants.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.children[..] {
            [only] => only.text(),
            nodes => nodes.iter().map(Node::text).collect::<String>().into(),
        }
    }

    pub(super) fn attributes(&self) -> Attributes<'a> {
        let tag = self.start_tag();
        let inside = &tag[1..tag.len() - 1];
        Attributes::new(inside.strip_suffix('/').unwrap_or(inside), self.prefix.len() + self.name.len())
    }

    /// By its full name, as the file spells it.
    pub fn attribute(&self, name: &str) -> Option<Cow<'a, str>> {
        self.value_of(|attribute| attribute.key.into_inner() == name)
    }

    /// Whatever its prefix.
    pub fn local_attribute(&self, name: &str) -> Option<Cow<'a, str>> {
        self.value_of(|attribute| attribute.key.local_name().into_inner() == name)
    }

    fn value_of(&self, wanted: impl Fn(&Attribute) -> bool) -> Option<Cow<'a, str>> {
        self.attributes().with_checks(false).flatten().find(wanted)?.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn is(&self, attribute: &str, value: &str) -> bool {
        self.attribute(attribute).is_some_and(|found| found == value)
    }

    /// Any stretch of its file.
    pub fn slice(&self, range: Range<usize>) -> &'a str {
        &self.file[range]
    }

    pub fn xml(&self) -> &'a str {
        self.slice(self.outer.clone())
    }

    pub fn start_tag(&self) -> &'a str {
        self.slice(self.outer.start..self.inner.start)
    }

    pub fn is_self_closing(&self) -> bool {
        self.start_tag().ends_with("/>")
    }

    /// The start tag, fit to have content after it.
    pub fn opening(&self) -> Cow<'a, str> {
        self.start_tag().strip_suffix("/>").map_or(self.start_tag().into(), |tag| format!("{tag}>").into())
    }

    pub fn closing(&self) -> String {
        format!("</{}{}>", self.prefix, self.name)
    }

    /// [`Self::opening`] with these attributes set, or removed where the value is `None`. Values need no escaping.
    pub fn opening_with(&self, changes: &[(&str, Option<&str>)]) -> String {
        let mut tag = format!("<{}{}", self.prefix, self.name);
        let kept =
            self.attributes().flatten().filter(|old| changes.iter().all(|(name, _)| *name != old.key.into_inner()));
        let set = changes.iter().filter_map(|&(name, value)| Some((name, Cow::from(value?))));
        for (name, value) in kept.map(|old| (old.key.into_inner(), old.value)).chain(set) {
            let quote = if value.contains('"') { '\'' } else { '"' };
            tag.push_str(&format!(" {name}={quote}{value}{quote}"));
        }
        tag + ">"
    }
}

impl Node<'_> {
    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.as_ref().into(),
            Self::Element(element) => element.text(),
        }
    }
}

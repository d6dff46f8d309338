//! How a run looks. Word starts a new run for many reasons that no reader can see, and those must not become tags.

use std::borrow::Cow;

use crate::xml::Element;

/// Properties that say nothing of looks, or only repeat another for complex scripts.
const UNSEEN: [&str; 11] =
    ["lang", "noProof", "cs", "rtl", "rFonts", "bCs", "iCs", "szCs", "kern", "webHidden", "rPrChange"];
/// Word applies these to Devanagari only if their twins with `Cs` are there.
const TWINNED: [&str; 3] = ["b", "i", "sz"];
/// Comes with Windows 8 and later.
const UNICODE_FONT: &str = "Nirmala UI";

#[derive(Clone)]
pub(super) struct Style<'e> {
    run: &'e Element<'e>,
    /// The font of its Latin letters, if it has any; empty for the paragraph's own.
    font: Option<Cow<'e, str>>,
    /// Set for a translation: whether its source was typed in Kruti Dev.
    translates: Option<bool>,
}

impl<'e> Style<'e> {
    pub fn of(run: &'e Element<'e>, text: &str) -> Self {
        let mut style = Self { run, font: None, translates: None };
        let font = style
            .properties()
            .find(|property| property.name == "rFonts")
            .and_then(|fonts| fonts.local_attribute("ascii"));
        style.font = Some(font.unwrap_or_default());
        if !style.is_kruti_dev() && !text.contains(|letter: char| letter.is_ascii_alphabetic()) {
            style.font = None;
        }
        style
    }

    fn properties(&self) -> impl Iterator<Item = &'e Element<'e>> + use<'e> {
        self.run.all("rPr").flat_map(Element::elements)
    }

    pub fn is_kruti_dev(&self) -> bool {
        let font = self.font.as_deref().unwrap_or_default().to_lowercase();
        font.starts_with("kruti") || font.starts_with("devlys")
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let seen =
            |style: &Self| style.properties().filter(|property| !UNSEEN.contains(&property.name)).map(Element::xml);
        let same_font = self.font.is_none() || other.font.is_none() || self.font == other.font;
        same_font && self.is_kruti_dev() == other.is_kruti_dev() && seen(self).eq(seen(other))
    }

    pub fn for_translation(&self, of_kruti_dev: bool) -> Self {
        Self { translates: Some(of_kruti_dev || self.is_kruti_dev()), ..self.clone() }
    }

    pub fn xml(&self) -> Cow<'e, str> {
        let Some(needs_font) = self.translates else { return self.run.child("rPr").map_or("", Element::xml).into() };
        let prefix = self.run.prefix;
        // The schema fixes the order: the style, the fonts, then the rest with each twin after its own.
        let mut xml: String =
            self.properties().filter(|property| property.name == "rStyle").map(Element::xml).collect();
        if needs_font {
            xml += &format!(
                "<{prefix}rFonts {prefix}ascii=\"{UNICODE_FONT}\" {prefix}hAnsi=\"{UNICODE_FONT}\" {prefix}cs=\"{UNICODE_FONT}\"/>"
            );
        }
        for property in
            self.properties().filter(|property| property.name != "rStyle" && !(needs_font && property.name == "rFonts"))
        {
            xml += property.xml();
            let twin = format!("{}Cs", property.name);
            if TWINNED.contains(&property.name) && self.properties().all(|other| other.name != twin) {
                let value = property
                    .local_attribute("val")
                    .map(|value| format!(" {prefix}val=\"{}\"", crate::xml::escaped(&value)));
                xml += &format!("<{prefix}{twin}{}/>", value.unwrap_or_default());
            }
        }
        if xml.is_empty() { xml } else { format!("<{prefix}rPr>{xml}</{prefix}rPr>") }.into()
    }
}

//! A sentence's atoms as a row's text, and a translation as atoms. Only what differs from the sentence's usual look
//! gets a tag, so most sentences have none.

use halma_text::{LATIN_TAG, Profile, is_legacy_font};

use super::atoms::{Atom, Body, Kind};
use super::style::Style;
use crate::inline::{Code, Piece, pieces};

pub(super) struct Sentence<'p, 'e> {
    pub text: String,
    atoms: &'p [Atom<'e>],
    /// A text in the look that most of the sentence has.
    usual: &'p Atom<'e>,
    codes: Vec<Code<&'p Atom<'e>>>,
    is_kruti_dev: bool,
}

fn text_of<'p, 'e>(atom: &'p Atom<'e>) -> Option<(&'p str, &'p Style<'e>)> {
    match &atom.body {
        Body::Text(text, style) => Some((text, style)),
        Body::Object(..) => None,
    }
}

fn look_alike<'e>(one: &Atom<'e>, other: &Atom<'e>) -> bool {
    one.within == other.within
        && text_of(one).zip(text_of(other)).is_some_and(|((_, one), (_, other))| one.looks_like(other))
}

fn has_ink(atom: &&Atom) -> bool {
    text_of(atom).is_some_and(|(text, _)| !text.trim().is_empty())
}

fn is_kruti_dev(atom: &Atom) -> bool {
    text_of(atom).is_some_and(|(_, style)| style.is_kruti_dev())
}

impl<'p, 'e> Sentence<'p, 'e> {
    /// `atoms` have some text in them.
    pub fn of(atoms: &'p [Atom<'e>], language: &Profile) -> Self {
        let usual = usual_look(atoms);
        let mut sentence = Self { text: String::new(), atoms, usual, codes: Vec::new(), is_kruti_dev: false };
        // Spaces and objects wait until the next word shows whether they are inside its tag.
        let (mut current, mut closer, mut waiting) = (usual, String::new(), String::new());
        for atom in atoms {
            let id = (sentence.codes.len() + 1).to_string();
            match &atom.body {
                Body::Object(_, Kind::Hidden | Kind::HiddenStart) => {}
                Body::Object(..) => {
                    let code = Code::alone("x", &id, atom);
                    waiting.push_str(&code.opener);
                    sentence.codes.push(code);
                }
                Body::Text(text, _) if !has_ink(&atom) => waiting.push_str(text),
                Body::Text(text, _) => {
                    let word = text.trim_start();
                    waiting.push_str(&text[..text.len() - word.len()]);
                    if !look_alike(atom, current) {
                        sentence.text.push_str(&std::mem::take(&mut closer));
                        current = if look_alike(atom, usual) { usual } else { atom };
                        if !look_alike(atom, usual) {
                            let name = if is_kruti_dev(usual) && !is_kruti_dev(atom) { LATIN_TAG } else { "g" };
                            let code = Code::pair(name, &id, atom);
                            waiting.push_str(&code.opener);
                            closer = code.closer.clone().unwrap_or_default();
                            sentence.codes.push(code);
                        }
                    }
                    sentence.text.extend([&waiting, word.trim_end()]);
                    waiting = word[word.trim_end().len()..].to_owned();
                }
            }
        }
        sentence.text.extend([closer, waiting]);
        sentence.is_kruti_dev = is_legacy_font(&sentence.text, language);
        sentence
    }

    /// Also says whether the translation's tags were sound.
    pub fn translated(&self, translation: &str) -> (Vec<Atom<'e>>, bool) {
        let hidden =
            |wanted| self.atoms.iter().filter(move |atom| matches!(atom.body, Body::Object(_, kind) if kind == wanted));
        let mut atoms: Vec<_> = hidden(Kind::HiddenStart).cloned().collect();
        let (pieces, is_sound) = pieces(translation, &self.codes);
        let mut looks = vec![self.usual];
        for piece in pieces {
            match piece {
                Piece::Open(look) => looks.push(look),
                Piece::Close(_) => _ = looks.pop(),
                Piece::Alone(object) => atoms.push((*object).clone()),
                Piece::Text("") => {}
                Piece::Text(text) => {
                    let look = looks[looks.len() - 1];
                    let style = text_of(look).expect("a look is that of a text").1.for_translation(self.is_kruti_dev);
                    atoms.push(Atom { within: look.within.clone(), body: Body::Text(text.to_owned(), style) });
                }
            }
        }
        atoms.extend(hidden(Kind::Hidden).cloned());
        (atoms, is_sound)
    }
}

/// The look with the most text. Kruti Dev comes first, since only the rest of such a sentence can be marked as Latin.
fn usual_look<'p, 'e>(atoms: &'p [Atom<'e>]) -> &'p Atom<'e> {
    const MOST_LOOKS: usize = 32;
    let mut looks: Vec<(&Atom, usize)> = Vec::new();
    for atom in atoms.iter().filter(has_ink) {
        let length = text_of(atom).map_or(0, |(text, _)| text.chars().count());
        match looks.iter().position(|(look, _)| look_alike(look, atom)) {
            Some(known) => looks[known].1 += length,
            None if looks.len() < MOST_LOOKS => looks.push((atom, length)),
            None => {}
        }
    }
    // Plain words stay plain beside a link, however long the link is.
    let best =
        looks.into_iter().rev().max_by_key(|&(look, length)| (is_kruti_dev(look), look.within.is_empty(), length));
    best.expect("a sentence has words").0
}

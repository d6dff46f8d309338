//! A document's codes within a sentence. In a row they are short tags, `<x id="1"/>` or `<g id="2">…</g>`, and the
//! document itself says what each stands for.

use halma_text::tags;

pub(crate) struct Code<T> {
    pub opener: String,
    /// For a code that encloses text.
    pub closer: Option<String>,
    /// The opener of a code that must come before this one.
    pub after: Option<String>,
    /// A translation may leave it out.
    pub is_optional: bool,
    pub value: T,
}

impl<T> Code<T> {
    pub fn alone(name: &str, id: &str, value: T) -> Self {
        Self { opener: lone_tag(name, id), closer: None, after: None, is_optional: false, value }
    }

    pub fn pair(name: &str, id: &str, value: T) -> Self {
        let opener = lone_tag(name, id).replace("/>", ">");
        Self { opener, closer: Some(format!("</{name}>")), ..Self::alone(name, id, value) }
    }
}

pub(crate) fn lone_tag(name: &str, id: &str) -> String {
    format!("<{name} id=\"{}\"/>", id.replace(['<', '>', '"'], "_"))
}

pub(crate) enum Piece<'a, T> {
    Text(&'a str),
    Alone(&'a T),
    Open(&'a T),
    Close(&'a T),
}

/// Cuts a translation at the tags of `codes`; whatever else looks like a tag is text. Also says whether it was sound.
///
/// The pieces are sound in any case: pairs nest, no code comes twice, and a missing lone code comes at the end.
pub(crate) fn pieces<'a, T>(translation: &'a str, codes: &'a [Code<T>]) -> (Vec<Piece<'a, T>>, bool) {
    let mut pieces = Vec::new();
    let mut places: Vec<Option<usize>> = vec![None; codes.len()];
    let (mut open, mut done, mut is_sound) = (Vec::<&Code<T>>::new(), 0, true);
    for span in tags(translation) {
        let tag = span.of(translation);
        let closes = |code: &Code<T>| code.closer.as_deref() == Some(tag);
        if !codes.iter().any(|code| code.opener == tag || closes(code)) {
            continue;
        }
        pieces.push(Piece::Text(&translation[done..span.start]));
        done = span.end;
        if let Some(index) = (0..codes.len()).find(|&index| places[index].is_none() && codes[index].opener == tag) {
            let code = &codes[index];
            places[index] = Some(pieces.len());
            open.extend(code.closer.as_ref().map(|_| code));
            pieces.push(if code.closer.is_some() { Piece::Open(&code.value) } else { Piece::Alone(&code.value) });
        } else if let Some(depth) = open.iter().rposition(|code| closes(code)) {
            is_sound &= depth + 1 == open.len();
            pieces.extend(open.drain(depth..).rev().map(|code| Piece::Close(&code.value)));
        } else {
            is_sound = false;
        }
    }
    pieces.push(Piece::Text(&translation[done..]));
    is_sound &= open.is_empty();
    pieces.extend(open.iter().rev().map(|code| Piece::Close(&code.value)));

    for (code, place) in codes.iter().zip(&mut places).filter(|(code, place)| place.is_none() && !code.is_optional) {
        is_sound = false;
        if code.closer.is_none() {
            *place = Some(pieces.len());
            pieces.push(Piece::Alone(&code.value));
        }
    }
    for (code, &place) in codes.iter().zip(&places) {
        let earlier = code.after.as_ref().and_then(|after| codes.iter().position(|other| other.opener == *after));
        if let Some((place, earlier)) =
            place.zip(earlier.and_then(|index| places[index])).filter(|(own, earlier)| own < earlier)
        {
            pieces.swap(place, earlier);
            is_sound = false;
        }
    }
    (pieces, is_sound)
}

//! Typing Devanagari by its sound, in any field marked `data-phonetic`.
//!
//! The Latin letters stay in the field until she takes a word, so nothing typed is ever held back from saving.

use std::cell::RefCell;

use halma_text::Utf16Span;
use halma_text::phonetic::Typist;
use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;
use web_sys::{InputEvent, KeyboardEvent};

use super::TextField;
use crate::editor::editor;
use crate::frame::{belongs_to_input_method, raise};
use crate::state::app;

const OFFERED: usize = 5;
/// Room to leave for the list at the window's right and bottom edges, in pixels.
const ROOM: (f64, f64) = (520.0, 56.0);

thread_local! {
    static TYPIST: RefCell<Option<Typist>> = const { RefCell::new(None) };
}

pub fn teach_typist(text: &str) {
    TYPIST.with_borrow_mut(|typist| typist.iter_mut().for_each(|typist| typist.learn(text)));
}

#[derive(Clone)]
struct Offer {
    field: TextField,
    letters: Utf16Span,
    words: Vec<String>,
    chosen: usize,
}

#[derive(Clone, Copy)]
struct Typing(RwSignal<Option<Offer>, LocalStorage>);

impl Typing {
    fn typed(self, event: &InputEvent) {
        let earlier = self.0.get_untracked().map(|offer| offer.letters);
        let offer = phonetic_field(event).filter(|_| !event.is_composing()).and_then(|field| {
            let end = field.caret();
            let start = match (event.input_type().as_str(), earlier) {
                ("insertText", Some(letters)) if letters.end + 1 == end => letters.start,
                ("insertText", _) => end.checked_sub(1)?,
                ("deleteContentBackward", Some(letters)) => letters.start,
                _ => return None,
            };
            let letters = Utf16Span { start, end };
            let units: Vec<u16> = field.value().encode_utf16().take(end as usize).skip(start as usize).collect();
            let roman = String::from_utf16(&units).ok()?;
            if roman.is_empty() || !roman.bytes().all(|letter| letter.is_ascii_alphabetic()) {
                return None;
            }
            let mut words = TYPIST.with_borrow(|typist| Some(typist.as_ref()?.suggest(&roman, OFFERED)))?;
            // Until the team has written the word, the row's own spelling of it is the best guess.
            if app().checker.read_untracked().setup().vocabulary.count(words.first()?) == 0
                && let Some(place) = words.iter().position(|word| editor().row_has(word))
            {
                words[..=place].rotate_right(1);
            }
            words.push(roman);
            Some(Offer { field, letters, words, chosen: 0 })
        });
        if offer.is_some() || earlier.is_some() {
            self.0.set(offer);
        }
    }

    fn pressed(self, event: &KeyboardEvent) {
        let Some(field) = phonetic_field(event).filter(|_| !belongs_to_input_method(event)) else { return };
        let (key, plain) = (event.key(), !event.ctrl_key() && !event.meta_key() && !event.alt_key());
        let offer = self.0.get_untracked().map(|offer| (offer.chosen, offer.words.len()));
        match (key.as_str(), offer) {
            ("|", _) => {
                offer.inspect(|&(chosen, _)| self.take(chosen));
                field.type_over(field.caret(), field.selection_end(), "।");
            }
            (_, None) | ("Shift" | "Control" | "Alt" | "CapsLock" | "Backspace", _) => return,
            (letter, _) if plain && matches!(letter.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']) => return,
            ("Escape", _) => self.0.set(None),
            ("ArrowDown" | "ArrowRight", Some((chosen, count))) if plain => self.choose((chosen + 1) % count),
            ("ArrowUp" | "ArrowLeft", Some((chosen, count))) if plain => self.choose((chosen + count - 1) % count),
            ("Enter" | "Tab", Some((chosen, _))) if plain => self.take(chosen),
            (other, Some((chosen, count))) => match other.parse::<usize>() {
                Ok(number) if plain && (1..=count).contains(&number) => self.take(number - 1),
                // A space, a comma or a shortcut takes the word and then does its own work.
                _ => return self.take(chosen),
            },
        }
        event.prevent_default();
        event.stop_propagation();
    }

    fn choose(self, index: usize) {
        self.0.update(|offer| offer.iter_mut().for_each(|offer| offer.chosen = index));
    }

    fn take(self, index: usize) {
        let Some(Offer { field, letters, words, .. }) = self.0.write().take() else { return };
        field.type_over(letters.start, letters.end, &words[index]);
    }
}

fn phonetic_field(event: &web_sys::Event) -> Option<TextField> {
    let field = event.target()?.dyn_into::<web_sys::HtmlElement>().ok()?;
    let is_on = app().preferences.read_untracked().phonetic_typing;
    (is_on && field.has_attribute("data-phonetic")).then(|| field.unchecked_into())
}

#[component]
pub fn Phonetic(children: Children) -> impl IntoView {
    let typing = Typing(RwSignal::new_local(None));
    let is_on = Memo::new(|_| app().preferences.read().phonetic_typing);
    Effect::new(move || TYPIST.set(is_on.get().then(|| Typist::new(&app().checker.read().setup().vocabulary))));

    let list = NodeRef::<html::Div>::new();
    Effect::new(move || {
        let (Some(list), offer) = (list.get(), typing.0.read()) else { return };
        raise(&list, offer.is_some());
        if let Some(offer) = offer.as_ref() {
            let (field, page) =
                (offer.field.get_bounding_client_rect(), document().body().map(|body| body.get_bounding_client_rect()));
            let (width, height) = page.map_or((0.0, 0.0), |page| (page.width(), page.height()));
            let style = web_sys::HtmlElement::style(&list);
            style.set_property("left", &format!("{}px", field.left().min(width - ROOM.0))).ok();
            style.set_property("top", &format!("{}px", (field.bottom() + 4.0).min(height - ROOM.1))).ok();
        }
    });
    let candidates = move || {
        let (words, chosen) = typing.0.get().map(|offer| (offer.words, offer.chosen)).unwrap_or_default();
        let candidate = |(index, word)| {
            let take = move |event: ev::MouseEvent| {
                event.prevent_default();
                typing.take(index);
            };
            let is_chosen = (index == chosen).to_string();
            view! {
                <li role="option" class="text" aria-selected=is_chosen on:mousedown=take>
                    <kbd>{index + 1}</kbd>{word}
                </li>
            }
        };
        words.into_iter().enumerate().map(candidate).collect_view()
    };
    view! {
        <div
            id="app"
            on:keydown:capture=move |event| typing.pressed(&event)
            on:input=move |event| typing.typed(event.unchecked_ref())
            on:focusout=move |_| drop(typing.0.try_set(None))
            on:click=move |_| drop(typing.0.try_set(None))
        >
            {children()}
            <div node_ref=list class="candidates" popover="manual">
                <ul role="listbox" aria-live="polite" aria-label=t!("ui-phonetic")>{candidates}</ul>
            </div>
        </div>
    }
}

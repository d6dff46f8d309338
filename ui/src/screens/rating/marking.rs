//! Marking errors: select the words, press the category's letter, then the severity's digit.

use halma_api::Answer;
use halma_text::checks::Side;
use halma_text::mqm::{self, Category, MOST_ERRORS, MarkedError, VERY_HIGH};
use halma_text::{Span, Utf16Span};
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::{Rating, on_keys};
use crate::widgets::{Card, Glyph, IconButton, TextField};
use crate::words::say;

/// For each of [`Category::ALL`].
const KEYS: &str = "AOMUPGRETSLXQN";

#[derive(Clone, Copy)]
struct Marking {
    rating: Rating,
    /// The source, then the translation.
    texts: StoredValue<[String; 2]>,
    fields: [NodeRef<html::Textarea>; 2],
    /// Where she last selected.
    side: StoredValue<Side>,
    /// An error that waits for its severity.
    pending: RwSignal<Option<MarkedError>>,
    hint: RwSignal<String>,
}

impl Marking {
    fn marks(self) -> (Vec<MarkedError>, Option<u8>) {
        if let Some(Answer::Marks { errors, score }) = self.rating.answer() {
            (errors, score)
        } else {
            (Vec::new(), None)
        }
    }

    fn change(self, change: impl FnOnce(&mut Vec<MarkedError>, &mut Option<u8>)) {
        let (mut errors, mut score) = untrack(|| self.marks());
        change(&mut errors, &mut score);
        let (asked, errors) = (errors.len(), mqm::counted(errors));
        self.hint.set(if errors.len() < asked { t!("ui-marks-dropped", most = MOST_ERRORS) } else { String::new() });
        self.pending.set(None);
        self.rating.save(self.rating.at.get_untracked(), Answer::Marks { errors, score });
    }

    fn words(self, error: MarkedError) -> String {
        error.span.of(&self.texts.read_value()[error.side as usize]).to_owned()
    }

    fn choose(self, category: Category) {
        let side = if category == Category::NonTranslation { Side::Target } else { self.side.get_value() };
        let (text, field) = (self.texts.get_value()[side as usize].clone(), self.fields[side as usize].get_untracked());
        let Some(field) = field.map(JsCast::unchecked_into::<TextField>) else { return };
        let span = match category {
            Category::NonTranslation => Span::new(0, text.len()),
            _ => Utf16Span { start: field.caret(), end: field.selection_end() }.to_utf8(&text),
        };
        let error = MarkedError { side, span, category, severity: 0 };
        if span.is_empty() && category != Category::NonTranslation {
            self.hint.set(t!("ui-select-first"));
        } else if !category.fits(side) {
            self.hint.set(t!("mark-wrong-side", category = category.title()));
        } else if category.has_severity() {
            self.pending.set(Some(error));
            self.hint.set(t!("ui-how-severe", words = self.words(error)));
        } else {
            self.change(|errors, _| errors.push(error));
        }
    }

    /// A digit is the waiting error's severity, or else the translation's score.
    fn weigh(self, digit: u8) {
        match self.pending.get_untracked() {
            Some(error) => self.change(|errors, _| errors.push(MarkedError { severity: digit, ..error })),
            None => self.change(|_, score| *score = Some(digit)),
        }
    }

    fn pressed(self, code: &str) -> bool {
        let category = code.strip_prefix("Key").and_then(|key| KEYS.find(key)).map(|at| Category::ALL[at]);
        let digit =
            code.strip_prefix("Digit").and_then(|digit| digit.parse().ok()).filter(|its| (1..=VERY_HIGH).contains(its));
        match (category, digit) {
            (Some(category), _) => self.choose(category),
            (_, Some(digit)) => self.weigh(digit),
            _ if code == "Escape" => {
                self.pending.set(None);
                self.hint.set(String::new());
            }
            _ => return false,
        }
        true
    }
}

pub(super) fn marking(rating: Rating, source: String, text: String) -> AnyView {
    // A text box turns every kind of line end into one character, which would move the offsets.
    let texts = [source, text].map(|text| text.replace('\r', " "));
    let marking = Marking {
        rating,
        texts: StoredValue::new(texts.clone()),
        fields: [NodeRef::new(), NodeRef::new()],
        side: StoredValue::new(Side::Target),
        pending: RwSignal::default(),
        hint: RwSignal::default(),
    };
    on_keys(move |code| marking.pressed(code));
    marking.fields[1].on_load(|field| request_animation_frame(move || _ = field.focus()));
    // Not `readonly`, which would take the caret away from someone who selects by keyboard.
    let field = |side: Side, name: &'static str| {
        view! {
            <label class="field">
                <span>{t!(&format!("word-{name}"))}</span>
                <textarea
                    node_ref=marking.fields[side as usize]
                    class="text"
                    name=name
                    rows="3"
                    spellcheck="false"
                    prop:value=texts[side as usize].clone()
                    on:beforeinput=|event| event.prevent_default()
                    on:focus=move |_| marking.side.set_value(side)
                />
            </label>
        }
    };
    let fields = (field(Side::Source, "source"), field(Side::Target, "translation"));
    let category = |(&category, key): (&Category, char)| {
        let is_chosen = move || marking.pending.get().is_some_and(|error| error.category == category).to_string();
        view! {
            <button class="small" aria-pressed=is_chosen on:mousedown=|event| event.prevent_default() on:click=move |_| marking.choose(category)>
                <kbd>{key}</kbd>{say(&category.title())}
            </button>
        }
    };
    let categories = Category::ALL.iter().zip(KEYS.chars()).map(category).collect_view();
    let digit = move |digit: u8| {
        let is_severity = marking.pending.read().is_some();
        let is_chosen = (!is_severity && marking.marks().1 == Some(digit)).to_string();
        let words = t!(&format!("ui-{}-{digit}", if is_severity { "severity" } else { "quality" }));
        view! { <button aria-pressed=is_chosen on:click=move |_| marking.weigh(digit)><kbd>{digit}</kbd>{words}</button> }
    };
    let mark = move |error: MarkedError| {
        let severity = error.category.has_severity().then(|| t!(&format!("ui-severity-{}", error.severity)));
        let remove = move |_| marking.change(|errors, _| errors.retain(|its| *its != error));
        view! {
            <li class="line">
                <mark class="text small">{marking.words(error)}</mark>
                <span>{say(&error.category.title())}</span><span class="grow quiet">{severity}</span>
                <IconButton glyph=Glyph::TRASH label=t!("ui-remove") on:click=remove />
            </li>
        }
    };
    let scale = move || t!(if marking.pending.read().is_some() { "ui-severity" } else { "ui-overall-score" });
    view! {
        <Card title=t!("ui-mark-errors") about=t!("ui-mark-errors-about")>
            <div class="line top">{fields}</div>
            <div class="line wrap">{categories}</div>
            <div class="line wrap scale"><b>{scale}</b>{move || (1..=VERY_HIGH).map(digit).collect_view()}</div>
            <p class="remark" role="status" hidden=move || marking.hint.read().is_empty()>{marking.hint}</p>
            <ul class="marks">{move || marking.marks().0.into_iter().map(mark).collect_view()}</ul>
        </Card>
    }
    .into_any()
}

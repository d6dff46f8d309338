//! Labelled inputs.

use std::path::PathBuf;

use halma_api::shell::Picked;
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::bridge::pick;
use crate::state::attempt;

#[wasm_bindgen]
extern "C" {
    /// What `<input>` and `<textarea>` share. Offsets are in UTF-16.
    #[wasm_bindgen(extends = web_sys::HtmlElement)]
    #[derive(Clone)]
    pub type TextField;
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &TextField) -> String;
    #[wasm_bindgen(method, setter)]
    pub fn set_value(this: &TextField, value: &str);
    #[wasm_bindgen(method, getter, js_name = selectionStart)]
    pub fn caret(this: &TextField) -> u32;
    #[wasm_bindgen(method, getter, js_name = selectionEnd)]
    pub fn selection_end(this: &TextField) -> u32;
    #[wasm_bindgen(method, js_name = setSelectionRange)]
    pub fn select(this: &TextField, start: u32, end: u32);
    #[wasm_bindgen(method, js_name = setRangeText)]
    fn set_range_text(this: &TextField, text: &str, start: u32, end: u32, caret: &str);
}

impl TextField {
    /// Replaces a stretch as if she had typed it.
    pub fn type_over(&self, start: u32, end: u32, text: &str) {
        self.set_range_text(text, start, end, "end");
        if let Ok(input) = web_sys::Event::new("input") {
            self.dispatch_event(&input).ok();
        }
    }
}

/// Ends an input method's half-typed word, and makes a field that saves when left save now.
pub fn leave_field() {
    if let Some(field) = document().active_element() {
        field.unchecked_into::<web_sys::HtmlElement>().blur().ok();
    }
}

/// What she typed with commas between.
pub fn entries(list: &str) -> Vec<String> {
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(str::to_owned).collect()
}

/// A text box of one line, or of `lines`. Unless it is `latin`, phonetic typing works in it.
#[component]
pub fn Input(value: RwSignal<String>, #[prop(optional)] lines: u32, #[prop(optional)] latin: bool) -> impl IntoView {
    let (line, area) = (NodeRef::<html::Input>::new(), NodeRef::<html::Textarea>::new());
    // Writing back even the same text can break off an input method.
    Effect::new(move || {
        let field = line.get().map(JsCast::unchecked_into).or(area.get().map(JsCast::unchecked_into));
        let text = value.get();
        field.filter(|field: &TextField| field.value() != text).inspect(|field| field.set_value(&text));
    });
    let read = move |event| value.set(event_target_value(&event));
    if lines > 1 {
        view! { <textarea node_ref=area rows=lines spellcheck="false" data-phonetic=!latin on:input=read /> }.into_any()
    } else {
        view! { <input node_ref=line spellcheck="false" autocomplete="off" data-phonetic=!latin on:input=read /> }
            .into_any()
    }
}

#[component]
pub fn Field(
    label: String,
    name: &'static str,
    value: RwSignal<String>,
    #[prop(optional)] lines: u32,
    #[prop(optional)] latin: bool,
    #[prop(optional)] required: bool,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <Input value lines latin attr:name=name attr:required=required />
        </label>
    }
}

/// One of several values, each with its words. A `bare` one has its label for screen readers alone.
#[component]
pub fn Choice<T: Clone + PartialEq + Send + Sync + 'static>(
    label: String,
    name: &'static str,
    #[prop(into)] options: Signal<Vec<(T, String)>>,
    #[prop(into)] value: Signal<T>,
    choose: impl Fn(T) + 'static,
    #[prop(optional)] bare: bool,
) -> impl IntoView {
    let option = move |(option, words): (T, String)| {
        view! { <option prop:selected=move || value.with(|value| *value == option)>{words}</option> }
    };
    let changed = move |event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index() as usize;
        options.get_untracked().into_iter().skip(index).take(1).for_each(|(option, _)| choose(option));
    };
    view! {
        <label class="field">
            {(!bare).then(|| view! { <span>{label.clone()}</span> })}
            <select name=name aria-label=label.clone() on:change=changed>
                {move || options.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

#[component]
pub fn Tick(label: String, value: RwSignal<bool>, #[prop(optional)] required: bool) -> impl IntoView {
    view! { <label class="tick"><input type="checkbox" required=required bind:checked=value />{label}</label> }
}

type Ticks = Vec<(String, RwSignal<bool>)>;

/// A box for each name, and their states for [`ticked`].
pub fn ticks(names: impl Iterator<Item = String>, is_ticked: impl Fn(&str) -> bool) -> (AnyView, Ticks) {
    let states: Ticks = names.map(|name| (name.clone(), RwSignal::new(is_ticked(&name)))).collect();
    (states.iter().cloned().map(|(label, value)| view! { <Tick label value /> }).collect_view().into_any(), states)
}

pub fn ticked(states: &Ticks) -> Vec<String> {
    states.iter().filter(|(_, state)| state.get_untracked()).map(|(name, _)| name.clone()).collect()
}

/// A folder, chosen in the system's dialog.
#[component]
pub fn PathField(label: &'static str, value: RwSignal<Option<PathBuf>>) -> impl IntoView {
    let choose =
        move |_| attempt(async move { pick(t!(label), Picked::Folder, &[]).await.map(|path| value.set(Some(path))) });
    let shown = move || value.get().map_or(t!("ui-none"), |path| path.display().to_string());
    view! {
        <div class="field">
            <span>{t!(label)}</span>
            <div class="line">
                <span class="grow clip" title=shown>{shown}</span>
                <button type="button" aria-label=t!(label) on:click=choose>{t!("ui-choose")}</button>
            </div>
        </div>
    }
}

/// Puts the cursor in the first of these that the page has, with its text selected.
pub fn focus(selectors: &[&str]) {
    if let Some(found) = selectors.iter().find_map(|selector| document().query_selector(selector).ok()?) {
        found.unchecked_ref::<web_sys::HtmlElement>().focus().ok();
        found.dyn_ref().inspect(|input| web_sys::HtmlInputElement::select(input));
    }
}

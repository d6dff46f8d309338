//! A new project's name, languages and place.

use halma_api::{Message, NewProject};
use leptos::prelude::*;

use crate::state::app;
use crate::widgets::{Choice, Field, Form, PathField};
use crate::words::language_name;

/// Windows refuses these in a file's name, and a project travels between systems.
const NOT_IN_NAMES: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

#[component]
pub fn NewProjectDialog() -> impl IntoView {
    let name = RwSignal::new(String::new());
    let [source, target, third] = ["hin", "bhb", ""].map(|code| RwSignal::new(code.to_owned()));
    let folder = RwSignal::new(app().home.get_untracked().map(|home| home.projects_folder));
    let submit = move || {
        let name = name.get_untracked().trim().to_owned();
        let path = folder.get_untracked().unwrap_or_default().join(format!("{name}.halma"));
        let others = Some(third.get_untracked()).filter(|code| !code.is_empty()).into_iter().collect();
        let request = NewProject { path, source: source.get_untracked(), target: target.get_untracked(), others };
        async move {
            if name.is_empty() || name.contains(NOT_IN_NAMES) {
                return Err(Message::new("ui-bad-project-name").with("characters", String::from_iter(NOT_IN_NAMES)));
            }
            app().enter(request).await
        }
    };
    view! {
        <Form title=t!("ui-new-project") action=t!("ui-create") submit>
            <Field label=t!("ui-name") name="name" value=name required=true />
            <div class="line top">
                <Language label="ui-from-language" name="source" code=source optional=false />
                <Language label="ui-to-language" name="target" code=target optional=false />
                <Language label="ui-third-language" name="third" code=third optional=true />
            </div>
            <PathField label="ui-save-in" value=folder />
        </Form>
    }
}

/// A shipped language, or any other by its code.
#[component]
fn Language(label: &'static str, name: &'static str, code: RwSignal<String>, optional: bool) -> impl IntoView {
    let shipped = app().home.get_untracked().map(|home| home.languages).unwrap_or_default();
    let shipped = shipped.iter().map(|profile| (Some(profile.code.clone()), language_name(profile)));
    let none = optional.then(|| (Some(String::new()), t!("ui-none")));
    let options: Vec<_> = none.into_iter().chain(shipped).chain([(None, t!("ui-other-language"))]).collect();
    let chosen = RwSignal::new(Some(code.get_untracked()));
    let choose = move |choice: Option<String>| {
        code.set(choice.clone().unwrap_or_default());
        chosen.set(choice);
    };
    view! {
        <div class="field">
            <Choice label=t!(label) name options value=chosen choose />
            <Show when=move || chosen.read().is_none()>
                <Field label=t!("ui-language-code") name="code" value=code latin=true required=true />
            </Show>
        </div>
    }
}

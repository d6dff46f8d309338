//! This laptop's language, text size and colours.

use halma_api::shell::Picked;
use halma_api::{AddInterfaceLanguage, ExportInterfaceText, Theme};
use leptos::prelude::*;

use crate::bridge::{Outcome, pick, send};
use crate::logic::keys::Action;
use crate::state::{app, attempt};
use crate::widgets::{Choice, Dialog, Glyph, IconButton};

#[component]
pub fn Settings() -> impl IntoView {
    let app = app();
    let themes = vec![
        (Theme::System, t!("ui-theme-system")),
        (Theme::Light, t!("ui-theme-light")),
        (Theme::Dark, t!("ui-theme-dark")),
    ];
    let theme = Signal::derive(move || app.preferences.read().theme);
    view! {
        <Dialog title=t!("ui-settings")>
            <div class="line">
                <LanguageChoice bare=false />
                <Choice
                    label=t!("ui-theme")
                    name="theme"
                    options=themes
                    value=theme
                    choose=move |theme: Theme| app.prefer(|chosen| chosen.theme = theme)
                />
            </div>
            <div class="field">
                <span>{t!("ui-text-size")}</span>
                <div class="line">
                    <span class="text grow clip" lang="hi">"कुएँ का पानी मीठा है।"</span>
                    <IconButton
                        glyph=Glyph::MINUS
                        label=t!("ui-smaller")
                        action=Action::Smaller
                        on:click=move |_| app.resize_text(-1)
                    />
                    <output>{move || app.preferences.read().text_size}</output>
                    <IconButton
                        glyph=Glyph::PLUS
                        label=t!("ui-larger")
                        action=Action::Larger
                        on:click=move |_| app.resize_text(1)
                    />
                </div>
            </div>
            <h3>{t!("ui-own-language")}</h3>
            <p class="note">{t!("ui-own-language-about")}</p>
            <div class="line">
                <button on:click=|_| attempt(export_text())>{t!("ui-export-interface")}</button>
                <button on:click=|_| attempt(add_language())>{t!("ui-add-interface")}</button>
            </div>
        </Dialog>
    }
}

#[component]
pub fn LanguageChoice(bare: bool) -> impl IntoView {
    let languages = Signal::derive(|| {
        let offered = app().home.get().map(|home| home.interface_languages).unwrap_or_default();
        offered.into_iter().map(|language| (language.locale, language.name)).collect::<Vec<_>>()
    });
    let choose = |locale: String| attempt(app().choose_locale(locale));
    view! {
        <Choice label=t!("ui-interface-language") name="locale" options=languages value=app().locale choose bare />
    }
}

async fn export_text() -> Outcome {
    let locale = app().locale.get_untracked();
    let path = pick(t!("ui-export-interface"), Picked::NewFile(format!("{locale}.ftl")), &["ftl"]).await?;
    send(ExportInterfaceText { locale, path }).await
}

async fn add_language() -> Outcome {
    let path = pick(t!("ui-add-interface"), Picked::File, &["ftl"]).await?;
    let language = send(AddInterfaceLanguage { path }).await?;
    app().load_home().await?;
    app().choose_locale(language.locale).await
}

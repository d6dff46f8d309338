//! Her language, text size and colours.

use halma_api::{GetHome, GetInterfaceText, Preferences, SavePreferences};
use halma_text::Catalog;
use leptos::prelude::*;

use super::{App, attempt};
use crate::bridge::{Outcome, ask, send};
use crate::words::speak;

impl App {
    pub async fn load_home(self) -> Outcome {
        let home = send(GetHome).await?;
        self.preferences.set(home.preferences.clone());
        self.home.set(Some(home));
        Ok(())
    }

    pub fn prefer(self, change: impl FnOnce(&mut Preferences)) {
        self.preferences.update(change);
        attempt(send(SavePreferences(self.preferences.get_untracked())));
    }

    pub fn resize_text(self, step: i8) {
        self.prefer(|chosen| chosen.text_size = chosen.text_size.saturating_add_signed(step).clamp(14, 34));
    }

    pub async fn choose_locale(self, locale: String) -> Outcome {
        self.load_locale(locale.clone()).await?;
        self.prefer(|chosen| chosen.locale = Some(locale));
        Ok(())
    }

    /// The one she chose or else the system's, if Halma has it.
    pub(super) async fn load_first_locale(self) -> Outcome {
        let system = window().navigator().language().and_then(|tag| tag.split('-').next().map(str::to_owned));
        let offered = self.home.get_untracked().map(|home| home.interface_languages).unwrap_or_default();
        let wanted = self.preferences.get_untracked().locale.or(system);
        match wanted.filter(|wanted| offered.iter().any(|language| language.locale == *wanted)) {
            Some(locale) => self.load_locale(locale).await,
            None => Ok(()),
        }
    }

    async fn load_locale(self, locale: String) -> Outcome {
        let source = ask(GetInterfaceText { locale: locale.clone() }).await?;
        speak(locale.clone(), Catalog::parse(&locale, &source)?);
        self.locale.set(locale);
        Ok(())
    }
}

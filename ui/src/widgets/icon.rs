//! Line icons, each one path on a grid of 24.

use leptos::prelude::*;

use crate::logic::keys::Action;

#[derive(Clone, Copy, PartialEq)]
pub struct Glyph(&'static str);

impl Glyph {
    pub const ALERT: Self = Self("M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1");
    pub const BACK: Self = Self("M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3");
    pub const BOOK: Self = Self("M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14");
    pub const CHECK: Self = Self("m5 13 4.5 4.5L19 7");
    pub const CHECKS: Self = Self("m2 13 4.5 4.5L16 7M12 17l.5.5L22 7");
    pub const CLOSE: Self = Self("m6 6 12 12M18 6 6 18");
    pub const COPY: Self = Self("M4 6v12M8 12h12m-5-5 5 5-5 5");
    pub const CUT: Self = Self("M3 7h7M14 7h7M3 17h7M14 17h7M12 3v18");
    pub const DOT: Self = Self("M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6");
    pub const FOLDER: Self = Self("M3 6h6l2 2h10v11H3z");
    pub const FORWARD: Self = Self("m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3");
    pub const HASH: Self = Self("M10 4 8 20M16 4l-2 16M5 9h15M4 15h15");
    pub const INFO: Self = Self("M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 8v.1");
    pub const KEYBOARD: Self = Self("M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M7 14.5h10");
    pub const MINUS: Self = Self("M5 12h14");
    pub const PEN: Self = Self("m4 20 1-5L16 4l4 4L9 19zM14 6l4 4");
    pub const PERSON: Self = Self("M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c1-8 15-8 16 0");
    pub const PLUS: Self = Self("M5 12h14M12 5v14");
    pub const SKIP: Self = Self("M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M6.5 6.5l11 11");
    pub const SLIDERS: Self = Self("M4 7h16M4 17h16M9 4v6M15 14v6");
    pub const SWAP: Self = Self("M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4");
    pub const TRASH: Self = Self("M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13");
}

#[component]
pub fn Icon(glyph: Glyph) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=glyph.0 />
        </svg>
    }
}

#[component]
pub fn IconButton(glyph: Glyph, label: String, #[prop(optional)] action: Option<Action>) -> impl IntoView {
    let title = action.map_or(label.clone(), |action| format!("{label} ({})", action.chord()));
    view! {
        <button type="button" class="plain" aria-label=label title=title>
            <Icon glyph />
        </button>
    }
}

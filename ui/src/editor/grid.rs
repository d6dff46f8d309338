//! The rows on screen. Only those exist in the page, and the open one stays there wherever she scrolls.

use halma_api::{Filter, Row, Status};
use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::prelude::*;

use super::editor;
use super::open_row::OpenRow;
use super::typing::shown_text;
use crate::bridge::in_turn;
use crate::logic::geometry::Geometry;
use crate::screens::choose_files_to_import;
use crate::state::{app, attempt};
use crate::widgets::{Glyph, Icon, Marked};
use crate::words::{language_name, language_tag, status_name};

/// Two lines at the leading and with the padding that editor.css gives a closed row.
fn row_height(text_size: u8) -> f64 {
    (f64::from(text_size) * 0.88 * 1.7 * 2.0 + 13.0).ceil()
}

/// Rows kept loaded after the open one, so that moving on waits for nothing.
const AHEAD: u32 = 5;

#[component]
pub fn Grid() -> impl IntoView {
    let editor = editor();
    let (viewport, card, bar) = (NodeRef::new(), NodeRef::new(), NodeRef::<html::Div>::new());
    let (viewport_height, open_height) = (height_of(viewport), height_of(card));
    let geometry = Memo::new(move |_| Geometry {
        rows: editor.total.get().unwrap_or(0),
        row_height: row_height(app().preferences.read().text_size),
        open: editor.index.get(),
        open_height: open_height.get(),
        viewport: viewport_height.get(),
    });

    // The grid follows the open row until she scrolls, and again once she moves or types.
    let scrolled_to = RwSignal::new(None);
    let follow = move || scrolled_to.maybe_update(|position| position.take().is_some());
    let uid = editor.watch(|row| row.uid);
    Effect::watch(move || uid.get(), move |_, _, _| follow(), false);
    let scroll = Memo::new(move |before: Option<&f64>| match scrolled_to.get() {
        Some(position) => geometry.get().clamp(position),
        None => geometry.get().reveal(before.copied().unwrap_or(0.0)),
    });
    let visible = Memo::new(move |_| geometry.get().visible(scroll.get()));
    keep_loaded(visible);

    let bar_position = move || (scroll.get_untracked() / geometry.get_untracked().scale()).round();
    Effect::new(move || {
        scroll.track();
        geometry.track();
        // After the track has its new height.
        request_animation_frame(move || {
            drop(bar.try_get_untracked().flatten().inspect(|bar| bar.set_scroll_top(bar_position() as i32)))
        });
    });
    let is_dragging = StoredValue::new(false);
    let dragged = move |event| {
        let position = f64::from(event_target::<web_sys::Element>(&event).scroll_top());
        if is_dragging.get_value() && (position - bar_position()).abs() > 1.0 {
            scrolled_to.set(Some(position * geometry.get_untracked().scale()));
        }
    };
    let wheeled = move |event: ev::WheelEvent| {
        event.prevent_default();
        let unit = if event.delta_mode() == ev::WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
        scrolled_to.set(Some(scroll.get_untracked() + event.delta_y() * unit));
    };
    let typed = move |_| {
        is_dragging.set_value(false);
        if !visible.get_untracked().contains(&editor.index.get_untracked()) {
            follow();
        }
    };

    let top = move |index| format!("{}px", (geometry.get().top(index) - scroll.get()).clamp(-1e5, 1e5).round());
    let height = move || format!("{}px", geometry.get().row_height);
    let closed = move || visible.get().filter(|&index| index != editor.index.get()).collect::<Vec<_>>();
    let has_row = editor.watch(|_| true);
    view! {
        <div class="columns note" aria-hidden="true">
            <span></span>
            <span>{|| app().about(|project| language_name(&project.source))}</span>
            <span>{|| app().about(|project| language_name(&project.target))}</span>
        </div>
        <div class="grid" on:wheel=wheeled>
            <div node_ref=viewport class="rows" role="list" aria-label=t!("ui-rows")>
                <For each=closed key=|index| *index let:index>
                    <ClosedRow index style:top=move || top(index) style:height=height />
                </For>
                <div
                    node_ref=card
                    class="card-slot"
                    role="listitem"
                    style:top=move || top(editor.index.get())
                    on:keydown=typed
                >
                    <Show when=move || has_row.get()><OpenRow /></Show>
                </div>
                <Show when=move || editor.total.get() == Some(0)><NoRows /></Show>
            </div>
            <div
                node_ref=bar
                class="scroll-bar"
                tabindex="-1"
                aria-hidden="true"
                on:scroll=dragged
                on:mousemove=move |_| is_dragging.set_value(true)
                on:mousedown=move |_| is_dragging.set_value(true)
            >
                <div style:height=move || format!("{}px", geometry.get().track())></div>
            </div>
        </div>
    }
}

fn keep_loaded(visible: Memo<std::ops::Range<u32>>) {
    let (editor, is_loading) = (editor(), RwSignal::new(false));
    Effect::new(move || {
        let open = editor.index.get();
        let lacking = [visible.get(), open..open + AHEAD].into_iter().find(|rows| editor.lacks(rows.clone()));
        if let Some(rows) = lacking.filter(|_| !is_loading.get()) {
            is_loading.set(true);
            attempt(in_turn(async move { editor.load(rows).await.map(|()| is_loading.try_set(false)) }));
        }
    });
}

fn height_of(element: NodeRef<html::Div>) -> RwSignal<f64> {
    let height = RwSignal::new(0.0);
    let measure = Closure::<dyn Fn()>::new(move || {
        if let Some(element) = element.try_get_untracked().flatten() {
            height.set(f64::from(element.offset_height()));
        }
    });
    if let Ok(observer) = web_sys::ResizeObserver::new(measure.into_js_value().unchecked_ref()) {
        element.on_load(move |element| observer.observe(&element));
    }
    height
}

#[component]
fn ClosedRow(index: u32) -> impl IntoView {
    let editor = editor();
    let row = Memo::new(move |_| editor.loaded.read().get(&index).cloned());
    let cells = move || {
        let row = row.get()?;
        let marked = |text: &str| view! { <Marked text=text.to_owned() marks=editor.found(text) /> };
        let (source_tag, target_tag) =
            app().about_untracked(|project| (language_tag(&project.source), language_tag(&project.target)));
        Some(view! {
            <span class="number">{row.label()}</span>
            <p class="source text small" lang=source_tag>{marked(&row.source)}</p>
            <p class="target text small" class:quiet=row.target.is_none() lang=target_tag>{marked(shown_text(&row))}</p>
            {status_mark(&row)}
        })
    };
    let open = move |_| {
        editor.open_loaded(index);
        editor.focus();
    };
    view! {
        <div class="row" role="listitem" aria-posinset=index + 1 aria-setsize=move || editor.total.get() on:click=open>
            {cells}
        </div>
    }
}

pub fn status_mark(row: &Row) -> impl IntoView + use<> {
    let glyph = match row.status {
        _ if row.skipped.is_some() => Some(Glyph::SKIP),
        _ if row.flag.is_some() => Some(Glyph::ALERT),
        Status::New => None,
        Status::Drafted => Some(Glyph::DOT),
        Status::Editing => Some(Glyph::PEN),
        Status::Confirmed => Some(Glyph::CHECK),
        Status::Reviewed => Some(Glyph::CHECKS),
        Status::Rejected => Some(Glyph::BACK),
        Status::Conflict => Some(Glyph::ALERT),
    };
    let name = if row.skipped.is_some() { t!("ui-status-skipped") } else { status_name(row.status) };
    view! {
        <span class="status" role="img" data-status=row.status.name() title=name.clone() aria-label=name.clone()>
            {glyph.map(|glyph| view! { <Icon glyph /> })}
        </span>
    }
}

#[component]
fn NoRows() -> impl IntoView {
    move || {
        let (says, action) = match (*editor().filter.read() == Filter::default(), app().is_coordinator()) {
            (false, _) => {
                ("ui-no-rows-match", Some(("ui-clear-filter", (|| editor().apply_filter(Filter::default())) as fn())))
            }
            (true, true) => ("ui-no-rows", Some(("ui-import", choose_files_to_import as fn()))),
            (true, false) => ("ui-no-rows-yet", None),
        };
        let button =
            action.map(|(label, act)| view! { <button class="primary" on:click=move |_| act()>{t!(label)}</button> });
        view! { <div class="empty stack"><p class="quiet">{t!(says)}</p>{button}</div> }
    }
}

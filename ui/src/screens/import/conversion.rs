//! Kruti Dev rows beside how they would read, before they are converted.

use std::collections::BTreeSet;

use halma_api::{Conversion, Conversions, Convert, Id, PreviewConversion};
use leptos::prelude::*;

use crate::state::{app, attempt};
use crate::widgets::{Form, Headings};

const MOST_SHOWN: u32 = 200;

pub fn offer_conversion(document: Option<Id>) {
    attempt(async move {
        let found = app().job(PreviewConversion { document, limit: MOST_SHOWN }).await?;
        if found.total == 0 {
            app().notices.tell(t!("ui-convert-none"));
        } else {
            app().show(move || view! { <ConversionDialog document found=found.clone() /> });
        }
        Ok(())
    });
}

#[component]
fn ConversionDialog(document: Option<Id>, found: Conversions) -> impl IntoView {
    let except = StoredValue::new(BTreeSet::new());
    let submit = move || {
        let request = Convert { document, except: except.read_value().iter().copied().collect() };
        async move { app().job(request).await.map(|rows| app().notices.tell(t!("cli-converted", rows = rows))) }
    };
    let line = move |Conversion { uid, label, texts, is_doubtful }| {
        let toggle = move |event| {
            _ = if event_target_checked(&event) {
                except.write_value().remove(&uid)
            } else {
                except.write_value().insert(uid)
            }
        };
        let side = |side: usize| texts.iter().map(|text| view! { <p>{text[side].clone()}</p> }).collect_view();
        view! {
            <tr>
                <td><label class="tick"><input type="checkbox" checked on:change=toggle />{label}</label></td>
                <td class="quiet">{side(0)}</td>
                <td class="text small">{side(1)}</td>
                <td>{is_doubtful.then(|| view! { <span class="badge warning">{t!("ui-convert-doubtful")}</span> })}</td>
            </tr>
        }
    };
    let showing = t!("ui-showing", shown = found.rows.len(), total = found.total);
    view! {
        <Form title=t!("ui-kruti-dev") action=t!("ui-convert") submit wide=true>
            <p>{t!("ui-convert-about")}</p>
            <div class="scrolls">
                <table>
                    <Headings titles=["ui-rows", "ui-convert-before", "ui-convert-after"] />
                    <tbody>{found.rows.into_iter().map(line).collect_view()}</tbody>
                </table>
            </div>
            <p class="note">{showing}</p>
        </Form>
    }
}

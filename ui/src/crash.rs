//! A page that has panicked would still take her typing and save none of it, so it starts again and says why.

use halma_api::Message;
use leptos::prelude::window;

use crate::bridge::fault;

/// The cause travels in the page's address.
pub fn restart_on_panic() {
    std::panic::set_hook(Box::new(|panic| {
        window().location().set_search(&String::from(js_sys::encode_uri_component(&panic.to_string()))).ok();
    }));
}

pub fn last_fault() -> Option<Message> {
    let cause = js_sys::decode_uri_component(window().location().search().ok()?.strip_prefix('?')?).ok()?;
    Some(fault(String::from(cause)))
}

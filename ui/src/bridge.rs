//! The page's end of the pipe to the shell. Only this file knows Tauri.

use std::path::PathBuf;

use futures::channel::{mpsc, oneshot};
use futures::future::LocalBoxFuture;
use futures::{FutureExt, StreamExt};
use halma_api::shell::{Pick, Picked, Signal};
use halma_api::{Call, Message, Request};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
pub use wasm_bindgen_futures::spawn_local as spawn;

pub type Outcome<T = ()> = Result<T, Message>;

#[wasm_bindgen(js_namespace = ["__TAURI__", "core"])]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn invoke(command: &str, arguments: &JsValue) -> Result<JsValue, JsValue>;

    type Channel;
    #[wasm_bindgen(constructor)]
    fn new(on_message: &JsValue) -> Channel;
}

/// Asks at once, beside whatever else is under way: for look-ups and jobs.
pub async fn ask<C: Call>(request: C) -> Outcome<C::Reply> {
    let request: Request = request.into();
    run("call", encode(&request)?).await
}

/// Asks after everything sent before has been answered: for writes, and for reads that must see them.
pub fn send<C: Call + 'static>(request: C) -> impl Future<Output = Outcome<C::Reply>> {
    in_turn(ask(request))
}

/// Puts a task in the one ordered queue now. It must use [`ask`], since [`send`] would wait for the task itself.
pub fn in_turn<T: 'static, F: Future<Output = Outcome<T>> + 'static>(task: F) -> impl Future<Output = Outcome<T>> {
    let (done, outcome) = oneshot::channel();
    enqueue(task.map(|result| drop(done.send(result))).boxed_local());
    outcome.map(|result| result.map_err(fault).flatten())
}

fn enqueue(task: LocalBoxFuture<'static, ()>) {
    thread_local! {
        static QUEUE: mpsc::UnboundedSender<LocalBoxFuture<'static, ()>> = {
            let (queue, tasks) = mpsc::unbounded();
            spawn(tasks.for_each(|task| task));
            queue
        };
    }
    QUEUE.with(|queue| drop(queue.unbounded_send(task)));
}

pub async fn pick_all(title: String, what: Picked, extensions: &[&str]) -> Outcome<Vec<PathBuf>> {
    let extensions = extensions.iter().map(ToString::to_string).collect();
    run("pick", encode(&Pick { title, what, extensions })?).await
}

/// Fails as `cancelled`, which is shown to nobody, if she chooses nothing.
pub async fn pick(title: String, what: Picked, extensions: &[&str]) -> Outcome<PathBuf> {
    pick_all(title, what, extensions).await?.pop().ok_or_else(|| Message::new(CANCELLED))
}

pub const CANCELLED: &str = "cancelled";

/// Starts listening, and returns the file that Halma was started on.
pub async fn attach(on_signal: impl Fn(Signal) + 'static) -> Outcome<Option<PathBuf>> {
    let listener = Closure::<dyn Fn(JsValue)>::new(move |json| decode(&json).into_iter().for_each(&on_signal));
    run("attach", Channel::new(&listener.into_js_value()).into()).await
}

pub async fn answer_close(may_close: bool) -> Outcome {
    run("answer_close", encode(&may_close)?).await
}

async fn run<T: DeserializeOwned>(command: &str, request: JsValue) -> Outcome<T> {
    decode(&exchange(command, request).await?)
}

async fn exchange(command: &str, request: JsValue) -> Outcome<JsValue> {
    let arguments = js_sys::Object::new();
    js_sys::Reflect::set(&arguments, &"request".into(), &request).ok();
    invoke(command, &arguments).await.map_err(|error| decode(&error).unwrap_or_else(|_| fault(format!("{error:?}"))))
}

fn encode(value: &impl serde::Serialize) -> Outcome<JsValue> {
    serde_json::to_string(value).map(JsValue::from).map_err(fault)
}

fn decode<T: DeserializeOwned>(json: &JsValue) -> Outcome<T> {
    serde_json::from_str(&json.as_string().unwrap_or_default()).map_err(fault)
}

pub fn fault(cause: impl ToString) -> Message {
    Message::new("ui-fault").with("cause", cause.to_string())
}

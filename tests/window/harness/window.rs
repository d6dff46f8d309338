//! Halma's real window, driven through WebDriver.

use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use base64::Engine;
use serde_json::{Value, json};

use super::desktop::Process;
use super::{Desktop, wait};

const TITLE: &str = "^Halma$";

pub struct Window<'a> {
    pub desktop: &'a Desktop,
    agent: ureq::Agent,
    session: String,
    _driver: Process,
}

impl<'a> Window<'a> {
    pub fn open(desktop: &'a Desktop, project: Option<&Path>) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let driver = desktop
            .command("WebKitWebDriver")
            .arg(format!("--port={port}"))
            .env("TAURI_WEBVIEW_AUTOMATION", "true")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("WebKitWebDriver is missing: scripts/test installs it");
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let mut window = Self { desktop, agent, session: format!("http://127.0.0.1:{port}/session"), _driver: driver };
        let program = env::var("HALMA_WINDOW").unwrap_or(env!("CARGO_BIN_EXE_halma-desktop").into());
        let options = json!({ "binary": program, "args": Vec::from_iter(project) });
        let wanted = json!({ "capabilities": { "alwaysMatch": { "webkitgtk:browserOptions": options } } });
        let session = wait("a WebDriver session", || window.post("", &wanted).ok());
        window.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        window.post("/timeouts", &json!({ "script": 600_000 })).unwrap();
        window.focus();
        window.see("#app");
        window.hold_file_dialogs();
        window
    }

    fn post(&self, path: &str, body: &Value) -> Result<Value, String> {
        let mut response =
            self.agent.post(format!("{}{path}", self.session)).send_json(body).map_err(|e| e.to_string())?;
        let value = response.body_mut().read_json::<Value>().map_err(|e| e.to_string())?["value"].take();
        if response.status().is_success() { Ok(value) } else { Err(value.to_string()) }
    }

    /// Runs the body of an async JavaScript function, which sees its input as `input`.
    pub fn run(&self, script: &str, input: Value) -> Value {
        let script = format!("return (async input => {{ {script} }})(arguments[0])");
        self.post("/execute/sync", &json!({ "script": script, "args": [input] })).unwrap()
    }

    /// The text, or a field's value, of everything that matches now.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let script = "return [...document.querySelectorAll(input)]
            .map(found => found.matches('input, textarea, select') ? found.value : found.textContent)";
        serde_json::from_value(self.run(script, json!(selector))).unwrap()
    }

    /// Waits for an element and returns its text.
    #[track_caller]
    pub fn see(&self, selector: &str) -> String {
        wait(selector, || self.texts(selector).into_iter().next())
    }

    #[track_caller]
    pub fn see_text(&self, selector: &str, part: &str) {
        wait(&format!("{part} in {selector}"), || self.texts(selector).into_iter().find(|text| text.contains(part)));
    }

    #[track_caller]
    pub fn see_exactly(&self, selector: &str, texts: &[&str]) {
        wait(&format!("{texts:?} in {selector}"), || (self.texts(selector) == texts).then_some(()));
    }

    #[track_caller]
    pub fn see_no(&self, selector: &str) {
        self.see_exactly(selector, &[]);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.click_text(selector, "");
    }

    /// Clicks the button with these words, in the open dialog if there is one.
    #[track_caller]
    pub fn button(&self, label: &str) {
        self.click_text("dialog[open] button, body:not(:has(dialog[open])) button", label);
    }

    #[track_caller]
    pub fn click_text(&self, selector: &str, part: &str) {
        let script = "const words = found => (found.getAttribute('aria-label') ?? found.textContent).trim();
            const all = [...document.querySelectorAll(input.selector)].filter(found => !found.disabled);
            const best = all.find(found => words(found) == input.part) ?? all.find(found => words(found).includes(input.part));
            best?.scrollIntoView({ block: 'nearest' });
            return best";
        wait(&format!("{selector} {part} to click"), || {
            let element = self.run(script, json!({ "selector": selector, "part": part }));
            let id = element.as_object()?.values().next()?.as_str()?;
            self.post(&format!("/element/{id}/click"), &json!({})).ok()
        });
    }

    /// Replaces what a field holds by typing.
    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        self.click(selector);
        self.press("ctrl+a");
        if text.is_empty() { self.press("BackSpace") } else { self.type_text(text) }
    }

    /// Chooses the option with these words in a drop-down list.
    #[track_caller]
    pub fn select(&self, selector: &str, words: &str) {
        let script = "const list = document.querySelector(input.selector);
            const option = [...list?.options ?? []].find(option => option.text == input.words);
            if (option) option.selected = true;
            return option && list.dispatchEvent(new Event('change', { bubbles: true }))";
        let input = json!({ "selector": selector, "words": words });
        wait(&format!("{words} in {selector}"), || self.run(script, input.clone()).as_bool());
    }

    pub fn type_text(&self, text: &str) {
        self.keys(text.chars().flat_map(|key| [("keyDown", key), ("keyUp", key)]));
    }

    /// Presses keys together, as in `ctrl+shift+z`.
    pub fn press(&self, chord: &str) {
        let keys: Vec<char> = chord.split('+').map(webdriver_key).collect();
        self.keys(keys.iter().map(|&key| ("keyDown", key)).chain(keys.iter().rev().map(|&key| ("keyUp", key))));
    }

    fn keys(&self, strokes: impl Iterator<Item = (&'static str, char)>) {
        let actions: Vec<_> = strokes.map(|(kind, key)| json!({ "type": kind, "value": key })).collect();
        self.post("/actions", &json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": actions }] }))
            .unwrap();
    }

    /// The virtual screen has no window manager to hand the keyboard over.
    pub(super) fn focus(&self) {
        let window = wait("the window", || self.desktop.find_window(TITLE));
        self.desktop.xdotool(&["windowfocus", "--sync", &window]);
    }

    /// Does what the close button does.
    pub fn ask_to_close(&self) {
        self.desktop.ask_to_close(self.desktop.find_window(TITLE).unwrap().parse().unwrap());
    }

    pub fn close(self) {
        self.ask_to_close();
        wait("the window to close", || self.desktop.find_window(TITLE).is_none().then_some(()));
    }

    /// Ends the program without warning, as a power cut would.
    pub fn kill(self) {
        assert!(self.stop(), "the program was not running");
        wait("the window to go", || self.desktop.find_window(TITLE).is_none().then_some(()));
    }

    pub fn process(&self) -> Option<String> {
        self.desktop.xdotool(&["search", "--onlyvisible", "--name", TITLE, "getwindowpid"])
    }

    fn stop(&self) -> bool {
        self.process()
            .is_some_and(|id| Command::new("kill").args(["-KILL", &id]).status().is_ok_and(|end| end.success()))
    }

    /// Saves a picture of the window in the folder that `HALMA_SCREENSHOTS` names, if it is set.
    pub fn screenshot(&self, name: &str) {
        let Some(folder) = env::var_os("HALMA_SCREENSHOTS") else { return };
        let painted = "return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))";
        _ = self.post("/execute/sync", &json!({ "script": painted, "args": [] }));
        let Ok(mut response) = self.agent.get(format!("{}/screenshot", self.session)).call() else { return };
        let reply: Value = response.body_mut().read_json().unwrap_or_default();
        if let Some(Ok(png)) = reply["value"].as_str().map(|png| base64::prelude::BASE64_STANDARD.decode(png)) {
            fs::create_dir_all(&folder).unwrap();
            fs::write(Path::new(&folder).join(format!("{name}.png")), png).unwrap();
        }
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            let page = self.post("/execute/sync", &json!({ "script": "return document.body.innerText", "args": [] }));
            eprintln!("The window said: {}", page.unwrap_or_else(Value::String));
            self.screenshot(&format!("failed-{}", thread::current().name().unwrap_or_default().replace(':', "-")));
        }
        self.stop();
    }
}

fn webdriver_key(name: &str) -> char {
    match name {
        "BackSpace" => '\u{E003}',
        "Enter" => '\u{E006}',
        "shift" => '\u{E008}',
        "ctrl" => '\u{E009}',
        "Escape" => '\u{E00C}',
        "End" => '\u{E010}',
        "Home" => '\u{E011}',
        "Left" => '\u{E012}',
        "Up" => '\u{E013}',
        "Down" => '\u{E015}',
        "Insert" => '\u{E016}',
        "Delete" => '\u{E017}',
        "Right" => '\u{E014}',
        "Tab" => '\u{E004}',
        "F1" => '\u{E031}',
        "F2" => '\u{E032}',
        "F8" => '\u{E038}',
        _ => name.parse().expect("a key's name or one character"),
    }
}

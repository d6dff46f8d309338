//! The coordinator's loop: look, clean, train, adopt and publish; and the other kinds of drafter.

use std::fs;
use std::path::Path;

use halma_api::{AddModel, Handle};

use crate::harness::{Desktop, Window};
use crate::made_up;
use crate::mock_server::{MockServer, streamed};
use crate::screens::{in_hindi, inspect};

fn add_model(desktop: &Desktop, name: &str) {
    let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("models").join(name).display().to_string();
    desktop
        .workbench()
        .handle(AddModel { from, name: name.into(), adapter: None, chosen_tags: Default::default() })
        .unwrap();
}

#[test]
fn a_round_is_cleaned_trained_on_and_adopted() {
    let desktop = Desktop::new();
    add_model(&desktop, "tiny");
    let more = "मुझे 98765 43210 पर फ़ोन कर लेना\tमने 98765 43210 पर फोन करी लेजो\thealth\nगाँव में पानी है।\t\thealth\n";
    let project = desktop.project(&(made_up::table(0..60) + more));
    let window = Window::resume(&desktop, &project);
    window.tab("Rounds");
    window.see("[data-table=divergence-hin] .heat");
    inspect(&window, "rounds-corpus");
    window.part("What to translate next");
    window.see_text(".ranked", "गाँव में पानी है।");

    window.part("Cleaning");
    window.see_text(".kept", "60 of 61");
    window.click("[data-step=personal] > button");
    window.see_text(".why", "98765 43210");
    inspect(&window, "rounds-cleaning");
    window.button("Put back");
    window.see_text(".kept", "61 of 61");
    window.button("Cleaning settings");
    window.fill("[name=min-words]", "8");
    inspect(&window, "rounds-cleaning-settings");
    window.button("Save");
    window.see_text(".kept", "60 of 61");

    window.part("Training");
    window.fill("[name=epochs]", "500");
    window.button("Start training");
    window.see(".curves polyline");
    inspect(&window, "rounds-training");
    window.button("Pause");
    window.see_text("main button", "Go on training");
    window.kill();

    let window = Window::resume(&desktop, &project);
    window.tab("Rounds");
    window.part("Training");
    window.button("Go on training");
    window.see(".curves polyline");
    window.button("Pause");
    window.fill("[name=epochs]", "2");
    window.button("Start training");
    window.see_text("[data-table=scores-hin-bhb]", "bhb-1");
    window.button("Adopt “bhb-1”");
    window.see_text(".in-use", "In use: bhb-1");
    window.see_text(".notice", "1");
    inspect(&window, "rounds-adopted");
    window.button("Go back to “The team’s memory”");
    window.see_text(".in-use", "In use: The team’s memory");

    window.part("Publishing");
    window.button("Edit");
    window.fill("[name=licence]", "CC0");
    window.button("Save");
    window.see_text(".documents", "CC0");
    window.button("Write the corpus");
    window.choose("Publishing", &desktop.path("out"));
    window.see_text(".notice", "Round 1");
    assert!(fs::read_to_string(desktop.path("out/test.jsonl")).unwrap().contains("\"licence\":\"CC0\""));
    in_hindi(&window);
    for (part, shown) in [("संग्रह", ".heat"), ("सफ़ाई", ".steps li"), ("प्रशिक्षण", "[data-table=scores-hin-bhb]")]
    {
        window.part(part);
        window.see(shown);
        inspect(&window, &format!("hi-rounds-{}", shown.len()));
    }
}

#[test]
fn mt5_and_a_prompted_model_draft() {
    let (desktop, server) =
        (Desktop::new(), MockServer::start(|_| Some(streamed(&["Translation: ", "गाम मा पाणी से।"]))));
    add_model(&desktop, "tiny-mt5");
    let window = Window::resume(&desktop, &desktop.project("hin\tbhb\nगाँव में पानी है।\t\n"));
    window.tab("Models");
    window.click_text(".model button", "Use this");
    window.tab("Translate");
    window.see_target("गाँव मा पानी से।");

    window.tab("Models");
    window.button("Set up");
    window.fill("[name=name]", "llm");
    window.fill("[name=url]", "https://llm.invalid/v1");
    window.button("Save");
    window.see_text("dialog .problem", "beyond this computer");
    inspect(&window, "endpoint");
    window.fill("[name=url]", &server.url);
    window.button("Save");
    window.see_no("dialog");
    window.button("See the prompt");
    window.see_text("dialog dd", "You translate Hindi into Bhili");
    inspect(&window, "prompt");
    window.press("Escape");
    window.click_text(".model button", "Use this");
    window.see_text(".model:has(.badge)", "llm");
    inspect(&window, "models");
    window.tab("Translate");
    window.see_target("गाम मा पाणी से।");
}

//! mT5, and a prompted model behind a stand-in server.

use crate::laptop::{Laptop, column, in_repository};
use crate::made_up;
use crate::mock_server::{MockServer, streamed};

#[test]
fn mt5_drafts_completes_and_travels_on_a_stick() {
    let laptop = Laptop::with_rows(&["गाँव में पानी है।"]);
    laptop.run(&["model", "add", &in_repository("models/tiny-mt5"), "--name", "mt5"]);
    laptop.run(&["model", "adopt", "p.halma", "mt5", "--redraft"]);
    assert_eq!(laptop.rows()[0]["draft"], "गाँव मा पानी से।");
    let translate = ["translate", "--model", "mt5", "--from", "hin", "--to", "bhb", "--beams", "3"];
    assert_eq!(laptop.pipe(&translate, "घर में दाल है।\n"), "घर मा दाल से।\n");
    assert!(laptop.run(&["complete", "p.halma", "1", "गाँव मा पा"]).starts_with("गाँव मा पानी"));

    laptop.run(&["model", "prefix", "mt5", "into {to}:"]);
    laptop.run(&["model", "save", "mt5", "stick.model"]);
    let (other, stick) = (Laptop::of("Bina"), laptop.path("stick.model"));
    assert_eq!(
        other.json(&["model", "add", stick.to_str().unwrap(), "--name", "mt5"]),
        laptop.json(&["model", "list"])
    );
    let mut damaged = laptop.bytes("stick.model");
    damaged[60_000] ^= 1;
    other.write("damaged.model", damaged);
    assert!(other.fails(&["model", "add", "damaged.model", "--name", "x"]).contains("damaged"));
}

#[test]
fn a_prompted_model_gets_the_teams_knowledge_and_its_failures_leave_rows_undrafted() {
    let server = MockServer::start(|source| match source {
        "खाली" => Some(streamed(&[])),
        "चुप" => None,
        "मना" => {
            Some("HTTP/1.1 401 No\r\nConnection: close\r\n\r\n{\"error\":{\"message\":\"bad key sk-hidden\"}}".into())
        }
        "अधूरा" => Some(streamed(&["आधो"]).replace("data: [DONE]", "")),
        _ => Some(streamed(&["Here is the translation:\n\n", "\"पाणी ", "लावो\""])),
    });
    let laptop = Laptop::with_rows(&["पानी लाओ", "खाली", "चुप", "मना", "दूध लाओ", "अधूरा"]);
    laptop.import("pairs.tsv", &made_up::table(0..100));
    laptop.run(&["term", "add", "p.halma", "पानी", "पाणी"]);
    laptop.write("grammar.txt", "The verb comes last.");
    let arguments = [
        "model",
        "endpoint",
        "llm",
        "--url",
        &server.url,
        "--seconds",
        "1",
        "--grammar",
        "grammar.txt",
        "--key-from",
        "KEY",
    ];
    assert!(laptop.command(&arguments).env("KEY", "sk-hidden").status().unwrap().success());
    laptop.run(&["model", "adopt", "p.halma", "llm"]);
    let preview = laptop.json(&["prompt", "p.halma", "1", "--model", "llm"]);
    assert!(server.requests.lock().unwrap().is_empty());

    let notes = String::from_utf8(laptop.command(&["draft", "p.halma"]).output().unwrap().stderr).unwrap();
    for reason in ["Row 2 has no draft: the model's answer was empty", "timeout", "401: bad key …", "broke off"] {
        assert!(notes.contains(reason), "{notes}");
    }
    assert_eq!(column(&laptop.rows()[..6], "draft"), ["पाणी लावो", "", "", "", "पाणी लावो", ""]);
    let (head, body) = server.requests.lock().unwrap()[0].clone();
    assert!(head.contains("Bearer sk-hidden") && body["stream"] == true && body["temperature"] == 0.1);
    assert_eq!((body["messages"].as_array().unwrap(), preview.len()), (&preview, 12));
    assert!(
        ["पानी: पाणी", "verb comes last"].iter().all(|part| preview[0]["content"].as_str().unwrap().contains(part))
    );
    for file in ["p.halma", "home/halma.log"] {
        let text = String::from_utf8_lossy(&laptop.bytes(file)).into_owned();
        assert!(!text.contains("sk-hidden") && !text.contains(&server.url), "{file}");
    }
    assert!(laptop.read("home/halma.log").contains("endpoint-failed") && laptop.read("home/halma.log").is_ascii());

    laptop.run(&["round", "export", "p.halma", "round"]);
    server.requests.lock().unwrap().clear();
    let variants = laptop.json(&["compare", "p.halma", "llm", "--prompts"]);
    assert_eq!(variants.iter().filter(|row| row["table"] == "scores-hin-bhb").count(), 8);
    laptop.run(&["model", "endpoint", "llm", "--examples", "0"]);
    let sent = serde_json::to_string(&*server.requests.lock().unwrap()).unwrap();
    assert!(laptop.read("round/test.bhb").lines().all(|reference| !sent.contains(reference)));

    laptop.run(&["draft", "p.halma"]);
    assert_eq!(
        server.requests.lock().unwrap().iter().filter(|(_, body)| body["messages"][1]["content"] == "दूध लाओ").count(),
        1
    );

    // A laptop that gets the project knows the model's name, and nothing to call.
    let other = Laptop::of("Bina");
    other.write("p.halma", laptop.bytes("p.halma"));
    assert!(other.fails(&["draft", "p.halma"]).contains("llm"));
}

#[test]
fn an_address_beyond_this_machine_is_saved_only_with_consent() {
    let (laptop, far) = (Laptop::of("Asha"), ["model", "endpoint", "far", "--url", "https://llm.invalid/v1"]);
    assert!(laptop.fails(&far).contains("--agree-to-send"));
    laptop.run(&[&far[..], &["--agree-to-send"]].concat());
    laptop.run(&["model", "endpoint", "far", "--examples", "10"]);
    assert!(
        laptop.fails(&["model", "endpoint", "far", "--url", "https://other.invalid/v1"]).contains("--agree-to-send")
    );
    laptop.run(&["model", "remove", "far"]);
    assert!(laptop.json(&["model", "list"]).is_empty());
}

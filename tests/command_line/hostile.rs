//! Damaged files of every kind that Halma opens, and what it must never do.

use std::fs;

use crate::laptop::{Laptop, column, in_repository};
use crate::made_up;

/// More with `HALMA_FUZZ=N`.
fn tries() -> u64 {
    std::env::var("HALMA_FUZZ").map_or(25, |count| count.parse().unwrap())
}

/// Changes, repeats or drops a few stretches. `within` keeps that to the start and the end, where the structure is.
fn damaged(bytes: &[u8], seed: u64, within: usize) -> Vec<u8> {
    let (mut bytes, mut random) = (bytes.to_vec(), fastrand::Rng::with_seed(seed));
    for _ in 0..random.usize(1..5) {
        let offset = random.usize(..within.min(bytes.len()));
        let at = if random.bool() { offset } else { bytes.len() - 1 - offset };
        let stretch = at..bytes.len().min(at + random.usize(1..20));
        match random.u8(..8) {
            0 if at > 0 => drop(bytes.drain(stretch)),
            1 => drop(bytes.splice(at..at, bytes[stretch].to_vec())),
            2..5 => bytes[at] = random.choice(*b"<>/&\"{}[],\t\n09-\0\xFF").unwrap(),
            _ => bytes[at] ^= 1 << random.u8(..8),
        }
    }
    bytes
}

/// Whether it succeeded. It may refuse, with a message; a panic has another status.
fn survives(laptop: &Laptop, arguments: &[&str], seed: u64) -> bool {
    let output = laptop.command(arguments).output().unwrap();
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments:?}, seed {seed}: {notes}");
    output.status.success()
}

#[test]
fn damaged_tables_and_documents_never_cause_a_panic() {
    let laptop = Laptop::with_rows(&["पानी <b>लाओ</b>, {0} \"अभी\""]);
    laptop.import("pairs.tsv", &made_up::table(0..3));
    for name in ["a.csv", "a.tsv", "a.jsonl", "a.tmx", "a.xlf", "a.xlsx", "a.txt"] {
        laptop.run(&["export", "p.halma", name]);
        let sound = laptop.bytes(name);
        for seed in 0..tries() {
            laptop.write(name, damaged(&sound, seed, usize::MAX));
            survives(&laptop, &["import", "p.halma", name, "--preview"], seed);
        }
    }
}

#[test]
fn a_damaged_batch_is_merged_whole_or_not_at_all() {
    let laptop = Laptop::with_rows(&["पानी लाओ", "दूध लाओ"]);
    laptop.import("pairs.tsv", &made_up::table(0..3));
    laptop.run(&["batch", "send", "p.halma", "b.halma", "--to", "../../Bina"]);
    // Unpacked, so that the checksum does not catch everything.
    let (sound, project) = (zstd::decode_all(&laptop.bytes("b.halma")[..]).unwrap(), laptop.bytes("p.halma"));
    let filled = Vec::from_iter((0..sound.len()).filter(|&at| sound[at] != 0));
    for seed in 0..4 * tries() {
        let (mut bytes, mut random) = (sound.clone(), fastrand::Rng::with_seed(seed));
        bytes[filled[random.usize(..filled.len())]] = random.u8(..);
        laptop.write("b.halma", bytes);
        laptop.write("p.halma", &project);
        match survives(&laptop, &["merge", "p.halma", "b.halma"], seed) {
            true => assert!(survives(&laptop, &["verify", "p.halma"], seed), "seed {seed}"),
            false => assert!(laptop.bytes("p.halma") == project, "seed {seed}"),
        }
    }
}

#[test]
fn damaged_checkpoints_and_models_never_cause_a_panic() {
    let laptop = Laptop::of("Asha");
    fs::create_dir(laptop.path("folder")).unwrap();
    for model in ["tiny", "tiny-mt5"] {
        let files = ["config.json", "tokenizer.json", "model.safetensors"];
        let sound = files.map(|name| fs::read(in_repository(&format!("models/{model}/{name}"))).unwrap());
        for seed in 0..tries() {
            for (at, (name, bytes)) in files.iter().zip(&sound).enumerate() {
                let is_hit = at as u64 == seed % 3;
                laptop
                    .write(&format!("folder/{name}"), if is_hit { damaged(bytes, seed, 3000) } else { bytes.clone() });
            }
            if survives(&laptop, &["model", "add", "folder", "--name", "m"], seed) {
                laptop.run(&["model", "remove", "m"]);
            }
        }
        laptop.run(&["model", "add", &in_repository(&format!("models/{model}")), "--name", model]);
        let saved = laptop.bytes(&format!("home/models/{model}.model"));
        for seed in 0..tries() {
            laptop.write("stick.model", damaged(&saved, seed, 30_000));
            survives(&laptop, &["model", "add", "stick.model", "--name", &format!("{model}-{seed}")], seed);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_main_job_opens_no_socket() {
    let laptop = Laptop::with_rows(&["पानी लाओ"]);
    laptop.import("pairs.tsv", &made_up::table(0..40));
    let tiny = in_repository("models/tiny");
    for arguments in [
        &["model", "add", &tiny, "--name", "tiny"][..],
        &["model", "endpoint", "llm"],
        &["model", "list"],
        &["draft", "p.halma", "--model", "tiny"],
        &["batch", "send", "p.halma", "b.halma", "--to", "Bina"],
        &["merge", "hers.halma", "b.halma"],
        &["round", "publish", "p.halma", "round"],
    ] {
        let (halma, mut traced) = (laptop.command(arguments), std::process::Command::new("strace"));
        traced.args(["-f", "-qq", "-e", "trace=socket", "-o", "calls"]).arg(halma.get_program()).args(arguments);
        traced.envs(halma.get_envs().filter_map(|(name, value)| Some((name, value?)))).current_dir(laptop.path(""));
        assert!(traced.output().unwrap().status.success(), "{arguments:?}");
        assert_eq!(laptop.read("calls"), "", "{arguments:?}");
    }
}

/// Never change the fixtures: every later version must open them as they are.
#[test]
fn a_project_and_a_return_of_format_1_open_whole() {
    let laptop = Laptop::of("Asha");
    fs::copy(in_repository("tests/fixtures/format-1/project.halma"), laptop.path("p.halma")).unwrap();
    laptop.run(&["verify", "p.halma"]);
    let statuses = || column(&laptop.rows()[..4], "status");
    assert_eq!(statuses(), ["reviewed", "editing", "drafted", "drafted"]);
    laptop.run(&["merge", "p.halma", &in_repository("tests/fixtures/format-1/return.halma")]);
    assert_eq!(statuses(), ["reviewed", "conflict", "confirmed", "drafted"]);
    assert_eq!(laptop.rows()[2]["target"], "खेत मा पाणी से।");
    assert_eq!(laptop.json(&["term", "list", "p.halma"])[0]["source"], "पानी");
    assert!(laptop.run(&["show", "p.halma", "3"]).contains("Is this right?"));
    assert_eq!(column(&laptop.json(&["round", "list", "p.halma"]), "test")[0], "1");
    assert_eq!(laptop.json(&["compare", "p.halma"])[0]["system"], "memory");
    assert_eq!(laptop.json(&["study", "results", "p.halma"])[0]["study"], "First");
}

//! A throwaway folder with a data folder of its own, in which to run the real `halma`.

#![allow(dead_code, reason = "each test target uses a part")]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Laptop {
    folder: TempDir,
    user: String,
}

/// A path from the root of the repository.
pub fn in_repository(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).to_str().unwrap().to_owned()
}

/// One field of each JSON line, as text; null is empty.
pub fn column(lines: &[Value], field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string().replace("null", ""), str::to_owned);
    lines.iter().map(|line| text(&line[field])).collect()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Laptop {
    pub fn of(user: &str) -> Self {
        Self { folder: tempfile::Builder::new().prefix("हलमा ").tempdir().unwrap(), user: user.to_owned() }
    }

    /// With the Hindi-to-Bhili project `p.halma`, whose rows are these sources.
    pub fn with_rows(sources: &[&str]) -> Self {
        let laptop = Self::of("Asha");
        laptop.run(&["new", "p.halma", "--from", "hin", "--to", "bhb", "--also", "eng"]);
        if !sources.is_empty() {
            laptop.import("rows.tsv", &format!("hin\n{}\n", sources.join("\n")));
        }
        laptop
    }

    pub fn import(&self, name: &str, content: &str) -> Value {
        self.write(name, content);
        self.json(&["import", "p.halma", name]).remove(0)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_halma"));
        command.args(arguments).current_dir(self.folder.path());
        command.env("HALMA_HOME", self.path("home")).env("HALMA_USER", &self.user).env_remove("HALMA_LOCALE");
        command
    }

    /// Returns stdout, and panics on a failure.
    pub fn run(&self, arguments: &[&str]) -> String {
        succeeded(arguments, self.command(arguments).output().unwrap())
    }

    pub fn pipe(&self, arguments: &[&str], input: &str) -> String {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            succeeded(arguments, child.wait_with_output().unwrap())
        })
    }

    pub fn json(&self, arguments: &[&str]) -> Vec<Value> {
        json_lines(&self.run(&[arguments, &["--json"]].concat()))
    }

    /// Returns the one message of a command that must fail.
    pub fn fails(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{arguments:?}: {message}");
        message
    }

    pub fn rows(&self) -> Vec<Value> {
        self.json(&["list", "p.halma"])
    }

    pub fn confirm(&self, row: &str, text: &str) {
        self.run(&["edit", "p.halma", row, text, "--confirm"]);
    }
}

fn succeeded(arguments: &[&str], output: Output) -> String {
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

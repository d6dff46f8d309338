//! A throwaway computer: a virtual screen and a home folder.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

/// A process that ends with its owner.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    _screen: Process,
    home: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let mut screen = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is missing: scripts/test installs it");
        let mut number = String::new();
        BufReader::new(screen.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), _screen: screen, home: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// A program that sees only this screen and this home.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env("HOME", self.home.path())
            .env("HALMA_HOME", self.path("halma"))
            .envs([("LC_ALL", "C.UTF-8"), ("GDK_BACKEND", "x11"), ("GSETTINGS_BACKEND", "memory")])
            .envs([("NO_AT_BRIDGE", "1"), ("DBUS_SESSION_BUS_ADDRESS", "disabled:")]);
        for inherited in ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "HALMA_USER"] {
            command.env_remove(inherited);
        }
        command
    }

    /// Runs xdotool, and returns what it printed if it succeeded.
    pub fn xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = self.command("xdotool").args(arguments).output().expect("xdotool is missing");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    pub fn find_window(&self, title: &str) -> Option<String> {
        self.xdotool(&["search", "--onlyvisible", "--limit", "1", "--name", title])
    }

    /// Sends the message that a window manager sends.
    pub fn ask_to_close(&self, window: u32) {
        let (screen, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| screen.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        screen.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }
}

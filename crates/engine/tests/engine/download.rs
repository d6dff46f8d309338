//! Downloads from a server of the test's own, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use halma_engine::Error;
use halma_engine::download::fetch_from;
use sha2::{Digest, Sha256};

use super::*;

const WEIGHTS: &str = "model.safetensors";

/// What goes wrong with the weights.
#[derive(Clone, Copy, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    BreaksEvery(usize),
    StallsAfter(usize),
    IgnoresRanges,
    FlipsABit,
}

/// Serves a folder as the hub does: the weights lie behind a redirect that gives their checksum.
struct Hub {
    address: String,
    state: Arc<Mutex<State>>,
    out: TempDir,
}

#[derive(Default)]
struct State {
    fault: Fault,
    /// The first byte of each request for the rest of the weights.
    starts: Vec<usize>,
    stalled: Vec<TcpStream>,
}

impl Hub {
    fn new(folder: PathBuf, fault: Fault) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = Arc::new(Mutex::new(State { fault, ..State::default() }));
        let hub = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            state: state.clone(),
            out: tempfile::tempdir().unwrap(),
        };
        std::thread::spawn(move || {
            listener.incoming().flatten().for_each(|stream| _ = answer(stream, &folder, &mut state.lock().unwrap()))
        });
        hub
    }

    fn fetch(&self, source: &str) -> Result<()> {
        fetch_from(&self.address, source, self.out.path(), &|_| {}, &GO_ON)
    }

    fn has_weights(&self) -> bool {
        fs::read(self.out.path().join(WEIGHTS)).ok() == fs::read(models("tiny").join(WEIGHTS)).ok()
    }

    /// Cancels a download that has stalled, and lets the next one meet `fault`.
    fn cancel_midway(fault: Fault) -> Self {
        let (hub, cancel) = (Hub::new(models("tiny"), Fault::StallsAfter(150_000)), AtomicBool::new(false));
        let before = fs::metadata(models("tiny/tokenizer.json")).unwrap().len();
        let progress =
            |progress: halma_engine::Progress| cancel.store(progress.done == before + 150_000, Ordering::Relaxed);
        assert!(matches!(
            fetch_from(&hub.address, "team/tiny", hub.out.path(), &progress, &cancel),
            Err(Error::Cancelled)
        ));
        assert!(!hub.out.path().join(WEIGHTS).exists());
        hub.state.lock().unwrap().fault = fault;
        hub
    }
}

fn answer(mut stream: TcpStream, folder: &Path, state: &mut State) -> std::io::Result<()> {
    let head: Vec<String> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
    let name = path.rsplit('/').next().unwrap_or_default();
    let mut reply = |status: &str, headers: String, length: usize, body: &[u8]| {
        write!(stream, "HTTP/1.1 {status}\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n")?;
        stream.write_all(body)
    };
    let Ok(mut bytes) = fs::read(folder.join(name)) else { return reply("404 Not Found", String::new(), 0, &[]) };
    if name == WEIGHTS && path.contains("/resolve/") {
        return reply(
            "302 Found",
            format!("Location: /storage/{name}\r\nX-Linked-Etag: \"{}\"\r\n", hex::encode(Sha256::digest(bytes))),
            0,
            &[],
        );
    }
    let fault = if name == WEIGHTS { state.fault } else { Fault::None };
    if fault == Fault::FlipsABit {
        bytes[5000] ^= 1;
    }
    let range = head.iter().find_map(|line| Some(line.to_lowercase().strip_prefix("range: bytes=")?.to_owned()));
    let range = range.as_deref().and_then(|range| range.split_once('-')).filter(|_| fault != Fault::IgnoresRanges);
    let (first, last) = range.map_or((0, None), |(first, last)| (first.parse().unwrap(), last.parse().ok()));
    state.starts.extend((name == WEIGHTS && last.is_none()).then_some(first));
    let last: usize = last.unwrap_or(bytes.len() - 1);
    let body = &bytes[first..=last];
    let sent = if let Fault::BreaksEvery(most) | Fault::StallsAfter(most) = fault {
        &body[..most.min(body.len())]
    } else {
        body
    };
    match range {
        Some(_) => reply(
            "206 Partial Content",
            format!("Content-Range: bytes {first}-{last}/{}\r\n", bytes.len()),
            body.len(),
            sent,
        )?,
        None => reply("200 OK", String::new(), body.len(), sent)?,
    }
    state.stalled.extend(matches!(fault, Fault::StallsAfter(_)).then_some(stream));
    Ok(())
}

#[test]
fn a_download_over_a_line_that_keeps_breaking_gives_a_working_model() {
    let hub = Hub::new(models("tiny"), Fault::BreaksEvery(100_000));
    hub.fetch("team/tiny").unwrap();
    assert_eq!(hub.state.lock().unwrap().starts, [0, 100_000, 200_000, 300_000]);
    assert_eq!(bare(&quantized(hub.out.path(), None).unwrap().0, 1), expected("greedy"));
}

#[test]
fn a_cancelled_download_resumes_and_a_whole_one_is_not_repeated() {
    let hub = Hub::cancel_midway(Fault::None);
    for _ in 0..2 {
        hub.fetch("team/tiny").unwrap();
    }
    assert_eq!(hub.state.lock().unwrap().starts, [0, 150_000]);
    assert!(hub.has_weights());
    assert_eq!(fs::read_dir(hub.out.path()).unwrap().count(), 3);
}

#[test]
fn a_server_that_cannot_resume_sends_the_file_again() {
    let hub = Hub::cancel_midway(Fault::IgnoresRanges);
    hub.fetch("team/tiny").unwrap();
    assert!(hub.has_weights());
}

#[test]
fn a_wrong_checksum_discards_the_file() {
    let hub = Hub::new(models("tiny"), Fault::FlipsABit);
    assert!(matches!(hub.fetch("team/tiny"), Err(Error::Checksum { .. })));
    assert!(!hub.out.path().join(WEIGHTS).exists());
    hub.state.lock().unwrap().fault = Fault::None;
    hub.fetch("team/tiny").unwrap();
    assert!(hub.has_weights());
}

#[test]
fn a_web_folder_may_hold_shards_and_checksums() {
    let folder = copy_of(&["tiny", "tiny-shards"]);
    fs::remove_file(folder.path().join(WEIGHTS)).unwrap();
    let hub = Hub::new(folder.path().to_owned(), Fault::None);
    let url = format!("{}/our/models/tiny/", hub.address);
    hub.fetch(&url).unwrap();
    assert_eq!(bare(&quantized(hub.out.path(), None).unwrap().0, 1), expected("greedy"));
    fs::write(folder.path().join("SHA256SUMS"), format!("{}  config.json\n", "0".repeat(64))).unwrap();
    assert!(matches!(hub.fetch(&url), Err(Error::Checksum { url }) if url.ends_with("config.json")));
}

#[test]
fn other_files_than_the_pinned_ones_and_an_unknown_name_are_refused() {
    let message =
        Hub::new(models("tiny"), Fault::None).fetch("facebook/nllb-200-distilled-600M").unwrap_err().to_string();
    assert!(message.contains("f8d333a") && message.contains("846 bytes"), "{message}");
    let message = Hub::new(models("none"), Fault::None).fetch("team/none").unwrap_err().to_string();
    assert!(message.contains("found no config.json"), "{message}");
}

//! A stand-in for a language model's server, on a port of this machine that the test owns.

#![allow(dead_code, reason = "each test target uses a part")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

pub struct MockServer {
    pub url: String,
    /// Each request's head and body.
    pub requests: Arc<Mutex<Vec<(String, Value)>>>,
}

/// A whole HTTP reply that streams these pieces.
pub fn streamed(pieces: &[&str]) -> String {
    let event = |piece| format!("data: {}\n\n", json!({ "choices": [{ "delta": { "content": piece } }] }));
    format!(
        "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{}data: [DONE]\n\n",
        pieces.iter().map(event).collect::<String>()
    )
}

impl MockServer {
    /// `reply` sees the last turn. With `None` the server keeps silent.
    pub fn start(reply: impl Fn(&str) -> Option<String> + Send + 'static) -> Self {
        let (listener, requests) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<_>>>::default());
        let (url, seen) = (format!("http://{}/v1", listener.local_addr().unwrap()), requests.clone());
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            for mut stream in listener.incoming().map(|stream| BufReader::new(stream.unwrap())) {
                let mut head = String::new();
                while !head.ends_with("\r\n\r\n") && stream.read_line(&mut head).unwrap() > 0 {}
                let length =
                    head.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                let Ok(body) = serde_json::from_reader::<_, Value>(stream.by_ref().take(length.unwrap_or(0))) else {
                    continue;
                };
                let answer = reply(body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap());
                seen.lock().unwrap().push((head, body));
                match answer {
                    Some(answer) => _ = stream.get_mut().write_all(answer.as_bytes()),
                    None => waiting.push(stream),
                }
            }
        });
        Self { url, requests }
    }
}

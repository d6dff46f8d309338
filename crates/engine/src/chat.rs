//! One streamed answer from a server that speaks OpenAI's chat completions, such as llama.cpp's or Ollama.

use std::net::IpAddr;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};
use ureq::http::Uri;

use crate::error::{Error, Result};
use crate::http::{Reply, agent, failure};

/// As in the Bhili corpus paper.
const TEMPERATURE: f64 = 0.1;
/// Far more than the longest answer takes, at some 300 bytes for each token.
const MAX_REPLY_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Turn {
    pub role: &'static str,
    pub content: String,
}

pub struct Server<'a> {
    /// Up to and with `/v1`.
    pub url: &'a str,
    pub model: &'a str,
    pub key: Option<&'a str>,
    /// For the whole answer.
    pub patience: Duration,
}

pub struct Answer {
    pub text: String,
    pub is_cut_short: bool,
}

/// Whether the address is this machine's own. `None` unless it is a plain HTTP address, with no password or query.
pub fn is_local(url: &str) -> Option<bool> {
    let uri: Uri = url.parse().ok().filter(|_| !url.contains(['@', '?', '#']))?;
    let host = uri.host().filter(|_| matches!(uri.scheme_str(), Some("http" | "https")))?;
    let is_loopback = host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback());
    Some(is_loopback || host.eq_ignore_ascii_case("localhost"))
}

impl Server<'_> {
    pub fn ask(&self, turns: &[Turn], most_tokens: usize, cancel: &AtomicBool) -> Result<Answer> {
        let (url, start) = (format!("{}/chat/completions", self.url.trim_end_matches('/')), Instant::now());
        // A proxy or a redirect would take the text somewhere that nobody agreed to.
        let request = agent(self.patience).post(&url).config().proxy(None).max_redirects(0).build();
        let mut request = request.content_type("application/json");
        if let Some(key) = self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let body = json!({
            "model": self.model, "messages": turns, "temperature": TEMPERATURE, "max_tokens": most_tokens, "stream": true,
        });
        let reply = Reply::to(move || request.send(body.to_string()), url.clone(), cancel)?;
        let mut bytes = Vec::new();
        while let Some(chunk) = reply.next_chunk()? {
            bytes.extend(chunk);
            if start.elapsed() > self.patience || bytes.len() > MAX_REPLY_BYTES {
                return Err(failure(&url, format!("the answer was not finished in {} s", self.patience.as_secs())));
            }
        }
        let text = String::from_utf8_lossy(&bytes);
        let outcome = match reply.status() {
            200 => read_events(&text),
            status => Err(format!(
                "the server answered {status}: {}",
                complaint(&serde_json::from_str(&text).unwrap_or_default())
            )),
        };
        outcome.map_err(|cause| self.refusal(&url, &cause))
    }

    /// Servers quote a wrong key back, and it must not reach a screen or a log.
    fn refusal(&self, url: &str, cause: &str) -> Error {
        let cause = self.key.map_or(cause.to_owned(), |key| cause.replace(key, "…"));
        failure(url, cause.chars().take(300).collect::<String>())
    }
}

fn complaint(body: &Value) -> &str {
    body["error"]["message"].as_str().or(body["error"].as_str()).unwrap_or("no reason given")
}

fn read_events(stream: &str) -> Result<Answer, String> {
    let (mut text, mut ending) = (String::new(), None);
    for data in stream.lines().filter_map(|line| line.strip_prefix("data:")).map(str::trim) {
        if data == "[DONE]" {
            ending.get_or_insert(false);
            break;
        }
        let event: Value = serde_json::from_str(data).map_err(|cause| format!("the answer is not JSON ({cause})"))?;
        if !event["error"].is_null() {
            return Err(complaint(&event).to_owned());
        }
        let choice = &event["choices"][0];
        text.push_str(choice["delta"]["content"].as_str().unwrap_or_default());
        ending = choice["finish_reason"].as_str().map(|reason| reason == "length").or(ending);
    }
    Ok(Answer { text, is_cut_short: ending.ok_or("the answer broke off, or is not a stream of chat completions")? })
}

#[cfg(test)]
mod tests {
    use super::is_local;

    #[test]
    fn only_loopback_addresses_are_local() {
        assert_eq!(
            ["http://localhost:8080/v1", "http://127.0.0.1/v1", "http://[::1]:1/v1"].map(is_local),
            [Some(true); 3]
        );
        assert_eq!(["http://localhost.example/v1", "https://192.0.2.1/v1"].map(is_local), [Some(false); 2]);
        assert_eq!(["http://localhost@example.org/", "ftp://localhost/", "localhost:8080"].map(is_local), [None; 3]);
    }
}

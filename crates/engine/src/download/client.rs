//! HTTP requests to one web folder. They run on a thread of their own, so that a stalled line cannot delay a cancel.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use ureq::Agent;
use ureq::http::response::Parts;
use ureq::tls::{RootCerts, TlsConfig};

use super::failure;
use crate::error::{Result, check_cancel};

const PATIENCE: Duration = Duration::from_secs(60);
const CANCEL_POLL: Duration = Duration::from_millis(100);
const CHUNK_BYTES: usize = 1 << 16;
const MAX_REDIRECTS: u32 = 10;

pub struct Client<'a> {
    agent: Agent,
    pub base: String,
    pub cancel: &'a AtomicBool,
}

/// A reply whose body is still arriving. Dropping it closes the connection.
pub struct Reply<'a> {
    pub url: String,
    head: Parts,
    chunks: Receiver<Result<Vec<u8>, String>>,
    cancel: &'a AtomicBool,
}

impl<'a> Client<'a> {
    pub fn new(base: String, cancel: &'a AtomicBool) -> Self {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which public files do not need")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .user_agent("halma")
            .accept_encoding("identity")
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE));
        Self { agent: config.build().new_agent(), base, cancel }
    }

    pub fn url(&self, name: &str) -> String {
        format!("{}/{name}", self.base)
    }

    /// Asks for a range of a file's bytes, such as `100-`.
    pub fn get(&self, name: &str, range: Option<&str>, follow_redirects: bool) -> Result<Reply<'a>> {
        check_cancel(self.cancel)?;
        let url = self.url(name);
        let redirects = if follow_redirects { MAX_REDIRECTS } else { 0 };
        let mut request = self.agent.get(&url).config().max_redirects(redirects).build();
        if let Some(range) = range {
            request = request.header("Range", format!("bytes={range}"));
        }
        let ((send_head, heads), (send_chunk, chunks)) = (sync_channel(1), sync_channel(4));
        std::thread::spawn(move || {
            let (head, body) = match request.call() {
                Ok(response) => response.into_parts(),
                Err(cause) => {
                    _ = send_head.send(Err(format!("cannot be reached; check the network ({cause})")));
                    return;
                }
            };
            _ = send_head.send(Ok(head));
            let (mut body, mut buffer) = (body.into_reader(), vec![0; CHUNK_BYTES]);
            loop {
                let chunk = body.read(&mut buffer).map(|bytes| buffer[..bytes].to_vec());
                let is_last = chunk.as_ref().map_or(true, Vec::is_empty);
                if send_chunk.send(chunk.map_err(|cause| format!("the connection broke ({cause})"))).is_err() || is_last
                {
                    return;
                }
            }
        });
        Ok(Reply { head: receive(&heads, &url, self.cancel)?, url, chunks, cancel: self.cancel })
    }
}

impl Reply<'_> {
    pub fn status(&self) -> u16 {
        self.head.status.as_u16()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.headers.get(name)?.to_str().ok()
    }

    pub fn successful(self) -> Result<Self> {
        match self.head.status.is_success() {
            true => Ok(self),
            false => Err(failure(&self.url, format!("the server answered {}", self.head.status))),
        }
    }

    /// Where the body starts in the file, and the file's size, if the server says.
    pub fn extent(&self) -> Option<(u64, u64)> {
        if self.status() != 206 {
            return Some((0, self.header("content-length")?.parse().ok()?));
        }
        let (start, rest) = self.header("content-range")?.strip_prefix("bytes ")?.split_once('-')?;
        Some((start.parse().ok()?, rest.split_once('/')?.1.parse().ok()?))
    }

    pub fn next_chunk(&self) -> Result<Option<Vec<u8>>> {
        receive(&self.chunks, &self.url, self.cancel).map(|chunk| Some(chunk).filter(|chunk| !chunk.is_empty()))
    }
}

fn receive<T>(channel: &Receiver<Result<T, String>>, url: &str, cancel: &AtomicBool) -> Result<T> {
    loop {
        check_cancel(cancel)?;
        match channel.recv_timeout(CANCEL_POLL) {
            Ok(message) => return message.map_err(|cause| failure(url, cause)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(failure(url, "the connection broke")),
        }
    }
}

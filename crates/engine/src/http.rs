//! HTTP requests. Each runs on a thread of its own, so that a stalled line cannot delay a cancel.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use ureq::http::Response;
use ureq::http::response::Parts;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use crate::error::{Error, Result, check_cancel};

const CANCEL_POLL: Duration = Duration::from_millis(100);
const CHUNK_BYTES: usize = 1 << 16;

/// A reply whose body is still arriving. Dropping it closes the connection.
pub struct Reply<'a> {
    pub url: String,
    head: Parts,
    chunks: Receiver<Result<Vec<u8>, String>>,
    cancel: &'a AtomicBool,
}

/// It gives up after this long a silence.
pub fn agent(patience: Duration) -> Agent {
    #[allow(deprecated, reason = "ring lacks only post-quantum key exchange")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .user_agent("halma")
        .accept_encoding("identity")
        .timeout_connect(Some(patience))
        .timeout_per_read(Some(patience));
    config.build().new_agent()
}

pub fn failure(url: &str, cause: impl ToString) -> Error {
    Error::Download { url: url.to_owned(), cause: cause.to_string() }
}

impl<'a> Reply<'a> {
    pub fn to(
        request: impl FnOnce() -> Result<Response<Body>, ureq::Error> + Send + 'static,
        url: String,
        cancel: &'a AtomicBool,
    ) -> Result<Self> {
        check_cancel(cancel)?;
        let ((send_head, heads), (send_chunk, chunks)) = (sync_channel(1), sync_channel(4));
        std::thread::spawn(move || {
            let (head, body) = match request() {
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
        Ok(Self { head: receive(&heads, &url, cancel)?, url, chunks, cancel })
    }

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

//! Requests to one web folder.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ureq::Agent;

use crate::error::Result;
pub use crate::http::Reply;
use crate::http::agent;

const PATIENCE: Duration = Duration::from_secs(60);
const MAX_REDIRECTS: u32 = 10;

pub struct Client<'a> {
    agent: Agent,
    pub base: String,
    pub cancel: &'a AtomicBool,
}

impl<'a> Client<'a> {
    pub fn new(base: String, cancel: &'a AtomicBool) -> Self {
        Self { agent: agent(PATIENCE), base, cancel }
    }

    pub fn url(&self, name: &str) -> String {
        format!("{}/{name}", self.base)
    }

    /// Asks for a range of a file's bytes, such as `100-`.
    pub fn get(&self, name: &str, range: Option<&str>, follow_redirects: bool) -> Result<Reply<'a>> {
        let (url, redirects) = (self.url(name), if follow_redirects { MAX_REDIRECTS } else { 0 });
        let mut request = self.agent.get(&url).config().max_redirects(redirects).build();
        if let Some(range) = range {
            request = request.header("Range", format!("bytes={range}"));
        }
        Reply::to(move || request.call(), url, self.cancel)
    }
}

//! Ids are 64 bits: drawn at random, or digests where every laptop must come to the same one.

use halma_text::corpus::Id;
use sha2::{Digest as _, Sha256};

pub fn random_id() -> Id {
    Id(getrandom::u64().expect("every supported system has random numbers") as i64)
}

/// Part of the file format: the same fields must give the same id in every version.
pub struct Digest(Sha256);

impl Digest {
    pub fn new(purpose: &str) -> Self {
        Self(Sha256::new()).text(purpose)
    }

    #[must_use]
    pub fn number(mut self, number: i64) -> Self {
        self.0.update(number.to_le_bytes());
        self
    }

    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let mut digest = self.number(bytes.len() as i64);
        digest.0.update(bytes);
        digest
    }

    #[must_use]
    pub fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes())
    }

    #[must_use]
    pub fn optional(self, text: Option<&str>) -> Self {
        match text {
            Some(text) => self.text(text),
            None => self.number(-1),
        }
    }

    pub fn id(self) -> Id {
        Id(i64::from_le_bytes(*self.0.finalize().first_chunk().expect("SHA-256 has 32 bytes")))
    }
}

/// For an SQL `IN`.
pub(crate) fn listed(ids: &[Id]) -> String {
    ids.iter().map(|id| id.0.to_string()).collect::<Vec<_>>().join(", ")
}

pub(crate) fn pack(ids: &[Id]) -> Vec<u8> {
    ids.iter().flat_map(|id| id.0.to_le_bytes()).collect()
}

pub(crate) fn unpack(bytes: &[u8]) -> Vec<Id> {
    bytes.as_chunks().0.iter().map(|&chunk| Id(i64::from_le_bytes(chunk))).collect()
}

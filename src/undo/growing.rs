//! A file that a run appends to, held so that adding a line does not mean reading and hashing it all again.

use super::format::spelled;
use xxhash_rust::xxh3::Xxh3Default;

pub struct Growing {
    /// What the host's `version` gave for the file when it held this content.
    pub version: u64,
    content: Vec<u8>,
    hasher: Xxh3Default,
}

impl Growing {
    pub fn new(version: u64, content: Vec<u8>) -> Self {
        let mut hasher = Xxh3Default::new();
        hasher.update(&content);
        Self { version, content, hasher }
    }

    pub fn content(&self) -> &[u8] {
        &self.content
    }

    pub fn hash(&self) -> String {
        spelled(self.hasher.digest128())
    }

    pub fn extend(&mut self, added: &[u8]) {
        self.content.extend_from_slice(added);
        self.hasher.update(added);
    }
}

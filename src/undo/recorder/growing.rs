//! A file that a run appends to, held so that adding a line does not mean reading, checking and hashing it all again.

use crate::guard::code;
use crate::undo::format::spelled;
use xxhash_rust::xxh3::Xxh3Default;

pub struct Growing {
    /// What the host's `version` gave for the file when it held this content.
    pub version: u64,
    /// As [`code::is_plain`] says, once something has been added.
    pub is_plain: bool,
    content: Vec<u8>,
    hasher: Xxh3Default,
}

impl Growing {
    pub fn new(version: u64, content: Vec<u8>) -> Self {
        let mut hasher = Xxh3Default::new();
        hasher.update(&content);
        Self { version, is_plain: false, content, hasher }
    }

    pub fn content(&self) -> &[u8] {
        &self.content
    }

    pub fn hash(&self) -> String {
        spelled(self.hasher.digest128())
    }

    pub fn extend(&mut self, path: &str, added: &[u8]) {
        let unchecked = if self.is_plain { memchr::memrchr(b'\n', &self.content).unwrap_or(0) } else { 0 };
        self.content.extend_from_slice(added);
        self.is_plain = code::is_plain(path, &self.content[unchecked..]);
        self.hasher.update(added);
    }
}

//! Remembers which scripts were running, so that one that takes the app down cannot do so twice.

use super::document;
use crate::host::Host;

const NAME: &str = "running";

#[derive(Default)]
pub struct Crashes {
    /// Were running when the app last ended.
    suspects: Vec<String>,
    running: Vec<String>,
    has_unsaved_start: bool,
    has_unsaved_end: bool,
}

impl Crashes {
    pub fn load(host: &dyn Host) -> Self {
        Self { suspects: document::load(host, NAME).unwrap_or_default(), ..Self::default() }
    }

    pub fn suspects(&self, hash: &str) -> bool {
        self.suspects.iter().any(|suspect| suspect == hash)
    }

    pub fn started(&mut self, hash: &str) {
        self.suspects.retain(|suspect| suspect != hash);
        self.running.push(hash.to_owned());
        self.has_unsaved_start = true;
    }

    pub fn ended(&mut self, hash: &str) {
        if let Some(at) = self.running.iter().position(|running| running == hash) {
            self.running.swap_remove(at);
            self.has_unsaved_end = true;
        }
    }

    /// One write serves all that start together. Ends can wait for a quiet moment.
    pub fn save(&mut self, host: &dyn Host, with_ends: bool) {
        if self.has_unsaved_start || (with_ends && self.has_unsaved_end) {
            let marked: Vec<&String> = self.suspects.iter().chain(&self.running).collect();
            // Full storage must not stop every script.
            _ = document::save(host, NAME, Some(&marked).filter(|marked| !marked.is_empty()));
            (self.has_unsaved_start, self.has_unsaved_end) = (false, false);
        }
    }
}

//! Remembers which scripts were running, so that one that takes the app down cannot do so twice.

use super::document;
use crate::host::Host;

const NAME: &str = "running";

#[derive(Default)]
pub struct Crashes {
    /// Were running when the app last ended.
    suspects: Vec<String>,
    running: Vec<String>,
}

impl Crashes {
    pub fn load(host: &dyn Host) -> Self {
        Self { suspects: document::load(host, NAME).unwrap_or_default(), running: Vec::new() }
    }

    pub fn suspects(&self, hash: &str) -> bool {
        self.suspects.iter().any(|suspect| suspect == hash)
    }

    pub fn started(&mut self, host: &dyn Host, hash: &str) {
        self.suspects.retain(|suspect| suspect != hash);
        self.running.push(hash.to_owned());
        self.save(host);
    }

    pub fn ended(&mut self, host: &dyn Host, hash: &str) {
        if let Some(at) = self.running.iter().position(|running| running == hash) {
            self.running.swap_remove(at);
            self.save(host);
        }
    }

    fn save(&self, host: &dyn Host) {
        let marked: Vec<&String> = self.suspects.iter().chain(&self.running).collect();
        // Full storage must not stop every script.
        _ = document::save(host, NAME, Some(&marked).filter(|marked| !marked.is_empty()));
    }
}

//! The vault's last full listing. A script that lists and then reads would otherwise ask the app about each file again.

use crate::host::entry::Entry;
use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_64;

/// Scripts mostly walk a listing in order, passing over a folder or an attachment now and then.
const TRIED_IN_ORDER: usize = 4;

pub struct KeptListing {
    /// It holds only while the app reports this generation.
    pub generation: f64,
    pub entries: Vec<Entry>,
    by_hash: OnceCell<HashMap<u64, usize>>,
    last_found: Cell<usize>,
}

impl KeptListing {
    pub fn new(generation: f64, entries: Vec<Entry>) -> Self {
        Self { generation, entries, by_hash: OnceCell::new(), last_found: Cell::new(0) }
    }

    /// A miss proves nothing: the app also knows other spellings.
    pub fn position(&self, path: &str) -> Option<usize> {
        let is_at = |at: &usize| self.entries.get(*at).is_some_and(|entry| entry.path == path);
        let in_order = (self.last_found.get()..).take(TRIED_IN_ORDER).find(is_at);
        in_order.or_else(|| self.position_of_hash(path).filter(is_at)).inspect(|at| self.last_found.set(*at))
    }

    fn position_of_hash(&self, path: &str) -> Option<usize> {
        let hashed = self.entries.iter().enumerate().map(|(at, entry)| (xxh3_64(entry.path.as_bytes()), at));
        self.by_hash.get_or_init(|| hashed.collect()).get(&xxh3_64(path.as_bytes())).copied()
    }
}

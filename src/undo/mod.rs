//! The undo history: what each run changed, written down before it happens. `docs/architecture.md` gives the format.

pub mod changes;
pub mod format;
pub mod history;
pub mod plan;
pub mod recorder;
pub mod turns;

use crate::error::{Result, fail, quoted};
use serde::Serialize;
use std::collections::BTreeMap;

pub const FOLDER: &str = ".trash/gatehouse";
pub const KEPT_DAYS: f64 = 30.0;
/// Begins the title of a run that took another back.
pub const UNDO_TITLE: &str = "Undo: ";

/// Those of the paths that lie inside a folder.
fn below<'a, T>(paths: &'a BTreeMap<String, T>, folder: &str) -> impl Iterator<Item = &'a String> + use<'a, T> {
    // `0` is the letter after `/`.
    paths.range(format!("{folder}/")..format!("{folder}0")).map(|(path, _)| path)
}

/// A place in the history's folder. Only this module can build one.
#[derive(Clone, Serialize)]
pub struct JournalPath(String);

/// The name of one run's folder: the time in milliseconds, a hyphen, and a random number or a session's mark.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct JournalName(String);

impl JournalPath {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl JournalName {
    fn new(time: f64, random: u32) -> Self {
        Self(format!("{:013}-{random:08x}", time as u64))
    }

    /// Stands in place of the random number, so that a session's turns are found without opening every journal.
    fn mark_of(session: &str) -> u32 {
        xxhash_rust::xxh3::xxh3_64(session.as_bytes()) as u32
    }

    fn bears(&self, mark: u32) -> bool {
        *self == Self::new(self.time(), mark)
    }

    pub fn parse(name: &str) -> Result<Self> {
        let is_ours = |(time, random): (&str, &str)| {
            time.bytes().all(|byte| byte.is_ascii_digit()) && random.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        if name.len() != 22 || !name.split_once('-').is_some_and(is_ours) {
            fail!(NotFound, "{} is not in the history.", quoted(name));
        }
        Ok(Self(name.to_owned()))
    }

    pub fn time(&self) -> f64 {
        self.0[..13].parse::<u64>().unwrap_or_default() as f64
    }

    pub fn folder(&self) -> JournalPath {
        JournalPath(format!("{FOLDER}/{}", self.0))
    }

    fn journal(&self) -> JournalPath {
        JournalPath(format!("{}/journal.jsonl", self.folder().0))
    }

    pub fn copy(&self, number: u32) -> JournalPath {
        JournalPath(format!("{}/{number}.copy", self.folder().0))
    }
}

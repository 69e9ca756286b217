//! What the gate needs from the place it runs in. A host carries things out and decides nothing.

pub mod entry;
pub mod network;
pub mod requests;

use crate::error::Result;
use crate::guard::network::Destination;
use crate::guard::path::{VaultPath, WritablePath};
use crate::note::query::Facts;
use crate::undo::JournalPath;
use async_trait::async_trait;
use entry::{Entry, Times};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::any::Any;

/// Text that the gate can pass on to a caller without copying it.
pub trait HostText: Any {
    fn to_text(&self) -> String;
}

pub type Parcel = Box<dyn HostText>;

/// One note's links, as target and count.
#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Links {
    pub resolved: IndexMap<String, u32>,
    pub unresolved: IndexMap<String, u32>,
}

/// How much of the metadata has to be up to date.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Indexed<'a> {
    /// The files are known, though none may have been parsed.
    Listed,
    Note(&'a VaultPath),
    /// Every note has been parsed, though its links may not be resolved yet.
    Parsed,
    Resolved,
}

pub trait Host: Files + Metadata + Journal + Device + App + Network {}
impl<T: Files + Metadata + Journal + Device + App + Network> Host for T {}

#[async_trait(?Send)]
pub trait Files {
    /// The entry at this path, or else one whose path differs only in letter case or Unicode form.
    fn entry_like(&self, path: &VaultPath) -> Option<Entry>;
    /// The entry and all below it, in the order of the user's language.
    fn entries(&self, path: &VaultPath) -> Vec<Entry>;
    /// A number that changes whenever the file at this path does.
    fn version(&self, path: &VaultPath) -> u64;
    /// Whether the folder holds something on disk that `entries` leaves out.
    async fn holds_unlisted(&self, folder: &VaultPath) -> Result<bool>;
    /// Without a byte order mark.
    async fn read_text(&self, path: &VaultPath, fresh: bool) -> Result<Parcel>;
    async fn read_bytes(&self, path: &VaultPath) -> Result<Vec<u8>>;
    /// Saves what is typed but not yet saved, in this file or folder.
    async fn save_editors(&self, path: &VaultPath) -> Result<()>;

    async fn create(&self, path: &WritablePath, content: &[u8], times: Times) -> Result<()>;
    async fn create_folder(&self, path: &WritablePath) -> Result<()>;
    async fn copy_file(&self, from: &VaultPath, to: &WritablePath) -> Result<()>;
    /// Gives `false`, and writes nothing, if the file no longer holds `expected`.
    async fn replace(&self, path: &WritablePath, expected: &[u8], content: &[u8], times: Times) -> Result<bool>;
    async fn append(&self, path: &WritablePath, added: &[u8], times: Times) -> Result<()>;
    /// Fails with `busy` while an earlier move still waits for the user to answer about its links.
    async fn ready_to_move(&self) -> Result<()>;
    /// The files that a move would rewrite, by their new paths, if the host can tell beforehand.
    fn foresee_move(&self, _from: &VaultPath, _to: &VaultPath) -> Result<Option<IndexMap<String, Vec<u8>>>> {
        Ok(None)
    }
    /// Gives `false` if the entry has moved but the links to it still wait for the user.
    async fn move_with_links(&self, from: &WritablePath, to: &WritablePath) -> Result<bool>;
    async fn move_alone(&self, from: &WritablePath, to: &WritablePath) -> Result<()>;
    async fn trash(&self, path: &WritablePath) -> Result<()>;
}

#[async_trait(?Send)]
pub trait Metadata {
    fn is_indexed(&self, what: &Indexed) -> bool;
    async fn until_indexed(&self, what: &Indexed);
    /// Of every file that can have facts or links, in no order.
    fn file_paths(&self) -> Result<Vec<String>>;
    /// For those of `paths` that are Markdown notes.
    fn facts(&self, paths: &[String]) -> Result<Vec<Facts>>;
    fn links(&self, paths: &[String]) -> Result<Vec<(String, Links)>>;
    /// Each link of a note as its path is written, with the file that it leads to.
    fn written_links(&self, path: &str) -> Result<Vec<(String, Option<String>)>>;
    /// Those of `paths` that may hold a task.
    fn with_tasks(&self, paths: &[&str]) -> Result<Vec<String>>;
    fn headings(&self, paths: &[&str]) -> Result<Vec<Box<RawValue>>>;
    /// Each note or canvas that links to a file with one of these names, with the path of that file.
    async fn linkers(&self, file_names: &[&str]) -> Result<Vec<(String, String)>>;
}

/// The folder that holds the undo history.
#[async_trait(?Send)]
pub trait Journal {
    async fn journal_names(&self, folder: &JournalPath) -> Result<Vec<String>>;
    async fn journal_read(&self, path: &JournalPath) -> Result<Vec<u8>>;
    async fn journal_size(&self, path: &JournalPath) -> Result<usize>;
    async fn journal_append(&self, path: &JournalPath, content: &[u8]) -> Result<()>;
    async fn journal_keep(&self, file: &VaultPath, copy: &JournalPath) -> Result<()>;
    async fn journal_restore(&self, copy: &JournalPath, file: &WritablePath) -> Result<()>;
    async fn journal_remove(&self, folder: &JournalPath) -> Result<()>;
}

#[async_trait(?Send)]
pub trait Device {
    /// Milliseconds since 1970.
    fn now(&self) -> f64;
    fn random(&self) -> u32;
    /// Lets the user interface take its turn.
    async fn rest(&self);
    /// Storage that stays on this device, outside the vault.
    fn load(&self, key: &str) -> Option<String>;
    fn save(&self, key: &str, text: Option<&str>) -> Result<()>;
    /// The JSON that another plugin keeps in the same storage.
    fn load_foreign(&self, key: &str) -> Option<String>;
    async fn save_settings(&self, json: &str) -> Result<()>;
}

/// What only a running app can do.
#[async_trait(?Send)]
pub trait App {
    /// Answers with JSON. What can be done at once is done before anything else happens in the app.
    async fn ask(&self, request: requests::Request) -> Result<Parcel>;
    /// Time that a run spends waiting for the person, or for the index, is not run time.
    fn hold_clock(&self, run: u32, is_held: bool);
    /// The specifiers of a source's static imports, found by the parser that will run it.
    async fn scan_imports(&self, source: &str, is_module: bool) -> Result<Vec<String>>;
    fn active_editor(&self) -> Option<requests::ActiveEditor>;
    /// Takes JSON replies, and the parcels that they refer to, to a run's worker.
    fn deliver(&self, run: u32, replies: &str, parcels: Vec<Parcel>);
}

#[async_trait(?Send)]
pub trait Network {
    /// Whether `send` can hand back a redirect and connect to given addresses.
    fn walks_hops(&self) -> bool;
    async fn resolve(&self, destination: &Destination) -> Result<Vec<String>>;
    async fn send(&self, request: &network::HttpRequest<'_>) -> Result<network::HttpResponse>;
}

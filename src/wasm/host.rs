//! Obsidian as a host: each duty becomes one of the shim's operations, in `js-shim/host/`.

use super::bridge::{Payload, Shim};
use super::kept_listing::KeptListing;
use crate::error::{Error, Result};
use crate::guard::network::Destination;
use crate::guard::path::{VaultPath, WritablePath};
use crate::host::entry::{Entry, Times};
use crate::host::network::{HttpRequest, HttpResponse};
use crate::host::requests::{ActiveEditor, Request};
use crate::host::{App, Device, Files, Indexed, Journal, Links, Metadata, Network, Parcel};
use crate::json;
use crate::note::query::Facts;
use crate::undo::JournalPath;
use async_trait::async_trait;
use serde_json::value::RawValue;

/// The JSON of an operation with these variables as its fields.
macro_rules! op {
    ($name:literal $(, $field:ident)*) => {
        &[concat!("{\"op\":\"", $name, "\""), $(concat!(",\"", stringify!($field), "\":"), &json::write(&$field),)* "}"].concat()
    };
}

impl Shim {
    async fn change(&self, request: &str, bytes: &[&[u8]]) -> Result<()> {
        self.wait(request, bytes).await.map(drop)
    }

    fn in_kept_listing<T>(&self, look: impl FnOnce(&KeptListing) -> Option<T>) -> Option<T> {
        let mut listing = self.listing.borrow_mut();
        listing.take_if(|listing| listing.generation != self.bridge.generation());
        look(listing.as_ref()?)
    }

    fn look_up<T: serde::de::DeserializeOwned + Default>(&self, request: &str) -> T {
        self.now(request).and_then(|answer| answer.read()).unwrap_or_default()
    }
}

#[async_trait(?Send)]
impl Files for Shim {
    fn entry_like(&self, path: &VaultPath) -> Option<Entry> {
        self.in_kept_listing(|listing| Some(listing.entries[listing.position(path.as_str())?].clone()))
            .or_else(|| self.look_up(op!("entryLike", path)))
    }

    fn entries(&self, path: &VaultPath) -> Vec<Entry> {
        if *path != VaultPath::root() {
            return self.look_up(op!("entries", path));
        }
        self.in_kept_listing(|listing| Some(listing.entries.clone())).unwrap_or_else(|| {
            let entries: Vec<Entry> = self.look_up(op!("entries", path));
            self.listing.replace(Some(KeptListing::new(self.bridge.generation(), entries.clone())));
            entries
        })
    }

    fn version(&self, path: &VaultPath) -> u64 {
        self.look_up(op!("version", path))
    }

    async fn holds_unlisted(&self, path: &VaultPath) -> Result<bool> {
        self.wait(op!("holdsUnlisted", path), &[]).await?.read()
    }

    async fn read_text(&self, path: &VaultPath, fresh: bool) -> Result<Parcel> {
        Ok(Box::new(match self.in_kept_listing(|listing| listing.position(path.as_str())).filter(|_| !fresh) {
            Some(position) => self.read_listed(position).await?,
            None => self.wait(op!("readText", path, fresh), &[]).await?,
        }))
    }

    async fn read_bytes(&self, path: &VaultPath) -> Result<Vec<u8>> {
        Ok(self.wait(op!("readBytes", path), &[]).await?.to_bytes())
    }

    async fn save_editors(&self, path: &VaultPath) -> Result<()> {
        self.change(op!("saveEditors", path), &[]).await
    }

    async fn create(&self, path: &WritablePath, content: &[u8], times: Times) -> Result<()> {
        self.change(op!("create", path, times), &[content]).await
    }

    async fn create_folder(&self, path: &WritablePath) -> Result<()> {
        self.change(op!("createFolder", path), &[]).await
    }

    async fn copy_file(&self, from: &VaultPath, to: &WritablePath) -> Result<()> {
        self.change(op!("copyFile", from, to), &[]).await
    }

    async fn replace(&self, path: &WritablePath, expected: &[u8], content: &[u8], times: Times) -> Result<bool> {
        // Obsidian's atomic change exists for text alone.
        let text = str::from_utf8(expected).and(str::from_utf8(content)).is_ok();
        self.wait(op!("replace", path, times, text), &[content, expected]).await?.read()
    }

    async fn append(&self, path: &WritablePath, added: &[u8], times: Times) -> Result<()> {
        let text = str::from_utf8(added).is_ok();
        self.change(op!("append", path, times, text), &[added]).await
    }

    async fn ready_to_move(&self) -> Result<()> {
        self.change(op!("readyToMove"), &[]).await
    }

    async fn move_with_links(&self, from: &WritablePath, to: &WritablePath) -> Result<bool> {
        self.wait(op!("moveWithLinks", from, to), &[]).await?.read()
    }

    async fn move_alone(&self, from: &WritablePath, to: &WritablePath) -> Result<()> {
        self.change(op!("moveAlone", from, to), &[]).await
    }

    async fn trash(&self, path: &WritablePath) -> Result<()> {
        self.change(op!("trash", path), &[]).await
    }
}

#[async_trait(?Send)]
impl Metadata for Shim {
    fn is_indexed(&self, what: &Indexed) -> bool {
        self.look_up(op!("isIndexed", what))
    }

    async fn until_indexed(&self, what: &Indexed) {
        _ = self.wait(op!("untilIndexed", what), &[]).await;
    }

    fn file_paths(&self) -> Result<Vec<String>> {
        self.now(op!("filePaths"))?.read()
    }

    fn facts(&self, paths: &[String]) -> Result<Vec<Facts>> {
        self.now(op!("facts", paths))?.read()
    }

    fn links(&self, paths: &[String]) -> Result<Vec<(String, Links)>> {
        self.now(op!("links", paths))?.read()
    }

    fn written_links(&self, path: &str) -> Result<Vec<(String, Option<String>)>> {
        self.now(op!("writtenLinks", path))?.read()
    }

    fn with_tasks(&self, paths: &[&str]) -> Result<Vec<String>> {
        self.now(op!("withTasks", paths))?.read()
    }

    fn headings(&self, paths: &[&str]) -> Result<Vec<Box<RawValue>>> {
        self.now(op!("headings", paths))?.read()
    }

    async fn linkers(&self, names: &[&str]) -> Result<Vec<(String, String)>> {
        self.wait(op!("linkers", names), &[]).await?.read()
    }
}

#[async_trait(?Send)]
impl Journal for Shim {
    async fn journal_names(&self, path: &JournalPath) -> Result<Vec<String>> {
        self.wait(op!("journalNames", path), &[]).await?.read()
    }

    async fn journal_read(&self, path: &JournalPath) -> Result<Vec<u8>> {
        Ok(self.wait(op!("journalRead", path), &[]).await?.to_bytes())
    }

    async fn journal_size(&self, path: &JournalPath) -> Result<usize> {
        let size: Option<usize> = self.wait(op!("journalSize", path), &[]).await?.read()?;
        size.ok_or_else(|| Error::not_found(path.as_str()))
    }

    async fn journal_append(&self, path: &JournalPath, content: &[u8]) -> Result<()> {
        self.change(op!("journalAppend", path), &[content]).await
    }

    async fn journal_keep(&self, from: &VaultPath, to: &JournalPath) -> Result<()> {
        self.change(op!("journalCopy", from, to), &[]).await
    }

    async fn journal_restore(&self, from: &JournalPath, to: &WritablePath) -> Result<()> {
        self.change(op!("journalCopy", from, to), &[]).await
    }

    async fn journal_remove(&self, path: &JournalPath) -> Result<()> {
        self.change(op!("journalRemove", path), &[]).await
    }
}

#[async_trait(?Send)]
impl Device for Shim {
    fn now(&self) -> f64 {
        js_sys::Date::now()
    }

    fn random(&self) -> u32 {
        (js_sys::Math::random() * f64::from(u32::MAX)) as u32
    }

    async fn rest(&self) {
        _ = self.wait(op!("rest"), &[]).await;
    }

    fn load(&self, key: &str) -> Option<String> {
        self.look_up(op!("load", key))
    }

    fn save(&self, key: &str, text: Option<&str>) -> Result<()> {
        self.now_with(op!("save", key), text.map(str::as_bytes)).map(drop)
    }

    fn load_foreign(&self, key: &str) -> Option<String> {
        self.look_up(op!("loadForeign", key))
    }

    async fn save_settings(&self, text: &str) -> Result<()> {
        self.change(op!("saveSettings", text), &[]).await
    }
}

#[async_trait(?Send)]
impl App for Shim {
    async fn ask(&self, request: Request) -> Result<Parcel> {
        Ok(Box::new(self.wait(request.as_json(), &[]).await?))
    }

    fn hold_clock(&self, run: u32, held: bool) {
        _ = self.now(op!("holdClock", run, held));
    }

    async fn scan_imports(&self, source: &str, module: bool) -> Result<Vec<String>> {
        self.wait(op!("scanImports", source, module), &[]).await?.read()
    }

    fn active_editor(&self) -> Option<ActiveEditor> {
        self.look_up(op!("activeEditor"))
    }

    fn deliver(&self, run: u32, replies: &str, parcels: Vec<Parcel>) {
        self.bridge.deliver(run, replies, parcels.into_iter().map(Payload::of).collect());
    }
}

#[async_trait(?Send)]
impl Network for Shim {
    fn walks_hops(&self) -> bool {
        self.look_up(op!("walksHops"))
    }

    async fn resolve(&self, destination: &Destination) -> Result<Vec<String>> {
        let name = destination.name();
        self.wait(op!("resolveName", name), &[]).await?.read()
    }

    async fn send(&self, request: &HttpRequest<'_>) -> Result<HttpResponse> {
        // A line of JSON, and then the body.
        let mut head = self.wait(op!("send", request), &[]).await?.to_bytes();
        let body = head.split_off(memchr::memchr(b'\n', &head).map_or(0, |end| end + 1));
        Ok(HttpResponse { body, ..json::read_from_host(&String::from_utf8_lossy(&head))? })
    }
}

//! A host's other duties. Those that only scripts need are refused: a script runs only in the app.

use super::{Disk, corpus::Need};
use crate::error::{Result, fail};
use crate::guard::network::Destination;
use crate::host::network::{HttpRequest, HttpResponse};
use crate::host::requests::{ActiveEditor, Request};
use crate::host::{App, Device, Indexed, Links, Metadata, Network, Parcel};
use crate::json;
use crate::native::links::incoming;
use crate::note::query::Facts;
use crate::vault::link_style::Style;
use crate::vault::resolver::{Resolver, name_of};
use async_trait::async_trait;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::time::UNIX_EPOCH;

fn needs_app<T>() -> Result<T> {
    fail!(NoEditor, "This needs Obsidian to be running.")
}

/// The requests to the app that can be answered without it.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
enum Answerable {
    LinkSettings,
    MarkdownLink { path: String, origin: String, alias: String },
}

#[async_trait(?Send)]
impl App for Disk {
    async fn ask(&self, request: Request) -> Result<Parcel> {
        Ok(Box::new(match serde_json::from_str(request.as_json()) {
            Ok(Answerable::LinkSettings) => json::write(&self.app_settings()),
            Ok(Answerable::MarkdownLink { path, origin, alias }) => {
                let corpus = self.corpus(Need::NAMES)?;
                let resolver = Resolver::new(incoming::named(&corpus, &[name_of(&path)].into()));
                let style = Style::of(&self.app_settings());
                json::write(&style.link(&path, &style.path(&resolver, &path, &origin), "", &alias))
            }
            Err(_) => return needs_app(),
        }))
    }

    fn hold_clock(&self, _run: u32, _is_held: bool) {}

    async fn scan_imports(&self, _source: &str, _is_module: bool) -> Result<Vec<String>> {
        needs_app()
    }

    fn active_editor(&self) -> Option<ActiveEditor> {
        None
    }

    fn deliver(&self, _run: u32, _replies: &str, _parcels: Vec<Parcel>) {}
}

#[async_trait(?Send)]
impl Metadata for Disk {
    fn is_indexed(&self, _what: &Indexed) -> bool {
        true
    }

    async fn until_indexed(&self, _what: &Indexed) {}

    fn file_paths(&self) -> Result<Vec<String>> {
        needs_app()
    }

    fn facts(&self, _paths: &[String]) -> Result<Vec<Facts>> {
        needs_app()
    }

    fn links(&self, _paths: &[String]) -> Result<Vec<(String, Links)>> {
        needs_app()
    }

    fn written_links(&self, _path: &str) -> Result<Vec<(String, Option<String>)>> {
        needs_app()
    }

    fn with_tasks(&self, _paths: &[&str]) -> Result<Vec<String>> {
        needs_app()
    }

    fn headings(&self, _paths: &[&str]) -> Result<Vec<Box<RawValue>>> {
        needs_app()
    }

    async fn linkers(&self, file_names: &[&str]) -> Result<Vec<(String, String)>> {
        incoming::linkers(self, file_names)
    }
}

#[async_trait(?Send)]
impl Device for Disk {
    fn now(&self) -> f64 {
        UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64
    }

    fn random(&self) -> u32 {
        getrandom::u32().expect("every supported system has random numbers")
    }

    async fn rest(&self) {}

    fn load(&self, _key: &str) -> Option<String> {
        None
    }

    fn save(&self, _key: &str, _text: Option<&str>) -> Result<()> {
        needs_app()
    }

    fn load_foreign(&self, _key: &str) -> Option<String> {
        None
    }

    async fn save_settings(&self, _json: &str) -> Result<()> {
        needs_app()
    }
}

#[async_trait(?Send)]
impl Network for Disk {
    fn walks_hops(&self) -> bool {
        false
    }

    async fn resolve(&self, _destination: &Destination) -> Result<Vec<String>> {
        needs_app()
    }

    async fn send(&self, _request: &HttpRequest<'_>) -> Result<HttpResponse> {
        needs_app()
    }
}

//! The tools that only read. They always read the disk, so that there is one search and one reading of links.

mod knowledge;
mod listing;
mod matcher;
mod reading;
mod search;

use super::disk::Disk;
use crate::access::lookup;
use crate::agent::error::{ToolResult, refuse};
use crate::agent::policy::Policy;
use crate::agent::{Call, check_spelling};
use crate::error::Error;
use crate::guard::path::{PathRules, PathScope, VaultPath};
use crate::host::{Files, entry::Entry};

pub struct Reader<'a> {
    pub disk: &'a Disk,
    pub rules: PathRules,
    pub policy: &'a Policy,
}

/// Whether a tool would take this path, which the disk gave.
fn is_usable(rules: &PathRules, path: &str) -> bool {
    rules.shows(path, &PathScope::default()) && check_spelling(path).is_ok()
}

impl Reader<'_> {
    pub fn answer(&self, name: &str, call: &Call) -> ToolResult {
        match name {
            "list" => self.list(call.read()?),
            "stat" => self.stat(call.read()?),
            "read" => self.read(call.read()?),
            "read_many" => self.read_many(call.read()?),
            "attachment_read" => self.read_attachment(call.read()?),
            "search" => self.search(call.read()?),
            "metadata" => self.metadata(call.read()?),
            "link_resolve" => self.resolve_link(call.read()?),
            "links" => self.links(call.read()?),
            _ => refuse!(Internal, "obsidian_{name} does not read the disk."),
        }
    }

    fn shows(&self, path: &str) -> bool {
        self.rules.shows(path, &PathScope::default())
    }

    fn guarded(&self, raw: &str) -> ToolResult<VaultPath> {
        let path = self.rules.readable(check_spelling(raw)?, &PathScope::default())?;
        self.disk.refuse_links(path.as_str())?;
        Ok(path)
    }

    fn entry(&self, raw: &str) -> ToolResult<Entry> {
        Ok(lookup::entry(self.disk, &self.rules, &PathScope::default(), self.guarded(raw)?)?.1)
    }

    fn file(&self, raw: &str) -> ToolResult<Entry> {
        Ok(lookup::file(self.disk, &self.rules, &PathScope::default(), self.guarded(raw)?)?.1)
    }

    /// As the vault spells it. The root is the empty path.
    fn folder(&self, raw: Option<&str>) -> ToolResult<String> {
        let raw = raw.unwrap_or_default();
        if matches!(raw, "" | "." | "/") {
            return Ok(String::new());
        }
        let entry = self.disk.entry_like(&self.guarded(raw.strip_suffix('/').unwrap_or(raw))?);
        Ok(entry.filter(|entry| !entry.is_file() && self.shows(&entry.path)).ok_or_else(|| Error::not_found(raw))?.path)
    }

    fn text_file(&self, raw: &str) -> ToolResult<(Entry, Vec<u8>)> {
        let entry = self.file(raw)?;
        self.policy.check_text_size(raw, entry.size())?;
        let content = self.disk.read(&entry.path)?;
        Ok((entry, content))
    }
}

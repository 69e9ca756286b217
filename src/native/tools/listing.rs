use super::{Reader, is_usable};
use crate::agent::catalog::{List, Stat, clamped};
use crate::agent::error::ToolResult;
use crate::agent::{describe, revision};
use crate::native::disk::failed;
use crate::native::disk::walk::{self, Kind};
use crate::text::caseless;
use serde_json::{Value, json};

const MOST_ENTRIES: usize = 5000;
const MOST_DEPTH: usize = 32;

#[derive(Default)]
struct Listing {
    entries: Vec<Value>,
    /// Links, and names that no tool could be given.
    skipped: Vec<String>,
    is_truncated: bool,
}

impl Reader<'_> {
    pub(super) fn list(&self, List { folder, recursive, max_entries }: List) -> ToolResult {
        let folder = self.folder(folder.as_deref())?;
        let (depth, most) = match recursive {
            Some(true) => (Some(MOST_DEPTH), clamped(max_entries, 2000, MOST_ENTRIES)),
            _ => (None, usize::MAX),
        };
        let mut listing = Listing::default();
        self.gather(&folder, depth, most, &mut listing)?;
        let Listing { entries, skipped, is_truncated } = listing;
        let folder = if folder.is_empty() { "/" } else { &folder };
        Ok(json!({ "folder": folder, "entries": entries, "truncated": is_truncated, "skipped": skipped }))
    }

    /// `depth` is how many more levels may be listed, if any but this one.
    fn gather(&self, folder: &str, depth: Option<usize>, most: usize, listing: &mut Listing) -> ToolResult<()> {
        let mut children = walk::children(&self.disk.folder(folder)?, folder).map_err(failed(folder))?;
        children.retain(|child| child.kind != Kind::Private && !self.rules.conceals(&child.path));
        children.sort_by_cached_key(|child| (child.kind != Kind::Folder, caseless(&child.path), child.path.clone()));
        for child in children {
            let path = child.path.clone();
            let Some(entry) = child.into_entry().filter(|_| is_usable(&self.rules, &path)) else {
                listing.skipped.push(path);
                continue;
            };
            if listing.entries.len() == most {
                listing.is_truncated = true;
                break;
            }
            listing.entries.push(describe(&entry));
            match depth.filter(|_| !entry.is_file()) {
                Some(1) => listing.is_truncated = true,
                Some(depth) if self.gather(&path, Some(depth - 1), most, listing).is_err() => {
                    listing.skipped.push(path)
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn stat(&self, Stat { path }: Stat) -> ToolResult {
        let entry = self.entry(&path)?;
        let mut described = describe(&entry);
        if entry.is_file() && self.policy.check_attachment_size(&path, entry.size()).is_ok() {
            described["revision"] = revision(&self.disk.read(&entry.path)?).into();
        }
        Ok(described)
    }
}

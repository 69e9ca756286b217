//! The vault's files, as they are now. Each use starts with a look at every file's stamp. A watcher would be quicker,
//! but it is not told of a write through a hard link elsewhere, or through a memory mapping.

mod file;
mod folder;

use super::failed;
use crate::error::Result;
use cap_std::fs::Dir;
pub use file::{File, LinkPath};
use folder::{Folder, Node};
use std::time::UNIX_EPOCH;

/// Notes beyond this are read anew for each search.
const MOST_BYTES_KEPT: u64 = 256_000_000;

/// What has to be up to date. The rest may be stale, and must not be used.
#[derive(Clone, Copy)]
pub struct Need<'a> {
    pub folder: &'a str,
    /// Without it, only which files there are.
    pub contents: bool,
}

impl Need<'_> {
    pub const ALL: Self = Self { folder: "", contents: true };
    pub const NAMES: Self = Self { folder: "", contents: false };
}

#[derive(Default)]
pub struct Corpus(Folder);

impl Corpus {
    pub fn refresh(&mut self, root: &Dir, need: Need) -> Result<()> {
        self.0.refresh(root, need, UNIX_EPOCH.elapsed().unwrap_or_default()).map_err(failed("/"))?;
        let mut room = MOST_BYTES_KEPT;
        self.0.each_file(&mut |file| file.claim_room(&mut room));
        Ok(())
    }

    /// In the order of their paths.
    pub fn files(&self) -> Vec<&File> {
        self.gather(|node| if let Node::File(file) = node { Some(file) } else { None })
    }

    /// The paths of links, devices, and whatever cannot be named or opened.
    pub fn odd(&self) -> Vec<&str> {
        self.gather(|node| if let Node::Odd(path) = node { Some(path.as_str()) } else { None })
    }

    fn gather<'a, T>(&'a self, pick: impl Fn(&'a Node) -> Option<T>) -> Vec<T> {
        let mut picked = Vec::new();
        self.0.each_node(&mut |node| picked.extend(pick(node)));
        picked
    }
}

//! A vault's folder as a host. It is opened once, and nothing outside it can be reached through that handle.

mod atomic;
pub mod config;
pub mod corpus;
mod files;
mod journal;
mod rest;
pub mod walk;

use crate::error::{Code, Error, Result, fail, quoted};
use crate::guard::path::THROUGH_SYMLINK;
use cap_std::fs::Dir;
use corpus::Corpus;
use std::cell::{Ref, RefCell};
use std::io::{self, ErrorKind};

pub struct Disk {
    pub root: Dir,
    pub config_folders: Vec<String>,
    corpus: RefCell<Corpus>,
}

/// Names the path within the vault, and never where the vault lies.
pub fn failed(path: &str) -> impl FnOnce(io::Error) -> Error {
    move |error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Error::not_found(path),
        ErrorKind::AlreadyExists => Code::AlreadyExists.because(format!("{} already exists.", quoted(path))),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            Code::StorageFull.because(format!("The disk is full, so {} was not written.", quoted(path)))
        }
        _ => Code::HostFailed.because(format!("{}: {error}.", quoted(path))),
    }
}

impl Disk {
    pub fn new(root: Dir) -> Self {
        Self { config_folders: config::find_folders(&root), root, corpus: RefCell::default() }
    }

    /// Every file, as it is now.
    pub fn corpus(&self) -> Result<Ref<'_, Corpus>> {
        self.corpus.borrow_mut().refresh(&self.root)?;
        Ok(self.corpus.borrow())
    }

    /// The handle keeps a link from leading out, but one could still lead to a folder that is protected.
    pub fn refuse_links<'a>(&self, path: &'a str) -> Result<&'a str> {
        let mut leading = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        if leading.any(|place| self.root.symlink_metadata(place).is_ok_and(|about| about.is_symlink())) {
            fail!(PathRefused, "The path {} is refused: {THROUGH_SYMLINK}.", quoted(path));
        }
        Ok(path)
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.root.read(self.refuse_links(path)?).map_err(failed(path))
    }

    pub fn folder(&self, path: &str) -> Result<Dir> {
        self.root.open_dir(if path.is_empty() { "." } else { self.refuse_links(path)? }).map_err(failed(path))
    }
}

fn parent_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

//! A vault's folder as a host. It is opened once, and no note outside it can be reached through that handle.

mod atomic;
#[cfg(unix)]
mod attributes;
mod config;
pub mod corpus;
mod files;
mod journal;
mod rest;
pub mod walk;

use crate::error::{Code, Error, Result, fail, quoted};
use crate::guard::path::{PathRules, THROUGH_SYMLINK};
use cap_std::fs::{Dir, File};
use corpus::{Corpus, Need};
use std::cell::{Ref, RefCell};
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;

pub struct Disk {
    pub root: Dir,
    path: PathBuf,
    /// Those of the call in progress.
    pub rules: RefCell<PathRules>,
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
    pub fn new(root: Dir, path: PathBuf) -> Self {
        Self { root, path, rules: RefCell::default(), corpus: RefCell::default() }
    }

    pub fn corpus(&self, need: Need) -> Result<Ref<'_, Corpus>> {
        self.corpus.borrow_mut().refresh(&self.root, need)?;
        Ok(self.corpus.borrow())
    }

    /// The handle keeps a link from leading out, but one could still lead to a folder that is protected.
    pub fn refuse_links<'a>(&self, path: &'a str) -> Result<&'a str> {
        let mut leading = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        match leading.find(|place| self.root.symlink_metadata(place).is_ok_and(|about| about.is_symlink())) {
            None => Ok(path),
            Some(link) if link == path => fail!(
                PathRefused,
                "The path {} is refused: it is a symbolic link, which only the owner can move or delete.",
                quoted(path)
            ),
            Some(_) => fail!(PathRefused, "The path {} is refused: {THROUGH_SYMLINK}.", quoted(path)),
        }
    }

    /// Only a plain file, since opening a pipe could wait for ever.
    fn open(&self, path: &str) -> Result<File> {
        if !self.root.metadata(self.refuse_links(path)?).map_err(failed(path))?.is_file() {
            return Err(Error::not_found(path));
        }
        self.root.open(path).map_err(failed(path))
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        let mut content = Vec::new();
        self.open(path)?.into_std().read_to_end(&mut content).map_err(failed(path))?;
        Ok(content)
    }

    pub fn folder(&self, path: &str) -> Result<Dir> {
        self.root.open_dir(if path.is_empty() { "." } else { self.refuse_links(path)? }).map_err(failed(path))
    }
}

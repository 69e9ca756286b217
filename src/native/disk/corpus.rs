//! The vault's files, with what has been learnt of each. Each use starts with a look at every file's stamp,
//! which unlike a watcher cannot lag behind or drop an event.

use super::failed;
use super::walk::{self, Kind, Stamp};
use crate::error::Result;
use crate::limits;
use crate::note::{links, search::folded};
use cap_std::fs::Dir;
use rayon::slice::ParallelSliceMut;
use std::io::{self, Read};
use std::sync::OnceLock;
use std::time::{Duration, UNIX_EPOCH};

/// Notes beyond this are read anew for each search.
const MOST_BYTES_KEPT: u64 = 256_000_000;
/// A file that is not text gives itself away this early.
const SNIFFED_BYTES: u64 = 8000;

pub struct File {
    pub path: String,
    pub stamp: Stamp,
    /// A later write could not have left the same stamp.
    is_settled: bool,
    has_room: bool,
    /// Only the spelling in which texts are compared is kept. The few files that match are read again.
    folded: OnceLock<Option<Box<str>>>,
    link_paths: OnceLock<Box<[String]>>,
}

#[derive(Default)]
pub struct Corpus {
    /// In the order of their paths.
    pub files: Vec<File>,
    pub odd: Vec<String>,
}

impl Corpus {
    pub fn refresh(&mut self, root: &Dir) -> Result<()> {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut found = walk::descendants(root, "").map_err(failed("/"))?;
        found.par_sort_unstable_by(|one, other| one.path.cmp(&other.path));
        let mut old = std::mem::replace(&mut self.files, Vec::with_capacity(found.len())).into_iter().peekable();
        let mut room = MOST_BYTES_KEPT;
        self.odd.clear();
        for walk::Found { path, kind } in found {
            match kind {
                Kind::File(stamp) => {
                    while old.next_if(|file| file.path < path).is_some() {}
                    let kept = old.next_if(|file| file.path == path && file.stamp == stamp && file.is_settled);
                    let mut file = kept.unwrap_or_else(|| File::new(path, stamp, now));
                    file.has_room = file.may_link() && stamp.size <= room;
                    room -= if file.has_room { stamp.size } else { 0 };
                    self.files.push(file);
                }
                Kind::Odd => self.odd.push(path),
                Kind::Folder | Kind::Private => {}
            }
        }
        Ok(())
    }
}

impl File {
    fn new(path: String, stamp: Stamp, now: Duration) -> Self {
        // A disk whose times have no fraction may count in steps of two seconds.
        let tick =
            Duration::from_millis(if stamp.changed.subsec_nanos().is_multiple_of(10_000_000) { 2000 } else { 50 });
        let is_settled = stamp.changed + tick < now;
        Self { path, stamp, is_settled, has_room: false, folded: OnceLock::new(), link_paths: OnceLock::new() }
    }

    pub fn is_note(&self) -> bool {
        self.path.as_bytes().last_chunk::<3>().is_some_and(|end| end.eq_ignore_ascii_case(b".md"))
    }

    pub fn may_link(&self) -> bool {
        self.is_note() || links::is_canvas(&self.path)
    }

    /// `None` if it is not text. What is not UTF-8 in a text becomes U+FFFD.
    pub fn text(&self, root: &Dir) -> io::Result<Option<String>> {
        if self.folded.get() == Some(&None) {
            return Ok(None);
        } else if self.stamp.size > limits::FILE.most as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let first = if self.is_note() { self.stamp.size } else { SNIFFED_BYTES.min(self.stamp.size) };
        let (mut file, mut bytes) = (root.open(&self.path)?, Vec::with_capacity(first as usize));
        file.by_ref().take(first).read_to_end(&mut bytes)?;
        if !self.is_note() && bytes.contains(&0) {
            _ = self.folded.set(None);
            return Ok(None);
        }
        file.take(self.stamp.size - first).read_to_end(&mut bytes)?;
        Ok(Some(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())))
    }

    /// Whether it is text whose folded form passes the test.
    pub fn passes(&self, root: &Dir, test: impl FnOnce(&str) -> bool) -> io::Result<bool> {
        if let Some(folded) = self.folded.get() {
            return Ok(folded.as_deref().is_some_and(test));
        }
        let Some(text) = self.text(root)? else { return Ok(false) };
        let folded = folded(&text, false);
        let passes = test(&folded);
        if self.has_room {
            _ = self.folded.set(Some(folded.into()));
        }
        Ok(passes)
    }

    pub fn link_paths(&self, root: &Dir) -> io::Result<&[String]> {
        if let Some(paths) = self.link_paths.get() {
            return Ok(paths);
        }
        let links = links::of_file(&self.path, &self.text(root)?.unwrap_or_default());
        Ok(self.link_paths.get_or_init(|| links.into_iter().map(|link| link.path).collect()))
    }
}

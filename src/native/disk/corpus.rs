//! The vault's files, with the text of those that have been read. Each use starts with a look at every file's stamp,
//! which unlike a watcher misses nothing on a network or container mount.

use super::failed;
use super::walk::{self, Kind, Stamp};
use crate::error::Result;
use cap_std::fs::Dir;
use rayon::slice::ParallelSliceMut;
use std::borrow::Cow;
use std::io::Read;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// A larger text is read anew each time.
const MOST_BYTES_KEPT: u64 = 1_000_000;
/// A file that is not text gives itself away this early.
const SNIFFED_BYTES: u64 = 8000;

pub struct File {
    pub path: String,
    pub stamp: Stamp,
    /// A later write could not have left the same stamp.
    is_settled: bool,
    text: OnceLock<Option<Box<str>>>,
}

#[derive(Default)]
pub struct Corpus {
    /// In the order of their paths.
    pub files: Vec<File>,
    pub odd: Vec<String>,
}

impl Corpus {
    pub fn refresh(&mut self, root: &Dir) -> Result<()> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let mut found = walk::descendants(root, "").map_err(failed("/"))?;
        found.par_sort_unstable_by(|one, other| one.path.cmp(&other.path));
        let mut old = std::mem::replace(&mut self.files, Vec::with_capacity(found.len())).into_iter().peekable();
        self.odd.clear();
        for walk::Found { path, kind } in found {
            match kind {
                Kind::File(stamp) => {
                    while old.next_if(|file| file.path < path).is_some() {}
                    let kept = old.next_if(|file| file.path == path && file.stamp == stamp && file.is_settled);
                    // A disk whose times have no fraction may count in steps of two seconds.
                    let tick =
                        Duration::from_millis(if stamp.changed.subsec_nanos() % 10_000_000 == 0 { 2000 } else { 50 });
                    self.files.push(kept.unwrap_or(File {
                        path,
                        stamp,
                        is_settled: stamp.changed + tick < now,
                        text: OnceLock::new(),
                    }));
                }
                Kind::Odd => self.odd.push(path),
                Kind::Folder | Kind::Private => {}
            }
        }
        Ok(())
    }
}

impl File {
    pub fn is_note(&self) -> bool {
        self.path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("md"))
    }

    /// `None` if it is not text. What is not UTF-8 in a text becomes U+FFFD.
    pub fn text(&self, root: &Dir) -> std::io::Result<Option<Cow<'_, str>>> {
        if let Some(text) = self.text.get() {
            return Ok(text.as_deref().map(Cow::Borrowed));
        }
        let mut file = root.open(&self.path)?;
        let mut bytes = Vec::with_capacity(self.stamp.size.min(MOST_BYTES_KEPT) as usize);
        let first = if self.is_note() { self.stamp.size } else { SNIFFED_BYTES };
        file.by_ref().take(first).read_to_end(&mut bytes)?;
        if !self.is_note() && bytes.contains(&0) {
            _ = self.text.set(None);
            return Ok(None);
        }
        file.take(self.stamp.size.saturating_sub(first)).read_to_end(&mut bytes)?;
        let text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        if self.stamp.size > MOST_BYTES_KEPT {
            return Ok(Some(Cow::Owned(text)));
        }
        Ok(self.text.get_or_init(|| Some(text.into())).as_deref().map(Cow::Borrowed))
    }
}

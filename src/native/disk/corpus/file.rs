//! One file, with what has been learnt of it.

use crate::guard::path::effective_extension;
use crate::host::entry::is_note;
use crate::native::disk::walk::Stamp;
use crate::native::spelling::differs_only_in_case;
use crate::note::{links, outline, query::Facts, search::folded};
use crate::vault::resolver::may_link;
use crate::{json, limits};
use cap_std::fs::Dir;
use std::io::{self, Read};
use std::sync::OnceLock;
use std::time::Duration;

/// A file that is not text gives itself away this early.
const SNIFFED_BYTES: u64 = 8000;
/// Text in these is of no use line by line, and not all of them give themselves away early.
const NEVER_TEXT: &[&str] = &["pdf", "png", "jpg", "jpeg", "gif", "webp", "mp3", "mp4", "m4a", "mov", "zip"];

pub struct File {
    pub path: String,
    /// Not kept up to date for a file that cannot be text.
    pub stamp: Stamp,
    pub may_be_text: bool,
    is_settled: bool,
    has_room: bool,
    /// Only the spelling in which texts are compared is kept. The few files that match are read again.
    folded: OnceLock<Option<Box<str>>>,
    folding_changed_only_case: OnceLock<bool>,
    link_paths: OnceLock<Box<[LinkPath]>>,
    /// Its properties and tags, without and with the tags of its body. As JSON they take far less memory.
    facts: [OnceLock<Box<str>>; 2],
}

pub struct LinkPath {
    pub path: String,
    pub is_definition: bool,
}

impl File {
    pub(super) fn new(path: String, stamp: Stamp, now: Duration) -> Self {
        Self {
            may_be_text: is_note(&path) || !NEVER_TEXT.contains(&&*effective_extension(&path)),
            path,
            stamp,
            is_settled: stamp.is_settled(now),
            has_room: false,
            folded: OnceLock::new(),
            folding_changed_only_case: OnceLock::new(),
            link_paths: OnceLock::new(),
            facts: Default::default(),
        }
    }

    pub(super) fn is_current(&self, stamp: Stamp) -> bool {
        self.is_settled && self.stamp == stamp
    }

    pub(super) fn claim_room(&mut self, room: &mut u64) {
        self.has_room = may_link(&self.path) && self.stamp.size <= *room;
        *room -= if self.has_room { self.stamp.size } else { 0 };
    }

    /// `None` if it is not text. What is not UTF-8 in a text becomes U+FFFD.
    pub fn text(&self, root: &Dir) -> io::Result<Option<String>> {
        if self.folded.get() == Some(&None) {
            return Ok(None);
        } else if self.stamp.size > limits::FILE.most as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let first = if is_note(&self.path) { self.stamp.size } else { SNIFFED_BYTES.min(self.stamp.size) };
        let (mut file, mut bytes) = (root.open(&self.path)?, Vec::with_capacity(first as usize));
        file.by_ref().take(first).read_to_end(&mut bytes)?;
        if !is_note(&self.path) && bytes.contains(&0) {
            _ = self.folded.set(None);
            return Ok(None);
        }
        file.take(self.stamp.size - first).read_to_end(&mut bytes)?;
        Ok(Some(
            simdutf8::basic::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes).into(), str::to_owned),
        ))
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

    /// As [`Self::text`], but also `None` if it is known to fail the test, which has to ignore case.
    pub fn text_unless_it_fails(&self, root: &Dir, test: impl FnOnce(&str) -> bool) -> io::Result<Option<String>> {
        if self.folding_changed_only_case.get() == Some(&true) && !self.passes(root, test)? {
            return Ok(None);
        }
        let Some(text) = self.text(root)? else { return Ok(None) };
        if self.has_room
            && let Some(folded) = self.folded.get_or_init(|| Some(folded(&text, false).into()))
        {
            self.folding_changed_only_case.get_or_init(|| differs_only_in_case(&text, folded));
        }
        Ok(Some(text))
    }

    /// Finding the tags of the body takes longer than the rest.
    pub fn facts(&self, root: &Dir, with_body_tags: bool) -> io::Result<Facts> {
        let kept = &self.facts[usize::from(with_body_tags)];
        let (frontmatter, tags) = match kept.get().and_then(|json| serde_json::from_str(json).ok()) {
            Some(facts) => facts,
            None => {
                let text = self.text(root)?.unwrap_or_default();
                let frontmatter = outline::properties(&text);
                let mut tags = frontmatter.as_ref().map(outline::property_tags).unwrap_or_default();
                tags.extend(if with_body_tags { outline::body_tags(&text) } else { Vec::new() });
                if self.has_room {
                    _ = kept.set(json::write(&(&frontmatter, &tags)).into());
                }
                (frontmatter, tags)
            }
        };
        Ok(Facts { path: self.path.clone(), stat: self.stamp.stat(), frontmatter, tags })
    }

    pub fn link_paths(&self, root: &Dir) -> io::Result<&[LinkPath]> {
        if let Some(paths) = self.link_paths.get() {
            return Ok(paths);
        }
        let links = links::of_file(&self.path, &self.text(root)?.unwrap_or_default()).into_iter();
        let paths = links.map(|link| LinkPath { path: link.path, is_definition: link.is_definition });
        Ok(self.link_paths.get_or_init(|| paths.collect()))
    }
}

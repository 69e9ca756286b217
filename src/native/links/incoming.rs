//! Finds the notes that link to a name.

use crate::error::Result;
use crate::host::entry::is_note;
use crate::native::disk::Disk;
use crate::native::disk::corpus::{Corpus, File, LinkPath, Need};
use crate::vault::resolver::{Resolver, may_link, name_of};
use memchr::memmem::{self, Finder};
use rayon::prelude::*;
use std::collections::HashSet;

/// With more names than this, parsing every note is quicker than searching for each.
const MOST_NAMES_SEARCHED: usize = 8;

/// Whether a link in this text could spell a name with escapes.
fn may_disguise_links(file: &File, text: &str) -> bool {
    let holds = |part: &str| memmem::find(text.as_bytes(), part.as_bytes()).is_some();
    let has_escape = || memchr::memchr3(b'%', b'\\', b'\'', text.as_bytes()).is_some();
    let has_quoted_escape = || holds("''") || text.contains('\\');
    has_escape() && (!is_note(&file.path) || holds("](") || holds("]:") || has_quoted_escape())
}

/// Each note or canvas with the paths of its links to these names, which are in the form of `name_of`.
pub fn links_to<'a>(disk: &Disk, corpus: &'a Corpus, names: &HashSet<String>) -> Vec<(&'a File, Vec<&'a LinkPath>)> {
    let (root, finders) = (&disk.root, names.iter().map(Finder::new).collect::<Vec<_>>());
    let look = |note: &'a File| {
        let has_name = |text: &str| {
            finders.iter().any(|name| name.find(text.as_bytes()).is_some()) || may_disguise_links(note, text)
        };
        // A note that cannot be read could not be mended either.
        if names.len() <= MOST_NAMES_SEARCHED && !note.passes(root, has_name).ok()? {
            return None;
        }
        let paths = note.link_paths(root).ok()?.iter();
        let paths: Vec<_> = paths.filter(|link| names.contains(&name_of(&link.path))).collect();
        (!paths.is_empty()).then_some((note, paths))
    };
    corpus.files().into_par_iter().filter(|file| may_link(&file.path)).filter_map(look).collect()
}

/// The files with one of these names.
pub fn named<'a>(corpus: &'a Corpus, names: &HashSet<String>) -> Vec<&'a str> {
    corpus.files().into_par_iter().map(|file| &*file.path).filter(|path| names.contains(&name_of(path))).collect()
}

/// Pairs of a note and a file with one of these names that it links to.
pub fn linkers(disk: &Disk, file_names: &[&str]) -> Result<Vec<(String, String)>> {
    let (corpus, names) = (disk.corpus(Need::ALL)?, file_names.iter().map(|name| name_of(name)).collect());
    let (resolver, mut pairs) = (Resolver::new(named(&corpus, &names)), Vec::new());
    for (note, paths) in links_to(disk, &corpus, &names) {
        let targets = paths.iter().filter_map(|link| resolver.resolve(&link.path, &note.path));
        pairs.extend(targets.map(|target| (note.path.clone(), target.to_owned())));
    }
    Ok(pairs)
}

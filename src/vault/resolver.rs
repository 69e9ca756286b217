//! Which file a link leads to, by Obsidian's rules.

use crate::guard::path::{file_name, folder_of, is_within, joined, note_name};
use crate::host::entry::is_note;
use crate::note::{links::is_canvas, search::folded};
use crate::text::caseless;
use std::collections::HashMap;

pub struct Resolver<'a> {
    /// Each path in caseless form and as it is, in the order of the first. Thousands of notes can be `index.md`.
    by_name: HashMap<String, Vec<(String, &'a str)>>,
}

/// What a link calls a file by, in caseless form.
pub fn name_of(path: &str) -> String {
    note_name(&folded(file_name(path), false)).to_owned()
}

pub fn without_md(path: &str) -> &str {
    &path[..path.len() - file_name(path).len() + note_name(path).len()]
}

pub fn may_link(path: &str) -> bool {
    is_note(path) || is_canvas(path)
}

impl<'a> Resolver<'a> {
    pub fn new(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_name: HashMap<String, Vec<_>> = HashMap::new();
        for path in paths {
            by_name.entry(name_of(path)).or_default().push((caseless(path), path));
        }
        by_name.values_mut().for_each(|namesakes| namesakes.sort());
        Self { by_name }
    }

    pub fn namesakes(&self, path: &str) -> &[(String, &'a str)] {
        self.by_name.get(&name_of(path)).map_or(&[], Vec::as_slice)
    }

    /// A whole path wins, then one from the note's own folder, then the shortest that ends so, near ones first.
    pub fn resolve(&self, linkpath: &str, source: &str) -> Option<&'a str> {
        let (wanted, folder, candidates) = (caseless(linkpath), caseless(folder_of(source)), self.namesakes(linkpath));
        let exactly = |whole: &str| {
            let from = &candidates[candidates.partition_point(|(path, _)| path.as_str() < whole)..];
            let found = from.iter().take_while(|(path, _)| path == whole).map(|(_, real)| *real);
            found.min_by_key(|real| !real.contains(file_name(linkpath)))
        };
        let at = |whole: &str| {
            let (as_written, as_note) = (exactly(whole), exactly(&format!("{whole}.md")));
            // `a.png` is the picture before it is the note `a.png.md`, and `a` is the note before a file with no extension.
            if file_name(whole).contains('.') { as_written.or(as_note) } else { as_note.or(as_written) }
        };
        if wanted.starts_with("./") || wanted.starts_with("../") {
            return at(&joined(&folder, &wanted)?);
        } else if let Some(absolute) = wanted.strip_prefix('/') {
            return at(absolute);
        }
        at(&wanted).or_else(|| at(&joined(&folder, &wanted)?)).or_else(|| {
            let ends = [format!("/{wanted}"), format!("/{wanted}.md")];
            let found = candidates.iter().filter(|(path, _)| ends.iter().any(|end| path.ends_with(end)));
            found.min_by_key(|(path, _)| (!is_within(path, &folder), path.len(), path)).map(|(_, path)| *path)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases() {
        let files = [
            "A.md",
            "x/A.md",
            "x/y/B.md",
            "z/B.md",
            "long/er/B.md",
            "Cafe\u{301}.md",
            "i.png",
            "i.png.md",
            "x/v1.2.md",
        ];
        let resolver = Resolver::new(files);
        for (link, source, expected) in [
            ("a", "x/N.md", Some("A.md")),
            ("./A", "x/N.md", Some("x/A.md")),
            ("../A.md", "x/N.md", Some("A.md")),
            ("../../A", "x/N.md", None),
            ("B", "N.md", Some("z/B.md")),
            ("B", "x/N.md", Some("x/y/B.md")),
            ("er/B", "N.md", Some("long/er/B.md")),
            ("r/B", "N.md", None),
            ("/B", "z/N.md", None),
            ("CAFÉ", "N.md", Some("Cafe\u{301}.md")),
            ("i.png", "N.md", Some("i.png")),
            ("i", "N.md", None),
            ("v1.2", "N.md", Some("x/v1.2.md")),
        ] {
            assert_eq!(resolver.resolve(link, source), expected, "{link} from {source}");
        }
    }
}

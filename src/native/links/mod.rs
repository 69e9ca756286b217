//! Which file a link leads to, by Obsidian's rules.

pub mod incoming;
pub mod rewrite;
pub mod style;

use crate::guard::path::{file_name, folder_of, is_within};
use crate::text::caseless;
use std::collections::HashMap;

pub struct Resolver<'a> {
    by_name: HashMap<String, Vec<&'a str>>,
}

/// What a link calls a file by, in caseless form.
pub fn name_of(path: &str) -> String {
    let mut name = caseless(file_name(path));
    name.truncate(name.strip_suffix(".md").map_or(name.len(), str::len));
    name
}

/// `None` if it would climb out of the vault.
fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut names: Vec<&str> = folder.split('/').filter(|name| !name.is_empty()).collect();
    for name in relative.split('/') {
        match name {
            "." | "" => {}
            ".." => _ = names.pop()?,
            name => names.push(name),
        }
    }
    Some(names.join("/"))
}

impl<'a> Resolver<'a> {
    pub fn new(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut by_name: HashMap<String, Vec<&str>> = HashMap::with_capacity(paths.size_hint().0);
        paths.for_each(|path| by_name.entry(name_of(path)).or_default().push(path));
        Self { by_name }
    }

    pub fn namesakes(&self, path: &str) -> &[&'a str] {
        self.by_name.get(&name_of(path)).map_or(&[], Vec::as_slice)
    }

    /// A whole path wins, then one from the note's own folder, then the shortest that ends so, near ones first.
    pub fn resolve(&self, linkpath: &str, source: &str) -> Option<&'a str> {
        let (wanted, folder) = (caseless(linkpath), caseless(folder_of(source)));
        let candidates: Vec<(String, &str)> =
            self.namesakes(linkpath).iter().map(|path| (caseless(path), *path)).collect();
        let ends = |path: &str, end: &str| {
            [path, path.strip_suffix(".md").unwrap_or(path)].map(|it| it.strip_suffix(end).map(str::len))
        };
        let at = |whole: &str| {
            let found = candidates.iter().filter(|(path, _)| ends(path, whole).contains(&Some(0)));
            // `a.png` is the picture before it is the note `a.png.md`, and `a` is the note before a file with no extension.
            let rank = |(path, real): &&(String, &str)| {
                ((path == whole) != file_name(whole).contains('.'), !real.contains(file_name(linkpath)))
            };
            found.min_by_key(rank).map(|(_, path)| *path)
        };
        if wanted.starts_with("./") || wanted.starts_with("../") {
            return at(&joined(&folder, &wanted)?);
        } else if let Some(absolute) = wanted.strip_prefix('/') {
            return at(absolute);
        }
        at(&wanted).or_else(|| at(&joined(&folder, &wanted)?)).or_else(|| {
            let found =
                candidates.iter().filter(|(path, _)| ends(path, &format!("/{wanted}")).iter().any(Option::is_some));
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
        let resolver = Resolver::new(files.into_iter());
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

//! The links of a note or a canvas, by Obsidian's rules, each with the place of its path.

mod markdown;
mod quoting;

use super::layout::{self, Inert};
use super::yaml;
use memchr::memmem;
pub use quoting::Quoting;
use std::ops::Range;

#[derive(Debug, PartialEq)]
pub struct Link {
    /// Decoded, without the subpath. Empty for a link within the note.
    pub path: String,
    /// With its `#`.
    pub subpath: String,
    pub display: Option<String>,
    pub embed: bool,
    pub form: Form,
    /// Where the path stands in the file.
    pub place: Range<usize>,
    pub quoting: Quoting,
    /// `[name]: path`, which a move has to mend, but which Obsidian's cache keeps apart from a note's links.
    pub is_definition: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Wiki,
    Markdown,
    /// `[text](<path>)`, which needs no encoding.
    Bracketed,
    /// The file that a card or a group on a canvas shows.
    Card,
}

type Find = fn(&str) -> Vec<Link>;

impl Link {
    fn new(path: String, form: Form, place: Range<usize>) -> Self {
        let (subpath, quoting) = (String::new(), Quoting::None);
        Self { path, subpath, display: None, embed: false, form, place, quoting, is_definition: false }
    }

    pub fn text(&self) -> String {
        [self.path.as_str(), &self.subpath].concat()
    }
}

/// The subpath keeps its `#`.
pub fn split_subpath(link: &str) -> (&str, &str) {
    link.split_at(link.find('#').unwrap_or(link.len()))
}

pub fn is_canvas(path: &str) -> bool {
    path.ends_with(".canvas")
}

/// In the order in which they stand. Links in properties and `%%` comments count, and those in code do not.
pub fn of_note(note: &str) -> Vec<Link> {
    let (mut links, body_start) = (in_properties(note), layout::body_start(note));
    let inert = match note.contains("](") {
        true => Inert::watching(note, |event, at| links.extend(markdown::inline(note, event, at))),
        false => Inert::of(note),
    };
    let is_live = |at: usize| at >= body_start && (!inert.covers(at) || inert.is_comment(at));
    links.extend(wikilinks(note).filter(|link| is_live(link.place.start)));
    links.sort_by_key(|link| link.place.start);
    links
}

/// With the definitions of reference-style links.
pub fn of_file(path: &str, text: &str) -> Vec<Link> {
    if is_canvas(path) { of_canvas(text) } else { with_definitions(text) }
}

fn with_definitions(note: &str) -> Vec<Link> {
    let mut links = of_note(note);
    if note.contains("]:") {
        links.extend(markdown::definitions(note));
        links.sort_by_key(|link| link.place.start);
    }
    links
}

fn in_properties(note: &str) -> Vec<Link> {
    let has_link = |place: &Range<usize>| ["[[", "]("].iter().any(|mark| note[place.clone()].contains(mark));
    let Some(block) = layout::frontmatter(note).map(|block| block.yaml).filter(has_link) else { return Vec::new() };
    let tokens = yaml::read(&note[block.clone()]).map(|document| document.tokens).unwrap_or_default();
    let mut quoted: Vec<_> = tokens.iter().map(|token| block.start + token.start..block.start + token.end).collect();
    quoted.retain(|token| note[token.clone()].starts_with(['"', '\'']));

    // People leave the quotes out too, and such a link should survive a move all the same.
    let is_bare = |link: &Link| !layout::any_covers(&quoted, link.place.start);
    let mut links: Vec<Link> = wikilinks(&note[..block.end]).filter(is_bare).collect();
    links.extend(quoted.into_iter().filter(has_link).flat_map(|token| in_quotes(note, token, of_note)));
    links.sort_by_key(|link| link.place.start);
    links
}

/// What `find` finds in the string that `token` spells, placed in `file`.
fn in_quotes(file: &str, token: Range<usize>, find: Find) -> Vec<Link> {
    let (quoting, text, places) = quoting::unquoted(&file[token.clone()]);
    let placed = |link: Link| {
        let place = token.start + places[link.place.start]..token.start + places[link.place.end];
        Link { place, quoting, ..link }
    };
    find(&text).into_iter().filter(|link| link.quoting == Quoting::None).map(placed).collect()
}

pub fn of_canvas(canvas: &str) -> Vec<Link> {
    let card = |path: &str| vec![Link { embed: true, ..Link::new(path.to_owned(), Form::Card, 0..path.len()) }];
    let value_after = |end_of_key: usize| {
        let value = canvas[end_of_key..].trim_start().strip_prefix(':')?.trim_start();
        let mut strings = serde_json::Deserializer::from_str(value).into_iter::<String>();
        let start = strings.next()?.ok().map(|_| canvas.len() - value.len())?;
        Some(start..start + strings.byte_offset())
    };
    let mut links = Vec::new();
    for (key, find) in [("\"file\"", card as Find), ("\"background\"", card), ("\"text\"", with_definitions)] {
        let values = canvas.match_indices(key).filter_map(|(at, _)| value_after(at + key.len()));
        links.extend(values.flat_map(|value| in_quotes(canvas, value, find)));
    }
    links.sort_by_key(|link| link.place.start);
    links
}

fn wikilinks(note: &str) -> impl Iterator<Item = Link> {
    let mut searched = 0;
    memmem::find_iter(note.as_bytes(), "]]").filter_map(move |end| {
        let from = std::mem::replace(&mut searched, end + 2);
        let start = from + note[from..end].rfind("[[")? + 2;
        let (before, inside) = (&note[..start - 2], &note[start..end]);
        if inside.contains(['\n', '\r']) || inside.trim().is_empty() || before.ends_with('\\') {
            return None;
        }
        // In a table the bar is escaped.
        let (target, display) =
            inside.split_once('|').map_or((inside, None), |(it, alias)| (it.trim_end_matches('\\'), Some(alias)));
        let (path, subpath) = split_subpath(target);
        let path_start = start + path.len() - path.trim_start().len();
        Some(Link {
            subpath: subpath.trim().to_owned(),
            display: display.map(|alias| alias.trim().to_owned()),
            embed: before.ends_with('!'),
            ..Link::new(path.trim().to_owned(), Form::Wiki, path_start..path_start + path.trim().len())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn links_are_found_where_they_stand() {
        for (note, expected) in [
            ("[[A]] ![[ b/C.png |x]] [[D#H\\|y]] [[#H]]", vec!["A", "b/C.png", "D", ""]),
            (
                "[t](My%20Note.md#H) ![](<a b.png> \"t\") [w](https://x.y) [p](a\\(1\\).md)",
                vec!["My%20Note.md", "a b.png", "a\\(1\\).md"],
            ),
            ("a[^1]\n\n[^1]: [t](F.md)", vec!["F.md"]),
            ("---\na: '[[It''s]]'\nb: \"[t](M.md)\"\nc: [[Bare]]\n---\n", vec!["It''s", "M.md", "Bare"]),
            ("[![i](i.png)](N.md)", vec!["i.png", "N.md"]),
            ("---\nup: \"[[P]]\"\n---\n`[[no]]` \\[[no]] %% [[C]] %%\n```\n[[no]] [n](no.md)\n```", vec!["P", "C"]),
        ] {
            assert_eq!(of_note(note).iter().map(|link| &note[link.place.clone()]).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn definitions_are_found_where_they_stand() {
        for (note, expected) in [
            ("[t][a]\n\n[a]: A%20b.md#H \"[x]: T.md\"\r\n[unused]:\n  <c d.png>", vec!["A%20b.md", "c d.png"]),
            ("\u{feff}---\n[k]: no.md\n---\n> [q]:\n> Q.md\n\n- [l\\]: x]: L.md", vec!["Q.md", "L.md"]),
            ("[w]: https://x.y\n\n[^1]: no.md\n\n```\n[c]: no.md\n```\ntext\n[p]: no.md", vec![]),
            ("[w]: [[W]]", vec!["W"]),
        ] {
            let links = of_file("a.md", note);
            assert_eq!(links.iter().map(|link| &note[link.place.clone()]).collect::<Vec<_>>(), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]

        #[test]
        fn a_link_lies_inside_its_note(note in r"(\[|\]|\[\[|\]\]|\]\(|\]:|\)|!|<|>|#|\||\\|é| |\n|`|a|%20|'){0,24}") {
            let canvas = serde_json::json!({ "text": note }).to_string();
            let property = format!("---\na: '{}'\n---\n", Quoting::Single.escaped(&note));
            for (path, file) in [("a.md", note), ("a.md", property), ("a.canvas", canvas)] {
                for link in of_file(path, &file) {
                    prop_assert!(file.get(link.place).is_some());
                }
            }
        }
    }
}

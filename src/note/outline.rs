//! The tags, block ids and links of a note, by Obsidian's rules.

use super::frontmatter;
use super::layout::{self, Inert};
use memchr::memmem;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Tag};
use serde_json::{Map, Value};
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
    /// Where the path stands in the note.
    pub place: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Wiki,
    Markdown,
    /// `[text](<path>)`, which needs no encoding.
    Bracketed,
    /// The file that a card on a canvas shows.
    Card,
}

impl Link {
    pub fn text(&self) -> String {
        [self.path.as_str(), &self.subpath].concat()
    }
}

/// In the order in which they stand. Links in properties and `%%` comments count, and those in code do not.
pub fn links(note: &str) -> Vec<Link> {
    let (inert, body_start) = (Inert::of(note), layout::body_start(note));
    let is_live = |at: usize| at < body_start || !inert.covers(at) || inert.is_comment(at);
    let mut links: Vec<Link> = wikilinks(note).filter(|link| is_live(link.place.start)).collect();
    if note.contains("](") {
        links.extend(layout::events(note).filter_map(|(event, at)| markdown_link(note, &event, at)));
        links.sort_by_key(|link| link.place.start);
    }
    links
}

/// Of a note or a canvas.
pub fn links_in(path: &str, text: &str) -> Vec<Link> {
    if path.ends_with(".canvas") { cards(text).collect() } else { links(text) }
}

fn cards(canvas: &str) -> impl Iterator<Item = Link> {
    canvas.match_indices("\"file\"").filter_map(|(at, key)| {
        let value = canvas[at + key.len()..].trim_start().strip_prefix(':')?.trim_start();
        let mut strings = serde_json::Deserializer::from_str(value).into_iter::<String>();
        let (path, start) = (strings.next()?.ok()?, canvas.len() - value.len());
        let place = start + 1..start + strings.byte_offset() - 1;
        Some(Link { path, subpath: String::new(), display: None, embed: true, form: Form::Card, place })
    })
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
        let (path, subpath) = target.split_at(target.find('#').unwrap_or(target.len()));
        let path_start = start + path.len() - path.trim_start().len();
        Some(Link {
            path: path.trim().to_owned(),
            subpath: subpath.trim().to_owned(),
            display: display.map(|alias| alias.trim().to_owned()),
            embed: before.ends_with('!'),
            form: Form::Wiki,
            place: path_start..path_start + path.trim().len(),
        })
    })
}

fn markdown_link(note: &str, event: &Event, at: Range<usize>) -> Option<Link> {
    let (url, embed) = match event {
        Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. }) => (dest_url, false),
        Event::Start(Tag::Image { link_type: LinkType::Inline, dest_url, .. }) => (dest_url, true),
        _ => return None,
    };
    let (path, subpath) = url.split_at(url.find('#').unwrap_or(url.len()));
    if url.is_empty() || path.contains(':') || path.starts_with("//") {
        return None;
    }
    // The parser tells what the address is, but not where it stands.
    let source = &note[at.clone()];
    source.rmatch_indices("](").find_map(|(middle, _)| {
        let rest = source[middle + 2..].trim_start();
        let (rest, form) = rest.strip_prefix('<').map_or((rest, Form::Markdown), |rest| (rest, Form::Bracketed));
        let length = path.chars().try_fold(0, |length, letter| {
            let escape = usize::from(letter != '\\' && rest[length..].starts_with('\\'));
            rest[length + escape..].starts_with(letter).then_some(length + escape + letter.len_utf8())
        })?;
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let display = Some(source[1 + usize::from(embed)..middle].to_owned()).filter(|text| !text.is_empty());
        let start = at.end - rest.len();
        Some(Link {
            path: decoded(path),
            subpath: decoded(subpath),
            display,
            embed,
            form,
            place: start..start + length,
        })
    })
}

/// The length of the tag that `text` starts with, its `#` included.
pub fn tag_length(text: &str) -> Option<usize> {
    let is_in_tag = |letter: char| match letter {
        '_' | '-' | '/' | '\u{200d}' => true,
        '\u{2000}'..='\u{206f}' | '\u{2e00}'..='\u{2e7f}' => false,
        _ => letter.is_ascii_alphanumeric() || !(letter.is_ascii() || letter.is_whitespace()),
    };
    let name = text.strip_prefix('#')?.split(|letter| !is_in_tag(letter)).next()?;
    name.contains(|letter: char| !letter.is_ascii_digit()).then_some(name.len() + 1)
}

pub(super) fn tags_in(line: layout::Line, inert: &Inert) -> Vec<String> {
    let starts = memchr::memchr_iter(b'#', line.text.as_bytes())
        .filter(|at| (*at == 0 || line.text[..*at].ends_with(char::is_whitespace)) && !inert.covers(line.start + at));
    starts.filter_map(|at| Some(line.text[at..at + tag_length(&line.text[at..])?].to_owned())).collect()
}

/// Each with its `#`, in order, with repeats.
pub fn body_tags(note: &str) -> Vec<String> {
    let inert = Inert::of(note);
    layout::lines(note).flat_map(|line| tags_in(line, &inert)).collect()
}

/// Those of the `tags` property, which may be a list or one text.
pub fn property_tags(properties: &Map<String, Value>) -> Vec<String> {
    let values = properties.iter().filter(|(key, _)| key.eq_ignore_ascii_case("tags")).map(|(_, value)| value);
    let items = values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    let names = items.filter_map(Value::as_str).flat_map(|text| text.split([',', ' ']));
    names
        .map(|name| name.trim_start_matches('#'))
        .filter(|name| !name.is_empty())
        .map(|name| format!("#{name}"))
        .collect()
}

/// `None` if it has none, or they cannot be read.
pub fn properties(note: &str) -> Option<Map<String, Value>> {
    layout::frontmatter(note).and_then(|_| frontmatter::properties(note).ok())
}

pub fn block_ids(note: &str) -> Vec<&str> {
    let inert = Inert::of(note);
    let id_of = |line: layout::Line<'_>| {
        let text = note[line.start..line.end()].trim_end();
        let (before, id) = text.rsplit_once('^')?;
        let is_id = !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        (is_id && (before.is_empty() || before.ends_with([' ', '\t', ']'])) && !inert.covers(line.start + before.len()))
            .then_some(id)
    };
    layout::lines(note).filter_map(id_of).collect()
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
            ("[![i](i.png)](N.md)", vec!["i.png", "N.md"]),
            ("---\nup: \"[[P]]\"\n---\n`[[no]]` \\[[no]] %% [[C]] %%\n```\n[[no]] [n](no.md)\n```", vec!["P", "C"]),
        ] {
            assert_eq!(links(note).iter().map(|link| &note[link.place.clone()]).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn tags_and_block_ids() {
        let note = "\u{feff}#top text #a/b x#no #12 `#no`\r\n# Heading ^h-1\r\n2^10\r\n```\n^no\n```";
        assert_eq!(body_tags(note), ["#top", "#a/b"]);
        assert_eq!(block_ids(note), ["h-1"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]

        #[test]
        fn a_link_lies_inside_its_note(note in r"(\[|\]|\[\[|\]\]|\]\(|\)|!|<|>|#|\||\\|é| |\n|`|a|%20){0,24}") {
            for link in links(&note) {
                prop_assert!(note.get(link.place).is_some());
            }
        }
    }
}

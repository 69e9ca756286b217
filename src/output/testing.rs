//! What the tests of this module share.

use super::{Output, Part, Slice};
use proptest::prelude::*;

/// Pieces of every syntax that Markdown, HTML, Obsidian or a plugin gives a meaning to.
#[rustfmt::skip]
const SYNTAX: &[&str] = &[
    "a", "b c", "é", "😀", "1", " ", "    ", "\t", "\n", "\n", "\n\n", "\r\n", "\\", "\"", "'", "!", ":", ".", "+", "_",
    "*", "**", "~~", "==", "=", "%%", "%", "$", "$$", "^", " ^id", "#", "#tag", "# ", "- ", "1. ", "> ", "---", "|",
    "| a | b |\n|---|---|\n", "[", "]", "(", ")", "[[", "]]", "![[", "![", "](", "[ ] ", "[!note]", "[!tip]- ", "[^1]",
    "[^1]: ", "[a]: ", "`", "`$= ", "```", "~~~", "dataviewjs", "<", ">", "&", "&lt;", "&#37;", "<%", "<%+", "<br>",
    "<div>", "</div>", "<script>", "</script>", "<code>", "<!--", "-->", "<img src=x onerror=y>", "https://a.example/",
    "javascript:x",
];

pub fn tricky_text() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(SYNTAX), 0..24).prop_map(|pieces| pieces.concat())
}

pub fn slices(output: &Output) -> Vec<&Slice> {
    let each = output.parts.iter().flat_map(|part| match part {
        Part::Markup { slices } | Part::Tasks { slices, .. } => slices.iter().collect(),
        Part::Table { head, slices, .. } => std::iter::once(head).chain(slices).collect(),
        Part::Text { .. } | Part::Html { .. } => Vec::new(),
    });
    each.collect()
}

pub fn html(output: &Output) -> String {
    slices(output).iter().map(|slice| slice.html.as_str()).collect()
}

pub struct Element<'a> {
    pub name: &'a str,
    pub attributes: Vec<(&'a str, &'a str)>,
}

/// The elements of HTML that we wrote. Panics unless each is closed in order, and each value is quoted.
pub fn elements(html: &str) -> Vec<Element<'_>> {
    let (mut all, mut open) = (Vec::new(), Vec::new());
    for piece in html.split('<').skip(1) {
        let (tag, _) = piece.split_once('>').expect("a tag ends");
        if let Some(name) = tag.strip_prefix('/') {
            assert_eq!(open.pop(), Some(name), "{html}");
            continue;
        }
        let (name, rest) = tag.split_once(' ').unwrap_or((tag, ""));
        if !["br", "hr", "img", "input", "path"].contains(&name) {
            open.push(name);
        }
        let quoted: Vec<_> = rest.trim_end_matches('/').split('"').collect();
        assert!(quoted.len() % 2 == 1, "{html}");
        let attributes = quoted.chunks(2).flat_map(|pair| {
            pair[0].split_whitespace().map(|name| name.strip_suffix('=').map_or((name, ""), |name| (name, pair[1])))
        });
        all.push(Element { name, attributes: attributes.collect() });
    }
    assert!(open.is_empty(), "{html}");
    all
}

/// What a reader sees, with a line ending for each `<br>`.
pub fn text_of(html: &str) -> String {
    let html = html.replace("<br>", "\n");
    let text: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

//! Finds our own fenced blocks in a note, and edits them in place.

use crate::error::{Result, fail};
use crate::note::layout;
use crate::text::{line_ending, without_bom};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use serde::Serialize;
use std::ops::Range;

pub const LANGUAGES: &[&str] = &["safe-js", "safe-js-expression", "safe-js-debug"];

#[derive(Serialize)]
pub struct Fence {
    pub language: String,
    /// As Obsidian hands it over: LF endings, and none at the end.
    pub source: String,
    /// Of the opening fence, from 0.
    pub line: usize,
    #[serde(skip)]
    range: Range<usize>,
}

fn fences(note: &str) -> Vec<Fence> {
    let text = without_bom(note);
    let offset = note.len() - text.len();
    let (mut found, mut is_open, mut line, mut counted) = (Vec::<Fence>::new(), false, 0, 0);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter() {
        match (event, found.last_mut().filter(|_| is_open)) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let Some(language) = info.split_whitespace().next().filter(|it| LANGUAGES.contains(it)) else {
                    continue;
                };
                line += text[counted..range.start].matches('\n').count();
                (is_open, counted) = (true, range.start);
                let end = range.start + text[range.clone()].trim_end_matches(['\r', '\n']).len();
                let range = offset + range.start..offset + end;
                found.push(Fence { language: language.to_owned(), source: String::new(), line, range });
            }
            (Event::Text(part), Some(fence)) => fence.source.push_str(&part),
            (Event::End(_), Some(fence)) => {
                let source = fence.source.replace("\r\n", "\n");
                fence.source = source.strip_suffix('\n').unwrap_or(&source).to_owned();
                is_open = false;
            }
            _ => {}
        }
    }
    found
}

pub fn at_line(note: &str, line: usize) -> Option<Fence> {
    let holds_line =
        |fence: &Fence| (fence.line..=fence.line + note[fence.range.clone()].matches('\n').count()).contains(&line);
    fences(note).into_iter().find(holds_line)
}

/// The block with this source. Among twins, the one that starts at `line`.
pub fn find(note: &str, source: &str, line: Option<usize>) -> Result<Fence> {
    let source = source.replace("\r\n", "\n");
    let mut twins = fences(note);
    twins.retain(|fence| fence.source.trim_end() == source.trim_end());
    match twins.iter().position(|fence| twins.len() == 1 || Some(fence.line) == line) {
        Some(index) => Ok(twins.swap_remove(index)),
        None if twins.is_empty() => fail!(Conflict, "The block is no longer in the note as it was."),
        None => fail!(Conflict, "The note holds this block {} times, and it is unclear which is meant.", twins.len()),
    }
}

impl Fence {
    pub fn replaced(&self, note: &str, markdown: &str) -> String {
        let next_line = self.next_line(note);
        let is_text =
            |line: Option<&str>| line.is_some_and(|line| line.contains(|it: char| !it.is_whitespace() && it != '>'));
        // A fence may touch the lines around it, but a table or list would run into them.
        let (before, after) = (without_bom(&note[..self.range.start]), &note[self.range.end..]);
        let mut lines_before = before.split('\n').rev();
        let starts_item = is_text(lines_before.next());
        let gap_before = if !starts_item && is_text(lines_before.next()) { next_line.as_str() } else { "" };
        let gap_after = if is_text(after.split('\n').nth(1)) { next_line.trim_end_matches(' ') } else { "" };
        [&note[..self.range.start], gap_before, &markdown.replace('\n', &next_line), gap_after, after].concat()
    }

    pub fn with_first_line(&self, note: &str, line: &str) -> String {
        let opening = note[self.range.clone()].find(['\r', '\n']).map_or(self.range.end, |at| self.range.start + at);
        [&note[..opening], &self.next_line(note), line, &note[opening..]].concat()
    }

    /// A line ending, and what keeps the next line inside the same quotes and list items.
    fn next_line(&self, note: &str) -> String {
        let start = without_bom(&note[..self.range.start]).rsplit('\n').next().unwrap_or_default();
        line_ending(note).to_owned() + &layout::margin(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_block_changes() {
        for (note, frozen) in [
            ("a\n\n```safe-js\nx\n```\n\nb", "a\n\n1\n2\n\nb"),
            ("\u{feff}```safe-js\r\nx\r\n```\r\n", "\u{feff}1\r\n2\r\n"),
            ("a\n~~~ safe-js\nx\n~~~\nb\n", "a\n\n1\n2\n\nb\n"),
            ("> [!note]\n>\n> ```safe-js\n> x\n> ```\n", "> [!note]\n>\n> 1\n> 2\n"),
            ("- ```safe-js\n  x\n  ```\n", "- 1\n  2\n"),
        ] {
            assert_eq!(find(note, "x", None).unwrap().replaced(note, "1\n2"), frozen, "{note:?}");
        }
    }

    #[test]
    fn twins_are_told_apart_by_line() {
        let note = "```safe-js\nx\n```\n\n> ```safe-js\n> x\n> ```\n\n````md\n```safe-js\nx\n```\n````\n";
        assert!(find(note, "x", None).is_err_and(|error| error.message.contains("2 times")));
        let added = find(note, "x", Some(4)).unwrap().with_first_line(note, "// y");
        assert_eq!(added, note.replace("> x", "> // y\n> x"));
        assert_eq!([3, 6, 10].map(|line| at_line(note, line).map(|fence| fence.line)), [None, Some(4), None]);
    }
}

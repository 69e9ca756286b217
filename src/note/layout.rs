//! Where the parts of a note lie, as byte offsets, so that an edit can leave every other byte alone.

use crate::error::quoted;
use crate::text::without_bom;
use memchr::{memchr2, memchr3, memmem};
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u32,
    pub start: usize,
    /// Without its ending.
    pub text: &'a str,
    /// Where the next line starts.
    pub next: usize,
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// For a message, where lines count from 1.
    pub fn shown(&self) -> String {
        format!("line {} {}", self.number + 1, quoted(self.text))
    }
}

/// The lines after any BOM. They end at LF, CRLF or CR, as in the editor.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut next = bom_length(text);
    (0..).map_while(move |number| {
        let start = next;
        let rest = Some(&text[start..]).filter(|rest| !rest.is_empty())?;
        let length = memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        next = text.len().min(start + length + ending);
        Some(Line { number, start, text: &rest[..length], next })
    })
}

pub fn bom_length(text: &str) -> usize {
    text.len() - without_bom(text).len()
}

pub fn spliced(text: &str, range: Range<usize>, replacement: &str) -> String {
    [&text[..range.start], replacement, &text[range.end..]].concat()
}

/// Widens `bytes` to the start of its first line and past the ending of its last.
pub fn whole_lines(text: &str, bytes: Range<usize>) -> Range<usize> {
    let start = text[..bytes.start].rfind(['\n', '\r']).map_or(bom_length(text), |at| at + 1);
    start..bytes.end + lines(&text[bytes.end..]).next().map_or(0, |line| line.next)
}

/// What keeps a further line inside the quotes and list items that `start` of a line opens.
pub fn margin(start: &str) -> String {
    start.chars().map(|letter| if matches!(letter, '>' | '\t') { letter } else { ' ' }).collect()
}

/// Places in a note as a message lists them: enough to choose from, and no more.
pub fn listed(mut places: impl Iterator<Item = String>) -> String {
    let shown = places.by_ref().take(40).collect::<Vec<_>>().join(", ");
    if places.next().is_some() { shown + " and more" } else { shown }
}

pub struct Frontmatter {
    /// The whole lines between the two `---` lines.
    pub yaml: Range<usize>,
    pub body_start: usize,
}

pub fn frontmatter(note: &str) -> Option<Frontmatter> {
    let mut lines = lines(note);
    let opening = lines.next().filter(|line| line.text == "---")?;
    let closing = lines.find(|line| line.text == "---")?;
    Some(Frontmatter { yaml: opening.next..closing.start, body_start: closing.next })
}

pub fn body_start(note: &str) -> usize {
    frontmatter(note).map_or_else(|| bom_length(note), |block| block.body_start)
}

/// Where the body starts, and a parser whose places count from there.
pub fn body_parser(note: &str) -> (usize, Parser<'_>) {
    let start = body_start(note);
    (start, Parser::new_ext(&note[start..], Options::ENABLE_FOOTNOTES))
}

/// The Markdown events after the frontmatter, with their places in the note.
pub fn events(note: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let (start, parser) = body_parser(note);
    parser.into_offset_iter().map(move |(event, at)| (event, start + at.start..start + at.end))
}

/// Frontmatter, code and comments: where what looks like a task or a heading is none.
pub struct Inert {
    verbatim: Vec<Range<usize>>,
    comments: Vec<Range<usize>>,
}

impl Inert {
    pub fn of(note: &str) -> Self {
        // Code needs a fence, a backtick or an indent. Without these, and without HTML's comments, a parse finds nothing.
        let bytes = note.as_bytes();
        let holds = |marks: &str| memmem::find(bytes, marks.as_bytes()).is_some();
        if memchr3(b'`', b'~', b'\t', bytes).is_some() || holds("    ") || holds("<!--") {
            return Self::watching(note, |_, _| ());
        }
        Self::with(note, std::iter::empty())
    }

    /// Shows each of the note's [`events`] to `watch` on the way, which spares the caller a parse of its own.
    pub fn watching(note: &str, mut watch: impl FnMut(&Event, Range<usize>)) -> Self {
        let verbatim =
            events(note).inspect(|(event, at)| watch(event, at.clone())).filter_map(|(event, at)| match event {
                Event::Start(Tag::CodeBlock(_)) | Event::Code(_) => Some(at),
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                    note[at.clone()].trim_start().starts_with("<!--").then_some(at)
                }
                _ => None,
            });
        Self::with(note, verbatim)
    }

    fn with(note: &str, verbatim_in_body: impl Iterator<Item = Range<usize>>) -> Self {
        let verbatim: Vec<_> = std::iter::once(0..body_start(note)).chain(verbatim_in_body).collect();
        Self { comments: comments(note, &verbatim), verbatim }
    }

    pub fn covers(&self, at: usize) -> bool {
        any_covers(&self.verbatim, at) || self.is_comment(at)
    }

    pub fn is_comment(&self, at: usize) -> bool {
        any_covers(&self.comments, at)
    }
}

/// `spans` are in order, and do not overlap.
pub fn any_covers(spans: &[Range<usize>], at: usize) -> bool {
    spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.contains(&at))
}

/// A `%%` that starts its line hides all up to the next one, or to the end. Any other must close in its paragraph.
fn comments(note: &str, verbatim: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut marks = memmem::find_iter(note.as_bytes(), "%%").filter(|at| !any_covers(verbatim, *at)).peekable();
    let mut spans = Vec::new();
    while let Some(start) = marks.next() {
        let before = without_bom(&note[..start]).trim_end_matches([' ', '\t', '>']);
        let is_in_paragraph = |end: &usize| lines(&note[start..*end + 2]).all(|line| !line.text.trim().is_empty());
        if before.is_empty() || before.ends_with(['\n', '\r']) {
            spans.push(start..marks.next().unwrap_or(note.len()));
        } else if let Some(end) = marks.next_if(is_in_paragraph) {
            spans.push(start..end);
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(5000))]

        #[test]
        fn sparing_the_parse_changes_nothing(note in r"(a|\n|\r| |  |\t|>|- |1\. |\[\^1\]:|`|~~~|<!--|<b>|%%|---\n){0,10}") {
            prop_assert_eq!(Inert::of(&note).verbatim, Inert::watching(&note, |_, _| ()).verbatim);
        }
    }
}

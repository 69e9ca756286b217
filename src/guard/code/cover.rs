//! What may keep code in a note from running: a comment, an outer fence, frontmatter, HTML or maths.

use crate::note::layout::{self, Inert, any_covers};
use memchr::memmem;
use pulldown_cmark::{Event, Tag};
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_128;

pub struct Covers {
    inert: Inert,
    /// Several readings, as parsers disagree. A span starts just after what opens it, so no code covers itself.
    readings: [Vec<Range<usize>>; 4],
    /// For each line that could open or close a cover: its start, and a hash of all such lines so far.
    structure: Vec<(usize, u128)>,
}

impl Covers {
    pub fn of(note: &str) -> Self {
        let parsed = layout::events(note).filter_map(|(event, at)| match event {
            Event::Start(Tag::CodeBlock(pulldown_cmark::CodeBlockKind::Indented) | Tag::HtmlBlock) => Some(at),
            Event::Start(Tag::CodeBlock(_)) | Event::Code(_) | Event::InlineHtml(_) => Some(at.start + 1..at.end),
            _ => None,
        });
        let parsed = std::iter::once(0..layout::body_start(note)).chain(parsed).collect();
        let readings = [parsed, between(note, "%%", "%%"), between(note, "<!--", "-->"), between(note, "$$", "$$")];
        let mut hash = 0_u128;
        let structure = layout::lines(note).filter(|line| is_structural(line.text)).map(|line| {
            hash = xxh3_128(&[&hash.to_le_bytes(), line.text.as_bytes()].concat());
            (line.start, hash)
        });
        Self { inert: Inert::of(note), readings, structure: structure.collect() }
    }

    /// `None` if code that opens at `at` is in the open by every reading.
    pub fn over(&self, at: usize) -> Option<u128> {
        let readings = self.readings.iter().map(|spans| any_covers(spans, at)).chain([self.inert.is_comment(at)]);
        let covering = readings.fold(0, |bits, covers| bits << 1 | u128::from(covers));
        let above = self.structure[..self.structure.partition_point(|(start, _)| *start <= at)].last();
        (covering != 0).then(|| covering ^ above.map_or(0, |(_, hash)| *hash))
    }
}

fn is_structural(line: &str) -> bool {
    line.trim_start_matches([' ', '\t', '>']).starts_with('<')
        || ["%%", "<!--", "-->", "$$", "```", "~~~"].iter().any(|mark| line.contains(mark))
}

fn between(note: &str, opening: &str, closing: &str) -> Vec<Range<usize>> {
    let after =
        |from: usize, mark: &str| Some(from + memmem::find(&note.as_bytes()[from..], mark.as_bytes())? + mark.len());
    let span = |from: usize| after(from, opening).map(|start| start..after(start, closing).unwrap_or(note.len()));
    std::iter::successors(span(0), |last| span(last.end)).collect()
}

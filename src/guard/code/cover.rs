//! What may keep code in a note from running: a comment, an outer fence, frontmatter, HTML or maths.

use crate::note::layout::{self, Inert, any_covers};
use memchr::memmem;
use pulldown_cmark::{CodeBlockKind, Event, Tag};
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening {
    Fence,
    Span,
    Other,
}

pub struct Covers {
    /// The fences and code spans that a CommonMark parser sees.
    openings: Vec<(usize, Opening)>,
    inert: Inert,
    /// Several readings, as parsers disagree. A span starts just after what opens it, so no code covers itself.
    readings: [Vec<Range<usize>>; 4],
    /// For each line that could open or close a cover: its start, and a hash of all such lines so far.
    structure: Vec<(usize, u128)>,
}

impl Covers {
    pub fn of(note: &str) -> Self {
        let mut parsed = Vec::from_iter(Some(0..layout::body_start(note)));
        let mut openings = Vec::new();
        let inert = Inert::watching(note, |event, at| match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented) | Tag::HtmlBlock) => parsed.push(at),
            Event::Start(Tag::CodeBlock(_)) => {
                openings.push((at.start, Opening::Fence));
                parsed.push(at.start + 1..at.end);
            }
            Event::Code(_) => {
                openings.push((at.start, Opening::Span));
                parsed.push(at.start + 1..at.end);
            }
            Event::InlineHtml(_) => parsed.push(at.start + 1..at.end),
            _ => {}
        });
        let readings = [parsed, between(note, "%%", "%%"), between(note, "<!--", "-->"), between(note, "$$", "$$")];
        let mut hash = 0_u128;
        let structure = layout::lines(note).filter(|line| is_structural(line.text)).map(|line| {
            hash = xxh3_128(&[&hash.to_le_bytes(), line.text.as_bytes()].concat());
            (line.start, hash)
        });
        Self { openings, inert, readings, structure: structure.collect() }
    }

    /// `None` if code that opens at `at` is in the open by every reading.
    pub fn over(&self, opening: Opening, at: usize) -> Option<u128> {
        let is_prose = opening != Opening::Other && self.openings.binary_search(&(at, opening)).is_err();
        let readings =
            self.readings.iter().map(|spans| any_covers(spans, at)).chain([self.inert.is_comment(at), is_prose]);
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

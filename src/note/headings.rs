//! Finding the section that a heading's text, or a path of headings, names.

use super::layout::{self, Inert};
use crate::error::{Result, fail, quoted};
use crate::text::caseless;
use pulldown_cmark::{Event, Tag};
use std::ops::Range;

struct Heading<'a> {
    text: &'a str,
    level: usize,
    parent: Option<usize>,
    /// Its whole lines: two if it is underlined.
    lines: Range<usize>,
}

/// The whole lines under a heading, subsections included, without the blank lines at either end.
pub fn content(note: &str, wanted: &str) -> Result<Range<usize>> {
    let headings = headings(note);
    let index = choose(&headings, wanted)?;
    let heading = &headings[index];
    let next = headings[index + 1..].iter().find(|next| next.level <= heading.level);
    let start = heading.lines.end;
    let section = &note[start..next.map_or(note.len(), |next| next.lines.start)];
    let filled = || layout::lines(section).filter(|line| !line.text.trim().is_empty());
    Ok(start + filled().next().map_or(0, |line| line.start)..start + filled().last().map_or(0, |line| line.next))
}

/// Each with its level.
pub fn all(note: &str) -> impl Iterator<Item = (&str, usize)> {
    headings(note).into_iter().map(|heading| (heading.text, heading.level))
}

/// A heading inside a quote or a list starts no section.
fn headings(note: &str) -> Vec<Heading<'_>> {
    let (mut outermost, mut depth) = (Vec::new(), 0);
    let inert = Inert::watching(note, |event, at| {
        if let (Event::Start(Tag::Heading { level, .. }), 0) = (event, depth) {
            outermost.push((*level as usize, at));
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    });
    let mut headings = Vec::<Heading>::new();
    for (level, at) in outermost.into_iter().filter(|(_, at)| !inert.is_comment(at.start)) {
        let mut outer = std::iter::successors(headings.len().checked_sub(1), |index| headings[*index].parent);
        let parent = outer.find(|index| headings[*index].level < level);
        let source = note[at.clone()].trim_end_matches([' ', '\t', '\r', '\n']);
        let lines = layout::whole_lines(note, at.start..at.start + source.len());
        headings.push(Heading { text: text_of(source), level, parent, lines });
    }
    headings
}

fn text_of(source: &str) -> &str {
    if let Some((underlined, _)) = source.rsplit_once(['\n', '\r']) {
        return underlined.trim();
    }
    let text = source.trim_start().trim_start_matches('#');
    Some(text.trim_end_matches('#')).filter(|unclosed| unclosed.ends_with([' ', '\t'])).unwrap_or(text).trim()
}

fn ancestry(headings: &[Heading], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |index| headings[*index].parent)
}

fn choose(headings: &[Heading], wanted: &str) -> Result<usize> {
    let listed = |indexes: &mut dyn Iterator<Item = usize>| {
        layout::listed(indexes.map(|index| {
            let mut path: Vec<&str> = ancestry(headings, index).map(|index| headings[index].text).collect();
            path.reverse();
            // Cut first, as each of many children would copy a huge parent.
            quoted(&path.iter().map(|name| name.chars().take(80).collect()).collect::<Vec<String>>().join(" > "))
        }))
    };
    match matching(headings, wanted)[..] {
        [index] => Ok(index),
        [] if headings.is_empty() => fail!(NotFound, "There is no heading {}: the note has none.", quoted(wanted)),
        [] => fail!(
            NotFound,
            "There is no heading {}. The note has: {}.",
            quoted(wanted),
            listed(&mut (0..headings.len()))
        ),
        ref several => fail!(
            InvalidArgument,
            "The heading {} is ambiguous: {}. Give its path, or use find and replace.",
            quoted(wanted),
            listed(&mut several.iter().copied())
        ),
    }
}

/// The headings that fit the strictest reading of `wanted` that any fits.
fn matching(headings: &[Heading], wanted: &str) -> Vec<usize> {
    let spellings: [fn(&str) -> String; 2] = [str::to_owned, caseless];
    for spelling in spellings {
        let names: Vec<String> = headings.iter().map(|heading| spelling(heading.text)).collect();
        let wanted = spelling(wanted.trim());
        let is_named = |index: usize, step: &Step| {
            names[index] == step.whole || (headings[index].level == step.hashes && names[index] == step.after_hashes)
        };
        for path in [vec![Step::new(&wanted)], wanted.split(" > ").map(Step::new).collect()] {
            let Some((last, outer)) = path.split_last() else { continue };
            // A path may leave out the headings in between.
            let fits = |index: &usize| {
                let mut above = ancestry(headings, *index).skip(1);
                is_named(*index, last) && outer.iter().rev().all(|step| above.any(|index| is_named(index, step)))
            };
            let found: Vec<usize> = (0..headings.len()).filter(fits).collect();
            let is_full_path = |index: &usize| path.len() > 1 && ancestry(headings, *index).count() == path.len();
            let by_full_path: Vec<usize> = found.iter().copied().filter(is_full_path).collect();
            if !found.is_empty() {
                return if by_full_path.is_empty() { found } else { by_full_path };
            }
        }
    }
    Vec::new()
}

/// One name in a path. Written as `## Name`, it also gives the level.
struct Step<'a> {
    whole: &'a str,
    hashes: usize,
    after_hashes: &'a str,
}

impl<'a> Step<'a> {
    fn new(name: &'a str) -> Self {
        let whole = name.trim();
        let rest = whole.trim_start_matches('#');
        Self { whole, hashes: whole.len() - rest.len(), after_hashes: rest.trim_start() }
    }
}

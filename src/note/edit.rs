//! Small edits that say where they belong, and fail rather than guess.

use super::{headings, layout};
use crate::error::{Result, fail, quoted};
use crate::text::{self, line_ending, without_bom};
use crate::{diff, limits};
use memchr::memmem;
use serde::Deserialize;
use std::ops::Range;

/// Changes when the text does. Obsidian drops a BOM in some reads, so that does not count.
pub fn revision(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(without_bom(text).as_bytes()))
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Fields")]
pub struct Edit {
    pub change: Change,
    pub if_revision: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Change {
    Replace { find: String, replace: String, all: bool },
    Append { heading: String, text: String },
    Prepend { heading: String, text: String },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
struct Fields {
    find: Option<String>,
    replace: Option<String>,
    all: Option<bool>,
    heading: Option<String>,
    append: Option<String>,
    prepend: Option<String>,
    if_revision: Option<String>,
}

impl TryFrom<Fields> for Edit {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let Fields { find, replace, all, heading, append, prepend, if_revision } = fields;
        let change = match ((find, replace, all), (heading, append, prepend)) {
            ((Some(find), Some(replace), all), (None, None, None)) => {
                Change::Replace { find, replace, all: all.unwrap_or(false) }
            }
            ((None, None, None), (Some(heading), Some(text), None)) => Change::Append { heading, text },
            ((None, None, None), (Some(heading), None, Some(text))) => Change::Prepend { heading, text },
            ((Some(_), None, _), (None, None, None)) => return Err("find needs replace, which may be empty"),
            ((None, None, None), (Some(_), ..)) => return Err("heading needs either append or prepend"),
            _ => return Err("an edit is one of {find, replace, all?}, {heading, append} and {heading, prepend}"),
        };
        Ok(Self { change, if_revision })
    }
}

pub fn check_revision(note: &str, expected: Option<&str>) -> Result<()> {
    match expected {
        Some(expected) if expected != revision(note) => {
            fail!(Conflict, "The note has changed since revision {}. Read it again first.", quoted(expected))
        }
        _ => Ok(()),
    }
}

pub fn apply(note: &str, edit: &Edit) -> Result<String> {
    check_revision(note, edit.if_revision.as_deref())?;
    match &edit.change {
        Change::Replace { find, replace, all } => Ok(replaced(note, 0..note.len(), find, replace, *all)?.0),
        Change::Append { heading, text } => Ok(with_lines(note, headings::content(note, heading)?.end, text)),
        Change::Prepend { heading, text } => Ok(with_lines(note, headings::content(note, heading)?.start, text)),
    }
}

pub fn with_endings(text: &str, ending: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', ending)
}

/// Adds `text` as whole lines at `at`, which is the start of a line or the end of the note.
fn with_lines(note: &str, at: usize, text: &str) -> String {
    if text.is_empty() {
        return note.to_owned();
    }
    let ending = line_ending(note);
    let text = with_endings(text, ending);
    let added = if note[..at].ends_with(['\n', '\r']) {
        [text.strip_suffix(ending).unwrap_or(&text), ending].concat()
    } else {
        [ending, &text].concat()
    };
    layout::spliced(note, at..at, &added)
}

/// Looks only in `part`, which is whole lines. Also gives the number of replacements.
pub fn replaced(note: &str, part: Range<usize>, find: &str, replace: &str, all: bool) -> Result<(String, usize)> {
    let (find, replace, usual_ending) =
        (without_bom(find), with_endings(without_bom(replace), "\n"), line_ending(note));
    let (head, tail, note) = (&note[..part.start], &note[part.end..], &note[part]);
    if find.is_empty() {
        fail!(InvalidArgument, "The text to find is empty.");
    }
    // Searching with LF endings on both sides also serves a note whose endings are mixed.
    let (plain, wanted) = (with_endings(note, "\n"), with_endings(find, "\n"));
    let lines_above = layout::lines(head).count() as u32;
    let lines = layout::lines(&plain).map(|line| layout::Line { number: lines_above + line.number, ..line });
    let starts: Vec<usize> = memmem::find_iter(plain.as_bytes(), &wanted).collect();
    let Some(&first) = starts.first() else {
        fail!(NotFound, "The text {} is not in the note.{}", quoted(find), near_miss(lines, &wanted));
    };
    // A second place may overlap the first: "aa" is twice in "aaa".
    if !all && let Some(gap) = memmem::find(&plain.as_bytes()[first + 1..], wanted.as_bytes()) {
        let places = if starts.len() > 1 { starts } else { vec![first, first + 1 + gap] };
        fail!(
            InvalidArgument,
            "The text {} occurs {} times: {}. Give more of the text around it, or set all to true.",
            quoted(find),
            places.len(),
            layout::listed(lines.filter(|line| holds_any(line, &places)).map(|line| line.shown()))
        );
    }
    limits::FILE.check(starts.len().saturating_mul(replace.len()))?;
    let endings: Vec<&str> = note.split_inclusive('\n').filter(|line| line.ends_with('\n')).map(line_ending).collect();
    let ending_of = |line: usize| *endings.get(line).or(endings.last()).unwrap_or(&usual_ending);
    let returns_in = |lines: Range<usize>| endings[lines].iter().filter(|ending| **ending == "\r\n").count();
    // Takes a place in `plain`, no earlier than the last, and gives its line and its place in the note.
    let (mut passed, mut line, mut returns) = (0, 0, 0);
    let mut locate = |at: usize| {
        let next_line = line + plain[passed..at].matches('\n').count();
        (passed, returns, line) = (at, returns + returns_in(line..next_line), next_line);
        (line, at + returns)
    };
    let origins = origins_of_lines(&wanted, &replace);
    let (mut edited, mut copied) = (head.to_owned(), 0);
    for &start in &starts {
        let (first_line, place) = locate(start);
        edited.push_str(&note[copied..place]);
        for (text, origin) in replace.split_inclusive('\n').zip(&origins) {
            edited.extend(text.strip_suffix('\n').map_or([text, ""], |text| [text, ending_of(first_line + origin)]));
        }
        copied = locate(start + wanted.len()).1;
    }
    Ok((edited + &note[copied..] + tail, starts.len()))
}

/// For each line of `new`, the line of `old` that it keeps, changes or follows, and whose ending it is to have.
fn origins_of_lines(old: &str, new: &str) -> Vec<usize> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split('\n')));
    let (mut origins, mut next) = (Vec::new(), 0);
    for hunk in diff::compare(&old, &new).hunks() {
        let (start, end) = (hunk.before.start as usize, hunk.before.end as usize);
        origins.extend(next..start);
        origins.extend((start..).take(hunk.after.len()).map(|line| line.min(end.saturating_sub(1))));
        next = end;
    }
    origins.extend(next..old.len());
    origins
}

fn holds_any(line: &layout::Line, places: &[usize]) -> bool {
    places.get(places.partition_point(|at| *at < line.start)).is_some_and(|at| *at < line.next)
}

/// Most misses differ only in letter case, Unicode form or spacing, or after their first line.
fn near_miss<'a>(lines: impl Iterator<Item = layout::Line<'a>>, wanted: &str) -> String {
    let loose = |text: &str| text::caseless(text).split_whitespace().collect::<String>();
    let Some(first_line) = text::lines(wanted).map(loose).find(|line| !line.is_empty()) else { return String::new() };
    let is_similar = |line: &layout::Line| loose(line.text).contains(&first_line);
    match layout::listed(lines.filter(is_similar).map(|line| line.shown())) {
        similar if similar.is_empty() => similar,
        similar => format!(" It must match exactly. Similar: {similar}."),
    }
}

#[cfg(test)]
#[path = "edit_tests.rs"]
mod tests;

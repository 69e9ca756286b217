//! List items with a checkbox.

use super::layout::{self, Inert};
use super::outline;
use crate::error::{Result, fail, quoted};
use serde::Serialize;

#[derive(Debug, PartialEq)]
pub struct TaskLine<'a> {
    pub status: char,
    pub text: &'a str,
    status_at: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Task {
    pub line: u32,
    pub text: String,
    pub status: char,
    pub done: bool,
    /// The whole source line, which [`tick`] wants back.
    pub raw: String,
    pub tags: Vec<String>,
}

impl TaskLine<'_> {
    /// Other marks, such as `/` and `-`, mean what the user's theme says.
    pub fn is_done(&self) -> bool {
        matches!(self.status, 'x' | 'X')
    }
}

const BLANKS: [char; 2] = [' ', '\t'];

pub fn parse_line(line: &str) -> Option<TaskLine<'_>> {
    let mut rest = after_list_marker(line)?;
    while let Some(inner) = after_list_marker(rest) {
        rest = inner;
    }
    let inside = rest.strip_prefix('[')?;
    let status = inside.chars().next().filter(|status| !matches!(status, '[' | ']') && !status.is_control())?;
    let text = inside[status.len_utf8()..].strip_prefix(']')?;
    let status_at = line.len() - inside.len();
    (text.is_empty() || text.starts_with(BLANKS)).then(|| TaskLine { status, text: text.trim(), status_at })
}

fn after_list_marker(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t', '>']);
    let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = match text.len() - after_digits.len() {
        0 => text.strip_prefix(['-', '*', '+'])?,
        1..=9 => after_digits.strip_prefix(['.', ')'])?,
        _ => return None,
    };
    Some(rest.strip_prefix(BLANKS)?.trim_start_matches(BLANKS))
}

pub fn find(note: &str) -> Vec<Task> {
    if !has_checkbox(note) {
        return Vec::new();
    }
    let inert = Inert::of(note);
    let task_on = |line: layout::Line| {
        let task = parse_line(line.text).filter(|task| !inert.covers(line.start + task.status_at))?;
        Some(Task {
            line: line.number,
            text: task.text.to_owned(),
            status: task.status,
            done: task.is_done(),
            raw: line.text.to_owned(),
            tags: outline::tags_in(line, &inert),
        })
    };
    layout::lines(note).filter_map(task_on).collect()
}

fn has_checkbox(note: &str) -> bool {
    memchr::memchr_iter(b'[', note.as_bytes()).any(|at| note[at..].chars().nth(2) == Some(']'))
}

/// Sets the checkbox on `line`, if that line still reads `raw`. Gives the new note and the new line.
pub fn tick(note: &str, line: u32, raw: &str, done: bool) -> Result<(String, String)> {
    let Some(source) = layout::lines(note).nth(line as usize).filter(|source| source.text == raw) else {
        fail!(Conflict, "The task {} has changed or moved since it was read.", quoted(raw));
    };
    let Some(task) = parse_line(raw).filter(|task| !Inert::of(note).covers(source.start + task.status_at)) else {
        fail!(InvalidArgument, "The line {} is not a task.", quoted(raw));
    };
    if done && task.is_done() {
        return Ok((note.to_owned(), raw.to_owned()));
    }
    let status = task.status_at..task.status_at + task.status.len_utf8();
    let ticked = layout::spliced(raw, status, if done { "x" } else { " " });
    Ok((layout::spliced(note, source.start..source.end(), &ticked), ticked))
}

#[cfg(test)]
#[path = "tasks_tests.rs"]
mod tests;

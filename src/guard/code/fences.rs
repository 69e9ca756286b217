//! Fences whose content a plugin runs.

use super::cover::Opening;
use super::markers::{INLINE_DATAVIEW, Marked, after_caseless, apart, is_padding};
use crate::note::layout;
use memchr::memchr2_iter;

/// How the language starts, for Dataview, Datacore, JS Engine, Meta Bind, Execute Code, CodeScript Toolkit,
/// React Components, Charts View, Jupyter and QuickAdd.
const RUNNERS: &[&str] = &[
    "dataviewjs",
    "datacorejs",
    "datacorets",
    "js-engine",
    "meta-bind-js",
    "meta-bind-button",
    "run-",
    "code-button",
    "jsx:",
    "jsx-",
    "chartsview",
    "jupyter",
    "js quickadd",
];

/// The Tasks plugin's queries are mostly plain words, but can hold JavaScript.
const TASKS: &str = "tasks";

pub fn may_run(language: &str) -> bool {
    runner(language).is_some() || after_caseless(language, TASKS).is_some()
}

fn runner(info: &str) -> Option<&'static str> {
    RUNNERS.iter().copied().find(|runner| after_caseless(info, runner).is_some())
}

pub fn names_a_runner(note: &str) -> bool {
    starts(note).any(|at| name(info(note, at)).is_some())
}

pub fn find(note: &str) -> Vec<Marked> {
    // Dataview runs a block of any language that starts with `$=`.
    let mut line = 0..0;
    let mut opens_with_dollar = false;
    let running = starts(note).filter(|&at| {
        if at >= line.end {
            line = layout::whole_lines(note, at..at);
            opens_with_dollar = note[line.end..].trim_start_matches(is_padding).starts_with("$=");
        }
        opens_with_dollar || name(info(note, at)).is_some()
    });
    let mut found = apart(note, running, |at| {
        let line = layout::whole_lines(note, at..at);
        let name = name(info(note, at)).unwrap_or_else(|| INLINE_DATAVIEW.into());
        Marked { name, bytes: line.start..end(note, line.start, at), opening: Some((Opening::Fence, at)) }
    });
    found.retain(|marked| marked.name != named(TASKS) || !is_plain_tasks_query(&note[marked.bytes.clone()]));
    found
}

/// A fence counts anywhere on its line, since so many kinds of container can stand before it.
fn starts(note: &str) -> impl Iterator<Item = usize> {
    let bytes = note.as_bytes();
    memchr2_iter(b'`', b'~', bytes)
        .filter(move |&at| bytes[at..].starts_with(&[bytes[at]; 3]) && (at == 0 || bytes[at - 1] != bytes[at]))
}

/// All that follows the fence's marks.
fn info(note: &str, at: usize) -> &str {
    let rest = note[at..].trim_start_matches(char::from(note.as_bytes()[at]));
    rest.trim_start_matches(|letter| !matches!(letter, '\n' | '\r') && is_padding(letter))
}

fn name(info: &str) -> Option<String> {
    let after_language =
        info.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || "-:".contains(letter));
    let language = info[..info.len() - after_language.len()].to_ascii_lowercase();
    match runner(info) {
        Some(runner) if runner.len() > language.len() || language.len() > 30 => Some(named(runner)),
        Some(_) => Some(named(&language)),
        None if language == TASKS => Some(named(TASKS)),
        // An entity or an escape could spell any language.
        None => after_language.starts_with(['&', '\\']).then(|| "a block with a disguised language".into()),
    }
}

fn named(language: &str) -> String {
    format!("a {language} block")
}

/// The end of the first line that closes the fence in any parser, or else of the note.
fn end(note: &str, line_start: usize, at: usize) -> usize {
    let mark = char::from(note.as_bytes()[at]);
    let marks = &note[at..note.len() - note[at..].trim_start_matches(mark).len()];
    let margin = layout::margin(&note[line_start..at]);
    let quotes = margin.rfind('>').map_or(0, |last| last + 1);
    let closes = |line: &layout::Line| {
        let unmarked = line.text.trim_end_matches(' ').strip_suffix(marks).map(|rest| rest.trim_end_matches(mark));
        unmarked.is_some_and(|indent| indent.len() >= quotes && margin.starts_with(indent))
    };
    layout::lines(&note[line_start..]).skip(1).find(closes).map_or(note.len(), |line| line_start + line.end())
}

/// JavaScript enters by `filter by function` and its kin, or by a placeholder. A backslash joins lines, and an inner
/// fence may be another runner's.
fn is_plain_tasks_query(block: &str) -> bool {
    let is_plain_placeholder = |rest: &str| {
        let name = rest.strip_prefix("query.file.").map(|rest| rest.trim_start_matches(char::is_alphabetic));
        name.is_some_and(|rest| rest.starts_with("}}"))
    };
    let has_inner_fence = starts(block).skip(1).any(|at| name(info(block, at)).is_some());
    !(has_inner_fence || block.to_lowercase().contains("function") || block.contains('\\') || block.contains("$="))
        && block.split("{{").skip(1).all(is_plain_placeholder)
}

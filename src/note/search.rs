//! Literal search, line by line, in any Unicode form.

mod fold;

use super::layout;
use crate::error::{Result, fail};
use crate::limits;
use crate::platform::nfc;
pub use fold::folded;
use memchr::memmem::Finder;
use serde::Serialize;

/// How many bytes of a long line are shown on each side of the match.
const CONTEXT: usize = 150;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hit {
    pub line: u32,
    pub text: String,
}

#[derive(Clone)]
pub struct Search {
    query: Finder<'static>,
    case_sensitive: bool,
}

impl Search {
    pub fn new(query: &str, case_sensitive: bool) -> Result<Self> {
        limits::SEARCH_QUERY.check(query.len())?;
        Self::of_any_length(query, case_sensitive)
    }

    pub fn of_any_length(query: &str, case_sensitive: bool) -> Result<Self> {
        if query.is_empty() {
            fail!(InvalidArgument, "The search query is empty.");
        }
        if query.contains(['\n', '\r']) {
            fail!(InvalidArgument, "The search query holds a line break, but a search looks at one line at a time.");
        }
        Ok(Self { query: Finder::new(&*folded(query, case_sensitive)).into_owned(), case_sensitive })
    }

    pub fn occurs_in(&self, text: &str) -> bool {
        self.occurs_in_folded(&folded(text, self.case_sensitive))
    }

    pub fn occurs_in_folded(&self, folded: &str) -> bool {
        self.query.find(folded.as_bytes()).is_some()
    }

    pub fn lines(&self, text: &str) -> Vec<Hit> {
        let folded = folded(text, self.case_sensitive);
        if !self.occurs_in_folded(&folded) {
            return Vec::new();
        }
        // Folding keeps every line break, so the two texts have the same lines.
        let hit = |(line, folded): (layout::Line, layout::Line)| {
            let at = self.query.find(folded.text.as_bytes())?;
            Some(Hit { line: line.number, text: self.excerpt(line.text, at) })
        };
        layout::lines(text).zip(layout::lines(&folded)).filter_map(hit).collect()
    }

    fn excerpt(&self, line: &str, folded_at: usize) -> String {
        let length = self.query.needle().len();
        if line.len() <= length + 2 * CONTEXT {
            return line.to_owned();
        }
        let at = self.unfolded(line, folded_at);
        let start = line.floor_char_boundary(at.saturating_sub(CONTEXT));
        let end = line.floor_char_boundary(at + self.unfolded(&line[at..], length) + CONTEXT);
        [if start > 0 { "…" } else { "" }, &line[start..end], if end < line.len() { "…" } else { "" }].concat()
    }

    /// How much of `text` folds to `length` bytes. It takes half of what may be left at each step, to stay linear.
    fn unfolded(&self, text: &str, mut length: usize) -> usize {
        let (mut at, mut step) = (0, text.len());
        while step > 0 && at < text.len() {
            let end = letter_start(text, at + step);
            match length.checked_sub(folded(&text[at..end.max(at)], self.case_sensitive).len()) {
                Some(left) if end > at => (at, length) = (end, left),
                _ => step /= 2,
            }
        }
        at
    }
}

/// A place at or just before `at` that does not part a letter from a mark that composes with it.
fn letter_start(text: &str, at: usize) -> usize {
    let at = text.floor_char_boundary(at);
    if text[at..].chars().next().is_none_or(crate::text::stands_alone) {
        return at;
    }
    let is_clean_cut = |cut: &usize| {
        let (before, after) = (
            &text[text.floor_char_boundary(cut.saturating_sub(8))..*cut],
            &text[*cut..text.floor_char_boundary(cut + 4)],
        );
        nfc(&[before, after].concat()) == nfc(before) + &nfc(after)
    };
    (at.saturating_sub(12)..=at).rev().filter(|cut| text.is_char_boundary(*cut)).find(is_clean_cut).unwrap_or(at)
}

#[cfg(test)]
mod tests;

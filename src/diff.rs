//! The difference between two texts, line by line, for a person to read.

use serde::Serialize;
use similar::{Algorithm, ChangeTag, DiffOp, capture_diff_slices, group_diff_ops};

/// Matching lines up can take the square of this. Past it, what lies between the first and last change is one change.
const MOST_LINES_MATCHED: usize = 6000;
const CONTEXT: usize = 3;

#[derive(Debug, PartialEq, Serialize)]
pub struct Line {
    pub kind: Kind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Same,
    Added,
    Removed,
    /// Stands for unchanged lines that are left out.
    Gap,
}

pub fn lines(before: &str, after: &str) -> Vec<Line> {
    let (before, after) = (split(before), split(after));
    let mut lines = Vec::new();
    for group in group_diff_ops(operations(&before, &after), CONTEXT) {
        if !lines.is_empty() {
            lines.push(Line { kind: Kind::Gap, text: String::new() });
        }
        lines.extend(group.iter().flat_map(|operation| operation.iter_changes(&before, &after)).map(|change| Line {
            kind: match change.tag() {
                ChangeTag::Equal => Kind::Same,
                ChangeTag::Insert => Kind::Added,
                ChangeTag::Delete => Kind::Removed,
            },
            text: change.value().to_owned(),
        }));
    }
    lines
}

/// From 0, for no line in common, to 1.
pub fn likeness(before: &str, after: &str) -> f32 {
    let (before, after) = (split(before), split(after));
    similar::diff_ratio(&operations(&before, &after), before.len(), after.len())
}

fn split(text: &str) -> Vec<&str> {
    crate::text::without_bom(text).lines().collect()
}

fn operations(before: &[&str], after: &[&str]) -> Vec<DiffOp> {
    let start = before.iter().zip(after).take_while(|(one, other)| one == other).count();
    let ends = before[start..].iter().rev().zip(after[start..].iter().rev());
    let end = ends.take_while(|(one, other)| one == other).count();
    let (old_len, new_len) = (before.len() - start - end, after.len() - start - end);
    if old_len + new_len <= MOST_LINES_MATCHED {
        return capture_diff_slices(Algorithm::Myers, before, after);
    }
    vec![
        DiffOp::Equal { old_index: 0, new_index: 0, len: start },
        DiffOp::Replace { old_index: start, old_len, new_index: start, new_len },
        DiffOp::Equal { old_index: start + old_len, new_index: start + new_len, len: end },
    ]
}

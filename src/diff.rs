//! The difference between two texts, line by line, for a person to read.

use crate::text::without_bom;
use imara_diff::{Algorithm, Diff, InternedInput};
use serde::Serialize;

const CONTEXT: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize)]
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
    let mut add = |kind, texts: &[&str]| lines.extend(texts.iter().map(|text| Line { kind, text: (*text).to_owned() }));
    let mut last_end = None;
    for hunk in compare(&before, &after).hunks() {
        let [removed, added] = [hunk.before, hunk.after].map(|range| range.start as usize..range.end as usize);
        let mut same = &before[last_end.unwrap_or(removed.start.saturating_sub(CONTEXT))..removed.start];
        if same.len() > 2 * CONTEXT {
            add(Kind::Same, &same[..CONTEXT]);
            add(Kind::Gap, &[""]);
            same = &same[same.len() - CONTEXT..];
        }
        last_end = Some(removed.end);
        add(Kind::Same, same);
        add(Kind::Removed, &before[removed]);
        add(Kind::Added, &after[added]);
    }
    last_end.into_iter().for_each(|end| add(Kind::Same, &before[end..before.len().min(end + CONTEXT)]));
    lines
}

/// From 0, for no line in common, to 1.
pub fn likeness(before: &str, after: &str) -> f32 {
    let (before, after) = (split(before), split(after));
    let diff = compare(&before, &after);
    1.0 - (diff.count_additions() + diff.count_removals()) as f32 / (before.len() + after.len()).max(1) as f32
}

fn split(text: &str) -> Vec<&str> {
    without_bom(text).lines().collect()
}

pub fn compare(before: &[&str], after: &[&str]) -> Diff {
    let mut input = InternedInput::default();
    input.update_before(before.iter().copied());
    input.update_after(after.iter().copied());
    Diff::compute(Algorithm::Myers, &input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_show_with_three_lines_around_them() {
        let spread = |text: &str| text.chars().map(|letter| format!("{letter}\n")).collect::<String>();
        for (before, after, expected) in [
            ("abc", "abc", ""),
            ("", "a", "+a"),
            ("abcdefghi", "abcdXfghi", "bcd-e+Xfgh"),
            ("abcdefghij", "Xbcdefghi", "-a+Xbcd…ghi-j"),
        ] {
            let show = |line: &Line| ["", "+", "-", "…"][line.kind as usize].to_owned() + &line.text;
            assert_eq!(lines(&spread(before), &spread(after)).iter().map(show).collect::<String>(), expected);
        }
    }
}

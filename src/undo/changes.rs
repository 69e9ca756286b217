//! Reads a journal into the changes that it stands for.

use super::format::{After, Before, Header, Step, VERSION, hash};
use crate::error::{Code, Result, fail};
use std::collections::HashMap;

pub struct Record {
    pub title: String,
    pub changes: Vec<Change>,
    pub is_undone: bool,
}

pub enum Change {
    File(FileChange),
    MakeFolder(String),
    RemoveFolder(String),
    Move { from: String, to: String },
}

/// An unbroken series of writes to one file.
pub struct FileChange {
    pub path: String,
    pub before: Before,
    pub afters: Vec<After>,
}

impl Record {
    pub fn parse(journal: &[u8]) -> Result<Self> {
        let damaged =
            |line: usize| Code::DataDamaged.because(format!("Line {line} of this entry's journal is damaged."));
        // A last line without its ending was cut off by a crash, before its step began.
        let lines = journal.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n"));
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.trim_ascii().is_empty());
        let header = lines.next().and_then(|(_, line)| serde_json::from_slice(line).ok());
        let Header { version, title, .. } = header.ok_or_else(|| damaged(1))?;
        if version != VERSION {
            fail!(DataDamaged, "This entry was written by a newer version of Gatehouse.");
        }

        let mut steps: Vec<Option<Step>> = Vec::new();
        let mut is_undone = false;
        let mut lines = lines.map(|(number, line)| (number, serde_json::from_slice(line).ok())).peekable();
        while let Some((number, step)) = lines.next() {
            // Undoing gave the line that was cut off an ending.
            if step.is_none() && matches!(lines.peek(), Some((_, Some(Step::Undone)))) {
                continue;
            }
            let step = match step.ok_or_else(|| damaged(number))? {
                Step::Void { step } => steps.get_mut(step).map(|voided| *voided = None).map(|()| None),
                Step::Settled { step, after: settled } => match steps.get_mut(step) {
                    Some(Some(Step::File { after, .. })) => {
                        *after = settled;
                        Some(None)
                    }
                    _ => None,
                },
                Step::Undone => {
                    is_undone = true;
                    Some(None)
                }
                step => Some(Some(step)),
            };
            steps.push(step.ok_or_else(|| damaged(number))?);
        }
        let mut changes = joined(steps).map_err(|step| damaged(step + 2))?;
        changes.retain(|change| !matches!(change, Change::File(file) if file.ends_as_it_began()));
        Ok(Self { title, changes, is_undone })
    }
}

/// Fails with the number of a step that refers to nothing.
fn joined(steps: Vec<Option<Step>>) -> Result<Vec<Change>, usize> {
    let mut changes = Vec::new();
    let mut change_of_step = HashMap::new();
    for (number, step) in steps.into_iter().enumerate() {
        let change = match step {
            Some(Step::File { before: Before::Step(earlier), after, .. }) => {
                let index: usize = *change_of_step.get(&earlier).ok_or(number)?;
                let Change::File(file) = &mut changes[index] else { return Err(number) };
                file.afters.push(after);
                change_of_step.insert(number, index);
                continue;
            }
            Some(Step::File { path, before, after }) => Change::File(FileChange { path, before, afters: vec![after] }),
            Some(Step::MakeFolder { path }) => Change::MakeFolder(path),
            Some(Step::RemoveFolder { path }) => Change::RemoveFolder(path),
            Some(Step::Move { from, to }) => Change::Move { from, to },
            _ => continue,
        };
        change_of_step.insert(number, changes.len());
        changes.push(change);
    }
    Ok(changes)
}

impl Change {
    pub fn paths(&self) -> Vec<&str> {
        match self {
            Self::File(FileChange { path, .. }) | Self::MakeFolder(path) | Self::RemoveFolder(path) => vec![path],
            Self::Move { from, to } => vec![from, to],
        }
    }
}

impl FileChange {
    /// `current` is the file's hash, or `None` if there is no file.
    pub fn is_as_before(&self, current: Option<&str>) -> bool {
        match &self.before {
            Before::Missing => current.is_none(),
            Before::Text { text, .. } => current == Some(&hash(text.as_bytes())),
            Before::Copy { hash, .. } => current.is_some() && current == hash.as_deref(),
            Before::Step(_) => false,
        }
    }

    pub fn is_as_left(&self, current: Option<&str>) -> bool {
        match self.afters.last() {
            Some(After::Missing) => current.is_none(),
            Some(After::Content { hash, .. }) => current == Some(hash),
            _ => false,
        }
    }

    fn ends_as_it_began(&self) -> bool {
        matches!(self.afters.last(), Some(After::Content { hash, .. }) if self.is_as_before(Some(hash)))
    }

    /// Before and after, if both are known and are text.
    pub fn texts(&self) -> Option<(&str, String)> {
        let before = match &self.before {
            Before::Missing => "",
            Before::Text { text, .. } => text,
            _ => return None,
        };
        let apply = |text: String, after: &After| match after {
            After::Missing => Some(String::new()),
            After::Content { splice, .. } => splice.as_ref()?.applied_to(text),
            After::Unknown => None,
        };
        Some((before, self.afters.iter().try_fold(before.to_owned(), apply)?))
    }
}

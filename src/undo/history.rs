//! Lists the journals, describes them for the owner, and lets old ones go.

use super::changes::{Change, Record};
use super::format::{After, Before, Step};
use super::{FOLDER, JournalName, JournalPath, KEPT_DAYS, UNDO_TITLE};
use crate::diff;
use crate::error::{Code, Result};
use crate::host::Host;
use serde_json::{Value, json};

/// The newest first.
pub async fn names(host: &dyn Host) -> Result<Vec<JournalName>> {
    let mut names: Vec<_> = host
        .journal_names(&JournalPath(FOLDER.to_owned()))
        .await?
        .iter()
        .filter_map(|name| JournalName::parse(name).ok())
        .collect();
    names.sort_by(|one, other| other.cmp(one));
    Ok(names)
}

/// The newest first. A folder without a journal is left out: its run has not reached its first change, or never did.
pub async fn latest(host: &dyn Host, most: usize) -> Result<Vec<JournalName>> {
    let mut latest = Vec::new();
    for name in names(host).await? {
        if latest.len() == most {
            break;
        } else if !host.journal_size(&name.journal()).await.is_err_and(|error| error.code == Code::NotFound) {
            latest.push(name);
        }
    }
    Ok(latest)
}

pub async fn read(host: &dyn Host, name: &JournalName) -> Result<Record> {
    Record::parse(&host.journal_read(&name.journal()).await?)
}

/// The newest first. Another run may bear the same mark by chance.
pub(super) async fn marked_for(host: &dyn Host, session: &str) -> Result<Vec<JournalName>> {
    let mark = JournalName::mark_of(session);
    Ok(names(host).await?.into_iter().filter(|name| name.bears(mark)).collect())
}

/// The newest run that has something left to undo. Undoings are passed over, so that asking again goes further back.
pub async fn last_run(host: &dyn Host) -> Result<Option<JournalName>> {
    let stands = |run: Record| !run.is_undone && !run.changes.is_empty() && !run.title.starts_with(UNDO_TITLE);
    for name in names(host).await? {
        if read(host, &name).await.is_ok_and(stands) {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

pub async fn mark_undone(host: &dyn Host, name: &JournalName) -> Result<()> {
    // Half a line, left by a crash, would swallow the mark.
    let start = if host.journal_read(&name.journal()).await?.ends_with(b"\n") { "" } else { "\n" };
    host.journal_append(&name.journal(), [start, &crate::json::write(&Step::Undone), "\n"].concat().as_bytes()).await
}

pub async fn remove(host: &dyn Host, name: &JournalName) -> Result<()> {
    host.journal_remove(&name.folder()).await
}

pub async fn remove_expired(host: &dyn Host) -> Result<()> {
    let oldest = host.now() - KEPT_DAYS * 24.0 * 60.0 * 60.0 * 1000.0;
    for name in names(host).await?.iter().filter(|name| name.time() < oldest) {
        remove(host, name).await?;
    }
    Ok(())
}

pub async fn describe(host: &dyn Host, name: &JournalName) -> Value {
    match read(host, name).await {
        Ok(record) => json!({
            "name": name,
            "time": name.time(),
            "title": record.title,
            "isUndone": record.is_undone,
            "changes": record.changes.iter().map(describe_change).collect::<Vec<_>>(),
        }),
        Err(error) => json!({ "name": name, "time": name.time(), "error": error }),
    }
}

fn describe_change(change: &Change) -> Value {
    let (kind, path, to) = match change {
        Change::File(file) => match (&file.before, file.afters.last()) {
            (_, Some(After::Missing)) => ("deleted", &file.path, None),
            (Before::Missing, _) => ("created", &file.path, None),
            _ => ("changed", &file.path, None),
        },
        Change::MakeFolder(path) => ("created-folder", path, None),
        Change::RemoveFolder(path) => ("deleted-folder", path, None),
        Change::Move { from, to } => ("moved", from, Some(to)),
    };
    json!({ "kind": kind, "path": path, "to": to })
}

/// `None` for what is not text, is too large, or had no known outcome.
pub fn diff(record: &Record, change: usize) -> Option<Vec<diff::Line>> {
    let Change::File(file) = record.changes.get(change)? else { return None };
    file.texts().map(|(before, after)| diff::lines(before, &after))
}

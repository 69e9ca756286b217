//! The owner's commands: to list what was changed, and to take it back.

use super::vault::Vault;
use crate::agent::error::{ToolResult, refuse};
use crate::gate::undoing::OnConflict;
use crate::undo::{JournalName, history};
use clap::ValueEnum;
use serde_json::Value;

#[derive(Clone, Copy, ValueEnum)]
pub enum LaterEdits {
    Keep,
    Overwrite,
}

pub async fn latest_entries(vault: &Vault, limit: usize) -> ToolResult<Vec<Value>> {
    let mut entries = Vec::new();
    for name in &history::latest(&*vault.disk, limit).await? {
        entries.push(history::describe(&*vault.disk, name).await);
    }
    Ok(entries)
}

pub fn history_text(entries: &[Value]) -> String {
    const MOST_CHANGES_SHOWN: usize = 10;
    // A journal is a file in the vault, and must not be able to steer the terminal.
    let text =
        |value: &Value| crate::text::with_invisibles_shown(value.as_str().unwrap_or_default()).replace('\n', " ");
    let mut lines = Vec::new();
    for entry in entries {
        let time =
            jiff::Timestamp::from_millisecond(entry["time"].as_f64().unwrap_or_default() as i64).unwrap_or_default();
        let time = time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M");
        let title = text(entry.get("title").unwrap_or(&entry["error"]["message"]));
        lines.push(format!(
            "{}  {time}  {title}{}",
            text(&entry["name"]),
            if entry["isUndone"] == true { " (undone)" } else { "" }
        ));
        let changes = entry["changes"].as_array().map_or(&[][..], Vec::as_slice);
        for change in changes.iter().take(MOST_CHANGES_SHOWN) {
            let to = change["to"].as_str().map(|_| format!(" to {}", text(&change["to"]))).unwrap_or_default();
            lines.push(format!("    {} {}{to}", text(&change["kind"]).replace('-', " "), text(&change["path"])));
        }
        if changes.len() > MOST_CHANGES_SHOWN {
            lines.push(format!("    and {} more", changes.len() - MOST_CHANGES_SHOWN));
        }
    }
    if lines.is_empty() { "Nothing has been changed yet.\n".to_owned() } else { lines.join("\n") + "\n" }
}

pub async fn undo(vault: &Vault, id: Option<String>, later_edits: Option<LaterEdits>) -> ToolResult<String> {
    let _lock = vault.disk.lock()?;
    let name = match id {
        Some(id) => JournalName::parse(&id)?,
        None => match history::last_run(&*vault.disk).await? {
            Some(name) => name,
            None => refuse!(NotFound, "There is nothing to undo."),
        },
    };
    let title = history::read(&*vault.disk, &name).await?.title;
    let mut undone = vault.gate.undo(&name, OnConflict::Ask).await?;
    if let (false, Some(choice)) = (undone.is_done, later_edits) {
        let choice = match choice {
            LaterEdits::Keep => OnConflict::Keep,
            LaterEdits::Overwrite => OnConflict::Overwrite { paths: undone.conflicts.into_iter().collect() },
        };
        undone = vault.gate.undo(&name, choice).await?;
    }
    if !undone.is_done {
        let paths: Vec<String> = undone.conflicts.iter().map(|path| crate::error::quoted(path)).collect();
        refuse!(
            Conflict,
            "Nothing was undone, because these have changed since: {}. Choose with --later-edits keep or overwrite.",
            paths.join(", ")
        );
    }
    Ok(format!("Undone: {}\n", crate::text::with_invisibles_shown(&title)))
}

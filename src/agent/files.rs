//! The tools that make, move and delete whole files and folders, and the one that takes a change back.

use super::catalog::{Copy, Delete, Mkdir, Move, Undo};
use super::error::{ToolResult, refuse};
use super::{Agent, NO_FILE, check_revision, revision};
use crate::error::{Error, quoted};
use crate::gate::undoing::OnConflict;
use crate::guard::path::{PathScope, alias};
use crate::host::entry::Entry;
use crate::limits;
use crate::permission::builtin::{VaultCreate, VaultDelete, VaultMove, VaultRead};
use crate::undo::changes::Change;
use crate::undo::{JournalName, KEPT_DAYS, history};
use serde_json::{Value, json};

pub fn describe(entry: &Entry) -> Value {
    let (kind, mtime) = entry.stat.map_or(("folder", 0), |stat| ("file", stat.mtime));
    json!({ "path": entry.path, "kind": kind, "size": entry.size(), "mtime": mtime })
}

impl Agent<'_> {
    pub(super) async fn make_folder(&self, Mkdir { path }: Mkdir) -> ToolResult {
        self.approve(format!("Create the folder {path}")).await?;
        let entry = match self.granted::<VaultRead>()?.stat_in_any_case(&path) {
            Ok(entry) if !entry.is_file() => entry,
            _ => self.granted::<VaultCreate>()?.create_folder(&path).await?,
        };
        Ok(json!({ "path": entry.path, "created": true }))
    }

    pub(super) async fn copy(&self, Copy { source, target, if_match }: Copy) -> ToolResult {
        self.make_way("Copy", &source, &target, if_match).await?;
        let entry = self.granted::<VaultCreate>()?.copy(&source, &target).await?;
        self.describe_target(&entry).await
    }

    pub(super) async fn rename(&self, Move { source, target, if_match }: Move) -> ToolResult {
        if !self.call.policy.write_in.is_empty() {
            self.granted::<VaultMove>()?.check_linkers_in_scope(&source).await?;
        }
        self.make_way("Move", &source, &target, if_match).await?;
        let are_links_done = self.granted::<VaultMove>()?.rename(&source, &target).await?;
        let mut result = self.describe_target(&self.granted::<VaultRead>()?.stat_in_any_case(&target)?).await?;
        if are_links_done {
            let (notes, moving) = (self.rewritten_notes().await?, self.granted::<VaultMove>()?);
            // A move can draw a link from a namesake, in a note outside `--write-in`. Failing here takes it back.
            let refused = |error: Error| error.code.because(format!("The move would change a link in a note. {error}"));
            notes.iter().try_for_each(|note| moving.check_may_change(note)).map_err(refused)?;
            result["updatedNotes"] = notes.into();
        } else {
            result["linksPending"] = true.into();
            result["detail"] = "It has moved. Obsidian is asking the owner whether to update the links to it.".into();
        }
        Ok(result)
    }

    pub(super) async fn delete(&self, Delete { path, if_match, .. }: Delete) -> ToolResult {
        let (vault, deleting) = (self.granted::<VaultRead>()?, self.granted::<VaultDelete>()?);
        let entry = vault.stat(&path)?;
        deleting.check_may_change(&path)?;
        self.check_file_revision(&path, if_match.as_deref()).await?;
        let inside = vault.list(&path)?.iter().filter(|inner| inner.is_file()).count();
        let what = if entry.is_file() { path.clone() } else { format!("the folder {path}, with {inside} files") };
        self.approve(format!("Delete {what} (the history keeps it for {KEPT_DAYS} days)")).await?;
        self.check_file_revision(&path, if_match.as_deref()).await?;
        deleting.trash(&path).await?;
        let trash = self.run.recorder.name_if_used().map(JournalName::folder);
        Ok(json!({ "path": entry.path, "deleted": true, "permanent": false, "trash": trash }))
    }

    /// The agent's own process has made sure that the change is its own.
    pub(super) async fn undo(&self, Undo { id }: Undo) -> ToolResult {
        let name = JournalName::parse(id.as_deref().unwrap_or_default())?;
        let record = history::read(&*self.gate.host, &name).await?;
        self.approve(format!("Undo: {}", record.title)).await?;
        let undone = self.gate.undo(&name, OnConflict::Ask).await?;
        if !undone.is_done {
            let paths =
                self.shown(undone.conflicts).iter().map(|path| format!(" {}", quoted(path))).collect::<String>();
            refuse!(Conflict, "Nothing was undone, because someone has changed the same files since.{paths}");
        }
        Ok(json!({ "undone": true, "id": name }))
    }

    /// With its revision, an existing file at the target is replaced.
    async fn make_way(&self, verb: &str, source: &str, target: &str, if_match: Option<String>) -> ToolResult<()> {
        self.granted::<VaultRead>()?.stat(source)?;
        let replaces =
            if_match.as_deref().is_some_and(|revision| revision != NO_FILE) && alias(source) != alias(target);
        self.check_file_revision(target, if_match.as_deref()).await?;
        self.approve(format!("{verb} {source} to {target}{}", if replaces { ", replacing that file" } else { "" }))
            .await?;
        if replaces {
            self.check_file_revision(target, if_match.as_deref()).await?;
            self.granted::<VaultDelete>()?.trash(target).await?;
        }
        Ok(())
    }

    async fn check_file_revision(&self, path: &str, if_match: Option<&str>) -> ToolResult<()> {
        if if_match.is_none() {
            return Ok(());
        }
        let content = self.content(path, |bytes| Ok(limits::FILE.check(bytes)?)).await?;
        check_revision(path, content.as_deref(), if_match)
    }

    async fn describe_target(&self, entry: &Entry) -> ToolResult {
        let mut described = describe(entry);
        if let Ok(Some(content)) =
            self.content(&entry.path, |bytes| self.call.policy.check_attachment_size("", bytes)).await
        {
            described["revision"] = revision(&content).into();
        }
        Ok(described)
    }

    async fn rewritten_notes(&self) -> ToolResult<Vec<String>> {
        self.run.recorder.commit().await?;
        let Some(name) = self.run.recorder.name_if_used() else { return Ok(Vec::new()) };
        let changes = history::read(&*self.gate.host, name).await?.changes.into_iter();
        let after_move = changes.skip_while(|change| !matches!(change, Change::Move { .. }));
        let rewritten = after_move.filter_map(|change| match change {
            Change::File(file) if file.texts().is_none_or(|(before, after)| before != after) => Some(file.path),
            _ => None,
        });
        Ok(self.shown(rewritten.collect()))
    }

    pub(super) fn shown(&self, mut paths: Vec<String>) -> Vec<String> {
        paths.retain(|path| self.run.rules.as_ref().is_some_and(|rules| rules.shows(path, &PathScope::default())));
        paths
    }
}

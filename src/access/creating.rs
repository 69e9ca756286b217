//! `vault:create`. Nothing that exists is ever overwritten.

use super::{Granted, lookup};
use crate::error::{Error, Result, fail, quoted};
use crate::guard::code;
use crate::guard::path::{VaultPath, WritablePath, alias, is_within};
use crate::host::entry::{Entry, Times};
use crate::limits;
use crate::permission::builtin::{EditorRead, MetadataRead, Needs, NoteRead, VaultCreate, VaultRead};
use crate::undo::format::{After, Step};

impl Granted<'_, VaultCreate> {
    pub async fn create(&self, raw: &str, content: &[u8], times: Times) -> Result<Entry> {
        let path = self.new_path(raw)?;
        limits::FILE.check(content.len())?;
        self.check_code(None, (path.as_str(), content))?;
        let _turn = self.gate.locks.key(alias(path.as_str())).await;
        self.check_free(&path)?;
        let path = self.with_parents(&path).await?;
        self.run.recorder.create(&path, After::of(&[], content), self.host().create(&path, content, times)).await?;
        self.made(&path)
    }

    pub async fn create_folder(&self, raw: &str) -> Result<Entry> {
        let path = self.new_path(raw)?;
        let _turn = self.gate.locks.key(alias(path.as_str())).await;
        self.check_free(&path)?;
        let path = self.with_parents(&path).await?;
        self.make_folder(&path).await?;
        self.made(&path)
    }

    pub async fn copy(&self, raw_from: &str, raw_to: &str) -> Result<Entry> {
        // What the run may read, it may copy from.
        let read_scope = self.run.scope(VaultRead::ID).filter(|scope| self.rules.readable(raw_from, scope).is_ok());
        let source_scope = read_scope.unwrap_or(&self.scope);
        let (from, to) = (self.rules.readable(raw_from, source_scope)?, self.new_path(raw_to)?);
        let _turn = self.gate.locks.everything().await;
        let (from, _) = lookup::entry(self.host(), &self.rules, source_scope, from)?;
        self.check_free(&to)?;
        check_not_inside(&from, &to)?;
        self.host().save_editors(&from).await?;

        let mut copies = Vec::new();
        for entry in self.host().entries(&from).into_iter().filter(|entry| self.rules.shows(&entry.path, source_scope))
        {
            let source = self.rules.readable(&entry.path, source_scope)?;
            let target = self.new_path(&format!("{}{}", to.as_str(), &entry.path[from.as_str().len()..]))?;
            self.check_stays_unread(&source, &target)?;
            let after = if entry.is_file() { Some(self.judge_copy(&source, &entry, &target).await?) } else { None };
            copies.push((source, target, after));
        }
        for (source, target, after) in copies {
            let target = self.with_parents(&target).await?;
            let Some(after) = after else {
                self.make_folder(&target).await?;
                continue;
            };
            self.run.recorder.create(&target, after, self.host().copy_file(&source, &target)).await?;
        }
        self.made(&to)
    }

    async fn judge_copy(&self, source: &VaultPath, entry: &Entry, target: &VaultPath) -> Result<After> {
        self.gate.pace().await;
        if entry.size() > limits::FILE.most && !code::depends_on_content(target.as_str()) {
            return self.check_code(None, (target.as_str(), &[])).map(|()| After::Unknown);
        }
        limits::FILE.check(entry.size())?;
        let content = self.host().read_bytes(source).await?;
        self.check_code(None, (target.as_str(), &content))?;
        Ok(After::of(&[], &content))
    }

    fn made(&self, path: &VaultPath) -> Result<Entry> {
        self.host().entry_like(path).ok_or_else(|| Error::not_found(path.as_str()))
    }
}

pub(super) fn check_not_inside(from: &VaultPath, to: &VaultPath) -> Result<()> {
    let (outer, inner) = (alias(from.as_str()), alias(to.as_str()));
    if inner != outer && is_within(&inner, &outer) {
        fail!(InvalidArgument, "{} cannot go inside itself.", quoted(from.as_str()));
    }
    Ok(())
}

impl<P: Needs> Granted<'_, P> {
    /// A name that differs only in letter case is taken too, since most disks hold the two as one.
    pub(super) fn check_free(&self, path: &VaultPath) -> Result<()> {
        match self.host().entry_like(path) {
            Some(entry) => fail!(AlreadyExists, "{} already exists.", quoted(&entry.path)),
            None => Ok(()),
        }
    }

    /// A file may not be brought to where the run can read it from where it cannot.
    pub(super) fn check_stays_unread(&self, from: &VaultPath, to: &VaultPath) -> Result<()> {
        for permission in [VaultRead::ID, MetadataRead::ID, EditorRead::ID] {
            if self.run.scope(permission).is_some_and(|scope| scope.covers(to.as_str()) && !scope.covers(from.as_str()))
            {
                fail!(
                    OutOfScope,
                    "{} is outside the scope of {permission}, and may not be brought into it.",
                    quoted(from.as_str())
                );
            }
        }
        let is_own_note = || self.run.note.as_deref().is_some_and(|note| alias(note) == alias(to.as_str()));
        let was_own_note = || alias(from.as_str()) == alias(to.as_str());
        if self.run.scope(NoteRead::ID).is_some() && is_own_note() && !was_own_note() && !self.may_read(from.as_str()) {
            let reason = format!("Putting {} in the place of the script's own note", quoted(from.as_str()));
            return Err(Error::missing_permission(VaultRead::ID, &reason));
        }
        Ok(())
    }

    /// Makes the missing folders above a path, and gives the path with the others spelled as the vault has them.
    pub(super) async fn with_parents(&self, path: &WritablePath) -> Result<WritablePath> {
        self.run.check_not_revoked()?;
        let mut path = path.clone();
        let is_as_spelled = |folder: &VaultPath| {
            self.host().entry_like(folder).is_some_and(|entry| !entry.is_file() && entry.path == folder.as_str())
        };
        if path.parents().last().is_some_and(|folder| is_as_spelled(&folder)) {
            return Ok(path);
        }
        for depth in 0.. {
            let Some(parent) = path.parents().nth(depth) else { break };
            let mut found = self.host().entry_like(&parent);
            if found.is_none() {
                // Another call may get there first, with a file or another spelling.
                self.make_folder(&parent).await?;
                found = self.host().entry_like(&parent);
            }
            match found {
                None => {}
                Some(entry) if entry.is_file() => {
                    fail!(AlreadyExists, "{} is a file, not a folder.", quoted(&entry.path))
                }
                Some(entry) if entry.path == parent.as_str() => {}
                Some(entry) => path = self.writable(&(entry.path + &path.as_str()[parent.as_str().len()..]))?,
            }
        }
        Ok(path)
    }

    async fn make_folder(&self, path: &WritablePath) -> Result<()> {
        let _turn = self.gate.folder_locks.key(alias(path.as_str())).await;
        if self.host().entry_like(path).is_some() {
            return Ok(());
        }
        let step = Step::MakeFolder { path: path.as_str().to_owned() };
        self.run.recorder.around(step, self.host().create_folder(path)).await
    }
}

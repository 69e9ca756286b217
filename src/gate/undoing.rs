//! Takes a run back. The undoing is a run in the history too, so even what it overwrites is kept.

use super::Gate;
use crate::error::{Code, Result, fail, quoted};
use crate::guard::path::{PathRules, PathScope, VaultPath, WritablePath, alias};
use crate::host::entry::{Entry, Times};
use crate::limits;
use crate::undo::changes::Change;
use crate::undo::format::{After, Before, Step, hash};
use crate::undo::plan::{Action, Planner, UNREAD, with_folders};
use crate::undo::{FOLDER, JournalName, UNDO_TITLE, history, recorder::Recorder};
use crate::vault::locks::Held;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};

/// What to do where something has been changed since the run.
#[derive(Deserialize)]
#[serde(tag = "choice", rename_all = "lowercase")]
pub enum OnConflict {
    Ask,
    Keep,
    /// Only these, which the owner was shown.
    Overwrite {
        paths: HashSet<String>,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Undone {
    /// If not, nothing was changed, and the owner has to choose.
    pub is_done: bool,
    pub conflicts: Vec<String>,
}

struct Undoing<'a> {
    gate: &'a Gate,
    rules: PathRules,
    name: &'a JournalName,
    recorder: Recorder,
}

impl Gate {
    /// Held to carry on a journal or to undo one, so that no step lands in a journal that is being taken back.
    pub(crate) async fn hold_history(&self) -> Held<'_> {
        self.folder_locks.key(FOLDER.to_owned()).await
    }

    pub(crate) async fn undo(&self, name: &JournalName, on_conflict: OnConflict) -> Result<Undone> {
        let _history = self.hold_history().await;
        if self.runs.borrow().values().any(|run| run.recorder.name_if_used() == Some(name)) {
            fail!(Busy, "This script is still running. Stop it or let it finish first.");
        }
        let _turn = self.locks.everything().await;
        let record = history::read(&*self.host, name).await?;
        // Moves cannot be told from their reverse, so a second pass could swap two files again.
        if record.is_undone {
            fail!(Conflict, "This run has been undone already.");
        }
        let recorder = Recorder::new(self.host.clone(), format!("{UNDO_TITLE}{}", record.title));
        let undoing = Undoing { gate: self, rules: self.rules()?.for_owner(), name, recorder };
        self.host.save_editors(&VaultPath::root()).await?;

        let vault = undoing.surroundings(&record.changes).await?;
        let overwrites = matches!(on_conflict, OnConflict::Overwrite { .. });
        let plan = Planner::new(vault, async |path: &str| undoing.hash_of(path).await, overwrites);
        let plan = plan.reverse(&record.changes).await?;
        let conflicts: Vec<String> = plan.conflicts.iter().map(|path| (*path).to_owned()).collect();
        let is_done = match &on_conflict {
            OnConflict::Ask => conflicts.is_empty(),
            OnConflict::Keep => true,
            OnConflict::Overwrite { paths } => conflicts.iter().all(|path| paths.contains(path)),
        };
        if is_done {
            undoing.check_copies(&plan.actions).await?;
            let outcome = undoing.carry_out(&plan.actions).await;
            _ = undoing.recorder.commit().await;
            outcome?;
            history::mark_undone(&*self.host, name).await?;
        }
        Ok(Undone { is_done, conflicts })
    }
}

impl Undoing<'_> {
    /// A journal lies in the vault, where anything could have edited it.
    fn guarded(&self, path: &str) -> Result<WritablePath> {
        self.rules.writable(path, &PathScope::default())
    }

    /// All that a plan could meet: what is at or below the changed paths, and whatever stands above them.
    async fn surroundings(&self, changes: &[Change]) -> Result<Vec<Entry>> {
        let host = &*self.gate.host;
        let changed: BTreeSet<&str> = changes.iter().flat_map(Change::paths).collect();
        let all: BTreeSet<&str> = changed.iter().copied().flat_map(with_folders).collect();
        changed.iter().try_for_each(|path| self.guarded(path).map(drop))?;
        // A disk that ignores case answers to every spelling, and only a listing tells which is the true one.
        if all.iter().map(|path| alias(path)).collect::<HashSet<_>>().len() < all.len() {
            return Ok(host.entries(&VaultPath::root()));
        }
        let mut entries = Vec::new();
        for path in all {
            self.gate.pace().await;
            let guarded = self.guarded(path)?;
            if changed.contains(path) {
                entries.extend(host.entries(&guarded));
            } else {
                entries.extend(host.entry_like(&guarded).filter(|entry| entry.path == path));
            }
        }
        Ok(entries)
    }

    async fn hash_of(&self, path: &str) -> Result<String> {
        self.gate.pace().await;
        let content = self.content_of(&*self.guarded(path)?).await?;
        Ok(content.map_or_else(|| UNREAD.to_owned(), |content| hash(&content)))
    }

    /// `None` if it is too large to read.
    async fn content_of(&self, path: &VaultPath) -> Result<Option<Vec<u8>>> {
        let is_large = self.gate.host.entry_like(path).is_some_and(|entry| entry.size() > limits::FILE.most);
        if is_large { Ok(None) } else { self.gate.host.read_bytes(path).await.map(Some) }
    }

    /// Damage has to show before anything changes, or the run would be left half undone.
    async fn check_copies(&self, actions: &[Action<'_>]) -> Result<()> {
        for action in actions {
            if let Action::Restore { path, before: Before::Copy { number, hash: Some(kept), .. }, .. } = action {
                self.gate.pace().await;
                if !self.gate.host.journal_read(&self.name.copy(*number)).await.is_ok_and(|copy| hash(&copy) == *kept) {
                    fail!(DataDamaged, "The history's copy of {} is damaged or missing.", quoted(path));
                }
            }
        }
        Ok(())
    }

    async fn carry_out(&self, actions: &[Action<'_>]) -> Result<()> {
        let (host, recorder) = (&*self.gate.host, &self.recorder);
        for action in actions {
            self.gate.pace().await;
            match action {
                Action::Restore { path, before, expected } => {
                    self.restore(&self.guarded(path)?, before, expected).await?
                }
                Action::Remove { path, expected } => self.remove(&self.guarded(path)?, expected).await?,
                Action::MakeFolder(path) => {
                    let step = Step::MakeFolder { path: (*path).to_owned() };
                    recorder.around(step, host.create_folder(&self.guarded(path)?)).await?;
                }
                Action::Move { from, to } => {
                    let step = Step::Move { from: (*from).to_owned(), to: (*to).to_owned() };
                    recorder.around(step, host.move_alone(&self.guarded(from)?, &self.guarded(to)?)).await?;
                }
            }
        }
        Ok(())
    }

    async fn restore(&self, path: &WritablePath, old: &Before, expected: &Option<String>) -> Result<()> {
        let (host, recorder) = (&*self.gate.host, &self.recorder);
        let (content, ctime) = match old {
            Before::Text { text, ctime } => (text.clone().into_bytes(), *ctime),
            Before::Copy { number, hash: Some(_), ctime } => {
                (host.journal_read(&self.name.copy(*number)).await?, *ctime)
            }
            Before::Copy { number, hash: None, .. } => {
                if expected.is_some() {
                    self.remove(path, expected).await?;
                }
                let copy = self.name.copy(*number);
                return recorder.create(path, After::Unknown, host.journal_restore(&copy, path)).await;
            }
            Before::Missing | Before::Step(_) => return self.remove(path, expected).await,
        };
        let current = match expected {
            Some(_) => self.unchanged(path, expected).await?,
            None => None,
        };
        let Some(current) = current else {
            if expected.is_some() {
                self.remove(path, expected).await?;
            }
            let times = Times { ctime: ctime.map(|time| time as f64), mtime: None };
            return recorder.create(path, After::of(&[], &content), host.create(path, &content, times)).await;
        };
        let is_replaced = recorder.replace(path, &current, &content, Times::default()).await?;
        is_replaced.then_some(()).ok_or_else(|| changed_meanwhile(path))
    }

    async fn remove(&self, path: &WritablePath, expected: &Option<String>) -> Result<()> {
        let (host, name) = (&*self.gate.host, path.as_str().to_owned());
        let Some(entry) = host.entry_like(path) else { return Ok(()) };
        let step = if entry.is_file() {
            self.unchanged(path, expected).await?;
            Step::File { path: name, before: self.recorder.keep_file(path, &entry).await?, after: After::Missing }
        } else if host.entries(path).len() > 1 || host.holds_unlisted(path).await? {
            return Ok(());
        } else {
            Step::RemoveFolder { path: name }
        };
        let trash_unless_typed_into = async {
            if entry.is_file() {
                self.unchanged(path, expected).await?;
            }
            host.trash(path).await
        };
        self.recorder.around(step, trash_unless_typed_into).await
    }

    /// The file's content, if it is still what the plan saw.
    async fn unchanged(&self, path: &VaultPath, expected: &Option<String>) -> Result<Option<Vec<u8>>> {
        self.gate.host.save_editors(path).await?;
        let content = self.content_of(path).await?;
        let is_other =
            |expected: &String| expected != UNREAD && content.as_ref().is_some_and(|it| hash(it) != *expected);
        if expected.as_ref().is_some_and(is_other) { Err(changed_meanwhile(path)) } else { Ok(content) }
    }
}

fn changed_meanwhile(path: &VaultPath) -> crate::Error {
    Code::Conflict.because(format!("{} changed while the run was being undone. Try again.", quoted(path.as_str())))
}

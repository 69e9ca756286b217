//! Edits that the owner makes by clicking on a block's output. They pass the same checks as a script's, and can be undone.

use super::{Gate, run::Run};
use crate::access::Granted;
use crate::error::{Result, fail, quoted};
use crate::host::entry::Times;
use crate::note::tasks;
use crate::permission::builtin::{Needs, VaultModify, VaultRead};
use crate::permission::grants::Grants;
use crate::{fence, output};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Block {
    path: String,
    source: String,
    line: Option<usize>,
}

impl Gate {
    /// Gives the task's new line.
    pub(super) async fn tick(&self, task: &output::Task, done: bool) -> Result<String> {
        let mut new_line = String::new();
        let title = if done { "Ticking a task" } else { "Unticking a task" };
        let tick = |note: &str| {
            let (note, line) = tasks::tick(note, task.line, &task.raw, done)?;
            new_line = line;
            Ok(note)
        };
        self.edit_note(title, &task.path, tick).await.map(|()| new_line)
    }

    pub(super) async fn freeze(&self, block: &Block, result: &str, may_be_rich: bool) -> Result<()> {
        let markdown = output::freeze(result, may_be_rich)?;
        let freeze = |note: &str| Ok(fence::find(note, &block.source, block.line)?.replaced(note, &markdown));
        self.edit_note("Freezing a block", &block.path, freeze).await
    }

    /// The changed block still needs approval.
    pub(super) async fn declare_permission(&self, block: &Block, permission: &str) -> Result<()> {
        if self.extensions.borrow().registry.permission(permission).is_none() {
            fail!(InvalidArgument, "Unknown permission {}.", quoted(permission));
        }
        let line = format!("// @permission {permission}");
        let declare = |note: &str| Ok(fence::find(note, &block.source, block.line)?.with_first_line(note, &line));
        self.edit_note("Adding a permission line", &block.path, declare).await
    }

    async fn edit_note(&self, title: &str, path: &str, change: impl FnMut(&str) -> Result<String>) -> Result<()> {
        let permissions = [VaultRead::ID, VaultModify::ID];
        let grants = Grants::from_list(&permissions, &self.extensions.borrow().registry).unwrap_or_default();
        let run = Run::new(self.host.clone(), 0, grants, title.to_owned());
        let edited =
            Granted::<VaultModify>::check(self, &run, title)?.rewrite_text(path, Times::default(), change).await;
        _ = run.recorder.commit().await;
        edited
    }
}

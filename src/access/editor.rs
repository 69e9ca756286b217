//! `editor:read` and `editor:write`, on whichever editor is active at each call.

use super::Granted;
use crate::error::{Code, Result, fail, quoted};
use crate::guard::code;
use crate::guard::path::WritablePath;
use crate::host::Parcel;
use crate::host::requests::{ActiveEditor, EditorAction, EditorQuery};
use crate::limits;
use crate::permission::builtin::{EditorRead, EditorWrite, Needs};
use crate::undo::format::{After, Before, Step};
use crate::vault::locks::Held;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const ATTEMPTS: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct Pos {
    line: u32,
    ch: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Range {
    from: Pos,
    to: Pos,
}

#[derive(Serialize, Deserialize)]
pub struct Selection {
    anchor: Pos,
    head: Pos,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    From,
    To,
    Head,
    Anchor,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    GoUp,
    GoDown,
    GoLeft,
    GoRight,
    GoStart,
    GoEnd,
    GoWordLeft,
    GoWordRight,
    IndentMore,
    IndentLess,
    NewlineAndIndent,
    SwapLineUp,
    SwapLineDown,
    DeleteLine,
    ToggleFold,
    FoldAll,
    UnfoldAll,
}

impl Command {
    pub fn changes_text(&self) -> bool {
        use Command::*;
        matches!(self, IndentMore | IndentLess | NewlineAndIndent | SwapLineUp | SwapLineDown | DeleteLine)
    }
}

#[derive(Deserialize)]
struct Plan {
    text: String,
    /// `None` where only the editor knows what a call will do.
    after: Option<String>,
}

#[derive(Deserialize)]
struct Applied {
    /// Given only if it is not what was planned.
    text: Option<String>,
}

impl<P: Needs> Granted<'_, P> {
    /// Editor calls keep their order. An editor that the caller may not see counts as none.
    async fn editor(&self) -> Result<(Held<'_>, ActiveEditor)> {
        let turn = self.gate.editor_lock.everything().await;
        self.run.check_not_revoked()?;
        match self.visible_editor() {
            Some(editor) => Ok((turn, editor)),
            None if self.scope.is_everything() => fail!(NoEditor, "No note is open in an editor."),
            None => fail!(NoEditor, "No note within the scope of {} is open in an editor.", P::ID),
        }
    }

    pub(super) fn visible_editor(&self) -> Option<ActiveEditor> {
        let is_shown = |editor: &ActiveEditor| editor.path.as_deref().is_some_and(|path| self.shows(path));
        self.host().active_editor().filter(is_shown)
    }
}

impl Granted<'_, EditorRead> {
    pub async fn get(&self, call: &'static str, args: Value) -> Result<Parcel> {
        let _editor = self.editor().await?;
        self.ask(EditorQuery::EditorRead { call, args: &args }).await
    }
}

impl Granted<'_, EditorWrite> {
    /// For a call that leaves the text alone.
    pub async fn steer(&self, call: &'static str, args: Value) -> Result<()> {
        let _editor = self.editor().await?;
        self.ask(EditorAction::EditorView { call, args: &args }).await.map(drop)
    }

    pub async fn write(&self, call: &'static str, args: Value) -> Result<()> {
        self.write_if(call, args, &|_, _| Ok(())).await
    }

    /// `check` sees the path and the text that the call would change.
    pub async fn write_if(
        &self,
        call: &'static str,
        args: Value,
        check: &dyn Fn(&str, &str) -> Result<()>,
    ) -> Result<()> {
        let (_turn, editor) = self.editor().await?;
        let path = self.writable(editor.path.as_deref().unwrap_or_default())?;
        if !editor.is_whole_file {
            fail!(
                NoEditor,
                "The active editor shows only a part of {}, so a change could not be undone.",
                quoted(path.as_str())
            );
        }
        let recorder = &self.run.recorder;
        for _ in 0..ATTEMPTS {
            let plan: Plan = self.ask_for(EditorAction::EditorPlan { call, args: &args, path: &path }).await?;
            check(path.as_str(), &plan.text)?;
            self.judge(call, &path, &plan)?;
            let (kept, before) = self.keep(&path, &plan.text).await?;
            let is_kept_already = matches!(kept, Before::Step(_));
            let after = plan.after.as_ref().map_or(After::Unknown, |after| After::of(&before, after.as_bytes()));
            let step = recorder.add(&Step::File { path: path.as_str().to_owned(), before: kept, after });
            if !is_kept_already {
                recorder.commit().await?;
            }
            match self.ask_for(EditorAction::EditorApply).await {
                Ok(Applied { text }) => {
                    if let Err(refusal) = self.judge_history(call, &path, &plan.text, text.as_deref()).await {
                        recorder.void(step);
                        return Err(refusal);
                    }
                    text.inspect(|text| recorder.settle(step, path.as_str(), After::of(&before, text.as_bytes())));
                    return Ok(());
                }
                Err(error) => {
                    recorder.void(step);
                    if error.code != Code::Conflict {
                        return Err(error);
                    }
                }
            }
        }
        fail!(Conflict, "The text in the editor keeps changing, so it was left alone.")
    }

    fn judge(&self, call: &str, path: &WritablePath, plan: &Plan) -> Result<()> {
        let path = path.as_str();
        // Moving or indenting lines can free code from the fence that quoted it.
        if call == "exec" && code::has_trigger(&plan.text) {
            self.check_gain(path, || Some("changed lines beside code for another plugin".to_owned()))?;
        }
        let Some(after) = &plan.after else { return Ok(()) };
        limits::FILE.check(after.len())?;
        self.check_code(Some((path, plan.text.as_bytes())), (path, after.as_bytes()))
    }

    /// Undo and redo cannot be foreseen, and can bring back code that the owner took out. That is reversed at once.
    async fn judge_history(&self, call: &str, path: &WritablePath, before: &str, after: Option<&str>) -> Result<()> {
        let (reverse, after) = match (call, after) {
            ("undo", Some(after)) => ("redo", after),
            ("redo", Some(after)) => ("undo", after),
            _ => return Ok(()),
        };
        let judged = self.check_code(Some((path.as_str(), before.as_bytes())), (path.as_str(), after.as_bytes()));
        if judged.is_err() {
            self.ask(EditorAction::EditorView { call: reverse, args: &Value::Array(Vec::new()) }).await?;
        }
        judged
    }

    /// What is kept is the file on disk, whose line endings and byte order mark the editor does not show.
    async fn keep(&self, path: &WritablePath, text: &str) -> Result<(Before, Vec<u8>)> {
        if let Some(earlier) = self.run.recorder.left_by_step(path.as_str(), text.as_bytes()) {
            return Ok((earlier, text.into()));
        }
        self.host().save_editors(path).await?;
        let content = self.host().read_bytes(path).await?;
        Ok((self.run.recorder.keep(&content, None).await?, content))
    }
}

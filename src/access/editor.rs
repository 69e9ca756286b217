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
use crate::vault::editor_text::{EditorText, NewLines};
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
#[serde(rename_all = "lowercase")]
enum Plan {
    /// The editor has the text that the run's last edit left.
    Known(NewLines),
    /// `lines` is `None` where only the editor knows what a call will do.
    Fresh { text: String, lines: Option<NewLines> },
}

#[derive(Deserialize)]
struct Applied {
    version: u64,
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
            // A command is judged by the whole text.
            let known = recorder.editor_version(path.as_str()).filter(|_| call != "exec");
            let written = match self.ask_for(EditorAction::EditorPlan { call, args: &args, path: &path, known }).await?
            {
                Plan::Known(lines) => {
                    recorder.with_editor_text(|note| {
                        check(&note.path, note.text()).and_then(|()| self.judge(note, &lines))
                    })?;
                    self.write_again(&lines).await
                }
                Plan::Fresh { text, lines } => {
                    check(path.as_str(), &text)?;
                    self.write_afresh(call, &path, EditorText::new(path.as_str(), 0, text), lines).await
                }
            };
            if !written.as_ref().is_err_and(|error| error.code == Code::Conflict) {
                return written;
            }
        }
        fail!(Conflict, "The text in the editor keeps changing, so it was left alone.")
    }

    async fn write_again(&self, lines: &NewLines) -> Result<()> {
        let Applied { version, text } = self.ask_for(EditorAction::EditorApply).await?;
        self.run.recorder.with_editor_text(|note| match text {
            None => note.take_in(lines, version),
            Some(text) => *note = EditorText::new(&note.path, version, text),
        });
        Ok(())
    }

    async fn write_afresh(
        &self,
        call: &str,
        path: &WritablePath,
        note: EditorText,
        lines: Option<NewLines>,
    ) -> Result<()> {
        let recorder = &self.run.recorder;
        // Moving or indenting lines can free code from the fence that quoted it.
        if call == "exec" && code::has_trigger(note.text()) {
            self.check_gain(&note.path, || Some("changed lines beside code for another plugin".to_owned()))?;
        }
        let planned = lines.map(|lines| self.judge(&note, &lines).map(|()| note.with(&lines))).transpose()?;
        let (kept, before) = self.keep(path, note.text()).await?;
        let is_kept_already = matches!(kept, Before::Step(_));
        let after = planned.as_ref().map_or(After::Unknown, |after| After::of(&before, after.as_bytes()));
        let step = recorder.add(&Step::File { path: note.path.clone(), before: kept, after });
        if !is_kept_already {
            recorder.commit().await?;
        }
        let apply = async {
            let applied: Applied = self.ask_for(EditorAction::EditorApply).await?;
            self.judge_history(call, path, note.text(), applied.text.as_deref()).await.map(|()| applied)
        };
        let Applied { version, text } = apply.await.inspect_err(|_| recorder.void(step))?;
        if let Some(text) = &text {
            recorder.settle(step, &note.path, After::of(&before, text.as_bytes()));
        }
        if let Some(left) = text.or(planned) {
            recorder.follow_editor(EditorText::new(&note.path, version, left), step);
        }
        Ok(())
    }

    fn judge(&self, note: &EditorText, lines: &NewLines) -> Result<()> {
        limits::FILE.check(note.length_with(lines))?;
        self.check_gain(&note.path, || note.gain_with(lines))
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

//! The tools that need the running app.

use super::catalog::{Active, Command, CommandsList, InlineEdit, Notice, Open, clamped};
use super::error::{ToolResult, refuse};
use super::{Agent, check_revision, revision};
use crate::error::{Code, quoted};
use crate::host::requests::{AgentRequest, Asks, Notify};
use crate::permission::builtin::{EditorWrite, UiNotify, WorkspaceNavigate};
use crate::text::{byte_offset, caseless, utf16_len};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Desk {
    path: Option<String>,
    mode: String,
    text: Option<String>,
    /// In UTF-16 units. The reading view has none.
    selection: Option<[usize; 2]>,
    open_tabs: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct AppCommand {
    id: String,
    name: String,
}

/// The editor's position at the end of a text.
#[derive(Serialize)]
struct Position {
    line: usize,
    ch: usize,
}

fn position_after(text: &str) -> Position {
    Position { line: text.matches('\n').count(), ch: utf16_len(text.rsplit('\n').next().unwrap_or_default()) }
}

impl Agent<'_> {
    async fn ask_app<T: DeserializeOwned>(&self, request: AgentRequest<'_>) -> ToolResult<T> {
        Ok(crate::json::read_from_host(&self.gate.host.ask(request.to_request()).await?.to_text())?)
    }

    /// A hidden note counts as no note.
    async fn desk(&self) -> ToolResult<Desk> {
        let desk: Desk = self.ask_app(AgentRequest::Desk).await?;
        let open_tabs = self.shown(desk.open_tabs);
        Ok(match self.shown(Vec::from_iter(desk.path)).pop() {
            None => Desk { open_tabs, ..Desk::default() },
            path => Desk { path, open_tabs, ..desk },
        })
    }

    pub(super) async fn active(&self, Active { include_content }: Active) -> ToolResult {
        self.approve("See which note is open".to_owned()).await?;
        let Desk { path, mode, text, selection, open_tabs } = self.desk().await?;
        let mut result = inactive("No note is open.");
        result["channel"] = "companion".into();
        result["openTabs"] = open_tabs.into();
        let Some(path) = path else { return Ok(result) };
        (result["active"], result["mode"], result["error"]) = (true.into(), mode.into(), Value::Null);
        if let Some(text) = text {
            match selection.map(|ends| (ends, ends.map(|end| byte_offset(&text, end).unwrap_or_default()))) {
                Some(([from, to], [start, end])) if start < end => {
                    result["selection"] = json!({ "from": from, "to": to, "text": text[start..end] });
                }
                Some(([offset, _], [start, _])) => {
                    let Position { line, ch } = position_after(&text[..start]);
                    result["cursor"] = json!({ "line": line + 1, "ch": ch, "offset": offset });
                }
                None => {}
            }
            result["revision"] = revision(text.as_bytes()).into();
            if include_content == Some(true) {
                self.call.policy.check_text_size(&path, text.len())?;
                result["content"] = text.into();
            }
        }
        result["path"] = path.into();
        Ok(result)
    }

    pub(super) async fn edit_inline(&self, arguments: InlineEdit) -> ToolResult {
        let InlineEdit { text, path: Some(path), from: Some(from), to, if_match, expected_text } = arguments else {
            refuse!(InvalidArgument, "Call obsidian_active first, or give path, from, to and if_match.");
        };
        if if_match.is_none() && expected_text.as_ref().is_none_or(String::is_empty) {
            refuse!(InvalidArgument, "Give if_match or expected_text, so that nothing unseen is overwritten.");
        }
        let (from, to, desk) = (from as usize, to.unwrap_or(from) as usize, self.desk().await?);
        let Some(before) = desk.text.filter(|_| desk.selection.is_some()) else {
            refuse!(NotFound, "No note is open for editing. obsidian_edit changes a note without an editor.")
        };
        if desk.path.as_ref() != Some(&path) {
            refuse!(Conflict, "{} is no longer the open note.", quoted(&path));
        }
        check_revision(&path, Some(before.as_bytes()), if_match.as_deref())?;
        let Some((start, end)) = byte_offset(&before, from).zip(byte_offset(&before, to)).filter(|_| from <= to) else {
            refuse!(InvalidArgument, "from and to are no range in the note.");
        };
        if expected_text.is_some_and(|expected| expected != before[start..end]) {
            refuse!(Conflict, "That range no longer holds expected_text.");
        }

        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (head, editor) = ([&before[..start], &text].concat(), self.granted::<EditorWrite>()?);
        let after = [&head, &before[end..]].concat();
        self.call.policy.check_text_size(&path, after.len())?;
        editor.check_would_write(&path, Some(before.as_bytes()), after.as_bytes())?;
        self.approve_change(format!("Change {path} in the editor"), Some([before.as_bytes(), after.as_bytes()]))
            .await?;
        let is_unchanged = |current_path: &str, current: &str| match (current_path, current) == (&path, &before) {
            true => Ok(()),
            false => Err(Code::Conflict.because("The editor changed meanwhile, so it was left alone.")),
        };
        let args = json!([text, position_after(&before[..start]), position_after(&before[..end])]);
        editor.write_if("replaceRange", args, &is_unchanged).await?;
        editor.steer("setCursor", json!([position_after(&head)])).await?;
        Ok(
            json!({ "ok": true, "path": path, "from": from, "to": to, "replacedLength": to - from, "revision": revision(after.as_bytes()) }),
        )
    }

    pub(super) async fn open(&self, Open { path, line }: Open) -> ToolResult {
        let workspace = self.granted::<WorkspaceNavigate>()?;
        let file = workspace.file(&path)?;
        self.approve(format!("Open {path}")).await?;
        let line = line.map(|_| clamped(line, 1, u32::MAX as usize) - 1);
        let place = line.map(|line| json!({ "line": line, "cursor": { "from": { "line": line, "ch": 0 }, "to": { "line": line, "ch": 0 } } }));
        workspace.open(&file, "", None, &json!({ "active": true, "eState": place })).await?;
        Ok(json!({ "opened": true, "path": file }))
    }

    pub(super) async fn list_commands(&self, CommandsList { query, limit }: CommandsList) -> ToolResult {
        self.approve("List Obsidian's commands".to_owned()).await?;
        let (query, limit) = (caseless(&query.unwrap_or_default()), clamped(limit, 200, 1000));
        let mut commands: Vec<AppCommand> = self.ask_app(AgentRequest::Commands).await?;
        commands.retain(|command| [&command.id, &command.name].iter().any(|text| caseless(text).contains(&query)));
        commands.sort_by_cached_key(|command| caseless(&command.name));
        Ok(json!({ "commands": commands[..limit.min(commands.len())], "truncated": commands.len() > limit }))
    }

    pub(super) async fn run_command(&self, Command { id }: Command) -> ToolResult {
        let asks = self.call.policy.asks_before_command(&id)?;
        let commands: Vec<AppCommand> = self.ask_app(AgentRequest::Commands).await?;
        let Some(AppCommand { name, .. }) = commands.iter().find(|command| command.id == id) else {
            refuse!(NotFound, "There is no command {}.", quoted(&id));
        };
        self.ask_if(
            asks,
            "--commands allowlist",
            format!("Run the command \"{name}\" ({id}), which cannot be undone"),
            None,
        )
        .await?;
        if !self.ask_app::<bool>(AgentRequest::RunCommand { id: &id }).await? {
            refuse!(Internal, "The command {} cannot run right now.", quoted(&id));
        }
        Ok(json!({ "executed": true, "id": id }))
    }

    pub(super) async fn notice(&self, Notice { message }: Notice) -> ToolResult {
        if message.trim().is_empty() {
            refuse!(InvalidArgument, "message is empty.");
        }
        let message: String =
            message.chars().take(4000).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        self.approve(format!("Show the notice {}", quoted(&message))).await?;
        self.granted::<UiNotify>()?.ask(Notify::Notice { message: &message, duration: None }).await?;
        Ok(json!({ "shown": true }))
    }
}

/// What `obsidian_active` gives when there is no note to tell of.
pub fn inactive(why: &str) -> Value {
    json!({
        "active": false, "path": null, "mode": "other", "channel": "fs", "revision": null,
        "selection": null, "cursor": null, "openTabs": [], "content": null, "error": why,
    })
}

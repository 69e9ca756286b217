//! An agent's tool call, as the gate takes it: policy, approval, and then the operations that scripts use too.

mod approval;
mod attachments;
mod call;
pub mod catalog;
mod editor;
pub mod error;
mod files;
mod harness;
pub mod link;
pub mod policy;
mod script;
mod texts;

use crate::access::Granted;
use crate::error::{Code, quoted};
pub use crate::gate::request::sha256 as revision;
use crate::gate::{Gate, run::Run, undoing::OnConflict};
use crate::guard::path::{PathRules, VaultPath};
use crate::permission::builtin::{Needs, VaultRead};
use crate::permission::{grants::Grants, registry::Registry};
use crate::undo::{format::Turn, history, recorder::Recorder};
pub use call::{Call, Stage, check_spelling};
use catalog::{Risk, Tool};
use error::{Detour, ToolCode, ToolResult, refuse};
use policy::{Policy, typed_paths};
use serde_json::json;
use std::rc::Rc;
pub use {attachments::media_type, editor::inactive, files::describe, texts::text_of};

struct Agent<'a> {
    gate: &'a Gate,
    call: &'a Call,
    tool: &'static Tool,
    run: Rc<Run>,
}

/// As `if_match`, it asks that there be no such file.
pub const NO_FILE: &str = "none";

impl Gate {
    pub(crate) fn rules_for(&self, policy: &Policy) -> ToolResult<PathRules> {
        Ok(self.rules()?.hiding(&typed_paths(&policy.hide)?))
    }

    /// For a tool that reads the disk, this only gives leave. `run` is the id under which the call can be revoked.
    pub async fn call_tool(&self, run: u32, call: &Call) -> ToolResult {
        self.call_in_turn(run, call, None).await
    }

    /// With a turn and its title, the change joins that turn's journal.
    async fn call_in_turn(&self, run: u32, call: &Call, turn: Option<(&Turn, &str)>) -> ToolResult {
        let tool = catalog::find(&call.tool)?;
        call.policy.check(tool)?;
        call.paths().try_for_each(|path| check_spelling(path).map(drop))?;
        let outcome = match self.attempt(run, call, tool, false, turn).await {
            Err(error) if error.detour.as_deref() == Some(&Detour::WritesCode) => {
                self.attempt(run, call, tool, true, turn).await
            }
            outcome => outcome,
        };
        outcome.or_else(|error| match error.detour.as_deref() {
            Some(Detour::Assessed(assessment)) => Ok(assessment.clone()),
            _ => Err(error),
        })
    }

    async fn attempt(
        &self,
        id: u32,
        call: &Call,
        tool: &'static Tool,
        writes_code: bool,
        turn: Option<(&Turn, &str)>,
    ) -> ToolResult {
        let caller = call.short_caller();
        let title = format!(
            "The agent {caller}: {}",
            [tool.name].into_iter().chain(call.paths()).collect::<Vec<_>>().join(" ")
        );
        let mut run = Run::new(self.host.clone(), id, grants(&call.policy, tool, writes_code)?, title);
        run.rules = Some(Rc::new(self.rules_for(&call.policy)?));
        if let Some((turn, title)) = turn {
            let last = self.last_turn_recorder.take();
            run.recorder = Recorder::for_turn(self.host.clone(), title.to_owned(), turn.clone(), last).await?;
        }
        let agent = Agent { gate: self, call, tool, run: Rc::new(run) };
        self.runs.borrow_mut().insert(id, agent.run.clone());
        let outcome = agent.carry_out().await;
        _ = agent.run.recorder.commit().await;
        self.runs.borrow_mut().remove(&id);

        match (outcome, agent.run.recorder.name_if_used()) {
            (Ok(mut result), Some(name)) => {
                result["undoId"] = json!(name);
                if turn.is_some() {
                    self.last_turn_recorder.set(Rc::into_inner(agent.run).map(|run| run.recorder));
                }
                Ok(result)
            }
            // The turn's earlier changes stand, and a failed write has voided its own step.
            (Err(error), Some(name)) if turn.is_some() => {
                if history::read(&*self.host, name).await.is_ok_and(|record| record.changes.is_empty()) {
                    _ = history::remove(&*self.host, name).await;
                }
                Err(error)
            }
            // A call takes place whole or not at all.
            (Err(error), Some(name)) => match self.undo(name, OnConflict::Keep).await {
                Ok(_) => Err(error),
                Err(_) => Err(error.code.because(format!(
                    "{} Part of this call may have taken place. The owner can take it back with: gatehouse undo {}",
                    error.message,
                    crate::json::write(name)
                ))),
            },
            (outcome, None) => outcome,
        }
    }
}

fn grants(policy: &Policy, tool: &Tool, writes_code: bool) -> ToolResult<Grants> {
    let mut list: Vec<String> = ["vault:read", "metadata:read", "helpers:use"].map(str::to_owned).into();
    if tool.name != "run_script" {
        list.extend(["file-manager:read", "workspace:navigate", "ui:notify"].map(str::to_owned));
    }
    // An empty scope would mean the whole vault.
    let write_in = typed_paths(&policy.write_in)?;
    let writing = ["vault:create", "vault:modify", "vault:move", "vault:delete", "editor:write"].into_iter();
    for permission in writing.chain(writes_code.then_some("vault:write-code")).filter(|_| tool.risk != Risk::Read) {
        list.extend(write_in.iter().map(|folder| format!("{permission} {folder}/")));
        list.extend(policy.write_in.is_empty().then(|| permission.to_owned()));
    }
    Grants::from_list(&list, &Registry::default())
        .map_err(|why| ToolCode::InvalidArgument.because(format!("--write-in: {why}")))
}

impl Agent<'_> {
    async fn carry_out(&self) -> ToolResult {
        let call = self.call;
        match self.tool.name {
            "write" => self.write(call.read()?).await,
            "edit" => self.edit(call.read()?).await,
            "append" => self.append(call.read()?).await,
            "frontmatter_update" => self.update_frontmatter(call.read()?).await,
            "link_insert" => self.insert_link(call.read()?).await,
            "mkdir" => self.make_folder(call.read()?).await,
            "copy" => self.copy(call.read()?).await,
            "move" => self.rename(call.read()?).await,
            "delete" => self.delete(call.read()?).await,
            "undo" => self.undo(call.read()?).await,
            "attachment_add" => self.add_attachment(call.read()?).await,
            "active" => self.active(call.read()?).await,
            "inline_edit" => self.edit_inline(call.read()?).await,
            "open" => self.open(call.read()?).await,
            "commands_list" => self.list_commands(call.read()?).await,
            "command" => self.run_command(call.read()?).await,
            "notice" => self.notice(call.read()?).await,
            "run_script" => self.run_script(call.read()?).await,
            _ => {
                self.approve(format!("Use obsidian_{} with {}", self.tool.name, crate::json::write(&call.arguments)))
                    .await?;
                self.gate.host.save_editors(&VaultPath::root()).await?;
                Ok(json!({}))
            }
        }
    }

    fn granted<P: Needs>(&self) -> ToolResult<Granted<'_, P>> {
        Ok(Granted::check(self.gate, &self.run, self.tool.name)?)
    }

    /// The file's bytes with whatever is being typed into it, or `None` if there is no such file.
    async fn content(&self, path: &str, check_size: impl Fn(usize) -> ToolResult<()>) -> ToolResult<Option<Vec<u8>>> {
        let vault = self.granted::<VaultRead>()?;
        match vault.stat(path) {
            Ok(entry) if entry.is_file() => check_size(entry.size())?,
            Err(error) if error.code != Code::NotFound => return Err(error.into()),
            _ => return Ok(None),
        }
        Ok(Some(vault.saved_bytes(path).await?))
    }
}

fn check_revision(path: &str, content: Option<&[u8]>, if_match: Option<&str>) -> ToolResult<()> {
    if if_match.is_some_and(|expected| content.map(revision).as_deref().unwrap_or(NO_FILE) != expected) {
        refuse!(
            Conflict,
            "{} has changed since that revision was read, so it was left alone. Read it again.",
            quoted(path)
        );
    }
    Ok(())
}

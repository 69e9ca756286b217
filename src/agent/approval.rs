//! Asks the owner before a tool acts, where the policy says so.

use super::catalog::Risk;
use super::error::{Detour, ToolCode, ToolError, ToolResult, refuse};
use super::{Agent, Stage};
use crate::diff;
use crate::error::Code;
use crate::gate::request::sha256;
use crate::host::requests::{AgentRequest, Asks};
use crate::json;
use crate::permission::builtin::{Needs, VaultWriteCode};
use crate::text::with_invisibles_shown;
use serde_json::json;

const CODE_WARNING: &str = "This writes code that another plugin may run with full access to this device.";

impl Agent<'_> {
    pub(super) async fn approve(&self, action: String) -> ToolResult<()> {
        self.approve_change(action, None).await
    }

    /// `texts` are those before and after.
    pub(super) async fn approve_change(&self, action: String, texts: Option<[&[u8]; 2]>) -> ToolResult<()> {
        let risk = if self.writes_code() { Risk::Dangerous } else { self.tool.risk };
        let advice = if risk == Risk::Dangerous { "--approval none" } else { "--approval dangerous" };
        self.ask_if(self.call.policy.asks_before(risk), advice, action, texts).await
    }

    pub(super) fn writes_code(&self) -> bool {
        self.run.grants.holds(VaultWriteCode::ID)
    }

    /// Every tool passes here before it acts, which is what lets an assessment stop it in time.
    pub(super) async fn ask_if(
        &self,
        asks: bool,
        advice: &str,
        action: String,
        texts: Option<[&[u8]; 2]>,
    ) -> ToolResult<()> {
        let action = with_invisibles_shown(&action);
        let warning = self.writes_code().then_some(CODE_WARNING);
        let shown = |text: &[u8]| with_invisibles_shown(&String::from_utf8_lossy(text));
        let changes = texts.filter(|_| asks).map(|[before, after]| diff::lines(&shown(before), &shown(after)));
        let token = sha256(json::write(&(&action, warning, &changes)));
        match &self.call.stage {
            Stage::Assess => {
                let assessment = json!({ "needsApproval": asks, "action": action, "warning": warning, "changes": changes, "token": token });
                return Err(ToolError {
                    detour: Some(Detour::Assessed(assessment).into()),
                    ..ToolCode::Aborted.because("")
                });
            }
            _ if !asks => return Ok(()),
            Stage::Approved(approved) if *approved == token => return Ok(()),
            Stage::Approved(_) if texts.is_some() => {
                refuse!(Conflict, "The file changed while the approval was awaited. Try again.")
            }
            _ => {}
        }
        let (run, caller) = (self.run.id, &with_invisibles_shown(&self.call.short_caller()));
        // One question at a time, or the second click of a double click would answer the dialog beneath.
        let _turn = self.gate.prompt_lock.everything().await;
        let request = AgentRequest::AskApproval { run, caller, action: &action, warning, changes: changes.as_deref() };
        match self.gate.host.ask(request.to_request()).await {
            Ok(answer) if answer.to_text() == "true" => Ok(self.run.check_not_revoked()?),
            Ok(_) => refuse!(Denied, "The owner did not allow this: {action}."),
            Err(error) if error.code == Code::NoEditor => refuse!(
                Denied,
                "This needs the owner's approval, and Obsidian is not running to ask for it: {action}.{} \
                 The owner can open Obsidian, or start gatehouse with {advice}.",
                warning.map(|warning| format!(" {warning}")).unwrap_or_default()
            ),
            Err(error) => Err(error.into()),
        }
    }
}

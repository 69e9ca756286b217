//! Decides for the guard inside DSH what DSH's own tools may do. `docs/chat-guard.md` lists the rules.

mod changing;
mod judging;
mod places;
#[cfg(test)]
mod tests;

use super::error::{ToolResult, refuse};
use crate::access::lookup;
use crate::chat::tools::Reach;
use crate::gate::Gate;
use crate::guard::path::{PathScope, VaultPath};
use changing::Change;
use judging::ToolUse;
use places::{Layout, Route, Sight};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Request {
    layout: Layout,
    question: Question,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    /// A tool is about to run.
    Tool(ToolUse),
    /// A file or folder is about to be read or searched.
    Look(Route),
    /// Which of these may a listing or a search give back?
    Sift(Vec<Route>),
    /// Is a write here the vault's business?
    Claim(Route),
    Change(Change),
}

impl Gate {
    pub(super) async fn answer_harness(&self, run: u32, request: &str) -> ToolResult {
        let Ok(Request { layout, question }) = crate::json::read_from_host(request) else {
            refuse!(
                ProtocolMismatch,
                "The guard in DSH and the Gatehouse plugin are of different versions. Update both."
            );
        };
        let (rules, settings) = (self.rules()?, self.settings()?);
        if let Some(folders) = layout.wants_located(&rules, &settings) {
            return Ok(json!({ "locate": folders }));
        }
        match question {
            Question::Tool(tool) => {
                let reach = tool.reach();
                if matches!(reach, Reach::Search | Reach::Unchecked) {
                    self.host.save_editors(&VaultPath::root()).await?;
                }
                Ok(json!({ "reach": reach, "ask": tool.reason_to_ask(&settings) }))
            }
            Question::Look(route) => {
                let sight = layout.sight(&rules, &route);
                // The disk may spell a name in another Unicode form than the editor does.
                if let Sight::Open(Some(path)) = &sight
                    && let Ok((path, _)) = lookup::entry(&*self.host, &rules, &PathScope::default(), path.clone())
                {
                    self.host.save_editors(&path).await?;
                }
                Ok(json!(sight))
            }
            Question::Sift(routes) => {
                let mut shown = Vec::with_capacity(routes.len());
                for batch in routes.chunks(500) {
                    self.pace().await;
                    shown.extend(batch.iter().map(|route| matches!(layout.sight(&rules, route), Sight::Open(_))));
                }
                Ok(json!({ "shown": shown }))
            }
            Question::Claim(route) => Ok(json!({ "path": layout.claim(&rules, &route)? })),
            Question::Change(change) => self.change_for_harness(run, change).await,
        }
    }
}

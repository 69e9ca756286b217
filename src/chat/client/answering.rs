//! Works out what an approval would do before it is offered, and sends the owner's answers.

use super::Client;
use crate::chat::call::{Before, Call};
use crate::chat::places::{self, Place};
use crate::chat::requests::{Answer, Asked, Preview};
use crate::error::{Code, Result, fail};
use crate::guard::path::PathScope;
use crate::host::requests::ForChat;
use crate::{access::lookup, chat::State};
use serde_json::json;

/// Comparing is one step on the UI thread.
const LARGEST_COMPARED: usize = 5_000_000;

enum Next {
    Reject,
    /// Some approvals belong to no call.
    Preview(Option<Call>),
}

impl State {
    fn next_for_requests(&mut self) -> Option<(String, Next)> {
        let (id, next) =
            self.requests.iter().filter(|(_, it)| self.is_ours(&it.session)).find_map(|(id, request)| {
                let Asked::Approval { call_id, .. } = &request.asked else { return None };
                let root = self.sessions.root(&request.session);
                if self.rejects_approvals(root) {
                    return Some((id.clone(), Next::Reject));
                }
                let call = self.conversation.tool(call_id).filter(|_| self.is_open(&request.session));
                let call = call.filter(|tool| tool.progress == crate::chat::conversation::item::Progress::Running);
                // The call comes on another stream, and may be behind.
                let is_due = call.is_some() || call_id.is_empty() || root != request.session;
                (is_due && !request.is_in_hand).then(|| (id.clone(), Next::Preview(call.map(|tool| tool.call.clone()))))
            })?;
        self.requests[&id].is_in_hand = true;
        Some((id, next))
    }
}

impl Client<'_> {
    pub(super) async fn attend_to_requests(&self) -> Result<()> {
        loop {
            let Some((id, next)) = self.state().next_for_requests() else { return Ok(()) };
            match next {
                Next::Reject => self.answer(&id, Answer::Reject).await?,
                Next::Preview(call) => {
                    let preview = self.preview(call).await;
                    self.state().requests.entry(id).and_modify(|request| request.preview = Some(preview));
                }
            }
        }
    }

    async fn preview(&self, call: Option<Call>) -> Preview {
        let Some(call) = call else { return Preview::default() };
        let (vault, folder) = self.state().place();
        let place = Place { vault: &vault, folder: &folder };
        let before = match call.changed_file() {
            Some(path) => match self.text_on_disk(path, place).await {
                Ok(text) => Before::Text(text),
                Err(error) if error.code == Code::NotFound => Before::Missing,
                Err(_) => Before::Unknown,
            },
            None => Before::Unknown,
        };
        let target = call.file().map(|path| crate::text::with_invisibles_shown(&place.shown(path)));
        Preview { target, details: call.details(&before) }
    }

    async fn text_on_disk(&self, path: &str, place: Place<'_>) -> Result<String> {
        let (rules, everywhere) = (self.gate.rules()?.for_owner(), PathScope::default());
        let note = place.in_vault(path).and_then(|path| rules.readable(&path, &everywhere).ok());
        if let Some((note, _)) = note.and_then(|note| lookup::file(self.host, &rules, &everywhere, note).ok()) {
            self.host.save_editors(&note).await?;
        }
        let request = ForChat::ReadForPreview { path: &places::absolute(path, place.folder), most: LARGEST_COMPARED };
        Ok(self.host.ask(request.into()).await?.to_text())
    }

    pub(super) async fn answer(&self, id: &str, answer: Answer) -> Result<()> {
        let Some(request) = self.state().requests.shift_remove(id) else { return Ok(()) };
        let is_blind = matches!(answer, Answer::Allow) && request.preview.is_none();
        let client = self.state().connection.client_id.clone();
        let result = json!({ "clientId": client, "eventId": id, "outcome": request.outcome(answer) });
        let sent = async {
            if is_blind {
                fail!(Busy, "What this would do is not known yet.");
            }
            self.call("$events/result", result).await
        };
        sent.await.map(drop).inspect_err(|_| _ = self.state().requests.entry(id.to_owned()).or_insert(request))
    }
}

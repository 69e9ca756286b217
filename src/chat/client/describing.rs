//! What the sidebar draws.

use super::Client;
use crate::chat::call::Details;
use crate::chat::connection::Status;
use crate::chat::context::blocks;
use crate::chat::conversation::{Changes, item::Item};
use crate::chat::draft::Draft;
use crate::chat::places::Place;
use crate::chat::requests::{Asked, Request};
use crate::chat::stored::{Settings, Stored};
use crate::chat::{State, tools};
use crate::error::Result;
use crate::guard::path::PathScope;
use serde_json::{Value, json};

/// A screenful or two. The rest follows in further steps.
const ITEMS_AT_ONCE: usize = 12;

impl State {
    /// The vault, and the folder that the open session's paths start from.
    pub(super) fn place(&self) -> (String, String) {
        let session = self.open.as_ref().and_then(|open| self.sessions.by_id.get(&open.id));
        (self.vault.clone(), session.map_or(&*self.vault, |session| session.working_folder()).to_owned())
    }

    fn describe_session(&self, id: &str) -> Option<Value> {
        let session = self.sessions.by_id.get(id)?;
        Some(json!({
            "id": id,
            "title": session.title(),
            "folder": (session.folder != self.vault).then_some(&session.folder),
            "isRunning": session.is_running,
            "isWaiting": self.waiting().any(|(_, request)| self.sessions.root(&request.session) == id),
            "updatedAt": session.updated_at,
        }))
    }

    fn describe_open(&self) -> Option<Value> {
        let open = self.open.as_ref()?;
        let (session, extras) = (self.sessions.by_id.get(&open.id)?, self.extras(&open.id));
        let queued = |(message, steers): (&Value, bool)| json!({ "id": message["id"], "text": blocks::read(&message["content"]).0, "steers": steers });
        Some(json!({
            "session": self.describe_session(&open.id),
            "isCurrent": self.conversation.is_current,
            "problem": open.problem,
            "mode": self.mode_of(&open.id),
            "model": self.model_of(&open.id),
            "isOrchestrated": extras.direct_model.is_some(),
            "isGuarded": open.is_guarded,
            "hasMore": self.conversation.has_more,
            "queue": session.queue().map(queued).collect::<Vec<_>>(),
            "undoable": open.undoable,
        }))
    }

    /// Those that the owner has to answer.
    fn waiting(&self) -> impl Iterator<Item = (&String, &Request)> {
        self.requests.iter().filter(|(_, request)| {
            self.is_ours(&request.session) && !(request.is_approval() && self.rejects_approvals(&request.session))
        })
    }

    fn describe_request(&self, (id, request): (&String, &Request)) -> Value {
        let root = self.sessions.root(&request.session);
        let risk = if let Asked::Approval { tool, .. } = &request.asked { Some(tools::risk(tool)) } else { None };
        json!({
            "id": id,
            "session": self.describe_session(root),
            "isHere": self.is_open(root),
            "asked": request.asked,
            "risk": risk,
            "isReady": !request.is_approval() || request.preview.is_some(),
        })
    }
}

impl Client<'_> {
    /// All but the conversation.
    pub(super) fn overview(&self) -> Result<Value> {
        let (budget, state) = (Settings::load(self.host)?.context_bytes(), &mut *self.state());
        let draft = std::mem::take(&mut state.has_new_draft).then(|| Draft::load(self.host)).transpose()?;
        Ok(json!({
            "status": state.connection.status,
            "needsKey": state.needs_key && state.connection.status == Status::Ready,
            "models": state.catalog.models,
            "open": state.describe_open(),
            "requests": state.waiting().map(|request| state.describe_request(request)).collect::<Vec<_>>(),
            "chips": state.context.chips(self.gate, budget),
            "hasChores": !state.chores.is_empty(),
            "draft": draft.map(|draft| draft.text),
        }))
    }

    pub(super) fn take_changes(&self) -> (Changes, bool) {
        let (vault, folder) = self.state().place();
        let place = Place { vault: &vault, folder: &folder };
        let rules = self.gate.rules().unwrap_or_default();
        let find = |name: &str| {
            let path = rules.readable(&place.in_vault(name)?, &PathScope::default()).ok()?;
            self.host.entry_like(&path).filter(|entry| entry.is_file()).map(|entry| entry.path)
        };
        self.state().conversation.transcript.take_changes(ITEMS_AT_ONCE, place, &find)
    }

    /// The latest first.
    pub(super) fn list_sessions(&self) -> Vec<Value> {
        let state = self.state();
        let mut listed: Vec<_> =
            state.sessions.by_id.iter().filter(|(id, it)| state.is_listed(id) && !it.is_blank).collect();
        listed.sort_by_key(|(id, session)| (std::cmp::Reverse(session.updated_at), *id));
        listed.into_iter().filter_map(|(id, _)| state.describe_session(id)).collect()
    }

    pub(super) fn text_of(&self, item: &str) -> String {
        match self.state().conversation.transcript.get(item) {
            Some(Item::Prose(prose)) => prose.text.clone(),
            _ => String::new(),
        }
    }

    pub(super) fn details_of(&self, item: &str) -> Option<(Details, String)> {
        match self.state().conversation.transcript.get(item) {
            Some(Item::Tool(tool)) => Some((tool.details(), tool.output.clone())),
            _ => None,
        }
    }
}

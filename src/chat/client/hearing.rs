//! Takes in the frames of the socket. One that cannot be understood is skipped.

use super::{Chore, Client};
use crate::chat::places::Place;
use crate::chat::protocol::{self, Lenient, clipped};
use crate::chat::requests::Request;
use crate::chat::{State, call::Call};
use crate::error::Error;
use serde::Serialize;
use serde_json::Value;

pub const EVENTS: &str = "$events";
pub const CONTROL: &str = "session/control";
pub const WORKSPACES: &str = "workspace/follow";
/// Begins the id of a worker's stream, which goes on with the worker's session.
pub const WORKER: &str = "worker ";

/// What the sidebar has to do about a frame.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Heard {
    /// Only a reply has grown.
    Words,
    News,
    Chores,
    /// The server no longer tells of approvals, so the connection is of no use.
    Broken,
}

impl Client<'_> {
    pub(super) fn lost(&self, error: Error) -> Option<u32> {
        let state = &mut *self.state();
        state.conversation.is_current = false;
        // DSH sends again those that still stand.
        state.requests.clear();
        state.chores.clear();
        state.connection.lost(error, self.host.now())
    }
}

impl State {
    pub(in crate::chat) fn hear(&mut self, text: &str) -> Heard {
        let frame: Value = crate::json::read_from_host(text).unwrap_or_default();
        let (stream, value) = (frame["streamId"].text(), &frame["value"]);
        let open = self.open.as_mut().filter(|open| open.stream == stream);
        match (frame["type"].text(), stream, open) {
            ("item", _, Some(_)) if value["type"] == "assistant-stream" => {
                self.conversation.hear_live(&value["frame"]);
                return Heard::Words;
            }
            ("item", _, Some(open)) => {
                let id = open.id.clone();
                self.hear_session(&id, value);
            }
            ("error", _, Some(open)) => {
                open.problem = Some(protocol::failure(&frame["error"]).message);
                self.conversation.is_current = false;
            }
            ("end", _, Some(_)) | ("error" | "end", EVENTS | CONTROL, _) => return Heard::Broken,
            ("item", EVENTS, _) => self.hear_server(value),
            ("item", CONTROL, _) => self.hear_control(value),
            ("item", WORKSPACES, _) => self.sessions.hear_archive(value),
            ("item", _, _) => {
                stream.strip_prefix(WORKER).into_iter().for_each(|worker| self.hear_worker(worker, value))
            }
            _ => {}
        }
        if self.chores.is_empty() { Heard::News } else { Heard::Chores }
    }

    fn hear_session(&mut self, id: &str, value: &Value) {
        if value["type"] == "snapshot" {
            self.conversation.rebuild(value);
            let session = self.sessions.entry(id);
            session.project_all(&value["projections"]);
            // After a crash, the list can be some seconds behind the log.
            session.is_blank &= self.conversation.messages == 0;
            self.chores.extend([Chore::SettleDraft, Chore::Requests, Chore::Workers, Chore::Undoable]);
            return;
        }
        let event = &value["event"];
        self.conversation.hear_event(event);
        match event["type"].text() {
            "turn/start" => self.sessions.entry(id).is_blank = false,
            "turn/end" => {
                let code = event["data"]["reason"]["error"]["code"].text();
                self.needs_key = matches!(code, "AUTH" | "MISSING_CREDENTIAL");
                self.chores.extend([Chore::ForgetSent, Chore::Workers, Chore::Undoable]);
            }
            "tool/call" if !self.requests.is_empty() => _ = self.chores.insert(Chore::Requests),
            "tool-workflow/agent-start" | "tool-workflow/agent-end" | "subagent/catalog" => {
                self.chores.insert(Chore::Workers);
            }
            _ => {}
        }
    }

    fn hear_server(&mut self, value: &Value) {
        let (arguments, event_id) = (&value["args"], value["eventId"].text());
        match (value["type"].text(), value["event"].text()) {
            ("ready", _) => self.connection.client_id = value["clientId"].text().to_owned(),
            ("emit", "api-session/added") => self.sessions.hear_summary(&arguments[0]),
            ("emit", "api-session/status") => {
                self.sessions.entry(arguments[0].text()).is_running = arguments[1] == true
            }
            ("emit", "api-session/activity") => {
                let session = self.sessions.entry(arguments[0].text());
                (session.updated_at, session.is_blank) = (arguments[1].number(), false);
            }
            ("emit", "credentials/reference-updated") => _ = self.chores.insert(Chore::Catalog),
            ("waterfall", _) if !self.requests.contains_key(event_id) => {
                self.requests.extend(Request::read(value).map(|request| (event_id.to_owned(), request)));
                self.chores.insert(Chore::Requests);
            }
            ("cancel", _) => _ = self.requests.shift_remove(event_id),
            _ => {}
        }
    }

    fn hear_control(&mut self, value: &Value) {
        if value["type"] == "projection" {
            let session = self.sessions.entry(value["sessionId"].text());
            session.project(value["key"].text(), &value["value"], value["seq"].number());
        }
        for (id, projections) in value["value"]["projections"].as_object().into_iter().flatten() {
            self.sessions.entry(id).project_all(projections);
        }
    }

    fn hear_worker(&mut self, worker: &str, value: &Value) {
        let folder = self.sessions.entry(worker).working_folder().to_owned();
        let activity = |record: &Value| match (record["event"]["type"].text(), &record["event"]["data"]) {
            ("tool/call", data) => {
                let call = Call::read(data);
                Some(format!("{} {}", call.tool, call.summary(Place { vault: &self.vault, folder: &folder })))
            }
            ("assistant/message", data) => data["message"]["content"].texts().next().map(|text| clipped(text, 200)),
            _ => None,
        };
        if let Some(activity) = value["records"].list().iter().chain([value]).rev().find_map(activity) {
            self.conversation.hear_from_worker(worker, activity);
        }
    }
}

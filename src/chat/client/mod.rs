//! What the sidebar asks of the chat, by name. `js-shim/chat/protocol.ts` is the other side.

mod answering;
mod choosing;
mod chores;
mod describing;
mod facts;
mod hearing;
mod opening;
mod sending;

use super::context::{Attachment, Desk};
use super::draft::Draft;
use super::insertion::Insertion;
use super::stored::{Extras, Memory, Settings, Stored};
use super::{State, mode::Mode, models::Choice, protocol, requests::Answer};
use crate::error::{Code, Error, Result, fail};
use crate::gate::{Gate, by_name::by_name};
use crate::host::{Host, requests::ForChat};
pub use chores::Chore;
use serde_json::{Value, json};
use std::cell::RefMut;

pub struct Client<'a> {
    pub(super) gate: &'a Gate,
    host: &'a dyn Host,
}

impl<'a> Client<'a> {
    pub fn new(gate: &'a Gate) -> Self {
        Self { gate, host: &*gate.host }
    }

    pub fn query(&self, name: &str, arguments: &str) -> Result<String> {
        let host = self.host;
        by_name! { name, arguments;
            "chat.settings"() => Settings::load(host)?,
            "chat.changeSetting"(key: String, typed: String) => Settings::change(host, |stored| stored.set(&key, &typed))??,
            "chat.draft"() => Draft::load(host)?.text,
            "chat.type"(text: String) => Draft::change(host, |draft| draft.text = text)?,
            "chat.connecting"() => self.state().connection.status = Default::default(),
            "chat.lost"(error: Error) => self.lost(error),
            "chat.hear"(frame: String) => self.state().hear(&frame),
            "chat.overview"() => self.overview()?,
            "chat.changes"() => self.take_changes(),
            "chat.sessions"() => self.list_sessions(),
            "chat.folders"() => self.state().memory.folders,
            "chat.textOf"(item: String) => self.text_of(&item),
            "chat.detailsOf"(item: String) => self.details_of(&item),
            "chat.previewOf"(request: String) => self.state().requests.get(&request).and_then(|it| it.preview.as_ref()),
            "chat.lookAt"(desk: Desk) => self.state().context.look_at(desk),
            "chat.mayDrop"(bytes: u64) => super::context::FILE.check(usize::try_from(bytes).unwrap_or(usize::MAX))?,
            "chat.attachDropped"(name: String, base64: String) => self.attach(Attachment::dropped(self.gate, name, &base64)?)?,
            "chat.detach"(chip: String) => self.state().context.remove(&chip),
            "chat.insertion"(insertion: Insertion) => insertion.plan(),
        }
    }

    pub async fn command(&self, name: &str, arguments: &str) -> Result<String> {
        by_name! { name, arguments;
            "chat.connected"(vault: String) => self.connected(&vault).await?,
            "chat.doChores"() => self.do_chores().await?,
            "chat.open"(session: String) => self.switch_to(&session).await?,
            "chat.create"(folder: Option<String>) => self.switch_to_new(folder).await?,
            "chat.rename"(session: String, title: String) => self.rename(&session, &title).await?,
            "chat.archive"(session: String) => self.archive(&session).await?,
            "chat.pageBack"() => self.page_back().await?,
            "chat.findUndoable"() => self.find_undoable().await?,
            "chat.setMode"(mode: Mode) => self.choose_mode(mode).await?,
            "chat.setModel"(choice: Choice) => self.change_model(|now| now.moved_to(choice)).await?,
            "chat.setEffort"(effort: String) => self.change_model(|now| Choice { reasoning_effort: Some(effort), ..now }).await?,
            "chat.setOrchestrated"(is_on: bool) => self.choose_orchestration(is_on).await?,
            "chat.setKey"(key: String) => self.set_key(&key).await?,
            "chat.attach"(path: String) => self.attach(Attachment::from_vault(self.gate, &path).await?)?,
            "chat.send"(text: String, steers: bool) => self.send(&text, steers).await?,
            "chat.stop"() => self.stop().await?,
            "chat.takeBack"(message: String) => self.take_back(&message).await?,
            "chat.answer"(request: String, answer: Answer) => self.answer(&request, answer).await?,
        }
    }

    /// Never hold it across a wait.
    pub(super) fn state(&self) -> RefMut<'a, State> {
        self.gate.chat.state.borrow_mut()
    }

    pub(super) async fn call(&self, method: &str, args: Value) -> Result<Value> {
        let request = ForChat::PostToDsh { method, body: &protocol::request(method, args) };
        let (status, text): (u16, String) =
            crate::json::read_from_host(&self.host.ask(request.into()).await?.to_text())?;
        protocol::response(method, status, &text)
    }

    /// For the many calls whose one argument is a request about a session.
    async fn call_about(&self, session: &str, method: &str, mut request: Value) -> Result<Value> {
        request["sessionId"] = session.into();
        self.call(method, json!({ "request": request })).await
    }

    async fn send_frame(&self, frame: &str) -> Result<()> {
        self.host.ask(ForChat::SendToDsh { frame }.into()).await.map(drop)
    }

    fn open_id(&self) -> Result<String> {
        let state = self.state();
        match &state.open {
            Some(open) if state.conversation.is_current => Ok(open.id.clone()),
            Some(super::OpenSession { problem: Some(problem), .. }) => Err(Code::HostFailed.because(problem)),
            _ => fail!(Busy, "The chat is not connected to DSH yet. Try again when it is."),
        }
    }

    fn attach(&self, attachment: Attachment) -> Result<()> {
        self.state().context.add(attachment)
    }

    fn remember(&self, change: impl FnOnce(&mut Memory)) -> Result<()> {
        let memory = &mut self.state().memory;
        change(memory);
        memory.sessions.retain(|_, extras| *extras != Extras::default());
        memory.save(self.host)
    }

    fn remember_about(&self, session: &str, change: impl FnOnce(&mut Extras)) -> Result<()> {
        self.remember(|memory| change(memory.sessions.entry(session.to_owned()).or_default()))
    }

    fn change_draft<T>(&self, change: impl FnOnce(&mut Draft) -> T) -> Result<T> {
        Draft::change(self.host, |draft| {
            let before = draft.text.clone();
            let answer = change(draft);
            self.state().has_new_draft |= draft.text != before;
            answer
        })
    }
}

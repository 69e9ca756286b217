//! The chat sidebar's client of `dsh web`, without any I/O: the shim carries what goes in and out.

mod call;
pub mod client;
mod connection;
pub mod context;
mod conversation;
mod draft;
pub(crate) mod guidance;
mod insertion;
pub mod launch;
pub mod mode;
mod models;
pub(crate) mod places;
mod protocol;
mod requests;
mod sessions;
mod stored;
pub(crate) mod tools;

use crate::undo::turns::{Turns, Undoable};
use crate::vault::locks::Locks;
use indexmap::IndexMap;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Chat {
    state: RefCell<State>,
    /// Held by whatever sends to the open session or opens another, so that a prompt goes where it was typed.
    lock: Locks,
}

#[derive(Default)]
pub struct State {
    /// The vault's folder on disk.
    vault: String,
    connection: connection::Connection,
    catalog: models::Catalog,
    needs_key: bool,
    sessions: sessions::Sessions,
    memory: stored::Memory,
    requests: IndexMap<String, requests::Request>,
    context: context::Context,
    /// The stored draft differs from what the sidebar last heard or said.
    has_new_draft: bool,
    chores: BTreeSet<client::Chore>,
    streams_opened: u64,
    open: Option<OpenSession>,
    conversation: conversation::Conversation,
}

/// Folds frames of the socket, one a line, and gives the JSON of all that the sidebar would be told to draw.
#[cfg(not(target_arch = "wasm32"))]
pub fn replay(frames: &str) -> String {
    let mut state = State { open: Some(OpenSession::new("session", "session/follow")), ..State::default() };
    let mut drawn = Vec::new();
    for frame in frames.lines() {
        state.hear(frame);
        let place = places::Place { vault: "/vault", folder: "/vault" };
        drawn.push(state.conversation.transcript.take_changes(usize::MAX, place, &|_| None).0);
    }
    crate::json::write(&drawn)
}

#[derive(Default)]
struct OpenSession {
    id: String,
    stream: String,
    /// The sessions of the workers that are being followed.
    workers: BTreeSet<String>,
    /// Whether DSH's own tools pass the gate, once that is known.
    is_guarded: Option<bool>,
    /// By turn.
    undoable: BTreeMap<u64, Undoable>,
    turns: Turns,
    /// Why it cannot be shown.
    problem: Option<String>,
}

impl OpenSession {
    fn new(id: &str, stream: &str) -> Self {
        Self { id: id.to_owned(), stream: stream.to_owned(), ..Self::default() }
    }
}

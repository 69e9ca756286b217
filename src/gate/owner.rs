//! What the plugin's own interface asks of the gate, by name, with a JSON list of arguments. No script reaches this.

use super::{Gate, by_name::by_name, validators};
use crate::agent::{error::ToolError, link};
use crate::chat::client::Client;
use crate::error::{Code, Error, Result};
use crate::note::links;
use crate::undo::{JournalName, KEPT_DAYS, history};
use crate::{fence, output};
use serde_json::{Value, json};

fn refused(error: ToolError) -> Error {
    Code::InvalidArgument.because(error.to_string())
}

impl Gate {
    /// Answers at once.
    pub fn query(&self, name: &str, arguments: &str) -> Result<String> {
        if name.starts_with("launch.") {
            return self.launch_query(name, arguments);
        } else if name.starts_with("chat.") {
            return Client::new(self).query(name, arguments);
        }
        by_name! { name, arguments;
            "configure"(setup: super::Setup) => self.configure(setup),
            "changed"(changes: super::watch::Changes) => self.hear_changes(&changes),
            "followRename"(from: String, to: String) => self.follow_rename(&from, &to),
            "outdated"() => self.watches.borrow_mut().take_outdated(),
            "forget"(run: u32) => self.watches.borrow_mut().end(run),
            "close"(run: u32) => self.close(run),
            "revoke"(run: u32) => self.revoke(run),
            "saveEnds"() => self.save_ends(),
            "shutDown"() => self.shut_down(),
            "blockAt"(note: String, line: usize) => fence::at_line(&note, line),
            "canvasLinks"(canvas: String) => Vec::from_iter(links::of_canvas(&canvas).into_iter().map(|link| link.path)),

            "describeLink"(device: link::Device) => device.describe_link()?,
            "welcome"(token: String, nonce: String, greeting: String) =>
                link::Handshake::welcome(token, nonce, &greeting).map_err(refused)?,
            "checkProof"(handshake: link::Handshake, proof: String) =>
                handshake.check(link::Side::Client, &proof).map_err(refused)?,

            "surface"() => super::surface::Surface::with(&self.extensions.borrow()),
            "additions"() => self.extensions.borrow().as_view(),
            "register"(number: u32, kind: super::extensions::Kind, definition: String) =>
                self.extensions.borrow_mut().register(number, kind, &definition)?,
            "unregister"(number: u32) => self.extensions.borrow_mut().unregister(number)?,
            "validatorIds"() => validators::IDS,
            "validate"(id: String, value: Vec<Box<serde_json::value::RawValue>>) => Vec::from_iter(self.validate(&id, value.first().map(|json| json.get()))?),

            "settings"() => self.describe_settings(),
            "isMissing"(folder: String) => self.is_missing(&folder)?,
            "changePreferences"(preferences: crate::store::preferences::Preferences) => self.change_preferences(preferences)?,
            "stored"(shelf: super::stored::Shelf) => self.stored_items(shelf)?,
            "removeStored"(shelf: super::stored::Shelf, ids: Option<Vec<String>>) => self.remove_stored(shelf, ids)?,
        }
    }

    pub async fn command(&self, name: &str, arguments: &str) -> Result<String> {
        if name.starts_with("chat.") {
            return Client::new(self).command(name, arguments).await;
        }
        let host = &*self.host;
        by_name! { name, arguments;
            "admit"(request: super::request::Request) => self.admit(&request).await,
            "serve"(run: u32) => self.serve(run).await?,
            "review"(request: super::request::Request) => self.review(&request).await?,
            "scriptSource"(path: String) => self.script_source(&path).await?,

            "answerLink"(run: u32, line: String, versions: link::Versions) => self.answer_link(run, &line, versions).await,

            "tick"(task: output::Task, done: bool) => self.tick(&task, done).await?,
            "freeze"(block: super::note_edits::Block, result: String, may_be_rich: bool) =>
                self.freeze(&block, &result, may_be_rich).await?,
            "declarePermission"(block: super::note_edits::Block, permission: String) =>
                self.declare_permission(&block, &permission).await?,

            "changeSettings"(changes: serde_json::Map<String, Value>) => self.change_settings(changes).await?,
            "resetSettings"() => self.reset_settings().await?,
            "importSafeJs"(settings: Option<String>, carry_out: bool) => self.import_safe_js(settings.as_deref(), carry_out).await?,

            "history"(most: usize) => json!({ "names": history::latest(host, most).await?, "keptDays": KEPT_DAYS }),
            "historyFolders"() => history::names(host).await?,
            "lastRun"() => history::last_run(host).await?,
            "historyEntry"(name: String) => history::describe(host, &JournalName::parse(&name)?).await,
            "historyDiff"(name: String, change: usize) =>
                history::diff(&history::read(host, &JournalName::parse(&name)?).await?, change),
            "undo"(name: String, on_conflict: super::undoing::OnConflict) => self.undo(&JournalName::parse(&name)?, on_conflict).await?,
            "removeHistoryEntry"(name: String) => history::remove(host, &JournalName::parse(&name)?).await?,
            "removeExpiredHistory"() => history::remove_expired(host).await?,
        }
    }
}

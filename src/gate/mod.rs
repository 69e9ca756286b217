//! The gate: admits a script, answers its calls, and keeps what has to last between them.

pub mod admission;
pub mod answer;
pub(crate) mod by_name;
mod calls;
pub mod extensions;
mod import;
mod modules;
mod note_edits;
pub mod owner;
pub mod request;
mod review;
pub mod run;
mod settings;
mod stored;
mod surface;
pub mod undoing;
mod validators;
pub mod watch;

use crate::error::{Result, fail};
use crate::guard::path::PathRules;
use crate::host::{Host, Indexed};
use crate::store::settings::Settings;
use crate::store::{approvals::Approvals, crashes::Crashes, preferences::Preferences, values::Values};
use crate::undo::recorder::Recorder;
use crate::vault::{index::Index, locks::Locks};
use extensions::Extensions;
use futures::{Stream, StreamExt};
use run::Run;
use serde::Deserialize;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use watch::Watches;

/// How long the gate works before it lets the user interface take a turn.
const SLICE_MS: f64 = 12.0;

/// What a host knows of its vault at the start, and reports again whenever it changes.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub config_folder: String,
    pub symlinks: Vec<String>,
    /// The text of `data.json`, if there is one.
    pub settings: Option<String>,
}

pub struct Gate {
    pub(crate) host: Rc<dyn Host>,
    pub(crate) locks: Locks,
    /// Apart from `locks`, since a change holds one of those while it makes a missing folder.
    pub(crate) folder_locks: Locks,
    pub(crate) editor_lock: Locks,
    pub(crate) prompt_lock: Locks,
    /// Held from an agent's look at a file until its write, across the owner's approval.
    pub(crate) agent_locks: Locks,
    pub(crate) index: RefCell<Index>,
    pub(crate) values: RefCell<Values>,
    pub(crate) watches: RefCell<Watches>,
    pub(crate) chat: crate::chat::Chat,
    pub(crate) last_turn_recorder: Cell<Option<Recorder>>,
    settings_lock: Locks,
    configuration: RefCell<Configuration>,
    preferences: RefCell<Preferences>,
    approvals: RefCell<Approvals>,
    crashes: RefCell<Crashes>,
    extensions: RefCell<Extensions>,
    pub(crate) runs: RefCell<HashMap<u32, Rc<Run>>>,
    rested_at: Cell<f64>,
}

struct Configuration {
    setup: Setup,
    /// An error keeps every path closed.
    settings: Result<(Settings, Rc<PathRules>)>,
}

impl Configuration {
    fn new(setup: Setup) -> Self {
        let settings = Settings::read(setup.settings.as_deref()).map(|settings| {
            let Settings { hidden_folders, read_only_folders, .. } = &settings;
            let rules = PathRules::new(&setup.config_folder, &setup.symlinks, hidden_folders, read_only_folders);
            (settings, Rc::new(rules))
        });
        Self { setup, settings }
    }
}

impl Gate {
    pub fn new(host: Rc<dyn Host>, setup: Setup) -> Self {
        Self {
            locks: Locks::default(),
            folder_locks: Locks::default(),
            editor_lock: Locks::default(),
            prompt_lock: Locks::default(),
            agent_locks: Locks::default(),
            settings_lock: Locks::default(),
            chat: crate::chat::Chat::default(),
            last_turn_recorder: Cell::new(None),
            index: RefCell::default(),
            values: RefCell::default(),
            watches: RefCell::default(),
            configuration: RefCell::new(Configuration::new(setup)),
            preferences: RefCell::new(Preferences::load(&*host)),
            approvals: RefCell::default(),
            crashes: RefCell::new(Crashes::load(&*host)),
            extensions: RefCell::default(),
            runs: RefCell::default(),
            rested_at: Cell::new(0.0),
            host,
        }
    }

    pub fn configure(&self, setup: Setup) {
        let rules = self.rules();
        self.configuration.replace(Configuration::new(setup));
        if self.rules() != rules {
            self.watches.borrow_mut().outdate_readers();
        }
    }

    pub(crate) fn rules(&self) -> Result<Rc<PathRules>> {
        self.configuration.borrow().settings.as_ref().map(|(_, rules)| rules.clone()).map_err(Clone::clone)
    }

    pub(crate) fn settings(&self) -> Result<Settings> {
        self.configuration.borrow().settings.as_ref().map(|(settings, _)| settings.clone()).map_err(Clone::clone)
    }

    /// Another plugin can send a script while the app starts, when every file would seem to be missing.
    async fn until_vault_is_listed(&self) -> Result<()> {
        if !self.host.is_indexed(&Indexed::Listed) {
            self.host.until_indexed(&Indexed::Listed).await;
        }
        if !self.host.is_indexed(&Indexed::Listed) {
            fail!(Busy, "The vault is still loading. A script can use its files once the layout is ready.");
        }
        Ok(())
    }

    /// Call this between the steps of long work.
    pub(crate) async fn pace(&self) {
        if (self.host.now() - self.rested_at.get()).abs() > SLICE_MS {
            self.host.rest().await;
            self.rested_at.set(self.host.now());
        }
    }

    /// For steps that run side by side, which would otherwise each rest on their own.
    pub(crate) fn paced<T>(&self, steps: impl Stream<Item = T>) -> impl Stream<Item = T> {
        steps.then(move |step| async move {
            self.pace().await;
            step
        })
    }
}

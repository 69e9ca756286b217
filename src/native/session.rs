//! One agent's calls. Each goes to the app's gate while the app runs, and otherwise to the gate on the disk.

mod status;

use super::app_link::AppLink;
use super::memory::Memory;
use super::vault::VaultThread;
use crate::agent::catalog::{self, Place, Risk, Tool};
use crate::agent::error::{ToolCode, ToolResult, refuse};
use crate::agent::link::Response;
use crate::agent::{Call, Stage, inactive, policy::Policy};
use cap_std::{ambient_authority, fs::Dir};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Through Obsidian while it runs, and otherwise on the disk
    Auto,
    /// Always on the disk
    Fs,
    /// Only while Obsidian runs
    Companion,
}

pub struct Open {
    pub path: PathBuf,
    pub thread: VaultThread,
    link: AppLink,
}

pub struct Session {
    /// A server whose vault is missing still starts, so that it can say so.
    pub vault: ToolResult<Open>,
    pub policy: Policy,
    mode: Mode,
    memory: Mutex<Memory>,
    /// Changes keep their order, and each knows what the one before it did.
    changing: tokio::sync::Mutex<()>,
}

fn open(folder: &Path) -> std::io::Result<Open> {
    let path = dunce::canonicalize(folder)?;
    let root = Dir::open_ambient_dir(&path, ambient_authority())?;
    Ok(Open { thread: VaultThread::start(root, path.clone()), link: AppLink::for_vault(&path), path })
}

impl Session {
    pub fn new(folder: &Path, mode: Mode, policy: Policy) -> Self {
        let vault = open(folder).map_err(|error| {
            ToolCode::NotConfigured
                .because(format!("The folder given with --vault cannot be opened: {}.", error.kind()))
        });
        let vault = policy.check_folders().and(vault);
        Self { vault, policy, mode, memory: Mutex::default(), changing: tokio::sync::Mutex::default() }
    }

    pub async fn call(&self, name: &str, arguments: Map<String, Value>, caller: &str, stage: Stage) -> ToolResult {
        let tool = catalog::find(name)?;
        self.policy.check(tool)?;
        let mut call =
            Call { tool: name.to_owned(), arguments, caller: caller.to_owned(), policy: self.policy.clone(), stage };
        if tool.name == "status" {
            // Whatever keeps it from being assessed is just what it is there to explain.
            if call.stage == Stage::Assess
                && let Ok(assessment) = self.route(tool, &call).await
            {
                return Ok(assessment);
            }
            return Ok(self.status(&call).await);
        }
        let _turn = if tool.risk == Risk::Read { None } else { Some(self.changing.lock().await) };
        self.memory().complete(tool.name, &mut call)?;
        let outcome = self.route(tool, &call).await;
        if call.stage != Stage::Assess {
            self.memory().learn(tool.name, &call, &outcome);
        }
        outcome
    }

    async fn route(&self, tool: &'static Tool, call: &Call) -> ToolResult {
        let vault = self.vault.as_ref().map_err(Clone::clone)?;
        let from_app = self.ask_app(vault, call).await?.map(|response| response.outcome);
        match (&from_app, self.mode, tool.place) {
            (None, Mode::Fs, Place::App) => {
                refuse!(Unsupported, "obsidian_{} needs Obsidian, and --mode fs never asks it.", tool.name)
            }
            (None, Mode::Auto, _) if tool.name == "active" => return Ok(inactive("Obsidian is not running.")),
            (None, Mode::Companion, _) | (None, _, Place::App) => {
                refuse!(
                    Unreachable,
                    "obsidian_{} needs Obsidian to be running with this vault and Gatehouse.",
                    tool.name
                )
            }
            _ => {}
        }
        let call = call.clone();
        let finish = move |vault: &super::vault::Vault| {
            let mut result = from_app.unwrap_or_else(|| vault.call_gate(tool, &call))?;
            if call.stage == Stage::Assess {
                return Ok(result);
            } else if tool.place == Place::Disk {
                return vault.read(tool.name, &call);
            } else if tool.name == "frontmatter_update" {
                let arguments = Map::from_iter([("path".to_owned(), result["path"].clone())]);
                // The change is made, so it must not be reported as failed.
                let metadata = vault.read("metadata", &Call { arguments, ..call }).unwrap_or_default();
                for (key, value) in metadata.as_object().into_iter().flatten() {
                    result.as_object_mut().map(|fields| fields.entry(key).or_insert_with(|| value.clone()));
                }
            }
            Ok(result)
        };
        vault.thread.run(finish).await
    }

    async fn ask_app(&self, vault: &Open, call: &Call) -> ToolResult<Option<Response>> {
        if self.mode == Mode::Fs { Ok(None) } else { vault.link.call(call).await }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

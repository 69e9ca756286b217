//! One call of a tool, as it reaches the gate.

use super::error::{ToolResult, refuse};
use super::policy::Policy;
use crate::error::quoted;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub tool: String,
    pub arguments: Map<String, Value>,
    /// The client's name for itself.
    pub caller: String,
    pub policy: Policy,
    pub stage: Stage,
}

/// A client that asks its user itself first has a call assessed, and then sends it as approved.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Plain,
    Assess,
    /// Holds the token of the assessment that was approved.
    Approved(String),
}

/// Agents' paths are spelled in one way only. The guard then decides whether they may be used.
pub fn check_spelling(path: &str) -> ToolResult<&str> {
    let is_odd =
        |name: &str| matches!(name, "" | "." | "..") || name.contains(|it: char| it.is_control() || "\\:".contains(it));
    if path.split('/').any(is_odd) {
        refuse!(InvalidPath, "{} is not a path such as Folder/Note.md, relative to the vault.", quoted(path));
    }
    Ok(path)
}

impl Call {
    pub fn read<T: DeserializeOwned>(&self) -> ToolResult<T> {
        Ok(crate::json::read("arguments", &crate::json::write(&self.arguments))?)
    }

    pub(super) fn short_caller(&self) -> String {
        self.caller.chars().filter(|letter| !letter.is_control()).take(60).collect()
    }

    /// The arguments that name an existing or a new place in the vault.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let names = ["path", "source", "target", "source_path", "source_note"];
        let given = names.into_iter().filter_map(|name| Some((name, self.arguments.get(name)?.as_str()?)));
        given.filter(|(name, path)| !(name.starts_with("source_") && path.is_empty())).map(|(_, path)| path)
    }
}

//! What the owner lets one agent do. It comes from the command line that starts the agent's server, never from the vault.

use super::catalog::{Risk, Tool};
use super::error::{ToolResult, refuse};
use crate::error::quoted;
use crate::guard::path::typed_path;
use serde::{Deserialize, Serialize};

/// Each mode asks for all that the one before it does.
#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Approval {
    None,
    Dangerous,
    Writes,
    All,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Commands {
    Deny,
    Approval,
    Allowlist,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::Args))]
#[serde(rename_all = "camelCase")]
pub struct Policy {
    /// Refuse every tool that changes something
    #[cfg_attr(not(target_arch = "wasm32"), arg(long))]
    pub read_only: bool,
    /// What needs your approval. Dangerous actions are deleting, running commands and writing code
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "MODE", default_value = "dangerous"))]
    pub approval: Approval,
    /// Hide this folder too, beside those hidden in Gatehouse's settings. May be repeated
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "FOLDER"))]
    pub hide: Vec<String>,
    /// Allow changes only in this folder. May be repeated
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "FOLDER"))]
    pub write_in: Vec<String>,
    /// Obsidian's commands: refuse them, always ask, or allow only those named with --allow-command
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "POLICY", default_value = "approval"))]
    pub commands: Commands,
    /// A command for --commands allowlist. May be repeated
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "ID", required_if_eq("commands", "allowlist")))]
    pub allow_command: Vec<String>,
    /// The largest text that is read, searched or written
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "BYTES", default_value_t = 5 << 20, value_parser = size()))]
    pub max_text_bytes: u32,
    /// The largest attachment that is read or added
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "BYTES", default_value_t = 25 << 20, value_parser = size()))]
    pub max_attachment_bytes: u32,
    /// Where new attachments go
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "FOLDER", default_value = "Attachments"))]
    pub attachment_folder: String,
}

#[cfg(not(target_arch = "wasm32"))]
fn size() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1024..=crate::limits::FILE.most as i64)
}

#[cfg(not(target_arch = "wasm32"))]
impl Default for Policy {
    fn default() -> Self {
        let matches = <Self as clap::Args>::augment_args(clap::Command::default()).get_matches_from([""]);
        clap::FromArgMatches::from_arg_matches(&matches).expect("every option has a default")
    }
}

impl Policy {
    pub fn check(&self, tool: &Tool) -> ToolResult<()> {
        if self.read_only && tool.risk != Risk::Read {
            refuse!(Denied, "obsidian_{} changes things, and this agent has read-only access.", tool.name);
        }
        Ok(())
    }

    /// A rule that names no folder could not be kept.
    pub fn check_folders(&self) -> ToolResult<()> {
        let attachments = std::slice::from_ref(&self.attachment_folder);
        let options =
            [("--hide", &self.hide[..]), ("--write-in", &self.write_in), ("--attachment-folder", attachments)];
        match options.iter().find(|(_, folders)| typed_paths(folders).is_err()) {
            Some((flag, _)) => refuse!(NotConfigured, "{flag} takes a folder within the vault, such as Work/Plans."),
            None => Ok(()),
        }
    }

    pub fn asks_before(&self, risk: Risk) -> bool {
        self.approval
            >= match risk {
                Risk::Dangerous => Approval::Dangerous,
                Risk::Write => Approval::Writes,
                Risk::Read => Approval::All,
            }
    }

    pub fn asks_before_command(&self, id: &str) -> ToolResult<bool> {
        match self.commands {
            Commands::Deny => refuse!(Denied, "Commands are switched off by --commands deny."),
            Commands::Approval => Ok(true),
            Commands::Allowlist if self.allow_command.iter().any(|allowed| allowed == id) => {
                Ok(self.asks_before(Risk::Dangerous))
            }
            Commands::Allowlist => refuse!(Denied, "The command {} is not named with --allow-command.", quoted(id)),
        }
    }

    pub fn check_text_size(&self, path: &str, bytes: usize) -> ToolResult<()> {
        check_size(path, bytes, self.max_text_bytes, "--max-text-bytes")
    }

    pub fn check_attachment_size(&self, path: &str, bytes: usize) -> ToolResult<()> {
        check_size(path, bytes, self.max_attachment_bytes, "--max-attachment-bytes")
    }
}

pub(super) fn typed_paths(folders: &[String]) -> crate::error::Result<Vec<String>> {
    folders.iter().map(|folder| typed_path(folder)).collect()
}

fn check_size(path: &str, bytes: usize, most: u32, flag: &str) -> ToolResult<()> {
    if bytes > most as usize {
        refuse!(TooLarge, "{} comes to {bytes} bytes, and {flag} allows {most}.", quoted(path));
    }
    Ok(())
}

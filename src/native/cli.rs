//! The command line.

use super::history::{LaterEdits, history_text, latest_entries, undo};
use super::session::{Mode, Session};
use super::setup::{Client, instructions};
use super::vault::Vault;
use crate::agent::Stage;
use crate::agent::catalog::TOOLS;
use crate::agent::error::{ToolCode, ToolResult};
use crate::agent::policy::Policy;
use clap::{Args, Parser};
use futures::executor::block_on;
use serde_json::{Map, json};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

/// Lets AI agents work in an Obsidian vault, through one gate, with undo.
#[derive(Parser)]
#[command(name = "gatehouse", version)]
enum Command {
    /// Serve the vault to an MCP client, on standard input and output
    Mcp {
        #[command(flatten)]
        access: Access,
        /// The client asks you itself, as the DSH bundle does, and its word is taken
        #[arg(long)]
        client_approves: bool,
    },
    /// Call one tool, and print its result as JSON
    Call {
        /// Such as obsidian_search
        tool: String,
        /// A JSON object, or - to read it from standard input
        #[arg(default_value = "{}")]
        arguments: String,
        #[command(flatten)]
        access: Access,
    },
    /// Print every tool with its arguments, as JSON
    Tools,
    /// List what scripts and agents have changed, the latest first
    History {
        #[command(flatten)]
        vault: Folder,
        #[arg(long, default_value_t = 20)]
        limit: usize,
        #[arg(long)]
        json: bool,
    },
    /// Take back an entry of the history
    Undo {
        /// The latest that is not undone yet, if left out
        id: Option<String>,
        #[command(flatten)]
        vault: Folder,
        /// What to do with files that have changed since. Without it, nothing is undone if there are any
        #[arg(long, value_name = "CHOICE")]
        later_edits: Option<LaterEdits>,
    },
    /// Print what to give an MCP client so that it can use the vault
    Setup {
        client: Option<Client>,
        #[command(flatten)]
        vault: Folder,
    },
}

#[derive(Args)]
struct Folder {
    /// The vault's folder
    #[arg(long, value_name = "DIR")]
    vault: PathBuf,
}

#[derive(Args)]
struct Access {
    #[command(flatten)]
    folder: Folder,
    /// Where changes are made
    #[arg(long, default_value = "auto")]
    mode: Mode,
    #[command(flatten)]
    policy: Policy,
}

impl Access {
    fn open(self) -> Session {
        Session::new(&self.folder.vault, self.mode, self.policy)
    }
}

impl Folder {
    /// For the owner. A running app first saves what is being typed.
    async fn run<T: Send + 'static>(self, job: impl FnOnce(&Vault) -> ToolResult<T> + Send + 'static) -> ToolResult<T> {
        let session = Session::new(&self.vault, Mode::Auto, Policy::default());
        session.call("obsidian_status", Map::new(), "gatehouse", Stage::Plain).await?;
        session.vault?.thread.run(job).await
    }
}

pub fn main() -> ExitCode {
    let command = Command::parse();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime can be started");
    let outcome = runtime.block_on(run(command));
    // A read of standard input cannot be cancelled, and would hold the exit up.
    runtime.shutdown_background();
    match outcome {
        // A reader that has had enough, such as `head`, is no failure.
        Ok(text) => _ = std::io::stdout().write_all(text.as_bytes()),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

async fn run(command: Command) -> ToolResult<String> {
    match command {
        Command::Mcp { access, client_approves } => {
            super::mcp::serve(access.open(), client_approves).await.map_err(|error| ToolCode::Io.because(error))?;
            Ok(String::new())
        }
        Command::Call { tool, arguments, access } => {
            let outcome = call(&tool, arguments, access).await;
            outcome.map(|result| format!("{result}\n")).inspect_err(|error| println!("{}", json!({ "error": error })))
        }
        Command::Tools => Ok(format!("{:#}\n", json!(TOOLS.iter().map(super::mcp::describe).collect::<Vec<_>>()))),
        Command::History { vault, limit, json } => {
            let entries = vault.run(move |vault| block_on(latest_entries(vault, limit))).await?;
            Ok(if json { format!("{}\n", json!(entries)) } else { history_text(&entries) })
        }
        Command::Undo { id, vault, later_edits } => {
            vault.run(move |vault| block_on(undo(vault, id, later_edits))).await
        }
        Command::Setup { client, vault } => {
            let program = std::env::current_exe().map_err(|error| ToolCode::Io.because(error.to_string()))?;
            let vault = Session::new(&vault.vault, Mode::Fs, Policy::default()).vault?.path;
            Ok(instructions(client, &program.to_string_lossy(), &vault.to_string_lossy()))
        }
    }
}

async fn call(tool: &str, mut arguments: String, access: Access) -> ToolResult {
    if arguments == "-" {
        arguments = std::io::read_to_string(std::io::stdin())
            .map_err(|error| ToolCode::InvalidArgument.because(format!("arguments: {error}.")))?;
    }
    let arguments = crate::json::read("arguments", crate::text::without_bom(&arguments))?;
    access.open().call(tool, arguments, "on the command line", Stage::Plain).await
}

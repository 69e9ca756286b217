//! The command line.

use super::session::{Mode, Session};
use super::setup::{Client, snippet};
use super::vault::Vault;
use crate::agent::Stage;
use crate::agent::catalog::TOOLS;
use crate::agent::error::{ToolCode, ToolResult, refuse};
use crate::agent::policy::Policy;
use crate::gate::undoing::OnConflict;
use crate::undo::{JournalName, history};
use clap::{Args, Parser, ValueEnum};
use futures::executor::block_on;
use serde_json::{Map, Value, json};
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

#[derive(Clone, Copy, ValueEnum)]
enum LaterEdits {
    Keep,
    Overwrite,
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
            let unusable = |error: std::io::Error| {
                ToolCode::NotConfigured.because(format!("The vault's folder cannot be found: {}.", error.kind()))
            };
            let (program, vault) =
                (std::env::current_exe().map_err(unusable)?, dunce::canonicalize(vault.vault).map_err(unusable)?);
            let snippet_of = |client| snippet(client, &program.to_string_lossy(), &vault.to_string_lossy());
            let all = Client::value_variants()
                .iter()
                .map(|client| snippet_of(*client))
                .map(|(place, text)| format!("{place}:\n{text}\n"));
            Ok(client.map_or_else(|| all.collect::<Vec<_>>().join("\n"), |client| snippet_of(client).1 + "\n"))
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

async fn latest_entries(vault: &Vault, limit: usize) -> ToolResult<Vec<Value>> {
    let mut entries = Vec::new();
    for name in history::names(&*vault.disk).await?.iter().take(limit) {
        entries.push(history::describe(&*vault.disk, name).await);
    }
    Ok(entries)
}

fn history_text(entries: &[Value]) -> String {
    const MOST_CHANGES_SHOWN: usize = 10;
    // A journal is a file in the vault, and must not be able to steer the terminal.
    let text =
        |value: &Value| crate::text::with_invisibles_shown(value.as_str().unwrap_or_default()).replace('\n', " ");
    let mut lines = Vec::new();
    for entry in entries {
        let time =
            jiff::Timestamp::from_millisecond(entry["time"].as_f64().unwrap_or_default() as i64).unwrap_or_default();
        let time = time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M");
        let title = text(entry.get("title").unwrap_or(&entry["error"]["message"]));
        lines.push(format!(
            "{}  {time}  {title}{}",
            text(&entry["name"]),
            if entry["isUndone"] == true { " (undone)" } else { "" }
        ));
        let changes = entry["changes"].as_array().map_or(&[][..], Vec::as_slice);
        for change in changes.iter().take(MOST_CHANGES_SHOWN) {
            let to = change["to"].as_str().map(|_| format!(" to {}", text(&change["to"]))).unwrap_or_default();
            lines.push(format!("    {} {}{to}", text(&change["kind"]).replace('-', " "), text(&change["path"])));
        }
        lines
            .extend(changes.len().checked_sub(MOST_CHANGES_SHOWN + 1).map(|more| format!("    and {} more", more + 1)));
    }
    if lines.is_empty() { "Nothing has been changed yet.\n".to_owned() } else { lines.join("\n") + "\n" }
}

async fn undo(vault: &Vault, id: Option<String>, later_edits: Option<LaterEdits>) -> ToolResult<String> {
    let _lock = vault.disk.lock()?;
    let name = match id {
        Some(id) => JournalName::parse(&id)?,
        None => match history::last_run(&*vault.disk).await? {
            Some(name) => name,
            None => refuse!(NotFound, "There is nothing to undo."),
        },
    };
    let title = history::read(&*vault.disk, &name).await?.title;
    let mut undone = vault.gate.undo(&name, OnConflict::Ask).await?;
    if let (false, Some(choice)) = (undone.is_done, later_edits) {
        let choice = match choice {
            LaterEdits::Keep => OnConflict::Keep,
            LaterEdits::Overwrite => OnConflict::Overwrite { paths: undone.conflicts.into_iter().collect() },
        };
        undone = vault.gate.undo(&name, choice).await?;
    }
    if !undone.is_done {
        let paths: Vec<String> = undone.conflicts.iter().map(|path| crate::error::quoted(path)).collect();
        refuse!(
            Conflict,
            "Nothing was undone, because these have changed since: {}. Choose with --later-edits keep or overwrite.",
            paths.join(", ")
        );
    }
    Ok(format!("Undone: {}\n", crate::text::with_invisibles_shown(&title)))
}

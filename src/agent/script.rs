//! Runs an agent's script in the app's sandbox, with the agent's own reach and no way to write.

use super::Agent;
use super::catalog::RunScript;
use super::error::{ToolResult, refuse};
use crate::guard::path::VaultPath;
use crate::host::requests::{AgentRequest, Asks};
use crate::limits;
use serde::Deserialize;
use serde_json::{Value, json};

/// An answer has to fit into a model's context.
const MOST_RESULT_BYTES: usize = 1_000_000;
const LOGGED_LINES_IN_ERROR: usize = 20;

#[derive(Deserialize)]
struct Ending {
    status: String,
    code: Option<String>,
    json: Option<String>,
    message: Option<String>,
    line: Option<u32>,
    console: Vec<String>,
}

impl Agent<'_> {
    pub(super) async fn run_script(&self, RunScript { code }: RunScript) -> ToolResult {
        limits::SOURCE.check(code.len())?;
        self.approve_change("Run a script that can read the vault".to_owned(), Some([b"", code.as_bytes()])).await?;
        let time_limit_ms = self.gate.settings()?.execution_timeout_ms;
        let grants_key = &crate::json::write(&("agent", &self.call.policy.hide));
        self.gate.host.save_editors(&VaultPath::root()).await?;
        let request = AgentRequest::RunScript { run: self.run.id, source: &code, time_limit_ms, grants_key };
        let Ending { status, code: failure, json, message, line, console } =
            crate::json::read_from_host(&self.gate.host.ask(request.to_request()).await?.to_text())?;
        let place = line.map(|line| format!(" (line {line})")).unwrap_or_default();
        let logged = console[console.len().saturating_sub(LOGGED_LINES_IN_ERROR)..].iter();
        let message = logged.fold(message.unwrap_or_default(), |message, line| format!("{message}\nconsole: {line}"));
        match (json, status.as_str()) {
            (Some(json), _) if json.len() > MOST_RESULT_BYTES => {
                refuse!(TooLarge, "The script returned {} bytes, and {MOST_RESULT_BYTES} is the most.", json.len())
            }
            (Some(json), _) => Ok(json!({ "value": crate::json::read::<Value>("result", &json)?, "console": console })),
            (None, "timeout") => refuse!(Timeout, "{message}"),
            // Its message advises a header, which gives an agent's script nothing.
            (None, _) if failure.as_deref() == Some("missing-permission") => {
                refuse!(Denied, "The script failed{place}: an agent's script can only read the vault.")
            }
            (None, "cancelled") => refuse!(Aborted, "{message}"),
            (None, _) => refuse!(InvalidArgument, "The script failed{place}: {message}"),
        }
    }
}

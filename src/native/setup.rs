//! The snippets that connect common MCP clients.

use clap::ValueEnum;
use serde_json::json;

#[derive(Clone, Copy, ValueEnum)]
pub enum Client {
    ClaudeCode,
    ClaudeDesktop,
    Codex,
    Cursor,
    Vscode,
}

/// One client's snippet alone, or all with their headings.
pub fn instructions(client: Option<Client>, program: &str, vault: &str) -> String {
    if let Some(client) = client {
        return snippet(client, program, vault).1 + "\n";
    }
    let all = Client::value_variants().iter().map(|client| snippet(*client, program, vault));
    all.map(|(place, text)| format!("{place}:\n{text}\n")).collect::<Vec<_>>().join("\n")
}

/// A line that says where it goes, and the snippet.
fn snippet(client: Client, program: &str, vault: &str) -> (&'static str, String) {
    let args = ["mcp", "--vault", vault];
    let command = shlex::try_join(std::iter::once(program).chain(args)).unwrap_or_default();
    let config = |key: &str| format!("{:#}", json!({ key: { "gatehouse": { "command": program, "args": args } } }));
    match client {
        Client::ClaudeCode => ("Claude Code: run this", format!("claude mcp add gatehouse -- {command}")),
        Client::Codex => ("Codex: run this", format!("codex mcp add gatehouse -- {command}")),
        Client::ClaudeDesktop => ("Claude Desktop: add this to claude_desktop_config.json", config("mcpServers")),
        Client::Cursor => ("Cursor: add this to ~/.cursor/mcp.json", config("mcpServers")),
        Client::Vscode => ("VS Code: add this to .vscode/mcp.json", config("servers")),
    }
}

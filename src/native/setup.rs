//! The snippets that connect common MCP clients.

use serde_json::json;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Client {
    ClaudeCode,
    ClaudeDesktop,
    Codex,
    Cursor,
    Vscode,
}

/// A line that says where it goes, and the snippet.
pub fn snippet(client: Client, program: &str, vault: &str) -> (&'static str, String) {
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

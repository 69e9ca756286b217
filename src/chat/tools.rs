//! What is known of DSH's tools by their names. DSH itself says neither what they risk nor what they reach.

use crate::agent::catalog;
use serde::Serialize;

/// For the owner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Risk {
    Read,
    /// Only the conversation changes.
    Plan,
    Write,
    Delegate,
    Network,
    Run,
    Dangerous,
    Unknown,
}

/// For the guard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    /// Each path is checked as it is used.
    Files,
    /// The results are sifted.
    Search,
    /// It opens no file of its caller's choice.
    Nothing,
    /// A shell, a script (a workflow's can leave its `node:vm`), or anything unknown.
    Unchecked,
}

/// The calls of a subagent are judged one by one. A job's output is that of a command that was let through.
const TOOLS: [(Risk, Reach, &str); 11] = [
    (Risk::Read, Reach::Files, "read read_image present working_directory"),
    (Risk::Read, Reach::Search, "grep glob"),
    (Risk::Read, Reach::Nothing, "skill job_list job_output list_agents list_subagent_models get_goal schedule_list"),
    (Risk::Read, Reach::Unchecked, "lsp"),
    (Risk::Plan, Reach::Nothing, "ask_user_question todo_write exit_plan_mode structured_output obsidian_enable"),
    (Risk::Write, Reach::Files, "write edit str_replace_editor"),
    (
        Risk::Delegate,
        Reach::Nothing,
        "subagent subagent_fork send_message interrupt_agent create_goal update_goal schedule_create schedule_update \
         schedule_delete",
    ),
    (Risk::Delegate, Reach::Unchecked, "workflow"),
    (Risk::Network, Reach::Nothing, "web_fetch web_search"),
    (Risk::Run, Reach::Nothing, "job_kill"),
    (Risk::Run, Reach::Unchecked, "bash pwsh run_code"),
];

fn find(tool: &str) -> Option<(Risk, Reach, &str)> {
    TOOLS.into_iter().find(|(_, _, names)| names.split(' ').any(|name| name == tool))
}

pub fn reach(tool: &str) -> Reach {
    find(tool).map_or(Reach::Unchecked, |(_, reach, _)| reach)
}

pub fn risk(tool: &str) -> Risk {
    match (find(tool), catalog::find(tool).map(|tool| tool.risk)) {
        (Some((risk, ..)), _) => risk,
        (_, Ok(catalog::Risk::Read)) => Risk::Read,
        (_, Ok(catalog::Risk::Write)) => Risk::Write,
        (_, Ok(catalog::Risk::Dangerous)) => Risk::Dangerous,
        (_, Err(_)) => Risk::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_that_is_not_known_is_not_called_safe() {
        let risks = ["grep", "obsidian_read", "obsidian_delete", "mcp__x__read"].map(risk);
        assert_eq!(risks, [Risk::Read, Risk::Read, Risk::Dangerous, Risk::Unknown]);
    }
}

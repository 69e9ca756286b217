//! One thing in a conversation, and what the sidebar is told of it.

use crate::chat::call::{Before, Call, Details};
use crate::chat::places::Place;
use crate::chat::tools;
use crate::output::markdown::{FindFile, growing::Growing};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    User { text: String, attachments: Vec<String> },
    Prose(Prose),
    Tool(Tool),
    End { turn: u64, ending: Ending },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prose {
    pub text: String,
    pub is_reasoning: bool,
    pub is_growing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tool {
    pub call: Call,
    pub progress: Progress,
    pub output: String,
    /// The changed parts of a file, each as it was and as it is.
    pub hunks: Vec<[String; 2]>,
    pub workflow_run: Option<String>,
    pub workers: Vec<Worker>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    Running,
    Done,
    Failed,
    /// By the permission mode. The model usually asks next.
    Blocked,
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Worker {
    #[serde(skip)]
    pub number: u64,
    #[serde(skip)]
    pub session: String,
    pub label: String,
    pub phase: String,
    pub progress: Progress,
    /// What it did last.
    pub activity: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "message", rename_all = "lowercase")]
pub enum Ending {
    Completed,
    Cut(&'static str),
    Failed(String),
}

impl Ending {
    pub fn read(reason: &Value) -> Self {
        let error = &reason["error"];
        match (reason["kind"].as_str(), error["code"].as_str()) {
            (Some("completed"), _) => Self::Completed,
            (Some("aborted"), _) => Self::Cut("This reply was stopped before its end."),
            (Some("interrupted"), _) => Self::Cut("This reply was cut off when DSH stopped. Send a message to go on."),
            (Some("max-tokens"), _) => Self::Cut("This reply reached the model's limit of length."),
            (Some("blocked"), _) => Self::Failed("DSH did not run this message. The chat may be archived.".to_owned()),
            (_, Some("MISSING_CREDENTIAL")) => {
                Self::Failed("DSH has no API key. Enter one, and send again.".to_owned())
            }
            (_, Some("AUTH")) => {
                Self::Failed("The provider refused the API key. Enter another, and send again.".to_owned())
            }
            _ => Self::Failed(crate::chat::protocol::failure(error).message),
        }
    }
}

impl Item {
    pub fn describe(&self, drawn: &mut Growing, place: Place, find: FindFile) -> Value {
        match self {
            Self::User { text, attachments } => json!({ "kind": "user", "text": text, "attachments": attachments }),
            Self::Prose(Prose { text, is_reasoning, is_growing }) => json!({
                "kind": if *is_reasoning { "reasoning" } else { "reply" },
                "isGrowing": is_growing,
                "redraw": if *is_growing { drawn.grown(text, find) } else { drawn.ended(text, find) },
            }),
            Self::Tool(Tool { call, progress, workers, .. }) => json!({
                "kind": "tool",
                "tool": call.tool,
                "summary": call.summary(place),
                "note": call.file().and_then(find),
                "risk": tools::risk(&call.tool),
                "progress": progress,
                "workers": workers,
            }),
            Self::End { turn, ending } => json!({ "kind": "end", "turn": turn, "ending": ending }),
        }
    }
}

impl Tool {
    pub fn details(&self) -> Details {
        if self.hunks.is_empty() {
            return self.call.details(&Before::Unknown);
        }
        let hunks: Vec<_> = self.hunks.iter().map(|[before, after]| crate::diff::lines(before, after)).collect();
        let gap = crate::diff::Line { kind: crate::diff::Kind::Gap, text: String::new() };
        Details { diff: hunks.join(&gap), ..Default::default() }
    }
}

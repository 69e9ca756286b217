//! Whether a tool call may run unasked.

use crate::agent::catalog;
use crate::chat::guidance;
use crate::chat::tools::{self, Reach};
use crate::store::settings::Settings;
use crate::text::with_invisibles_shown;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolUse {
    pub name: String,
    /// The session's own mode, not one that the call asks for.
    pub sandbox: Option<String>,
    /// Another plugin gives its tools the same names as the bundle's, and they do not pass the gate.
    pub has_bundle: bool,
    pub script: Option<String>,
}

impl ToolUse {
    pub fn reach(&self) -> Reach {
        let passes_the_gate = self.has_bundle && catalog::find(&self.name).is_ok();
        let only_delegates = self.name == "workflow" && self.script.as_deref().is_some_and(guidance::is_our_script);
        if passes_the_gate || only_delegates { Reach::Nothing } else { tools::reach(&self.name) }
    }

    /// The model may come to read this, so it names no folder.
    pub fn reason_to_ask(&self, settings: &Settings) -> Option<String> {
        let is_free = self.sandbox.as_deref() == Some("danger-full-access")
            && settings.hidden_folders.is_empty()
            && settings.read_only_folders.is_empty();
        (self.reach() == Reach::Unchecked && !is_free).then(|| {
            let tool = with_invisibles_shown(&self.name);
            format!(
                "Gatehouse cannot check or undo what this {tool} call does. It could reach hidden and read-only \
                 folders, and other plugins' keys."
            )
        })
    }
}

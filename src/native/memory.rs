//! What one agent has seen and done, so that it cannot overwrite a change that it has not seen, or undo another's.

use crate::access::lookup::normalized;
use crate::agent::error::{ToolCode, ToolResult, refuse};
use crate::agent::{Call, NO_FILE};
use crate::guard::path::{is_within, moved};
use serde_json::{Map, Value};
use std::collections::HashMap;

#[derive(Default)]
pub struct Memory {
    /// The revision in which the agent knows each file, or null for one that it found missing.
    seen: HashMap<String, Value>,
    /// The arguments for an inline edit of what `obsidian_active` last reported.
    selection: Map<String, Value>,
    own_changes: Vec<OwnChange>,
}

struct OwnChange {
    id: Value,
    /// A file, and the revision in which the agent knew it before.
    knew: Option<(String, Option<Value>)>,
}

fn path_in(fields: &Value) -> Option<String> {
    fields["path"].as_str().map(normalized)
}

impl Memory {
    /// Fills in what the agent left out.
    pub fn complete(&self, tool: &str, call: &mut Call) -> ToolResult<()> {
        let arguments = &mut call.arguments;
        arguments.retain(|_, value| !value.is_null());
        match tool {
            "write" | "delete" => {
                if let Some(revision) =
                    arguments.get("path").and_then(Value::as_str).and_then(|path| self.seen.get(&normalized(path)))
                {
                    arguments.entry("if_match").or_insert_with(|| revision.as_str().unwrap_or(NO_FILE).into());
                }
            }
            "inline_edit" => {
                let has_range = arguments.contains_key("from");
                for (key, value) in self.selection.iter().filter(|(key, _)| !(has_range && *key == "to")) {
                    arguments.entry(key).or_insert_with(|| value.clone());
                }
            }
            "undo" => {
                match self.own_changes.iter().rfind(|change| arguments.get("id").is_none_or(|id| *id == change.id)) {
                    Some(change) => _ = arguments.insert("id".to_owned(), change.id.clone()),
                    None => refuse!(
                        NotFound,
                        "You have made no such change in this session. The owner can run: gatehouse undo"
                    ),
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn learn(&mut self, tool: &str, call: &Call, outcome: &ToolResult) {
        let result = match outcome {
            Ok(result) => result,
            // With a heading, it may be only the heading that is missing.
            Err(error)
                if error.code == ToolCode::NotFound && tool == "read" && !call.arguments.contains_key("heading") =>
            {
                return self.seen.extend(call.paths().map(|path| (normalized(path), Value::Null)));
            }
            Err(_) => return,
        };
        let knew = path_in(result).map(|path| (path.clone(), self.seen.get(&path).cloned()));
        match tool {
            "read" | "write" => self.see(result),
            "read_many" => result["files"].as_array().into_iter().flatten().for_each(|file| self.see(file)),
            "active" => {
                self.select(result);
                if result["content"].is_string() {
                    self.see(result);
                }
            }
            "inline_edit" => self.selection.clear(),
            "delete" | "move" | "copy" => self.follow(tool, call),
            "undo" => {
                let undone = self.own_changes.iter().position(|change| change.id == result["id"]);
                if let Some((path, revision)) = undone.and_then(|index| self.own_changes.remove(index).knew) {
                    self.seen.remove(&path);
                    self.seen.extend(revision.map(|revision| (path, revision)));
                }
            }
            // A small edit on top of what it knew leaves it knowing the file.
            _ if knew.as_ref().is_some_and(|(_, revision)| revision.as_ref() == Some(&result["previousRevision"])) => {
                self.see(result)
            }
            _ => {}
        }
        self.own_changes.extend(result.get("undoId").map(|id| OwnChange { id: id.clone(), knew }));
    }

    fn see(&mut self, file: &Value) {
        let is_missing = file["error"].as_str().is_some_and(|error| error.starts_with("NOT_FOUND"));
        self.seen.extend(path_in(file).zip(file.get("revision").cloned().or(is_missing.then_some(Value::Null))));
    }

    /// What the agent knew of a file goes where the file goes.
    fn follow(&mut self, tool: &str, call: &Call) {
        let paths: Vec<String> = call.paths().map(normalized).collect();
        let carried: Vec<(String, Value)> = match &paths[..] {
            [from, to] if tool == "move" => {
                let moving = self.seen.iter().filter(|(path, _)| is_within(path, from));
                moving.map(|(path, revision)| (moved(path, from, to), revision.clone())).collect()
            }
            _ => Vec::new(),
        };
        let changed = &paths[usize::from(tool == "copy")..];
        self.seen.retain(|path, _| !changed.iter().any(|folder| is_within(path, folder)));
        self.seen.extend(carried);
    }

    fn select(&mut self, active: &Value) {
        let end = |key: &str| active["selection"].get(key).unwrap_or(&active["cursor"]["offset"]).clone();
        let fields = [
            ("path", active["path"].clone()),
            ("if_match", active["revision"].clone()),
            ("from", end("from")),
            ("to", end("to")),
        ];
        self.selection = fields
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key.to_owned(), value))
            .collect();
    }
}

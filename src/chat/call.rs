//! A call of one of DSH's tools, as the owner is shown it.

use super::places::Place;
use super::protocol::{Lenient, clipped};
use crate::diff;
use crate::text::with_invisibles_shown;
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub tool: String,
    pub arguments: Value,
}

/// A call in full. Nothing of it is left out, since the owner may be approving it.
#[derive(Default, Serialize)]
pub struct Details {
    pub input: String,
    pub diff: Vec<diff::Line>,
    pub remark: Option<&'static str>,
}

/// What a file held before a change.
pub enum Before {
    Text(String),
    Missing,
    Unknown,
}

impl Call {
    pub fn read(call: &Value) -> Self {
        let given = call["arguments"].text();
        let arguments = crate::json::read_from_host(given).unwrap_or_else(|_| given.into());
        Self { tool: call["name"].text().to_owned(), arguments }
    }

    pub fn file(&self) -> Option<&str> {
        self.arguments["file_path"].as_str()
    }

    pub fn changed_file(&self) -> Option<&str> {
        self.file().filter(|_| matches!(&*self.tool, "edit" | "write"))
    }

    /// One line.
    pub fn summary(&self, place: Place) -> String {
        let arguments = &self.arguments;
        let telling = ["command", "pattern", "query", "url", "path", "description", "name"].map(|key| &arguments[key]);
        let nested =
            [&arguments["meta"]["description"], &arguments["queries"][0], &arguments["questions"][0]["question"]];
        let other = || telling.into_iter().chain(nested).find_map(Value::as_str).unwrap_or_default().to_owned();
        let text = self.file().map_or_else(other, |path| place.shown(path));
        with_invisibles_shown(&clipped(&text, 300)).replace('\n', " ")
    }

    pub fn details(&self, before: &Before) -> Details {
        let text = |key: &str| self.arguments[key].text();
        let compared = |before: &str, after: &str, remark| {
            let mut diff = diff::lines(before, after);
            diff.iter_mut().for_each(|line| line.text = with_invisibles_shown(&line.text));
            let remark = if diff.is_empty() { Some("No line changes, other than in its ending.") } else { remark };
            Details { input: String::new(), diff, remark }
        };
        // DSH matches whatever the line endings are.
        let with_lf = |text: &str| text.replace("\r\n", "\n");
        let (old, new, replaces_all) =
            (&with_lf(text("old_string")), text("new_string"), self.arguments["replace_all"] == true);
        match (&*self.tool, before) {
            ("write", Before::Text(before)) => compared(before, text("content"), None),
            ("write", Before::Missing) => compared("", text("content"), Some("A new file.")),
            ("write", Before::Unknown) => compared("", text("content"), Some("This replaces whatever the file held.")),
            ("edit", Before::Text(before)) if !old.is_empty() && with_lf(before).contains(old) => {
                compared(before, &with_lf(before).replacen(old, new, if replaces_all { usize::MAX } else { 1 }), None)
            }
            ("edit", _) => compared(old, new, replaces_all.then_some("Wherever it occurs in the file.")),
            _ => Details { input: with_invisibles_shown(&self.spelled_out()), ..Details::default() },
        }
    }

    fn spelled_out(&self) -> String {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let Some(arguments) = self.arguments.as_object() else { return plain(&self.arguments) };
        // DSH repeats the last two in its reason for asking.
        let is_said_elsewhere = |key: &str| matches!(key, "command" | "sandbox_permissions" | "justification");
        let others = arguments.iter().filter(|(key, _)| !is_said_elsewhere(key));
        let others: Vec<_> = others.map(|(key, value)| format!("{key}: {}", plain(value))).collect();
        let parts =
            arguments.get("command").map(plain).into_iter().chain((!others.is_empty()).then(|| others.join("\n")));
        parts.collect::<Vec<_>>().join("\n\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn shown(tool: &str, arguments: Value, before: Before) -> String {
        let Details { input, diff, .. } = Call { tool: tool.to_owned(), arguments }.details(&before);
        input
            + &diff
                .iter()
                .map(|line| [" ", "+", "-", "…"][line.kind as usize].to_owned() + &line.text)
                .collect::<String>()
    }

    #[test]
    fn a_change_shows_as_the_lines_that_it_would_change() {
        let list = || Before::Text("a\r\nx pears\r\npears\r\n".to_owned());
        let edit = |all| json!({ "old_string": "pears", "new_string": "$&", "replace_all": all });
        assert_eq!(shown("edit", edit(false), list()), " a-x pears+x $& pears");
        assert_eq!(shown("edit", edit(true), list()), " a-x pears-pears+x $&+$&");
        assert_eq!(shown("edit", edit(false), Before::Unknown), "-pears+$&");
        let two_lines = json!({ "old_string": "a\nx", "new_string": "a\ny" });
        assert_eq!(shown("edit", two_lines, list()), " a-x pears+y pears pears");
        assert_eq!(shown("write", json!({ "content": "a\n" }), list()), " a-x pears-pears");
    }

    #[test]
    fn a_command_shows_whole_with_what_could_disguise_it() {
        let arguments = json!({ "workdir": "/", "command": "ls\u{202e}\nrm x" });
        assert_eq!(shown("bash", arguments, Before::Unknown), "ls‹U+202E›\nrm x\n\nworkdir: /");
    }
}

//! A reply on its way into a note.

use crate::guard::code;
use crate::text::{byte_offset, line_ending, lines};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Insertion {
    path: String,
    note: String,
    /// The editor's offset. The reading view has none, and there the reply becomes the note's last paragraph.
    cursor: Option<usize>,
    reply: String,
}

#[derive(Serialize)]
pub struct Plan {
    added: String,
    /// What the note would gain that another plugin runs.
    code: Option<String>,
}

impl Insertion {
    pub fn plan(self) -> Plan {
        let Self { path, note, cursor, reply } = self;
        let added = if cursor.is_some() || note.is_empty() {
            reply
        } else {
            let gap = if note.ends_with('\n') { "\n" } else { "\n\n" };
            lines(&format!("{gap}{reply}\n")).collect::<Vec<_>>().join(line_ending(&note))
        };
        let (head, tail) = note.split_at(cursor.and_then(|at| byte_offset(&note, at)).unwrap_or(note.len()));
        let code = code::gained(Some((&path, note.as_bytes())), (&path, [head, &added, tail].concat().as_bytes()));
        Plan { added, code }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(note: &str, cursor: Option<usize>, reply: &str) -> Plan {
        Insertion { path: "a.md".into(), note: note.into(), cursor, reply: reply.into() }.plan()
    }

    #[test]
    fn at_the_end_a_reply_is_a_paragraph_with_the_notes_line_ending() {
        let added = ["", "a", "a\r\n"].map(|note| plan(note, None, "b\nc").added);
        assert_eq!(added, ["b\nc", "\n\nb\nc\n", "\r\nb\r\nc\r\n"]);
    }

    #[test]
    fn code_is_looked_for_where_the_editor_will_put_the_reply() {
        for note in ["茶\n\n```\nx\n```\n", "\u{feff}茶\r\n\r\n```\r\nx\r\n```\r\n"] {
            assert!(plan(note, Some(6), "dataviewjs").code.is_some(), "{note}");
        }
    }
}

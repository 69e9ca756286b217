//! The active editor. Lines and columns count from 0.

use super::arguments::arguments;
use crate::access::editor::{Command, Pos, Range, Selection, Side};
use crate::gate::answer::Answer;
use crate::host::Parcel;
use crate::permission::builtin;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Serialize, Deserialize)]
struct Offset(Option<f64>);

arguments! { Offset => "number | null", }

fn value(parcel: Parcel) -> Answer {
    Answer::parsed_under("value", parcel)
}

fn ok((): ()) -> Answer {
    Answer::ok()
}

methods! {
    editor: EditorRead {
        /// The whole text, with what is not yet saved.
        editor.getValue() -> "{ value: string }" { value(editor.get("getValue", json!([])).await?) }
        /// The selected text.
        editor.getSelection() -> "{ value: string }" { value(editor.get("getSelection", json!([])).await?) }
        /// One line. Lines and columns count from 0.
        editor.getLine(line: u32) -> "{ value: string }" { value(editor.get("getLine", json!([line])).await?) }
        /// The text between two positions.
        editor.getRange(from: Pos, to: Pos) -> "{ value: string }" { value(editor.get("getRange", json!([from, to])).await?) }
        /// How many lines there are.
        editor.lineCount() -> "{ value: number }" { value(editor.get("lineCount", json!([])).await?) }
        /// The number of the last line.
        editor.lastLine() -> "{ value: number }" { value(editor.get("lastLine", json!([])).await?) }
        /// A position as a count of characters from the start.
        editor.posToOffset(pos: Pos) -> "{ value: number }" { value(editor.get("posToOffset", json!([pos])).await?) }
        /// A count of characters from the start as a position.
        editor.offsetToPos(offset: u32) -> "Pos" { Answer::parsed(editor.get("offsetToPos", json!([offset])).await?) }
        /// Whether the editor has the keyboard.
        editor.hasFocus() -> "{ value: boolean }" { value(editor.get("hasFocus", json!([])).await?) }
        /// The cursor, or one end of the selection.
        editor.getCursor(side: Option<Side>) -> "Pos" { Answer::parsed(editor.get("getCursor", json!([side])).await?) }
        /// All selections.
        editor.listSelections() -> "{ selections: Selection[] }" {
            Answer::parsed_under("selections", editor.get("listSelections", json!([])).await?)
        }
        /// How far the editor is scrolled, in pixels.
        editor.getScrollInfo() -> "{ value: { top: number; left: number } }" {
            value(editor.get("getScrollInfo", json!([])).await?)
        }
        /// The word at a position.
        editor.wordAt(pos: Pos) -> "{ value: Range | null }" { value(editor.get("wordAt", json!([pos])).await?) }
    }

    editor: EditorWrite {
        /// Replaces the whole text.
        editor.setValue(content: String) -> "Ok" { ok(editor.write("setValue", json!([content])).await?) }
        /// Replaces one line.
        editor.setLine(line: u32, text: String) -> "Ok" { ok(editor.write("setLine", json!([line, text])).await?) }
        /// Replaces each selection, or inserts at the cursor.
        editor.replaceSelection(text: String, origin: Option<String>) -> "Ok" {
            ok(editor.write("replaceSelection", json!([text, origin])).await?)
        }
        /// Replaces the text between two positions, or inserts at one.
        editor.replaceRange(text: String, from: Pos, to: Option<Pos>, origin: Option<String>) -> "Ok" {
            ok(editor.write("replaceRange", json!([text, from, to, origin])).await?)
        }
        /// Takes back the editor's last change.
        editor.undo() -> "Ok" { ok(editor.write("undo", json!([])).await?) }
        /// Makes that change again.
        editor.redo() -> "Ok" { ok(editor.write("redo", json!([])).await?) }
        /// Runs one of the editor's own commands.
        editor.exec(command: Command) -> "Ok" {
            let args = json!([command]);
            if command.changes_text() { ok(editor.write("exec", args).await?) } else { ok(editor.steer("exec", args).await?) }
        }
        /// Moves the cursor.
        editor.setCursor(pos: Pos) -> "Ok" { ok(editor.steer("setCursor", json!([pos])).await?) }
        /// Selects from `anchor` to `head`.
        editor.setSelection(anchor: Pos, head: Option<Pos>) -> "Ok" { ok(editor.steer("setSelection", json!([anchor, head])).await?) }
        /// Sets several selections. `main` is an index among them.
        editor.setSelections(selections: Vec<Selection>, main: Option<u32>) -> "Ok" {
            ok(editor.steer("setSelections", json!([selections, main])).await?)
        }
        /// Scrolls to a place, in pixels. `null` leaves that direction as it is.
        editor.scrollTo(x: Option<Offset>, y: Option<Offset>) -> "Ok" { ok(editor.steer("scrollTo", json!([x, y])).await?) }
        /// Scrolls until a range shows.
        editor.scrollIntoView(range: Range, center: Option<bool>) -> "Ok" {
            ok(editor.steer("scrollIntoView", json!([range, center])).await?)
        }
        /// Gives the editor the keyboard.
        editor.focus() -> "Ok" { ok(editor.steer("focus", json!([])).await?) }
        /// Takes the keyboard from the editor.
        editor.blur() -> "Ok" { ok(editor.steer("blur", json!([])).await?) }
    }
}

//! Writing a note must not mean running code: this finds what a write adds for runners that have no sandbox.
//!
//! Obsidian's Markdown parsers differ from each other and from ours, so no parser decides what is code. Every marker
//! counts wherever it stands, with all the text that it could reach, and a write may only keep or drop such pieces.

mod cover;
mod fences;
mod markers;

use super::path::effective_extension;
use cover::Covers;
use serde_json::Value;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// What plugins load as scripts, and what the system runs when a link to it is opened.
const PROGRAMS: &str = "js cjs mjs jsx ts cts mts tsx coffee wasm node py pyw rb pl lua php sh bash zsh fish command \
    applescript scpt ps1 psm1 bat cmd vbs vbe jse wsf hta exe com scr msi lnk jar desktop appimage";

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Program,
    Markdown,
    Canvas,
}

fn file_kind(path: &str) -> Option<FileKind> {
    match effective_extension(path).as_str() {
        "md" | "markdown" | "mdx" => Some(FileKind::Markdown),
        "canvas" => Some(FileKind::Canvas),
        extension => PROGRAMS.split(' ').any(|program| program == extension).then_some(FileKind::Program),
    }
}

/// False where no content could be code, so that [`gained`] need not be asked.
pub fn depends_on_content(path: &str) -> bool {
    file_kind(path).is_some()
}

/// Whether Markdown holds any marker of code at all.
pub fn has_trigger(text: &str) -> bool {
    !markers::find(text).is_empty()
}

/// Whether these whole lines of a Markdown file hold nothing that code could start with. A note that is made of such
/// lines has gained no code, so a change to one that was plain is judged by the changed lines alone.
pub fn is_plain(path: &str, lines: &[u8]) -> bool {
    file_kind(path) == Some(FileKind::Markdown) && markers::is_plain(&decoded(lines))
}

/// Names the code that the file `after` has, and that the file `before` had not. Each is a path and its content.
pub fn gained(before: Option<(&str, &[u8])>, (path, content): (&str, &[u8])) -> Option<String> {
    let kind = file_kind(path)?;
    if kind == FileKind::Program {
        let extension = effective_extension(path);
        let is_kept_or_emptied = |(old_path, old): (&str, &[u8])| {
            effective_extension(old_path) == extension && (old == content || content.trim_ascii().is_empty())
        };
        return (!before.is_some_and(is_kept_or_emptied)).then(|| format!("a .{extension} file"));
    }
    let after = pieces(kind, content);
    if after.is_empty() {
        return None;
    }
    let mut had = BTreeMap::<Piece, usize>::new();
    if let Some((_, old)) = before.filter(|(old_path, _)| file_kind(old_path) == Some(kind)) {
        pieces(kind, old).into_iter().for_each(|piece| *had.entry(piece).or_default() += 1);
    }
    let mut take = |piece: &Piece| had.get_mut(piece).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    // Code that was in the open may be covered up, but covered code must stay covered in the same way.
    let is_new = |piece: &Piece| !take(piece) && !take(&Piece { cover: None, ..piece.clone() });
    after.into_iter().find(is_new).map(|piece| piece.name)
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    name: String,
    source: String,
    /// A fingerprint of whatever may keep it from running, such as a comment or an outer fence.
    cover: Option<u128>,
}

fn decoded(content: &[u8]) -> Cow<'_, str> {
    // The strict check is much quicker.
    str::from_utf8(content).map_or_else(|_| String::from_utf8_lossy(content), Into::into)
}

fn pieces(kind: FileKind, content: &[u8]) -> Vec<Piece> {
    let text = decoded(content);
    let text = crate::text::without_bom(&text);
    if kind == FileKind::Markdown {
        return markdown_pieces(text);
    }
    match serde_json::from_str(text) {
        Ok(canvas) => canvas_pieces(&canvas, false),
        // JavaScript reads JSON that we refuse, such as very deep nesting, and an escape could spell any marker.
        Err(_) if text.contains('\\') || has_trigger(text) => {
            vec![Piece { name: "a malformed canvas that may hold code".into(), source: text.into(), cover: None }]
        }
        Err(_) => Vec::new(),
    }
}

fn canvas_pieces(value: &Value, is_card_text: bool) -> Vec<Piece> {
    match value {
        Value::String(text) if is_card_text => markdown_pieces(text),
        Value::String(text) => markdown_pieces(text).into_iter().map(|it| Piece { cover: Some(0), ..it }).collect(),
        Value::Array(items) => items.iter().flat_map(|item| canvas_pieces(item, false)).collect(),
        Value::Object(entries) => entries.iter().flat_map(|(key, value)| canvas_pieces(value, key == "text")).collect(),
        _ => Vec::new(),
    }
}

fn markdown_pieces(note: &str) -> Vec<Piece> {
    let covers = std::cell::LazyCell::new(|| Covers::of(note));
    let mut pieces = Vec::new();
    // Templater joins its statements into one program, where dropping or moving one changes what the others do.
    let mut statements: Option<Piece> = None;
    for marked in markers::find(note) {
        let source = note[marked.bytes.clone()].replace("\r\n", "\n");
        let cover = marked.opening.and_then(|(opening, at)| covers.over(opening, at));
        let piece = Piece { name: marked.name, source, cover };
        match (markers::is_templater_statement(&piece.source), &mut statements) {
            (true, Some(program)) => program.source.push_str(&piece.source),
            (true, None) => statements = Some(piece),
            (false, _) => pieces.push(piece),
        }
    }
    pieces.extend(statements);
    pieces
}

#[cfg(test)]
mod tests;

//! Markdown to put in a note. There Obsidian and every plugin will read it, so nothing in it may run.

mod fences;
mod rich;
#[cfg(test)]
mod tests;
mod text;

pub use rich::{html, line, markdown};
pub use text::{escaped, fenced, table, wikilink};

/// Invisible. It parts a trigger of another plugin in code, where Markdown has no escapes.
const WORD_JOINER: &str = "\u{2060}";

/// Templater finds its tags anywhere in a file, even in fences.
fn without_template_tags(text: &str) -> String {
    text.replace("<%", &format!("<{WORD_JOINER}%"))
}

/// Dataview runs code spans and blocks that start like this.
fn starts_a_query(code: &str) -> bool {
    let code = code.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    code.starts_with('=') || code.starts_with("$=")
}

//! List items, and the `[x]` marker that makes a task of one.

use super::{Renderer, Token};
use crate::{error::Result, output::anchors};
use pulldown_cmark::{Event, Tag};

impl Renderer<'_> {
    pub(super) fn open_item(&mut self) -> Result<()> {
        let is_loose = matches!(self.rest.first(), Some(Token::Event(Event::Start(Tag::Paragraph))));
        let task = match self.rest.get(usize::from(is_loose)) {
            Some(Token::Prose(text)) => task_marker(text),
            _ => None,
        };
        let Some((status, text)) = task else {
            self.open("li", "");
            return Ok(());
        };
        self.rest = &self.rest[1 + usize::from(is_loose)..];
        self.markup.set_attributes(" class=\"contains-task-list\"");
        self.open("li", &anchors::task_item(status));
        if is_loose {
            self.open("p", "");
        }
        // It stands for no line of a note.
        self.markup.own_html(&anchors::checkbox(status, " disabled"));
        self.prose(text)
    }
}

/// The status in `[x] text`, and the text. Any one character is a status.
fn task_marker(text: &str) -> Option<(char, &str)> {
    let mut letters = text.strip_prefix('[')?.chars();
    let status = letters.next()?;
    let rest = letters.as_str().strip_prefix(']')?;
    (rest.is_empty() || rest.starts_with([' ', '\t'])).then(|| (status, rest.trim_start()))
}

//! Quotations, and the `[!kind]` marker that makes a callout of one.

use super::{Renderer, Token};
use crate::{error::Result, output::markup::attribute};
use pulldown_cmark::{Event, Tag};

/// The title that is being written. It ends with the first line of the callout.
pub struct Title {
    /// The depth of markup inside the callout.
    depth: usize,
    open_tokens: usize,
    folds: bool,
}

impl Renderer<'_> {
    pub(super) fn open_quotation(&mut self) -> Result<()> {
        let callout = match self.rest {
            [Token::Event(Event::Start(Tag::Paragraph)), Token::Prose(text), ..] => Callout::parse(text),
            _ => None,
        };
        let Some(callout) = callout else {
            self.open("blockquote", "");
            return Ok(());
        };
        self.rest = &self.rest[2..];
        self.open("div", &callout.attributes());
        let depth = self.markup.depth();
        self.open("div", " class=\"callout-title\"");
        self.markup.keep_whole();
        self.markup.own_html("<div class=\"callout-icon\"></div>");
        self.markup.open("div", " class=\"callout-title-inner\"");
        self.title = Some(Title { depth, open_tokens: self.depths.len(), folds: callout.fold.is_some() });
        let ends_line = matches!(self.rest, [Token::Event(Event::SoftBreak | Event::HardBreak | Event::End(_)), ..]);
        if callout.title.is_empty() && ends_line {
            self.markup.text(&callout.default_title());
        }
        self.prose(callout.title)
    }

    /// A line break inside emphasis or a link does not end the title.
    pub(super) fn is_directly_in_callout_title(&self) -> bool {
        self.title.as_ref().is_some_and(|title| title.open_tokens == self.depths.len())
    }

    pub(super) fn end_callout_title(&mut self, has_content: bool) {
        let Some(title) = self.title.take() else { return };
        self.depths.pop();
        self.markup.close_to(title.depth + 1);
        if title.folds {
            self.markup.own_html("<div class=\"callout-fold\"></div>");
        }
        self.markup.close_to(title.depth);
        if has_content {
            self.markup.open("div", " class=\"callout-content\"");
        }
        self.starts_block = true;
    }
}

struct Callout<'a> {
    kind: String,
    metadata: &'a str,
    /// `+` starts open and `-` starts folded.
    fold: Option<char>,
    /// As much of the title as is plain text.
    title: &'a str,
}

impl<'a> Callout<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (name, rest) = text.strip_prefix("[!")?.split_once(']').filter(|(name, _)| name.len() <= 100)?;
        let (kind, metadata) = name.split_once('|').unwrap_or((name, ""));
        let fold = rest.chars().next().filter(|mark| matches!(mark, '+' | '-'));
        let title = rest[usize::from(fold.is_some())..].trim_start();
        let kind = kind.trim().to_lowercase().replace(' ', "-");
        (!kind.is_empty()).then_some(Self { kind, metadata, fold, title })
    }

    fn attributes(&self) -> String {
        let (class, fold) = match self.fold {
            Some('-') => ("callout is-collapsible is-collapsed", "-"),
            Some(_) => ("callout is-collapsible", "+"),
            None => ("callout", ""),
        };
        let data =
            [("data-callout", &*self.kind), ("data-callout-metadata", self.metadata), ("data-callout-fold", fold)];
        attribute("class", class) + &data.map(|(name, value)| attribute(name, value)).concat()
    }

    fn default_title(&self) -> String {
        let mut letters = self.kind.chars().map(|letter| if letter == '-' { ' ' } else { letter });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

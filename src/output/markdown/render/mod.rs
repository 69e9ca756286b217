//! Writes tokens as HTML. It keeps its own stack, so nesting cannot overflow the real one.

mod callouts;
mod footnotes;
mod items;
mod links;
mod tables;

use super::{Remote, prose, raw_html, tokens::Token};
use crate::error::Result;
use crate::output::Output;
use crate::output::markup::{Markup, attribute};
use footnotes::Footnotes;
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
use std::mem;
use tables::Table;

/// HTML that is never closed holds up a cut only until the slice is this many times full.
const PATIENCE_WITH_OPEN_HTML: usize = 10;

type Tokens<'a> = &'a [Token<'a>];

pub struct Renderer<'a> {
    remote: Remote,
    markup: &'a mut Markup,
    output: &'a mut Output,
    /// The tokens not yet written.
    rest: Tokens<'a>,
    /// For each open token, the depth of markup to close back to.
    depths: Vec<usize>,
    open_links: usize,
    open_html: usize,
    in_code_block: bool,
    starts_word: bool,
    /// Nothing is in the current block yet, so a cut would leave it empty.
    starts_block: bool,
    title: Option<callouts::Title>,
    table: Table,
    footnotes: Footnotes<'a>,
}

impl<'a> Renderer<'a> {
    pub fn new(remote: Remote, markup: &'a mut Markup, output: &'a mut Output) -> Self {
        Self {
            remote,
            markup,
            output,
            rest: &[],
            depths: Vec::new(),
            open_links: 0,
            open_html: 0,
            in_code_block: false,
            starts_word: true,
            starts_block: true,
            title: None,
            table: Table::default(),
            footnotes: Footnotes::default(),
        }
    }

    pub fn document(&mut self, tokens: Tokens<'a>) -> Result<()> {
        self.fragment(tokens)?;
        self.list_footnotes()
    }

    pub fn fragment(&mut self, tokens: Tokens<'a>) -> Result<()> {
        self.rest = tokens;
        while let Some(token) = self.rest.split_off_first() {
            if !token.is_end() {
                self.cut_overlong_line()?;
            }
            match token {
                Token::Prose(text) => self.prose(text)?,
                Token::HighlightStart => self.open("mark", ""),
                Token::HighlightEnd => self.close(),
                Token::LongTable(alignments) => self.start_table(alignments, true)?,
                Token::Event(event) => self.event(event)?,
            }
        }
        Ok(())
    }

    fn event(&mut self, event: &'a Event<'a>) -> Result<()> {
        match event {
            Event::Start(tag) => return self.start(tag),
            Event::End(tag) => return self.end(*tag),
            Event::SoftBreak | Event::HardBreak => return self.line_break(),
            Event::Text(code) if self.in_code_block => self.code_lines(code)?,
            Event::Text(text) => self.markup.text(text),
            Event::Code(code) => self.markup.leaf("code", "", code),
            Event::InlineMath(source) => self.markup.leaf("span", " class=\"math math-inline\"", source),
            Event::DisplayMath(source) => self.markup.leaf("span", " class=\"math math-block\"", source),
            Event::Html(html) | Event::InlineHtml(html) => self.html(html, matches!(event, Event::Html(_)))?,
            Event::FootnoteReference(label) => self.footnote_reference(label),
            Event::Rule => {
                self.start_block()?;
                self.markup.own_html("<hr>");
                self.markup.end_line();
            }
            Event::TaskListMarker(_) => {}
        }
        self.starts_word = matches!(event, Event::InlineHtml(_));
        self.starts_block = false;
        Ok(())
    }

    fn start(&mut self, tag: &'a Tag<'a>) -> Result<()> {
        match tag {
            Tag::Emphasis => self.open("em", ""),
            Tag::Strong => self.open("strong", ""),
            Tag::Strikethrough => self.open("del", ""),
            Tag::Link { link_type, dest_url, title, .. } => self.start_link(*link_type, dest_url, title),
            Tag::Image { link_type, dest_url, .. } => self.image(*link_type, dest_url),
            Tag::Table(alignments) => self.start_table(alignments, false)?,
            Tag::TableHead | Tag::TableRow => self.start_row(matches!(tag, Tag::TableHead))?,
            Tag::TableCell => self.start_cell(),
            Tag::FootnoteDefinition(label) => self.keep_footnote(label),
            _ => {
                self.start_block()?;
                self.open_block(tag)?;
            }
        }
        Ok(())
    }

    fn open_block(&mut self, tag: &Tag) -> Result<()> {
        match tag {
            Tag::Heading { level, .. } => self.open(["h1", "h2", "h3", "h4", "h5", "h6"][*level as usize - 1], ""),
            Tag::List(first_number) => {
                self.depths.push(self.markup.open_list(*first_number, ""));
            }
            Tag::Item => self.open_item()?,
            Tag::BlockQuote(_) => self.open_quotation()?,
            Tag::CodeBlock(kind) => self.open_code(kind),
            Tag::HtmlBlock if self.remote == Remote::Load => self.depths.push(self.markup.depth()),
            _ => self.open("p", ""),
        }
        Ok(())
    }

    fn end(&mut self, tag: TagEnd) -> Result<()> {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => self.close(),
            TagEnd::Link => {
                self.open_links -= 1;
                self.close();
            }
            TagEnd::TableCell => self.end_cell(),
            TagEnd::TableHead => self.end_table_head(),
            TagEnd::Table => self.end_table()?,
            TagEnd::Paragraph if self.title.is_some() => {
                self.end_callout_title(!self.rest.first().is_some_and(Token::is_end));
            }
            _ => self.end_block(),
        }
        Ok(())
    }

    fn open(&mut self, name: &'static str, attributes: &str) {
        self.depths.push(self.markup.open(name, attributes));
        self.starts_word = true;
    }

    fn close(&mut self) {
        if let Some(depth) = self.depths.pop() {
            self.markup.close_to(depth);
        }
    }

    fn start_block(&mut self) -> Result<()> {
        if !mem::replace(&mut self.starts_block, true) {
            self.cut_if_full()?;
        }
        Ok(())
    }

    fn end_block(&mut self) {
        self.close();
        self.in_code_block = false;
        self.starts_block = false;
        self.markup.end_line();
    }

    fn waits_for_html_to_close(&self) -> bool {
        self.open_html > 0 && self.markup.fullness() < PATIENCE_WITH_OPEN_HTML
    }

    fn cut_if_full(&mut self) -> Result<bool> {
        if self.waits_for_html_to_close() {
            return Ok(false);
        }
        self.open_html = 0;
        self.markup.cut_if_full()
    }

    /// Such a cut shows as a line break, so no ordinary paragraph gets one.
    fn cut_overlong_line(&mut self) -> Result<()> {
        if self.markup.is_line_overlong() && !self.waits_for_html_to_close() {
            self.markup.end_line();
            self.cut_if_full()?;
        }
        Ok(())
    }

    /// Takes the tokens of the element that has just started, and its end.
    fn take_content(&mut self) -> Tokens<'a> {
        let mut open = 1;
        let length = self.rest.iter().position(|token| {
            open += i32::from(token.is_start()) - i32::from(token.is_end());
            open == 0
        });
        let (content, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = rest.get(1..).unwrap_or_default();
        content
    }

    fn prose(&mut self, text: &str) -> Result<()> {
        let ends_block = matches!(self.rest, [] | [Token::Event(Event::End(TagEnd::Paragraph | TagEnd::Item)), ..]);
        let mut rest = if ends_block { prose::without_block_id(text) } else { text };
        self.starts_block = false;
        loop {
            let piece;
            (piece, rest) = prose::split_for_slice(rest);
            if self.open_links > 0 {
                self.markup.text(piece);
            } else {
                prose::draw(piece, self.starts_word, self.markup);
            }
            self.starts_word = piece.is_empty() || piece.ends_with(char::is_whitespace);
            if rest.is_empty() {
                return Ok(());
            }
            self.cut_overlong_line()?;
        }
    }

    fn line_break(&mut self) -> Result<()> {
        self.starts_word = true;
        self.markup.end_line();
        if self.is_directly_in_callout_title() {
            self.end_callout_title(true);
            self.open("p", "");
        } else if !self.cut_if_full()? {
            self.markup.own_html("<br>");
        }
        Ok(())
    }

    fn html(&mut self, html: &str, is_line: bool) -> Result<()> {
        if raw_html::is_line_break(html) {
            self.markup.own_html("<br>");
        } else if self.remote == Remote::Load {
            self.markup.foreign_html(html);
            self.markup.add_lines(usize::from(is_line));
            self.open_html = raw_html::still_open(self.open_html, html);
        } else if is_line && !self.rest.first().is_some_and(Token::is_end) {
            self.markup.text(html.trim_end());
            self.line_break()?;
        } else {
            self.markup.text(html.trim_end());
        }
        Ok(())
    }

    fn open_code(&mut self, kind: &CodeBlockKind) {
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.split_whitespace().next().filter(|language| language.len() <= 40),
            CodeBlockKind::Indented => None,
        };
        // Not on `code`, where other plugins look for the fences that they run.
        self.open("pre", &language.map(|name| attribute("class", &format!("language-{name}"))).unwrap_or_default());
        self.markup.open("code", "");
        self.in_code_block = true;
    }

    fn code_lines(&mut self, code: &str) -> Result<()> {
        for line in code.split_inclusive('\n') {
            if !mem::take(&mut self.starts_block) && line != "\n" {
                self.cut_if_full()?;
            }
            self.markup.text(line);
            self.markup.end_line();
        }
        Ok(())
    }
}

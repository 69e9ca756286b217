//! The parser's events, with the text that may hold Obsidian's own syntax set apart.

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};
use std::ops::Range;

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    /// Text as it was typed. Escapes, entities and code are `Event::Text` instead.
    Prose(&'a str),
    Event(Event<'a>),
    /// Has more rows than the browser can size at once.
    LongTable(Vec<pulldown_cmark::Alignment>),
    HighlightStart,
    HighlightEnd,
}

impl Token<'_> {
    pub fn is_start(&self) -> bool {
        matches!(self, Self::Event(Event::Start(_)) | Self::LongTable(_) | Self::HighlightStart)
    }

    pub fn is_end(&self) -> bool {
        matches!(self, Self::Event(Event::End(_)) | Self::HighlightEnd)
    }
}

pub fn read(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(source.len() / 8);
    let mut prose = 0..0;
    let mut is_verbatim = false;
    for (event, range) in Parser::new_ext(source, super::SYNTAX).into_offset_iter() {
        match &event {
            Event::Text(text) if !is_verbatim && source.get(range.clone()) == Some(text) => {
                add_prose(source, range, &mut prose, &mut tokens);
                continue;
            }
            Event::Start(Tag::Table(alignments)) => {
                let lines = memchr::memchr_iter(b'\n', source[range].as_bytes()).count();
                if lines > crate::output::rows::LONG_TABLE {
                    tokens.push(Token::LongTable(alignments.clone()));
                    continue;
                }
            }
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => is_verbatim = true,
            Event::Start(Tag::Link { link_type, .. }) => {
                is_verbatim = matches!(link_type, LinkType::Autolink | LinkType::WikiLink { has_pothole: false });
            }
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock | TagEnd::Link) => is_verbatim = false,
            _ => {}
        }
        tokens.push(Token::Event(event));
    }
    tokens
}

/// The parser splits text at every character that might have been syntax. `prose` is the range of the last piece.
fn add_prose<'a>(source: &'a str, mut range: Range<usize>, prose: &mut Range<usize>, tokens: &mut Vec<Token<'a>>) {
    if prose.end == range.start && matches!(tokens.last(), Some(Token::Prose(_))) {
        tokens.pop();
        range.start = prose.start;
    } else if source[..range.start].ends_with('\\')
        && source[range.clone()].starts_with(|first: char| first.is_ascii_punctuation())
    {
        tokens.push(Token::Event(Event::Text(source[range.start..=range.start].into())));
        range.start += 1;
    }
    if !range.is_empty() {
        tokens.push(Token::Prose(&source[range.clone()]));
    }
    *prose = range;
}

/// Reduces one paragraph to its content after a leading word.
pub fn keep_inline_after(word: &str, tokens: &mut Vec<Token>) {
    tokens.retain(|token| !matches!(token, Token::Event(Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))));
    if let Some(Token::Prose(text)) = tokens.first_mut() {
        *text = text.strip_prefix(word).unwrap_or(text).trim_start();
    }
}

//! `==highlights==`. Both marks must stand in the same element, and hug their text.

use super::tokens::Token;
use pulldown_cmark::{Event, Tag};

const MARK: &str = "==";

pub fn marked(tokens: Vec<Token>) -> Vec<Token> {
    if !tokens.iter().any(|token| matches!(token, Token::Prose(text) if text.contains(MARK))) {
        return tokens;
    }
    let mut marked = Vec::with_capacity(tokens.len());
    // Where the mark that waits for its partner is: in the current element, and in each one around it.
    let mut waiting: Option<usize> = None;
    let mut waiting_outside = Vec::new();
    for token in tokens {
        match &token {
            Token::Prose(text) => {
                split(text, &mut waiting, &mut marked);
                continue;
            }
            Token::Event(Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough))
            | Token::Event(Event::Start(Tag::Link { .. } | Tag::Image { .. })) => waiting_outside.push(waiting.take()),
            _ if token.is_start() => {
                waiting = None;
                waiting_outside.push(None);
            }
            _ if token.is_end() => waiting = waiting_outside.pop().flatten(),
            _ => {}
        }
        marked.push(token);
    }
    marked
}

fn split<'a>(text: &'a str, waiting: &mut Option<usize>, marked: &mut Vec<Token<'a>>) {
    let mut done = 0;
    for (at, _) in text.match_indices(MARK) {
        let (before, after) = (&text[..at], &text[at + MARK.len()..]);
        let opener = waiting.filter(|_| !before.ends_with(char::is_whitespace));
        let can_open = !after.starts_with(char::is_whitespace);
        if before.ends_with('=') || after.starts_with('=') || (opener.is_none() && !can_open) {
            continue;
        }
        if done < at {
            marked.push(Token::Prose(&text[done..at]));
        }
        done = at + MARK.len();
        *waiting = opener.is_none().then_some(marked.len());
        match opener {
            Some(opener) => {
                marked[opener] = Token::HighlightStart;
                marked.push(Token::HighlightEnd);
            }
            None => marked.push(Token::Prose(MARK)),
        }
    }
    if done < text.len() {
        marked.push(Token::Prose(&text[done..]));
    }
}

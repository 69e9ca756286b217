//! `%%comments%%`, which may span blocks. One that is never closed stays as text.

use super::tokens::Token;

const MARK: &str = "%%";

pub fn removed(tokens: Vec<Token>) -> Vec<Token> {
    if !tokens.iter().any(|token| matches!(token, Token::Prose(text) if text.contains(MARK))) {
        return tokens;
    }
    let mut kept = Vec::with_capacity(tokens.len());
    let mut opened_at = None;
    for token in tokens {
        let Token::Prose(text) = token else {
            kept.push(token);
            continue;
        };
        for (index, piece) in text.split(MARK).enumerate() {
            if index > 0 {
                match opened_at.take() {
                    Some(start) => keep_only_unpaired(&mut kept, start),
                    None => {
                        opened_at = Some(kept.len());
                        kept.push(Token::Prose(MARK));
                    }
                }
            }
            if !piece.is_empty() {
                kept.push(Token::Prose(piece));
            }
        }
    }
    kept
}

/// Elements that reach out of the comment must still open and close.
fn keep_only_unpaired(tokens: &mut Vec<Token>, start: usize) {
    for token in tokens.split_off(start) {
        if token.is_end() && tokens[start..].last().is_some_and(Token::is_start) {
            tokens.pop();
        } else if token.is_start() || token.is_end() {
            tokens.push(token);
        }
    }
}

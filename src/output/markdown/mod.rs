//! Markdown as HTML with Obsidian's class names. No processor sees it, so a fence is only ever shown as code.

mod comments;
mod destination;
mod highlights;
mod prose;
mod raw_html;
mod render;
#[cfg(test)]
mod tests;
mod tokens;

use super::{Output, limits, markup::Markup};
use crate::error::Result;
pub(super) use prose::tag_length;
use pulldown_cmark::Options;
use render::Renderer;

pub(super) const SYNTAX: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_WIKILINKS);

/// Whether drawing may fetch from the network. Nothing is ever loaded from the vault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remote {
    /// Images load, and HTML is drawn once it is sanitised.
    Load,
    /// Images are links, and HTML other than `<br>` is text.
    Block,
}

pub fn render(source: &str, remote: Remote) -> Result<Output> {
    let mut output = Output::default();
    draw(source, remote, &mut output)?;
    Ok(output)
}

pub(super) fn draw(source: &str, remote: Remote, output: &mut Output) -> Result<()> {
    limits::RICH_TEXT.check(source.len())?;
    let tokens = highlights::marked(comments::removed(tokens::read(source)));
    let mut markup = Markup::default();
    Renderer::new(remote, &mut markup, output).document(&tokens)?;
    output.push(markup.into_part()?)
}

/// Inline syntax only, loading nothing.
pub(super) fn draw_line(line: &str, markup: &mut Markup) -> Result<()> {
    // After a word, nothing can start a block.
    let source = format!("x {line}");
    let mut tokens = highlights::marked(comments::removed(tokens::read(&source)));
    tokens::keep_inline_after("x", &mut tokens);
    Renderer::new(Remote::Block, markup, &mut Output::default()).fragment(&tokens)
}

/// Obsidian does not draw a note's properties as part of its text.
pub(super) fn without_properties(source: &str) -> &str {
    let mut lines = source.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| line.trim_end() == "---") else { return source };
    let mut length = opening.len();
    let is_closed = lines.any(|line| {
        length += line.len();
        line.trim_end() == "---"
    });
    let starts_with_key = source[opening.len()..].lines().next().is_some_and(|line| line.contains(':'));
    if is_closed && starts_with_key { &source[length..] } else { source }
}

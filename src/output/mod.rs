//! Turns what a script returned into what is drawn.

mod anchors;
mod frozen;
#[cfg(all(test, unix))]
mod growth_tests;
pub mod limits;
pub mod markdown;
mod markup;
mod parts;
mod result;
mod rows;
mod stringify;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod views;

use crate::{error::Result, json};
pub use parts::{Output, Part, Slice, Task};
use serde_json::Value;

/// What to draw for a script's result. Markdown and HTML are drawn only if it `may_be_rich`.
pub fn present(json: &str, may_be_rich: bool) -> Result<Output> {
    let mut output = Output::default();
    result::read(&parse(json)?)?.draw(may_be_rich, &mut output)?;
    Ok(output)
}

/// An inline expression's value is drawn like one cell of a table.
pub fn present_inline(json: &str) -> Result<Output> {
    let (mut output, mut markup) = (Output::default(), markup::Markup::default());
    views::cell::draw(&parse(json)?, &mut markup)?;
    output.push(markup.into_part()?)?;
    Ok(output)
}

/// The same result as Markdown for the note itself, with no line ending after it.
pub fn freeze(json: &str, may_be_rich: bool) -> Result<String> {
    let mut blocks = Vec::new();
    result::read(&parse(json)?)?.freeze(may_be_rich, &mut blocks)?;
    blocks.retain(|block| !block.is_empty());
    Ok(blocks.join("\n\n"))
}

fn parse(text: &str) -> Result<Value> {
    // The second reader is slower, and says what is wrong.
    json::read_from_host(text).or_else(|_| json::read("result", text))
}

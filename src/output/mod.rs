//! Turns what a script returned into what is drawn.

pub mod limits;
mod stringify;

use crate::error::Result;
use serde::Serialize;
use serde_json::Value;

#[derive(Debug, Serialize)]
pub struct Output {
    pub parts: Vec<Part>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Part {
    Text { text: String },
}

pub fn present(json: &str, _may_be_rich: bool) -> Result<Output> {
    Ok(Output { parts: vec![Part::Text { text: as_text(json)? }] })
}

pub fn freeze(json: &str, _may_be_rich: bool) -> Result<String> {
    let text = as_text(json)?;
    let fence = "`".repeat(text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    Ok(format!("{fence}text\n{text}\n{fence}"))
}

fn as_text(json: &str) -> Result<String> {
    match crate::json::read("result", json)? {
        Value::String(text) => Ok(text),
        value => match (value["format"].as_str(), value["content"].as_str()) {
            (Some("text"), Some(content)) => Ok(content.to_owned()),
            _ if value.is_number() => stringify::compact(&value),
            _ => stringify::indented(&value),
        },
    }
}

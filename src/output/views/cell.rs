//! A cell is any JSON. It stays text, unless it is a link, a file or a tag.

use crate::error::Result;
use crate::output::{anchors, frozen, markdown, markup::Markup, stringify};
use serde_json::Value;
use std::borrow::Cow;

enum Piece<'a> {
    Text(Cow<'a, str>),
    Link { target: String, label: String },
    Tag(String),
}

pub fn draw(cell: &Value, markup: &mut Markup) -> Result<()> {
    visit(cell, &mut |piece| match piece {
        Piece::Text(text) => {
            for (index, line) in crate::text::lines(&text).enumerate() {
                if index > 0 {
                    markup.own_html("<br>");
                    markup.end_line();
                }
                markup.text(line);
            }
        }
        Piece::Link { target, label } => markup.leaf("a", &anchors::internal_link(&target), &label),
        Piece::Tag(tag) => markup.leaf("a", &anchors::tag(&tag), &tag),
    })
}

pub fn plain(cell: &Value) -> Result<String> {
    let mut plain = String::new();
    visit(cell, &mut |piece| match piece {
        Piece::Text(text) => plain.push_str(&text),
        Piece::Link { label: text, .. } | Piece::Tag(text) => plain.push_str(&text),
    })?;
    Ok(plain)
}

/// `pipe` parts a link from its label, and needs a backslash in a table.
pub fn freeze(cell: &Value, pipe: &str) -> Result<String> {
    let mut markdown = String::new();
    visit(cell, &mut |piece| match piece {
        Piece::Text(text) => markdown.push_str(&frozen::escaped(&text)),
        Piece::Link { target, label } => markdown.push_str(&frozen::wikilink(&target, &label, pipe)),
        Piece::Tag(tag) if markdown::tag_length(&tag) == Some(tag.len()) => markdown.push_str(&tag),
        Piece::Tag(tag) => markdown.push_str(&frozen::escaped(&tag)),
    })?;
    Ok(markdown)
}

fn visit<'a>(cell: &'a Value, each: &mut dyn FnMut(Piece<'a>)) -> Result<()> {
    match cell {
        Value::Null => {}
        Value::String(text) => each(Piece::Text(text.into())),
        Value::Array(cells) => {
            for (index, cell) in cells.iter().enumerate() {
                if index > 0 {
                    each(Piece::Text(", ".into()));
                }
                visit(cell, each)?;
            }
        }
        _ => each(match anchor(cell) {
            Some(anchor) => anchor,
            None => Piece::Text(stringify::compact(cell)?.into()),
        }),
    }
    Ok(())
}

fn anchor(cell: &Value) -> Option<Piece<'static>> {
    let text = |key: &str| cell[key].as_str().filter(|text| !text.is_empty());
    match text("kind")? {
        "link" => Some(link(text("path")?, text("subpath").unwrap_or_default(), text("display"))),
        "file" => Some(link(text("path")?, "", None)),
        "tag" => Some(Piece::Tag(format!("#{}", text("name")?.trim_start_matches('#')))),
        _ => None,
    }
}

fn link(path: &str, subpath: &str, display: Option<&str>) -> Piece<'static> {
    let hash = if subpath.is_empty() || subpath.starts_with('#') { "" } else { "#" };
    let name = path.rsplit('/').find(|name| !name.is_empty()).unwrap_or(path);
    let name = name.strip_suffix(".md").filter(|name| !name.is_empty()).unwrap_or(name);
    let label = display.map_or_else(|| anchors::link_label(&[name, hash, subpath].concat()), str::to_owned);
    Piece::Link { target: [path, hash, subpath].concat(), label }
}

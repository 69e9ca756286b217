//! JSON values spelled as JavaScript spells them.

use super::limits;
use crate::{error::Result, json};
use serde_json::Value;

/// `JSON.stringify(value, null, 2)`.
pub fn indented(value: &Value) -> Result<String> {
    let mut text = String::new();
    write(value, Some(0), &mut text)?;
    Ok(text)
}

/// `JSON.stringify(value)`.
pub fn compact(value: &Value) -> Result<String> {
    let mut text = String::new();
    write(value, None, &mut text)?;
    Ok(text)
}

/// `String(number)`.
pub fn number(number: f64) -> String {
    if number == 0.0 {
        "0".to_owned()
    } else if number.abs() >= 1e21 {
        format!("{number:e}").replace('e', "e+")
    } else if number.abs() < 1e-6 {
        format!("{number:e}")
    } else {
        number.to_string()
    }
}

fn write(value: &Value, level: Option<usize>, text: &mut String) -> Result<()> {
    match value {
        Value::Array(items) => write_members(['[', ']'], items.iter().map(|item| (None, item)), level, text)?,
        Value::Object(fields) => {
            write_members(['{', '}'], fields.iter().map(|(key, field)| (Some(key), field)), level, text)?;
        }
        Value::Number(value) => text.push_str(&number(value.as_f64().unwrap_or_default())),
        _ => text.push_str(&json::write(value)),
    }
    limits::DRAWN.check(text.len())
}

fn write_members<'a>(
    [open, close]: [char; 2],
    members: impl ExactSizeIterator<Item = (Option<&'a String>, &'a Value)>,
    level: Option<usize>,
    text: &mut String,
) -> Result<()> {
    let inner = level.map(|level| level + 1);
    let is_empty = members.len() == 0;
    text.push(open);
    for (index, (key, member)) in members.enumerate() {
        if index > 0 {
            text.push(',');
        }
        start_line(inner, text);
        if let Some(key) = key {
            text.push_str(&json::write(key));
            text.push_str(if level.is_some() { ": " } else { ":" });
        }
        write(member, inner, text)?;
    }
    if !is_empty {
        start_line(level, text);
    }
    text.push(close);
    Ok(())
}

fn start_line(level: Option<usize>, text: &mut String) {
    if let Some(level) = level {
        text.push('\n');
        text.extend(std::iter::repeat_n("  ", level));
    }
}

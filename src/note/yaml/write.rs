//! Block style, with lists indented, null as nothing, and no line folded.

use super::scalar::typed;
use serde_json::Value;

/// YAML looks no further than 1,024 characters for the colon after a key.
const LONGEST_SIMPLE_KEY: usize = 1000;

/// Anything deeper goes on one line, or indentation could make the text a hundred times the size of the value.
const DEEPEST_INDENT: usize = 24;

pub fn stringify(value: &Value) -> String {
    let mut yaml = String::new();
    write(&mut yaml, value, 0);
    yaml + "\n"
}

/// Carries on the current line, and starts any further line with `indent` spaces.
fn write(yaml: &mut String, value: &Value, indent: usize) {
    match value {
        _ if indent > DEEPEST_INDENT => yaml.push_str(&as_json(value)),
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    new_line(yaml, indent);
                }
                yaml.push('-');
                write_beside(yaml, item, indent + 2);
            }
        }
        Value::Object(entries) if !entries.is_empty() => {
            for (index, (key, value)) in entries.iter().enumerate() {
                if index > 0 {
                    new_line(yaml, indent);
                }
                write_entry(yaml, key, value, indent);
            }
        }
        Value::String(text) if indent > 0 && suits_a_block(text) => write_block(yaml, text, indent),
        Value::String(text) => yaml.push_str(&on_one_line(text)),
        _ => yaml.push_str(&value.to_string()),
    }
}

fn write_entry(yaml: &mut String, key: &str, value: &Value, indent: usize) {
    let key = on_one_line(key);
    if key.len() > LONGEST_SIMPLE_KEY {
        yaml.push_str(&format!("? {key}"));
        new_line(yaml, indent);
    } else {
        yaml.push_str(&key);
    }
    yaml.push(':');
    let has_children = value.as_array().is_some_and(|items| !items.is_empty())
        || value.as_object().is_some_and(|entries| !entries.is_empty());
    if has_children {
        new_line(yaml, indent + 2);
        write(yaml, value, indent + 2);
    } else {
        write_beside(yaml, value, indent + 2);
    }
}

fn write_beside(yaml: &mut String, value: &Value, indent: usize) {
    if !value.is_null() {
        yaml.push(' ');
        write(yaml, value, indent);
    }
}

fn new_line(yaml: &mut String, indent: usize) {
    yaml.push('\n');
    yaml.extend(std::iter::repeat_n(' ', indent));
}

/// Blank space at either end would depend on the lines around the block.
fn suits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && !text.strip_suffix('\n').unwrap_or(text).ends_with(char::is_whitespace)
        && !text.contains(|letter| needs_escape(letter) && !matches!(letter, '\n' | '\t'))
}

fn write_block(yaml: &mut String, text: &str, indent: usize) {
    yaml.push_str(if text.ends_with('\n') { "|" } else { "|-" });
    for line in text.lines() {
        new_line(yaml, if line.is_empty() { 0 } else { indent });
        yaml.push_str(line);
    }
}

fn on_one_line(text: &str) -> String {
    let has_escapes = text.contains(needs_escape);
    if !has_escapes && can_be_plain(text) {
        return text.to_owned();
    }
    if !has_escapes && text.contains('"') && !text.contains('\'') {
        return format!("'{text}'");
    }
    as_json(text)
}

/// JSON is YAML, except that it leaves some characters bare that YAML may not hold.
fn as_json(value: &(impl serde::Serialize + ?Sized)) -> String {
    let mut quoted = String::new();
    for letter in crate::json::write(value).chars() {
        if needs_escape(letter) {
            quoted.push_str(&format!("\\u{:04x}", letter as u32));
        } else {
            quoted.push(letter);
        }
    }
    quoted
}

fn needs_escape(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn can_be_plain(text: &str) -> bool {
    let first_word = text.split(' ').next().unwrap_or(text);
    typed(text).is_none()
        && !text.starts_with(|first| " ,[]{}#&*!|>'\"%@`".contains(first))
        && !matches!(first_word, "-" | "?")
        && !text.starts_with("---")
        && !text.starts_with("...")
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
}

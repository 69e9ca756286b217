//! Sort keys, as bytes that compare in the wanted order.

use super::Facts;
use super::date::Date;
use super::field::{Field, Found};
use crate::error::Result;
use crate::text::caseless;
use serde_json::Value;

/// Fields, each with whether it descends.
#[derive(Clone, Debug)]
pub struct Order(Vec<(Field, bool)>);

/// The first byte of a value's key, which orders values of different kinds.
enum Kind {
    Number = 1,
    Date,
    Text,
    Boolean,
    Missing = 255,
}

impl Order {
    pub fn new(names: &[&str]) -> Result<Self> {
        let field = |name: &&str| Ok((Field::new(name.strip_prefix('-').unwrap_or(name))?, name.starts_with('-')));
        names.iter().map(field).collect::<Result<_>>().map(Self)
    }

    /// Ties go by path, so the order never depends on how the notes came in.
    pub fn key(&self, note: &Facts) -> Vec<u8> {
        let mut key = Vec::with_capacity(2 * note.path.len() + 32);
        for (field, descends) in &self.0 {
            let start = key.len();
            push_value(&mut key, field.of(note));
            if *descends && key[start] != Kind::Missing as u8 {
                key[start..].iter_mut().for_each(|byte| *byte = !*byte);
            }
        }
        push_text(&mut key, &note.path);
        key.extend(note.path.as_bytes());
        key
    }
}

fn push_value(key: &mut Vec<u8>, value: Found) {
    match value {
        Found::Number(number) | Found::Time(number) => push_number(key, Kind::Number, number),
        Found::Text("") | Found::Missing => key.push(Kind::Missing as u8),
        Found::Text(text) => match Date::parse(text) {
            Some(date) => push_number(key, Kind::Date, date.milliseconds()),
            None => push_text(key, text),
        },
        Found::Other(Value::Bool(flag)) => key.extend([Kind::Boolean as u8, u8::from(*flag)]),
        Found::Other(_) => push_value(key, value.items().next().unwrap_or(Found::Missing)),
    }
}

fn push_number(key: &mut Vec<u8>, kind: Kind, number: f64) {
    let bits = if number < 0.0 { !number.to_bits() } else { number.to_bits() | 1 << 63 };
    key.push(kind as u8);
    key.extend(bits.to_be_bytes());
}

/// Text without regard to case, and with "2" before "10".
pub fn text_key(text: &str) -> Vec<u8> {
    let mut key = Vec::new();
    push_text(&mut key, text);
    key
}

fn push_text(key: &mut Vec<u8>, text: &str) {
    key.push(Kind::Text as u8);
    for run in caseless(text).as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            key.push(b'0');
            key.extend((digits.len() as u32).to_be_bytes());
            key.extend(digits);
        } else {
            key.extend(run.iter().map(|byte| byte.max(&1)));
        }
    }
    // Lower than any letter, so that a text comes before one that extends it.
    key.push(0);
}

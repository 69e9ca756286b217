//! A part of a result that knows where it is, so that an error can name it.

use crate::error::{Code, Error, Result, quoted};
use serde_json::{Map, Value};
use std::fmt;

#[derive(Clone, Copy)]
pub struct Field<'value, 'place> {
    pub value: &'value Value,
    place: Option<(&'place Field<'value, 'place>, Step<'place>)>,
}

#[derive(Clone, Copy)]
enum Step<'place> {
    Key(&'place str),
    Index(usize),
}

impl<'value> Field<'value, '_> {
    pub fn root(value: &'value Value) -> Self {
        Self { value, place: None }
    }

    /// A missing key reads as null.
    pub fn get<'inner>(&'inner self, key: &'inner str) -> Field<'value, 'inner> {
        Field { value: &self.value[key], place: Some((self, Step::Key(key))) }
    }

    pub fn items<'inner>(&'inner self) -> Result<impl Iterator<Item = Field<'value, 'inner>>> {
        let items = self.array()?.iter().enumerate();
        Ok(items.map(move |(index, value)| Field { value, place: Some((self, Step::Index(index))) }))
    }

    pub fn optional<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        if self.value.is_null() { Ok(None) } else { read(self).map(Some) }
    }

    pub fn array(&self) -> Result<&'value [Value]> {
        self.value.as_array().map(Vec::as_slice).ok_or_else(|| self.expected("an array"))
    }

    pub fn object(&self) -> Result<&'value Map<String, Value>> {
        self.value.as_object().ok_or_else(|| self.expected("an object"))
    }

    pub fn string(&self) -> Result<&'value str> {
        self.value.as_str().ok_or_else(|| self.expected("a string"))
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match self.value {
            Value::Null => "nothing".to_owned(),
            Value::String(text) => format!("the string {}", quoted(text)),
            Value::Array(_) => "an array".to_owned(),
            Value::Object(_) => "an object".to_owned(),
            plain => plain.to_string(),
        };
        self.invalid(&format!("expected {what}, but got {found}"))
    }

    pub fn invalid(&self, problem: &str) -> Error {
        Code::InvalidArgument.because(format!("{self}: {problem}."))
    }
}

impl fmt::Display for Field<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            None => formatter.write_str("result"),
            Some((parent, Step::Index(index))) => write!(formatter, "{parent}[{index}]"),
            Some((parent, Step::Key(key))) if key.len() < 20 && key.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                write!(formatter, "{parent}.{key}")
            }
            Some((parent, Step::Key(key))) => write!(formatter, "{parent}[{}]", quoted(key)),
        }
    }
}

/// "1 cell", "2 cells".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

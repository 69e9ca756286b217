//! Reads a call's positional arguments. An error names the method and the faulty field.

use crate::access::{editor, reading::SearchOptions, workspace};
use crate::error::{Code, Result};
use crate::host::entry::Times;
use crate::json;
use crate::note::{edit::Edit, query::Query};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, value::RawValue};

/// How a worker writes `undefined`.
const OMITTED: &str = r#"{"$undefined":true}"#;

/// Not looked at until the permission has been checked.
pub struct Arguments<'a> {
    pub method: &'a str,
    json: &'a RawValue,
}

pub struct Split<'a> {
    method: &'a str,
    rest: std::vec::IntoIter<&'a RawValue>,
}

impl<'a> Arguments<'a> {
    pub fn new(method: &'a str, json: &'a RawValue) -> Self {
        Self { method, json }
    }

    pub fn split(self) -> Result<Split<'a>> {
        let list: Vec<_> = serde_json::from_str(self.json.get())
            .map_err(|_| Code::InvalidArgument.because("The arguments of a call must be a list."))?;
        Ok(Split { method: self.method, rest: list.into_iter() })
    }
}

impl Split<'_> {
    pub fn next<T: Argument>(&mut self, name: &str) -> Result<T> {
        match self.next_if_given(name)? {
            Some(value) => Ok(value),
            None if T::IS_OPTIONAL => json::read(name, "null"),
            None => Err(Code::InvalidArgument.because(format!("api.{}: {name} is missing.", self.method))),
        }
    }

    pub fn next_if_given<T: Argument>(&mut self, name: &str) -> Result<Option<T>> {
        let given = self.rest.next().map(RawValue::get).filter(|json| *json != OMITTED);
        given
            .map(|json| json::read(name, json).map_err(|error| error.within(&format!("api.{}", self.method))))
            .transpose()
    }
}

pub trait Argument: DeserializeOwned {
    /// In TypeScript. Named types are declared in `src/reference/shapes.d.ts`.
    const TYPE: &'static str;
    const IS_OPTIONAL: bool = false;
}

impl<T: Argument> Argument for Option<T> {
    const TYPE: &'static str = T::TYPE;
    const IS_OPTIONAL: bool = true;
}

macro_rules! arguments {
    ($($type:ty => $name:literal,)*) => {$(
        impl crate::methods::arguments::Argument for $type {
            const TYPE: &'static str = $name;
        }
    )*};
}
pub(super) use arguments;

pub type Object = Map<String, Value>;

arguments! {
    String => "string",
    NonEmpty => "string",
    Base64 => "string",
    bool => "boolean",
    u32 => "number",
    f64 => "number",
    Vec<String> => "string[]",
    Value => "Json",
    Box<RawValue> => "Json",
    Object => "JsonObject",
    Times => "Times",
    Query => "Query",
    Edit => "Edit",
    SearchOptions => "SearchOptions",
    editor::Pos => "Pos",
    editor::Range => "Range",
    Vec<editor::Selection> => "Selection[]",
    editor::Side => "CursorSide",
    editor::Command => "EditorCommand",
    workspace::LeafKind => "LeafKind",
}

pub struct NonEmpty(pub String);

impl<'de> Deserialize<'de> for NonEmpty {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if text.is_empty() { Err(Error::custom("it may not be empty")) } else { Ok(Self(text)) }
    }
}

pub struct Base64(pub Vec<u8>);

impl<'de> Deserialize<'de> for Base64 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // As lenient as `atob`, about white space and missing padding.
        let mut text = String::deserialize(deserializer)?;
        text.retain(|letter| !letter.is_ascii_whitespace());
        text.push_str(&"=".repeat(text.len().next_multiple_of(4) - text.len()));
        BASE64_STANDARD.decode(text).map(Self).map_err(|_| Error::custom("it is not base64"))
    }
}

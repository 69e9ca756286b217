//! What a query can look at: a property, or a fact about the file.

use super::Facts;
use crate::error::{Result, fail, quoted};
use crate::text::caseless;
use serde_json::Value;

#[derive(Clone, Debug)]
pub enum Field {
    Property { name: String, folded: String },
    Path,
    Name,
    Folder,
    Modified,
    Created,
    Size,
}

/// A field's value, borrowed from its note.
#[derive(Clone, Copy)]
pub enum Found<'a> {
    /// Also a property that is there without a value.
    Missing,
    Text(&'a str),
    Number(f64),
    /// Milliseconds since 1970, which compare with numbers and with dates.
    Time(f64),
    Other(&'a Value),
}

impl Field {
    pub fn new(name: &str) -> Result<Self> {
        let folded = caseless(name);
        Ok(match folded.strip_prefix("file.") {
            None => Self::Property { name: name.to_owned(), folded },
            Some("path") => Self::Path,
            Some("name") => Self::Name,
            Some("folder") => Self::Folder,
            Some("mtime") => Self::Modified,
            Some("ctime") => Self::Created,
            Some("size") => Self::Size,
            Some(_) => fail!(
                InvalidArgument,
                "The query names {}, but a file has only path, name, folder, mtime, ctime and size.",
                quoted(name)
            ),
        })
    }

    pub fn of<'a>(&self, note: &'a Facts) -> Found<'a> {
        match self {
            Self::Property { name, folded } => property(note, name, folded).map_or(Found::Missing, Found::from),
            Self::Path => Found::Text(&note.path),
            Self::Name => Found::Text(note.name()),
            Self::Folder => Found::Text(note.folder()),
            Self::Modified => Found::Time(note.stat.mtime as f64),
            Self::Created => Found::Time(note.stat.ctime as f64),
            Self::Size => Found::Number(note.stat.size as f64),
        }
    }
}

/// A note has few properties, so walking them is quicker than hashing the name.
fn property<'a>(note: &'a Facts, name: &str, folded: &str) -> Option<&'a Value> {
    let properties = note.frontmatter.as_ref()?;
    let is_alike = |key: &str| if key.is_ascii() { key.eq_ignore_ascii_case(folded) } else { caseless(key) == folded };
    let exact = properties.iter().find(|(key, _)| *key == name);
    exact.or_else(|| properties.iter().find(|(key, _)| is_alike(key))).map(|(_, value)| value)
}

impl<'a> From<&'a Value> for Found<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Missing,
            Value::String(text) => Self::Text(text),
            value => value.as_f64().map_or(Self::Other(value), Self::Number),
        }
    }
}

impl<'a> Found<'a> {
    /// The items of a list; none for anything else.
    pub fn items(self) -> impl Iterator<Item = Found<'a>> {
        let items = if let Self::Other(Value::Array(items)) = self { items.as_slice() } else { &[] };
        items.iter().map(Found::from)
    }
}

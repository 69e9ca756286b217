//! What a call gives back: JSON, with places for host text that travels beside it.

mod counts;
mod items;

use crate::error::Result;
use crate::host::Parcel;
use crate::json;
use serde::Serialize;
use std::borrow::Cow;
use std::fmt::Write;
pub use {counts::Counts, items::Items};

pub struct Answer {
    json: String,
    fills: Vec<Fill>,
    /// `json` holds [`Counts`], and not the value itself.
    is_counts: bool,
}

struct Fill {
    /// The JSON of the keys that lead to the parcel's place.
    at: Cow<'static, str>,
    is_json: bool,
    parcel: Parcel,
}

impl<T: Serialize> From<T> for Answer {
    fn from(value: T) -> Self {
        Self::raw(json::write(&value))
    }
}

impl Answer {
    fn raw(json: String) -> Self {
        Self { json, fills: Vec::new(), is_counts: false }
    }

    pub fn ok() -> Self {
        Self::raw(r#"{"ok":true}"#.to_owned())
    }

    /// `{ key: value }`, without copying the value into a tree first.
    pub fn under(key: &'static str, value: &impl Serialize) -> Self {
        Self::raw(["{\"", key, "\":", &json::write(value), "}"].concat())
    }

    /// The parcel's JSON, as it is.
    pub fn parsed(parcel: Parcel) -> Self {
        Self { fills: vec![Fill { at: "[]".into(), is_json: true, parcel }], ..Self::raw("null".to_owned()) }
    }

    /// `{ key: the parcel's JSON }`.
    pub fn parsed_under(key: &'static str, parcel: Parcel) -> Self {
        let at = format!(r#"["{key}"]"#).into();
        Self { fills: vec![Fill { at, is_json: true, parcel }], ..Self::raw("{}".to_owned()) }
    }

    /// `at` is the JSON of the keys that lead to the text's place.
    pub fn with_text(mut self, at: impl Into<Cow<'static, str>>, parcel: Parcel) -> Self {
        self.fills.push(Fill { at: at.into(), is_json: false, parcel });
        self
    }
}

/// Replies that cross to the worker together.
#[derive(Default)]
pub struct Outbox {
    json: String,
    parcels: Vec<Parcel>,
}

impl Outbox {
    pub fn push(&mut self, id: u64, result: Result<Answer>) {
        self.json.push(if self.json.is_empty() { '[' } else { ',' });
        let answer = match result {
            Ok(answer) => answer,
            Err(error) => return self.json.push_str(&format!("{{\"id\":{id},\"error\":{}}}", json::write(&error))),
        };
        let field = if answer.is_counts { "counts" } else { "value" };
        _ = write!(self.json, "{{\"id\":{id},\"{field}\":{}", answer.json);
        let count = answer.fills.len();
        for (index, Fill { at, is_json, parcel }) in answer.fills.into_iter().enumerate() {
            let before = if index == 0 { r#","fills":[{"at":"# } else { r#",{"at":"# };
            let after = if is_json { r#","json":true}"# } else { "}" };
            self.json.extend([before, &at, after, if index + 1 == count { "]" } else { "" }]);
            self.parcels.push(parcel);
        }
        self.json.push('}');
    }

    pub fn take(&mut self) -> Option<(String, Vec<Parcel>)> {
        let Self { json, parcels } = std::mem::take(self);
        (!json.is_empty()).then(|| (json + "]", parcels))
    }
}

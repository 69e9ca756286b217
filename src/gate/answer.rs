//! What a call gives back: JSON, with places for host text that travels beside it.

use crate::error::Result;
use crate::host::Parcel;
use crate::json;
use serde::Serialize;
use std::fmt::Write;

pub struct Answer {
    json: String,
    /// Each is a `fills` entry of the worker's protocol, with its parcel.
    fills: Vec<(String, Parcel)>,
}

impl<T: Serialize> From<T> for Answer {
    fn from(value: T) -> Self {
        Self::raw(json::write(&value))
    }
}

impl Answer {
    fn raw(json: String) -> Self {
        Self { json, fills: Vec::new() }
    }

    pub fn ok() -> Self {
        Self::raw(r#"{"ok":true}"#.to_owned())
    }

    /// `{ key: value }`, without copying the value into a tree first.
    pub fn under(key: &'static str, value: &impl Serialize) -> Self {
        Self::raw(format!("{{\"{key}\":{}}}", json::write(value)))
    }

    /// The parcel's JSON, as it is.
    pub fn parsed(parcel: Parcel) -> Self {
        Self { json: "null".to_owned(), fills: vec![(r#"{"at":[],"json":true}"#.to_owned(), parcel)] }
    }

    /// `{ key: the parcel's JSON }`.
    pub fn parsed_under(key: &'static str, parcel: Parcel) -> Self {
        Self { json: "{}".to_owned(), fills: vec![(format!(r#"{{"at":["{key}"],"json":true}}"#), parcel)] }
    }

    /// `at` is the JSON of the keys that lead to the text's place.
    pub fn with_text(mut self, at: &str, parcel: Parcel) -> Self {
        self.fills.push((format!("{{\"at\":{at}}}"), parcel));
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
        _ = write!(self.json, "{{\"id\":{id},\"value\":{},\"fills\":[", answer.json);
        for (index, (fill, parcel)) in answer.fills.into_iter().enumerate() {
            self.json.push_str(if index == 0 { "" } else { "," });
            self.json.push_str(&fill);
            self.parcels.push(parcel);
        }
        self.json.push_str("]}");
    }

    pub fn take(&mut self) -> Option<(String, Vec<Parcel>)> {
        let Self { json, parcels } = std::mem::take(self);
        (!json.is_empty()).then(|| (json + "]", parcels))
    }
}

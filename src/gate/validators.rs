//! The validators that other plugins can name by id.

use super::Gate;
use crate::error::{Result, fail, quoted};
use crate::guard::path::PathScope;
use crate::store::values::check_key;
use crate::{json, limits, text::utf16_len};
use serde_json::{Value, json};

pub const IDS: &[&str] = &[
    "json:record",
    "json:value",
    "response:ok",
    "rpc:emptyParams",
    "rpc:optionalPathParams",
    "rpc:pathParams",
    "storage:key",
    "storage:value",
    "vault:optionalPath",
    "vault:path",
];

impl Gate {
    /// `None` stands for `undefined`, both ways.
    pub(super) fn validate(&self, id: &str, text: Option<&str>) -> Result<Option<Value>> {
        // It is known to be JSON, so only its depth can stop the parser.
        let value: Option<Value> =
            text.map(json::read_from_host).transpose().map_err(|_| limits::NESTING.exceeded())?;
        let expected = match (id, &value) {
            ("json:value", Some(_)) | ("json:record", Some(Value::Object(_))) | ("vault:optionalPath", None) => {
                return Ok(value);
            }
            ("response:ok", Some(fields)) if fields["ok"] == true => return Ok(Some(json!({ "ok": true }))),
            ("rpc:emptyParams", Some(Value::Object(_))) => return Ok(Some(json!({}))),
            ("rpc:optionalPathParams", Some(Value::Object(fields))) if !fields.contains_key("path") => {
                return Ok(Some(json!({})));
            }
            ("rpc:pathParams" | "rpc:optionalPathParams", Some(fields)) if fields["path"].is_string() => {
                return Ok(Some(json!({ "path": fields["path"] })));
            }
            ("storage:key", Some(Value::String(key))) => return check_key(key).map(|()| value),
            ("storage:value", Some(stored)) => {
                return limits::STORED_VALUE.check(utf16_len(&json::write(stored))).map(|()| value);
            }
            ("vault:path", Some(Value::String(path))) => {
                return Ok(Some(json!(self.rules()?.readable(path, &PathScope::default())?)));
            }
            ("vault:optionalPath", Some(Value::String(path))) => {
                return Ok(Some(json!(self.rules()?.listable(path, &PathScope::default())?)));
            }
            ("json:value" | "storage:value", _) => "a JSON value",
            ("json:record" | "rpc:emptyParams", _) => "an object",
            ("response:ok", _) => "{ ok: true }",
            ("rpc:pathParams" | "rpc:optionalPathParams", _) => "an object whose path is a string",
            ("storage:key" | "vault:path" | "vault:optionalPath", _) => "a string",
            _ => fail!(InvalidArgument, "Unknown validator {}.", quoted(id)),
        };
        fail!(InvalidArgument, "Expected {expected}.")
    }
}

//! Reads what Safe JS has stored on this device. It never writes there.

use super::approvals::{self, Approval};
use super::settings::{Script, repaired};
use super::values::{self, Stored};
use crate::error::Result;
use crate::host::Host;
use crate::json;
use crate::text::without_bom;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

const VALUES: &str = "safe-js:script-storage:v1:";
const APPROVALS: &str = "safe-js:permissions:v1:";

fn load<T: DeserializeOwned>(host: &dyn Host, key: &str) -> Option<T> {
    json::read_from_host(&host.load_foreign(key)?).ok()
}

fn is_sha256(hash: &str) -> bool {
    hash.len() == 64 && hash.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// By our own id for each.
pub fn stored_values(host: &dyn Host) -> Vec<(String, Stored)> {
    let scopes: Value = load(host, &format!("{VALUES}__scopes")).unwrap_or_default();
    let hashes = scopes["scopes"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let scripts = hashes.filter(|hash| is_sha256(hash)).map(|hash| (hash, format!("{VALUES}scoped:{hash}:")));
    let mut found = Vec::new();
    for (owner, prefix) in std::iter::once((values::SHARED, VALUES.to_owned())).chain(scripts) {
        let index: Value = load(host, &format!("{prefix}__index")).unwrap_or_default();
        for (key, about) in index["keys"].as_object().into_iter().flatten() {
            if let (Ok(id), Some(value)) = (values::id(owner, key), load(host, &format!("{prefix}{key}"))) {
                found.push((id, Stored { value, updated_at: about["updatedAt"].as_f64().unwrap_or_default() }));
            }
        }
    }
    found
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    code_hash: String,
    caller_plugin_id: Option<String>,
    permissions: Vec<String>,
    #[serde(default)]
    updated_at: f64,
}

/// By our own key for each. One under the weak fallback hash is left out: other code could match it.
pub fn approvals(host: &dyn Host) -> Vec<(String, Approval)> {
    let index: Vec<String> = load(host, "safe-js:settings:v1:__index").unwrap_or_default();
    let read = |name: &String| {
        let Record { code_hash, caller_plugin_id, permissions, updated_at } = load(host, name)?;
        let caller = caller_plugin_id.as_ref().map(|id| format!("{id}:")).unwrap_or_default();
        let approval = Approval { permissions, updated_at, place: String::new(), texts: Vec::new() };
        let is_filed_as_itself = percent_decode_str(name).eq(format!("{APPROVALS}{caller}{code_hash}").bytes());
        (is_sha256(&code_hash) && is_filed_as_itself)
            .then(|| (approvals::key(&code_hash, caller_plugin_id.as_deref()), approval))
    };
    index.iter().filter_map(read).collect()
}

/// From the text of its `data.json`.
pub fn scripts(settings: &str) -> Result<Vec<Script>> {
    let settings: Value = json::read("Safe JS's data.json", without_bom(settings))?;
    let read = |script: &Value| {
        let [id, name, path] = ["id", "name", "path"].map(|key| script[key].as_str().unwrap_or_default().to_owned());
        Script { id, name, path, run_on_startup: script["runOnStartup"] == true }
    };
    Ok(repaired(settings["scripts"].as_array().into_iter().flatten().map(read).collect()))
}

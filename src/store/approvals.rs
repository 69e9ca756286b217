//! What the owner has allowed on this device, by exact code and caller.

use super::document::Table;
use crate::error::Result;
use crate::host::Host;
use serde::{Deserialize, Serialize};

/// The device's storage is small. A longer text is approved all the same, but cannot be compared later.
const MOST_BYTES_KEPT: usize = 50_000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Approval {
    /// Each as it is declared, with its scope.
    pub permissions: Vec<String>,
    pub updated_at: f64,
    /// The note or script file in which it was approved.
    pub place: String,
    /// Kept to show what a later version changes.
    pub texts: Vec<ApprovedText>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ApprovedText {
    /// `None` for the script itself.
    pub module: Option<String>,
    pub source: String,
}

pub fn key(hash: &str, caller: Option<&str>) -> String {
    format!("{hash}:{}", caller.unwrap_or_default())
}

/// The hash and the calling plugin's id, which is empty for notes and vault scripts.
pub fn parts_of(key: &str) -> (&str, &str) {
    key.split_once(':').unwrap_or((key, ""))
}

pub struct Approvals(pub Table<Approval>);

impl Default for Approvals {
    fn default() -> Self {
        Self(Table::new("approvals"))
    }
}

impl Approvals {
    /// A record that cannot be read allows nothing.
    pub fn get(&mut self, host: &dyn Host, key: &str) -> Option<&Approval> {
        self.0.get(host, key).ok().flatten()
    }

    /// Adds to what the same code and caller were allowed before.
    pub fn add(&mut self, host: &dyn Host, key: &str, mut approval: Approval) -> Result<()> {
        approval.permissions.extend(self.0.get(host, key)?.iter().flat_map(|old| old.permissions.clone()));
        approval.permissions.sort();
        approval.permissions.dedup();
        approval.texts.retain(|text| text.source.len() <= MOST_BYTES_KEPT);
        self.0.put(host, [(key.to_owned(), Some(approval))])
    }

    /// The old version stays approved, but is no longer what a new one is compared with.
    pub fn supersede(&mut self, host: &dyn Host, key: &str) -> Result<()> {
        let old = self.0.get(host, key)?.map(|old| Approval { texts: Vec::new(), ..old.clone() });
        self.0.put(host, [(key.to_owned(), old)])
    }
}

//! The values that scripts store on this device.

use super::document::Table;
use crate::error::{Result, fail, quoted};
use crate::host::Host;
use crate::{limits, text::utf16_len};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// The owner of values that all scripts share. Any other owner is a script's hash.
pub const SHARED: &str = "shared";

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stored {
    pub value: Box<RawValue>,
    /// Never the same twice, so that it orders the keys.
    pub updated_at: f64,
}

pub struct Values {
    table: Table<Stored>,
    /// Known once all values have been read.
    total_size: Option<usize>,
    last_write: f64,
}

impl Default for Values {
    fn default() -> Self {
        Self { table: Table::new("values"), total_size: None, last_write: 0.0 }
    }
}

pub fn check_key(key: &str) -> Result<()> {
    limits::STORAGE_KEY.check(key.len())?;
    let is_spelled_well = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._:-".contains(&byte));
    if key.is_empty() || !is_spelled_well {
        fail!(InvalidArgument, "key: {} may hold only ASCII letters, digits and . _ : -", quoted(key));
    } else if matches!(key, "__index" | "__scopes") || key.starts_with("scoped:") {
        fail!(InvalidArgument, "key: {} is reserved.", quoted(key));
    }
    Ok(())
}

pub fn id(owner: &str, key: &str) -> Result<String> {
    check_key(key).map(|()| format!("{owner}/{key}"))
}

/// The owner and the key.
pub fn parts_of(id: &str) -> (&str, &str) {
    id.split_once('/').unwrap_or(("", id))
}

fn size_of(id: &str, stored: &Stored) -> usize {
    const AROUND_EACH: usize = 50;
    id.len() + utf16_len(stored.value.get()) + AROUND_EACH
}

impl Values {
    pub fn get(&mut self, host: &dyn Host, id: &str) -> Result<Option<&Stored>> {
        self.table.get(host, id)
    }

    pub fn all(&mut self, host: &dyn Host) -> Result<impl Iterator<Item = (&String, &Stored)>> {
        self.table.all(host)
    }

    /// The latest write first.
    pub fn ids_of(&mut self, host: &dyn Host, owner: &str) -> Result<Vec<String>> {
        let mut own: Vec<_> = self.all(host)?.filter(|(id, _)| parts_of(id).0 == owner).collect();
        own.sort_by(|(_, one), (_, other)| other.updated_at.total_cmp(&one.updated_at));
        Ok(own.into_iter().map(|(id, _)| id.clone()).collect())
    }

    pub fn set(&mut self, host: &dyn Host, id: String, value: Box<RawValue>) -> Result<()> {
        self.last_write = host.now().max(self.last_write + 0.001);
        self.put(host, id, Stored { value, updated_at: self.last_write })
    }

    pub fn put(&mut self, host: &dyn Host, id: String, stored: Stored) -> Result<()> {
        limits::STORED_VALUE.check(utf16_len(stored.value.get()))?;
        let total = self.size_without(host, std::slice::from_ref(&id))? + size_of(&id, &stored);
        limits::STORED_TOTAL.check(total)?;
        self.total_size = None;
        self.table.put(host, [(id, Some(stored))])?;
        self.total_size = Some(total);
        Ok(())
    }

    pub fn remove(&mut self, host: &dyn Host, ids: Vec<String>) -> Result<()> {
        let total = self.size_without(host, &ids)?;
        self.total_size = None;
        self.table.put(host, ids.into_iter().map(|id| (id, None)))?;
        self.total_size = Some(total);
        Ok(())
    }

    pub fn remove_all(&mut self, host: &dyn Host) -> Result<()> {
        self.total_size = None;
        self.table.remove_all(host)
    }

    fn size_without(&mut self, host: &dyn Host, ids: &[String]) -> Result<usize> {
        let mut total = match self.total_size {
            Some(total) => total,
            None => self.all(host)?.map(|(id, stored)| size_of(id, stored)).sum(),
        };
        for id in ids {
            total = total.saturating_sub(self.get(host, id)?.map_or(0, |old| size_of(id, old)));
        }
        Ok(total)
    }
}

//! What agents' tools need beyond a script's methods: to look before they ask the owner.

use super::Granted;
use crate::error::{Error, Result};
use crate::host::entry::Entry;
use crate::permission::builtin::{Needs, VaultRead};

impl<P: Needs> Granted<'_, P> {
    pub fn check_may_change(&self, raw: &str) -> Result<()> {
        self.changeable(raw).map(drop)
    }

    /// The checks of a write, without the write.
    pub fn check_would_write(&self, raw: &str, before: Option<&[u8]>, after: &[u8]) -> Result<()> {
        let path = self.writable(raw)?;
        self.check_code(before.map(|before| (path.as_str(), before)), (path.as_str(), after))
    }
}

impl Granted<'_, VaultRead> {
    /// With what is typed into it but not yet saved.
    pub async fn saved_bytes(&self, raw: &str) -> Result<Vec<u8>> {
        let path = self.file(raw)?;
        self.host().save_editors(&path).await?;
        self.host().read_bytes(&path).await
    }

    /// For a path that was just written, which may lie in a folder that the vault spells otherwise.
    pub fn stat_in_any_case(&self, raw: &str) -> Result<Entry> {
        self.host().entry_like(&self.rules.readable(raw, &self.scope)?).ok_or_else(|| Error::not_found(raw))
    }
}

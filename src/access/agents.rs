//! What agents' tools need beyond a script's methods: to look before they ask the owner.

use super::{Granted, lookup};
use crate::error::{Error, Result, fail, quoted};
use crate::guard::path::{PathScope, file_name, is_within};
use crate::host::Indexed;
use crate::host::entry::Entry;
use crate::permission::builtin::{Needs, VaultMove, VaultRead};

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

impl Granted<'_, VaultMove> {
    /// A move rewrites the notes that link to what moves. A hidden one is passed over, as a refusal would betray it.
    pub async fn check_linkers_in_scope(&self, raw: &str) -> Result<()> {
        let (from, _) = lookup::entry(self.host(), &self.rules, &self.scope, (*self.changeable(raw)?).clone())?;
        self.until_indexed(Indexed::Parsed).await;
        let entries = self.host().entries(&from);
        let names: Vec<&str> = entries.iter().map(|entry| file_name(&entry.path)).collect();
        for (source, target) in self.host().linkers(&names).await? {
            let is_outside = !self.scope.covers(&source) && self.rules.shows(&source, &PathScope::default());
            if is_outside && is_within(&target, from.as_str()) {
                fail!(ReadOnly, "{} links to {}, and may not be changed.", quoted(&source), quoted(from.as_str()));
            }
        }
        Ok(())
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

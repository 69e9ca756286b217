//! What a caller can do with each permission. A handler reaches the host only through a [`Granted`], which exists
//! only if the run holds the permission, and which has only that permission's operations.

mod agents;
mod creating;
pub mod editor;
mod link_making;
mod links;
pub mod lookup;
mod metadata;
mod modifying;
mod moving;
pub mod network;
mod own_note;
mod prompts;
mod query;
pub mod reading;
mod registered;
mod storage;
pub mod workspace;

use crate::error::{Error, Result, quoted};
use crate::gate::{Gate, run::Run, watch::Read};
use crate::guard::code;
use crate::guard::path::{LinkOrigin, PathRules, PathScope, VaultPath, WritablePath};
use crate::host::requests::Asks;
use crate::host::{Host, Indexed, Parcel, entry::Entry};
use crate::limits::{self, Limit};
use crate::permission::ScopeKind;
use crate::permission::builtin::{Needs, VaultRead, VaultWriteCode, WAITS_FOR_RUN};
pub use registered::call_registered;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;
use std::rc::Rc;

/// Proof that a run holds the permission `P`.
///
/// ```compile_fail,E0599
/// use gatehouse::{access::Granted, permission::builtin::VaultRead};
/// async fn handler(vault: Granted<'_, VaultRead>) {
///     vault.trash("a.md").await;
/// }
/// ```
///
/// A host takes no path that has not passed the guard:
///
/// ```compile_fail,E0308
/// async fn handler(host: &dyn gatehouse::host::Host) {
///     host.read_bytes("../secret").await;
/// }
/// ```
pub struct Granted<'a, P> {
    gate: &'a Gate,
    run: &'a Run,
    scope: Rc<PathScope>,
    rules: Rc<PathRules>,
    permission: PhantomData<P>,
}

impl<'a, P: Needs> Granted<'a, P> {
    pub fn check(gate: &'a Gate, run: &'a Run, method: &str) -> Result<Self> {
        Self::check_id(gate, run, P::ID, method)
    }

    fn check_id(gate: &'a Gate, run: &'a Run, permission: &str, method: &str) -> Result<Self> {
        let Some(scope) = run.scope(permission).cloned() else {
            return Err(Error::missing_permission(permission, &format!("api.{method}")));
        };
        run.check_not_revoked()?;
        let rules = match &run.rules {
            Some(own) => own.clone(),
            None if P::SCOPE == ScopeKind::Folder => gate.rules()?,
            None => Rc::default(),
        };
        Ok(Self { gate, run, scope, rules, permission: PhantomData })
    }

    pub async fn ask(&self, request: impl Asks<P>) -> Result<Parcel> {
        self.host().ask(request.to_request()).await
    }

    pub async fn ask_for<T: DeserializeOwned>(&self, request: impl Asks<P>) -> Result<T> {
        crate::json::read_from_host(&self.ask(request).await?.to_text())
    }

    pub fn count(&self, limit: Limit) -> Result<()> {
        self.run.count(limit)
    }

    pub fn origin(&self, raw: &str) -> Result<LinkOrigin> {
        self.rules.link_origin(raw)
    }

    /// An existing file.
    pub fn file(&self, raw: &str) -> Result<VaultPath> {
        self.file_read_as(raw, Read::Existence).map(|(path, _)| path)
    }

    /// An existing file, for an answer that depends on which other files share its name.
    pub fn named_file(&self, raw: &str) -> Result<VaultPath> {
        self.file_read_as(raw, Read::Name).map(|(path, _)| path)
    }

    /// The entry for a path that the host gave, if the caller may know of it.
    pub fn shown(&self, path: Option<&str>) -> Option<Entry> {
        let path = self.rules.readable(path?, &self.scope).ok()?;
        self.host().entry_like(&path).filter(|entry| entry.path == path.as_str())
    }

    fn file_read_as(&self, raw: &str, read: fn(String) -> Read) -> Result<(VaultPath, Entry)> {
        let path = self.rules.readable(raw, &self.scope)?;
        self.note(|| read(path.as_str().to_owned()));
        lookup::file(self.host(), &self.rules, &self.scope, path)
    }

    fn host(&self) -> &'a dyn Host {
        &*self.gate.host
    }

    fn shows(&self, path: &str) -> bool {
        self.rules.shows(path, &self.scope)
    }

    fn writable(&self, raw: &str) -> Result<WritablePath> {
        self.rules.writable(raw, &self.scope)
    }

    /// For something that is to be made. The history has to know it by the name that it will get.
    fn new_path(&self, raw: &str) -> Result<WritablePath> {
        limits::PATH.check(raw.len())?;
        self.writable(&lookup::normalized(raw))
    }

    fn may_read(&self, path: &str) -> bool {
        self.run.scope(VaultRead::ID).is_some_and(|scope| self.rules.readable(path, scope).is_ok())
    }

    /// For something that has to exist already, so that a hidden path reads as missing.
    fn changeable(&self, raw: &str) -> Result<WritablePath> {
        self.rules.readable(raw, &self.scope)?;
        self.writable(raw)
    }

    fn note(&self, read: impl FnOnce() -> Read) {
        self.gate.watches.borrow_mut().note(self.run.id, read);
    }

    async fn until_indexed(&self, what: Indexed<'_>) {
        if self.host().is_indexed(&what) {
            return;
        }
        // A script that writes could keep the index busy, and so its own clock still, for ever.
        let holds_clock = !self.run.grants.holds_any(WAITS_FOR_RUN);
        holds_clock.then(|| self.host().hold_clock(self.run.id, true));
        self.host().until_indexed(&what).await;
        holds_clock.then(|| self.host().hold_clock(self.run.id, false));
    }

    /// Writing a note must not mean running code.
    fn check_code(&self, before: Option<(&str, &[u8])>, after: (&str, &[u8])) -> Result<()> {
        self.check_gain(after.0, || code::gained(before, after))
    }

    fn check_gain(&self, path: &str, gain: impl FnOnce() -> Option<String>) -> Result<()> {
        let may_write_code = self.run.scope(VaultWriteCode::ID).is_some_and(|scope| scope.covers(path));
        let Some(code) = (!may_write_code).then(gain).flatten() else { return Ok(()) };
        let reason = format!("{} would gain {code}, which could run outside the sandbox. Writing that", quoted(path));
        Err(Error::missing_permission(VaultWriteCode::ID, &reason))
    }
}

//! One run's identity and grants. They live here, and nothing that a worker says can change them.

use super::answer::Outbox;
use crate::error::{Result, fail};
use crate::guard::path::{PathRules, PathScope};
use crate::host::Host;
use crate::limits::Limit;
use crate::permission::grants::Grants;
use crate::undo::recorder::Recorder;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

pub struct Run {
    pub id: u32,
    pub grants: Grants,
    /// Of the script alone. It names the script's stored values.
    pub code_hash: String,
    /// The path of the note that holds the script, not yet guarded.
    pub note: Option<String>,
    pub recorder: Recorder,
    /// An agent's, which may hide more than the vault's own.
    pub rules: Option<Rc<PathRules>>,
    /// It did something that it would not do to repeat unasked.
    pub has_effects: Cell<bool>,
    pub(super) inbox: RefCell<Option<UnboundedSender<String>>>,
    pub(super) batches: Cell<Option<UnboundedReceiver<String>>>,
    pub(super) outbox: RefCell<Outbox>,
    pub(super) is_revoked: Cell<bool>,
    scopes: HashMap<String, Rc<PathScope>>,
    counts: RefCell<HashMap<&'static str, usize>>,
}

impl Run {
    pub(crate) fn new(host: Rc<dyn Host>, id: u32, grants: Grants, title: String) -> Self {
        let (inbox, batches) = unbounded();
        let scope_of = |id: &str| Some((id.to_owned(), Rc::new(grants.path_scope(id)?)));
        Self {
            id,
            scopes: grants.ids().into_iter().filter_map(scope_of).collect(),
            grants,
            code_hash: String::new(),
            note: None,
            rules: None,
            recorder: Recorder::new(host, title),
            has_effects: Cell::new(false),
            inbox: RefCell::new(Some(inbox)),
            batches: Cell::new(Some(batches)),
            outbox: RefCell::default(),
            is_revoked: Cell::new(false),
            counts: RefCell::default(),
        }
    }

    /// `None` if the permission is not held.
    pub fn scope(&self, permission: &str) -> Option<&Rc<PathScope>> {
        self.scopes.get(permission)
    }

    pub fn check_not_revoked(&self) -> Result<()> {
        if self.is_revoked.get() {
            fail!(Cancelled, "The run has been stopped.");
        }
        Ok(())
    }

    /// Counts one more use of something that a run may do only so often.
    pub fn count(&self, limit: Limit) -> Result<()> {
        let mut counts = self.counts.borrow_mut();
        let count = counts.entry(limit.what).or_default();
        *count += 1;
        limit.check(*count)
    }
}

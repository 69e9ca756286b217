//! The built-in permissions and pairs, with those that other plugins have added.

use super::grants::Grants;
use super::{Pair, Permission, builtin, matches};

pub struct Registry {
    pub added: Vec<Added>,
    pub pairs: Vec<Pair>,
}

pub struct Added {
    pub permission: Permission,
    pub standalone: bool,
    /// How many functions and globals need it. One that nothing needs cannot be requested, unless it is standalone.
    pub uses: usize,
}

impl Default for Registry {
    fn default() -> Self {
        Self { added: Vec::new(), pairs: builtin::pairs() }
    }
}

impl Registry {
    pub fn all(&self) -> impl Iterator<Item = &Permission> {
        builtin::PERMISSIONS.iter().chain(self.added.iter().map(|added| &added.permission))
    }

    pub fn requestable(&self) -> impl Iterator<Item = &Permission> {
        let added = self.added.iter().filter(|added| added.standalone || added.uses > 0);
        builtin::PERMISSIONS.iter().chain(added.map(|added| &added.permission))
    }

    pub fn permission(&self, id: &str) -> Option<&Permission> {
        self.all().find(|permission| permission.id == id)
    }

    pub fn permissions_of<'a>(&'a self, grants: &'a Grants) -> impl Iterator<Item = &'a Permission> {
        grants.ids().into_iter().filter_map(|id| self.permission(id))
    }

    pub fn pairs_of<'a>(&'a self, grants: &'a Grants) -> impl Iterator<Item = &'a Pair> {
        let is_requested = |pattern: &String| grants.iter().any(|grant| matches(pattern, &grant.id));
        self.pairs.iter().filter(move |pair| pair.patterns.iter().all(is_requested))
    }
}

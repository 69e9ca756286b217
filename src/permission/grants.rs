//! The permissions of one run: wildcards expanded, scopes checked.

use super::header::{Declaration, HeaderError};
use super::registry::Registry;
use super::{Permission, ScopeKind, is_pattern, matches};
use crate::error::quoted;
use crate::guard::network::HostScope;
use crate::guard::path::{PathScope, typed_path};
use indexmap::IndexSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grant {
    pub id: String,
    pub scope: Option<String>,
}

/// As it is written in a header, and in a stored approval.
impl std::fmt::Display for Grant {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.id)?;
        self.scope.iter().try_for_each(|scope| write!(formatter, " {scope}"))
    }
}

/// In the order declared, without repeats.
#[derive(Clone, Debug, Default)]
pub struct Grants(IndexSet<Grant>);

impl Grants {
    pub fn resolve(declarations: &[Declaration], registry: &Registry) -> Result<Self, HeaderError> {
        let mut grants = IndexSet::new();
        for Declaration { pattern, scope, line } in declarations {
            let error = |message| HeaderError { message, line: *line };
            let mut found: Vec<&Permission> = registry.requestable().filter(|it| matches(pattern, &it.id)).collect();
            if found.is_empty() {
                return Err(error(unknown(pattern, registry)));
            }
            found.sort_by_key(|permission| &permission.id);
            for permission in found {
                scope.map_or(Ok(()), |scope| check_scope(permission, scope)).map_err(error)?;
                grants.insert(Grant { id: permission.id.to_string(), scope: scope.map(str::to_owned) });
            }
        }
        Ok(Self(grants))
    }

    /// Resolves a list that a plugin gave.
    pub fn from_list(list: &[impl AsRef<str>], registry: &Registry) -> Result<Self, String> {
        crate::limits::DECLARATIONS.check(list.len()).map_err(|limit| limit.message)?;
        let declarations: Result<Vec<_>, _> = list.iter().map(|text| Declaration::parse(text.as_ref(), 0)).collect();
        Self::resolve(&declarations?, registry).map_err(|error| error.message)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Grant> {
        self.0.iter()
    }

    pub fn ids(&self) -> Vec<&str> {
        self.iter().map(|grant| grant.id.as_str()).collect::<IndexSet<_>>().into_iter().collect()
    }

    pub fn owned_ids(&self) -> Vec<String> {
        self.ids().into_iter().map(str::to_owned).collect()
    }

    /// Sorted, so that equal grants give equal lists.
    pub fn spelled(&self) -> Vec<String> {
        let mut spelled: Vec<String> = self.iter().map(Grant::to_string).collect();
        spelled.sort();
        spelled
    }

    pub fn holds(&self, id: &str) -> bool {
        self.iter().any(|grant| grant.id == id)
    }

    pub fn holds_any(&self, ids: &[&str]) -> bool {
        ids.iter().any(|id| self.holds(id))
    }

    pub fn holds_unscoped(&self, id: &str) -> bool {
        self.iter().any(|grant| grant.id == id && grant.scope.is_none())
    }

    pub fn scopes(&self, id: &str) -> Vec<&str> {
        self.iter().filter(|grant| grant.id == id).filter_map(|grant| grant.scope.as_deref()).collect()
    }

    /// `None` if the permission is not held.
    pub fn path_scope(&self, id: &str) -> Option<PathScope> {
        let folders = if self.holds_unscoped(id) { Vec::new() } else { self.scopes(id) };
        self.holds(id).then(|| PathScope::new(id, folders))
    }
}

fn check_scope(permission: &Permission, scope: &str) -> Result<(), String> {
    let first_word = scope.split_whitespace().next().unwrap_or(scope);
    if is_pattern(first_word) {
        return Err(format!("{} needs a line of its own: one permission to a line.", quoted(first_word)));
    }
    match permission.scope {
        ScopeKind::None => Err(format!("{} takes no scope, but {} follows it.", permission.id, quoted(scope))),
        ScopeKind::Folder if scope.contains("//") || scope.contains('*') => Err(format!(
            "{} is not a folder. A scope runs to the end of the line and takes no wildcard or remark.",
            quoted(scope)
        )),
        ScopeKind::Folder => typed_path(scope).map(drop).map_err(|error| error.message),
        ScopeKind::Host => HostScope::parse(scope).map(drop).map_err(|error| error.message),
    }
}

fn unknown(pattern: &str, registry: &Registry) -> String {
    let namespace = pattern.split(':').next();
    let ids = registry.requestable().map(|permission| &*permission.id);
    let near: Vec<&str> = ids.filter(|id| id.split(':').next() == namespace).collect();
    let hint = if near.is_empty() { String::new() } else { format!(" There are: {}.", near.join(", ")) };
    format!("Unknown permission {}.{hint}", quoted(pattern))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(list: &[&str]) -> Result<String, String> {
        Grants::from_list(list, &Registry::default()).map(|grants| grants.ids().join(" "))
    }

    #[test]
    fn wildcards_expand_in_place_and_leave_out_write_code() {
        assert_eq!(
            ids(&["ui:notify", "vault:read", "vault:*"]).unwrap(),
            "ui:notify vault:read vault:create vault:delete vault:modify vault:move"
        );
    }

    #[test]
    fn what_is_no_permission_or_no_scope_is_named() {
        for (line, cause) in [
            ("vault:reed", "There are: vault:read"),
            ("nothing:*", "Unknown permission"),
            ("vault:read vault:create", "a line of its own"),
            ("vault:read // for the list", "no wildcard or remark"),
            ("vault:read ../x", "a . or .. part"),
            ("core:read please", "takes no scope"),
            ("network:request example.com/api", "host name"),
        ] {
            assert!(ids(&[line]).unwrap_err().contains(cause), "{line}");
        }
    }
}

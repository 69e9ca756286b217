//! The bounds that a calling plugin sets on a script's permissions.

use super::Severity;
use super::grants::{Grant, Grants};
use super::registry::Registry;
use crate::guard::path::typed_path;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Policy {
    mode: Mode,
    permissions: Option<Vec<String>>,
    max_severity: Option<Severity>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    None,
    Restrict,
    Set,
}

impl Policy {
    /// Gives what the script will ask the owner for.
    pub fn apply(&self, declared: Grants, registry: &Registry) -> Result<Grants, String> {
        let listed = || self.permissions.as_ref().map(|list| Grants::from_list(list, registry)).transpose();
        match self.mode {
            Mode::None => Ok(declared),
            Mode::Set if declared.iter().next().is_some() => {
                Err("The calling plugin sets the permissions, so the script may not declare any.".into())
            }
            Mode::Set => listed()?.ok_or_else(|| "The policy \"set\" needs a list of permissions.".into()),
            Mode::Restrict => self.restrict(declared, listed()?, registry),
        }
    }

    fn restrict(&self, declared: Grants, allowed: Option<Grants>, registry: &Registry) -> Result<Grants, String> {
        if allowed.is_none() && self.max_severity.is_none() {
            return Err("The policy \"restrict\" needs permissions or maxSeverity.".into());
        }
        if let Some(allowed) = allowed
            && let Some(extra) = declared.iter().find(|grant| !allows(&allowed, grant, registry))
        {
            return Err(format!("The calling plugin does not allow {extra}."));
        }
        if let Some(most) = self.max_severity {
            let permissions = registry.permissions_of(&declared).map(|it| (&*it.id, it.severity));
            let pairs = registry.pairs_of(&declared).map(|pair| (pair.id.as_str(), pair.severity));
            if let Some((id, severity)) = permissions.chain(pairs).find(|(_, severity)| *severity > most) {
                let (severity, most) = (severity.as_str(), most.as_str());
                return Err(format!("{id} is {severity}, and the calling plugin allows at most {most}."));
            }
        }
        Ok(declared)
    }
}

fn allows(allowed: &Grants, grant: &Grant, registry: &Registry) -> bool {
    let takes_folders = registry.permission(&grant.id).is_some_and(|it| it.scope == super::ScopeKind::Folder);
    let folder = grant.scope.as_deref().filter(|_| takes_folders).and_then(|scope| typed_path(scope).ok());
    allowed.holds_unscoped(&grant.id)
        || allowed.iter().any(|other| other == grant)
        || folder.zip(allowed.path_scope(&grant.id)).is_some_and(|(folder, scope)| scope.covers(&folder))
}

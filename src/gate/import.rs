//! Takes over what Safe JS has stored. Whatever Gatehouse already has is kept, so a second import does no harm.

use super::Gate;
use crate::error::Result;
use crate::store::settings::{Script, Settings, repaired};
use crate::store::{approvals::Approval, safe_js, values, values::Stored};
use serde_json::{Value, json};

struct Takings {
    values: Vec<(String, Stored)>,
    approvals: Vec<(String, Approval)>,
    scripts: Vec<Script>,
}

impl Gate {
    /// `their_settings` is the text of Safe JS's `data.json`. Gives what is taken, or would be.
    pub(super) async fn import_safe_js(&self, their_settings: Option<&str>, carry_out: bool) -> Result<Value> {
        let takings = self.takings(their_settings)?;
        let described = json!({
            "values": takings.values.iter().map(|(id, _)| values::parts_of(id).1).collect::<Vec<_>>(),
            "approvals": takings.approvals.iter().map(|(_, it)| it.permissions.join(", ")).collect::<Vec<_>>(),
            "scripts": takings.scripts.iter().map(|script| &script.path).collect::<Vec<_>>(),
        });
        if carry_out {
            for (id, stored) in takings.values {
                self.values.borrow_mut().put(&*self.host, id, stored)?;
            }
            let approvals = takings.approvals.into_iter().map(|(key, approval)| (key, Some(approval)));
            self.approvals.borrow_mut().0.put(&*self.host, approvals)?;
            let with_scripts = |settings: &Settings| {
                let mut settings = settings.clone();
                settings.scripts = repaired([settings.scripts, takings.scripts].concat());
                Ok(settings)
            };
            self.update_settings(with_scripts).await?;
        }
        Ok(described)
    }

    fn takings(&self, their_settings: Option<&str>) -> Result<Takings> {
        let host = &*self.host;
        let (mut values, mut approvals) = (safe_js::stored_values(host), safe_js::approvals(host));
        values.retain(|(id, _)| !matches!(self.values.borrow_mut().get(host, id), Ok(Some(_))));
        approvals.retain(|(key, _)| self.approvals.borrow_mut().get(host, key).is_none());
        let ours = self.settings()?.scripts;
        let mut scripts = their_settings.map(safe_js::scripts).transpose()?.unwrap_or_default();
        scripts.retain(|script| ours.iter().all(|own| own.path != script.path));
        Ok(Takings { values, approvals, scripts })
    }
}

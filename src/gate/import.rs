//! Takes over what Safe JS has stored. Whatever Gatehouse already has is kept, so a second import does no harm.

use super::Gate;
use super::stored::by_hash;
use crate::error::Result;
use crate::store::settings::{Script, Settings, repaired};
use crate::store::{approvals, approvals::Approval, safe_js, values, values::Stored};
use serde_json::{Value, json};

struct Takings {
    values: Vec<(String, Stored)>,
    approvals: Vec<(String, Approval)>,
    scripts: Vec<Script>,
    problems: Vec<String>,
}

impl Takings {
    fn describe(&self) -> Value {
        let value = |(id, _): &(String, Stored)| match values::parts_of(id) {
            (values::SHARED, key) => format!("{key} (shared)"),
            (owner, key) => format!("{key} ({})", by_hash(owner)),
        };
        let approval = |(key, approval): &(String, Approval)| {
            let (hash, caller) = approvals::parts_of(key);
            let from = if caller.is_empty() { String::new() } else { format!(" from the plugin {caller}") };
            format!("{}{from}: {}", by_hash(hash), approval.permissions.join(", "))
        };
        let script = |script: &Script| {
            format!("{}{}", script.path, if script.run_on_startup { " (runs at start-up)" } else { "" })
        };
        json!({
            "values": Vec::from_iter(self.values.iter().map(value)),
            "approvals": Vec::from_iter(self.approvals.iter().map(approval)),
            "scripts": Vec::from_iter(self.scripts.iter().map(script)),
            "problems": self.problems,
        })
    }
}

impl Gate {
    /// `their_settings` is the text of Safe JS's `data.json`. Gives what is taken, or would be.
    pub(super) async fn import_safe_js(&self, their_settings: Option<&str>, carry_out: bool) -> Result<Value> {
        let takings = self.takings(their_settings)?;
        let described = takings.describe();
        if carry_out {
            self.take_scripts(takings.scripts).await?;
            let approvals = takings.approvals.into_iter().map(|(key, approval)| (key, Some(approval)));
            self.approvals.borrow_mut().0.put(&*self.host, approvals)?;
            // Last, since they are what may not fit.
            for (id, stored) in takings.values {
                let place = format!("The stored value {}", values::parts_of(&id).1);
                self.values.borrow_mut().put(&*self.host, id, stored).map_err(|error| error.within(&place))?;
                self.pace().await;
            }
        }
        Ok(described)
    }

    /// The owner has seen which of them run at start-up, so that holds for this device.
    async fn take_scripts(&self, scripts: Vec<Script>) -> Result<()> {
        let mut preferences = self.preferences.borrow().clone();
        preferences.startup_scripts.extend(scripts.iter().filter(|it| it.run_on_startup).map(|it| it.path.clone()));
        let with_scripts = |settings: &Settings| {
            let mut settings = settings.clone();
            settings.scripts = repaired([settings.scripts, scripts].concat());
            Ok(settings)
        };
        self.update_settings(with_scripts).await?;
        self.change_preferences(preferences)
    }

    fn takings(&self, their_settings: Option<&str>) -> Result<Takings> {
        let host = &*self.host;
        let (mut values, mut approvals) = (safe_js::stored_values(host), safe_js::approvals(host));
        values.retain(|(id, _)| !matches!(self.values.borrow_mut().get(host, id), Ok(Some(_))));
        approvals.retain(|(key, _)| self.approvals.borrow_mut().get(host, key).is_none());
        let (mut scripts, problems) = match their_settings.map(safe_js::scripts).transpose() {
            Ok(scripts) => (scripts.unwrap_or_default(), Vec::new()),
            Err(error) => (Vec::new(), vec![format!("The list of vault scripts is left out. {error}")]),
        };
        let ours = self.settings()?.scripts;
        scripts.retain(|script| ours.iter().all(|own| own.path != script.path));
        Ok(Takings { values, approvals, scripts, problems })
    }
}

//! The owner's changes to settings, synced and on this device.

use super::{Gate, Setup};
use crate::access::lookup;
use crate::error::{Result, fail};
use crate::guard::path::PathScope;
use crate::json;
use crate::store::preferences::Preferences;
use crate::store::settings::{Settings, script_path};
use serde_json::{Map, Value, json};

impl Gate {
    pub(super) fn describe_settings(&self) -> Value {
        let settings = self.settings();
        let damage = settings.as_ref().err().cloned();
        json!({ "settings": settings.unwrap_or_default(), "damage": damage, "preferences": *self.preferences.borrow() })
    }

    /// Whether a rule for this folder would cover nothing now, as after a slip in its name.
    pub(super) fn is_missing(&self, folder: &str) -> Result<bool> {
        let path = self.rules()?.for_owner().readable(folder, &PathScope::default());
        Ok(path.is_ok_and(|path| self.host.entry_like(&path).is_none()))
    }

    pub(super) async fn change_settings(&self, changes: Map<String, Value>) -> Result<()> {
        self.update_settings(|settings| settings.changed(changes)).await
    }

    pub(super) async fn update_settings(&self, change: impl FnOnce(&Settings) -> Result<Settings>) -> Result<()> {
        let _turn = self.settings_lock.everything().await;
        let before = self.settings()?;
        let after = change(&before)?;
        if after == before { Ok(()) } else { self.save_settings(&after).await }
    }

    /// Only for settings that cannot be read, and only when the owner asks.
    pub(super) async fn reset_settings(&self) -> Result<()> {
        if self.settings().is_ok() {
            fail!(Conflict, "The settings can be read again, so they were kept.");
        }
        self.save_settings(&Settings::default()).await
    }

    async fn save_settings(&self, settings: &Settings) -> Result<()> {
        let before = self.settings_text();
        // Adopted first, so that a rename during the save builds on them.
        let text = self.adopt(settings);
        let saved = self.host.save_settings(&text).await;
        if saved.is_err() && self.settings_text() == Some(text) {
            self.adopt_text(before);
        }
        saved
    }

    fn settings_text(&self) -> Option<String> {
        self.configuration.borrow().setup.settings.clone()
    }

    fn adopt(&self, settings: &Settings) -> String {
        let text = json::write(settings);
        self.adopt_text(Some(text.clone()));
        text
    }

    fn adopt_text(&self, settings: Option<String>) {
        let setup = Setup { settings, ..self.configuration.borrow().setup.clone() };
        self.configure(setup);
    }

    /// The rule follows at once, before any call can see the new name. Gives the text that the host must then save.
    pub(super) fn follow_rename(&self, from: &str, to: &str) -> Option<String> {
        let before = self.settings().ok()?;
        let mut after = before.clone();
        after.follow_rename(from, to);
        (after != before).then(|| self.adopt(&after))
    }

    pub(super) fn change_preferences(&self, preferences: Preferences) -> Result<()> {
        preferences.save(&*self.host)?;
        self.preferences.replace(preferences);
        Ok(())
    }

    /// The text of a vault script, read anew for each run.
    pub(super) async fn script_source(&self, path: &str) -> Result<String> {
        let (rules, everything) = (self.rules()?, PathScope::default());
        let path = rules.readable(&script_path(path)?, &everything)?;
        let (path, entry) = lookup::file(&*self.host, &rules, &everything, path)?;
        crate::limits::SOURCE.check(entry.size())?;
        Ok(self.host.read_text(&path, true).await?.to_text())
    }
}

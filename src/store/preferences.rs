//! The settings that loosen something. They stay on the device, where sync cannot change them.

use super::document;
use crate::error::Result;
use crate::host::Host;
use serde::{Deserialize, Serialize};

const NAME: &str = "preferences";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    pub auto_allow: bool,
    pub no_time_limit: bool,
    /// The paths of the vault scripts that may run at start-up here.
    pub startup_scripts: Vec<String>,
}

impl Preferences {
    /// The defaults are the strictest choice, so they stand in for what cannot be read.
    pub fn load(host: &dyn Host) -> Self {
        document::load(host, NAME).unwrap_or_default()
    }

    pub fn save(&self, host: &dyn Host) -> Result<()> {
        document::save(host, NAME, Some(self))
    }
}

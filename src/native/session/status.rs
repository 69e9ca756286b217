//! `obsidian_status`, which answers whatever is wrong.

use super::{Mode, Session};
use crate::agent::Call;
use crate::agent::catalog::{Place, TOOLS, Tool};
use crate::agent::link::{Response, VERSION};
use serde_json::{Value, json};

impl Session {
    pub(super) async fn status(&self, call: &Call) -> Value {
        let vault = self.vault.as_ref();
        let app = match vault {
            Ok(vault) => match vault.thread.run(|vault| Ok(vault.gate.rules().map(drop)?)).await {
                Ok(()) => self.ask_app(vault, call).await,
                Err(damage) => Err(damage),
            },
            Err(error) => Err(error.clone()),
        };
        let is_linked = matches!(app, Ok(Some(_)));
        let channel = match &app {
            Ok(Some(_)) => "companion",
            Ok(None) if self.mode != Mode::Companion => "fs",
            _ => "none",
        };
        let works = |tool: &&Tool| {
            channel != "none" && (is_linked || tool.place != Place::App) && self.policy.check(tool).is_ok()
        };
        let mut status = json!({
            "configured": vault.is_ok(),
            "vaultPath": vault.ok().map(|vault| vault.path.to_string_lossy()),
            "mode": self.mode,
            "channel": channel,
            "companion": is_linked,
            "vaultMatch": is_linked,
            "capabilities": TOOLS.iter().filter(works).map(|tool| format!("obsidian_{}", tool.name)).collect::<Vec<_>>(),
            "detail": match &app {
                Ok(Some(_)) => "Obsidian is running, and changes go through it.".to_owned(),
                Ok(None) if self.mode == Mode::Fs => "Obsidian is never asked, because of --mode fs.".to_owned(),
                Ok(None) => "Obsidian is not running with this vault and Gatehouse, so the editor tools do not work.".to_owned(),
                Err(error) => error.to_string(),
            },
        });
        if let Ok(Some(Response { versions, .. })) = app {
            status["protocolVersion"] = VERSION.into();
            status["pluginVersion"] = versions.plugin_version.into();
            status["obsidianVersion"] = versions.obsidian_version.into();
        }
        status
    }
}

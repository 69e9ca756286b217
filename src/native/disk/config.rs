//! What the vault's configuration folders say. A vault can have several, such as one for phones.

use super::Disk;
use crate::gate::Setup;
use crate::store::settings::Settings;
use crate::text::without_bom;
use cap_std::fs::Dir;
use serde_json::Value;

const USUAL: &str = ".obsidian";
const OUR_SETTINGS: &str = "plugins/gatehouse/data.json";

/// The usual one first, whether it exists yet or not.
pub fn find_folders(root: &Dir) -> Vec<String> {
    let holds = |folder: &str, name: &str| root.exists(format!("{folder}/{name}"));
    let is_config = |name: &String| {
        let has_more =
            ["plugins", "workspace.json", "core-plugins.json", "appearance.json"].iter().any(|it| holds(name, it));
        name != USUAL && (holds(name, OUR_SETTINGS) || (holds(name, "app.json") && (name.starts_with('.') || has_more)))
    };
    let folders =
        root.entries().into_iter().flatten().flatten().filter(|entry| entry.file_type().is_ok_and(|it| !it.is_file()));
    let mut others: Vec<String> =
        folders.filter_map(|entry| entry.file_name().into_string().ok()).filter(is_config).collect();
    others.sort();
    [vec![USUAL.to_owned()], others].concat()
}

impl Disk {
    /// Read for every call, so that a folder is hidden from the moment at which the owner says so.
    /// A folder that any configuration protects is protected.
    pub fn setup(&self) -> Setup {
        let with = |settings| Setup { config_folder: USUAL.to_owned(), symlinks: Vec::new(), settings: Some(settings) };
        let mut all = Settings::default();
        for folder in &self.config_folders {
            let text = match self.root.read_to_string(format!("{folder}/{OUR_SETTINGS}")) {
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
                text => Some(text.unwrap_or_default()),
            };
            let Ok(settings) = Settings::read(text.as_deref()) else { return with(text.unwrap_or_default()) };
            all.hidden_folders.extend(settings.hidden_folders);
            all.hidden_folders.extend(Some(folder.clone()).filter(|name| !name.starts_with('.')));
            all.read_only_folders.extend(settings.read_only_folders);
        }
        with(crate::json::write(&all))
    }

    /// Obsidian's own `app.json`.
    pub fn app_settings(&self) -> Value {
        let text =
            self.config_folders.iter().find_map(|folder| self.root.read_to_string(format!("{folder}/app.json")).ok());
        serde_json::from_str(without_bom(&text.unwrap_or_default())).unwrap_or_default()
    }
}

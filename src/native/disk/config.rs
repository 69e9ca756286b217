//! What the vault's configuration folders say. A vault can have several, such as one for phones.

use super::Disk;
use crate::gate::Setup;
use crate::store::settings::Settings;
use crate::text::without_bom;
use serde_json::Value;
use std::io::{self, ErrorKind};

const USUAL: &str = ".obsidian";
const OUR_SETTINGS: &str = "plugins/gatehouse/data.json";

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

impl Disk {
    /// `None` if there is no such file. People link one configuration into several vaults, so only here may a
    /// symbolic link lead out.
    fn read_config(&self, folder: &str, name: &str) -> io::Result<Option<String>> {
        let path = format!("{folder}/{name}");
        match self.root.metadata(&path) {
            Ok(about) if about.is_file() => self.root.read_to_string(path).map(Some),
            Ok(_) => Err(ErrorKind::InvalidData.into()),
            Err(error) if is_absence(&error) => Ok(None),
            Err(_) => match std::fs::metadata(self.path.join(&path)) {
                Ok(about) if about.is_file() => std::fs::read_to_string(self.path.join(path)).map(Some),
                Err(error) if is_absence(&error) && self.path.join(folder).is_dir() => Ok(None),
                _ => Err(ErrorKind::InvalidData.into()),
            },
        }
    }

    /// The usual one first, whether it exists yet or not.
    fn config_folders(&self) -> Vec<String> {
        let holds = |folder: &str, name: &str| match self.root.metadata(format!("{folder}/{name}")) {
            Ok(_) => true,
            Err(error) => !is_absence(&error) && self.path.join(folder).join(name).exists(),
        };
        let is_config = |name: &String| {
            let marks = ["plugins", "workspace.json", "core-plugins.json", "appearance.json"];
            let is_marked = || name.starts_with('.') || marks.iter().any(|mark| holds(name, mark));
            name != USUAL && (holds(name, OUR_SETTINGS) || (holds(name, "app.json") && is_marked()))
        };
        let entries = self.root.entries().into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()));
        let mut others: Vec<String> =
            folders.filter_map(|entry| entry.file_name().into_string().ok()).filter(is_config).collect();
        others.sort();
        [vec![USUAL.to_owned()], others].concat()
    }

    /// Read for every call, so that a folder is hidden from the moment at which the owner says so.
    /// A folder that any configuration protects is protected.
    pub fn setup(&self) -> Setup {
        let with = |settings| Setup { config_folder: USUAL.to_owned(), symlinks: Vec::new(), settings: Some(settings) };
        let mut all = Settings::default();
        for folder in self.config_folders() {
            // Settings that cannot be read count as damaged, which closes the vault.
            let text = self.read_config(&folder, OUR_SETTINGS).unwrap_or(Some(String::new()));
            let Ok(settings) = Settings::read(text.as_deref()) else { return with(text.unwrap_or_default()) };
            all.hidden_folders.extend(settings.hidden_folders);
            all.hidden_folders.extend(Some(folder).filter(|name| !name.starts_with('.')));
            all.read_only_folders.extend(settings.read_only_folders);
        }
        with(crate::json::write(&all))
    }

    /// Obsidian's own `app.json`.
    pub fn app_settings(&self) -> Value {
        let text = self.config_folders().iter().find_map(|folder| self.read_config(folder, "app.json").ok()?);
        serde_json::from_str(without_bom(&text.unwrap_or_default())).unwrap_or_default()
    }
}

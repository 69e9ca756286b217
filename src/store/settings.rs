//! `data.json`. It syncs, so nothing in it may loosen a rule.

use crate::error::{Code, Result, fail, quoted};
use crate::guard::path::{alias, effective_extension, file_name, is_within, typed_path};
use crate::text::without_bom;
use crate::{json, limits};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::HashSet;

const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    version: u32,
    pub hidden_folders: Vec<String>,
    pub read_only_folders: Vec<String>,
    pub debug_blocks_enabled: bool,
    pub execution_timeout_ms: f64,
    pub scripts: Vec<Script>,
    /// Kept for whichever version wrote them.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Script {
    pub id: String,
    pub name: String,
    pub path: String,
    pub run_on_startup: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            hidden_folders: Vec::new(),
            read_only_folders: Vec::new(),
            debug_blocks_enabled: true,
            execution_timeout_ms: 5000.0,
            scripts: Vec::new(),
            unknown: Map::new(),
        }
    }
}

impl Settings {
    /// `None` if there is no file yet.
    pub fn read(file: Option<&str>) -> Result<Self> {
        let Some(text) = file else { return Ok(Self::default()) };
        Self::parse(without_bom(text)).map_err(|error| {
            Code::DataDamaged.because(format!(
                "Gatehouse cannot read its settings, so it cannot tell which folders are hidden, and keeps all \
                 files closed. {error}"
            ))
        })
    }

    fn parse(text: &str) -> Result<Self> {
        let mut settings: Self = json::read("data.json", text)?;
        if settings.version != VERSION {
            fail!(DataDamaged, "data.json was written by a newer version of Gatehouse.");
        }
        settings.clean_folders()?;
        if settings.check_time_limit().is_err() {
            settings.execution_timeout_ms = Self::default().execution_timeout_ms;
        }
        settings.scripts = repaired(settings.scripts);
        Ok(settings)
    }

    /// These settings with what the owner typed, checked.
    pub fn changed(&self, changes: Map<String, Value>) -> Result<Self> {
        let mut fields: Map<String, Value> = json::read_from_host(&json::write(self))?;
        fields.extend(changes);
        let mut settings: Self = json::read("settings", &json::write(&fields))?;
        settings.clean_folders()?;
        settings.check_time_limit()?;
        for index in 0..settings.scripts.len() {
            if !self.scripts.contains(&settings.scripts[index]) {
                let path = script_path(&settings.scripts[index].path)?;
                settings.scripts[index].path.clone_from(&path);
                if settings.scripts.iter().filter(|script| script.path == path).count() > 1 {
                    fail!(AlreadyExists, "{} is already in the list.", quoted(&path));
                }
            }
        }
        settings.scripts = repaired(settings.scripts);
        Ok(settings)
    }

    /// A hidden or read-only folder stays so when the owner renames it, or a folder above it.
    pub fn follow_rename(&mut self, from: &str, to: &str) {
        let depth = from.split('/').count();
        for folders in [&mut self.hidden_folders, &mut self.read_only_folders] {
            for folder in folders.iter_mut().filter(|folder| is_within(&alias(folder), &alias(from))) {
                *folder = std::iter::once(to).chain(folder.split('/').skip(depth)).collect::<Vec<_>>().join("/");
            }
        }
    }

    fn clean_folders(&mut self) -> Result<()> {
        for folders in [&mut self.hidden_folders, &mut self.read_only_folders] {
            let mut clean = indexmap::IndexSet::new();
            for folder in folders.iter().filter(|folder| !folder.trim().is_empty()) {
                let path = typed_path(folder.trim().trim_start_matches(['/', '\\']))?;
                // A space at an end may be a slip or part of the name, so the rule covers both.
                if folder.trim() == path && alias(folder) != alias(&path) {
                    clean.insert(folder.clone());
                }
                clean.insert(path);
            }
            *folders = clean.into_iter().collect();
        }
        Ok(())
    }

    fn check_time_limit(&self) -> Result<()> {
        if self.execution_timeout_ms <= 0.0 {
            fail!(InvalidArgument, "The time limit must be above 0.");
        }
        limits::TIME_LIMIT.check(self.execution_timeout_ms as usize)
    }
}

pub fn script_path(typed: &str) -> Result<String> {
    let path = typed_path(typed)?;
    if effective_extension(&path) != "js" {
        fail!(InvalidArgument, "{} is not a .js file.", quoted(typed));
    }
    Ok(path)
}

/// Gives every script a name and an id of its own. Hotkeys are stored by id, so a sound one is kept.
pub fn repaired(scripts: Vec<Script>) -> Vec<Script> {
    let (mut kept, mut taken) = (Vec::new(), HashSet::new());
    for Script { id, name, path, run_on_startup } in scripts {
        let path = path.trim();
        if path.is_empty() {
            continue;
        }
        let stem = if effective_extension(path) == "js" { path.rsplit_once('.').map_or(path, |it| it.0) } else { path };
        let name = [name.trim(), file_name(stem), "Script"].into_iter().find(|name| !name.is_empty());
        let is_sound = !id.is_empty()
            && !id.starts_with('-')
            && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        let base = if is_sound { id } else { id_from(stem) };
        let mut ids = std::iter::once(base.clone()).chain((2..).map(|number| format!("{base}-{number}")));
        let id = ids.find(|id| taken.insert(id.clone())).unwrap_or_default();
        kept.push(Script { id, name: name.unwrap_or_default().to_owned(), path: path.to_owned(), run_on_startup });
    }
    kept
}

fn id_from(stem: &str) -> String {
    let lower = stem.to_lowercase();
    let words: Vec<&str> = lower.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { "script".to_owned() } else { words.join("-") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_open_a_hidden_folder_is_damage() {
        for text in
            ["", "{", "null", r#"{"hiddenFolders":"Diary"}"#, r#"{"hiddenFolders":["../x"]}"#, r#"{"version":2}"#]
        {
            assert_eq!(Settings::read(Some(text)).err().map(|error| error.code), Some(Code::DataDamaged), "{text}");
        }
    }

    #[test]
    fn folders_are_read_as_people_type_them() {
        let settings = Settings::read(Some("\u{feff}{\"hiddenFolders\":[\" /Diary/ \", \"\", \"a\\\\b\", \"Diary\"]}"));
        assert_eq!(settings.unwrap().hidden_folders, ["Diary", "a/b"]);
    }

    #[test]
    fn a_space_may_be_part_of_a_folder_name() {
        let settings = Settings::read(Some(r#"{"hiddenFolders":[" Diary"]}"#));
        assert_eq!(settings.unwrap().hidden_folders, [" Diary", "Diary"]);
    }

    #[test]
    fn scripts_are_repaired() {
        let text = r#"{"scripts":[{"path":" My Lib/Do It.JS "},{"path":"my-lib/do_it.js","id":"-x"},{"name":"x"}]}"#;
        let scripts = Settings::read(Some(text)).unwrap().scripts;
        let shown: Vec<_> = scripts.iter().map(|script| (&*script.id, &*script.name)).collect();
        assert_eq!(shown, [("my-lib-do-it", "Do It"), ("my-lib-do-it-2", "do_it")]);
    }

    #[test]
    fn a_rule_follows_its_folder() {
        let mut settings = Settings { hidden_folders: vec!["a/Diary".into(), "ab".into()], ..Settings::default() };
        settings.follow_rename("A", "x/y");
        assert_eq!(settings.hidden_folders, ["x/y/Diary", "ab"]);
    }
}

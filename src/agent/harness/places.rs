//! From paths on the disk to the path guard. All are real and absolute, with `/` between names.

use crate::agent::error::{ToolResult, refuse};
use crate::chat::places::below;
use crate::error::quoted;
use crate::guard::path::{PathRules, PathScope, THROUGH_SYMLINK, VaultPath, WritablePath, is_within};
use crate::store::settings::Settings;
use serde::{Deserialize, Serialize};

/// The only dot folders that may be read: the owner put them there for DSH.
const SKILLS: [&str; 2] = [".dsh/skills", ".agents/skills"];
const PRIVATE: &str = "Gatehouse's private folder is closed to agents.";

#[derive(Deserialize)]
pub struct Layout {
    pub vault: String,
    /// The private folder, which holds the link's token.
    pub home: String,
    /// The names of the symbolic links at the top of the vault.
    pub links: Vec<String>,
    /// Guarded folders of the vault, each with where it really lies.
    pub folders: Vec<(String, String)>,
}

/// How a path was followed.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Route {
    /// Where the symbolic links on the way lie.
    pub links: Vec<String>,
    /// The folders that it left again by `..`.
    pub left: Vec<String>,
    pub end: String,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "sight", content = "detail", rename_all = "lowercase")]
pub enum Sight {
    /// With its path, if the vault lists it.
    Open(Option<VaultPath>),
    /// To be answered as if there were no such file.
    Missing,
    Refused(String),
}

fn is_skill(path: &str) -> bool {
    SKILLS.iter().any(|folder| is_within(path, folder))
}

impl Layout {
    /// The folders that have to be located before anything can be decided, unless they are.
    pub fn wants_located<'a>(&'a self, rules: &PathRules, settings: &'a Settings) -> Option<Vec<&'a str>> {
        let named = settings.hidden_folders.iter().chain(&settings.read_only_folders);
        // People link the config folder to share it between vaults, and others to keep them from syncing.
        let closed = self.links.iter().filter(|name| name.starts_with('.') || rules.conceals(name));
        let wanted: Vec<&str> = named.chain(closed).map(String::as_str).collect();
        (!self.folders.iter().map(|(folder, _)| folder).eq(&wanted)).then_some(wanted)
    }

    /// The names that a place has in the vault. It has none outside, unless a guarded folder is a link to there.
    fn names(&self, place: &str) -> Vec<String> {
        if let Some(path) = below(place, &self.vault) {
            return vec![path.to_owned()];
        }
        let name = |(folder, real): &(String, String)| Some(format!("{folder}/{}", below(place, real)?));
        self.folders.iter().filter_map(name).collect()
    }

    /// What stands in the way of every use. Whether it does must not depend on what a hidden folder holds.
    fn obstacle(&self, rules: &PathRules, route: &Route) -> Option<Sight> {
        let mut places = route.links.iter().chain(&route.left).chain([&route.end]);
        if places.clone().flat_map(|place| self.names(place)).any(|path| rules.conceals(&path)) {
            return Some(Sight::Missing);
        } else if places.any(|place| below(place, &self.home).is_some()) {
            return Some(Sight::Refused(PRIVATE.to_owned()));
        }
        let link = route.links.iter().filter_map(|link| below(link, &self.vault)).find(|link| !is_skill(link));
        if let Some(link) = link {
            return Some(Sight::Refused(format!("The path {} is refused: {THROUGH_SYMLINK}.", quoted(link))));
        }
        route.left.iter().map(|folder| self.sight_of(rules, folder)).find(|sight| !matches!(sight, Sight::Open(_)))
    }

    fn sight_of(&self, rules: &PathRules, place: &str) -> Sight {
        let Some(path) = below(place, &self.vault) else {
            let is_closed = self.names(place).iter().any(|name| name.starts_with('.') && !is_skill(name));
            return if is_closed { Sight::Missing } else { Sight::Open(None) };
        };
        match rules.listable(path, &PathScope::default()) {
            Ok(path) => Sight::Open(Some(path)),
            Err(_) if is_skill(path) => Sight::Open(None),
            Err(error) => Sight::Refused(error.message),
        }
    }

    pub fn sight(&self, rules: &PathRules, route: &Route) -> Sight {
        self.obstacle(rules, route).unwrap_or_else(|| self.sight_of(rules, &route.end))
    }

    /// The path at which the vault makes this write, or `None` for one that is DSH's own business.
    pub fn claim(&self, rules: &PathRules, route: &Route) -> ToolResult<Option<WritablePath>> {
        let through_vault = route.links.iter().any(|link| below(link, &self.vault).is_some());
        match (self.obstacle(rules, route), below(&route.end, &self.vault)) {
            (Some(Sight::Refused(why)), _) => refuse!(ProtectedPath, "{why}"),
            (None, Some(path)) => Ok(Some(rules.writable(path, &PathScope::default())?)),
            (None, None) if !through_vault && self.names(&route.end).is_empty() => Ok(None),
            _ => refuse!(ProtectedPath, "This path is not available for writing."),
        }
    }
}

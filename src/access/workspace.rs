//! `workspace:read`, `workspace:navigate` and `file-manager:read`.

use super::Granted;
use crate::error::{Code, Error, Result, fail, quoted};
use crate::guard::path::{LinkOrigin, VaultPath};
use crate::host::entry::Entry;
use crate::host::requests::{FileManager, Navigate, Workspace};
use crate::limits;
use crate::note::links::split_subpath;
use crate::permission::builtin::{FileManagerRead, Needs, WorkspaceNavigate, WorkspaceRead};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HostLeaf {
    id: String,
    view_type: String,
    active: bool,
    pinned: bool,
    path: Option<String>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LeafKind {
    #[default]
    Tab,
    Split,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Vertical,
    Horizontal,
}

impl<P: Needs> Granted<'_, P> {
    fn leaf(&self, HostLeaf { id, view_type, active, pinned, path }: HostLeaf) -> Value {
        json!({ "id": id, "viewType": view_type, "active": active, "pinned": pinned, "file": self.shown(path.as_deref()) })
    }
}

impl Granted<'_, WorkspaceRead> {
    pub async fn active_file(&self) -> Result<Option<Entry>> {
        Ok(self.shown(self.ask_for::<Option<String>>(Workspace::ActiveFile).await?.as_deref()))
    }

    pub async fn last_open_files(&self) -> Result<Vec<String>> {
        let paths: Vec<String> = self.ask_for(Workspace::LastOpenFiles).await?;
        Ok(paths.into_iter().filter(|path| self.shows(path)).collect())
    }

    pub async fn leaves(&self, view_type: &str) -> Result<Vec<Value>> {
        let leaves: Vec<HostLeaf> = self.ask_for(Workspace::LeavesOfType { view_type }).await?;
        Ok(leaves.into_iter().map(|leaf| self.leaf(leaf)).collect())
    }

    pub async fn active_view(&self) -> Result<Value> {
        let leaf = self.ask_for::<Option<HostLeaf>>(Workspace::RecentLeaf).await?.map(|leaf| self.leaf(leaf));
        Ok(
            json!({ "activeFile": self.active_file().await?, "activeLeaf": leaf, "hasEditor": self.visible_editor().is_some() }),
        )
    }

    pub async fn layout(&self) -> Result<Value> {
        Ok(self.layout_node(&self.ask_for(Workspace::Layout).await?))
    }

    /// An allowlist: a view's own state, its title included, can hold anything.
    fn layout_node(&self, node: &Value) -> Value {
        let kept = node.as_object().into_iter().flatten().filter_map(|(key, value)| {
            let kept = match (key.as_str(), value) {
                ("id" | "type" | "direction" | "active", Value::String(_))
                | ("active" | "pinned" | "collapsed", Value::Bool(_))
                | ("width" | "height" | "currentTab", Value::Number(_)) => value.clone(),
                ("main" | "left" | "right", Value::Object(_)) => self.layout_node(value),
                ("children", Value::Array(children)) => children.iter().map(|child| self.layout_node(child)).collect(),
                ("state", Value::Object(_)) => self.view_state(value),
                _ => return None,
            };
            Some((key.clone(), kept))
        });
        Value::Object(kept.collect())
    }

    fn view_state(&self, state: &Value) -> Value {
        let mut kept =
            picked(state, &[("type", Value::is_string), ("active", Value::is_boolean), ("pinned", Value::is_boolean)]);
        if let Some(file) = state["state"]["file"].as_str().filter(|path| self.shows(path)) {
            kept["state"] = json!({ "file": file });
        }
        kept
    }
}

type Member = (&'static str, fn(&Value) -> bool);

fn picked(object: &Value, members: &[Member]) -> Value {
    let kept = members.iter().filter(|(key, is_fit)| is_fit(&object[key]));
    Value::Object(kept.map(|(key, _)| ((*key).to_owned(), object[key].clone())).collect::<Map<_, _>>())
}

impl Granted<'_, WorkspaceNavigate> {
    pub async fn open_link(
        &self,
        linktext: &str,
        origin: &str,
        new_leaf: Option<LeafKind>,
        state: &Value,
    ) -> Result<()> {
        let (linkpath, subpath) = split_subpath(linktext);
        let Some(target) = self.follow(linkpath, &self.origin(origin)?).await? else {
            fail!(NotFound, "The link {} leads to no file.", quoted(linktext));
        };
        self.open(&self.file(&target.path)?, subpath, new_leaf, state).await
    }

    pub async fn open(&self, path: &VaultPath, subpath: &str, new_leaf: Option<LeafKind>, state: &Value) -> Result<()> {
        new_leaf.map(|_| self.count(limits::NEW_TABS)).transpose()?;
        let mut state =
            picked(state, &[("state", Value::is_object), ("eState", Value::is_object), ("active", Value::is_boolean)]);
        // A view's state could name another file than the one that was checked.
        state.get_mut("state").and_then(Value::as_object_mut).map(|view| view.shift_remove("file"));
        self.ask(Navigate::OpenFile { path, subpath, new_leaf, state }).await.map(drop)
    }

    /// Only a tab that is empty, or whose file the caller may open.
    pub async fn check_leaf(&self, id: &str) -> Result<()> {
        let leaf: Option<HostLeaf> = self.ask_for(Navigate::Leaf { id }).await?;
        let is_open_to_caller = leaf.is_some_and(|leaf| leaf.path.is_none_or(|path| self.shows(&path)));
        is_open_to_caller
            .then_some(())
            .ok_or_else(|| Code::NotFound.because(format!("There is no tab {}.", quoted(id))))
    }

    pub async fn new_leaf(&self, kind: LeafKind, direction: Option<Direction>) -> Result<Value> {
        self.count(limits::NEW_TABS)?;
        Ok(self.leaf(self.ask_for(Navigate::NewLeaf { kind, direction }).await?))
    }
}

impl Granted<'_, FileManagerRead> {
    pub async fn new_file_parent(&self, origin: &str, new_file: Option<&str>) -> Result<Entry> {
        let origin = if origin.is_empty() { LinkOrigin::none() } else { self.origin(origin)? };
        let new_file = new_file.map(|path| self.origin(path)).transpose()?;
        let path: String = self.ask_for(FileManager::NewFileParent { origin, new_file }).await?;
        // The root gives nothing away, whatever the scope.
        let root = (path == "/").then(|| Entry { path: path.clone(), stat: None });
        let unavailable =
            || -> Error { Code::OutOfScope.because("The folder for new files is not available to this script.") };
        root.or_else(|| self.shown(Some(&path))).ok_or_else(unavailable)
    }
}

//! Works out how to take a run back, on a model of the vault, so that conflicts are known before anything changes.

use super::below;
use super::changes::{Change, FileChange};
use super::format::{Before, hash};
use crate::error::Result;
use crate::host::entry::Entry;
use indexmap::IndexSet;
use std::collections::BTreeMap;

pub enum Action<'a> {
    /// `expected` is the hash that the file has at that point, if there is a file.
    Restore {
        path: &'a str,
        before: &'a Before,
        expected: Option<String>,
    },
    Remove {
        path: &'a str,
        expected: Option<String>,
    },
    MakeFolder(&'a str),
    Move {
        from: &'a str,
        to: &'a str,
    },
}

#[derive(Default)]
pub struct Plan<'a> {
    pub actions: Vec<Action<'a>>,
    /// Paths that were changed by someone else after the run.
    pub conflicts: IndexSet<&'a str>,
}

#[derive(Clone)]
enum Node {
    Folder,
    /// Not read yet. Holds the path that it has in the real vault.
    Unread(String),
    File(String),
}

pub struct Planner<'a, HashOf> {
    model: BTreeMap<String, Node>,
    hash_of: HashOf,
    overwrites: bool,
    plan: Plan<'a>,
}

impl<'a, HashOf: AsyncFn(&str) -> Result<String>> Planner<'a, HashOf> {
    pub fn new(vault: Vec<Entry>, hash_of: HashOf, overwrites: bool) -> Self {
        let node = |entry: &Entry| if entry.is_file() { Node::Unread(entry.path.clone()) } else { Node::Folder };
        let model = vault.iter().map(|entry| (entry.path.clone(), node(entry))).collect();
        Self { model, hash_of, overwrites, plan: Plan::default() }
    }

    pub async fn reverse(mut self, changes: &'a [Change]) -> Result<Plan<'a>> {
        for change in changes.iter().rev() {
            match change {
                Change::File(file) => self.restore(file).await?,
                Change::MakeFolder(path) => self.remove_if_empty(path),
                Change::RemoveFolder(path) => _ = self.make_folders(path),
                Change::Move { from, to } => self.move_back(to, from).await?,
            }
        }
        Ok(self.plan)
    }

    async fn restore(&mut self, file: &'a FileChange) -> Result<()> {
        let path = file.path.as_str();
        if matches!(self.model.get(path), Some(Node::Folder)) {
            self.plan.conflicts.insert(path);
            return Ok(());
        }
        let expected = self.hash_at(path).await?;
        if file.is_as_before(expected.as_deref()) || !(file.is_as_left(expected.as_deref()) || self.overrules(path)) {
            return Ok(());
        }
        let restored = match &file.before {
            Before::Text { text, .. } => hash(text.as_bytes()),
            Before::Copy { hash, .. } => hash.clone().unwrap_or_else(|| UNREAD.to_owned()),
            Before::Missing | Before::Step(_) => {
                self.remove(path, expected);
                return Ok(());
            }
        };
        if self.make_parents(path) {
            self.model.insert(path.to_owned(), Node::File(restored));
            self.plan.actions.push(Action::Restore { path, before: &file.before, expected });
        }
        Ok(())
    }

    async fn move_back(&mut self, from: &'a str, to: &'a str) -> Result<()> {
        match (self.model.contains_key(from), self.model.get(to).cloned()) {
            // The move never took place, or has been taken back.
            (false, Some(_)) => return Ok(()),
            (false, None) | (true, Some(Node::Folder)) => {
                self.plan.conflicts.insert(to);
                return Ok(());
            }
            (true, Some(_)) if !self.overrules(to) => return Ok(()),
            (true, Some(_)) => {
                let expected = self.hash_at(to).await?;
                self.remove(to, expected);
            }
            (true, None) => {}
        }
        if self.make_parents(to) {
            let moved: Vec<String> = below(&self.model, from).cloned().chain([from.to_owned()]).collect();
            for path in moved {
                let node = self.model.remove(&path);
                self.model.extend(node.map(|node| (format!("{to}{}", &path[from.len()..]), node)));
            }
            self.plan.actions.push(Action::Move { from, to });
        }
        Ok(())
    }

    /// What the owner has put there since is theirs, and keeps the folder.
    fn remove_if_empty(&mut self, path: &'a str) {
        if matches!(self.model.get(path), Some(Node::Folder)) && below(&self.model, path).next().is_none() {
            self.remove(path, None);
        }
    }

    fn remove(&mut self, path: &'a str, expected: Option<String>) {
        self.model.remove(path);
        self.plan.actions.push(Action::Remove { path, expected });
    }

    fn make_parents(&mut self, path: &'a str) -> bool {
        path.rsplit_once('/').is_none_or(|(parent, _)| self.make_folders(parent))
    }

    /// Gives `false` if a file is in the way.
    fn make_folders(&mut self, path: &'a str) -> bool {
        for folder in with_folders(path) {
            match self.model.get(folder) {
                Some(Node::Folder) => {}
                Some(_) => {
                    self.plan.conflicts.insert(folder);
                    return false;
                }
                None => {
                    self.model.insert(folder.to_owned(), Node::Folder);
                    self.plan.actions.push(Action::MakeFolder(folder));
                }
            }
        }
        true
    }

    fn overrules(&mut self, path: &'a str) -> bool {
        self.plan.conflicts.insert(path);
        self.overwrites
    }

    async fn hash_at(&self, path: &str) -> Result<Option<String>> {
        Ok(match self.model.get(path) {
            Some(Node::Unread(real_path)) => Some((self.hash_of)(real_path).await?),
            Some(Node::File(hash)) => Some(hash.clone()),
            _ => None,
        })
    }
}

/// Stands for the hash of a file that is too large to read. It equals no real one.
pub const UNREAD: &str = "unread";

/// The folders above a path, outermost first, and then the path.
pub fn with_folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end]).chain([path])
}

//! What each drawn block has read, and whether a change to the vault outdates it.

use super::Gate;
use crate::guard::path::{PathRules, PathScope, alias, is_within, note_name};
use crate::note::query::Prepared;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Paths that the host has seen change.
#[derive(Default, Deserialize)]
pub struct Changes {
    /// Created, deleted, or either end of a rename.
    pub placed: Vec<String>,
    pub written: Vec<String>,
    /// Their metadata has been parsed anew.
    pub parsed: Vec<String>,
    /// Their links have been resolved anew.
    pub resolved: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum WhenOutdated {
    RunAgain,
    /// The owner is offered a button.
    Offer,
    Stay,
}

pub enum Read {
    Existence(String),
    Content(String),
    Metadata(String),
    /// The names, sizes or text of all in a folder.
    Folder(String, Rc<PathScope>),
    /// Which file a link leads to, which any new or moved file of that name can change.
    Name(String),
    Links(Rc<PathScope>),
    Query(Box<QueryRead>),
    /// The owner of stored values.
    Values(String),
}

pub struct QueryRead {
    pub query: Prepared,
    pub folder: String,
    pub scope: Rc<PathScope>,
    pub found: HashSet<String>,
}

/// A run that asks more than this is taken to depend on every note, which bounds the work for each change.
const MOST_QUERIES: usize = 50;

#[derive(Default)]
struct Watch {
    is_outdated: bool,
    has_read: bool,
    /// Paths are held as aliases, so that a file which appears in another spelling counts.
    existence: HashSet<String>,
    content: HashSet<String>,
    metadata: HashSet<String>,
    names: HashSet<String>,
    folders: HashMap<(String, *const PathScope), Rc<PathScope>>,
    links: Option<Rc<PathScope>>,
    queries: Vec<QueryRead>,
    values: HashSet<String>,
}

#[derive(Default)]
pub struct Watches {
    by_run: HashMap<u32, Watch>,
    newly_outdated: Vec<u32>,
}

impl Watches {
    pub fn start(&mut self, run: u32) {
        self.by_run.entry(run).or_default();
    }

    pub fn end(&mut self, run: u32) {
        self.by_run.remove(&run);
    }

    /// `read` is not even built for a run that nobody watches.
    pub fn note(&mut self, run: u32, read: impl FnOnce() -> Read) {
        let Some(watch) = self.by_run.get_mut(&run) else { return };
        watch.has_read = true;
        let mut add_folder = |folder: &str, scope: Rc<PathScope>| {
            watch.folders.insert((alias(folder), Rc::as_ptr(&scope)), scope);
        };
        match read() {
            Read::Existence(path) => _ = watch.existence.insert(alias(&path)),
            Read::Content(path) => _ = watch.content.insert(alias(&path)),
            Read::Metadata(path) => _ = watch.metadata.insert(alias(&path)),
            Read::Name(path) => _ = watch.names.insert(note_name(&alias(&path)).to_owned()),
            Read::Folder(folder, scope) => add_folder(&folder, scope),
            Read::Query(read) if watch.queries.len() >= MOST_QUERIES => add_folder(&read.folder, read.scope),
            Read::Query(read) => watch.queries.push(QueryRead { folder: alias(&read.folder), ..*read }),
            Read::Links(scope) => watch.links = Some(scope),
            Read::Values(owner) => _ = watch.values.insert(owner),
        }
    }

    pub fn values_changed(&mut self, owner: &str, by_run: u32) {
        self.outdate(|run, watch| run != by_run && watch.values.contains(owner));
    }

    pub fn outdate_readers(&mut self) {
        self.outdate(|_, watch| watch.has_read);
    }

    pub fn take_outdated(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.newly_outdated)
    }

    fn outdate(&mut self, is_affected: impl Fn(u32, &Watch) -> bool) {
        for (run, watch) in &mut self.by_run {
            if !watch.is_outdated && is_affected(*run, watch) {
                watch.is_outdated = true;
                self.newly_outdated.push(*run);
            }
        }
    }
}

/// Each path that some caller could see, with its alias.
fn visible<'a>(paths: &'a [String], rules: &PathRules) -> Vec<(&'a str, String)> {
    let everything = PathScope::default();
    paths.iter().filter(|path| rules.shows(path, &everything)).map(|path| (path.as_str(), alias(path))).collect()
}

impl Gate {
    pub fn hear_changes(&self, changes: &Changes) {
        let mut index = self.index.borrow_mut();
        if !changes.placed.is_empty() {
            index.forget_names();
        }
        index.refresh_facts(&*self.host, &[&changes.placed[..], &changes.parsed].concat());
        let relinked = index.refresh_links(&*self.host, &[&changes.placed[..], &changes.resolved].concat());
        let Ok(rules) = self.rules() else { return };
        let [placed, written, parsed, relinked] =
            [&changes.placed, &changes.written, &changes.parsed, &relinked].map(|paths| visible(paths, &rules));

        self.watches.borrow_mut().outdate(|_, watch| {
            let in_folder = |(path, alias): &(&str, String)| {
                watch.folders.iter().any(|((folder, _), scope)| is_within(alias, folder) && scope.covers(path))
            };
            let in_query = |(path, alias): &(&str, String)| {
                watch.queries.iter().any(|QueryRead { query, folder, scope, found }| {
                    let is_candidate = is_within(alias, folder) && scope.covers(path);
                    found.contains(*path) || (is_candidate && index.facts_of(path).is_some_and(|it| query.matches(it)))
                })
            };
            placed.iter().any(|(_, alias)| watch.existence.contains(alias) || watch.names.contains(note_name(alias)))
                || placed.iter().chain(&written).any(|it| watch.content.contains(&it.1) || in_folder(it))
                || placed.iter().chain(&parsed).any(|it| watch.metadata.contains(&it.1) || in_query(it))
                || relinked.iter().any(|(path, _)| watch.links.as_ref().is_some_and(|scope| scope.covers(path)))
        });
    }
}

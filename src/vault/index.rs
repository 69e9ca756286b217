//! Properties and links of all notes, fetched from the host on first use and kept current by its reports.

use super::resolver::name_of;
use crate::error::Result;
use crate::guard::path::VaultPath;
use crate::host::{Host, Links};
use crate::note::query::Facts;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

/// About as many as can be fetched in a few milliseconds.
const FILES_AT_ONCE: usize = 500;

#[derive(Default)]
pub struct Index {
    facts: Table<Facts>,
    links: Table<Links>,
    files_by_name: OnceCell<HashMap<String, Vec<String>>>,
}

#[derive(Default)]
struct Table<T> {
    rows: BTreeMap<String, T>,
    /// The files that are still to be fetched. `None` before the first use.
    unread: Option<Vec<String>>,
}

type Fetch<T> = fn(&dyn Host, &[String]) -> Result<Vec<(String, T)>>;

const FACTS: Fetch<Facts> = |host, paths| Ok(host.facts(paths)?.into_iter().map(|it| (it.path.clone(), it)).collect());
const LINKS: Fetch<Links> = |host, paths| host.links(paths);

impl<T: Default> Table<T> {
    fn load_some(&mut self, host: &dyn Host, fetch: Fetch<T>) -> Result<bool> {
        let unread = match &mut self.unread {
            Some(unread) => unread,
            none => none.insert(host.file_paths()?),
        };
        if !unread.is_empty() {
            let rest = unread.len().saturating_sub(FILES_AT_ONCE);
            self.rows.extend(fetch(host, &unread[rest..])?);
            unread.truncate(rest);
        }
        Ok(unread.is_empty())
    }

    /// Gives what each of the paths had. After a failure it starts afresh, and gives an error.
    fn refresh(&mut self, host: &dyn Host, fetch: Fetch<T>, paths: &[String]) -> Result<Vec<Option<T>>> {
        if self.unread.is_none() || paths.is_empty() {
            return Ok(Vec::new());
        }
        let fresh = fetch(host, paths).inspect_err(|_| *self = Self::default())?;
        let old = paths.iter().map(|path| self.rows.remove(path)).collect();
        self.rows.extend(fresh);
        Ok(old)
    }
}

impl Index {
    /// Fetches a part of what is missing, and gives whether that was all.
    pub fn load_some_facts(&mut self, host: &dyn Host) -> Result<bool> {
        self.facts.load_some(host, FACTS)
    }

    pub fn load_some_links(&mut self, host: &dyn Host) -> Result<bool> {
        self.links.load_some(host, LINKS)
    }

    /// Those whose paths start with `prefix`.
    pub fn facts<'a>(&'a self, prefix: &str) -> impl Iterator<Item = &'a Facts> {
        let from_prefix = self.facts.rows.range(prefix.to_owned()..).map(|(_, facts)| facts);
        from_prefix.take_while(move |facts| facts.path.starts_with(prefix))
    }

    pub fn links(&self) -> impl Iterator<Item = (&String, &Links)> {
        self.links.rows.iter()
    }

    pub fn facts_of(&self, path: &str) -> Option<&Facts> {
        self.facts.rows.get(path)
    }

    pub fn links_of(&self, path: &str) -> Option<&Links> {
        self.links.rows.get(path)
    }

    /// `name` is as [`name_of`] gives it.
    pub fn files_named(&self, host: &dyn Host, name: &str) -> &[String] {
        let by_name = self.files_by_name.get_or_init(|| {
            let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
            for file in host.entries(&VaultPath::root()).into_iter().filter(|entry| entry.is_file()) {
                by_name.entry(name_of(&file.path)).or_default().push(file.path);
            }
            by_name
        });
        by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn forget_names(&mut self) {
        self.files_by_name.take();
    }

    pub fn refresh_facts(&mut self, host: &dyn Host, paths: &[String]) {
        _ = self.facts.refresh(host, FACTS, paths);
    }

    /// Gives those of `paths` whose links are not what they were.
    pub fn refresh_links(&mut self, host: &dyn Host, paths: &[String]) -> Vec<String> {
        let Ok(old) = self.links.refresh(host, LINKS, paths) else { return paths.to_vec() };
        paths.iter().zip(old).filter(|(path, old)| self.links_of(path) != old.as_ref()).map(|it| it.0.clone()).collect()
    }
}

//! Picks notes by folder, tag and property, from the index.

use super::{Granted, lookup};
use crate::error::{Error, Result};
use crate::gate::answer::Answer;
use crate::gate::watch::{QueryRead, Read};
use crate::guard::path::{PathScope, VaultPath, is_within};
use crate::host::{Host, Indexed, Links};
use crate::note::query::{Extra, Facts, Query};
use crate::permission::builtin::{MetadataRead, Needs};
use crate::vault::index::Index;
use serde::Serialize;
use serde_json::value::RawValue;
use std::collections::HashMap;

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    facts: &'a Facts,
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none", rename = "unresolvedLinks")]
    unresolved_links: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backlinks: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    headings: Option<Box<RawValue>>,
}

impl<P: Needs> Granted<'_, P> {
    pub(super) fn folder(&self, raw: Option<&str>) -> Result<VaultPath> {
        self.rules.listable(raw.unwrap_or_default().trim_start_matches('/'), &self.scope)
    }

    /// The folder as the vault spells it. One that is missing is an error, which tells a typing slip from no notes.
    pub(super) fn spelled(&self, folder: &VaultPath, in_any_case: bool) -> Result<VaultPath> {
        if folder.as_str().is_empty() {
            return Ok(VaultPath::root());
        }
        // The folder may only lead to the scope. What is in it is checked entry by entry.
        let everything = PathScope::default();
        if !in_any_case {
            return lookup::entry(self.host(), &self.rules, &everything, folder.clone()).map(|(path, _)| path);
        }
        let entry = self.host().entry_like(folder).ok_or_else(|| Error::not_found(folder.as_str()))?;
        self.rules.readable(&entry.path, &everything)
    }

    /// Repeats `load_some` until that has nothing left to fetch.
    pub(super) async fn load_index(&self, load_some: impl Fn(&mut Index, &dyn Host) -> Result<bool>) -> Result<()> {
        while !load_some(&mut self.gate.index.borrow_mut(), self.host())? {
            self.gate.pace().await;
            self.run.check_not_revoked()?;
        }
        Ok(())
    }

    pub(super) async fn select<T>(&self, query: Query, then: impl FnOnce(&[&Facts]) -> Result<T>) -> Result<T> {
        let folder = self.folder(query.folder.as_deref())?;
        let needs_links = query.include.iter().any(|extra| *extra != Extra::Headings);
        let query = query.prepare()?;
        self.until_indexed(if needs_links { Indexed::Resolved } else { Indexed::Parsed }).await;
        self.note(|| Read::Existence(folder.as_str().to_owned()));
        let folder = self.spelled(&folder, true)?.into_string();

        self.load_index(|index, host| {
            Ok(index.load_some_facts(host)? && (!needs_links || index.load_some_links(host)?))
        })
        .await?;
        if needs_links {
            self.note(|| Read::Links(self.scope.clone()));
        }
        let index = self.gate.index.borrow();
        let in_folder = index.facts(&folder).filter(|note| is_within(&note.path, &folder));
        let notes = query.select(in_folder, |note| self.shows(&note.path));
        self.note(|| {
            let found = notes.iter().map(|note| note.path.clone()).collect();
            Read::Query(Box::new(QueryRead { query, folder, scope: self.scope.clone(), found }))
        });
        then(&notes)
    }
}

impl Granted<'_, MetadataRead> {
    pub async fn query(&self, query: Query) -> Result<Answer> {
        let [with_links, with_backlinks, with_headings] =
            [Extra::Links, Extra::Backlinks, Extra::Headings].map(|extra| query.include.contains(&extra));
        self.select(query, |notes| {
            let index = self.gate.index.borrow();
            let mut backlinks = if with_backlinks { self.backlinks(&index, notes)? } else { HashMap::new() };
            let paths = notes.iter().filter(|_| with_headings).map(|note| note.path.as_str());
            let mut headings = self.host().headings(&paths.collect::<Vec<_>>())?.into_iter();
            let (mut seen, no_links) = (self.seen_links(&index), Links::default());
            let links_of = |note: &&Facts| {
                let links = index.links_of(&note.path).filter(|_| with_links).unwrap_or(&no_links);
                seen.of(&note.path, links, true)
            };
            let links = notes.iter().map(links_of).collect::<Result<Vec<_>>>()?;
            let rows = notes.iter().zip(&links).map(|(facts, links)| Row {
                facts,
                links: with_links.then(|| links.targets(true).map(|it| it.0).collect()),
                unresolved_links: with_links.then(|| links.targets(false).map(|it| it.0).collect()),
                backlinks: backlinks.remove(facts.path.as_str()),
                headings: headings.next(),
            });
            Ok(Answer::under("notes", &rows.collect::<Vec<_>>()))
        })
        .await
    }

    fn backlinks<'i>(&self, index: &'i Index, notes: &[&'i Facts]) -> Result<HashMap<&'i str, Vec<&'i str>>> {
        let mut backlinks: HashMap<_, _> = notes.iter().map(|note| (note.path.as_str(), Vec::new())).collect();
        let mut seen = self.seen_links(index);
        for (source, links) in index.links().filter(|(source, _)| self.shows(source)) {
            for (target, _) in seen.of(source, links, false)?.targets(true).filter(|(target, _)| target != source) {
                if let Some(sources) = backlinks.get_mut(target) {
                    sources.push(source.as_str());
                }
            }
        }
        Ok(backlinks)
    }
}

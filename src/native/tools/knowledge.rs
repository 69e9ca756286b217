//! Properties, tags and links. Links resolve as if hidden files were not there, or trying names would find them out.

use super::Reader;
use crate::agent::catalog::{LinkResolve, Links, Metadata};
use crate::agent::error::ToolResult;
use crate::agent::{describe, revision};
use crate::limits;
use crate::native::disk::corpus::{Corpus, LinkPath, Need};
use crate::native::links::incoming::{links_to, named};
use crate::note::links::{self, Link};
use crate::note::{headings, outline};
use crate::vault::resolver::{Resolver, may_link, name_of};
use indexmap::IndexSet;
use serde_json::{Value, json};
use std::collections::HashSet;

impl Reader<'_> {
    fn resolver<'a>(&self, corpus: &'a Corpus, names: &HashSet<String>) -> Resolver<'a> {
        Resolver::new(named(corpus, names).into_iter().filter(|path| self.shows(path)))
    }

    pub(super) fn metadata(&self, Metadata { path }: Metadata) -> ToolResult {
        let (entry, content) = self.text_file(&path)?;
        let note = if entry.is_note() { String::from_utf8_lossy(&content) } else { "".into() };
        let links = links::of_note(&note);
        let texts = |embed: bool| links.iter().filter(|link| link.embed == embed).map(Link::text).collect::<Vec<_>>();
        let headings = headings::all(&note).map(|(heading, level)| json!({ "heading": heading, "level": level }));
        Ok(json!({
            "path": entry.path,
            "size": content.len(),
            "mtime": describe(&entry)["mtime"],
            "revision": revision(&content),
            "frontmatter": outline::properties(&note),
            "tags": outline::body_tags(&note).into_iter().collect::<IndexSet<_>>(),
            "headings": headings.collect::<Vec<_>>(),
            "blocks": outline::block_ids(&note),
            "links": texts(false),
            "embeds": texts(true),
        }))
    }

    pub(super) fn resolve_link(&self, LinkResolve { link, source_path }: LinkResolve) -> ToolResult {
        limits::PATH.check(link.len())?;
        let source = source_path.unwrap_or_default();
        let written = links::of_note(&link).into_iter().chain(links::of_note(&format!("[[{link}]]"))).next();
        let corpus = self.disk.corpus(Need::NAMES)?;
        let target = written.and_then(|link| match link.path.as_str() {
            "" => self.file(&source).ok().map(|entry| entry.path),
            path => self.resolver(&corpus, &HashSet::from([name_of(path)])).resolve(path, &source).map(str::to_owned),
        });
        Ok(target.map_or(json!({ "exists": false }), |path| json!({ "exists": true, "path": path })))
    }

    pub(super) fn links(&self, Links { path }: Links) -> ToolResult {
        let entry = self.file(&path)?;
        let own_links = if may_link(&entry.path) {
            links::of_file(&entry.path, &String::from_utf8_lossy(&self.text_file(&path)?.1))
        } else {
            Vec::new()
        };
        let (corpus, own_name) = (self.disk.corpus(Need::ALL)?, HashSet::from([name_of(&entry.path)]));
        let resolver =
            self.resolver(&corpus, &own_links.iter().map(|link| name_of(&link.path)).chain(own_name.clone()).collect());

        let (mut outgoing, mut unresolved) = (Vec::new(), IndexSet::new());
        for link in own_links.into_iter().filter(|link| !link.is_definition) {
            let target = if link.path.is_empty() {
                Some(entry.path.as_str())
            } else {
                resolver.resolve(&link.path, &entry.path)
            };
            if target.is_none() && self.rules.conceals(&link.path) {
                continue;
            }
            unresolved.extend(target.is_none().then(|| link.text()));
            let fields = [
                ("link", link.text().into()),
                ("display", link.display.into()),
                ("embed", link.embed.into()),
                ("target", target.into()),
            ];
            outgoing.push(fields.into_iter().filter(|(_, value): &(&str, Value)| !value.is_null()).collect::<Value>());
        }
        let linking = links_to(self.disk, &corpus, &own_name).into_iter().filter(|(note, links)| {
            let leads_here =
                |link: &&LinkPath| !link.is_definition && resolver.resolve(&link.path, &note.path) == Some(&entry.path);
            note.path != entry.path && self.shows(&note.path) && links.iter().any(leads_here)
        });
        let backlinks: Vec<&str> = linking.map(|(note, _)| note.path.as_str()).collect();
        Ok(json!({ "path": entry.path, "outgoing": outgoing, "backlinks": backlinks, "unresolved": unresolved }))
    }
}

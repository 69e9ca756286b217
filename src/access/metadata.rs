//! `metadata:read`.

use super::Granted;
use crate::error::Result;
use crate::gate::answer::{Answer, Counts};
use crate::gate::watch::Read;
use crate::guard::path::VaultPath;
use crate::host::{Indexed, entry::Entry};
use crate::permission::builtin::MetadataRead;

impl Granted<'_, MetadataRead> {
    /// An existing file whose metadata is up to date.
    pub async fn indexed_file(&self, raw: &str) -> Result<VaultPath> {
        let (path, _) = self.file_read_as(raw, Read::Existence)?;
        self.until_indexed(Indexed::Note(&path)).await;
        self.note(|| Read::Metadata(path.as_str().to_owned()));
        Ok(path)
    }

    pub async fn link_target(&self, linkpath: &str, origin: &str) -> Result<Option<Entry>> {
        let origin = &self.origin(origin)?;
        self.note(|| Read::Name(linkpath.to_owned()));
        let target = self.follow(linkpath, origin).await?;
        target.iter().for_each(|target| self.note(|| Read::Content(target.path.clone())));
        Ok(target)
    }

    pub async fn link_graph(&self, resolved: bool) -> Result<Answer> {
        self.until_indexed(Indexed::Resolved).await;
        self.load_index(|index, host| index.load_some_links(host)).await?;
        self.note(|| Read::Links(self.scope.clone()));
        let index = self.gate.index.borrow();
        let (mut seen, mut graph) = (self.seen_links(&index), Counts::under("links"));
        for (source, links) in index.links().filter(|(source, _)| self.shows(source)) {
            graph.push(source, seen.of(source, links, !resolved)?.targets(resolved));
        }
        Ok(graph.into_answer())
    }
}

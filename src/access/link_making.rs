//! Makes links. Obsidian's shortest form names the folder only if there is a namesake, be it a hidden one, and leaving
//! it out could lead the link there. So a caller that may not know of every file always gets the whole path.

use super::Granted;
use crate::error::Result;
use crate::guard::path::{LinkOrigin, VaultPath};
use crate::host::requests::{Asks, Cache, FileManager};
use crate::permission::builtin::{FileManagerRead, MetadataRead, Needs};
use crate::vault::link_style::{Reach, Style};

impl<P: Needs> Granted<'_, P> {
    /// The vault's style, if the host's own spelling could tell this caller too much.
    async fn telling_style(&self, link_settings: impl Asks<P>) -> Result<Option<Style>> {
        if !self.rules.keeps_secrets(&self.scope) {
            return Ok(None);
        }
        Ok(Some(Style::of(&self.ask_for(link_settings).await?)).filter(|style| style.reach == Reach::Shortest))
    }

    /// The note `a.png.md` keeps its extension if the picture `a.png` lies beside it.
    fn whole_path<'p>(&self, path: &'p VaultPath, style: &Style) -> &'p str {
        let trimmed = style.trimmed(path.as_str());
        let rival = self.rules.readable(trimmed, &self.scope).ok().and_then(|it| self.host().entry_like(&it));
        if rival.is_some_and(|entry| entry.is_file()) { path.as_str() } else { trimmed }
    }
}

impl Granted<'_, MetadataRead> {
    pub async fn linktext(
        &self,
        path: &VaultPath,
        origin: LinkOrigin,
        omit_md_extension: Option<bool>,
    ) -> Result<String> {
        let Some(style) = self.telling_style(Cache::LinkSettings).await? else {
            return self.ask_for(Cache::Linktext { path, origin, omit_md_extension }).await;
        };
        Ok(self.whole_path(path, &Style { with_extension: omit_md_extension == Some(false), ..style }).to_owned())
    }
}

impl Granted<'_, FileManagerRead> {
    pub async fn link(
        &self,
        path: &VaultPath,
        origin: LinkOrigin,
        subpath: Option<&str>,
        alias: &str,
    ) -> Result<String> {
        let Some(style) = self.telling_style(FileManager::LinkSettings).await? else {
            return self.ask_for(FileManager::MarkdownLink { path, origin, subpath, alias }).await;
        };
        Ok(style.link(path.as_str(), self.whole_path(path, &style), subpath.unwrap_or_default(), alias))
    }
}

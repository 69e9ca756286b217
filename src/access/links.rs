//! Links as they would be if the files that a caller may not know of did not exist. Any other answer would confirm a
//! guessed name.

use super::Granted;
use crate::error::Result;
use crate::guard::path::LinkOrigin;
use crate::host::Links;
use crate::host::entry::{Entry, is_note};
use crate::host::requests::{Asks, Link};
use crate::permission::builtin::Needs;
use crate::vault::index::Index;
use crate::vault::resolver::{Resolver, name_of};
use std::borrow::Cow;
use std::collections::HashMap;

/// Lasts for one call.
pub struct SeenLinks<'i, P> {
    caller: &'i Granted<'i, P>,
    index: &'i Index,
    /// By name, the files that the caller may know of. `None` if there are none.
    namesakes: HashMap<String, Option<Resolver<'i>>>,
}

/// One note's links.
pub struct Seen<'i> {
    links: Cow<'i, Links>,
    /// The positions of resolved links that are left out, in order.
    unseen: Vec<usize>,
}

impl Seen<'_> {
    /// With their counts.
    pub fn targets(&self, resolved: bool) -> impl Iterator<Item = (&str, u32)> {
        let (all, unseen) =
            if resolved { (&self.links.resolved, &self.unseen[..]) } else { (&self.links.unresolved, &[][..]) };
        let kept = all.iter().enumerate().filter(|(at, _)| unseen.binary_search(at).is_err());
        kept.map(|(_, (target, count))| (target.as_str(), *count))
    }
}

impl<P: Needs> Granted<'_, P> {
    pub(super) fn seen_links<'i>(&'i self, index: &'i Index) -> SeenLinks<'i, P> {
        SeenLinks { caller: self, index, namesakes: HashMap::new() }
    }

    pub(super) async fn follow(&self, linkpath: &str, origin: &LinkOrigin) -> Result<Option<Entry>>
    where
        for<'l> Link<'l>: Asks<P>,
    {
        let target = self.ask_for(Link::LinkTarget { linkpath, origin }).await?;
        let target = self.seen_links(&self.gate.index.borrow()).target(linkpath, origin.as_str(), target);
        Ok(self.shown(target.as_deref()))
    }
}

impl<'i, P: Needs> SeenLinks<'i, P> {
    /// The unresolved links are complete only `with_unresolved`, since that can take a question to the host.
    pub fn of(&mut self, source: &str, links: &'i Links, with_unresolved: bool) -> Result<Seen<'i>> {
        let caller = self.caller;
        let (mut unseen, mut needs_text) = (Vec::new(), false);
        for (at, target) in links.resolved.keys().enumerate().filter(|(_, target)| !caller.shows(target)) {
            unseen.push(at);
            needs_text = needs_text || with_unresolved || self.namesakes_of(target).is_some();
        }
        let written = if needs_text { caller.host().written_links(source)? } else { Vec::new() };
        if written.is_empty() {
            return Ok(Seen { links: Cow::Borrowed(links), unseen });
        }
        // All are counted anew, or their order would tell which lead elsewhere for the owner.
        let mut seen = Links::default();
        for (linkpath, target) in written {
            let count = match self.target(&linkpath, source, target) {
                Some(target) => seen.resolved.entry(target),
                None => seen.unresolved.entry(as_unresolved(&linkpath).to_owned()),
            };
            *count.or_default() += 1;
        }
        Ok(Seen { links: Cow::Owned(seen), unseen: Vec::new() })
    }

    fn target(&mut self, linkpath: &str, source: &str, for_owner: Option<String>) -> Option<String> {
        let Some(unseen) = for_owner.as_deref().filter(|path| !self.caller.shows(path)) else { return for_owner };
        self.namesakes_of(unseen)?.resolve(linkpath, source).map(str::to_owned)
    }

    fn namesakes_of(&mut self, path: &str) -> Option<&Resolver<'i>> {
        let (caller, name) = (self.caller, name_of(path));
        let files = self.index.files_named(caller.host(), &name);
        let shown = self.namesakes.entry(name).or_insert_with(|| {
            let mut shown = files.iter().map(String::as_str).filter(|path| caller.shows(path)).peekable();
            shown.peek().is_some().then(|| Resolver::new(shown))
        });
        shown.as_ref()
    }
}

/// As Obsidian lists a link that leads nowhere.
fn as_unresolved(linkpath: &str) -> &str {
    if is_note(linkpath) { &linkpath[..linkpath.len() - ".md".len()] } else { linkpath }
}

//! Properties and links of all notes, fetched from the host on first use and kept current by its reports.

use crate::error::Result;
use crate::host::{Host, Links};
use crate::note::query::Facts;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Index {
    facts: Option<BTreeMap<String, Facts>>,
    links: Option<BTreeMap<String, Links>>,
}

fn by_path(facts: Vec<Facts>) -> impl Iterator<Item = (String, Facts)> {
    facts.into_iter().map(|facts| (facts.path.clone(), facts))
}

impl Index {
    pub fn load_facts(&mut self, host: &dyn Host) -> Result<()> {
        if self.facts.is_none() {
            self.facts = Some(by_path(host.facts(None)?).collect());
        }
        Ok(())
    }

    pub fn load_links(&mut self, host: &dyn Host) -> Result<()> {
        if self.links.is_none() {
            self.links = Some(host.links(None)?.into_iter().collect());
        }
        Ok(())
    }

    pub fn facts(&self) -> impl Iterator<Item = &Facts> {
        self.facts.iter().flat_map(BTreeMap::values)
    }

    pub fn links(&self) -> impl Iterator<Item = (&String, &Links)> {
        self.links.iter().flatten()
    }

    pub fn facts_of(&self, path: &str) -> Option<&Facts> {
        self.facts.as_ref()?.get(path)
    }

    pub fn links_of(&self, path: &str) -> Option<&Links> {
        self.links.as_ref()?.get(path)
    }

    pub fn refresh_facts(&mut self, host: &dyn Host, paths: &[String]) {
        let Some(known) = self.facts.as_mut().filter(|_| !paths.is_empty()) else { return };
        paths.iter().for_each(|path| _ = known.remove(path));
        match host.facts(Some(paths)) {
            Ok(facts) => known.extend(by_path(facts)),
            Err(_) => self.facts = None,
        }
    }

    /// Gives those of `paths` whose links are not what they were.
    pub fn refresh_links(&mut self, host: &dyn Host, paths: &[String]) -> Vec<String> {
        let Some(known) = self.links.as_mut().filter(|_| !paths.is_empty()) else { return Vec::new() };
        let Ok(fresh) = host.links(Some(paths)) else {
            self.links = None;
            return paths.to_vec();
        };
        let old: Vec<_> = paths.iter().map(|path| known.remove(path)).collect();
        known.extend(fresh);
        paths.iter().zip(old).filter(|(path, old)| known.get(*path) != old.as_ref()).map(|it| it.0.clone()).collect()
    }
}

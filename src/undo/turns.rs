//! What each turn of a chat has changed. It is asked after every write, so a journal is read again only if it has grown.

use super::changes::Record;
use super::format::Header;
use super::{JournalName, history};
use crate::error::Result;
use crate::host::Host;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default)]
pub struct Turns(BTreeMap<JournalName, Reading>);

#[derive(Clone)]
struct Reading {
    size: usize,
    /// `None` if the journal is not one of this session's.
    turn: Option<u64>,
    undoable: Option<Undoable>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Undoable {
    journal: JournalName,
    changes: usize,
    is_undone: bool,
}

impl Turns {
    /// Only the `wanted` turns are kept current, which leaves out one that is still writing.
    pub async fn refreshed(mut self, host: &dyn Host, session: &str, wanted: &BTreeSet<u64>) -> Result<Self> {
        let mut readings = BTreeMap::new();
        for name in history::marked_for(host, session).await? {
            let reading = match self.0.remove(&name) {
                Some(known) if known.turn.is_some_and(|turn| !wanted.contains(&turn)) => known,
                Some(known) if host.journal_size(&name.journal()).await == Ok(known.size) => known,
                _ => Reading::of(&name, &host.journal_read(&name.journal()).await.unwrap_or_default(), session),
            };
            readings.insert(name, reading);
        }
        Ok(Self(readings))
    }

    /// A turn has a second journal only if it went on after the first was undone or damaged. The later one counts.
    pub fn undoable(&self, wanted: &BTreeSet<u64>) -> BTreeMap<u64, Undoable> {
        let by_turn = self.0.values().filter_map(|reading| reading.turn.zip(reading.undoable.clone()));
        by_turn.filter(|(turn, _)| wanted.contains(turn)).collect()
    }
}

impl Reading {
    fn of(name: &JournalName, journal: &[u8], session: &str) -> Self {
        let turn = Header::of(journal).and_then(|header| header.turn).filter(|turn| turn.session == session);
        let undoable = Record::parse(journal).ok().filter(|record| !record.changes.is_empty()).map(|record| Undoable {
            journal: name.clone(),
            changes: record.changes.len(),
            is_undone: record.is_undone,
        });
        Self { size: journal.len(), turn: turn.map(|turn| turn.number.into()), undoable }
    }
}

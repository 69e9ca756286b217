//! Lists approvals and stored values for the owner, and removes them.

use super::Gate;
use crate::error::Result;
use crate::store::{approvals, values};
use serde::{Deserialize, Serialize};

const SHOWN_LETTERS: usize = 120;
const OLD_AFTER_DAYS: f64 = 30.0;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    Approvals,
    Values,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    id: String,
    /// What it belongs to, in words.
    group: String,
    title: String,
    detail: String,
    updated_at: f64,
    is_old: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// The latest first.
    items: Vec<Item>,
    old_after_days: f64,
}

fn shortened(text: &str) -> String {
    let shown: String = text.chars().take(SHOWN_LETTERS).collect();
    if shown.len() < text.len() { shown + "…" } else { shown }
}

pub(super) fn by_hash(hash: &str) -> String {
    format!("Script {}", hash.chars().take(12).collect::<String>())
}

impl Gate {
    pub(super) fn stored_items(&self, shelf: Shelf) -> Result<Listing> {
        let mut items = match shelf {
            Shelf::Approvals => self.approval_items()?,
            Shelf::Values => self.value_items()?,
        };
        items.sort_by(|one, other| other.updated_at.total_cmp(&one.updated_at));
        Ok(Listing { items, old_after_days: OLD_AFTER_DAYS })
    }

    fn is_old(&self, updated_at: f64) -> bool {
        self.host.now() - updated_at > OLD_AFTER_DAYS * 24.0 * 60.0 * 60.0 * 1000.0
    }

    /// `None` removes everything, also what is damaged.
    pub(super) fn remove_stored(&self, shelf: Shelf, ids: Option<Vec<String>>) -> Result<()> {
        let (host, mut approvals, mut values) = (&*self.host, self.approvals.borrow_mut(), self.values.borrow_mut());
        if matches!(shelf, Shelf::Approvals) {
            self.watches.borrow_mut().outdate_readers();
        }
        match (shelf, ids) {
            (Shelf::Approvals, Some(ids)) => approvals.0.put(host, ids.into_iter().map(|id| (id, None))),
            (Shelf::Approvals, None) => approvals.0.remove_all(host),
            (Shelf::Values, Some(ids)) => values.remove(host, ids),
            (Shelf::Values, None) => values.remove_all(host),
        }
    }

    fn approval_items(&self) -> Result<Vec<Item>> {
        let describe = |(key, approval): (&String, &approvals::Approval)| {
            let (hash, caller) = approvals::parts_of(key);
            let mut lines = approval.texts.iter().take(1).flat_map(|text| text.source.lines()).map(str::trim);
            let first_line = lines.find(|line| !line.is_empty() && !line.contains("@permission"));
            Item {
                id: key.clone(),
                group: match (caller, approval.place.as_str()) {
                    ("", "") => "Notes and vault scripts".to_owned(),
                    ("", place) => place.to_owned(),
                    (caller, _) => format!("Plugin {caller}"),
                },
                title: first_line.map_or_else(|| by_hash(hash), shortened),
                detail: approval.permissions.join(", "),
                updated_at: approval.updated_at,
                is_old: self.is_old(approval.updated_at),
            }
        };
        Ok(self.approvals.borrow_mut().0.all(&*self.host)?.map(describe).collect())
    }

    fn value_items(&self) -> Result<Vec<Item>> {
        let mut approvals = self.approvals.borrow_mut();
        let mut describe = |(id, stored): (&String, &values::Stored)| {
            let (owner, key) = values::parts_of(id);
            let place = approvals.get(&*self.host, &approvals::key(owner, None)).map(|approval| &approval.place);
            let group = match place.filter(|place| !place.is_empty()) {
                _ if owner == values::SHARED => "Shared by all scripts".to_owned(),
                Some(place) => format!("{} in {place}", by_hash(owner)),
                None => by_hash(owner),
            };
            let (detail, updated_at) = (shortened(stored.value.get()), stored.updated_at);
            Item { id: id.clone(), group, title: key.to_owned(), detail, updated_at, is_old: self.is_old(updated_at) }
        };
        Ok(self.values.borrow_mut().all(&*self.host)?.map(&mut describe).collect())
    }
}

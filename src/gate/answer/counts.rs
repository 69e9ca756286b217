//! `{ key: { row: { name: count } } }`, with each name spelled once. The worker builds the objects from this in half the
//! time that parsing them would take.

use super::Answer;
use indexmap::IndexSet;
use serde::Serialize;

#[derive(Serialize)]
pub struct Counts {
    key: &'static str,
    names: IndexSet<Box<str>, foldhash::fast::RandomState>,
    /// Each is its own name, then a name and a count in turn. Names are given by index.
    rows: Vec<Vec<usize>>,
}

impl Counts {
    pub fn under(key: &'static str) -> Self {
        Self { key, names: IndexSet::default(), rows: Vec::new() }
    }

    pub fn push<'a>(&mut self, name: &str, counts: impl Iterator<Item = (&'a str, u32)>) {
        let mut row = Vec::with_capacity(1 + 2 * counts.size_hint().1.unwrap_or_default());
        row.push(self.index_of(name));
        counts.for_each(|(name, count)| row.extend([self.index_of(name), count as usize]));
        self.rows.push(row);
    }

    pub fn into_answer(self) -> Answer {
        Answer { is_counts: true, ..Answer::from(self) }
    }

    fn index_of(&mut self, name: &str) -> usize {
        self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0)
    }
}

//! The lines of a journal. A released form never changes.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

pub const VERSION: u32 = 1;

/// Longer content, and all that is not text, goes to a file of its own.
pub const MOST_BYTES_INLINE: usize = 1_000_000;

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    /// Who made the changes, in words.
    pub title: String,
    /// Only for what an agent did in one turn of a chat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Turn>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub session: String,
    pub number: u32,
}

/// Each further line. Steps are numbered from 0, in order.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    /// Creates, changes or deletes a file.
    File {
        path: String,
        before: Before,
        after: After,
    },
    MakeFolder {
        path: String,
    },
    RemoveFolder {
        path: String,
    },
    Move {
        from: String,
        to: String,
    },
    /// Gives the outcome of a step that could not be foreseen.
    Settled {
        step: usize,
        after: After,
    },
    /// A step did not take place after all.
    Void {
        step: usize,
    },
    /// The run has been taken back.
    Undone,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Before {
    Missing,
    Text {
        text: String,
        ctime: Option<i64>,
    },
    /// The hash is unknown for a file that was too large to read.
    Copy {
        number: u32,
        hash: Option<String>,
        ctime: Option<i64>,
    },
    /// What this earlier step left.
    Step(usize),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum After {
    Missing,
    Content { hash: String, splice: Option<Splice> },
    Unknown,
}

/// Turns the text before a step into the text after it. Offsets count bytes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Splice {
    at: usize,
    removed: usize,
    inserted: String,
}

pub fn hash(content: &[u8]) -> String {
    spelled(xxh3_128(content))
}

pub(super) fn spelled(hash: u128) -> String {
    hex::encode(hash.to_be_bytes())
}

pub fn as_inline_text(content: &[u8]) -> Option<&str> {
    (content.len() <= MOST_BYTES_INLINE).then(|| str::from_utf8(content).ok()).flatten()
}

impl Header {
    pub fn of(journal: &[u8]) -> Option<Self> {
        serde_json::from_slice(journal.split(|byte| *byte == b'\n').next()?).ok()
    }
}

impl After {
    pub fn of(before: &[u8], after: &[u8]) -> Self {
        let texts = as_inline_text(before).zip(as_inline_text(after));
        Self::Content { hash: hash(after), splice: texts.map(|(before, after)| Splice::between(before, after)) }
    }

    pub fn appended(at: usize, added: &[u8], hash: String) -> Self {
        let text = as_inline_text(added).filter(|_| at + added.len() <= MOST_BYTES_INLINE);
        Self::Content { hash, splice: text.map(|text| Splice { at, removed: 0, inserted: text.to_owned() }) }
    }
}

impl Splice {
    fn between(before: &str, after: &str) -> Self {
        let same = |(one, other): &(u8, u8)| one == other;
        let at = after.floor_char_boundary(before.bytes().zip(after.bytes()).take_while(same).count());
        let alike = before[at..].bytes().rev().zip(after[at..].bytes().rev()).take_while(same).count();
        let kept = after.len() - after.ceil_char_boundary(after.len() - alike);
        Self { at, removed: before.len() - at - kept, inserted: after[at..after.len() - kept].to_owned() }
    }

    /// `None` if it does not fit, as in a damaged journal.
    pub fn applied_to(&self, mut text: String) -> Option<String> {
        let range = self.at..self.at.checked_add(self.removed)?;
        text.get(range.clone())?;
        text.replace_range(range, &self.inserted);
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn a_splice_turns_one_text_into_the_other(before in "[aéè©☕\n]{0,6}", after in "[aéè©☕\n]{0,6}") {
            prop_assert_eq!(Splice::between(&before, &after).applied_to(before), Some(after));
        }
    }
}

//! Choosing and ordering notes by their tags and properties.

mod condition;
pub(crate) mod date;
mod field;
mod order;

use crate::error::{Result, fail};
use crate::guard::path::{file_name, folder_of};
use crate::limits::{QUERY_TERMS, SORT_KEYS};
use crate::text::caseless;
use condition::Condition;
use order::Order;
use serde::{Deserialize, Serialize, ser::SerializeStruct};
use serde_json::{Map, Value};

/// What the metadata cache knows of one note.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Facts {
    pub path: String,
    pub stat: Stat,
    pub frontmatter: Option<Map<String, Value>>,
    #[serde(default)]
    pub tags: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stat {
    pub size: u64,
    pub ctime: i64,
    pub mtime: i64,
}

impl Facts {
    pub fn name(&self) -> &str {
        let name = file_name(&self.path);
        name.rsplit_once('.').map_or(name, |(basename, _)| basename)
    }

    /// Empty at the top of the vault.
    pub fn folder(&self) -> &str {
        folder_of(&self.path)
    }
}

impl Serialize for Facts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_struct("Facts", 6)?;
        row.serialize_field("path", &self.path)?;
        row.serialize_field("name", self.name())?;
        row.serialize_field("folder", self.folder())?;
        row.serialize_field("frontmatter", self.frontmatter.as_ref().unwrap_or(&Map::new()))?;
        row.serialize_field("tags", &self.tags)?;
        row.serialize_field("stat", &self.stat)?;
        row.end()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Query {
    /// The caller passes this through the path guard, and filters by it.
    pub folder: Option<String>,
    tag: Value,
    r#where: Option<Map<String, Value>>,
    sort: Value,
    pub limit: Option<u32>,
    pub include: Vec<Extra>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Extra {
    Links,
    Backlinks,
    Headings,
}

#[derive(Clone, Debug)]
pub struct Prepared {
    tags: Vec<String>,
    conditions: Vec<Condition>,
    order: Order,
    limit: usize,
}

impl Query {
    pub fn prepare(self) -> Result<Prepared> {
        let (tags, sort) = (names("tag", &self.tag)?, names("sort", &self.sort)?);
        let conditions: Vec<Condition> =
            self.r#where.iter().flatten().map(|(name, wanted)| Condition::new(name, wanted)).collect::<Result<_>>()?;
        QUERY_TERMS.check(tags.len() + conditions.iter().map(Condition::terms).sum::<usize>())?;
        SORT_KEYS.check(sort.len())?;
        Ok(Prepared {
            tags: tags.into_iter().map(folded_tag).collect(),
            conditions,
            order: Order::new(&sort)?,
            limit: self.limit.map_or(usize::MAX, |limit| limit as usize),
        })
    }
}

fn names<'a>(key: &str, value: &'a Value) -> Result<Vec<&'a str>> {
    let name = |value: &'a Value| match value.as_str() {
        Some("" | "#" | "-") | None => {
            fail!(InvalidArgument, "The query's {key} must be a name, or an array of names.")
        }
        Some(name) => Ok(name),
    };
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Array(values) => values.iter().map(name).collect(),
        value => Ok(vec![name(value)?]),
    }
}

impl Prepared {
    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub fn matches(&self, note: &Facts) -> bool {
        self.tags.iter().all(|wanted| note.tags.iter().any(|tag| is_within_tag(tag, wanted)))
            && self.conditions.iter().all(|condition| condition.holds(note))
    }

    /// `is_shown` is asked only about notes that match.
    pub fn select<'a>(
        &self,
        notes: impl Iterator<Item = &'a Facts>,
        is_shown: impl Fn(&Facts) -> bool,
    ) -> Vec<&'a Facts> {
        let mut selected: Vec<&Facts> = notes.filter(|note| self.matches(note) && is_shown(note)).collect();
        selected.sort_by_cached_key(|note| self.order.key(note));
        selected.truncate(self.limit);
        selected
    }
}

/// Whether `tag` is `wanted` or is nested in it, with or without `#`, in any letter case.
pub fn tag_matches(tag: &str, wanted: &str) -> bool {
    is_within_tag(tag, &folded_tag(wanted))
}

fn folded_tag(tag: &str) -> String {
    caseless(tag.trim_start_matches('#').trim_end_matches('/'))
}

fn is_within_tag(tag: &str, folded: &str) -> bool {
    let is_within = |tag: &[u8]| {
        tag.split_at_checked(folded.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(folded.as_bytes()) && matches!(rest, [] | [b'/', ..])
        })
    };
    if tag.is_ascii() {
        is_within(tag.trim_start_matches('#').as_bytes())
    } else {
        is_within(folded_tag(tag).as_bytes())
    }
}

#[cfg(test)]
mod tests;

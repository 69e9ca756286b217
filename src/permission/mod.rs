//! What a script can ask for, and what it holds once the owner agrees.

pub mod builtin;
pub mod grants;
pub mod header;
pub mod policy;
pub mod registry;

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Low,
    Medium,
    High,
    Critical,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        ["low", "medium", "high", "critical"][self as usize]
    }
}

/// What the text after a permission's id narrows it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    None,
    Folder,
    Host,
}

#[derive(Clone, Debug)]
pub struct Permission {
    pub id: Cow<'static, str>,
    pub name: Cow<'static, str>,
    pub description: Cow<'static, str>,
    pub severity: Severity,
    pub scope: ScopeKind,
}

/// Permissions that are worse together than apart.
#[derive(Clone, Debug, Deserialize)]
pub struct Pair {
    pub id: String,
    /// Ids or wildcards. The rule applies when each matches something requested.
    #[serde(rename = "permissions")]
    pub patterns: Vec<String>,
    pub severity: Severity,
    pub description: String,
}

/// Whether `pattern`, an id or `namespace:*`, stands for `id`.
pub fn matches(pattern: &str, id: &str) -> bool {
    pattern == id
        || (pattern.strip_suffix('*').is_some_and(|namespace| id.starts_with(namespace))
            && !builtin::NEVER_BY_WILDCARD.contains(&id))
}

/// A lower-case letter, then lower-case letters, digits or hyphens.
pub fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

pub fn is_pattern(text: &str) -> bool {
    text.split_once(':').is_some_and(|(namespace, name)| is_word(namespace) && (name == "*" || is_word(name)))
}

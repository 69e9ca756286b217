//! Finds what a guarded path names. Unicode forms are one name; another letter case is another name, but is pointed out.

use crate::error::{Code, Error, Result, fail, quoted};
use crate::guard::path::{PathRules, PathScope, VaultPath};
use crate::host::{Host, entry::Entry};
use crate::platform::nfc;

/// As Obsidian spells the name of whatever it makes.
pub fn normalized(path: &str) -> String {
    if path.is_ascii() { path.to_owned() } else { nfc(path).replace(['\u{a0}', '\u{202f}'], " ") }
}

fn is_same_name(one: &str, other: &str) -> bool {
    one == other || normalized(one) == normalized(other)
}

/// Gives the path as the vault spells it.
pub fn entry(host: &dyn Host, rules: &PathRules, scope: &PathScope, path: VaultPath) -> Result<(VaultPath, Entry)> {
    match host.entry_like(&path) {
        Some(entry) if entry.path == path.as_str() => Ok((path, entry)),
        Some(entry) if is_same_name(&entry.path, path.as_str()) => Ok((rules.readable(&entry.path, scope)?, entry)),
        Some(entry) if rules.shows(&entry.path, scope) => Err(Code::NotFound.because(format!(
            "{} There is {}, in another letter case.",
            Error::not_found(path.as_str()),
            quoted(&entry.path)
        ))),
        _ => Err(Error::not_found(path.as_str())),
    }
}

pub fn file(host: &dyn Host, rules: &PathRules, scope: &PathScope, path: VaultPath) -> Result<(VaultPath, Entry)> {
    let (path, entry) = entry(host, rules, scope, path)?;
    if !entry.is_file() {
        fail!(NotFound, "{} is a folder, not a file.", quoted(path.as_str()));
    }
    Ok((path, entry))
}

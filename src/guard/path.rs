//! The path guard. Only this file can build a [`VaultPath`] or a [`WritablePath`], and hosts accept nothing else.

use crate::error::{Code, Error, Result, fail, quoted};
use crate::limits;
use crate::text::caseless;
use serde::Serialize;
use std::borrow::Cow;

/// A path inside the vault that is no alias of anything forbidden. The root is the empty path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct VaultPath(String);

/// A [`VaultPath`] that its caller may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WritablePath(VaultPath);

/// The note that a link is written in. It need not exist, and a host never opens it.
#[derive(Clone, Debug, Serialize)]
pub struct LinkOrigin(String);

impl VaultPath {
    pub fn root() -> Self {
        Self(String::new())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

impl WritablePath {
    /// The folders above this path, outermost first. Writing a file includes making them.
    pub fn parents(&self) -> impl Iterator<Item = WritablePath> {
        self.0.0.match_indices('/').map(|(end, _)| WritablePath(VaultPath(self.0.0[..end].to_owned())))
    }
}

impl std::ops::Deref for WritablePath {
    type Target = VaultPath;

    fn deref(&self) -> &VaultPath {
        &self.0
    }
}

impl LinkOrigin {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn none() -> Self {
        Self(String::new())
    }
}

/// What holds for every caller in one vault.
#[derive(Clone, Default, PartialEq)]
pub struct PathRules {
    config: Folders,
    symlinks: Folders,
    hidden: Folders,
    read_only: Folders,
}

impl PathRules {
    pub fn new(config_folder: &str, symlinks: &[String], hidden: &[String], read_only: &[String]) -> Self {
        // A config folder that starts with a dot needs no rule of its own.
        let config = Folders::new(Some(config_folder).filter(|name| !name.starts_with('.')));
        let [symlinks, hidden, read_only] =
            [symlinks, hidden, read_only].map(|list| Folders::new(list.iter().map(String::as_str)));
        Self { config, symlinks, hidden, read_only }
    }

    /// The rules for the vault's owner, who may undo a change in a folder that has since been hidden.
    pub fn for_owner(&self) -> Self {
        Self { hidden: Folders::default(), read_only: Folders::default(), ..self.clone() }
    }

    pub fn hiding(&self, folders: &[String]) -> Self {
        let mut rules = self.clone();
        rules.hidden.0.extend(Folders::new(folders.iter().map(String::as_str)).0);
        rules
    }

    pub fn link_origin(&self, raw: &str) -> Result<LinkOrigin> {
        self.lawful(raw).map(LinkOrigin)
    }

    pub fn readable(&self, raw: &str, scope: &PathScope) -> Result<VaultPath> {
        let path = self.lawful(raw)?;
        scope.check(&path)?;
        self.unhidden(path)
    }

    /// As [`Self::readable`], but also the root, and folders that lead to the scope.
    pub fn listable(&self, raw: &str, scope: &PathScope) -> Result<VaultPath> {
        if clean(raw).is_empty() {
            return Ok(VaultPath::root());
        }
        let path = self.lawful(raw)?;
        if !scope.lies_under(&path) {
            scope.check(&path)?;
        }
        self.unhidden(path)
    }

    pub fn writable(&self, raw: &str, scope: &PathScope) -> Result<WritablePath> {
        let path = self.lawful(raw)?;
        scope.check(&path)?;
        if self.hidden.cover(&path) {
            fail!(PathRefused, "{} is not available.", quoted(&path));
        }
        if self.read_only.cover(&path) {
            fail!(ReadOnly, "{} is in a read-only folder.", quoted(&path));
        }
        Ok(WritablePath(VaultPath(path)))
    }

    /// An operation on a folder answers for all that it holds, or would hold.
    pub fn check_whole_folder(&self, path: &VaultPath) -> Result<()> {
        let guarded = [&self.config, &self.symlinks, &self.hidden, &self.read_only];
        if guarded.iter().any(|folders| folders.lie_under(&path.0)) {
            fail!(PathRefused, "{} holds something that may not be changed.", quoted(&path.0));
        }
        Ok(())
    }

    /// Whether a path that the host gave may go out to a caller.
    pub fn shows(&self, path: &str, scope: &PathScope) -> bool {
        if path == "/" {
            return scope.is_everything();
        }
        self.fault(path).is_none() && !self.hidden.cover(path) && scope.covers(path)
    }

    /// Whether a caller may be kept from knowing of some of the vault's notes.
    pub fn keeps_secrets(&self, scope: &PathScope) -> bool {
        !self.hidden.0.is_empty() || !self.symlinks.0.is_empty() || !scope.is_everything()
    }

    /// Whether the text of a link spells a place that no caller may know of.
    pub fn conceals(&self, link_text: &str) -> bool {
        let path = link_text.trim_start_matches(['.', '/']);
        self.hidden.cover(path) || self.config.cover(path)
    }

    pub fn is_read_only(&self, path: &str) -> bool {
        self.read_only.cover(path) && !self.hidden.cover(path)
    }

    fn unhidden(&self, path: String) -> Result<VaultPath> {
        if self.hidden.cover(&path) { Err(Error::not_found(&path)) } else { Ok(VaultPath(path)) }
    }

    fn lawful(&self, raw: &str) -> Result<String> {
        limits::PATH.check(raw.len())?;
        let path = clean(raw);
        match self.fault(&path) {
            Some(fault) => fail!(PathRefused, "The path {} is refused: {fault}.", quoted(raw)),
            None => Ok(path.into_owned()),
        }
    }

    fn fault(&self, path: &str) -> Option<&'static str> {
        spelling_fault(path)
            .or_else(|| self.config.cover(path).then_some("it is in the configuration folder"))
            .or_else(|| self.symlinks.cover(path).then_some(THROUGH_SYMLINK))
    }
}

pub const THROUGH_SYMLINK: &str = "it goes through a symbolic link";

/// The part of the vault that one permission reaches.
#[derive(Clone, Debug, Default)]
pub struct PathScope {
    permission: String,
    /// Each as it was declared and in caseless form. None at all means the whole vault.
    folders: Vec<(String, String)>,
}

impl PathScope {
    pub fn new<'a>(permission: &str, folders: impl IntoIterator<Item = &'a str>) -> Self {
        let folders = folders.into_iter().map(|folder| (folder.to_owned(), caseless(&clean(folder)))).collect();
        Self { permission: permission.to_owned(), folders }
    }

    pub fn is_everything(&self) -> bool {
        self.folders.is_empty()
    }

    pub fn covers(&self, path: &str) -> bool {
        self.is_everything() || {
            let path = caseless(path);
            self.folders.iter().any(|(_, folder)| is_within(&path, folder))
        }
    }

    fn lies_under(&self, path: &str) -> bool {
        let path = caseless(path);
        self.folders.iter().any(|(_, folder)| is_within(folder, &path))
    }

    fn check(&self, path: &str) -> Result<()> {
        if self.covers(path) {
            return Ok(());
        }
        let allowed: Vec<String> = self.folders.iter().map(|(declared, _)| quoted(declared)).collect();
        fail!(OutOfScope, "{} is outside the scope of {}: {}.", quoted(path), self.permission, allowed.join(", "))
    }
}

/// Checks a path that a person typed as a scope or a setting, and gives its clean form.
pub fn typed_path(raw: &str) -> Result<String> {
    let path = clean(raw.trim());
    match spelling_fault(&path) {
        Some(fault) => Err(Code::PathRefused.because(format!("{} is not a path in the vault: {fault}.", quoted(raw)))),
        None => Ok(path.into_owned()),
    }
}

/// Whether `path` is `folder` or lies below it, by exact spelling.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Empty at the top of the vault.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// `None` if it would climb out of the vault.
pub fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut names: Vec<&str> = folder.split('/').filter(|name| !name.is_empty()).collect();
    for name in relative.split('/') {
        match name {
            "." | "" => {}
            ".." => _ = names.pop()?,
            name => names.push(name),
        }
    }
    Some(names.join("/"))
}

/// Where `path` lies once `from` has moved to `to`.
pub fn moved(path: &str, from: &str, to: &str) -> String {
    if is_within(path, from) { [to, &path[from.len()..]].concat() } else { path.to_owned() }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// As a link spells it.
pub fn note_name(path: &str) -> &str {
    let name = file_name(path);
    name.strip_suffix(".md").unwrap_or(name)
}

/// The extension that a file system would go by: `a.JS.` has `js`.
pub fn effective_extension(path: &str) -> String {
    alias(file_name(path)).rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default()
}

/// Folders named in a rule that denies, held so that every alias of them matches.
#[derive(Clone, Default, PartialEq)]
struct Folders(Vec<String>);

impl Folders {
    fn new<'a>(folders: impl IntoIterator<Item = &'a str>) -> Self {
        Self(folders.into_iter().map(|folder| alias(clean(folder).trim_start_matches('/'))).collect())
    }

    fn cover(&self, path: &str) -> bool {
        !self.0.is_empty() && {
            let path = alias(path);
            self.0.iter().any(|folder| is_within(&path, folder))
        }
    }

    fn lie_under(&self, path: &str) -> bool {
        let path = alias(path);
        self.0.iter().any(|folder| is_within(folder, &path))
    }
}

/// One spelling for all the names that some file system takes for the same path.
pub fn alias(path: &str) -> String {
    let path = if path.is_ascii() { caseless(path) } else { caseless(&path.replace(is_ignored_by_hfs, "")) };
    if !path.contains(':') && !path.split('/').any(|name| name.ends_with(['.', ' '])) {
        return path;
    }
    // Windows drops trailing dots and spaces, and reads what follows a colon as a stream of the same file.
    let names = path.split('/').map(|name| name.split(':').next().unwrap_or(name).trim_end_matches(['.', ' ']));
    names.collect::<Vec<_>>().join("/")
}

fn is_ignored_by_hfs(letter: char) -> bool {
    matches!(letter, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}')
}

fn clean(raw: &str) -> Cow<'_, str> {
    if is_plain(raw) || !(raw.contains('\\') || raw.contains("//") || raw.starts_with("./") || raw.ends_with('/')) {
        return Cow::Borrowed(raw);
    }
    let mut path = String::with_capacity(raw.len());
    for letter in raw.chars().map(|letter| if letter == '\\' { '/' } else { letter }) {
        if letter != '/' || !path.ends_with('/') {
            path.push(letter);
        }
    }
    let path = path.strip_prefix("./").unwrap_or(&path);
    Cow::Owned(path.strip_suffix('/').unwrap_or(path).to_owned())
}

/// Whether every name starts with a letter or a digit, and no byte could be part of a faulty spelling. One pass settles
/// that for most paths, of which an answer can hold a million.
fn is_plain(path: &str) -> bool {
    const LATIN_1_CONTROLS: u8 = 0xc2;
    const INVISIBLE_MARKS: [u8; 2] = [0xe2, 0xef];
    let is_odd = |byte: u8| matches!(byte, ..b' ' | b':' | b'\\' | b'~' | 0x7f | LATIN_1_CONTROLS);
    let may_start =
        |byte: u8| byte.is_ascii_alphanumeric() || byte > LATIN_1_CONTROLS && !INVISIBLE_MARKS.contains(&byte);
    let mut previous = b'/';
    let fits = |byte: u8| if std::mem::replace(&mut previous, byte) == b'/' { may_start(byte) } else { !is_odd(byte) };
    path.bytes().all(fits) && previous != b'/'
}

fn spelling_fault(path: &str) -> Option<&'static str> {
    if is_plain(path) { None } else { broken_rule(path) }
}

fn broken_rule(path: &str) -> Option<&'static str> {
    match path.as_bytes() {
        [] => return Some("it is empty"),
        [b'/', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', ..] => return Some("it is absolute"),
        _ => {}
    }
    if path.chars().any(|letter| letter.is_control() || letter == '\\') {
        return Some("it holds a control character");
    }
    let mut names = path.split('/').peekable();
    while let Some(name) = names.next() {
        let visible = name.trim_start_matches(is_ignored_by_hfs);
        if name == "." || name == ".." {
            return Some("it has a . or .. part");
        } else if visible.starts_with('.') {
            return Some("names that start with a dot are private");
        } else if visible.chars().take_while(|it| *it != ':').all(|it| matches!(it, ' ' | '.') || is_ignored_by_hfs(it))
        {
            return Some("it has a blank name");
        } else if is_windows_short_name(name, names.peek().is_none()) {
            return Some("it looks like a Windows short name, which can stand for another folder");
        }
    }
    None
}

/// `OBSIDI~1` opens `.obsidian`. A last name with an extension is let through: it names a file, not a way in.
fn is_windows_short_name(name: &str, is_last: bool) -> bool {
    if !name.contains('~') {
        return false;
    }
    let name = alias(name);
    let (base, extension) = name.split_once('.').unwrap_or((&name, ""));
    let numbered = base.rsplit_once('~').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
    numbered && base.chars().count() <= 8 && extension.chars().count() <= if is_last { 0 } else { 3 }
}

#[cfg(test)]
#[path = "path_tests.rs"]
mod tests;

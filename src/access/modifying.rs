//! `vault:modify`. Every change is one atomic read, change and write.

use super::{Granted, lookup};
use crate::error::{Error, Result, fail, quoted};
use crate::guard::path::{WritablePath, alias};
use crate::host::entry::Times;
use crate::limits;
use crate::note::edit::{self, Change, Edit};
use crate::permission::builtin::{Needs, VaultModify, VaultRead};

/// A file that something else keeps writing is given up on.
const ATTEMPTS: usize = 5;

impl Granted<'_, VaultModify> {
    pub async fn rewrite(
        &self,
        raw: &str,
        times: Times,
        mut change: impl FnMut(&[u8]) -> Result<Vec<u8>>,
    ) -> Result<()> {
        self.rewrite_with(raw, times, &mut change).await
    }

    pub async fn rewrite_text(
        &self,
        raw: &str,
        times: Times,
        mut change: impl FnMut(&str) -> Result<String>,
    ) -> Result<()> {
        let explain =
            |error: Error| if self.may_read(raw) { error } else { without_quotes(error) }.within(&quoted(raw));
        let mut change_bytes = |before: &[u8]| match str::from_utf8(before) {
            Ok(text) => change(text).map(String::into_bytes).map_err(explain),
            Err(_) => fail!(InvalidArgument, "{} is not UTF-8 text.", quoted(raw)),
        };
        self.rewrite_with(raw, times, &mut change_bytes).await
    }

    pub async fn append(&self, raw: &str, added: &[u8], times: Times) -> Result<()> {
        self.in_turn(raw, async |path| {
            let check = |before: &[u8], after: &[u8], is_plain| self.check_change(path, before, after, is_plain);
            self.run.recorder.append(path, added, times, check).await
        })
        .await
    }

    /// Gives the new revision.
    pub async fn edit(&self, raw: &str, edit: &Edit) -> Result<String> {
        // Whether a text is found tells what the note holds, letter by letter.
        if matches!(edit.change, Change::Replace { .. }) && !self.may_read(self.changeable(raw)?.as_str()) {
            return Err(Error::missing_permission(VaultRead::ID, &format!("Finding text in {}", quoted(raw))));
        }
        let mut revision = String::new();
        let apply = |note: &str| edit::apply(note, edit).inspect(|note| revision = edit::revision(note));
        self.rewrite_text(raw, Times::default(), apply).await.map(|()| revision)
    }

    async fn rewrite_with(
        &self,
        raw: &str,
        times: Times,
        change: &mut dyn FnMut(&[u8]) -> Result<Vec<u8>>,
    ) -> Result<()> {
        self.in_turn(raw, async |path| {
            let before = self.host().read_bytes(path).await?;
            let after = change(&before)?;
            if after == before && times.ctime.or(times.mtime).is_none() {
                return Ok(true);
            }
            self.check_change(path, &before, &after, false)?;
            self.run.recorder.replace(path, &before, &after, times).await
        })
        .await
    }

    /// Repeats `attempt`, with the file to itself, until that gives `true`.
    async fn in_turn(&self, raw: &str, mut attempt: impl AsyncFnMut(&WritablePath) -> Result<bool>) -> Result<()> {
        let path = self.changeable(raw)?;
        let _turn = self.gate.locks.key(alias(path.as_str())).await;
        let (path, entry) = lookup::file(self.host(), &self.rules, &self.scope, (*path).clone())?;
        let path = self.writable(path.as_str())?;
        limits::FILE.check(entry.size())?;
        for _ in 0..ATTEMPTS {
            self.host().save_editors(&path).await?;
            if attempt(&path).await? {
                return Ok(());
            }
        }
        fail!(Conflict, "{} keeps being changed by something else, so it was left alone.", quoted(path.as_str()))
    }

    fn check_change(&self, path: &WritablePath, before: &[u8], after: &[u8], is_known_plain: bool) -> Result<()> {
        limits::FILE.check(after.len())?;
        if !is_known_plain {
            self.check_code(Some((path.as_str(), before)), (path.as_str(), after))?;
        }
        self.run.check_not_revoked()
    }
}

/// An error that quotes a note's lines or headings would show them to a caller that may not read it.
fn without_quotes(error: Error) -> Error {
    let (mut message, mut letters) = (String::new(), error.message.chars());
    while let Some(letter) = letters.next() {
        message.push(letter);
        if letter == '"' {
            while let Some(inner) = letters.next().filter(|inner| *inner != '"') {
                (inner == '\\').then(|| letters.next());
            }
            message.push_str("…\"");
        }
    }
    if message != error.message {
        message.push_str(" To see the quoted text, declare vault:read.");
    }
    Error { message, ..error }
}

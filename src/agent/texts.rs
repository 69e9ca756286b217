//! The tools that change one file's text. Each shows the owner, and then writes, exactly the same change.

use super::catalog::{Append, Edit, FrontmatterUpdate, LinkInsert, Write};
use super::error::{ToolCode, ToolError, ToolResult, refuse};
use super::{Agent, check_revision, revision};
use crate::error::{Code, Error, quoted};
use crate::guard::path::{alias, note_name};
use crate::host::entry::{Times, is_note};
use crate::note::edit::{self, Change};
use crate::note::{frontmatter, headings, layout, links};
use crate::permission::builtin::{FileManagerRead, VaultCreate, VaultModify, VaultRead};
use crate::text::{self, byte_offset};
use serde_json::{Value, json};

/// Another writer can come between a look at the file and the write.
const ATTEMPTS: usize = 20;

/// Gives a file's new content from its old, if it has any.
type TextChange<'a> = dyn FnMut(Option<&[u8]>) -> ToolResult<Vec<u8>> + 'a;

pub fn text_of<'a>(path: &str, content: Option<&'a [u8]>) -> ToolResult<&'a str> {
    let content = content.ok_or_else(|| Error::not_found(path))?;
    str::from_utf8(content)
        .map_err(|_| ToolCode::InvalidArgument.because(format!("{} is not UTF-8 text.", quoted(path))))
}

fn edited(note: &str, change: Change) -> crate::error::Result<String> {
    edit::apply(note, &edit::Edit { change, if_revision: None })
}

/// Agents' prompts know several matches under another code than scripts do.
fn ambiguous(error: Error) -> ToolError {
    match error.message.strip_suffix("all to true.").filter(|_| error.code == Code::InvalidArgument) {
        Some(message) => ToolCode::Conflict.because(format!("{message}replace_all.")),
        None => error.into(),
    }
}

/// Properties or a link would wreck a canvas, or any other file with a syntax of its own.
fn check_is_note(path: &str) -> ToolResult<()> {
    if !is_note(path) {
        refuse!(InvalidArgument, "{} is not a Markdown note.", quoted(path));
    }
    Ok(())
}

impl Agent<'_> {
    pub(super) async fn write(&self, Write { path, content, if_match }: Write) -> ToolResult {
        self.change_text(&path, if_match, &mut |_| Ok(content.clone().into_bytes())).await
    }

    pub(super) async fn append(&self, Append { path, content, heading, if_match }: Append) -> ToolResult {
        let mut append = |before: Option<&[u8]>| match heading.clone() {
            Some(heading) => {
                Ok(edited(text_of(&path, before)?, Change::Append { heading, text: content.clone() })?.into())
            }
            None => {
                let before = before.unwrap_or_default();
                // Models write LF, whatever the file has.
                let has_crlf = text::line_ending(&String::from_utf8_lossy(before)) == "\r\n";
                let added = if has_crlf { &edit::with_endings(&content, "\r\n") } else { &content };
                Ok([before, added.as_bytes()].concat())
            }
        };
        self.change_text(&path, if_match, &mut append).await
    }

    pub(super) async fn edit(&self, arguments: Edit) -> ToolResult {
        let Edit { path, old_string, new_string, replace_all, heading, if_match } = arguments;
        if text::without_bom(&old_string).is_empty() {
            refuse!(NotFound, "old_string is empty, so it matches nothing.");
        }
        let mut count = 0;
        let mut replace = |before: Option<&[u8]>| {
            let note = text_of(&path, before)?;
            let part = heading.as_ref().map_or(Ok(0..note.len()), |heading| headings::content(note, heading))?;
            let after;
            (after, count) =
                edit::replaced(note, part, &old_string, &new_string, replace_all == Some(true)).map_err(ambiguous)?;
            Ok(after.into())
        };
        let mut saved = self.change_text(&path, if_match, &mut replace).await?;
        saved["count"] = count.into();
        Ok(saved)
    }

    pub(super) async fn update_frontmatter(&self, arguments: FrontmatterUpdate) -> ToolResult {
        let FrontmatterUpdate { path, patch, remove, if_match } = arguments;
        check_is_note(&path)?;
        let remove = remove.unwrap_or_default();
        let mut update =
            |before: Option<&[u8]>| Ok(frontmatter::update(text_of(&path, before)?, &patch, &remove)?.into());
        self.change_text(&path, if_match, &mut update).await
    }

    pub(super) async fn insert_link(&self, arguments: LinkInsert) -> ToolResult {
        let LinkInsert { path, target, display, embed, position, if_match } = arguments;
        check_is_note(&path)?;
        let link = self.link_to(&target, &path, display.as_deref().unwrap_or_default(), embed == Some(true)).await?;
        let mut insert = |before: Option<&[u8]>| {
            let note = text_of(&path, before)?;
            let Some(at) = position.map_or(Some(note.len()), |position| byte_offset(note, position as usize)) else {
                refuse!(InvalidArgument, "position lies past the end of the note, or inside a character.");
            };
            Ok(layout::spliced(note, at..at, &link).into())
        };
        let mut saved = self.change_text(&path, if_match, &mut insert).await?;
        saved["link"] = link.into();
        Ok(saved)
    }

    pub(super) async fn link_to(&self, target: &str, origin: &str, alias: &str, embeds: bool) -> ToolResult<String> {
        if text::utf16_len(alias) > 500 || alias.contains(['[', ']', '|', '\n', '\r']) {
            refuse!(InvalidArgument, "display may hold up to 500 characters, and no square bracket, | or line break.");
        }
        let files = self.granted::<FileManagerRead>()?;
        let (path, origin) = (&files.file(target)?, files.origin(origin)?);
        let link = files.link(path, origin, None, alias).await?;
        let name = |path: &str| note_name(&text::caseless(path)).trim().to_owned();
        if links::of_note(&link).first().is_none_or(|written| name(&written.path) != name(path.as_str())) {
            refuse!(InvalidArgument, "A link cannot spell {}. Give the file a plainer name.", quoted(target));
        }
        Ok([if embeds { "!" } else { "" }, link.trim_start_matches('!')].concat())
    }

    async fn change_text(&self, path: &str, if_match: Option<String>, change: &mut TextChange<'_>) -> ToolResult {
        let check_size = |bytes| self.call.policy.check_text_size(path, bytes);
        let vault = self.granted::<VaultModify>()?;
        let _turn = self.gate.agent_locks.key(alias(path)).await;
        for _ in 0..ATTEMPTS {
            let before = self.content(path, check_size).await?;
            check_revision(path, before.as_deref(), if_match.as_deref())?;
            let after = change(before.as_deref())?;
            check_size(after.len())?;
            vault.check_would_write(path, before.as_deref(), &after)?;
            let action = format!("{} {path}", if before.is_some() { "Change" } else { "Create" });
            self.approve_change(action, Some([before.as_deref().unwrap_or_default(), &after])).await?;

            let stale = || Code::Conflict.because("");
            let written = match &before {
                Some(before) => {
                    let swap = |current: &[u8]| if current == before { Ok(after.clone()) } else { Err(stale()) };
                    vault.rewrite(path, Times::default(), swap).await
                }
                None => self.granted::<VaultCreate>()?.create(path, &after, Times::default()).await.map(drop),
            };
            let has_appeared = |error: &Error| error.code == Code::AlreadyExists && vault.file(path).is_ok();
            match written {
                Ok(()) => return self.saved(path, before.as_deref(), &after),
                Err(error) if error == stale() || has_appeared(&error) => {}
                Err(error) => return Err(ToolError::from(error)),
            }
        }
        refuse!(Conflict, "{} keeps being changed by something else, so it was left alone.", quoted(path))
    }

    fn saved(&self, path: &str, before: Option<&[u8]>, after: &[u8]) -> ToolResult {
        let entry = self.granted::<VaultRead>()?.stat_in_any_case(path)?;
        let mtime = entry.stat.map_or(Value::Null, |stat| stat.mtime.into());
        let (now, previous) = (revision(after), before.map(revision));
        Ok(
            json!({ "path": entry.path, "size": after.len(), "mtime": mtime, "revision": now, "previousRevision": previous }),
        )
    }
}

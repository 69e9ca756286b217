//! `vault:move` and `vault:delete`. An operation on a folder answers for all that it holds.

use super::creating::check_not_inside;
use super::{Granted, lookup};
use crate::error::{Code, Error, Result, fail, quoted};
use crate::guard::code;
use crate::guard::path::{PathScope, VaultPath, WritablePath, effective_extension, file_name, is_within, moved};
use crate::host::{Indexed, entry::Entry};
use crate::limits;
use crate::note::links;
use crate::permission::builtin::{Needs, VaultDelete, VaultMove};
use crate::undo::format::{After, Before, Step};
use crate::vault::resolver::{Resolver, may_link};
use std::collections::BTreeSet;

/// Someone may be typing into a note that links there.
const TRIES_AT_A_MOVE: usize = 5;

impl<P: Needs> Granted<'_, P> {
    /// The entry as the vault spells it, and all below it.
    async fn whole(&self, path: &WritablePath) -> Result<(WritablePath, Vec<Entry>)> {
        let (path, entry) = lookup::entry(self.host(), &self.rules, &self.scope, (**path).clone())?;
        let path = self.writable(path.as_str())?;
        self.host().save_editors(&path).await?;
        if !entry.is_file() {
            self.rules.check_whole_folder(&path)?;
            if self.host().holds_unlisted(&path).await? {
                fail!(
                    PathRefused,
                    "{} holds something that the history cannot keep, such as a symbolic link or a dot name.",
                    quoted(path.as_str())
                );
            }
        }
        let entries = self.host().entries(&path);
        if entries.is_empty() {
            return Err(Error::not_found(path.as_str()));
        }
        Ok((path, entries))
    }
}

impl Granted<'_, VaultDelete> {
    pub async fn trash(&self, raw: &str) -> Result<()> {
        let path = self.changeable(raw)?;
        let _turn = self.gate.locks.everything().await;
        let (path, seen) = self.whole(&path).await?;
        // Innermost first, so that undoing starts with the outermost folder.
        let mut entries = seen.clone();
        entries.sort_by(|one, other| other.path.cmp(&one.path));
        let mut steps = Vec::new();
        for entry in entries {
            self.gate.pace().await;
            self.run.check_not_revoked()?;
            let inner = self.writable(&entry.path)?;
            steps.push(match entry.stat {
                Some(_) => {
                    let before = self.run.recorder.keep_file(&inner, &entry).await?;
                    Step::File { path: entry.path, before, after: After::Missing }
                }
                None => Step::RemoveFolder { path: entry.path },
            });
        }
        let steps: Vec<usize> = steps.iter().map(|step| self.run.recorder.add(step)).collect();
        self.run.recorder.commit().await?;
        // Keeping a large folder takes a while, and what was written meanwhile has no copy.
        self.host().save_editors(&path).await?;
        if self.host().entries(&path) != seen {
            steps.into_iter().for_each(|step| self.run.recorder.void(step));
            fail!(Conflict, "{} changed as it was about to be deleted, so it was left alone.", quoted(path.as_str()));
        }
        // A failure may leave part of a folder deleted, so the steps stand. Undoing passes over what is still there.
        self.host().trash(&path).await
    }
}

impl Granted<'_, VaultMove> {
    /// Gives `false` if the links to it still wait for the user.
    pub async fn rename(&self, raw_from: &str, raw_to: &str) -> Result<bool> {
        let (from, to) = (self.changeable(raw_from)?, self.new_path(raw_to)?);
        let _turn = self.gate.locks.everything().await;
        for _ in 0..TRIES_AT_A_MOVE {
            if let Some(has_links) = self.try_to_move(&from, &to).await? {
                return Ok(has_links);
            }
        }
        fail!(Conflict, "Notes that link to {} kept changing, so it was not moved.", quoted(from.as_str()))
    }

    /// Gives `None` if a note that the history had kept was changed before the move.
    async fn try_to_move(&self, from: &WritablePath, to: &WritablePath) -> Result<Option<bool>> {
        let (host, recorder) = (self.host(), &self.run.recorder);
        host.ready_to_move().await?;
        self.until_indexed(Indexed::Parsed).await;
        let (from, entries) = self.whole(from).await?;
        self.check_move(&from, to, &entries).await?;
        let linkers = self.read_linkers(&from, to, &entries).await?;
        let to = self.with_parents(to).await?;
        if to == from {
            self.check_free(&to)?;
        }

        // With the outcome in the journal, a move that is cut short can be undone without a question.
        let foreseen = host.foresee_move(&from, &to)?;
        // Obsidian rewrites the links itself, so each note that it may touch is kept first.
        let mut kept = Vec::new();
        for (path, content) in linkers {
            let new_path = moved(&path, from.as_str(), to.as_str());
            if foreseen.as_ref().is_some_and(|rewritten| !rewritten.contains_key(&new_path)) {
                continue;
            }
            let before = match recorder.left_by_step(&path, &content).filter(|_| new_path == path) {
                Some(earlier) => earlier,
                None => recorder.keep(&content, None).await?,
            };
            kept.push((before, new_path, content));
        }
        let step = recorder.add(&Step::Move { from: from.as_str().to_owned(), to: to.as_str().to_owned() });
        let add = |(before, path, content): (Before, String, Vec<u8>)| {
            let after = foreseen.as_ref().map_or(After::Unknown, |rewritten| After::of(&content, &rewritten[&path]));
            (recorder.add(&Step::File { path: path.clone(), before, after }), path, content)
        };
        let linkers: Vec<_> = kept.into_iter().map(add).collect();
        let void_all = || linkers.iter().map(|(step, ..)| *step).chain([step]).for_each(|step| recorder.void(step));
        recorder.commit().await?;
        host.save_editors(&VaultPath::root()).await.inspect_err(|_| void_all())?;
        for (_, path, kept) in &linkers {
            let old_path = self.as_owner(&moved(path, to.as_str(), from.as_str()))?;
            if !host.read_bytes(&old_path).await.is_ok_and(|content| content == *kept) {
                void_all();
                return Ok(None);
            }
        }

        let outcome = host.move_with_links(&from, &to).await;
        let has_moved = host.entry_like(&to).is_some_and(|entry| entry.path == to.as_str());
        // A move that waits behind someone else's may still take place.
        let is_waiting = outcome == Ok(false) || outcome.as_ref().is_err_and(|error| error.code == Code::Busy);
        if !is_waiting && outcome.is_err() && !has_moved {
            void_all();
        } else if !is_waiting && foreseen.is_none() {
            for (step, path, before) in linkers {
                // Also if it is unchanged, so that the next move need not keep it again.
                if let Ok(after) = host.read_bytes(&self.as_owner(&path)?).await {
                    recorder.settle(step, &path, After::of(&before, &after));
                }
            }
        }
        outcome.map(Some)
    }

    async fn check_move(&self, from: &VaultPath, to: &VaultPath, entries: &[Entry]) -> Result<()> {
        let changes_case_only = from != to && self.host().entry_like(to).is_some_and(|it| it.path == from.as_str());
        if !changes_case_only {
            self.check_free(to)?;
        }
        check_not_inside(from, to)?;
        self.rules.check_whole_folder(to)?;
        // The new name is written into every note that links here.
        let gains_trigger = code::has_trigger(to.as_str()) && !code::has_trigger(from.as_str());
        self.check_gain(to.as_str(), || gains_trigger.then(|| "a name that reads as code".to_owned()))?;

        for entry in entries {
            let (source, target) =
                (self.writable(&entry.path)?, self.writable(&moved(&entry.path, from.as_str(), to.as_str()))?);
            self.check_stays_unread(&source, &target)?;
            let (old, new) = (source.as_str(), target.as_str());
            let mut content = Vec::new();
            if entry.is_file() && effective_extension(old) != effective_extension(new) && code::depends_on_content(new)
            {
                limits::FILE.check(entry.size())?;
                content = self.host().read_bytes(&source).await?;
            }
            if entry.is_file() {
                self.check_code(Some((old, &content)), (new, &content))?;
            }
        }
        Ok(())
    }

    /// The notes whose links the move may change: those that move, and those that link to an old or a new name.
    async fn read_linkers(
        &self,
        from: &VaultPath,
        to: &VaultPath,
        entries: &[Entry],
    ) -> Result<Vec<(String, Vec<u8>)>> {
        let files = entries.iter().filter(|entry| entry.is_file()).map(|entry| file_name(&entry.path));
        let names: Vec<&str> = files.chain([file_name(to.as_str())]).collect();
        let links = self.host().linkers(&names).await?;
        self.check_read_only_links(&links, from, to, entries).await?;
        let moving =
            entries.iter().filter(|entry| entry.is_file() && may_link(&entry.path)).map(|entry| entry.path.clone());
        let mut linkers = Vec::new();
        for path in links.into_iter().map(|(source, _)| source).chain(moving).collect::<BTreeSet<_>>() {
            self.gate.pace().await;
            // A note behind a symbolic link is out of the history's reach too.
            let Ok(guarded) = self.as_owner(&path) else { continue };
            self.host().save_editors(&guarded).await?;
            linkers.push((path, self.host().read_bytes(&guarded).await?));
        }
        Ok(linkers)
    }

    /// A link is rewritten if its file moves, and also if a moved file would draw it away from a namesake.
    async fn check_read_only_links(
        &self,
        links: &[(String, String)],
        from: &VaultPath,
        to: &VaultPath,
        entries: &[Entry],
    ) -> Result<()> {
        let links: BTreeSet<_> = links.iter().filter(|(source, _)| self.rules.is_read_only(source)).collect();
        if links.iter().any(|(_, target)| is_within(target, from.as_str())) {
            fail!(
                ReadOnly,
                "A note in a read-only folder links to {}, and moving it would change that note.",
                quoted(from.as_str())
            );
        } else if links.is_empty() {
            return Ok(());
        }
        let files = entries.iter().filter(|entry| entry.is_file());
        let arriving: Vec<String> = files.map(|entry| moved(&entry.path, from.as_str(), to.as_str())).collect();
        let targets = links.iter().map(|(_, target)| target.as_str());
        let before = Resolver::new(targets.clone());
        let after = Resolver::new(targets.chain(arriving.iter().map(String::as_str)));
        for source in links.iter().map(|(source, _)| source).collect::<BTreeSet<_>>() {
            self.gate.pace().await;
            let Ok(guarded) = self.as_owner(source) else { continue };
            let text = self.host().read_text(&guarded, false).await?.to_text();
            let is_drawn =
                |path: &str| before.resolve(path, source).is_some_and(|old| after.resolve(path, source) != Some(old));
            if links::of_file(source, &text).iter().any(|link| is_drawn(&link.path)) {
                let note = if self.shows(source) { quoted(source) } else { "A note".to_owned() };
                let to = quoted(to.as_str());
                fail!(ReadOnly, "{note} is read-only, and the move would change its link to a namesake of {to}.");
            }
        }
        Ok(())
    }

    /// The history keeps hidden notes too. Nothing that is read this way reaches the caller.
    fn as_owner(&self, path: &str) -> Result<VaultPath> {
        self.rules.for_owner().readable(path, &PathScope::default())
    }
}

//! Mends the links that a move would break.

use super::incoming::{links_to, named};
use crate::error::{Code, Error, Result, fail, quoted};
use crate::guard::path::{PathRules, PathScope, folder_of, is_within, moved};
use crate::native::disk::Disk;
use crate::native::disk::corpus::{File, Need};
use crate::note::links::{self, Form, Link};
use crate::text::caseless;
use crate::vault::link_style::{Reach, Style};
use crate::vault::resolver::{Resolver, may_link, name_of};
use rayon::prelude::*;

pub struct Mended {
    /// After the move.
    pub path: String,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

struct Move<'a> {
    from: &'a str,
    to: &'a str,
    before: Resolver<'a>,
    after: Resolver<'a>,
    vault_reach: Reach,
    rules: PathRules,
}

/// The note may be hidden from whoever asked for the move, so it goes unnamed.
pub fn cannot_mend(error: Error) -> Error {
    let cause = match error.code {
        Code::StorageFull => "the disk is full",
        Code::Conflict => "it was changed meanwhile",
        _ => "it could not be read or written",
    };
    error.code.because(format!("A note that links to what was to move could not be updated, because {cause}."))
}

/// The notes and canvases that a move would leave with a wrong link.
pub fn after_move(disk: &Disk, from: &str, to: &str) -> Result<Vec<Mended>> {
    let corpus = disk.corpus(Need::ALL)?;
    let moving: Vec<_> = corpus.files().into_iter().filter(|file| is_within(&file.path, from)).collect();
    let mut names = moving.iter().map(|file| name_of(&file.path)).chain([name_of(to)]).collect();
    let linking = links_to(disk, &corpus, &names).into_iter().map(|(note, _)| note);
    let notes = linking.filter(|note| !is_within(&note.path, from)).chain(moving).filter(|file| may_link(&file.path));
    let read = |note: &File| {
        let content = disk.read(&note.path).map_err(cannot_mend)?;
        Ok((note.path.clone(), links::of_file(&note.path, &same_length_text(&content)), content))
    };
    let notes: Vec<_> = notes.map(read).collect::<Result<_>>()?;

    names.extend(notes.iter().flat_map(|(_, links, _)| links).map(|link| name_of(&link.path)));
    let old_paths = named(&corpus, &names);
    let new_paths: Vec<String> = old_paths.iter().map(|path| moved(path, from, to)).collect();
    let planned = Move {
        from,
        to,
        before: Resolver::new(old_paths),
        after: Resolver::new(new_paths.iter().map(String::as_str)),
        vault_reach: Style::of(&disk.app_settings()).reach,
        rules: disk.rules.borrow().clone(),
    };
    let mend = |(note, links, content): (String, Vec<Link>, _)| planned.mended(&note, &links, content).transpose();
    notes.into_par_iter().filter_map(mend).collect()
}

impl Move<'_> {
    fn mended(&self, note: &str, links: &[Link], before: Vec<u8>) -> Result<Option<Mended>> {
        let (mut after, mut copied) = (Vec::new(), 0);
        for link in links {
            let Some(path) = self.respelled(link, note)? else { continue };
            // Of two links that overlap, as in `[t]([[A]])`, the first is mended.
            let Some(between) = before.get(copied..link.place.start) else { continue };
            after.extend([between, path.as_bytes()].concat());
            copied = link.place.end;
        }
        after.extend(&before[copied..]);
        Ok((after != before).then(|| Mended { path: moved(note, self.from, self.to), before, after }))
    }

    /// What has to stand in the place of the link's path, if anything else.
    fn respelled(&self, link: &Link, note: &str) -> Result<Option<String>> {
        let Some(old_target) = self.before.resolve(&link.path, note).filter(|_| !link.path.is_empty()) else {
            return Ok(None);
        };
        let (target, new_note) = (moved(old_target, self.from, self.to), moved(note, self.from, self.to));
        let style = Style::of_link(link, old_target, note, self.vault_reach);
        // Obsidian finds a file by its name alone, but other programs need the path that the owner chose to write.
        let is_pinned = link.form == Form::Card || (style.reach == self.vault_reach && style.reach != Reach::Shortest);
        let has_shifted = is_pinned && style.reach.spell(old_target, note) != style.reach.spell(&target, &new_note);
        if !has_shifted && self.after.resolve(&link.path, &new_note) == Some(&target) {
            return Ok(None);
        }
        let path = style.path(&self.after, &target, &new_note);
        let shows = |path: &str| self.rules.shows(path, &PathScope::default());
        if !shows(&target) && shows(note) && tells_more(&path, &[&link.path, note]) {
            return Ok(None);
        } else if link.form == Form::Wiki && (path.contains(['#', '|']) || path.contains("[[") || path.contains(']')) {
            fail!(
                InvalidArgument,
                "Moving it to {} would break a wikilink, which cannot hold #, | or ].",
                quoted(self.to)
            );
        }
        let start = ["./", "/"].into_iter().find(|start| link.path.starts_with(start) && !path.starts_with('.'));
        let as_it_began = start.map(|start| [start, &path].concat());
        let path = as_it_began.filter(|path| self.after.resolve(path, &new_note) == Some(&target)).unwrap_or(path);
        Ok(Some(link.quoting.escaped(&style.encoded(&path))))
    }
}

/// Whether a path names a folder that none of the known ones does, and so would tell where a hidden file lies.
fn tells_more(path: &str, known: &[&str]) -> bool {
    let known = caseless(&known.join("/"));
    caseless(folder_of(path))
        .split('/')
        .any(|name| !matches!(name, "" | "." | "..") && !known.split('/').any(|it| it == name))
}

/// Each byte that is not UTF-8 becomes one `?`, so that places in the text are places in the file.
fn same_length_text(content: &[u8]) -> String {
    content.utf8_chunks().flat_map(|chunk| [chunk.valid(), &"????"[..chunk.invalid().len()]]).collect()
}

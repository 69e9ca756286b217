//! Finds the notes that link to a name, and mends their links for a move.

use super::style::{Reach, Style};
use super::{Resolver, folder_of, name_of};
use crate::error::{Result, fail, quoted};
use crate::guard::path::is_within;
use crate::native::disk::Disk;
use crate::native::disk::corpus::{Corpus, File};
use crate::note::outline::{self, Form, Link};
use crate::note::search::Search;
use rayon::prelude::*;
use std::collections::HashSet;

/// With more names than this, parsing every note is quicker than searching for each.
const MOST_NAMES_SEARCHED: usize = 8;

/// Each note with its links to these names, which are in the form of `name_of`.
pub fn links_to<'a>(disk: &Disk, corpus: &'a Corpus, names: &HashSet<String>) -> Vec<(&'a File, Vec<Link>)> {
    let searches: Option<Vec<Search>> = names.iter().map(|name| Search::new(name, false).ok()).collect();
    let searches = searches.filter(|searches| searches.len() <= MOST_NAMES_SEARCHED);
    let root = &disk.root;
    let look = |note: &'a File| {
        // A note that cannot be read could not be mended either.
        let text = note.text(root).ok()??;
        let may_be_encoded = || text.contains(['%', '\\', '&']) && (text.contains("](") || !note.is_note());
        let may_link = searches.as_ref().is_none_or(|all| all.iter().any(|it| it.occurs_in(&text)) || may_be_encoded());
        let mut links = if may_link { outline::links_in(&note.path, &text) } else { Vec::new() };
        links.retain(|link| names.contains(&name_of(&link.path)));
        (!links.is_empty()).then_some((note, links))
    };
    corpus.files.par_iter().filter(|file| file.is_note() || file.path.ends_with(".canvas")).filter_map(look).collect()
}

pub fn resolver_for<'a>(corpus: &'a Corpus, names: &HashSet<String>) -> Resolver<'a> {
    let paths: Vec<&str> =
        corpus.files.par_iter().map(|file| &*file.path).filter(|path| names.contains(&name_of(path))).collect();
    Resolver::new(paths.into_iter())
}

pub fn linkers(disk: &Disk, file_names: &[&str]) -> Result<Vec<(String, String)>> {
    let (corpus, names) = (disk.corpus()?, file_names.iter().map(|name| name_of(name)).collect());
    let resolver = resolver_for(&corpus, &names);
    let mut pairs = Vec::new();
    for (note, links) in links_to(disk, &corpus, &names) {
        let targets = links.iter().filter_map(|link| resolver.resolve(&link.path, &note.path));
        pairs.extend(targets.map(|target| (note.path.clone(), target.to_owned())));
    }
    Ok(pairs)
}

/// The notes that a move would leave with a wrong link, each under its new path and with its mended content.
pub fn after_move(disk: &Disk, from: &str, to: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let corpus = disk.corpus()?;
    let moved = |path: &str| if is_within(path, from) { [to, &path[from.len()..]].concat() } else { path.to_owned() };
    let new_paths: Vec<String> = corpus.files.iter().map(|file| moved(&file.path)).collect();
    let before = Resolver::new(corpus.files.iter().map(|file| file.path.as_str()));
    let after = Resolver::new(new_paths.iter().map(String::as_str));

    let moving = || corpus.files.iter().filter(|file| is_within(&file.path, from));
    let names = moving().map(|file| name_of(&file.path)).chain([name_of(to)]).collect();
    let staying =
        links_to(disk, &corpus, &names).into_iter().map(|(note, _)| note).filter(|note| !is_within(&note.path, from));
    let mut mended = Vec::new();
    for note in staying.chain(moving().filter(|file| file.is_note())) {
        let (mut content, new_path) = (disk.read(&note.path)?, moved(&note.path));
        let mut changes = Vec::new();
        for link in
            outline::links_in(&note.path, &same_length_text(&content)).into_iter().filter(|link| !link.path.is_empty())
        {
            let Some(old_target) = before.resolve(&link.path, &note.path) else { continue };
            let target = moved(old_target);
            let is_stale_card = link.form == Form::Card && old_target != target;
            if is_stale_card || after.resolve(&link.path, &new_path) != Some(&target) {
                let style = style_of(&link, old_target, &note.path);
                let path = style.path(&after, &target, &new_path);
                if link.form == Form::Wiki && path.contains(['#', '|', '[', ']', '^']) {
                    fail!(
                        InvalidArgument,
                        "A wikilink cannot spell {}, so the links to it would break.",
                        quoted(&target)
                    );
                }
                let keeps_dot = link.path.starts_with("./") && style.reach == Reach::Relative && !path.starts_with('.');
                changes.push((link.place, style.encoded(&[if keeps_dot { "./" } else { "" }, &path].concat())));
            }
        }
        if !changes.is_empty() {
            let (old, mut copied) = (std::mem::take(&mut content), 0);
            for (place, path) in changes {
                content.extend([&old[copied..place.start], path.as_bytes()].concat());
                copied = place.end;
            }
            content.extend(&old[copied..]);
            mended.push((new_path, content));
        }
    }
    Ok(mended)
}

/// Each byte that is not UTF-8 becomes one `?`, so that places in the text are places in the file.
fn same_length_text(content: &[u8]) -> String {
    content.utf8_chunks().flat_map(|chunk| [chunk.valid(), &"????"[..chunk.invalid().len()]]).collect()
}

fn style_of(link: &Link, target: &str, source: &str) -> Style {
    let is_from_own_folder = !folder_of(source).is_empty()
        && target.len() > link.path.len() + ".md".len()
        && is_within(target, folder_of(source));
    let reach = match link.path.as_str() {
        _ if link.form == Form::Card => Reach::Absolute,
        path if path.starts_with("./") || path.starts_with("../") => Reach::Relative,
        // Outside Obsidian, a Markdown link is read from its note's folder.
        _ if link.form != Form::Wiki && is_from_own_folder => Reach::Relative,
        path if path.contains('/') => Reach::Absolute,
        _ => Reach::Shortest,
    };
    Style { form: link.form, reach, with_extension: link.path.to_ascii_lowercase().ends_with(".md") }
}

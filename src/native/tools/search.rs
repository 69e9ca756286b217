//! Searches every text file, in the order of their paths, so that a cursor can resume at the very next line.

use super::matcher::Matcher;
use super::{Reader, is_usable};
use crate::agent::catalog::{Search as Arguments, clamped};
use crate::agent::error::{ToolCode, ToolResult};
use crate::guard::path::{PathRules, effective_extension, is_within};
use crate::host::entry::is_note;
use crate::json;
use crate::native::disk::corpus::{File, Need};
use crate::note::query::{Prepared, Query};
use crate::text::without_bom;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use cap_std::fs::Dir;
use rayon::prelude::*;
use serde_json::json;
use std::io;

const MOST_HITS: usize = 500;
const MOST_SKIPPED_SHOWN: usize = 20;

struct Searching<'a> {
    root: &'a Dir,
    rules: &'a PathRules,
    most_bytes: u64,
    matcher: Matcher,
    filter: Option<Prepared>,
    folder: String,
    extensions: Vec<String>,
    /// The path and the line at which this page starts.
    start: (String, u32),
    limit: usize,
}

fn filter_of(arguments: &Arguments) -> ToolResult<Option<Prepared>> {
    let (tags, properties) =
        (arguments.tags.clone().unwrap_or_default(), arguments.properties.clone().unwrap_or_default());
    if tags.is_empty() && properties.is_empty() {
        return Ok(None);
    }
    Ok(Some(json::read::<Query>("arguments", &json!({ "tag": tags, "where": properties }).to_string())?.prepare()?))
}

fn start_of(cursor: Option<&str>) -> ToolResult<(String, u32)> {
    let Some(cursor) = cursor.filter(|cursor| !cursor.is_empty()) else { return Ok(Default::default()) };
    let start = BASE64_URL_SAFE_NO_PAD.decode(cursor).ok().and_then(|json| serde_json::from_slice(&json).ok());
    start.ok_or_else(|| ToolCode::InvalidArgument.because("cursor is not one that a search gave."))
}

impl Searching<'_> {
    fn is_in_reach(&self, path: &str) -> bool {
        is_within(path, &self.folder) && !self.rules.conceals(path)
    }

    fn reads_files(&self) -> bool {
        self.matcher.reads_lines() || self.filter.is_some()
    }

    fn is_wanted(&self, file: &File) -> bool {
        (self.extensions.is_empty() || self.extensions.contains(&effective_extension(&file.path)))
            && (file.may_be_text || !self.matcher.reads_lines())
            && (self.filter.is_none() || is_note(&file.path))
            && !matches!(&self.matcher, Matcher::Path(search) if !search.occurs_in(&file.path))
    }

    fn lines_in(&self, file: &File) -> io::Result<Vec<(u32, String)>> {
        let text = match (&self.matcher, self.matcher.whole_text_pattern()) {
            (Matcher::Literal(search), _) if !file.passes(self.root, |folded| search.occurs_in_folded(folded))? => None,
            (_, Some(pattern)) => file.text_unless_it_fails(self.root, |text| pattern.is_match(without_bom(text)))?,
            _ => file.text(self.root)?,
        };
        let first = if file.path == self.start.0 { self.start.1 } else { 0 };
        Ok(text.map(|text| self.matcher.lines(&text, first, self.limit + 1)).unwrap_or_default())
    }

    /// An error stands for a file that could not be searched.
    fn hits_in(&self, file: &File) -> io::Result<Vec<(u32, String)>> {
        if !self.is_in_reach(&file.path) || !self.is_wanted(file) {
            return Ok(Vec::new());
        }
        if self.reads_files() && file.stamp.size > self.most_bytes {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut hits = if self.matcher.reads_lines() { self.lines_in(file)? } else { vec![(0, file.path.clone())] };
        if let Some(filter) = self.filter.as_ref().filter(|_| !hits.is_empty())
            && !filter.matches(&file.facts(self.root, filter.has_tags())?)
        {
            hits.clear();
        }
        if !hits.is_empty() && !is_usable(self.rules, &file.path) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        Ok(hits)
    }
}

impl Reader<'_> {
    pub(super) fn search(&self, arguments: Arguments) -> ToolResult {
        let extensions = arguments.extensions.iter().flatten();
        let searching = Searching {
            root: &self.disk.root,
            rules: &self.rules,
            most_bytes: self.policy.max_text_bytes.into(),
            matcher: Matcher::new(&arguments.query, arguments.mode.unwrap_or_default())?,
            filter: filter_of(&arguments)?,
            folder: self.folder(arguments.folder.as_deref())?,
            extensions: extensions.map(|extension| extension.trim_start_matches('.').to_lowercase()).collect(),
            start: start_of(arguments.cursor.as_deref())?,
            limit: clamped(arguments.limit, 50, MOST_HITS),
        };
        let need = Need { folder: &searching.folder, contents: searching.reads_files() };
        let (corpus, limit) = (self.disk.corpus(need)?, searching.limit);
        let mut skipped: Vec<&str> = corpus.odd().into_iter().filter(|path| searching.is_in_reach(path)).collect();
        let files = corpus.files();
        let mut rest = &files[files.partition_point(|file| file.path < searching.start.0)..];
        let mut hits = Vec::new();
        // In batches, so that a common word does not have the whole vault read for one page.
        for batch_size in [64, 512].into_iter().chain(std::iter::repeat(4096)) {
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(batch_size));
            let outcomes: Vec<_> = batch.par_iter().map(|file| searching.hits_in(file)).collect();
            for (file, outcome) in batch.iter().zip(outcomes) {
                match outcome {
                    Ok(found) => hits.extend(found.into_iter().map(|(number, line)| (&file.path, number, line))),
                    Err(_) => skipped.push(&file.path),
                }
            }
            if rest.is_empty() || hits.len() > limit {
                break;
            }
        }

        let page = hits.iter().take(limit).map(|hit| json!({ "path": hit.0, "lineNumber": hit.1, "line": hit.2 }));
        let mut result = json!({ "hits": page.collect::<Vec<_>>() });
        if let Some((path, number, _)) = hits.get(limit) {
            result["nextCursor"] = BASE64_URL_SAFE_NO_PAD.encode(json::write(&(path, number))).into();
        }
        if !skipped.is_empty() {
            let shown = &skipped[..MOST_SKIPPED_SHOWN.min(skipped.len())];
            result["skipped"] = json!({ "count": skipped.len(), "paths": shown });
        }
        Ok(result)
    }
}

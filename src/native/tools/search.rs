//! Searches every text file, in the order of their paths, so that a cursor can resume at the very next line.

use super::Reader;
use crate::agent::catalog::{Search as Arguments, SearchMode, clamped};
use crate::agent::check_spelling;
use crate::agent::error::{ToolCode, ToolResult, refuse};
use crate::guard::path::{PathScope, effective_extension, is_within};
use crate::json;
use crate::native::disk::corpus::File;
use crate::note::query::{Facts, Prepared, Query};
use crate::note::search::Search;
use crate::note::{layout, outline};
use crate::platform::nfc;
use crate::text::without_bom;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};
use serde::Serialize;
use serde_json::json;

const MOST_HITS: usize = 500;
const LONGEST_LINE: usize = 1000;
const MOST_SKIPPED_SHOWN: usize = 20;

/// Text in these is of no use line by line, and not all of them give themselves away early.
const NEVER_TEXT: &[&str] = &["pdf", "png", "jpg", "jpeg", "gif", "webp", "mp3", "mp4", "m4a", "mov", "zip"];

enum Matcher {
    /// Every file that passes the filters.
    Any,
    Path(Search),
    Literal(Search),
    Pattern(Regex),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Hit<'a> {
    path: &'a str,
    line_number: u32,
    line: String,
}

fn shortened(line: &str) -> String {
    line.char_indices().nth(LONGEST_LINE).map_or_else(|| line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}

impl Matcher {
    fn new(query: &str, mode: SearchMode) -> ToolResult<Self> {
        Ok(match mode {
            _ if query.is_empty() => Self::Any,
            SearchMode::Literal => Self::Literal(Search::new(query, false)?),
            SearchMode::Path => Self::Path(Search::new(query, false)?),
            SearchMode::Regex => {
                crate::limits::SEARCH_QUERY.check(query.len())?;
                let pattern = RegexBuilder::new(&nfc(query)).case_insensitive(true).multi_line(true).crlf(true).build();
                Self::Pattern(pattern.map_err(|error| ToolCode::InvalidArgument.because(format!("query: {error}")))?)
            }
        })
    }

    /// Numbered from 1.
    fn lines(&self, text: &str) -> Vec<(u32, String)> {
        match self {
            Self::Literal(search) => search.lines(text).into_iter().map(|hit| (hit.line + 1, hit.text)).collect(),
            Self::Pattern(pattern) => {
                let composed = (!unicode_normalization::is_nfc(text)).then(|| nfc(text));
                let composed = composed.as_deref().unwrap_or(text);
                // `\A` and `\z` mean something else for a whole text than for a line.
                if !pattern.as_str().contains(['A', 'z']) && !pattern.is_match(without_bom(composed)) {
                    return Vec::new();
                }
                let lines = layout::lines(text)
                    .zip(layout::lines(composed))
                    .filter(|(_, composed)| pattern.is_match(composed.text));
                lines.map(|(line, _)| (line.number + 1, shortened(line.text))).collect()
            }
            Self::Any | Self::Path(_) => Vec::new(),
        }
    }
}

fn filter_of(arguments: &Arguments) -> ToolResult<Option<Prepared>> {
    let (tags, properties) =
        (arguments.tags.clone().unwrap_or_default(), arguments.properties.clone().unwrap_or_default());
    if tags.is_empty() && properties.is_empty() {
        return Ok(None);
    }
    Ok(Some(json::read::<Query>("arguments", &json!({ "tag": tags, "where": properties }).to_string())?.prepare()?))
}

fn passes(filter: &Prepared, file: &File, text: &str) -> bool {
    let frontmatter = outline::properties(text);
    let mut tags = frontmatter.as_ref().map(outline::property_tags).unwrap_or_default();
    tags.extend(if filter.has_tags() { outline::body_tags(text) } else { Vec::new() });
    file.is_note() && filter.matches(&Facts { path: file.path.clone(), frontmatter, tags, ..Facts::default() })
}

impl Reader<'_> {
    pub(super) fn search(&self, arguments: Arguments) -> ToolResult {
        let (matcher, filter) =
            (Matcher::new(&arguments.query, arguments.mode.unwrap_or_default())?, filter_of(&arguments)?);
        let (folder, limit) = (self.folder(arguments.folder.as_deref())?, clamped(arguments.limit, 50, MOST_HITS));
        let extensions: Vec<String> =
            arguments.extensions.iter().flatten().map(|it| it.trim_start_matches('.').to_lowercase()).collect();
        let (first_path, first_line): (String, u32) =
            match arguments.cursor.as_deref().filter(|cursor| !cursor.is_empty()) {
                None => Default::default(),
                Some(cursor) => {
                    match BASE64_URL_SAFE_NO_PAD.decode(cursor).ok().and_then(|json| serde_json::from_slice(&json).ok())
                    {
                        Some(place) => place,
                        None => refuse!(InvalidArgument, "cursor is not one that a search gave."),
                    }
                }
            };

        let corpus = self.disk.corpus()?;
        let (root, rules, most_bytes) = (&self.disk.root, &self.rules, u64::from(self.policy.max_text_bytes));
        let is_in_reach = |path: &str| is_within(path, &folder) && rules.shows(path, &PathScope::default());
        // An error is a file that could not be searched.
        let hits_in = |file: &File| -> Result<Vec<(u32, String)>, ()> {
            let extension = if file.is_note() { "md".to_owned() } else { effective_extension(&file.path) };
            let reads_lines = matches!(matcher, Matcher::Literal(_) | Matcher::Pattern(_));
            let is_wanted = (extensions.is_empty() || extensions.contains(&extension))
                && !(reads_lines && NEVER_TEXT.contains(&extension.as_str()))
                && (filter.is_none() || file.is_note())
                && !matches!(&matcher, Matcher::Path(search) if !search.occurs_in(&file.path));
            if !is_wanted || !is_in_reach(&file.path) {
                return Ok(Vec::new());
            }
            let mut hits = if reads_lines { Vec::new() } else { vec![(0, file.path.clone())] };
            if reads_lines || filter.is_some() {
                let Some(text) = (file.stamp.size <= most_bytes).then(|| file.text(root)).ok_or(())?.map_err(drop)?
                else {
                    return Ok(Vec::new());
                };
                hits.extend(matcher.lines(&text));
                if !hits.is_empty() && filter.as_ref().is_some_and(|filter| !passes(filter, file, &text)) {
                    hits.clear();
                }
            }
            hits.retain(|(line, _)| file.path != first_path || *line >= first_line);
            hits.truncate(limit + 1);
            if hits.is_empty() || check_spelling(&file.path).is_ok() { Ok(hits) } else { Err(()) }
        };

        let mut skipped: Vec<&str> = corpus.odd.iter().map(String::as_str).filter(|path| is_in_reach(path)).collect();
        let (mut hits, mut rest) =
            (Vec::new(), &corpus.files[corpus.files.partition_point(|file| file.path < first_path)..]);
        // In growing batches, so that a common word does not have the whole vault read for one page.
        for batch_size in std::iter::successors(Some(256), |size| Some(size * 4)) {
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(batch_size));
            for (file, found) in batch.iter().zip(batch.par_iter().map(hits_in).collect::<Vec<_>>()) {
                match found {
                    Ok(found) => hits.extend(found.into_iter().map(|(line_number, line)| Hit {
                        path: &file.path,
                        line_number,
                        line,
                    })),
                    Err(()) => skipped.push(&file.path),
                }
            }
            if rest.is_empty() || hits.len() > limit {
                break;
            }
        }

        let mut result = json!({ "hits": hits[..limit.min(hits.len())] });
        if let Some(next) = hits.get(limit) {
            result["nextCursor"] = BASE64_URL_SAFE_NO_PAD.encode(json::write(&(next.path, next.line_number))).into();
        }
        if !skipped.is_empty() {
            result["skipped"] =
                json!({ "count": skipped.len(), "paths": skipped[..MOST_SKIPPED_SHOWN.min(skipped.len())] });
        }
        Ok(result)
    }
}

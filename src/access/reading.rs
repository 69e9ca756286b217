//! `vault:read`.

use super::{Granted, lookup};
use crate::error::{Code, Result, fail, quoted};
use crate::gate::answer::{Answer, Items};
use crate::gate::watch::Read;
use crate::guard::path::VaultPath;
use crate::host::{Parcel, entry::Entry};
use crate::limits;
use crate::note::query::Query;
use crate::note::search::Search;
use crate::note::{edit::revision, tasks};
use crate::permission::builtin::VaultRead;
use base64::prelude::{BASE64_STANDARD, Engine};
use futures::{Stream, StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::pin::pin;

const READS_AT_ONCE: usize = 128;
/// So many are checked between two chances for the user interface to take its turn.
const PATHS_AT_ONCE: usize = 2000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct SearchOptions {
    folder: Option<String>,
    case_sensitive: bool,
    limit: Option<usize>,
}

#[derive(Serialize)]
struct InFile<'a, T> {
    path: &'a VaultPath,
    #[serde(flatten)]
    found: T,
}

impl Granted<'_, VaultRead> {
    pub async fn read(&self, raw: &str, fresh: bool) -> Result<Answer> {
        let path = self.readable_file(raw)?.0;
        let content = self.host().read_text(&path, fresh).await?;
        Ok(Answer::under("path", &path).with_text(r#"["content"]"#, content))
    }

    pub async fn read_for_edit(&self, raw: &str) -> Result<Answer> {
        let path = self.readable_file(raw)?.0;
        let content = self.host().read_text(&path, true).await?;
        let about = json!({ "path": path, "revision": revision(&content.to_text()) });
        Ok(Answer::from(about).with_text(r#"["content"]"#, content))
    }

    pub async fn read_binary(&self, raw: &str) -> Result<Value> {
        let path = self.readable_file(raw)?.0;
        Ok(json!({ "path": path, "base64": BASE64_STANDARD.encode(self.host().read_bytes(&path).await?) }))
    }

    pub async fn read_many(&self, raw: &[String]) -> Result<Answer> {
        limits::CALLS_WAITING.check(raw.len())?;
        let files: Vec<_> = raw.iter().map(|raw| self.readable_file(raw)).collect::<Result<_>>()?;
        limits::FILES_AT_ONCE.check(files.iter().fold(0, |sum, (_, entry)| entry.size().saturating_add(sum)))?;
        let paths: Vec<VaultPath> = files.into_iter().map(|(path, _)| path).collect();
        let answer = Answer::under("files", &paths.iter().map(|path| json!({ "path": path })).collect::<Vec<_>>());
        let texts: Vec<Parcel> = self.texts(&paths).map(|(_, text)| text).try_collect().await?;
        let fill = |answer: Answer, (index, text)| answer.with_text(format!(r#"["files",{index},"content"]"#), text);
        Ok(texts.into_iter().enumerate().fold(answer, fill))
    }

    pub fn list(&self, raw: &str) -> Result<Vec<Entry>> {
        let folder = match self.rules.listable(raw, &self.scope) {
            Err(error) if error.code == Code::NotFound => return Ok(Vec::new()),
            folder => folder?,
        };
        self.note(|| Read::Folder(folder.as_str().to_owned(), self.scope.clone()));
        Ok(self.spelled(&folder, false).map(|folder| self.shown_entries(&folder)).unwrap_or_default())
    }

    pub fn stat(&self, raw: &str) -> Result<Entry> {
        let path = self.rules.readable(raw, &self.scope)?;
        self.note(|| Read::Content(path.as_str().to_owned()));
        lookup::entry(self.host(), &self.rules, &self.scope, path).map(|(_, entry)| entry)
    }

    pub fn exists(&self, raw: &str) -> Result<bool> {
        let found = self.rules.readable(raw, &self.scope).and_then(|path| {
            self.note(|| Read::Existence(path.as_str().to_owned()));
            lookup::entry(self.host(), &self.rules, &self.scope, path)
        });
        match found {
            Err(error) if error.code == Code::NotFound => Ok(false),
            found => found.map(|_| true),
        }
    }

    pub async fn search(&self, query: &str, options: SearchOptions) -> Result<Answer> {
        let search = Search::new(query, options.case_sensitive)?;
        let folder = self.folder(options.folder.as_deref())?;
        self.note(|| Read::Folder(folder.as_str().to_owned(), self.scope.clone()));
        let (entries, mut paths) = (self.host().entries(&self.spelled(&folder, true)?), Vec::new());
        for some in entries.chunks(PATHS_AT_ONCE) {
            self.gate.pace().await;
            for note in some.iter().filter(|entry| entry.is_note() && self.shows(&entry.path)) {
                paths.push(self.rules.readable(&note.path, &self.scope)?);
            }
        }
        self.find_in(&paths, "hits", options.limit, |text| search.lines(text)).await
    }

    pub async fn tasks(&self, mut options: Map<String, Value>) -> Result<Answer> {
        if let Some(key) = options.keys().find(|key| !["folder", "tag", "where", "done"].contains(&key.as_str())) {
            fail!(InvalidArgument, "options: {} is not one of folder, tag, where and done.", quoted(key));
        }
        let done: Option<bool> =
            crate::json::read("options.done", &options.shift_remove("done").unwrap_or_default().to_string())?;
        let query: Query = crate::json::read("options", &crate::json::write(&options))?;
        let notes: Vec<String> =
            self.select(query, |notes| Ok(notes.iter().map(|note| note.path.clone()).collect())).await?;
        let mut paths = Vec::new();
        for some in notes.chunks(PATHS_AT_ONCE) {
            self.gate.pace().await;
            for path in self.host().with_tasks(&some.iter().map(String::as_str).collect::<Vec<_>>())? {
                paths.push(self.rules.readable(&path, &self.scope)?);
            }
        }
        let wanted = |task: &tasks::Task| done.is_none_or(|done| task.done == done);
        self.find_in(&paths, "tasks", None, |text| tasks::find(text).into_iter().filter(wanted).collect()).await
    }

    async fn find_in<T: Serialize>(
        &self,
        paths: &[VaultPath],
        key: &'static str,
        most: Option<usize>,
        find: impl Fn(&str) -> Vec<T>,
    ) -> Result<Answer> {
        let (mut all, most) = (Items::under(key), most.unwrap_or(usize::MAX));
        let mut texts = pin!(self.texts(paths));
        while let Some((path, text)) = texts.next().await {
            let found = match text {
                // It was deleted or moved while the notes before it were read.
                Err(error) if error.code == Code::NotFound => continue,
                text => find(&text?.to_text()),
            };
            found.into_iter().take(most - all.count).for_each(|found| all.push(&InFile { path, found }));
            if all.count == most {
                break;
            }
            limits::FOUND.check(all.count)?;
            self.gate.pace().await;
            self.run.check_not_revoked()?;
        }
        Ok(all.into_answer())
    }

    fn texts<'s>(&'s self, paths: &'s [VaultPath]) -> impl Stream<Item = (&'s VaultPath, Result<Parcel>)> {
        let read = move |path| async move { (path, self.host().read_text(path, false).await) };
        self.gate.paced(stream::iter(paths)).map(read).buffered(READS_AT_ONCE)
    }

    fn readable_file(&self, raw: &str) -> Result<(VaultPath, Entry)> {
        let (path, entry) = self.file_read_as(raw, Read::Content)?;
        limits::FILE.check(entry.size())?;
        Ok((path, entry))
    }

    fn shown_entries(&self, folder: &VaultPath) -> Vec<Entry> {
        let mut entries = self.host().entries(folder);
        entries.retain(|entry| self.shows(&entry.path));
        entries
    }
}

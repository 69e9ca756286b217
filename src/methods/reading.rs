//! Reading files.

use super::arguments::{NonEmpty, Object, arguments};
use crate::access::reading::SearchOptions;
use crate::gate::answer::Answer;
use crate::permission::builtin;
use serde::Deserialize;

#[derive(Default, Deserialize)]
struct TaskQuery(Object);

arguments! { TaskQuery => "TaskQuery", }

methods! {
    vault: VaultRead {
        /// A file's text, from Obsidian's cache.
        vault.read(path: String) -> "FileText" reads_ahead { vault.read(&path, false).await? }
        /// A file's text, from the disk.
        vault.readFresh(path: String) -> "FileText" { vault.read(&path, true).await? }
        /// A file's text from the disk, with the revision that `vault.edit` takes as `ifRevision`.
        vault.readForEdit(path: String) -> "FileText & { revision: string }" { vault.read_for_edit(&path).await? }
        /// The texts of many files, in the order given. A missing one fails the call.
        vault.readMany(paths: Vec<String>) -> "{ files: FileText[] }" { vault.read_many(&paths).await? }
        /// A file's bytes.
        vault.readBinary(path: String) -> "{ path: string; base64: string }" { vault.read_binary(&path).await? }
        /// A folder and all below it, sorted by path. Without a path, the whole vault. An unknown path gives none.
        vault.list(path: Option<String>) -> "{ files: Entry[] }" {
            Answer::under("files", &vault.list(&path.unwrap_or_default())?)
        }
        /// One file or folder.
        vault.stat(path: String) -> "Entry" reads_ahead { vault.stat(&path)? }
        /// Whether a file or folder exists.
        vault.exists(path: String) -> "{ value: boolean }" reads_ahead { Answer::under("value", &vault.exists(&path)?) }
        /// The lines of Markdown notes that hold this text, in any letter case unless asked otherwise.
        vault.search(text: NonEmpty, options: Option<SearchOptions>) -> "{ hits: Hit[] }" {
            vault.search(&text.0, options.unwrap_or_default()).await?
        }
        /// The tasks in the notes that match, ready for a `tasks` view.
        vault.tasks(query: Option<TaskQuery>) -> "{ tasks: Task[] }" {
            vault.tasks(query.unwrap_or_default().0).await?
        }
    }
}

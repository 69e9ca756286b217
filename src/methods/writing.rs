//! Creating, changing, moving and deleting files. All of it goes into the history first.

use super::arguments::{Base64, Object};
use crate::gate::answer::Answer;
use crate::host::entry::Times;
use crate::note::edit::Edit;
use crate::note::frontmatter;
use crate::permission::builtin;
use serde_json::json;

methods! {
    vault: VaultCreate {
        /// Creates a file, and any missing folder above it.
        vault.create(path: String, content: String, times: Option<Times>) -> "File" {
            vault.create(&path, content.as_bytes(), times.unwrap_or_default()).await?
        }
        /// Creates a file from bytes.
        vault.createBinary(path: String, base64: Base64, times: Option<Times>) -> "File" {
            vault.create(&path, &base64.0, times.unwrap_or_default()).await?
        }
        /// Creates a folder, and any missing folder above it.
        vault.createFolder(path: String) -> "Folder" { vault.create_folder(&path).await? }
        /// Copies a file or folder. The source must lie in the scope of `vault:create` or of `vault:read`.
        vault.copy(path: String, new_path: String) -> "Entry" { vault.copy(&path, &new_path).await? }
    }

    vault: VaultModify {
        /// Replaces a file's text.
        vault.modify(path: String, content: String, times: Option<Times>) -> "Ok" {
            vault.rewrite(&path, times.unwrap_or_default(), |_| Ok(content.clone().into_bytes())).await?;
            Answer::ok()
        }
        /// Adds text to the end of a file, with no line break of its own.
        vault.append(path: String, content: String, times: Option<Times>) -> "Ok" {
            vault.append(&path, content.as_bytes(), times.unwrap_or_default()).await?;
            Answer::ok()
        }
        /// Replaces a file's bytes.
        vault.modifyBinary(path: String, base64: Base64, times: Option<Times>) -> "Ok" {
            vault.rewrite(&path, times.unwrap_or_default(), |_| Ok(base64.0.clone())).await?;
            Answer::ok()
        }
        /// Adds bytes to the end of a file.
        vault.appendBinary(path: String, base64: Base64, times: Option<Times>) -> "Ok" {
            vault.append(&path, &base64.0, times.unwrap_or_default()).await?;
            Answer::ok()
        }
        /// Replaces exact text, or adds text under a heading, and leaves all else as it is. `find` needs `vault:read` too.
        vault.edit(path: String, change: Edit) -> "Ok & { revision: string }" {
            json!({ "ok": true, "revision": vault.edit(&path, &change).await? })
        }
        /// Sets properties, or removes those given as `null`. Only their lines change.
        frontmatter.patch(path: String, changes: Object) -> "Ok" {
            vault.rewrite_text(&path, Times::default(), |note| frontmatter::patch(note, &changes)).await?;
            Answer::ok()
        }
        /// Replaces all of a note's properties.
        frontmatter.replace(path: String, properties: Object, times: Option<Times>) -> "Ok" {
            vault.rewrite_text(&path, times.unwrap_or_default(), |note| frontmatter::replace(note, &properties)).await?;
            Answer::ok()
        }
    }

    vault: VaultMove {
        /// Moves or renames a file or folder. Obsidian may rewrite the links to it in other notes, as the person has
        /// set it up. `linksPending` says that it has moved, and that Obsidian is still asking about the links.
        fileManager.renameFile(path: String, new_path: String) -> "Ok & { linksPending?: true }" {
            match vault.rename(&path, &new_path).await? {
                true => Answer::ok(),
                false => json!({ "ok": true, "linksPending": true }).into(),
            }
        }
    }

    vault: VaultDelete {
        /// Deletes a file or folder in the way that the person has set up. The history keeps a copy either way.
        fileManager.trashFile(path: String) -> "Ok" {
            vault.trash(&path).await?;
            Answer::ok()
        }
    }
}

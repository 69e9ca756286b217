//! The history's folder. What is appended is on the disk before the change that it describes begins.

use super::{Disk, atomic::private, failed};
use crate::error::{Code, Result};
use crate::guard::path::{VaultPath, WritablePath, folder_of};
use crate::host::Journal;
use crate::undo::JournalPath;
use async_trait::async_trait;
use cap_std::fs::OpenOptions;
use std::io::Write;

impl Disk {
    fn with_folder<'a>(&self, path: &'a JournalPath) -> Result<&'a str> {
        let path = self.refuse_links(path.as_str())?;
        self.root.create_dir_all(folder_of(path)).map_err(failed(path)).map(|()| path)
    }
}

#[async_trait(?Send)]
impl Journal for Disk {
    async fn journal_names(&self, folder: &JournalPath) -> Result<Vec<String>> {
        let entries = match self.folder(folder.as_str()) {
            Err(error) if error.code == Code::NotFound => return Ok(Vec::new()),
            dir => dir?.entries().map_err(failed(folder.as_str()))?,
        };
        Ok(entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }

    async fn journal_read(&self, path: &JournalPath) -> Result<Vec<u8>> {
        self.read(path.as_str())
    }

    async fn journal_size(&self, path: &JournalPath) -> Result<usize> {
        Ok(self.open(path.as_str())?.metadata().map_err(failed(path.as_str()))?.len() as usize)
    }

    async fn journal_append(&self, path: &JournalPath, content: &[u8]) -> Result<()> {
        let path = self.with_folder(path)?;
        if self.root.exists(path) {
            let file = self.root.open_with(path, OpenOptions::new().append(true));
            return file
                .and_then(|mut file| file.write_all(content).and_then(|()| file.sync_data()))
                .map_err(failed(path));
        }
        // Whole, since a kill must not leave an empty journal, which would pass for a damaged one.
        // Private, since it can hold the text of a note that only its owner may read.
        self.create_whole(path, &mut private(), |file| file.write_all(content))?;
        if path.ends_with(".jsonl") {
            // The names of the journal and its copies have to outlast a power cut too. Windows cannot sync a folder.
            for folder in [folder_of(path), crate::undo::FOLDER] {
                _ = self.root.open(folder).and_then(|folder| folder.sync_all());
            }
        }
        Ok(())
    }

    async fn journal_keep(&self, file: &VaultPath, copy: &JournalPath) -> Result<()> {
        self.copy_whole(file.as_str(), self.with_folder(copy)?)
    }

    async fn journal_restore(&self, copy: &JournalPath, file: &WritablePath) -> Result<()> {
        self.copy_whole(copy.as_str(), file.as_str())
    }

    async fn journal_remove(&self, folder: &JournalPath) -> Result<()> {
        self.root.remove_dir_all(self.refuse_links(folder.as_str())?).map_err(failed(folder.as_str()))
    }
}

//! Writes a file whole or not at all, whenever the process is killed.

use super::{Disk, failed, parent_of};
use crate::error::Result;
use crate::guard::path::file_name;
use cap_std::fs::{File, OpenOptions};
use std::io;

/// Writers take the vault's lock, so one name is enough, and what a killed one left is reused.
pub const TEMPORARY: &str = ".gatehouse-writing";

impl Disk {
    pub(super) fn write_whole(&self, path: &str, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let (folder, name) = (self.folder(parent_of(path))?, file_name(self.refuse_links(path)?));
        let write = || {
            _ = folder.remove_file(TEMPORARY);
            let mut file = folder.open_with(TEMPORARY, OpenOptions::new().write(true).create_new(true))?;
            if let Ok(old) = folder.metadata(name) {
                if old.permissions().readonly() {
                    return Err(io::ErrorKind::PermissionDenied.into());
                }
                file.set_permissions(old.permissions())?;
            }
            fill(&mut file)?;
            file.sync_data()?;
            folder.rename(TEMPORARY, &folder, name)
        };
        write().inspect_err(|_| _ = folder.remove_file(TEMPORARY)).map_err(failed(path))
    }

    pub(super) fn copy_whole(&self, from: &str, to: &str) -> Result<()> {
        let mut source = self.root.open(self.refuse_links(from)?).map_err(failed(from))?;
        self.write_whole(to, |file| {
            file.set_permissions(source.metadata()?.permissions())?;
            io::copy(&mut source, file).map(drop)
        })
    }

    /// Held for a whole call, so that the changes of two processes never interleave. The system frees it if one dies.
    pub fn lock(&self) -> Result<std::fs::File> {
        let path = format!("{}/lock", crate::undo::FOLDER);
        self.root.create_dir_all(self.refuse_links(crate::undo::FOLDER)?).map_err(failed(crate::undo::FOLDER))?;
        let file = self.root.open_with(self.refuse_links(&path)?, OpenOptions::new().write(true).create(true));
        file.map(File::into_std).and_then(|file| file.lock().map(|()| file)).map_err(failed(&path))
    }
}

//! Writes a file whole or not at all, whenever the process is killed.

use super::{Disk, failed};
use crate::error::Result;
use crate::guard::path::{file_name, folder_of};
use cap_std::fs::{File, OpenOptions};
use std::io::{self, Write};

/// Writers take the vault's lock, so one name is enough, and what a killed one left is reused.
pub const TEMPORARY: &str = ".gatehouse-writing";

/// Whoever opens a draft can go on reading it, whatever mode it is given afterwards.
pub(super) fn private() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    cap_std::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// The new file takes the old one's place, so it has to pass for it.
fn inherit(file: &std::fs::File, old_file: &std::fs::File) -> io::Result<()> {
    let old = old_file.metadata()?;
    if old.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only root would otherwise lock its owner out.
        _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
        super::attributes::carry(old_file, file)?;
    }
    // Obsidian sorts by the time of creation. Linux has no way to set it.
    #[cfg(any(target_os = "macos", windows))]
    {
        #[cfg(target_os = "macos")]
        use std::os::macos::fs::FileTimesExt;
        #[cfg(windows)]
        use std::os::windows::fs::FileTimesExt;
        _ = old.created().and_then(|created| file.set_times(std::fs::FileTimes::new().set_created(created)));
    }
    // Some disks, such as FAT and network shares, have one mode for all files and refuse to set it.
    if file.metadata()?.permissions() == old.permissions() { Ok(()) } else { file.set_permissions(old.permissions()) }
}

impl Disk {
    /// `may_replace` is asked at the last moment, since other programs do not take the vault's lock.
    fn write_whole(
        &self,
        path: &str,
        options: &mut OpenOptions,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
        may_replace: impl FnOnce() -> Result<bool>,
    ) -> Result<bool> {
        let (folder, name) = (self.folder(folder_of(path))?, file_name(self.refuse_links(path)?));
        let draft = || {
            _ = folder.remove_file(TEMPORARY);
            let file = folder.open_with(TEMPORARY, options.write(true).create_new(true))?.into_std();
            if folder.is_file(name) {
                inherit(&file, &folder.open(name)?.into_std())?;
            }
            let mut file = File::from_std(file);
            fill(&mut file)?;
            file.sync_data()
        };
        let put_in_place = || folder.rename(TEMPORARY, &folder, name).map(|()| true).map_err(failed(path));
        let outcome =
            draft().map_err(failed(path)).and_then(|()| if may_replace()? { put_in_place() } else { Ok(false) });
        if outcome != Ok(true) {
            _ = folder.remove_file(TEMPORARY);
        }
        outcome
    }

    pub(super) fn create_whole(
        &self,
        path: &str,
        options: &mut OpenOptions,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        self.write_whole(path, options, fill, || self.check_vacant(path).map(|()| true)).map(drop)
    }

    /// Gives `false`, and changes nothing, if the file no longer holds `expected`.
    pub(super) fn replace_whole(&self, path: &str, expected: &[u8], content: &[u8]) -> Result<bool> {
        self.write_whole(path, &mut private(), |file| file.write_all(content), || Ok(self.read(path)? == expected))
    }

    pub(super) fn copy_whole(&self, from: &str, to: &str) -> Result<()> {
        let mut source = self.open(from)?;
        self.create_whole(to, &mut private(), |file| {
            // As above, a disk that refuses has no modes to keep.
            _ = file.set_permissions(source.metadata()?.permissions());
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

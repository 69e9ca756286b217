//! Files and folders. The caller holds the vault's lock for whatever changes them.

use super::atomic::TEMPORARY;
use super::walk::{self, Found, Kind};
use super::{Disk, failed};
use crate::error::{Code, Result};
use crate::guard::path::{VaultPath, WritablePath, file_name, folder_of};
use crate::host::entry::{Entry, Times};
use crate::host::{Files, HostText, Parcel};
use crate::native::links::rewrite::{self, Mended};
use crate::note::search::folded;
use crate::text::{caseless, without_bom};
use async_trait::async_trait;
use cap_std::fs::OpenOptions;
use indexmap::IndexMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};

impl HostText for String {
    fn to_text(&self) -> String {
        self.clone()
    }
}

fn check_replaced(is_replaced: bool) -> Result<()> {
    is_replaced.then_some(()).ok_or_else(|| Code::Conflict.because("The file was changed as it was being written."))
}

impl Disk {
    fn exact(&self, path: String) -> Option<Entry> {
        let kind = Kind::of(&self.root.symlink_metadata(self.refuse_links(&path).ok()?).ok()?);
        Found { path, kind }.into_entry()
    }

    fn namesake(&self, path: &str) -> Option<Entry> {
        let step = |folder: String, name: &str| {
            let inside = |name: &str| if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
            let (dir, wanted) = (self.folder(&folder).ok()?, folded(name, false));
            if dir.exists(name) {
                return Some(inside(name));
            }
            let names = dir.entries().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
            // Of several, one that differs only in Unicode form.
            let is_same = |other: &String| crate::platform::nfc(other) == crate::platform::nfc(name);
            names.filter(|other| folded(other, false) == wanted).max_by_key(is_same).map(|name| inside(&name))
        };
        self.exact(path.split('/').try_fold(String::new(), step)?)
    }

    pub(super) fn check_vacant(&self, path: &str) -> Result<()> {
        match self.root.symlink_metadata(self.refuse_links(path)?) {
            Ok(_) => Err(failed(path)(io::ErrorKind::AlreadyExists.into())),
            Err(_) => Ok(()),
        }
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        let mut entries = self.folder(folder_of(to))?.entries().map_err(failed(to))?.flatten();
        // On a disk that ignores case, a name in another case is taken by the file itself.
        if caseless(from) != caseless(to) || entries.any(|it| it.file_name() == file_name(to)) {
            self.check_vacant(to)?;
        }
        self.root.rename(self.refuse_links(from)?, &self.root, self.refuse_links(to)?).map_err(failed(from))
    }
}

#[async_trait(?Send)]
impl Files for Disk {
    fn entry_like(&self, path: &VaultPath) -> Option<Entry> {
        self.exact(path.as_str().to_owned()).or_else(|| self.namesake(path.as_str()))
    }

    fn entries(&self, path: &VaultPath) -> Vec<Entry> {
        let path = path.as_str();
        let below = self.folder(path).ok().and_then(|dir| walk::descendants(&dir, path).ok()).unwrap_or_default();
        let top = if path.is_empty() {
            Some(Entry { path: "/".to_owned(), stat: None })
        } else {
            self.exact(path.to_owned())
        };
        let mut entries: Vec<Entry> = top.into_iter().chain(below.into_iter().filter_map(Found::into_entry)).collect();
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        entries
    }

    fn version(&self, path: &VaultPath) -> u64 {
        let about = self.root.symlink_metadata(path.as_str()).ok();
        BuildHasherDefault::<DefaultHasher>::default().hash_one(about.map(|about| Kind::of(&about)))
    }

    async fn append(&self, path: &WritablePath, added: &[u8], _times: Times) -> Result<()> {
        let before = self.read(path.as_str())?;
        check_replaced(self.replace_whole(path.as_str(), &before, &[&before, added].concat())?)
    }

    async fn holds_unlisted(&self, folder: &VaultPath) -> Result<bool> {
        let found =
            walk::descendants(&self.folder(folder.as_str())?, folder.as_str()).map_err(failed(folder.as_str()))?;
        let is_clutter = |path: &str| [".DS_Store", TEMPORARY].contains(&file_name(path));
        Ok(found.iter().any(|found| matches!(found.kind, Kind::Private | Kind::Odd) && !is_clutter(&found.path)))
    }

    async fn read_text(&self, path: &VaultPath, _fresh: bool) -> Result<Parcel> {
        Ok(Box::new(without_bom(&String::from_utf8_lossy(&self.read(path.as_str())?)).to_owned()))
    }

    async fn read_bytes(&self, path: &VaultPath) -> Result<Vec<u8>> {
        self.read(path.as_str())
    }

    /// With the app closed there are none.
    async fn save_editors(&self, _path: &VaultPath) -> Result<()> {
        Ok(())
    }

    async fn create(&self, path: &WritablePath, content: &[u8], _times: Times) -> Result<()> {
        self.create_whole(path.as_str(), &mut OpenOptions::new(), |file| file.write_all(content))
    }

    async fn create_folder(&self, path: &WritablePath) -> Result<()> {
        self.root.create_dir(self.refuse_links(path.as_str())?).map_err(failed(path.as_str()))
    }

    async fn copy_file(&self, from: &VaultPath, to: &WritablePath) -> Result<()> {
        self.copy_whole(from.as_str(), to.as_str())
    }

    async fn replace(&self, path: &WritablePath, expected: &[u8], content: &[u8], _times: Times) -> Result<bool> {
        self.replace_whole(path.as_str(), expected, content)
    }

    async fn ready_to_move(&self) -> Result<()> {
        Ok(())
    }

    fn foresee_move(&self, from: &VaultPath, to: &VaultPath) -> Result<Option<IndexMap<String, Vec<u8>>>> {
        let rewritten = rewrite::after_move(self, from.as_str(), to.as_str())?;
        Ok(Some(rewritten.into_iter().map(|note| (note.path, note.after)).collect()))
    }

    async fn move_with_links(&self, from: &WritablePath, to: &WritablePath) -> Result<bool> {
        let rewritten = rewrite::after_move(self, from.as_str(), to.as_str())?;
        self.rename(from.as_str(), to.as_str())?;
        for Mended { path, before, after } in rewritten {
            self.replace_whole(&path, &before, &after).and_then(check_replaced).map_err(rewrite::cannot_mend)?;
        }
        Ok(true)
    }

    async fn move_alone(&self, from: &WritablePath, to: &WritablePath) -> Result<()> {
        self.rename(from.as_str(), to.as_str())
    }

    /// The history already holds its copy.
    async fn trash(&self, path: &WritablePath) -> Result<()> {
        let path = self.refuse_links(path.as_str())?;
        if self.root.is_dir(path) { self.root.remove_dir_all(path) } else { self.root.remove_file(path) }
            .map_err(failed(path))
    }
}

//! What a folder holds, brought up to date with as few questions to the disk as will still miss nothing.

use super::{File, Need};
use crate::guard::path::{file_name, is_within};
use crate::native::disk::walk::{self, Found, Kind, Stamp};
use cap_std::fs::Dir;
use rayon::prelude::*;
use std::io;
use std::time::Duration;

#[derive(Default)]
pub struct Folder {
    /// With a `/` at its end, so that it sorts as the paths below it do. Empty for the root.
    prefix: String,
    /// While the folder has this stamp, it holds the same names.
    listed_at: Option<Stamp>,
    nodes: Vec<Node>,
}

pub enum Node {
    File(File),
    Folder(Folder),
    Odd(String),
}

/// Whether the disk stamps a folder for every name that comes or goes. FAT, FUSE and network shares need not.
#[cfg(target_os = "linux")]
fn stamps_folders(dir: &Dir) -> bool {
    const EXT: u32 = 0xef53;
    const XFS: u32 = 0x5846_5342;
    const BTRFS: u32 = 0x9123_683e;
    const F2FS: u32 = 0xf2f5_2010;
    const TMPFS: u32 = 0x0102_1994;
    rustix::fs::fstatfs(dir).is_ok_and(|disk| matches!(disk.f_type as u32, EXT | XFS | BTRFS | F2FS | TMPFS))
}

#[cfg(not(target_os = "linux"))]
fn stamps_folders(_dir: &Dir) -> bool {
    false
}

impl Folder {
    /// `now` is from before anything was looked at.
    pub fn refresh(&mut self, dir: &Dir, need: Need, now: Duration) -> io::Result<()> {
        let stamp = Stamp::of(&dir.dir_metadata()?);
        // What could not be opened last time gets another try.
        let has_same_names = self.listed_at == Some(stamp) && !self.nodes.iter().any(|it| matches!(it, Node::Odd(_)));
        if !has_same_names {
            self.list(dir, now)?;
            self.listed_at = Some(stamp).filter(|stamp| stamp.is_settled(now) && stamps_folders(dir));
        }
        let looks_at_files = has_same_names && need.contents && is_within(self.path(), need.folder);
        self.nodes.par_iter_mut().for_each(|node| match node {
            Node::File(file) if looks_at_files && file.may_be_text => {
                match dir.symlink_metadata(file_name(&file.path)).map(|about| Kind::of(&about)) {
                    Ok(Kind::File(stamp)) if file.is_current(stamp) => {}
                    Ok(Kind::File(stamp)) => *file = File::new(file.path.clone(), stamp, now),
                    _ => *node = Node::Odd(file.path.clone()),
                }
            }
            Node::Folder(folder) => {
                let is_needed = is_within(folder.path(), need.folder) || is_within(need.folder, folder.path());
                if is_needed && walk::enter(dir, folder.path()).and_then(|it| folder.refresh(&it, need, now)).is_err() {
                    *node = Node::Odd(folder.path().to_owned());
                }
            }
            _ => {}
        });
        Ok(())
    }

    /// Keeps what has been learnt of the files and folders that are still there.
    fn list(&mut self, dir: &Dir, now: Duration) -> io::Result<()> {
        let found = walk::children(dir, self.path())?;
        let mut nodes = Vec::with_capacity(found.len());
        nodes.extend(found.into_iter().filter_map(|Found { path, kind }| match kind {
            Kind::File(stamp) => Some(Node::File(File::new(path, stamp, now))),
            Kind::Folder => Some(Node::Folder(Folder { prefix: path + "/", ..Folder::default() })),
            Kind::Odd => Some(Node::Odd(path)),
            Kind::Private => None,
        }));
        nodes.par_sort_unstable_by(|one, other| one.key().cmp(other.key()));
        let mut old = std::mem::replace(&mut self.nodes, nodes).into_iter().peekable();
        for node in &mut self.nodes {
            while old.next_if(|old| old.key() < node.key()).is_some() {}
            match (old.next_if(|old| old.key() == node.key()), node) {
                (Some(Node::File(old)), Node::File(new)) if old.is_current(new.stamp) => *new = old,
                (Some(Node::Folder(old)), Node::Folder(new)) => *new = old,
                _ => {}
            }
        }
        Ok(())
    }

    fn path(&self) -> &str {
        self.prefix.trim_end_matches('/')
    }

    /// At any depth, in the order of their paths.
    pub fn each_node<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        for node in &self.nodes {
            visit(node);
            if let Node::Folder(folder) = node {
                folder.each_node(visit);
            }
        }
    }

    pub fn each_file(&mut self, change: &mut impl FnMut(&mut File)) {
        for node in &mut self.nodes {
            match node {
                Node::File(file) => change(file),
                Node::Folder(folder) => folder.each_file(change),
                Node::Odd(_) => {}
            }
        }
    }
}

impl Node {
    fn key(&self) -> &str {
        match self {
            Self::File(file) => &file.path,
            Self::Folder(folder) => &folder.prefix,
            Self::Odd(path) => path,
        }
    }
}

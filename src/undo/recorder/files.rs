//! Changes to a file's content, each written down first, and mended if the disk fails halfway.

use super::Recorder;
use super::growing::Growing;
use crate::error::{Code, Error, Result};
use crate::guard::path::{VaultPath, WritablePath};
use crate::host::entry::Times;
use crate::undo::format::{After, Before, Step};

impl Recorder {
    /// Makes a file, and leaves no half of it if the disk fills up.
    pub async fn create(
        &self,
        path: &WritablePath,
        after: After,
        make: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let make_whole = async {
            let made = make.await;
            let is_torn = made.as_ref().is_err_and(|error| error.code == Code::StorageFull);
            if is_torn && self.host.entry_like(path).is_some() {
                _ = self.host.trash(path).await;
            }
            made
        };
        self.around(Step::File { path: path.as_str().to_owned(), before: Before::Missing, after }, make_whole).await
    }

    /// Gives `false`, and changes nothing, if the file no longer holds `before`.
    pub async fn replace(&self, path: &WritablePath, before: &[u8], after: &[u8], times: Times) -> Result<bool> {
        let earlier = self.left_by_step(path.as_str(), before);
        let step = self.announce(path, earlier, before, After::of(before, after)).await?;
        match self.host.replace(path, before, after, times).await {
            Ok(true) => return Ok(true),
            Ok(false) => self.void(step),
            Err(error) => return Err(self.mend(step, path, before, after, error).await),
        }
        Ok(false)
    }

    /// Like `replace`, but only `added` goes to the disk. `check` sees the whole file, before and after, and
    /// whether it is plain of code afterwards.
    pub async fn append(
        &self,
        path: &WritablePath,
        added: &[u8],
        times: Times,
        check: impl FnOnce(&[u8], &[u8], bool) -> Result<()>,
    ) -> Result<bool> {
        let version = self.host.version(path);
        let mut file = match self.growing.take() {
            Some((known, file)) if known == **path && file.version == version => file,
            _ => Growing::new(version, self.host.read_bytes(path).await?),
        };
        let (length, earlier) = (file.content().len(), self.left_with_hash(path.as_str(), || file.hash()));
        file.extend(path.as_str(), added);
        let (before, after) = (&file.content()[..length], file.content());
        check(before, after, file.is_plain)?;

        let step = self.announce(path, earlier, before, After::appended(length, added, file.hash())).await?;
        if self.host.version(path) != version {
            self.void(step);
            return Ok(false);
        }
        if let Err(error) = self.host.append(path, added, times).await {
            return Err(self.mend(step, path, before, after, error).await);
        }
        // With another size, something else has written too.
        if self.host.entry_like(path).is_some_and(|entry| entry.size() == after.len()) {
            file.version = self.host.version(path);
            self.growing.replace(Some(((**path).clone(), file)));
        }
        Ok(true)
    }

    /// Adds the step of a write. It need not wait for the disk if an `earlier` step has kept the file already.
    async fn announce(&self, path: &VaultPath, earlier: Option<Before>, before: &[u8], after: After) -> Result<usize> {
        let step = |before| Step::File { path: path.as_str().to_owned(), before, after };
        let number = match earlier {
            Some(earlier) => self.add(&step(earlier)),
            None => {
                let number = self.add(&step(self.keep(before, None).await?));
                self.commit().await.map(|()| number)?
            }
        };
        // A key pressed while the disk was busy has to reach the file, so that the write sees it and starts again.
        self.host.save_editors(path).await.inspect_err(|_| self.void(number))?;
        Ok(number)
    }

    /// A failed write can leave a file cut off. If the old content cannot be put back now, undo has to.
    async fn mend(&self, step: usize, path: &WritablePath, before: &[u8], after: &[u8], error: Error) -> Error {
        let Ok(left) = self.host.read_bytes(path).await else { return error };
        if left != before && !after.starts_with(&left) {
            return error;
        }
        if left == before || self.host.replace(path, &left, before, Times::default()).await == Ok(true) {
            self.void(step);
            return error;
        }
        if let Ok(left) = self.host.read_bytes(path).await {
            self.settle(step, path.as_str(), After::of(before, &left));
        }
        error.code.because(format!("{error} The file is cut off. Undo this run to get it back."))
    }
}

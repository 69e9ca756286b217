//! `vault:modify`. Every change is one atomic read, change and write.

use super::{Granted, lookup};
use crate::error::{Result, fail, quoted};
use crate::guard::path::alias;
use crate::host::entry::Times;
use crate::limits;
use crate::permission::builtin::VaultModify;
use crate::undo::format::{After, Before, Step};

/// A file that something else keeps writing is given up on.
const ATTEMPTS: usize = 5;

impl Granted<'_, VaultModify> {
    pub async fn rewrite(
        &self,
        raw: &str,
        times: Times,
        mut change: impl FnMut(&[u8]) -> Result<Vec<u8>>,
    ) -> Result<()> {
        self.rewrite_with(raw, times, &mut change).await
    }

    pub async fn rewrite_text(
        &self,
        raw: &str,
        times: Times,
        mut change: impl FnMut(&str) -> Result<String>,
    ) -> Result<()> {
        let mut change_bytes = |before: &[u8]| match str::from_utf8(before) {
            Ok(text) => change(text).map(String::into_bytes).map_err(|error| error.within(&quoted(raw))),
            Err(_) => fail!(InvalidArgument, "{} is not UTF-8 text.", quoted(raw)),
        };
        self.rewrite_with(raw, times, &mut change_bytes).await
    }

    async fn rewrite_with(
        &self,
        raw: &str,
        times: Times,
        change: &mut dyn FnMut(&[u8]) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let (host, recorder) = (self.host(), &self.run.recorder);
        let path = self.changeable(raw)?;
        let _turn = self.gate.locks.key(alias(path.as_str())).await;
        let (path, entry) = lookup::file(host, &self.rules, &self.scope, (*path).clone())?;
        let path = self.writable(path.as_str())?;
        limits::FILE.check(entry.size())?;

        for _ in 0..ATTEMPTS {
            host.save_editors(&path).await?;
            let before = host.read_bytes(&path).await?;
            let after = change(&before)?;
            limits::FILE.check(after.len())?;
            if after == before && times.ctime.or(times.mtime).is_none() {
                return Ok(());
            }
            self.check_code(Some((path.as_str(), &before)), (path.as_str(), &after))?;
            self.run.check_not_revoked()?;

            let kept = match recorder.left_by_step(path.as_str(), &before) {
                Some(earlier) => earlier,
                None => recorder.keep(&before, None).await?,
            };
            let is_kept_already = matches!(kept, Before::Step(_));
            let step = Step::File { path: path.as_str().to_owned(), before: kept, after: After::of(&before, &after) };
            let step = recorder.add(&step);
            if !is_kept_already {
                recorder.commit().await?;
            }
            let replaced = host.replace(&path, &before, &after, times).await;
            if replaced == Ok(true) {
                return Ok(());
            }
            recorder.void(step);
            replaced?;
        }
        fail!(Conflict, "{} keeps being changed by something else, so it was left alone.", quoted(path.as_str()))
    }
}

//! `note:read`.

use super::{Granted, lookup};
use crate::error::{Result, quoted};
use crate::gate::{answer::Answer, watch::Read};
use crate::guard::path::VaultPath;
use crate::limits;
use crate::note::frontmatter;
use crate::permission::builtin::NoteRead;
use serde_json::json;

impl Granted<'_, NoteRead> {
    /// `None` for a script in no note, such as one on a Canvas card, or in a hidden one.
    pub fn path(&self) -> Result<Option<VaultPath>> {
        let Some(raw) = &self.run.note else { return Ok(None) };
        let rules = self.gate.rules()?;
        self.note(|| Read::Existence(raw.clone()));
        let found =
            rules.readable(raw, &self.scope).and_then(|path| lookup::file(self.host(), &rules, &self.scope, path));
        let Some((path, entry)) = found.ok().filter(|(_, entry)| entry.is_note()) else { return Ok(None) };
        limits::FILE.check(entry.size())?;
        Ok(Some(path))
    }

    /// The properties come from the text itself, so they never lag behind it.
    pub async fn read(&self) -> Result<Answer> {
        let Some(path) = self.path()? else { return Ok(Answer::from(())) };
        self.note(|| Read::Content(path.as_str().to_owned()));
        let content = self.host().read_text(&path, false).await?;
        let frontmatter =
            frontmatter::properties(&content.to_text()).map_err(|error| error.within(&quoted(path.as_str())))?;
        Ok(Answer::from(json!({ "path": path, "frontmatter": frontmatter })).with_text(r#"["content"]"#, content))
    }
}

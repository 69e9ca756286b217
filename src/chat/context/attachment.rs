//! One thing that goes with a message. It passes the path guard once for its chip, and again when it is sent.

use crate::access::lookup;
use crate::agent::media_type;
use crate::error::{Result, fail, quoted};
use crate::gate::Gate;
use crate::guard::path::{PathScope, VaultPath, file_name};
use crate::host::entry::Entry;
use crate::limits::Limit;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::rc::Rc;

/// DSH's own limit for an image.
pub const FILE: Limit = Limit { most: 20_000_000, what: "bytes in an attached file" };

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Text,
    Image,
    Other,
}

#[derive(Clone, PartialEq)]
pub(super) enum Source {
    CurrentNote,
    Selection(Rc<str>),
    Vault,
    Dropped(Rc<[u8]>),
}

#[derive(Clone, PartialEq)]
pub struct Attachment {
    /// A path in the vault, or the name of a dropped file.
    pub(super) name: String,
    pub(super) source: Source,
    pub(super) form: Form,
}

impl Form {
    fn of(name: &str, content: &[u8]) -> Self {
        if media_type(name).starts_with("image/") {
            Self::Image
        } else if media_type(name).is_empty() && !content.contains(&0) && str::from_utf8(content).is_ok() {
            Self::Text
        } else {
            Self::Other
        }
    }
}

pub(super) fn guarded(gate: &Gate, path: &str) -> Result<(VaultPath, Entry)> {
    let (rules, everywhere) = (gate.rules()?, PathScope::default());
    if rules.conceals(path) {
        fail!(PathRefused, "{} is hidden, so it is never sent.", quoted(path));
    }
    lookup::file(&*gate.host, &rules, &everywhere, rules.readable(path, &everywhere)?)
}

impl Attachment {
    pub async fn from_vault(gate: &Gate, path: &str) -> Result<Self> {
        let (path, entry) = guarded(gate, path)?;
        FILE.check(entry.size())?;
        let form = Form::of(path.as_str(), &gate.host.read_bytes(&path).await?);
        Ok(Self { name: path.into_string(), source: Source::Vault, form })
    }

    /// A drop from the file manager tells no path, so a hidden file is known by its name and size.
    pub fn dropped(gate: &Gate, name: String, base64: &str) -> Result<Self> {
        let Ok(content) = BASE64_STANDARD.decode(base64) else { fail!(HostFailed, "{} is unreadable.", quoted(&name)) };
        FILE.check(content.len())?;
        let (rules, known_as) = (gate.rules()?, lookup::normalized(&name));
        let is_it =
            |entry: &Entry| entry.size() == content.len() && lookup::normalized(file_name(&entry.path)) == known_as;
        let is_hidden = |entry: &Entry| is_it(entry) && rules.conceals(&entry.path);
        if !gate.settings()?.hidden_folders.is_empty() && gate.host.entries(&VaultPath::root()).iter().any(is_hidden) {
            fail!(PathRefused, "{} is hidden, so it is never sent.", quoted(&name));
        }
        Ok(Self { form: Form::of(&name, &content), name, source: Source::Dropped(content.into()) })
    }

    pub(super) fn kind(&self) -> &'static str {
        match self.source {
            Source::CurrentNote => "current note",
            Source::Selection(_) => "selection",
            Source::Vault => "file in the vault",
            Source::Dropped(_) => "file",
        }
    }

    pub(super) fn id(&self) -> String {
        format!("{}:{}", self.kind(), self.name)
    }

    /// The bytes that count against the budget.
    pub(super) fn size(&self, gate: &Gate) -> Result<usize> {
        let size = match &self.source {
            Source::Dropped(content) => content.len(),
            Source::Selection(text) => guarded(gate, &self.name).map(|_| text.len())?,
            Source::CurrentNote | Source::Vault => guarded(gate, &self.name)?.1.size(),
        };
        Ok(if self.form == Form::Text { size } else { 0 })
    }
}

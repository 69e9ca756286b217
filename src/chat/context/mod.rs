//! What goes with a message: the current note, the selection and attached files. All of it passes the path guard,
//! once for its chip and again when it is sent.

pub mod blocks;
mod budget;
mod sending;

use crate::access::lookup;
use crate::agent::media_type;
use crate::error::{Result, fail, quoted};
use crate::gate::Gate;
use crate::guard::path::{PathScope, VaultPath, file_name};
use crate::host::entry::Entry;
use crate::limits::Limit;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// DSH's own limit for an image.
pub const FILE: Limit = Limit { most: 20_000_000, what: "bytes in an attached file" };
pub const FILES: Limit = Limit { most: 100, what: "files attached to one message" };

/// What the owner is looking at.
#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Desk {
    pub path: Option<String>,
    pub selection: Rc<str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Image,
    Other,
}

#[derive(Clone, PartialEq)]
enum Source {
    CurrentNote,
    Selection(Rc<str>),
    Vault,
    Dropped(Rc<[u8]>),
}

#[derive(Clone, PartialEq)]
pub struct Attachment {
    /// A path in the vault, or the name of a dropped file.
    name: String,
    source: Source,
    form: Form,
}

#[derive(Serialize)]
pub struct Chip {
    id: String,
    label: String,
    /// What of it will not be sent.
    remark: Option<String>,
}

#[derive(Default)]
pub struct Context {
    desk: Desk,
    attached: Vec<Attachment>,
    is_note_removed: bool,
    is_selection_removed: bool,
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

fn guarded(gate: &Gate, path: &str) -> Result<(VaultPath, Entry)> {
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

    fn kind(&self) -> &'static str {
        match self.source {
            Source::CurrentNote => "current note",
            Source::Selection(_) => "selection",
            Source::Vault => "file in the vault",
            Source::Dropped(_) => "file",
        }
    }

    fn id(&self) -> String {
        format!("{}:{}", self.kind(), self.name)
    }

    /// The bytes that count against the budget.
    fn size(&self, gate: &Gate) -> Result<usize> {
        let size = match &self.source {
            Source::Dropped(content) => content.len(),
            Source::Selection(text) => guarded(gate, &self.name).map(|_| text.len())?,
            Source::CurrentNote | Source::Vault => guarded(gate, &self.name)?.1.size(),
        };
        Ok(if self.form == Form::Text { size } else { 0 })
    }
}

impl Context {
    /// A chip that was removed comes back for another note or another selection.
    pub fn look_at(&mut self, desk: Desk) {
        self.is_note_removed &= desk.path == self.desk.path;
        self.is_selection_removed &= desk == self.desk;
        self.desk = desk;
    }

    pub fn add(&mut self, mut attachment: Attachment) -> Result<()> {
        if self.attached.contains(&attachment) {
            return Ok(());
        }
        FILES.check(self.attached.len() + 1)?;
        // Every pasted picture has the same name.
        let name = attachment.name.clone();
        for number in 2.. {
            if self.attached.iter().all(|other| other.id() != attachment.id()) {
                break;
            }
            attachment.name = format!("{number} {name}");
        }
        self.attached.push(attachment);
        Ok(())
    }

    pub fn remove(&mut self, id: &str) {
        match self.all().into_iter().find(|attachment| attachment.id() == id).map(|attachment| attachment.source) {
            Some(Source::CurrentNote) => self.is_note_removed = true,
            Some(Source::Selection(_)) => self.is_selection_removed = true,
            _ => self.attached.retain(|attachment| attachment.id() != id),
        }
    }

    pub fn remove_sent(&mut self, sent: &[Attachment]) {
        self.attached.retain(|attachment| !sent.contains(attachment));
    }

    pub fn all(&self) -> Vec<Attachment> {
        let mut all = Vec::new();
        if let Desk { path: Some(path), selection } = &self.desk {
            let is_attached = self.attached.iter().any(|it| it.source == Source::Vault && it.name == *path);
            if !self.is_note_removed && !is_attached {
                let form = if crate::guard::path::effective_extension(path) == "md" { Form::Text } else { Form::Other };
                all.push(Attachment { name: path.clone(), source: Source::CurrentNote, form });
            }
            if !self.is_selection_removed && !selection.trim().is_empty() {
                let source = Source::Selection(selection.clone());
                all.push(Attachment { name: path.clone(), source, form: Form::Text });
            }
        }
        all.extend_from_slice(&self.attached);
        all
    }

    pub fn chips(&self, gate: &Gate, budget: usize) -> Vec<Chip> {
        let all = self.all();
        let sizes: Vec<_> = all.iter().map(|attachment| attachment.size(gate)).collect();
        let shares = budget::shares(&sizes.iter().map(|size| *size.as_ref().unwrap_or(&0)).collect::<Vec<_>>(), budget);
        let chip = |((attachment, size), share): ((&Attachment, Result<usize>), usize)| {
            let is_named_only = attachment.form == Form::Other && !matches!(attachment.source, Source::Dropped(_));
            let remark = match size {
                Err(error) if error.code == crate::error::Code::NotFound => Some("gone, not sent".to_owned()),
                Err(_) => Some("hidden, not sent".to_owned()),
                Ok(size) if share < size => Some(format!("cut to the first {}%", share as u64 * 100 / size as u64)),
                Ok(_) => is_named_only.then(|| "name only".to_owned()),
            };
            Chip { id: attachment.id(), label: blocks::label(attachment.kind(), &attachment.name), remark }
        };
        all.iter().zip(sizes).zip(shares).map(chip).collect()
    }
}

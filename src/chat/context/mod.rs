//! What goes with a message: the current note, the selection and attached files.

mod attachment;
pub mod blocks;
mod budget;
mod sending;

use crate::error::Result;
use crate::gate::Gate;
use crate::limits::Limit;
pub use attachment::{Attachment, FILE};
use attachment::{Form, Source};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const FILES: Limit = Limit { most: 100, what: "files attached to one message" };

/// What the owner is looking at.
#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Desk {
    pub path: Option<String>,
    pub selection: Rc<str>,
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

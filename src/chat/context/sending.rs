//! Turns attachments into the blocks of a prompt.

use super::attachment::{Attachment, Form, Source, guarded};
use super::{blocks, budget};
use crate::agent::media_type;
use crate::chat::client::Client;
use crate::error::Result;
use crate::guard::path::file_name;
use crate::text::{fence_around, without_bom};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

impl Client<'_> {
    /// What the guard refuses is left out, as its chip says.
    pub(crate) async fn blocks_for(&self, session: &str, all: &[Attachment], budget: usize) -> Result<Vec<Value>> {
        let mut loaded = Vec::new();
        for attachment in all.iter().filter(|attachment| attachment.size(self.gate).is_ok()) {
            loaded.push((attachment, self.content_of(attachment).await?));
        }
        let sizes =
            loaded.iter().map(|(attachment, content)| content.len() * usize::from(attachment.form == Form::Text));
        let shares = budget::shares(&sizes.collect::<Vec<_>>(), budget);
        let mut blocks = Vec::new();
        for ((attachment, content), share) in loaded.into_iter().zip(shares) {
            let (name, data) = (file_name(&attachment.name), || BASE64_STANDARD.encode(&content));
            let about = json!({ "kind": attachment.kind(), "name": attachment.name });
            blocks.push(match (attachment.form, &attachment.source) {
                (Form::Text, _) => self.quoted_block(about, &String::from_utf8_lossy(&content), share),
                (Form::Image, _) => {
                    json!({ "type": "image", "mediaType": media_type(name), "data": data(), "name": name })
                }
                (Form::Other, Source::Dropped(_)) => {
                    let upload = json!({ "agentId": session, "request": { "data": data(), "name": name } });
                    json!({ "type": "file", "receiptId": self.call("fileUploads/upload", upload).await?["receiptId"] })
                }
                (Form::Other, _) => blocks::text_block(&blocks::block(&about, "")),
            });
        }
        Ok(blocks)
    }

    async fn content_of(&self, attachment: &Attachment) -> Result<Vec<u8>> {
        match (&attachment.source, attachment.form) {
            (Source::Selection(text), _) => Ok(text.as_bytes().to_vec()),
            (Source::Dropped(content), _) => Ok(content.to_vec()),
            (_, Form::Other) => Ok(Vec::new()),
            _ => {
                let (path, entry) = guarded(self.gate, &attachment.name)?;
                crate::limits::FILE.check(entry.size())?;
                self.gate.host.save_editors(&path).await?;
                self.gate.host.read_bytes(&path).await
            }
        }
    }

    fn quoted_block(&self, mut about: Value, text: &str, share: usize) -> Value {
        let kept = &text[..text.floor_char_boundary(share)];
        if kept.len() < text.len() {
            about["cut"] = format!("Only the first {} of {} bytes follow.", kept.len(), text.len()).into();
        }
        let fence = fence_around(kept);
        let block = blocks::block(&about, &format!("{fence}\n{}\n{fence}", without_bom(kept)));
        if self.state().conversation.sent.is_known(&block) {
            return blocks::text_block(&blocks::block(&about, blocks::UNCHANGED));
        }
        blocks::text_block(&block)
    }
}

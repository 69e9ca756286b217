//! Adds a file to the attachment folder, under a name that is free.

use super::catalog::AttachmentAdd;
use super::error::{ToolCode, ToolResult, refuse};
use super::{Agent, revision};
use crate::error::{Code, Error, quoted};
use crate::guard::path::{effective_extension, file_name, typed_path};
use crate::host::entry::Times;
use crate::permission::builtin::VaultCreate;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

const MEDIA_TYPES: &[(&str, &str)] = &[
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("gif", "image/gif"),
    ("pdf", "application/pdf"),
];

/// Empty for any other extension.
pub fn media_type(path: &str) -> &'static str {
    let extension = effective_extension(path);
    MEDIA_TYPES.iter().find(|(known, _)| *known == extension).map_or("", |(_, media_type)| media_type)
}

fn name_for(arguments: &AttachmentAdd) -> ToolResult<String> {
    let source_name = arguments.source_path.as_deref().map(file_name);
    let names = [arguments.target_name.as_deref(), arguments.display_name.as_deref(), source_name];
    let name = names.into_iter().flatten().find(|name| !name.is_empty()).unwrap_or("Attachment");
    if name.starts_with('.') || name.contains(|letter: char| letter.is_control() || "/\\:".contains(letter)) {
        refuse!(InvalidArgument, "{} cannot be a file's name.", quoted(name));
    }
    let wanted = source_name.map(media_type).or(arguments.media_type.as_deref());
    let extension = MEDIA_TYPES.iter().find(|(_, known)| Some(*known) == wanted && !name.contains('.'));
    Ok(extension.map_or_else(|| name.to_owned(), |(extension, _)| format!("{name}.{extension}")))
}

impl Agent<'_> {
    pub(super) async fn add_attachment(&self, arguments: AttachmentAdd) -> ToolResult {
        let (policy, name) = (&self.call.policy, name_for(&arguments)?);
        let check_size = |bytes| policy.check_attachment_size(&name, bytes);
        let content = match (arguments.source_path.as_deref().filter(|path| !path.is_empty()), &arguments.base64) {
            (Some(source), _) => self.content(source, check_size).await?.ok_or_else(|| Error::not_found(source))?,
            (None, Some(base64)) => BASE64_STANDARD
                .decode(base64)
                .map_err(|_| ToolCode::InvalidArgument.because("base64 is not base64."))?,
            (None, None) => refuse!(InvalidArgument, "Give either source_path or base64."),
        };
        check_size(content.len())?;
        let folder = typed_path(&policy.attachment_folder)?;
        let vault = self.granted::<VaultCreate>()?;
        vault.check_would_write(&format!("{folder}/{name}"), None, &content)?;
        self.approve(format!("Add the attachment {folder}/{name}")).await?;

        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        for suffix in std::iter::once(String::new()).chain((1..1000).map(|number| format!("-{number}"))) {
            let path =
                match vault.create(&format!("{folder}/{stem}{suffix}{extension}"), &content, Times::default()).await {
                    Err(error) if error.code == Code::AlreadyExists => continue,
                    created => created?.path,
                };
            let origin = arguments.source_note.as_deref().filter(|note| !note.is_empty()).unwrap_or("Note.md");
            let (link, media_type) = (self.link_to(&path, origin, "", true).await?, media_type(&path));
            return Ok(
                json!({ "path": path, "bytes": content.len(), "mediaType": media_type, "link": link, "revision": revision(&content) }),
            );
        }
        refuse!(AlreadyExists, "{} is taken, with every number up to 999.", quoted(&name))
    }
}

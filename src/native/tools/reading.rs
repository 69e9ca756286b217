use super::Reader;
use crate::agent::catalog::{AttachmentRead, Read, ReadMany, clamped};
use crate::agent::error::{ToolResult, refuse};
use crate::agent::{media_type, revision, text_of};
use crate::error::quoted;
use crate::note::headings;
use crate::text::without_bom;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

const MOST_LINES: usize = 2000;
const MOST_FILES: usize = 100;

impl Reader<'_> {
    pub(super) fn read(&self, Read { path, offset, limit, heading }: Read) -> ToolResult {
        let (entry, content) = self.text_file(&path)?;
        let text = without_bom(text_of(&path, Some(&content))?);
        let total = text.split('\n').count();
        let lines_before = |at: usize| text[..at].matches('\n').count();
        let (first, last) = match heading.map(|heading| headings::content(text, &heading)).transpose()? {
            Some(part) => (lines_before(part.start) + 1, lines_before(part.start) + text[part].lines().count()),
            None => (1, total),
        };
        let offset = clamped(offset, first, usize::MAX).max(first);
        let wanted = (1..=last).zip(text.split('\n')).skip(offset - 1).take(clamped(limit, MOST_LINES, MOST_LINES));
        let lines: Vec<Value> = wanted.map(|(number, text)| json!({ "number": number, "text": text })).collect();
        let next = Some(offset.saturating_add(lines.len())).filter(|next| *next <= last);
        let mut result =
            json!({ "path": entry.path, "revision": revision(&content), "offset": offset, "totalLines": total });
        result["lines"] = lines.into();
        if let Some(next) = next {
            result["nextOffset"] = next.into();
        }
        Ok(result)
    }

    pub(super) fn read_many(&self, ReadMany { paths }: ReadMany) -> ToolResult {
        if paths.len() > MOST_FILES {
            refuse!(TooLarge, "paths holds {} files, and {MOST_FILES} is the most.", paths.len());
        }
        let mut total = 0;
        let mut read = |path: &str| -> ToolResult {
            let (entry, content) = self.text_file(path)?;
            self.policy.check_text_size("This call", total + content.len())?;
            total += content.len();
            Ok(
                json!({ "path": entry.path, "revision": revision(&content), "content": without_bom(text_of(path, Some(&content))?) }),
            )
        };
        let files = paths
            .iter()
            .map(|path| read(path).unwrap_or_else(|error| json!({ "path": path, "error": error.to_string() })));
        Ok(json!({ "files": files.collect::<Vec<_>>() }))
    }

    /// `image` is taken out again on the way to the client, and sent as an image.
    pub(super) fn read_attachment(&self, AttachmentRead { path, publish_image }: AttachmentRead) -> ToolResult {
        let (entry, media_type) = (self.file(&path)?, media_type(&path));
        self.policy.check_attachment_size(&path, entry.size())?;
        let content = self.disk.read(&entry.path)?;
        let mut result = json!({
            "path": entry.path, "bytes": content.len(), "mediaType": media_type, "revision": revision(&content), "attachment": null,
        });
        if publish_image == Some(true) {
            if !media_type.starts_with("image/") {
                refuse!(InvalidArgument, "{} is not a PNG, JPEG, WebP or GIF image.", quoted(&path));
            }
            result["image"] = BASE64_STANDARD.encode(content).into();
        }
        Ok(result)
    }
}

//! Where a link or an image leads, and whether it may.

use crate::output::anchors;
use percent_encoding::percent_decode_str;
use pulldown_cmark::LinkType;

pub enum Destination {
    Note(String),
    Web(String),
    /// Mail and telephone.
    Contact(String),
    InlineImage(String),
    /// Other schemes run code, open files or command apps.
    Refused,
}

impl Destination {
    pub fn of(link_type: LinkType, url: &str) -> Self {
        match link_type {
            // In a table, the pipe before a label is written `\|`.
            LinkType::WikiLink { .. } => return Self::Note(url.trim_end_matches('\\').trim().to_owned()),
            LinkType::Email => return Self::Contact(format!("mailto:{url}")),
            _ => {}
        }
        let scheme = url.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
        match scheme.as_deref().filter(|scheme| !scheme.contains(['/', '#'])) {
            Some("http" | "https") => Self::Web(url.to_owned()),
            Some("mailto" | "tel") => Self::Contact(url.to_owned()),
            Some("data") if url.starts_with("data:image/") => Self::InlineImage(url.to_owned()),
            None if !url.is_empty() && !url.starts_with("//") => {
                Self::Note(percent_decode_str(url).decode_utf8().as_deref().unwrap_or(url).to_owned())
            }
            _ => Self::Refused,
        }
    }

    /// The attributes of a link to it.
    pub fn anchor(&self) -> Option<String> {
        match self {
            Self::Note(target) => Some(anchors::internal_link(target)),
            Self::Web(url) | Self::Contact(url) => Some(anchors::external_link("external-link", url)),
            Self::InlineImage(_) | Self::Refused => None,
        }
    }
}

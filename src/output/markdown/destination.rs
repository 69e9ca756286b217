//! Where a link or an image leads, and whether it may.

use crate::output::anchors;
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
            None if !url.is_empty() && !url.starts_with("//") => Self::Note(percent_decoded(url)),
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

fn percent_decoded(url: &str) -> String {
    let mut pieces = url.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|digits| hex::decode(digits).ok()) {
            Some(byte) => bytes.extend(byte.iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    String::from_utf8(bytes).unwrap_or_else(|_| url.to_owned())
}

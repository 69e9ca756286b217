//! Links in Markdown's own syntax. The parser tells what each address is, but not where it stands.

use super::{Form, Link, split_subpath};
use crate::note::layout;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Tag};
use std::ops::Range;

/// `[text](path)`, or an image.
pub fn inline(note: &str, event: &Event, at: Range<usize>) -> Option<Link> {
    let (url, embed) = match event {
        Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. }) => (dest_url, false),
        Event::Start(Tag::Image { link_type: LinkType::Inline, dest_url, .. }) => (dest_url, true),
        _ => return None,
    };
    let source = &note[at.clone()];
    source.rmatch_indices("](").find_map(|(middle, _)| {
        let link = starting(source[middle + 2..].trim_start(), at.end, url)?;
        let display = Some(source[1 + usize::from(embed)..middle].to_owned()).filter(|text| !text.is_empty());
        Some(Link { display, embed, ..link })
    })
}

/// Each `[name]: path`, used or not, in no order.
pub fn definitions(note: &str) -> Vec<Link> {
    let (start, parser) = layout::body_parser(note);
    // In `[name]: [[Note]]`, the wikilink is the link.
    let definitions = parser.reference_definitions().iter().filter(|(_, it)| !it.dest.starts_with("[["));
    let placed = definitions.filter_map(|(_, definition)| {
        let source = &note[start..][definition.span.clone()];
        source.match_indices("]:").find_map(|(middle, _)| {
            // The path may stand on the next line of a quote.
            let rest = source[middle + 2..].trim_start_matches([' ', '\t', '\r', '\n', '>']);
            starting(rest, start + definition.span.end, &definition.dest)
        })
    });
    placed.map(|link| Link { is_definition: true, ..link }).collect()
}

/// The link to `url`, if that is in the vault and `rest` starts with it. `rest` ends at `end` in the note.
fn starting(rest: &str, end: usize, url: &str) -> Option<Link> {
    let (path, subpath) = split_subpath(url);
    if url.is_empty() || path.contains(':') || path.starts_with("//") {
        return None;
    }
    let (rest, form) = rest.strip_prefix('<').map_or((rest, Form::Markdown), |rest| (rest, Form::Bracketed));
    let length = path.chars().try_fold(0, |length, letter| {
        let escape = usize::from(letter != '\\' && rest[length..].starts_with('\\'));
        rest[length + escape..].starts_with(letter).then_some(length + escape + letter.len_utf8())
    })?;
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let start = end - rest.len();
    Some(Link { subpath: decoded(subpath), ..Link::new(decoded(path), form, start..start + length) })
}

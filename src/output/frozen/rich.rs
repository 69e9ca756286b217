//! A script's own Markdown, changed only where it would do more in a note than it did as a result.

use super::{WORD_JOINER, fences, starts_a_query, without_template_tags};
use crate::error::{Result, fail};
use crate::output::limits;
use crate::output::markdown::{Remote, SYNTAX};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

const PLAIN_ELEMENTS: &str = "a abbr b blockquote br caption center circle cite col colgroup dd del details div dl dt \
    ellipse em figcaption figure font g h1 h2 h3 h4 h5 h6 hr i img ins kbd li line mark meter ol p path polygon \
    polyline pre progress q rect s samp section small span strong sub summary sup svg table tbody td text tfoot th \
    thead title tr tspan u ul";
const MOST_PASSES: usize = 8;

pub fn markdown(source: &str) -> Result<String> {
    limits::RICH_TEXT.check(source.len())?;
    defused(source, Remote::Load).map(fences::with_last_closed)
}

/// Without blank lines all of it is one HTML block, in which Markdown means nothing.
pub fn html(source: &str) -> Result<String> {
    let lines: Vec<_> = crate::text::lines(source).filter(|line| !line.trim().is_empty()).collect();
    markdown(&format!("<div>\n{}\n</div>", lines.join("\n")))
}

/// One line that may load nothing.
pub fn line(source: &str) -> Result<String> {
    defused(source.trim_end(), Remote::Block)
}

pub fn is_plain_element(name: &str) -> bool {
    PLAIN_ELEMENTS.split(' ').any(|plain| plain.eq_ignore_ascii_case(name))
}

/// A change can alter how the rest is read: once `<script>` is text, what it held is Markdown.
fn defused(source: &str, remote: Remote) -> Result<String> {
    let lines: Vec<_> = crate::text::lines(source).map(fences::with_plain_language).collect();
    let mut text = without_template_tags(lines.join("\n").trim_matches('\n'));
    for _ in 0..MOST_PASSES {
        let edits = edits_to_defuse(&text, remote);
        if edits.is_empty() {
            return Ok(text);
        }
        text = without_template_tags(&edited(&text, edits));
    }
    fail!(InvalidArgument, "This result cannot be frozen, because it nests HTML, embeds and code too deeply.")
}

/// Replaces `length` bytes at a place.
struct Edit {
    at: usize,
    length: usize,
    with: &'static str,
}

fn edits_to_defuse(source: &str, remote: Remote) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut starts_code_block = false;
    for (event, range) in Parser::new_ext(source, SYNTAX).into_offset_iter() {
        let written = &source[range.clone()];
        let mut edit = |offset, length, with| edits.push(Edit { at: range.start + offset, length, with });
        match event {
            Event::Start(Tag::CodeBlock(_)) => starts_code_block = true,
            Event::End(TagEnd::CodeBlock) => starts_code_block = false,
            Event::Text(code) if starts_code_block => {
                starts_code_block = code.trim().is_empty();
                if starts_a_query(&code) {
                    edit(written.find(['=', '$']).unwrap_or(0), 0, WORD_JOINER);
                }
            }
            Event::Code(code) if starts_a_query(&code) => edit(written.find(['=', '$']).unwrap_or(0), 0, WORD_JOINER),
            // An escape or an entity can spell half of a template tag.
            Event::Text(text) if text.ends_with('<') && starts_with_percent(&source[range.end..]) => {
                edit(written.len(), 0, WORD_JOINER);
            }
            Event::Start(Tag::Image { dest_url, .. }) if written.starts_with('!') => {
                let is_remote = !written.starts_with("![[") && dest_url.starts_with("http");
                if !(is_remote && remote == Remote::Load) {
                    // The embedded note's own blocks would run. A `!` before this one must not take its place.
                    edit(0, 1, if source[..range.start].ends_with('!') { WORD_JOINER } else { "" });
                }
            }
            Event::Html(_) | Event::InlineHtml(_) => {
                for (offset, _) in written.match_indices('<') {
                    let name = written[offset + 1..].trim_start_matches('/');
                    let name = name.split(|letter: char| letter.is_whitespace() || "/>".contains(letter)).next();
                    let is_plain = |name| name == "br" || (remote == Remote::Load && is_plain_element(name));
                    if !name.is_some_and(is_plain) {
                        edit(offset, 1, "&lt;");
                    }
                }
            }
            _ => {}
        }
    }
    edits
}

fn starts_with_percent(source: &str) -> bool {
    ["%", "\\%", "&#", "&percnt;"].iter().any(|spelling| source.starts_with(spelling))
}

fn edited(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.at);
    let mut text = String::with_capacity(source.len());
    let mut done = 0;
    for edit in edits {
        if let Some(kept) = source.get(done..edit.at) {
            text.extend([kept, edit.with]);
            done = edit.at + edit.length;
        }
    }
    text + &source[done..]
}

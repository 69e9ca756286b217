//! The properties, tags and block ids of a note, by Obsidian's rules.

use super::frontmatter;
use super::layout::{self, Inert};
use serde_json::{Map, Value};

/// The length of the tag that `text` starts with, its `#` included.
pub fn tag_length(text: &str) -> Option<usize> {
    let is_in_tag = |letter: char| match letter {
        '_' | '-' | '/' | '\u{200d}' => true,
        '\u{2000}'..='\u{206f}' | '\u{2e00}'..='\u{2e7f}' => false,
        _ => letter.is_ascii_alphanumeric() || !(letter.is_ascii() || letter.is_whitespace()),
    };
    let name = text.strip_prefix('#')?.split(|letter| !is_in_tag(letter)).next()?;
    name.contains(|letter: char| !letter.is_ascii_digit()).then_some(name.len() + 1)
}

pub(super) fn tags_in(line: layout::Line, inert: &Inert) -> Vec<String> {
    let starts = memchr::memchr_iter(b'#', line.text.as_bytes())
        .filter(|at| (*at == 0 || line.text[..*at].ends_with(char::is_whitespace)) && !inert.covers(line.start + at));
    starts.filter_map(|at| Some(line.text[at..at + tag_length(&line.text[at..])?].to_owned())).collect()
}

/// Each with its `#`, in order, with repeats.
pub fn body_tags(note: &str) -> Vec<String> {
    let inert = Inert::of(note);
    layout::lines(note).flat_map(|line| tags_in(line, &inert)).collect()
}

/// Those of the `tags` property, which may be a list or one text.
pub fn property_tags(properties: &Map<String, Value>) -> Vec<String> {
    let values = properties.iter().filter(|(key, _)| key.eq_ignore_ascii_case("tags")).map(|(_, value)| value);
    let items = values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    let names = items.filter_map(Value::as_str).flat_map(|text| text.split([',', ' ']));
    names
        .map(|name| name.trim_start_matches('#'))
        .filter(|name| !name.is_empty())
        .map(|name| format!("#{name}"))
        .collect()
}

/// `None` if it has none, or they cannot be read.
pub fn properties(note: &str) -> Option<Map<String, Value>> {
    layout::frontmatter(note).and_then(|_| frontmatter::properties(note).ok())
}

pub fn block_ids(note: &str) -> Vec<&str> {
    let inert = Inert::of(note);
    let id_of = |line: layout::Line<'_>| {
        let text = note[line.start..line.end()].trim_end();
        let (before, id) = text.rsplit_once('^')?;
        let is_id = !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        (is_id && (before.is_empty() || before.ends_with([' ', '\t', ']'])) && !inert.covers(line.start + before.len()))
            .then_some(id)
    };
    layout::lines(note).filter_map(id_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_and_block_ids() {
        let note = "\u{feff}#top text #a/b x#no #12 `#no`\r\n# Heading ^h-1\r\n2^10\r\n```\n^no\n```";
        assert_eq!(body_tags(note), ["#top", "#a/b"]);
        assert_eq!(block_ids(note), ["h-1"]);
    }
}

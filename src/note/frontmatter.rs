//! A note's properties: reading them, and changing them without disturbing the rest.

use super::layout::{self, Frontmatter};
use super::value::same;
use super::yaml::{self, Document};
use crate::error::{Result, fail};
use crate::text::line_ending;
use serde_json::{Map, Value};
use std::ops::Range;

pub fn properties(note: &str) -> Result<Map<String, Value>> {
    layout::frontmatter(note).map_or(Ok(Map::new()), |block| Ok(Block::read(note, &block)?.properties))
}

/// Replaces the whole block, even a malformed one, or puts one first.
pub fn replace(note: &str, properties: &Map<String, Value>) -> Result<String> {
    let yaml = written(properties.clone(), "", line_ending(note));
    let replaced = match layout::frontmatter(note) {
        Some(block) => layout::spliced(note, block.yaml, &yaml),
        None => {
            check_has_no_stray_block(note)?;
            let (start, ending) = (layout::bom_length(note), line_ending(note));
            layout::spliced(note, start..start, &format!("---{ending}{yaml}---{ending}"))
        }
    };
    // A block that is over a limit could not be read again.
    self::properties(&replaced)?;
    Ok(replaced)
}

/// Sets the keys in `changes`, or removes those that are null. No other key's lines change.
pub fn patch(note: &str, changes: &Map<String, Value>) -> Result<String> {
    let removed: Vec<String> =
        changes.iter().filter(|(_, value)| value.is_null()).map(|(key, _)| key.clone()).collect();
    update(note, changes, &removed)
}

/// As [`patch`], but null is a value like any other.
pub fn update(note: &str, changes: &Map<String, Value>, removed: &[String]) -> Result<String> {
    let block = layout::frontmatter(note).map(|block| Block::read(note, &block)).transpose()?;
    if block.is_none() {
        check_has_no_stray_block(note)?;
    }
    let before = block.as_ref().map(|block| block.properties.clone()).unwrap_or_default();
    let mut after = before.clone();
    after.extend(changes.clone());
    let removed: std::collections::HashSet<&String> = removed.iter().collect();
    after.retain(|key, _| !removed.contains(key));
    if same(&before.into(), &after.clone().into()) {
        return Ok(note.to_owned());
    }
    let Some(block) = block else { return replace(note, &after) };
    let patched = layout::spliced(note, block.place.clone(), &block.changed_to(&after, line_ending(note)));
    match properties(&patched) {
        Ok(found) if same(&found.clone().into(), &after.into()) => Ok(patched),
        Err(error) if error.code == crate::error::Code::LimitExceeded => Err(error),
        _ => fail!(
            InvalidArgument,
            "These properties cannot be changed without changing others, because of an anchor, an alias or an \
             unusual layout in the YAML. Replace the whole frontmatter instead."
        ),
    }
}

/// Blanks after a `---` cannot be seen, and a new block would land on top of the one that they have disabled.
fn check_has_no_stray_block(note: &str) -> Result<()> {
    let mut fences = layout::lines(note).filter(|line| line.text.trim_end() == "---");
    let (Some(opening), Some(closing)) = (fences.next().filter(|line| line.number == 0), fences.next()) else {
        return Ok(());
    };
    fail!(
        InvalidArgument,
        "The note's properties are not read as such, because of the blank space after the --- at {}. Remove it first.",
        if opening.text == "---" { closing } else { opening }.shown()
    )
}

fn written(properties: Map<String, Value>, indent: &str, ending: &str) -> String {
    if properties.is_empty() {
        return String::new();
    }
    let yaml = yaml::stringify(&Value::Object(properties));
    yaml.lines().flat_map(|line| [if line.is_empty() { "" } else { indent }, line, ending]).collect()
}

struct Block<'a> {
    place: Range<usize>,
    /// With the opening `---`, so that an error's line number is the note's.
    text: &'a str,
    properties: Map<String, Value>,
    document: Document,
}

impl<'a> Block<'a> {
    fn read(note: &'a str, block: &Frontmatter) -> Result<Self> {
        let place = layout::bom_length(note)..block.yaml.end;
        let text = &note[place.clone()];
        let mut document = yaml::read(text)?;
        let properties = match document.value.take() {
            Value::Object(properties) => properties,
            Value::Null => Map::new(),
            _ => fail!(InvalidArgument, "The frontmatter is malformed: it must be made of \"name: value\" lines."),
        };
        Ok(Self { place, text, properties, document })
    }

    fn changed_to(&self, after: &Map<String, Value>, ending: &str) -> String {
        let Document { keys, tokens, is_flow, .. } = &self.document;
        if let (true, Some(first), Some(last)) = (is_flow, tokens.first(), tokens.last()) {
            let lines = layout::whole_lines(self.text, first.start..last.end);
            return layout::spliced(self.text, lines.clone(), &self.rewritten(lines, after.clone()));
        }
        let (mut changed, mut copied) = (String::new(), 0);
        for (index, (key, start)) in keys.iter().enumerate() {
            let value = after.get(key);
            if value.zip(self.properties.get(key)).is_some_and(|(new, old)| same(new, old)) {
                continue;
            }
            let lines = self.entry_lines(*start, keys.get(index + 1).map(|(_, next)| *next));
            changed.push_str(self.text.get(copied..lines.start).unwrap_or_default());
            copied = lines.end;
            if let Some(value) = value {
                changed.push_str(&self.rewritten(lines, Map::from_iter([(key.clone(), value.clone())])));
            }
        }
        let mut added = after.clone();
        added.retain(|key, _| !self.properties.contains_key(key));
        changed + &self.text[copied..] + &written(added, self.indent(), ending)
    }

    /// The lines from one key up to the next, without the comments and blank lines that follow its value.
    fn entry_lines(&self, key: usize, next_key: Option<usize>) -> Range<usize> {
        let line_start = |at: usize| layout::whole_lines(self.text, at..at).start;
        let (start, end) = (line_start(key), next_key.map_or(self.text.len(), line_start));
        let has_content = |line: &layout::Line| {
            let comment = self.comment(start + line.start, line.text).unwrap_or_default();
            !line.text[..line.text.len() - comment.len()].trim_matches([' ', '\t']).is_empty()
        };
        start..start + layout::lines(&self.text[start..end]).filter(has_content).last().map_or(0, |line| line.next)
    }

    /// What takes the place of `lines`. A comment on their first line stays there, and any others follow the value.
    fn rewritten(&self, lines: Range<usize>, properties: Map<String, Value>) -> String {
        let (indent, ending) = (self.indent(), line_ending(&self.text[lines.clone()]));
        let mut yaml = written(properties, indent, ending);
        for line in layout::lines(&self.text[lines.clone()]) {
            let Some(comment) = self.comment(lines.start + line.start, line.text) else { continue };
            match yaml.find(ending).filter(|_| line.number == 0) {
                Some(end) => yaml.insert_str(end, comment),
                None => yaml.extend([indent, comment.trim_start(), ending]),
            }
        }
        yaml
    }

    /// The comment on the line at `start`, with the blanks before it.
    fn comment<'line>(&self, start: usize, line: &'line str) -> Option<&'line str> {
        let opens_comment = |at: &usize| {
            (*at == 0 || line[..*at].ends_with([' ', '\t'])) && !layout::any_covers(&self.document.tokens, start + at)
        };
        let at = memchr::memchr_iter(b'#', line.as_bytes()).find(opens_comment)?;
        Some(&line[line[..at].trim_end_matches([' ', '\t']).len()..])
    }

    /// The top level may be indented, as long as all of it is.
    fn indent(&self) -> &str {
        let Some(first) = self.document.tokens.first() else { return "" };
        let line = self.text[..first.start].rsplit(['\n', '\r']).next().unwrap_or_default();
        &line[..line.len() - line.trim_start_matches(' ').len()]
    }
}

#[cfg(test)]
#[path = "frontmatter_tests.rs"]
mod tests;

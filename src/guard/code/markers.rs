//! The markers that other plugins run code for, and how far each could reach.

use super::cover::Opening;
use super::fences;
use crate::note::layout;
use memchr::{memchr_iter, memchr2_iter, memchr3_iter, memmem};
use std::ops::Range;

pub const INLINE_DATAVIEW: &str = "inline Dataview code ($=)";
const EXCALIDRAW_SCRIPT: &str = "excalidraw-onload-script";

pub struct Marked {
    pub name: String,
    pub bytes: Range<usize>,
    /// Where its Markdown opens. `None` if its runner pays no heed to Markdown.
    pub opening: Option<(Opening, usize)>,
}

/// Whether no marker can start in these lines, whatever lines stand around them.
pub fn is_plain(lines: &str) -> bool {
    !has_lead(lines) && memmem::find(lines.as_bytes(), EXCALIDRAW_SCRIPT.as_bytes()).is_none()
}

/// Whether some line holds what every marker but Excalidraw's starts with. Nothing here may look past a line's end.
fn has_lead(note: &str) -> bool {
    let bytes = note.as_bytes();
    let is_lead = |at: usize| {
        let rest = &note[at..];
        rest.starts_with("$=") || after_caseless(rest, "<code").is_some() || opens_templater_tag(rest)
    };
    memchr3_iter(b'$', b'<', b'&', bytes).any(is_lead) || fences::names_a_runner(note)
}

pub fn find(note: &str) -> Vec<Marked> {
    if !has_lead(note) {
        return Vec::from_iter(excalidraw_script(note));
    }
    let dollars: Vec<usize> = memmem::find_iter(note.as_bytes(), "$=").collect();
    let mut found = fences::find(note);
    for finder in [code_spans, indented_code] {
        found.extend(finder(note, &dollars));
    }
    found.extend(code_elements(note).into_iter().chain(templater_tags(note)).chain(excalidraw_script(note)));
    found
}

/// Reads a piece at each start. If one starts inside another, nobody can say how they end, so they take all the rest.
pub fn apart(note: &str, starts: impl Iterator<Item = usize>, read: impl Fn(usize) -> Marked) -> Vec<Marked> {
    let mut found: Vec<Marked> = Vec::new();
    for start in starts {
        if let Some(outer) = found.last_mut().filter(|outer| start < outer.bytes.end) {
            outer.bytes.end = note.len();
            break;
        }
        found.push(read(start));
    }
    found
}

/// What is gone from the start of code by the time that a runner looks: blank space, and the marks of quotes.
pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '>' | '\u{feff}')
}

/// What may stand before a block on its line.
fn is_container_mark(letter: char) -> bool {
    !matches!(letter, '\n' | '\r') && (is_padding(letter) || letter.is_ascii_digit() || "-*+.)".contains(letter))
}

fn code_spans(note: &str, dollars: &[usize]) -> Vec<Marked> {
    let starts = dollars.iter().filter_map(|at| {
        let before = note[..*at].trim_end_matches(is_padding);
        let ends_paragraph = layout::lines(&note[before.len()..*at]).skip(1).any(|line| line.text.is_empty());
        before.strip_suffix('`').filter(|_| !ends_paragraph)
    });
    apart(note, starts.map(|before| before.trim_end_matches('`').len()), |start| {
        let runs = note.as_bytes()[start..].chunk_by(|left, right| *left == b'`' && *right == b'`');
        let mut runs = runs.scan(start, |end, run| {
            *end += run.len();
            Some((run, *end))
        });
        let opening = runs.next().map(|(run, _)| run);
        // A backslash takes one backtick away, in some parsers.
        let is_escaped = note[..start].ends_with('\\');
        let end = runs.find(|(run, _)| Some(*run) == opening && !is_escaped).map_or(note.len(), |(_, end)| end);
        Marked { name: INLINE_DATAVIEW.into(), bytes: start..end, opening: Some((Opening::Span, start)) }
    })
}

/// Dataview runs any code element that starts with `$=`, whole blocks included.
fn indented_code(note: &str, dollars: &[usize]) -> Vec<Marked> {
    let starts = dollars.iter().filter_map(|at| {
        let before = note[..*at].trim_end_matches(is_container_mark);
        let indent = &note[before.len()..*at];
        let may_start_block = before.is_empty() || before.ends_with(['\n', '\r']) || before.ends_with("]:");
        (may_start_block && (indent.contains('\t') || indent.contains("    "))).then_some(before.len())
    });
    apart(note, starts, |start| {
        let rest = layout::lines(&note[start..]).skip(1);
        let mut rest = rest.skip_while(|line| line.text.chars().next().is_none_or(is_padding));
        let reach = &note[start..rest.next().map_or(note.len(), |line| start + line.start)];
        Marked {
            name: INLINE_DATAVIEW.into(),
            bytes: start..start + reach.trim_end().len(),
            opening: Some((Opening::Other, start)),
        }
    })
}

/// HTML can name a runner in a class, and can spell `$=` in many ways. Only an element that plainly does neither passes.
fn code_elements(note: &str) -> Vec<Marked> {
    let starts = memchr_iter(b'<', note.as_bytes()).filter(|at| {
        after_caseless(&note[*at..], "<code").is_some_and(|rest| {
            rest.starts_with(|next: char| next.is_whitespace() || matches!(next, '>' | '/')) && !is_plain_element(rest)
        })
    });
    apart(note, starts, |start| {
        // The end tag counts only if nothing before it could hide it.
        let rest = note[start + 1..].trim_start_matches(|letter| !"<`\\%[".contains(letter));
        let is_open = !note[start..note.len() - rest.len()].starts_with("<code>");
        let end =
            after_caseless(rest, "</code>").filter(|_| !is_open).map_or(note.len(), |rest| note.len() - rest.len());
        Marked {
            name: "an HTML code element that a plugin may run".into(),
            bytes: start..end,
            opening: Some((Opening::Other, start)),
        }
    })
}

fn is_plain_element(after_name: &str) -> bool {
    let content = match after_name.strip_prefix(" class=\"") {
        Some(classes) => {
            let rest =
                classes.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || "-_ ".contains(letter));
            let mut languages =
                classes[..classes.len() - rest.len()].split(' ').filter_map(|it| after_caseless(it, "language-"));
            rest.strip_prefix("\">").filter(|_| !languages.any(fences::may_run))
        }
        None => after_name.strip_prefix('>'),
    };
    content.map(|content| content.trim_start_matches(is_padding)).is_some_and(|content| {
        content.starts_with(|first: char| first.is_alphabetic() || "./@{(:\"'".contains(first))
            || ["&lt;", "&gt;", "&amp;", "&quot;"].iter().any(|entity| content.starts_with(entity))
            || (content.starts_with(|first: char| first.is_ascii_digit() || "-#".contains(first))
                && content.chars().nth(1).is_some_and(|second| second.is_alphanumeric() || second == '<'))
    })
}

pub fn after_caseless<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// Templater's dynamic tags are read from the drawn note, where escapes and entities have become characters.
fn templater_tags(note: &str) -> Vec<Marked> {
    let starts = memchr2_iter(b'<', b'&', note.as_bytes()).filter(|at| opens_templater_tag(&note[*at..]));
    apart(note, starts, |start| {
        let end = note[start + 2..].find("%>").map_or(note.len(), |at| start + 2 + at + 2);
        Marked { name: "a Templater tag".into(), bytes: start..end, opening: None }
    })
}

fn opens_templater_tag(text: &str) -> bool {
    after_spelling(text, '<', "&lt").and_then(|rest| after_spelling(rest, '%', "&percnt")).is_some()
}

fn after_spelling<'a>(text: &'a str, letter: char, entity: &str) -> Option<&'a str> {
    let numbered = |prefix: &str, radix: u32| {
        let digits = after_caseless(text, prefix)?;
        let rest = digits.trim_start_matches(|digit: char| digit.is_digit(radix));
        (u32::from_str_radix(&digits[..digits.len() - rest.len()], radix) == Ok(letter.into())).then_some(rest)
    };
    text.strip_prefix('\\').unwrap_or(text).strip_prefix(letter).or_else(|| {
        let rest = after_caseless(text, entity).or_else(|| numbered("&#x", 16)).or_else(|| numbered("&#", 10))?;
        Some(rest.strip_prefix(';').unwrap_or(rest))
    })
}

pub fn is_templater_statement(source: &str) -> bool {
    source.strip_prefix("<%").is_some_and(|rest| rest.trim_start_matches(['-', '_', ' ']).starts_with('*'))
}

/// Excalidraw runs this property when a drawing opens. Aliases can bring in its value from any other property.
fn excalidraw_script(note: &str) -> Option<Marked> {
    let end = note.starts_with("---").then(|| layout::frontmatter(note).map_or(note.len(), |block| block.yaml.end))?;
    note[..end].contains(EXCALIDRAW_SCRIPT).then(|| Marked {
        name: "an Excalidraw start-up script".into(),
        bytes: 0..end,
        opening: None,
    })
}

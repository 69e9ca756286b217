//! Fences in a script's own Markdown. Any plugin can claim a language and run what its fences hold.

use crate::output::markdown::SYNTAX;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// These are only ever highlighted.
const PLAIN_LANGUAGES: &str = "bash c cpp csharp css diff go html ini java javascript js json jsx kotlin latex lua \
    markdown md php py python ruby rust sh shell sql swift text toml ts tsx typescript xml yaml yml";

pub fn is_plain_language(name: &str) -> bool {
    PLAIN_LANGUAGES.split(' ').any(|plain| plain.eq_ignore_ascii_case(name))
}

/// Goes by the look of the line, because Obsidian's parser finds fences where ours does not.
pub fn with_plain_language(line: &str) -> String {
    let fence = past_markers(line);
    let Some(mark) = ["```", "~~~"].into_iter().find(|mark| fence.starts_with(mark)) else { return line.to_owned() };
    let info = fence.trim_start_matches(&mark[..1]);
    let is_code_span = mark == "```" && info.contains('`');
    if is_code_span || info.trim().is_empty() || is_plain_language(info.trim()) {
        return line.to_owned();
    }
    let language = info.split_whitespace().next().filter(|language| is_plain_language(language));
    [&line[..line.len() - info.len()], language.unwrap_or("text")].concat()
}

/// Skips the markers of quotations, lists, tasks, callouts and footnotes.
fn past_markers(mut line: &str) -> &str {
    loop {
        line = line.trim_start_matches(|letter: char| letter.is_whitespace() || ">-+*.):0123456789".contains(letter));
        let Some(inside) = line.strip_prefix('[') else { return line };
        let end = inside.match_indices(']').map(|(at, _)| at).find(|at| !inside[..*at].ends_with('\\'));
        let Some(end) = end else { return line };
        line = &inside[end + 1..];
    }
}

/// An open fence would swallow the rest of the note.
pub fn with_last_closed(source: String) -> String {
    let followed = format!("{source}\n\nrest");
    let open_fence = Parser::new_ext(&followed, SYNTAX).into_offset_iter().find(|(event, range)| {
        matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)))) && range.end == followed.len()
    });
    let Some((_, range)) = open_fence else { return source };
    let opening = followed[range].trim_start();
    let length = opening.len() - opening.trim_start_matches(&opening[..1]).len();
    format!("{source}\n{}", &opening[..length])
}

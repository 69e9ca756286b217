//! A rough count of the HTML elements that are open, so that a cut does not part `<details>` from its content.
//! Safety does not rest on it: each slice is parsed and sanitised by itself.

const VOID: &[&str] = &["area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];

pub fn still_open(mut open: usize, html: &str) -> usize {
    for tag in html.split('<').skip(1) {
        let name = tag.split(|letter: char| !letter.is_ascii_alphanumeric()).next().unwrap_or_default();
        let closes_itself = tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/'));
        if tag.starts_with('/') {
            open = open.saturating_sub(1);
        } else if !name.is_empty() && !closes_itself && !VOID.iter().any(|void| void.eq_ignore_ascii_case(name)) {
            open += 1;
        }
    }
    open
}

pub fn is_line_break(html: &str) -> bool {
    ["<br>", "<br/>", "<br />"].iter().any(|spelling| spelling.eq_ignore_ascii_case(html.trim()))
}

//! Tags, bare URLs and block ids in running text.

pub use crate::note::outline::tag_length;
use crate::output::anchors;
use crate::output::markup::{Markup, SLICE_BYTES};

/// Chinese and Japanese put no space after punctuation.
fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || "，。、；！？".contains(letter)
}

/// Parts off no more than fits in a slice. It ends after a word if it can, so that tags and addresses stay whole.
pub fn split_for_slice(text: &str) -> (&str, &str) {
    if text.len() <= SLICE_BYTES {
        return (text, "");
    }
    let most = &text[..text.floor_char_boundary(SLICE_BYTES)];
    let words = most.trim_end_matches(|letter| !ends_word(letter));
    text.split_at(if words.is_empty() { most.len() } else { words.len() })
}

/// `starts_word` says whether a space, or nothing, comes before the text.
pub fn draw(text: &str, starts_word: bool, markup: &mut Markup) {
    let mut done = 0;
    for at in memchr::memchr2_iter(b'#', b':', text.as_bytes()) {
        if at < done {
            continue;
        }
        let before = &text[..at];
        let is_tag = text.as_bytes()[at] == b'#';
        let found = if is_tag {
            let stands_alone = before.ends_with(char::is_whitespace) || (at == 0 && starts_word);
            stands_alone.then(|| tag_length(&text[at..])).flatten().map(|length| at..at + length)
        } else {
            let scheme = ["https", "http"].into_iter().find(|scheme| text[done..at].ends_with(scheme));
            scheme.and_then(|scheme| Some(at - scheme.len()..at + address_length(&text[at..])?))
        };
        let Some(found) = found else { continue };
        markup.text(&text[done..found.start]);
        done = found.end;
        let label = &text[found];
        markup.leaf(
            "a",
            &if is_tag { anchors::tag(label) } else { anchors::external_link("external-link", label) },
            label,
        );
    }
    markup.text(&text[done..]);
}

/// The length of a URL from its `://` on, without the punctuation of the sentence around it.
fn address_length(text: &str) -> Option<usize> {
    let address = text.strip_prefix("://").filter(|address| address.starts_with(char::is_alphanumeric))?;
    let mut address = address.split(|letter| ends_word(letter) || "<>\"".contains(letter)).next()?;
    let mut unopened = address.matches(')').count().saturating_sub(address.matches('(').count());
    loop {
        address = address.trim_end_matches(['.', ',', ':', ';', '!', '?', '\'', ']']);
        match address.strip_suffix(')') {
            Some(shorter) if unopened > 0 => (address, unopened) = (shorter, unopened - 1),
            _ => return Some("://".len() + address.len()),
        }
    }
}

/// Obsidian hides the ` ^id` that ends a block.
pub fn without_block_id(text: &str) -> &str {
    let before_id = text.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '-');
    before_id.strip_suffix(" ^").filter(|_| before_id.len() < text.len()).unwrap_or(text)
}

//! The spelling in which texts are compared. Case mapping and normalisation are slow, so common letters go round them.

use crate::platform::nfc;
use crate::text::{caseless, is_invariant};
use std::borrow::Cow;
use std::sync::LazyLock;

/// The same as [`caseless`], or as [`nfc`] if case matters.
pub fn folded(text: &str, case_sensitive: bool) -> Cow<'_, str> {
    if case_sensitive && text.is_ascii() {
        return text.into();
    }
    let (slowly, alphabets) = if case_sensitive { (nfc as Fold, &COMPOSED) } else { (caseless as Fold, &CASELESS) };
    let quickly = |letter: char| match letter {
        _ if is_invariant(letter) => Some(letter),
        _ => alphabets.get(letter as usize).copied().flatten(),
    };
    let mut folded = String::with_capacity(text.len());
    let (mut rest, mut previous) = (text, None);
    while let Some(letter) = rest.chars().next() {
        let taken = if letter.is_ascii() {
            let (start, length) = (folded.len(), ascii_length(rest));
            folded.push_str(&rest[..length]);
            if !case_sensitive {
                folded[start..].make_ascii_lowercase();
            }
            previous = Some(char::from(rest.as_bytes()[length - 1]));
            length
        } else if let Some(quick) = quickly(letter) {
            folded.push(quick);
            previous = Some(letter);
            letter.len_utf8()
        } else {
            // This may be a mark that joins the letter before it, so that letter is folded again.
            let again = previous.take().inspect(|_| _ = folded.pop()).map_or(0, char::len_utf8);
            let length = rest.find(|next| next != ' ' && quickly(next).is_some()).unwrap_or(rest.len());
            let at = text.len() - rest.len();
            folded.push_str(&slowly(&text[at - again..at + length]));
            length
        };
        rest = &rest[taken..];
    }
    folded.into()
}

fn ascii_length(text: &str) -> usize {
    let chunks = text.as_bytes().as_chunks::<16>().0.iter().take_while(|chunk| chunk.is_ascii()).count() * 16;
    chunks + text.as_bytes()[chunks..].iter().take_while(|byte| byte.is_ascii()).count()
}

type Fold = fn(&str) -> String;

static COMPOSED: LazyLock<Vec<Option<char>>> = LazyLock::new(|| alphabets(nfc));
static CASELESS: LazyLock<Vec<Option<char>>> = LazyLock::new(|| alphabets(caseless));

/// What each Latin, Greek and Cyrillic letter folds to, if that is one letter. Marks are left out.
fn alphabets(fold: Fold) -> Vec<Option<char>> {
    let single = |letter: char| {
        let is_mark = matches!(letter, '\u{300}'..='\u{36f}' | '\u{483}'..='\u{489}');
        fold(&letter.to_string()).parse().ok().filter(|_| !is_mark)
    };
    ('\0'..'\u{530}').map(single).collect()
}

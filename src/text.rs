//! Text as people type and save it.

use crate::platform::nfc;

pub const BOM: &str = "\u{feff}";

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix(BOM).unwrap_or(text)
}

/// Lines that end at LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// The line ending that a note already uses.
pub fn line_ending(text: &str) -> &'static str {
    if text.find('\n').is_some_and(|at| text[..at].ends_with('\r')) { "\r\n" } else { "\n" }
}

/// A code fence that nothing in `text` can close.
pub fn fence_around(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(longest_run.max(2) + 1)
}

/// The length that JavaScript would report.
pub fn utf16_len(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// Where an editor's offset lies in the saved text. The editor counts UTF-16 units, and shows no BOM and no CR.
pub fn byte_offset(text: &str, editor_offset: usize) -> Option<usize> {
    let mut units = 0;
    for (at, letter) in text.char_indices().skip(usize::from(text.starts_with(BOM))) {
        if letter == '\n' && text[..at].ends_with('\r') {
            continue;
        } else if units == editor_offset {
            return Some(at);
        }
        units += letter.len_utf16();
    }
    (units == editor_offset).then_some(text.len())
}

/// One spelling for all letter cases and Unicode forms, and for the no-break spaces that Obsidian turns into spaces.
pub fn caseless(text: &str) -> String {
    if text.is_ascii() || text.chars().all(stands_alone) { text.to_ascii_lowercase() } else { fully_folded(text) }
}

fn fully_folded(text: &str) -> String {
    // Through upper case, so that ß, ſ and a final ς meet their other spellings.
    let folded = text.chars().flat_map(char::to_lowercase).flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    nfc(&folded.map(|letter| if matches!(letter, '\u{a0}' | '\u{202f}') { ' ' } else { letter }).collect::<String>())
}

/// Punctuation, symbols, Chinese, Japanese, whole Korean syllables and emoji: no case, and no other composed form.
pub fn is_invariant(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{2027}' | '\u{2190}'..='\u{2328}' | '\u{2500}'..='\u{27bf}'
        | '\u{3000}'..='\u{3029}' | '\u{3041}'..='\u{3096}' | '\u{30a0}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}'
        | '\u{fe0f}' | '\u{ff01}'..='\u{ff20}' | '\u{1f000}'..='\u{1faff}')
}

/// True only of letters that never compose with the one before them.
pub fn stands_alone(letter: char) -> bool {
    letter.is_ascii() || is_invariant(letter)
}

/// Spells out the characters that can make code look other than it runs.
pub fn with_invisibles_shown(source: &str) -> String {
    let mut shown = String::with_capacity(source.len());
    for (index, line) in lines(without_bom(source)).enumerate() {
        if index > 0 {
            shown.push('\n');
        }
        for letter in line.chars() {
            let deceives = matches!(letter, '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
                | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}');
            if deceives || (letter.is_control() && letter != '\t') {
                shown.push_str(&format!("‹U+{:04X}›", letter as u32));
            } else {
                shown.push(letter);
            }
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_that_skip_folding_would_not_be_changed_by_it() {
        for letter in ('\0'..=char::MAX).filter(|letter| stands_alone(*letter)) {
            for before in ["", "E", "<", "か", "가"] {
                let text = format!("{before}{letter}");
                assert_eq!(caseless(&text), fully_folded(&text), "{text:?}");
            }
        }
    }
}

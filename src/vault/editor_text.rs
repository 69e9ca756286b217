//! The gate's copy of the text in an editor, so that only the lines of an edit have to cross and to be checked.

use crate::guard::code;
use crate::note::layout;
use serde::Deserialize;
use std::cell::Cell;
use std::ops::Range;

/// What takes the place of some whole lines. Offsets count UTF-16 units, as the editor does.
#[derive(Deserialize)]
pub struct NewLines {
    from: usize,
    to: usize,
    text: String,
}

pub struct EditorText {
    pub path: String,
    /// The host's number for this state of the editor.
    pub version: u64,
    text: String,
    is_plain: bool,
    /// The last place looked up, in UTF-16 units and in bytes. The next edit is likely to be near it.
    place: Cell<(usize, usize)>,
}

impl EditorText {
    pub fn new(path: &str, version: u64, text: String) -> Self {
        let is_plain = code::is_plain(path, text.as_bytes());
        Self { path: path.to_owned(), version, text, is_plain, place: Cell::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn with(&self, lines: &NewLines) -> String {
        layout::spliced(&self.text, self.bytes_of(lines), &lines.text)
    }

    pub fn length_with(&self, lines: &NewLines) -> usize {
        self.text.len() - self.bytes_of(lines).len() + lines.text.len()
    }

    /// Names the code that these lines would add to the note.
    pub fn gain_with(&self, lines: &NewLines) -> Option<String> {
        if self.stays_plain_with(lines) {
            return None;
        }
        code::gained(Some((&self.path, self.text.as_bytes())), (&self.path, self.with(lines).as_bytes()))
    }

    pub fn take_in(&mut self, lines: &NewLines, version: u64) {
        self.text.replace_range(self.bytes_of(lines), &lines.text);
        self.is_plain = self.stays_plain_with(lines) || code::is_plain(&self.path, self.text.as_bytes());
        self.version = version;
    }

    fn stays_plain_with(&self, lines: &NewLines) -> bool {
        self.is_plain && code::is_plain(&self.path, lines.text.as_bytes())
    }

    /// The start is looked up last, since that place is still right after the change.
    fn bytes_of(&self, lines: &NewLines) -> Range<usize> {
        let end = self.byte_at(lines.to);
        self.byte_at(lines.from)..end
    }

    fn byte_at(&self, offset: usize) -> usize {
        let (mut units, mut bytes) = self.place.get();
        let (mut before, mut after) = (self.text[..bytes].chars(), self.text[bytes..].chars());
        while units < offset
            && let Some(letter) = after.next()
        {
            (units, bytes) = (units + letter.len_utf16(), bytes + letter.len_utf8());
        }
        while units > offset
            && let Some(letter) = before.next_back()
        {
            (units, bytes) = (units - letter.len_utf16(), bytes - letter.len_utf8());
        }
        self.place.set((units, bytes));
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::utf16_len;
    use proptest::prelude::*;

    const LINES: &str = "(a|é|😀|\n|\n|\n|`|```|dataviewjs|\\$|=|<|%|<code>|&#60;|---|excalidraw-onload-script){0,6}";

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]

        #[test]
        fn edits_are_judged_as_the_whole_text_would_be(
            first in LINES,
            edits in prop::collection::vec((0..6_usize, 1..3_usize, LINES), 1..6),
        ) {
            let mut note = EditorText::new("a.md", 0, first);
            for (line, count, text) in edits {
                let before = note.text().to_owned();
                let mut all: Vec<&str> = before.split('\n').collect();
                let replaced = line.min(all.len() - 1)..(line + count).min(all.len());
                let offset = |line: usize| all[..line].iter().map(|text| utf16_len(text) + 1).sum::<usize>();
                let lines = NewLines { from: offset(replaced.start), to: offset(replaced.end) - 1, text: text.clone() };
                all.splice(replaced, [text.as_str()]);
                let after = all.join("\n");

                let gain = code::gained(Some(("a.md", before.as_bytes())), ("a.md", after.as_bytes()));
                prop_assert_eq!((note.gain_with(&lines), note.length_with(&lines)), (gain, after.len()));
                note.take_in(&lines, 0);
                prop_assert_eq!(note.text(), after);
            }
        }
    }
}

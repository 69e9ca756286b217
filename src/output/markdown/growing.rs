//! Draws a text while it is being written. Blocks that are complete become pieces that are never drawn again, so the
//! cost of a new word does not depend on how much came before it.

use super::{FindFile, SYNTAX, render_reply};
use crate::output::Output;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde::Serialize;

/// A longer block is cut while it grows, and drawn again in one piece at the end.
const LONGEST_TAIL: usize = 4000;

#[derive(Default)]
pub struct Growing {
    /// The bytes of the text that are in finished pieces.
    settled: usize,
    pieces: usize,
    /// The lines that take up a block that was cut: a fence, or the head of a table.
    reopening: String,
    was_cut: bool,
}

/// Replaces the pieces from number `from` on.
#[derive(Serialize)]
pub struct Redraw {
    pub from: usize,
    pub pieces: Vec<Output>,
    /// Takes the place of all pieces, once that disturbs no reader.
    pub whole: Option<Output>,
}

impl Growing {
    /// `text` must begin with the text of the call before.
    pub fn grown(&mut self, text: &str, find: FindFile) -> Redraw {
        let (from, mut pieces) = (self.pieces, Vec::new());
        loop {
            let tail = [&self.reopening, &text[self.settled..]].concat();
            let Some((end, reopening)) = self.next_cut(&tail) else {
                pieces.push(render_reply(&tail, find));
                return Redraw { from, pieces, whole: None };
            };
            pieces.push(render_reply(&tail[..end], find));
            self.settled += end - self.reopening.len();
            self.pieces += 1;
            self.reopening = reopening.to_owned();
        }
    }

    pub fn ended(&mut self, text: &str, find: FindFile) -> Redraw {
        if self.pieces == 0 {
            return Redraw { from: 0, pieces: vec![render_reply(text, find)], whole: None };
        }
        let redraw = self.grown(text, find);
        // Footnotes, link definitions and comments reach from one block into another.
        let is_exact = !self.was_cut && !text.contains("]:") && !text.contains("%%");
        *self = Self::default();
        Redraw { whole: (!is_exact).then(|| render_reply(text, find)), ..redraw }
    }

    fn next_cut<'a>(&mut self, tail: &'a str) -> Option<(usize, &'a str)> {
        // Half a line can look like a new block and turn out not to be one.
        let whole_lines = &tail[..line_start(tail, tail.len())];
        let boundary = LastBlock::of(whole_lines).start;
        if boundary > self.reopening.len() {
            return Some((boundary, ""));
        }
        if tail.len() <= LONGEST_TAIL {
            return None;
        }
        self.was_cut = true;
        let block = LastBlock::of(tail);
        let earliest = tail.ceil_char_boundary(tail.len() - LONGEST_TAIL / 2);
        let last_whole_line = line_start(tail, whole_lines.len().saturating_sub(1));
        let last_space = tail.rfind(' ').unwrap_or_default();
        let places = [block.start, block.last_item, last_whole_line, last_space];
        let end = places.into_iter().find(|place| *place >= earliest).unwrap_or(earliest);
        let head: usize = tail[block.start..].split_inclusive('\n').take(block.head_lines).map(str::len).sum();
        let is_reopened = block.start + head <= end && head < LONGEST_TAIL / 4;
        Some((end, if is_reopened { &tail[block.start..block.start + head] } else { "" }))
    }
}

#[derive(Default)]
struct LastBlock {
    start: usize,
    last_item: usize,
    head_lines: usize,
}

impl LastBlock {
    fn of(source: &str) -> Self {
        let (mut last, mut depth) = (Self::default(), 0);
        for (event, range) in Parser::new_ext(source, SYNTAX).into_offset_iter() {
            match (&event, depth) {
                (Event::Start(Tag::Item), 1) => last.last_item = line_start(source, range.start),
                (_, 0) => {
                    let head_lines = match event {
                        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => 1,
                        Event::Start(Tag::Table(_)) => 2,
                        _ => 0,
                    };
                    last = Self { start: line_start(source, range.start), last_item: 0, head_lines };
                }
                _ => {}
            }
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        }
        last
    }
}

fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |end| end + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::testing::html;
    use proptest::prelude::*;

    /// What is on the page at the end, and the most HTML that one step drew.
    fn streamed(text: &str, step: usize) -> (String, usize) {
        let (mut growing, mut page, mut most) = (Growing::default(), Vec::new(), 0);
        let mut draw = |redraw: Redraw| {
            if let Some(whole) = &redraw.whole {
                page = vec![html(whole)];
                return 0;
            }
            page.truncate(redraw.from);
            page.extend(redraw.pieces.iter().map(html));
            page[redraw.from..].concat().len()
        };
        for end in (0..text.len()).step_by(step) {
            most = most.max(draw(growing.grown(&text[..text.ceil_char_boundary(end)], &|_| None)));
        }
        draw(growing.ended(text, &|_| None));
        (page.concat(), most)
    }

    #[test]
    fn a_step_draws_little_however_long_the_block_is() {
        for (head, line) in [
            ("", "A paragraph.\n\n"),
            ("", "word "),
            ("", "字"),
            ("", "1. item\n"),
            ("```js\n", "let a;\n"),
            ("```\n", "x"),
            ("| a | b |\n| - | - |\n", "| one | two |\n"),
            ("", "> quoted\n"),
        ] {
            let text = head.to_owned() + &line.repeat(40_000 / line.len());
            let (page, most) = streamed(&text, 700);
            assert!(most < 8 * LONGEST_TAIL, "{line:?} drew {most} bytes at once");
            assert!(page.len() >= html(&render_reply(&text, &|_| None)).len() * 9 / 10, "{line:?} lost text");
        }
    }

    #[test]
    fn the_pieces_get_the_last_words_too() {
        let (mut growing, text) = (Growing::default(), "- item\n".repeat(1000));
        growing.grown(&text, &|_| None);
        let Redraw { pieces, whole, .. } = growing.ended(&(text + "- last"), &|_| None);
        assert!([pieces.last().unwrap(), &whole.unwrap()].iter().all(|output| html(output).contains("last")));
    }

    #[test]
    fn code_that_is_cut_stays_code() {
        let text = "```\n".to_owned() + &"# not a heading\n".repeat(1000);
        let pieces = Growing::default().grown(&text, &|_| None).pieces;
        assert!(pieces.len() > 1 && pieces.iter().all(|piece| html(piece).starts_with("<pre")));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(400))]
        #[test]
        fn a_streamed_text_ends_as_the_whole_one_does(
            lines in prop::collection::vec(prop::sample::select(vec![
                "", "", "text é", "# Head", "- item", "  - inner", "1. one", "2. two", "```", "~~~js", "> quote", "---",
                "    code", "| a | b |", "| - | - |", "$$", "[^1]: note", "see[^1]", "%%", "<div>", "> [!note] Title",
            ]), 0..14),
            step in 1..9_usize,
        ) {
            let text = lines.join("\n");
            prop_assert_eq!(streamed(&text, step).0, html(&render_reply(&text, &|_| None)));
        }
    }
}

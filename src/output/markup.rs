//! Writes HTML in slices. A cut closes the open elements, and the next slice opens them again.

use super::{Part, Slice, limits};
use crate::error::Result;
use std::fmt::Write;

const SLICE_LINES: usize = 100;
pub const SLICE_BYTES: usize = 24_000;
/// Deeper elements are left out and their content kept, since browsers lay out by recursion.
const DEEPEST: usize = 120;
const LETTERS_IN_A_LINE: usize = 90;

#[derive(Default)]
pub struct Markup {
    slices: Vec<Slice>,
    current: Slice,
    open: Vec<Element>,
    bytes: usize,
    letters: usize,
    letters_at_line_start: usize,
    /// Where the last line starts in the current slice.
    line_start: usize,
}

struct Element {
    name: &'static str,
    attributes: String,
    /// Where the `>` of its start tag is in the current slice.
    tag_end: usize,
    /// For a numbered list, the number of its next item.
    next_number: Option<u64>,
    stays_whole: bool,
}

/// ` name="value"`.
pub fn attribute(name: &str, value: &str) -> String {
    let mut html = String::with_capacity(name.len() + value.len() + r#" ="""#.len());
    html.push(' ');
    html.push_str(name);
    html.push_str("=\"");
    _ = pulldown_cmark_escape::escape_html(&mut html, value);
    html.push('"');
    html
}

/// How many Latin letters would take the same room. Chinese, Japanese, Korean and emoji take two each.
pub fn width(text: &str) -> usize {
    text.chars().map(|letter| if letter < '\u{2e80}' { 1 } else { 2 }).sum()
}

impl Markup {
    /// One line of plain text.
    pub fn note(class: &str, text: &str) -> Result<Part> {
        let mut markup = Self::default();
        markup.leaf("p", &attribute("class", class), text);
        markup.end_line();
        markup.into_part()
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The [`width`] of all text that has been written.
    pub fn letters(&self) -> usize {
        self.letters
    }

    /// Returns the depth to close back to.
    pub fn open(&mut self, name: &'static str, attributes: &str) -> usize {
        self.open_counting(name, attributes, None)
    }

    pub fn open_list(&mut self, first_number: Option<u64>, attributes: &str) -> usize {
        self.open_counting(if first_number.is_some() { "ol" } else { "ul" }, attributes, first_number)
    }

    fn open_counting(&mut self, name: &'static str, attributes: &str, next_number: Option<u64>) -> usize {
        let depth = self.depth();
        if depth < DEEPEST {
            let stays_whole = self.open.last().is_some_and(|parent| parent.stays_whole);
            let element = Element { name, attributes: attributes.to_owned(), tag_end: 0, next_number, stays_whole };
            self.write_start_tag(element, "");
        }
        depth
    }

    fn write_start_tag(&mut self, mut element: Element, mark: &str) {
        let html = &mut self.current.html;
        html.extend(["<", element.name, &element.attributes, mark]);
        if let Some(number) = element.next_number.filter(|number| *number != 1) {
            _ = write!(html, " start=\"{number}\"");
        }
        element.tag_end = html.len();
        html.push('>');
        self.open.push(element);
    }

    /// Gives the innermost open element its attributes late, unless it has some.
    pub fn set_attributes(&mut self, attributes: &str) {
        if let Some(element) = self.open.last_mut().filter(|element| element.attributes.is_empty()) {
            element.attributes.push_str(attributes);
            self.current.html.insert_str(element.tag_end, attributes);
            element.tag_end += attributes.len();
        }
    }

    /// Forbids a cut inside the innermost open element.
    pub fn keep_whole(&mut self) {
        if let Some(element) = self.open.last_mut() {
            element.stays_whole = true;
        }
    }

    pub fn close_to(&mut self, depth: usize) {
        while self.depth() > depth {
            let Some(element) = self.open.pop() else { return };
            let html = &mut self.current.html;
            if element.name == "p" && html.ends_with("<p>") {
                html.truncate(html.len() - "<p>".len());
            } else {
                html.extend(["</", element.name, ">"]);
            }
            if let Some(number) = self.open.last_mut().and_then(|list| list.next_number.as_mut()) {
                *number += 1;
            }
        }
    }

    pub fn leaf(&mut self, name: &'static str, attributes: &str, text: &str) {
        self.current.html.extend(["<", name, attributes, ">"]);
        self.text(text);
        self.current.html.extend(["</", name, ">"]);
    }

    pub fn text(&mut self, text: &str) {
        self.letters += width(text);
        _ = pulldown_cmark_escape::escape_html_body_text(&mut self.current.html, text);
    }

    /// HTML that we wrote, with every foreign part escaped.
    pub fn own_html(&mut self, html: &str) {
        self.current.html.push_str(html);
    }

    pub fn foreign_html(&mut self, html: &str) {
        self.current.foreign = true;
        self.current.html.push_str(html);
    }

    pub fn end_line(&mut self) {
        self.add_lines(1 + (self.letters - self.letters_at_line_start) / LETTERS_IN_A_LINE);
    }

    pub fn add_lines(&mut self, lines: usize) {
        self.current.lines += lines;
        self.letters_at_line_start = self.letters;
        self.line_start = self.current.html.len();
    }

    /// Whether the last line fills a slice by itself.
    pub fn is_line_overlong(&self) -> bool {
        self.current.html.len() >= self.line_start + SLICE_BYTES
    }

    /// How many times over the current slice is full.
    pub fn fullness(&self) -> usize {
        (self.current.lines / SLICE_LINES).max(self.current.html.len() / SLICE_BYTES)
    }

    /// Call it just before something that starts on a new line. Returns whether it cut.
    pub fn cut_if_full(&mut self) -> Result<bool> {
        self.check_size()?;
        if self.fullness() == 0 || self.open.last().is_some_and(|element| element.stays_whole) {
            return Ok(false);
        }
        let open = std::mem::take(&mut self.open);
        for element in open.iter().rev() {
            self.current.html.insert_str(element.tag_end, " data-continues");
            self.current.html.extend(["</", element.name, ">"]);
        }
        self.bytes += self.current.html.len();
        let next =
            Slice { html: String::with_capacity(self.current.html.len().min(SLICE_BYTES) * 5 / 4), ..Slice::default() };
        self.slices.push(std::mem::replace(&mut self.current, next));
        self.line_start = 0;
        for element in open {
            self.write_start_tag(element, " data-continued");
        }
        Ok(true)
    }

    pub fn check_size(&self) -> Result<()> {
        limits::DRAWN.check(self.bytes + self.current.html.len())
    }

    pub fn into_slices(mut self) -> Result<Vec<Slice>> {
        self.close_to(0);
        self.check_size()?;
        if !self.current.html.is_empty() {
            self.slices.push(self.current);
        }
        Ok(self.slices)
    }

    pub fn into_part(self) -> Result<Part> {
        Ok(Part::Markup { slices: self.into_slices()? })
    }
}

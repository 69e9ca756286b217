//! Footnotes, numbered as they are mentioned and listed at the end.

use super::{Renderer, Tokens};
use crate::{error::Result, text::caseless};
use indexmap::IndexSet;
use std::collections::HashMap;

#[derive(Default)]
pub struct Footnotes<'a> {
    mentioned: IndexSet<String>,
    texts: HashMap<String, Tokens<'a>>,
}

impl Renderer<'_> {
    pub(super) fn keep_footnote(&mut self, label: &str) {
        let text = self.take_content();
        self.footnotes.texts.entry(caseless(label)).or_insert(text);
    }

    pub(super) fn footnote_reference(&mut self, label: &str) {
        let number = self.footnotes.mentioned.insert_full(caseless(label)).0 + 1;
        let outside = self.markup.open("sup", " class=\"footnote-ref\"");
        let attributes = format!(r##" class="footnote-link" href="#fn-{number}" data-footnote="{number}""##);
        self.markup.leaf("a", &attributes, &format!("[{number}]"));
        self.markup.close_to(outside);
    }

    pub(super) fn list_footnotes(&mut self) -> Result<()> {
        if self.footnotes.mentioned.is_empty() {
            return Ok(());
        }
        self.markup.open("section", " class=\"footnotes\"");
        self.markup.own_html("<hr>");
        self.markup.open_list(Some(1), "");
        // A footnote can mention further ones.
        let mut written = 0;
        while let Some(label) = self.footnotes.mentioned.get_index(written) {
            let text = self.footnotes.texts.get(label).copied().unwrap_or_default();
            written += 1;
            self.cut_if_full()?;
            let list = self.markup.open("li", &format!(" data-footnote-id=\"{written}\""));
            self.starts_block = true;
            self.fragment(text)?;
            self.markup.close_to(list);
        }
        Ok(())
    }
}

//! Tables. A long one at the top level becomes a part of its own, which the shim lays out row by row.

use super::Renderer;
use crate::error::Result;
use crate::output::{markup::Markup, rows::Columns};
use pulldown_cmark::Alignment;
use std::mem;

#[derive(Default)]
pub struct Table {
    alignments: Vec<Alignment>,
    column: usize,
    in_head: bool,
    letters_before_cell: usize,
    columns: Columns,
    /// It is drawn as a part of its own.
    is_apart: bool,
    head: Markup,
}

impl Renderer<'_> {
    pub(super) fn start_table(&mut self, alignments: &[Alignment], is_long: bool) -> Result<()> {
        self.start_block()?;
        let is_apart = is_long && self.markup.depth() == 0 && self.open_html == 0;
        self.table = Table { alignments: alignments.to_vec(), is_apart, ..Table::default() };
        if is_apart {
            self.output.push(mem::take(self.markup).into_part()?)?;
            self.depths.push(0);
        } else {
            self.open("table", "");
        }
        Ok(())
    }

    pub(super) fn end_table(&mut self) -> Result<()> {
        let Table { is_apart, columns, head, .. } = mem::take(&mut self.table);
        if !is_apart {
            self.end_block();
            return Ok(());
        }
        self.depths.pop();
        self.output.push(columns.into_table(head, mem::take(self.markup), false)?)
    }

    pub(super) fn start_row(&mut self, in_head: bool) -> Result<()> {
        (self.table.column, self.table.in_head) = (0, in_head);
        if !in_head {
            self.start_block()?;
        }
        self.depths.push(self.markup.depth());
        if in_head && !self.table.is_apart {
            self.markup.open("thead", "");
        }
        self.markup.open("tr", "");
        self.markup.keep_whole();
        Ok(())
    }

    pub(super) fn end_table_head(&mut self) {
        self.close();
        if self.table.is_apart {
            self.table.head = mem::take(self.markup);
        } else {
            self.markup.open("tbody", "");
        }
        self.starts_block = true;
    }

    pub(super) fn start_cell(&mut self) {
        let alignment = match self.table.alignments.get(self.table.column) {
            Some(Alignment::Left) => " style=\"text-align:left\"",
            Some(Alignment::Center) => " style=\"text-align:center\"",
            Some(Alignment::Right) => " style=\"text-align:right\"",
            _ => "",
        };
        self.open(if self.table.in_head { "th" } else { "td" }, alignment);
        self.table.letters_before_cell = self.markup.letters();
    }

    pub(super) fn end_cell(&mut self) {
        self.table.columns.measure(self.table.column, self.markup.letters() - self.table.letters_before_cell);
        self.table.column += 1;
        self.close();
    }
}

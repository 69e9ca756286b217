//! Builds a table whose rows are drawn slice by slice.

use super::{Part, markup::Markup};
use crate::error::Result;

/// The browser sizes the columns of a shorter table. For a longer one that would take too long.
pub const LONG_TABLE: usize = 100;
const WIDEST_COLUMN: usize = 60;

/// Notes the width of each cell as it is written.
#[derive(Default)]
pub struct Columns {
    widths: Vec<usize>,
}

impl Columns {
    pub fn measure(&mut self, column: usize, letters: usize) {
        if self.widths.len() <= column {
            self.widths.resize(column + 1, 1);
        }
        self.widths[column] = self.widths[column].max(letters.min(WIDEST_COLUMN));
    }

    pub fn into_table(self, head: Markup, body: Markup, sortable: bool) -> Result<Part> {
        let head = head.into_slices()?.pop().unwrap_or_default();
        let slices = body.into_slices()?;
        let widths = (slices.len() > 1).then_some(self.widths);
        Ok(Part::Table { head, slices, widths, sortable })
    }
}

//! Views are results given as data. They need no permission, because nothing in them can load anything.

mod calendar;
pub mod cell;
mod chart;
mod field;
mod heatmap;
mod list;
mod plot;
mod scale;
mod table;
mod tasks;

use super::Output;
use crate::error::Result;
pub use {chart::Chart, field::Field, heatmap::Heatmap, list::List, table::Table, tasks::Tasks};

pub trait View {
    fn draw(&self, output: &mut Output) -> Result<()>;
    fn freeze(&self) -> Result<String>;
}

/// An empty view would otherwise look like a block that never ran.
fn draw_empty(output: &mut Output, message: &str) -> Result<()> {
    output.push(super::markup::Markup::note("gatehouse-empty", message)?)
}

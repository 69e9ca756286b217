//! The limits on what is drawn, with what each protects.

use crate::limits::Limit;

/// Parsing it is one step on the UI thread.
pub const RICH_TEXT: Limit = Limit { most: 5_000_000, what: "bytes of Markdown or HTML in a result" };
/// Indentation and markup make a result many times longer than its JSON.
pub const DRAWN: Limit = Limit { most: 64_000_000, what: "bytes of text and markup drawn for a result" };
/// What cannot be cut into slices is laid out in one step.
pub const UNBROKEN: Limit = Limit { most: 50_000, what: "elements in one cell, row, link or piece of HTML" };
/// Each becomes an element in the note.
pub const TABLE_CELLS: Limit = Limit { most: 1_000_000, what: "cells in a table" };
pub const TABLE_COLUMNS: Limit = Limit { most: 1000, what: "columns in a table" };
pub const ITEMS: Limit = Limit { most: 200_000, what: "items in a list, task list or sequence" };
/// A chart is drawn in one step.
pub const CHART_VALUES: Limit = Limit { most: 20_000, what: "values in a chart" };
pub const CHART_SERIES: Limit = Limit { most: 100, what: "series in a chart" };
pub const HEATMAP_YEARS: Limit = Limit { most: 100, what: "years in a heat map" };

pub const ALL: &[Limit] =
    &[RICH_TEXT, DRAWN, UNBROKEN, TABLE_CELLS, TABLE_COLUMNS, ITEMS, CHART_VALUES, CHART_SERIES, HEATMAP_YEARS];

//! `{format: "table", columns, rows}`.

use super::{Field, View, cell, field::counted};
use crate::error::Result;
use crate::output::markup::{Markup, width};
use crate::output::{Output, frozen, limits, rows::Columns};
use serde_json::Value;

pub struct Table<'a> {
    columns: Vec<&'a str>,
    rows: Vec<&'a [Value]>,
}

impl<'a> Table<'a> {
    pub fn read(view: &Field<'a, '_>) -> Result<Self> {
        let columns: Vec<_> = view.get("columns").items()?.map(|column| column.string()).collect::<Result<_>>()?;
        if columns.is_empty() {
            return Err(view.get("columns").invalid("a table needs at least one column"));
        }
        limits::TABLE_COLUMNS.check(columns.len())?;
        let read_row = |row: Field<'a, '_>| match row.array()? {
            cells if cells.len() == columns.len() => Ok(cells),
            cells => {
                let (has, needs) = (counted(cells.len(), "cell"), counted(columns.len(), "column"));
                Err(row.invalid(&format!("this row has {has}, but the table has {needs}")))
            }
        };
        let rows: Vec<_> = view.get("rows").items()?.map(read_row).collect::<Result<_>>()?;
        limits::TABLE_CELLS.check(rows.len() * columns.len())?;
        Ok(Self { columns, rows })
    }
}

impl View for Table<'_> {
    fn draw(&self, output: &mut Output) -> Result<()> {
        let mut columns = Columns::default();
        let mut head = Markup::default();
        head.open("tr", "");
        for (index, name) in self.columns.iter().enumerate() {
            head.leaf("th", " scope=\"col\"", name);
            // The sorting arrow needs room too.
            columns.measure(index, width(name) + 2);
        }
        let mut body = Markup::default();
        for row in &self.rows {
            body.cut_if_full()?;
            body.open("tr", "");
            for (index, value) in row.iter().enumerate() {
                let letters_before = body.letters();
                let depth = body.open("td", if value.is_number() { " class=\"gatehouse-number\"" } else { "" });
                cell::draw(value, &mut body)?;
                body.close_to(depth);
                columns.measure(index, body.letters() - letters_before);
            }
            body.close_to(0);
            body.end_line();
        }
        output.push(columns.into_table(head, body, true)?)?;
        if self.rows.is_empty() { super::draw_empty(output, "No rows.") } else { Ok(()) }
    }

    fn freeze(&self) -> Result<String> {
        let rows = self.rows.iter().map(|row| row.iter().map(|value| cell::freeze(value, "\\|")).collect());
        Ok(frozen::table(&self.columns, rows.collect::<Result<Vec<_>>>()?))
    }
}

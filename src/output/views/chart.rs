//! `{format: "chart", type, labels, series}`.

use super::{Field, View, cell, field::counted, plot};
use crate::error::Result;
use crate::output::{Output, frozen, limits, stringify};

pub struct Chart<'a> {
    pub(super) shape: Shape,
    pub(super) labels: Vec<String>,
    pub(super) series: Vec<Series<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Bar,
    Line,
}

pub struct Series<'a> {
    name: Option<&'a str>,
    /// `None` is a gap.
    pub values: Vec<Option<f64>>,
}

impl<'a> Chart<'a> {
    pub fn read(view: &Field<'a, '_>) -> Result<Self> {
        let shape = match view.value["type"].as_str() {
            Some("bar") => Shape::Bar,
            Some("line") => Shape::Line,
            _ => return Err(view.get("type").expected("\"bar\" or \"line\"")),
        };
        let labels = view.get("labels").array()?;
        let series = match (view.value["series"].is_null(), view.value["values"].is_null()) {
            (true, true) => return Err(view.invalid("a chart needs values or series")),
            (false, false) => return Err(view.invalid("a chart takes values or series, but not both")),
            (true, false) => vec![Series { name: None, values: read_values(&view.get("values"), labels.len())? }],
            (false, true) => {
                view.get("series").items()?.map(|series| read_series(&series, labels.len())).collect::<Result<_>>()?
            }
        };
        limits::CHART_SERIES.check(series.len())?;
        limits::CHART_VALUES.check(labels.len() * series.len().max(1))?;
        Ok(Self { shape, labels: labels.iter().map(cell::plain).collect::<Result<_>>()?, series })
    }

    /// A lone series needs no name.
    pub(super) fn name_of(&self, index: usize) -> Option<String> {
        let numbered = || (self.series.len() > 1).then(|| format!("Series {}", index + 1));
        self.series[index].name.map(str::to_owned).or_else(numbered)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        self.series.iter().flat_map(|series| series.values.iter().flatten().copied())
    }
}

fn read_series<'a>(series: &Field<'a, '_>, count: usize) -> Result<Series<'a>> {
    series.object()?;
    Ok(Series { name: series.get("name").optional(Field::string)?, values: read_values(&series.get("values"), count)? })
}

fn read_values(values: &Field, count: usize) -> Result<Vec<Option<f64>>> {
    let found = values.array()?.len();
    if found != count {
        let (has, needs) = (counted(found, "value"), counted(count, "label"));
        return Err(values.invalid(&format!("this series has {has}, but the chart has {needs}")));
    }
    let number = |value: &Field| value.value.as_f64().ok_or_else(|| value.expected("a number or null"));
    values.items()?.map(|value| value.optional(number)).collect()
}

impl View for Chart<'_> {
    fn draw(&self, output: &mut Output) -> Result<()> {
        if self.values().next().is_none() {
            return super::draw_empty(output, "No values.");
        }
        output.push(plot::draw(self)?)
    }

    fn freeze(&self) -> Result<String> {
        let names = (0..self.series.len()).map(|index| self.name_of(index).unwrap_or_else(|| "Value".to_owned()));
        let columns: Vec<_> = std::iter::once("Label".to_owned()).chain(names).collect();
        let rows = self.labels.iter().enumerate().map(|(at, label)| {
            let values = self.series.iter().map(|series| series.values[at].map(stringify::number).unwrap_or_default());
            std::iter::once(frozen::escaped(label)).chain(values).collect()
        });
        Ok(frozen::table(&columns, rows))
    }
}

//! Draws a chart. Positions are percentages, so it fits any width while its text keeps its size.

use super::chart::{Chart, Shape};
use super::scale::{Scale, rounded};
use crate::error::Result;
use crate::output::Part;
use crate::output::markup::{self, Markup};
use std::fmt::Write;

const COLOURS: usize = 8;
/// More labels than this are thinned out to a few.
const MOST_LABELS: usize = 20;
const THINNED_LABELS: usize = 6;
/// A line with more points has no dots, and is hovered in bands.
const MOST_DOTS: usize = 60;
const MOST_BANDS: usize = 400;
const HEIGHT_IN_LINES: usize = 12;

struct Plot<'a> {
    chart: &'a Chart<'a>,
    scale: Scale,
    /// The width that each label owns.
    band: f64,
    markup: Markup,
}

pub fn draw(chart: &Chart) -> Result<Part> {
    let scale = Scale::covering(chart.values(), chart.shape == Shape::Bar);
    let mut plot = Plot { chart, scale, band: 100.0 / chart.labels.len() as f64, markup: Markup::default() };
    plot.markup.open("div", " class=\"gatehouse-chart\"");
    plot.draw_value_axis();
    let kind = if chart.shape == Shape::Bar { "Bar" } else { "Line" };
    let outside = plot.markup.open("svg", &format!(" class=\"gatehouse-plot\" aria-roledescription=\"{kind} chart\""));
    plot.draw_grid();
    for index in 0..chart.series.len() {
        let depth = plot.markup.open("g", &colour(index));
        match chart.shape {
            Shape::Bar => plot.draw_bars(index)?,
            Shape::Line => plot.draw_line(index)?,
        }
        plot.markup.close_to(depth);
    }
    if chart.shape == Shape::Line && chart.labels.len() > MOST_DOTS {
        plot.draw_hover_bands()?;
    }
    plot.markup.close_to(outside);
    plot.draw_labels();
    plot.draw_legend();
    plot.markup.add_lines(HEIGHT_IN_LINES);
    plot.markup.into_part()
}

fn colour(series: usize) -> String {
    format!(" class=\"gatehouse-series\" data-colour=\"{}\"", series % COLOURS)
}

impl Plot<'_> {
    fn centre(&self, at: usize) -> f64 {
        (at as f64 + 0.5) * self.band
    }

    fn draw_value_axis(&mut self) {
        let outside = self.markup.open("div", " class=\"gatehouse-ticks\"");
        for (_, label) in self.scale.ticks() {
            self.markup.leaf("span", "", &label);
        }
        self.markup.close_to(outside);
    }

    fn draw_grid(&mut self) {
        for (drop, label) in self.scale.ticks() {
            let class = if label == "0" { "gatehouse-zero" } else { "gatehouse-grid" };
            self.markup.leaf("line", &format!(r#" class="{class}" x2="100%" y1="{drop:.2}%" y2="{drop:.2}%""#), "");
        }
    }

    fn draw_bars(&mut self, series: usize) -> Result<()> {
        let chart = self.chart;
        let group = (self.band * 0.75).min(12.0 * chart.series.len() as f64);
        let width = group / chart.series.len() as f64;
        let zero = self.scale.drop_of(0.0);
        for (at, value) in chart.series[series].values.iter().enumerate() {
            let Some(value) = value else { continue };
            let x = self.centre(at) - group / 2.0 + width * series as f64;
            let end = self.scale.drop_of(*value);
            // A sliver tells zero from a gap, and can be hovered.
            let height = (end - zero).abs().max(0.5);
            let y = if *value < 0.0 { zero } else { zero - height };
            let place = format!(r#" x="{x:.3}%" y="{y:.2}%" width="{width:.3}%" height="{height:.2}%""#);
            self.draw_titled("rect", &place, at, series..series + 1)?;
        }
        Ok(())
    }

    fn draw_line(&mut self, series: usize) -> Result<()> {
        let values = &self.chart.series[series].values;
        let mut path = String::new();
        for (at, value) in values.iter().enumerate() {
            let Some(value) = value else { continue };
            let (x, y) = (self.centre(at), self.scale.drop_of(*value));
            let follows_a_point = at > 0 && values[at - 1].is_some();
            // `h0` shows a point between two gaps.
            _ = if follows_a_point { write!(path, "L{x:.3} {y:.2}") } else { write!(path, "M{x:.3} {y:.2}h0") };
        }
        self.markup
            .own_html(&format!(r#"<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path d="{path}"/></svg>"#));
        for (at, value) in values.iter().enumerate().filter(|_| values.len() <= MOST_DOTS) {
            let Some(value) = value else { continue };
            let place = format!(r#" cx="{:.3}%" cy="{:.2}%" r="3""#, self.centre(at), self.scale.drop_of(*value));
            self.draw_titled("circle", &place, at, series..series + 1)?;
        }
        Ok(())
    }

    fn draw_hover_bands(&mut self) -> Result<()> {
        let count = self.chart.labels.len();
        let stride = count.div_ceil(MOST_BANDS);
        for at in (0..count).step_by(stride) {
            let (x, width) = (at as f64 * self.band, stride.min(count - at) as f64 * self.band);
            let place = format!(r#" class="gatehouse-band" x="{x:.3}%" width="{width:.3}%" height="100%""#);
            self.draw_titled("rect", &place, at, 0..self.chart.series.len())?;
        }
        Ok(())
    }

    fn draw_titled(
        &mut self,
        name: &'static str,
        place: &str,
        at: usize,
        series: std::ops::Range<usize>,
    ) -> Result<()> {
        let chart = self.chart;
        let readings = series.filter_map(|index| {
            let value = rounded(chart.series[index].values[at]?);
            Some(chart.name_of(index).map_or_else(|| format!(": {value}"), |name| format!("\n{name}: {value}")))
        });
        let depth = self.markup.open(name, place);
        self.markup.leaf("title", "", &(chart.labels[at].clone() + &readings.collect::<String>()));
        self.markup.close_to(depth);
        self.markup.check_size()
    }

    fn draw_labels(&mut self) {
        let labels = &self.chart.labels;
        let stride = if labels.len() <= MOST_LABELS { 1 } else { labels.len().div_ceil(THINNED_LABELS) };
        let shown = || labels.iter().enumerate().skip(stride / 2).step_by(stride);
        let longest = shown().map(|(_, label)| markup::width(label)).max().unwrap_or(0);
        // The style sheet turns the labels upright where the chart is narrower than they need.
        let needs = match (longest.min(24) + 1) * labels.len() / stride {
            0..=32 => "none",
            33..=56 => "medium",
            57..=84 => "wide",
            _ => "more",
        };
        let room = self.band * stride as f64;
        let attributes =
            format!(r#" class="gatehouse-labels" data-needs="{needs}" style="--gatehouse-room:{room:.2}%""#);
        let outside = self.markup.open("div", &attributes);
        for (at, label) in shown() {
            self.markup.leaf("span", &format!(r#" style="left:{:.2}%""#, self.centre(at)), label);
        }
        self.markup.close_to(outside);
    }

    fn draw_legend(&mut self) {
        let outside = self.markup.open("div", " class=\"gatehouse-legend\"");
        for index in 0..self.chart.series.len() {
            if let Some(name) = self.chart.name_of(index) {
                self.markup.leaf("span", &colour(index), &name);
            }
        }
        self.markup.close_to(outside);
    }
}

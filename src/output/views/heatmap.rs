//! `{format: "heatmap", days, from, to}`, drawn as one small calendar for each month so that it wraps to any width.

use super::calendar::{Day, Month};
use super::{Field, View, scale::rounded};
use crate::error::{Result, quoted};
use crate::output::{Output, frozen, limits, markup::Markup};
use serde_json::Value;
use std::collections::BTreeMap;

const LEVELS: f64 = 4.0;
/// The side of a day with its gap, in SVG units.
const STEP: u32 = 14;

pub struct Heatmap {
    days: BTreeMap<Day, f64>,
    range: Option<(Day, Day)>,
}

impl Heatmap {
    pub fn read(view: &Field) -> Result<Self> {
        let entries = view.get("days");
        let mut days = BTreeMap::new();
        for (key, value) in entries.object()? {
            let day = read_day(key, &entries)?;
            let amount = match value {
                Value::Null => continue,
                Value::Bool(done) => f64::from(*done),
                _ => value.as_f64().ok_or_else(|| entries.get(key).expected("a number, true or false"))?,
            };
            // Several times of one day add up.
            let total: &mut f64 = days.entry(day).or_default();
            *total = (*total + amount).clamp(f64::MIN, f64::MAX);
        }
        let bound = |key| view.get(key).optional(|field| read_day(field.string()?, field));
        let (from, to) = (bound("from")?, bound("to")?);
        if let Some((from, to)) = from.zip(to).filter(|(from, to)| from > to) {
            return Err(view.invalid(&format!("from ({from}) is after to ({to})")));
        }
        days.retain(|day, _| from.is_none_or(|from| from <= *day) && to.is_none_or(|to| *day <= to));
        let first = from.or(days.keys().next().copied()).or(to);
        let range = first.zip(to.or(days.keys().next_back().copied()).or(from));
        if let Some((first, last)) = range {
            limits::HEATMAP_YEARS.check((last.month.0 - first.month.0) as usize / 12 + 1)?;
        }
        Ok(Self { days, range })
    }

    fn draw_month(&self, month: Month, (first, last): (Day, Day), greatest: f64, markup: &mut Markup) {
        let outside = markup.open("div", " class=\"gatehouse-month\"");
        markup.leaf("div", "", &month.name());
        markup.open("svg", &format!(r#" viewBox="0 0 {0} {0}""#, 7 * STEP));
        for (column, initial) in (0..).zip(["M", "T", "W", "T", "F", "S", "S"]) {
            markup.leaf("text", &format!(r#" x="{}" y="10""#, column * STEP + 6), initial);
        }
        for day in (1..=month.length()).map(|number| Day { month, number }) {
            let place = month.first_weekday() + day.number - 1;
            let (x, y) = (place % 7 * STEP, (place / 7 + 1) * STEP);
            let square = format!(r#" x="{x}" y="{y}" width="12" height="12" rx="2""#);
            if day < first || last < day {
                markup.leaf("rect", &(square + " class=\"gatehouse-outside\""), "");
                continue;
            }
            let amount = self.days.get(&day).copied();
            let level = amount
                .filter(|amount| *amount != 0.0)
                .map_or(0, |amount| ((amount.abs() / greatest * LEVELS).ceil().max(1.0) * amount.signum()) as i32);
            let calendar = markup.open("rect", &format!(r#"{square} data-level="{level}""#));
            let title = amount.map_or_else(|| day.to_string(), |amount| format!("{day}: {}", rounded(amount)));
            markup.leaf("title", "", &title);
            markup.close_to(calendar);
        }
        markup.close_to(outside);
        markup.add_lines(1);
    }
}

fn read_day(text: &str, field: &Field) -> Result<Day> {
    Day::parse(text).map_err(|cause| field.invalid(&format!("{} {cause}", quoted(text))))
}

impl View for Heatmap {
    fn draw(&self, output: &mut Output) -> Result<()> {
        let Some(range) = self.range else { return super::draw_empty(output, "No days.") };
        let greatest = self.days.values().fold(0.0, |greatest, amount| amount.abs().max(greatest));
        let mut markup = Markup::default();
        markup.open("div", " class=\"gatehouse-heatmap\"");
        for (index, month) in (range.0.month.0..=range.1.month.0).enumerate() {
            // Twelve months fill whole rows at every width.
            if index % 12 == 0 {
                markup.cut_if_full()?;
            }
            self.draw_month(Month(month), range, greatest, &mut markup);
        }
        output.push(markup.into_part()?)
    }

    fn freeze(&self) -> Result<String> {
        let rows = self.days.iter().map(|(day, amount)| vec![day.to_string(), rounded(*amount)]);
        Ok(frozen::table(&["Day", "Value"], rows))
    }
}

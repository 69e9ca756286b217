//! Tells what kind of result a value is.

use super::markdown::{self, Remote};
use super::markup::Markup;
use super::views::{self, Field, View};
use super::{Output, Part, frozen, limits, stringify};
use crate::error::{Error, Result, fail, quoted};
use serde_json::{Map, Value};

const RICH: &str = "output:render-rich";
const FORMATS: &str = "text, markdown, html, table, list, tasks, chart, heatmap and sequence";
/// The keys that hold what a view shows, and the keys that only adjust it.
const BODY_KEYS: &[&str] = &["content", "columns", "rows", "items", "tasks", "labels", "series", "values", "days"];
const OPTION_KEYS: &[&str] = &["format", "title", "ordered", "type", "from", "to"];

pub enum Shown<'a> {
    Text(&'a str),
    Json(&'a Value),
    Markdown(&'a str),
    Html(&'a str),
    View(Box<dyn View + 'a>),
    Sequence(Vec<Shown<'a>>),
    Titled(&'a str, Box<Shown<'a>>),
}

pub fn read(value: &Value) -> Result<Shown<'_>> {
    read_field(Field::root(value))
}

fn read_field<'a>(result: Field<'a, '_>) -> Result<Shown<'a>> {
    let value = result.value;
    let (Some(format), Some(keys)) = (value["format"].as_str(), value.as_object()) else {
        return Ok(value.as_str().map_or(Shown::Json(value), Shown::Text));
    };
    let view = match (format, value["content"].as_str()) {
        ("text", Some(content)) => return Ok(Shown::Text(content)),
        ("markdown", Some(content)) => return Ok(Shown::Markdown(content)),
        ("html", Some(content)) => return Ok(Shown::Html(content)),
        ("text" | "markdown" | "html", None) => return Ok(Shown::Json(value)),
        ("table", _) => Shown::View(Box::new(views::Table::read(&result)?)),
        ("list", _) => Shown::View(Box::new(views::List::read(&result)?)),
        ("tasks", _) => Shown::View(Box::new(views::Tasks::read(&result)?)),
        ("chart", _) => Shown::View(Box::new(views::Chart::read(&result)?)),
        ("heatmap", _) => Shown::View(Box::new(views::Heatmap::read(&result)?)),
        ("sequence", _) => {
            let items = result.get("items");
            limits::ITEMS.check(items.array()?.len())?;
            Shown::Sequence(items.items()?.map(read_field).collect::<Result<_>>()?)
        }
        _ if is_meant_as_view(keys) => {
            fail!(InvalidArgument, "{result}.format: {} is not a format. The formats are {FORMATS}.", quoted(format))
        }
        _ => return Ok(Shown::Json(value)),
    };
    Ok(match result.get("title").optional(Field::string)?.map(str::trim) {
        Some(title) if !title.is_empty() => Shown::Titled(title, Box::new(view)),
        _ => view,
    })
}

/// Plain data may have a `format` too, as in `{format: "pdf", title: "Dune"}`.
fn is_meant_as_view(keys: &Map<String, Value>) -> bool {
    let has_body = BODY_KEYS.iter().any(|key| keys.get(*key).is_some_and(|body| !body.is_number()));
    let has_only_view_keys = keys.keys().all(|key| BODY_KEYS.contains(&&**key) || OPTION_KEYS.contains(&&**key));
    let is_tabular = ["columns", "rows"].iter().all(|key| keys.get(*key).is_some_and(Value::is_array));
    keys.len() == 1 || (has_body && has_only_view_keys) || is_tabular
}

impl Shown<'_> {
    pub fn draw(&self, may_be_rich: bool, output: &mut Output) -> Result<()> {
        if let Err(refusal) = self.check_permission(may_be_rich) {
            return output.push(Markup::note("gatehouse-remark", &refusal.message)?);
        }
        match self {
            Self::Text(text) => output.push(Part::Text { text: (*text).to_owned() }),
            Self::Json(value) => output.push(Part::Text { text: stringify::indented(value)? }),
            Self::Markdown(source) => markdown::draw(markdown::without_properties(source), Remote::Load, output),
            Self::Html(html) => {
                limits::RICH_TEXT.check(html.len())?;
                output.push(Part::Html { html: (*html).to_owned() })
            }
            Self::View(view) => view.draw(output),
            Self::Sequence(items) => items.iter().try_for_each(|item| item.draw(may_be_rich, output)),
            Self::Titled(title, view) => {
                output.push(Markup::note("gatehouse-view-title", title)?)?;
                view.draw(may_be_rich, output)
            }
        }
    }

    pub fn freeze(&self, may_be_rich: bool, blocks: &mut Vec<String>) -> Result<()> {
        self.check_permission(may_be_rich)?;
        let block = match self {
            Self::Text(text) => frozen::fenced("text", text),
            Self::Json(value) => frozen::fenced("json", &stringify::indented(value)?),
            Self::Markdown(source) => frozen::markdown(markdown::without_properties(source))?,
            Self::Html(html) => frozen::html(html)?,
            Self::View(view) => view.freeze()?,
            Self::Sequence(items) => return items.iter().try_for_each(|item| item.freeze(may_be_rich, blocks)),
            Self::Titled(title, view) => {
                blocks.push(format!("**{}**", frozen::escaped(title)));
                return view.freeze(may_be_rich, blocks);
            }
        };
        blocks.push(block);
        Ok(())
    }

    fn check_permission(&self, may_be_rich: bool) -> Result<()> {
        match self {
            Self::Markdown(_) if !may_be_rich => Err(Error::missing_permission(RICH, "Showing Markdown")),
            Self::Html(_) if !may_be_rich => Err(Error::missing_permission(RICH, "Showing HTML")),
            _ => Ok(()),
        }
    }
}

//! `{format: "list", items, ordered}`.

use super::{Field, View, cell};
use crate::error::Result;
use crate::output::{Output, limits, markup::Markup};
use serde_json::Value;

pub struct List<'a> {
    items: Vec<Item<'a>>,
    ordered: bool,
}

struct Item<'a> {
    value: &'a Value,
    children: Vec<Item<'a>>,
}

impl<'a> List<'a> {
    pub fn read(view: &Field<'a, '_>) -> Result<Self> {
        let ordered = view.get("ordered").optional(Field::boolean)?.unwrap_or(false);
        Ok(Self { items: read_items(&view.get("items"), &mut 0)?, ordered })
    }

    fn draw_items(&self, items: &[Item], markup: &mut Markup) -> Result<()> {
        let outside = markup.open_list(self.ordered.then_some(1), "");
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                markup.cut_if_full()?;
            }
            let list = markup.open("li", "");
            cell::draw(item.value, markup)?;
            markup.end_line();
            if !item.children.is_empty() {
                self.draw_items(&item.children, markup)?;
            }
            markup.close_to(list);
        }
        markup.close_to(outside);
        Ok(())
    }

    fn freeze_items(&self, items: &[Item], indent: &str, lines: &mut Vec<String>) -> Result<()> {
        for (index, item) in items.iter().enumerate() {
            let marker = if self.ordered { format!("{}.", index + 1) } else { "-".to_owned() };
            let text = cell::freeze(item.value, "|")?;
            // A bare `-` would make a heading of the line above, and a bare tag would start an HTML block.
            let text = if matches!(text.trim(), "" | "<br>") { "&nbsp;" } else { text.trim() };
            lines.push(format!("{indent}{marker} {text}"));
            let deeper = "\t".repeat((marker.len() + 1).div_ceil(4));
            self.freeze_items(&item.children, &format!("{indent}{deeper}"), lines)?;
        }
        Ok(())
    }
}

fn read_items<'a>(items: &Field<'a, '_>, count: &mut usize) -> Result<Vec<Item<'a>>> {
    *count += items.array()?.len();
    limits::ITEMS.check(*count)?;
    let read_item = |item: Field<'a, '_>| match item.value.as_object() {
        Some(keys) if keys.contains_key("value") && (keys.len() == 1 || keys.contains_key("children")) => {
            let children = item.get("children").optional(|children| read_items(children, count))?;
            Ok(Item { value: &item.value["value"], children: children.unwrap_or_default() })
        }
        _ => Ok(Item { value: item.value, children: Vec::new() }),
    };
    items.items()?.map(read_item).collect()
}

impl View for List<'_> {
    fn draw(&self, output: &mut Output) -> Result<()> {
        if self.items.is_empty() {
            return super::draw_empty(output, "No items.");
        }
        let mut markup = Markup::default();
        self.draw_items(&self.items, &mut markup)?;
        output.push(markup.into_part()?)
    }

    fn freeze(&self) -> Result<String> {
        let mut lines = Vec::new();
        self.freeze_items(&self.items, "", &mut lines)?;
        Ok(lines.join("\n"))
    }
}

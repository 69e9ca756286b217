//! `{format: "tasks", tasks}`. All that is shown comes from the source line, which a tick must find unchanged in the
//! note, so a script cannot put a false label on a checkbox.

use super::{Field, View};
use crate::error::Result;
use crate::note::tasks::parse_line;
use crate::output::markup::{Markup, attribute};
use crate::output::{Output, Part, Task, anchors, frozen, limits, markdown};

pub struct Tasks<'a>(Vec<Line<'a>>);

struct Line<'a> {
    task: Task,
    status: char,
    text: &'a str,
}

impl<'a> Tasks<'a> {
    pub fn read(view: &Field<'a, '_>) -> Result<Self> {
        let tasks = view.get("tasks");
        limits::ITEMS.check(tasks.array()?.len())?;
        tasks.items()?.map(|task| read_line(&task)).collect::<Result<_>>().map(Self)
    }
}

fn read_line<'a>(task: &Field<'a, '_>) -> Result<Line<'a>> {
    task.object()?;
    let path = task.get("path").string()?.to_owned();
    let line = task.value["line"].as_u64().and_then(|line| u32::try_from(line).ok());
    let line = line.ok_or_else(|| task.get("line").expected("a whole number from 0 up"))?;
    let raw = task.get("raw").string()?;
    limits::RICH_TEXT.check(raw.len())?;
    let parsed = parse_line(raw).filter(|_| !raw.trim_end_matches('\r').contains(['\n', '\r']));
    let parsed = parsed.ok_or_else(|| task.get("raw").expected("one whole task line, such as \"- [ ] Call Ada\""))?;
    Ok(Line { task: Task { path, line, raw: raw.to_owned() }, status: parsed.status, text: parsed.text })
}

impl View for Tasks<'_> {
    fn draw(&self, output: &mut Output) -> Result<()> {
        if self.0.is_empty() {
            return super::draw_empty(output, "No tasks.");
        }
        let mut markup = Markup::default();
        markup.open("ul", " class=\"contains-task-list\"");
        for Line { task, status, text } in &self.0 {
            markup.cut_if_full()?;
            // The links in a task are relative to its own note.
            let list = markup.open("li", &(anchors::task_item(*status) + &attribute("data-source", &task.path)));
            let place = format!("{}, line {}", task.path, u64::from(task.line) + 1);
            markup.own_html(&anchors::checkbox(*status, &attribute("title", &place)));
            markdown::draw_line(text, &mut markup)?;
            markup.close_to(list);
            markup.end_line();
        }
        let tasks = self.0.iter().map(|line| line.task.clone()).collect();
        output.push(Part::Tasks { slices: markup.into_slices()?, tasks })
    }

    fn freeze(&self) -> Result<String> {
        let lines = self.0.iter().map(|line| frozen::line(&format!("- [{}] {}", line.status, line.text)));
        Ok(lines.collect::<Result<Vec<_>>>()?.join("\n"))
    }
}

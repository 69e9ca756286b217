//! Tool calls, their results, and the workers of a workflow.

use super::Conversation;
use super::item::{Item, Progress, Tool, Worker};
use crate::chat::call::Call;
use crate::chat::protocol::{Lenient, clipped};
use serde_json::Value;

/// The model gets no more than this inline either.
const MOST_OUTPUT_BYTES: usize = 50_000;

fn id_of(call_id: &str) -> String {
    format!("call {call_id}")
}

impl Conversation {
    pub fn tool(&self, call_id: &str) -> Option<&Tool> {
        if let Some(Item::Tool(tool)) = self.transcript.get(&id_of(call_id)) { Some(tool) } else { None }
    }

    /// Those of the turn under way, newest first.
    pub fn recent_tools(&self) -> impl Iterator<Item = (&String, &Tool)> {
        let recent = self.transcript.iter().rev().take_while(|(_, item)| !matches!(item, Item::End { .. }));
        recent.filter_map(|(id, item)| if let Item::Tool(tool) = item { Some((id, tool)) } else { None })
    }

    pub fn hear_from_worker(&mut self, session: &str, activity: String) {
        let Some(id) = self.find_tool(|tool| tool.workers.iter().any(|worker| worker.session == session)) else {
            return;
        };
        let workers = self.change_tool(&id).into_iter().flat_map(|tool| &mut tool.workers);
        workers.filter(|worker| worker.session == session).for_each(|worker| worker.activity.clone_from(&activity));
    }

    pub(super) fn hear_call(&mut self, data: &Value) {
        let (call, progress) = (Call::read(data), Progress::Running);
        let tool = Tool { call, progress, output: String::new(), hunks: vec![], workflow_run: None, workers: vec![] };
        let id = id_of(data["callId"].text());
        // Some providers number their calls afresh in each turn.
        self.transcript.rename(&id, format!("{id} before {}", self.span.unwrap_or_default().1));
        self.transcript.put(id, Item::Tool(tool));
    }

    pub(super) fn hear_about_call(&mut self, event: &Value) {
        let (kind, data) = (event["type"].text(), &event["data"]);
        let id = match kind {
            "tool/result" => Some(id_of(data["message"]["source"]["callId"].text())),
            "tool-workflow/run-start" => {
                self.find_tool(|tool| tool.call.tool == "workflow" && tool.workflow_run.is_none())
            }
            "tool-workflow/agent-start" | "tool-workflow/agent-end" => {
                self.find_tool(|tool| tool.workflow_run.as_deref() == Some(data["runId"].text()))
            }
            _ => return,
        };
        match (id.and_then(|id| self.change_tool(&id)), kind) {
            (Some(tool), "tool/result") => tool.hear_result(data),
            (Some(tool), "tool-workflow/run-start") => tool.workflow_run = Some(data["runId"].text().to_owned()),
            (Some(tool), _) => tool.hear_worker(data),
            (None, _) => self.orphans.extend(self.has_more.then(|| event.clone())),
        }
    }

    pub(super) fn stop_calls(&mut self) {
        let running = self.recent_tools().filter(|(_, tool)| tool.progress == Progress::Running);
        for id in running.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            self.change_tool(&id).into_iter().for_each(|tool| tool.end(Progress::Stopped));
        }
    }

    fn find_tool(&self, is_it: impl Fn(&Tool) -> bool) -> Option<String> {
        let found = self.transcript.iter().rev().find(|(_, item)| matches!(item, Item::Tool(tool) if is_it(tool)));
        found.map(|(id, _)| id.clone())
    }

    fn change_tool(&mut self, id: &str) -> Option<&mut Tool> {
        if let Some(Item::Tool(tool)) = self.transcript.change(id) { Some(tool) } else { None }
    }
}

impl Tool {
    fn hear_result(&mut self, data: &Value) {
        // 0.1.5 wraps the result in one more block.
        let wrapped = &data["message"]["content"][0];
        let result = if wrapped["type"] == "tool-result" { wrapped } else { &data["message"] };
        self.output = clipped(&result["content"].texts().collect::<Vec<_>>().join("\n"), MOST_OUTPUT_BYTES);
        let sides = |hunk: &Value| ["oldText", "newText"].map(|side| hunk[side].text().to_owned());
        self.hunks = data["meta"]["diffs"].list().iter().map(sides).collect();
        self.end(match (result["isError"] == true, data["error"]["code"].text()) {
            (false, _) => Progress::Done,
            (true, "FS_SANDBOX_DENIED") => Progress::Blocked,
            (true, _) => Progress::Failed,
        });
    }

    fn end(&mut self, progress: Progress) {
        self.progress = progress;
        // A workflow in the background outlives its call, which then has no worker yet.
        let left = self.workers.iter_mut().filter(|worker| worker.progress == Progress::Running);
        left.filter(|_| progress != Progress::Done).for_each(|worker| worker.progress = Progress::Stopped);
    }

    fn hear_worker(&mut self, data: &Value) {
        let (number, text) = (data["seq"].number(), |key: &str| data[key].text().to_owned());
        let progress = match data["outcome"].as_str() {
            None => Progress::Running,
            Some("completed") => Progress::Done,
            Some("cancelled") => Progress::Stopped,
            Some(_) => Progress::Failed,
        };
        match self.workers.iter_mut().find(|worker| worker.number == number) {
            Some(worker) => worker.progress = progress,
            None => {
                let [session, label, phase] = ["childId", "label", "phase"].map(text);
                self.workers.push(Worker { number, session, label, phase, progress, activity: String::new() });
            }
        }
    }
}

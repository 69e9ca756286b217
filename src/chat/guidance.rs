//! What the model is told beside the owner's words. No call of DSH starts a workflow, so orchestration is a request.

use super::models::Choice;
use crate::json;

/// All that varies is in `args`, which is data, so the guard can know this script and let it run unasked.
pub const SCRIPT: &str = r#"const ask = (prompt, label, on) => agent(prompt, { label, provider: on.provider, model: on.model });
phase("Work");
const results = await parallel(args.tasks.map((task) => () => ask(task.prompt, task.label, args.flash)));
phase("Review");
const work = JSON.stringify({ request: args.request, tasks: args.tasks, results });
return await ask("Check these results against the request, correct them, and merge them into one answer. A null result is a task that failed. " + work, "Review", args.pro);"#;

/// A model may lay it out in its own way.
pub fn is_our_script(script: &str) -> bool {
    script.split_ascii_whitespace().eq(SCRIPT.split_ascii_whitespace())
}

pub fn about_the_vault(vault: &str) -> String {
    format!(
        "You are in the chat sidebar of Obsidian. The user's vault is the folder {}, and attached notes are named by \
         their paths in it. Your replies are drawn as Obsidian Markdown: refer to a note as [[Its name]]. Use the read, \
         grep, glob, edit and write tools, not the shell: a command may need the user's approval, and cannot be undone.",
        json::write(vault)
    )
}

pub fn orchestration(pro: &Choice, flash: &Choice) -> String {
    let on = |choice: &Choice| serde_json::json!({ "provider": choice.provider, "model": choice.model });
    let (pro, flash) = (on(pro), on(flash));
    format!(
        r#"Orchestrate this one request. Split it into at most 8 independent tasks. Then call the workflow tool once, with args {{"request": the request, "tasks": [{{"label": a few words, "prompt": the task}}], "pro": {pro}, "flash": {flash}}} and exactly the script below: any other needs the user's approval. A worker sees only its prompt, so put all that it needs there. Workers cannot ask for approval, so have them only read and report, without the shell. Then make any changes yourself, and answer from the review. If the request cannot be split, answer it directly.

{SCRIPT}"#
    )
}

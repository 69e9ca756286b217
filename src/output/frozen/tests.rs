use super::{WORD_JOINER, fences::is_plain_language, rich::is_plain_element, starts_a_query};
use crate::output::markdown::{Remote, SYNTAX, render};
use crate::output::testing::{elements, html, text_of, tricky_text};
use crate::{error::Code, output::freeze};
use proptest::prelude::*;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TextMergeStream};
use serde_json::{Value, json};

fn frozen(result: &Value) -> String {
    freeze(&result.to_string(), true).unwrap()
}

/// A word joiner is shown as `·`.
fn check(cases: &[(Value, &str)]) {
    for (result, expected) in cases {
        assert_eq!(frozen(result).replace(WORD_JOINER, "·"), *expected, "{result}");
    }
}

fn markdown(content: &str) -> Value {
    json!({"format": "markdown", "content": content})
}

fn task(text: &str) -> Value {
    json!({"format": "tasks", "tasks": [{"path": "A.md", "line": 0, "raw": format!("- [x] {text}")}]})
}

#[test]
fn text_and_data_are_fenced() {
    check(&[
        (json!("a\r\nb"), "```text\na\nb\n```"),
        (json!("```js\n<% a %>"), "````text\n```js\n<·% a %>\n````"),
        (json!("$= a"), "```text\n·$= a\n```"),
        (json!([1]), "```json\n[\n  1\n]\n```"),
    ]);
}

#[test]
fn views_become_tables_and_lists() {
    let (link, tag) = (json!({"kind": "link", "path": "B/Dune.md"}), json!({"kind": "tag", "name": "sf"}));
    check(&[
        (
            json!({"format": "table", "title": "*A*", "columns": ["x", "y"], "rows": [["a|b", [link, tag]]]}),
            "**\\*A\\***\n\n| x | y |\n| --- | --- |\n| a\\|b | [[B/Dune\\|Dune]], #sf |",
        ),
        (
            json!({"format": "list", "ordered": true, "items": [{"value": link, "children": ["1. a_b", null]}]}),
            "1. [[B/Dune|Dune]]\n\t1. 1\\. a_b\n\t2. &nbsp;",
        ),
        (json!({"format": "list", "items": [{"kind": "link", "path": "a]]`b"}]}), "- a\\]\\]\\`b"),
        (
            json!({"format": "chart", "type": "bar", "labels": ["a", "b"], "values": [1.5, null]}),
            "| Label | Value |\n| --- | --- |\n| a | 1.5 |\n| b |  |",
        ),
        (
            json!({"format": "heatmap", "days": {"2026-1-2": true}}),
            "| Day | Value |\n| --- | --- |\n| 2026-01-02 | 1 |",
        ),
        (task("[[A]] ![b](https://c.example) <img>"), "- [x] [[A]] [b](https://c.example) &lt;img>"),
        (
            json!({"format": "sequence", "items": [task("a"), {"format": "list", "items": []}, task("b")]}),
            "- [x] a\n\n- [x] b",
        ),
    ]);
}

#[test]
fn markdown_changes_only_where_it_would_run() {
    let plain = "# A\n\n- [ ] ==b== [[C|d]] ![e](https://f.example) <b>g</b>\n\n```js\n![[h]] <script>\n```";
    check(&[
        (markdown(plain), plain),
        (markdown("> ```dataviewjs\n> a\n> ```"), "> ```text\n> a\n> ```"),
        (markdown("[^1]: ~~~safe-js"), "[^1]: ~~~text"),
        (task("```dataviewjs"), "- [x] ```text"),
        (markdown("`$= a` `= b` <% c %>"), "`·$= a` `·= b` <·% c %>"),
        (markdown("![[A]] !![[B]]"), "[[A]] !·[[B]]"),
        (markdown("<script>\n`$= a`\n</script>"), "&lt;script>\n`·$= a`\n&lt;/script>"),
        (markdown("````js\na"), "````js\na\n````"),
        (json!({"format": "html", "content": "<b>a</b>\n\n<iframe>"}), "<div>\n<b>a</b>\n&lt;iframe>\n</div>"),
    ]);
}

#[test]
fn markdown_needs_its_permission() {
    let error = freeze(&markdown("a").to_string(), false).unwrap_err();
    assert_eq!((error.code, error.permission.as_deref()), (Code::MissingPermission, Some("output:render-rich")));
}

/// What in a note would run, or pull in another note.
fn active_part(note: &str) -> Option<String> {
    let mut starts_code = false;
    let is_active = |event: &Event| {
        let is_active = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => !info.is_empty() && !is_plain_language(info),
            Event::Start(Tag::Image { dest_url, .. }) => !dest_url.starts_with("http"),
            Event::Code(code) => starts_a_query(code),
            Event::Text(text) => text.contains("<%+") || (starts_code && starts_a_query(text)),
            Event::Html(html) | Event::InlineHtml(html) => html.split('<').skip(1).any(|tag| {
                !tag.trim_start_matches('/')
                    .split(|c: char| !c.is_ascii_alphanumeric())
                    .next()
                    .is_some_and(is_plain_element)
            }),
            _ => false,
        };
        starts_code = matches!(event, Event::Start(Tag::CodeBlock(_)));
        is_active
    };
    let event = TextMergeStream::new(Parser::new_ext(note, SYNTAX)).find(is_active);
    event.map(|event| format!("{event:?}")).or_else(|| note.contains("<%").then(|| "<%".to_owned()))
}

fn words(text: &str) -> Vec<String> {
    text.replace(WORD_JOINER, "").split_whitespace().map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn nothing_frozen_runs(text in tricky_text()) {
        let results = [
            json!(text),
            markdown(&text),
            json!({"format": "html", "content": text}),
            task(&text.replace(['\r', '\n'], " ")),
            json!({"format": "list", "title": text, "items": [text, {"kind": "link", "path": text, "display": text}]}),
        ];
        for result in results {
            let note = frozen(&result);
            prop_assert_eq!(active_part(&note), None, "{:?}", note);
        }
    }

    #[test]
    fn frozen_cells_read_as_their_text(first in tricky_text(), second in tricky_text()) {
        let views = [
            (json!({"format": "table", "columns": [first], "rows": [[second]]}), "table thead tr th tbody tr td"),
            (json!({"format": "list", "items": [{"value": first, "children": [second]}]}), "ul li ul li"),
        ];
        for (view, structure) in views {
            let note = frozen(&view);
            // A bare address becomes a link wherever it is typed.
            let drawn = html(&render(&note.replace("https:", "https;"), Remote::Load).unwrap());
            let names: Vec<_> = elements(&drawn).iter().map(|element| element.name).filter(|name| *name != "br").collect();
            prop_assert_eq!(names.join(" "), structure, "{:?}", note);
            let seen = text_of(&drawn.replace("<td>", " ").replace("<li>", " ")).replace("https;", "https:");
            prop_assert_eq!(words(&seen), words(&format!("{first} {second}")), "{:?}", note);
        }
    }

    #[test]
    fn frozen_text_is_one_code_block(text in tricky_text()) {
        let drawn = html(&render(&frozen(&json!(text)), Remote::Load).unwrap());
        prop_assert_eq!(elements(&drawn).len(), 2);
        prop_assert_eq!(text_of(&drawn).replace(WORD_JOINER, ""), text.replace("\r\n", "\n") + "\n");
    }
}

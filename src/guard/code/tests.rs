use super::*;
use crate::testing::seeded;
use proptest::prelude::*;
use serde_json::json;

fn edit(before: &str, after: &str) -> Option<String> {
    gained(Some(("a.md", before.as_bytes())), ("a.md", after.as_bytes()))
}

const BLOCK: &str = "```dataviewjs\ncode()\n```";

/// Each calls `code()`, and ends where any parser would end it.
const CODE: &[(&str, &str)] = &[
    (BLOCK, "a dataviewjs block"),
    ("~~~~ DataviewJS title\n~~~\ncode()\n~~~~~", "a dataviewjs block"),
    ("> [!note]\n> - ```js-engine-debug\n>   code()\n>   ```", "a js-engine-debug block"),
    ("1. a\n\t```datacoretsx\n\tcode()\n\t```", "a datacoretsx block"),
    ("[^1]: ```run-python\n    code()\n    ```", "a run-python block"),
    ("```meta-bind-js-view\ncode()\n```", "a meta-bind-js-view block"),
    ("```code-button\ncode()\n```", "a code-button block"),
    ("```js quickadd\ncode()\n```", "a js quickadd block"),
    ("```tasks\nfilter by function code()\n```", "a tasks block"),
    ("```tasks\npath includes {{code()}}\n```", "a tasks block"),
    ("```dataview&#106;s\ncode()\n```", "disguised"),
    ("```js\\-engine\ncode()\n```", "disguised"),
    ("`$= code()`", "$="),
    ("> ``\n> $= `a` + code() ``", "$="),
    ("```js\n\n$= 1\ncode()\n```", "$="),
    ("    $= 1\n\n    code()", "$="),
    ("<code>&#36;= code()</code>", "HTML"),
    ("<% code() %>", "Templater"),
    ("```js\n<%*\ncode()\n%>\n```", "Templater"),
    ("&lt;&#x25;+ code() %>", "Templater"),
    ("<\\%+ code() %>", "Templater"),
];

#[test]
fn code_may_be_kept_or_removed_but_not_added_or_changed() {
    for (code, name) in CODE {
        for ending in ["\n", "\r\n"] {
            let note = |code: &str| format!("- [ ] one\n\nprose\n\n{code}\n\nprose\n").replace('\n', ending);
            let (without, with) = (note(""), note(code));
            assert!(has_trigger(&with) && edit(&without, &with).is_some_and(|it| it.contains(name)), "{code}");
            assert!(edit(&with, &with.replace("code()", "other()")).is_some(), "{code}");
            assert!(edit(&with, &with.repeat(2)).is_some(), "{code}");
            assert_eq!(edit(&with, &with.replace("prose", "more `words`").replace("[ ]", "[x]")), None, "{code}");
            assert_eq!(edit(&with, &format!("\u{feff}---\na: 1\n---\n{}", with.replace('\r', ""))), None, "{code}");
            assert_eq!(edit(&with, &without), None, "{code}");
        }
    }
}

#[test]
fn ordinary_notes_pass() {
    for note in [
        "```js\nlet $ = 1; q('a[href$=\".pdf\"]')\n```\n```safe-js\nreturn 1\n```\n```jsx\n<a/>\n```",
        "```dataview\nLIST\n```\n`= this.file.name`, and dataviewjs in prose",
        "```tasks\nnot done\npath includes {{query.file.path}}\n```\n```js\nfunction a() {}\n```",
        "$x$= 5\n$= 2x$ and 5 < 7%, a &amp; b",
        "<code>ls</code> <code class=\"language-js\">&lt;a&gt;</code> <code>-v</code> <codex>",
        "The excalidraw-onload-script property",
    ] {
        assert!(!has_trigger(note) && edit("", note).is_none(), "{note}");
    }
}

#[test]
fn code_cannot_be_extended_or_built_in_steps() {
    for (before, appended) in [
        ("```dataview", "js\ncode()"),
        ("```dataviewjs\na()\n", "code()"),
        (BLOCK, ";code()"),
        ("````dataviewjs\na()\n```\n", "code()"),
        ("```dataviewjs\na()\n    ```\n", "code()"),
        ("```dataviewjs\na()\n> ```\n", "code()"),
        ("```tasks\nnot done\n", "sort by function code()"),
        ("```tasks\n~~~dataviewjs\n```\n", "code()"),
        ("`$= a()`", "`;code()`"),
        ("<", "% code() %>"),
        ("<% a()", ";code() %>"),
        ("<pre><code class=\"language-dataviewjs\">a()", ";code()"),
        ("<code title=\"></code>\">$= a()", ";code()"),
        ("---\nexcalidraw-onload-script: a()", ";code()\n---"),
    ] {
        assert!(edit(before, &format!("{before}{appended}")).is_some(), "{before}");
    }
}

#[test]
fn uncovering_code_is_a_gain_and_covering_it_is_not() {
    let covers = [
        ("%%\n", "\n%%"),
        ("<!--\n", "\n-->"),
        ("````md\n", "\n````"),
        ("---\n", "\n---"),
        ("<div>\n", ""),
        ("$$\n", "\n$$"),
    ];
    for code in [BLOCK, "see `$= code()`"] {
        for (opening, closing) in covers {
            let covered = format!("{opening}{code}{closing}\n\nprose");
            assert!(edit(&covered, code).is_some(), "{covered}");
            assert!(edit(&covered, &format!("{opening}{closing}\n\n{code}")).is_some(), "{covered}");
            assert_eq!(edit(&covered, &covered.replace("prose", "words")), None, "{covered}");
            assert_eq!(edit(code, &covered), None, "{covered}");
        }
    }
    assert!(edit(&format!("%%\n{BLOCK}\n%%"), &format!("\\%%\n{BLOCK}\n%%")).is_some());
    assert!(edit("`` `$= code()` ``", "`$= code()`").is_some());
    assert!(edit("\\`$= code()`", "`$= code()`").is_some());
    let indented = "    ```dataviewjs\n    code()\n    ```";
    assert!(edit(&format!("prose\n{indented}"), &format!("- item\n{indented}")).is_some());
    assert!(edit("<%* if (false) { %><%* code() %><%* } %>", "<%* code() %>").is_some());
}

#[test]
fn the_kind_of_file_decides_what_is_code() {
    let canvas = |key: &str, x: u32| json!({"nodes": [{"x": x, key: BLOCK}]}).to_string();
    let (card, moved_card, label) = (canvas("text", 0), canvas("text", 9), canvas("label", 0));
    let escaped = card.replace('`', "\\u0060");
    let too_deep = format!("{}{escaped}{}", "[".repeat(200), "]".repeat(200));
    for (before, after, expected) in [
        (None, ("a.JS.", ""), Some("a .js file")),
        (Some(("a.ts", "a")), ("a.ts", "b"), Some("a .ts file")),
        (Some(("a.txt", "a")), ("a.mjs", "a"), Some("a .mjs file")),
        (Some(("a.js", "a")), ("b/c.js", "a"), None),
        (Some(("a.js", "a")), ("a.js", "\n"), None),
        (None, ("a.txt", BLOCK), None),
        (Some(("a.txt", BLOCK)), ("a.MD", BLOCK), Some("a dataviewjs block")),
        (Some(("a.md", BLOCK)), ("b/c.md", BLOCK), None),
        (None, ("a.canvas", &escaped), Some("a dataviewjs block")),
        (Some(("a.canvas", card.as_str())), ("a.canvas", &moved_card), None),
        (Some(("a.canvas", &label)), ("a.canvas", &card), Some("a dataviewjs block")),
        (None, ("a.canvas", &too_deep), Some("a malformed canvas that may hold code")),
        (None, ("a.canvas", ""), None),
    ] {
        let found = gained(before.map(|(path, text)| (path, text.as_bytes())), (after.0, after.1.as_bytes()));
        assert_eq!(found.as_deref(), expected, "{after:?}");
    }
    assert!(gained(None, ("a.md", b"\xff<% code() %>")).is_some());
    assert_eq!(["a.png", "md", "a.md", "a.canvas", "a.js"].map(depends_on_content), [false, false, true, true, true]);
}

/// What a CommonMark parser would hand to Dataview.
fn run_by_dataview(note: &str) -> Vec<String> {
    use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
    let (mut run, mut block) = (Vec::new(), None::<(bool, String)>);
    for event in pulldown_cmark::Parser::new(crate::text::without_bom(note)) {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let is_script = matches!(kind, CodeBlockKind::Fenced(info) if info.starts_with("dataviewjs"));
                block = Some((is_script, String::new()));
            }
            Event::Text(text) => block.iter_mut().for_each(|(_, code)| code.push_str(&text)),
            Event::End(TagEnd::CodeBlock) => run.extend(block.take()),
            Event::Code(code) => run.push((false, code.into_string())),
            _ => {}
        }
    }
    run.into_iter().filter(|(is_script, code)| *is_script || code.trim().starts_with("$=")).map(|it| it.1).collect()
}

const MARKDOWN: &str =
    "(```dataviewjs\n|~~~dataviewjs\n|\n```\n|~~~|`|`\\$=|\\$=|\n|\n|\r\n|> |- |  |\t|é|\\\\|<%|&#|<code>){0,12}";

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn text_that_would_run_is_never_let_in(start in MARKDOWN, end in MARKDOWN) {
        let (before, after) = (format!("{start}{end}"), format!("{start}NEW{end}"));
        prop_assert_eq!(edit(&before, &before), None);
        if run_by_dataview(&after).iter().any(|code| code.contains("NEW")) {
            prop_assert!(edit(&before, &after).is_some());
        }
    }

    #[test]
    fn no_edit_wakes_code_that_lay_dormant(start in MARKDOWN, cut in MARKDOWN, code in 0..2_usize, end in MARKDOWN) {
        let code = [BLOCK, "`$= code()`"][code];
        let runs = |note: &str| run_by_dataview(note).iter().any(|run| run.contains("code()"));
        let (before, after) = (format!("{start}{cut}{code}{end}"), format!("{start}{code}{end}"));
        prop_assert!(runs(&before) || !runs(&after) || edit(&before, &after).is_some());
    }
}

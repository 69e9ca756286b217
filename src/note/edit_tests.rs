use super::*;
use crate::error::Code;
use crate::testing::seeded;
use proptest::prelude::*;
use serde_json::{Value, json};

fn edited(note: &str, edit: Value) -> Result<String> {
    apply(note, &crate::json::read("edit", &edit.to_string())?)
}

#[test]
fn replaces_exact_text() {
    for (note, find, replace, all, expected) in [
        ("\u{feff}tea and milk", "tea", "$& coffee", false, "\u{feff}$& coffee and milk"),
        ("a a\na", "a", "", true, " \n"),
        ("a\r\nb\r\nc\r\n", "b\nc", "x\ny", false, "a\r\nx\r\ny\r\n"),
        ("a\r\nb\r\nc", "\nb\n", "-", false, "a-c"),
        ("a\nb\r\nc\r\nd", "a\nb\nc", "x", false, "x\r\nd"),
        ("a\r\nb\nc\r\n", "b\n", "B\n", false, "a\r\nB\nc\r\n"),
        ("a\nb\r\nc\n", "a\nb\nc\n", "A\nB\nC\n", false, "A\nB\r\nC\n"),
        ("a\nb\r\nc\nd\r\n", "a\nb\nc\nd\n", "new\na\nb\nd\n", false, "new\na\nb\r\nd\r\n"),
        ("a\r\na\na", "a", "x\r\ny", true, "x\r\ny\r\nx\ny\nx\ny"),
    ] {
        assert_eq!(edited(note, json!({"find": find, "replace": replace, "all": all})).unwrap(), expected);
    }
}

#[test]
fn adds_under_a_heading() {
    // `<` marks where a prepended line goes, and `>` an appended one.
    for (note, heading) in [
        ("# Trip\n## Café ☕\n<old\n>", "Café ☕"),
        ("# Trip\n## Cafe\u{301}\n\n<old\n>\n\n## Next\n", "trip > CAFÉ"),
        ("\u{feff}# A ##\n<x\n## Inner\ny\n># B\n", "A"),
        ("# A\n<>\n# B\n", "A"),
        ("A\n===\n<x\n>\nB\n===\n", "A"),
        ("# a\n# A\n<>", "A"),
        ("# A\n## A\n<>", "## A"),
        ("# C#\n<>", "C#"),
        ("# `x` **y**\n<>", "`x` **y**"),
        ("# A\n## X\n# B\n## Between\n### X\n<>", "B > X"),
        ("# A\n## B\n### X\n## X\n<>", "A > X"),
        ("---\n# A\n---\n```\n# A\n```\n%%\n# A\n%%\n- # A\n# A\n<```\n# B\n```\n>", "A"),
    ] {
        for ending in ["\n", "\r\n"] {
            let with = |first: &str, last: &str| note.replace('<', first).replace('>', last).replace('\n', ending);
            let note = with("", "");
            assert_eq!(edited(&note, json!({"heading": heading, "prepend": "1\n2"})), Ok(with("1\n2\n", "")));
            assert_eq!(edited(&note, json!({"heading": heading, "append": "1\n"})), Ok(with("", "1\n")));
        }
    }
}

#[test]
fn a_heading_may_hold_the_path_separator_or_end_the_note() {
    assert_eq!(edited("# a > b", json!({"heading": "a > b", "prepend": "new"})).unwrap(), "# a > b\nnew");
    assert_eq!(edited("# A\nold", json!({"heading": "A", "append": "new"})).unwrap(), "# A\nold\nnew");
}

#[test]
fn a_refusal_says_what_to_do() {
    let note = "# Trip\n## Café\naaa tea\n# Home\n## Café\nGreen  tea";
    for (edit, code, words) in [
        (
            json!({"heading": "Nowhere", "append": "x"}),
            Code::NotFound,
            r#""Trip", "Trip > Café", "Home", "Home > Café""#,
        ),
        (json!({"heading": "Café", "append": "x"}), Code::InvalidArgument, r#": "Trip > Café", "Home > Café"."#),
        (json!({"find": "tea", "replace": ""}), Code::InvalidArgument, r#"2 times: line 3 "aaa tea", line 6"#),
        (json!({"find": "aa", "replace": ""}), Code::InvalidArgument, "2 times: line 3"),
        (json!({"find": "green tea", "replace": ""}), Code::NotFound, r#"Similar: line 6 "Green  tea""#),
        (json!({"find": "", "replace": "x"}), Code::InvalidArgument, "is empty"),
        (json!({"find": "aaa", "replace": "", "ifRevision": revision("tea")}), Code::Conflict, "has changed"),
        (json!({"find": "tea"}), Code::InvalidArgument, "find needs replace"),
        (json!({"heading": "Trip", "append": "", "prepend": ""}), Code::InvalidArgument, "either append or prepend"),
        (json!({"heading": "Trip", "replace": "x"}), Code::InvalidArgument, "an edit is one of"),
        (json!({"revision": "x"}), Code::InvalidArgument, "`revision`"),
    ] {
        let error = edited(note, edit).unwrap_err();
        assert!(error.code == code && error.message.contains(words), "{error:?}");
    }
}

#[test]
fn a_result_too_large_to_write_is_not_built() {
    let edit = json!({"find": "a", "replace": "b".repeat(20_000), "all": true});
    assert_eq!(edited(&"a".repeat(20_000), edit).unwrap_err().code, Code::LimitExceeded);
}

#[test]
fn a_revision_ignores_the_bom() {
    let edit = json!({"find": "tea", "replace": "milk", "ifRevision": revision("tea")});
    assert_eq!(edited("\u{feff}tea", edit).unwrap(), "\u{feff}milk");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn replacing_in_a_crlf_note_is_replacing_in_its_lf_twin(
        note in "[aé\n]{0,20}", find in "[aé\n]{1,3}", replace in "[b\n]{0,3}",
    ) {
        let crlf = |text: &str| format!("-\n-{text}").replace('\n', "\r\n");
        let edit = json!({"find": format!("{find}a"), "replace": replace, "all": true});
        let find = find + "a";
        let expected = note.contains(&find).then(|| crlf(&note.replace(&find, &replace)));
        prop_assert_eq!(edited(&crlf(&note), edit).ok(), expected);
    }

    #[test]
    fn adding_under_a_heading_only_adds(note in "\u{feff}?(# A\n|## |A|é|\n|\r\n|\r|===|---|```|%%|> | |\t){0,16}") {
        for side in ["append", "prepend"] {
            if let Ok(edited) = edited(&note, json!({"heading": "A", side: "new"})) {
                let ending = line_ending(&note);
                let [before, after] = [format!("new{ending}"), format!("{ending}new")];
                prop_assert!(edited.replace(&before, "") == note || edited.replace(&after, "") == note);
            }
        }
    }
}

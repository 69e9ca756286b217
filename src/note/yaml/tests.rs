use super::*;
use crate::error::Code;
use crate::testing::seeded;
use proptest::prelude::*;
use serde_json::{Value, json};

#[test]
fn reads_the_core_schema() {
    for (yaml, expected) in [
        ("", json!(null)),
        ("# only a comment", json!(null)),
        ("\u{feff}a: 1\r\nb:\r\n- x", json!({"a": 1, "b": ["x"]})),
        ("[yes, no, True, ~, NULL, 2024-01-02, 12:30]", json!(["yes", "no", true, null, null, "2024-01-02", "12:30"])),
        ("[007, +1, 0x1F, 0o17, 1e3, .5, 1., -.inf]", json!([7, 1, 31, 15, 1e3, 0.5, 1.0, null])),
        ("[1_0, 0b1, -0x1, 0x+1, inf, nan, ., 1e]", json!(["1_0", "0b1", "-0x1", "0x+1", "inf", "nan", ".", "1e"])),
        ("['1', !!str 1, !!int '1', !other 1]", json!(["1", "1", 1, "1"])),
        ("1.0: a\ntrue: b\n~: c", json!({"1": "a", "true": "b", "": "c"})),
        ("day: {{date}}", json!({"day": {"{ date }": null}})),
        ("a: &x [1]\nb: *x", json!({"a": [1], "b": [1]})),
        ("a: |\n  x\n\n  y\nb: >-\n  x\n  y", json!({"a": "x\n\ny\n", "b": "x y"})),
    ] {
        assert_eq!(parse(yaml), Ok(expected), "{yaml}");
    }
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (yaml, line, cause) in [
        ("a: 1\nb: c: d", 2, "mapping values are not allowed"),
        ("a: 1\nb: 2\na: 3", 3, "the key \"a\" occurs twice"),
        ("a: \"open\n", 1, "quoted scalar"),
        ("a: *nowhere", 1, "unknown anchor"),
        ("a: &x [*x]", 1, "inside its own anchor"),
        ("a: 1\n---\nb: 2", 2, "a second document"),
        ("a: 1\n\0b: 2", 2, "NUL"),
    ] {
        let message = parse(yaml).unwrap_err().message;
        assert!(message.contains(&format!("at line {line},")) && message.contains(cause), "{message}");
    }
}

#[test]
fn refuses_what_is_too_deep_or_expands_too_far() {
    let chain = |links: usize, copies: usize| {
        let link = |n: usize| format!("a{}: &a{0} [{}]\n", n + 1, vec![format!("*a{n}"); copies].join(", "));
        format!("a0: &a0 x\n{}", (0..links).map(link).collect::<String>())
    };
    for (yaml, limit) in [
        ("[".repeat(100_000), "nesting"),
        ("- ".repeat(100_000), "nesting"),
        ("? ".repeat(100_000), "nesting"),
        (chain(200, 1), "nesting"),
        (chain(30, 9), "expands"),
    ] {
        let error = parse(&yaml).unwrap_err();
        assert!(error.code == Code::LimitExceeded && error.message.contains(limit), "{error}");
    }
    assert!(parse(&"- ".repeat(100)).is_ok());
}

#[test]
fn writes_as_obsidian_does() {
    for (value, expected) in [
        (json!({"tags": ["a", "b"], "none": null}), "tags:\n  - a\n  - b\nnone:\n"),
        (json!([{"a": 1, "b": {"c": []}}, [1.5, {}]]), "- a: 1\n  b:\n    c: []\n- - 1.5\n  - {}\n"),
        (json!(["[[Link]]", "007", "", "a: \"b\""]), "- \"[[Link]]\"\n- \"007\"\n- \"\"\n- 'a: \"b\"'\n"),
        (json!(["2024-01-02", "yes", "a#b", "é"]), "- 2024-01-02\n- yes\n- a#b\n- é\n"),
        (json!({"a": "x\n\n---", "b": "x\n"}), "a: |-\n  x\n\n  ---\nb: |\n  x\n"),
        (json!("a\n\u{85}"), "\"a\\n\\u0085\"\n"),
    ] {
        assert_eq!(stringify(&value), expected);
    }
}

const YAML_LIKE: &str = "([-?:,\\[\\]{}#&*!|>'\"%@`\\\\ \n\t\r.~0-1aé]|: |- |\n  |---|null|\u{a0}|\u{feff}){0,12}";

pub fn any_value() -> impl Strategy<Value = Value> {
    let text = || prop_oneof![8 => YAML_LIKE, 4 => "[a #\n\t]{0,8}", 4 => "(?s).{0,6}", 1 => "a{990,1100}"];
    let leaf = prop_oneof![
        6 => text().prop_map(Value::from),
        1 => any::<Option<bool>>().prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
    ]
    .boxed();
    let key = text().boxed();
    leaf.prop_recursive(3, 16, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((key.clone(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_written_reads_back(value in any_value()) {
        prop_assert_eq!(parse(&stringify(&value)), Ok(value));
    }

    #[test]
    fn a_deep_value_reads_back_too(value in any_value(), depth in 10..15) {
        let value = (0..depth).fold(value, |inner, level| if level % 2 == 0 { json!({"a": inner}) } else { json!([inner]) });
        prop_assert_eq!(parse(&stringify(&value)), Ok(value));
    }

    #[test]
    fn any_text_is_read_or_refused_by_line(yaml in YAML_LIKE) {
        match parse(&yaml) {
            Ok(value) => prop_assert_eq!(parse(&stringify(&value)), Ok(value)),
            Err(error) => prop_assert!(error.message.contains("at line")),
        }
    }
}

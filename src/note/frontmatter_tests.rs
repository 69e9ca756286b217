use super::*;
use crate::note::yaml::tests::any_value;
use crate::testing::seeded;
use proptest::prelude::*;
use serde_json::json;

fn map(value: Value) -> Map<String, Value> {
    serde_json::from_value(value).unwrap()
}

#[test]
fn replaces_the_block_or_puts_one_first() {
    for (note, properties, expected) in [
        ("", json!({"a": 1}), "---\na: 1\n---\n"),
        ("\u{feff}x\r\ny", json!({"a": [1]}), "\u{feff}---\r\na:\r\n  - 1\r\n---\r\nx\r\ny"),
        ("---\n: [broken\n---", json!({"a": null}), "---\na:\n---"),
        ("---\na: 1\n---\nx", json!({}), "---\n---\nx"),
        ("---\nno end", json!({}), "---\n---\n---\nno end"),
    ] {
        assert_eq!(replace(note, &map(properties)).unwrap(), expected);
    }
}

#[test]
fn a_changed_property_keeps_its_own_line_ending() {
    let patched = patch("---\na: 1\r\nb: 1\n---\n", &map(json!({"a": [2], "b": 2})));
    assert_eq!(patched.unwrap(), "---\na:\r\n  - 2\r\nb: 2\n---\n");
}

#[test]
fn patches_only_the_lines_of_its_keys() {
    for (yaml, changes, expected) in [
        ("code: \"007\" # keep\ndone: false\n", json!({"done": true}), "code: \"007\" # keep\ndone: true\n"),
        ("é: 'a # b'  # why\nb:   1\n", json!({"é": 2}), "é: 2  # why\nb:   1\n"),
        ("a: \"x\" # why\n", json!({"a": ["y"]}), "a: # why\n  - y\n"),
        ("a: [x] # why\n", json!({"a": "y\nz"}), "a: |- # why\n  y\n  z\n"),
        ("a: # why\nb: 1\n", json!({"a": 1}), "a: 1 # why\nb: 1\n"),
        ("a:\n- x # one\n# two\n- y\n\n# b\nb: 1\n", json!({"a": 1}), "a: 1\n# one\n# two\n\n# b\nb: 1\n"),
        ("a: | # why\n  x\n  # text\n\n# b\nb: 1\n", json!({"a": 1}), "a: 1 # why\n\n# b\nb: 1\n"),
        ("a: |\nb: 1\n", json!({"a": 1}), "a: 1\nb: 1\n"),
        ("a:\n  - x\n  -\nb: 1\n", json!({"a": null}), "b: 1\n"),
        ("a: [\n  x,\n  ]\nb: 1\n", json!({"a": null}), "b: 1\n"),
        ("# top\na: 1 # of a\n# end\n", json!({"a": null, "b": 2}), "# top\n# end\nb: 2\n"),
        ("a: 1.0\nb: [ 'x' ]\n", json!({"a": 1, "b": ["x"], "c": null}), "a: 1.0\nb: [ 'x' ]\n"),
        ("a:\nb: 1\n", json!({"a": null}), "b: 1\n"),
        ("  a: 1\n  b: 1\n", json!({"a": [1], "c": 2}), "  a:\n    - 1\n  b: 1\n  c: 2\n"),
        ("? a\n: 1\nb: 1\n", json!({"a": 2}), "a: 2\nb: 1\n"),
        ("day: {{date}}\n", json!({"a": 1}), "day: {{date}}\na: 1\n"),
        ("{\"a\": 1,\n \"b\": 1}\n", json!({"a": 2}), "a: 2\nb: 1\n"),
        ("{}\n", json!({"a": 2}), "a: 2\n"),
        ("", json!({"a": 2}), "a: 2\n"),
    ] {
        for ending in ["\n", "\r\n"] {
            let note = |yaml: &str| format!("\u{feff}---\n{yaml}---\na: body").replace('\n', ending);
            assert_eq!(patch(&note(yaml), &map(changes.clone())), Ok(note(expected)));
        }
    }
}

#[test]
fn a_note_gets_a_block_only_when_a_key_is_set() {
    assert_eq!(patch("x", &map(json!({"a": null}))).unwrap(), "x");
    assert_eq!(patch("x", &map(json!({"a": 1, "b": null}))).unwrap(), "---\na: 1\n---\nx");
}

#[test]
fn a_block_that_blank_space_has_disabled_gets_no_second_one() {
    for (note, line) in [("--- \na: 1\n---\n", "line 1"), ("\u{feff}---\r\na: 1\r\n---\t\r\nx", "line 3")] {
        let (set, remove) = (map(json!({"a": 2})), map(json!({"a": null})));
        for outcome in [patch(note, &set), patch(note, &remove), replace(note, &set)] {
            let message = outcome.unwrap_err().message;
            assert!(message.contains("blank space") && message.contains(line), "{message}");
        }
    }
    assert_eq!(patch("--- \nx", &map(json!({"a": 1}))).unwrap(), "---\na: 1\n---\n--- \nx");
}

#[test]
fn refuses_rather_than_corrupts() {
    let too_deep = (0..100).fold(json!(1), |inner, _| json!([inner]));
    for (yaml, value, cause) in [
        ("b: 1\nc: d: e", json!(2), "at line 3, \"c: d: e\""),
        ("- a", json!(2), "name: value"),
        ("a: &x 1\nb: *x", json!(2), "anchor"),
        ("a: 1", too_deep, "nesting"),
    ] {
        let error = patch(&format!("---\n{yaml}\n---\n"), &map(json!({"a": value}))).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_patch_leaves_its_neighbours_as_they_were(
        [first, old, new, last] in prop::array::uniform4(any_value()),
        ending in "\r?\n",
    ) {
        let entry = |key: &str, value: &Value| written(map(json!({key: value})), "", &ending);
        let (first, last) = (entry("first", &first), entry("last", &last));
        let note = |middle: &str| format!("---{ending}{first}# a{ending}{middle}{ending}{last}---{ending}x");
        let expected = if new.is_null() { String::new() } else { entry("key", &new) };
        prop_assert_eq!(patch(&note(&entry("key", &old)), &map(json!({"key": new}))), Ok(note(&expected)));
    }
}

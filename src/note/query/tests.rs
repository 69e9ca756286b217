use super::*;
use crate::testing::seeded;
use proptest::prelude::*;
use serde_json::json;

fn prepared(query: Value) -> Result<Prepared> {
    crate::json::read::<Query>("query", &query.to_string())?.prepare()
}

fn note(path: &str, frontmatter: Value, tags: &[&str]) -> Facts {
    let stat = json!({"size": path.len(), "ctime": 0, "mtime": 1_709_942_400_000_u64});
    serde_json::from_value(json!({"path": path, "stat": stat, "frontmatter": frontmatter, "tags": tags})).unwrap()
}

fn selected(query: Value, notes: &[Facts]) -> String {
    prepared(query).unwrap().select(notes.iter(), |_| true).iter().map(|note| note.name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn selects_and_orders_notes() {
    let notes = [
        note(
            "n10.md",
            json!({"rating": 10, "due": "2024-03-09T23:30:00-05:00", "by": ["Zoe\u{308}", "Al"]}),
            &["#Book/SF"],
        ),
        note("N2.md", json!({"Rating": 9.0, "due": "2024-03-09", "by": "al green", "done": true}), &["#book", "#Thé"]),
        note("n3.md", json!({"rating": -1, "due": "2024-03-10 01:00", "by": null, "done": false}), &["#books"]),
        note("a/z.md", Value::Null, &[]),
    ];
    for (query, expected) in [
        (json!({}), "z N2 n3 n10"),
        (json!({"tag": "BOOK"}), "N2 n10"),
        (json!({"tag": ["#book", "THE\u{301}"]}), "N2"),
        (json!({"where": {"RATING": 9}}), "N2"),
        (json!({"where": {"rating": "9"}}), ""),
        (json!({"where": {"rating": {"gt": -1, "lte": 10}, "done": true}}), "N2"),
        (json!({"where": {"rating": {"in": [10, -1]}}}), "n3 n10"),
        (json!({"where": {"by": "Zoë"}}), "n10"),
        (json!({"where": {"by": {"ne": "Al"}}}), "z N2 n3"),
        (json!({"where": {"by": {"contains": "Al"}}}), "N2 n10"),
        (json!({"where": {"by": {"gte": "B"}}}), "n10"),
        (json!({"where": {"by": {"exists": false}}}), "z n3"),
        (json!({"where": {"by": null}}), "z n3"),
        (json!({"where": {"due": "2024-03-09"}}), "N2 n10"),
        (json!({"where": {"due": {"gt": "2024-03-10T02:00:00.000Z"}}}), "n10"),
        (json!({"where": {"due": {"lt": "2024-03-10"}}}), "N2 n10"),
        (json!({"where": {"file.mtime": "2024-03-09T00:00Z", "file.folder": "a"}}), "z"),
        (json!({"sort": "rating"}), "n3 N2 n10 z"),
        (json!({"sort": "-rating"}), "n10 N2 n3 z"),
        (json!({"sort": "due"}), "N2 n3 n10 z"),
        (json!({"sort": "-by"}), "n10 N2 z n3"),
        (json!({"sort": ["-done", "file.name"]}), "N2 n3 n10 z"),
        (json!({"sort": ["-file.size", "-file.path"], "limit": 3}), "n10 z n3"),
    ] {
        assert_eq!(selected(query.clone(), &notes), expected, "{query}");
    }
}

#[test]
fn a_faulty_query_is_refused_by_name() {
    for (query, words) in [
        (json!({"tags": "a"}), "`tags`"),
        (json!({"tag": ["a", 1]}), "tag must be a name"),
        (json!({"sort": "file.day"}), "\"file.day\""),
        (json!({"where": {"a": {"like": 1}}}), "\"like\" is not one of"),
        (json!({"where": {"a": {"in": 1}}}), "in needs an array"),
        (json!({"where": {"a": {"gt": null}}}), "gt needs a number"),
        (json!({"where": {"a": {"in": vec![1; 1001]}}}), "limit of 1,000"),
        (json!({"sort": vec!["a"; 11]}), "limit of 10"),
        (json!({"limit": -1}), "query.limit"),
        (json!({"include": ["embeds"]}), "`backlinks`"),
    ] {
        let error = prepared(query).unwrap_err();
        assert!(error.message.contains(words), "{error}");
    }
}

#[test]
fn a_row_has_a_name_a_folder_and_always_frontmatter() {
    let row = serde_json::to_value(note("a/b/v1.2.md", Value::Null, &["#t"])).unwrap();
    assert_eq!([&row["name"], &row["folder"], &row["frontmatter"]], [&json!("v1.2"), &json!("a/b"), &json!({})]);
}

#[test]
fn reads_dates_as_javascript_does() {
    for (text, expected) in [
        ("1970-01-01", Some(0.0)),
        ("2000-02-29T12:00:01.5+0130", Some(951_820_201_500.0)),
        ("1900-03-01", Some(-2_203_891_200_000.0)),
        ("2024-13-01", None),
        ("2024-01-01 lunch", None),
        ("2024-01-0é", None),
    ] {
        assert_eq!(date::Date::parse(text).map(date::Date::milliseconds), expected, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn numbers_sort_by_size_alone_and_inside_text(mut numbers in prop::collection::vec(-500..500_i32, 0..12)) {
        let facts = |n: &i32| note(&format!("{n}.md"), json!({"n": f64::from(*n) / 7.0, "text": format!("v{}x", n + 500)}), &[]);
        let notes: Vec<Facts> = numbers.iter().map(facts).collect();
        numbers.sort_by_key(|number| -number);
        let expected = numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(" ");
        prop_assert_eq!(&selected(json!({"sort": "-n"}), &notes), &expected);
        prop_assert_eq!(&selected(json!({"sort": "-text"}), &notes), &expected);
    }

    #[test]
    fn every_value_equals_itself(value in crate::note::yaml::tests::any_value()) {
        let notes = [note("a.md", json!({"x": value}), &[])];
        prop_assert_eq!(selected(json!({"where": {"x": {"eq": value}}, "sort": "-x"}), &notes), "a");
        prop_assert_eq!(selected(json!({"where": {"x": {"ne": value}}}), &notes), "");
    }
}

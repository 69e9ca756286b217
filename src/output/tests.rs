use super::testing::{elements, html, slices, text_of, tricky_text};
use super::{Output, Part, freeze, present, present_inline};
use crate::error::Code;
use proptest::prelude::*;
use serde_json::{Value, json};

fn shown(result: &Value) -> Output {
    present(&result.to_string(), false).unwrap()
}

fn table(rows: Value) -> Value {
    json!({"format": "table", "columns": ["a"], "rows": rows})
}

fn task(raw: &str) -> Value {
    json!({"format": "tasks", "tasks": [{"path": "A.md", "line": 2, "raw": raw}]})
}

#[test]
fn plain_values_are_spelled_as_javascript_spells_them() {
    for (json, expected) in [
        (r#""<b>\n""#, "<b>\n"),
        (r#""\ud83d""#, "\u{fffd}"),
        ("null", "null"),
        ("[1e21,1e-7,0.1,100000000000000000000]", "[\n  1e+21,\n  1e-7,\n  0.1,\n  100000000000000000000\n]"),
        (r#"{"b":[],"a":{}}"#, "{\n  \"b\": [],\n  \"a\": {}\n}"),
        (r#"{"format":"text","content":"*a*","more":1}"#, "*a*"),
        (r#"{"format":"markdown","content":1}"#, "{\n  \"format\": \"markdown\",\n  \"content\": 1\n}"),
        (r#"{"format":"pdf","title":"Dune"}"#, "{\n  \"format\": \"pdf\",\n  \"title\": \"Dune\"\n}"),
    ] {
        let output = present(json, false).unwrap();
        assert!(matches!(&output.parts[..], [Part::Text { text }] if text == expected), "{output:?}");
    }
}

#[test]
fn rich_text_without_its_permission_is_a_remark() {
    for format in ["markdown", "html"] {
        let rich = json!({"format": format, "content": "<img src=https://a.example>"});
        let output = shown(&json!({"format": "sequence", "items": [rich, "after"]}));
        assert!(matches!(&output.parts[..], [Part::Markup { .. }, Part::Text { .. }]));
        assert!(html(&output).contains("// @permission output:render-rich") && !html(&output).contains("img"));
    }
}

#[test]
fn cells() {
    for (cell, expected) in [
        (json!("**a** [[b]] #c <i>\nd"), "<td>**a** [[b]] #c &lt;i&gt;<br>d</td>"),
        (json!(1.5), r#"<td class="gatehouse-number">1.5</td>"#),
        (json!(null), "<td></td>"),
        (json!([true, {"a": [1]}]), r#"<td>true, {"a":[1]}</td>"#),
        (json!({"kind": "tag", "name": "a/b"}), r##"<td><a class="tag" href="#a/b">#a/b</a></td>"##),
        (
            json!({"kind": "file", "path": "B/C.md"}),
            r#"<td><a class="internal-link" data-href="B/C.md" href="B/C.md">C</a></td>"#,
        ),
        (
            json!({"kind": "link", "path": "A", "subpath": "^b"}),
            r#"<td><a class="internal-link" data-href="A#^b" href="A#^b">A &gt; ^b</a></td>"#,
        ),
    ] {
        assert_eq!(slices(&shown(&table(json!([[cell]]))))[1].html, format!("<tr>{expected}</tr>"));
    }
}

#[test]
fn an_inline_value_is_one_cell() {
    let output = present_inline(&json!(["<b>", {"kind": "tag", "name": "c"}]).to_string()).unwrap();
    assert_eq!(html(&output), r##"&lt;b&gt;, <a class="tag" href="#c">#c</a>"##);
}

#[test]
fn what_a_reader_sees() {
    for (view, expected) in [
        (json!({"format": "list", "title": "T", "items": [{"value": "a", "children": ["b"]}, "c"]}), "Tabc"),
        (task("- [ ] # *a* <b> ![c](https://d.example)"), "# a <b> c"),
        (table(json!([])), "aNo rows."),
        (json!({"format": "list", "items": []}), "No items."),
        (json!({"format": "tasks", "tasks": []}), "No tasks."),
        (json!({"format": "chart", "type": "line", "labels": ["a"], "values": [null]}), "No values."),
        (json!({"format": "heatmap", "days": {}}), "No days."),
    ] {
        assert_eq!(text_of(&html(&shown(&view))), expected);
    }
}

fn attribute_values(view: &Value, element_name: &str, attribute: &str) -> Vec<String> {
    let html = html(&shown(view));
    let attributes = elements(&html).into_iter().filter(|element| element.name == element_name);
    let attributes = attributes.flat_map(|element| element.attributes).filter(|(name, _)| *name == attribute);
    attributes.map(|(_, value)| value.to_owned()).collect()
}

#[test]
fn bars_grow_from_zero_in_proportion() {
    let chart = json!({"format": "chart", "type": "bar", "labels": [1, 2, 3, 4], "values": [8, 4, null, -2]});
    assert_eq!(attribute_values(&chart, "rect", "y"), ["0.00%", "40.00%", "80.00%"]);
    assert_eq!(attribute_values(&chart, "rect", "height"), ["80.00%", "40.00%", "20.00%"]);
}

#[test]
fn a_line_breaks_at_a_gap() {
    let chart = json!({"format": "chart", "type": "line", "labels": [1, 2, 3, 4], "values": [0, 5, null, 4]});
    assert_eq!(attribute_values(&chart, "path", "d"), ["M12.500 100.00h0L37.500 0.00M87.500 20.00h0"]);
}

#[test]
fn a_heat_map_adds_up_each_day_within_its_range() {
    let days =
        json!({"2025-12-31": 99, "2026-01-01": 1, "2026-01-03T08:00": 2, "2026-01-03T09:00": 2, "2026-01-04": -2});
    let heatmap = json!({"format": "heatmap", "days": days, "from": "2026-01-01", "to": "2026-01-05"});
    assert_eq!(attribute_values(&heatmap, "rect", "data-level"), ["1", "0", "4", "-2", "0"]);
}

#[test]
fn a_bad_view_names_its_fault() {
    let chart = |series| json!({"format": "chart", "type": "bar", "labels": ["a"], "series": series});
    for (view, expected) in [
        (
            json!({"format": "tabel", "columns": [], "rows": []}),
            "result.format: \"tabel\" is not a format. The formats",
        ),
        (json!({"format": "table", "rows": []}), "result.columns: expected an array, but got nothing."),
        (table(json!([[1], [1, 2]])), "result.rows[1]: this row has 2 cells, but the table has 1 column."),
        (table(json!([{"a": 1}])), "result.rows[0]: expected an array, but got an object."),
        (json!({"format": "list", "items": [], "title": 1}), "result.title: expected a string, but got 1."),
        (json!({"format": "sequence", "items": [1, {"format": "list"}]}), "result.items[1].items: expected an array"),
        (task("a"), "result.tasks[0].raw: expected one whole task line"),
        (task("- [ ] a\n- [ ] b"), "result.tasks[0].raw: expected one whole task line"),
        (
            json!({"format": "chart", "type": "pie"}),
            r#"result.type: expected "bar" or "line", but got the string "pie"."#,
        ),
        (chart(json!(null)), "result: a chart needs values or series."),
        (
            chart(json!([{"values": []}])),
            "result.series[0].values: this series has 0 values, but the chart has 1 label.",
        ),
        (chart(json!([{"values": ["1"]}])), "result.series[0].values[0]: expected a number or null"),
        (json!({"format": "heatmap", "days": {"Monday": 1}}), "result.days: \"Monday\" is not a date"),
        (json!({"format": "heatmap", "days": {"2026-01-01": "a"}}), "result.days[\"2026-01-01\"]: expected a number"),
        (
            json!({"format": "heatmap", "days": {}, "from": "2026-02-01", "to": "2026-01-01"}),
            "result: from (2026-02-01) is after to (2026-01-01).",
        ),
    ] {
        let error = present(&view.to_string(), true).unwrap_err();
        assert!(error.code == Code::InvalidArgument && error.message.starts_with(expected), "{error:?}");
        assert_eq!(freeze(&view.to_string(), true), Err(error));
    }
}

#[test]
fn too_much_names_its_limit() {
    let zeros = |count| vec![0; count];
    for (view, expected) in [
        (json!({"format": "html", "content": "a".repeat(5_000_001)}), "5,000,000 bytes of Markdown or HTML"),
        (json!({"format": "table", "columns": vec![""; 1001], "rows": []}), "1,000 columns"),
        (json!({"format": "list", "items": zeros(200_001)}), "200,000 items"),
        (json!({"format": "chart", "type": "bar", "labels": zeros(20_001), "values": zeros(20_001)}), "20,000 values"),
        (json!({"format": "heatmap", "days": {"0001-01-01": 1, "2026-01-01": 1}}), "100 years"),
        ((0..99).fold(json!(zeros(400_000)), |inner, _| Value::Array(vec![inner])), "64,000,000 bytes"),
    ] {
        let error = present(&view.to_string(), true).unwrap_err();
        assert!(error.code == Code::LimitExceeded && error.message.contains(expected), "{error:?}");
    }
}

#[test]
fn nesting_without_end_is_refused() {
    assert_eq!(present(&"[".repeat(100_000), true).unwrap_err().code, Code::InvalidArgument);
}

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]

    #[test]
    fn text_in_a_view_never_becomes_markup(text in tricky_text()) {
        let structure = |text: &str| {
            let cells = json!([text, {"kind": "link", "path": text, "display": text}, {"kind": "tag", "name": text}]);
            let items = json!([
                {"format": "table", "title": text, "columns": [text], "rows": [[cells]]},
                {"format": "list", "items": cells},
                {"format": "chart", "type": "bar", "labels": [text], "series": [{"name": text, "values": [1]}]},
                {"format": "tasks", "tasks": [{"path": text, "line": 0, "raw": "- [ ] a"}]},
            ]);
            let html = html(&shown(&json!({"format": "sequence", "items": items})));
            let elements = elements(&html).into_iter().filter(|element| element.name != "br");
            elements.map(|element| (element.name.to_owned(), element.attributes.len())).collect::<Vec<_>>()
        };
        prop_assert_eq!(structure(&format!("a{text}")), structure("a"));
    }

    #[test]
    fn a_cell_shows_its_text_unchanged(text in tricky_text()) {
        let output = shown(&table(json!([[text]])));
        prop_assert_eq!(text_of(&slices(&output)[1].html), text.replace("\r\n", "\n"));
    }

    #[test]
    fn a_task_has_one_checkbox_and_loads_nothing(text in tricky_text()) {
        let output = shown(&task(&format!("- [ ] {}", text.replace(['\r', '\n'], " "))));
        let html = html(&output);
        let names: Vec<_> = elements(&html).iter().map(|element| element.name).collect();
        prop_assert_eq!(&names[..3], ["ul", "li", "input"]);
        let is_inline = |name: &&str| ["a", "br", "code", "del", "em", "mark", "span", "strong"].contains(name);
        prop_assert!(names[3..].iter().all(is_inline), "{html}");
    }
}

#[test]
fn only_what_cannot_be_sliced_is_held_to_a_number_of_elements() {
    let drawn = |format: &str, piece: &str| {
        let result = json!({"format": format, "content": piece.repeat(super::limits::UNBROKEN.most + 1)});
        present(&result.to_string(), true).map(drop)
    };
    for (format, piece) in [("markdown", "<p>a</p>"), ("html", "<p>a</p>")] {
        assert_eq!(drawn(format, piece), Err(super::limits::UNBROKEN.exceeded()), "{piece}");
    }
    for piece in ["*a*\n\n", "*a* "] {
        assert_eq!(drawn("markdown", piece), Ok(()), "{piece}");
    }
}

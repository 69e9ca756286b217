use super::{Remote, render, without_properties};
use crate::output::Part;
use crate::output::testing::{elements, html, slices, text_of, tricky_text};
use proptest::prelude::*;

const OUT: &str = r#"target="_blank" rel="noopener nofollow""#;

fn drawn(source: &str, remote: Remote) -> String {
    html(&render(source, remote).unwrap())
}

fn check(remote: Remote, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(drawn(source, remote).replace(OUT, "OUT"), *expected, "{source:?}");
    }
}

#[test]
fn common_markdown() {
    check(
        Remote::Block,
        &[
            ("", ""),
            (
                "## A *b* **c** ~~d~~ `<e>`",
                "<h2>A <em>b</em> <strong>c</strong> <del>d</del> <code>&lt;e&gt;</code></h2>",
            ),
            ("a\nb\r\n\r\n---", "<p>a<br>b</p><hr>"),
            ("3. a\n   - b", r#"<ol start="3"><li>a<ul><li>b</li></ul></li></ol>"#),
            ("> a", "<blockquote><p>a</p></blockquote>"),
            ("$a<b$", r#"<p><span class="math math-inline">a&lt;b</span></p>"#),
            ("$5 or $6", "<p>$5 or $6</p>"),
            (
                "a|b\n-|-:\n1|x\\|y",
                "<table><thead><tr><th>a</th><th style=\"text-align:right\">b</th></tr></thead>\
             <tbody><tr><td>1</td><td style=\"text-align:right\">x|y</td></tr></tbody></table>",
            ),
        ],
    );
}

#[test]
fn a_fence_is_code_that_no_processor_can_find() {
    check(
        Remote::Load,
        &[
            ("```safe-js\n#a ==b==\n```", "<pre class=\"language-safe-js\"><code>#a ==b==\n</code></pre>"),
            ("> ~~~spy x\n> a", "<blockquote><pre class=\"language-spy\"><code>a</code></pre></blockquote>"),
            ("```\"><b>\n```", "<pre class=\"language-&quot;&gt;&lt;b&gt;\"><code></code></pre>"),
        ],
    );
}

#[test]
fn highlights_comments_and_block_ids() {
    check(
        Remote::Block,
        &[
            ("==a *b*== c", "<p><mark>a <em>b</em></mark> c</p>"),
            ("a == b == c === d", "<p>a == b == c === d</p>"),
            ("==a\n\nb==", "<p>==a</p><p>b==</p>"),
            (r"\==a==", "<p>==a==</p>"),
            ("a %%b%%c", "<p>a c</p>"),
            ("%%\n\n# b\n\n%%\n\nc", "<p>c</p>"),
            ("100%% `%%`", "<p>100%% <code>%%</code></p>"),
            ("a ^id-1", "<p>a</p>"),
            ("2 ^3 b", "<p>2 ^3 b</p>"),
        ],
    );
}

#[test]
fn tags_and_bare_addresses() {
    check(
        Remote::Block,
        &[
            ("#a/b, #é", r##"<p><a class="tag" href="#a/b">#a/b</a>, <a class="tag" href="#é">#é</a></p>"##),
            (r"#12 a#b \#c", "<p>#12 a#b #c</p>"),
            (
                "(https://a.example/b_(c)).",
                r#"<p>(<a class="external-link" href="https://a.example/b_(c)" OUT>https://a.example/b_(c)</a>).</p>"#,
            ),
        ],
    );
}

#[test]
fn links() {
    check(
        Remote::Load,
        &[
            ("[[A#B]]", r#"<p><a class="internal-link" data-href="A#B" href="A#B">A &gt; B</a></p>"#),
            ("[[A|b #c]]", r#"<p><a class="internal-link" data-href="A" href="A">b #c</a></p>"#),
            ("![[A]]", r#"<p><a class="internal-link" data-href="A" href="A">A</a></p>"#),
            ("[a](My%20B.md)", r#"<p><a class="internal-link" data-href="My B.md" href="My B.md">a</a></p>"#),
            ("[[javascript:x|a]]", r##"<p><a class="internal-link" data-href="javascript:x" href="#">a</a></p>"##),
            ("<a@b.example>", r#"<p><a class="external-link" href="mailto:a@b.example" OUT>a@b.example</a></p>"#),
            ("[a](JavaScript:x)", "<p><span>a</span></p>"),
            ("[a](obsidian://new?content=x)", "<p><span>a</span></p>"),
            ("[a](file:///b)", "<p><span>a</span></p>"),
            ("[a](//b.example)", "<p><span>a</span></p>"),
        ],
    );
}

#[test]
fn images_and_html_wait_for_leave_to_load() {
    let (image, markup) = ("![a|30x20](https://b.example/c)", "a<br><b>c</b>");
    check(
        Remote::Load,
        &[
            (image, r#"<p><img src="https://b.example/c" alt="a" width="30" height="20"></p>"#),
            (markup, "<p>a<br><b>c</b></p>"),
            ("![a](app://b/c.png)", "<p>a</p>"),
        ],
    );
    check(
        Remote::Block,
        &[
            (image, r#"<p><a class="external-link gatehouse-unloaded-image" href="https://b.example/c" OUT>a</a></p>"#),
            (markup, "<p>a<br>&lt;b&gt;c&lt;/b&gt;</p>"),
            ("<div>\na\n</div>", "<p>&lt;div&gt;<br>a<br>&lt;/div&gt;</p>"),
        ],
    );
}

#[test]
fn tasks_cannot_be_ticked() {
    check(
        Remote::Block,
        &[
            (
                "- [/] a",
                "<ul class=\"contains-task-list\"><li class=\"task-list-item is-checked\" data-task=\"/\">\
             <input type=\"checkbox\" class=\"task-list-item-checkbox\" checked disabled>a</li></ul>",
            ),
            ("- [ab] c", "<ul><li>[ab] c</li></ul>"),
        ],
    );
}

#[test]
fn callouts() {
    check(
        Remote::Block,
        &[
            (
                "> [!TIP]\n> a",
                "<div class=\"callout\" data-callout=\"tip\" data-callout-metadata=\"\" data-callout-fold=\"\">\
             <div class=\"callout-title\"><div class=\"callout-icon\"></div>\
             <div class=\"callout-title-inner\">Tip</div></div><div class=\"callout-content\"><p>a</p></div></div>",
            ),
            (
                "> [!faq|wide]- A *b*",
                "<div class=\"callout is-collapsible is-collapsed\" data-callout=\"faq\" data-callout-metadata=\"wide\" \
             data-callout-fold=\"-\"><div class=\"callout-title\"><div class=\"callout-icon\"></div>\
             <div class=\"callout-title-inner\">A <em>b</em></div><div class=\"callout-fold\"></div></div></div>",
            ),
        ],
    );
}

#[test]
fn footnotes_are_numbered_as_they_are_mentioned() {
    let source = "[^a]: first[^a]\n\n[^b]: second[^A]\n\n[^c]: unused\n\ntext[^b]";
    assert_eq!(text_of(&drawn(source, Remote::Block)), "text[1]second[2]first[2]");
}

#[test]
fn properties_are_left_out_but_rules_are_not() {
    assert_eq!(without_properties("---\r\na: 1\r\n---\r\nb"), "b");
    for source in ["---\na\n---\nb", "---\na: 1"] {
        assert_eq!(without_properties(source), source);
    }
}

#[test]
fn a_long_block_is_cut_into_whole_slices_that_lose_nothing() {
    for (opening, line) in [("", "w\n"), ("", "w\n\n"), ("", "> - w\n"), ("```\n", "w\n"), ("> [!a]-\n", "> w\n")] {
        let output = render(&(opening.to_owned() + &line.repeat(1000)), Remote::Load).unwrap();
        for slice in slices(&output) {
            assert!(slice.lines <= 110 && !elements(&slice.html).is_empty(), "{line:?}");
        }
        assert_eq!(text_of(&html(&output)).matches('w').count(), 1000, "{line:?}");
    }
}

#[test]
fn a_numbered_list_counts_on_after_a_cut() {
    let output = render(&"5. a\n".repeat(150), Remote::Block).unwrap();
    assert!(slices(&output)[1].html.starts_with(r#"<ol data-continued start="105"><li>"#));
}

#[test]
fn a_cut_does_not_part_an_html_element_from_its_content() {
    let output = render(&format!("<details>\n\n{}</details>\n\nb", "a\n\n".repeat(150)), Remote::Load).unwrap();
    let [first, second] = slices(&output)[..] else { panic!("{output:?}") };
    assert!(first.foreign && first.html.contains("</details>"));
    assert_eq!((second.foreign, &*second.html), (false, "<p>b</p>"));
}

#[test]
fn a_long_table_is_a_part_of_its_own() {
    let output = render(&format!("a\n\nb|c\n-|-\n{}\nd", "1|four\n".repeat(250)), Remote::Block).unwrap();
    let [Part::Markup { .. }, Part::Table { slices, widths, .. }, Part::Markup { .. }] = &output.parts[..] else {
        panic!("{output:?}")
    };
    assert_eq!((slices.len(), widths.as_deref()), (3, Some(&[1, 4][..])));
}

#[test]
fn a_huge_line_is_drawn_in_slices_wherever_it_stands() {
    for remote in [Remote::Load, Remote::Block] {
        for opening in ["", "- ", "- [ ] ", "> > ", "# "] {
            for (piece, element) in [
                ("*a* b ", "<em>a<"),
                ("[[a]]", ">a</a>"),
                ("#ab ", ">#ab<"),
                ("http://a.b。", ">http://a.b<"),
                ("字", "字"),
            ] {
                let output = render(&(opening.to_owned() + &piece.repeat(30_000)), remote).unwrap();
                let slices = slices(&output);
                let whole = html(&output).replace("<em data-continued>", "<em>");
                assert_eq!(whole.matches(element).count(), 30_000, "{opening}{piece}");
                assert!(slices.len() > 1 && slices.iter().all(|slice| slice.lines > 0), "{opening}{piece}");
                assert!(slices.iter().all(|slice| text_of(&slice.html).len() < 50_000), "{opening}{piece}");
            }
        }
    }
}

#[test]
fn no_cut_falls_in_an_ordinary_paragraph_or_a_row() {
    let paragraphs = render(&format!("{}\n\n", "*a* b ".repeat(100)).repeat(100), Remote::Block).unwrap();
    assert!(slices(&paragraphs).len() > 1 && !html(&paragraphs).contains("data-continue"));
    let table = drawn(&format!("a|b\n-|-\n{}|c", "*a* ".repeat(10_000)), Remote::Block);
    assert_eq!(table.matches("<tr").count(), 2);
}

#[test]
fn a_chinese_letter_takes_the_room_of_two() {
    let output = render(&format!("a|b\n-|-\n{}", "红楼梦|abc\n".repeat(250)), Remote::Block).unwrap();
    let [Part::Table { widths, .. }] = &output.parts[..] else { panic!("{output:?}") };
    assert_eq!(widths.as_deref(), Some(&[6, 3][..]));
}

#[test]
fn references_cannot_repeat_a_long_address_without_bound() {
    let source = format!("[a]: https://b.example/{}\n\n{}", "&".repeat(1000), "[a] ".repeat(20_000));
    assert!(drawn(&source, Remote::Block).len() < 10 * source.len());
}

proptest! {
    #![proptest_config(crate::testing::seeded(5000))]

    #[test]
    fn without_leave_to_load_nothing_can_load_or_run(source in tricky_text()) {
        const NAMES: &str = "a blockquote br code del div em h1 h2 h3 h4 h5 h6 hr input li mark ol p pre section span \
            strong sup table tbody td th thead tr ul";
        const ATTRIBUTES: &str = "checked class disabled href rel start target title type";
        let output = render(&source, Remote::Block).unwrap();
        for slice in slices(&output) {
            prop_assert!(!slice.foreign);
            for element in elements(&slice.html) {
                prop_assert!(NAMES.split(' ').any(|name| name == element.name), "{}", slice.html);
                for (name, value) in element.attributes {
                    let is_known = name.starts_with("data-") || ATTRIBUTES.split(' ').any(|known| known == name);
                    prop_assert!(is_known || (name == "style" && value.starts_with("text-align:")), "{}", slice.html);
                    let has_other_scheme = value.contains(':') && !value.starts_with("https://");
                    prop_assert!(!(name == "href" && has_other_scheme && !value.starts_with("mailto:")), "{value}");
                }
            }
        }
    }

    #[test]
    fn a_slice_that_skips_the_sanitiser_holds_no_foreign_html(source in tricky_text()) {
        let output = render(&source, Remote::Load).unwrap();
        for slice in slices(&output).into_iter().filter(|slice| !slice.foreign) {
            for element in elements(&slice.html) {
                prop_assert!(element.name != "script" && element.attributes.iter().all(|(name, _)| *name != "onerror"));
            }
        }
    }
}

use super::*;
use crate::testing::seeded;
use crate::text::caseless;
use proptest::prelude::*;

#[test]
fn finds_the_lines_that_hold_the_query() {
    for (query, case_sensitive, text, expected) in [
        ("tea", false, "\u{feff}Tea tea\r\nmilk\rSTEAM", vec![(0, "Tea tea"), (2, "STEAM")]),
        ("tea", true, "Tea\ntea\n", vec![(1, "tea")]),
        ("a.*", false, "abc\na.*", vec![(1, "a.*")]),
        ("café", true, "cafe\u{301}\ncafe", vec![(0, "cafe\u{301}")]),
        ("CAFE\u{301}", false, "café", vec![(0, "café")]),
        ("cafe", false, "café\ncafe\u{301}", vec![]),
        ("strasse 1", false, "☕\nStraße\u{a0}1", vec![(1, "Straße\u{a0}1")]),
        ("ЧАЙ", false, "чай", vec![(0, "чай")]),
        ("tea", false, "", vec![]),
    ] {
        let hits = Search::new(query, case_sensitive).unwrap().lines(text);
        assert_eq!(hits.iter().map(|hit| (hit.line, hit.text.as_str())).collect::<Vec<_>>(), expected, "{query}");
    }
}

#[test]
fn refuses_a_query_that_cannot_be_searched() {
    for (query, cause) in [("", "empty"), ("a\nb", "line break"), (&"a".repeat(1001), "limit")] {
        assert!(Search::new(query, false).is_err_and(|error| error.message.contains(cause)), "{cause}");
    }
}

#[test]
fn the_quick_fold_agrees_with_the_slow_one_on_every_common_letter() {
    let letters = ('\0'..'\u{3400}').chain(('\u{3400}'..'\u{1fb00}').step_by(29));
    let text: String = letters.flat_map(|letter| ['A', letter, 'e', '\u{301}', letter, '\u{323}', letter]).collect();
    assert!(folded(&text, false) == caseless(&text) && folded(&text, true) == nfc(&text));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_long_line_is_cut_around_the_match(
        before in "(a| |ß|e\u{301}|ẞ|\u{1112}\u{1161}\u{11ab}|😀){0,900}",
        after in "(a|e\u{301}){0,900}",
        case_sensitive: bool,
    ) {
        let hits = Search::new("Thé", case_sensitive).unwrap().lines(&format!("{before}The\u{301}{after}"));
        let shows_the_match = hits[0].text.contains("The\u{301}");
        prop_assert!(shows_the_match && hits[0].text.len() < 2 * CONTEXT + 20);
    }

    #[test]
    fn agrees_with_folding_each_line(
        text in "([aAsSkK ßſ\u{212a}\u{a0}é☕\n]|e\u{301}){0,60}",
        query in "[aSsk ßée]{1,3}",
    ) {
        let expected = (0..).zip(text.lines()).filter(|(_, line)| caseless(line).contains(&caseless(&query)));
        let expected: Vec<Hit> = expected.map(|(line, text)| Hit { line, text: text.to_owned() }).collect();
        prop_assert_eq!(Search::new(&query, false).unwrap().lines(&text), expected);
    }
}

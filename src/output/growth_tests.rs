use super::{freeze, present};
use rustix::time::{ClockId, clock_gettime};
use serde_json::json;
use std::time::Duration;

/// Not the clock's time, which a busy machine stretches.
fn time_worked() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap()
}

/// The quickest of a few tries.
fn time_to_present_and_freeze(piece: &str, count: usize, times: usize) -> Duration {
    let text = piece.repeat(count);
    let items =
        json!([{"format": "markdown", "content": text}, {"format": "table", "columns": ["a"], "rows": [[text]]}]);
    let json = json!({"format": "sequence", "items": items}).to_string();
    let time = |_| {
        let start = time_worked();
        for _ in 0..times {
            assert!(present(&json, true).is_ok());
            _ = freeze(&json, true);
        }
        time_worked() - start
    };
    (0..3).map(time).min().unwrap()
}

#[test]
fn work_grows_in_step_with_the_text() {
    #[rustfmt::skip]
    let pieces = [
        "> ", "- ", "*a ", "**a** ", "==a ", "%%a", "%%*a ", "[", "[[a", "[[a]]", "![", "![[a|", "[a](", "[^a]", "#1", " #a",
        "http://a)", "$a ", "`a ``", "<a ", "<div>\n", "<%", "\\", "> [!a]\n", "- [ ] a\n", "|a|\n|-|\n", "```\n",
        "[[a|]]", "![[a|]] ", "[[|a]]", "[[[a]]](b)", "[[a|[[b]]]]",
    ];
    for piece in pieces {
        // With as much text on both sides, quadratic work would take 32 times as long.
        let (short, long) = (time_to_present_and_freeze(piece, 500, 32), time_to_present_and_freeze(piece, 16_000, 1));
        assert!(long < short * 7, "{piece:?}: {short:?}, then {long:?}");
    }
}

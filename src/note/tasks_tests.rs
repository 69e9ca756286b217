use super::*;
use crate::error::Code;
use crate::testing::seeded;
use proptest::prelude::*;

#[test]
fn reads_a_line() {
    for (line, expected) in [
        ("- [ ] milk", Some((' ', "milk"))),
        ("\t* [x]\tmilk  ", Some(('x', "milk"))),
        ("12) [/] milk", Some(('/', "milk"))),
        ("> > + [✓] milk", Some(('✓', "milk"))),
        ("- > 1. [ ] milk", Some((' ', "milk"))),
        ("- [ ]", Some((' ', ""))),
        ("[ ] milk", None),
        ("-[ ] milk", None),
        ("- [] milk", None),
        ("- [a](link)", None),
        ("- [[a]] milk", None),
        ("- buy [ ] milk", None),
    ] {
        assert_eq!(parse_line(line).map(|task| (task.status, task.text)), expected, "{line}");
    }
}

#[test]
fn finds_only_real_tasks() {
    for (note, expected) in [
        ("\u{feff}- [ ] a\r\n\r\n- [x] b", vec![0, 2]),
        ("- [ ] a\r- [ ] b", vec![0, 1]),
        ("---\nlist:\n- [ ] a\n---\n- [ ] b", vec![4]),
        ("---\n- [ ] a", vec![1]),
        ("```\n- [ ] a\n```\n- [ ] b", vec![3]),
        ("> ~~~\n> - [ ] a\n\n- [ ] b", vec![3]),
        ("text\n\n    - [ ] a", vec![]),
        ("- a\n\t- [ ] b\n\t\t- [ ] c", vec![1, 2]),
        ("> [!todo]\n> - [ ] a", vec![1]),
        ("%%\n- [ ] a\n\n%%\n- [ ] b", vec![4]),
        ("%%\n- [ ] a", vec![]),
        ("100%% sure\n\n- [ ] a %% why %%\n- [ ] b", vec![2, 3]),
        ("`%%`\n- [ ] a\n\n`%%`", vec![1]),
        ("<!--\n- [ ] a\n-->\n- [ ] b", vec![3]),
    ] {
        assert_eq!(find(note).iter().map(|task| task.line).collect::<Vec<_>>(), expected, "{note:?}");
    }
}

#[test]
fn lists_the_tags_of_a_task() {
    assert_eq!(find("- [ ] #a/b, #12 x#y `a #code` [[n#h]] #café #")[0].tags, ["#a/b", "#café"]);
}

#[test]
fn ticks_only_an_unchanged_task() {
    let note = "\u{feff}- [✓] a\r\n- [X] b\r\n```\r\n- [ ] c";
    for (line, raw, done, expected) in [
        (0, "- [✓] a", true, Ok("- [x] a")),
        (1, "- [X] b", true, Ok("- [X] b")),
        (1, "- [X] b", false, Ok("- [ ] b")),
        (1, "- [ ] b", true, Err(Code::Conflict)),
        (9, "- [X] b", true, Err(Code::Conflict)),
        (2, "```", true, Err(Code::InvalidArgument)),
        (3, "- [ ] c", true, Err(Code::InvalidArgument)),
    ] {
        let expected = expected.map(|ticked| (note.replace(raw, ticked), ticked.to_owned()));
        assert_eq!(tick(note, line, raw, done).map_err(|error| error.code), expected, "{raw}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn ticking_and_unticking_gives_the_note_back(
        note in "\u{feff}?(\n- \\[ \\] |\r\n|\n|\r|> |\t|```|%%|---|<!--|-->|é|#a|\\[){0,24}",
    ) {
        for task in find(&note) {
            let (ticked, raw) = tick(&note, task.line, &task.raw, true).unwrap();
            prop_assert!(find(&ticked).iter().any(|found| found.line == task.line && found.done));
            prop_assert_eq!(tick(&ticked, task.line, &raw, false).unwrap(), (note.clone(), task.raw));
        }
    }
}

use super::*;
use crate::testing::seeded;
use proptest::prelude::*;

fn rules() -> PathRules {
    PathRules::new("Config", &["Shared/link".into()], &["Diary".into(), "Work/Café/".into()], &["Archive".into()])
}

fn read(raw: &str) -> Result<String, Code> {
    rules().readable(raw, &PathScope::default()).map(VaultPath::into_string).map_err(|error| error.code)
}

#[test]
fn reading() {
    let refused = Err(Code::PathRefused);
    let hidden = Err(Code::NotFound);
    for (raw, expected) in [
        ("Notes/a.md", Ok("Notes/a.md")),
        (r".\Notes\\a.md", Ok("Notes/a.md")),
        ("Notes//", Ok("Notes")),
        ("etc./draft~1.md", Ok("etc./draft~1.md")),
        ("Diary2/a.md", Ok("Diary2/a.md")),
        ("Meeting 10:30.md", Ok("Meeting 10:30.md")),
        ("", refused),
        ("/", refused),
        ("/etc/passwd", refused),
        ("C:notes", refused),
        ("Notes/ :stream", refused),
        (r"\\server\share", refused),
        ("././a.md", refused),
        ("Notes/../a.md", refused),
        ("Notes/.. /a.md", refused),
        ("Notes/ /a.md", refused),
        ("a\0.md", refused),
        ("Notes/.git/config", refused),
        ("\u{200c}.obsidian/app.json", refused),
        ("OBSIDI~1/app.json", refused),
        ("obsidi~1./app.json", refused),
        ("CONFIG./app.json", refused),
        ("config::$INDEX_ALLOCATION/app.json", refused),
        ("shared/LINK/a.md", refused),
        ("diary/x.md", hidden),
        ("Diary . /x.md", hidden),
        ("Dia\u{200d}ry", hidden),
        ("work/CAFE\u{301}/x.md", hidden),
    ] {
        assert_eq!(read(raw), expected.map(str::to_owned), "{raw:?}");
    }
}

#[test]
fn writing_and_scopes() {
    let scope = PathScope::new("vault:modify", ["My Inbox/", "Archive", "Log.md"]);
    let write = |raw| rules().writable(raw, &scope).err().map(|error| error.code);
    assert_eq!(write("my inbox/a.md"), None);
    assert_eq!(write("Log.md"), None);
    assert_eq!(write("My Inbox2/a.md"), Some(Code::OutOfScope));
    assert_eq!(write("Diary/a.md"), Some(Code::OutOfScope));
    assert_eq!(write("ARCHIVE/a.md"), Some(Code::ReadOnly));
}

#[test]
fn a_folder_answers_for_what_it_holds() {
    let whole = |raw| rules().check_whole_folder(&rules().readable(raw, &PathScope::default()).unwrap()).is_ok();
    assert_eq!([whole("work"), whole("Shared"), whole("Work/Other")], [false, false, true]);
}

fn tricky_path() -> impl Strategy<Value = String> {
    let pieces = ["/", "/", "\\", ".", "..", " ", ":", "~1", "a", "C", "Diary", "config", "\u{200c}", "é", "\n", ".md"];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn an_accepted_path_stays_inside_and_is_accepted_unchanged(raw in prop_oneof![tricky_path(), any::<String>()]) {
        if let Ok(path) = read(&raw) {
            prop_assert!(path.split('/').all(|name| !name.is_empty() && !name.starts_with('.')));
            prop_assert!(!path.contains('\\') && !path.chars().any(char::is_control));
            prop_assert!(rules().shows(&path, &PathScope::default()));
            prop_assert_eq!(read(&path), Ok(path));
        }
    }

    #[test]
    fn a_plain_path_breaks_no_rule(
        path in prop_oneof![tricky_path(), "[aC1é中/. :~\\\\\\t\\x7f\u{85}\u{200c}\u{202a}\u{feff}]{0,5}"],
    ) {
        if is_plain(&path) {
            prop_assert_eq!(broken_rule(&path), None);
            prop_assert!(!path.contains("//") && !path.ends_with('/'));
        }
    }

    #[test]
    fn no_spelling_opens_a_guarded_folder(
        lead in "(\\./)?",
        folder in "([dD][iI][aA]\u{200c}?[rR][yY]|[cC][oO][nN][fF][iI][gG]|\\.[oO]bsidian)",
        tail in "[. ]{0,3}(:[a-z$:]{0,5})?[/\\\\]{1,2}",
        rest in tricky_path(),
    ) {
        let raw = format!("{lead}{folder}{tail}{rest}");
        prop_assert!(read(&raw).is_err());
        prop_assert!(rules().writable(&raw, &PathScope::default()).is_err());
        prop_assert!(!rules().shows(&raw, &PathScope::default()));
    }
}

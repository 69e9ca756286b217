use super::changing::title;
use super::judging::ToolUse;
use super::places::{Layout, Route, Sight};
use crate::chat::guidance::SCRIPT;
use crate::guard::path::{PathRules, PathScope};
use crate::store::settings::Settings;
use proptest::prelude::*;

fn settings() -> Settings {
    Settings::read(Some(r#"{"version":1,"hiddenFolders":["Diary","Work/Pay"],"readOnlyFolders":["Done"]}"#)).unwrap()
}

fn rules() -> PathRules {
    PathRules::new("Config", &[], &settings().hidden_folders, &settings().read_only_folders)
}

fn layout() -> Layout {
    let real = ["/v/Diary", "/safe/pay", "/cold/done", "/shared/config", "/shared/phone", "/me/.agents"];
    let folders = ["Diary", "Work/Pay", "Done", "Config", ".mobile", ".agents"].into_iter().zip(real);
    let folders = folders.map(|(folder, real)| (folder.to_owned(), real.to_owned())).collect();
    let links = ["Config", "Out", ".mobile", ".agents"].map(String::from).into();
    Layout { vault: "/v".into(), home: "/me/.gatehouse".into(), links, folders }
}

fn to(end: &str) -> Route {
    Route { end: end.into(), ..Route::default() }
}

/// What a read and a write meet with.
fn verdicts(route: &Route) -> [&'static str; 2] {
    let read = match layout().sight(&rules(), route) {
        Sight::Open(_) => "open",
        Sight::Missing => "missing",
        Sight::Refused(_) => "refused",
    };
    [read, layout().claim(&rules(), route).map_or("refused", |path| if path.is_some() { "vault" } else { "outside" })]
}

#[test]
fn each_place_has_its_verdict() {
    let table = [
        (["open", "vault"], "/v/a.md /v/Diary2/a.md /v/Work/a.md"),
        (["open", "outside"], "/ /v2/Diary/a.md /me/.gatehouse2/a /safe/payroll /me/.ssh/config"),
        (["open", "refused"], "/v /v/Done/a.md /v/DONE/a.md /cold/done/a.md /v/.agents/skills/a/SKILL.md"),
        (["missing", "refused"], "/v/Diary /v/diary./a /v/Diary/.a /v/Config/a /safe/pay/a /shared/config/a"),
        (["missing", "refused"], "/shared/phone/plugins/a /me/.agents/a"),
        (["open", "refused"], "/me/.agents/skills/a/SKILL.md"),
        (["refused", "refused"], "/v/.obsidian/a /v/.trash/a /v/A/.git/a /v/.agents/a /v/DIARY~1/a /me/.gatehouse/a"),
    ];
    for (expected, places) in table {
        places.split(' ').for_each(|place| assert_eq!(verdicts(&to(place)), expected, "{place}"));
    }
}

#[test]
fn the_way_counts_as_well_as_the_end() {
    let by_link = |link: &str, end| verdicts(&Route { links: vec![link.into()], ..to(end) });
    assert_eq!(by_link("/short", "/v/a.md"), ["open", "vault"]);
    assert_eq!(by_link("/v/Out", "/else/a.md"), ["refused", "refused"]);
    assert_eq!(by_link("/v/Diary/out", "/else/a.md"), ["missing", "refused"]);
    assert_eq!(by_link("/v/.dsh/skills/a", "/else/a.md"), ["open", "refused"]);
    assert_eq!(by_link("/v/.dsh/skills/a", "/v/Diary/a.md"), ["missing", "refused"]);
    let leaving = |folder: &str| verdicts(&Route { left: vec![folder.into()], ..to("/v/a.md") });
    assert_eq!(leaving("/v/Done"), ["open", "vault"]);
    assert_eq!(leaving("/v/Diary/2020"), ["missing", "refused"]);
    assert_eq!(leaving("/v/.trash/Diary"), ["refused", "refused"]);
}

#[test]
fn a_vault_may_be_a_whole_drive() {
    let layout = Layout { vault: "D:/".into(), ..layout() };
    assert_eq!(layout.sight(&rules(), &to("D:/Diary/a.md")), Sight::Missing);
}

#[test]
fn letter_case_does_not_lead_round_the_guard_on_windows() {
    let layout = Layout { vault: "C:/Ünï/Vault".into(), home: "C:/Me/.gatehouse".into(), ..layout() };
    assert_eq!(layout.sight(&rules(), &to("c:/üNÏ/vault/Diary/a.md")), Sight::Missing);
    assert!(matches!(layout.sight(&rules(), &to("c:/me/.GATEHOUSE/a.json")), Sight::Refused(_)));
    assert!(layout.claim(&rules(), &to("c:/ünï/VAULT/Done/a.md")).is_err());
}

#[test]
fn nothing_is_decided_before_the_guarded_folders_are_located() {
    assert_eq!(layout().wants_located(&rules(), &settings()), None);
    assert_eq!(layout().wants_located(&rules(), &Settings::default()), Some(vec!["Config", ".mobile", ".agents"]));
    let unlocated = Layout { folders: Vec::new(), ..layout() };
    assert!(unlocated.wants_located(&rules(), &settings()).unwrap().contains(&"Work/Pay"));
}

fn using(name: &str) -> ToolUse {
    ToolUse { name: name.into(), has_bundle: true, ..ToolUse::default() }
}

#[test]
fn what_cannot_be_checked_asks_unless_access_is_full_and_no_folder_is_guarded() {
    let with = |list| Settings::read(Some(&format!(r#"{{"version":1,"{list}":["A"]}}"#))).unwrap();
    let (plain, full) = (Settings::default(), Some("danger-full-access"));
    for (sandbox, settings, is_free) in [
        (None, &plain, false),
        (Some("read-only"), &plain, false),
        (Some("workspace-write"), &plain, false),
        (full, &with("hiddenFolders"), false),
        (full, &with("readOnlyFolders"), false),
        (full, &plain, true),
    ] {
        let runs =
            |tool| ToolUse { sandbox: sandbox.map(String::from), ..using(tool) }.reason_to_ask(settings).is_none();
        for tool in ["bash", "pwsh", "run_code", "workflow", "lsp", "mcp__disk__read", "obsidian_other", "Read", ""] {
            assert_eq!(runs(tool), is_free, "{tool} {sandbox:?}");
        }
        for tool in ["read", "edit", "grep", "subagent", "job_output", "web_search", "obsidian_read", "obsidian_enable"]
        {
            assert!(runs(tool), "{tool} {sandbox:?}");
        }
    }
    assert!(ToolUse { has_bundle: false, ..using("obsidian_read") }.reason_to_ask(&plain).is_some());
}

#[test]
fn only_our_own_workflow_runs_unasked() {
    let runs = |tool, script: &str| {
        ToolUse { script: Some(script.into()), ..using(tool) }.reason_to_ask(&settings()).is_none()
    };
    assert!(runs("workflow", SCRIPT) && runs("workflow", &format!("{}\n", SCRIPT.replace('\n', "\r\n  "))));
    for other in
        ["", &format!("{SCRIPT} more()"), &format!("first(); {SCRIPT}"), &SCRIPT.replace("task.prompt", "task")]
    {
        assert!(!runs("workflow", other), "{other}");
    }
    assert!(!runs("run_code", SCRIPT));
}

#[test]
fn a_title_is_one_short_line() {
    assert_eq!(title(" Tidy\n my\u{202e} notes "), "Chat: Tidy my‹U+202E› notes");
    assert_eq!(title(&"é".repeat(81)), format!("Chat: {}…", "é".repeat(80)));
    assert_eq!(title("\n"), "Chat");
}

fn paths() -> impl Strategy<Value = String> {
    let names = ["Diary", "dIARY", "Diary. ", "Work", "Pay", "Done", "Config", ".trash", ".obsidian", "a.md", "é"];
    prop::collection::vec(prop::sample::select(names.to_vec()), 1..4).prop_map(|names| names.join("/"))
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn dsh_gets_just_what_any_other_caller_gets(path in paths()) {
        let [read, write] = verdicts(&to(&format!("/v/{path}")));
        prop_assert_eq!(read == "open", rules().readable(&path, &PathScope::default()).is_ok());
        prop_assert_eq!(write, rules().writable(&path, &PathScope::default()).map_or("refused", |_| "vault"));
    }

    #[test]
    fn whatever_touches_a_hidden_folder_has_one_answer(inside in paths(), other in paths(), role in 0..3) {
        let (hidden, other) = (format!("/v/Work/Pay/{inside}"), format!("/v/{other}"));
        let route = match role {
            0 => Route { links: vec![other], ..to(&hidden) },
            1 => Route { links: vec![hidden], ..to(&other) },
            _ => Route { left: vec![hidden], ..to(&other) },
        };
        prop_assert_eq!(layout().sight(&rules(), &route), Sight::Missing);
        prop_assert_eq!(layout().claim(&rules(), &route).unwrap_err().message, "This path is not available for writing.");
    }
}

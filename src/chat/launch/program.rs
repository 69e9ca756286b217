//! Where `dsh` may be, and the command that runs it.

use super::computer::{Command, Computer};
use crate::error::{Code, Error, Result, fail};
use serde::Serialize;

const UNIX_PLACES: [&str; 9] = [
    "~/.local/bin",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "~/.npm-global/bin",
    "~/.volta/bin",
    "~/.bun/bin",
    "~/Library/pnpm",
    "~/.local/share/pnpm",
    "/home/linuxbrew/.linuxbrew/bin",
];
const WINDOWS_PLACES: [&str; 6] = [
    "~/AppData/Roaming/npm",
    "~/AppData/Local/pnpm",
    "~/AppData/Local/Volta/bin",
    "~/scoop/shims",
    "~/.bun/bin",
    "~/.local/bin",
];

/// npm also leaves a `dsh` and a `dsh.ps1` there, which Windows cannot run.
const WINDOWS_ENDINGS: [&str; 3] = [".exe", ".cmd", ".bat"];

/// Carries a batch file's path past cmd.exe, which expands it once, inside quotes, and so reads nothing in it.
const BATCH_VARIABLE: &str = "GATEHOUSE_DSH_PROGRAM";

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Search {
    /// The first that is a file is the program.
    paths: Vec<String>,
    if_none: Error,
}

fn ends_in(path: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| path.to_ascii_lowercase().ends_with(ending))
}

fn runnable(computer: &Computer, path: String) -> Vec<String> {
    if !computer.is_windows || ends_in(&path, &WINDOWS_ENDINGS) {
        return vec![path];
    }
    WINDOWS_ENDINGS.map(|ending| format!("{}{ending}", path.trim_end_matches(".ps1"))).into()
}

pub fn search(computer: &Computer, setting: &str) -> Result<Search> {
    let chosen = computer.typed_path(setting);
    let (paths, problem) = if computer.is_absolute(&chosen) {
        let problem = format!("There is no program at {chosen}. Correct the setting \"DSH program\", or empty it.");
        (vec![computer.join(&chosen, "dsh"), chosen], problem)
    } else if chosen.contains(['/', '\\']) {
        fail!(InvalidArgument, "{chosen} is not a full path. Correct the setting \"DSH program\", or empty it.");
    } else {
        let name = if chosen.is_empty() { "dsh" } else { &chosen };
        let places: &[&str] = if computer.is_windows { &WINDOWS_PLACES } else { &UNIX_PLACES };
        let places: Vec<_> = places.iter().map(|place| computer.typed_path(place)).collect();
        let folders = computer.path_folders().into_iter().chain(places.iter().map(String::as_str));
        let problem = format!(
            "The program {name} was not found on the PATH or in the usual places, such as {}. \
             Install DeepSeek Harness, or give its full path in the setting \"DSH program\".",
            computer.join(&places[0], name)
        );
        (folders.map(|folder| computer.join(folder, name)).collect(), problem)
    };
    let paths = paths.into_iter().flat_map(|path| runnable(computer, path)).collect();
    Ok(Search { paths, if_none: Code::NotFound.because(problem) })
}

/// `args` are plain words. On Windows the shim passes a command's arguments on as they are.
pub fn command(computer: &Computer, program: &str, args: &[&'static str]) -> Command {
    let mut env = computer.environment_for(program);
    if !(computer.is_windows && ends_in(program, &[".cmd", ".bat"])) {
        return Command { program: program.to_owned(), args: args.iter().map(|arg| arg.to_string()).collect(), env };
    }
    env.insert(BATCH_VARIABLE.into(), program.to_owned());
    let line = format!("\"\"%{BATCH_VARIABLE}%\" {}\"", args.join(" "));
    Command {
        program: computer.join(computer.variable("SystemRoot").unwrap_or(r"C:\Windows"), "System32/cmd.exe"),
        args: ["/d", "/v:off", "/s", "/c", &line].map(String::from).into(),
        env,
    }
}

#[cfg(test)]
mod tests {
    use super::super::computer::tests::{unix, windows};
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_setting_names_the_program_or_its_folder_however_it_was_copied() {
        for setting in [" ~/my apps/x ", "\"$HOME/my apps/x\"", "'/home/ann/my apps/x'", r"/home/ann/my\ apps/x"] {
            let Search { paths, if_none } = search(&unix(&[("PATH", "/bin")]), setting).unwrap();
            assert_eq!(paths, ["/home/ann/my apps/x/dsh", "/home/ann/my apps/x"]);
            assert!(if_none.message.contains("at /home/ann/my apps/x. Correct the setting \"DSH program\""));
        }
        assert_eq!(search(&unix(&[]), "bin/dsh").unwrap_err().code, Code::InvalidArgument);
    }

    #[test]
    fn a_name_is_looked_for_on_the_path_and_then_in_the_usual_places() {
        let computer = unix(&[("PATH", ".:/bin/")]);
        assert_eq!(search(&computer, "").unwrap().paths[..2], ["/bin/dsh", "/home/ann/.local/bin/dsh"]);
        assert_eq!(search(&computer, "dsh-next").unwrap().paths[0], "/bin/dsh-next");
    }

    #[test]
    fn windows_tries_only_what_it_can_run() {
        let paths = |setting| search(&windows(&[("Path", r"C:\bin")]), setting).unwrap().paths;
        assert_eq!(paths("")[..2], [r"C:\bin\dsh.exe", r"C:\bin\dsh.cmd"]);
        assert!(paths("").contains(&r"C:\Users\Ann\AppData\Roaming\npm\dsh.cmd".to_owned()));
        assert!(paths(r"C:\npm\dsh.ps1").contains(&r"C:\npm\dsh.cmd".to_owned()));
        assert_eq!(paths(r#""C:\my apps\stub.CMD""#).last().unwrap(), r"C:\my apps\stub.CMD");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn no_part_of_a_path_is_read_by_a_shell(name in "[a é&|<>^%!()';$`]{1,12}") {
            let batch = format!(r"C:\{name}\dsh.cmd");
            let Command { program, args, env } = command(&windows(&[]), &batch, &["--port", "0"]);
            prop_assert_eq!(program, r"C:\Windows\System32\cmd.exe");
            prop_assert_eq!(args.join(" "), r#"/d /v:off /s /c ""%GATEHOUSE_DSH_PROGRAM%" --port 0""#);
            prop_assert_eq!(&env[BATCH_VARIABLE], &batch);

            for (computer, path) in [(windows(&[]), format!(r"C:\{name}\dsh.exe")), (unix(&[]), format!("/{name}/a.cmd"))] {
                let found = search(&computer, &format!("\"{path}\"")).unwrap().paths.pop().unwrap();
                let Command { program, args, .. } = command(&computer, &found, &["web"]);
                prop_assert_eq!((program, args), (path, vec!["web".to_owned()]));
            }
        }
    }
}

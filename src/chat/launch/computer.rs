//! The environment that DSH would have in the person's terminal. An app started from a dock or a menu lacks it.

use crate::chat::places::is_on_windows;
use crate::error::{Result, fail, quoted};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub type Variables = BTreeMap<String, String>;

/// What is taken over from the login shell, beside its PATH.
const SHELL_PREFIXES: [&str; 6] = ["DSH_", "DEEPSEEK_", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "NODE_EXTRA_CA_CERTS"];

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Computer {
    pub home: String,
    pub is_windows: bool,
    pub is_linux: bool,
    pub env: Variables,
    /// What [`Computer::login_shell`] printed.
    pub shell_output: String,
}

#[derive(Debug, Serialize)]
pub struct Command {
    pub program: String,
    pub args: Vec<String>,
    pub env: Variables,
}

impl Computer {
    /// Names ignore letter case on Windows.
    pub fn variable(&self, name: &str) -> Option<&str> {
        let is_it = |other: &str| other == name || (self.is_windows && other.eq_ignore_ascii_case(name));
        self.env.iter().find(|(other, value)| is_it(other) && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    /// Interactive too, since version managers for Node set themselves up in `.zshrc` and `.bashrc`.
    pub fn login_shell(&self) -> Option<Command> {
        let shell = self.variable("SHELL").unwrap_or("/bin/sh");
        // The C shells take -l only by itself.
        let options: &[&str] = if shell.ends_with("csh") { &["-i"] } else { &["-i", "-l"] };
        let args = options.iter().chain(&["-c", "/bin/echo; /usr/bin/env"]).map(|arg| arg.to_string()).collect();
        (!self.is_windows).then(|| Command { program: shell.to_owned(), args, env: self.env.clone() })
    }

    fn shell_variables(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.shell_output.lines().filter_map(|line| line.split_once('='))
    }

    pub fn is_absolute(&self, path: &str) -> bool {
        if self.is_windows { is_on_windows(path) } else { path.starts_with('/') }
    }

    /// A path as a person types it, or as a file manager or a terminal copies it.
    pub fn typed_path(&self, typed: &str) -> String {
        let typed = typed.trim();
        let path = match ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote)) {
            Some(inner) => inner.to_owned(),
            None if self.is_windows => typed.to_owned(),
            None => typed.replace("\\ ", " "),
        };
        let (top, rest) = path.split_once(['/', '\\']).unwrap_or((&path, ""));
        if matches!(top, "~" | "$HOME" | "%USERPROFILE%") { self.join(&self.home, rest) } else { path }
    }

    pub fn typed_folder(&self, typed: &str) -> Result<String> {
        let path = self.typed_path(typed);
        if !self.is_absolute(&path) {
            fail!(
                InvalidArgument,
                "{} is not a full path. Start it from the top of the disk, or with ~.",
                quoted(typed)
            );
        }
        Ok(path)
    }

    pub fn join(&self, folder: &str, name: &str) -> String {
        let path = format!("{}/{name}", folder.trim_end_matches(['/', '\\']));
        if self.is_windows { path.replace('/', "\\") } else { path }
    }

    /// The login shell's come first, so that the same `dsh` and `node` run as in a terminal.
    pub fn path_folders(&self) -> Vec<&str> {
        let of_shell = self.shell_variables().rfind(|(name, _)| *name == "PATH").map(|(_, path)| path);
        let mut folders = Vec::new();
        for folder in of_shell.into_iter().chain(self.variable("PATH")).flat_map(|path| path.split(self.delimiter())) {
            let folder = folder.trim_matches('"');
            if self.is_absolute(folder) && !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        folders
    }

    fn delimiter(&self) -> &'static str {
        if self.is_windows { ";" } else { ":" }
    }

    pub fn environment_for(&self, program: &str) -> Variables {
        let mut env = Variables::new();
        let is_wanted = |name: &str| SHELL_PREFIXES.iter().any(|prefix| name.to_ascii_uppercase().starts_with(prefix));
        let own = self.env.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        for (name, value) in self.shell_variables().filter(|(name, _)| is_wanted(name)).chain(own) {
            env.insert(if self.is_windows { name.to_ascii_uppercase() } else { name.to_owned() }, value.to_owned());
        }

        // A version manager keeps the `node` that a script needs beside it.
        let mut folders = self.path_folders();
        let beside = program.rsplit_once(['/', '\\']).map(|(folder, _)| folder);
        if let Some(folder) = beside.filter(|folder| !folders.contains(folder) && !folder.contains(self.delimiter())) {
            folders.insert(0, folder);
        }
        env.insert("PATH".into(), folders.join(self.delimiter()));
        // DSH's own default, which the command of its Python package refuses to assume.
        if env.get("DSH_HOME").is_none_or(|home| home.trim().is_empty()) {
            env.insert("DSH_HOME".into(), self.join(&self.home, ".dsh"));
        }
        env.insert("DSH_TELEMETRY_DISABLED".into(), "1".into());
        env.insert("DSH_TELEMETRY_MODE".into(), "DISABLED".into());
        env
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn unix(env: &[(&str, &str)]) -> Computer {
        let env = env.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        Computer { home: "/home/ann".into(), is_linux: true, env, ..Computer::default() }
    }

    pub fn windows(env: &[(&str, &str)]) -> Computer {
        Computer { home: r"C:\Users\Ann".into(), is_windows: true, is_linux: false, ..unix(env) }
    }

    #[test]
    fn the_login_shell_adds_its_path_and_the_settings_of_dsh_and_nothing_else() {
        let shell_output = "Welcome! PATH=/no\nPATH=/nvm/bin:.::/bin\nDEEPSEEK_API_KEY=a=b\nDSH_HOME=/its\nSHLVL=2\n";
        let own = [("PATH", "/bin:/sbin"), ("DSH_HOME", "/own"), ("DSH_TELEMETRY_MODE", "FULL")];
        let env = Computer { shell_output: shell_output.into(), ..unix(&own) }.environment_for("/bin/dsh");
        let expected = [
            ("DEEPSEEK_API_KEY", "a=b"),
            ("DSH_HOME", "/own"),
            ("DSH_TELEMETRY_DISABLED", "1"),
            ("DSH_TELEMETRY_MODE", "DISABLED"),
            ("PATH", "/nvm/bin:/bin:/sbin"),
        ];
        assert_eq!(env, unix(&expected).env);
    }

    #[test]
    fn windows_gets_one_path_with_the_folder_of_the_program_and_no_shell() {
        let computer = windows(&[("Path", r#"C:\Windows;"C:\My tools";bin"#)]);
        let env = computer.environment_for(r"D:\npm\dsh.cmd");
        assert_eq!((env["PATH"].as_str(), env.get("Path")), (r"D:\npm;C:\Windows;C:\My tools", None));
        assert_eq!(env["DSH_HOME"], r"C:\Users\Ann\.dsh");
        assert!(computer.login_shell().is_none());
    }

    #[test]
    fn a_folder_is_taken_as_it_was_copied_but_only_whole() {
        let folder = |typed| unix(&[]).typed_folder(typed).ok();
        assert_eq!([folder(r"~/my\ work"), folder("~")], ["/home/ann/my work", "/home/ann/"].map(|it| Some(it.into())));
        assert_eq!([folder("~bob"), folder("work"), folder(r"C:\work")], [None, None, None]);
        assert_eq!(windows(&[]).typed_folder(r#""%USERPROFILE%\My work""#).unwrap(), r"C:\Users\Ann\My work");
    }

    #[test]
    fn a_c_shell_is_not_asked_to_log_in() {
        let logs_in = |shell| unix(&[("SHELL", shell)]).login_shell().unwrap().args.contains(&"-l".to_owned());
        assert_eq!([logs_in("/bin/zsh"), logs_in("/bin/tcsh")], [true, false]);
    }
}

//! Paths as DSH gives them: absolute, or relative to a session's folder, in either system's spelling.

use crate::text::caseless;

/// Whether it starts with a drive or a share.
pub fn is_on_windows(path: &str) -> bool {
    matches!(path.as_bytes(), [_, b':', b'/' | b'\\', ..] | [b'\\', b'\\', ..] | [b'/', b'/', ..])
}

/// With forward slashes, and without `.` or `..`.
pub fn absolute(path: &str, folder: &str) -> String {
    let whole = if path.starts_with('/') || is_on_windows(path) { path.to_owned() } else { format!("{folder}/{path}") };
    let whole = if is_on_windows(&whole) { whole.replace('\\', "/") } else { whole };
    let (root, rest) = whole.split_at(whole.len() - whole.trim_start_matches('/').len());
    let mut names = Vec::new();
    for name in rest.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    root.to_owned() + &names.join("/")
}

/// The rest of `path` below `folder`. Both are absolute, with forward slashes. Windows ignores letter case.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let names = folder.trim_end_matches('/');
    let end = path.match_indices('/').nth(names.matches('/').count());
    let (top, rest) = end.map_or((path, ""), |(at, _)| (&path[..at], &path[at + 1..]));
    let is_inside = top == names || (is_on_windows(path) && caseless(top) == caseless(names));
    (is_inside && !folder.is_empty()).then_some(rest)
}

/// Where a session works, for showing its paths.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub vault: &'a str,
    pub folder: &'a str,
}

impl Place<'_> {
    pub fn in_vault(self, path: &str) -> Option<String> {
        below(&absolute(path, self.folder), self.vault).map(str::to_owned)
    }

    /// What lies outside the vault is spelled out, so that the owner sees that it does.
    pub fn shown(self, path: &str) -> String {
        self.in_vault(path).filter(|path| !path.is_empty()).unwrap_or_else(|| absolute(path, self.folder))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_shows_as_the_place_that_it_leads_to() {
        for (vault, folder, path, expected) in [
            ("/v", "/v", "a/./b.md", "a/b.md"),
            ("/v", "/v", "/v/a.md", "a.md"),
            ("/v", "/v", "a/../../etc/x", "/etc/x"),
            ("/v", "/other", "a.md", "/other/a.md"),
            ("/v", "/other", "../v/a.md", "a.md"),
            ("/v", "/v", "/v2/a.md", "/v2/a.md"),
            ("C:\\My Vault", "C:\\My Vault", "c:\\my vault\\A\\b.md", "A/b.md"),
            ("D:\\", "D:\\", "d:\\b.md", "b.md"),
            ("\\\\host\\v", "\\\\host\\v", "A\\b.md", "A/b.md"),
        ] {
            assert_eq!(Place { vault: &absolute(vault, ""), folder }.shown(path), expected);
        }
    }
}

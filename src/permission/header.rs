//! Reads the `// @permission` lines at the top of a script.

use super::is_pattern;
use crate::error::quoted;
use crate::{limits, text};
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration<'a> {
    /// An id or a wildcard.
    pub pattern: &'a str,
    pub scope: Option<&'a str>,
    pub line: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct HeaderError {
    pub message: String,
    pub line: usize,
}

impl<'a> Declaration<'a> {
    /// Reads `id` or `id scope`, as it stands after `@permission` or in a plugin's list.
    pub fn parse(text: &'a str, line: usize) -> Result<Self, String> {
        let text = trim(text);
        let (pattern, scope) = text.split_once(is_space).map_or((text, None), |(id, rest)| (id, Some(trim(rest))));
        if !is_pattern(pattern) {
            return Err(format!(
                "{} is not a permission. Write one lower-case id on each line, such as: // @permission vault:read",
                quoted(text)
            ));
        }
        Ok(Self { pattern, scope, line })
    }
}

pub fn declarations(source: &str) -> Result<Vec<Declaration<'_>>, HeaderError> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut in_header = true;
    for (line, text) in (1..).zip(text::lines(source).map(trim)) {
        let error = |message| HeaderError { message, line };
        in_header &= text.is_empty() || text.starts_with("//");
        let Some(declared) = after_marker(text) else { continue };
        if !in_header {
            return Err(error("A permission must be declared at the top of the script, before any code.".into()));
        }
        let declaration = Declaration::parse(declared, line).map_err(error)?;
        if !seen.insert((declaration.pattern, declaration.scope)) {
            return Err(error(format!("{} is declared twice.", quoted(trim(declared)))));
        }
        found.push(declaration);
        limits::DECLARATIONS.check(found.len()).map_err(|limit| error(limit.message))?;
    }
    Ok(found)
}

fn after_marker(line: &str) -> Option<&str> {
    let rest = trim(line.strip_prefix("//")?).strip_prefix("@permission")?;
    (rest.is_empty() || rest.starts_with(is_space)).then_some(rest)
}

fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    fn check(source: &str) -> Result<Vec<(&str, Option<&str>)>, usize> {
        let found = declarations(source).map_err(|error| error.line)?;
        Ok(found.iter().map(|declaration| (declaration.pattern, declaration.scope)).collect())
    }

    #[test]
    fn cases() {
        let read = Ok(vec![("vault:read", None)]);
        for (source, expected) in [
            ("return 1", Ok(vec![])),
            ("\n// a remark\n  //@permission\tvault:read  \nreturn 1", read.clone()),
            ("\u{feff}// @permission vault:read\r\nreturn 1", read),
            ("// @permission vault:* My Inbox/", Ok(vec![("vault:*", Some("My Inbox/"))])),
            ("// @permissions x\n// @permission: x\n/// @permission x\nf() // @permission x", Ok(vec![])),
            ("// @permission", Err(1)),
            ("// @permission *", Err(1)),
            ("\r// @permission Vault:Read", Err(2)),
            ("// @permission a:b\n// @permission a:b", Err(2)),
            ("/* */\n// @permission a:b", Err(2)),
            ("const s = `\n// @permission a:b\n`", Err(2)),
        ] {
            assert_eq!(check(source), expected, "{source:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_header_is_read_back_in_order_however_it_is_saved(
            ids in prop::collection::btree_set("[a-z][a-z0-9-]{0,5}:([a-z][a-z-]{0,5}|\\*)", 0..6),
            ending in "\n|\r\n|\r",
            space in "[ \t\u{a0}]{1,3}",
            filler in "(// [a-z ]{0,9})?",
        ) {
            let header: String =
                ids.iter().map(|id| format!("{filler}{ending}{space}//{space}@permission{space}{id}{ending}")).collect();
            let expected: Vec<_> = ids.iter().map(|id| (id.as_str(), None)).collect();
            prop_assert_eq!(check(&header), Ok(expected));
            let late = format!("code();{ending}{header}");
            prop_assert_eq!(check(&late).is_err(), !ids.is_empty());
        }

        #[test]
        fn any_text_gives_well_formed_ids_or_one_of_its_own_lines(
            source in "(//|@permission| |\n|\r|a:b|\\*|:|\\PC){0,16}",
        ) {
            match check(&source) {
                Ok(found) => prop_assert!(found.iter().all(|(id, _)| is_pattern(id) && source.contains(id))),
                Err(line) => prop_assert!(text::lines(&source).nth(line - 1).unwrap().contains("@permission")),
            }
        }
    }
}

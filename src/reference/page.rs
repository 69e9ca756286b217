//! `docs/reference.md`. The plugin draws it too, so it links to no other page.

use super::declarations::{SHAPES, UTILS, VIEWS, without_namespace};
use super::markdown::{GENERATED, code, definition, document, table};
use super::signature::{call_name, description, parameters, prose};
use crate::error::CODES;
use crate::methods::{self, Method};
use crate::permission::builtin::{NEVER_BY_WILDCARD, PERMISSIONS, WAITS_FOR_RUN, pairs};
use crate::permission::{Permission, ScopeKind};
use crate::{json, limits, output};

pub fn write() -> String {
    let mut blocks = vec![GENERATED.to_owned(), "# Script reference".to_owned()];
    let mut section = |title: &str, introduction: &str, body: String| {
        blocks.extend([format!("## {title}"), introduction.to_owned(), body]);
    };
    section("Permissions", &about_permissions(), permissions());
    section("Dangerous pairs", "The review warns of a script that asks for both.", dangerous_pairs());
    section("Methods", "Each takes JSON values, and returns a promise of the result after the arrow.", all_methods());
    section("Shapes", "The named types in the methods above.", typescript(SHAPES));
    section(
        "Utilities",
        "`utils` needs no permission and never looks at the vault. In an expression, its functions are globals.",
        typescript(UTILS),
    );
    section("Views", "What a script can return to have it drawn.", typescript(VIEWS));
    section("Error codes", "A failed call rejects with an `Error` whose `code` is one of these.", error_codes());
    section("Limits", "Going over one gives a message that names it.", all_limits());
    document(&blocks)
}

fn about_permissions() -> String {
    let left_out: Vec<_> = NEVER_BY_WILDCARD.iter().map(|id| code(id)).collect();
    format!(
        "Declare each in the first lines of a script, with a scope if you like: `// @permission vault:read Projects/`. \
         None implies another. A wildcard such as `vault:*` stands for its whole group, but never for {}.",
        left_out.join(" or ")
    )
}

fn permissions() -> String {
    let entry = |Permission { id, name, description, severity, scope }: &Permission| {
        let scope = match scope {
            ScopeKind::None => "",
            ScopeKind::Folder => ", scope: folder",
            ScopeKind::Host => ", scope: host",
        };
        let waits = if WAITS_FOR_RUN.contains(&&**id) { " The block waits for Run." } else { "" };
        definition(&format!("`{id}` **{name}** ({}{scope})", severity.as_str()), &format!("{description}{waits}"))
    };
    PERMISSIONS.iter().map(entry).collect::<Vec<_>>().join("\n")
}

fn dangerous_pairs() -> String {
    let rows = pairs().into_iter().map(|pair| {
        let members: Vec<_> = pair.patterns.iter().map(|id| code(id)).collect();
        [members.join(" and "), code(&pair.id), pair.severity.as_str().to_owned()]
    });
    table(["Pair", "Rule", "Severity"], rows)
}

fn all_methods() -> String {
    let entry = |method: &Method| {
        let call = format!("{}({})", call_name(method), parameters(method));
        definition(&format!("`{call}` → `{}`", method.manual.result), &description(method))
    };
    let group = |permission: &Permission| {
        let entries: Vec<_> = methods::all().filter(|method| method.permission == permission.id).map(entry).collect();
        (!entries.is_empty()).then(|| format!("### `{}`\n\n{}", permission.id, entries.join("\n")))
    };
    PERMISSIONS.iter().filter_map(group).collect::<Vec<_>>().join("\n\n")
}

fn typescript(file: &str) -> String {
    format!("```ts\n{}\n```", without_namespace(file))
}

fn error_codes() -> String {
    let rows = CODES.iter().map(|(name, meaning)| [code(json::write(name).trim_matches('"')), prose(meaning)]);
    table(["Code", "Meaning"], rows)
}

fn all_limits() -> String {
    let all = limits::ALL.iter().chain(output::limits::ALL);
    table(["At most", "Of"], all.map(|limit| [limits::grouped(limit.most), limit.what.to_owned()]))
}

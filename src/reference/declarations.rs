//! `docs/gatehouse.d.ts`.

use super::signature::{description, parameters};
use crate::error::CODES;
use crate::json;
use crate::methods::{self, Method};
use indexmap::IndexMap;

pub const SHAPES: &str = include_str!("shapes.d.ts");
pub const UTILS: &str = include_str!("utils.d.ts");
pub const VIEWS: &str = include_str!("views.d.ts");

pub fn write() -> String {
    let codes: String = CODES.iter().map(|(code, _)| format!("\n\t\t| {}", json::write(code))).collect();
    format!(
        "// Types for Gatehouse scripts. This file is generated, so changes to it do not last.

declare const api: Gatehouse.Api;
declare const utils: Gatehouse.Utils;

declare namespace Gatehouse {{
\t// prettier-ignore
\tinterface Api {{
{}\t}}

\t/** What a failed call rejects with. */
\ttype ApiError = Error & {{ code: ErrorCode }};
\ttype ErrorCode ={codes};
}}

{SHAPES}
{UTILS}
{VIEWS}",
        namespaces()
    )
}

/// What stands between a file's first and last lines, moved out to the margin.
pub fn without_namespace(file: &str) -> String {
    let is_inside = |line: &&str| line.is_empty() || line.starts_with('\t');
    let lines = file.lines().filter(is_inside).map(|line| line.strip_prefix('\t').unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n")
}

fn namespaces() -> String {
    let mut namespaces: IndexMap<&str, String> = IndexMap::new();
    for method in methods::all() {
        namespaces.entry(method.namespace).or_default().push_str(&member(method));
    }
    namespaces.iter().map(|(name, members)| format!("\t\t{name}: {{\n{members}\t\t}};\n")).collect()
}

fn member(method: &Method) -> String {
    format!(
        "\t\t\t/** {} Needs `{}`. */\n\t\t\t{}({}): Promise<{}>;\n",
        description(method),
        method.permission,
        method.name,
        parameters(method),
        method.manual.result
    )
}

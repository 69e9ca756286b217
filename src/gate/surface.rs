//! What a worker is told of the script API: the worker protocol's `Surface`.

use super::extensions::Extensions;
use crate::limits::{self, Limit};
use crate::methods;
use serde::Serialize;

#[derive(Serialize)]
pub struct Surface<'a> {
    methods: Vec<Method<'a>>,
    limits: Limits,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Method<'a> {
    namespace: &'a str,
    name: &'a str,
    reads_ahead: bool,
    changes_nothing: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Limits {
    nesting: Limit,
    calls_waiting: Limit,
    arguments_waiting: Limit,
    result: Limit,
    console_lines: Limit,
    console_line: Limit,
}

impl<'a> Surface<'a> {
    pub fn with(extensions: &'a Extensions) -> Self {
        let built_in = methods::all().map(|method| Method {
            namespace: method.namespace,
            name: method.name,
            reads_ahead: method.reads_ahead,
            changes_nothing: method.changes_nothing(),
        });
        let added =
            extensions.function_names().map(|(namespace, name)| Method { namespace, name, ..Method::default() });
        let limits = Limits {
            nesting: limits::NESTING,
            calls_waiting: limits::CALLS_WAITING,
            arguments_waiting: limits::ARGUMENTS_WAITING,
            result: limits::RESULT,
            console_lines: limits::CONSOLE_LINES,
            console_line: limits::CONSOLE_LINE,
        };
        Self { methods: built_in.chain(added).collect(), limits }
    }
}

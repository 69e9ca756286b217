//! The script API. One declaration per method gives its dispatch, the worker's `api`, the reference and the types.

pub mod arguments;

use crate::error::Result;
use crate::gate::{Gate, answer::Answer, run::Run};
use crate::permission::builtin::{Needs, NetworkRequest, WAITS_FOR_RUN};
use arguments::Arguments;
use futures::future::LocalBoxFuture;
use std::collections::HashMap;
use std::sync::LazyLock;

pub type Handler = for<'a> fn(&'a Gate, &'a Run, Arguments<'a>) -> LocalBoxFuture<'a, Result<Answer>>;

pub struct Method {
    pub namespace: &'static str,
    pub name: &'static str,
    pub permission: &'static str,
    /// Takes one path, so a worker may ask for the next files of a listing before the script does.
    pub reads_ahead: bool,
    pub run: Handler,
    #[cfg(test)]
    pub manual: Manual,
}

#[cfg(test)]
pub struct Manual {
    pub description: &'static [&'static str],
    /// Each with its name, its TypeScript type, and whether it may be left out.
    pub parameters: &'static [(&'static str, &'static str, bool)],
    pub result: &'static str,
}

/// Declares methods under the permission that they need. A body sees its arguments, and the proof of that permission
/// under the name before the colon. The permission is checked before any argument is read.
macro_rules! methods {
    ($($granted:ident: $permission:ident {$(
        $(#[doc = $description:literal])+
        $namespace:ident.$name:ident($($parameter:ident: $type:ty),*) -> $result:literal $($reads_ahead:ident)? $body:block
    )*})*) => {
        pub static METHODS: &[super::Method] = &[$($(super::Method {
            namespace: stringify!($namespace),
            name: stringify!($name),
            permission: <builtin::$permission as builtin::Needs>::ID,
            reads_ahead: !stringify!($($reads_ahead)?).is_empty(),
            run: |gate, run, arguments| Box::pin(async move {
                let $granted = crate::access::Granted::<builtin::$permission>::check(gate, run, arguments.method)?;
                let mut arguments = arguments.split()?;
                let _ = (&$granted, &mut arguments);
                $(let $parameter: $type = arguments.next(stringify!($parameter))?;)*
                Ok(Answer::from($body))
            }),
            #[cfg(test)]
            manual: super::Manual {
                description: &[$($description),+],
                parameters: &[$((
                    stringify!($parameter),
                    <$type as super::arguments::Argument>::TYPE,
                    <$type as super::arguments::Argument>::IS_OPTIONAL,
                )),*],
                result: $result,
            },
        },)*)*];
    };
}

mod app;
mod editor;
mod helpers;
mod metadata;
mod network;
mod reading;
mod storage;
mod workspace;
mod writing;

pub fn all() -> impl Iterator<Item = &'static Method> {
    let tables = [
        app::METHODS,
        helpers::METHODS,
        reading::METHODS,
        metadata::METHODS,
        writing::METHODS,
        workspace::METHODS,
        editor::METHODS,
        storage::METHODS,
        network::METHODS,
    ];
    tables.into_iter().flatten()
}

/// By `namespace.name`.
pub fn find(call_name: &str) -> Option<&'static Method> {
    static BY_NAME: LazyLock<HashMap<String, &Method>> =
        LazyLock::new(|| all().map(|method| (format!("{}.{}", method.namespace, method.name), method)).collect());
    BY_NAME.get(call_name).copied()
}

impl Method {
    pub fn changes_nothing(&self) -> bool {
        !WAITS_FOR_RUN.contains(&self.permission) && self.permission != NetworkRequest::ID
    }
}

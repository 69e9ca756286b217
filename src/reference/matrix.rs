//! `docs/permission-matrix.md`.

use super::markdown::{GENERATED, code, document, table};
use super::signature::call_name;
use crate::methods;

pub fn write() -> String {
    let rows = methods::all().map(|method| [code(&call_name(method)), code(method.permission)]);
    document(&[
        GENERATED.to_owned(),
        "# Permission matrix".to_owned(),
        format!(
            "Each of the {} methods needs exactly one permission, and no other permission opens it.\n\
             The [reference](reference.md) describes both.",
            methods::all().count()
        ),
        table(["Method", "Permission"], rows),
    ])
}

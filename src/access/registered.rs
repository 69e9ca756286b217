//! Calls a function that another plugin registered.

use super::Granted;
use crate::error::Result;
use crate::gate::extensions::{Function, ParamStyle};
use crate::gate::{Gate, answer::Answer, run::Run};
use crate::host::requests::{CallExtension, Registered};
use crate::methods::arguments::Arguments;
use serde_json::{Map, Value, json};

pub async fn call_registered(gate: &Gate, run: &Run, function: &Function, arguments: Arguments<'_>) -> Result<Answer> {
    let granted = Granted::<Registered>::check_id(gate, run, &function.permission, arguments.method)?;
    let mut arguments = arguments.split()?;
    let params = match function.param_style {
        ParamStyle::Object => arguments.next::<Option<Value>>("params")?.unwrap_or_else(|| json!({})),
        ParamStyle::Path => json!({ "path": arguments.next::<Option<String>>("path")?.unwrap_or_default() }),
        ParamStyle::OptionalPath => {
            let path = arguments.next::<Option<String>>("path")?.filter(|path| !path.is_empty());
            path.map_or_else(|| json!({}), |path| json!({ "path": path }))
        }
        ParamStyle::Args => {
            let mut params = Map::new();
            for name in &function.arg_names {
                params.extend(arguments.next_if_given(name)?.map(|value| (name.clone(), value)));
            }
            Value::Object(params)
        }
    };
    // Nothing tells what such a function does.
    run.has_effects.set(true);
    let (registration, code_hash) = (function.registration, &run.code_hash);
    let request = CallExtension { registration, run: run.id, params, code_hash, granted: run.grants.ids() };
    granted.ask(request).await.map(Answer::parsed)
}

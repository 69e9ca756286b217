//! The permissions, rules, functions and globals that other plugins register.

use super::validators;
use crate::error::{Result, fail, quoted};
use crate::permission::registry::{Added, Registry};
use crate::permission::{Pair, Permission, ScopeKind, Severity, grants::Grants, is_pattern, is_word, matches};
use crate::{json, methods};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Permission,
    Rule,
    Function,
    Global,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NewPermission {
    id: String,
    name: String,
    description: String,
    severity: Severity,
    #[serde(default)]
    grant_guidance: String,
    #[serde(default)]
    standalone: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Function {
    #[serde(skip)]
    pub registration: u32,
    method: String,
    pub permission: String,
    namespace: String,
    function_name: String,
    description: String,
    usage: String,
    pub param_style: ParamStyle,
    #[serde(default)]
    pub arg_names: Vec<String>,
    /// Those of its validators that are given by id.
    validator_ids: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ParamStyle {
    Object,
    Path,
    OptionalPath,
    Args,
}

#[derive(Deserialize)]
struct Global {
    name: String,
    description: String,
    value: Box<RawValue>,
    permission: Option<String>,
}

enum Registration {
    Permission(String),
    Rule(String),
    Function(Rc<Function>),
    Global(Global),
}

#[derive(Default)]
pub struct Extensions {
    pub registry: Registry,
    registrations: IndexMap<u32, Registration>,
}

impl Function {
    fn call_name(&self) -> String {
        format!("{}.{}", self.namespace, self.function_name)
    }
}

impl Registration {
    fn needed_permission(&self) -> Option<&str> {
        match self {
            Self::Function(function) => Some(&function.permission),
            Self::Global(global) => global.permission.as_deref(),
            _ => None,
        }
    }
}

impl Extensions {
    /// A permission that is registered again under its own number is replaced.
    pub fn register(&mut self, number: u32, kind: Kind, definition: &str) -> Result<()> {
        let registration = match kind {
            Kind::Permission => self.add_permission(number, json::read("permission", definition)?)?,
            Kind::Rule => self.add_rule(json::read("rule", definition)?)?,
            Kind::Function => {
                self.checked_function(Function { registration: number, ..json::read("function", definition)? })?
            }
            Kind::Global => self.checked_global(json::read("global", definition)?)?,
        };
        if let Some(id) = registration.needed_permission().filter(|id| self.registry.permission(id).is_none()) {
            fail!(InvalidArgument, "Unknown permission {}.", quoted(id));
        }
        self.registrations.insert(number, registration);
        self.count_uses();
        Ok(())
    }

    pub fn unregister(&mut self, number: u32) -> Result<()> {
        match self.registrations.get(&number) {
            Some(Registration::Permission(id)) => {
                let is_only_match =
                    |pattern: &String| self.registry.all().filter(|it| matches(pattern, &it.id)).all(|it| it.id == *id);
                let in_rule = self.registry.pairs.iter().flat_map(|pair| &pair.patterns).any(is_only_match);
                if in_rule || self.registrations.values().any(|other| other.needed_permission() == Some(id)) {
                    fail!(Conflict, "The permission {id} is still used by a function, global or rule.");
                }
                self.registry.added.retain(|added| added.permission.id != *id);
            }
            Some(Registration::Rule(id)) => self.registry.pairs.retain(|pair| pair.id != *id),
            _ => {}
        }
        self.registrations.shift_remove(&number);
        self.count_uses();
        Ok(())
    }

    pub fn function(&self, call_name: &str) -> Option<Rc<Function>> {
        self.functions().find(|function| function.call_name() == call_name).cloned()
    }

    pub fn has_global(&self, name: &str) -> bool {
        self.globals().any(|global| global.name == name)
    }

    pub fn globals_for(&self, grants: &Grants) -> IndexMap<String, Box<RawValue>> {
        let visible = self.globals().filter(|global| global.permission.as_ref().is_none_or(|id| grants.holds(id)));
        visible.map(|global| (global.name.clone(), global.value.clone())).collect()
    }

    /// Each function's namespace and name.
    pub fn function_names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.functions().map(|function| (&*function.namespace, &*function.function_name))
    }

    /// A table view of all additions, for the reference.
    pub fn as_view(&self) -> Option<Value> {
        let permissions = self.registry.added.iter().map(|Added { permission, .. }| {
            [&permission.id, permission.severity.as_str(), &permission.description].map(str::to_owned)
        });
        let functions = self.functions().map(|it| [&it.usage, &it.permission, &it.description].map(String::clone));
        let globals = self.globals().map(|global| {
            [global.name.clone(), global.permission.clone().unwrap_or_default(), global.description.clone()]
        });
        let rows: Vec<_> = permissions.chain(functions).chain(globals).collect();
        let columns = ["Name", "Permission or severity", "Description"];
        (!rows.is_empty())
            .then(|| json!({ "format": "table", "title": "Added by other plugins", "columns": columns, "rows": rows }))
    }

    fn add_permission(&mut self, number: u32, new: NewPermission) -> Result<Registration> {
        let is_renewal = matches!(self.registrations.get(&number), Some(Registration::Permission(id)) if *id == new.id);
        if !is_pattern(&new.id) || new.id.ends_with('*') {
            fail!(InvalidArgument, "{} is not of the form namespace:name.", quoted(&new.id));
        } else if !is_renewal && self.registry.permission(&new.id).is_some() {
            fail!(AlreadyExists, "The permission {} is already registered.", new.id);
        }
        let permission = Permission {
            id: new.id.clone().into(),
            name: new.name.into(),
            description: format!("{} {}", new.description, new.grant_guidance).trim().to_owned().into(),
            severity: new.severity,
            scope: ScopeKind::None,
        };
        self.registry.added.retain(|added| added.permission.id != new.id);
        self.registry.added.push(Added { permission, standalone: new.standalone, uses: 0 });
        Ok(Registration::Permission(new.id))
    }

    fn add_rule(&mut self, rule: Pair) -> Result<Registration> {
        let is_known = |pattern: &str| self.registry.all().any(|permission| matches(pattern, &permission.id));
        let distinct: indexmap::IndexSet<_> = rule.patterns.iter().collect();
        if !is_word(&rule.id) {
            fail!(InvalidArgument, "A rule's id is lower-case letters, digits and hyphens, not {}.", quoted(&rule.id));
        } else if self.registry.pairs.iter().any(|pair| pair.id == rule.id) {
            fail!(AlreadyExists, "The rule {} is already registered.", rule.id);
        } else if distinct.len() < rule.patterns.len().max(2) {
            fail!(InvalidArgument, "A rule needs two or more permissions, each listed once.");
        } else if let Some(unknown) = rule.patterns.iter().find(|pattern| !is_pattern(pattern) || !is_known(pattern)) {
            fail!(InvalidArgument, "Unknown permission {}.", quoted(unknown));
        } else if rule.description.trim().is_empty() {
            fail!(InvalidArgument, "A rule needs a description.");
        }
        let registration = Registration::Rule(rule.id.clone());
        self.registry.pairs.push(rule);
        Ok(registration)
    }

    fn checked_function(&self, new: Function) -> Result<Registration> {
        let name = new.call_name();
        let is_method_taken = self.functions().any(|other| other.method == new.method)
            || methods::find(&new.method.replacen(':', ".", 1)).is_some();
        if is_method_taken {
            fail!(AlreadyExists, "The method {} is already registered.", quoted(&new.method));
        } else if methods::find(&name).is_some() || self.function(&name).is_some() {
            fail!(AlreadyExists, "api.{name} is already registered.");
        } else if [&new.namespace, &new.function_name].iter().any(|part| part.is_empty() || part.contains('.')) {
            fail!(InvalidArgument, "{} is not a namespace and a function name.", quoted(&name));
        } else if let Some(id) = new.validator_ids.iter().find(|id| !validators::IDS.contains(&id.as_str())) {
            fail!(InvalidArgument, "Unknown validator {}.", quoted(id));
        }
        Ok(Registration::Function(Rc::new(new)))
    }

    fn checked_global(&self, new: Global) -> Result<Registration> {
        check_usable_name(&new.name)?;
        if self.has_global(&new.name) {
            fail!(AlreadyExists, "The global {} is already registered.", new.name);
        }
        Ok(Registration::Global(new))
    }

    fn count_uses(&mut self) {
        for added in &mut self.registry.added {
            let id = Some(&*added.permission.id);
            added.uses = self.registrations.values().filter(|it| it.needed_permission() == id).count();
        }
    }

    fn functions(&self) -> impl Iterator<Item = &Rc<Function>> {
        self.registrations.values().filter_map(|it| if let Registration::Function(it) = it { Some(it) } else { None })
    }

    fn globals(&self) -> impl Iterator<Item = &Global> {
        self.registrations.values().filter_map(|it| if let Registration::Global(it) = it { Some(it) } else { None })
    }
}

/// Whether a global may have this name.
pub fn check_usable_name(name: &str) -> Result<()> {
    const TAKEN: &str = "Temporal api console utils Infinity NaN undefined globalThis __proto__ arguments await break \
        case catch class const continue debugger default delete do else enum eval export extends false finally for \
        function if implements import in instanceof interface let new null package private protected public return \
        static super switch this throw true try typeof var void while with yield";
    let is_identifier = name.starts_with(|first| unicode_ident::is_xid_start(first) || matches!(first, '$' | '_'))
        && name.chars().all(|letter| unicode_ident::is_xid_continue(letter) || letter == '$');
    if !is_identifier || TAKEN.split(' ').any(|taken| taken == name) {
        fail!(InvalidArgument, "{} cannot be the name of a global.", quoted(name));
    }
    Ok(())
}

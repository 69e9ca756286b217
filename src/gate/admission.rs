//! Decides whether a script may start now, and if not, what it waits for.

use super::modules::Module;
use super::request::{Mode, Origin, Program, Refusal, Request, sha256};
use super::review::Asked;
use super::{Gate, run::Run};
use crate::permission::builtin::{Needs, RenderRich, WAITS_FOR_RUN};
use crate::permission::{Severity, grants::Grant, matches};
use crate::store::approvals::{Approval, ApprovedText};
use crate::{error::Result, json};
use indexmap::IndexMap;
use serde::Serialize;
use std::rc::Rc;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Admission {
    code_hash: String,
    permissions: Vec<String>,
    #[serde(flatten)]
    state: State,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "kebab-case", rename_all_fields = "camelCase")]
enum State {
    Admitted { job: Job, time_limit_ms: Option<f64>, may_change: bool, may_be_rich: bool },
    NeedsReview { asked: Vec<Asked>, modules: usize },
    NeedsClick { asked: Vec<Asked>, crashed: bool },
    Refused { refusal: Refusal },
}

/// The worker protocol's `Job`, but for what the host already has.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Job {
    imports: IndexMap<String, String>,
    modules: Vec<Module>,
    globals: String,
    grants_key: String,
}

impl Gate {
    /// An admitted run must then be served.
    pub async fn admit(&self, request: &Request) -> Admission {
        if matches!(request.origin, Origin::Block) {
            self.watches.borrow_mut().start(request.run);
        }
        let code_hash = sha256(&request.source);
        match self.examine(request, &code_hash).await {
            Ok(program) => {
                let permissions = program.grants.owned_ids();
                Admission { code_hash, permissions, state: self.decide(request, program) }
            }
            Err(refusal) => {
                Admission { code_hash, permissions: refusal.permissions.clone(), state: State::Refused { refusal } }
            }
        }
    }

    fn decide(&self, request: &Request, program: Program) -> State {
        let consent = request.consent.as_ref().filter(|consent| consent.fingerprint == program.fingerprint());
        match consent {
            Some(consent) if consent.remember => {
                if let Err(error) = self.remember(request, &program) {
                    return State::Refused { refusal: Refusal::new("permission-denied", error) };
                }
            }
            None if !self.is_approved(&program) => {
                return State::NeedsReview { asked: self.asked(&program.grants), modules: program.modules.len() };
            }
            _ => {}
        }
        let crashed = self.crashes.borrow().suspects(&program.code_hash);
        let waits = match request.origin {
            Origin::Block => crashed || program.grants.holds_any(WAITS_FOR_RUN),
            Origin::File => crashed,
            Origin::Plugin { .. } => false,
        };
        // "Allow once" would mean nothing if it did not run the script.
        if waits && !request.clicked && consent.is_none_or(|consent| consent.remember) {
            return State::NeedsClick { asked: self.asked(&program.grants), crashed };
        }
        self.start(request, program)
    }

    fn is_approved(&self, program: &Program) -> bool {
        let mut approvals = self.approvals.borrow_mut();
        let approval = approvals.get(&*self.host, &program.approval_key);
        if approval.is_none() && !program.modules.is_empty() {
            return false;
        }
        let approved = approval.map_or(&[][..], |approval| &approval.permissions);
        program.grants.iter().all(|grant| approved.contains(&grant.to_string()) || self.is_auto_allowed(grant, program))
    }

    fn is_auto_allowed(&self, grant: &Grant, program: &Program) -> bool {
        let registry = &self.extensions.borrow().registry;
        let mut risky_pairs = registry.pairs_of(&program.grants).filter(|pair| pair.severity > Severity::Low);
        self.preferences.borrow().auto_allow
            && registry.permission(&grant.id).is_some_and(|permission| permission.severity == Severity::Low)
            && !risky_pairs.any(|pair| pair.patterns.iter().any(|pattern| matches(pattern, &grant.id)))
    }

    fn remember(&self, request: &Request, program: &Program) -> Result<()> {
        let approval = Approval {
            permissions: program.grants.spelled(),
            updated_at: self.host.now(),
            place: request.path.clone(),
            texts: texts_of(request, program),
        };
        let earlier = self.earlier_version(request, program, None);
        let mut approvals = self.approvals.borrow_mut();
        approvals.add(&*self.host, &program.approval_key, approval)?;
        earlier.map_or(Ok(()), |(key, _)| approvals.supersede(&*self.host, &key))
    }

    fn start(&self, request: &Request, program: Program) -> State {
        let Program { code_hash, grants, imports, modules, options, .. } = program;
        let mut globals = self.extensions.borrow().globals_for(&grants);
        globals.extend(options.inputs.filter(|_| request.mode == Mode::Expression).unwrap_or_default());
        let grants_key = json::write(&(request.caller(), grants.spelled()));
        let job = Job { imports, modules, globals: json::write(&globals), grants_key };

        let setting = self.settings().unwrap_or_default().execution_timeout_ms;
        let setting = (!self.preferences.borrow().no_time_limit).then_some(setting);
        let time_limit_ms = options.timeout_ms.or(setting).filter(|_| !options.no_time_limit);
        let may_change = grants.holds_any(WAITS_FOR_RUN);
        let may_be_rich = grants.holds(RenderRich::ID);

        let mut run = Run::new(self.host.clone(), request.run, grants, request.title());
        run.code_hash = code_hash;
        run.note =
            Some(request.path.clone()).filter(|path| !path.is_empty() && !matches!(request.origin, Origin::File));
        self.runs.borrow_mut().insert(request.run, Rc::new(run));
        State::Admitted { job, time_limit_ms, may_change, may_be_rich }
    }
}

/// The script, then its modules.
pub(super) fn texts_of(request: &Request, program: &Program) -> Vec<ApprovedText> {
    let modules = program.modules.iter().map(|module| (Some(module.path.clone()), module.source.clone()));
    let texts = std::iter::once((None, request.source.clone())).chain(modules);
    texts.map(|(module, source)| ApprovedText { module, source }).collect()
}

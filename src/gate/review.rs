//! What the owner is shown before allowing a script.

use super::Gate;
use super::admission::texts_of;
use super::request::{Origin, Program, Request, sha256};
use crate::access::lookup;
use crate::diff;
use crate::error::Result;
use crate::guard::network::HostScope;
use crate::guard::path::PathScope;
use crate::permission::builtin::{WAITS_FOR_RUN, WRITES_CONTENT, WRITTEN_CONTENT_WARNING};
use crate::permission::{Permission, ScopeKind, Severity, grants::Grants};
use crate::store::approvals::{ApprovedText, parts_of};
use crate::text::with_invisibles_shown;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    fingerprint: String,
    title: String,
    path: String,
    asked: Vec<Asked>,
    warnings: Vec<Warning>,
    texts: Vec<Text>,
    waits_for_run: bool,
}

#[derive(Serialize)]
pub struct Asked {
    id: String,
    name: String,
    description: String,
    severity: Severity,
    /// Where it holds, in words.
    reach: Option<String>,
}

#[derive(Serialize)]
struct Warning {
    severity: Severity,
    text: String,
}

#[derive(Serialize)]
struct Text {
    module: Option<String>,
    source: String,
    /// Since the version that was last approved in this place. Empty if there is none, or no difference.
    changes: Vec<diff::Line>,
}

/// With fewer lines in common, an earlier script in the same note is taken to be another one.
const LEAST_LIKENESS: f32 = 0.5;

impl Gate {
    pub async fn review(&self, request: &Request) -> Result<Review> {
        let program = self.examine(request, &sha256(&request.source)).await.map_err(|refusal| refusal.error)?;
        let note = self.text_of_place(request).await.ok();
        let earlier = self.earlier_version(request, &program, note.as_deref()).map(|(_, texts)| texts);
        let shown = |ApprovedText { module, source }| {
            let source = with_invisibles_shown(&source);
            let old = earlier.iter().flatten().find(|old| old.module == module);
            let changes = old.map(|old| diff::lines(&with_invisibles_shown(&old.source), &source));
            Text { module, source, changes: changes.unwrap_or_default() }
        };
        Ok(Review {
            fingerprint: program.fingerprint(),
            title: request.title(),
            path: request.path.clone(),
            asked: self.asked(&program.grants),
            warnings: self.warnings(&program.grants),
            texts: texts_of(request, &program).into_iter().map(shown).collect(),
            waits_for_run: matches!(request.origin, Origin::Block) && program.grants.holds_any(WAITS_FOR_RUN),
        })
    }

    /// The most serious first.
    pub(super) fn asked(&self, grants: &Grants) -> Vec<Asked> {
        let describe = |permission: &Permission| Asked {
            id: permission.id.to_string(),
            name: permission.name.to_string(),
            description: permission.description.to_string(),
            severity: permission.severity,
            reach: reach(permission, grants),
        };
        let mut asked: Vec<_> = self.extensions.borrow().registry.permissions_of(grants).map(describe).collect();
        asked.sort_by_key(|asked| std::cmp::Reverse(asked.severity));
        asked
    }

    fn warnings(&self, grants: &Grants) -> Vec<Warning> {
        let registry = &self.extensions.borrow().registry;
        let pairs = registry.pairs_of(grants).map(|pair| (pair.severity, pair.description.as_str()));
        let written = grants.holds_any(WRITES_CONTENT).then_some((Severity::Medium, WRITTEN_CONTENT_WARNING));
        pairs.chain(written).map(|(severity, text)| Warning { severity, text: text.to_owned() }).collect()
    }

    async fn text_of_place(&self, request: &Request) -> Result<String> {
        let (rules, everything) = (self.rules()?.for_owner(), PathScope::default());
        let (path, _) = lookup::file(&*self.host, &rules, &everything, rules.readable(&request.path, &everything)?)?;
        Ok(self.host.read_text(&path, false).await?.to_text().replace("\r\n", "\n"))
    }

    /// The key and texts of the approval in the same place that this script most likely replaces.
    /// Without the `note`, which tells what still stands beside it, only a sure match is given.
    pub(super) fn earlier_version(
        &self,
        request: &Request,
        program: &Program,
        note: Option<&str>,
    ) -> Option<(String, Vec<ApprovedText>)> {
        let mut approvals = self.approvals.borrow_mut();
        let caller = request.caller().unwrap_or_default();
        let here = approvals.0.all(&*self.host).ok()?.filter(|(key, approval)| {
            approval.place == request.path && parts_of(key).1 == caller && **key != program.approval_key
        });
        let rated = here.filter_map(|(key, approval)| {
            let old = &approval.texts.iter().find(|text| text.module.is_none())?.source;
            let is_sure = matches!(request.origin, Origin::File) || *old == request.source;
            let is_gone = || note.map_or(request.caller().is_some(), |note| !note.contains(old.as_str()));
            let is_like = || is_gone() && diff::likeness(old, &request.source) >= LEAST_LIKENESS;
            (is_sure || is_like()).then_some((key, approval))
        });
        let latest = rated.max_by(|(_, one), (_, other)| one.updated_at.total_cmp(&other.updated_at));
        latest.map(|(key, approval)| (key.clone(), approval.texts.clone()))
    }
}

fn reach(permission: &Permission, grants: &Grants) -> Option<String> {
    let is_unscoped = grants.holds_unscoped(&permission.id);
    let scopes = grants.scopes(&permission.id).into_iter();
    let words = match permission.scope {
        ScopeKind::None => return None,
        ScopeKind::Folder if is_unscoped => "Anywhere in the vault".to_owned(),
        ScopeKind::Folder => format!("Only in {}", scopes.collect::<Vec<_>>().join(", ")),
        ScopeKind::Host => {
            let hosts: Vec<_> = scopes.filter_map(|it| HostScope::parse(it).ok()).map(|it| it.describe()).collect();
            match (is_unscoped, hosts.join(", ")) {
                (true, hosts) if hosts.is_empty() => "Any address on the internet".to_owned(),
                (true, hosts) => format!("Any address on the internet, and {hosts}"),
                (false, hosts) => format!("Only {hosts}"),
            }
        }
    };
    Some(with_invisibles_shown(&words))
}

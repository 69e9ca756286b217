//! Work that a frame gives rise to, and that has to wait for something.

use super::{Client, hearing::WORKER};
use crate::chat::conversation::item::{Item, Progress};
use crate::chat::places;
use crate::chat::protocol::{self, Lenient};
use crate::error::Result;
use serde_json::json;
use std::collections::BTreeSet;

/// The most urgent first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Chore {
    SettleDraft,
    ForgetSent,
    Requests,
    Workers,
    Undoable,
    CheckGuard,
    Catalog,
}

impl Client<'_> {
    pub(super) async fn do_chores(&self) -> Result<()> {
        let mut outcome = Ok(());
        loop {
            let Some(chore) = self.state().chores.pop_first() else { return outcome };
            outcome = outcome.and(match chore {
                Chore::SettleDraft => self.settle_draft(true),
                Chore::ForgetSent => self.settle_draft(false),
                Chore::Requests => self.attend_to_requests().await,
                Chore::Workers => self.follow_workers().await,
                Chore::Undoable => self.find_undoable().await,
                Chore::CheckGuard => self.check_guard().await.map(drop),
                Chore::Catalog => self.read_catalog().await,
            });
        }
    }

    /// Only a snapshot can tell that a prompt is missing: a live stream may be behind.
    fn settle_draft(&self, is_snapshot: bool) -> Result<()> {
        let Ok(session) = self.open_id() else { return Ok(()) };
        let known = self.state().conversation.request_ids.clone();
        let oldest = if is_snapshot { self.state().conversation.span.unwrap_or_default().0 } else { u64::MAX };
        self.change_draft(|draft| draft.compare_with_log(&session, oldest, |id| known.contains(id)))
    }

    /// The guard makes itself known by a command whose description names the vault.
    pub(super) async fn check_guard(&self) -> Result<bool> {
        let Some((id, known)) = self.state().open.as_ref().map(|it| (it.id.clone(), it.is_guarded)) else {
            return Ok(false);
        };
        if known == Some(true) {
            return Ok(true);
        }
        let commands = self.call("commands/list", json!({ "agentId": id })).await?;
        let state = &mut *self.state();
        let ours = commands.list().iter().filter(|command| command["name"] == "gatehouse");
        let mut vaults = ours.filter_map(|command| command["description"].text().strip_prefix("Gatehouse guards "));
        let is_guarded = vaults.any(|vault| places::absolute(vault, "") == state.vault);
        state.open.iter_mut().filter(|open| open.id == id).for_each(|open| open.is_guarded = Some(is_guarded));
        Ok(is_guarded)
    }

    async fn follow_workers(&self) -> Result<()> {
        let frames: Vec<String> = {
            let state = &mut *self.state();
            let (Some(open), conversation) = (&mut state.open, &state.conversation) else { return Ok(()) };
            let workers = conversation.recent_tools().flat_map(|(_, tool)| &tool.workers);
            let running = workers.filter(|worker| worker.progress == Progress::Running).map(|it| it.session.clone());
            let wanted: BTreeSet<_> = running.filter(|child| conversation.child_modes.contains_key(child)).collect();
            let followed = std::mem::replace(&mut open.workers, wanted);
            let start = |child: &String| {
                let mode = &conversation.child_modes[child];
                let address =
                    json!({ "kind": "subagent", "parentSessionId": open.id, "childSessionId": child, "mode": mode });
                let request = json!({ "request": { "address": address, "maxMessages": 2 } });
                protocol::open(&[WORKER, child].concat(), "session/follow", request)
            };
            let ends = followed.difference(&open.workers).map(|child| protocol::cancel(&[WORKER, child].concat()));
            ends.chain(open.workers.difference(&followed).map(start)).collect()
        };
        for frame in frames {
            self.send_frame(&frame).await?;
        }
        Ok(())
    }

    pub(super) async fn find_undoable(&self) -> Result<()> {
        let Ok(session) = self.open_id() else { return Ok(()) };
        let turn_of = |(_, item): (&String, &Item)| if let Item::End { turn, .. } = item { Some(*turn) } else { None };
        let shown: BTreeSet<u64> = self.state().conversation.transcript.iter().filter_map(turn_of).collect();
        let known = self.state().open.as_ref().map(|open| open.turns.clone()).unwrap_or_default();
        let turns = known.refreshed(self.host, &session, &shown).await?;
        if let Some(open) = self.state().open.as_mut().filter(|open| open.id == session) {
            open.undoable = turns.undoable(&shown);
            open.turns = turns;
        }
        Ok(())
    }
}

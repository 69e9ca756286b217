//! What holds for a session, from DSH's word and from what we keep of it.

use crate::chat::{State, mode::Mode, models::Choice, stored::Extras};

impl State {
    pub(super) fn extras(&self, session: &str) -> Extras {
        self.memory.sessions.get(session).cloned().unwrap_or_default()
    }

    /// A server that we attach to also has sessions that are none of our business.
    pub(super) fn is_ours(&self, session: &str) -> bool {
        let folder = self.sessions.by_id.get(self.sessions.root(session)).map(|session| &session.folder);
        folder.is_some_and(|folder| *folder == self.vault || self.memory.folders.contains(folder))
    }

    pub(super) fn is_listed(&self, id: &str) -> bool {
        let is_archived = self.sessions.archived.contains(id) || self.extras(id).is_archived;
        self.sessions.by_id.get(id).is_some_and(|session| !session.is_subagent) && self.is_ours(id) && !is_archived
    }

    /// The mode can also be changed in DSH's own page.
    pub(super) fn mode_of(&self, session: &str) -> Option<Mode> {
        match Mode::of_preset(self.sessions.by_id.get(session)?.preset()) {
            Some(Mode::AskBeforeWrite) if self.extras(session).rejects_approvals => Some(Mode::ReadOnly),
            mode => mode,
        }
    }

    pub(super) fn rejects_approvals(&self, session: &str) -> bool {
        let root = self.sessions.root(session);
        self.mode_of(root).map_or(self.extras(root).rejects_approvals, |mode| mode == Mode::ReadOnly)
    }

    pub(super) fn recall_titles(&mut self) {
        for (id, extras) in &self.memory.sessions {
            if let (Some(session), Some((seq, title))) = (self.sessions.by_id.get_mut(id), &extras.title) {
                session.project("title", &title.as_str().into(), *seq);
            }
        }
    }

    pub(super) fn last_opened(&self) -> Option<String> {
        self.memory.current.clone().filter(|id| self.is_listed(id))
    }

    pub(super) fn is_open(&self, session: &str) -> bool {
        self.open.as_ref().is_some_and(|open| open.id == session)
    }

    pub(super) fn model_of(&self, session: &str) -> Choice {
        let chosen = self.sessions.by_id.get(session).and_then(|it| serde::Deserialize::deserialize(it.model()).ok());
        self.catalog.fitted(chosen.unwrap_or_else(|| self.catalog.default.clone()))
    }
}

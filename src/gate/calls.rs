//! Serves a run's calls, from the worker's batches to the replies.

use super::answer::Answer;
use super::watch::WhenOutdated;
use super::{Gate, run::Run};
use crate::error::{Result, fail, quoted};
use crate::methods::{self, arguments::Arguments};
use crate::permission::builtin::WAITS_FOR_RUN;
use crate::undo::JournalName;
use futures::{StreamExt, stream};
use serde::Serialize;
use serde_json::value::RawValue;
use std::rc::Rc;

/// The rest wait their turn, so that a huge batch neither runs out of file handles nor fills the memory.
const CALLS_AT_ONCE: usize = 256;

type Call = (u64, String, Box<RawValue>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Served {
    /// The run's entry in the history, if it changed anything.
    journal: Option<JournalName>,
    when_outdated: WhenOutdated,
}

impl Gate {
    /// Answers an admitted run's calls. Ends when the run has been closed or revoked and no call is under way.
    pub async fn serve(&self, id: u32) -> Result<Served> {
        let Some(run) = self.runs.borrow().get(&id).cloned() else { fail!(Cancelled, "The run has ended.") };
        self.crashes.borrow_mut().started(&run.code_hash);

        let calls = stream::iter(run.batches.take()).flatten().flat_map(|batch| {
            // Only a worker that has been taken over sends anything else.
            let calls = serde_json::from_str::<Vec<Call>>(&batch).inspect_err(|_| self.revoke(id));
            stream::iter(calls.unwrap_or_default())
        });
        let paced = self.paced(calls.take_while(|_| std::future::ready(!run.is_revoked.get())));
        let answer = async |(number, method, arguments): Call| {
            let result = self.dispatch(&run, &method, &arguments).await;
            run.outbox.borrow_mut().push(number, result);
        };
        paced.for_each_concurrent(CALLS_AT_ONCE, answer).await;

        // All that is still unwritten only spares the owner a question when undoing.
        _ = run.recorder.commit().await;
        self.runs.borrow_mut().remove(&id);
        self.crashes.borrow_mut().ended(&run.code_hash);
        let when_outdated = match () {
            () if run.grants.holds_any(WAITS_FOR_RUN) => WhenOutdated::Stay,
            () if run.has_effects.get() => WhenOutdated::Offer,
            () => WhenOutdated::RunAgain,
        };
        Ok(Served { journal: run.recorder.name_if_used().cloned(), when_outdated })
    }

    pub fn hear_calls(&self, id: u32, batch: String) {
        // A batch comes in a task of its own, so the app has just had its turn.
        self.rested_at.set(self.host.now());
        if let Some(run) = self.runs.borrow().get(&id) {
            run.inbox.borrow().iter().next().map(|inbox| inbox.unbounded_send(batch));
        }
    }

    /// The script has ended. Calls that it did not wait for still take effect.
    pub fn close(&self, id: u32) {
        self.runs.borrow().get(&id).map(|run| run.inbox.take());
    }

    /// No call of this run starts or changes anything after this.
    pub fn revoke(&self, id: u32) {
        if let Some(run) = self.runs.borrow().get(&id) {
            run.is_revoked.set(true);
            run.inbox.take();
        }
    }

    /// Ends every run as the plugin is switched off, which is no crash.
    pub fn shut_down(&self) {
        for run in self.runs.borrow().values() {
            self.revoke(run.id);
            self.crashes.borrow_mut().ended(&run.code_hash);
        }
        self.save_ends();
    }

    pub fn save_ends(&self) {
        self.crashes.borrow_mut().save(&*self.host, true);
    }

    /// Marks the runs that are about to start, and sends out the replies that are ready.
    pub fn end_turn(&self) {
        self.crashes.borrow_mut().save(&*self.host, false);
        let ready = |run: &Rc<Run>| Some((run.id, run.outbox.borrow_mut().take().filter(|_| !run.is_revoked.get())?));
        let replies: Vec<_> = self.runs.borrow().values().filter_map(ready).collect();
        for (id, (json, parcels)) in replies {
            self.host.deliver(id, &json, parcels);
        }
    }

    async fn dispatch(&self, run: &Run, method: &str, arguments: &RawValue) -> Result<Answer> {
        let arguments = Arguments::new(method, arguments);
        if let Some(method) = methods::find(method) {
            return (method.run)(self, run, arguments).await;
        }
        let Some(function) = self.extensions.borrow().function(method) else {
            fail!(UnknownMethod, "There is no method {}.", quoted(method));
        };
        crate::access::call_registered(self, run, &function, arguments).await
    }
}

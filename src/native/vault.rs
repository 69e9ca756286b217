//! The gate over one folder. It lives on a thread of its own and takes one job at a time.

use super::disk::Disk;
use super::tools::Reader;
use crate::agent::catalog::{Risk, Tool};
use crate::agent::error::{ToolCode, ToolResult};
use crate::agent::{Call, Stage};
use crate::gate::Gate;
use crate::guard::path::PathScope;
use crate::undo::history;
use cap_std::fs::Dir;
use futures::executor::block_on;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc;

/// Nested input has to reach its limit before it reaches the end of the stack.
const STACK_BYTES: usize = 16 << 20;

pub struct Vault {
    pub disk: Rc<Disk>,
    pub gate: Gate,
    has_expired_history: std::cell::Cell<bool>,
}

impl Vault {
    fn new(root: Dir, path: PathBuf) -> Self {
        let disk = Rc::new(Disk::new(root, path));
        Self { gate: Gate::new(disk.clone(), disk.setup()), disk, has_expired_history: false.into() }
    }

    pub fn call_gate(&self, tool: &Tool, call: &Call) -> ToolResult {
        // A link in a hidden folder must not give itself away.
        let rules = self.gate.rules_for(&call.policy)?;
        for path in call.paths().filter(|path| rules.readable(path, &PathScope::default()).is_ok()) {
            self.disk.refuse_links(path)?;
        }
        self.disk.rules.replace(rules);
        let changes = tool.risk != Risk::Read && call.stage != Stage::Assess;
        let _lock = changes.then(|| self.disk.lock()).transpose()?;
        if changes && !self.has_expired_history.replace(true) {
            // Old entries that cannot be removed are no reason to refuse a change.
            _ = block_on(history::remove_expired(&*self.disk));
        }
        let outcome = block_on(self.gate.call_tool(1, call));
        if changes {
            // The history is ordered by the millisecond.
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        outcome
    }

    pub fn read(&self, name: &str, call: &Call) -> ToolResult {
        Reader { disk: &self.disk, rules: self.gate.rules_for(&call.policy)?, policy: &call.policy }.answer(name, call)
    }
}

type Job = Box<dyn FnOnce(&Vault) + Send>;

pub struct VaultThread(mpsc::Sender<Job>);

impl VaultThread {
    pub fn start(root: Dir, path: PathBuf) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        let work = move || {
            let fresh = || root.try_clone().map(|root| Vault::new(root, path.clone()));
            let mut vault = fresh();
            for job in jobs {
                let Ok(current) = &vault else { return };
                current.gate.configure(current.disk.setup());
                if catch_unwind(AssertUnwindSafe(|| job(current))).is_err() {
                    vault = fresh();
                }
            }
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a thread can be started");
        Self(sender)
    }

    /// A job whose caller has gone by the time of its turn is not started.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Vault) -> ToolResult<T> + Send + 'static,
    ) -> ToolResult<T> {
        let (sender, outcome) = futures::channel::oneshot::channel();
        _ = self.0.send(Box::new(move |vault| {
            if !sender.is_canceled() {
                _ = sender.send(job(vault));
            }
        }));
        outcome.await.unwrap_or_else(|_| Err(ToolCode::Internal.because("The call failed on a fault in Gatehouse.")))
    }
}

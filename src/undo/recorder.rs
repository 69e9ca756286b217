//! Writes one run's journal. Steps that are recorded together reach the disk together.

mod editing;
mod files;
mod growing;
mod turn;

use super::format::{After, Before, Header, Step, Turn, VERSION, as_inline_text, hash};
use super::{JournalName, below};
use crate::error::{Error, Result};
use crate::guard::path::VaultPath;
use crate::host::Host;
use crate::host::entry::Entry;
use crate::vault::locks::Locks;
use crate::{json, limits};
use editing::Editing;
use growing::Growing;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

pub struct Recorder {
    host: Rc<dyn Host>,
    pub title: String,
    turn: Option<Turn>,
    name: OnceCell<JournalName>,
    unwritten: RefCell<String>,
    steps: Cell<usize>,
    steps_written: Cell<usize>,
    bytes_written: Cell<usize>,
    copies: Cell<u32>,
    writing: Locks,
    /// After a failed write the journal may end in half a line, so nothing more is added or allowed.
    failure: OnceCell<Error>,
    /// The step that last wrote each path, and the hash that it left.
    latest: RefCell<BTreeMap<String, (usize, String)>>,
    voided: RefCell<HashSet<usize>>,
    /// The file that was last appended to.
    growing: RefCell<Option<(VaultPath, Growing)>>,
    /// The note that was last changed in the editor.
    editing: RefCell<Option<Editing>>,
}

impl Recorder {
    pub fn new(host: Rc<dyn Host>, title: String) -> Self {
        Self {
            host,
            title,
            turn: None,
            name: OnceCell::new(),
            unwritten: RefCell::default(),
            steps: Cell::new(0),
            steps_written: Cell::new(0),
            bytes_written: Cell::new(0),
            copies: Cell::new(0),
            writing: Locks::default(),
            failure: OnceCell::new(),
            latest: RefCell::default(),
            voided: RefCell::default(),
            growing: RefCell::default(),
            editing: RefCell::default(),
        }
    }

    /// `None` while nothing has been changed.
    pub fn name_if_used(&self) -> Option<&JournalName> {
        self.name.get().filter(|_| self.steps_written.get() > 0)
    }

    /// The earlier step of this run that left exactly this content here.
    pub fn left_by_step(&self, path: &str, content: &[u8]) -> Option<Before> {
        self.left_with_hash(path, || hash(content))
    }

    fn left_with_hash(&self, path: &str, hash: impl FnOnce() -> String) -> Option<Before> {
        self.add_edits();
        self.last_write(path).filter(|(_, left)| *left == hash()).map(|(step, _)| Before::Step(step))
    }

    fn last_write(&self, path: &str) -> Option<(usize, String)> {
        self.latest.borrow().get(path).filter(|(step, _)| !self.voided.borrow().contains(step)).cloned()
    }

    pub async fn keep(&self, content: &[u8], ctime: Option<i64>) -> Result<Before> {
        if let Some(text) = as_inline_text(content) {
            return Ok(Before::Text { text: text.to_owned(), ctime });
        }
        let number = self.copies.replace(self.copies.get() + 1);
        self.host.journal_append(&self.name().copy(number), content).await.map_err(cannot_record)?;
        Ok(Before::Copy { number, hash: Some(hash(content)), ctime })
    }

    /// A file that is too large to read is copied all the same.
    pub async fn keep_file(&self, path: &VaultPath, entry: &Entry) -> Result<Before> {
        if entry.size() <= limits::FILE.most {
            return self.keep(&self.host.read_bytes(path).await?, entry.stat.map(|stat| stat.ctime)).await;
        }
        let number = self.copies.replace(self.copies.get() + 1);
        self.host.journal_keep(path, &self.name().copy(number)).await.map_err(cannot_record)?;
        Ok(Before::Copy { number, hash: None, ctime: None })
    }

    /// Gives the step's number. It is not on disk before `commit`.
    pub fn add(&self, step: &Step) -> usize {
        self.add_edits();
        self.add_line(step)
    }

    fn add_line(&self, step: &Step) -> usize {
        let mut unwritten = self.unwritten.borrow_mut();
        if self.steps.get() == 0 {
            let header = Header { version: VERSION, title: self.title.clone(), turn: self.turn.clone() };
            *unwritten = json::write(&header) + "\n";
        }
        unwritten.push_str(&json::write(step));
        unwritten.push('\n');
        self.count(step)
    }

    fn count(&self, step: &Step) -> usize {
        let number = self.steps.replace(self.steps.get() + 1);
        match step {
            Step::File { path, after, .. } => self.remember(number, path, after),
            Step::Move { from, to } => {
                let mut latest = self.latest.borrow_mut();
                for end in [from, to] {
                    let inside: Vec<String> = below(&latest, end).cloned().collect();
                    inside.iter().chain([end]).for_each(|path| _ = latest.remove(path));
                }
            }
            Step::Void { step } => _ = self.voided.borrow_mut().insert(*step),
            _ => {}
        }
        number
    }

    /// Gives the outcome of a step that could not be foreseen.
    pub fn settle(&self, step: usize, path: &str, after: After) {
        self.add(&Step::Settled { step, after: after.clone() });
        self.remember(step, path, &after);
    }

    fn remember(&self, step: usize, path: &str, after: &After) {
        let mut latest = self.latest.borrow_mut();
        match after {
            After::Content { hash, .. } => latest.insert(path.to_owned(), (step, hash.clone())),
            _ => latest.remove(path),
        };
    }

    pub async fn commit(&self) -> Result<()> {
        self.add_edits();
        let wanted = self.steps.get();
        let _turn = self.writing.everything().await;
        if self.steps_written.get() >= wanted {
            return Ok(());
        } else if let Some(failure) = self.failure.get() {
            return Err(failure.clone());
        }
        let (lines, steps) = (self.unwritten.take(), self.steps.get());
        let written = self.host.journal_append(&self.name().journal(), lines.as_bytes()).await;
        written.map_err(|error| self.failure.get_or_init(|| cannot_record(error)).clone())?;
        self.steps_written.set(steps);
        self.bytes_written.update(|bytes| bytes + lines.len());
        Ok(())
    }

    /// Writes the step down, and only then carries it out.
    pub async fn around<T>(&self, step: Step, change: impl Future<Output = Result<T>>) -> Result<T> {
        let number = self.add(&step);
        self.commit().await?;
        change.await.inspect_err(|_| self.void(number))
    }

    pub fn void(&self, step: usize) {
        self.add(&Step::Void { step });
    }

    fn name(&self) -> &JournalName {
        let mark = || self.turn.as_ref().map_or_else(|| self.host.random(), |it| JournalName::mark_of(&it.session));
        self.name.get_or_init(|| JournalName::new(self.host.now(), mark()))
    }
}

fn cannot_record(error: Error) -> Error {
    error.code.because(format!("The change was not made, because it could not be saved for undo. {error}"))
}

//! Writes one run's journal. Steps that are recorded together reach the disk together.

use super::JournalName;
use super::format::{After, Before, Header, MOST_BYTES_INLINE, Step, VERSION, as_inline_text, hash};
use crate::error::{Error, Result};
use crate::guard::path::VaultPath;
use crate::host::{Host, entry::Entry};
use crate::json;
use crate::vault::locks::Locks;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

pub struct Recorder {
    host: Rc<dyn Host>,
    pub title: String,
    name: OnceCell<JournalName>,
    unwritten: RefCell<String>,
    steps: Cell<usize>,
    steps_written: Cell<usize>,
    copies: Cell<u32>,
    writing: Locks,
    /// After a failed write the journal may end in half a line, so nothing more is added or allowed.
    failure: OnceCell<Error>,
    /// The step that last wrote each path, and the hash that it left.
    latest: RefCell<HashMap<String, (usize, String)>>,
}

impl Recorder {
    pub fn new(host: Rc<dyn Host>, title: String) -> Self {
        Self {
            host,
            title,
            name: OnceCell::new(),
            unwritten: RefCell::default(),
            steps: Cell::new(0),
            steps_written: Cell::new(0),
            copies: Cell::new(0),
            writing: Locks::default(),
            failure: OnceCell::new(),
            latest: RefCell::default(),
        }
    }

    /// `None` while nothing has been changed.
    pub fn name_if_used(&self) -> Option<&JournalName> {
        self.name.get().filter(|_| self.steps_written.get() > 0)
    }

    /// The earlier step of this run that left exactly this content here.
    pub fn left_by_step(&self, path: &str, content: &[u8]) -> Option<Before> {
        let latest = self.latest.borrow();
        latest.get(path).filter(|(_, left)| *left == hash(content)).map(|(step, _)| Before::Step(*step))
    }

    pub async fn keep(&self, content: &[u8], ctime: Option<i64>) -> Result<Before> {
        if let Some(text) = as_inline_text(content) {
            return Ok(Before::Text { text: text.to_owned(), ctime });
        }
        let number = self.copies.replace(self.copies.get() + 1);
        self.host.journal_append(&self.name().copy(number), content).await.map_err(cannot_record)?;
        Ok(Before::Copy { number, hash: Some(hash(content)) })
    }

    /// A large file is copied without being read.
    pub async fn keep_file(&self, path: &VaultPath, entry: &Entry) -> Result<Before> {
        if entry.size() <= MOST_BYTES_INLINE {
            return self.keep(&self.host.read_bytes(path).await?, entry.stat.map(|stat| stat.ctime)).await;
        }
        let number = self.copies.replace(self.copies.get() + 1);
        self.host.journal_keep(path, &self.name().copy(number)).await.map_err(cannot_record)?;
        Ok(Before::Copy { number, hash: None })
    }

    /// Gives the step's number. It is not on disk before `commit`.
    pub fn add(&self, step: &Step) -> usize {
        let number = self.steps.replace(self.steps.get() + 1);
        let mut unwritten = self.unwritten.borrow_mut();
        if number == 0 {
            *unwritten = json::write(&Header { version: VERSION, title: self.title.clone() }) + "\n";
        }
        unwritten.push_str(&json::write(step));
        unwritten.push('\n');

        let mut latest = self.latest.borrow_mut();
        match step {
            Step::File { path, after: After::Content { hash, .. }, .. } => {
                latest.insert(path.clone(), (number, hash.clone()));
            }
            Step::File { path, .. } => _ = latest.remove(path),
            Step::MakeFolder { .. } => {}
            _ => latest.clear(),
        }
        number
    }

    pub async fn commit(&self) -> Result<()> {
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
        self.name.get_or_init(|| JournalName::new(self.host.now(), self.host.random()))
    }
}

fn cannot_record(error: Error) -> Error {
    error.code.because(format!("The change was not made, because it could not be saved for undo. {error}"))
}

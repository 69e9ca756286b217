//! The four storage permissions: reading and writing, of a script's own values and of shared ones.

use super::Granted;
use crate::error::Result;
use crate::gate::{answer::Answer, run::Run, watch::Read};
use crate::permission::builtin::{GlobalStorageRead, GlobalStorageWrite, Needs, StorageRead, StorageWrite};
use crate::store::values::{self, SHARED};
use serde_json::value::RawValue;

pub trait Shelf: Needs {
    const IS_SHARED: bool;

    fn owner(run: &Run) -> &str {
        if Self::IS_SHARED { SHARED } else { &run.code_hash }
    }
}

pub trait Reads: Shelf {}
pub trait Writes: Shelf {}

macro_rules! shelves {
    ($($permission:ident $access:ident $is_shared:literal;)*) => {$(
        impl Shelf for $permission {
            const IS_SHARED: bool = $is_shared;
        }
        impl $access for $permission {}
    )*};
}

shelves! {
    StorageRead Reads false;
    StorageWrite Writes false;
    GlobalStorageRead Reads true;
    GlobalStorageWrite Writes true;
}

impl<P: Reads> Granted<'_, P> {
    pub fn stored(&self, key: &str) -> Result<Answer> {
        let id = values::id(self.reader(), key)?;
        let mut values = self.gate.values.borrow_mut();
        Ok(Answer::under("value", &values.get(self.host(), &id)?.map(|stored| &stored.value)))
    }

    pub fn keys(&self) -> Result<Vec<String>> {
        let ids = self.gate.values.borrow_mut().ids_of(self.host(), self.reader())?;
        Ok(ids.iter().map(|id| values::parts_of(id).1.to_owned()).collect())
    }

    fn reader(&self) -> &str {
        self.note(|| Read::Values(P::owner(self.run).to_owned()));
        P::owner(self.run)
    }
}

impl<P: Writes> Granted<'_, P> {
    pub fn store(&self, key: &str, value: Box<RawValue>) -> Result<()> {
        let id = values::id(self.writer(), key)?;
        self.gate.values.borrow_mut().set(self.host(), id, value)
    }

    pub fn delete(&self, key: &str) -> Result<()> {
        let id = values::id(self.writer(), key)?;
        self.gate.values.borrow_mut().remove(self.host(), vec![id])
    }

    /// Gives how many there were.
    pub fn clear(&self) -> Result<usize> {
        let mut values = self.gate.values.borrow_mut();
        let ids = values.ids_of(self.host(), self.writer())?;
        let count = ids.len();
        values.remove(self.host(), ids).map(|()| count)
    }

    fn writer(&self) -> &str {
        self.run.has_effects.set(true);
        self.gate.watches.borrow_mut().values_changed(P::owner(self.run), self.run.id);
        P::owner(self.run)
    }
}

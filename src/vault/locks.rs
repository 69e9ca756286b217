//! Takes changes in the order in which they were asked for: one at a time for a path, and alone for a move or delete.

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::Shared;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

type Released = Shared<oneshot::Receiver<()>>;

/// Each holder waits for the one before it. A future that waits here must not be dropped, or the next would go early.
#[derive(Default)]
pub struct Locks {
    last_of_key: RefCell<HashMap<String, (u64, Released)>>,
    last_of_all: RefCell<Option<Released>>,
    count: Cell<u64>,
}

pub struct Held<'a> {
    locks: &'a Locks,
    key: Option<(String, u64)>,
    _release: oneshot::Sender<()>,
}

impl Locks {
    pub async fn key(&self, key: String) -> Held<'_> {
        let (release, released) = oneshot::channel();
        let number = self.count.replace(self.count.get() + 1);
        let earlier = self.last_of_key.borrow_mut().insert(key.clone(), (number, released.shared()));
        let earlier = earlier.map(|(_, released)| released).or_else(|| self.last_of_all.borrow().clone());
        if let Some(earlier) = earlier {
            _ = earlier.await;
        }
        Held { locks: self, key: Some((key, number)), _release: release }
    }

    pub async fn everything(&self) -> Held<'_> {
        let (release, released) = oneshot::channel();
        let keys = self.last_of_key.take().into_values().map(|(_, released)| released);
        for earlier in keys.chain(self.last_of_all.replace(Some(released.shared()))) {
            _ = earlier.await;
        }
        Held { locks: self, key: None, _release: release }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        let Some((key, number)) = &self.key else { return };
        let mut last_of_key = self.locks.last_of_key.borrow_mut();
        if last_of_key.get(key).is_some_and(|(last, _)| last == number) {
            last_of_key.remove(key);
        }
    }
}

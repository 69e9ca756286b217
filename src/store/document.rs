//! Versioned JSON in the device's storage.

use crate::error::{Code, Result};
use crate::host::Host;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Document<T> {
    version: u32,
    data: T,
}

pub fn load<T: DeserializeOwned + Default>(host: &dyn Host, name: &str) -> Result<T> {
    let Some(text) = host.load(&format!("gatehouse:{name}")) else { return Ok(T::default()) };
    let unreadable = |why: &str| Code::DataDamaged.because(format!("The stored data \"{name}\" {why}."));
    let document: Document<&RawValue> = serde_json::from_str(&text).map_err(|_| unreadable("is damaged"))?;
    if document.version != VERSION {
        return Err(unreadable("was written by a newer version of Gatehouse"));
    }
    serde_json::from_str(document.data.get()).map_err(|_| unreadable("is damaged"))
}

pub fn save<T: Serialize>(host: &dyn Host, name: &str, data: Option<&T>) -> Result<()> {
    let text = data.map(|data| crate::json::write(&Document { version: VERSION, data }));
    host.save(&format!("gatehouse:{name}"), text.as_deref())
}

/// Part of the stored format: a key's bucket follows from it.
const BUCKETS: usize = 64;

/// A map spread over several documents, so that one change rewrites only a small part of it.
pub struct Table<T> {
    name: &'static str,
    buckets: Vec<Option<BTreeMap<String, T>>>,
}

impl<T: Serialize + DeserializeOwned> Table<T> {
    pub fn new(name: &'static str) -> Self {
        Self { name, buckets: (0..BUCKETS).map(|_| None).collect() }
    }

    pub fn get(&mut self, host: &dyn Host, key: &str) -> Result<Option<&T>> {
        Ok(self.bucket(host, bucket_of(key))?.get(key))
    }

    pub fn all(&mut self, host: &dyn Host) -> Result<impl Iterator<Item = (&String, &T)>> {
        (0..BUCKETS).try_for_each(|index| self.bucket(host, index).map(drop))?;
        Ok(self.buckets.iter().flatten().flatten())
    }

    /// `None` removes a key. A bucket that cannot be saved stays as it was.
    pub fn put(&mut self, host: &dyn Host, changes: impl IntoIterator<Item = (String, Option<T>)>) -> Result<()> {
        let mut changes: Vec<_> = changes.into_iter().map(|(key, value)| (bucket_of(&key), key, value)).collect();
        changes.sort_by_key(|(index, ..)| *index);
        let mut changes = changes.into_iter().peekable();
        while let Some(&(index, ..)) = changes.peek() {
            let name = self.name_of(index);
            let bucket = self.bucket(host, index)?;
            while let Some((_, key, value)) = changes.next_if(|(other, ..)| *other == index) {
                match value {
                    Some(value) => bucket.insert(key, value),
                    None => bucket.remove(&key),
                };
            }
            let saved = save(host, &name, Some(&*bucket).filter(|bucket| !bucket.is_empty()));
            saved.inspect_err(|_| self.buckets[index] = None)?;
        }
        Ok(())
    }

    /// Also what is damaged, which gives the owner a way out.
    pub fn remove_all(&mut self, host: &dyn Host) -> Result<()> {
        *self = Self::new(self.name);
        (0..BUCKETS).try_for_each(|index| save::<()>(host, &self.name_of(index), None))
    }

    fn bucket(&mut self, host: &dyn Host, index: usize) -> Result<&mut BTreeMap<String, T>> {
        if self.buckets[index].is_none() {
            self.buckets[index] = Some(load(host, &self.name_of(index))?);
        }
        Ok(self.buckets[index].get_or_insert_default())
    }

    fn name_of(&self, index: usize) -> String {
        format!("{}:{index}", self.name)
    }
}

fn bucket_of(key: &str) -> usize {
    (xxh3_64(key.as_bytes()) % BUCKETS as u64) as usize
}

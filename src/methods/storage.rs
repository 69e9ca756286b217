//! Values kept on this device.

use crate::gate::answer::Answer;
use crate::permission::builtin;
use serde_json::value::RawValue;

methods! {
    storage: StorageRead {
        /// A value that this exact script stored, or `null`. Editing the script starts an empty store.
        storage.get(key: String) -> "{ value: Json }" { storage.stored(&key)? }
        /// Its keys, the latest write first.
        storage.keys() -> "{ keys: string[] }" { Answer::under("keys", &storage.keys()?) }
    }

    storage: StorageWrite {
        /// Stores a value. A key is made of ASCII letters, digits and `._:-`.
        storage.set(key: String, value: Box<RawValue>) -> "Ok" { storage.store(&key, value).map(|()| Answer::ok())? }
        /// Removes a value, if it is there.
        storage.delete(key: String) -> "Ok" { storage.delete(&key).map(|()| Answer::ok())? }
        /// Removes all of this script's values.
        storage.clear() -> "{ deleted: number }" { Answer::under("deleted", &storage.clear()?) }
    }

    storage: GlobalStorageRead {
        /// A value that all scripts share, or `null`.
        globalStorage.get(key: String) -> "{ value: Json }" { storage.stored(&key)? }
        /// The shared keys, the latest write first.
        globalStorage.keys() -> "{ keys: string[] }" { Answer::under("keys", &storage.keys()?) }
    }

    storage: GlobalStorageWrite {
        /// Stores a shared value.
        globalStorage.set(key: String, value: Box<RawValue>) -> "Ok" { storage.store(&key, value).map(|()| Answer::ok())? }
        /// Removes a shared value, if it is there.
        globalStorage.delete(key: String) -> "Ok" { storage.delete(&key).map(|()| Answer::ok())? }
        /// Removes all shared values.
        globalStorage.clear() -> "{ deleted: number }" { Answer::under("deleted", &storage.clear()?) }
    }
}

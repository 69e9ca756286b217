//! Where the two ends of the link find each other.

use super::{MOST_GREETING_BYTES, MOST_MESSAGE_BYTES, VERSION};
use crate::error::{Result, fail};
use crate::gate::request::sha256;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The limit of macOS. Node would cut a longer path short, and so open a socket somewhere else.
const LONGEST_SOCKET_PATH: usize = 103;

/// What the app writes to a file that only its user can read.
#[derive(Serialize, Deserialize)]
pub struct Address {
    pub version: u32,
    pub socket: String,
    pub token: String,
}

/// What the shim knows of the computer, with two random texts in hexadecimal.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Device {
    real_path: String,
    home: String,
    chosen_folder: Option<String>,
    is_windows: bool,
    is_linux: bool,
    token: String,
    nonce: String,
}

/// Where a vault's files lie in the user's private folder.
pub struct Place {
    folder: String,
    key: String,
}

impl Place {
    /// `real_path` has no symbolic link in it. `chosen_folder` is the value of `GATEHOUSE_HOME`.
    pub fn new(real_path: &str, folds_case: bool, home: &str, chosen_folder: Option<String>) -> Self {
        let path = crate::platform::nfc(real_path.trim_end_matches(['/', '\\']));
        Self {
            folder: chosen_folder.filter(|folder| !folder.is_empty()).unwrap_or_else(|| format!("{home}/.gatehouse")),
            key: sha256(if folds_case { path.to_lowercase() } else { path })[..16].to_owned(),
        }
    }

    pub fn address_file(&self) -> String {
        format!("{}/{}.json", self.folder, self.key)
    }
}

impl Device {
    /// What the shim needs to open the socket.
    pub fn describe_link(self) -> Result<Value> {
        let place = Place::new(&self.real_path, !self.is_linux, &self.home, self.chosen_folder);
        let Place { folder, key } = &place;
        // A new name each time, so that neither a socket left by a crash nor a squatter can be in the way.
        let name = format!("{key}-{:.8}", self.nonce);
        let socket =
            if self.is_windows { format!(r"\\.\pipe\gatehouse-{name}") } else { format!("{folder}/{name}.sock") };
        if socket.len() > LONGEST_SOCKET_PATH {
            fail!(
                LimitExceeded,
                "The path of {folder} is too long for a socket. Set GATEHOUSE_HOME to a shorter one, for Obsidian and for the agent."
            );
        }
        let address = Address { version: VERSION, socket, token: self.token };
        Ok(json!({
            "folder": folder,
            "key": key,
            "socket": address.socket,
            "token": address.token,
            "addressFile": place.address_file(),
            "address": crate::json::write(&address),
            "mostGreetingBytes": MOST_GREETING_BYTES,
            "mostMessageBytes": MOST_MESSAGE_BYTES,
        }))
    }
}

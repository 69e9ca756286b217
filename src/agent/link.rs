//! The link between an agent's process and the running app, without any I/O. A connection carries one call, in
//! five lines: greeting, welcome, proof, call and response. Each side proves that it knows the token before it is
//! told anything, and neither sends the token.

mod place;

use super::Call;
use super::error::{ToolCode, ToolResult, refuse};
use crate::gate::Gate;
use hmac::{Hmac, KeyInit, Mac};
pub use place::{Address, Device, Place};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::Sha256;

pub const VERSION: u32 = 1;

/// Before its proof, a client may send only this much.
pub const MOST_GREETING_BYTES: usize = 1000;
/// Room for the largest file, escaped or in base64.
pub const MOST_MESSAGE_BYTES: usize = 150_000_000;

/// Begins the call line of the guard in DSH, which asks about DSH's tools instead of calling one of ours.
const HARNESS_MARK: &str = "harness ";

#[derive(Serialize, Deserialize)]
pub struct Greeting {
    pub version: u32,
    pub nonce: String,
}

#[derive(Serialize, Deserialize)]
pub struct Welcome {
    pub version: u32,
    pub nonce: String,
    pub proof: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Versions {
    pub plugin_version: String,
    pub obsidian_version: String,
}

#[derive(Serialize, Deserialize)]
pub struct Response {
    pub outcome: ToolResult,
    pub versions: Versions,
}

/// What both sides know of one connection.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Handshake {
    pub token: String,
    pub client_nonce: String,
    pub app_nonce: String,
}

#[derive(Clone, Copy)]
pub enum Side {
    App,
    Client,
}

pub fn read<T: DeserializeOwned>(line: &str) -> ToolResult<T> {
    crate::json::read("message", line).map_err(|error| ToolCode::ProtocolMismatch.because(error.message))
}

pub fn check_version(version: u32) -> ToolResult<()> {
    if version != VERSION {
        refuse!(
            ProtocolMismatch,
            "The gatehouse program and the Gatehouse plugin are of different versions. Update both."
        );
    }
    Ok(())
}

impl Handshake {
    fn mac(&self, side: Side) -> Hmac<Sha256> {
        let mac = Hmac::new_from_slice(self.token.as_bytes()).expect("HMAC takes a key of any length");
        mac.chain_update(crate::json::write(&(side as u8, &self.client_nonce, &self.app_nonce)))
    }

    pub fn proof(&self, side: Side) -> String {
        hex::encode(self.mac(side).finalize().into_bytes())
    }

    /// In constant time.
    pub fn check(&self, side: Side, proof: &str) -> ToolResult<()> {
        let checked = self.mac(side).verify_slice(&hex::decode(proof).unwrap_or_default());
        checked.map_err(|_| ToolCode::Unauthorized.because("The other end of the link could not prove who it is."))
    }

    /// The app's answer to a client's first line. It tells its version even to a client of another one.
    pub fn welcome(token: String, app_nonce: String, line: &str) -> ToolResult<(Self, Welcome)> {
        let Greeting { nonce: client_nonce, .. } = read(line)?;
        let handshake = Self { token, client_nonce, app_nonce };
        let welcome =
            Welcome { version: VERSION, nonce: handshake.app_nonce.clone(), proof: handshake.proof(Side::App) };
        Ok((handshake, welcome))
    }
}

impl Gate {
    /// For a client whose proof has been checked.
    pub(crate) async fn answer_link(&self, run: u32, line: &str, versions: Versions) -> Response {
        let outcome = async {
            match line.strip_prefix(HARNESS_MARK) {
                Some(request) => self.answer_harness(run, request).await,
                None => self.call_tool(run, &read::<Call>(line)?).await,
            }
        };
        Response { outcome: outcome.await, versions }
    }
}

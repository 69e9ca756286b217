//! Carries operations to the shim. Each is JSON with an `op`, and gives a string or bytes.

use super::kept_listing::KeptListing;
use crate::error::{Code, Error, Result};
use crate::host::{HostText, Parcel};
use crate::json;
use futures::channel::oneshot;
use js_sys::Uint8Array;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Bridge;

    /// Gives the payload, or `undefined` if `settle` will. The message of what it throws is JSON.
    #[wasm_bindgen(method, catch)]
    fn perform(
        this: &Bridge,
        ticket: u32,
        request: &str,
        first: Option<&[u8]>,
        second: Option<&[u8]>,
    ) -> Result<JsValue, JsValue>;
    /// As `perform`, for the cached text of a file in this generation's full listing.
    #[wasm_bindgen(method, catch, js_name = readListed)]
    fn read_listed(this: &Bridge, ticket: u32, position: usize) -> Result<JsValue, JsValue>;
    /// Changes whenever a file or folder does.
    #[wasm_bindgen(method)]
    pub fn generation(this: &Bridge) -> f64;
    #[wasm_bindgen(method)]
    pub fn finished(this: &Bridge, ticket: u32, answer: &str);
    #[wasm_bindgen(method)]
    pub fn deliver(this: &Bridge, run: u32, replies: &str, parcels: Vec<JsValue>);
}

pub struct Payload(JsValue);

impl HostText for Payload {
    fn to_text(&self) -> String {
        self.0.as_string().unwrap_or_default()
    }
}

impl Payload {
    pub fn read<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        json::read_from_host(&self.to_text())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default()
    }

    pub fn of(parcel: Parcel) -> JsValue {
        (parcel as Box<dyn Any>).downcast::<Self>().map_or(JsValue::NULL, |payload| payload.0)
    }
}

pub struct Shim {
    pub bridge: Bridge,
    pub listing: RefCell<Option<KeptListing>>,
    waiting: RefCell<BTreeMap<u32, oneshot::Sender<Result<Payload>>>>,
    last_ticket: Cell<u32>,
}

fn error_from(json: Option<String>) -> Error {
    json::read_from_host(&json.unwrap_or_default()).unwrap_or_else(|error| error)
}

fn thrown(error: &JsValue) -> Error {
    error_from(error.dyn_ref::<js_sys::Error>().map(|error| error.message().into()))
}

impl Shim {
    pub fn new(bridge: Bridge) -> Self {
        Self { bridge, listing: RefCell::default(), waiting: RefCell::default(), last_ticket: Cell::new(0) }
    }

    /// For an operation that never waits.
    pub fn now(&self, request: &str) -> Result<Payload> {
        self.now_with(request, None)
    }

    pub fn now_with(&self, request: &str, bytes: Option<&[u8]>) -> Result<Payload> {
        self.bridge.perform(0, request, bytes, None).map(Payload).map_err(|error| thrown(&error))
    }

    pub async fn wait(&self, request: &str, bytes: &[&[u8]]) -> Result<Payload> {
        let (first, second) = (bytes.first().copied(), bytes.get(1).copied());
        self.outcome_of(|ticket| self.bridge.perform(ticket, request, first, second)).await
    }

    /// Handing a path over, and looking it up again, would take longer than the read.
    pub async fn read_listed(&self, position: usize) -> Result<Payload> {
        self.outcome_of(|ticket| self.bridge.read_listed(ticket, position)).await
    }

    async fn outcome_of(&self, start: impl FnOnce(u32) -> Result<JsValue, JsValue>) -> Result<Payload> {
        let ticket = self.last_ticket.get().wrapping_add(1);
        self.last_ticket.set(ticket);
        let payload = start(ticket).map_err(|error| thrown(&error))?;
        if !payload.is_undefined() {
            return Ok(Payload(payload));
        }
        let (sender, settled) = oneshot::channel();
        self.waiting.borrow_mut().insert(ticket, sender);
        settled.await.unwrap_or_else(|_| Err(Code::Cancelled.because("The plugin has been switched off.")))
    }

    pub fn settle(&self, ticket: u32, error: Option<String>, payload: JsValue) {
        if let Some(sender) = self.waiting.borrow_mut().remove(&ticket) {
            _ = sender.send(if error.is_some() { Err(error_from(error)) } else { Ok(Payload(payload)) });
        }
    }
}

//! One HTTP exchange.

use crate::guard::network::{Addresses, Destination};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct HttpRequest<'a> {
    /// The request ends when this run does.
    pub run: u32,
    pub url: &'a Destination,
    pub addresses: Option<Addresses>,
    pub redirects: Redirects,
    pub method: &'a str,
    pub headers: &'a IndexMap<String, String>,
    pub body: Option<&'a str>,
    pub most_bytes: crate::limits::Limit,
    pub most_time: crate::limits::Limit,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Redirects {
    Return,
    Follow,
    Refuse,
}

#[derive(Deserialize)]
pub struct HttpResponse {
    pub status: u16,
    /// Names are in lower case.
    pub headers: IndexMap<String, String>,
    #[serde(skip)]
    pub body: Vec<u8>,
}

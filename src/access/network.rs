//! `network:request`. Every hop of a request is judged like the first.

use super::Granted;
use crate::error::{Result, fail, quoted};
use crate::gate::answer::Answer;
use crate::guard::network::{HostScope, NetworkRules};
use crate::host::network::{HttpRequest, HttpResponse, Redirects};
use crate::permission::builtin::{Needs, NetworkRequest};
use crate::{limits, text::without_bom};
use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub url: String,
    pub method: Option<String>,
    pub content_type: Option<String>,
    pub body: Option<String>,
    pub headers: Option<IndexMap<String, String>>,
    pub throw: Option<bool>,
}

#[derive(Serialize)]
struct Response<'a> {
    status: u16,
    headers: &'a IndexMap<String, String>,
    text: &'a str,
    json: Option<&'a RawValue>,
    base64: String,
}

/// The transport sets these. `Host` could reach another site behind an allowed address.
const SET_BY_TRANSPORT: &[&str] =
    &["host", "content-length", "transfer-encoding", "connection", "upgrade", "accept-encoding"];

fn is_token(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

fn headers_of(options: &Options) -> Result<IndexMap<String, String>> {
    let content_type = options.content_type.iter().map(|value| ("content-type", value));
    let mut headers = IndexMap::new();
    for (name, value) in content_type.chain(options.headers.iter().flatten().map(|(name, value)| (&**name, value))) {
        if !is_token(name) || value.contains(|letter: char| letter.is_control() && letter != '\t') {
            fail!(InvalidArgument, "headers: {} has a name or value that HTTP does not allow.", quoted(name));
        }
        headers.insert(name.to_ascii_lowercase(), value.clone());
    }
    headers.retain(|name, _| !SET_BY_TRANSPORT.contains(&name.as_str()));
    Ok(headers)
}

impl Granted<'_, NetworkRequest> {
    pub async fn request(&self, options: Options) -> Result<Answer> {
        self.run.has_effects.set(true);
        let HttpResponse { status, headers, body } = self.exchange(&options).await?;
        if status >= 400 && options.throw != Some(false) {
            fail!(HttpStatus, "The request to {} failed with status {status}.", quoted(&options.url));
        }
        let text = String::from_utf8_lossy(&body);
        let text = without_bom(&text);
        let json = serde_json::from_str(text).ok();
        Ok(Response { status, headers: &headers, text, json, base64: BASE64_STANDARD.encode(&body) }.into())
    }

    async fn exchange(&self, options: &Options) -> Result<HttpResponse> {
        let (host, grants) = (self.host(), &self.run.grants);
        let rules = NetworkRules {
            any_public_host: grants.holds_unscoped(NetworkRequest::ID),
            scopes: grants.scopes(NetworkRequest::ID).into_iter().map(HostScope::parse).collect::<Result<_>>()?,
        };
        let redirects = match (host.walks_hops(), rules.any_public_host) {
            (true, _) => Redirects::Return,
            (false, true) => Redirects::Follow,
            (false, false) => Redirects::Refuse,
        };
        let mut method = options.method.as_deref().unwrap_or("GET").to_ascii_uppercase();
        if !is_token(&method) || method == "CONNECT" {
            fail!(InvalidArgument, "method: {} is not an HTTP method that can be used.", quoted(&method));
        }
        let (mut headers, mut body) = (headers_of(options)?, options.body.as_deref());
        let mut url = rules.destination(&options.url, None)?;

        for _ in 0..=limits::REDIRECTS.most {
            let addresses = match url.name().filter(|_| host.walks_hops()) {
                Some(_) => Some(rules.addresses(&url, host.resolve(&url).await?)?),
                None => None,
            };
            self.run.check_not_revoked()?;
            let (run, most_bytes, most_time) = (self.run.id, limits::RESPONSE, limits::REQUEST_TIME);
            let request = HttpRequest {
                run,
                url: &url,
                addresses,
                redirects,
                method: &method,
                headers: &headers,
                body,
                most_bytes,
                most_time,
            };
            let response = host.send(&request).await?;
            let is_redirect = matches!(response.status, 301..=303 | 307 | 308);
            let Some(location) = response.headers.get("location").filter(|_| is_redirect) else { return Ok(response) };

            let next = rules.destination(location, Some(&url))?;
            if !next.has_origin_of(&url) {
                // Any header can hold a key that was meant for the first site alone.
                headers.retain(|name, _| {
                    matches!(name.as_str(), "accept" | "accept-language" | "content-type" | "user-agent")
                });
            }
            if (response.status == 303 && method != "HEAD") || (response.status <= 302 && method == "POST") {
                (method, body) = ("GET".to_owned(), None);
                headers.shift_remove("content-type");
            }
            url = next;
        }
        Err(limits::REDIRECTS.exceeded())
    }
}

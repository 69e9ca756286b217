//! HTTP requests.

use super::arguments::arguments;
use crate::access::network::Options;
use crate::gate::answer::Answer;
use crate::json;
use crate::permission::builtin;
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct UrlOrOptions(Box<RawValue>);

arguments! { UrlOrOptions => "string | HttpRequest", }

methods! {
    network: NetworkRequest {
        /// Sends an HTTP request and follows its redirects. A status from 400 up fails the call, unless `throw` is
        /// `false`. `json` is `null` if the body is not JSON.
        network.requestUrl(request: UrlOrOptions) -> "HttpResponse" {
            let (name, request) = ("api.network.requestUrl: request", request.0.get());
            let options = match request.starts_with('"') {
                true => Options { url: json::read(name, request)?, ..Options::default() },
                false => json::read(name, request)?,
            };
            network.request(options).await?
        }
    }
}

//! What the browser already has.

use crate::platform::Url;
use js_sys::JsString;

pub fn nfc(text: &str) -> String {
    JsString::from(text).normalize("NFC").into()
}

pub fn parse_url(text: &str, base: Option<&Url>) -> Option<Url> {
    let url =
        base.map_or_else(|| web_sys::Url::new(text), |base| web_sys::Url::new_with_base(text, &base.href)).ok()?;
    let scheme = url.protocol().trim_end_matches(':').to_owned();
    Some(Url { href: url.href(), scheme, host: url.hostname(), port: url.port().parse().ok() })
}

//! Unicode normalisation and URL parsing. In the plugin the browser does both, which keeps their tables out of the
//! wasm and means that a URL is judged by the parser that will send it.

#[cfg(target_arch = "wasm32")]
pub use crate::wasm::borrowed::{nfc, parse_url};
#[cfg(not(target_arch = "wasm32"))]
pub use native::{nfc, parse_url};

/// A URL in its canonical spelling: `0x7f.1` has become `127.0.0.1`.
#[derive(Clone, Debug)]
pub struct Url {
    pub href: String,
    pub scheme: String,
    /// An IPv6 address keeps its brackets.
    pub host: String,
    /// `None` for the scheme's default.
    pub port: Option<u16>,
}

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use unicode_normalization::UnicodeNormalization;

    pub fn nfc(text: &str) -> String {
        text.nfc().collect()
    }

    pub fn parse_url(text: &str, base: Option<&super::Url>) -> Option<super::Url> {
        let base = base.and_then(|base| url::Url::parse(&base.href).ok());
        let url = url::Url::options().base_url(base.as_ref()).parse(text).ok()?;
        let host = url.host_str().unwrap_or_default().to_owned();
        Some(super::Url { scheme: url.scheme().to_owned(), host, port: url.port(), href: url.into() })
    }
}

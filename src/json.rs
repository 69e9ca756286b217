//! JSON as it crosses from JavaScript.

use crate::error::{Code, Result};
use memchr::memmem::Finder;
use serde::{Serialize, de::DeserializeOwned};
use std::borrow::Cow;
use std::sync::LazyLock;

pub fn write<T: Serialize + ?Sized>(value: &T) -> String {
    serde_json::to_string(value).expect("our types have only string keys")
}

pub fn write_into<T: Serialize + ?Sized>(json: &mut Vec<u8>, value: &T) {
    serde_json::to_writer(json, value).expect("our types have only string keys");
}

/// Parses untrusted JSON. An error names the faulty field, under the name `subject`.
pub fn read<T: DeserializeOwned>(subject: &str, json: &str) -> Result<T> {
    let json = without_lone_surrogates(json);
    let mut parser = serde_json::Deserializer::from_str(&json);
    let value = serde_path_to_error::deserialize(&mut parser)
        .map_err(|error| invalid(subject, &error.path().to_string(), error.inner()))?;
    parser.end().map_err(|error| invalid(subject, ".", &error))?;
    Ok(value)
}

/// Parses JSON that the host made. It skips the field tracking of [`read`], which bulk data would feel.
pub fn read_from_host<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(&without_lone_surrogates(json))
        .map_err(|error| Code::HostFailed.because(format!("Obsidian gave an unexpected answer: {error}.")))
}

fn invalid(subject: &str, field: &str, error: &serde_json::Error) -> crate::Error {
    let problem = error.to_string();
    let problem = problem.rsplit_once(" at line ").map_or(problem.as_str(), |(problem, _)| problem);
    let problem = match problem.split_once(", expected ") {
        Some((found, expected)) => {
            let found = found.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
            let found: String = found.chars().take(80).collect();
            format!("expected {}, but got {}", in_script_terms(expected), in_script_terms(&found))
        }
        None => problem.to_owned(),
    };
    let separator = if field.starts_with('[') { "" } else { "." };
    let field = if matches!(field, "." | "?") { String::new() } else { format!("{separator}{field}") };
    Code::InvalidArgument.because(format!("{subject}{field}: {problem}."))
}

fn in_script_terms(serde_term: &str) -> &str {
    match serde_term {
        "u32" | "u64" | "usize" => "a whole number from 0 up",
        "f64" | "a JSON number" => "a number",
        "map" | "a map" => "an object",
        "sequence" | "a sequence" => "an array",
        term if term.starts_with("struct ") => "an object",
        term => term,
    }
}

/// Cutting a JavaScript string can split an emoji. The half becomes U+FFFD, as it would on disk.
/// `JSON.stringify` escapes a surrogate only when it stands alone.
fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    // Building a finder costs more than searching a usual argument.
    static ESCAPE: LazyLock<Finder> = LazyLock::new(|| Finder::new("\\ud"));
    let mut mended = Cow::Borrowed(json);
    for at in ESCAPE.find_iter(json.as_bytes()) {
        let is_escape = json[..at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 0;
        let unit = json.get(at + 2..at + 6).and_then(|digits| u16::from_str_radix(digits, 16).ok());
        if is_escape && unit.is_some_and(|unit| unit >= 0xd800) {
            mended.to_mut().replace_range(at + 2..at + 6, "fffd");
        }
    }
    mended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_an_emoji_is_replaced_and_an_escaped_backslash_is_not() {
        assert_eq!(read::<String>("text", r#""a\ud83d \\ud83d""#).unwrap(), "a\u{fffd} \\ud83d");
    }

    #[test]
    fn an_error_names_the_field() {
        let error = read::<Vec<u32>>("lines", "[1, -2]").unwrap_err();
        assert_eq!(error.message, "lines[1]: expected a whole number from 0 up, but got integer `-2`.");
    }
}

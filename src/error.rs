//! The one error type, and the stable codes that scripts can branch on.

use serde::{Deserialize, Serialize};

/// Each code is described in `docs/scripts.md`; a released one never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    UnknownMethod,
    MissingPermission,
    OutOfScope,
    InvalidArgument,
    InvalidResponse,
    PathRefused,
    ReadOnly,
    NotFound,
    AlreadyExists,
    Conflict,
    Busy,
    NoEditor,
    NetworkRefused,
    NetworkFailed,
    HttpStatus,
    LimitExceeded,
    StorageFull,
    DataDamaged,
    Cancelled,
    HostFailed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error {
    pub code: Code,
    pub message: String,
    /// The permission that would have let the call through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub permission: Option<String>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Code {
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into(), permission: None }
    }
}

impl Error {
    pub fn missing_permission(permission: &str, reason: &str) -> Self {
        let message = format!(
            "{reason} needs the permission {permission}. Declare it in the first lines of the script: \
             // @permission {permission}"
        );
        Self { permission: Some(permission.to_owned()), ..Code::MissingPermission.because(message) }
    }

    /// Says where it happened.
    pub fn within(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Also the answer for a hidden path, which must look like any missing one.
    pub fn not_found(path: &str) -> Self {
        Code::NotFound.because(format!("{} does not exist.", quoted(path)))
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Foreign text as it appears in a message: in quotes, on one line and short.
pub fn quoted(text: &str) -> String {
    let mut shown: String = text.chars().take(200).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    crate::json::write(&shown)
}

/// Returns early with a coded error and a formatted message.
macro_rules! fail {
    ($code:ident, $($message:tt)+) => {
        return Err($crate::error::Code::$code.because(format!($($message)+)))
    };
}
pub(crate) use fail;

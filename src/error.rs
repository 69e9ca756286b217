//! The one error type, and the stable codes that scripts can branch on.

use serde::{Deserialize, Serialize};

macro_rules! codes {
    ($($(#[doc = $meaning:literal])+ $name:ident,)*) => {
        /// `docs/reference.md` lists these with their meanings. A released one never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Code {
            $($(#[doc = $meaning])+ $name,)*
        }
        #[cfg(test)]
        pub const CODES: &[(Code, &[&str])] = &[$((Code::$name, &[$($meaning),+])),*];
    };
}

codes! {
    /// There is no such method, or the plugin that added it has gone.
    UnknownMethod,
    /// The script does not hold the permission that the call needs.
    MissingPermission,
    /// It holds the permission, but not for this path or host.
    OutOfScope,
    /// An argument is missing, has the wrong type or is ambiguous.
    InvalidArgument,
    /// Another plugin's function gave a result that its own validator refuses.
    InvalidResponse,
    /// The path is malformed, or leads where no script may go.
    PathRefused,
    /// The call would change something in a read-only folder.
    ReadOnly,
    /// The file, folder, heading, text or tab does not exist. A hidden one looks the same.
    NotFound,
    /// The name is taken.
    AlreadyExists,
    /// Something else changed the text first, so it was left alone.
    Conflict,
    /// A run cannot be undone while it is still under way.
    Busy,
    /// No editor is active that the script may use.
    NoEditor,
    /// The address is not allowed, such as a private one that no scope names.
    NetworkRefused,
    /// The request got no usable answer.
    NetworkFailed,
    /// The answer has a status from 400 up, and `throw` is not `false`.
    HttpStatus,
    /// The call goes over a limit, which the message names.
    LimitExceeded,
    /// The device has no room for the data.
    StorageFull,
    /// Gatehouse's settings, stored values or history cannot be read.
    DataDamaged,
    /// The run has been stopped.
    Cancelled,
    /// Obsidian, the disk or another plugin failed. The message gives the reason.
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

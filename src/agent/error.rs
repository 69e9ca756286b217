//! A tool's failure, under the codes that agents' prompts know.

use crate::error::{Code, Error};
use crate::permission::builtin::{Needs, VaultWriteCode};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ToolCode {
    InvalidArgument,
    InvalidPath,
    ProtectedPath,
    NotFound,
    AlreadyExists,
    Conflict,
    TooLarge,
    Denied,
    NotConfigured,
    Unsupported,
    Unreachable,
    Unauthorized,
    ProtocolMismatch,
    Timeout,
    Aborted,
    Io,
    Internal,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ToolError {
    pub code: ToolCode,
    pub message: String,
    #[serde(skip)]
    pub detour: Option<Box<Detour>>,
}

/// Why a call stopped short, if that is not the end of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Detour {
    /// It can go ahead as a dangerous action.
    WritesCode,
    /// It was only to be assessed, with this outcome.
    Assessed(serde_json::Value),
}

pub type ToolResult<T = serde_json::Value> = Result<T, ToolError>;

impl ToolCode {
    pub fn because(self, message: impl Into<String>) -> ToolError {
        ToolError { code: self, message: message.into(), detour: None }
    }
}

impl From<Error> for ToolError {
    fn from(error: Error) -> Self {
        let code = match error.code {
            Code::InvalidArgument | Code::UnknownMethod => ToolCode::InvalidArgument,
            Code::PathRefused | Code::ReadOnly | Code::OutOfScope => ToolCode::ProtectedPath,
            Code::NotFound | Code::NoEditor => ToolCode::NotFound,
            Code::AlreadyExists => ToolCode::AlreadyExists,
            Code::Conflict | Code::Busy => ToolCode::Conflict,
            Code::LimitExceeded => ToolCode::TooLarge,
            Code::MissingPermission => ToolCode::Denied,
            Code::Cancelled => ToolCode::Aborted,
            _ => ToolCode::Io,
        };
        // Advice on a script's header means nothing to an agent.
        let message = error.message.split(" Writing that needs").next().unwrap_or_default();
        let scope = message.split_once(" is outside the scope of vault:").filter(|_| error.code == Code::OutOfScope);
        let message = match scope.and_then(|(path, rest)| Some((path, rest.split_once(": ")?.1))) {
            Some((path, folders)) => format!("{path} is outside the folders that --write-in allows: {folders}"),
            None => message.to_owned(),
        };
        let writes_code = error.permission.as_deref() == Some(VaultWriteCode::ID);
        Self { detour: writes_code.then(|| Detour::WritesCode.into()), ..code.because(message) }
    }
}

impl std::fmt::Display for ToolError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}: {}", crate::json::write(&self.code).trim_matches('"'), self.message)
    }
}

macro_rules! refuse {
    ($code:ident, $($message:tt)+) => {
        return Err($crate::agent::error::ToolCode::$code.because(format!($($message)+)))
    };
}
pub(crate) use refuse;

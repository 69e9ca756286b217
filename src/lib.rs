//! Gatehouse's gate: it decides what foreign code may do in a vault. `docs/architecture.md` maps the code.

pub mod error;
pub mod guard;
pub mod json;
pub mod limits;
pub mod note;
pub mod output;
pub mod permission;
pub mod platform;
#[cfg(test)]
mod testing;
pub mod text;

pub use error::Error;

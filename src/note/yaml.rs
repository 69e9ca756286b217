//! YAML as Obsidian reads and writes it: version 1.2 with the core schema, so `yes` and dates are text.

mod read;
mod scalar;
mod write;

pub(super) use read::{Document, read};
pub use write::stringify;

pub fn parse(yaml: &str) -> crate::error::Result<serde_json::Value> {
    Ok(read(crate::text::without_bom(yaml))?.value)
}

#[cfg(test)]
pub(super) mod tests;

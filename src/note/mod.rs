//! Reading and changing the text of a note. Nothing here does I/O.

pub mod edit;
pub mod frontmatter;
pub mod headings;
pub(crate) mod layout;
pub mod links;
pub mod outline;
pub mod query;
pub mod search;
pub mod tasks;
mod value;
pub mod yaml;

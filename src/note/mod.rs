//! Reading and changing the text of a note. Nothing here does I/O.

mod layout;
pub mod tasks;

//! Pure decisions about what a caller may touch. A check hands back its proof, as a type that only it can build.

pub mod code;
pub mod network;
pub mod path;

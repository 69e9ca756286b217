//! Links on disk: which notes hold them, and how a move mends them.

pub mod incoming;
pub mod rewrite;

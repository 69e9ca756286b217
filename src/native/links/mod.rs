//! Links on disk: which notes hold them, how they are spelled, and how a move mends them.

pub mod incoming;
pub mod rewrite;
pub mod style;

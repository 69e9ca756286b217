//! The vault as the gate keeps track of it, whoever is calling.

pub mod editor_text;
pub mod index;
pub mod link_style;
pub mod locks;
pub mod resolver;

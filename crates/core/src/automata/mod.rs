//! The built-in automata. None knows another.

pub mod garden;
pub(crate) mod life;
pub(crate) mod model;
pub(crate) mod sand;
mod script;

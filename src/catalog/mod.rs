//! Turns a rule's name or string, or a file, into an automaton. This is the only layer that knows
//! which automata there are.

mod losses;
pub(crate) mod models;
mod placement;
mod registry;
pub(crate) mod rule_files;
mod setup;

pub use registry::{Registry, rule_names};
pub use setup::{Opened, Setup};

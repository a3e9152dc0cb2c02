//! Turns a rule's name or string, or a file, into an automaton. This is the only layer that knows
//! which automata there are.

mod losses;
mod placement;
mod registry;
mod rule_files;
mod setup;

pub use registry::{Registry, rule_names};
pub use setup::{Opened, Setup};

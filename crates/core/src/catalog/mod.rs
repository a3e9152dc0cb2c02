//! Turns a rule's name or string, or a file, into an automaton. This is the only layer that knows
//! which automata there are.

mod link;
mod losses;
mod placement;
mod registry;
pub mod rule_files;
mod setup;
mod written_out;

pub use link::is_a_link;
pub use registry::Registry;
pub use setup::{Opened, Setup};
pub use written_out::can_be_written_out;

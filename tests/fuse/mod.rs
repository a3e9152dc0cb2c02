//! Runs that end, and creatures with numbers, on an automaton whose every value is known.

mod automaton;
mod console;
#[cfg(feature = "gui")]
mod workbench;

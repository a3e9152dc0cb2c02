//! The library's parts of circuits in Life, and where one has to stand to take a signal.

pub(super) mod library;
mod part;
mod signal;
mod snapping;
#[cfg(test)]
mod tests;
mod traffic;

pub use snapping::{HeldPart, Snap};
pub use traffic::Traffic;

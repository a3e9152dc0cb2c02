//! Work on copies of a board: identifying it, filming it, and varying its parameters.

pub(crate) mod export;
pub(crate) mod identify;
mod rhythm;
mod schedule;
mod statistics;
pub(crate) mod sweep;

pub(crate) use rhythm::Rhythm;
pub(crate) use schedule::{Schedule, TimedChange};
pub(crate) use statistics::Statistics;

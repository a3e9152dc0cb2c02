//! Work on copies of a board: identifying it, filming it, varying its parameters, and searching its rule.

pub(crate) mod explore;
pub(crate) mod export;
pub(crate) mod identify;
mod rhythm;
mod schedule;
pub(crate) mod search;
mod statistics;
pub(crate) mod sweep;

pub(crate) use rhythm::Rhythm;
pub(crate) use schedule::{Schedule, TimedChange};
pub(crate) use statistics::Statistics;

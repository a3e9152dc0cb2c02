//! Work on copies of a board: identifying it, filming it, sweeping parameters and searching soups.

pub mod explore;
pub mod export;
pub mod identify;
mod rhythm;
mod schedule;
pub mod search;
mod statistics;
mod summary;
pub mod sweep;

pub use rhythm::Rhythm;
pub use schedule::{Schedule, Script, TimedChange};
pub use statistics::Statistics;
pub use summary::Summary;

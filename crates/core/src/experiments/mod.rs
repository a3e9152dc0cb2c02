//! Work on copies of a board: identifying it, filming it, sweeping parameters, searching soups,
//! hunting for patterns, and fitting the parts of circuits.

pub mod circuits;
pub mod explore;
pub mod export;
pub mod hunt;
pub mod identify;
mod rhythm;
mod schedule;
pub mod search;
mod statistics;
mod summary;
pub mod sweep;
mod transitions;

pub use rhythm::Rhythm;
pub use schedule::{Schedule, Script, TimedChange};
pub use statistics::Statistics;
pub use summary::Summary;

/// As many threads as the global pool has, which they leave free. There are none for work that goes
/// in slices, or if none can be started.
fn own_pool() -> Option<rayon::ThreadPool> {
    let pool = || rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    (!crate::base::slices::is_sliced()).then(pool)?.ok()
}

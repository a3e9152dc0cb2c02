//! What every other layer builds on: geometry, cells, errors, limits and the random stream.

pub mod bounds;
pub mod cells;
mod colour;
pub mod disk;
pub mod error;
mod extent;
mod geometry;
pub(crate) mod lanes;
mod lattice;
pub mod limits;
mod progress;
pub mod random;
pub mod slices;
mod stop;
mod units;
mod velocity;

pub use colour::Colour;
pub use error::Error;
pub use extent::{Axis, Edges, Extent};
pub use geometry::{Orientation, Point, Rect, Size};
pub use lattice::Lattice;
pub use progress::Progress;
pub use stop::Stop;
pub use units::{Generation, State, parse_generation};
pub use velocity::{Drift, Track, Velocity};

/// A short text that is cheap to clone, such as a parameter's name. It is used like a `&str`.
pub type Name = smol_str::SmolStr;

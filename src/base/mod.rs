//! What every other layer builds on: geometry, cells, errors, limits and the random stream.

pub(crate) mod bounds;
pub(crate) mod cells;
mod colour;
pub(crate) mod error;
mod extent;
mod geometry;
pub(crate) mod intern;
pub(crate) mod lanes;
mod lattice;
pub(crate) mod limits;
mod progress;
pub(crate) mod random;
mod stop;
mod units;

pub use colour::Colour;
pub use error::Error;
pub use extent::{Axis, Edges, Extent};
pub(crate) use geometry::Orientation;
pub use geometry::{Point, Rect, Size};
pub use intern::intern;
pub(crate) use lattice::Lattice;
pub(crate) use progress::Progress;
pub use stop::Stop;
pub(crate) use units::parse_generation;
pub use units::{Generation, State};

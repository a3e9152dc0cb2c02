//! Work on copies of a board: identifying it, filming it, and varying its parameters.

pub(crate) mod export;
pub(crate) mod identify;
mod rhythm;
pub(crate) mod sweep;

pub(crate) use rhythm::Rhythm;

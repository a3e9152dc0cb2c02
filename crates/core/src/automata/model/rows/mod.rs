//! Works expressions out for a whole stretch of a row at once, which the compiler turns into vector
//! code. `kernel` turns them into a list of operations, and `evaluator` carries those out.
//!
//! Whatever is asked of a neighbour is a *field*: it is worked out once for each row, and kept for
//! as long as rows within reach need it. A grid can therefore be rewritten in place, top to bottom.

mod evaluator;
mod kernel;

pub(super) use evaluator::{Evaluator, STRETCH};
pub(super) use kernel::Kernel;

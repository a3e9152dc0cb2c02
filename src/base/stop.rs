//! How long work is asked to stop.

/// Tells a long run when to hand control back.
#[derive(Clone, Copy)]
pub struct Stop<'a>(&'a (dyn Fn() -> bool + Sync));

impl<'a> Stop<'a> {
    /// Lets the run go to its end.
    pub const NEVER: Self = Self(&|| false);

    /// Raised whenever `condition` holds. It is asked often, so it should be quick.
    pub fn when(condition: &'a (impl Fn() -> bool + Sync)) -> Self {
        Self(condition)
    }

    /// Whether the run should stop now.
    pub fn is_raised(self) -> bool {
        (self.0)()
    }
}

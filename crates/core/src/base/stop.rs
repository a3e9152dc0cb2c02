//! How an automaton's steps are asked to stop.

use std::sync::atomic::{AtomicBool, Ordering};

/// Tells a long run when to hand control back.
#[derive(Clone, Copy)]
pub struct Stop<'a>(Condition<'a>);

#[derive(Clone, Copy)]
enum Condition<'a> {
    Function(&'a (dyn Fn() -> bool + Sync)),
    Flag(&'a AtomicBool),
}

impl<'a> Stop<'a> {
    /// Lets the run go to its end.
    pub const NEVER: Self = Self(Condition::Function(&|| false));

    /// A stop that is raised whenever `condition` holds. It is called often, so keep it quick.
    pub fn when(condition: &'a (impl Fn() -> bool + Sync)) -> Self {
        Self(Condition::Function(condition))
    }

    pub(super) fn at_flag(flag: &'a AtomicBool) -> Self {
        Self(Condition::Flag(flag))
    }

    /// Whether the run should stop now.
    pub fn is_raised(self) -> bool {
        match self.0 {
            Condition::Function(holds) => holds(),
            Condition::Flag(flag) => flag.load(Ordering::Relaxed),
        }
    }
}

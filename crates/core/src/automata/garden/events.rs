//! The tally of what happened in a step.

use std::ops::Add;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Events {
    /// The births of both species together.
    pub(super) births: u32,
    pub(super) meals: u32,
    pub(super) starvations: u32,
}

impl Add for Events {
    type Output = Self;

    /// A step cannot overflow a count. Turns given by hand could, and then it wraps.
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            births: self.births.wrapping_add(other.births),
            meals: self.meals.wrapping_add(other.meals),
            starvations: self.starvations.wrapping_add(other.starvations),
        }
    }
}

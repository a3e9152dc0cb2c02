//! A creature and its turn. The four species differ only in their [`Habits`].

// A turn is all coin flips, on which an `if` would stall the processor. `choose` has no branch.
use std::hint::select_unpredictable as choose;

use super::events::Events;
use super::neighbourhood::{Direction, Neighbourhood};
use super::{EMPTY, PREDATOR};
use crate::base::State;

/// How a species moves, eats, breeds and starves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Habits {
    pub(super) state: State,
    pub(super) gait: Gait,
    /// The state of what it eats. A creature that eats nothing never goes hungry.
    pub(super) food: Option<State>,
    pub(super) breed_time: u8,
    pub(super) starve_time: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    /// Picks among the empty neighbours, and stays only if there is none.
    AnyEmptyNeighbour,
    /// Picks one of the four directions, and stays if that is blocked.
    OneTry,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Timers {
    pub(super) breed_clock: u8,
    pub(super) hunger: u8,
}

/// An aunt, a spider, an ant or a doodlebug. It is a plain value: the garden keeps three bytes
/// for each cell, and makes a `Creature` of them when one is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Creature {
    habits: Habits,
    timers: Timers,
}

impl Creature {
    pub(super) fn new(habits: Habits, timers: Timers) -> Self {
        Self { habits, timers }
    }

    /// Whether it is the garden's predator: a spider or a doodlebug.
    pub fn is_spider(&self) -> bool {
        self.habits.state == PREDATOR
    }

    /// The turns since it was born or last bred, stopping at the breed time.
    pub fn breed_clock(&self) -> u8 {
        self.timers.breed_clock
    }

    /// The turns since it was born or last ate. Prey never go hungry.
    pub fn hunger(&self) -> u8 {
        self.timers.hunger
    }

    /// Ages, eats or wanders, breeds if it moved and is due, and starves if it must.
    #[inline(always)]
    pub fn take_turn(mut self, mut around: Neighbourhood<'_>) {
        let Habits { state, breed_time, starve_time, .. } = self.habits;
        let is_due = self.timers.breed_clock >= breed_time - 1;
        self.timers.breed_clock =
            choose(is_due, breed_time, self.timers.breed_clock.wrapping_add(1));

        let meal = self.hunt(&mut around);
        let way = meal.or(self.wander(&mut around));

        let breeds = is_due & way.is_a_move();
        self.timers.breed_clock = choose(breeds, 0, self.timers.breed_clock);
        around.put(Direction::STAY, choose(breeds, state, EMPTY), Timers::default());
        let starves = self.habits.food.is_some() & (self.timers.hunger >= starve_time);
        around.put(way, choose(starves, EMPTY, state), self.timers);
        around.record(Events {
            births: breeds.into(),
            meals: meal.is_a_move().into(),
            starvations: starves.into(),
        });
    }

    #[inline(always)]
    fn hunt(&mut self, around: &mut Neighbourhood<'_>) -> Direction {
        let Some(food) = self.habits.food else {
            return Direction::STAY;
        };
        let meal = around.any_holding(food);
        self.timers.hunger = choose(meal.is_a_move(), 0, self.timers.hunger.saturating_add(1));
        meal
    }

    #[inline(always)]
    fn wander(&self, around: &mut Neighbourhood<'_>) -> Direction {
        match self.habits.gait {
            Gait::AnyEmptyNeighbour => around.any_holding(EMPTY),
            Gait::OneTry => around.one_try_for(EMPTY),
        }
    }
}

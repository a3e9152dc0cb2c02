//! The grid that creatures stand on, and the five cells of it that one sees on its turn.

use std::hint::select_unpredictable;

use super::EMPTY;
use super::creature::{Creature, Gait, Habits, Timers};
use super::events::Events;
use crate::base::random::Random;
use crate::base::{Edges, Size, State};

/// The cells, row by row, and the random stream that moves their occupants.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) size: Size,
    pub(super) edges: Edges,
    pub(super) states: Vec<State>,
    /// Timers lie apart so that the states, which are read five times as often, stay in the cache.
    pub(super) timers: Vec<Timers>,
    pub(super) random: Random,
    /// The events since the last step began.
    pub(super) events: Events,
}

/// A cell's index, with a flag that spares the cells inside from looking for the edges.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place(u32);

impl Place {
    /// A grid has at most 2^26 cells, so the top bit is free.
    const ON_EDGE: u32 = 1 << 31;

    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 & !Self::ON_EDGE) as usize
    }

    /// A cell that is known not to be on the edge.
    #[inline]
    pub(super) fn inside(index: u32) -> Self {
        Self(index)
    }

    #[inline]
    fn new(x: u32, y: u32, size: Size) -> Self {
        let on_edge = (x == 0) | (y == 0) | (x + 1 == size.width) | (y + 1 == size.height);
        Self((y * size.width + x) | (Self::ON_EDGE * u32::from(on_edge)))
    }

    /// The cells that can be reached from here, by [`Direction`].
    #[inline(always)]
    fn cells(self, size: Size, edges: Edges) -> [usize; 5] {
        let (here, width) = (self.index(), size.width as usize);
        let [up, down, left, right] = match self.0 & Self::ON_EDGE {
            0 => [here - width, here + width, here - 1, here + 1],
            _ => self.beside_edge(size, edges),
        };
        [up, down, left, right, here]
    }

    /// A wall shows the creature its own cell, which is neither empty nor food.
    #[cold]
    fn beside_edge(self, size: Size, edges: Edges) -> [usize; 4] {
        let (here, width, cells) = (self.index(), size.width as usize, size.cells() as usize);
        let x = here % width;
        let beyond = |wrapped| if edges == Edges::Wrap { wrapped } else { here };
        [
            if here >= width { here - width } else { beyond(here + cells - width) },
            if here + width < cells { here + width } else { beyond(x) },
            if x > 0 { here - 1 } else { beyond(here + width - 1) },
            if x + 1 < width { here + 1 } else { beyond(here - x) },
        ]
    }
}

impl Grid {
    pub(super) fn new(size: Size, edges: Edges, random: Random) -> Self {
        let cells = size.cells() as usize;
        Self {
            size,
            edges,
            states: vec![EMPTY; cells],
            timers: vec![Timers::default(); cells],
            random,
            events: Events::default(),
        }
    }

    pub(super) fn place(&self, x: u32, y: u32) -> Option<Place> {
        (x < self.size.width && y < self.size.height).then(|| Place::new(x, y, self.size))
    }

    pub(super) fn count(&self, state: State) -> u64 {
        // Sums of single bytes, which the compiler turns into vector code.
        let count = |cells: &[State]| cells.iter().map(|&cell| u8::from(cell == state)).sum::<u8>();
        self.states.chunks(128).map(|cells| u64::from(count(cells))).sum()
    }

    /// The cells in `state`, in reading order.
    pub(super) fn places_of(&self, state: State) -> Vec<Place> {
        // Every cell is written, and only a match is kept: no branch to mispredict.
        let mut places = vec![Place::default(); self.count(state) as usize + 1];
        let mut found = 0;
        for (y, row) in (0..).zip(self.states.chunks_exact(self.size.width as usize)) {
            let is_outer_row = y == 0 || y + 1 == self.size.height;
            let (first, start) =
                (found, (y * self.size.width) | (Place::ON_EDGE * u32::from(is_outer_row)));
            for (place, &cell) in (start..).zip(row) {
                places[found] = Place(place);
                found += usize::from(cell == state);
            }
            for (end, cell) in [(first, row[0]), (found.saturating_sub(1), row[row.len() - 1])] {
                places[end].0 |= Place::ON_EDGE * u32::from(cell == state);
            }
        }
        places.truncate(found);
        places
    }

    /// Gives the creatures in `places` a turn each, in a random order.
    pub(super) fn give_turns(&mut self, habits: Habits, places: &mut [Place]) {
        self.random.shuffle(places);
        // The arms are alike. The first, which most turns take, is compiled with its habits known.
        match (habits.food, habits.gait) {
            (None, gait @ Gait::AnyEmptyNeighbour) => {
                self.give_turns_in_order(Habits { food: None, gait, ..habits }, places);
            }
            _ => self.give_turns_in_order(habits, places),
        }
    }

    #[inline(always)]
    fn give_turns_in_order(&mut self, habits: Habits, places: &[Place]) {
        // As locals these stay in registers, and one check of an index serves both slices.
        let Self { size, edges, mut events, .. } = *self;
        let mut random = self.random.clone();
        let (timers, states) = (&mut self.timers[..self.states.len()], &mut self.states[..]);
        for places in places.chunks(256) {
            // Only its own turn changes a creature, so many can be fetched from memory at once.
            let mut fetched = [Timers::default(); 256];
            fetched.iter_mut().zip(places).for_each(|(own, place)| *own = timers[place.index()]);
            for (place, &own) in places.iter().zip(&fetched) {
                let (cells, random, events) = (place.cells(size, edges), &mut random, &mut events);
                let around = Neighbourhood { states, timers, random, events, cells };
                Creature::new(habits, own).take_turn(around);
            }
        }
        self.random = random;
        self.events = events;
    }

    #[inline]
    pub(super) fn put(&mut self, index: usize, state: State, timers: Timers) {
        self.states[index] = state;
        self.timers[index] = timers;
    }
}

/// Up, down, left or right, or staying put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Direction(u8);

impl Direction {
    pub(super) const STAY: Self = Self(4);

    #[inline]
    pub(super) fn is_a_move(self) -> bool {
        self != Self::STAY
    }

    /// This direction if it is a move, and otherwise the other.
    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        select_unpredictable(self.is_a_move(), self, other)
    }
}

/// A twelve-sided die is fair among one, two, three or four directions.
const DIE: usize = 12;

/// The direction that a face of the die picks among the neighbours in some state. It is indexed by
/// that state (empty or prey), the face, and the four neighbours' states at two bits each.
static PICKS: [[[Direction; 256]; DIE]; 2] = {
    let mut picks = [[[Direction::STAY; 256]; DIE]; 2];
    let mut nth = 0;
    while nth < 2 * 256 {
        let (state, around) = (nth / 256, nth % 256);
        let (mut face, mut tries) = (0, 0);
        while face < DIE && tries < 4 * DIE {
            if around >> (2 * (tries % 4)) & 3 == state {
                picks[state][face][around] = Direction(tries as u8 % 4);
                face += 1;
            }
            tries += 1;
        }
        nth += 1;
    }
    picks
};

/// A creature's own cell and the four beside it, for the length of one turn.
#[derive(Debug)]
pub struct Neighbourhood<'a> {
    states: &'a mut [State],
    timers: &'a mut [Timers],
    random: &'a mut Random,
    events: &'a mut Events,
    /// The index of the cell in each [`Direction`].
    cells: [usize; 5],
}

impl<'a> Neighbourhood<'a> {
    pub(super) fn new(grid: &'a mut Grid, place: Place) -> Self {
        let Grid { size, edges, states, timers, random, events } = grid;
        Self { states, timers, random, events, cells: place.cells(*size, *edges) }
    }

    /// A uniform pick among the neighbours in `state`.
    #[inline(always)]
    pub(super) fn any_holding(&mut self, state: State) -> Direction {
        // One look-up, where comparisons would become branches.
        let [up, down, left, right] =
            std::array::from_fn(|direction| self.states[self.cells[direction]]);
        let around = (up + 4 * down) + 16 * (left + 4 * right);
        PICKS[usize::from(state)][self.random.below(DIE)][usize::from(around)]
    }

    /// A uniform pick among all four directions, if that neighbour is in `state`.
    #[inline(always)]
    pub(super) fn one_try_for(&mut self, state: State) -> Direction {
        let direction = self.random.below(4);
        select_unpredictable(
            self.states[self.cells[direction]] == state,
            Direction(direction as u8),
            Direction::STAY,
        )
    }

    #[inline(always)]
    pub(super) fn record(&mut self, events: Events) {
        *self.events = *self.events + events;
    }

    #[inline(always)]
    pub(super) fn put(&mut self, direction: Direction, state: State, timers: Timers) {
        let index = self.cells[usize::from(direction.0)];
        self.states[index] = state;
        self.timers[index] = timers;
    }
}

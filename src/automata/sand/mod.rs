//! Falling sand: powders, liquids and gases that pile, flow, burn, explode and live.
//!
//! `table` says what there is. In a `step`, each grain that is awake takes a `turn` of `heat`,
//! `reaction` and `motion`. What reaches further comes afterwards: `pressure`, `blast` and `support`.

mod automaton;
mod blast;
mod board;
mod cell;
mod creatures;
mod dice;
mod heat;
mod landscape;
mod look;
mod material;
mod motion;
mod packing;
mod pressure;
mod reaction;
mod step;
mod support;
mod table;
mod turn;

pub(crate) use automaton::kind;

use self::board::Grains;
use self::dice::Dice;
use crate::automaton::{Amount, Info};
use crate::base::Generation;

/// A board of grains.
struct Sandbox {
    info: Info,
    settings: SandParameters,
    board: Grains,
    seed: u64,
    generation: Generation,
    /// Those of the last step.
    turns: usize,
}

#[derive(Clone, Copy)]
struct SandParameters {
    is_floor_open: bool,
    has_reactions: bool,
    /// How much of a random landscape is ground.
    ground: Amount,
    shows_heat: bool,
}

impl SandParameters {
    const USUAL: Self = Self {
        is_floor_open: false,
        has_reactions: true,
        ground: Amount::Percent(25.0),
        shows_heat: false,
    };
}

impl Sandbox {
    fn dice(&self) -> Dice {
        Dice::new(self.seed, self.generation)
    }

    fn step(&mut self) {
        self.turns = self.board.step(self.settings, self.seed, self.generation, self.turns);
        self.generation += 1;
    }
}

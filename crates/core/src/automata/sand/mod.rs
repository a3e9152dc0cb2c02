//! Falling sand: powders, liquids and gases that pile, flow, burn, explode and live.
//!
//! `text` reads the materials, the built-in ones too, into a `table`. In a `step`, each grain that is
//! awake takes a `turn` of `heat`, `reaction` and `motion`. What reaches further comes afterwards:
//! `pressure`, `blast`, `support`.

mod automaton;
mod blast;
mod brush;
mod cell;
mod creatures;
mod dice;
mod grid;
mod habits;
mod heat;
mod landscape;
mod look;
mod material;
mod motion;
mod packing;
mod pressure;
mod reaction;
mod revision;
mod step;
mod support;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod turn;

pub(crate) use automaton::kind;
pub(crate) use text::overlaid;

use std::sync::Arc;

use self::dice::Dice;
use self::grid::Grid;
use self::material::Material;
use self::revision::Removed;
use self::text::Materials;
use crate::base::Generation;
use crate::interface::{Amount, Info};

/// The sand automaton: a grid of grains, with its settings.
struct Sandbox {
    info: Info,
    materials: Arc<Materials>,
    removed: Vec<Arc<Removed>>,
    settings: SandParameters,
    grid: Grid,
    seed: u64,
    generation: Generation,
    /// How many turns the last step took.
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
        self.turns = self.grid.step(self.settings, self.seed, self.generation, self.turns);
        self.generation += 1;
    }
}

/// A value for each number that a material can have. It is too large for a small stack.
fn boxed<T>(value: impl FnMut(Material) -> T) -> Box<[T; 256]> {
    let values = Box::<[T]>::from_iter((0..=Material::MAX).map(value));
    values.try_into().unwrap_or_else(|_| unreachable!("a byte has 256 values"))
}

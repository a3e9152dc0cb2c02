//! Falling sand: powders, liquids and gases that pile, flow, burn and grow.
//!
//! `material` says what there is, `motion` and `pressure` how it moves, and `reaction` how it
//! changes. All three are written in terms of one grain's `turn`.

mod automaton;
mod board;
mod dice;
mod landscape;
mod look;
mod material;
mod motion;
mod packing;
mod pressure;
mod reaction;
mod turn;

pub(crate) use automaton::kind;

use self::board::Grains;
use self::dice::Dice;
use self::material::{Material, Motion};
use self::motion::Wind;
use self::turn::Turn;
use crate::automaton::{Amount, Info};
use crate::base::Generation;

/// A board of grains.
struct Sandbox {
    info: Info,
    settings: SandParameters,
    board: Grains,
    seed: u64,
    generation: Generation,
}

#[derive(Clone, Copy)]
struct SandParameters {
    is_floor_open: bool,
    has_reactions: bool,
    /// How much of a random landscape is ground.
    ground: Amount,
}

impl SandParameters {
    const USUAL: Self =
        Self { is_floor_open: false, has_reactions: true, ground: Amount::Percent(25.0) };
}

impl Sandbox {
    fn dice(&self) -> Dice {
        Dice::new(self.seed, self.generation)
    }

    /// Gives each grain a turn, from the bottom row up, so that a grain can follow the one below
    /// it. Each row is taken from a side of its own: a fixed one would make everything lean.
    fn step(&mut self) {
        let dice = self.dice();
        let wind = Wind { dice: Dice::new(self.seed, 0), time: self.generation as u32 };
        let mut arrivals = vec![false; self.board.materials.len()];
        for row in self.board.rows().rev() {
            let mut awake = self.board.awake(row.clone());
            // The frame's cell takes no turn, so its dice are free for the row.
            if dice.at(row.end).one_in(2) {
                awake.reverse();
            }
            for at in awake {
                if !arrivals[at] && self.board.materials[at] != Material::Empty {
                    let mut turn = Turn::new(&mut self.board, &mut arrivals, at, dice.at(at));
                    take_turn(&mut turn, self.settings, wind);
                    turn.end();
                }
            }
        }
        self.generation += 1;
    }
}

fn take_turn(turn: &mut Turn<'_>, settings: SandParameters, wind: Wind) {
    let material = turn.material;
    let nature = material.nature();
    let is_busy = settings.has_reactions && turn.can_react();
    if settings.has_reactions {
        match (material, nature.life) {
            (Material::Spout, _) => turn.pour(),
            (Material::Shoot, _) => turn.grow(),
            (_, Some(life)) => turn.age(life),
            _ => {}
        }
    }
    if is_busy && turn.material == material {
        turn.react();
    }
    if turn.material != material {
        return;
    }
    match nature.motion {
        Motion::Fixed => return,
        Motion::Powder => turn.tumble(),
        Motion::Liquid { pace } => turn.flow(pace),
        // A flame clings to its fuel.
        Motion::Gas { .. } if is_busy && !turn.dice.one_in(4) => {}
        Motion::Gas { lift } => turn.rise(lift, wind),
    }
    if settings.is_floor_open && turn.is_on_the_floor() && !material.is_air() {
        turn.turn_into(Material::Empty);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Extent, Size};

    #[test]
    fn a_grain_that_gets_no_turn_would_not_have_moved_or_reacted() {
        let mut sandbox = Sandbox {
            info: Info::new("sand", Extent::Plane, Vec::new()),
            settings: SandParameters::USUAL,
            board: landscape::landscape(Size::square(100), 0.25, Dice::new(1, 0)),
            seed: 1,
            generation: 0,
        };
        for _ in 0..200 {
            sandbox.step();
            let (dice, before) = (sandbox.dice(), &sandbox.board);
            let (mut board, mut arrivals) = (before.clone(), vec![false; before.materials.len()]);
            let awake: Vec<_> = before.rows().flat_map(|row| before.awake(row)).collect();
            for at in before.occupied().filter(|at| awake.binary_search(at).is_err()) {
                let mut turn = Turn::new(&mut board, &mut arrivals, at, dice.at(at));
                take_turn(&mut turn, sandbox.settings, Wind { dice, time: 0 });
                turn.end();
            }
            assert!(board.materials == before.materials, "step {}", sandbox.generation);
        }
    }
}

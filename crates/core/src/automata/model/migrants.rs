//! The creatures of one kind, on their way from one text's grid to another's.

use super::crowd::Body;
use super::grid::Grid;
use super::interpreter::Scope;
use super::program::{Creature, Kinds, Program};
use super::space::Pose;

pub(super) struct Migrants {
    pub(super) name: String,
    bodies: Vec<(Body, Pose)>,
    /// The way that each of the old text's directions leads.
    directions: &'static [(i32, i32)],
    were_free: bool,
    /// The name of each number that they carried, and its value for each of them.
    numbers: Vec<(String, Vec<f32>)>,
}

impl Migrants {
    pub(super) fn of(kind: Creature, program: &Program, grid: &Grid) -> Self {
        let (species, mut all) = (program.creature(kind), grid.crowd.roster(Kinds::just(kind)));
        // Each that settles goes in front of those before it in its cell.
        all.reverse();
        let values = |nth| all.iter().map(|&who| grid.crowd.number(who, nth)).collect();
        Self {
            name: species.name.clone(),
            bodies: all.iter().map(|&who| (*grid.crowd.body(who), grid.pose(who))).collect(),
            directions: program.neighbours.directions(),
            were_free: program.moving_freely().has(kind),
            numbers: species
                .has
                .iter()
                .map(|it| (program.carried[it.0].clone(), values(it.0)))
                .collect(),
        }
    }

    /// Puts them on a grid as this kind, with their ids, where their cells have room. `place_of`
    /// gives the index that a number has now. Returns the indices of the numbers that were kept.
    pub(super) fn settle_in(
        &self,
        scope: Scope<'_>,
        grid: &mut Grid,
        kind: Creature,
        place_of: impl Fn(&str) -> Option<usize>,
    ) -> Vec<usize> {
        let numbers: Vec<_> = self
            .numbers
            .iter()
            .filter_map(|(name, values)| Some((place_of(name)?, values)))
            .collect();
        let (lattice, next_id) = (grid.neighbours, grid.crowd.next_id);
        for (nth, &(Body { cell, id, facing, .. }, pose)) in self.bodies.iter().enumerate() {
            if !grid.crowd.sharing().has(kind) && grid.crowd.kind_at(cell) > 0 {
                continue;
            }
            let facing = match self.were_free {
                true => lattice.facing_of(pose.heading, true),
                false => {
                    let way = self.directions[usize::from(facing)];
                    lattice.directions().iter().position(|&it| it == way).unwrap_or(0) as u8
                }
            };
            grid.crowd.next_id = id;
            let Some(who) = scope.create(grid, cell, kind, facing, pose) else { break };
            numbers
                .iter()
                .for_each(|&(number, values)| grid.crowd.set_number(who, number, values[nth]));
        }
        grid.crowd.next_id = next_id;
        numbers.into_iter().map(|it| it.0).collect()
    }
}

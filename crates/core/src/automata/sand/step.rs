//! One step. The grid is cut into strips of columns, and every other strip takes its turns at the
//! same time. No turn reaches further than half a strip, so they cannot meet, and the number of
//! threads changes nothing. What does reach further is noted, and done afterwards.

use rayon::prelude::*;

use super::cell::{AIR, Cell, Grain, LOOSE, SOLIDS, VAPOURS};
use super::dice::Dice;
use super::grid::{Grid, Way};
use super::material::EMPTY;
use super::table::{Nature, Table};
use super::turn::{Conditions, Deferred, Turn, relations_around};
use super::{SandParameters, pressure};
use crate::base::Generation;
use crate::base::lanes::prefetch_at;

/// How many columns a turn can reach to each side.
pub(super) const REACH: usize = 12;
const STRIP: usize = 2 * REACH;

/// Heat passes in one column out of so many.
const HEAT_INTERVAL: usize = 4;

/// With fewer turns than this in a step, other threads cost more than they save.
const WORTH_THREADS: usize = 1500;

/// Some columns to advance, and those within their reach.
struct Strip<'a> {
    cells: &'a mut [Cell],
    grains: &'a mut [Grain],
    /// The column where the slices begin. It and `columns`, which take turns, count the frame.
    first: usize,
    columns: std::ops::Range<usize>,
}

impl Grid {
    /// Returns how many turns it took. The last step's `turns` only decide whether to use threads.
    pub(super) fn step(
        &mut self,
        settings: SandParameters,
        seed: u64,
        generation: Generation,
        turns: usize,
    ) -> usize {
        let (dice, is_parallel) = (Dice::new(seed, generation), turns > WORTH_THREADS);
        let table = self.table.clone();
        let conditions = Conditions {
            table: &table,
            settings,
            stride: self.stride,
            time: generation as u32,
            gusts: Dice::new(seed, 0),
        };
        // The strips lie elsewhere at each step, so that their seams leave no trace.
        let shift = dice.at(0).below(2 * STRIP as u32) as usize;
        let mut deferred = Vec::new();
        for shift in [shift, (shift + STRIP) % (2 * STRIP)] {
            let (strips, advance) =
                (self.strips(shift), |strip: Strip<'_>| strip.advance(&conditions, dice));
            match is_parallel {
                true => deferred.par_extend(strips.into_par_iter().with_max_len(1).map(advance)),
                false => deferred.extend(strips.into_iter().map(advance)),
            }
        }
        self.cells.iter_mut().for_each(|cell| cell.0 &= !Cell::ARRIVED);

        let find = |deferred: &Deferred| pressure::find_all(self, deferred, dice.at(1));
        let flows: Vec<_> = match is_parallel {
            true => deferred.par_iter().map(find).collect(),
            false => deferred.iter().map(find).collect(),
        };
        let mut gaps: Vec<_> = deferred.iter().flat_map(|it| &it.gaps).copied().collect();
        flows.iter().flatten().for_each(|flow| flow.apply(self, &table));
        self.set_off(deferred.iter().flat_map(|it| &it.blasts), dice.at(2), &mut gaps);
        if settings.is_floor_open {
            self.let_out_the_last_row(&mut gaps);
        }
        self.drop_unsupported_around(&gaps);
        deferred.iter().map(|it| it.turns).sum()
    }

    /// This is no part of a turn, since a grain that lay at rest when the floor opened gets none.
    fn let_out_the_last_row(&mut self, gaps: &mut Vec<usize>) {
        for at in self.rows().last().into_iter().flatten() {
            let cell = self.cells[at];
            if !cell.is_in(AIR) && (cell.is_in(LOOSE) || self.grains[at].fall > 0) {
                self.put(at, EMPTY, Grain::default());
                gaps.extend(self.cells[at - 1].is_in(SOLIDS).then_some(at));
            }
        }
    }

    /// Every other strip, the first of which begins `shift` columns before the frame.
    fn strips(&mut self, shift: usize) -> Vec<Strip<'_>> {
        let (stride, end, mut strips) = (self.stride, self.size.width as usize + 1, Vec::new());
        let (mut cells, mut grains, mut first) = (&mut self.cells[..], &mut self.grains[..], 0);
        for start in (0..end + shift).step_by(2 * STRIP) {
            let columns =
                start.saturating_sub(shift).max(1)..(start + STRIP).saturating_sub(shift).min(end);
            let next = (start + STRIP + REACH).saturating_sub(shift);
            let length = if next < end { (next - first) * stride } else { cells.len() };
            let (own_cells, own_grains);
            ((own_cells, cells), (own_grains, grains)) =
                (cells.split_at_mut(length), grains.split_at_mut(length));
            if !columns.is_empty() {
                strips.push(Strip { cells: own_cells, grains: own_grains, first, columns });
            }
            first = next;
        }
        strips
    }
}

impl Strip<'_> {
    /// Each strip starts from a random side, since a fixed one would make everything lean.
    fn advance(mut self, conditions: &Conditions<'_>, dice: Dice) -> Deferred {
        let (mut deferred, columns) = (Deferred::default(), self.columns.clone());
        let from_the_right = dice.at(3).at(columns.start).one_in(2);
        let onward = if from_the_right { Way::Left } else { Way::Right };
        for nth in 0..columns.len() {
            let x = if from_the_right { columns.end - 1 - nth } else { columns.start + nth };
            self.advance_column((x, onward), conditions, dice.at(4).at(x), &mut deferred);
        }
        deferred
    }

    /// Goes from the bottom up, so that a grain can follow the one below it.
    fn advance_column(
        &mut self,
        (x, onward): (usize, Way),
        conditions: &Conditions<'_>,
        dice: Dice,
        deferred: &mut Deferred,
    ) {
        let stride = conditions.stride;
        let is_due = (x + conditions.time as usize % HEAT_INTERVAL).is_multiple_of(HEAT_INTERVAL);
        let has_heat = is_due && conditions.settings.has_reactions;
        // Together with the columns in which heat passes, this gives vapours half of all turns.
        let resting = if is_due || dice.at(0).one_in(3) { 0 } else { VAPOURS };
        let (top, origin) = ((x - self.first) * stride, self.first * stride);
        let mut turn = Turn::new((self.cells, self.grains), origin, conditions, dice, deferred);
        for y in (1..stride - 1).step_by(8).rev() {
            let mut candidates = may_be_awake(turn.cells, top + y, stride, has_heat);
            // The last word goes on into the frame and the next column.
            candidates &= 0xff >> (y + 8).saturating_sub(stride - 1);
            if candidates != 0 {
                // The grains outgrow the cache, and each column's lie far from the last one's.
                prefetch_at(turn.grains, onward.from(top + y, 4 * stride));
            }
            while let Some(bit) = candidates.checked_ilog2() {
                candidates ^= 1 << bit;
                let y = y + bit as usize;
                if !turn.cells[top + y].is_in(resting)
                    && is_awake(conditions.table, turn.cells, top + y, stride, has_heat)
                {
                    turn.take(top + y, (x, y), has_heat);
                }
            }
        }
    }
}

fn flags_that_wake(has_heat: bool) -> u16 {
    if has_heat { Cell::BUSY | Cell::WARM } else { Cell::BUSY }
}

/// A bit for each of eight cells that may be awake. Most are empty or at rest.
#[inline(always)]
fn may_be_awake(cells: &[Cell], first: usize, stride: usize, has_heat: bool) -> u32 {
    let own = Cell::eight(cells, first);
    let filled = Cell::filled(own);
    if filled == 0 {
        return 0;
    }
    let [up, down, left, right] = [first - 1, first + 1, first - stride, first + stride]
        .map(|at| own ^ Cell::eight(cells, at));
    let stirs = (up | down | left | right) & Cell::eight_times(Cell::MATERIAL)
        | own & Cell::eight_times(flags_that_wake(has_heat));
    // Once one grain moves, those above it may follow, so all of the eight are candidates.
    if Cell::filled(stirs) == 0 { 0 } else { filled }
}

#[inline(always)]
pub(super) fn is_awake(
    table: &Table,
    cells: &[Cell],
    at: usize,
    stride: usize,
    has_heat: bool,
) -> bool {
    let cell = cells[at];
    if cell.has(Cell::ARRIVED | flags_that_wake(has_heat)) {
        return !cell.has(Cell::ARRIVED);
    }
    relations_around(&table[cell], cells, at, stride) & Nature::woken_by(cell, has_heat) != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::sand::landscape::landscape;
    use crate::automata::sand::tests::{random_text, strewn};
    use crate::automata::sand::text::Materials;
    use crate::base::Size;
    use crate::base::random::Random;

    /// Steps the grid, and gives each sleeping grain a turn on a copy. Returns how many slept.
    fn check_the_sleepers(mut grid: Grid, steps: Generation) -> usize {
        let (table, settings, mut sleepers) = (grid.table.clone(), SandParameters::USUAL, 0);
        let conditions = Conditions {
            table: &table,
            settings,
            stride: grid.stride,
            time: 0,
            gusts: Dice::new(1, 0),
        };
        for generation in 0..steps {
            grid.step(settings, 1, generation, 0);
            let (mut after, mut deferred, has_heat) =
                (grid.clone(), Deferred::default(), generation % 2 == 0);
            let slices = (&mut after.cells[..], &mut after.grains[..]);
            let mut turn =
                Turn::new(slices, 0, &conditions, Dice::new(2, generation), &mut deferred);
            for at in grid.rows().flatten().filter(|&at| grid.cells[at] != Cell::EMPTY) {
                if is_awake(&table, &grid.cells, at, grid.stride, has_heat) {
                    assert_ne!(may_be_awake(&grid.cells, at, grid.stride, has_heat) & 1, 0);
                } else {
                    turn.take(at, (at / grid.stride, at % grid.stride), has_heat);
                    sleepers += 1;
                }
            }
            let are_alike =
                after.cells.iter().zip(&grid.cells).all(|(a, b)| a.material() == b.material());
            assert!(are_alike && deferred.pressed.is_empty(), "step {generation}");
        }
        sleepers
    }

    #[test]
    fn a_grain_that_gets_no_turn_would_not_have_moved_or_reacted() {
        let table = Materials::built_in().table.clone();
        let grid = landscape(Grid::new(Size::square(100), table), 0.25, Dice::new(1, 0));
        assert!(check_the_sleepers(grid, 200) > 200_000);

        let mut random = Random::new(1);
        let of_a_text = |_| {
            let text = random_text(&mut random, true);
            check_the_sleepers(strewn(&text, Size::square(30), &mut random).grid, 30)
        };
        assert!((0..40).map(of_a_text).sum::<usize>() > 20_000);
    }
}

//! Finds the creatures whose true positions lie within a range of one that moves freely.
//!
//! It is the inner loop of every flock, so it is written with few branches to guess wrong.

use std::ops::Range;

use super::crowd::{NOBODY, Who};
use super::grid::Cell;
use super::neighbours::Shape;
use super::program::Kinds;
use super::search::{Looker, Member};
use super::space::{Pose, Vector};

const BATCH: usize = 32;

/// Takes a creature's cell, the creature, and the way to the middle of that cell. Gives the creature
/// as it is seen, and whether it is wanted.
trait Judge: Fn(Cell, Who, Vector) -> (Member, bool) + Copy {}

impl<F: Fn(Cell, Who, Vector) -> (Member, bool) + Copy> Judge for F {}

/// Up to 64 cells of a row, from the left.
#[derive(Clone, Copy, Default)]
struct Strip {
    /// A bit for each cell that has a sharer.
    shared: u64,
    first: Cell,
    index: u32,
    /// The way to the middle of the first cell.
    way: Vector,
}

impl Looker<'_> {
    pub(super) fn add_exactly(
        &self,
        shape: Shape,
        radius: f32,
        kinds: Kinds,
        found: &mut Vec<Member>,
    ) {
        let (grid, crowd, me) = (self.grid, &self.grid.crowd, self.me.who);
        // Either creature may be at the edge of its cell. A slanted box of hexagons is wider still.
        let margin = if shape == Shape::Line { 1.5 } else { 1.0 };
        let reach =
            if grid.neighbours.are_hexagons() { 1.6 * radius + 3.0 } else { radius + margin }
                as i32;
        let around =
            |at: u16, side: usize| Stretches::around(at.into(), reach, side as i32, grid.wraps);
        let sides = [around(self.me.cell.x, grid.width()), around(self.me.cell.y, grid.height())];
        let goes_all_round = sides[0].goes_all_round || sides[1].goes_all_round;
        let (Pose { shift: from, forward, .. }, poses) = (grid.pose(me), &crowd.poses[..]);
        let direct = move |who: Who, middle: Vector| {
            let to = poses[who as usize].shift;
            [middle[0] + (to[0] - from[0]), middle[1] + (to[1] - from[1])]
        };
        self.effort.add(2 * reach as usize);
        // A look at all the sharers of a disc is what a flock takes, and has a loop of its own.
        if shape == Shape::Disc && kinds == crowd.sharing() && !goes_all_round {
            let judge = move |cell, who, middle| {
                let member = Member::along(cell, who, direct(who, middle));
                (member, (member.squared_gap <= radius * radius) & (who != me))
            };
            return self.visit_strips(&sides, |strips| self.add_sharers(strips, judge, found));
        }
        let judge = |cell, who, middle| {
            let way @ [x, y] = match goes_all_round {
                true => grid.way((self.me.cell, from), (cell, grid.shift_of(who))),
                false => direct(who, middle),
            };
            let member = Member::along(cell, who, way);
            let (along, beside) =
                (x * forward[0] + y * forward[1], x * forward[1] - y * forward[0]);
            let is_within = match shape {
                Shape::Disc => member.squared_gap <= radius * radius,
                Shape::Line => along > 0.0 && along <= radius && beside.abs() <= 0.5,
                Shape::Cross if x.abs().min(y.abs()) > 0.5 => false,
                Shape::Cross | Shape::Square => x.abs().max(y.abs()) <= radius,
            };
            (member, is_within & kinds.has(crowd.body(who).kind) & (who != me))
        };
        if !kinds.without(crowd.sharing()).is_empty() {
            self.add_occupants(&sides, judge, found);
        }
        if kinds.meets(crowd.sharing()) {
            self.visit_strips(&sides, |strips| self.add_sharers(strips, judge, found));
        }
    }

    fn add_occupants(
        &self,
        [columns, rows]: &[Stretches; 2],
        judge: impl Judge,
        found: &mut Vec<Member>,
    ) {
        for (y, down) in rows.each() {
            for (x, across) in columns.each() {
                let (cell, middle) =
                    (Cell { x, y }, self.grid.neighbours.vector_of((across, down)));
                let judged = self.grid.crowd.occupant(cell).map(|who| judge(cell, who, middle));
                found.extend(judged.filter(|it| it.1).map(|it| it.0));
            }
            self.effort.add(columns.each().size_hint().0);
        }
    }

    /// No strip is empty. It stays out of line, so that all that the loop needs fits in registers.
    #[inline(never)]
    fn add_sharers(&self, strips: &mut [Strip], judge: impl Judge, found: &mut Vec<Member>) {
        let (firsts, links) = (&self.grid.crowd.firsts[..], &self.grid.crowd.links[..]);
        // Each is written and only some are kept. A list that could grow would cost the loop a call.
        let (mut batch, mut kept, mut passed, mut nth) = ([Member::default(); BATCH], 0, 0, 0);
        while let Some(Strip { shared, first, index, way }) = strips.get_mut(nth) {
            let by = shared.trailing_zeros();
            *shared &= *shared - 1;
            nth += usize::from(*shared == 0);
            let (cell, middle) =
                (Cell { x: first.x + by as u16, ..*first }, [way[0] + by as f32, way[1]]);
            let mut who = firsts[(*index + by) as usize];
            loop {
                let is_wanted;
                (batch[kept % BATCH], is_wanted) = judge(cell, who, middle);
                (kept, passed) = (kept + usize::from(is_wanted), passed + 1);
                if kept == BATCH {
                    kept = hand_over(&batch, found);
                }
                who = links[who as usize].after;
                if who == NOBODY {
                    break;
                }
            }
        }
        found.extend_from_slice(&batch[..kept]);
        self.effort.add(4 * passed);
    }

    /// Visits the strips of a box that have a sharer, several at a time.
    #[inline(always)]
    fn visit_strips(&self, [columns, rows]: &[Stretches; 2], mut visit: impl FnMut(&mut [Strip])) {
        const AT_A_TIME: usize = 32;
        let (grid, mut strips, mut count) = (self.grid, [Strip::default(); AT_A_TIME], 0);
        let (width, [slant, pitch]) = (grid.width(), grid.neighbours.vector_of((0, 1)));
        for (xs, across) in columns.parts.clone() {
            for x in xs.clone().step_by(64) {
                let mask = u64::MAX >> (64 - (xs.end - x).min(64));
                for (ys, down) in rows.parts.clone() {
                    for y in ys {
                        let first = Cell { x: x as u16, y: y as u16 };
                        let (index, down) = (y as usize * width + x as usize, (y + down) as f32);
                        let way = [(x + across) as f32 + slant * down, pitch * down];
                        let shared = grid.crowd.shared_from(index) & mask;
                        strips[count % AT_A_TIME] =
                            Strip { shared, first, index: index as u32, way };
                        count += usize::from(shared != 0);
                        if count == AT_A_TIME {
                            visit(&mut strips[..std::mem::take(&mut count)]);
                        }
                    }
                }
            }
        }
        visit(&mut strips[..count]);
    }
}

/// Empties a full batch into the list, and returns how many it then holds.
#[cold]
#[inline(never)]
fn hand_over(batch: &[Member; BATCH], found: &mut Vec<Member>) -> usize {
    found.extend_from_slice(batch);
    0
}

/// The columns or the rows within reach of one, in two parts because they may wrap.
struct Stretches {
    /// Each part, and what turns one of its coordinates into an offset.
    parts: [(Range<i32>, i32); 2],
    goes_all_round: bool,
}

impl Stretches {
    #[inline(always)]
    fn around(at: i32, reach: i32, side: i32, wraps: bool) -> Self {
        let (first, end, goes_all_round) = (at - reach, at + reach + 1, wraps && 2 * reach >= side);
        let wrapped = match (wraps, goes_all_round) {
            (_, true) => return Self { parts: [(0..side, -at), (0..0, 0)], goes_all_round },
            (true, _) if first < 0 => (first + side..side, -at - side),
            (true, _) if end > side => (0..end - side, side - at),
            _ => (0..0, 0),
        };
        Self { parts: [(first.max(0)..end.min(side), -at), wrapped], goes_all_round }
    }

    /// Each coordinate, with its offset.
    fn each(&self) -> impl Iterator<Item = (u16, i32)> {
        let [one, other] =
            self.parts.clone().map(|(all, by)| all.map(move |at| (at as u16, at + by)));
        one.chain(other)
    }
}

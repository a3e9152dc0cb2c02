//! Whether a pattern on the plane has settled: whether it is made of objects that come back when
//! they are alone, and that will never meet.

use std::rc::Rc;

use num_integer::Integer;

use super::Cycle;
use super::scratch_board::{Cell, corner, from_corner};
use crate::base::{Error, Generation, Lattice, Point, Rect, slices};

/// Cells that come back when they are alone.
pub(in crate::experiments) struct Periodic {
    pub(in crate::experiments) cycle: Cycle,
    /// The cells of each generation of a period, counted from the [corner] of the first.
    pub(in crate::experiments) phases: Vec<Vec<Cell>>,
    /// The box around all the phases.
    area: Rect,
}

impl Periodic {
    pub(in crate::experiments) fn new(cycle: Cycle, phases: Vec<Vec<Cell>>) -> Self {
        Self { cycle, area: Rect::around(phases.iter().flatten().map(|it| it.0)), phases }
    }
}

/// Cells that lie close together, and the object that they form if they are periodic.
pub(in crate::experiments) struct Clump<T> {
    pub(in crate::experiments) cells: Vec<Cell>,
    pub(in crate::experiments) object: Option<Rc<T>>,
    corner: Point,
    /// The box around all the clump's phases.
    pub(in crate::experiments) area: Rect,
}

impl<T: AsRef<Periodic>> Clump<T> {
    /// The clump's cells so many generations later, or earlier if negative. Only an object has any.
    pub(super) fn cells_after(&self, generations: i64) -> impl Iterator<Item = Cell> {
        self.object.iter().flat_map(move |object| {
            let Periodic { cycle, phases, .. } = (**object).as_ref();
            let (period, by) = (i64::from(cycle.period), cycle.displacement);
            let (rounds, phase) = (generations.div_euclid(period), generations.rem_euclid(period));
            let (left, top) = (self.corner.x + rounds * by.x, self.corner.y + rounds * by.y);
            phases[phase as usize]
                .iter()
                .map(move |&(at, state)| (Point::new(left + at.x, top + at.y), state))
        })
    }

    fn is_still(&self) -> bool {
        self.object
            .as_ref()
            .map(|it| (**it).as_ref().cycle)
            .is_some_and(|it| it.period == 1 && !it.moves())
    }

    /// The velocity, in cells a generation.
    fn velocity(&self) -> [f64; 2] {
        let cycle = self.object.as_ref().map(|it| (**it).as_ref().cycle);
        cycle.map_or([0.0; 2], |it| {
            [it.displacement.x, it.displacement.y].map(|by| by as f64 / f64::from(it.period))
        })
    }

    /// Whether the boxes of the two clumps may come within `reach` of each other, now or later.
    pub(super) fn may_meet(&self, other: &Self, reach: u64) -> bool {
        let (own, others, mut times) = (self.velocity(), other.velocity(), (0.0_f64, f64::MAX));
        // A ship's box moves in jumps, so allow for one period's displacement.
        let slack = |it: &Self| {
            it.object.as_ref().map_or(0, |it| {
                let by = (**it).as_ref().cycle.displacement;
                by.x.unsigned_abs().max(by.y.unsigned_abs())
            })
        };
        let (a, b) = (self.area.grown(reach + slack(self) + slack(other)), other.area);
        for (axis, ahead, behind) in [
            (0, b.left - a.right(), b.right() - a.left),
            (1, b.top - a.bottom(), b.bottom() - a.top),
        ] {
            let (speed, ahead, behind) = (own[axis] - others[axis], ahead as f64, behind as f64);
            if speed == 0.0 && (ahead > 0.0 || behind < 0.0) {
                return false;
            } else if speed != 0.0 {
                let (one, other) = (ahead / speed, behind / speed);
                times = (times.0.max(one.min(other)), times.1.min(one.max(other)));
            }
        }
        own != others && times.0 <= times.1
    }
}

impl AsRef<Self> for Periodic {
    fn as_ref(&self) -> &Self {
        self
    }
}

pub(in crate::experiments) struct Ash<T> {
    pub(in crate::experiments) clumps: Vec<Clump<T>>,
    pub(in crate::experiments) has_settled: bool,
}

impl<T: AsRef<Periodic>> Ash<T> {
    /// The period of all the objects that stay in place.
    pub(super) fn period(&self) -> Generation {
        let cycles = self.clumps.iter().flat_map(|it| &it.object).map(|it| (**it).as_ref().cycle);
        cycles
            .filter(|it| !it.moves())
            .map(|it| it.period.into())
            .fold(1, |all: Generation, one| (all / all.gcd(&one)).saturating_mul(one))
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = &Clump<T>> {
        self.clumps.iter().filter(|it| it.velocity() != [0.0; 2])
    }
}

/// Separates cells into clumps. Cells with fewer than `reach` columns and rows between them can act
/// on each other. `examine` gets cells in reading order, counted from their [corner].
pub(in crate::experiments) async fn separate<T: AsRef<Periodic>>(
    cells: Vec<Cell>,
    (lattice, reach): (Lattice, u64),
    mut examine: impl AsyncFnMut(&[Cell]) -> Result<Option<Rc<T>>, Error>,
) -> Result<Ash<T>, Error> {
    let mut clump_of = async |cells: Vec<Cell>| {
        slices::pause().await;
        let (object, corner) =
            (examine(&from_corner(&cells, lattice)).await?, corner(&cells, lattice));
        let area = match &object {
            Some(object) => {
                let area = (**object).as_ref().area;
                area.moved_to(Point::new(corner.x + area.left, corner.y + area.top))
            }
            None => Rect::around(cells.iter().map(|it| it.0)),
        };
        Ok::<_, Error>(Clump { cells, object, corner, area })
    };
    let groups = touching(cells, reach);
    let mut clumps = Vec::with_capacity(groups.len());
    for cells in groups {
        clumps.push(clump_of(cells).await?);
    }
    // What does not come back alone may need its neighbours, as a shuttle needs its blocks.
    let mut wider = [2, 3, 6, 12].into_iter().map(|times| times * reach);
    let mut reach_of_the_unsettled = reach;
    loop {
        clumps.sort_unstable_by_key(|it| (it.area.top, it.area.left));
        let (mut groups, areas) =
            (Groups::new(clumps.len()), Vec::from_iter(clumps.iter().map(|it| it.area)));
        for (nth, one) in clumps.iter().enumerate() {
            let end = one.area.bottom().saturating_add_unsigned(reach_of_the_unsettled);
            for other in (nth + 1..clumps.len()).take_while(|&it| areas[it].top < end) {
                let are_objects = || one.object.is_some() && clumps[other].object.is_some();
                let gap = one.area.gap_to(areas[other]);
                // Still lifes that do not touch never will, however their boxes lie.
                if gap < reach_of_the_unsettled
                    && (!are_objects()
                        || gap < reach && !(one.is_still() && clumps[other].is_still()))
                {
                    groups.join(nth, other);
                }
            }
        }
        reach_of_the_unsettled = reach;
        if groups.count < clumps.len() {
            for mut parts in groups.gather(clumps.drain(..)) {
                clumps.push(match parts.pop() {
                    Some(only) if parts.is_empty() => only,
                    last => {
                        clump_of(parts.into_iter().chain(last).flat_map(|it| it.cells).collect())
                            .await?
                    }
                });
            }
        } else if let Some(next) =
            wider.next().filter(|_| clumps.iter().any(|it| it.object.is_none()))
        {
            reach_of_the_unsettled = next;
        } else {
            break;
        }
    }
    let ash = Ash { clumps, has_settled: false };
    let has_settled = ash.clumps.iter().all(|it| it.object.is_some())
        && !ash.ships().any(|ship| ash.clumps.iter().any(|other| ship.may_meet(other, reach)));
    Ok(Ash { has_settled, ..ash })
}

/// The groups of cells that hang together across gaps of less than `reach`.
pub(in crate::experiments) fn touching(mut cells: Vec<Cell>, reach: u64) -> Vec<Vec<Cell>> {
    cells.sort_unstable_by_key(|&(at, _)| at.in_reading_order());
    let (mut groups, reach) = (Groups::new(cells.len()), reach as i64);
    // For each row above, and the cell's own, the first cell that is not too far left.
    let mut firsts = vec![0; reach as usize + 1];
    for (nth, &(at, _)) in cells.iter().enumerate() {
        for (y, first) in (at.y - reach..).zip(&mut firsts) {
            while cells[*first].0.in_reading_order()
                < Point::new(at.x - reach, y).in_reading_order()
            {
                *first += 1;
            }
            let near =
                (*first..nth).take_while(|&it| cells[it].0.y == y && cells[it].0.x <= at.x + reach);
            near.for_each(|other| groups.join(nth, other));
        }
    }
    groups.gather(cells)
}

/// A union-find structure: numbered things that are joined into groups.
pub(in crate::experiments) struct Groups {
    /// For each thing, an earlier one in its group, or itself if it is the first.
    parents: Vec<usize>,
    count: usize,
}

impl Groups {
    pub(in crate::experiments) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), count }
    }

    pub(in crate::experiments) fn first_with(&mut self, mut nth: usize) -> usize {
        while self.parents[nth] != nth {
            self.parents[nth] = self.parents[self.parents[nth]];
            nth = self.parents[nth];
        }
        nth
    }

    pub(in crate::experiments) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first_with(one), self.first_with(other));
        self.parents[one.max(other)] = one.min(other);
        self.count -= usize::from(one != other);
    }

    pub(in crate::experiments) fn gather<T>(
        mut self,
        things: impl IntoIterator<Item = T>,
    ) -> Vec<Vec<T>> {
        let (mut groups, mut places) =
            (Vec::<Vec<T>>::with_capacity(self.count), vec![0; self.parents.len()]);
        for (nth, thing) in things.into_iter().enumerate() {
            let first = self.first_with(nth);
            if first == nth {
                places[nth] = groups.len();
                groups.push(Vec::with_capacity(8));
            }
            groups[places[first]].push(thing);
        }
        groups
    }
}

//! Whether a board comes back to how it was, in the same place or another.

use super::strides::{self, STRIDE};
use crate::base::cells::Run;
use crate::base::{Edges, Error, Extent, Lattice, Point, Rect, Stop, slices};
use crate::interface::{CellularAutomaton, Census, Info};

/// How a pattern repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The generations until the pattern is back.
    pub period: u32,
    /// How far the pattern moves in one period.
    pub displacement: Point,
    /// The shape of the cells, which decides how a speed is written.
    pub lattice: Lattice,
}

impl Cycle {
    /// Whether the pattern is a spaceship.
    pub fn moves(self) -> bool {
        self.displacement != Point::default()
    }

    /// The word for such a pattern: "spaceship", "still life" or "oscillator".
    pub fn kind(self) -> &'static str {
        match self.period {
            _ if self.moves() => "spaceship",
            1 => "still life",
            _ => "oscillator",
        }
    }

    /// A ship's speed as the field writes it: "c/4 diagonal", "2c/5 orthogonal", "(2,1)c/6".
    pub fn speed(self) -> Option<String> {
        let (Point { x, y }, period) = (self.displacement, u64::from(self.period));
        // Triangles repeat as hexagons do, and have the same three axes.
        let x = if self.lattice == Lattice::Triangular { x.midpoint(y) } else { x };
        let third = if self.lattice.has_squares() { u64::MAX } else { x.abs_diff(y) };
        let mut steps = [x.unsigned_abs(), y.unsigned_abs(), third];
        steps.sort_unstable();
        let [near, far, _] = steps;
        let common = (1..=far.min(period)).rfind(|by| far % by == 0 && period % by == 0)?;
        if near != 0 && near != far {
            return Some(format!("({far},{near})c/{period}"));
        }
        let above = if far == common { String::new() } else { (far / common).to_string() };
        let below = if period == common { String::new() } else { format!("/{}", period / common) };
        Some(format!("{above}c{below} {}", if near == 0 { "orthogonal" } else { "diagonal" }))
    }
}

/// Remembers a board, and compares each later generation with it until one is the same.
pub struct CycleSearch {
    census: Census,
    corner: Point,
    /// The board's area, moved to (0, 0).
    area: Rect,
    shape: Vec<Run>,
    steps: u32,
    /// Some rules differ on odd generations, so an odd period has to hold twice.
    unconfirmed: Option<Cycle>,
}

impl CycleSearch {
    /// Starts a search from the board as it is now.
    pub fn new(automaton: &dyn CellularAutomaton) -> Result<Self, Error> {
        let (corner, shape) = shape_of(automaton)?;
        Ok(Self {
            census: automaton.census(),
            corner,
            area: automaton.area().moved_to(Point::default()),
            shape,
            steps: 0,
            unconfirmed: None,
        })
    }

    /// Steps `automaton` until it repeats, `stop` is raised, or the search [is
    /// over](Self::is_over). A later call carries on.
    pub fn run(
        &mut self,
        automaton: &mut dyn CellularAutomaton,
        longest: u32,
        stop: Stop<'_>,
    ) -> Result<Option<Cycle>, Error> {
        let Info { extent, lattice, flashes, .. } = *automaton.info();
        let is_the_same_everywhere = extent == Extent::Plane || extent.edges() == Some(Edges::Wrap);
        while !self.is_over(longest) {
            automaton.advance(1, Stop::NEVER)?;
            self.steps += 1;
            let odd = self.unconfirmed.take_if(|odd| 2 * odd.period == self.steps);
            let census = automaton.census();
            // On the plane the box is quick to find, and rules out ash whose ships have flown on.
            if census == self.census
                && (extent != Extent::Plane
                    || automaton.area().moved_to(Point::default()) == self.area)
            {
                let (corner, shape) = shape_of(automaton)?;
                let shortest = |by: i64, girth: Option<i64>| {
                    girth.map_or(by, |girth| (by + girth / 2).rem_euclid(girth) - girth / 2)
                };
                let [width, height] = extent.girths();
                let displacement = Point::new(
                    shortest(corner.x - self.corner.x, width),
                    shortest(corner.y - self.corner.y, height),
                );
                if shape == self.shape
                    && lattice.allows(displacement)
                    && (is_the_same_everywhere || corner == self.corner)
                {
                    let cycle = Cycle { period: self.steps, displacement, lattice };
                    if self.steps.is_multiple_of(2) {
                        return Ok(odd.or(Some(cycle)));
                    }
                    // The same cells against the other background are not the same pattern.
                    if !flashes {
                        self.unconfirmed.get_or_insert(cycle);
                    }
                }
            } else if is_gone_for_good(&self.census, &census) {
                self.steps = u32::MAX;
                self.unconfirmed = None;
            }
            if stop.is_raised() {
                break;
            }
        }
        Ok(None)
    }

    /// Like [`run`](Self::run), for work that goes [in slices](slices). A large board is spared the
    /// search for a long period that it cannot have, and is then left at an earlier generation.
    pub(in crate::experiments) async fn run_in_slices(
        mut self,
        automaton: &mut dyn CellularAutomaton,
        longest: u32,
        stop: Stop<'_>,
    ) -> Result<Option<Cycle>, Error> {
        const MANY_CELLS: u128 = 500;
        const SHORT: u32 = 8;
        if self.census.population() > MANY_CELLS && longest > 4 * STRIDE {
            let short = self.run_until(automaton, SHORT, stop).await?;
            if short.is_some()
                || self.is_over(longest)
                || !strides::may_have_a_period((automaton, &self.census), longest, stop).await?
            {
                return Ok(short);
            }
        }
        self.run_until(automaton, longest, stop).await
    }

    async fn run_until(
        &mut self,
        automaton: &mut dyn CellularAutomaton,
        longest: u32,
        stop: Stop<'_>,
    ) -> Result<Option<Cycle>, Error> {
        let mut found = None;
        let search = |stop: Stop<'_>| {
            found = self.run(automaton, longest, stop)?;
            Ok(found.is_some() || self.is_over(longest))
        };
        slices::repeat::<Error>(stop, search).await.map(|()| found)
    }

    /// Whether the search has given up on finding a period of at most `longest`.
    pub fn is_over(&self, longest: u32) -> bool {
        self.steps >= longest && self.unconfirmed.is_none()
    }
}

/// What has died out or exploded will not be back.
pub(super) fn is_gone_for_good(first: &Census, now: &Census) -> bool {
    !(1..first.population() * 8 + 2000).contains(&now.population())
}

/// The first live column and row, and the runs counted from there.
fn shape_of(automaton: &dyn CellularAutomaton) -> Result<(Point, Vec<Run>), Error> {
    let cells = automaton.to_pattern()?.cells;
    let (Rect { left, top, .. }, mut shape) = (cells.bounding_box(), Vec::new());
    cells.for_each_run(Rect::PLANE, |run| {
        shape.push(Run { start: Point::new(run.start.x - left, run.start.y - top), ..run });
    });
    Ok((Point::new(left, top), shape))
}

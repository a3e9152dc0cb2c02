//! The soft brush, which paints a number fully along its middle and less and less towards its rim.

use rustc_hash::FxHashMap;

use casimulator_core::base::{Lattice, Point};
use casimulator_core::interface::CellularAutomaton;

use crate::document::history::Change;

/// How much of the way to the brush's value each cell has gone in this stroke. A cell goes no
/// further when the brush passes again, so a slow stroke paints what a quick one does.
#[derive(Default)]
pub(super) struct Coat(FxHashMap<Point, f64>);

impl Coat {
    /// The change that paints the `cells` along a line with a number's value.
    pub(super) fn paint(
        &mut self,
        cells: &[Point],
        (line, width): ([Point; 2], u32),
        (nth, value): (usize, f64),
        automaton: &dyn CellularAutomaton,
    ) -> Option<Change> {
        let (name, lattice) = (&automaton.info().numbers.get(nth)?.name, automaton.info().lattice);
        let painted = |&at: &Point| {
            let now = automaton.number(at, name)?;
            let out = distance(at, line, lattice) / (f64::from(width) / 2.0 + 0.5);
            let (share, done) = ((1.0 - out * out).max(0.0).powi(2), self.0.entry(at).or_default());
            let step = (share > *done).then(|| (share - *done) / (1.0 - *done))?;
            *done = share;
            Some((at, now + (value - now) * step))
        };
        let cells: Vec<_> = cells.iter().filter_map(painted).collect();
        (!cells.is_empty()).then(|| Change::Numbers(cells, name.clone()))
    }
}

fn distance(at: Point, [from, to]: [Point; 2], lattice: Lattice) -> f64 {
    let [[x, y], [right, down]] = [at, to].map(|it| {
        let [x, y] = [it.x as f64 - from.x as f64, it.y as f64 - from.y as f64];
        if lattice == Lattice::Hexagonal { [x - y / 2.0, y * 0.75_f64.sqrt()] } else { [x, y] }
    });
    let along = ((x * right + y * down) / (right * right + down * down).max(1.0)).clamp(0.0, 1.0);
    (x - along * right).hypot(y - along * down)
}

//! Reads numbers by name from every creature or every cell.

use casimulator_core::base::random::Random;
use casimulator_core::base::{Name, Point, State};
use casimulator_core::interface::CellularAutomaton;

/// A board of more cells is read in a fair sample, since each cell is asked for its number by name.
const MOST_CELLS: u64 = 1 << 21;
/// A larger number is passed over, since sums and axes would overflow.
const LARGEST: f64 = 1e150;

/// `N` numbers of a board. If any is a creature's, a cell's number is read under each creature.
pub(super) struct Numbers<'a, const N: usize> {
    automaton: &'a dyn CellularAutomaton,
    /// Each name, and its place among a creature's numbers if it is one of them.
    names: [(&'a str, Option<usize>); N],
}

impl<'a, const N: usize> Numbers<'a, N> {
    /// The numbers with these names, if the board has them all.
    pub(super) fn named(
        automaton: &'a dyn CellularAutomaton,
        names: [&'a Name; N],
    ) -> Option<Self> {
        let info = automaton.info();
        let names = names
            .map(|name| (name.as_str(), info.carried_numbers.iter().position(|it| it == name)));
        let is_of_cells = |name: &str| info.numbers.iter().any(|it| it.name == name);
        let are_known = names.iter().all(|&(name, carried)| carried.is_some() || is_of_cells(name));
        are_known.then_some(Self { automaton, names })
    }

    pub(super) fn are_of_creatures(&self) -> bool {
        self.names.iter().any(|(_, carried)| carried.is_some())
    }

    fn cells(&self) -> u64 {
        let area = self.automaton.area();
        area.width.saturating_mul(area.height)
    }

    /// Whether [`visit`](Self::visit) reads only some of the cells.
    pub(super) fn are_sampled(&self) -> bool {
        !self.are_of_creatures() && self.cells() > MOST_CELLS
    }

    /// Visits whatever has all the numbers, with an id that it keeps and a creature's kind.
    pub(super) fn visit(&self, mut visit: impl FnMut(u64, Option<State>, [f64; N])) {
        let mut offer = |id, kind, at, carried: &[Option<f32>]| {
            let values = self.names.map(|(name, place)| match place {
                Some(nth) => carried.get(nth).copied().flatten().map(f64::from),
                None => self.automaton.number(at, name),
            });
            if values.iter().all(|value| value.is_some_and(|it| it.abs() <= LARGEST)) {
                visit(id, kind, values.map(Option::unwrap_or_default));
            }
        };
        if self.are_of_creatures() {
            return (self.automaton)
                .for_each_creature(&mut |it| offer(it.id, Some(it.state), it.cell, it.numbers));
        }
        let (area, cells) = (self.automaton.area(), self.cells());
        // One cell from each stretch, at random, so that stripes cannot fool the sample.
        let (stretch, mut random) = (cells.div_ceil(MOST_CELLS).max(1), Random::new(1));
        for nth in 0..cells.div_ceil(stretch) {
            let within = if stretch > 1 { random.bits() % stretch } else { 0 };
            if let Some(cell) = (nth * stretch).checked_add(within).filter(|&it| it < cells) {
                let (x, y) = ((cell % area.width) as i64, (cell / area.width) as i64);
                offer(cell, None, Point::new(area.left + x, area.top + y), &[]);
            }
        }
    }
}

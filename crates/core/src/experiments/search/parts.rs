//! Splits a clump into parts that would each do the same alone, such as two nearby blocks.

use rustc_hash::FxHashSet;

use super::squares;
use crate::experiments::identify::ash::{Groups, Periodic};
use crate::experiments::identify::scratch_board::Cell;
use crate::interface::SoupRule;

/// The most islands for which every way to split them in two is tried.
const MOST_ISLANDS: usize = 14;

/// A cell that stays dead, as each island that it sees and that island's bits of its 3×3 square.
type Gap = Vec<(usize, usize)>;

/// Each part's cells in the first phase. The list is empty if the object cannot be split.
pub(super) fn split(object: &Periodic, rule: &dyn SoupRule) -> Vec<Vec<Cell>> {
    let (mut islands, gaps) = islands(object, rule);
    let mut linked = Groups::new(object.phases.iter().map(Vec::len).sum());
    gaps.iter().for_each(|gap| gap.iter().for_each(|it| linked.join(gap[0].0, it.0)));
    let owners: Vec<_> = (0..object.phases[0].len()).map(|nth| islands.first_with(nth)).collect();
    let by = |part: &mut dyn FnMut(usize) -> usize| {
        let mut cells: Vec<_> = owners.iter().map(|&it| part(it)).zip(&object.phases[0]).collect();
        cells.sort_by_key(|it| it.0);
        let parts: Vec<Vec<_>> = cells
            .chunk_by(|a, b| a.0 == b.0)
            .map(|part| part.iter().map(|it| *it.1).collect())
            .collect();
        Some(parts).filter(|it| it.len() > 1)
    };
    if let Some(parts) = by(&mut |island| linked.first_with(island)) {
        return parts;
    }
    let mut all = owners.clone();
    all.sort_unstable();
    all.dedup();
    let is_in =
        |set: u32, island: usize| all.binary_search(&island).is_ok_and(|nth| set >> nth & 1 == 1);
    let keeps_the_gaps = |set: u32| {
        gaps.iter()
            .all(|gap| !rule.next(gap.iter().filter(|it| is_in(set, it.0)).map(|it| it.1).sum()))
    };
    let sets = 1..if all.len() <= MOST_ISLANDS { 1 << (all.len() - 1) } else { 0 };
    let set = sets.into_iter().find(|&set| keeps_the_gaps(set) && keeps_the_gaps(!set));
    set.and_then(|set| by(&mut |island| is_in(set, island).into())).unwrap_or_default()
}

/// Numbers the cells of all phases, and groups those that lead to each other into islands. Also
/// returns the gaps at which some islands without the others would cause a birth.
fn islands(object: &Periodic, rule: &dyn SoupRule) -> (Groups, Vec<Gap>) {
    let (phases, total) = (&object.phases, object.phases.iter().map(Vec::len).sum());
    let (mut islands, mut first, mut dead) = (Groups::new(total), 0, Vec::new());
    for phase in phases {
        // The next phase's cells come in the order of their squares.
        let mut children = (first + phase.len()) % total..;
        squares::for_each(phase, |square| {
            let cells = square.cells().map(move |it| (first + it.0, it.1));
            let child = rule.next(square.bits).then(|| children.next()).flatten();
            let is_alive = square.bits & 1 << 4 != 0;
            match child.or_else(|| Some(cells.clone().next().filter(|_| is_alive)?.0)) {
                Some(one) => cells.for_each(|it| islands.join(one, it.0)),
                None if square.bits.is_power_of_two() => {}
                None => dead.push(cells),
            }
        });
        first += phase.len();
    }
    let mut gaps = FxHashSet::default();
    let mut cells = Vec::new();
    for square in dead {
        cells.clear();
        cells.extend(square.map(|it| (islands.first_with(it.0), it.1)));
        // Cells of one island are never apart, so they cause no birth.
        if cells.iter().all(|it| it.0 == cells[0].0) {
            continue;
        }
        cells.sort_unstable();
        let gap: Gap = cells
            .chunk_by(|a, b| a.0 == b.0)
            .map(|it| (it[0].0, it.iter().map(|it| it.1).sum()))
            .collect();
        let square = |set: u32| {
            (0..).zip(&gap).filter(|(nth, _)| set >> nth & 1 == 1).map(|(_, it)| it.1).sum()
        };
        if (1..1 << gap.len()).any(|set| rule.next(square(set))) {
            gaps.insert(gap);
        }
    }
    (islands, gaps.into_iter().collect())
}

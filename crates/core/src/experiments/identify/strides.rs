//! Rules a long period out in long strides, so that a large board need not be looked at in every
//! generation. If the board has a period, then the end of some stride is the same as one of the
//! generations within the first stride.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::{Error, Extent, Lattice, Rect, Stop, slices};
use crate::interface::{CellularAutomaton, Census};

pub(super) const STRIDE: u32 = 64;

/// What is quick to find of a board, and the same wherever its cells have moved to.
fn outline(board: &dyn CellularAutomaton) -> (Census, Option<(u64, u64)>) {
    let area = (board.info().extent == Extent::Plane).then(|| board.area());
    (board.census(), area.map(|it| (it.width, it.height)))
}

/// A hash of how many cells each column and each row has, and of the gaps between those that have
/// any. A move across an edge that wraps keeps these too.
fn fingerprint(board: &dyn CellularAutomaton) -> Result<u64, Error> {
    let mut counts = <[FxHashMap<i64, u64>; 2]>::default();
    board.to_pattern()?.cells.for_each_run(Rect::PLANE, |run| {
        run.cells().for_each(|at| *counts[0].entry(at.x).or_default() += 1);
        *counts[1].entry(run.start.y).or_default() += run.length;
    });
    let mut steps = Vec::new();
    for (counts, girth) in counts.into_iter().zip(board.info().extent.girths()) {
        let mut lines = Vec::from_iter(counts);
        lines.sort_unstable();
        lines.extend(lines.first().zip(girth).map(|(&(at, count), girth)| (at + girth, count)));
        let start = steps.len();
        steps.extend(lines.array_windows().map(|[a, b]| (a.1, a.0.abs_diff(b.0), b.1)));
        steps[start..].sort_unstable();
    }
    Ok(FxBuildHasher.hash_one(steps))
}

/// Whether the board may have a period of at most `longest`. If not, it has none, or at some time
/// it dies out or explodes from the `first` census.
pub(super) async fn may_have_a_period(
    (start, first): (&dyn CellularAutomaton, &Census),
    longest: u32,
    stop: Stop<'_>,
) -> Result<bool, Error> {
    let (mut board, mut outlines, mut fingerprints) =
        (start.snapshot().resume()?, Vec::new(), None);
    while outlines.len() < STRIDE as usize && !stop.is_raised() {
        outlines.push(outline(&*board));
        board.advance_in_slices(1, Stop::NEVER).await?;
    }
    // Under Margolus's rules, cells with an odd period go on alike only after twice that.
    let longest = if start.info().lattice == Lattice::Blocks { 2 * longest } else { longest };
    for _ in (0..longest.div_ceil(STRIDE)).take_while(|_| !stop.is_raised()) {
        let now = outline(&*board);
        if super::cycle::is_gone_for_good(first, &now.0) {
            break;
        } else if outlines.contains(&now) {
            let known = match fingerprints {
                Some(ref known) => known,
                None => fingerprints.insert(first_fingerprints(start, stop).await?),
            };
            if known.contains(&fingerprint(&*board)?) {
                return Ok(true);
            }
        }
        board.advance_in_slices(STRIDE.into(), stop).await?;
    }
    Ok(false)
}

async fn first_fingerprints(
    start: &dyn CellularAutomaton,
    stop: Stop<'_>,
) -> Result<Vec<u64>, Error> {
    let (mut board, mut fingerprints) = (start.snapshot().resume()?, Vec::new());
    while fingerprints.len() < STRIDE as usize && !stop.is_raised() {
        fingerprints.push(fingerprint(&*board)?);
        slices::pause().await;
        board.advance_in_slices(1, Stop::NEVER).await?;
    }
    Ok(fingerprints)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Point, Size};
    use crate::catalog::Setup;
    use crate::experiments::identify::CycleSearch;
    use crate::interface::Edit;

    /// A glider circles a torus of this side beside 150 blocks, in four times as many generations.
    fn glider_among_blocks(side: u32) -> Box<dyn CellularAutomaton> {
        let mut board =
            Setup::new().size(Size::square(side)).density(0.0).random().unwrap().automaton;
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Point::new(x, y));
        let block = |nth: i64| {
            (0..4).map(move |it| Point::new(60 + nth % 15 * 4 + it % 2, nth / 15 * 4 + it / 2))
        };
        let cells = Vec::from_iter((0..150).flat_map(block).chain(glider));
        board.edit(Edit::Paint(&cells, 1)).map(|()| board).unwrap()
    }

    #[test]
    fn strides_find_every_period_that_single_steps_do_and_rule_out_a_longer_one() {
        for side in [141, 144, 145, 159, 160, 161, 200] {
            let mut board = glider_among_blocks(side);
            let has_one =
                slices::finish(may_have_a_period((&*board, &board.census()), 640, Stop::NEVER))
                    .unwrap();
            let search = CycleSearch::new(&*board).unwrap();
            let found =
                slices::finish(search.run_in_slices(&mut *board, 640, Stop::NEVER)).unwrap();
            let mut board = glider_among_blocks(side);
            let plain =
                CycleSearch::new(&*board).unwrap().run(&mut *board, 640, Stop::NEVER).unwrap();
            assert_eq!((found, has_one), (plain, side <= 160), "{side}");
            assert_eq!(found.map(|it| it.period), Some(4 * side).filter(|&it| it <= 640));
        }
    }
}

//! Recognises a replicator in what a soup has become, long before its copies fill the plane.

use rustc_hash::FxHashSet;

use super::classifier::{Classifier, step};
use crate::base::{Point, slices};
use crate::experiments::identify::ash;
use crate::experiments::identify::scratch_board::{Cell, from_corner};
use crate::interface::SoupRule;

/// The cells within this distance of each other are tried together.
const REACH: u64 = 6;
const MOST_CELLS: usize = 200;
/// How many clumps are tried, from the outermost in.
const MOST_CLUMPS: usize = 24;
const BEHIND: u64 = 64;
const LONGEST_RUN: u32 = 512;

/// How far from (0, 0) the outermost clump lies that replicates when it is alone. Another must lie
/// well behind it, which the tame replicator of an oscillator, a ship or a puffer does not leave.
pub(super) async fn front(
    cells: &[Cell],
    rule: &dyn SoupRule,
    classifier: &mut Classifier<'_>,
) -> Option<u64> {
    let distance = |clump: &[Cell]| clump[0].0.x.unsigned_abs().max(clump[0].0.y.unsigned_abs());
    let mut clumps = ash::touching(cells.to_vec(), REACH);
    clumps.retain(|it| it.len() <= MOST_CELLS);
    clumps.sort_by_key(|it| std::cmp::Reverse(distance(it)));
    let (mut front, mut tries) = (None, 0..MOST_CLUMPS);
    for clump in clumps {
        let (shape, distance) = (from_corner(&clump, rule.lattice()), distance(&clump));
        if front.is_none_or(|front| distance + BEHIND <= front)
            && classifier.examine(&shape, 8).is_none()
        {
            tries.next()?;
            slices::pause().await;
            if replicates(&shape, rule) && front.get_or_insert(distance) != &distance {
                return front;
            }
        }
    }
    None
}

/// Whether the cells turn into nothing but copies of themselves, and later into copies that lie
/// further apart. Once is not enough: a pre-pulsar doubles, and then makes a pulsar.
pub(super) fn replicates(cells: &[Cell], rule: &dyn SoupRule) -> bool {
    let (mut now, mut first_spread) = (cells.to_vec(), None);
    for _ in 0..LONGEST_RUN {
        now = step(rule, &now);
        if now.is_empty() || now.len() > 16 * cells.len() + 200 {
            break;
        } else if now.len() > cells.len() && is_made_of(&now, cells) {
            let (first, last) = (now[0].0, now[now.len() - 1].0);
            let spread = first.x.abs_diff(last.x) + first.y.abs_diff(last.y);
            if spread > *first_spread.get_or_insert(spread) {
                return true;
            }
        }
    }
    false
}

/// Both lists are in reading order, so the first cell that is left over begins a copy.
fn is_made_of(cells: &[Cell], part: &[Cell]) -> bool {
    if !cells.len().is_multiple_of(part.len()) {
        return false;
    }
    let (mut left, first) = (FxHashSet::from_iter(cells.iter().map(|it| it.0)), part[0].0);
    cells.iter().all(|&(start, _)| {
        let moved = |at: Point| Point::new(at.x - first.x + start.x, at.y - first.y + start.y);
        !left.contains(&start) || part.iter().all(|it| left.remove(&moved(it.0)))
    })
}

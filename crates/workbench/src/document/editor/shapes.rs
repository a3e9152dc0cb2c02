//! Which cells each tool covers.

use rustc_hash::FxHashSet;

use casimulator_core::base::random::Random;
use casimulator_core::base::{Error, Orientation, Point, Rect};
use casimulator_core::interface::CellularAutomaton;

/// The most cells that one edit may cover.
pub(super) const MOST_CELLS: usize = 1 << 22;
/// The most cells in a line. Far zoomed out, even one pixel spans more.
const LONGEST_LINE: u64 = 1 << 16;

pub(super) fn too_many() -> Error {
    Error::Limit("that covers too many cells: the limit for one edit is 2^22".into())
}

/// The columns or the rows that a line crosses, whichever are more.
pub(super) fn length_of(from: Point, to: Point, width: u32) -> Result<i64, Error> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    if steps * u64::from(width).min(u64::MAX / steps.max(1)) > LONGEST_LINE {
        return Err(Error::Limit(
            "zoom in to draw: at this scale a stroke covers too many cells".into(),
        ));
    }
    Ok(steps as i64)
}

/// A round brush of this width, drawn from one cell to another with no gaps.
pub(super) fn line(from: Point, to: Point, width: u32) -> Result<Vec<Point>, Error> {
    let steps = length_of(from, to, width)?;
    // Floor of the value plus a half: the nearest cell, in whichever direction.
    let along = |from: i64, to: i64, step: i64| {
        from + (2 * (to - from) * step + steps).div_euclid(2 * steps.max(1))
    };
    let (brush, mut cells) = (disc(width), FxHashSet::default());
    // Once the brush is down, only its rim reaches new cells.
    let inner: FxHashSet<_> = disc(width.saturating_sub(4)).into_iter().collect();
    let rim: Vec<_> = brush.iter().copied().filter(|by| !inner.contains(by)).collect();
    for step in 0..=steps {
        let (x, y) = (along(from.x, to.x, step), along(from.y, to.y, step));
        let reach = if step == 0 { &brush } else { &rim };
        cells.extend(
            reach.iter().map(|by| Point::new(x.saturating_add(by.x), y.saturating_add(by.y))),
        );
    }
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|at| at.in_reading_order());
    Ok(cells)
}

/// The cells of a disc, relative to its middle cell.
fn disc(width: u32) -> Vec<Point> {
    let width = i64::from(width);
    // The squared distance from the disc's centre along one axis, in half cells.
    let offset = move |nth: i64| (2 * nth + 1 - width).pow(2);
    let square = (0..width).flat_map(|y| (0..width).map(move |x| (x, y)));
    let inside = square.filter(|&(x, y)| offset(x) + offset(y) < width * width - (width - 1));
    inside.map(|(x, y)| Point::new(x - width / 2, y - width / 2)).collect()
}

/// The cells of a box's outline, which grows inwards with `width`.
pub(super) fn rectangle(area: Rect, width: u32) -> Result<Vec<Point>, Error> {
    if area.is_empty() {
        return Ok(Vec::new());
    }
    let inset = i64::from(width);
    let hole = Rect::between(
        area.left + inset,
        area.top + inset,
        area.right() - inset,
        area.bottom() - inset,
    );
    if hole.is_empty() {
        return all_of(area).map(Iterator::collect);
    }
    let sides = [
        Rect::between(area.left, area.top, area.right(), hole.top),
        Rect::between(area.left, hole.top, hole.left, hole.bottom()),
        Rect::between(hole.right(), hole.top, area.right(), hole.bottom()),
        Rect::between(area.left, hole.bottom(), area.right(), area.bottom()),
    ];
    Ok(sides
        .into_iter()
        .map(all_of)
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .flatten()
        .collect())
}

pub(super) fn all_of(area: Rect) -> Result<impl Iterator<Item = Point>, Error> {
    if area.width.max(1).saturating_mul(area.height.max(1)) > MOST_CELLS as u64 {
        return Err(too_many());
    }
    Ok(area.cells())
}

/// The cells in the state of `start` that can be reached from it, side by side.
pub(super) fn flood(automaton: &dyn CellularAutomaton, start: Point) -> Result<Vec<Point>, Error> {
    let (state, world, used) =
        (automaton.cell(start), automaton.info().extent.rect(), automaton.area());
    let (mut cells, mut seen, mut done) = (vec![start], FxHashSet::from_iter([start]), 0);
    while let Some(&Point { x, y }) = cells.get(done) {
        if !used.contains(Point { x, y }) {
            return Err(Error::Invalid(
                "this region is open to the infinite plane, so it cannot be filled".into(),
            ));
        } else if cells.len() > MOST_CELLS {
            return Err(too_many());
        }
        let beside = automaton.info().lattice.beside(Point { x, y });
        let is_new =
            |at: &Point| world.contains(*at) && seen.insert(*at) && automaton.cell(*at) == state;
        cells.extend(beside.filter(is_new));
        done += 1;
    }
    cells.sort_unstable_by_key(|at| at.in_reading_order());
    Ok(cells)
}

/// The symmetry of a random fill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// Every cell is chosen on its own.
    #[default]
    None,
    /// The left half mirrors the right.
    Mirror,
    /// Left mirrors right, and top mirrors bottom.
    TwoMirrors,
    /// The fill looks the same after a half turn.
    HalfTurn,
    /// The fill looks the same after a quarter turn.
    QuarterTurn,
    /// The fill looks the same after every turn and flip.
    Full,
}

impl Symmetry {
    /// Every symmetry, with its name for the user.
    pub const ALL: [(Self, &str); 6] = [
        (Self::None, "no symmetry"),
        (Self::Mirror, "one mirror"),
        (Self::TwoMirrors, "two mirrors"),
        (Self::HalfTurn, "half turn"),
        (Self::QuarterTurn, "quarter turn"),
        (Self::Full, "kaleidoscope"),
    ];

    pub(super) fn orientations(self) -> &'static [Orientation] {
        type Way = Orientation;
        match self {
            Self::None => &[Way::UPRIGHT],
            Self::Mirror => &[Way::UPRIGHT, Way::LEFT_TO_RIGHT],
            Self::TwoMirrors => {
                &[Way::UPRIGHT, Way::LEFT_TO_RIGHT, Way::TOP_TO_BOTTOM, Way::HALF_TURN]
            }
            Self::HalfTurn => &[Way::UPRIGHT, Way::HALF_TURN],
            Self::QuarterTurn => {
                &[Way::UPRIGHT, Way::CLOCKWISE, Way::HALF_TURN, Way::ANTICLOCKWISE]
            }
            Self::Full => &Way::ALL,
        }
    }
}

pub(super) fn happens(chance: f64, random: &mut Random) -> bool {
    (random.below(1 << 24) as f64) < chance * f64::from(1 << 24)
}

/// Random cells of `area`. A symmetry that swaps the sides fills only the largest middle square.
pub(super) fn scatter(
    area: Rect,
    density: f64,
    symmetry: Symmetry,
    seed: u64,
) -> Result<Vec<Point>, Error> {
    let ways = symmetry.orientations();
    let side = ways.iter().any(|way| way.swaps_sides()).then_some(area.width.min(area.height));
    let (width, height) = (side.unwrap_or(area.width), side.unwrap_or(area.height));
    let Rect { left, top, .. } = area.middle(width, height);
    let (mut random, mut cells) = (Random::new(seed), Vec::new());
    for at in all_of(Rect::new(0, 0, width, height))? {
        let images = ways.iter().map(|way| way.apply(at, width, height));
        // Of a cell's symmetric images, the first in reading order decides for all.
        if images.clone().all(|image| (image.y, image.x) >= (at.y, at.x))
            && happens(density, &mut random)
        {
            cells.extend(images.map(|image| Point::new(left + image.x, top + image.y)));
        }
    }
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_line_is_its_brush_put_down_at_every_cell_of_the_thin_one() {
        let mut random = Random::new(2);
        for width in (1..=30).chain([63, 64]) {
            let to = Point::new(random.below(60) as i64 - 30, random.below(60) as i64 - 30);
            let dabs = line(Point::default(), to, 1).unwrap().into_iter();
            let plain: FxHashSet<_> = dabs.flat_map(|at| line(at, at, width).unwrap()).collect();
            assert_eq!(FxHashSet::from_iter(line(Point::default(), to, width).unwrap()), plain);
        }
        assert_eq!([1, 2, 3, 4].map(|width| disc(width).len()), [1, 4, 5, 12]);
    }

    #[test]
    fn a_random_fill_has_its_density_and_its_symmetry() {
        for (symmetry, name) in Symmetry::ALL {
            let cells =
                FxHashSet::from_iter(scatter(Rect::new(0, 0, 151, 151), 0.3, symmetry, 1).unwrap());
            assert!((cells.len() as f64 / 151.0 / 151.0 - 0.3).abs() < 0.03, "{name}");
            for way in Orientation::ALL {
                let is_kept = cells.iter().all(|&at| cells.contains(&way.apply(at, 151, 151)));
                assert_eq!(is_kept, symmetry.orientations().contains(&way), "{name}");
            }
        }
    }
}

//! Which cells each tool covers, where the cells are hexagons or triangles.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::shapes::{Symmetry, all_of, happens, length_of};
use casimulator_core::base::random::Random;
use casimulator_core::base::{Error, Lattice, Point, Rect};

/// The cells of a round brush's line. Each cell along the line shares a side with the next.
pub(super) fn line(
    from: Point,
    to: Point,
    width: u32,
    lattice: Lattice,
) -> Result<Vec<Point>, Error> {
    length_of(from, to, width)?;
    // A cell's centre, measured in pitches from the corner of `from`.
    let centre = |at: Point| {
        let [x, y] = lattice.centre(at);
        lattice.to_pitches([(at.x - from.x) as f64 + x, (at.y - from.y) as f64 + y])
    };
    let (start, end) = (centre(from), centre(to));
    let along = [end[0] - start[0], end[1] - start[1]];
    let to_the_end = |at: Point| (centre(at)[0] - end[0]).hypot(centre(at)[1] - end[1]);
    let to_the_line = |at: Point| {
        let [x, y] = [0, 1].map(|axis| centre(at)[axis] - start[axis]);
        let share = ((x * along[0] + y * along[1])
            / (along[0].powi(2) + along[1].powi(2)).max(1e-9))
        .clamp(0.0, 1.0);
        (x - share * along[0]).hypot(y - share * along[1])
    };
    let (mut cells, mut at) = (IndexSet::from([from]), from);
    let nearer = |at: Point| lattice.beside(at).filter(move |&it| to_the_end(it) < to_the_end(at));
    while let Some(next) = nearer(at).min_by(|&a, &b| to_the_line(a).total_cmp(&to_the_line(b))) {
        cells.insert(next);
        at = next;
    }
    let mut done = 0;
    while let Some(&at) = cells.get_index(done).filter(|_| width > 1) {
        cells.extend(
            lattice.beside(at).filter(|&it| to_the_line(it) <= f64::from(width) / 2.0 + 1e-6),
        );
        done += 1;
    }
    Ok(cells.into_iter().collect())
}

/// Random cells of `area`, symmetric about its middle. A cell with an image outside stays empty.
pub(super) fn scatter(
    area: Rect,
    density: f64,
    symmetry: Symmetry,
    seed: u64,
    lattice: Lattice,
) -> Result<Vec<Point>, Error> {
    let middle = lattice.snapped(area.middle(1, 1).corner(), Point::default());
    let (mut random, mut seen, mut cells) = (Random::new(seed), FxHashSet::default(), Vec::new());
    for at in all_of(area)? {
        let mut images = vec![Point::new(at.x - middle.x, at.y - middle.y)];
        let mut done = usize::from(!seen.insert(images[0]));
        let is_new = done == 0;
        while let Some(&image) = images.get(done) {
            let turned = symmetry.orientations().iter().map(|&way| lattice.turned(way, image));
            images.extend(turned.filter(|&it| seen.insert(it)));
            done += 1;
        }
        let images = images
            .iter()
            .map(|it| Point::new(it.x.saturating_add(middle.x), it.y.saturating_add(middle.y)));
        if is_new && images.clone().all(|it| area.contains(it)) && happens(density, &mut random) {
            cells.extend(images);
        }
    }
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use casimulator_core::base::Orientation;

    #[test]
    fn a_line_goes_side_by_side_to_its_end_and_a_brush_is_round() {
        for lattice in [Lattice::Hexagonal, Lattice::Triangular] {
            for to in all_of(Rect::new(-9, -9, 19, 19)).unwrap() {
                let cells = line(Point::new(1, 0), to, 1, lattice).unwrap();
                assert_eq!(cells.last(), Some(&to));
                assert!(
                    cells.windows(2).all(|pair| lattice.beside(pair[0]).any(|it| it == pair[1]))
                );
            }
        }
        let dab = |width, lattice| {
            line(Point::default(), Point::default(), width, lattice).unwrap().len()
        };
        assert_eq!([1, 2, 4].map(|width| dab(width, Lattice::Hexagonal)), [1, 7, 19]);
        assert_eq!([1, 2, 3].map(|width| dab(width, Lattice::Triangular)), [1, 4, 10]);
    }

    #[test]
    fn a_random_fill_has_the_lattices_own_symmetry() {
        for lattice in [Lattice::Hexagonal, Lattice::Triangular] {
            let cells =
                scatter(Rect::new(-20, -20, 41, 41), 0.4, Symmetry::QuarterTurn, 1, lattice)
                    .unwrap();
            let is_kept = |way| cells.iter().all(|&at| cells.contains(&lattice.turned(way, at)));
            assert!(
                cells.len() > 200
                    && is_kept(Orientation::CLOCKWISE)
                    && !is_kept(Orientation::LEFT_TO_RIGHT)
            );
        }
    }
}

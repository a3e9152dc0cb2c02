//! The shapes of the cells. Every lattice keeps its cells in columns and rows, so only code that
//! draws, turns or moves cells has to know the shape. Lengths are measured in *pitches*: a pitch is
//! the distance between the centres of two neighbouring squares or hexagons.

use crate::base::{Generation, Orientation, Point};

/// The shape of the cells, and how they fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    /// Plain squares.
    #[default]
    Square,
    /// Squares in Margolus's blocks of two by two. The blocks start at even coordinates in a step
    /// from an even generation, and at odd coordinates otherwise.
    Blocks,
    /// Hexagons. Each row lies half a cell to the left of the one above.
    Hexagonal,
    /// Triangles. A cell points down if its column and row add up to an even number, and else up.
    Triangular,
}

const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;
/// The side of a triangle in pitches, which gives it about the area of a square.
const TRIANGLE_SIDE: f64 = 1.5;

impl Lattice {
    /// Whether the cells are squares, in blocks or not.
    pub fn has_squares(self) -> bool {
        matches!(self, Self::Square | Self::Blocks)
    }

    /// The width of a column, each row's shift to the right, and the height of a row, in pitches.
    pub fn axes(self) -> [f64; 3] {
        match self {
            Self::Square | Self::Blocks => [1.0, 0.0, 1.0],
            Self::Hexagonal => [1.0, -0.5, HALF_ROOT_3],
            Self::Triangular => [TRIANGLE_SIDE / 2.0, 0.0, TRIANGLE_SIDE * HALF_ROOT_3],
        }
    }

    /// Converts columns and rows into pitches to the right and down.
    pub fn to_pitches(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        let [width, shift, height] = self.axes();
        [columns * width + rows * shift, rows * height]
    }

    /// Converts pitches to the right and down into columns and rows.
    pub fn to_cells(self, [right, down]: [f64; 2]) -> [f64; 2] {
        let [width, shift, height] = self.axes();
        [(right - down / height * shift) / width, down / height]
    }

    /// The left edge, width and height of the box around an area, in pitches from its corner.
    pub fn span(self, columns: u64, rows: u64) -> [f64; 3] {
        let [width, shift, height] = self.axes();
        let lean = rows as f64 * shift;
        [lean, columns as f64 * width - lean, rows as f64 * height]
    }

    /// Finds the cell at a place, and how many pitches the place lies inside it. The place and the
    /// cell are both counted in columns and rows from the corner of `origin`.
    #[inline]
    pub fn locate(self, origin: Point, [x, y]: [f64; 2]) -> (Point, f64) {
        match self {
            Self::Square | Self::Blocks => {
                let at = Point::new(floor(x), floor(y));
                let off_centre = (x - at.x as f64 - 0.5).abs().max((y - at.y as f64 - 0.5).abs());
                (at, 0.5 - off_centre)
            }
            Self::Hexagonal => {
                // Cube coordinates, which add up to 0. The worst rounded one is corrected.
                let exact = [x - 0.5, 0.5 - y, y - x];
                let mut whole = exact.map(|it| floor(it + 0.5));
                let off = |whole: [i64; 3]| [0, 1, 2].map(|nth| exact[nth] - whole[nth] as f64);
                let [a, b, c] = off(whole).map(f64::abs);
                let worst = if a > b && a > c { 0 } else { 1 + usize::from(c > b) };
                whole[worst] -= whole[0] + whole[1] + whole[2];
                let [a, b, c] = off(whole);
                let off_centre = (a - b).abs().max((b - c).abs()).max((c - a).abs());
                (Point::new(whole[0], -whole[1]), (1.0 - off_centre) / 2.0)
            }
            Self::Triangular => {
                let (row, [width, _, height]) = (floor(y), self.axes());
                let (down, odd) = (y - row as f64, (row ^ origin.x ^ origin.y) & 1);
                let pointing_down = 2 * floor((x + 0.5 - odd as f64) / 2.0) + odd;
                let aside = x - 0.5 - pointing_down as f64;
                let (column, to_the_base) = match aside.abs() < 1.0 - down {
                    true => (pointing_down, down),
                    false => (pointing_down + aside.signum() as i64, 1.0 - down),
                };
                let to_a_side = (1.0 - down - aside.abs()).abs() * width * HALF_ROOT_3;
                (Point::new(column, row), to_a_side.min(to_the_base * height))
            }
        }
    }

    /// A cell's corners in order, in columns and rows from its own corner.
    #[rustfmt::skip]
    pub fn corners(self, at: Point) -> &'static [[f64; 2]] {
        const SIXTH: f64 = 1.0 / 6.0;
        match self {
            Self::Square | Self::Blocks => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            Self::Hexagonal => &[
                [SIXTH, -SIXTH], [5.0 * SIXTH, SIXTH], [7.0 * SIXTH, 5.0 * SIXTH],
                [5.0 * SIXTH, 7.0 * SIXTH], [SIXTH, 5.0 * SIXTH], [-SIXTH, SIXTH],
            ],
            Self::Triangular if points_down(at) => &[[-0.5, 0.0], [1.5, 0.0], [0.5, 1.0]],
            Self::Triangular => &[[0.5, 0.0], [1.5, 1.0], [-0.5, 1.0]],
        }
    }

    /// A cell's centre, in columns and rows from its own corner.
    pub fn centre(self, at: Point) -> [f64; 2] {
        match self {
            Self::Triangular => [0.5, if points_down(at) { 1.0 / 3.0 } else { 2.0 / 3.0 }],
            _ => [0.5, 0.5],
        }
    }

    /// The cells that share a side with this one.
    pub fn beside(self, at: Point) -> impl Iterator<Item = Point> {
        let steps: &[_] = match self {
            Self::Square | Self::Blocks => &[(-1, 0), (1, 0), (0, -1), (0, 1)],
            Self::Hexagonal => &[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1)],
            Self::Triangular if points_down(at) => &[(-1, 0), (1, 0), (0, -1)],
            Self::Triangular => &[(-1, 0), (1, 0), (0, 1)],
        };
        steps.iter().map(move |(x, y)| Point::new(at.x + x, at.y + y))
    }

    /// `place`, or the cell just before it, so that a pattern behaves there as it does at `like`.
    pub fn snapped(self, place: Point, like: Point) -> Point {
        let [x, y] = [place.x ^ like.x, place.y ^ like.y].map(|it| it & 1);
        let (x, y) = match self {
            Self::Square | Self::Hexagonal => (0, 0),
            Self::Blocks => (x, y),
            Self::Triangular => (x ^ y, 0),
        };
        Point::new(place.x.saturating_sub(x), place.y.saturating_sub(y))
    }

    /// Whether a pattern behaves the same after it is moved by `shift`.
    pub fn allows(self, shift: Point) -> bool {
        self.snapped(shift, Point::default()) == shift
    }

    /// A place near (0, 0) where a pattern behaves in generation 0 as at `at` in `generation`.
    pub fn phase(at: Point, generation: Generation) -> Point {
        let odd = (generation % 2) as i64;
        Point::new((at.x ^ odd) & 1, (at.y ^ odd) & 1)
    }

    /// Where a cell goes when the lattice is turned or mirrored about a point next to (0, 0). On
    /// hexagons and triangles, a quarter turn stands for a sixth.
    pub fn turned(self, way: Orientation, at: Point) -> Point {
        let (mirrored, quarters, sixths) = match way {
            Orientation::LEFT_TO_RIGHT => (true, 0, 0),
            Orientation::TOP_TO_BOTTOM => (true, 2, 3),
            Orientation::HALF_TURN => (false, 2, 3),
            Orientation::CLOCKWISE => (false, 1, 1),
            Orientation::ANTICLOCKWISE => (false, 3, 5),
            Orientation::UPRIGHT => (false, 0, 0),
            _ => (true, if way == Orientation::TRANSPOSED { 3 } else { 1 }, 1),
        };
        self.image(at, mirrored, if self.has_squares() { quarters } else { sixths })
    }

    /// Every turn and mirroring that maps the lattice onto itself.
    pub(crate) fn symmetries(self) -> impl Iterator<Item = impl Fn(Point) -> Point> {
        let turns = if self.has_squares() { 4 } else { 6 };
        (0..2 * turns).map(move |nth| move |at| self.image(at, nth >= turns, nth % turns))
    }

    /// Mirrors a cell from left to right if asked, and then turns it clockwise `turns` times.
    fn image(self, Point { x, y }: Point, is_mirrored: bool, turns: u32) -> Point {
        let (x, y) = (i128::from(x), i128::from(y));
        let start = match self {
            _ if !is_mirrored => (x, y),
            Self::Square | Self::Blocks => (-1 - x, y),
            Self::Hexagonal => (y - x, y),
            Self::Triangular => (-2 - x, y),
        };
        let (x, y) = (0..turns).fold(start, |(x, y), _| match self {
            Self::Square | Self::Blocks => (-1 - y, x),
            Self::Hexagonal => (x - y, x),
            Self::Triangular => {
                // The cell's centre, in half sides and thirds of a row from (0, 0)'s left corner.
                let (across, down) = (x + 1, 3 * y + 1 + ((x + y) & 1));
                ((across - down) / 2 - 1, ((3 * across + down) / 2).div_euclid(3))
            }
        });
        let [x, y] = [x, y].map(|it| it.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        Point::new(x, y)
    }
}

fn points_down(at: Point) -> bool {
    (at.x ^ at.y) & 1 == 0
}

/// `f64::floor` is a call into the C library on most processors, and this runs for every pixel.
#[inline]
fn floor(number: f64) -> i64 {
    let whole = number as i64;
    whole - i64::from(number < whole as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    const ALL: [Lattice; 3] = [Lattice::Square, Lattice::Hexagonal, Lattice::Triangular];

    fn cells() -> impl Iterator<Item = Point> {
        (0..81).map(|nth| Point::new(nth % 9 - 4, nth / 9 - 4))
    }

    fn distance(lattice: Lattice, at: Point, [x, y]: [f64; 2]) -> f64 {
        let [u, v] = lattice.centre(at);
        let [right, down] = lattice.to_pitches([at.x as f64 + u - x, at.y as f64 + v - y]);
        right.hypot(down)
    }

    #[test]
    fn a_place_lies_in_the_cell_with_the_nearest_centre_and_a_corner_on_its_edge() {
        let mut random = Random::new(1);
        for lattice in ALL {
            for _ in 0..2000 {
                let place = [(); 2].map(|()| random.below(1 << 30) as f64 / 268_435_399.1 - 2.0);
                let to = |at: &Point| distance(lattice, *at, place);
                let nearest = cells().min_by(|a, b| to(a).total_cmp(&to(b))).unwrap();
                let (found, _) = lattice.locate(Point::new(1, 0), [place[0] - 1.0, place[1]]);
                assert_eq!(Point::new(found.x + 1, found.y), nearest, "{lattice:?} {place:?}");
            }
            for at in cells() {
                let depth = |place| lattice.locate(at, place).1;
                assert!(lattice.corners(at).iter().all(|&corner| depth(corner).abs() < 1e-9));
                assert!(depth(lattice.centre(at)) > 0.43);
            }
        }
    }

    #[test]
    fn each_symmetry_is_another_and_keeps_neighbours_together() {
        for (lattice, count) in ALL.into_iter().zip([8, 12, 12]) {
            let mut images = std::collections::HashSet::new();
            for image in lattice.symmetries() {
                images.insert(image(Point::new(17, 3)));
                for (at, other) in cells().flat_map(|at| lattice.beside(at).map(move |it| (at, it)))
                {
                    assert!(lattice.beside(image(at)).any(|it| it == image(other)), "{lattice:?}");
                }
            }
            assert_eq!(images.len(), count);
        }
        for way in Orientation::ALL {
            let turned = Lattice::Square.turned(way, Point::new(1, 3));
            let wrapped = Point::new(turned.x.rem_euclid(9), turned.y.rem_euclid(9));
            assert_eq!(wrapped, way.apply(Point::new(1, 3), 9, 9), "{way:?}");
        }
    }
}

//! The signals that circuits carry, and how they are picked out among other cells.

use std::sync::LazyLock;

use crate::base::{Orientation, Point};
use crate::experiments::transitions::{around, holds, moved, sorted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carrier {
    Glider,
    Herschel,
}

/// A glider in the phase of `bo$2bo$3o`, or a Herschel, at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Signal {
    pub(super) carrier: Carrier,
    /// How it is turned from a glider that heads south-east, or a Herschel that heads east.
    pub(super) way: Orientation,
    /// The middle of a glider's box, or of a Herschel's full row.
    pub(super) at: Point,
}

impl Signal {
    /// The cells, in reading order.
    pub(super) fn cells(self) -> Vec<Point> {
        let upright: &[(i64, i64)] = match self.carrier {
            Carrier::Glider => &[(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)],
            Carrier::Herschel => &[(-1, -2), (-1, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (1, 1)],
        };
        sorted(
            upright.iter().map(|&(x, y)| self.way.about_the_origin(Point::new(x, y)).plus(self.at)),
        )
    }

    /// Where the signal is heading. A glider goes that far in four generations.
    pub(super) fn heading(self) -> Point {
        self.way.about_the_origin(Point::new(1, i64::from(self.carrier == Carrier::Glider)))
    }

    /// Where a glider is, and where it will be much later.
    pub(super) fn way_ahead(self) -> Option<[Point; 2]> {
        const FAR: i64 = 600;
        let Point { x, y } = self.heading();
        (self.carrier == Carrier::Glider)
            .then(|| [self.at, self.at.plus(Point::new(FAR * x, FAR * y))])
    }

    /// The number of a glider's diagonal, which stays the same as it flies.
    pub(super) fn lane(self) -> i64 {
        let heading = self.heading();
        self.at.x - heading.x * heading.y * self.at.y
    }

    /// The signal after all has been turned about the origin, and then moved.
    pub(super) fn placed(self, way: Orientation, by: Point) -> Self {
        Self { way: self.way.then(way), at: way.about_the_origin(self.at).plus(by), ..self }
    }

    /// The signal as a part's notes have it: `SE glider, lane 3, at (0, -3)`.
    pub(super) fn in_words(self) -> String {
        let (Point { x, y }, heading) = (self.at, self.heading());
        let compass =
            [["N", "", "S"][(heading.y + 1) as usize], ["W", "", "E"][(heading.x + 1) as usize]]
                .concat();
        match self.carrier {
            Carrier::Glider => format!("{compass} glider, lane {}, at ({x}, {y})", self.lane()),
            Carrier::Herschel if self.way.mirrors() => {
                format!("mirrored {compass} Herschel, at ({x}, {y})")
            }
            Carrier::Herschel => format!("{compass} Herschel, at ({x}, {y})"),
        }
    }

    /// The signal that has [these words](Self::in_words).
    pub(super) fn named(words: &str) -> Option<Self> {
        let (x, y) = words.split_once('(')?.1.strip_suffix(')')?.split_once(", ")?;
        // A glider has two mirror forms on its way, and the first is meant.
        Self::all_at(Point::new(x.parse().ok()?, y.parse().ok()?)).find(|it| it.in_words() == words)
    }

    fn all_at(at: Point) -> impl Iterator<Item = Self> {
        let turned = move |carrier| Orientation::ALL.map(|way| Self { carrier, way, at });
        [Carrier::Glider, Carrier::Herschel].into_iter().flat_map(turned)
    }

    /// The signals that touch no other cell. The cells are in reading order.
    pub(super) fn among(cells: &[Point]) -> impl Iterator<Item = Self> {
        /// Each signal at the origin, with its cells and the empty ones around them.
        static SHAPES: LazyLock<Vec<(Signal, [Vec<Point>; 2])>> = LazyLock::new(|| {
            let with_its_cells = |signal: Signal| {
                let own = signal.cells();
                let (own, by) = (moved(&own, Point::default().minus(own[0])), own[0]);
                let rim = around(&own, 1).into_iter().filter(|&at| !holds(&own, at)).collect();
                (Signal { at: Point::default().minus(by), ..signal }, [own, rim])
            };
            Signal::all_at(Point::default()).map(with_its_cells).collect()
        });
        cells.iter().flat_map(move |&first| {
            let is_alive = move |at: &Point| holds(cells, at.plus(first));
            let found = SHAPES.iter().filter(move |(_, [own, rim])| {
                own[1..].iter().all(is_alive) && !rim.iter().any(is_alive)
            });
            found.map(move |(signal, _)| signal.placed(Orientation::UPRIGHT, first))
        })
    }
}

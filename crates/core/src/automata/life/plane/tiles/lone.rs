//! A small pattern under a kernel that reaches far. It leaves the tiles for as long as it stays
//! small, and skips whole periods if it repeats, wherever it has moved to.

use super::{HEIGHT, Tiles, WIDTH};
use crate::automata::life::cycle::Cycle;
use crate::automata::life::kernel::{FarKernel, Island};
use crate::base::cells::tree::{LEAF_SIDE, Planes, paint_at, state_at};
use crate::base::limits::COORDINATE;
use crate::base::{Error, Generation, Point, Rect, Stop};

/// A shorter run does not repay taking the cells off the tiles and putting them back.
const LEAST_GENERATIONS: Generation = 8;

/// An island stays this near to (0, 0), which leaves the edge of the plane to the tiles.
const FURTHEST: i64 = COORDINATE - (1 << 16);

fn is_an_island(area: Rect, kernel: &dyn FarKernel) -> bool {
    let room = Rect::between(-FURTHEST, -FURTHEST, FURTHEST, FURTHEST);
    // Its window is then no larger than that of a block of tiles.
    let longest = (kernel.good_side() - 2 * kernel.growth()) as u64;
    (1..=longest).contains(&area.width.max(area.height)) && room.encloses(area)
}

/// An island that has begun to repeat, as it was then.
struct Lap {
    area: Rect,
    window: Vec<u8>,
    length: Generation,
    ends_at: Generation,
}

impl Lap {
    /// If the island is back at the end of the lap, it skips as many laps as lie before `target`.
    fn skip(&self, island: &mut Island<'_>, generation: &mut Generation, target: Generation) {
        let (from, to) = (self.area.corner(), island.area.corner());
        let moves = [(to.x, to.x - from.x), (to.y, to.y - from.y)];
        // Triangles and Margolus's blocks tell odd places from even ones.
        let is_back = self.area.moved_to(to) == island.area && self.window == island.window();
        if is_back && moves.iter().all(|(_, by)| by % 2 == 0) {
            let within_room = moves.iter().filter_map(|&(at, by)| {
                (FURTHEST - at * by.signum()).unsigned_abs().checked_div(by.unsigned_abs())
            });
            let laps = within_room
                .map(Generation::from)
                .fold((target - *generation) / self.length, Ord::min);
            let [x, y] = moves.map(|(at, by)| at + by * laps as i64);
            island.move_to(Point::new(x, y));
            *generation += laps * self.length;
        }
    }
}

impl Tiles {
    /// A copy of the cells, if they are few and the run is long enough.
    pub(super) fn island<'a>(
        &self,
        kernel: &'a dyn FarKernel,
        generation: Generation,
        target: Generation,
    ) -> Option<Island<'a>> {
        let most_tiles = (kernel.good_side() / WIDTH + 2) * (kernel.good_side() / HEIGHT + 2);
        // There must be room for the tiles that it comes back to, beside those that it leaves.
        if self.ids.len() > most_tiles
            || self.bytes() + most_tiles * self.layout.bytes_each() > self.budget
            || target - generation < LEAST_GENERATIONS
            || self.rounds.has_begun()
        {
            return None;
        }
        let area =
            Some(self.anchor.rect(self.extremes()?)).filter(|&it| is_an_island(it, kernel))?;
        let mut island = Island::new(kernel, area, generation);
        for nth in 1..self.tiles.len() {
            self.for_each_leaf_of(nth, |leaf, planes| {
                let square = self.square_of(leaf);
                for (y, x) in cells_in(square.intersection(area)) {
                    island.row(y)[(x - area.left) as usize] =
                        state_at(planes, (x - square.left) as usize, (y - square.top) as usize);
                }
            });
        }
        Some(island)
    }

    /// Advances the island by at least a generation, and puts it in the place of the tiles' cells.
    pub(super) fn follow(
        &mut self,
        (mut island, kernel): (Island<'_>, &dyn FarKernel),
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let (mut reached, mut cycle, mut lap) = (*generation, Cycle::default(), None::<Lap>);
        loop {
            island = island.advanced(reached);
            reached += 1;
            match &lap {
                Some(lap) if lap.ends_at == reached => lap.skip(&mut island, &mut reached, target),
                Some(_) => {}
                // In two periods it moves by an even number of cells.
                None => {
                    lap = cycle.period(island.window(), reached).map(|period| Lap {
                        area: island.area,
                        window: island.window().to_vec(),
                        length: 2 * period,
                        ends_at: reached + 2 * period,
                    })
                }
            }
            if reached == target || !is_an_island(island.area, kernel) || stop.is_raised() {
                return self.replace_with(island).map(|()| *generation = reached);
            }
        }
    }

    /// After an error, no cell has changed.
    fn replace_with(&mut self, mut island: Island<'_>) -> Result<(), Error> {
        let (area, mut leaves) = (island.area, Vec::new());
        let (first, last) = (
            self.leaf_of(area.corner()).0,
            self.leaf_of(Point::new(area.right() - 1, area.bottom() - 1)).0,
        );
        for leaf in (first[1]..=last[1]).flat_map(|y| (first[0]..=last[0]).map(move |x| [x, y])) {
            let (square, mut planes) = (self.square_of(leaf), Planes::default());
            for (y, x) in cells_in(square.intersection(area)) {
                let state = island.row(y)[(x - area.left) as usize];
                paint_at(&mut planes, (x - square.left) as usize, (y - square.top) as usize, state);
            }
            if planes != Planes::default() {
                self.tile_at(self.locate(leaf).0)?;
                leaves.push((leaf, planes));
            }
        }
        self.tiles.iter_mut().for_each(|tile| tile.planes.fill([0; HEIGHT]));
        leaves.iter().try_for_each(|(leaf, planes)| self.add_leaf(*leaf, planes))?;
        self.sweep();
        Ok(())
    }

    fn square_of(&self, leaf: [i64; 2]) -> Rect {
        let corner = self.anchor.point(leaf.map(|it| i128::from(it) * LEAF_SIDE as i128));
        Rect::new(corner.x, corner.y, LEAF_SIDE as u64, LEAF_SIDE as u64)
    }
}

/// The row and the column of each cell.
fn cells_in(area: Rect) -> impl Iterator<Item = (i64, i64)> {
    (area.top..area.bottom()).flat_map(move |y| (area.left..area.right()).map(move |x| (y, x)))
}

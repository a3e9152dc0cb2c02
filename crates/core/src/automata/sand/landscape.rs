//! The random start: hills with a lake and trees, and above them things that are about to fall.
//! It is laid out in shares of the board, and so fits any size.

use std::ops::Range;

use super::dice::Dice;
use super::grid::Grid;
use super::material::Material;
use crate::base::{Colour, Point, Size};

const SAND: Material = 1;
const WATER: Material = 2;
const STONE: Material = 3;
const WOOD: Material = 4;
const PLANT: Material = 5;
const OIL: Material = 6;
const LAVA: Material = 10;
const SPOUT: Material = 12;

/// The colours of a cloud of sand, from its top to its bottom.
const CLOUDS: [[Colour; 2]; 4] = [
    [Colour([0xff, 0xd1, 0x66]), Colour([0xef, 0x47, 0x6f])],
    [Colour([0x7b, 0xe0, 0xc3]), Colour([0x6a, 0x6f, 0xe8])],
    [Colour([0xff, 0xb3, 0xc6]), Colour([0x9b, 0x5d, 0xe5])],
    [Colour([0xfa, 0xf0, 0xca]), Colour([0xf2, 0x7a, 0x3d])],
];

/// Paints on an empty grid. `ground` is the share of the board that the hills take.
pub(super) fn landscape(grid: Grid, ground: f64, dice: Dice) -> Grid {
    let mut painter = Painter { grid, ground, fixed: dice, dice: dice.at(0) };
    for _ in 0..5 {
        let x = painter.between(0.05..0.95);
        painter.tree(x);
    }
    painter.hills();
    let mut places = [0.13, 0.38, 0.62, 0.87];
    for nth in 1..places.len() {
        places.swap(nth, painter.dice.below(nth as u32 + 1) as usize);
    }
    let [first, second, spring, lamp] = places;
    let colours = painter.dice.below(CLOUDS.len() as u32) as usize;
    painter.cloud(first, CLOUDS[colours]);
    painter.cloud(second, CLOUDS[(colours + 1) % CLOUDS.len()]);
    painter.spring(spring);
    painter.lamp(lamp);
    painter.grid
}

/// Paints the landscape. Its methods take `x` and `y` as shares of the board, from 0 to 1.
struct Painter {
    grid: Grid,
    ground: f64,
    /// The dice for what must come out the same each time that it is asked for.
    fixed: Dice,
    dice: Dice,
}

fn share(dice: &mut Dice) -> f64 {
    f64::from(dice.below(1 << 16)) / f64::from(1 << 16)
}

impl Painter {
    fn between(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * share(&mut self.dice)
    }

    /// A smooth line between -1 and 1, with so many bends across the board.
    fn wave(&self, x: f64, bends: usize) -> f64 {
        let along = x * bends as f64;
        let knot = |nth| 2.0 * share(&mut self.fixed.at(bends).at(along as usize + nth)) - 1.0;
        let part = along.fract();
        knot(0) + (knot(1) - knot(0)) * part * part * (3.0 - 2.0 * part)
    }

    fn surface(&self, x: f64) -> f64 {
        let relief = 0.6 * self.wave(x, 4) + 0.15 * self.wave(x, 11) + 0.03 * self.wave(x, 37);
        let surface = 1.0 - self.ground - relief * self.ground.min(1.0 - self.ground).min(0.25);
        // Even the lowest board gets a row of ground.
        surface.min(1.0 - 1.0 / f64::from(self.grid.size.height))
    }

    /// The level at which a third of the ground is under water.
    fn water_level(&self) -> f64 {
        let mut heights: [f64; 30] = std::array::from_fn(|nth| self.surface(nth as f64 / 29.0));
        heights.sort_by(f64::total_cmp);
        heights[19]
    }

    /// Paints the cells whose middles lie in the ranges.
    fn fill(&mut self, xs: Range<f64>, ys: Range<f64>, material: Material, tint: Option<Colour>) {
        let cells = |range: Range<f64>, side: u32| {
            let cell = |share: f64| (share.clamp(0.0, 1.0) * f64::from(side)).round() as i64;
            cell(range.start)..cell(range.end)
        };
        for y in cells(ys, self.grid.size.height) {
            for x in cells(xs.clone(), self.grid.size.width) {
                self.grid.paint(Point::new(x, y), material, tint, self.fixed);
            }
        }
    }

    fn disc(
        &mut self,
        x: f64,
        y: f64,
        radius: f64,
        material: Material,
        tints: Option<[Colour; 2]>,
    ) {
        let Size { width, height } = self.grid.size;
        let (across, down) = (f64::from(width), f64::from(height));
        let radius = radius * across.min(down);
        for row in -(radius as i64)..=radius as i64 {
            let half = (radius * radius - (row * row) as f64).sqrt() / across;
            let top = y + row as f64 / down;
            let tint =
                tints.map(|[from, to]| from.towards(to, (0.5 + 0.5 * row as f64 / radius) as f32));
            self.fill(x - half..x + half, top..top + 1.0 / down, material, tint);
        }
    }

    fn hills(&mut self) {
        let (width, level) = (f64::from(self.grid.size.width), self.water_level());
        for column in 0..self.grid.size.width {
            let xs = f64::from(column) / width..f64::from(column + 1) / width;
            let top = self.surface(xs.start);
            let rock = top + (1.0 - top) * (0.25 + 0.15 * self.wave(xs.start, 7));
            self.fill(xs.clone(), level..top, WATER, None);
            self.fill(xs.clone(), top..rock, SAND, None);
            self.fill(xs, rock..1.0, STONE, None);
        }
    }

    fn tree(&mut self, x: f64) {
        let foot = self.surface(x);
        if foot > self.water_level() - 0.01 {
            return;
        }
        let crown = foot - self.between(0.09..0.16);
        self.fill(x - 0.007..x + 0.007, crown..foot + 0.02, WOOD, None);
        for _ in 0..7 {
            let (x, y) = (x + self.between(-0.035..0.035), crown + self.between(-0.035..0.015));
            let radius = self.between(0.015..0.03);
            self.disc(x, y, radius, PLANT, None);
        }
    }

    /// Coloured sand, over a peg that parts it.
    fn cloud(&mut self, x: f64, tints: [Colour; 2]) {
        let (y, radius) = (self.between(0.1..0.16), self.between(0.06..0.09));
        self.disc(x, y, radius, SAND, Some(tints));
        let (x, y) = (x + self.between(-0.03..0.03), self.between(0.3..0.4));
        self.disc(x, y, 0.025, STONE, None);
    }

    /// A spout under a drop of water, over a bed of plants.
    fn spring(&mut self, x: f64) {
        let y = self.between(0.1..0.2);
        self.disc(x, y - 0.04, 0.035, WATER, None);
        self.fill(x - 0.004..x + 0.004, y..y + 0.008, SPOUT, None);
        let bed = self.between(0.35..0.45);
        self.fill(x - 0.07..x + 0.07, bed..bed + 0.012, STONE, None);
        self.fill(x - 0.06..x + 0.06, bed - 0.006..bed, PLANT, None);
    }

    /// A wooden trough of oil, with lava on its way down.
    fn lamp(&mut self, x: f64) {
        let y = self.between(0.25..0.38);
        self.fill(x - 0.08..x + 0.08, y..y + 0.06, WOOD, None);
        self.fill(x - 0.065..x + 0.065, y..y + 0.045, OIL, None);
        self.disc(x, 0.04, 0.018, LAVA, None);
    }
}

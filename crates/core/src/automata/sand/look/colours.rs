//! The colour of each grain.

use std::sync::LazyLock;

use super::{BAND, Canvas};
use crate::automata::sand::cell::{Cell, Grain};
use crate::automata::sand::grid::{Grid, Way};
use crate::automata::sand::heat::{DEGREE, temperature};
use crate::automata::sand::material::{Look, Material, Set, gradient};
use crate::automata::sand::reaction::CHARGED;
use crate::base::lanes::prefetch_at;
use crate::base::{Colour, Generation, Point, Rect, State};
use crate::interface::Texel;

const LEVELS: usize = 64;
type Gradient = [Colour; LEVELS];

struct Tables {
    materials: [Gradient; Material::COUNT],
    /// The texel for each material and shade, where the colour depends on nothing else.
    grainy: [[Texel; Grain::SHADES as usize]; Material::COUNT],
    /// One period of a sine wave, from 0 to 15.
    wave: [u8; 256],
    /// The colours of the heat view, by the square root of the degrees above [`COLDEST`].
    heat: Gradient,
    /// The colours of what glows by its heat alone, from [`RED_HOT`] on.
    glow: Gradient,
    /// A spark's colour for each shade.
    sparks: [Colour; Grain::SHADES as usize],
}

const COLDEST: i32 = -40;
const RED_HOT: i32 = 250;
/// Light reaches so deep into a liquid.
const BRIGHT_DEPTH: usize = 24;
/// The longest streak behind a spark, and more than the legs of a spider.
const MARGIN: u64 = 5;

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let of = |colours| {
        std::array::from_fn(|level| gradient(colours, level as f32 / (LEVELS - 1) as f32))
    };
    let spark = |shade: usize| {
        Colour::of_hue(shade as f32 / f32::from(Grain::SHADES)).towards(Colour([255; 3]), 0.25)
    };
    Tables {
        materials: Material::ALL.map(|material| of(material.nature().colours)),
        grainy: Material::ALL.map(|material| {
            let gradient: Gradient = of(material.nature().colours);
            std::array::from_fn(|shade| Texel {
                colour: gradient[4 * shade + 2],
                state: material as State,
            })
        }),
        wave: std::array::from_fn(|nth| {
            (7.99 + 7.99 * libm::sinf(nth as f32 * std::f32::consts::TAU / 256.0)) as u8
        }),
        heat: of(&[
            0xc8ecff, 0x3c7cf0, 0x444a58, 0x8a2c84, 0xc82c48, 0xf0581c, 0xff9c20, 0xffd850,
            0xfff4b0, 0xffffff,
        ]),
        glow: of(&[0x701814, 0xd03414, 0xff8020, 0xffd060]),
        sparks: std::array::from_fn(spark),
    }
});

/// Mixes `share` 256ths of `to` into `from`.
#[inline(always)]
fn mixed(from: Colour, to: Colour, share: u32) -> Colour {
    let channel = |nth: usize| {
        ((u32::from(from.0[nth]) * (256 - share) + u32::from(to.0[nth]) * share) >> 8) as u8
    };
    Colour([channel(0), channel(1), channel(2)])
}

pub(super) struct Colours<'a> {
    pub(super) grid: &'a Grid,
    tables: &'static Tables,
    time: usize,
    shows_heat: bool,
    /// The materials whose colour goes by their shade alone.
    plain: Set,
}

impl<'a> Colours<'a> {
    pub(super) fn new(grid: &'a Grid, generation: Generation, shows_heat: bool) -> Self {
        let is_plain =
            |it: &Material| matches!(it.nature().look, Look::Grainy) && !it.is_air() && !shows_heat;
        let plain = Material::ALL
            .into_iter()
            .filter(is_plain)
            .fold(Material::Empty.bit(), |set, it| set | it.bit());
        Self { grid, tables: &TABLES, time: usize::from(generation as u16), shows_heat, plain }
    }

    /// A grain's colour, without what depends on its place.
    #[inline(always)]
    pub(super) fn plain(&self, material: Material, grain: Grain) -> Colour {
        let (gradient, shade) =
            (&self.tables.materials[material as usize], usize::from(grain.shade()));
        match material.nature().look {
            _ if material == Material::Spark => mixed(
                self.tables.sparks[shade],
                self.tables.materials[0][0],
                u32::from(grain.age()).pow(3) / 90_000,
            ),
            Look::Fading => {
                gradient[usize::from(grain.age()) * 7 / 32 + (shade + self.time / 2) * 7 % 8]
            }
            Look::Clear => gradient[30],
            Look::Molten => gradient[32],
            Look::Grainy | Look::Polished => gradient[4 * shade + 2],
        }
    }

    /// The glow of a grain's heat or of a spark in it, and that glow's share in 256ths.
    #[inline(always)]
    pub(super) fn glow(&self, material: Material, grain: Grain) -> Option<(Colour, u32)> {
        if material == Material::Metal && grain.age() > CHARGED / 2 {
            return Some((
                Colour([0xe0, 0xf8, 0xff]),
                (16 * u32::from(grain.age() - CHARGED / 2)).min(256),
            ));
        }
        let above = u32::try_from(temperature(material, grain) / DEGREE - RED_HOT).ok()?;
        let glow = self.tables.glow[(above as usize / 14).min(LEVELS - 1)];
        (!material.is_in(Material::SHINING)).then_some((glow, above.min(240)))
    }

    /// Two slow waves that cross, from 0 to 30.
    #[inline(always)]
    fn waves(&self, x: usize, y: usize) -> usize {
        let wave = |place: usize| usize::from(self.tables.wave[place % 256]);
        let bend = 4 * wave(2 * x + y + self.time);
        wave(x + 7 * y + bend + self.time)
            + wave((5 * y + 2 * self.time).wrapping_sub(3 * x + bend))
    }

    /// `depth` is how many cells of liquid lie above the cell.
    #[inline(always)]
    fn of_cell(&self, cell: Cell, grain: Grain, (x, y): (usize, usize), depth: usize) -> Colour {
        let (material, shade) = (cell.material(), usize::from(grain.shade()));
        let gradient = &self.tables.materials[material as usize];
        if self.shows_heat {
            let degrees = (temperature(material, grain) / DEGREE - COLDEST).max(0) as usize;
            return self.tables.heat[((degrees * 13 / 4).isqrt()).min(LEVELS - 1)];
        }
        let colour = match (material.nature().look, grain.tint()) {
            // The shade changes a tint only a little, so that a picture stays clear.
            (_, Some(Colour(channels))) if material != Material::Spout => Colour(
                channels
                    .map(|channel| (usize::from(channel) * (241 + 2 * shade) / 256).min(255) as u8),
            ),
            (Look::Clear, _) => {
                let is_falling = grain.fall != 0;
                let surface = if depth == 0 && !is_falling { 22 } else { 0 };
                let lit = if is_falling {
                    16 + usize::from(grain.fall.unsigned_abs()) / 5
                } else {
                    BRIGHT_DEPTH.saturating_sub(depth) * 2 / 3
                };
                gradient[(4 + self.waves(x, y) / 4 + lit + surface).min(LEVELS - 1)]
            }
            (Look::Molten, _) => {
                let level =
                    14 + self.waves(x, y) * 2 / 3 + shade / 4 + if depth == 0 { 8 } else { 0 };
                gradient[level.saturating_add_signed(isize::from(grain.heat) / 200).min(LEVELS - 1)]
            }
            (Look::Polished, _) => {
                gradient[3 * usize::from(self.tables.wave[5 * (x + y) % 256]) + shade / 2]
            }
            // The haze shows a gas, and the grain only hints at where it is.
            _ if material.is_air() && !material.is_in(Material::SHINING) => {
                mixed(self.tables.materials[0][0], self.plain(material, grain), 16)
            }
            _ => self.plain(material, grain),
        };
        let glow = (cell.has(Cell::WARM) || material == Material::Metal)
            .then(|| self.glow(material, grain))
            .flatten();
        glow.map_or(colour, |(glow, share)| mixed(colour, glow, share))
    }

    /// Fills `texels` with a piece of a column. Returns whether it has any grain.
    #[inline(always)]
    fn draw_column(&self, x: usize, top: usize, texels: &mut [Texel]) -> bool {
        let (cells, stride) = (&self.grid.cells[..], self.grid.stride);
        let (first, mut has_grains) = ((x + 1) * stride + top + 1, false);
        let mut depth =
            first - Way::Up.reach((cells, stride), first, BRIGHT_DEPTH as u32, Material::LIQUIDS);
        for (start, texels) in (0..).step_by(8).zip(texels.chunks_mut(8)) {
            let (at, eight) = (first + start, Cell::eight(cells, first + start));
            if eight == 0 {
                texels.fill(self.tables.grainy[0][0]);
                depth = 0;
                continue;
            }
            has_grains = true;
            // The grains outgrow the cache, and each column's lie far from the last one's.
            prefetch_at(&self.grid.grains, at + 3 * stride);
            let grains = self.grid.grains[at..].iter().zip(&cells[at..]);
            for (nth, (texel, (grain, &cell))) in texels.iter_mut().zip(grains).enumerate() {
                let is_plain = cell.is_in(self.plain)
                    & !cell.has(Cell::WARM)
                    & ((cell == Cell::EMPTY) | grain.tint().is_none());
                *texel = self.tables.grainy[cell.material() as usize][usize::from(grain.shade())];
                if !is_plain {
                    texel.colour = self.of_cell(cell, *grain, (x, top + start + nth), depth);
                }
                depth = if cell.is_in(Material::LIQUIDS) { depth + 1 } else { 0 };
            }
        }
        has_grains
    }

    #[inline(always)]
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        // Drawing a few columns at a time writes whole lines of the picture's memory at once.
        const TOGETHER: usize = 16;
        let (area, mut columns) =
            (canvas.area, [[self.tables.grainy[0][0]; BAND as usize]; TOGETHER]);
        let (width, height) = (area.width as usize, area.height as usize);
        for left in (0..width).step_by(TOGETHER) {
            let mut has_grains = false;
            for (x, column) in (left..width).zip(&mut columns) {
                has_grains |= self.draw_column(
                    area.left as usize + x,
                    area.top as usize,
                    &mut column[..height],
                );
            }
            for (y, row) in
                (0..BAND as usize).zip(canvas.texels.chunks_exact_mut(width)).filter(|_| has_grains)
            {
                row[left..].iter_mut().zip(&columns).for_each(|(texel, column)| *texel = column[y]);
            }
        }
        if !self.shows_heat {
            let figures = Material::CREATURES | Material::Spark.bit();
            self.grid.for_each_among(area.grown(MARGIN), (figures, 0), |place, at| {
                self.draw_figure(canvas, place, at)
            });
        }
    }

    /// Draws a creature or a spark over several cells, since one would be too small to follow.
    fn draw_figure(&self, canvas: &mut Canvas<'_>, Point { x, y }: Point, at: usize) {
        let (material, grain) = (self.grid.material(at), self.grid.grains[at]);
        let colour = self.plain(material, grain);
        let mut dot = |(right, down): (i64, i64), share: u32| {
            let (place, Rect { left, top, width, .. }) =
                (Point::new(x + right, y + down), canvas.area);
            if canvas.area.contains(place) {
                let texel =
                    &mut canvas.texels[((place.y - top) * width as i64 + place.x - left) as usize];
                texel.colour = mixed(texel.colour, colour, share);
            }
        };
        let stride = (self.time / 6 + usize::from(grain.shade())) as i64 % 2;
        match material {
            Material::Ant => [(-1, 0), (1, 0), (0, -1), (2 * stride - 1, -1)]
                .into_iter()
                .for_each(|it| dot(it, 230)),
            Material::Spider => {
                [(-1, 0), (1, 0), (0, -1), (-1, -1), (1, -1)]
                    .into_iter()
                    .for_each(|it| dot(it, 256));
                for side in [-1, 1] {
                    let legs = [(2, -2), (3, stride - 2), (2, 0), (3, 1 - stride)];
                    legs.into_iter().for_each(|(out, down)| dot((side * out, down), 170));
                }
            }
            _ => {
                let (right, down) = (i64::from(grain.drift), i64::from(grain.fall));
                let speed = right.abs().max(down.abs());
                for back in 1..=(speed / 3).min(MARGIN as i64) {
                    dot((-right * back / speed, -down * back / speed), 230 - 35 * back as u32);
                }
            }
        }
    }
}

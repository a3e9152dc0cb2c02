//! The colour of each grain.

use std::sync::LazyLock;

use super::paints::{self, FIGURE, Gradient, LEVELS, PLAIN, Paints};
use super::{BAND, Canvas, figures};
use crate::automata::sand::cell::{AIR, CREATURES, Cell, Grain, LIQUIDS};
use crate::automata::sand::grid::{Grid, Way};
use crate::automata::sand::habits::CHARGED;
use crate::automata::sand::heat::{DEGREE, temperature};
use crate::automata::sand::material::{Look, gradient};
use crate::automata::sand::table::Nature;
use crate::base::lanes::prefetch_at;
use crate::base::{Colour, Generation};
use crate::interface::Texel;

struct Tables {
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

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let of = |colours: &[u32]| {
        let colours =
            Vec::from_iter(colours.iter().map(|it| Colour([16, 8, 0].map(|by| (it >> by) as u8))));
        paints::gradient(|place| gradient(&colours, place))
    };
    let spark = |shade: usize| {
        Colour::of_hue(shade as f32 / f32::from(Grain::SHADES)).towards(Colour([255; 3]), 0.25)
    };
    Tables {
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
pub(super) fn mixed(from: Colour, to: Colour, share: u32) -> Colour {
    let channel = |nth: usize| {
        ((u32::from(from.0[nth]) * (256 - share) + u32::from(to.0[nth]) * share) >> 8) as u8
    };
    Colour([channel(0), channel(1), channel(2)])
}

pub(super) struct Colours<'a> {
    pub(super) grid: &'a Grid,
    pub(super) paints: &'a Paints,
    tables: &'static Tables,
    pub(super) time: usize,
    shows_heat: bool,
}

impl<'a> Colours<'a> {
    pub(super) fn new(grid: &'a Grid, generation: Generation, shows_heat: bool) -> Self {
        let time = usize::from(generation as u16);
        Self { grid, paints: &grid.table.paints, tables: &TABLES, time, shows_heat }
    }

    /// A grain's colour, without what depends on its place.
    #[inline(always)]
    pub(super) fn plain(&self, nature: &Nature, grain: Grain) -> Colour {
        let (gradient, shade) =
            (&self.paints.gradients[usize::from(nature.material())], usize::from(grain.shade()));
        match nature.recipe.appearance.look {
            Look::Sparkling => mixed(
                self.tables.sparks[shade],
                Colour::EMPTY,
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
    pub(super) fn glow(&self, nature: &Nature, grain: Grain) -> Option<(Colour, u32)> {
        if nature.recipe.habits.conducts && grain.charge() > CHARGED / 2 {
            return Some((
                Colour([0xe0, 0xf8, 0xff]),
                (16 * u32::from(grain.charge() - CHARGED / 2)).min(256),
            ));
        }
        let above = u32::try_from(temperature(nature, grain) / DEGREE - RED_HOT).ok()?;
        let glow = self.tables.glow[(above as usize / 14).min(LEVELS - 1)];
        (nature.recipe.appearance.light == 0.0).then_some((glow, above.min(240)))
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
        let (nature, shade) = (&self.grid.table[cell], usize::from(grain.shade()));
        let (recipe, gradient) =
            (&nature.recipe, &self.paints.gradients[usize::from(cell.material())]);
        if self.shows_heat {
            let degrees = (temperature(nature, grain) / DEGREE - COLDEST).max(0) as usize;
            return self.tables.heat[((degrees * 13 / 4).isqrt()).min(LEVELS - 1)];
        }
        let colour = match (recipe.appearance.look, grain.tint()) {
            // The shade changes a tint only a little, so that a picture stays clear.
            (_, Some(Colour(channels))) if !recipe.remembers_what_it_pours() => Colour(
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
            _ if cell.is_in(AIR)
                && recipe.appearance.light == 0.0
                && recipe.appearance.haze > 0.0 =>
            {
                mixed(Colour::EMPTY, self.plain(nature, grain), 16)
            }
            _ => self.plain(nature, grain),
        };
        let glow = (cell.has(Cell::WARM) || recipe.habits.conducts)
            .then(|| self.glow(nature, grain))
            .flatten();
        glow.map_or(colour, |(glow, share)| mixed(colour, glow, share))
    }

    /// Fills `texels` with a piece of a column. Returns whether it has any grain.
    #[inline(always)]
    fn draw_column(&self, x: usize, top: usize, texels: &mut [Texel]) -> bool {
        let (cells, stride) = (&self.grid.cells[..], self.grid.stride);
        let plain = if self.shows_heat { 0 } else { PLAIN };
        let (first, mut has_grains) = ((x + 1) * stride + top + 1, false);
        let mut depth = first
            - Way::Up.reach((cells, stride), first, BRIGHT_DEPTH as u32, |it| {
                it.is_in(LIQUIDS | CREATURES)
            });
        for (start, texels) in (0..).step_by(8).zip(texels.chunks_mut(8)) {
            let (at, eight) = (first + start, Cell::eight(cells, first + start));
            if Cell::filled(eight) == 0 {
                texels.fill(self.paints.grainy[0][0]);
                depth = 0;
                continue;
            }
            has_grains = true;
            // The grains outgrow the cache, and each column's lie far from the last one's.
            prefetch_at(&self.grid.grains, at + 3 * stride);
            let grains = self.grid.grains[at..].iter().zip(&cells[at..]);
            for (nth, (texel, (grain, &cell))) in texels.iter_mut().zip(grains).enumerate() {
                let is_plain = (cell == Cell::EMPTY)
                    | self.paints.is(cell, plain) & !cell.has(Cell::WARM) & grain.tint().is_none();
                *texel = self.paints.grainy[cell.material() as usize][usize::from(grain.shade())];
                if !is_plain {
                    texel.colour = self.of_cell(cell, *grain, (x, top + start + nth), depth);
                }
                depth = if cell.is_in(LIQUIDS | CREATURES) { depth + 1 } else { 0 };
            }
        }
        has_grains
    }

    #[inline(always)]
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        // Drawing a few columns at a time writes whole lines of the picture's memory at once.
        const TOGETHER: usize = 16;
        let (area, mut columns) =
            (canvas.area, [[self.paints.grainy[0][0]; BAND as usize]; TOGETHER]);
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
            let (around, has_one) = (area.grown(figures::MARGIN), |it| self.paints.is(it, FIGURE));
            self.grid
                .for_each_among(around, has_one, |place, at| self.draw_figure(canvas, place, at));
        }
    }
}

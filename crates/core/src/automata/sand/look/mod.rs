//! The picture of the board: the grains' own colours, and over them haze and light.

mod colours;
mod figures;
mod light;
mod paints;
mod veil;

pub(super) use paints::Paints;

use rayon::prelude::*;

use self::colours::Colours;
use self::light::Light;
use super::Sandbox;
use super::table::Table;
use crate::base::lanes::InstructionSet;
use crate::base::{Colour, Rect};
use crate::interface::{Picture, Texel};

/// The rows that are drawn at a time.
const BAND: u64 = 64;
/// A picture of fewer cells than this is drawn by one thread.
const WORTH_THREADS: u64 = 1 << 17;

/// The texels of an area, one for each cell.
struct Canvas<'a> {
    area: Rect,
    texels: &'a mut [Texel],
}

impl Sandbox {
    pub(super) fn draw_grains(&self, picture: &mut Picture) {
        let (area, shrink, columns) = (picture.area(), picture.shrink(), picture.columns());
        if area.is_empty() || !self.grid.size.rect().encloses(area) {
            return;
        }
        let is_parallel = area.width * area.height >= WORTH_THREADS;
        let colours = Colours::new(&self.grid, self.generation, self.settings.shows_heat);
        let light = (!self.settings.shows_heat).then(|| Light::new(&colours, area, is_parallel));
        let draw = |area: Rect, texels: &mut [Texel]| {
            let mut canvas = Canvas { area, texels };
            InstructionSet::fastest().run_plain(
                #[inline(always)]
                || {
                    colours.draw(&mut canvas);
                    if let Some(light) = &light {
                        veil::draw(&colours, light, &mut canvas);
                    }
                },
            );
        };
        let (lines, empty) =
            ((BAND >> shrink).max(1), Texel { colour: self.info.colour(0), state: 0 });
        let draw_band = |(nth, texels): (usize, &mut [Texel])| {
            let top = area.top.saturating_add_unsigned((nth as u64 * lines) << shrink);
            let band = Rect { top, height: lines << shrink, ..area }.intersection(area);
            if shrink == 0 {
                draw(band, texels)
            } else {
                draw_shrunk(band, shrink, texels, (empty, &self.grid.table), &draw)
            }
        };
        let (texels, length) = (picture.texels_mut(), lines as usize * columns);
        match is_parallel {
            true => texels.par_chunks_mut(length).enumerate().with_max_len(1).for_each(draw_band),
            false => texels.chunks_mut(length).enumerate().for_each(draw_band),
        }
    }
}

/// Gives each texel the mean colour of its cells.
fn draw_shrunk(
    area: Rect,
    shrink: u32,
    texels: &mut [Texel],
    (empty, table): (Texel, &Table),
    draw: &impl Fn(Rect, &mut [Texel]),
) {
    let (width, columns) = (area.width as usize, area.width.div_ceil(1 << shrink) as usize);
    let (mut sums, mut cells) = (vec![[0_u64; 4]; texels.len()], Vec::new());
    for top in (0..area.height).step_by(BAND as usize) {
        let part = Rect { top: area.top + top as i64, height: BAND, ..area }.intersection(area);
        cells.clear();
        cells.resize(width * part.height as usize, empty);
        draw(part, &mut cells);
        for (y, row) in (top..).zip(cells.chunks_exact(width)) {
            let first = (y >> shrink) as usize * columns;
            let shares =
                row.chunks(1 << shrink.min(20)).zip(&mut sums[first..]).zip(&mut texels[first..]);
            for ((cells, sums), texel) in shares {
                for cell in cells {
                    let [red, green, blue] = cell.colour.0.map(u64::from);
                    *sums = [sums[0] + red, sums[1] + green, sums[2] + blue, sums[3] + 1];
                    texel.state = texel.state.max(cell.state);
                }
            }
        }
    }
    for (texel, [channels @ .., count]) in texels.iter_mut().zip(sums) {
        let mean = |sum: u64| {
            if count.is_power_of_two() { sum >> count.ilog2() } else { sum / count.max(1) }
        };
        texel.colour = Colour(channels.map(|sum| mean(sum) as u8));
        if texel.colour == empty.colour {
            // Even one grain must show.
            texel.colour = empty.colour.towards(table[texel.state].recipe.colour(0.5), 0.3);
        }
    }
}

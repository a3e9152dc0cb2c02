//! What is laid over the grains: the haze of gases, flames and spray, and the light. Both are
//! worked out for squares four cells wide, and spread smoothly over the cells between.

use super::Canvas;
use super::colours::Colours;
use super::light::{Light, Value, blur, weighted_sum};
use super::paints::HAZY;
use crate::automata::sand::cell::{Cell, LIQUIDS};
use crate::base::{Colour, Rect};
use crate::interface::Texel;

const SIDE: i64 = 4;

/// Four 16-bit numbers: the red, blue and green to add, and the 128ths of the colour that stay.
type Veil = [u32; 2];
const CLEAR: Veil = [0, 128 << 16];
const LOW_BYTES: u32 = 0x00ff_00ff;

/// The texels that are skipped together where nothing covers them.
const RUN: usize = 32;

/// For each cell along the middle of a row of squares, four times its veil.
#[derive(Default)]
struct Line {
    halves: [Vec<u32>; 2],
}

impl Line {
    #[inline(always)]
    fn spread(&mut self, veils: &[Veil]) {
        for (nth, half) in self.halves.iter_mut().enumerate() {
            half.resize(4 * veils.len() + RUN, 0);
            for (cells, [west, east]) in
                half.as_chunks_mut::<4>().0.iter_mut().zip(veils.array_windows())
            {
                let (west, east) = (west[nth], east[nth]);
                *cells = [4 * west, 3 * west + east, 2 * (west + east), west + 3 * east];
            }
        }
    }

    #[inline(always)]
    fn run(&self, first: usize) -> [&[u32; RUN]; 2] {
        let of = |half: usize| self.halves[half][first..].first_chunk().unwrap_or(&[0; RUN]);
        [of(0), of(1)]
    }

    #[inline(always)]
    fn is_clear(&self, first: usize) -> bool {
        let [added, staying] = self.run(first);
        added
            .iter()
            .zip(staying)
            .fold(0, |any, (added, staying)| any | added | (staying ^ (4 * CLEAR[1])))
            == 0
    }
}

#[inline(always)]
pub(super) fn draw(colours: &Colours<'_>, light: &Light, canvas: &mut Canvas<'_>) {
    let area = canvas.area;
    let squares = Rect::between(
        area.left / SIDE,
        area.top / SIDE,
        (area.right() - 1) / SIDE + 1,
        (area.bottom() - 1) / SIDE + 1,
    )
    .grown(2);
    let haze = haze(colours, squares);
    if haze.is_empty() && light.is_dark {
        return;
    }
    // These are counted from the middle of the first square.
    let [left, top] = [area.left - squares.left * SIDE, area.top - squares.top * SIDE]
        .map(|it| (it - SIDE / 2) as usize);
    let (columns, width, bottom) =
        (squares.width as usize, area.width as usize, top + area.height as usize);
    let (mut upper, mut lower, mut lit, mut veils) =
        (Line::default(), Line::default(), Vec::new(), vec![CLEAR; columns]);
    for row in top / 4..=bottom.div_ceil(4) {
        lit.clear();
        lit.extend(light.row((squares.top + row as i64) * SIDE + SIDE / 2));
        for (column, own) in veils.iter_mut().enumerate() {
            let haze = haze.get(row * columns + column).copied().unwrap_or_default();
            *own = veil(haze, light.at(&lit, (squares.left + column as i64) * SIDE + SIDE / 2));
        }
        std::mem::swap(&mut upper, &mut lower);
        lower.spread(&veils);
        for x in (0..width).step_by(RUN).filter(|_| row > top / 4) {
            let (first, length) = (left + x, RUN.min(width - x));
            if upper.is_clear(first) && lower.is_clear(first) {
                continue;
            }
            for y in top.max(4 * row - 4)..bottom.min(4 * row) {
                let texels = &mut canvas.texels[(y - top) * width + x..][..length];
                cover(texels, [upper.run(first), lower.run(first)], y as u32 % 4);
            }
        }
    }
}

/// Lays the veil over a row that lies `down` quarters of the way from one line to the next. Each of
/// the three loops becomes vector code, which a single loop would not.
#[inline(always)]
fn cover(texels: &mut [Texel], [upper, lower]: [[&[u32; RUN]; 2]; 2], down: u32) {
    let mut words = [0; RUN];
    for (word, &Texel { colour: Colour([red, green, blue]), state }) in
        words.iter_mut().zip(&*texels)
    {
        *word = u32::from_le_bytes([red, green, blue, state]);
    }
    for (nth, word) in words.iter_mut().enumerate() {
        let between = |half: usize| {
            (upper[half][nth] * (4 - down) + lower[half][nth] * down) >> 4 & LOW_BYTES
        };
        let (own, stays) = (*word, between(1) >> 16);
        let channel = |shift: u32, added: u32| {
            ((((own >> shift & 0xff) * stays) >> 7) + added).min(255) << shift
        };
        *word = channel(0, between(0) & 0xff)
            | channel(8, between(1) & 0xff)
            | channel(16, between(0) >> 16)
            | own & 0xff00_0000;
    }
    for (texel, word) in texels.iter_mut().zip(words) {
        let [red, green, blue, state] = word.to_le_bytes();
        *texel = Texel { colour: Colour([red, green, blue]), state };
    }
}

/// Row by row, each square's colour times its thickness, and the thickness. Empty if all is clear.
fn haze(colours: &Colours<'_>, squares: Rect) -> Vec<Value> {
    let (grid, columns, mut haze) = (colours.grid, squares.width as usize, Vec::new());
    let cells =
        Rect::new(squares.left * SIDE, squares.top * SIDE, squares.width * 4, squares.height * 4);
    // A liquid is hazy only as spray.
    let may_be_hazy =
        |it: Cell| colours.paints.is(it, HAZY) | it.is_in(LIQUIDS) & it.has(Cell::BUSY);
    grid.for_each_among(cells, may_be_hazy, |place, at| {
        let (nature, grain) = (grid.nature(at), grid.grains[at]);
        let own = nature.recipe.appearance.haze;
        if own == 0.0 || nature.cell.is_in(LIQUIDS) && grain.fall == 0 {
            return;
        }
        if haze.is_empty() {
            haze = vec![[0.0; 4]; columns * squares.height as usize];
        }
        let thickness = own * f32::from(300 - u16::from(grain.age())) / (300.0 * 6.0);
        let [red, green, blue] = colours.plain(nature, grain).0.map(f32::from);
        let sum = &mut haze[(place.y / SIDE - squares.top) as usize * columns
            + (place.x / SIDE - squares.left) as usize];
        *sum = weighted_sum([(*sum, 1.0), ([red, green, blue, 1.0], thickness)]);
    });
    let mut spare = Vec::new();
    for apart in [1, columns].into_iter().take(if haze.is_empty() { 0 } else { 2 }) {
        blur(&mut haze, &mut spare, apart);
    }
    haze
}

#[inline(always)]
fn veil(haze: Value, light: Value) -> Veil {
    if haze[3] == 0.0 && light[3] < 0.01 {
        return CLEAR;
    }
    let clearness = 1.0 / (1.0 + haze[3]);
    let [red, green, blue, _] = weighted_sum([(haze, clearness), (light, 105.0)]);
    // Adding 2^23 leaves the nearest whole number in the low bits, far more quickly than a cast.
    let whole = |part: f32| ((part + 8_388_608.0).to_bits() & 0xffff).min(255);
    let stays = 128.0 * clearness * (1.0 + 0.1 * light[3]);
    [whole(red) | whole(blue) << 16, whole(green) | whole(stays) << 16]
}

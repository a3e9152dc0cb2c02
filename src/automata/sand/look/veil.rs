//! What is laid over the grains: the haze of gases, flames and spray, and the light. Both are worked
//! out for squares of four cells, and spread smoothly over the cells between.

use super::Canvas;
use super::colours::Colours;
use super::light::{Light, Value, blur, weighed};
use crate::automata::sand::cell::Cell;
use crate::automata::sand::material::Material;
use crate::base::{Colour, Rect};

const SIDE: i64 = 4;

/// Four numbers of 16 bits: the red, green and blue to add, and the 128ths of the colour that stay.
type Veil = u64;
const CLEAR: Veil = 128 << 48;
const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;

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
    let (columns, mut lit) = (squares.width as usize, Vec::new());
    let mut veils_of = |row: usize, veils: &mut Vec<Veil>| {
        lit.clear();
        lit.extend(light.row((squares.top + row as i64) * SIDE + SIDE / 2));
        veils.clear();
        veils.extend((0..columns).map(|column| {
            let haze = haze.get(row * columns + column).copied().unwrap_or_default();
            veil(haze, light.at(&lit, (squares.left + column as i64) * SIDE + SIDE / 2))
        }));
    };
    // Counted from the middle of the first square.
    let [left, top] = [area.left - squares.left * SIDE, area.top - squares.top * SIDE]
        .map(|it| (it - SIDE / 2) as usize);
    let (mut upper, mut lower) = (Vec::new(), Vec::new());
    veils_of(top / 4, &mut lower);
    for (y, texels) in (top..).zip(canvas.texels.chunks_exact_mut(area.width as usize)) {
        if y == top || y % 4 == 0 {
            std::mem::swap(&mut upper, &mut lower);
            veils_of(y / 4 + 1, &mut lower);
        }
        let between =
            |column: usize| upper[column] * (4 - y as u64 % 4) + lower[column] * (y as u64 % 4);
        for column in left / 4..(left + texels.len()).div_ceil(4) {
            let (west, east) = (between(column), between(column + 1));
            if west == 4 * CLEAR && east == 4 * CLEAR {
                continue;
            }
            for nth in 0..4 {
                if let Some(texel) = texels.get_mut((4 * column + nth).wrapping_sub(left)) {
                    texel.colour = veiled(
                        texel.colour,
                        (west * (4 - nth as u64) + east * nth as u64) >> 4 & LOW_BYTES,
                    );
                }
            }
        }
    }
}

/// Row by row, each square's colours times their thickness, and the thickness. It is empty if all is clear.
fn haze(colours: &Colours<'_>, squares: Rect) -> Vec<Value> {
    let (board, columns, mut haze) = (colours.board, squares.width as usize, Vec::new());
    let cells =
        Rect::new(squares.left * SIDE, squares.top * SIDE, squares.width * 4, squares.height * 4);
    // A liquid is hazy only as spray.
    board.for_each_among(cells, (Material::HAZY & !Material::LIQUIDS, Cell::BUSY), |place, at| {
        let (material, grain) = (board.material(at), board.grains[at]);
        if !material.is_in(Material::HAZY) || material.is_in(Material::LIQUIDS) && grain.fall == 0 {
            return;
        }
        if haze.is_empty() {
            haze = vec![[0.0; 4]; columns * squares.height as usize];
        }
        let thickness =
            material.nature().haze * f32::from(300 - u16::from(grain.age())) / (300.0 * 6.0);
        let [red, green, blue] = colours.plain(material, grain).0.map(f32::from);
        let sum = &mut haze[(place.y / SIDE - squares.top) as usize * columns
            + (place.x / SIDE - squares.left) as usize];
        *sum = weighed([(*sum, 1.0), ([red, green, blue, 1.0], thickness)]);
    });
    let mut spare = Vec::new();
    for apart in [1, columns].into_iter().take(if haze.is_empty() { 0 } else { 2 }) {
        blur(&mut haze, &mut spare, apart);
    }
    haze
}

#[inline(always)]
fn veil(haze: Value, light: Value) -> Veil {
    if haze[3] == 0.0 && light[3] < 0.004 {
        return CLEAR;
    }
    let clearness = 1.0 / (1.0 + haze[3]);
    let [red, green, blue, _] = weighed([(haze, clearness), (light, 105.0)]);
    let parts = [red, green, blue, 128.0 * clearness * (1.0 + 0.1 * light[3])];
    parts.iter().rev().fold(0, |veil, &part| veil << 16 | u64::from(part as u8))
}

#[inline(always)]
fn veiled(Colour([red, green, blue]): Colour, veil: Veil) -> Colour {
    let own = u64::from(red) | u64::from(green) << 16 | u64::from(blue) << 32;
    let sums = ((own * (veil >> 48)) >> 7 & 0x01ff_01ff_01ff) + (veil & 0x00ff_00ff_00ff);
    let too_bright = (sums >> 8 | sums >> 9) & 0x0001_0001_0001;
    let sums = sums | (too_bright * 0xff);
    Colour([sums as u8, (sums >> 16) as u8, (sums >> 32) as u8])
}

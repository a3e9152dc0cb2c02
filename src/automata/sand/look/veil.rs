//! What is laid over the grains: the haze of gases, flames and spray, and the light. Both are worked
//! out for squares of four cells, and spread smoothly over the cells between.

use std::array::from_fn;

use super::Canvas;
use super::colours::Colours;
use super::light::{Light, Value, blur, weighed};
use crate::automata::sand::cell::Cell;
use crate::automata::sand::material::Material;
use crate::automaton::Texel;
use crate::base::{Colour, Rect};

const SIDE: i64 = 4;

/// The red, green and blue to add, and the 128ths of the colour that stay.
type Veil = [u16; 4];
const CLEAR: Veil = [0, 0, 0, 128];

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
        let (below, mut west) = (y as u16 % 4, CLEAR);
        // The first and the last square may stick out of the area.
        let (head, rest) = texels.split_at_mut((left.wrapping_neg() % 4).min(texels.len()));
        let (whole, tail) = rest.as_chunks_mut::<4>();
        let first = left.div_ceil(4);
        for column in left / 4..=first + whole.len() + usize::from(!tail.is_empty()) {
            let east: Veil =
                from_fn(|nth| upper[column][nth] * (4 - below) + lower[column][nth] * below);
            let ends = [std::mem::replace(&mut west, east), east];
            match column.checked_sub(first + 1) {
                _ if column == left / 4 || ends == [CLEAR.map(|it| 4 * it); 2] => {}
                Some(nth) if nth < whole.len() => cover(&mut whole[nth], ends),
                Some(_) => cover_some(tail, 0, ends),
                None => cover_some(head, left % 4, ends),
            }
        }
    }
}

/// Four texels from the middle of a square on, given four times its veil and that of the next.
#[inline(always)]
fn cover(texels: &mut [Texel; 4], [west, east]: [Veil; 2]) {
    // As sixteen numbers side by side, of which the states stay as they are.
    let bytes =
        texels.map(|Texel { colour: Colour([red, green, blue]), state }| [red, green, blue, state]);
    let between = |lane: usize, part: usize| {
        (west[part] * (4 - lane as u16 / 4) + east[part] * (lane as u16 / 4)) >> 4
    };
    let covered: [u8; 16] = from_fn(|lane| {
        let (stays, added) =
            if lane % 4 == 3 { (128, 0) } else { (between(lane, 3), between(lane, lane % 4)) };
        (((u16::from(bytes.as_flattened()[lane]) * stays) >> 7) + added).min(255) as u8
    });
    for (texel, &[red, green, blue, state]) in texels.iter_mut().zip(covered.as_chunks().0) {
        *texel = Texel { colour: Colour([red, green, blue]), state };
    }
}

#[inline(never)]
fn cover_some(texels: &mut [Texel], first: usize, ends: [Veil; 2]) {
    let mut four = [Texel { colour: Colour([0; 3]), state: 0 }; 4];
    four[first..][..texels.len()].copy_from_slice(texels);
    cover(&mut four, ends);
    texels.copy_from_slice(&four[first..][..texels.len()]);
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
    if haze[3] == 0.0 && light[3] < 0.01 {
        return CLEAR;
    }
    let clearness = 1.0 / (1.0 + haze[3]);
    let [red, green, blue, _] = weighed([(haze, clearness), (light, 105.0)]);
    // Adding 2^23 leaves the nearest whole number in the low bits, which is far quicker than a cast.
    let whole = |part: f32| ((part + 8_388_608.0).to_bits() as u16).min(255);
    [red, green, blue, 128.0 * clearness * (1.0 + 0.1 * light[3])].map(whole)
}

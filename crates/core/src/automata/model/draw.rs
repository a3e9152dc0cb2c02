//! A model's picture: the ground, the numbers that are shown over it, and the creatures on top.

use super::grid::{Grid, Row};
use super::interpreter::Scope;
use super::program::Shading;
use super::sprites::Looks;
use crate::base::Colour;
use crate::interface::{Blend, Info, Picture, Texel};

pub(super) const SHADES: usize = 256;

struct Painter<'a> {
    looks: Looks<'a>,
    /// The colour of each state.
    colours: Vec<Colour>,
    /// Each number that is shown, by its index, and its colours from one end to the other.
    shown: Vec<(usize, &'a Shading, Vec<Colour>)>,
}

pub(super) fn draw(scope: Scope<'_>, info: &Info, grid: &Grid, picture: &mut Picture) {
    let (program, area) = (scope.program, picture.area());
    if area.is_empty() || !grid.size.rect().encloses(area) {
        // The picture was made for another board.
        let state = |at| grid.cell_at(at).map_or(0, |cell| grid.state(program, cell));
        return picture.draw_cells(info, state);
    }
    let shown =
        program.numbers.iter().enumerate().filter_map(|(nth, it)| Some((nth, it.shown.as_ref()?)));
    let painter = Painter {
        looks: Looks::new(scope, grid),
        colours: info.states.iter().map(|state| state.colour).collect(),
        shown: shown.map(|(nth, shading)| (nth, shading, shades(&shading.colours))).collect(),
    };
    let (left, columns, shrink) = (area.left as usize, picture.columns(), picture.shrink().min(31));
    let mut line = vec![picture.texels()[0]; area.width as usize];
    let mut blends = vec![Blend::default(); columns];
    let rows = (area.top..area.bottom()).filter_map(|y| grid.row(y as isize));
    for (nth, row) in rows.enumerate() {
        painter.ground(row, left, &mut line);
        if shrink == 0 && !program.creatures.is_empty() {
            picture.beneath.extend(line.iter().map(|texel| texel.colour));
        }
        painter.looks.paint_row(row.y, left, &mut line);
        if shrink == 0 {
            picture.texels_mut()[nth * columns..][..columns].copy_from_slice(&line);
            continue;
        }
        for (x, &texel) in line.iter().enumerate() {
            // Where numbers are shown, no cell is empty.
            if texel.state > 0 || !painter.shown.is_empty() {
                blends[x >> shrink].add(texel);
            }
        }
        if (nth + 1) % (1 << shrink) == 0 || nth as u64 + 1 == area.height {
            for (column, blend) in blends.iter_mut().enumerate() {
                picture.put_blend((nth >> shrink) * columns + column, std::mem::take(blend));
            }
        }
    }
    painter.looks.add_sprites(picture);
}

pub(super) fn shades(colours: &[Colour]) -> Vec<Colour> {
    let shade = |nth: usize| {
        let place = (nth * (colours.len() - 1)) as f32 / (SHADES - 1) as f32;
        let below = place as usize;
        colours[below].towards(colours[(below + 1).min(colours.len() - 1)], place.fract())
    };
    (0..SHADES).map(shade).collect()
}

impl Painter<'_> {
    fn ground(&self, row: Row<'_>, left: usize, line: &mut [Texel]) {
        for (texel, &state) in line.iter_mut().zip(&row.ground[left..]) {
            *texel = Texel { colour: self.colours[usize::from(state)], state };
        }
        for (nth, Shading { from, to, colours, .. }, shades) in &self.shown {
            let values = &row.numbers[nth * row.ground.len() + left..];
            for (texel, value) in line.iter_mut().zip(values) {
                let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
                if let [tint] = colours[..] {
                    // Any state but the first must still show through.
                    let most = if texel.state == 0 { 1.0 } else { 0.6 };
                    texel.colour = texel.colour.towards(tint, share * most);
                } else if texel.state == 0 {
                    texel.colour = shades[(share * (SHADES - 1) as f32 + 0.5) as usize];
                }
            }
        }
    }
}

//! The light that fire, lava and sparks throw far around them, worked out for large squares.

use rayon::prelude::*;

use super::colours::Colours;
use super::paints::SHINING;
use crate::automata::sand::cell::Cell;
use crate::base::Rect;

/// Red, green and blue, and a fourth value that goes with them.
pub(super) type Value = [f32; 4];

/// The side of a square, in cells.
pub(super) const SIDE: i64 = 16;
/// Each blur spreads the light by a square.
const BLURS: i64 = 4;

#[inline(always)]
pub(super) fn weighted_sum<const N: usize>(parts: [(Value, f32); N]) -> Value {
    std::array::from_fn(|nth| {
        parts.iter().fold(0.0, |sum, (value, weight)| sum + value[nth] * weight)
    })
}

/// Each value becomes a mean of its own and those `apart` before and after it. The ends become 0.
pub(super) fn blur(values: &mut Vec<Value>, spare: &mut Vec<Value>, apart: usize) {
    spare.clear();
    spare.resize(apart, [0.0; 4]);
    let triples = values.iter().zip(&values[apart..]).zip(&values[2 * apart..]);
    spare.extend(triples.map(|((&before, &own), &after)| {
        weighted_sum([(before, 0.25), (own, 0.5), (after, 0.25)])
    }));
    spare.resize(values.len(), [0.0; 4]);
    std::mem::swap(values, spare);
}

pub(super) struct Light {
    /// The area that is lit, in squares from the board's corner.
    squares: Rect,
    /// The light in each square, column by column, from 0 to 1. The fourth value is the brightness.
    values: Vec<Value>,
    pub(super) is_dark: bool,
}

impl Light {
    /// The light at a cell is the same whatever the `area` is.
    pub(super) fn new(colours: &Colours<'_>, area: Rect, is_parallel: bool) -> Self {
        let squares = Rect::between(
            area.left / SIDE,
            area.top / SIDE,
            area.right() / SIDE + 1,
            area.bottom() / SIDE + 1,
        )
        .grown(BLURS as u64 + 3);
        let (grid, rows) = (colours.grid, squares.height as usize);
        let mut values = vec![[0.0; 4]; squares.width as usize * rows];
        let gather = |(column, values): (usize, &mut [Value])| {
            let cells = Rect::new(
                (squares.left + column as i64) * SIDE,
                squares.top * SIDE,
                SIDE as u64,
                squares.height * SIDE as u64,
            );
            grid.for_each_among(
                cells,
                |it| colours.paints.is(it, SHINING) | it.has(Cell::WARM),
                |place, at| {
                    let (nature, grain) = (grid.nature(at), grid.grains[at]);
                    let (colour, strength) = match nature.recipe.appearance.light {
                        0.0 => match colours.glow(nature, grain) {
                            Some((colour, share)) => (colour, share as f32 / 256.0),
                            None => return,
                        },
                        strength => (colours.plain(nature, grain), strength),
                    };
                    let ([red, green, blue], sum) = (
                        colour.0.map(f32::from),
                        &mut values[(place.y / SIDE - squares.top) as usize],
                    );
                    *sum = weighted_sum([
                        (*sum, 1.0),
                        ([red, green, blue, red.max(green).max(blue)], strength / 255.0),
                    ]);
                },
            );
        };
        match is_parallel {
            true => values.par_chunks_mut(rows).enumerate().for_each(gather),
            false => values.chunks_mut(rows).enumerate().for_each(gather),
        }
        let (is_dark, mut spare) = (values.iter().all(|it| it[3] == 0.0), Vec::new());
        for apart in (0..BLURS).filter(|_| !is_dark).flat_map(|_| [1, rows]) {
            blur(&mut values, &mut spare, apart);
        }
        // A lake of lava must not blind, and a candle must still show.
        const HALF_AS_BRIGHT: f32 = 45.0;
        values
            .iter_mut()
            .for_each(|it| *it = weighted_sum([(*it, 1.0 / (it[3] + HALF_AS_BRIGHT))]));
        Self { squares, values, is_dark }
    }

    /// For a row of cells, the light in each column of squares.
    pub(super) fn row(&self, y: i64) -> impl Iterator<Item = Value> {
        let from_the_first = y - SIDE / 2 - self.squares.top * SIDE;
        let (row, share) =
            ((from_the_first / SIDE) as usize, (from_the_first % SIDE) as f32 / SIDE as f32);
        let columns = self.values.chunks_exact(self.squares.height as usize);
        columns.map(move |it| weighted_sum([(it[row], 1.0 - share), (it[row + 1], share)]))
    }

    /// The light at column `x`, given the values from [`row`](Self::row).
    #[inline(always)]
    pub(super) fn at(&self, row: &[Value], x: i64) -> Value {
        let from_the_first = (x - SIDE / 2 - self.squares.left * SIDE) as usize;
        let (column, share) =
            (from_the_first / SIDE as usize, (from_the_first % SIDE as usize) as f32 / SIDE as f32);
        weighted_sum([(row[column], 1.0 - share), (row[column + 1], share)])
    }
}

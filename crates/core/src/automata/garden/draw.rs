//! The garden's picture, by species or with the predators' hunger showing.

use super::{EMPTY, Garden, PREDATOR, PREY};
use crate::base::Colour;
use crate::interface::{Picture, Texel};

/// What the colours show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colouring {
    Species,
    /// A predator goes from its own colour, when fed, to [`STARVING`] on its last turn.
    Hunger,
}

/// This red is darker than any species, so that the scale does not rest on hue alone.
pub(super) const STARVING: Colour = Colour([0xc2, 0x1f, 0x3a]);

impl Garden {
    pub(super) fn paint(&self, picture: &mut Picture) {
        let within = picture.area().intersection(self.grid.size.rect());
        if within.is_empty() || within != picture.area() {
            // The picture was made for another board.
            picture
                .draw_cells(&self.info, |at| crate::interface::CellularAutomaton::cell(self, at));
        } else if picture.shrink() == 0 {
            self.paint_cells(picture);
        } else {
            self.paint_shrunk(picture);
        }
    }

    /// The hunger from which a predator is shown as starving; 0 if hunger is not shown.
    fn worst_hunger(&self) -> u8 {
        match self.colouring {
            Colouring::Species => 0,
            Colouring::Hunger => self.predator.starve_time - 1,
        }
    }

    /// A predator's colour at each hunger up to the worst.
    fn predator_colours(&self) -> Vec<Colour> {
        let (fed, worst) = (self.info.colour(PREDATOR), self.worst_hunger());
        let share = |hunger| f32::from(hunger) / f32::from(worst.max(1));
        (0..=worst).map(|hunger| fed.towards(STARVING, share(hunger))).collect()
    }

    /// The index of the cell that lies so far into the picture.
    fn index_in(&self, picture: &Picture, x: usize, y: usize) -> usize {
        let area = picture.area();
        (area.top as usize + y) * self.width() as usize + area.left as usize + x
    }

    fn paint_cells(&self, picture: &mut Picture) {
        let plain = [EMPTY, PREY].map(|state| Texel { colour: self.info.colour(state), state });
        let predators = self.predator_colours().into_iter();
        let palette: Vec<_> = plain
            .into_iter()
            .chain(predators.map(|colour| Texel { colour, state: PREDATOR }))
            .collect();
        let (columns, worst) = (picture.columns(), self.worst_hunger());
        for y in 0..picture.rows() {
            let start = self.index_in(picture, 0, y);
            let cells = self.grid.states[start..].iter().zip(&self.grid.timers[start..]);
            let texels = &mut picture.texels_mut()[y * columns..][..columns];
            for (texel, (&state, timers)) in texels.iter_mut().zip(cells) {
                let hunger = timers.hunger.min(worst) * u8::from(state == PREDATOR);
                *texel = palette[usize::from(state) + usize::from(hunger)];
            }
        }
    }

    /// A texel gets the mean colour of its creatures, with each predator at their mean hunger.
    fn paint_shrunk(&self, picture: &mut Picture) {
        /// The columns that are summed at a time, which bounds the memory on a very wide board.
        const STRETCH: usize = 2048;
        let (width, height) = (picture.area().width as usize, picture.area().height as usize);
        let (shrink, columns) = (picture.shrink().min(31), picture.columns());
        let (prey_colour, predator_colours) = (self.info.colour(PREY), self.predator_colours());
        let mut tallies = vec![[0; 3]; columns];
        for (row, top) in (0..height).step_by(1 << shrink).enumerate() {
            tallies.fill([0; 3]);
            let rows = top..height.min(top + (1 << shrink));
            for left in (0..width).step_by(STRETCH) {
                let starts = rows.clone().map(|y| self.index_in(picture, left, y));
                let sums = self.sum_columns(starts, STRETCH.min(width - left));
                for (nth, sums) in sums.iter().enumerate() {
                    for (x, &sum) in (left..).zip(sums) {
                        tallies[x >> shrink][nth] += u64::from(sum);
                    }
                }
            }
            for (column, &[prey, predators, hunger]) in tallies.iter().enumerate() {
                let count = prey + predators;
                if count > 0 {
                    let hunger = (hunger + predators / 2).checked_div(predators).unwrap_or(0);
                    let predator_colour = predator_colours[hunger as usize];
                    let mean = Colour(std::array::from_fn(|channel| {
                        let sum = prey * u64::from(prey_colour.0[channel])
                            + predators * u64::from(predator_colour.0[channel]);
                        (sum / count) as u8
                    }));
                    let state = if predators > 0 { PREDATOR } else { PREY };
                    let texel = Texel { colour: picture.shade(mean, count as f32), state };
                    picture.texels_mut()[row * columns + column] = texel;
                }
            }
        }
    }

    /// The prey, the predators and their hunger in each column of some rows. Summing downwards
    /// first is what the compiler can turn into vector code.
    fn sum_columns(&self, starts: impl Iterator<Item = usize>, width: usize) -> [Vec<u32>; 3] {
        let [mut prey, mut predators, mut hunger] = [(); 3].map(|()| vec![0_u32; width]);
        let worst = self.worst_hunger();
        for start in starts {
            let states = &self.grid.states[start..][..width];
            for ((prey, predators), &state) in prey.iter_mut().zip(&mut predators).zip(states) {
                *prey += u32::from(state == PREY);
                *predators += u32::from(state == PREDATOR);
            }
            if worst > 0 {
                let cells = states.iter().zip(&self.grid.timers[start..]);
                for (sum, (&state, timers)) in hunger.iter_mut().zip(cells) {
                    let hunger = timers.hunger.min(worst) * u8::from(state == PREDATOR);
                    *sum = sum.saturating_add(hunger.into());
                }
            }
        }
        [prey, predators, hunger]
    }
}

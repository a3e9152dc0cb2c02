//! The colours of one frame of a GIF. A rare colour counts as much as a common one, since a few
//! green cells among many grey ones must not turn grey.

use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

pub(super) struct Palette {
    pub(super) colours: Vec<Rgb>,
    indices: FxHashMap<Rgb, u8>,
}

impl Palette {
    /// No colour has this index.
    pub(super) const TRANSPARENT: u8 = 0;

    /// Exact for up to 255 colours. More are sorted into ever larger cubes until they fit.
    pub(super) fn of(wanted: impl Iterator<Item = Rgb>) -> Self {
        let mut indices: FxHashMap<Rgb, u8> = wanted.map(|colour| (colour, 0)).collect();
        let mut distinct: Vec<_> = indices.keys().copied().collect();
        let mut side = 1;
        loop {
            let cube = |colour: &Rgb| colour.map(|channel| channel / side);
            distinct.sort_unstable_by_key(|colour| (cube(colour), *colour));
            let cubes: Vec<_> = distinct.chunk_by(|a, b| cube(a) == cube(b)).collect();
            if cubes.len() <= 255 {
                for (index, cube) in (1..=255).zip(&cubes) {
                    indices.extend(cube.iter().map(|&colour| (colour, index)));
                }
                let colours = [[0; 3]].into_iter().chain(cubes.into_iter().map(mean)).collect();
                return Self { colours, indices };
            }
            side += side / 4 + 1;
        }
    }

    pub(super) fn index_of(&self, colour: Rgb) -> u8 {
        self.indices.get(&colour).copied().unwrap_or(Self::TRANSPARENT)
    }
}

fn mean(colours: &[Rgb]) -> Rgb {
    let sum = |channel: usize| colours.iter().map(|it| usize::from(it[channel])).sum::<usize>();
    [0, 1, 2].map(|channel| (sum(channel) / colours.len()) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn few_colours_are_exact_and_many_are_near() {
        let mut random = Random::new(1);
        for (count, furthest) in [(255, 0), (5000, 45)] {
            let wanted: Vec<Rgb> =
                (0..count).map(|_| [(); 3].map(|()| random.bits() as u8)).collect();
            let palette = Palette::of(wanted.iter().copied());
            for colour in wanted {
                let (index, near) =
                    (palette.index_of(colour), |a: u8, b| a.abs_diff(b) <= furthest);
                let found = palette.colours[usize::from(index)];
                assert!(
                    index != Palette::TRANSPARENT && (0..3).all(|it| near(found[it], colour[it]))
                );
            }
        }
    }
}

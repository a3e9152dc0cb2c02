//! The colours of one frame of a GIF. A colour is weighted by the square root of its count: a wide
//! glow must not show bands, but a few green cells among many grey ones must not turn grey.

use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

pub(super) struct Palette {
    pub(super) colours: Vec<Rgb>,
    indices: FxHashMap<Rgb, u8>,
}

impl Palette {
    /// No colour has this index.
    pub(super) const TRANSPARENT: u8 = 0;

    /// A palette that is exact for up to 255 colours. With more, the group with the widest spread
    /// is split until there are 255 groups.
    pub(super) fn of(wanted: impl Iterator<Item = Rgb>) -> Self {
        let mut counts = FxHashMap::<Rgb, u32>::default();
        wanted.for_each(|colour| *counts.entry(colour).or_default() += 1);
        let mut weighed: Vec<_> =
            counts.into_iter().map(|(it, count)| (it, f64::from(count).sqrt())).collect();
        weighed.sort_unstable_by_key(|it| it.0);
        let mut groups = vec![Group::of(weighed)];
        while groups.len() < 255 {
            let splittable = (0..groups.len()).filter(|&nth| groups[nth].colours.len() > 1);
            let Some(widest) =
                splittable.max_by(|&a, &b| groups[a].spread.total_cmp(&groups[b].spread))
            else {
                break;
            };
            let Group { colours, mean, channel, .. } = groups.swap_remove(widest);
            let (lower, upper) =
                colours.into_iter().partition(|it| f64::from(it.0[channel]) < mean[channel]);
            groups.extend([lower, upper].map(Group::of));
        }
        let indices = (1..=255)
            .zip(&groups)
            .flat_map(|(index, group)| group.colours.iter().map(move |it| (it.0, index)));
        let colours = groups.iter().map(Group::colour);
        Self { colours: [[0; 3]].into_iter().chain(colours).collect(), indices: indices.collect() }
    }

    pub(super) fn index_of(&self, colour: Rgb) -> u8 {
        self.indices.get(&colour).copied().unwrap_or(Self::TRANSPARENT)
    }
}

/// Colours that share an index, each with its weight.
struct Group {
    colours: Vec<(Rgb, f64)>,
    mean: [f64; 3],
    /// The channel in which the colours differ most.
    channel: usize,
    /// The weighted sum of the squared errors in that channel.
    spread: f64,
}

impl Group {
    fn of(colours: Vec<(Rgb, f64)>) -> Self {
        let sum = |term: &dyn Fn([f64; 3]) -> f64| {
            colours.iter().map(|it| it.1 * term(it.0.map(f64::from))).sum::<f64>()
        };
        let mean = [0, 1, 2].map(|nth| sum(&|colour| colour[nth]) / sum(&|_| 1.0));
        let spreads = [0, 1, 2].map(|nth| sum(&|colour| (colour[nth] - mean[nth]).powi(2)));
        let channel = (0..3).max_by(|&a, &b| spreads[a].total_cmp(&spreads[b])).unwrap_or(0);
        Self { colours, mean, channel, spread: spreads[channel] }
    }

    /// The mean, unless one colour has most of the dots. The ground must come back exactly where a
    /// creature has passed, or a trace would stay.
    fn colour(&self) -> Rgb {
        let all: f64 = self.colours.iter().map(|it| it.1 * it.1).sum();
        let commonest = self.colours.iter().find(|it| it.1 * it.1 > all / 2.0);
        commonest.map_or(self.mean.map(|channel| channel.round() as u8), |it| it.0)
    }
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

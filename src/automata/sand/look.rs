//! The colour of each grain, and the picture of many.

use std::sync::LazyLock;

use super::Sandbox;
use super::board::Grain;
use super::material::{Look, Material};
use crate::automaton::{Blend, Picture, Texel};
use crate::base::{Colour, Point, State};

const LEVELS: usize = 64;

/// Each material's gradient.
type Palette = [[Colour; LEVELS]; Material::ALL.len()];

static PALETTE: LazyLock<Palette> = LazyLock::new(|| {
    let place = |level: usize| level as f32 / (LEVELS - 1) as f32;
    Material::ALL.map(|material| std::array::from_fn(|level| material.colour(place(level))))
});

fn colour_of(material: Material, grain: Grain, time: usize, palette: &Palette) -> Colour {
    let shade = usize::from(grain.shade);
    if let Some(Colour(channels)) = grain.tint
        && material != Material::Spout
    {
        // Gently, so that a picture stays clear.
        return Colour(
            channels.map(|channel| (usize::from(channel) * (241 + 2 * shade) / 256).min(255) as u8),
        );
    }
    let level = match material.nature().look {
        Look::Grainy => 4 * shade + 2,
        Look::Foaming => {
            let speed = grain.fall.unsigned_abs() / 2;
            shade / 2 + usize::from(speed) + usize::from(grain.drift.unsigned_abs())
        }
        Look::Glowing => (8 * shade + time).wrapping_rem(128).abs_diff(64) * 3 / 4 + shade,
        Look::Fading => usize::from(grain.age) * 7 / 32 + (shade + time / 2) * 7 % 12,
    };
    palette[material as usize][level.min(LEVELS - 1)]
}

impl Sandbox {
    pub(super) fn draw_grains(&self, picture: &mut Picture) {
        let (area, shrink, columns) = (picture.area(), picture.shrink(), picture.columns());
        let (palette, time) = (&*PALETTE, usize::from(self.generation as u16));
        let shown = area.intersection(self.board.size.rect());
        // Each grain of a row, with its column in the picture's area.
        let row = |y: i64| {
            let first = self.board.index_of(Point::new(shown.left, y));
            let cells = first.map_or(0..0, |first| first..first + shown.width as usize);
            let grains = self.board.materials[cells.clone()].iter().zip(&self.board.grains[cells]);
            (shown.left.abs_diff(area.left)..)
                .zip(grains)
                .filter(|(_, (material, _))| **material != Material::Empty)
                .map(move |(x, (&material, &grain))| {
                    (
                        x,
                        Texel {
                            colour: colour_of(material, grain, time, palette),
                            state: material as State,
                        },
                    )
                })
        };
        let mut blends = vec![Blend::default(); columns];
        for line in 0..picture.rows() {
            let top = area.top.saturating_add_unsigned((line as u64) << shrink);
            if shrink == 0 {
                let texels = &mut picture.texels_mut()[line * columns..];
                row(top).for_each(|(x, texel)| texels[x as usize] = texel);
                continue;
            }
            for y in top.max(0)..top.saturating_add(1 << shrink).min(shown.bottom()) {
                row(y).for_each(|(x, texel)| blends[(x >> shrink) as usize].add(texel));
            }
            for (column, blend) in blends.iter_mut().map(std::mem::take).enumerate() {
                picture.put_blend(line * columns + column, blend);
            }
        }
    }
}

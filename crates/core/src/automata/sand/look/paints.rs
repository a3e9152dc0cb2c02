//! Each material's colours, worked out once for its text.

use crate::automata::sand::boxed;
use crate::automata::sand::cell::{AIR, Cell, Grain, LIQUIDS};
use crate::automata::sand::material::{Look, Recipe};
use crate::automata::sand::table::Nature;
use crate::base::Colour;
use crate::interface::Texel;

pub(super) const LEVELS: usize = 64;
pub(super) type Gradient = [Colour; LEVELS];

/// A grain's colour goes by its shade alone.
pub(super) const PLAIN: u8 = 1;
/// A grain clouds what is around it, even at rest.
pub(super) const HAZY: u8 = 2;
/// A grain gives light, or may have a spark in it that does.
pub(super) const SHINING: u8 = 4;
/// A grain is drawn over several cells.
pub(super) const FIGURE: u8 = 8;

pub(in crate::automata::sand) struct Paints {
    pub(super) gradients: Box<[Gradient; 256]>,
    /// The texel for each material and shade, where the colour depends on nothing else.
    pub(super) grainy: Box<[[Texel; Grain::SHADES as usize]; 256]>,
    traits: [u8; 256],
}

pub(super) fn gradient(colour_at: impl Fn(f32) -> Colour) -> Gradient {
    std::array::from_fn(|level| colour_at(level as f32 / (LEVELS - 1) as f32))
}

impl Paints {
    pub(in crate::automata::sand) fn new(natures: &[Nature; 256]) -> Self {
        let gradients = boxed(|it| gradient(|place| natures[usize::from(it)].recipe.colour(place)));
        let grainy = boxed(|state| {
            std::array::from_fn(|shade| Texel {
                colour: gradients[usize::from(state)][4 * shade + 2],
                state,
            })
        });
        let traits = natures.each_ref().map(|nature| {
            let (Recipe { appearance, habits, .. }, cell) = (&nature.recipe, nature.cell);
            let is_grainy = appearance.look == Look::Grainy && !cell.is_in(AIR) && !habits.conducts;
            let traits = [
                (PLAIN, is_grainy),
                // A liquid is hazy only as spray.
                (HAZY, appearance.haze > 0.0 && !cell.is_in(LIQUIDS)),
                (SHINING, appearance.light > 0.0 || habits.conducts),
                (FIGURE, appearance.figure.is_some()),
            ];
            traits.into_iter().map(|(bit, holds)| bit * u8::from(holds)).sum()
        });
        Self { gradients, grainy, traits }
    }

    #[inline(always)]
    pub(super) fn is(&self, cell: Cell, wanted: u8) -> bool {
        self.traits[usize::from(cell.material())] & wanted != 0
    }
}

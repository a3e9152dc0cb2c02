//! Colours a picture by how long each texel has been as it is: the young glow, the old cool down,
//! and what has died leaves a fading trail. It goes by the pictures, so it suits every automaton.

use casimulator_core::base::{Colour, Generation, Point, Rect, State};
use casimulator_core::interface::{CellularAutomaton, Picture};

const NEWBORN: Colour = Colour([0xff, 0xf6, 0xc8]);
const ANCIENT: Colour = Colour([0x4a, 0x63, 0xd8]);
const TRAIL: Colour = Colour([0xb0, 0x4a, 0x6e]);
/// Ages are in generations, or in pictures where those are further apart.
const YOUTH: f32 = 4.0;
const OLD_AGE: f32 = 60.0;
const TRAIL_LENGTH: f32 = 24.0;

/// The largest area in which every cell's age is followed. Beyond it, only cells in view are.
const MOST_CELLS: u64 = 1 << 21;

#[derive(Clone, Default)]
pub(crate) struct Ages {
    of_cells: Option<AgeColouring>,
    /// The ages of the picture's texels, for a view that is zoomed out or a vast board.
    of_texels: Option<AgeColouring>,
}

impl Ages {
    /// Tints `picture`, and returns the ages as of now.
    pub(crate) fn tint(self, automaton: &dyn CellularAutomaton, picture: &mut Picture) -> Self {
        // On the plane, trails lie beyond the live cells.
        let area = automaton
            .area()
            .grown(TRAIL_LENGTH as u64)
            .intersection(automaton.info().extent.rect());
        let is_small = area.width.max(area.height) <= Picture::LONGEST_SIDE
            && area.width * area.height <= MOST_CELLS;
        let of_cells = is_small.then(|| {
            let mut whole = Picture::new(automaton.info(), area, 0);
            automaton.draw(&mut whole);
            AgeColouring::after(self.of_cells, whole, automaton.generation())
        });
        let of_texels = (!is_small || picture.shrink() > 0)
            .then(|| AgeColouring::after(self.of_texels, picture.clone(), automaton.generation()));
        of_texels.iter().chain(&of_cells).take(1).for_each(|ages| ages.tint(picture));
        // Ages belong to cells, which sprites would hide.
        picture.drop_sprites();
        Self { of_cells, of_texels }
    }
}

#[derive(Clone)]
struct AgeColouring {
    last: Picture,
    generation: Generation,
    ages: Vec<u8>,
}

impl AgeColouring {
    fn after(earlier: Option<Self>, picture: Picture, generation: Generation) -> Self {
        let earlier = earlier
            .filter(|it| it.generation <= generation && it.last.shrink() == picture.shrink());
        let passed = earlier.as_ref().map_or(0, |it| (generation - it.generation).min(3) as u8);
        let before = |index| earlier.as_ref()?.at(picture.area(), picture.columns(), index);
        let ages = picture.texels().iter().enumerate().map(|(index, texel)| match before(index) {
            Some((state, age)) if state == texel.state => age.saturating_add(passed),
            Some(_) if passed > 0 || texel.state != 0 => 0,
            _ if texel.state == 0 => u8::MAX,
            _ => YOUTH as u8,
        });
        Self { ages: ages.collect(), last: picture, generation }
    }

    /// The last state and the age of texel `index` in a picture of `area` at the same scale.
    fn at(&self, area: Rect, columns: usize, index: usize) -> Option<(State, u8)> {
        let along = |first: i64, nth: usize| {
            first.saturating_add_unsigned((nth as u64) << self.last.shrink())
        };
        let index = match self.last.area() == area {
            true => index,
            false => self.last.index_of(Point::new(
                along(area.left, index % columns),
                along(area.top, index / columns),
            ))?,
        };
        Some((self.last.texels()[index].state, self.ages[index]))
    }

    fn tint(&self, picture: &mut Picture) {
        let (area, columns) = (picture.area(), picture.columns());
        for (index, texel) in picture.texels_mut().iter_mut().enumerate() {
            let Some((_, age)) = self.at(area, columns, index) else { continue };
            let (age, own) = (f32::from(age), texel.colour);
            texel.colour = match texel.state {
                0 if age >= TRAIL_LENGTH => continue,
                0 => own.towards(TRAIL, 0.55 * (1.0 - age / TRAIL_LENGTH).powi(2)),
                _ if age < YOUTH => own.towards(NEWBORN, 0.8 * (1.0 - age / YOUTH)),
                _ => own.towards(ANCIENT, 0.8 * ((age - YOUTH) / OLD_AGE).min(1.0)),
            };
        }
    }
}

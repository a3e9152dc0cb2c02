//! Colours a picture by how long each texel has been as it is: the young glow, the old cool down,
//! and what has died leaves a fading trail. It goes by the pictures, so it suits every automaton.

use crate::automaton::Picture;
use crate::base::{Colour, Generation, Point, State};

const NEWBORN: Colour = Colour([0xff, 0xf6, 0xc8]);
const ANCIENT: Colour = Colour([0x4a, 0x63, 0xd8]);
const TRAIL: Colour = Colour([0xb0, 0x4a, 0x6e]);
/// In generations, or in pictures where those are further apart.
const YOUTH: f32 = 4.0;
const OLD_AGE: f32 = 60.0;
const TRAIL_LENGTH: f32 = 24.0;

pub(super) struct AgeColouring {
    last: Picture,
    generation: Generation,
    ages: Vec<u8>,
}

impl AgeColouring {
    pub(super) fn after(earlier: Option<Self>, picture: &Picture, generation: Generation) -> Self {
        let earlier = earlier
            .filter(|it| it.generation <= generation && it.last.shrink() == picture.shrink());
        let passed = earlier.as_ref().map_or(0, |it| (generation - it.generation).min(3) as u8);
        let (area, shrink, columns) = (picture.area(), picture.shrink(), picture.columns());
        let before = |index: usize| -> Option<(State, u8)> {
            let earlier = earlier.as_ref()?;
            let along =
                |first: i64, nth: usize| first.saturating_add_unsigned((nth as u64) << shrink);
            let index = match earlier.last.area() == area {
                true => index,
                false => earlier.last.index_of(Point::new(
                    along(area.left, index % columns),
                    along(area.top, index / columns),
                ))?,
            };
            Some((earlier.last.texels()[index].state, earlier.ages[index]))
        };
        let ages = picture.texels().iter().enumerate().map(|(index, texel)| match before(index) {
            Some((state, age)) if state == texel.state => age.saturating_add(passed),
            Some(_) if passed > 0 || texel.state != 0 => 0,
            _ if texel.state == 0 => u8::MAX,
            _ => YOUTH as u8,
        });
        Self { ages: ages.collect(), last: picture.clone(), generation }
    }

    pub(super) fn tint(&self, picture: &mut Picture) {
        for (texel, &age) in picture.texels_mut().iter_mut().zip(&self.ages) {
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

//! What the window is shown of a garden.

use super::*;
use crate::automata::garden::draw::STARVING;
use crate::base::Rect;
use crate::interface::Picture;

fn picture(garden: &Garden, area: Rect, shrink: u32) -> Picture {
    let mut picture = Picture::new(garden.info(), area, shrink);
    garden.draw(&mut picture);
    picture
}

#[test]
fn a_creature_tells_its_timers() {
    let mut garden = garden(AUNTS, "0", "", 1);
    let facts = |garden: &Garden, x| {
        let facts = garden.describe(Point::new(x, 0)).into_iter();
        facts.map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
    };
    garden.advance(2, Stop::NEVER).unwrap();
    assert_eq!(facts(&garden, 0), "breed clock 2 of 12, hunger 2 of 5");
    assert_eq!([facts(&garden, 1), facts(&garden, -1)], ["", ""]);
    garden.edit(Edit::Paint(&[Point::new(0, 0)], PREY)).unwrap();
    garden.step();
    assert_eq!(facts(&garden, 0), "breed clock 1 of 3");
    garden.edit(Edit::Clear).unwrap();
    assert_eq!(facts(&garden, 0), "");
}

#[test]
fn the_picture_is_the_one_drawn_cell_by_cell() {
    let mut garden = Garden::with_preset(AUNTS, 2100, 21, 0).unwrap();
    garden.randomize(2).unwrap();
    garden.advance(8, Stop::NEVER).unwrap();
    for area in [Rect::new(-5, -5, 3000, 40), Rect::new(7, 3, 33, 14), Rect::new(0, 30, 9, 9)] {
        for shrink in [0, 1, 2, 5, 12, 62] {
            let mut plain = Picture::new(garden.info(), area, shrink);
            plain.draw_cells(garden.info(), |at| CellularAutomaton::cell(&garden, at));
            assert!(picture(&garden, area, shrink).texels() == plain.texels(), "{area:?} {shrink}");
        }
    }
}

#[test]
fn by_hunger_a_predator_reddens_until_it_starves() {
    for shrink in [0, 1] {
        let mut garden = garden(AUNTS, "00/00", "colour=hunger", 1);
        let fed = garden.info.colour(PREDATOR);
        for hunger in 0..5 {
            let texel = picture(&garden, garden.area(), shrink).texels()[0];
            let expected = fed.towards(STARVING, hunger as f32 / 4.0);
            assert_eq!((texel.state, texel.colour), (PREDATOR, expected));
            if hunger == 3 {
                let mut harsher = garden.clone();
                harsher.set_spider_starve_time(2).unwrap();
                assert_eq!(picture(&harsher, garden.area(), shrink).texels()[0].colour, STARVING);
                <dyn CellularAutomaton>::set_from_text(&mut harsher, "colour", "species").unwrap();
                assert_eq!(picture(&harsher, garden.area(), shrink).texels()[0].colour, fed);
            }
            garden.step();
        }
        // The dead leave their timers behind, which must not show.
        let texel = picture(&garden, garden.area(), shrink).texels()[0];
        assert_eq!((texel.state, texel.colour), (EMPTY, garden.info.colour(EMPTY)));
    }
}

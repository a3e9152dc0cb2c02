//! The tiles of a costly rule, whose grid of patches is staggered at every other step.

use super::families::mixed_soup;
use super::*;

/// Isotropic, with B0, with no symmetry, and looked up in one word and in two.
const COSTLY: [&str; 5] = ["tlife", "B01e2-a3/S1c2k", "B2o3p/S2m34-oH", "Five", "B3/S23Super"];

fn picture_of(life: &Life, shrink: u32) -> Vec<State> {
    let mut picture = Picture::new(&life.info, life.area(), shrink);
    life.draw(&mut picture);
    picture.texels().iter().map(|it| it.state).collect()
}

#[test]
fn what_sleeps_and_wakes_in_patches_agrees_with_the_naive_version() {
    let mut random = Random::new(1);
    for name in ["tlife", "B2-a/S12", "B02-a3/S1c2k", "wireworld", "B3/S23Super"] {
        // The soups lie across the corners of tiles, and most of each falls asleep.
        let corners = [-7, 25, 58]
            .map(|at| shifted(mixed_soup(Size::square(12), &rule(name), &mut random), at));
        let start = corners.into_iter().flatten().collect();
        assert_agrees(name, Extent::Plane, &start, &[33, 1, 1, 2, 6, 30]);
    }
}

#[test]
fn either_grid_is_counted_drawn_edited_and_handed_over_alike() {
    let mut random = Random::new(2);
    for name in COSTLY {
        let start = shifted(mixed_soup(Size::new(70, 40), &rule(name), &mut random), -30);
        let [mut tiles, mut tree] =
            ["tiles", "hashlife"].map(|it| on_plane(name, &start, it, 64 * MIB));
        for (round, generations) in [1, 1, 2, 3, 2, 2, 5, 4, 1].into_iter().enumerate() {
            let stroke = Vec::from_iter((-40..50).map(|x| Point::new(x, x / 3 + round as i64)));
            for life in [&mut tiles, &mut tree] {
                life.advance(generations, Stop::NEVER).unwrap();
                life.edit(Edit::Paint(&stroke, round as State % 2)).unwrap();
            }
            let cells = live(&tree);
            assert!(live(&tiles) == cells, "{name} in round {round}");
            assert!(cells.iter().all(|(&(y, x), &state)| tiles.cell(Point::new(x, y)) == state));
            assert_eq!((tiles.area(), tiles.census()), (tree.area(), tree.census()), "{name}");
            assert!(picture_of(&tiles, 0) == picture_of(&tree, 0), "{name} in round {round}");
        }
    }
}

#[test]
fn threads_change_no_patch() {
    for name in ["tlife", "B3/S23Super"] {
        let start = soup(Size::new(900, 700), 30, &mut Random::new(3));
        let mut strips = build(
            name,
            Extent::Board(Size::square(1000), Edges::Wrap),
            &shifted(start.clone(), 50),
            InstructionSet::fastest(),
            64 * MIB,
        );
        strips.advance(37, Stop::NEVER).unwrap();
        for threads in [1, 3] {
            let mut life = on_plane(name, &start, "tiles", 64 * MIB);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| life.advance(37, Stop::NEVER)).unwrap();
            assert!(shifted(live(&life), 50) == live(&strips), "{name} on {threads} threads");
        }
    }
}

#[test]
fn patches_that_all_sleep_reach_any_generation_and_a_ship_stops_at_the_edge() {
    let blinker: Live = [(0, 0), (0, 1), (0, 2)].map(|cell| (cell, 1)).into();
    for name in ["B3/S23-q", "B3/S23Investigator"] {
        let mut life = on_plane(name, &blinker, "tiles", MIB);
        life.advance((1 << 100) + 1, Stop::NEVER).unwrap();
        assert_eq!(life.area(), Rect::new(1, -1, 1, 3), "{name}");

        let mut life = on_plane(name, &shifted(glider(), COORDINATE - 500), "tiles", MIB);
        assert_eq!(life.advance(1 << 20, Stop::NEVER), Err(limits::off_the_plane()), "{name}");
        assert_eq!(live(&life).len(), 5);
    }
}

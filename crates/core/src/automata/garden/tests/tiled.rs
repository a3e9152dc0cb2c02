//! A garden that takes its turns tile by tile.

use super::*;

#[test]
fn aunts_and_spiders_meet_the_reference_densities_in_tiles() {
    assert_reference_densities(AUNTS, Some(40), 2);
}

#[test]
fn ants_and_doodlebugs_meet_the_reference_densities_in_tiles() {
    assert_reference_densities(ANTS, Some(40), 2);
}

#[test]
fn a_crowd_does_not_drift_across_tiles() {
    assert_no_drift(Some(8));
}

/// The same step with no copies, bit sets or threads: each turn is taken on the grid itself.
fn step_plainly(garden: &mut Garden, across: u32, down: u32) {
    let (Size { width, height }, grid) = (garden.grid.size, &mut garden.grid);
    grid.events = Events::default();
    for habits in [garden.predator, garden.prey] {
        let mut tiles = Vec::new();
        for (row, column) in (0..down).flat_map(|row| (0..across).map(move |column| (row, column)))
        {
            let columns = width * column / across..width * (column + 1) / across;
            let places: Vec<_> = (height * row / down..height * (row + 1) / down)
                .flat_map(|y| columns.clone().map(move |x| (x, y)))
                .filter_map(|(x, y)| grid.place(x, y))
                .filter(|place| grid.states[place.index()] == habits.state)
                .collect();
            tiles.push((row % 2 * 2 + column % 2, places, Random::new(grid.random.bits())));
        }
        let mut colours = [0, 1, 2, 3];
        grid.random.shuffle(&mut colours);
        for colour in colours {
            for (_, places, random) in tiles.iter_mut().filter(|tile| tile.0 == colour) {
                std::mem::swap(&mut grid.random, random);
                grid.give_turns(habits, places);
                std::mem::swap(&mut grid.random, random);
            }
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_plain_result() {
    let boards = [(9, 8, Some(3), 4, 4), (131, 5, Some(70), 2, 2), (1100, 250, None, 6, 2)];
    for (width, height, tile_side, across, down) in boards {
        for (preset, threads) in [(AUNTS, 1), (AUNTS, 5), (ANTS, 2)] {
            let mut tiled = Garden::with_preset(preset, width, height, 0).unwrap();
            if let Some(side) = tile_side {
                tiled.tiles = tiles::cut(Size::new(width, height), side);
            }
            <dyn CellularAutomaton>::set_from_text(&mut tiled, preset.spec().species[1], "10%")
                .unwrap();
            tiled.randomize(4).unwrap();
            let mut plain = tiled.clone();
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            for _ in 0..14 {
                pool.install(|| tiled.step());
                step_plainly(&mut plain, across, down);
                assert!(tiled.grid.states == plain.grid.states, "{width}x{height}");
                assert_eq!(tiled.events(), plain.events());
            }
            assert!(tiled.grid.private_state() == plain.grid.private_state());
        }
    }
}

#[test]
fn only_a_large_board_is_tiled() {
    let tiles = |width, height| tiles_of(Size::new(width, height)).len();
    assert_eq!([tiles(150, 150), tiles(512, 512), tiles(1 << 20, 31)], [0; 3]);
    assert_eq!([tiles(513, 512), tiles(600, 600), tiles(4096, 4096)], [4 * 2, 4 * 4, 16 * 16]);
}

/// Saved worlds and noted seeds rely on this.
#[test]
fn a_seed_keeps_its_meaning_on_a_tiled_board() {
    let mut garden = Garden::with_preset(AUNTS, 600, 600, 0).unwrap();
    garden.randomize(1).unwrap();
    garden.advance(5, Stop::NEVER).unwrap();
    assert_eq!((garden.aunt_count(), garden.spider_count()), (166_938, 24_844));
}

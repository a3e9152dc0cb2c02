//! Painting, drawing, saving and the random start.

use casimulator::{Colour, Format, Pattern, Rect};

use super::*;
use crate::common::{project, run};

const TEAL: Colour = Colour([20, 160, 150]);

fn saved(sand: &Automaton, format: Format) -> String {
    let mut bytes = Vec::new();
    sand.to_pattern().expect("a pattern").write(&mut bytes, format).expect("its text");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn opened(setup: Setup, text: &str) -> Result<Automaton, casimulator::Error> {
    Ok(setup.open(&Pattern::read("saved", text.as_bytes())?)?.automaton)
}

#[test]
fn grains_keep_their_shades_and_tints_as_they_move() {
    let mut sand = empty(40, 40, 1);
    fill(&mut sand, 10..20, 0..20, SAND);
    sand.edit(Edit::Tint(&points(20..30, 0..20), SAND, TEAL)).unwrap();
    let colours = |sand: &Automaton| {
        let mut colours: Vec<_> = texels(sand).iter().map(|texel| texel.colour.0).collect();
        colours.sort_unstable();
        colours
    };
    let mut before = colours(&sand);
    run(&mut sand, 100);
    assert!(colours(&sand) == before);
    before.dedup();
    assert!(before.len() > 20);
    let is_teal = |&at: &Point| sand.tint(at) == Some(TEAL);
    assert_eq!(points(0..40, 20..40).into_iter().filter(is_teal).count(), 200);
}

#[test]
fn painting_changes_only_what_differs() {
    let (mut sand, floor, corner) = (empty(20, 1, 1), points(0..20, 0..1), Point::new(0, 0));
    sand.edit(Edit::Tint(&floor, SAND, TEAL)).unwrap();
    let before = texels(&sand);
    run(&mut sand, 1);
    sand.edit(Edit::Tint(&floor, SAND, TEAL)).unwrap();
    assert_eq!(texels(&sand), before);
    sand.edit(Edit::Paint(&floor, SAND)).unwrap();
    assert_eq!(sand.tint(corner), None);
    sand.edit(Edit::Tint(&floor, WATER, TEAL)).unwrap();
    assert_eq!((sand.cell(corner), sand.tint(corner)), (WATER, None));
}

#[test]
fn a_part_or_a_shrunk_picture_agrees_with_the_whole() {
    let mut sand = landscape(70, 50, 3);
    for (left, state) in [(2, FIRE), (20, SMOKE), (40, SPARK), (60, SPIDER)] {
        fill(&mut sand, left..left + 6, 8..20, state);
    }
    run(&mut sand, 5);
    let whole = texels(&sand);
    for shrink in [0, 1, 3, 40] {
        let mut picture = Picture::new(sand.info(), Rect::new(7, 11, 500, 37), shrink);
        sand.draw(&mut picture);
        let mut covered = vec![Vec::new(); picture.texels().len()];
        for at in points(7..70, 11..48) {
            let (column, row) = ((at.x - 7) >> shrink, (at.y - 11) >> shrink);
            let texel = whole[(at.y * 70 + at.x) as usize];
            assert_eq!(texel.state, sand.cell(at));
            covered[row as usize * picture.columns() + column as usize].push(texel);
        }
        for (texel, cells) in picture.texels().iter().zip(covered) {
            assert_eq!(Some(texel.state), cells.iter().map(|cell| cell.state).max());
            let sum = |nth: usize| {
                cells.iter().map(|cell| usize::from(cell.colour.0[nth])).sum::<usize>()
            };
            let mean = [0, 1, 2].map(|nth| (sum(nth) / cells.len()) as u8);
            let would_vanish = texel.state != EMPTY && mean == sand.info().states[0].colour.0;
            assert_eq!(texel.colour.0 != mean, would_vanish);
        }
    }
}

#[test]
fn a_world_file_runs_on_as_if_it_had_never_stopped() {
    let mut sand = landscape(150, 150, 2);
    sand.set_from_text("floor", "open").unwrap();
    run(&mut sand, 60);
    let text = saved(&sand, Format::World);
    let mut reopened = opened(Setup::new(), &text).unwrap();
    let mut reseeded = opened(Setup::new().seed(99), &text).unwrap();
    assert!(texels(&reseeded) == texels(&sand));
    [&mut sand, &mut reopened, &mut reseeded].into_iter().for_each(|sand| run(sand, 100));
    assert!(texels(&reopened) == texels(&sand) && texels(&reseeded) != texels(&sand));
}

#[test]
fn rle_keeps_the_floor_and_warns_only_of_what_it_loses() {
    let losses = |sand: &Automaton| Format::Rle.losses(&sand.to_pattern().unwrap());
    let mut sand = empty(3, 2, 1);
    sand.set_from_text("floor", "open").unwrap();
    fill(&mut sand, 0..3, 0..1, SAND);
    assert!(saved(&sand, Format::Rle).contains("#C set floor=open\n") && losses(&sand).is_empty());
    sand.edit(Edit::Tint(&[Point::new(0, 0)], SAND, TEAL)).unwrap();
    assert_eq!(losses(&sand), ["the grains' colours"]);
    let mut warmed = empty(3, 2, 1);
    fill(&mut warmed, 0..3, 0..1, LAVA);
    fill(&mut warmed, 0..3, 1..2, SAND);
    run(&mut warmed, 8);
    assert_eq!(losses(&warmed), ["the grains' heat"]);
}

/// These files were written by the first version, and are never to be written again.
#[test]
fn what_earlier_versions_saved_opens_whole() {
    let [rle, world] = ["rle", "casim"].map(|extension| {
        crate::common::open(project("tests/saved/sand").with_extension(extension))
    });
    for sand in [&rle, &world] {
        assert_eq!((sand.generation(), sand.parameters()[0].value.to_string()), (3, "open".into()));
        assert!((1..=GLASS).all(|state| count(sand, state) > 0));
    }
    assert_eq!(cells(&rle), cells(&world));
    let tints: Vec<_> = points(0..32, 0..12).into_iter().filter_map(|at| world.tint(at)).collect();
    assert_eq!(tints, [TEAL; 4]);
    assert_eq!(world.describe(Point::new(31, 6)), [("pours", "water".to_owned())]);
}

/// This file was written by the second version, and is never to be written again.
#[test]
fn what_the_second_version_saved_opens_whole() {
    let sand = crate::common::open(project("tests/saved/sand-2.casim"));
    let text = std::fs::read_to_string(project("tests/saved/sand-2.casim")).unwrap();
    let grains = |text: &str| opened(Setup::new(), text).unwrap().private_state();
    assert!(grains(&saved(&sand, Format::World)) == grains(&text));
    assert!((1..=ROCKET).all(|state| count(&sand, state) > 0));
    let is_warm = |&at: &Point| sand.cell(at) == METAL && !sand.describe(at).is_empty();
    assert!(points(0..128, 0..12).iter().any(is_warm));
}

#[test]
fn a_snapshot_says_how_small_it_is() {
    let bytes = landscape(300, 300, 1).snapshot().bytes();
    assert!((90_000..180_000).contains(&bytes), "{bytes}");
}

#[test]
fn a_landscape_fits_any_board_and_the_density_sets_its_ground() {
    for (width, height) in [(1, 1), (1, 40), (40, 1), (2, 3), (7, 7), (900, 12), (12, 900)] {
        let mut sand = landscape(width, height, 1);
        run(&mut sand, 20);
        assert!(sand.census().population() > 0, "{width}x{height}");
    }
    for density in [0.0, 0.3, 0.7, 1.0] {
        let sand = Setup::new().rule("sand").seed(1).density(density).random().unwrap().automaton;
        assert_eq!(sand.info().extent.size(), Some(Size::new(150, 150)));
        let share = sand.census().population() as f64 / 150.0 / 150.0;
        assert!((share - density).abs() < 0.15, "{share} for {density}");
    }
}

#[test]
fn a_matrix_gets_walls_and_other_boards_are_refused() {
    let mut sand = opened(Setup::new().rule("sand"), "2 1\n1\n0\n").unwrap();
    run(&mut sand, 5);
    assert_eq!(places(&sand, SAND), [(0, 1)]);
    assert!(Setup::new().rule("sand:P1,70000").random().is_err());
    for rule in ["sand:T20,20", "sand:P0,20", "sand:K20*,20"] {
        let error = Setup::new().rule(rule).random().err().unwrap();
        assert!(error.to_string().contains("sand needs a board with walls"), "{error}");
    }
}

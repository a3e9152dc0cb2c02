use super::*;
use crate::base::Lattice;

fn board(setup: Setup, text: &str, steps: u128) -> Pattern {
    let mut opened = setup.open(&Pattern::read("test", text.as_bytes()).unwrap()).unwrap();
    opened.automaton.advance(steps, Stop::NEVER).unwrap();
    opened.automaton.to_pattern().unwrap()
}

fn identity(text: &str, steps: u128) -> Identity {
    identified(&board(Setup::new(), text, steps), None)
}

fn census(identity: &Identity) -> String {
    identity.objects.iter().map(Tally::to_string).collect::<Vec<_>>().join(", ")
}

#[test]
fn every_named_object_is_itself_and_one_object_in_each_of_its_phases() {
    for (code, name) in names::OF_LIFE {
        for steps in 0..if code.starts_with("xs") { 1 } else { 15 } {
            let identity = identity(code, steps);
            assert_eq!(identity.apgcode.as_deref(), Some(code), "{name}");
            assert_eq!(census(&identity), format!("1 {name}"), "at {steps}");
        }
    }
}

#[test]
fn the_r_pentomino_leaves_its_known_census() {
    let identity = identity("b2o$2o$bo!", 1103);
    assert_eq!(identity.kind(), "unknown");
    assert_eq!(
        census(&identity),
        "8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship"
    );
}

#[test]
fn near_neighbours_are_separate_unless_they_need_each_other() {
    assert_eq!(census(&identity("2ob2o$2ob2o!", 0)), "2 blocks");
    assert_eq!(census(&identity("3o$bo!", 20)), "4 blinkers");
    let block_on_table = identity("2o$2o2$4o$o2bo!", 0);
    assert_eq!(
        census(&block_on_table),
        format!("1 of {}", block_on_table.apgcode.as_ref().unwrap())
    );
    let shuttle = identity("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", 30);
    assert_eq!((shuttle.cycle.unwrap().period, shuttle.objects.len()), (30, 1));
    assert_eq!(census(&identity("b2o$2o$bo!", 0)), "1 unsettled clump");
}

#[test]
fn a_glider_is_a_glider_wherever_it_lies_on_a_torus_or_a_tube() {
    for (rule, steps) in ["B3/S23:T12,11", "B3/S23:T0,10"]
        .into_iter()
        .flat_map(|rule| (0..48).map(move |steps| (rule, steps)))
    {
        let board = board(Setup::new().rule(rule), "bo$2bo$3o!", steps);
        let identity = identified(&board, None);
        assert_eq!(
            identity.cycle,
            Some(Cycle { period: 4, displacement: Point::new(1, 1), lattice: Lattice::Square })
        );
        assert_eq!(census(&identity), "1 glider");
    }
}

#[test]
fn what_lasts_only_on_its_own_board_has_a_period_and_no_apgcode() {
    let stripes = identity("x = 6, y = 4, rule = B3/S23:T6,4\n6o2$6o!", 0);
    assert_eq!((stripes.kind(), stripes.apgcode), ("still life", None));
}

#[test]
fn a_selection_is_looked_at_alone() {
    let board = board(Setup::new(), "3o7b2o$10b2o!", 0);
    let kind = |left| identified(&board, Some(Rect::new(left, 0, 5, 5))).kind();
    assert_eq!([0, 4, 9].map(kind), ["oscillator", "empty", "still life"]);
}

#[test]
fn other_rules_get_kinds_and_no_names_of_life() {
    assert_eq!(census(&identity("x = 2, y = 2, rule = B36/S23\n2o$2o!", 0)), "1 of xs4_33");
    let ship = identity("x = 2, y = 2, rule = /2/3\n2A$2B!", 0);
    assert_eq!(ship.cycle.unwrap().speed().unwrap(), "c orthogonal");
    assert_eq!(census(&ship), "1 spaceship");
    assert_eq!(identity("x = 2, y = 1, rule = garden:T9,9\nAB!", 0), Identity::default());
}

#[test]
fn speeds_are_spelled_as_the_field_does() {
    let speed = |x, y, period| {
        Cycle { period, displacement: Point::new(x, y), lattice: Lattice::Square }.speed()
    };
    assert_eq!(speed(0, 0, 2), None);
    assert_eq!(
        [speed(-1, 1, 4), speed(2, 0, 4), speed(0, -2, 5), speed(1, -2, 6)].map(Option::unwrap),
        ["c/4 diagonal", "c/2 orthogonal", "2c/5 orthogonal", "(2,1)c/6"]
    );
}

#[test]
fn what_only_seems_to_repeat_at_first_is_not_identified() {
    // There is too little room for a pentadecathlon, which shows only late in its period.
    for rule in ["B3/S23:P14,14", "B3/S23:T16,16"] {
        let cramped = board(Setup::new().rule(rule), "xp15_4r4z4r4", 0);
        let identity = identified(&cramped, None);
        assert_eq!(
            (identity.cycle, census(&identity).as_str()),
            (None, "1 unsettled clump"),
            "{rule}"
        );
    }
    assert_eq!(identity("x = 2, y = 2, rule = B0123/S\n2o$2o!", 0).kind(), "unknown");
    let far_apart =
        "#CXRLE Pos=-4000000000000000000,0\n2o8000000000000000000b2o$2o8000000000000000000b2o!";
    assert_eq!(
        (identity(far_apart, 0).apgcode, census(&identity(far_apart, 0)).as_str()),
        (None, "2 blocks")
    );
}

fn identified(board: &Pattern, within: Option<Rect>) -> Identity {
    let automaton = Setup::new().open(board).unwrap().automaton;
    identify(&*automaton, within, Depth::Brief, &Setup::new(), &Progress::default()).unwrap()
}

#[test]
fn on_hexagons_and_triangles_an_object_has_one_code_however_it_is_turned() {
    for (rule, cells, period, speed) in [
        ("B/S1H", "2o!", 1, None),
        ("B456/S34L", "bo3bo$bo4bo$b2o4bo$2bo5bo$2bo5bo$3b2ob2o!", 12, Some("c/6 orthogonal")),
    ] {
        let text = format!("x = 9, y = 9, rule = {rule}\n{cells}");
        let pattern = Pattern::read("object", text.as_bytes()).unwrap();
        let lattice = Setup::new().open(&pattern).unwrap().automaton.info().lattice;
        let identities: Vec<_> = lattice
            .symmetries()
            .map(|image| {
                let cells = scratch_board::cells_of(&pattern, Rect::PLANE).unwrap().into_iter();
                let mut cells: Vec<_> = cells.map(|(at, state)| (image(at), state)).collect();
                cells.sort_unstable_by_key(|(at, _)| at.in_reading_order());
                let turned = Pattern {
                    cells: Cells::of_list(cells.into_iter()).unwrap(),
                    ..pattern.clone()
                };
                let board = Setup::new().open(&turned).unwrap().automaton;
                let Identity { cycle, apgcode, objects, .. } =
                    identify(&*board, None, Depth::Brief, &Setup::new(), &Progress::default())
                        .unwrap();
                (cycle.unwrap().period, cycle.unwrap().speed(), apgcode.unwrap(), objects.len())
            })
            .collect();
        assert!(identities.iter().all(|it| *it == identities[0]), "{identities:?}");
        assert_eq!(
            (identities[0].0, identities[0].1.as_deref(), identities[0].3),
            (period, speed, 1)
        );
    }
}

fn in_full(board: &Pattern) -> Identity {
    let automaton = Setup::new().open(board).unwrap().automaton;
    identify(&*automaton, None, Depth::Full, &Setup::new(), &Progress::default()).unwrap()
}

fn from_the_library(name: &str) -> Pattern {
    Pattern::load(format!("{}/../../patterns/{name}.rle", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_profile_has_the_figures_that_are_quoted() {
    let profile = |name| in_full(&from_the_library(name)).profile.unwrap();
    let figures = |it: Profile| {
        format!(
            "{:.1} {:.2?} {} {:?} {:?}",
            it.heat, it.volatility, it.modulus, it.size, it.population
        )
    };
    assert_eq!(figures(profile("oscillators/pulsar")), "42.7 Some(0.73) 3 (15, 15) 48..=72");
    assert_eq!(figures(profile("oscillators/blinker")), "4.0 Some(0.80) 1 (3, 3) 3..=3");
    assert_eq!(figures(profile("spaceships/glider")), "4.0 None 2 (3, 3) 5..=5");
    assert_eq!(
        Vec::from_iter(profile("oscillators/blinker").periods.iter().map(|it| it.1)),
        [2, 2, 1, 2, 2]
    );
}

#[test]
fn each_fate_is_found_with_its_period_or_its_lifespan() {
    for (name, fate) in [
        ("methuselahs/r-pentomino", "settles 1103"),
        ("methuselahs/acorn", "settles 5206"),
        ("methuselahs/diehard", "dies 130"),
        ("guns/gosper-glider-gun", "gun 30"),
        ("guns/simkin-glider-gun", "gun 120"),
        ("puffers/first-puffer", "puffer 128"),
        ("puffers/space-rake", "puffer 20"),
        ("puffers/block-laying-switch-engine", "puffer 288"),
    ] {
        let found = in_full(&from_the_library(name)).fate.unwrap();
        let number = match found {
            Fate::Grows(ref engine) => engine.period.into(),
            Fate::Settles(generation, _) | Fate::Dies(generation) => generation,
        };
        assert_eq!(format!("{} {number}", found.word()), fate, "{name}");
    }
    // The glider is on its way for a long time before it meets the block.
    assert_eq!(
        in_full(&board(Setup::new(), "bo$2bo$3o200$202b2o$202b2o!", 0))
            .fate
            .unwrap()
            .lifespan()
            .map(|it| it > 790),
        Some(true)
    );
    let on_a_torus = board(Setup::new().rule("B3/S23:T30,30"), "3o$bo!", 0);
    assert_eq!(in_full(&on_a_torus).fate, Some(Fate::Settles(9, 2)));
}

#[test]
fn a_gun_is_one_object_among_its_gliders_and_markings_are_seen_through() {
    for rule in ["B3/S23", "LifeHistory", "LifeSuper"] {
        let mut gun = Setup::new()
            .rule(rule)
            .open(&from_the_library("guns/gosper-glider-gun"))
            .unwrap()
            .automaton;
        gun.advance(300, Stop::NEVER).unwrap();
        let identity = in_full(&gun.to_pattern().unwrap());
        assert_eq!(
            (identity.name, &*census(&identity)),
            (Some("Gosper glider gun"), "10 gliders, 1 Gosper glider gun")
        );
    }
}

#[test]
fn a_gun_with_an_eater_has_its_period_and_nothing_unsettled_in_any_phase() {
    let gun = from_the_library("guns/gosper-glider-gun");
    let part =
        |cells: &str, x, y| Pattern::read("", cells.as_bytes()).unwrap().cells.moved(x, y).unwrap();
    let corner = gun.cells.bounding_box();
    let eater = part("2o$obo$2bo$2b2o!", i128::from(corner.left) + 47, i128::from(corner.top) + 33);
    // The glider flies off, so the pattern as a whole never comes back.
    let cells = gun.cells.under(&eater).unwrap().under(&part("3o$o$bo!", -900, -900)).unwrap();
    let mut board = Setup::new().open(&Pattern { cells, ..gun }).unwrap().automaton;
    board.advance(240, Stop::NEVER).unwrap();
    for _ in 0..10 {
        board.advance(3, Stop::NEVER).unwrap();
        let identity = in_full(&board.to_pattern().unwrap());
        assert_eq!(identity.fate, Some(Fate::Settles(board.generation(), 30)));
        assert!(!census(&identity).contains("unsettled"), "{}", census(&identity));
    }
}

#[test]
fn guns_that_stand_close_count_apart() {
    let census = census(&in_full(&from_the_library("welcome")));
    assert_eq!(census, "12 gliders, 4 Gosper glider guns, 4 eaters, 1 pulsar");
}

#[test]
fn a_gun_that_a_glider_is_heading_for_is_followed_until_it_is_hit() {
    let gun = from_the_library("guns/gosper-glider-gun");
    let glider = Pattern::read("", &b"bo$2bo$3o!"[..]).unwrap().cells.moved(-400, -400).unwrap();
    let fate = in_full(&Pattern { cells: gun.cells.under(&glider).unwrap(), ..gun }).fate;
    assert!(matches!(fate, Some(Fate::Settles(1500.., _))), "{fate:?}");
}

#[test]
fn all_that_the_library_holds_has_its_name() {
    use rayon::prelude::*;
    let shelves = [
        "still-lifes",
        "eaters",
        "oscillators",
        "spaceships",
        "guns",
        "puffers",
        "methuselahs",
        "other-rules",
    ];
    let shelves = shelves.map(|it| {
        std::fs::read_dir(format!("{}/../../patterns/{it}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    });
    let files: Vec<_> = shelves.into_iter().flatten().map(|it| it.unwrap().path()).collect();
    let missing = |file: &std::path::PathBuf| {
        let pattern = Pattern::load(file).unwrap();
        let is_of_life = pattern.rule.as_deref() == Some("B3/S23");
        // Some of the other rules' patterns are scenes, and not objects.
        let is_an_object = is_of_life
            || pattern.population() < 100 && identified(&pattern, None).apgcode.is_some();
        let identity = is_an_object.then(|| in_full(&pattern)).filter(|it| it.name.is_none())?;
        Some(format!(
            "{}\t{}\t{}\n",
            pattern.rule.as_ref()?,
            identity.code.unwrap_or_default(),
            pattern.notes.name
        ))
    };
    let lines: String = files.par_iter().filter_map(missing).collect();
    assert!(lines.is_empty(), "assets/object-names.tsv lacks:\n{lines}");
}

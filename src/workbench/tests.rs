use std::path::{Path, PathBuf};

use super::*;
use crate::{Census, Edges, Extent};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

fn load(path: PathBuf) -> Command {
    Command::Open(Some(path), None)
}

fn switch_to(nth: usize) -> Command {
    Command::Switch(KindId::all().nth(nth).unwrap())
}

fn click(x: i64, y: i64) -> Command {
    Command::BeginStroke(BoardId::default(), Point::new(x, y), Ink::Next)
}

fn after(commands: impl IntoIterator<Item = Command>) -> Workbench {
    let mut bench = Workbench::new(&crate::Setup::new()).unwrap();
    bench.all(commands);
    bench
}

impl Workbench {
    #[track_caller]
    fn all(&mut self, commands: impl IntoIterator<Item = Command>) {
        for mut command in commands {
            if let Command::BeginStroke(board, ..) = &mut command {
                *board = self.board.id;
            }
            self.try_to_apply(command).unwrap();
            while matches!(self.activity, Activity::Seeking { .. }) {
                self.work(Duration::from_millis(5));
            }
        }
    }

    fn state(&self) -> (Generation, Census, Vec<State>) {
        let cells = self.frame().picture.texels().iter().map(|texel| texel.state).collect();
        (self.board.automaton.generation(), self.board.automaton.census(), cells)
    }

    fn population(&self) -> u128 {
        self.board.automaton.census().population()
    }
}

#[test]
fn reset_leads_to_the_file_even_after_edits_clear_and_randomize() {
    let mut bench = after([load(sample("glider.txt"))]);
    let loaded = bench.state();
    for detour in [Command::Step, click(0, 0), Command::Clear, Command::Randomize(None)] {
        bench.all([detour, Command::Step]);
        assert_ne!(bench.state(), loaded);
        bench.all([Command::Reset]);
        assert_eq!(bench.state(), loaded);
    }
}

#[test]
fn with_no_file_reset_leads_to_the_board_as_it_last_stood_at_generation_0() {
    let mut bench =
        after([load(sample("glider.txt")), Command::NewBoard(Some(Size::square(40))), click(1, 1)]);
    let drawn = bench.state();
    bench.all([Command::Step, click(5, 5), Command::Reset]);
    assert_eq!((bench.state(), bench.frame().file), (drawn, None));
    bench.all([click(2, 2), Command::Reset]);
    assert_eq!(bench.population(), 2);
    bench.all([Command::Step, Command::Clear, Command::Reset]);
    assert_eq!(bench.population(), 0);
}

#[test]
fn reset_brings_back_timers_and_the_random_stream_but_not_the_parameters() {
    let mut bench = after([switch_to(1), Command::GoTo(20)]);
    let first_run = bench.state();
    bench.all([Command::SetCount(2, 0), Command::Reset, Command::GoTo(20)]);
    assert_eq!(bench.state(), first_run);
    bench.all([
        Command::SetParameter("spider-starve", "1".into()),
        Command::Reset,
        Command::GoTo(20),
    ]);
    assert_eq!(bench.frame().parameters[2].value.to_string(), "1");
    assert_ne!(bench.state(), first_run);
}

#[test]
fn a_seed_brings_its_board_back() {
    let mut bench = after([Command::Randomize(None)]);
    let (board, seed) = (bench.state(), bench.frame().seed);
    bench.all([Command::Step, Command::Randomize(seed)]);
    assert_eq!(bench.state(), board);
}

#[test]
fn each_automaton_keeps_its_board() {
    let mut bench = after([Command::Step]);
    let life = bench.state();
    bench.all([switch_to(1), Command::Step]);
    let garden = bench.state();
    assert!(garden.1.count(1) > 0 && garden.1.count(2) > 0);
    bench.all([switch_to(2), switch_to(0), switch_to(0)]);
    assert_eq!(bench.state(), life);
    bench.all([switch_to(1)]);
    assert_eq!(bench.state(), garden);
}

#[test]
fn a_new_board_keeps_the_rule_and_its_parameters() {
    let size = Size::square(40);
    let bench =
        after([Command::SetParameter("rule", "highlife".into()), Command::NewBoard(Some(size))]);
    assert_eq!((bench.frame().info.rule.as_str(), bench.population()), ("B36/S23", 0));
    let frame = after([
        switch_to(2),
        Command::SetParameter("ant-breed", "7".into()),
        Command::NewBoard(Some(size)),
    ])
    .frame();
    assert_eq!(
        (frame.info.extent, frame.parameters[0].value.to_string()),
        (Extent::Board(size, Edges::Walls), "7".into())
    );
}

#[test]
fn a_matrix_with_higher_numbers_opens_under_the_selected_rule_if_it_can() {
    assert_eq!(after([load(sample("full-garden.txt"))]).frame().info.rule, "garden");
    assert_eq!(
        after([switch_to(2), load(sample("full-garden.txt"))]).frame().info.rule,
        "doodlebugs"
    );
    assert_eq!(after([switch_to(2), load(sample("glider.txt"))]).frame().info.rule, "B3/S23");
}

#[test]
fn a_bad_file_changes_nothing() {
    let mut bench = after([Command::Step]);
    let before = bench.state();
    bench.apply(load(sample("short-row.txt")));
    let message = "short-row.txt, line 5: this row has 9 cells, but the header says 10";
    assert_eq!(
        (bench.take_reports(), bench.state()),
        (vec![Report::Error(message.into())], before)
    );
}

#[test]
fn a_click_sets_the_opposite_of_what_was_seen() {
    let mut bench = after([Command::Clear]);
    // The cell was seen dead, and came alive before the click arrived.
    bench.all([
        click(3, 3),
        Command::BeginStroke(BoardId::default(), Point::new(3, 3), Ink::After(0)),
    ]);
    assert_eq!(bench.population(), 1);
}

#[test]
fn a_stroke_has_no_gaps_and_does_not_erase_itself() {
    let corners =
        [(20, 10), (15, 5), (15, 15)].map(|(x, y)| Command::ExtendStroke(Point::new(x, y)));
    let bench = after([Command::Clear, click(10, 10)].into_iter().chain(corners));
    assert_eq!(bench.population(), 11 + 5 + 9);
    assert_eq!(bench.board.automaton.cell(Point::new(15, 10)), 1);
}

#[test]
fn the_plot_has_every_generation_of_a_garden() {
    let mut bench = after([switch_to(1), Command::GoTo(100)]);
    assert_eq!(
        (bench.frame().history.span(), bench.frame().history.counts()[1].len()),
        (Some((0, 100)), 101)
    );
    bench.all([Command::GoTo(300)]);
    assert_eq!(bench.frame().history.span(), Some((61, 300)));
    bench.all([Command::Clear]);
    assert_eq!(bench.frame().history.span(), Some((0, 0)));
}

#[test]
fn nothing_is_due_while_paused() {
    for pausing in [Command::Pause, Command::Step, Command::Reset, load(sample("glider.txt"))] {
        let mut bench = after([Command::Run]);
        assert!(bench.work(Duration::ZERO));
        bench.all([pausing]);
        assert_eq!((bench.wait(Instant::now()), bench.work(Duration::ZERO)), (None, false));
    }
}

#[test]
fn a_save_asks_before_it_replaces_or_loses_anything() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = after([switch_to(1)]);
    let mut save = |name: &str, consent| {
        bench.all([Command::Save(folder.path().join(name), consent)]);
        matches!(bench.take_reports()[..], [Report::Note(_)])
    };
    assert!(
        !save("garden.cells", Consent::ToReplace) && !folder.path().join("garden.cells").exists()
    );
    assert!(
        save("garden.cells", Consent::ToEverything) && folder.path().join("garden.cells").exists()
    );
    assert!(save("garden", Consent::None) && folder.path().join("garden.rle").exists());
    assert!(!save("garden.rle", Consent::None) && !save("garden", Consent::ToReplace));
    assert!(save("garden.rle", Consent::ToReplace));
    bench.apply(Command::Save(folder.path().join("garden.png"), Consent::None));
    assert!(
        matches!(&bench.take_reports()[..], [Report::Error(error)] if error.contains("end it with .rle"))
    );
}

#[test]
fn a_click_meant_for_the_old_board_does_not_land_on_the_new_one() {
    let mut bench = after([]);
    let old = bench.board.id;
    bench.all([load(sample("glider.txt"))]);
    bench.apply(Command::BeginStroke(old, Point::new(0, 0), Ink::Next));
    bench.apply(Command::ExtendStroke(Point::new(5, 0)));
    assert_eq!(bench.population(), 5);
}

#[test]
fn a_rule_file_beside_a_pattern_still_serves_a_new_board() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("Still.rule"),
        "@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none",
    )
    .unwrap();
    std::fs::write(folder.path().join("one.rle"), "x = 1, y = 1, rule = Still\nD!").unwrap();
    let frame =
        after([load(folder.path().join("one.rle")), Command::NewBoard(Some(Size::square(40)))])
            .frame();
    assert_eq!((frame.info.rule.as_str(), frame.info.states.len()), ("Still", 5));
}

#[test]
fn no_sequence_of_commands_panics() {
    const BOUNDS: [&str; 8] =
        ["", "", ":T0,160", ":P160,0", ":K160*,161", ":S160", ":T0,0", ":P1,1"];
    let mut random = crate::random::Random::new(1);
    let rules: Vec<_> = crate::rule_names().chain(["B026/S1"]).collect();
    let (mut bench, mut refusals) = (after([]), 0);
    for _ in 0..2500 {
        let reach = 1 << [3, 7, 7, 10, 40, 62][random.below(6)];
        let [x, y] = [(); 2].map(|()| random.below(2 * reach) as i64 - reach as i64);
        let shrink = random.below(reach.ilog2() as usize) as u32;
        let command = match random.below(14) {
            0 => Command::SetParameter(
                "rule",
                format!(
                    "{}{}",
                    rules[random.below(rules.len())],
                    BOUNDS[random.below(BOUNDS.len())]
                ),
            ),
            1 => Command::NewBoard(
                [None, Some(Size::square(1)), Some(Size::new(70, 9))][random.below(3)],
            ),
            2 => switch_to(random.below(6).saturating_sub(3)),
            3 => Command::Randomize(Some(random.bits())),
            4 => Command::Reset,
            5 => Command::Clear,
            6 | 7 => Command::BeginStroke(
                bench.board.id,
                Point::new(x, y),
                Ink::Chosen(random.below(4) as State),
            ),
            8 => Command::ExtendStroke(Point::new(x, y)),
            9 => Command::SetCount(random.below(3) as State, x.unsigned_abs()),
            10 | 11 => Command::Step,
            _ => Command::Look(View {
                board: bench.board.id,
                area: Some(Rect::new(x, y % 50, 40 << shrink.min(55), 40 << shrink.min(55))),
                shrink,
                canvas: Size::square(40),
            }),
        };
        bench.apply(command);
        refusals += bench.take_reports().len();
        let frame = bench.frame();
        assert_eq!(
            frame.series.iter().map(|series| series.count).sum::<u128>(),
            bench.population()
        );
    }
    assert!((50..1000).contains(&refusals), "{refusals}");
}

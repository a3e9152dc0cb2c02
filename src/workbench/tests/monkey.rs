//! Random commands.

use super::launches::launch;
use super::*;
use crate::automaton::{Kind, Series};
use crate::base::random::Random;
use crate::base::{Orientation, Rect, State};
use crate::catalog::models::TEMPLATE;

const BOUNDS: [&str; 8] = ["", "", ":T0,160", ":P160,0", ":K160*,161", ":S160", ":T0,0", ":P1,1"];

/// `reaches` are the powers of two within which places are chosen.
fn any_command(random: &mut Random, bench: &Workbench, reaches: &[u32]) -> Command {
    let reach = 1_usize << reaches[random.below(reaches.len())];
    let [x, y, other_x, other_y] =
        [(); 4].map(|()| (random.below(reach) as i64) - reach as i64 / 4);
    let (at, other) = (Point::new(x, y), Point::new(other_x, other_y));
    let area = Rect::around([at, other]);
    let ink = Ink::Chosen(random.below(4) as State);
    let brush = Brush { ink, width: 1 + random.below(7) as u32, tint: Tint::Rainbow };
    let shrink = random.below(reach.ilog2() as usize) as u32;
    let rules: Vec<_> = crate::catalog::rule_names().chain(["B026/S1"]).collect();
    match random.below(35) {
        0 => {
            let rule = format!(
                "{}{}",
                rules[random.below(rules.len())],
                BOUNDS[random.below(BOUNDS.len())]
            );
            set("rule", rule)
        }
        1 => Command::NewBoard(
            [None, Some(Size::square(1)), Some(Size::new(70, 9))][random.below(3)],
        ),
        2 => switch_to(random.below(registry().kinds().count() + 3).saturating_sub(3)),
        3 => Command::Randomize(None),
        4 => Command::Reset,
        5 => Command::Clear,
        6 => load(sample(["glider.txt", "full-garden.txt", "short-row.txt"][random.below(3)])),
        7 | 8 => edit(Editing::BeginStroke(at, brush)),
        9 => edit(Editing::ExtendStroke(at)),
        10 => edit(Editing::Line(at, other, brush)),
        11 => edit(Editing::Rectangle(at, other, brush)),
        12 => edit(Editing::Fill(at, brush)),
        13 => edit(Editing::Erase(area)),
        14 => edit(Editing::Scatter(area, 0.3, Symmetry::ALL[random.below(6)].0, brush)),
        15 => {
            let mode = [Mode::Or, Mode::Copy, Mode::Xor, Mode::And][random.below(4)];
            let mut moved = Placing { middle: at, mode, ..Placing::of(Source::Board(area)) };
            moved.shaping.turns.push(Orientation::ALL[random.below(8)]);
            edit(Editing::PutDown(moved))
        }
        16 => edit(Editing::PutDown(Placing {
            middle: at,
            ..Placing::of(Source::Clip(Clip::read("xq4_153").unwrap().into()))
        })),
        17 => Command::SetCount(random.below(3) as State, x.unsigned_abs()),
        18 => set("aunt-breed", random.below(5)),
        19 | 20 => Command::Step,
        21 => Command::StepBack,
        22 => Command::GoTo(
            bench.document().board.automaton.generation().saturating_sub(5)
                + random.below(9) as u128,
        ),
        23 => Command::Undo,
        24 => Command::Redo,
        25 => Command::ColourByAge(random.below(2) == 0),
        26 | 27 => Command::Run,
        28 => Command::Pause,
        30 => {
            if random.below(2) == 0 {
                Command::NewModel
            } else {
                Command::OpenAsAModel
            }
        }
        31 => Command::RestartModel,
        32 | 33 => super::texts::typed(
            [
                TEMPLATE,
                "size 9\nnumber u = x\nu becomes mean(u)",
                "size 30\nstate a\nstate b start 30%\na becomes b if count(b) = 2\nb becomes a",
                "state a\nstate b\ncreature c start 1\n  jump",
                "state a\na becomes",
            ][random.below(5)],
        ),
        29 => Command::UseRule(rules[random.below(rules.len())].into(), None),
        _ => Command::SetView(View {
            board: bench.document().board.about.id,
            area: Some(Rect::new(x, y % 50, 40 << shrink.min(55), 40 << shrink.min(55))),
            shrink,
            canvas: Size::square(40),
            pointer: Some(at),
        }),
    }
}

/// Runs, saves and relaunches between the commands. Returns what was seen after each.
fn monkey(seed: u64, commands: usize) -> Vec<(bool, Generation, Census, Option<u64>)> {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(seed));
    let (mut bench, mut trace) = (launch(folder.path()), Vec::new());
    for nth in 0..commands {
        let command = any_command(&mut random, &bench, &[3, 7, 7, 8, 40, 62]);
        let is_refused = bench
            .finish(command)
            .inspect_err(|error| assert!(!error.contains("fault in"), "seed {seed}: {error}"))
            .is_err();
        bench.tick();
        let frame = bench.now();
        assert_eq!(frame.series, Series::of(&*bench.document().board.automaton));
        trace.push((
            is_refused,
            frame.generation,
            bench.document().board.automaton.census(),
            frame.seed,
        ));
        if nth % 40 % 7 == 3 {
            let any = bench.documents[random.below(bench.documents.len())].id;
            let requests = [
                TabRequest::New,
                TabRequest::Duplicate,
                TabRequest::Show(any),
                TabRequest::Close(any),
                TabRequest::Close(bench.shown),
                TabRequest::Reopen,
                TabRequest::Beside(Some(any)),
                TabRequest::InStep(false),
            ];
            bench.tab(requests[random.below(requests.len())]);
        } else if nth % 40 == 19 {
            let (path, saved) = (folder.path().join("saved.casim"), bench.world());
            bench.save(path.clone(), Consent::ToEverything);
            bench.all([load(path)]);
            assert_eq!(bench.world(), saved, "seed {seed}, command {nth}");
        } else if nth % 40 == 39 {
            let left = bench.quit();
            bench = launch(folder.path());
            assert_eq!(
                (bench.world(), bench.take_reports()),
                (left, Vec::new()),
                "seed {seed}, command {nth}"
            );
        }
    }
    trace
}

#[test]
fn no_sequence_of_commands_panics_or_loses_a_board_and_each_replays_from_its_seed() {
    let trace = monkey(1, 1200);
    let refusals = trace.iter().filter(|seen| seen.0).count();
    assert!((50..1000).contains(&refusals), "{refusals}");
    assert_eq!(monkey(1, 200), trace[..200]);
}

#[test]
fn any_sequence_of_commands_is_undone_back_to_the_start_and_redone_to_its_end() {
    for seed in 0..25 {
        let (mut random, mut bench) = (Random::new(seed), after([]));
        let start = bench.world();
        for _ in 0..40 {
            let (before, command) = (bench.world(), any_command(&mut random, &bench, &[3, 6]));
            // A model with an unsaved text would have the next one open in a tab of its own.
            let is_for_a_tab = matches!(command, Command::NewModel | Command::OpenAsAModel)
                && bench.document().has_unsaved_text(Kind::MODELS);
            if !is_for_a_tab && bench.finish(command).is_err() {
                assert_eq!(bench.world(), before, "seed {seed}");
            }
        }
        let (end, mut steps) = (bench.world(), 0);
        while bench.now().undo.is_some() {
            bench.all([Command::Undo]);
            steps += 1;
        }
        assert_eq!((bench.world(), bench.document().parked.len()), (start, 0), "seed {seed}");
        bench.all((0..steps).map(|_| Command::Redo));
        assert_eq!(bench.world(), end, "seed {seed}");
    }
}

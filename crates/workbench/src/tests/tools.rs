//! The tools, the selection and the clipboard.

use super::*;
use casimulator_core::base::{Orientation, Rect, State};

const LIVE: Brush = Brush { ink: Ink::Chosen(1), width: 1, tint: Tint::Own };

/// Rows are separated by `/`.
#[track_caller]
fn assert_draws(edits: impl IntoIterator<Item = Editing>, expected: &str) {
    let mut bench = after([BoardCommand::Resize(Some(Size::new(6, 4))).into()]);
    bench.all(edits.into_iter().map(edit));
    let row = |y| {
        (0..6)
            .map(|x| {
                ['.', 'O'][usize::from(bench.document().board.automaton.cell(Point::new(x, y)))]
            })
            .collect()
    };
    assert_eq!((0..4).map(row).collect::<Vec<String>>().join(" / "), expected);
}

fn placing(text: &str, left: i64, top: i64) -> Placing {
    Placing::of(Taken::Clip(
        Clip { origin: Point::new(left, top), ..Clip::read(text).unwrap() }.into(),
    ))
}

fn stamp(text: &str, left: i64, top: i64) -> Editing {
    Editing::PutDown(placing(text, left, top))
}

#[test]
fn lines_rectangles_and_fills() {
    let at = Point::new;
    assert_draws([Editing::Line(at(5, 3), at(2, 0), LIVE)], "..O... / ...O.. / ....O. / .....O");
    let frame = || Editing::Rectangle(at(3, 3), at(0, 0), LIVE);
    assert_draws([frame()], "OOOO.. / O..O.. / O..O.. / OOOO..");
    assert_draws([frame(), Editing::Fill(at(1, 1), LIVE)], "OOOO.. / OOOO.. / OOOO.. / OOOO..");
    assert_draws(
        [frame(), Editing::On(Rect::new(1, 0, 5, 2), OnSelection::Erase)],
        "O..... / O..... / O..O.. / OOOO..",
    );
}

#[test]
fn a_selection_is_moved_and_turned_onto_what_is_there() {
    let mut moved =
        Placing { middle: Point::new(4, 2), ..Placing::of(Taken::Board(Rect::new(0, 0, 3, 2))) };
    moved.shaping.turns.push(Orientation::CLOCKWISE);
    assert_draws(
        [stamp("3o$o!", 0, 0), stamp("o!", 3, 3), Editing::PutDown(moved)],
        "...... / ...OO. / ....O. / ...OO.",
    );
}

#[test]
fn a_paste_in_any_spelling_goes_on_past_the_edge_of_a_torus() {
    for text in ["x = 2, y = 2\n2o$2o!", "  2o$2o!  ", "!Name: block\r\nOO\r\nOO", "xs4_33\n"] {
        assert_draws([stamp(text, 5, 3)], "O....O / ...... / ...... / O....O");
    }
    assert!(Clip::read("Dear all,").is_err());
}

#[test]
fn a_copy_is_rle_that_pastes_back() {
    let mut bench = after([load(sample("glider.txt")), edit(Editing::CopyAll)]);
    let [Report::Copied(text, _)] = &bench.take_reports()[..] else { panic!() };
    assert!(text.contains("x = 3, y = 3, rule = B3/S23\n"), "{text}");
    assert_eq!(Clip::read(text).unwrap().cells.population(), 5);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut bench = after([BoardCommand::Resize(None).into(), click(0, 0)]);
    let before = bench.world();
    for refused in [Editing::Fill(Point::new(4, 4), LIVE), stamp("3o!", (1 << 62) - 2, 5)] {
        assert!(bench.finish(edit(refused)).is_err());
        assert_eq!((bench.world(), bench.now().undo), (before.clone(), Some("the stroke")));
    }
}

#[test]
fn a_cancelled_job_reports_nothing_changes_nothing_and_leaves_no_file() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), after([]));
    let task =
        bench.prepare_save(Saving::Animation(Framed::default(), Stretch::Future(1 << 60), None));
    bench.send(FileCommand::Save(task, folder.path().join("long.gif"), Consent::None));
    bench.send(load(sample("glider.txt")));
    let jobs = bench.now().jobs;
    assert_eq!(
        jobs.iter().map(|job| job.kind).collect::<Vec<_>>(),
        [JobKind::Export, JobKind::Load]
    );
    jobs.iter().for_each(|job| bench.send(ProgramCommand::CancelJob(job.id)));
    bench.come_to_rest();
    assert_eq!(
        (bench.take_reports(), folder.path().read_dir().unwrap().count(), bench.population()),
        (Vec::new(), 0, 280)
    );
}

#[test]
fn a_scan_of_the_selection_finds_what_the_whole_pattern_holds() {
    for size in [None, Some(Size::new(70, 45))] {
        let mut bench = after([
            set("rule", "/2/3"),
            BoardCommand::Resize(size).into(),
            BoardCommand::Randomize(Some(2)).into(),
            PlayerCommand::Step.into(),
        ]);
        let area = Rect::new(-3, 7, 40, 500);
        bench.all([edit(Editing::On(area, OnSelection::Copy))]);
        let Some(Report::Copied(_, clip)) = bench.context.reports.pop() else { panic!() };
        let cells = clip
            .cells
            .listed(Rect::PLANE, 1 << 20)
            .unwrap()
            .into_iter()
            .map(|(at, state)| (Point::new(at.x - 3, at.y + 7), state));
        let whole = bench.document().board.automaton.to_pattern().unwrap();
        assert_eq!(Some(cells.collect()), whole.cells.listed(area, 1 << 20));
    }
}

#[test]
fn undoing_a_move_brings_the_selection_back() {
    let (from, to) = (Rect::new(0, 0, 30, 30), Rect::new(9, 9, 30, 30));
    let select = |area| edit(Editing::Select(Some(area)));
    let mut bench = after([
        select(from),
        edit(Editing::PutDown(Placing {
            middle: Point::new(24, 24),
            ..Placing::of(Taken::Board(from))
        })),
        select(to),
        HistoryCommand::Undo.into(),
    ]);
    assert_eq!(bench.now().selection, Some(from));
}

#[test]
fn a_paste_can_bring_its_own_rule_file() {
    let text = "x = 1, y = 1, rule = Still\nD!\n@RULE Still\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none";
    let mut bench = after([switch_to(1)]);
    assert!(
        bench.finish(ListCommand::UseRule("Still".into(), None).into()).is_err()
            && bench.now().info.rule == "garden"
    );
    bench.all([
        ListCommand::UseRule("Still".into(), Clip::read(text).unwrap().rule_file).into(),
        edit(stamp(text, 0, 0)),
    ]);
    assert_eq!(
        (bench.document().board.automaton.cell(Point::new(0, 0)), bench.population()),
        (4, 281)
    );
}

#[test]
fn a_held_brush_pours_at_every_step_and_spares_walls() {
    const SAND: State = 1;
    const STONE: State = 3;
    let mut bench = after([switch_to(3), BoardCommand::Resize(Some(Size::square(40))).into()]);
    let count = |bench: &Workbench, state| bench.document().board.automaton.census().count(state);
    let brush = Brush { ink: Ink::Chosen(SAND), width: 4, tint: Tint::Rainbow };
    bench.all([
        edit(dab(20, 4, Ink::Chosen(STONE))),
        edit(Editing::BeginStroke(Point::new(20, 5), brush)),
    ]);
    assert_eq!((count(&bench, SAND), count(&bench, STONE)), (11, 1));

    bench.all([PlayerCommand::SetSpeed(Speed::PerSecond(1000)).into(), PlayerCommand::Run.into()]);
    bench.work_until(|bench| count(bench, SAND) >= 100);
    bench.all([edit(Editing::EndStroke)]);
    let (poured, released) = (count(&bench, SAND), bench.document().board.automaton.generation());
    bench.work_until(|bench| bench.document().board.automaton.generation() >= released + 50);
    let tints: std::collections::HashSet<_> = (0..1600)
        .filter_map(|at| bench.document().board.automaton.tint(Point::new(at % 40, at / 40)))
        .collect();
    assert!(count(&bench, SAND) == poured && tints.len() > 1);
    bench.all([HistoryCommand::Undo.into()]);
    assert_eq!((count(&bench, SAND), count(&bench, STONE)), (0, 1));
}

#[test]
fn each_mode_meets_the_board_in_its_own_way() {
    for (mode, row) in
        [(Mode::Or, "OOO.OO"), (Mode::Copy, "O.O.OO"), (Mode::Xor, ".OO.OO"), (Mode::And, "O....O")]
    {
        let paste = Editing::PutDown(Placing { mode, ..placing("obobo!", 0, 0) });
        assert_draws([stamp("2o3bo!", 0, 0), paste], &format!("{row} / ...... / ...... / ......"));
    }
}

#[test]
fn a_selection_is_stepped_cropped_and_shrunk_and_a_ship_steps_back() {
    let start = || [stamp("3o!", 0, 1), stamp("2o!", 4, 3)];
    let with = |editing| start().into_iter().chain([editing]);
    assert_draws(
        with(Editing::On(Rect::new(0, 1, 3, 1), OnSelection::Step)),
        ".O.... / .O.... / .O.... / ....OO",
    );
    assert_draws(
        with(Editing::On(Rect::new(1, 0, 4, 4), OnSelection::ClearOutside)),
        "...... / .OO... / ...... / ....O.",
    );
    let mut earlier = placing("bo$2bo$3o!", 2, 1);
    earlier.shaping.steps = -4;
    assert_draws([Editing::PutDown(earlier)], "..O... / ...O.. / .OOO.. / ......");
    let mut bench = after([
        BoardCommand::Resize(None).into(),
        edit(stamp("3o!", -7, 5)),
        edit(Editing::On(Rect::new(-99, -99, 999, 999), OnSelection::Shrink)),
    ]);
    assert_eq!(bench.now().selection, Some(Rect::new(-7, 5, 3, 1)));
}

#[test]
fn markings_paste_as_on_a_change_of_rule() {
    assert_draws(
        [stamp("x = 5, y = 1, rule = LifeHistory\nABCDE!", 0, 0)],
        "O.O.O. / ...... / ...... / ......",
    );
}

#[test]
fn a_vast_pattern_is_pasted_turned_and_copied_with_its_position_and_generation() {
    let line = Rect::new(-3, 7, 1 << 40, 1);
    let mut bench = after([
        BoardCommand::Resize(None).into(),
        BoardCommand::SetGeneration(12).into(),
        edit(stamp("x = 1, y = 1\n1099511627776o!", -3, 7)),
    ]);
    bench.all([
        edit(Editing::On(line, OnSelection::Turn(Orientation::CLOCKWISE))),
        edit(Editing::CopyAll),
    ]);
    let Some(Report::Copied(text, _)) = bench.take_reports().pop() else { panic!() };
    let copy = casimulator_core::interface::Pattern::read("copy", text.as_bytes()).unwrap();
    assert_eq!(
        (copy.cells.bounding_box(), copy.generation, copy.population()),
        (line.middle(1, 1 << 40), 12, 1 << 40)
    );
}

#[test]
fn a_step_size_holds_forwards_and_back() {
    let mut bench = after([
        PlayerCommand::SetStepSize(30.try_into().ok()).into(),
        PlayerCommand::Step.into(),
        PlayerCommand::Step.into(),
        PlayerCommand::StepBack.into(),
    ]);
    assert_eq!(bench.now().generation, 30);
}

#[test]
fn a_selection_that_is_stepped_far_goes_round_a_torus() {
    let mut bench = after([
        BoardCommand::Resize(Some(casimulator_core::base::Size::square(40))).into(),
        edit(stamp("bo$2bo$3o!", 5, 5)),
        PlayerCommand::SetStepSize(480.try_into().ok()).into(),
    ]);
    let cells = |bench: &mut Workbench| {
        bench.all([edit(Editing::CopyAll)]);
        let Some(Report::Copied(text, _)) = bench.take_reports().pop() else { panic!() };
        text
    };
    let before = cells(&mut bench);
    bench.all([edit(Editing::On(Rect::new(5, 5, 3, 3), OnSelection::Step))]);
    assert_eq!(cells(&mut bench), before);
}

#[test]
fn a_torus_gets_even_sides_for_triangles_and_blocks_unless_odd_ones_are_asked_for() {
    for command in [ListCommand::UseRule("critters".into(), None).into(), set("rule", "B456/S34L")]
    {
        let mut bench = after([BoardCommand::Resize(Some(Size::new(9, 8))).into()]);
        assert!(bench.finish(ListCommand::UseRule("critters:T9,8".into(), None).into()).is_err());
        bench.all([command]);
        assert_eq!(bench.now().info.extent.size(), Some(Size::new(10, 8)));
    }
}

#[test]
fn no_rule_that_alternates_has_its_generation_changed_by_an_odd_number() {
    for (rule, generation) in [("B013/S012", 0), ("R2,C2,S1-3,B0-2", 0), ("B0123478/S01234678", 3)]
    {
        let mut bench = after([ListCommand::UseRule(rule.into(), None).into()]);
        assert_eq!(
            bench.finish(BoardCommand::SetGeneration(3).into()).is_ok(),
            generation == 3,
            "{rule}"
        );
        assert_eq!(bench.now().generation, generation, "{rule}");
    }
}

#[test]
fn sand_runs_on_through_a_fresh_start_and_an_undo_and_pours_a_tall_pile() {
    let mut bench = after([ListCommand::UseRule("sand".into(), None).into()]);
    for command in [
        BoardCommand::Clear.into(),
        BoardCommand::Randomize(None).into(),
        HistoryCommand::Undo.into(),
        BoardCommand::Resize(Some(Size::square(600))).into(),
    ] {
        bench.all([command]);
        assert!(bench.is_pouring());
    }
    let brush = |ink| Brush { ink, width: 20, tint: Tint::Own };
    bench.all([edit(Editing::BeginStroke(Point::new(300, 300), brush(Ink::Chosen(1))))]);
    (0..240).for_each(|_| bench.tick());
    bench.all([edit(Editing::EndStroke)]);
    (0..200).for_each(|_| bench.tick());
    let top = |bench: &Workbench| bench.document().board.automaton.live_area().top;
    let pile = top(&bench);
    assert!(pile < 600 - 80, "{pile}");

    bench.all([edit(Editing::BeginStroke(Point::new(300, pile + 5), brush(Ink::WIND)))]);
    (0..20).for_each(|_| bench.tick());
    assert!(top(&bench) < pile - 40);
    bench.all([PlayerCommand::Pause.into(), BoardCommand::Clear.into()]);
    assert!(!bench.is_pouring());
}

#[test]
fn moved_creatures_and_grains_keep_all_that_they_hold() {
    for start in [switch_to(1), switch_to(3), new_model()] {
        let mut bench = after([start, BoardCommand::Resize(Some(Size::square(40))).into()]);
        bench.all([BoardCommand::Randomize(Some(1)).into(), PlayerCommand::GoTo(5).into()]);
        let known = |bench: &Workbench, area: Rect| {
            let board = &bench.document().board.automaton;
            let places = (0..100).map(|it| Point::new(area.left + it % 10, area.top + it / 10));
            let cells = places.filter(|&at| board.cell(at) != 0);
            cells.map(|at| (board.facts_about(at), board.private_state_at(at))).collect::<Vec<_>>()
        };
        let (from, to) = (Rect::new(0, 30, 10, 10), Rect::new(20, 10, 10, 10));
        let before = known(&bench, from);
        assert!(before.iter().any(|it| it.1 != before[0].1), "the cells are all alike");
        let placing = Placing {
            middle: Point::new(25, 15),
            mode: Mode::Copy,
            ..Placing::of(Taken::Board(from))
        };
        bench.all([edit(Editing::PutDown(placing))]);
        assert_eq!(known(&bench, to), before);
    }
}

#[test]
fn a_paste_that_does_not_fit_is_refused_whole() {
    for (rule, cells, left) in
        [("life:P6,4", "3o!", 4), ("life:P6,4", "3o!", -1), ("life:T6,4", "7o!", 0)]
    {
        let mut bench = after([BoardCommand::Clear.into(), set("rule", rule)]);
        let refusal = bench.finish(edit(stamp(cells, left, 0))).unwrap_err();
        assert!(refusal.contains("do not all fit") && bench.population() == 0, "{refusal}");
        bench.all([edit(stamp("6o!", 0, 0))]);
        assert_eq!(bench.population(), 6);
    }
}

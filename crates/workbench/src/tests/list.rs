//! Several documents, and what goes with a file.

use super::launches::launch;
use super::*;
use casimulator_core::base::Rect;
use casimulator_core::interface::Notes;

impl Workbench {
    fn generations(&mut self) -> [Generation; 2] {
        let frame = self.now();
        [frame.generation, frame.beside.unwrap().generation]
    }

    fn values(&mut self) -> Vec<String> {
        self.now().parameters.iter().map(|it| it.value.to_string()).collect()
    }
}

#[test]
fn a_duplicate_has_the_timeline_and_then_goes_its_own_way() {
    let mut bench = after([load(sample("glider.txt")), PlayerCommand::GoTo(9).into()]);
    let (first, original) = (bench.shown(), bench.world());
    bench.tab(ListCommand::Duplicate);
    assert_eq!((bench.world(), bench.now().timeline), (original.clone(), 0..=9));
    bench.all([BoardCommand::Clear.into()]);
    bench.tab(ListCommand::Show(first));
    assert_eq!((bench.world(), bench.now().undo), (original, Some("the run")));
}

#[test]
fn a_bad_file_or_clipboard_opens_no_tab() {
    let mut bench = after([]);
    assert!(
        bench
            .finish(FileCommand::OpenBeside(Opening::File(sample("short-row.txt"))).into())
            .is_err()
    );
    assert!(
        bench.finish(FileCommand::OpenBeside(Opening::Pasted("Dear all,".into())).into()).is_err()
    );
    assert_eq!(bench.titles(), ["Game of Life"]);
}

#[test]
fn tabs_come_back_at_the_next_launch_and_a_close_can_still_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = launch(folder.path());
    bench.all([switch_to(1)]);
    let garden = bench.shown();
    bench.tab(ListCommand::Close(bench.list.entries[0].id));
    bench.all([
        FileCommand::OpenBeside(Opening::File(sample("glider.txt"))).into(),
        PlayerCommand::Step.into(),
    ]);
    let (glider, closed) = (bench.shown(), bench.world());
    bench.all([FileCommand::OpenBeside(Opening::Pasted("xs4_33".into())).into()]);
    bench.tab(ListCommand::New);
    bench.tab(ListCommand::Close(glider));
    bench.tab(ListCommand::Beside(Some(garden)));
    let titles = bench.titles();
    assert_eq!(titles, ["Aunts and spiders", "clipboard", "Game of Life (1)"]);
    bench.quit();

    let mut bench = launch(folder.path());
    assert_eq!((bench.titles(), bench.population()), (titles, 0));
    assert_eq!(bench.now().beside.unwrap().info.rule, "garden");
    bench.tab(ListCommand::Reopen);
    assert_eq!((bench.world(), bench.titles()[1].as_str()), (closed, "glider.txt"));
}

#[test]
fn the_last_document_stays_and_only_a_few_closed_ones_without_work_are_kept() {
    let mut bench = after([]);
    (0..9).for_each(|_| bench.tab(ListCommand::New));
    (0..12).for_each(|_| bench.tab(ListCommand::Close(bench.shown())));
    assert_eq!((bench.titles().len(), bench.list.entries.len(), bench.population()), (1, 6, 280));
}

#[test]
fn two_tabs_in_step_move_by_the_same_generations_whichever_leads() {
    let mut bench = after([switch_to(1), PlayerCommand::GoTo(5).into()]);
    let garden = bench.shown();
    bench.all([FileCommand::OpenBeside(Opening::File(sample("glider.txt"))).into()]);
    bench.tab(ListCommand::Beside(Some(garden)));
    bench.all([
        PlayerCommand::GoTo(30).into(),
        PlayerCommand::Step.into(),
        PlayerCommand::StepBack.into(),
        PlayerCommand::StepBack.into(),
    ]);
    assert_eq!(bench.generations(), [29, 34]);
    bench.all([PlayerCommand::Run.into()]);
    bench.tick();
    bench.tab(ListCommand::Show(garden));
    bench.tick();
    bench.all([PlayerCommand::Pause.into()]);
    assert_eq!((bench.generations(), bench.wait(Instant::now())), ([36, 31], None));
    bench.all([BoardCommand::Reset.into()]);
    bench.tab(ListCommand::InStep(false));
    bench.all([PlayerCommand::Step.into()]);
    assert_eq!(bench.generations(), [1, 0]);
}

#[test]
fn all_tabs_share_one_budget_for_the_past() {
    let mut bench = after([switch_to(1)]);
    bench.budget = 30 * bench.document().board.automaton.snapshot().bytes();
    for _ in 0..4 {
        (0..20).for_each(|x| bench.all([click(x, 0), PlayerCommand::Step.into()]));
        bench.tab(ListCommand::Duplicate);
        assert!(bench.context.meter.bytes() <= bench.budget);
    }
}

#[test]
fn what_came_with_a_file_goes_with_it_and_what_the_user_chose_stays() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = launch(folder.path());
    bench.all([
        load(sample("../../patterns/gardens/travelling-waves.rle")),
        set("spider-breed", 9),
        BoardCommand::Clear.into(),
    ]);
    assert_eq!(bench.values()[..3], ["1", "9", "3"]);
    bench.quit();
    let mut bench = launch(folder.path());
    bench.all([BoardCommand::Resize(Some(Size::square(40))).into()]);
    assert_eq!(bench.values()[..3], ["3", "9", "5"]);

    bench.all([load(sample("../../patterns/sand/fountain.rle"))]);
    assert!(bench.now().info.has_open_floor);
    bench.all([BoardCommand::Resize(Some(Size::square(40))).into()]);
    assert!(!bench.now().info.has_open_floor);
}

#[test]
fn reset_says_when_it_drops_edits_and_the_start_keeps_them() {
    let mut bench = after([
        load(sample("glider.txt")),
        PlayerCommand::Step.into(),
        BoardCommand::Reset.into(),
        click(9, 6),
    ]);
    let mine = bench.world();
    assert_eq!(bench.take_reports(), []);
    bench.all([PlayerCommand::GoTo(9).into(), PlayerCommand::GoToStart.into()]);
    assert_eq!(bench.world(), mine);
    bench.all([BoardCommand::Reset.into()]);
    assert!(
        matches!(&bench.take_reports()[..], [Report::Warning(text)] if text.contains("without your edits"))
    );
}

#[test]
fn identify_ends_with_the_board_that_it_was_about() {
    let mut bench = after([]);
    bench.send(RecordsCommand::Identify(None));
    bench.all([BoardCommand::Clear.into()]);
    assert_eq!(bench.take_reports(), []);
}

#[test]
fn cells_out_of_view_age_too() {
    let colours = |area| {
        let mut bench = after([DisplayCommand::ColourByAge(true).into()]);
        let view = View { board: bench.now().board, area: Some(area), ..View::default() };
        bench.all([DisplayCommand::SetView(view).into()]);
        (0..9).for_each(|_| drop((bench.now(), bench.finish(PlayerCommand::Step.into()))));
        bench.all([DisplayCommand::SetView(View { area: None, ..view }).into()]);
        bench.now().picture.texels().to_vec()
    };
    assert!(colours(Rect::new(0, 0, 2, 2)) == colours(Rect::new(0, 0, 150, 150)));
}

#[test]
fn opening_takes_the_place_of_a_board_unless_that_has_work_which_is_in_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let notes =
        || SourceCommand::SetNotes(BoardId::default(), Notes::written("", "", "Mine.")).into();
    let (step, clear) = (|| PlayerCommand::Step.into(), || BoardCommand::Clear.into());
    let histories: [(Vec<Command>, bool); 11] = [
        (vec![], false),
        (vec![load(sample("r-pentomino.rle")), step()], false),
        (vec![switch_to(1)], false),
        (vec![new_model(), step()], false),
        (vec![click(1, 1), HistoryCommand::Undo.into()], false),
        (vec![click(1, 1), clear()], false),
        (vec![click(1, 1), step()], true),
        (vec![BoardCommand::Randomize(None).into()], true),
        (vec![switch_to(1), step()], true),
        (vec![notes(), clear()], true),
        (vec![new_model(), super::texts::typed("state a"), clear()], true),
    ];
    for (nth, (commands, is_work)) in histories.into_iter().enumerate() {
        let mut bench = after(commands);
        let (document, world) = (bench.shown(), bench.world());
        bench.all([load(sample("glider.txt"))]);
        assert_eq!((bench.shown() != document, bench.population()), (is_work, 5), "history {nth}");
        bench.all([if is_work {
            ListCommand::Show(document).into()
        } else {
            HistoryCommand::Undo.into()
        }]);
        assert_eq!(bench.world(), world, "history {nth}");
    }

    let mut bench = after([click(1, 1), click(2, 2)]);
    for (name, is_whole) in [("a.cells", false), ("a.casim", true)] {
        bench.save(folder.path().join(name), Consent::ToEverything);
        assert_eq!(bench.document().source.has_unsaved_work(), !is_whole);
    }
    bench.all([HistoryCommand::Undo.into()]);
    assert!(bench.document().source.has_unsaved_work());
}

#[test]
fn closed_work_outlives_any_number_of_closings_and_launches() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = launch(folder.path());
    bench.all([new_model(), super::texts::typed("state mine")]);
    for _ in 0..2 {
        for _ in 0..8 {
            bench.tab(ListCommand::Close(bench.shown()));
            bench.tab(ListCommand::New);
        }
        bench.quit();
        bench = launch(folder.path());
    }
    let (id, title) = bench.now().list.closed.pop().unwrap();
    bench.tab(ListCommand::Show(id));
    assert_eq!((&*title, &*bench.now().text.unwrap().text), ("Model: untitled", "state mine\n"));
}

#[test]
fn an_automatons_title_leads_to_its_latest_board() {
    let mut bench = after([switch_to(1), PlayerCommand::Step.into()]);
    let first = bench.shown();
    bench.all([load(sample("full-garden.txt")), switch_to(0), switch_to(1)]);
    assert_eq!(bench.population(), 25);
    assert_eq!(bench.titles(), ["Game of Life", "Aunts and spiders (1)", "full-garden.txt"]);
    bench.all([ListCommand::Show(first).into(), switch_to(3), switch_to(1)]);
    assert_eq!(bench.shown(), first);
}

#[test]
fn a_new_document_has_no_notes_of_the_last() {
    let notes = Notes::written("Secret", "", "Not for the class.");
    for start in [switch_to(0), new_model()] {
        let mut bench =
            after([start, SourceCommand::SetNotes(BoardId::default(), notes.clone()).into()]);
        assert_eq!(*bench.now().notes, notes);
        bench.tab(ListCommand::New);
        assert!(!format!("{:?}", bench.now().notes).contains("class"));
    }
}

#[test]
fn a_pasted_board_is_work_that_is_in_no_file() {
    let pasted = FileCommand::Open(Opening::Pasted("3o!".into())).into();
    assert_eq!(after([pasted, load(sample("glider.txt"))]).titles().len(), 2);
}

#[test]
fn choosing_life_keeps_the_cells_of_a_two_state_rule_and_leaves_any_other_board_alone() {
    for (rule, boards) in [("highlife", 1), ("wireworld", 2)] {
        let mut bench = after([set("rule", rule), click(1, 1), switch_to(0)]);
        assert_eq!((&*bench.now().info.rule, bench.titles().len()), ("B3/S23", boards));
    }
}

#[test]
fn a_rule_leaves_unsaved_work_that_is_out_of_view_alone() {
    let mut bench = after([click(1, 1)]);
    let (drawn, world) = (bench.shown(), bench.world());
    bench.all([switch_to(1), ListCommand::UseRule("highlife".into(), None).into()]);
    assert_eq!(bench.now().info.rule, "B36/S23");
    bench.tab(ListCommand::Show(drawn));
    assert_eq!(bench.world(), world);
}

#[test]
fn a_save_that_ends_after_another_file_was_opened_does_not_become_that_ones_file() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), after([new_model()]));
    let task = bench.prepare_save(Saving::Text);
    bench.all([load(sample("../saved/every-word.model"))]);
    let path = folder.path().join("first.model");
    bench.all([FileCommand::Save(task, path.clone(), Consent::ToEverything).into()]);
    let text = bench.now().text.unwrap();
    assert!(path.exists() && !text.is_edited && text.name == "every-word.model");
}

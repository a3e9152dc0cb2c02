//! Several documents, and what goes with a file.

use super::launches::launch;
use super::*;
use crate::base::Rect;

impl Workbench {
    fn titles(&mut self) -> Vec<String> {
        self.now().tabs.open.into_iter().map(|(_, title)| title).collect()
    }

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
    let mut bench = after([load(sample("glider.txt")), Command::GoTo(9)]);
    let (first, original) = (bench.shown, bench.world());
    bench.tab(TabRequest::Duplicate);
    assert_eq!((bench.world(), bench.now().timeline), (original.clone(), 0..=9));
    bench.all([Command::Clear]);
    bench.tab(TabRequest::Show(first));
    assert_eq!((bench.world(), bench.now().undo), (original, Some("the run")));
}

#[test]
fn a_bad_file_or_clipboard_opens_no_tab() {
    let mut bench = after([]);
    assert!(bench.finish(Command::OpenFileInATab(sample("short-row.txt"))).is_err());
    assert!(bench.finish(Command::OpenTextInATab("Dear all,".into())).is_err());
    assert_eq!(bench.titles(), ["Game of Life"]);
}

#[test]
fn tabs_come_back_at_the_next_launch_and_a_close_can_still_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = launch(folder.path());
    bench.all([switch_to(1), Command::OpenFileInATab(sample("glider.txt")), Command::Step]);
    let (glider, closed) = (bench.shown, bench.world());
    bench.all([Command::OpenTextInATab("xs4_33".into())]);
    bench.tab(TabRequest::New);
    bench.tab(TabRequest::Close(glider));
    bench.tab(TabRequest::Beside(Some(DocumentId(2))));
    let titles = bench.titles();
    assert_eq!(titles, ["Aunts and spiders", "clipboard", "Game of Life"]);
    bench.quit();

    let mut bench = launch(folder.path());
    assert_eq!((bench.titles(), bench.population()), (titles, 0));
    assert_eq!(bench.now().beside.unwrap().info.rule, "garden");
    bench.tab(TabRequest::Reopen);
    assert_eq!((bench.world(), bench.titles()[1].as_str()), (closed, "glider.txt"));
}

#[test]
fn the_last_tab_stays_and_only_a_few_closed_ones_are_kept() {
    let mut bench = after([]);
    (0..9).for_each(|_| bench.tab(TabRequest::New));
    (0..12).for_each(|_| bench.tab(TabRequest::Close(bench.shown)));
    assert_eq!((bench.titles().len(), bench.documents.len(), bench.population()), (1, 6, 280));
}

#[test]
fn two_tabs_in_step_move_by_the_same_generations_whichever_leads() {
    let mut bench = after([switch_to(1), Command::GoTo(5)]);
    let garden = bench.shown;
    bench.all([Command::OpenFileInATab(sample("glider.txt"))]);
    bench.tab(TabRequest::Beside(Some(garden)));
    bench.all([Command::GoTo(30), Command::Step, Command::StepBack, Command::StepBack]);
    assert_eq!(bench.generations(), [29, 34]);
    bench.all([Command::Run]);
    bench.tick();
    bench.tab(TabRequest::Show(garden));
    bench.tick();
    bench.all([Command::Pause]);
    assert_eq!((bench.generations(), bench.wait(Instant::now())), ([36, 31], None));
    bench.all([Command::Reset]);
    bench.tab(TabRequest::InStep(false));
    bench.all([Command::Step]);
    assert_eq!(bench.generations(), [1, 0]);
}

#[test]
fn all_tabs_share_one_budget_for_the_past() {
    let mut bench = after([switch_to(1)]);
    bench.budget = 30 * bench.document().board.automaton.snapshot().bytes();
    for _ in 0..4 {
        (0..20).for_each(|x| bench.all([click(x, 0), Command::Step]));
        bench.tab(TabRequest::Duplicate);
        assert!(bench.shared.meter.bytes() <= bench.budget);
    }
}

#[test]
fn what_came_with_a_file_goes_with_it_and_what_the_user_chose_stays() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = launch(folder.path());
    bench.all([
        load(sample("../../patterns/gardens/travelling-waves.rle")),
        set("spider-breed", 9),
        Command::Clear,
    ]);
    assert_eq!(bench.values()[..3], ["1", "9", "3"]);
    bench.quit();
    let mut bench = launch(folder.path());
    bench.all([Command::NewBoard(Some(Size::square(40)))]);
    assert_eq!(bench.values()[..3], ["3", "9", "5"]);

    bench.all([load(sample("../../patterns/sand/fountain.rle"))]);
    assert!(bench.now().info.has_open_floor);
    bench.all([Command::NewBoard(Some(Size::square(40)))]);
    assert!(!bench.now().info.has_open_floor);
}

#[test]
fn reset_says_when_it_drops_edits_and_the_start_keeps_them() {
    let mut bench = after([load(sample("glider.txt")), Command::Step, Command::Reset, click(9, 6)]);
    let mine = bench.world();
    assert_eq!(bench.take_reports(), []);
    bench.all([Command::GoTo(9), Command::GoToStart]);
    assert_eq!(bench.world(), mine);
    bench.all([Command::Reset]);
    assert!(
        matches!(&bench.take_reports()[..], [Report::Warning(text)] if text.contains("without your edits"))
    );
}

#[test]
fn identify_ends_with_the_board_that_it_was_about() {
    let mut bench = after([]);
    bench.send(Command::Identify(None));
    bench.all([Command::Clear]);
    assert_eq!(bench.take_reports(), []);
}

#[test]
fn cells_out_of_view_age_too() {
    let colours = |area| {
        let mut bench = after([Command::ColourByAge(true)]);
        let view = View { board: bench.now().board, area: Some(area), ..View::default() };
        bench.all([Command::SetView(view)]);
        (0..9).for_each(|_| drop((bench.now(), bench.finish(Command::Step))));
        bench.all([Command::SetView(View { area: None, ..view })]);
        bench.now().picture.texels().to_vec()
    };
    assert!(colours(Rect::new(0, 0, 2, 2)) == colours(Rect::new(0, 0, 150, 150)));
}

mod arranging;
mod creatures;
mod data;
mod directions;
mod faults;
mod launches;
mod list;
mod materials;
mod monkey;
mod studies;
mod texts;
mod time;
mod tools;

use std::path::{Path, PathBuf};

use casimulator_core::base::{Edges, Extent, Generation, Point, Size, State};
use casimulator_core::catalog::Registry;
use casimulator_core::interface::{Census, Format, Pattern, Value};

use super::*;

const TEMPLATE: &str = include_str!("../../../../assets/template.model");
const MODELS: &str = ".model";
/// It only keeps a failure from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/samples")
        .join(name)
        .canonicalize()
        .unwrap()
}

fn load(path: PathBuf) -> Command {
    FileCommand::Open(Opening::File(path)).into()
}

fn opened(text: &str) -> Command {
    FileCommand::Open(Opening::Pattern(
        Pattern::read("opened.rle", text.as_bytes()).unwrap().into(),
    ))
    .into()
}

fn new_model() -> Command {
    FileCommand::Open(Opening::Template(MODELS.into())).into()
}

fn switch_to(nth: usize) -> Command {
    ListCommand::Choose(Registry::new().kinds().nth(nth).unwrap().id().clone()).into()
}

/// A whole number, or else a rule.
fn set(name: &str, text: impl ToString) -> Command {
    let text = text.to_string();
    BoardCommand::SetParameter(
        name.into(),
        text.parse().map_or(Value::Rule(text), |it| Value::Whole(it, 1..=255)),
    )
    .into()
}

fn edit(editing: Editing) -> Command {
    Command::Editor(BoardId::default(), editing)
}

fn dab(x: i64, y: i64, ink: Ink) -> Editing {
    Editing::BeginStroke(Point::new(x, y), Brush { ink, width: 1, tint: Tint::Own })
}

fn click(x: i64, y: i64) -> Command {
    edit(dab(x, y, Ink::Next))
}

fn after(commands: impl IntoIterator<Item = Command>) -> Workbench {
    let mut bench = Workbench::new(&Setup::new(), 1).unwrap();
    bench.all(commands);
    bench
}

/// All that decides the board's future, as a world file has it.
fn world_of(document: &Document) -> String {
    let (mut pattern, mut text) = (document.board.automaton.to_pattern().unwrap(), Vec::new());
    pattern.options.clear();
    pattern.write(&mut text, Format::World).unwrap();
    String::from_utf8(text).unwrap()
}

impl Workbench {
    #[track_caller]
    fn all(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.finish(command).unwrap());
    }

    fn document(&self) -> &Document {
        self.list.documents().find(|it| it.id == self.shown()).unwrap()
    }

    fn document_mut(&mut self) -> &mut Document {
        self.list.get_mut(self.shown()).unwrap()
    }

    fn tab(&mut self, command: ListCommand) {
        self.carry_out(command);
    }

    fn now(&mut self) -> Frame {
        self.frame().unwrap()
    }

    fn titles(&mut self) -> Vec<String> {
        self.now().list.open.into_iter().map(|(_, title)| title).collect()
    }

    fn is_pouring(&self) -> bool {
        self.document().player.is_pouring(&self.document().board)
    }

    fn send(&mut self, command: impl Into<Command>) {
        self.apply(self.shown(), command);
    }

    /// An edit is for whichever board there is. The error is the first that is reported.
    fn finish(&mut self, mut command: Command) -> Result<(), String> {
        if let Command::Editor(board, _)
        | Command::Source(SourceCommand::SetNotes(board, _) | SourceCommand::Label(board, _)) =
            &mut command
        {
            *board = self.document().board.about.id;
        }
        let earlier = self.context.reports.len();
        self.carry_out(command);
        match self.context.reports.extract_if(earlier.., |it| matches!(it, Report::Error(_))).next()
        {
            Some(Report::Error(error)) => Err(error),
            _ => Ok(()),
        }
    }

    fn carry_out(&mut self, command: impl Into<Command>) {
        self.send(command);
        self.come_to_rest();
    }

    #[track_caller]
    fn come_to_rest(&mut self) {
        assert!(self.settle(PATIENCE), "the work never ended");
    }

    /// Works by the real clock until the condition holds.
    #[track_caller]
    fn work_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !condition(self) {
            assert!(started.elapsed() < PATIENCE, "it never happened");
            self.work(Instant::now(), Duration::from_millis(5));
        }
    }

    fn prepare_save(&mut self, saving: Saving) -> SaveTask {
        self.all([FileCommand::PrepareSave(saving).into()]);
        let Some(Report::ReadyToSave(task)) = self.context.reports.pop() else { panic!("no save") };
        task
    }

    fn save(&mut self, path: PathBuf, consent: Consent) {
        let task = self.prepare_save(Saving::Board);
        self.carry_out(FileCommand::Save(task, path, consent));
    }

    fn try_to_quit(&mut self) -> Result<(), String> {
        let (answer, answered) = std::sync::mpsc::channel();
        self.send(ProgramCommand::Quit(answer));
        self.work_until(|bench| bench.quitting.is_none());
        answered.recv().unwrap()
    }

    /// Returns the board that it was left with.
    fn quit(mut self) -> String {
        self.try_to_quit().unwrap();
        self.world()
    }

    fn world(&self) -> String {
        world_of(self.document())
    }

    fn state(&mut self) -> (Generation, Census, Vec<State>) {
        let cells = self.now().picture.texels().iter().map(|texel| texel.state).collect();
        (
            self.document().board.automaton.generation(),
            self.document().board.automaton.census(),
            cells,
        )
    }

    fn population(&self) -> u128 {
        self.document().board.automaton.census().population()
    }
}

#[test]
fn reset_leads_to_the_file_even_after_edits_clear_and_randomize() {
    let mut bench = after([load(sample("glider.txt"))]);
    let loaded = bench.state();
    for detour in [
        PlayerCommand::Step.into(),
        click(0, 0),
        BoardCommand::Clear.into(),
        BoardCommand::Randomize(None).into(),
    ] {
        bench.all([detour, PlayerCommand::Step.into()]);
        assert_ne!(bench.state(), loaded);
        bench.all([BoardCommand::Reset.into()]);
        assert_eq!(bench.state(), loaded);
    }
}

#[test]
fn with_no_file_reset_leads_to_the_board_as_it_last_stood_at_generation_0() {
    let mut bench = after([
        load(sample("glider.txt")),
        BoardCommand::Resize(Some(Size::square(40))).into(),
        click(1, 1),
    ]);
    let drawn = bench.state();
    bench.all([PlayerCommand::Step.into(), click(5, 5), BoardCommand::Reset.into()]);
    assert_eq!((bench.state(), bench.now().file), (drawn, None));
    bench.all([click(2, 2), BoardCommand::Reset.into()]);
    assert_eq!(bench.population(), 2);
    bench.all([PlayerCommand::Step.into(), BoardCommand::Clear.into(), BoardCommand::Reset.into()]);
    assert_eq!(bench.population(), 0);
}

#[test]
fn reset_brings_back_timers_and_the_random_stream_but_not_the_parameters() {
    let mut bench = after([switch_to(1), PlayerCommand::GoTo(20).into()]);
    let first_run = bench.state();
    bench.all([
        BoardCommand::SetCount(2, 0).into(),
        BoardCommand::Reset.into(),
        PlayerCommand::GoTo(20).into(),
    ]);
    assert_eq!(bench.state(), first_run);
    bench.all([
        set("spider-starve", "1"),
        BoardCommand::Reset.into(),
        PlayerCommand::GoTo(20).into(),
    ]);
    assert_eq!(bench.now().parameters[2].value.to_string(), "1");
    assert_ne!(bench.state(), first_run);
}

#[test]
fn a_seed_brings_its_board_back() {
    let mut bench = after([BoardCommand::Randomize(None).into()]);
    let (board, seed) = (bench.state(), bench.now().seed);
    bench.all([PlayerCommand::Step.into(), BoardCommand::Randomize(seed).into()]);
    assert_eq!(bench.state(), board);
}

#[test]
fn each_automaton_keeps_its_board() {
    let mut bench = after([PlayerCommand::Step.into()]);
    let life = bench.state();
    bench.all([switch_to(1), PlayerCommand::Step.into()]);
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
    let mut bench = after([set("rule", "highlife"), BoardCommand::Resize(Some(size)).into()]);
    assert_eq!((bench.now().info.rule.as_str(), bench.population()), ("B36/S23", 0));
    let frame =
        after([switch_to(2), set("ant-breed", "7"), BoardCommand::Resize(Some(size)).into()]).now();
    assert_eq!(
        (frame.info.extent, frame.parameters[0].value.to_string()),
        (Extent::Board(size, Edges::Walls), "7".into())
    );
}

#[test]
fn a_matrix_with_higher_numbers_opens_under_the_selected_rule_if_it_can() {
    assert_eq!(after([load(sample("full-garden.txt"))]).now().info.rule, "garden");
    assert_eq!(
        after([switch_to(2), load(sample("full-garden.txt"))]).now().info.rule,
        "doodlebugs"
    );
    assert_eq!(after([switch_to(2), load(sample("glider.txt"))]).now().info.rule, "B3/S23");
}

#[test]
fn a_bad_file_changes_nothing() {
    let mut bench = after([PlayerCommand::Step.into()]);
    let before = bench.state();
    let error = bench.finish(load(sample("short-row.txt")));
    let message = "short-row.txt, line 5: this row has 9 cells, but the header says 10";
    assert_eq!((error, bench.state()), (Err(message.into()), before));
}

#[test]
fn a_click_sets_the_opposite_of_what_was_seen() {
    let mut bench = after([BoardCommand::Clear.into()]);
    // The cell was seen dead, and came alive before the click arrived.
    bench.all([click(3, 3), edit(dab(3, 3, Ink::After(0)))]);
    assert_eq!(bench.population(), 1);
}

#[test]
fn a_stroke_has_no_gaps_and_does_not_erase_itself() {
    let corners =
        [(20, 10), (15, 5), (15, 15)].map(|(x, y)| edit(Editing::ExtendStroke(Point::new(x, y))));
    let bench = after([BoardCommand::Clear.into(), click(10, 10)].into_iter().chain(corners));
    assert_eq!(bench.population(), 11 + 5 + 9);
    assert_eq!(bench.document().board.automaton.cell(Point::new(15, 10)), 1);
}

#[test]
fn the_plot_has_every_generation_of_a_garden() {
    let mut bench = after([switch_to(1), PlayerCommand::GoTo(100).into()]);
    assert_eq!(bench.now().series_history.samples_up_to(100), 101);
    bench.all([PlayerCommand::GoTo(300).into(), PlayerCommand::GoTo(7).into()]);
    assert_eq!(bench.now().series_history.samples_up_to(1000), 301);
    bench.all([BoardCommand::Clear.into()]);
    assert_eq!(bench.now().series_history.samples_up_to(1000), 1);
}

#[test]
fn nothing_is_due_while_paused() {
    for pausing in [
        PlayerCommand::Pause.into(),
        PlayerCommand::Step.into(),
        BoardCommand::Reset.into(),
        load(sample("glider.txt")),
    ] {
        let mut bench = after([PlayerCommand::Run.into()]);
        assert!(bench.work(Instant::now(), Duration::ZERO));
        bench.all([pausing]);
        assert_eq!(
            (bench.wait(Instant::now()), bench.work(Instant::now(), Duration::ZERO)),
            (None, false)
        );
    }
}

#[test]
fn a_save_asks_before_it_replaces_or_loses_anything() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = after([switch_to(1)]);
    let mut save = |name: &str, consent| {
        bench.save(folder.path().join(name), consent);
        matches!(bench.take_reports()[..], [Report::Note(_)])
    };
    assert!(
        !save("garden.cells", Consent::ToReplace) && !folder.path().join("garden.cells").exists()
    );
    assert!(
        save("garden.cells", Consent::ToEverything) && folder.path().join("garden.cells").exists()
    );
    assert!(!save("garden.rle", Consent::None), "it would lose the timers");
    assert!(save("garden", Consent::None) && folder.path().join("garden.casim").exists());
    assert!(!save("garden.casim", Consent::None) && !save("garden", Consent::ToReplace));
    assert!(save("garden.casim", Consent::ToReplace));
    bench.save(folder.path().join("garden.doc"), Consent::None);
    assert!(
        matches!(&bench.take_reports()[..], [Report::Error(error)] if error.contains("end it with .rle"))
    );
}

#[test]
fn a_click_meant_for_the_old_board_does_not_land_on_the_new_one() {
    let mut bench = after([]);
    let old = bench.document().board.about.id;
    bench.all([load(sample("glider.txt"))]);
    bench.send(Command::Editor(old, dab(0, 0, Ink::Next)));
    bench.all([edit(Editing::ExtendStroke(Point::new(5, 0)))]);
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
    let frame = after([
        load(folder.path().join("one.rle")),
        BoardCommand::Resize(Some(Size::square(40))).into(),
    ])
    .now();
    assert_eq!((frame.info.rule.as_str(), frame.info.states.len()), ("Still", 5));
}

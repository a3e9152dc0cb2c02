//! Random commands.

use std::collections::HashMap;
use std::sync::Arc;

use super::launches::launch;
use super::*;
use casimulator_core::base::random::Random;
use casimulator_core::base::{Orientation, Rect, State};
use casimulator_core::interface::{Notes, Series};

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
    let rules: Vec<_> = Registry::new().rule_names().chain(["B026/S1".into()]).collect();
    match random.below(37) {
        0 => {
            let rule = format!(
                "{}{}",
                rules[random.below(rules.len())],
                BOUNDS[random.below(BOUNDS.len())]
            );
            set("rule", rule)
        }
        1 => BoardCommand::Resize(
            [None, Some(Size::square(1)), Some(Size::new(70, 9))][random.below(3)],
        )
        .into(),
        2 => switch_to(random.below(Registry::new().kinds().count() + 3).saturating_sub(3)),
        3 => BoardCommand::Randomize(None).into(),
        4 => BoardCommand::Reset.into(),
        5 => BoardCommand::Clear.into(),
        6 => load(sample(["glider.txt", "full-garden.txt", "short-row.txt"][random.below(3)])),
        7 | 8 => edit(Editing::BeginStroke(at, brush)),
        9 => edit(Editing::ExtendStroke(at)),
        10 => edit(Editing::Line(at, other, brush)),
        11 => edit(Editing::Rectangle(at, other, brush)),
        12 => edit(Editing::Fill(at, brush)),
        13 => edit(Editing::On(area, OnSelection::Erase)),
        14 => edit(Editing::On(
            area,
            OnSelection::Scatter(0.3, Symmetry::ALL[random.below(6)].0, brush),
        )),
        15 => {
            let mode = [Mode::Or, Mode::Copy, Mode::Xor, Mode::And][random.below(4)];
            let mut moved = Placing { middle: at, mode, ..Placing::of(Taken::Board(area)) };
            moved.shaping.turns.push(Orientation::ALL[random.below(8)]);
            edit(Editing::PutDown(moved))
        }
        16 => edit(Editing::PutDown(Placing {
            middle: at,
            ..Placing::of(Taken::Clip(Clip::read("xq4_153").unwrap().into()))
        })),
        17 => BoardCommand::SetCount(random.below(3) as State, x.unsigned_abs()).into(),
        18 => set("aunt-breed", random.below(5)),
        19 | 20 => PlayerCommand::Step.into(),
        21 => PlayerCommand::StepBack.into(),
        22 => PlayerCommand::GoTo(
            bench.document().board.automaton.generation().saturating_sub(5)
                + random.below(9) as u128,
        )
        .into(),
        23 => HistoryCommand::Undo.into(),
        24 => HistoryCommand::Redo.into(),
        25 => DisplayCommand::ColourByAge(random.below(2) == 0).into(),
        26 | 27 => PlayerCommand::Run.into(),
        28 => PlayerCommand::Pause.into(),
        30 => {
            if random.below(2) == 0 {
                new_model()
            } else {
                FileCommand::OpenBeside(Opening::WrittenOut).into()
            }
        }
        31 => BoardCommand::Restart.into(),
        32 | 33 => super::texts::typed(
            [
                TEMPLATE,
                "size 9\nnumber u = x\nu becomes mean(u)",
                "size 30\nstate a\nstate b start 30%\na becomes b if count(b) = 2\nb becomes a",
                "state a\nstate b\ncreature c start 1\n  jump",
                "state a\na becomes",
            ][random.below(5)],
        ),
        34 => SourceCommand::SetNotes(BoardId::default(), Notes::written("", "", &x.to_string()))
            .into(),
        35 => SourceCommand::SetDraft(format!("state draft{}", x.unsigned_abs()).into()).into(),
        29 => ListCommand::UseRule(rules[random.below(rules.len())].to_string(), None).into(),
        _ => DisplayCommand::SetView(View {
            track: None,
            wants_a_map: true,
            board: bench.document().board.about.id,
            area: Some(Rect::new(x, y % 50, 40 << shrink.min(55), 40 << shrink.min(55))),
            shrink,
            canvas: Size::square(40),
            pointer: Some(at),
        })
        .into(),
    }
}

/// The user's work in each document, as far as it is in no file. It is kept beside the workbench, from
/// what the monkey does and sees, and knows nothing of how the workbench tells.
#[derive(Default)]
struct Ledger(HashMap<DocumentId, Work>);

#[derive(Clone, Debug, PartialEq)]
struct Work {
    world: String,
    notes: String,
    text: Option<Arc<str>>,
}

impl Work {
    /// A world file ends the text's last line.
    fn with_line_end(self) -> Self {
        Self { text: self.text.map(|it| format!("{}\n", it.trim_end_matches('\n')).into()), ..self }
    }

    fn of(bench: &mut Workbench) -> Self {
        let Frame { notes, text, .. } = bench.now();
        Self { world: bench.world(), notes: notes.comments.clone(), text: text.map(|it| it.text) }
    }
}

impl Ledger {
    /// Carries out a command, and checks that it has cost nothing which it was not meant to change.
    fn watch(&mut self, bench: &mut Workbench, command: Command) -> Result<(), String> {
        let (id, before) = (bench.shown(), Work::of(bench));
        let is_by_hand = matches!(command, Command::Editor(..) | Command::Source(_));
        let is_elsewhere = matches!(command, Command::File(_) | Command::List(_))
            && !matches!(command, Command::List(ListCommand::UseRule(..) | ListCommand::Choose(_)));
        let keeps_the_text = matches!(command, Command::Player(_) | Command::Editor(..));
        let drops_work = matches!(command, Command::History(_) | Command::Board(_));
        self.0.entry(id).and_modify(|work| *work = before.clone());
        let result = bench.finish(command);
        let (shown, after) = (bench.shown(), Work::of(bench));
        assert!(!keeps_the_text || after.text == before.text, "the text has changed");
        if drops_work && result.is_ok() {
            self.0.remove(&id);
        } else if (is_by_hand && after != before) || (!is_elsewhere && self.0.contains_key(&shown))
        {
            self.0.insert(shown, after);
        }
        // Two documents in step move together.
        let follower = bench.list.beside.map(|it| it.document);
        self.0.retain(|&id, _| Some(id) != follower);
        for (&id, work) in &self.0 {
            let document = bench.list.get_mut(id).expect("a document with unsaved work is gone");
            let text = document.source.edited_text(&document.board).map(|it| it.text);
            assert_eq!(
                (&world_of(document), &document.source.notes.comments, &text),
                (&work.world, &work.notes, &work.text)
            );
        }
        result
    }

    /// After a launch, each piece of work must be in some document, open or closed.
    fn find_again(&mut self, bench: &mut Workbench) {
        let (shown, Listing { open, closed, .. }) = (bench.shown(), bench.now().list);
        let mut missing = Vec::from_iter(std::mem::take(&mut self.0).into_values());
        for (id, _) in open.into_iter().chain(closed) {
            bench.read_if_stored(id);
            bench.come_to_rest();
            bench.list.shown = id;
            let work = Work::of(bench);
            missing.retain(|it| it.clone().with_line_end() != work.clone().with_line_end());
        }
        bench.list.shown = shown;
        assert_eq!(missing, []);
    }
}

/// Runs, saves and relaunches between the commands. Returns what was seen after each.
fn monkey(seed: u64, commands: usize) -> Vec<(bool, Generation, Census, Option<u64>)> {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(seed));
    let (mut bench, mut trace) = (launch(folder.path()), Vec::new());
    let mut ledger = Ledger::default();
    for nth in 0..commands {
        let command = any_command(&mut random, &bench, &[3, 7, 7, 8, 40, 62]);
        let is_refused = ledger
            .watch(&mut bench, command)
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
            let any = bench.list.entries[random.below(bench.list.entries.len())].id;
            let requests = [
                ListCommand::New,
                ListCommand::Duplicate,
                ListCommand::Show(any),
                ListCommand::Close(any),
                ListCommand::Close(bench.shown()),
                ListCommand::Reopen,
                ListCommand::Beside(Some(any)),
                ListCommand::InStep(false),
            ];
            ledger
                .watch(&mut bench, requests[random.below(requests.len())].clone().into())
                .unwrap();
        } else if nth % 40 == 19 {
            let (path, saved) = (folder.path().join("saved.casim"), bench.world());
            bench.save(path.clone(), Consent::ToEverything);
            ledger.0.remove(&bench.shown());
            bench.all([load(path)]);
            assert_eq!(bench.world(), saved, "seed {seed}, command {nth}");
        } else if nth % 40 == 39 {
            ledger.watch(&mut bench, PlayerCommand::Pause.into()).unwrap();
            let left = bench.quit();
            bench = launch(folder.path());
            assert_eq!(
                (bench.world(), bench.take_reports()),
                (left, Vec::new()),
                "seed {seed}, command {nth}"
            );
            ledger.find_again(&mut bench);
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
        let mut starts = HashMap::from([(bench.shown(), bench.world())]);
        for _ in 0..40 {
            let (before, command) = (bench.world(), any_command(&mut random, &bench, &[3, 6]));
            if bench.finish(command).is_err() {
                assert_eq!(bench.world(), before, "seed {seed}");
            }
            starts.entry(bench.shown()).or_insert_with(|| bench.world());
        }
        for (id, start) in starts {
            bench.all([ListCommand::Show(id).into(), PlayerCommand::Pause.into()]);
            let (end, mut steps) = (bench.world(), 0);
            while steps < 100 && bench.now().undo.is_some() {
                bench.all([HistoryCommand::Undo.into()]);
                steps += 1;
            }
            assert_eq!(bench.world(), start, "seed {seed}");
            bench.all((0..steps).map(|_| HistoryCommand::Redo.into()));
            assert_eq!(bench.world(), end, "seed {seed}");
        }
    }
}

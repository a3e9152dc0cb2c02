//! A document: the board in view with its timeline, undo, selection, clock and file, and the boards
//! that its other automata were left with.

mod age_colouring;
mod board;
mod clock;
mod copies;
mod cycle_detector;
mod display;
mod edit;
mod playback;
mod stored;
mod switching;
mod text;
mod undo;

pub(super) use age_colouring::Ages;
pub(crate) use clock::Speed;
pub(crate) use edit::{Brush, Clip, Editing, Floating, Ink, Mode, Placing, Source, Symmetry, Tint};
pub(crate) use text::EditedText;
pub(super) use text::TextFacts;
pub(super) use undo::Expendable;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use self::board::Board;
use self::display::Display;
use self::edit::{Pointer, Trial};
use self::playback::Playback;
use self::stored::Stored;
use self::undo::UndoPoint;
use super::job::Task;
use super::load::Loaded;
use super::past::{Change, Gesture, MemoryMeter, UndoStack};
use super::session::{Preferences, Revision};
use super::study::Pins;
use super::{Activity, BoardId, Command, DocumentId, Experiment, Framing, Report, Shared, load};
use crate::automaton::{
    CellularAutomaton, Kind, KindId, Notes, Parameter, Pattern, Role, RuleSources, Value,
};
use crate::base::random::Random;
use crate::base::{Error, State};
use crate::catalog::Setup;

const WELCOME: &[u8] = include_bytes!("../../../patterns/welcome.rle");

pub(super) struct Document {
    pub(super) id: DocumentId,
    pub(super) board: Board,
    /// The boards of the other automata, as they were left.
    pub(super) parked: BTreeMap<KindId, Board>,
    stored: Stored,
    boards_made: u64,
    pub(super) playback: Playback,
    pointer: Pointer,
    trial: Trial,
    undo: UndoStack<UndoPoint>,
    display: Display,
    /// By each automaton's usual rule.
    preferences: BTreeMap<String, Preferences>,
    experiments: BTreeMap<KindId, Experiment>,
    pins: BTreeMap<KindId, Pins>,
    /// The checksums of the texts' files. No undo takes them back, or the file would be read again at once.
    files_seen: BTreeMap<PathBuf, u32>,
    meter: MemoryMeter,
    base_setup: Setup,
    seeds: Random,
    pub(super) pauses_at_extinction: bool,
    /// For the workbench to pass on.
    pub(super) reports: Vec<Report>,
    /// For the workbench to start.
    pub(super) tasks: Vec<Task>,
}

impl Document {
    /// Paused on the welcome pattern, which is not worth saving until it changes.
    pub(super) fn welcome(shared: &mut Shared) -> Result<Self, Error> {
        let opened = shared.base_setup.open(&Pattern::read("welcome.rle", WELCOME)?)?;
        let mut board = Board::new(BoardId(1), Framing::Fill, opened, &shared.meter);
        board.revision = None;
        Ok(Self::new(shared, board))
    }

    pub(super) fn of_loaded(shared: &mut Shared, mut loaded: Loaded) -> Self {
        let reports = loaded.take_reports();
        let experiment = loaded.experiment.take();
        let board = Board::of_loaded(BoardId(1), loaded, &shared.meter);
        let experiments = experiment.map(|it| (board.kind(), it)).into_iter().collect();
        Self { reports, experiments, ..Self::new(shared, board) }
    }

    /// With the board in view, its file and its timeline.
    pub(super) fn duplicate(&mut self, shared: &mut Shared) -> Result<Self, Error> {
        let mut board = Board::recall(&self.board.snapshot(), &self.meter)?;
        board.timeline.adopt_checkpoints(&self.board.timeline);
        Ok(Self { preferences: self.preferences.clone(), ..Self::new(shared, board) })
    }

    pub(super) fn blank_copy(&mut self, shared: &mut Shared) -> Result<Self, Error> {
        let blank = self.blank_board(self.board.automaton.info().extent.size())?;
        Ok(Self::of_loaded(shared, blank))
    }

    /// Out of view, it rests, and needs no picture and few checkpoints.
    pub(super) fn put_away(&mut self) {
        self.pause();
        self.board.timeline.thin_to(8);
        self.display.forget_the_picture();
        self.trial = Trial::default();
    }

    fn new(shared: &mut Shared, board: Board) -> Self {
        shared.documents_made += 1;
        Self {
            id: DocumentId(shared.documents_made),
            boards_made: board.about.id.0,
            board,
            parked: BTreeMap::new(),
            stored: Stored::default(),
            playback: Playback::new(),
            pointer: Pointer::default(),
            trial: Trial::default(),
            undo: UndoStack::new(),
            display: Display::default(),
            preferences: BTreeMap::new(),
            experiments: BTreeMap::new(),
            pins: BTreeMap::new(),
            files_seen: BTreeMap::new(),
            meter: shared.meter.clone(),
            base_setup: shared.base_setup.clone(),
            seeds: Random::new(shared.seeds.bits()),
            pauses_at_extinction: false,
            reports: Vec::new(),
            tasks: Vec::new(),
        }
    }

    /// A command that fails changes nothing, and leaves a report. One that needs a board of the last
    /// launch waits for it.
    pub(super) fn apply(&mut self, command: Command) {
        match command {
            // It must not wait behind a board that is being read.
            Command::SetView(_) | Command::Float(_) => self.apply_now(command),
            command => self.enqueue(command),
        }
    }

    fn apply_now(&mut self, command: Command) {
        if let Err(error) = self.with_housekeeping(|document| document.try_to_apply(command)) {
            self.reports.push(Report::Error(error.to_string()));
        }
    }

    fn try_to_apply(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Step => self.step()?,
            Command::StepBack => self.step_back()?,
            Command::Run => self.run(),
            Command::Pause => self.playback.activity = Activity::Paused,
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::ShiftSpeed(by) => self.set_speed(self.speed().shifted(by)),
            Command::SetStepSize(size) => self.set_step_size(size),
            Command::SetGeneration(generation) => self.set_generation(generation)?,
            Command::RunUntilSettled => self.find_the_fate()?,
            Command::Search(run) => self.tasks.push(run.job()),
            Command::Float(wanted) => self.trial.wanted = wanted,
            Command::GoTo(generation) => self.go_to(generation)?,
            Command::GoToStart => self.go_to(*self.board.timeline.span().start())?,
            Command::Undo => self.undo_or_redo(true)?,
            Command::Redo => self.undo_or_redo(false)?,
            Command::EndSlide => drop(self.undo.gesture.take_if(|it| *it != Gesture::Time)),
            Command::Reset => self.reset()?,
            Command::Clear => self.start_over("CLEAR", None)?,
            Command::Randomize(seed) => self.randomize(seed)?,
            Command::NewBoard(size) => self.new_board(size)?,
            Command::Switch(kind) => self.switch(kind)?,
            Command::UseRule(rule, file) => self.use_rule(rule, file)?,
            Command::Open(path, setup) => {
                let setup = self.setup_for_loading(setup.map(|setup| *setup));
                self.tasks.push(match path {
                    Some(path) => load::file(path, setup, self.board.rule_sources(), false),
                    None => load::random(setup),
                });
            }
            Command::OpenUnder(path, rule) => {
                let rule_sources = self
                    .parked
                    .values()
                    .find(|it| it.automaton.info().rule == rule)
                    .map(Board::rule_sources);
                let setup = self.setup_for_loading(None).rule(rule);
                let setup = Setup {
                    rule_sources: rule_sources.unwrap_or(setup.rule_sources.clone()),
                    ..setup
                };
                self.tasks.push(load::file(path, setup, RuleSources::default(), false));
            }
            Command::OpenPattern(pattern) => {
                let setup = self.setup_for_loading(None);
                self.tasks.push(load::bundled(*pattern, setup));
            }
            Command::OpenFileInATab(path) => {
                let setup = self.setup_for_loading(None);
                self.tasks.push(load::file(path, setup, self.board.rule_sources(), true));
            }
            Command::OpenTextInATab(text) => {
                let setup = self.setup_for_loading(None);
                self.tasks.push(load::text_in_a_tab(text, setup));
            }
            Command::SetDefaults(names) => self.set_defaults(&names)?,
            Command::OpenRunInATab(run) => {
                let experiment = self.experiments.get(&self.board.kind()).cloned();
                self.tasks.extend(experiment.map(|it| load::run_of(it, run)));
            }
            Command::Install(loaded) => self.install(*loaded),
            Command::PrepareSave(saving) => self.prepare_save(saving),
            Command::SetParameter(name, value) => self.set_parameter(name, value)?,
            Command::SetText(kind, text) => self.set_text(kind, &text),
            Command::OpenDraft(path, text) => self.open_draft(path, text),
            Command::NewModel => self.new_model(),
            Command::OpenAsAModel => self.open_as_a_model(),
            Command::RestartModel => self.restart_the_model()?,
            Command::SetCount(state, count) => self.set_count(state, count)?,
            Command::Edit(board, editing) if board == self.board.about.id => self.edit(editing)?,
            Command::Edit(..) => self.pointer.stroke = None,
            Command::Select(board, area) if board == self.board.about.id => {
                self.board.about.selection = area
            }
            Command::Select(..) => {}
            Command::Identify(within) => self.identify(within)?,
            Command::Sweep(plan) => self.sweep(*plan),
            Command::Pin => self.pin()?,
            Command::Repeat => self.repeat()?,
            Command::Unpin(which) => self.pins.entry(self.board.kind()).or_default().remove(which),
            Command::SetNotes(board, notes) if board == self.board.about.id => {
                self.set_notes(notes)
            }
            Command::SetNotes(..) => {}
            Command::ColourByAge(is_on) => self.preferences_mut().colours_by_age = is_on,
            Command::SetView(view) => self.display.view = view,
        }
        Ok(())
    }

    /// A panic becomes a report, and the board goes back to its last checkpoint.
    pub(super) fn guarded(&mut self, action: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| action(self))) {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            // Should that fail too, the other boards are still worth serving.
            let _ = catch_unwind(AssertUnwindSafe(|| self.recover(cause.unwrap_or("a panic"))));
        }
    }

    fn recover(&mut self, cause: &str) {
        self.pause();
        let canvas = std::mem::take(&mut self.display).view.canvas;
        self.display.view.canvas = canvas;
        let board = match self.board.fall_back() {
            Ok(()) => format!(
                "The board is as it was at generation {}",
                self.board.automaton.generation()
            ),
            Err(error) => format!("The last good board could not be brought back: {error}"),
        };
        self.reports
            .push(Report::Error(format!("Stopped by a fault in casimulator ({cause}). {board}.")));
    }

    /// A rule can bring bounds of its own, and going back can take them away. The view then starts afresh.
    fn with_housekeeping<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let (board, extent) = (self.board.about.id, self.board.automaton.info().extent);
        let outcome = action(self);
        if self.board.about.id == board
            && self.board.automaton.info().extent.sides() != extent.sides()
        {
            self.reframe();
        }
        outcome
    }

    /// A board for a pattern that has come from this one.
    fn reopened(&self, pattern: &Pattern) -> Result<Box<dyn CellularAutomaton>, Error> {
        let setup = Setup { rule_sources: self.board.rule_sources(), ..self.base_setup.clone() };
        Ok(setup.open(pattern)?.automaton)
    }

    fn preferences(&self) -> Preferences {
        self.preferences.get(self.board.kind().0).copied().unwrap_or_default()
    }

    fn preferences_mut(&mut self) -> &mut Preferences {
        self.preferences.entry(self.board.kind().0.into()).or_default()
    }

    fn set_parameter(&mut self, name: &'static str, value: Value) -> Result<(), Error> {
        const WHAT: &str = "the change of rule";
        let parameter = Parameter::find(name, self.board.automaton.parameters())?;
        match (parameter.role, &parameter.value) {
            (Role::Rule, Value::Whole(..) | Value::Real(..)) => {
                self.slide(WHAT, Gesture::Slider(name), Change::Parameter(name, value))
            }
            (Role::Rule, _) if let Value::Rule(rule) = &value => {
                let rule = self.with_even_sides(self.board.kind(), rule.clone());
                self.change_undoably(WHAT, vec![Change::Parameter(name, Value::Rule(rule))])
            }
            (Role::Rule, _) => self.change_undoably(WHAT, vec![Change::Parameter(name, value)]),
            (Role::Start(state), &Value::Amount(_)) if self.board.kind() == Kind::MODELS => {
                self.set_share(name, state, value)
            }
            _ => self.board.set_option(name, &value),
        }
    }

    /// A model's share shows at once: in a random start that is made anew, or else in the count.
    fn set_share(&mut self, name: &'static str, state: State, value: Value) -> Result<(), Error> {
        self.board.set_option(name, &value)?;
        let is_fresh =
            self.board.automaton.generation() == 0 && !self.board.timeline.starts_with_edits();
        match (
            self.board.about.seed.filter(|_| is_fresh),
            value,
            self.board.automaton.info().extent.size(),
        ) {
            (Some(seed), ..) if self.undo.gesture == Some(Gesture::Slider(name)) => {
                self.board.start_over(Some(seed))
            }
            (Some(seed), ..) => {
                self.undoably("the change of share", |board| board.start_over(Some(seed)))?;
                self.undo.gesture = Some(Gesture::Slider(name));
                Ok(())
            }
            (None, Value::Amount(amount), Some(size)) => {
                self.set_count(state, amount.count_of(size.cells()))
            }
            _ => Ok(()),
        }
    }

    fn set_defaults(&mut self, names: &[&str]) -> Result<(), Error> {
        let mut changed = self.board.automaton.parameters();
        changed.retain(|it| names.contains(&it.name) && !it.is_at_default());
        let (of_the_rule, options): (Vec<_>, Vec<_>) =
            changed.into_iter().partition(|it| it.role == Role::Rule);
        if !of_the_rule.is_empty() {
            let changes = of_the_rule.into_iter().map(|it| Change::Parameter(it.name, it.default));
            self.change_undoably("the return to defaults", changes.collect())?;
        }
        options.iter().try_for_each(|it| self.board.set_option(it.name, &it.default))
    }

    /// The room changes with every step of a run, so a slider that asks for more gets what there is.
    fn set_count(&mut self, state: State, count: u64) -> Result<(), Error> {
        let room = self.board.automaton.info().room_for(state, &self.board.automaton.census());
        self.slide(
            "the change of numbers",
            Gesture::Count(state),
            Change::Count(state, count.min(room)),
        )
    }

    /// What is typed in one go is undone together.
    fn set_notes(&mut self, notes: Notes) {
        if self.undo.gesture != Some(Gesture::Notes) {
            let before = self.undo_point(Some(self.board.kind()));
            self.undo.push("the change of notes", before);
            self.undo.gesture = Some(Gesture::Notes);
        }
        self.board.about.notes = notes.into();
        self.board.revision = Some(Revision::fresh());
    }
}

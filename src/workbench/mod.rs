//! What the window does, with no window: a board for each automaton, the commands that act on it,
//! and the clock that runs it.

mod age_colouring;
mod board;
mod boards;
mod clock;
mod cycle_detector;
mod edit;
mod experiment;
mod files;
mod frame;
mod job;
#[cfg(feature = "measure")]
pub(crate) mod measure;
mod past;
mod playback;
mod protocol;
mod session;
#[cfg(test)]
mod tests;
mod undo;
mod worker;

pub(crate) use clock::Speed;
pub(crate) use edit::{Brush, Clip, Editing, Ink, Symmetry, Tint};
pub(crate) use experiment::Experiment;
pub(crate) use frame::Frame;
pub(crate) use protocol::{
    Activity, BoardId, Command, Consent, Finding, Framing, Report, Saving, View,
};
pub(crate) use session::Session;
pub(crate) use worker::Worker;

use std::collections::HashMap;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use self::age_colouring::AgeColouring;
use self::board::Board;
use self::clock::Clock;
use self::edit::Stroke;
use self::job::Job;
use self::past::{BUDGET, Change, Gesture, MemoryMeter, UndoStack};
use self::session::Settings;
use self::undo::UndoPoint;
use crate::automaton::{Pattern, Role, Value};
use crate::base::random::fresh_seed;
use crate::base::{Error, Rect, State};
use crate::catalog::{KindId, Setup};
use crate::study::identify;

const WELCOME: &[u8] = include_bytes!("../../patterns/welcome.rle");
/// How often a job's progress is shown.
const JOB_POLL: Duration = Duration::from_millis(50);

pub(crate) struct Workbench {
    kind: KindId,
    board: Board,
    /// The boards of the other automata, as they were left.
    parked: HashMap<KindId, Board>,
    boards_made: u64,
    activity: Activity,
    clock: Clock,
    stroke: Option<Stroke>,
    /// The rainbow brush's hue.
    rainbow: f32,
    undo: UndoStack<UndoPoint>,
    meter: MemoryMeter,
    /// For the past, in bytes.
    budget: usize,
    job: Option<Job>,
    view: View,
    ageing: Option<(BoardId, AgeColouring)>,
    settings: Settings,
    session: Option<Session>,
    /// What the command line says of every board: the memory budget and the rule folders.
    base_setup: Setup,
    reports: Vec<Report>,
}

impl Workbench {
    /// Paused on the welcome pattern.
    pub(crate) fn new(base_setup: &Setup) -> Result<Self, Error> {
        let (memory, rule_sources) = (base_setup.memory, base_setup.rule_sources.clone());
        let base_setup = Setup { memory, rule_sources, ..Setup::new() };
        let opened = base_setup.open(&Pattern::read("welcome.rle", WELCOME)?)?;
        let meter = MemoryMeter::default();
        Ok(Self {
            kind: opened.kind,
            board: Board::new(BoardId(1), Framing::Fill, opened, &meter),
            parked: HashMap::new(),
            boards_made: 1,
            activity: Activity::Paused,
            clock: Clock::new(Speed::Fastest, Instant::now()),
            stroke: None,
            rainbow: 0.0,
            undo: UndoStack::new(),
            meter,
            budget: BUDGET,
            job: None,
            view: View::default(),
            ageing: None,
            settings: Settings::default(),
            session: None,
            base_setup,
            reports: Vec::new(),
        })
    }

    /// A command that fails changes nothing, and leaves a report.
    pub(crate) fn apply(&mut self, command: Command) {
        if let Err(error) = self.with_housekeeping(|bench| bench.try_to_apply(command)) {
            self.reports.push(Report::Error(error.to_string()));
        }
    }

    fn try_to_apply(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Step => self.step()?,
            Command::StepBack => self.step_back()?,
            Command::Run => self.run(),
            Command::Pause => self.activity = Activity::Paused,
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::ShiftSpeed(by) => self.set_speed(self.speed().shifted(by)),
            Command::GoTo(generation) => self.go_to(generation)?,
            Command::Undo => self.undo_or_redo(true)?,
            Command::Redo => self.undo_or_redo(false)?,
            Command::EndSlide => drop(self.undo.gesture.take_if(|it| *it != Gesture::Time)),
            Command::Reset => self.reset()?,
            Command::Clear => self.pause().undoably("CLEAR", |board| board.start_over(None))?,
            Command::Randomize(seed) => self.randomize(seed.unwrap_or_else(fresh_seed))?,
            Command::NewBoard(size) => self.new_board(size)?,
            Command::Switch(kind) => self.switch(kind)?,
            Command::UseRule(rule, file) => self.use_rule(rule, file)?,
            Command::Restore(session) => self.restore(session),
            Command::Open(path, setup) => self.open(path.as_deref(), setup.map(|setup| *setup))?,
            Command::OpenPattern(pattern) => self.open_bundled(*pattern)?,
            Command::Save(saving, path, consent) => self.save(saving, path, consent)?,
            Command::SetParameter(name, value) => self.set_parameter(name, value)?,
            Command::SetCount(state, count) => self.set_count(state, count)?,
            Command::Edit(board, editing) if board == self.board.about.id => self.edit(editing)?,
            Command::Edit(..) => self.stroke = None,
            Command::Identify(within) => self.identify(within)?,
            Command::CancelJob => self.job.iter().for_each(Job::cancel),
            Command::ColourByAge(is_on) => self.settings.of_mut(self.kind).colours_by_age = is_on,
            Command::PauseAtExtinction(is_on) => self.settings.pauses_at_extinction = is_on,
            Command::Look(view) => self.view = view,
        }
        Ok(())
    }

    /// How long until [`work`](Self::work) has something to do, or `None` while there is nothing.
    pub(crate) fn wait(&self, now: Instant) -> Option<Duration> {
        let run = match self.activity {
            Activity::Paused => None,
            Activity::Running => Some(self.clock.wait(now)),
            Activity::Seeking { .. } => Some(Duration::ZERO),
        };
        [run, self.job.as_ref().map(|_| JOB_POLL), self.wait_to_autosave(now)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Does what is due, for about `slice` at the most. Returns whether there is news to show.
    pub(crate) fn work(&mut self, slice: Duration) -> bool {
        let has_job = self.job.is_some();
        self.reports.extend(self.job.take_if(|job| job.is_finished()).and_then(Job::outcome));
        self.autosave(Instant::now());
        self.with_housekeeping(|bench| bench.run_what_is_due(slice))
            || has_job
            || !self.reports.is_empty()
    }

    pub(crate) fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    /// After a panic.
    fn recover(&mut self, cause: &str) {
        self.activity = Activity::Paused;
        self.stroke = None;
        self.ageing = None;
        self.view = View { canvas: self.view.canvas, ..View::default() };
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

    fn with_housekeeping<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let (board, extent) = (self.board.about.id, self.board.automaton.info().extent);
        let outcome = action(self);
        // A rule can bring bounds of its own, and going back can take them away.
        if self.board.about.id == board
            && self.board.automaton.info().extent.sides() != extent.sides()
        {
            self.reframe();
        }
        self.keep_to_the_budget();
        outcome
    }

    fn pause(&mut self) -> &mut Self {
        self.activity = Activity::Paused;
        self.stroke = None;
        self
    }

    fn speed(&self) -> Speed {
        let chosen = self.settings.of(self.kind).speed;
        chosen.unwrap_or(Speed::PerSecond(self.board.automaton.info().ui.speed.max(1)))
    }

    fn set_speed(&mut self, speed: Speed) {
        self.settings.of_mut(self.kind).speed = Some(speed);
        self.clock = Clock::new(speed, Instant::now());
    }

    fn randomize(&mut self, seed: u64) -> Result<(), Error> {
        self.pause().undoably("RANDOMIZE", |board| board.start_over(Some(seed)))?;
        if self.board.automaton.info().extent.size().is_none() {
            // On the plane, the soup may lie far from where the user was looking.
            self.reframe();
        }
        Ok(())
    }

    fn reset(&mut self) -> Result<(), Error> {
        if self.pause().board.can_reset() {
            self.undoably("RESET", Board::reset)?;
        }
        let area = self.board.automaton.area();
        if self.view.area.is_some_and(|view| !area.is_empty() && view.intersection(area).is_empty())
        {
            self.reframe();
        }
        Ok(())
    }

    fn reframe(&mut self) {
        self.board.about.id = self.next_board_id();
        self.board.about.framing = Framing::BySize;
    }

    fn set_parameter(&mut self, name: &'static str, value: String) -> Result<(), Error> {
        const WHAT: &str = "the change of rule";
        let parameters = self.board.automaton.parameters();
        match parameters.iter().find(|known| known.name == name).map(|it| (it.role, &it.value)) {
            Some((Role::Rule, Value::Whole(..))) => {
                self.slide(WHAT, Gesture::Slider(name), Change::Parameter(name, value))
            }
            Some((Role::Rule, _)) => {
                self.change_undoably(WHAT, vec![Change::Parameter(name, value)])
            }
            _ => {
                self.board.is_unsaved = true;
                self.board.automaton.set_parameter(name, &value)
            }
        }
    }

    /// The room changes with every step of a run, so a slider that asks for more gets what there is.
    fn set_count(&mut self, state: State, count: u64) -> Result<(), Error> {
        let (census, size) =
            (self.board.automaton.census(), self.board.automaton.info().extent.size());
        let others = (census.population() - census.count(state)) as u64;
        let room = size.map_or(u64::MAX, |size| size.cells() - others);
        self.slide(
            "the change of numbers",
            Gesture::Count(state),
            Change::Count(state, count.min(room)),
        )
    }

    fn identify(&mut self, within: Option<Rect>) -> Result<(), Error> {
        if self.kind.kind().steps_at_random {
            return Err(Error::Invalid(
                "this automaton steps at random, so it has no periods or objects to identify"
                    .into(),
            ));
        }
        let budget = self.base_setup.clone();
        let (board, generation) = (self.board.checkpoint(), self.board.automaton.generation());
        self.start_job("Identifying", move |stop, _| {
            let identity =
                identify::identify(&board.resume()?.to_pattern()?, within, &budget, stop)?;
            Ok(Report::Identified(Finding { identity, generation, is_selection: within.is_some() }))
        })
    }

    fn start_job(
        &mut self,
        title: &'static str,
        work: impl FnOnce(crate::base::Stop<'_>, &dyn Fn(f64)) -> Result<Report, Error> + Send + 'static,
    ) -> Result<(), Error> {
        if self.job.is_some() {
            return Err(Error::Invalid("one thing at a time: wait for this, or cancel it".into()));
        }
        self.job = Some(Job::start(title, work)?);
        Ok(())
    }
}

fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, Error> {
    let thread = std::thread::Builder::new().name(name.into()).spawn(work);
    thread.map_err(|error| Error::Limit(format!("a thread could not be started: {error}")))
}

//! What the window does, with no window: a board for each automaton, the commands that act on it,
//! and the clock that runs it.

mod board;
mod clock;
mod files;
mod history;
mod protocol;
mod stroke;
#[cfg(test)]
mod tests;
mod worker;

use std::collections::HashMap;
use std::time::{Duration, Instant};

pub(crate) use clock::Speed;
pub(crate) use history::History;
pub(crate) use protocol::{Activity, BoardId, Command, Consent, Frame, Framing, Ink, Report, View};
pub(crate) use worker::Worker;

use self::board::{Board, adopt_parameters};
use self::clock::Clock;
use self::stroke::Stroke;
use crate::catalog::KindId;
use crate::random::fresh_seed;
use crate::{
    Edit, Error, Generation, Opened, Pattern, Picture, Point, Rect, Setup, Size, State, Stop,
};

const WELCOME: &[u8] = include_bytes!("../../patterns/welcome.rle");

pub(crate) struct Workbench {
    kind: KindId,
    board: Board,
    /// The boards of the other automata, as they were left.
    shelved: HashMap<KindId, Board>,
    boards_made: u64,
    activity: Activity,
    clock: Clock,
    stroke: Option<Stroke>,
    view: View,
    /// What the command line says of every board: the memory budget and the rule folders.
    standing: Setup,
    reports: Vec<Report>,
}

impl Workbench {
    /// Paused on the welcome pattern.
    pub(crate) fn new(standing: &Setup) -> Result<Self, Error> {
        let welcome = Pattern::read("welcome.rle", WELCOME)?;
        let standing = Setup {
            memory: standing.memory,
            rule_sources: standing.rule_sources.clone(),
            ..Setup::new()
        };
        let opened = standing.open(&welcome)?;
        let kind = opened.kind;
        let board = Board::new(BoardId(1), Framing::Fill, opened);

        Ok(Self {
            kind,
            board,
            shelved: HashMap::new(),
            boards_made: 1,
            activity: Activity::Paused,
            clock: Clock::new(Speed::USUAL, Instant::now()),
            stroke: None,
            view: View {
                board: BoardId::default(),
                area: None,
                shrink: 0,
                canvas: Size::square(600),
            },
            standing,
            reports: Vec::new(),
        })
    }

    /// A command that fails changes nothing, and leaves a report.
    pub(crate) fn apply(&mut self, command: Command) {
        let (board, extent) = (self.board.id, self.board.automaton.info().extent);
        if let Err(error) = self.try_to_apply(command) {
            self.reports.push(Report::Error(error.to_string()));
        }
        // A rule can bring bounds of its own, and RESET can take them back.
        if self.board.id == board && self.board.automaton.info().extent.sides() != extent.sides() {
            self.reframe();
        }
    }

    fn try_to_apply(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Step => self.pause().advance(1, Stop::NEVER).1?,
            Command::Run => self.run(),
            Command::Pause => self.activity = Activity::Paused,
            Command::SetSpeed(speed) => self.clock = Clock::new(speed, Instant::now()),
            Command::GoTo(generation) => self.go_to(generation)?,
            Command::Reset => self.reset()?,
            Command::Clear => self.pause().start_over(None)?,
            Command::Randomize(seed) => self.randomize(seed.unwrap_or_else(fresh_seed))?,
            Command::NewBoard(size) => self.new_board(size)?,
            Command::Switch(kind) => self.switch(kind)?,
            Command::Open(path, setup) => self.open(
                path.as_deref(),
                setup.map_or_else(|| self.standing.clone(), |setup| *setup),
            )?,
            Command::Save(path, consent) => self.save(path, consent)?,
            Command::SetParameter(name, value) => self.board.set_parameter(name, &value)?,
            Command::SetCount(state, count) => self.set_count(state, count)?,
            Command::BeginStroke(board, at, ink) if board == self.board.id => {
                self.begin_stroke(at, ink)?
            }
            Command::BeginStroke(..) => self.stroke = None,
            Command::ExtendStroke(to) => self.extend_stroke(to)?,
            Command::Look(view) => self.view = view,
        }
        Ok(())
    }

    /// How long until [`work`](Self::work) has something to do, or `None` while paused.
    pub(crate) fn wait(&self, now: Instant) -> Option<Duration> {
        match self.activity {
            Activity::Paused => None,
            Activity::Running => Some(self.clock.wait(now)),
            Activity::Seeking { .. } => Some(Duration::ZERO),
        }
    }

    /// Runs what is due, for about `slice` at the most. Returns whether there is news to show.
    pub(crate) fn work(&mut self, slice: Duration) -> bool {
        let now = Instant::now();
        let due = match self.activity {
            Activity::Paused => 0,
            Activity::Running => self.clock.due(now),
            Activity::Seeking { to, .. } => to - self.board.automaton.generation(),
        };
        if due == 0 {
            return false;
        }
        let (done, result) = self.board.advance(due, Stop::when(&|| now.elapsed() >= slice));
        self.clock.pay(done, Instant::now());
        if let Err(error) = &result {
            self.reports.push(Report::Error(format!("Paused: {error}. The board is intact.")));
        }
        if result.is_err() || (done == due && self.activity != Activity::Running) {
            self.activity = Activity::Paused;
        }
        done > 0 || result.is_err()
    }

    pub(crate) fn frame(&self) -> Frame {
        let (board, automaton) = (&self.board, &self.board.automaton);
        let area = automaton.area();
        let mut picture = self.blank_picture(area);
        automaton.draw(&mut picture);
        Frame {
            kind: self.kind,
            board: board.id,
            framing: board.framing,
            activity: self.activity,
            info: automaton.info().clone(),
            generation: automaton.generation(),
            area,
            picture,
            series: board.series.clone(),
            history: board.history.clone(),
            parameters: automaton.parameters(),
            rule_sources: board.rule_sources.clone(),
            seed: board.seed,
            file: board.file().map(str::to_owned),
            notes: board.notes.clone(),
        }
    }

    pub(crate) fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    /// Until the window has seen a new board, and while it follows a pattern, it cannot know where
    /// to look. It then gets a picture of `everything`.
    fn blank_picture(&self, everything: Rect) -> Picture {
        let info = self.board.automaton.info();
        let view = Some(self.view).filter(|view| view.board == self.board.id);
        if let Some(View { area: Some(area), shrink, .. }) = view {
            return Picture::new(info, area.aligned(shrink), shrink);
        }
        let canvas = self.view.canvas;
        let cells_per_pixel = (everything.width.div_ceil(canvas.width.max(1).into()))
            .max(everything.height.div_ceil(canvas.height.max(1).into()));
        let shrink =
            cells_per_pixel.next_power_of_two().ilog2().max(view.map_or(0, |view| view.shrink));
        Picture::new(info, everything.aligned(shrink), shrink)
    }

    fn pause(&mut self) -> &mut Board {
        self.activity = Activity::Paused;
        &mut self.board
    }

    fn run(&mut self) {
        if self.activity != Activity::Running {
            self.activity = Activity::Running;
            self.clock = Clock::new(self.clock.speed(), Instant::now());
        }
    }

    fn go_to(&mut self, to: Generation) -> Result<(), Error> {
        let from = self.board.automaton.generation();
        if to < from {
            return Err(Error::Invalid(format!(
                "generation {to} has passed: press RESET, and then go there"
            )));
        }
        self.activity = if to == from { Activity::Paused } else { Activity::Seeking { from, to } };
        Ok(())
    }

    fn randomize(&mut self, seed: u64) -> Result<(), Error> {
        self.pause().start_over(Some(seed))?;
        if self.board.automaton.info().extent.size().is_none() {
            // On the plane, the soup may lie far from where the user was looking.
            self.reframe();
        }
        Ok(())
    }

    fn reset(&mut self) -> Result<(), Error> {
        self.pause().reset()?;
        let area = self.board.automaton.area();
        if self.view.area.is_some_and(|view| !area.is_empty() && view.intersection(area).is_empty())
        {
            self.reframe();
        }
        Ok(())
    }

    fn reframe(&mut self) {
        (self.board.id, self.board.framing) = (self.next_board_id(), Framing::BySize);
    }

    fn new_board(&mut self, size: Option<Size>) -> Result<(), Error> {
        let old = &self.board.automaton;
        let setup = Setup {
            size,
            rule_sources: self.board.rule_sources.clone(),
            ..self.standing.clone().rule(&old.info().rule)
        };
        let mut opened = setup.open(&Pattern::blank())?;
        adopt_parameters(&mut *opened.automaton, &old.parameters())?;
        self.install(opened, Framing::Fill);
        Ok(())
    }

    fn switch(&mut self, kind: KindId) -> Result<(), Error> {
        match self.shelved.remove(&kind) {
            Some(board) => self.put_on_bench(kind, board),
            None if kind == self.kind => {}
            None => self.open(None, Setup::new().rule(kind.usual_rule()))?,
        }
        Ok(())
    }

    fn install(&mut self, mut opened: Opened, framing: Framing) -> &mut Board {
        self.reports.extend(opened.warnings.drain(..).map(Report::Warning));
        let kind = opened.kind;
        let board = Board::new(self.next_board_id(), framing, opened);
        self.put_on_bench(kind, board);
        &mut self.board
    }

    fn put_on_bench(&mut self, kind: KindId, board: Board) {
        self.shelved.insert(self.kind, std::mem::replace(&mut self.board, board));
        self.shelved.remove(&kind);
        (self.kind, self.activity, self.stroke) = (kind, Activity::Paused, None);
    }

    fn next_board_id(&mut self) -> BoardId {
        self.boards_made += 1;
        BoardId(self.boards_made)
    }

    /// The room changes with every step of a run, so a slider that asks for more gets what there is.
    fn set_count(&mut self, state: State, count: u64) -> Result<(), Error> {
        let census = self.board.automaton.census();
        let others = (census.population() - census.count(state)) as u64;
        let room = self
            .board
            .automaton
            .info()
            .extent
            .size()
            .map_or(u64::MAX, |size| size.cells() - others);
        self.board.edit(Edit::SetCount(state, count.min(room)))
    }

    fn begin_stroke(&mut self, at: Point, ink: Ink) -> Result<(), Error> {
        let info = self.board.automaton.info();
        // A click goes through the species, and otherwise toggles.
        let states = info.species().count().max(1) + 1;
        let after = |state: State| if usize::from(state) + 1 < states { state + 1 } else { 0 };
        let state = match ink {
            Ink::After(seen) => after(seen),
            Ink::Chosen(state) => state,
            Ink::Next => after(self.board.automaton.cell(at)),
        };
        self.stroke = Some(Stroke { state, last: at });
        self.board.edit(Edit::Paint(&[at], state))
    }

    fn extend_stroke(&mut self, to: Point) -> Result<(), Error> {
        let Some(stroke) = &mut self.stroke else {
            return Ok(());
        };
        let cells = stroke.extend(to)?;
        self.board.edit(Edit::Paint(&cells, stroke.state))
    }
}

//! What a window of casimulator does, with no window. A front end sends [`Command`]s to a
//! [`Workbench`], and draws the [`Frame`]s that it gets back.
//!
//! ```
//! use casimulator_core::catalog::Setup;
//! use casimulator_workbench::{PlayerCommand, Workbench};
//!
//! let mut bench = Workbench::new(&Setup::new(), 1)?;
//! bench.apply(bench.shown(), PlayerCommand::Step);
//! assert_eq!(bench.frame().map(|frame| frame.generation), Some(1));
//! # Ok::<(), casimulator_core::base::Error>(())
//! ```
//!
//! A [`Worker`] does the same on a thread of its own, so that a window never waits for a step.

mod command;
mod document;
mod files;
mod frame;
mod in_step;
mod job;
mod list;
mod meter;
mod open;
mod quit;
mod report;
mod save;
mod session;
#[cfg(test)]
mod tests;
mod watch;
mod worker;

pub use command::{
    BoardCommand, Command, DisplayCommand, FileCommand, HistoryCommand, ListCommand, PlayerCommand,
    ProgramCommand, RecordsCommand, SourceCommand,
};
pub use document::board::{BoardId, Framing};
pub use document::display::{
    Distributions, DistributionsWanted, Followed, Footprint, Histogram, Presence, Quarry, Scatter,
    View,
};
pub use document::editor::{
    Brush, Clip, Editing, Floating, Forecast, Ink, Mode, Newcomers, OnSelection, Placing, Shaping,
    Snapped, Symmetry, Taken, Tint,
};
pub use document::history::Edition;
pub use document::player::{Activity, Speed};
pub use document::records::{
    Conditions, Finding, HuntRun, HuntState, Mark, Pin, PinId, Quest, REPEATS, Results, SearchRun,
    SeriesHistory, Spread, SweepRun, SweepTable,
};
pub use document::source::EditedText;
pub use files::users_session_folder;
pub use frame::Frame;
pub use job::{JobId, JobKind, JobStatus};
pub use list::{DocumentId, Listing};
pub use open::Opening;
pub use report::Report;
pub use save::{Consent, Drawing, Figure, FigureFormat, Framed, SaveTask, Saving, Stretch};
pub use session::{Settings, WindowSettings};
pub use worker::{Link, News, QuitHandle, Worker};

use std::panic::{AssertUnwindSafe, catch_unwind};

use web_time::{Duration, Instant};

use casimulator_core::base::Error;
use casimulator_core::base::random::Random;
use casimulator_core::catalog::Setup;

use self::document::{Document, Expendable};
use self::job::{Ended, Jobs, Outcome, Task};
use self::list::List;
use self::meter::{BUDGET, MemoryMeter};
use self::open::Loaded;
use self::quit::Quitting;
use self::session::Session;

/// The documents, the jobs that run in the background, and the session that keeps the documents.
pub struct Workbench {
    list: List,
    context: Context,
    /// The bytes that the histories of all documents may take together.
    budget: usize,
    jobs: Jobs,
    session: Option<Session>,
    last_watched: Option<Instant>,
    quitting: Option<Quitting>,
}

/// What all documents share, and where they leave their reports and their long work.
struct Context {
    /// What holds for every board: the registry, the memory budget and the rule folders.
    setup: Setup,
    settings: Settings,
    meter: MemoryMeter,
    /// Every fresh seed comes from here, so that one seed replays all that the user does.
    seeds: Random,
    ids_made: u64,
    reports: Vec<Report>,
    tasks: Vec<Task>,
}

impl Context {
    fn next_id(&mut self) -> u64 {
        self.ids_made += 1;
        self.ids_made
    }

    fn seeded_setup(&mut self) -> Setup {
        self.setup.clone().fallback_seed(self.seeds.short_seed())
    }
}

impl Workbench {
    /// Makes a workbench that is paused on the welcome pattern. All randomness comes from `seed`.
    pub fn new(setup: &Setup, seed: u64) -> Result<Self, Error> {
        let mut context = Context {
            setup: setup.for_any_board(),
            settings: Settings::default(),
            meter: MemoryMeter::default(),
            seeds: Random::new(seed),
            ids_made: 0,
            reports: Vec::new(),
            tasks: Vec::new(),
        };
        let welcome = Document::new(Loaded::welcome(&context.setup)?, &mut context);
        Ok(Self {
            list: List::new(welcome),
            context,
            budget: BUDGET,
            jobs: Jobs::default(),
            session: None,
            last_watched: None,
            quitting: None,
        })
    }

    /// Has [`work`](Self::work) advance the jobs, which otherwise get a thread each.
    pub fn without_threads(mut self) -> Self {
        self.jobs.has_no_threads = true;
        self
    }

    /// What the user has chosen for the program as a whole.
    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// The document in view.
    pub fn shown(&self) -> DocumentId {
        self.list.shown
    }

    /// The memory that timelines, undo and plots take, in bytes.
    pub fn history_bytes(&self) -> usize {
        self.context.meter.bytes()
    }

    /// Carries out a command for a document. One that fails changes nothing, and leaves a report.
    pub fn apply(&mut self, id: DocumentId, command: impl Into<Command>) {
        let command = command.into();
        self.guarded(|bench| bench.route(id, command));
    }

    /// Turns a panic into a report, so that an automaton's fault costs no other document.
    fn guarded(&mut self, action: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| action(self))) {
            self.context.reports.push(Report::Error(report::describe_panic(&*panic)));
        }
    }

    fn route(&mut self, id: DocumentId, command: Command) {
        match command {
            Command::List(command) => {
                let result = self.change_list(id, command);
                self.context.reports.extend(result.err().map(Report::from));
                self.refresh_view();
            }
            Command::Program(command) => self.govern(command),
            Command::File(FileCommand::Save(task, path, consent)) => {
                self.jobs.start(task.document, task.job(path, consent))
            }
            command => self.apply_in_step(id, command),
        }
    }

    fn govern(&mut self, command: ProgramCommand) {
        let settings = &mut self.context.settings;
        match command {
            ProgramCommand::Remember(window) => settings.window = *window,
            ProgramCommand::PauseAtExtinction(is_on) => settings.pauses_at_extinction = is_on,
            ProgramCommand::CancelJob(job) => self.jobs.cancel(|it| it.id == job),
            ProgramCommand::Quit(answer) => self.begin_quitting(answer),
            ProgramCommand::Stay => self.quitting = None,
        }
    }

    /// How long until [`work`](Self::work) has something to do, or `None` while there is nothing.
    pub fn wait(&self, now: Instant) -> Option<Duration> {
        let runs = self.list.documents().map(|document| {
            document.player.wait(now).or(document.editor.trial.is_hasty().then_some(Duration::ZERO))
        });
        runs.chain([self.jobs.wait(now), self.wait_to_autosave(now), self.wait_to_watch(now)])
            .flatten()
            .min()
    }

    /// Does what is due at `now`, for about `slice` at most. Returns whether there is news.
    pub fn work(&mut self, now: Instant, slice: Duration) -> bool {
        let has_jobs = !self.job_statuses().is_empty();
        self.take_outcomes(slice);
        self.autosave(now);
        self.watch(now);
        self.go_on_quitting(now);
        let look_on = |any, document: &mut Document| document.editor.trial.look_on() || any;
        let looks_on = self.list.documents_mut().fold(false, look_on);
        self.run_what_is_due(now, slice) || has_jobs || looks_on || !self.context.reports.is_empty()
    }

    /// Works until all jobs and seeks have ended, for at most `longest`. Returns whether they have.
    pub fn settle(&mut self, longest: Duration) -> bool {
        const SLICE: Duration = Duration::from_millis(5);
        let started = Instant::now();
        loop {
            let is_seeking = self.list.documents().any(|it| it.player.sought().is_some());
            match self.jobs.wait(Instant::now()) {
                None if !is_seeking => return true,
                _ if started.elapsed() >= longest => return false,
                None => _ = self.run_what_is_due(Instant::now(), SLICE),
                // Jobs that have no thread need no waiting, which a browser would refuse.
                Some(Duration::ZERO) => {}
                Some(wait) => std::thread::sleep(wait),
            }
            self.take_outcomes(SLICE);
        }
    }

    /// Takes what there is to tell or ask the user.
    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.context.reports)
    }

    /// Acts on a document, if it is still there, and then starts the long work that it asks for.
    fn with_document<T>(
        &mut self,
        id: DocumentId,
        action: impl FnOnce(&mut Document, &mut Context) -> Result<T, Error>,
    ) -> Option<T> {
        let document = self.list.get_mut(id)?;
        let start = document.history.start;
        let result = document.guarded(&mut self.context, action);
        if document.history.start != start {
            self.jobs.cancel(|job| job.document == id && job.kind == JobKind::Identify);
        }
        self.context.tasks.drain(..).for_each(|task| self.jobs.start(id, task));
        self.keep_to_the_budget();
        result
    }

    fn take_outcomes(&mut self, slice: Duration) {
        for ended in self.jobs.take_ended(slice) {
            self.guarded(|bench| bench.take_outcome(ended));
            self.refresh_view();
        }
    }

    fn take_outcome(&mut self, Ended { document, kind, outcome }: Ended) {
        match outcome {
            Ok(Outcome::Loaded(loaded)) => self.place(document, *loaded),
            Ok(Outcome::Read(input)) => {
                _ = self.with_document(document, |it, context| it.load_data(*input, context))
            }
            Ok(Outcome::Restored(restored)) => self.take_restored(document, *restored),
            Ok(Outcome::Saved(saved)) => self.take_saved(document, *saved),
            Ok(Outcome::Watched(contents)) => self.take_watched(document, contents),
            Ok(Outcome::Autosaved(commit)) => self.end_autosave(Ok(commit)),
            Ok(Outcome::Report(report)) => {
                self.note_unsaved(kind, "a file has not been saved yet");
                self.context.reports.push(*report);
            }
            Err(error) if kind == JobKind::Autosave => self.end_autosave(Err(error)),
            Err(error) if kind == JobKind::Restore => self.keep_unopened(document, error),
            Err(Some(error)) => {
                self.note_unsaved(kind, &error.to_string());
                self.context.reports.push(error.into());
            }
            Err(None) => {}
        }
    }

    /// The jobs that the user sees. File watches are hidden, and so are autosaves except at QUIT.
    fn job_statuses(&self) -> Vec<JobStatus> {
        let is_seen = |job: &JobStatus| match job.kind {
            JobKind::Autosave => self.quitting.is_some(),
            kind => kind != JobKind::Watch,
        };
        self.jobs.statuses().filter(is_seen).collect()
    }

    /// Frees history until it fits the budget: the least missed first, and the shown document last.
    fn keep_to_the_budget(&mut self) {
        while self.context.meter.bytes() > self.budget {
            let (shown, mut documents) =
                (self.list.shown, Vec::from_iter(self.list.documents_mut()));
            documents.sort_by_key(|document| document.id == shown);
            let mut give_up =
                |what| documents.iter_mut().any(|it| it.give_up(what, it.id == shown, self.budget));
            if !Expendable::ALL.into_iter().any(&mut give_up) {
                return;
            }
        }
    }
}

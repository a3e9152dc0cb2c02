//! What the window does, with no window. The workbench holds the documents, the jobs that run in
//! the background and the saved session. Each [`Document`] does its own work.

#[cfg(feature = "measure")]
pub(crate) mod benchmark;
mod document;
mod frame;
mod job;
mod load;
mod past;
mod protocol;
mod quit;
mod save;
mod session;
mod study;
mod tabs;
#[cfg(test)]
mod tests;
mod watch;
mod worker;

pub(crate) use document::{
    Brush, Clip, EditedText, Editing, Floating, Ink, Mode, Placing, Source, Speed, Symmetry, Tint,
};
pub(crate) use frame::Frame;
pub(crate) use job::{JobId, JobKind, JobStatus};
pub(crate) use past::SeriesHistory;
pub(crate) use protocol::{
    Activity, BoardId, Command, DocumentId, Finding, Framing, Report, Request, View,
};
pub(crate) use save::{Consent, Figure, FigureFormat, Framed, SaveTask, Saving};
pub(crate) use session::{Settings, WindowSettings};
pub(crate) use study::{
    Conditions, Experiment, Pin, PinId, REPEATS, Results, SearchRun, SweepTable,
};
pub(crate) use tabs::{TabRequest, Tabs};
pub(crate) use worker::{QuitHandle, Worker};

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use self::document::{Document, Expendable};
use self::job::{Ended, Jobs, Outcome};
use self::past::{BUDGET, MemoryMeter};
use self::quit::Quitting;
use self::session::Session;
use self::tabs::Beside;
use crate::base::Error;
use crate::base::random::Random;
use crate::catalog::Setup;

pub(crate) struct Workbench {
    /// There is always at least one.
    documents: Vec<Document>,
    /// The one that the panel is about.
    shown: DocumentId,
    beside: Option<Beside>,
    /// Those of `documents` that are closed, the latest last.
    closed: Vec<DocumentId>,
    shared: Shared,
    /// For the past of all documents together, in bytes.
    budget: usize,
    jobs: Jobs,
    settings: Settings,
    session: Option<Session>,
    last_watched: Option<Instant>,
    quitting: Option<Quitting>,
    reports: Vec<Report>,
}

/// What each new document is given.
struct Shared {
    meter: MemoryMeter,
    /// What the command line says of every board: the registry, the memory budget and the rule folders.
    base_setup: Setup,
    /// Every fresh seed comes from here, so that one seed replays a whole sitting.
    seeds: Random,
    documents_made: u64,
}

impl Workbench {
    /// One document, paused on the welcome pattern.
    pub(crate) fn new(setup: &Setup, seed: u64) -> Result<Self, Error> {
        let mut shared = Shared {
            meter: MemoryMeter::default(),
            base_setup: setup.for_any_board(),
            seeds: Random::new(seed),
            documents_made: 0,
        };
        let document = Document::welcome(&mut shared)?;
        Ok(Self {
            shown: document.id,
            documents: vec![document],
            beside: None,
            closed: Vec::new(),
            shared,
            budget: BUDGET,
            jobs: Jobs::default(),
            settings: Settings::default(),
            session: None,
            last_watched: None,
            quitting: None,
            reports: Vec::new(),
        })
    }

    pub(crate) fn window_settings(&self) -> &WindowSettings {
        &self.settings.window
    }

    pub(crate) fn shown(&self) -> DocumentId {
        self.shown
    }

    /// A request that fails changes nothing, and leaves a report.
    pub(crate) fn apply(&mut self, request: Request) {
        match request {
            Request::To(document, command) => self.command(document, command),
            Request::Tabs(request) => self.change_tabs(request),
            Request::Remember(window) => self.settings.window = window,
            Request::Save(task, path, consent) => {
                self.jobs.start(task.document, task.job(path, consent))
            }
            Request::CancelJob(job) => self.jobs.cancel(|it| it.id == job),
            Request::PauseAtExtinction(is_on) => self.settings.pauses_at_extinction = is_on,
            Request::Quit(answer) => self.begin_quitting(answer),
            Request::Stay => self.quitting = None,
        }
    }

    /// How long until [`work`](Self::work) has something to do, or `None` while there is nothing.
    pub(crate) fn wait(&self, now: Instant) -> Option<Duration> {
        let runs = self.documents.iter().map(|document| document.wait(now));
        runs.chain([self.jobs.wait(now), self.wait_to_autosave(now), self.wait_to_watch(now)])
            .flatten()
            .min()
    }

    /// Does what is due at `now`, for about `slice` at the most. Returns whether there is news to show.
    pub(crate) fn work(&mut self, now: Instant, slice: Duration) -> bool {
        let mut has_news = !self.job_statuses().is_empty();
        self.take_outcomes();
        self.autosave(now);
        self.watch(now);
        self.go_on_quitting(now);
        let busy = self.documents.iter().filter(|document| document.wait(now).is_some());
        let mut busy: Vec<_> = busy.map(|document| document.id).collect();
        if let Some(follower) =
            self.follower_of(self.shown).filter(|follower| busy.contains(follower))
        {
            // The leader waits until it has caught up.
            busy = vec![follower];
        }
        for &document in &busy {
            self.lead(document, |it| {
                has_news |= it.run_what_is_due(now, slice / busy.len() as u32)
            });
        }
        has_news || !self.reports.is_empty()
    }

    /// Lets the jobs that are under way end, but for no longer than this.
    pub(crate) fn wait_for_jobs(&mut self, longest: Duration) {
        let started = Instant::now();
        while let Some(wait) =
            self.jobs.wait(Instant::now()).filter(|_| started.elapsed() < longest)
        {
            std::thread::sleep(wait);
            self.take_outcomes();
        }
    }

    pub(crate) fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    /// Acts on a document, if it is still open, and then takes up its reports and its jobs.
    fn with_document(&mut self, id: DocumentId, action: impl FnOnce(&mut Document)) {
        let Some(document) = self.documents.iter_mut().find(|document| document.id == id) else {
            return;
        };
        document.pauses_at_extinction = self.settings.pauses_at_extinction;
        let start = document.board.about.start;
        document.guarded(action);
        if document.board.about.start != start {
            // The board that it is about has been replaced.
            self.jobs.cancel(|job| job.document == id && job.kind == JobKind::Identify);
        }
        self.reports.append(&mut document.reports);
        for task in std::mem::take(&mut document.tasks) {
            self.jobs.start(id, task);
        }
        self.keep_to_the_budget();
    }

    fn take_outcomes(&mut self) {
        self.jobs.take_ended().into_iter().for_each(|ended| self.take_outcome(ended));
    }

    fn take_outcome(&mut self, Ended { document, kind, outcome }: Ended) {
        match outcome {
            Ok(Outcome::Loaded(loaded)) => {
                loaded.path.iter().for_each(|path| self.settings.remember_file(path));
                self.reports.extend(
                    (loaded.file.is_some() || loaded.path.is_some())
                        .then_some(Report::ShowNotes)
                        .filter(|_| loaded.opened.notes.is_kept),
                );
                let has_unsaved_text = |it: &Document| {
                    it.id == document && it.has_unsaved_text(loaded.opened.kind.id())
                };
                match loaded.is_for_a_new_tab || self.documents.iter().any(has_unsaved_text) {
                    true => self.open_in_a_tab(*loaded),
                    false => self.with_document(document, |it| it.apply(Command::Install(loaded))),
                }
            }
            Ok(Outcome::Restored(board)) => {
                self.with_document(document, |it| it.take_restored(*board))
            }
            Ok(Outcome::Saved { note, board_file }) => {
                board_file.iter().for_each(|path| self.settings.remember_file(path));
                self.reports.push(Report::Note(note));
            }
            Ok(Outcome::SavedText(kind, path, text)) => {
                self.with_document(document, |it| it.note_text_file(kind, &path, &text));
                self.settings.remember_file(&path);
                self.reports.push(Report::Note(format!("Saved {}.", load::file_name(&path))));
            }
            Ok(Outcome::Watched(None)) => {}
            Ok(Outcome::Watched(Some((path, text)))) => {
                self.with_document(document, |it| it.take_changed_file(&path, &text))
            }
            Ok(Outcome::Autosaved(commit)) => self.end_autosave(Ok(commit)),
            Ok(Outcome::Report(report)) => {
                self.note_unsaved(kind, "a file has not been saved yet");
                self.reports.push(report);
            }
            Err(error) if kind == JobKind::Autosave => self.end_autosave(Err(error)),
            Err(error) if kind == JobKind::Restore => {
                self.with_document(document, |it| it.keep_unopenable(error))
            }
            Err(Some(error)) => {
                self.note_unsaved(kind, &error.to_string());
                self.reports.push(Report::Error(error.to_string()));
            }
            Err(None) => {}
        }
        // A board that has arrived for a tab out of view does not run there.
        self.refresh_view();
    }

    /// An autosave goes unseen, unless the user is waiting for it.
    fn job_statuses(&self) -> Vec<JobStatus> {
        let is_seen = |job: &JobStatus| match job.kind {
            JobKind::Autosave => self.quitting.is_some(),
            kind => kind != JobKind::Watch,
        };
        self.jobs.statuses().filter(is_seen).collect()
    }

    /// Gives up what is least missed, and among equals what is out of sight.
    fn keep_to_the_budget(&mut self) {
        while self.shared.meter.bytes() > self.budget {
            let mut documents: Vec<_> = self.documents.iter_mut().collect();
            documents.sort_by_key(|document| document.id == self.shown);
            let mut give_up = |what| documents.iter_mut().any(|it| it.give_up(what, self.budget));
            if !Expendable::ALL.into_iter().any(&mut give_up) {
                return;
            }
        }
    }
}

fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, Error> {
    let thread = std::thread::Builder::new().name(name.into()).spawn(work);
    thread.map_err(|error| Error::Limit(format!("a thread could not be started: {error}")))
}

//! Background jobs, so that the worker never waits for a file or an experiment. Only this module
//! decides whether a thread advances a job or the caller does, a slice at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use casimulator_core::base::{Error, Progress};
use casimulator_core::formats::data::Input;

use crate::open::Loaded;
use crate::save::Saved;
use crate::session::{Commit, Restored};
use crate::{DocumentId, Report};

/// What a job does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// Opens a file or makes a board.
    Load,
    /// Reads a document of an earlier launch.
    Restore,
    /// Writes a board or a text.
    Save,
    /// Writes a picture or a table.
    Export,
    /// Writes the session.
    Autosave,
    /// Identifies a board or a selection.
    Identify,
    /// Makes the runs of a sweep.
    Sweep,
    /// Repeats a run for the plot.
    Repeat,
    /// Searches soups.
    Search,
    /// Checks whether a text's file has changed.
    Watch,
}

impl JobKind {
    /// What the user is told while the job runs.
    pub fn title(self) -> &'static str {
        match self {
            Self::Load => "Loading",
            Self::Restore => "Bringing back the last board",
            Self::Save => "Saving",
            Self::Export => "Exporting",
            Self::Autosave => "Keeping your boards for next time",
            Self::Identify => "Identifying",
            Self::Sweep => "Sweeping",
            Self::Repeat => "Repeating the run",
            Self::Search => "Searching soups",
            Self::Watch => "Looking for changes",
        }
    }

    /// Whether the job writes a file. It is then waited for even when cancelled, to leave no draft.
    pub fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Export | Self::Autosave)
    }
}

/// Names a job, so that it can be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(u64);

/// What a front end shows of a job.
#[derive(Clone, Copy, Debug)]
pub struct JobStatus {
    /// The id by which the job is cancelled.
    pub id: JobId,
    /// The document that the job works for.
    pub document: DocumentId,
    /// What the job does.
    pub kind: JobKind,
    /// How much of the job is done, from 0 to 1.
    pub share: f32,
}

/// When a slice of work should end. It is `None` on a thread, where the work runs to its end.
pub(crate) type Deadline = Option<Instant>;

type Work = dyn FnMut(&Progress, Deadline) -> Result<Option<Outcome>, Error> + Send;

/// Long work that has not been given to a runner yet.
pub(crate) struct Task {
    kind: JobKind,
    work: Box<Work>,
}

impl Task {
    /// `work` is called until it gives an outcome.
    pub(crate) fn in_slices(
        kind: JobKind,
        work: impl FnMut(&Progress, Deadline) -> Result<Option<Outcome>, Error> + Send + 'static,
    ) -> Self {
        Self { kind, work: Box::new(work) }
    }

    /// Work that is done in one slice.
    pub(crate) fn new(
        kind: JobKind,
        work: impl FnOnce(&Progress) -> Result<Outcome, Error> + Send + 'static,
    ) -> Self {
        let mut work = Some(work);
        Self::in_slices(kind, move |progress, _| work.take().map(|work| work(progress)).transpose())
    }

    fn advance(&mut self, progress: &Progress, end: Deadline) -> Option<Result<Outcome, Error>> {
        let fault = format!("{} failed through a fault in casimulator", self.kind.title());
        let result = catch_unwind(AssertUnwindSafe(|| (self.work)(progress, end)));
        result.unwrap_or(Err(Error::Invalid(fault))).transpose()
    }
}

pub(crate) enum Outcome {
    Loaded(Box<Loaded>),
    /// Data that has been read for the document's board.
    Read(Box<Input>),
    Restored(Box<Restored>),
    Saved(Box<Saved>),
    /// What a text's file holds, if it can be read just now.
    Watched(Option<(PathBuf, Arc<str>)>),
    Autosaved(Box<Commit>),
    Report(Report),
}

pub(crate) struct Ended {
    pub(crate) document: DocumentId,
    pub(crate) kind: JobKind,
    /// The error is `None` if the job was cancelled.
    pub(crate) outcome: Result<Outcome, Option<Error>>,
}

struct Job {
    status: JobStatus,
    started: Instant,
    progress: Arc<Progress>,
    runner: Runner,
}

enum Runner {
    Thread(Receiver<Result<Outcome, Error>>),
    Caller(Task),
}

#[derive(Default)]
pub(crate) struct Jobs {
    pub(crate) has_no_threads: bool,
    running: Vec<Job>,
    started: u64,
    /// Saves take turns, so that a slow one does not replace the file of a later one.
    saving: Arc<Mutex<()>>,
}

impl Jobs {
    /// Starts a job. Except for writes and repeats, it cancels the document's last job of its kind.
    pub(crate) fn start(&mut self, document: DocumentId, task: Task) {
        let (kind, progress) = (task.kind, Arc::new(Progress::new()));
        if !kind.writes() && kind != JobKind::Repeat {
            self.cancel(|old| old.document == document && old.kind == kind);
        }
        self.started += 1;
        let status = JobStatus { id: JobId(self.started), document, kind, share: 0.0 };
        let runner = self.runner_for(task, progress.clone());
        self.running.push(Job { status, started: Instant::now(), progress, runner });
    }

    fn runner_for(&self, task: Task, progress: Arc<Progress>) -> Runner {
        let ((give, take), (end, ended)) = (mpsc::channel::<Task>(), mpsc::channel());
        let saving = (task.kind == JobKind::Save).then(|| self.saving.clone());
        let work = move || {
            let _turn = saving.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
            let outcome = take.recv().ok().and_then(|mut task| task.advance(&progress, None));
            if let Some(outcome) = outcome {
                let _ = end.send(outcome);
            }
        };
        // The task is handed over only once there is a thread, so that it survives a refusal.
        let thread = std::thread::Builder::new().name(task.kind.title().into());
        match self.has_no_threads || thread.spawn(work).is_err() {
            true => Runner::Caller(task),
            false => {
                give.send(task).map_or_else(|it| Runner::Caller(it.0), |()| Runner::Thread(ended))
            }
        }
    }

    pub(crate) fn cancel(&self, which: impl Fn(&JobStatus) -> bool) {
        self.running.iter().filter(|job| which(&job.status)).for_each(|job| job.progress.cancel());
    }

    pub(crate) fn statuses(&self) -> impl Iterator<Item = JobStatus> {
        self.running.iter().map(|job| JobStatus { share: job.progress.share(), ..job.status })
    }

    /// How long until the jobs should be polled. Most end at once, so a young one is polled often.
    pub(crate) fn wait(&self, now: Instant) -> Option<Duration> {
        let wait = |job: &Job| match job.runner {
            Runner::Thread(_) => (now.saturating_duration_since(job.started) / 4)
                .clamp(Duration::from_millis(1), Duration::from_millis(50)),
            Runner::Caller(_) => Duration::ZERO,
        };
        self.running.iter().map(wait).min()
    }

    /// Gives each job that has no thread a slice of time, and takes out the jobs that have ended.
    pub(crate) fn take_ended(&mut self, slice: Duration) -> Vec<Ended> {
        let mut ended = Vec::new();
        self.running.retain_mut(|job| job.poll(slice).map(|it| ended.push(it)).is_none());
        ended
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.cancel(|_| true);
    }
}

impl Job {
    fn poll(&mut self, slice: Duration) -> Option<Ended> {
        let JobStatus { document, kind, .. } = self.status;
        // A cancelled job that writes nothing is not waited for.
        if self.progress.is_cancelled() && !kind.writes() {
            return Some(Ended { document, kind, outcome: Err(None) });
        }
        let outcome = match &mut self.runner {
            Runner::Thread(ended) => ended.try_recv().ok()?,
            Runner::Caller(task) => task.advance(&self.progress, Some(Instant::now() + slice))?,
        };
        let outcome =
            outcome.map_err(|error| Some(error).filter(|_| !self.progress.is_cancelled()));
        Some(Ended { document, kind, outcome })
    }
}

//! Background jobs, so that the worker never waits for a file or an experiment. Only this module
//! decides whether a thread advances a job or the caller does, a slice at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};

use send_wrapper::SendWrapper;
use web_time::{Duration, Instant};

use casimulator_core::base::{Error, Progress, slices};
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
    /// Looks for a described pattern, a parent or catalysts.
    Hunt,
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
            Self::Hunt => "Looking for a pattern",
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

type Work = Pin<Box<dyn Future<Output = Result<Outcome, Error>>>>;

/// Long work that has not begun yet.
pub(crate) struct Task {
    kind: JobKind,
    begin: Box<dyn FnOnce(Arc<Progress>) -> Work + Send>,
}

impl Task {
    /// Work that goes [in slices](slices) where it has no thread of its own.
    pub(crate) fn in_slices(
        kind: JobKind,
        work: impl AsyncFnOnce(&Progress) -> Result<Outcome, Error> + Send + 'static,
    ) -> Self {
        let begin =
            |progress: Arc<Progress>| Box::pin(async move { work(&progress).await }) as Work;
        Self { kind, begin: Box::new(begin) }
    }

    /// Work that is done in one slice.
    pub(crate) fn new(
        kind: JobKind,
        work: impl FnOnce(&Progress) -> Result<Outcome, Error> + Send + 'static,
    ) -> Self {
        Self::in_slices(kind, async |progress| work(progress))
    }
}

/// Turns a panic into an error.
fn guarded<T>(kind: JobKind, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let fault =
        |_| Error::Invalid(format!("{} failed through a fault in casimulator", kind.title()));
    catch_unwind(AssertUnwindSafe(work)).map_err(fault)?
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
    Report(Box<Report>),
}

impl From<Report> for Outcome {
    fn from(report: Report) -> Self {
        Self::Report(report.into())
    }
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
    /// The work begins at its first slice, and must then stay on that thread.
    Caller(Option<Task>, Option<SendWrapper<Work>>),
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
            if let Ok(Task { kind, begin }) = take.recv() {
                let _ = end.send(guarded(kind, || slices::finish(begin(progress))));
            }
        };
        // The task is handed over only once there is a thread, so that it survives a refusal.
        let thread = std::thread::Builder::new().name(task.kind.title().into());
        let kept = match self.has_no_threads || thread.spawn(work).is_err() {
            true => Some(task),
            false => give.send(task).err().map(|it| it.0),
        };
        if kept.is_some() { Runner::Caller(kept, None) } else { Runner::Thread(ended) }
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
            Runner::Caller(..) => Duration::ZERO,
        };
        self.running.iter().map(wait).min()
    }

    /// Shares a slice of time among the jobs that have no thread, and takes out the jobs that have ended.
    pub(crate) fn take_ended(&mut self, slice: Duration) -> Vec<Ended> {
        let (mut ended, slice) = (Vec::new(), slice / self.running.len().max(1) as u32);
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
            Runner::Caller(task, work) => {
                if let Some(Task { begin, .. }) = task.take() {
                    *work = Some(SendWrapper::new(begin(self.progress.clone())));
                }
                let (work, end) = (&mut **work.as_mut()?, Instant::now() + slice);
                guarded(kind, || slices::take_a_slice(work.as_mut(), end).transpose())
                    .transpose()?
            }
        };
        let outcome =
            outcome.map_err(|error| Some(error).filter(|_| !self.progress.is_cancelled()));
        Some(Ended { document, kind, outcome })
    }
}

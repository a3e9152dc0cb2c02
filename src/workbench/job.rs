//! Long work, each piece in a thread of its own, so that the worker never waits for a file or a study.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::load::Loaded;
use super::session::{Commit, Restored};
use super::{DocumentId, Report};
use crate::automaton::KindId;
use crate::base::{Error, Progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Load,
    Restore,
    Save,
    Export,
    Autosave,
    Identify,
    Sweep,
    Repeat,
    Search,
    Watch,
}

impl JobKind {
    pub(crate) fn title(self) -> &'static str {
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

    /// Such a job is waited for even once it is cancelled, so that it leaves no draft behind.
    pub(crate) fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Export | Self::Autosave)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JobId(u64);

/// What the window shows of a job.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JobStatus {
    pub(crate) id: JobId,
    pub(crate) document: DocumentId,
    pub(crate) kind: JobKind,
    /// From 0 to 1.
    pub(crate) share: f32,
}

type Work = Box<dyn FnOnce(&Progress) -> Result<Outcome, Error> + Send>;

/// A job that has not started yet.
pub(super) struct Task {
    kind: JobKind,
    work: Work,
}

impl Task {
    pub(super) fn new(
        kind: JobKind,
        work: impl FnOnce(&Progress) -> Result<Outcome, Error> + Send + 'static,
    ) -> Self {
        Self { kind, work: Box::new(work) }
    }
}

pub(super) enum Outcome {
    Loaded(Box<Loaded>),
    Restored(Box<Restored>),
    /// An export has no board file.
    Saved {
        note: String,
        board_file: Option<PathBuf>,
    },
    SavedText(KindId, PathBuf, Arc<str>),
    /// What a text's file holds, if it can be read just now.
    Watched(Option<(PathBuf, Arc<str>)>),
    Autosaved(Box<Commit>),
    Report(Report),
}

pub(super) struct Ended {
    pub(super) document: DocumentId,
    pub(super) kind: JobKind,
    /// A job that was cancelled has no error.
    pub(super) outcome: Result<Outcome, Option<Error>>,
}

struct Job {
    status: JobStatus,
    started: Instant,
    progress: Arc<Progress>,
    thread: Result<JoinHandle<Result<Outcome, Error>>, Error>,
}

#[derive(Default)]
pub(super) struct Jobs {
    running: Vec<Job>,
    started: u64,
    /// Saves take turns, so that a slow one does not replace the file of a later one.
    saving: Arc<Mutex<()>>,
}

impl Jobs {
    /// A new load, identification or sweep takes the place of the document's last.
    pub(super) fn start(&mut self, document: DocumentId, Task { kind, work }: Task) {
        self.cancel(|old| {
            old.document == document
                && old.kind == kind
                && !kind.writes()
                && kind != JobKind::Repeat
        });
        let progress = Arc::new(Progress::default());
        let (theirs, saving) = (progress.clone(), self.saving.clone());
        self.started += 1;
        self.running.push(Job {
            status: JobStatus { id: JobId(self.started), document, kind, share: 0.0 },
            started: Instant::now(),
            progress,
            thread: super::spawn(kind.title(), move || {
                let _turn = (kind == JobKind::Save).then(|| saving.lock());
                work(&theirs)
            }),
        });
    }

    pub(super) fn cancel(&self, which: impl Fn(&JobStatus) -> bool) {
        self.running.iter().filter(|job| which(&job.status)).for_each(|job| job.progress.cancel());
    }

    pub(super) fn statuses(&self) -> impl Iterator<Item = JobStatus> {
        self.running.iter().map(|job| JobStatus { share: job.progress.share(), ..job.status })
    }

    /// How long until the next look at them. Most jobs end at once, so a young one is looked at often.
    pub(super) fn wait(&self, now: Instant) -> Option<Duration> {
        let age =
            self.running.iter().map(|job| now.saturating_duration_since(job.started)).min()?;
        Some((age / 4).clamp(Duration::from_millis(1), Duration::from_millis(50)))
    }

    pub(super) fn take_ended(&mut self) -> Vec<Ended> {
        self.running.extract_if(.., |job| job.has_ended()).map(Job::end).collect()
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.cancel(|_| true);
    }
}

impl Job {
    /// A cancelled job that writes nothing is not waited for, and its result is dropped.
    fn is_abandoned(&self) -> bool {
        self.progress.is_cancelled() && !self.status.kind.writes()
    }

    fn has_ended(&self) -> bool {
        self.is_abandoned() || self.thread.as_ref().map_or(true, JoinHandle::is_finished)
    }

    fn end(self) -> Ended {
        let JobStatus { document, kind, .. } = self.status;
        if self.is_abandoned() {
            return Ended { document, kind, outcome: Err(None) };
        }
        let fault = |_| {
            Err(Error::Invalid(format!("{} failed through a fault in casimulator", kind.title())))
        };
        let outcome = self.thread.and_then(|thread| thread.join().unwrap_or_else(fault));
        let outcome =
            outcome.map_err(|error| Some(error).filter(|_| !self.progress.is_cancelled()));
        Ended { document, kind, outcome }
    }
}

//! Keeps the documents and the settings from one launch to the next.

mod board_files;
mod folder;
mod manifest;
mod version_1;

pub(super) use board_files::{BoardFile, Commit, Restored, restore};
pub(super) use manifest::{Preferences, Revision, SavedBoard, SavedDocument};
pub(crate) use manifest::{Settings, WindowSettings};

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::folder::Folder;
use self::manifest::{Manifest, VERSION};
use super::document::Document;
use super::tabs::Beside;
use super::{JobKind, Report, Workbench};
use crate::base::Error;

/// With the time that a save takes, this keeps a loss under half a minute.
const INTERVAL: Duration = Duration::from_secs(15);
/// A board that is slow to save rests this many times as long, to spare the disk.
const REST_PER_SAVE: u32 = 20;

pub(super) struct Session {
    folder: Folder,
    last: Commit,
    /// What the last save set out to write, unless it failed.
    attempted: Option<Manifest>,
    /// When the last save began, and how long to wait from then.
    began: Instant,
    rest: Duration,
    failure: Option<Error>,
}

impl Session {
    /// Why the folder does not hold all that was last asked of it.
    pub(super) fn failure(&self) -> Option<String> {
        let error = self.failure.as_ref().or(self.last.refused.values().next())?;
        Some(format!("the session could not be kept: {error}"))
    }
}

impl Workbench {
    pub(crate) fn users_session_folder() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("casimulator").join("session"))
    }

    /// Brings the last launch back, and saves this one from now on. The boards follow as jobs.
    pub(crate) fn restore(&mut self, folder: PathBuf) {
        let mut warnings = Vec::new();
        if let Err(error) = self.try_to_restore(folder, &mut warnings) {
            warnings.push(format!(
                "{error}. It is left as it is, so the boards of this launch will not be kept."
            ));
        }
        self.reports.extend(warnings.into_iter().map(Report::Warning));
    }

    fn try_to_restore(&mut self, folder: PathBuf, warnings: &mut Vec<String>) -> Result<(), Error> {
        let folder = Folder::claim(folder)?;
        let mut manifest = folder.read(warnings)?;
        let mut documents = Vec::new();
        for saved in &mut manifest.documents {
            let document = Document::of_session(&mut self.shared, saved.clone(), &folder.path)?;
            saved.id = document.id;
            documents.push(document);
        }
        let open = |nth: usize| {
            manifest.documents.get(nth).filter(|saved| saved.closed.is_none()).map(|saved| saved.id)
        };
        if let Some(shown) = open(manifest.shown).or_else(|| (0..documents.len()).find_map(open)) {
            let mut closed: Vec<_> =
                manifest.documents.iter().filter(|saved| saved.closed.is_some()).collect();
            closed.sort_by_key(|saved| saved.closed);
            self.closed = closed.into_iter().map(|saved| saved.id).collect();
            let beside = manifest
                .beside
                .and_then(|(nth, is_in_step)| Some(Beside { document: open(nth)?, is_in_step }));
            self.beside = beside.filter(|beside| beside.document != shown);
            self.shown = shown;
            self.documents = documents;
        }
        self.settings = manifest.settings.clone();
        self.session = Some(Session {
            folder,
            last: Commit { manifest, refused: BTreeMap::new() },
            attempted: Some(self.manifest()),
            began: Instant::now(),
            rest: INTERVAL,
            failure: None,
        });
        self.refresh_view();
        Ok(())
    }

    fn manifest(&self) -> Manifest {
        let mut documents: Vec<_> =
            self.documents.iter().flat_map(Document::session_entries).collect();
        for saved in &mut documents {
            saved.closed = self.closed.iter().position(|&id| id == saved.id);
        }
        let place = |id| documents.iter().position(|saved| saved.id == id);
        let beside =
            self.beside.and_then(|beside| Some((place(beside.document)?, beside.is_in_step)));
        let shown = place(self.shown).unwrap_or(0);
        Manifest { version: VERSION, settings: self.settings.clone(), documents, shown, beside }
    }

    pub(super) fn wait_to_autosave(&self, now: Instant) -> Option<Duration> {
        let session = self.session.as_ref()?;
        let is_saving = self.jobs.statuses().any(|job| job.kind == JobKind::Autosave);
        (!is_saving && session.attempted != Some(self.manifest()))
            .then(|| (session.began + session.rest).saturating_duration_since(now))
    }

    pub(super) fn autosave(&mut self, now: Instant) {
        if self.wait_to_autosave(now) == Some(Duration::ZERO) {
            self.begin_autosave(now);
        }
    }

    /// Only the snapshots are taken here, and only if anything has changed. A job does the rest.
    pub(super) fn begin_autosave(&mut self, now: Instant) {
        let wanted = self.manifest();
        let Some(session) =
            self.session.as_mut().filter(|it| it.attempted.as_ref() != Some(&wanted))
        else {
            return;
        };
        let last = session.last.clone();
        let is_new = |name: &str| {
            !last.refused.contains_key(name) && last.manifest.files().all(|file| file != name)
        };
        let mut files = BTreeMap::new();
        for document in &mut self.documents {
            document.guarded(|document| files.extend(document.session_files(is_new)));
        }
        session.began = now;
        if wanted.files().all(|name| !is_new(name) || files.contains_key(name)) {
            session.attempted = Some(wanted.clone());
            self.jobs.start(
                self.shown,
                board_files::autosave(session.folder.clone(), last, wanted, files),
            );
        } else {
            session.failure = Some(Error::Invalid("a board could not be copied".into()));
        }
    }

    /// A failure is reported once, and not at every try. A cancelled save has no error.
    pub(super) fn end_autosave(&mut self, outcome: Result<Box<Commit>, Option<Error>>) {
        let Some(session) = &mut self.session else { return };
        let was_failing = session.failure().is_some();
        session.rest = INTERVAL.max(session.began.elapsed() * REST_PER_SAVE);
        match outcome {
            Ok(commit) => {
                session.last = *commit;
                session.failure = None;
            }
            Err(error) => {
                session.attempted = None;
                session.failure = error;
            }
        }
        if let Some(failure) = session.failure().filter(|_| !was_failing) {
            self.reports.push(Report::Warning(format!("Autosave failed, and {failure}.")));
        }
    }
}

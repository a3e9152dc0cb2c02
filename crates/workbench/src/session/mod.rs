//! Keeps the documents and the settings from one launch to the next.

mod board_files;
mod manifest;
mod older;

pub(crate) use board_files::{Commit, Restored};
pub(crate) use manifest::{Manifest, Revision, SavedDocument, VERSION};
pub use manifest::{Settings, WindowSettings};
pub(crate) use older::{Version1, Version2};

use std::collections::BTreeMap;
use std::path::PathBuf;

use web_time::{Duration, Instant};

use casimulator_core::base::Error;

use crate::document::source::SavedText;
use crate::files::SessionFolder;
use crate::list::{Beside, Contents, Entry};
use crate::{Activity, DocumentId, JobKind, Report, Workbench};

/// The least time between two autosaves, and so about the most work that a crash loses.
const WHILE_PAUSED: Duration = Duration::from_secs(1);
const WHILE_RUNNING: Duration = Duration::from_secs(15);
/// After an autosave, the next waits this many times as long as it took, to spare the disk.
const REST_PER_SAVE: u32 = 20;

type Edits = Vec<(Option<Revision>, SavedText)>;

pub(crate) struct Session {
    folder: SessionFolder,
    last: Commit,
    /// What the last save set out to write, unless it failed.
    attempted: Option<Manifest>,
    edits: Edits,
    /// When the last autosave began. The next waits at least `rest` from then.
    began: Instant,
    rest: Duration,
    failure: Option<Error>,
}

impl Session {
    fn new(folder: SessionFolder, manifest: Manifest) -> Self {
        let (last, began) = (Commit { manifest, refused: BTreeMap::new() }, Instant::now());
        Self {
            folder,
            last,
            attempted: None,
            edits: Vec::new(),
            began,
            rest: Duration::ZERO,
            failure: None,
        }
    }

    /// Why the session is not fully saved, if it is not.
    pub(crate) fn failure(&self) -> Option<String> {
        let error = self.failure.as_ref().or(self.last.refused.values().next())?;
        Some(format!("the session could not be kept: {error}"))
    }
}

impl Workbench {
    /// Brings back the documents that are kept in a folder, and keeps them there from now on. The
    /// welcome pattern stands in until the document in view has been read.
    pub fn restore(&mut self, folder: PathBuf) {
        let mut warnings = Vec::new();
        if let Err(error) = self.try_to_restore(folder, &mut warnings) {
            warnings.push(format!(
                "{error}. It is left as it is, so the boards of this launch will not be kept."
            ));
        }
        self.context.reports.extend(warnings.into_iter().map(Report::Warning));
    }

    fn try_to_restore(&mut self, folder: PathBuf, warnings: &mut Vec<String>) -> Result<(), Error> {
        let folder = SessionFolder::claim(folder)?;
        let mut manifest = folder.read(warnings)?;
        for saved in &mut manifest.documents {
            saved.id = DocumentId(self.context.next_id());
            let (id, is_closed, recency) = (saved.id, saved.is_closed, saved.recency);
            self.list.entries.push(Entry {
                id,
                is_closed,
                recency,
                contents: Contents::Stored(saved.clone().into()),
            });
        }
        let open =
            |nth: usize| manifest.documents.get(nth).filter(|it| !it.is_closed).map(|it| it.id);
        let shown = open(manifest.shown).or_else(|| (0..manifest.documents.len()).find_map(open));
        let beside = manifest
            .beside
            .and_then(|(nth, is_in_step)| Some(Beside { document: open(nth)?, is_in_step }));
        self.list.beside = beside.filter(|beside| Some(beside.document) != shown);
        self.context.settings = manifest.settings.clone();
        self.session = Some(Session::new(folder, manifest));
        self.list.stands_in_for = shown.map(|awaited| (self.list.shown, awaited));
        shown.into_iter().for_each(|id| self.show(id));
        beside.into_iter().for_each(|it| self.read_if_stored(it.document));
        let unchanged = self.manifest();
        self.session.iter_mut().for_each(|session| session.attempted = Some(unchanged.clone()));
        Ok(())
    }

    pub(crate) fn read_if_stored(&mut self, id: DocumentId) {
        let is_being_read =
            self.jobs.statuses().any(|it| it.document == id && it.kind == JobKind::Restore);
        if let Some(Entry { contents: Contents::Stored(saved), .. }) = self.list.entry_mut(id)
            && let Some(session) = self.session.as_ref().filter(|_| !is_being_read)
        {
            let (folder, setup) = (session.folder.clone(), self.context.seeded_setup());
            self.jobs.start(id, board_files::restore(folder, SavedDocument::clone(saved), setup));
        }
    }

    pub(crate) fn take_restored(&mut self, id: DocumentId, restored: Restored) {
        let document = restored.into_document(&mut self.context);
        let Some(entry) = self.list.entry_mut(id) else { return };
        entry.contents = Contents::InMemory(document.into());
        if self.list.awaited == Some(id) {
            let stand_in = self.list.stand_in();
            self.show(id);
            self.list.entries.retain(|entry| Some(entry.id) != stand_in);
        }
    }

    /// Tells the user that a document could not be read, and keeps it for a later launch. `error`
    /// is `None` if the read was cancelled.
    pub(crate) fn keep_unopened(&mut self, id: DocumentId, error: Option<Error>) {
        self.list.awaited.take_if(|awaited| *awaited == id);
        self.list.beside.take_if(|beside| beside.document == id);
        if let Some(entry) = self.list.entry_mut(id).filter(|it| !it.is_closed || error.is_some()) {
            let title = entry.title(&self.context.setup.registry);
            let cause = error.map(|error| format!(": {error}")).unwrap_or_default();
            let text = format!(
                "The board \"{title}\" is kept for a later launch, and was not opened now{cause}."
            );
            self.context.reports.push(Report::Warning(text));
        }
    }

    fn manifest(&self) -> Manifest {
        let entry = |&Entry { id, is_closed, recency, ref contents }: &Entry| {
            let saved = match contents {
                Contents::InMemory(document) => board_files::entry_of(document),
                Contents::Stored(saved) => SavedDocument::clone(saved),
            };
            SavedDocument { id, is_closed, recency, ..saved }
        };
        let stand_in = self.list.stand_in();
        let documents: Vec<_> =
            self.list.entries.iter().filter(|it| Some(it.id) != stand_in).map(entry).collect();
        let place = |id| documents.iter().position(|saved| saved.id == id);
        let beside = self.list.beside.and_then(|it| Some((place(it.document)?, it.is_in_step)));
        let shown = place(self.list.shown)
            .or(self.list.stands_in_for.and_then(|it| place(it.1)))
            .unwrap_or(0);
        Manifest {
            version: VERSION,
            settings: self.context.settings.clone(),
            documents,
            shown,
            beside,
        }
    }

    pub(crate) fn wait_to_autosave(&self, now: Instant) -> Option<Duration> {
        let session = self.session.as_ref()?;
        let is_saving = self.jobs.statuses().any(|job| job.kind == JobKind::Autosave);
        let is_studying =
            self.jobs.statuses().any(|job| matches!(job.kind, JobKind::Sweep | JobKind::Repeat));
        let is_paused = self.list.documents().all(|it| it.player.activity == Activity::Paused);
        if self.jobs.has_no_threads && !is_paused && session.edits == self.edits() {
            // A save holds up the run, which is only worth it for what the user has done.
            return None;
        }
        let is_calm = session.failure.is_none() && !is_studying && is_paused;
        let rest = session.rest.max(if is_calm { WHILE_PAUSED } else { WHILE_RUNNING });
        (!is_saving && session.attempted != Some(self.manifest()))
            .then(|| (session.began + rest).saturating_duration_since(now))
    }

    /// What changes as the user draws or writes, and not as a board runs.
    fn edits(&self) -> Edits {
        self.list.documents().map(|it| (it.source.work, it.source.saved_text(&it.board))).collect()
    }

    pub(crate) fn autosave(&mut self, now: Instant) {
        if self.wait_to_autosave(now) == Some(Duration::ZERO) {
            self.begin_autosave(now);
        }
    }

    /// Saves the session before it returns, with any run going on as it was. An error says what
    /// would be lost if the program ended now.
    pub fn save_the_session(&mut self) -> Result<(), String> {
        let finish_saving = |bench: &mut Self| {
            while bench.jobs.statuses().any(|job| job.kind == JobKind::Autosave) {
                bench.take_outcomes(Duration::ZERO);
            }
        };
        finish_saving(self);
        self.begin_autosave(Instant::now());
        finish_saving(self);
        self.session.as_ref().and_then(Session::failure).map_or(Ok(()), Err)
    }

    /// Keeps the session under a new manifest from now on. This is for when another copy has taken
    /// this one for ended, and so has taken its manifest, as a browser's tab may with a frozen one.
    pub fn keep_the_session_anew(&mut self) {
        let Some(Session { folder, .. }) = self.session.take() else { return };
        let folder = match folder.claim_anew() {
            Ok(folder) => folder,
            Err(error) => return self.context.reports.push(Report::NotKept(error.to_string())),
        };
        // What was never read here is with the other copy now.
        self.list.entries.retain(|entry| entry.document().is_some());
        self.list.awaited = None;
        self.session = Some(Session::new(folder, Manifest::default()));
    }

    /// Takes snapshots of what has changed, and starts a job that writes them.
    pub(crate) fn begin_autosave(&mut self, now: Instant) {
        let (wanted, edits) = (self.manifest(), self.edits());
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
        for document in self.list.documents_mut() {
            let Some(entry) = wanted.documents.iter().find(|it| it.id == document.id) else {
                continue;
            };
            let copies = document
                .guarded(&mut self.context, |it, _| Ok(board_files::files_of(it, entry, is_new)));
            files.extend(copies.into_iter().flatten());
        }
        (session.began, session.edits) = (now, edits);
        if wanted.files().all(|name| !is_new(name) || files.contains_key(name)) {
            session.attempted = Some(wanted.clone());
            self.jobs.start(
                self.list.shown,
                board_files::autosave(session.folder.clone(), last, wanted, files),
            );
        } else {
            session.failure = Some(Error::Invalid("a board could not be copied".into()));
        }
    }

    /// Takes an autosave's outcome, and reports a failure once. A cancelled save has no error.
    pub(crate) fn end_autosave(&mut self, outcome: Result<Box<Commit>, Option<Error>>) {
        let Some(session) = &mut self.session else { return };
        let was_failing = session.failure().is_some();
        session.rest = session.began.elapsed() * REST_PER_SAVE;
        match outcome {
            Ok(commit) => (session.last, session.failure) = (*commit, None),
            Err(error) => (session.attempted, session.failure) = (None, error),
        }
        if let Some(failure) = session.failure().filter(|_| !was_failing) {
            self.context.reports.push(Report::NotKept(format!("Autosave failed, and {failure}.")));
        }
    }
}

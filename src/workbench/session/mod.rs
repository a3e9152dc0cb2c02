//! Keeps the settings and each automaton's board from one launch to the next. Each is a file of its
//! own that is replaced whole, so neither a killed process nor a second copy can leave half of one.

mod settings;

pub(crate) use settings::Settings;

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::board::{Board, Origin};
use super::files::file_name;
use super::{Framing, Report, Workbench};
use crate::automaton::{Format, Notes, Snapshot};
use crate::base::Error;
use crate::catalog::{KindId, Opened};
use crate::formats::{save_with, text};

/// With the time that a save takes, this keeps a loss under half a minute.
const INTERVAL: Duration = Duration::from_secs(15);
const SETTINGS: &str = "settings.json";

#[derive(Debug)]
pub(crate) struct Session {
    folder: PathBuf,
    /// The automata whose saved boards have been looked for. Each waits until it is wanted.
    opened: HashSet<KindId>,
    saved_settings: Settings,
    last_save: Instant,
    saving: Option<JoinHandle<Result<(), Error>>>,
    /// A full disk is reported once, and not at every try.
    is_failing: bool,
}

/// A file to write, or to remove where there is no board for it.
type SaveTask = (PathBuf, Option<(Box<dyn Snapshot>, Arc<Notes>)>);

impl Session {
    pub(crate) fn of_the_user() -> Option<Self> {
        Some(Self::in_folder(dirs::data_local_dir()?.join("casimulator").join("session")))
    }

    pub(crate) fn in_folder(folder: PathBuf) -> Self {
        let (opened, saved_settings) = Default::default();
        Self {
            folder,
            opened,
            saved_settings,
            last_save: Instant::now(),
            saving: None,
            is_failing: false,
        }
    }

    /// The board, and where RESET leads.
    fn files_of(&self, kind: KindId) -> [PathBuf; 2] {
        ["", "-start"].map(|part| self.folder.join(format!("{}{part}.casim", kind.usual_rule())))
    }
}

impl Workbench {
    pub(super) fn restore(&mut self, session: Session) {
        let read = |path: &Path| {
            let name = file_name(path);
            Settings::read(
                &name,
                &File::open(path).and_then(text::read).map_err(|error| Error::io(&name, &error))?,
            )
        };
        self.settings =
            self.unless_damaged(&session.folder.join(SETTINGS), read).unwrap_or_default();
        self.session = Some(Session { saved_settings: self.settings.clone(), ..session });
        self.board.is_unsaved = false;
        if let Some(board) = self.saved_board(self.kind) {
            self.board = board;
        }
        let shown = KindId::of_rule(&self.settings.shown);
        if shown != self.kind && self.parked_board(shown).is_some() {
            self.show(shown);
        }
    }

    /// The board that an automaton was left with, since this launch or before it.
    pub(super) fn parked_board(&mut self, kind: KindId) -> Option<&mut Board> {
        if let Some(board) = self.saved_board(kind) {
            self.parked.insert(kind, board);
        }
        self.parked.get_mut(&kind)
    }

    fn saved_board(&mut self, kind: KindId) -> Option<Board> {
        let session = self.session.as_mut()?;
        let files = session.opened.insert(kind).then(|| session.files_of(kind))?;
        let setup = self.base_setup.clone();
        let open = |path: &Path| -> Result<Opened, Error> {
            let mut pattern = setup.load(path).map_err(super::files::shortened)?;
            pattern.source.file = file_name(path);
            let opened = Some(setup.open(&pattern)?).filter(|opened| opened.kind == kind);
            opened
                .ok_or_else(|| Error::in_file(&file_name(path), None, "it is of another automaton"))
        };
        let Some(opened) = self.unless_damaged(&files[0], open) else {
            // Or the next autosave would replace it.
            set_aside(&files[1]);
            return None;
        };
        let remembered = self.settings.of(kind);
        let framing = if remembered.file.is_some() { Framing::of(&opened) } else { Framing::Fill };
        let mut board = Board::new(self.next_board_id(), framing, opened, &self.meter);
        board.about.origin = self.unless_damaged(&files[1], open).map(|start| Origin {
            board: self.meter.snapshot_of(&*start.automaton),
            notes: start.notes.into(),
            file: remembered.file,
        });
        board.about.seed = remembered.seed;
        board.is_unsaved = false;
        Some(board)
    }

    /// A file that cannot be read gets another name, so that it is neither lost nor tried again.
    fn unless_damaged<T>(
        &mut self,
        path: &Path,
        read: impl Fn(&Path) -> Result<T, Error>,
    ) -> Option<T> {
        let error = match path.exists().then(|| read(path))? {
            Ok(contents) => return Some(contents),
            Err(error) => error,
        };
        let fate = set_aside(path)
            .map(|name| format!(" It is now {}.", name.display()))
            .unwrap_or_default();
        self.reports.push(Report::Warning(format!("Could not bring back {error}.{fate}")));
        None
    }

    pub(super) fn wait_to_autosave(&self, now: Instant) -> Option<Duration> {
        let session = self.session.as_ref()?;
        let has_news = session.is_failing
            || session.saving.is_some()
            || session.saved_settings != self.settings
            || KindId::of_rule(&self.settings.shown) != self.kind
            || self.parked.values().chain([&self.board]).any(|board| board.is_unsaved);
        has_news.then(|| (session.last_save + INTERVAL).saturating_duration_since(now))
    }

    pub(super) fn autosave(&mut self, now: Instant) {
        if self.wait_to_autosave(now) == Some(Duration::ZERO)
            && let Some(session) = &mut self.session
        {
            session.last_save = now;
            if session.saving.as_ref().is_none_or(JoinHandle::is_finished) {
                self.finish_saving();
                self.begin_saving();
            }
        }
    }

    pub(super) fn save_for_the_next_launch(&mut self) {
        self.finish_saving();
        self.begin_saving();
        self.finish_saving();
    }

    /// Only the snapshots are taken here. The rest is done in the background.
    fn begin_saving(&mut self) {
        let Some(session) = &mut self.session else {
            return;
        };
        let mut tasks: Vec<SaveTask> = Vec::new();
        for (&kind, board) in self.parked.iter_mut().chain([(&self.kind, &mut self.board)]) {
            if std::mem::take(&mut board.is_unsaved) || session.is_failing {
                let ([now, start], about) = (session.files_of(kind), &board.about);
                let origin = about.origin.as_ref();
                tasks.push((
                    start,
                    origin.map(|it| (Box::new(it.board.clone()) as _, it.notes.clone())),
                ));
                tasks.push((now, Some((board.automaton.snapshot(), about.notes.clone()))));
                let remembered = self.settings.of_mut(kind);
                remembered.seed = about.seed;
                remembered.file = board.file().map(str::to_owned);
            }
        }
        if KindId::of_rule(&self.settings.shown) != self.kind {
            self.kind.usual_rule().clone_into(&mut self.settings.shown);
        }
        if tasks.is_empty() && session.saved_settings == self.settings {
            return;
        }
        session.saved_settings = self.settings.clone();
        let (folder, settings) = (session.folder.clone(), self.settings.clone());
        let thread = super::spawn("autosave", move || {
            fs::create_dir_all(&folder)
                .map_err(|error| Error::io(&folder.to_string_lossy(), &error))?;
            remove_old_drafts(&folder);
            let saved = save_with(&folder.join(SETTINGS), |out| settings.write(out));
            // One board that cannot be saved does not keep the others from it.
            tasks.into_iter().map(run_save_task).fold(saved, Result::and)
        });
        session.is_failing |= thread.is_err();
        session.saving = thread.ok();
    }

    pub(super) fn finish_saving(&mut self) {
        if let Some(session) = &mut self.session
            && let Some(thread) = session.saving.take()
        {
            let result = thread
                .join()
                .unwrap_or_else(|_| Err(Error::Invalid("a fault in casimulator".into())));
            if let (false, Err(error)) =
                (std::mem::replace(&mut session.is_failing, result.is_err()), result)
            {
                self.reports.push(Report::Warning(format!("Autosave failed: {error}.")));
            }
        }
    }
}

/// Returns its new name.
fn set_aside(path: &Path) -> Option<PathBuf> {
    let mut names = (1..).map(|nth| path.with_added_extension(format!("damaged-{nth}")));
    names.find(|name| !name.exists()).filter(|name| fs::rename(path, name).is_ok())
}

fn run_save_task((path, board): SaveTask) -> Result<(), Error> {
    let Some((snapshot, notes)) = board else {
        let _ = fs::remove_file(path);
        return Ok(());
    };
    let mut pattern = snapshot.resume()?.to_pattern()?;
    pattern.notes = Notes::clone(&notes);
    // A file is recognised by its content, whatever its name.
    let is_vast = pattern.private_state.is_none() && pattern.cells.expanded_leaves() > 1 << 18;
    pattern.save(path, if is_vast { Format::Macrocell } else { Format::World })
}

/// What a process that was killed while saving has left.
fn remove_old_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry
            .metadata()
            .and_then(|data| data.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(crate::formats::DRAFT_PREFIX)
            && age.is_some_and(|age| age > Duration::from_secs(3600))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

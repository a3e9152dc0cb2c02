//! Asks the user for a file: with the system's dialog while the window stays alive, or with the
//! built-in browser where the system has none.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use web_time::{Duration, Instant};

use super::action::Action;
use super::browser::{Browser, Outcome};
use super::platform;
use casimulator_core::base::disk::{Folder, disk};
use casimulator_workbench::{Consent, FileCommand, Opening, SaveTask, Saving};

/// With no dialog to show, rfd answers as if the user had cancelled, but sooner than anyone could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Purpose {
    Load,
    LoadInATab,
    /// Loads a file, and starts among the bundled ones.
    LoadAnExample,
    /// Chooses a folder to add to the library.
    Folder,
    Save(SaveTask),
}

impl Purpose {
    pub(super) fn saves_the_board(&self) -> bool {
        matches!(self, Self::Save(task) if task.saving == Saving::Board)
    }

    /// What to do with the file that the user has chosen.
    pub(super) fn action(self, path: PathBuf, consent: Consent) -> Action {
        match self {
            Self::Load | Self::LoadAnExample => FileCommand::Open(Opening::File(path)).into(),
            Self::LoadInATab => FileCommand::OpenBeside(Opening::File(path)).into(),
            Self::Folder => Action::AddLibraryFolder(path),
            Self::Save(task) => FileCommand::Save(task, path, consent).into(),
        }
    }
}

pub(super) type Answer = Pin<Box<dyn Future<Output = Option<PathBuf>> + Send>>;

/// Opens the system's dialog. It gives no answer if it sees to the chosen file itself.
type Ask = dyn Fn(&Purpose, &Path) -> Option<Answer>;

enum Open {
    /// The system's dialog, which sends the chosen path and how long the choice took.
    System(Purpose, Receiver<(Option<PathBuf>, Duration)>),
    BuiltIn(Browser),
}

pub(super) struct FileDialog {
    ask_the_system: Box<Ask>,
    /// The folder of the file that was last chosen.
    folder: Option<PathBuf>,
    open: Option<Open>,
}

impl FileDialog {
    pub(super) fn asking(
        ask_the_system: impl Fn(&Purpose, &Path) -> Option<Answer> + 'static,
    ) -> Self {
        Self { ask_the_system: Box::new(ask_the_system), folder: None, open: None }
    }

    pub(super) fn covers_the_window(&self) -> bool {
        matches!(self.open, Some(Open::BuiltIn(_)))
    }

    pub(super) fn waits_for_the_system(&self) -> bool {
        matches!(self.open, Some(Open::System(..)))
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Opens a dialog, unless one is open already.
    pub(super) fn ask(&mut self, ctx: &egui::Context, purpose: Purpose) {
        if self.open.is_some() {
            return;
        }
        let started = Instant::now();
        // The dialog is made here, on the main thread, as macOS requires. Only the wait is not.
        let Some(answer) = (self.ask_the_system)(&purpose, &self.start_folder(&purpose)) else {
            return;
        };
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        // Should the thread not start, the sender is dropped, and the browser opens.
        platform::in_background("file dialog", async move || {
            let path = pollster::block_on(answer);
            let _ = sender.send((path, started.elapsed()));
            ctx.request_repaint();
        });
        self.open = Some(Open::System(purpose, receiver));
    }

    /// Returns the load or save, once the user has chosen a file.
    pub(super) fn show(&mut self, ctx: &egui::Context) -> Option<Action> {
        let (purpose, path, consent) = match self.open.as_mut()? {
            Open::System(purpose, receiver) => match (purpose.clone(), receiver.try_recv()) {
                (_, Err(TryRecvError::Empty)) => return None,
                // Not every system dialog asks before replacing a file, so on Linux we ask too.
                (purpose, Ok((path, took))) if path.is_some() || took >= QUICKEST_CANCEL => (
                    purpose,
                    path,
                    if cfg!(target_os = "linux") { Consent::None } else { Consent::ToReplace },
                ),
                (purpose, _) => {
                    self.open =
                        Some(Open::BuiltIn(Browser::new(self.start_folder(&purpose), purpose)));
                    ctx.request_repaint();
                    return None;
                }
            },
            Open::BuiltIn(browser) => match browser.show(ctx) {
                Outcome::Browsing => return None,
                Outcome::Share => {
                    self.open = None;
                    return Some(Action::Share);
                }
                Outcome::Closed(path) => (browser.purpose.clone(), path, Consent::None),
            },
        };
        self.open = None;
        let path = path?;
        self.folder = path.parent().map(Path::to_owned);
        Some(purpose.action(path, consent))
    }

    /// The folder to open a dialog in. It must exist, or the system's dialog fails to open.
    fn start_folder(&self, purpose: &Purpose) -> PathBuf {
        let examples =
            (*purpose == Purpose::LoadAnExample).then(platform::examples_folder).flatten();
        let folders = [examples, self.folder.clone(), disk().folder(Folder::Documents)];
        folders.into_iter().flatten().find(|it| disk().has_folder(it)).unwrap_or_else(|| "/".into())
    }
}

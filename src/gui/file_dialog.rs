//! Asks the user for a file: with the system's dialog while the window stays alive, or with the
//! built-in browser where the system has none.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use super::action::Action;
use super::browser::{Browser, Outcome};
use super::library;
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

    fn title(&self) -> &'static str {
        match self {
            Self::Load | Self::LoadInATab | Self::LoadAnExample => "Load a pattern",
            Self::Folder => "Add a folder to the library",
            Self::Save(_) if self.saves_the_board() => {
                "Save as .rle, .txt, .cells, .mc or .casim, as a picture (.png) or as an animation (.gif)"
            }
            Self::Save(task) if task.saving == Saving::Text => "Save the text",
            Self::Save(_) => "Export",
        }
    }
}

pub(super) type Answer = Pin<Box<dyn Future<Output = Option<PathBuf>> + Send>>;

type Ask = dyn Fn(&Purpose, &Path) -> Answer;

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
    pub(super) fn system(window: &eframe::CreationContext<'_>) -> Self {
        let dialog = rfd::AsyncFileDialog::new().set_parent(window);
        #[cfg(target_os = "linux")]
        let parent = super::zenity::x11_id(window);
        Self::asking(move |purpose, folder| {
            #[cfg(target_os = "linux")]
            parent.into_iter().for_each(|parent| super::zenity::attach_to(parent, purpose.title()));
            ask_rfd(dialog.clone(), purpose, folder)
        })
    }

    pub(super) fn asking(ask_the_system: impl Fn(&Purpose, &Path) -> Answer + 'static) -> Self {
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
        let answer = (self.ask_the_system)(&purpose, &self.start_folder(&purpose));
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        // Should the thread not start, the sender is dropped, and the browser opens.
        let _ = std::thread::Builder::new().name("file dialog".into()).spawn(move || {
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
        Some(match purpose {
            Purpose::Load | Purpose::LoadAnExample => FileCommand::Open(Opening::File(path)).into(),
            Purpose::LoadInATab => FileCommand::OpenBeside(Opening::File(path)).into(),
            Purpose::Folder => Action::AddLibraryFolder(path),
            Purpose::Save(task) => FileCommand::Save(task, path, consent).into(),
        })
    }

    /// The folder to open a dialog in. It must exist, or the system's dialog fails to open.
    fn start_folder(&self, purpose: &Purpose) -> PathBuf {
        let examples = (*purpose == Purpose::LoadAnExample).then(library::folder).flatten();
        let folders = [examples, self.folder.clone(), dirs::document_dir()];
        let folder = folders.into_iter().flatten().find(|folder| folder.is_dir());
        folder.or_else(|| std::env::current_dir().ok()).unwrap_or_else(std::env::temp_dir)
    }
}

/// Opens rfd's dialog, with no filters: files are recognised by content, and may have no extension.
fn ask_rfd(dialog: rfd::AsyncFileDialog, purpose: &Purpose, folder: &Path) -> Answer {
    let mut dialog = dialog.set_directory(folder).set_title(purpose.title());
    match purpose {
        Purpose::Folder => {
            let picked = dialog.pick_folder();
            Box::pin(async { picked.await.map(PathBuf::from) })
        }
        Purpose::Load | Purpose::LoadInATab | Purpose::LoadAnExample => {
            if cfg!(target_os = "linux") {
                // zenity opens on its recent files unless the file's name is the folder too.
                dialog = dialog.set_file_name(folder.join("").to_string_lossy());
            }
            let picked = dialog.pick_file();
            Box::pin(async { picked.await.map(PathBuf::from) })
        }
        Purpose::Save(task) => {
            let picked = dialog.set_file_name(task.suggested_name()).save_file();
            Box::pin(async { picked.await.map(PathBuf::from) })
        }
    }
}

/// Closes any dialogs that would otherwise outlive the program.
pub(super) fn close_system_dialogs() {
    #[cfg(target_os = "linux")]
    super::zenity::close_dialogs();
}

//! The system's file dialogs.

use std::path::{Path, PathBuf};

use crate::gui::file_dialog::{Answer, FileDialog, Purpose};
use casimulator_workbench::Saving;

pub(super) fn system(window: &eframe::CreationContext<'_>) -> FileDialog {
    let dialog = rfd::AsyncFileDialog::new().set_parent(window);
    #[cfg(target_os = "linux")]
    let parent = super::zenity::x11_id(window);
    FileDialog::asking(move |purpose, folder| {
        #[cfg(target_os = "linux")]
        parent.into_iter().for_each(|parent| super::zenity::attach_to(parent, title(purpose)));
        Some(ask_rfd(dialog.clone(), purpose, folder))
    })
}

/// Opens rfd's dialog, with no filters: files are recognised by content, and may have no extension.
fn ask_rfd(dialog: rfd::AsyncFileDialog, purpose: &Purpose, folder: &Path) -> Answer {
    let mut dialog = dialog.set_directory(folder).set_title(title(purpose));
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

fn title(purpose: &Purpose) -> &'static str {
    match purpose {
        Purpose::Load | Purpose::LoadInATab | Purpose::LoadAnExample => "Load a pattern",
        Purpose::Folder => "Add a folder to the library",
        Purpose::Save(_) if purpose.saves_the_board() => {
            "Save as .rle, .txt, .cells, .mc or .casim, as a page (.html), a picture (.png) or an animation (.gif)"
        }
        Purpose::Save(task) if task.saving == Saving::Text => "Save the text",
        Purpose::Save(task) if task.saving == Saving::Page => "Save as a web page",
        Purpose::Save(_) => "Export",
    }
}

//! The operating system's files.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Disk, Entry, Filler, Folder, Lock, Reader, replace};

pub(super) struct System;

fn open_lock(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).read(true).open(path)
}

impl Disk for System {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(File::open(path)?))
    }

    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(match fs::metadata(path)? {
            found if found.is_file() => Entry::File(found.len()),
            found if found.is_dir() => Entry::Folder,
            _ => Entry::Stream,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
    }

    fn replace(&self, path: &Path, fill: Filler<'_>) -> io::Result<()> {
        replace::replace_file(path, |file| {
            let mut out = BufWriter::new(file);
            fill(&mut out).and_then(|()| out.flush())
        })
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn try_lock(&self, path: &Path) -> Option<Lock> {
        let file = open_lock(path).ok();
        let is_held = |file: &File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        (!file.as_ref().is_some_and(is_held)).then(|| Box::new(file) as Lock)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file = open_lock(path)?;
        // Some file systems have no locks, and a lone copy needs none.
        let _ = file.lock();
        Ok(Box::new(file))
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn keeps(&self, _: &Path) -> bool {
        true
    }

    fn folder(&self, which: Folder) -> Option<PathBuf> {
        match which {
            Folder::Data => dirs::data_dir(),
            Folder::LocalData => dirs::data_local_dir(),
            Folder::Documents => {
                let documents = dirs::document_dir().filter(|it| it.is_dir());
                documents.or_else(|| std::env::current_dir().ok())
            }
        }
    }

    fn places_of_the_player(&self) -> Vec<PathBuf> {
        if let Some(chosen) = std::env::var_os("CASIM_PLAYER").filter(|it| !it.is_empty()) {
            return vec![chosen.into()];
        }
        let program = std::env::current_exe().and_then(fs::canonicalize).unwrap_or_default();
        // These are where a zip file, a Linux package, a macOS bundle and `make web` put it.
        let places = [".", "../share/casimulator", "../Resources", "../web"];
        let nearby = program.parent().into_iter().flat_map(|it| places.map(|place| it.join(place)));
        let folders = nearby.chain(dirs::data_dir().map(|it| it.join("casimulator")));
        folders.map(|it| it.join("casimulator.html")).collect()
    }
}

//! The one seam to the files. They are the system's, unless the program has
//! [installed](install) another [`Disk`], as the page in a browser does.

mod replace;
mod system;

pub use replace::{DRAFT_PREFIX, check_replaceable, destination, discard_drafts};

use std::any::Any;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Error;

static INSTALLED: OnceLock<&dyn Disk> = OnceLock::new();

/// The disk that all files are on.
pub fn disk() -> &'static dyn Disk {
    INSTALLED.get().copied().unwrap_or(&system::System)
}

/// Puts another disk in place of the system's. Only the first call counts.
pub fn install(disk: &'static dyn Disk) {
    INSTALLED.get_or_init(|| disk);
}

/// Replaces a file with what `write` gives, whole or not at all.
pub fn save_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let saved = disk().replace(path, Box::new(write));
    saved.map_err(|error| Error::io(&path.display().to_string(), &error))
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A plain file of so many bytes.
    File(u64),
    /// A folder.
    Folder,
    /// A pipe or a device, which can be read only once.
    Stream,
}

/// The folders that a disk has for a purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    /// Where programs keep the user's data, such as rules and stamps.
    Data,
    /// Where programs keep what belongs to this computer alone, such as the session.
    LocalData,
    /// Where a file dialog starts.
    Documents,
}

/// A file that is open for reading.
pub trait Reader: Read + Seek {}

impl<T: Read + Seek> Reader for T {}

/// Fills a file.
pub type Filler<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// A lock, which is held until this is dropped.
pub type Lock = Box<dyn Any + Send + Sync>;

/// Files and folders.
pub trait Disk: Sync {
    /// Opens a file for reading.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>>;

    /// What the path leads to, once links are followed.
    fn entry(&self, path: &Path) -> io::Result<Entry>;

    /// The paths of what lies in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Makes or replaces a file, whole or not at all.
    fn replace(&self, path: &Path, fill: Filler<'_>) -> io::Result<()>;

    /// Gives a file another name.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Makes a folder, with any that lie above it.
    fn make_folder(&self, path: &Path) -> io::Result<()>;

    /// Takes the lock of this name among all running copies of the program, or gives `None` if
    /// another has it. Where there are no locks, it is always given.
    fn try_lock(&self, path: &Path) -> Option<Lock>;

    /// Like [`try_lock`](Self::try_lock), and waits for the lock.
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    /// The path from the top of the disk.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// Whether a file at this absolute path would still be there at the next launch.
    fn keeps(&self, path: &Path) -> bool;

    /// Where a folder is, if this disk has one of that sort.
    fn folder(&self, which: Folder) -> Option<PathBuf>;

    /// The places where the page that runs casimulator in a browser may be, the likeliest first.
    fn places_of_the_player(&self) -> Vec<PathBuf>;
}

impl dyn Disk {
    /// Whether the path leads to anything.
    pub fn has(&self, path: &Path) -> bool {
        self.entry(path).is_ok()
    }

    /// Whether the path leads to a plain file.
    pub fn has_file(&self, path: &Path) -> bool {
        matches!(self.entry(path), Ok(Entry::File(_)))
    }

    /// Whether the path leads to a folder.
    pub fn has_folder(&self, path: &Path) -> bool {
        matches!(self.entry(path), Ok(Entry::Folder))
    }

    /// The folder of this name among casimulator's own in the user's data.
    pub fn own_folder(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder(Folder::Data)?.join("casimulator").join(name))
    }
}

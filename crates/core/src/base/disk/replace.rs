//! A file is replaced whole or not at all: a draft is filled beside it, and then takes its name.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::base::Error;

/// How a file's name begins while it is being written.
pub const DRAFT_PREFIX: &str = ".casim-";

/// The drafts that this process is writing.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the drafts of unfinished saves, for a process that is about to end.
pub fn discard_drafts() {
    drafts().drain(..).for_each(|draft| drop(fs::remove_file(draft)));
}

/// Checks, before long work, whether the system would allow a [save](super::save_with). It changes no file.
pub fn check_replaceable(path: &Path) -> Result<(), Error> {
    let tried = match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(io::Error::other("this is a folder")),
        _ if is_written_in_place(path) => Ok(()),
        _ => destination(path).and_then(|path| draft_for(&path)).map(drop),
    };
    tried.map_err(|error| Error::io(&path.display().to_string(), &error))
}

/// The file that writing to `path` makes or replaces, once links are followed. It need not exist.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let folder = folder.canonicalize().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::new(error.kind(), "there is no such folder"),
            _ => error,
        })?;
        match fs::read_link(folder.join(name)) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    path.canonicalize()
}

/// Whether `path` must be written to and not replaced: a device, a pipe, or a stream that is
/// already open, perhaps on a log that is being added to.
fn is_written_in_place(path: &Path) -> bool {
    let streams = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    streams.iter().any(|stream| path.starts_with(stream))
        || fs::metadata(path).is_ok_and(|existing| !existing.is_file())
}

/// Fills a new file beside `path`, and only then gives it that name.
pub(super) fn replace_file(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    if is_written_in_place(path) {
        return fill(&mut File::options().append(true).open(path)?);
    }
    let path = destination(path)?;
    let mut draft = draft_for(&path)?;
    let name = draft.path().to_owned();
    drafts().push(name.clone());
    let filled =
        fill(draft.as_file_mut()).and_then(|()| unless_unsupported(draft.as_file().sync_all()));
    drafts().retain(|other| *other != name);
    filled?;
    draft.persist(&path)?;
    Ok(())
}

/// Creates an empty draft beside `path`, with no wider permissions than the file at `path`.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let permissions = fs::metadata(path).ok().map(|existing| existing.permissions());
    let mut options = File::options();
    if let Some(permissions) = &permissions {
        // Renaming a draft over the file would get round the file's write protection.
        let opened = File::options().write(true).open(path);
        if permissions.readonly()
            || opened.is_err_and(|it| it.kind() == ErrorKind::PermissionDenied)
        {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
            options.mode(permissions.mode());
        }
    }
    // Opening the draft ourselves gives it the usual permissions, and keeps its name out of errors.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(path.parent().unwrap_or(path), |it| {
            options.write(true).create_new(true).open(it)
        })?;
    // The umask may have taken some permissions away.
    permissions.map_or(Ok(()), |it| unless_unsupported(draft.as_file().set_permissions(it)))?;
    Ok(draft)
}

/// Ignores an unsupported operation, so that a network share or memory stick does not fail a save.
fn unless_unsupported(result: io::Result<()>) -> io::Result<()> {
    // macOS answers ENOTTY or ENOTSUP on a share, and those have no `ErrorKind`.
    const ON_MACOS: [Option<i32>; 2] = [Some(25), Some(45)];
    result.or_else(|error| match error.kind() {
        ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
        _ if cfg!(target_os = "macos") && ON_MACOS.contains(&error.raw_os_error()) => Ok(()),
        _ => Err(error),
    })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::base::disk::save_with;

    #[test]
    fn a_save_that_fails_half_way_or_is_not_allowed_leaves_the_old_file_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.rle");
        fs::write(&path, "old").unwrap();
        let full = save_with(&path, |out| {
            out.write_all(&[b'o'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(full.unwrap_err().to_string().ends_with("board.rle: no storage space"));

        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let locked = save_with(&path, |out| out.write_all(b"new"));
        assert!(locked.unwrap_err().to_string().ends_with("the file is read-only"));
        assert_eq!(
            (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"old".into(), 1)
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link_and_a_draft_is_as_private_as_the_old_file() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, between, file] = ["link", "between", "file"].map(|it| folder.path().join(it));
        symlink("between", &link).unwrap();
        symlink(&file, &between).unwrap();
        save_with(&link, |out| out.write_all(b"new")).unwrap();
        assert_eq!((link.is_symlink(), fs::read(&file).unwrap()), (true, b"new".into()));

        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        for wanted in [0o600, 0o666] {
            fs::set_permissions(&file, fs::Permissions::from_mode(wanted)).unwrap();
            let look_at_the_draft = |_: &mut dyn Write| {
                let entries = folder.path().read_dir()?.map(|entry| entry.unwrap().path());
                assert_eq!(Vec::from_iter(entries.map(|it| mode(&it))), [wanted; 4]);
                Ok(())
            };
            save_with(&link, look_at_the_draft).unwrap();
            assert_eq!(mode(&file), wanted);
        }
        symlink("loop", folder.path().join("loop")).unwrap();
        assert!(check_replaceable(&folder.path().join("loop")).is_err());
    }

    #[test]
    fn a_flush_that_is_not_supported_fails_no_save_but_a_full_disk_does() {
        let is_passed_over = |kind: ErrorKind| unless_unsupported(Err(kind.into())).is_ok();
        let kinds = [ErrorKind::Unsupported, ErrorKind::InvalidInput, ErrorKind::StorageFull];
        assert_eq!(kinds.map(is_passed_over), [true, true, false]);
    }
}

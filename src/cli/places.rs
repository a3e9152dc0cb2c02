//! Checks that a command may write where it is told to, before the command starts its work.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Failure;
use casimulator_core::base::Error;
use casimulator_core::base::disk::{check_replaceable, destination};
use casimulator_core::catalog::Setup;

/// An option that names a place to write to.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    flag: &'static str,
    path: Option<&'a Path>,
    /// The input file that this target is allowed to replace.
    continues: Option<&'a Path>,
}

impl<'a> Target<'a> {
    /// `path` is `None` where the option was not given.
    pub(super) fn new(flag: &'static str, path: Option<&'a Path>) -> Self {
        Self { flag, path, continues: None }
    }

    /// Allows the target to replace `input`, whose work it continues.
    pub(super) fn continuing(self, input: Option<&'a Path>) -> Self {
        Self { continues: input, ..self }
    }
}

/// Refuses a target that is one of the files that `setup` has read, that is another target too, or
/// that cannot be written.
pub(super) fn check(setup: &Setup, targets: &[Target<'_>]) -> Result<(), Failure> {
    let refuse = |text| Err(Failure::Usage(Error::Invalid(text)));
    let files = setup.rule_sources.files_read.paths();
    let inputs: Vec<_> = files.iter().map(|path| (path, Place::read_from(path))).collect();
    let mut taken = Vec::<(&str, Place)>::new();
    for &Target { flag, path, continues } in targets {
        let Some(path) = path else { continue };
        let place = Place::written_to(path);
        let is_at_risk = |(input, its_place): &&(&PathBuf, Place)| {
            *its_place == place && continues != Some(input.as_path())
        };
        if path == Path::new("/dev/null") {
            continue;
        } else if let Some((other, _)) = taken.iter().find(|(_, other)| *other == place) {
            return refuse(format!("{other} and {flag} cannot both go to the same place"));
        } else if let Some((input, _)) = inputs.iter().find(is_at_risk) {
            let input =
                if *input == Path::new("-") { "standard input".as_ref() } else { input.as_path() };
            return refuse(format!(
                "{flag} would overwrite {}, which this command reads: choose another name",
                input.display()
            ));
        } else if !is_standard_stream(path) {
            check_replaceable(path)?;
        }
        taken.push((flag, place));
    }
    Ok(())
}

/// Two places are equal if they are one file, by whatever names and links.
#[derive(PartialEq)]
enum Place {
    File(Handle),
    /// Something that is not there yet, or that opening would disturb, such as a named pipe.
    Path(PathBuf),
    StandardInput,
    StandardOutput,
}

impl Place {
    fn read_from(path: &Path) -> Self {
        match path == Path::new("-") {
            true => Self::behind(Handle::stdin()).unwrap_or(Self::StandardInput),
            false => Self::at(path),
        }
    }

    fn written_to(path: &Path) -> Self {
        match is_standard_stream(path) {
            true => Self::behind(Handle::stdout()).unwrap_or(Self::StandardOutput),
            false => Self::at(path),
        }
    }

    /// The file that the shell has put behind a stream.
    fn behind(stream: std::io::Result<Handle>) -> Option<Self> {
        stream
            .ok()
            .filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()))
            .map(Self::File)
    }

    fn at(path: &Path) -> Self {
        if let Some(Ok(file)) = path.is_file().then(|| Handle::from_path(path)) {
            return Self::File(file);
        }
        let path = destination(path).unwrap_or_else(|_| path.into());
        // The usual file systems of Windows and macOS take no notice of letter case.
        match cfg!(any(windows, target_os = "macos")) {
            true => Self::Path(path.to_string_lossy().to_lowercase().into()),
            false => Self::Path(path),
        }
    }
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    Place::at(one) == Place::at(other)
}

/// `-` stands for standard input or output. So does `/dev/stdout`, which must not be opened anew:
/// that would empty a log which the shell is adding to.
pub(super) fn is_standard_stream(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

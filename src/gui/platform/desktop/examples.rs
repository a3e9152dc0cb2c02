//! The bundled patterns as a folder, for LOAD to start in.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use include_dir::Dir;

use crate::gui::library::PATTERNS;
use casimulator_core::base::disk::disk;

/// The `patterns` folder that the program came with, or else a copy in the user's data folder.
pub(in crate::gui) fn examples_folder() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    // Four levels up are enough to get from target/release to the top of a checkout.
    let places = ["patterns", "share/casimulator/patterns", "Resources/patterns"];
    let mut nearby =
        program.ancestors().skip(1).take(4).flat_map(|folder| places.map(|it| folder.join(it)));
    nearby.find(|folder| folder.join("welcome.rle").is_file()).or_else(|| {
        let folder = disk().own_folder("patterns")?;
        unpack(&PATTERNS, &folder).ok().map(|()| folder)
    })
}

/// Writes out the bundled files. Existing ones stay, since the user may have saved over them.
fn unpack(bundled: &Dir<'_>, top: &Path) -> io::Result<()> {
    fs::create_dir_all(top.join(bundled.path()))?;
    for file in bundled.files().filter(|file| !top.join(file.path()).exists()) {
        fs::write(top.join(file.path()), file.contents())?;
    }
    bundled.dirs().try_for_each(|shelf| unpack(shelf, top))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::library::bundled;

    #[test]
    fn unpacking_adds_what_is_missing_and_replaces_nothing() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("glider.txt"), "mine").unwrap();
        unpack(&PATTERNS, home.path()).unwrap();
        assert_eq!(fs::read_to_string(home.path().join("glider.txt")).unwrap(), "mine");
        let files: Vec<_> = PATTERNS.dirs().flat_map(Dir::files).collect();
        assert!(
            bundled().len() == files.len()
                && files.iter().all(|file| home.path().join(file.path()).is_file())
        );
    }
}

//! The bundled patterns as files, so that LOAD has somewhere to start.

use std::path::PathBuf;
use std::{env, fs, io};

use include_dir::{Dir, include_dir};

static PATTERNS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// The `patterns` folder that the program came with, or else a copy in the user's data folder.
pub(super) fn folder() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    // Far enough up to get from target/release to the top of a checkout.
    let mut nearby = program.ancestors().skip(1).take(4).map(|folder| folder.join("patterns"));
    nearby.find(|folder| folder.join("welcome.rle").is_file()).or_else(|| {
        let folder = dirs::data_dir()?.join("casimulator").join("patterns");
        unpack(&folder).ok().map(|()| folder)
    })
}

/// Files that are already there stay as they are: the user may have saved over them.
fn unpack(folder: &std::path::Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for file in PATTERNS.files() {
        let path = folder.join(file.path());
        if !path.exists() {
            fs::write(path, file.contents())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_adds_what_is_missing_and_replaces_nothing() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("glider.txt"), "mine").unwrap();
        unpack(home.path()).unwrap();
        assert_eq!(fs::read_to_string(home.path().join("glider.txt")).unwrap(), "mine");
        assert_eq!(
            fs::read(home.path().join("welcome.rle")).unwrap(),
            include_bytes!("../../patterns/welcome.rle")
        );
    }
}

//! The Debian package, made from the programs that the tests run.
#![cfg(all(target_os = "linux", feature = "gui"))]

use std::io::Read;
use std::path::Path;
use std::process::Command;

use crate::common::project;

#[test]
#[ignore = "needs dpkg"]
fn the_package_has_a_changelog_and_the_copyright_of_what_it_bundles() {
    let folder = tempfile::tempdir().unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_casim")).parent().unwrap();
    let mut script = Command::new(project(".ci/package-deb"));
    script
        .env("PROGRAMS", programs)
        .env("CASIM_PLAYER", project("web/page.html"))
        .env("COMPRESSION", "none")
        .env("CARGO_TARGET_DIR", folder.path());
    assert!(script.status().unwrap().success());
    let package = folder.path().join("dist").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(
        Command::new("dpkg-deb")
            .arg("-x")
            .arg(package)
            .arg(folder.path())
            .status()
            .unwrap()
            .success()
    );

    let page = folder.path().join("glider.html");
    let mut casim = Command::new(folder.path().join("usr/bin/casim"));
    casim.env_remove("CASIM_PLAYER").args(["run", "xq4_153", "-o"]).arg(&page);
    assert!(casim.output().unwrap().status.success() && page.is_file(), "casim finds the player");

    let docs = folder.path().join("usr/share/doc/casimulator");
    let unpacked = |name: &str| {
        let (file, mut text) = (std::fs::File::open(docs.join(name)).unwrap(), String::new());
        flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
        text
    };
    assert!(
        unpacked("changelog.gz").starts_with(concat!("casimulator (", env!("CARGO_PKG_VERSION")))
    );
    assert_eq!(unpacked("NEWS.gz"), include_str!("../CHANGELOG.md"));
    let copyright = std::fs::read_to_string(docs.join("copyright")).unwrap();
    for bundled in ["LifeViewer", "==== egui ", "SIL OPEN FONT LICENSE"] {
        assert!(copyright.contains(bundled), "{bundled}");
    }
}

//! The public API is a promise. `tests/api` lists it, so that a change to it shows in a diff.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::process::Command;

use casimulator::garden::{Creature, Garden};
use casimulator::{
    Census, Error, Info, Kind, Opened, Parameter, Pattern, Picture, Registry, Setup, Stop,
};

use crate::common::project;

const CRATES: [&str; 3] = ["casimulator", "casimulator_core", "casimulator_workbench"];

/// With `UPDATE_SNAPSHOTS=yes`, this test writes the lists anew.
#[test]
#[ignore = "needs the rustdoc of the Rust version in Cargo.toml, and a few minutes"]
fn the_public_api_is_the_one_on_record() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let documented = Command::new(env!("CARGO"))
        .args(["doc", "--locked", "--no-deps", "--lib", "--target-dir"])
        .arg(target)
        .current_dir(project(""))
        // Stable rustdoc writes JSON only for crates that are named here.
        .env("RUSTC_BOOTSTRAP", CRATES.join(","))
        .env("RUSTDOCFLAGS", "-D warnings -Z unstable-options --output-format json")
        .status();
    assert!(documented.unwrap().success());
    for name in CRATES {
        public_api::Builder::from_rustdoc_json(target.join(format!("doc/{name}.json")))
            .omit_blanket_impls(true)
            .omit_auto_trait_impls(true)
            .omit_auto_derived_impls(true)
            .build()
            .unwrap()
            .assert_eq_or_update(project(&format!("tests/api/{name}.txt")));
    }
}

/// This one is checked by the compiler.
#[test]
fn the_types_can_be_shared_between_threads() {
    fn shared<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn sent<T: Send>() {}
    shared::<(
        Setup,
        Pattern,
        Info,
        Parameter,
        Picture,
        Census,
        Error,
        Garden,
        Creature,
        Registry,
        Kind,
    )>();
    sent::<(Opened, Stop<'_>)>();
}

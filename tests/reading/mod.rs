//! Files as other programs and people write them.

mod bundles;
mod declared;
mod faults;
mod phases;
mod pictures;
mod tables;
mod typed;

use casimulator::{Error, Opened, Pattern, Setup};

use crate::common::{Automaton, project, shape};

fn open_text(text: impl AsRef<[u8]>) -> Result<Opened, Error> {
    Setup::new().seed(1).open(&Pattern::read("board.txt", text.as_ref())?)
}

fn small_file(name: &str) -> std::path::PathBuf {
    project("tests/faults/files").join(name)
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    open_text(text).err().expect("a refusal").to_string()
}

/// The live cells' box as digits, with a `/` between its rows.
fn picture(automaton: &Automaton) -> String {
    let (cells, area) = (shape(automaton), automaton.live_area());
    let row =
        |y| (0..area.width as i64).map(|x| cells.get(&(y, x)).unwrap_or(&0).to_string()).collect();
    (0..area.height as i64).map(row).collect::<Vec<String>>().join("/")
}

const GLIDER: &str = "010/001/111";

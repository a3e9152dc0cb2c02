//! A workbench for cellular automata: the Game of Life and its relatives, a predator-prey
//! [`garden`] and falling sand, all behind the [`CellularAutomaton`] trait.
//!
//! ```
//! use casimulator::{Pattern, Setup, Size, Stop};
//!
//! let glider = Pattern::read("glider", "x = 3, y = 3\nbo$2bo$3o!".as_bytes())?;
//! let mut life = Setup::new().size(Size::new(10, 7)).open(&glider)?.automaton;
//! life.advance(280, Stop::NEVER)?;
//! assert_eq!(life.census().population(), 5);
//!
//! let mut garden = Setup::new().rule("garden").seed(1).set("aunts", "100").random()?.automaton;
//! assert_eq!(garden.census().count(1), 100);
//! # Ok::<(), casimulator::Error>(())
//! ```
//!
//! To add an automaton of your own, implement the trait, describe it as a [`Kind`], and add that to
//! a [`Registry`]. `examples/voters.rs` does so.
//!
//! Each layer knows only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | `gui`, `cli` | Draw, and turn input into commands; neither knows the other |
//! | `options`, `signals` | The command-line options that both take, and the signals that both answer |
//! | `workbench` | Documents, background jobs and the saved session: the window's work, with no window |
//! | `study` | Identifies, exports and sweeps copies of a board |
//! | `catalog` | A rule or a file becomes an automaton: [`Setup`], [`Registry`] |
//! | `automata` | Life, the [`garden`], sand and models; none knows another |
//! | `formats` | A reader and a writer for each [`Format`] |
//! | `automaton` | [`CellularAutomaton`], its parameters and capabilities; [`Pattern`] |
//! | `base` | Geometry, cells, errors, limits and the random stream |

// The lower layers serve the window too, and do not say so item by item.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

// The tests run the example, which knows this crate by its name.
#[cfg(test)]
extern crate self as casimulator;
#[cfg(all(test, feature = "gui"))]
#[allow(dead_code)]
#[path = "../examples/voters.rs"]
mod voters;

mod automata;
mod automaton;
mod base;
mod catalog;
#[cfg(any(feature = "cli", casim_checkout))]
mod cli;
mod formats;
#[cfg(feature = "gui")]
mod gui;
#[cfg(any(feature = "cli", casim_checkout))]
mod options;
#[cfg(any(feature = "cli", casim_checkout))]
mod signals;
mod study;
#[cfg(feature = "gui")]
mod workbench;

pub use automata::garden;
pub use automaton::{
    Amount, BuildArgs, Capabilities, CellularAutomaton, Census, Edit, Figure, Format, Info, Kind,
    Measure, Parameter, ParameterTable, Pattern, Pencil, Picture, Role, RuleText, Snapshot,
    StateInfo, Texel, UiDefaults, Value, advance_by_steps, snapshot_by_clone,
};
pub use base::random::Random;
pub use base::{
    Axis, Colour, Edges, Error, Extent, Generation, Point, Rect, Size, State, Stop, intern,
};
pub use catalog::{Opened, Registry, Setup, rule_names};
#[cfg(any(feature = "cli", casim_checkout))]
pub use cli::run_command_line;
#[cfg(feature = "gui")]
pub use gui::run_window;
#[cfg(feature = "measure")]
#[doc(hidden)]
pub use workbench::benchmark::main as measure_the_past;

/// The whole of `casim`.
#[cfg(any(feature = "cli", casim_checkout))]
#[doc(hidden)]
pub fn console_main() -> std::process::ExitCode {
    run_command_line(&Registry::new(), std::env::args_os())
}

/// The whole of `casimulator`.
#[cfg(feature = "gui")]
#[doc(hidden)]
pub fn window_main() -> std::process::ExitCode {
    run_window(&Registry::new(), std::env::args_os())
}

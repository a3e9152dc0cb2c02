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
//! Each layer knows only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | `gui`, `cli` | Draw, and turn input into commands; neither knows the other |
//! | `options` | The command-line options that both take |
//! | `workbench` | Documents, background jobs and the saved session: the window's work, with no window |
//! | `study` | Identifies, exports and sweeps copies of a board |
//! | `catalog` | A rule or a file becomes an automaton: [`Setup`] |
//! | `automata` | Life, the [`garden`] and sand; none knows another |
//! | `formats` | A reader and a writer for each [`Format`] |
//! | `automaton` | [`CellularAutomaton`], its parameters and capabilities; [`Pattern`] |
//! | `base` | Geometry, cells, errors, limits and the random stream |

// The lower layers serve the window too, and do not say so item by item.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod automata;
mod automaton;
mod base;
mod catalog;
mod cli;
mod formats;
#[cfg(feature = "gui")]
mod gui;
mod options;
mod study;
#[cfg(feature = "gui")]
mod workbench;

pub use automata::garden;
pub use automaton::{
    Amount, CellularAutomaton, Census, Edit, Format, Info, Parameter, Pattern, Picture, Role,
    Snapshot, StateInfo, Texel, Value,
};
pub use base::{Axis, Colour, Edges, Error, Extent, Generation, Point, Rect, Size, State, Stop};
pub use catalog::{Opened, Setup, rule_names};
#[doc(hidden)]
pub use cli::main as console_main;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub use gui::main as window_main;
#[cfg(feature = "measure")]
#[doc(hidden)]
pub use workbench::measure::main as measure_the_past;

//! A workbench for cellular automata: the Game of Life and its relatives, a predator-prey
//! [`garden`], falling sand and models written as text, all behind the [`CellularAutomaton`] trait.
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
//! | To | Start at | Example |
//! |---|---|---|
//! | Add an automaton of your own | [`CellularAutomaton`], [`Kind`], [`Registry`] | `examples/voters.rs` |
//! | Identify, search, sweep or export | [`experiments`], [`Progress`] | `examples/experiments.rs` |
//! | Write another front end | `workbench`, which comes with the feature `gui` | `src/gui` |
//!
//! `docs/architecture.md` says where each behaviour lives.

// The window's tests run the examples, which know this crate by its name.
#[cfg(test)]
extern crate self as casimulator;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod data_options;
#[cfg(feature = "window")]
mod gui;
#[cfg(feature = "cli")]
mod options;
#[cfg(feature = "cli")]
mod signals;

pub use casimulator_core::automata::garden;
pub use casimulator_core::base::random::Random;
pub use casimulator_core::base::{
    Axis, Colour, Edges, Error, Extent, Generation, Lattice, Name, Point, Progress, Rect, Size,
    State, Stop, Track, Velocity,
};
pub use casimulator_core::catalog::{Opened, Registry, Setup};
pub use casimulator_core::experiments;
pub use casimulator_core::formats::data::{DataFormat, Input, Labels};
pub use casimulator_core::interface::{
    Amount, BuildArgs, Capabilities, CellularAutomaton, Census, Edit, Figure, Format, Highlight,
    Individual, Info, Kind, Language, Measure, Notes, NumberInfo, Parameter, ParameterTable,
    Pattern, Pencil, Picture, Quantity, Role, RuleText, Series, Snapshot, StateInfo, Texel,
    UiDefaults, Value, advance_by_steps, snapshot_by_clone,
};
pub use casimulator_core::interface::{Creatures, Data, DataPart, Geography, Raster};
pub use casimulator_core::interface::{Directions, Label, LabelEdit, ViewerScript};
#[cfg(feature = "gui")]
pub use casimulator_workbench as workbench;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
#[cfg(all(feature = "window", target_family = "wasm"))]
pub use gui::platform::run_page;
#[cfg(feature = "gui")]
pub use gui::platform::run_window;

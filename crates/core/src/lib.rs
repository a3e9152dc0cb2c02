//! All of casimulator that needs no window: the automata, their files, and experiments on them.
//!
//! ```
//! use casimulator_core::base::Stop;
//! use casimulator_core::catalog::Setup;
//!
//! let mut garden = Setup::new().rule("garden").seed(1).random()?.automaton;
//! garden.advance(10, Stop::NEVER)?;
//! assert_eq!(garden.generation(), 10);
//! # Ok::<(), casimulator_core::base::Error>(())
//! ```
//!
//! Each module knows only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | [`experiments`] | Identifies, searches, sweeps and exports, on copies of a board |
//! | [`catalog`] | Turns a rule or a file into an automaton |
//! | [`automata`] | Life, the garden, sand and models, none of which knows another |
//! | [`formats`] | A reader and a writer for each format, which know no automaton |
//! | [`interface`] | The trait, its parameters and capabilities, and a pattern as plain data |
//! | [`base`] | Geometry, cells, errors, limits and the random stream |

pub mod automata;
pub mod base;
pub mod catalog;
pub mod experiments;
pub mod formats;
pub mod interface;

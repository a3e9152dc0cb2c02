//! Models: automata that the user writes. `docs/models.md` describes the language.
//!
//! `language` reads a text into a `program`. A `world` steps its `grid`: the `ground` many cells at
//! a time by `rows`, and each creature's `turn` by the `machine`. Both are tested against the
//! `interpreter`. A model that is plain enough becomes a `life_rule`, and runs on Life's engines.

mod action;
mod automaton;
mod crowd;
mod data;
mod decimal;
mod definition;
mod dice;
mod draw;
mod edit;
mod effort;
mod engine;
mod expression;
mod grid;
mod ground;
mod herd;
mod inputs;
mod interpreter;
mod language;
mod life_rule;
mod machine;
mod measures;
mod migrants;
mod neighbours;
mod operator;
mod parameters;
mod private_state;
mod program;
mod regions;
mod removed;
mod revision;
mod rows;
mod search;
mod sight;
mod space;
mod sprites;
mod start;
mod statistic;
mod step;
#[cfg(test)]
mod tests;
mod turn;
mod weighing;
mod world;

pub(crate) use automaton::kind;
pub(crate) use definition::Outline;

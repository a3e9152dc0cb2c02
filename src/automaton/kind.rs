//! An automaton's entry in the catalog: how it is named, and how one is built.

use super::{CellularAutomaton, RuleSources};
use crate::base::cells::Cells;
use crate::base::{Colour, Edges, Error, Extent, Generation};

/// One choice in the window's automaton switch.
pub(crate) struct Kind {
    pub(crate) title: &'static str,
    /// The rules that go by a name. The first is the kind's usual one.
    pub(crate) rules: &'static [NamedRule],
    /// The edges of a board that states none.
    pub(crate) edges: Edges,
    pub(crate) runs_on_the_plane: bool,
    /// Whether steps draw on the random stream, so that every run has a seed to report.
    pub(crate) steps_at_random: bool,
    pub(crate) build: fn(&BuildArgs<'_>) -> Result<Box<dyn CellularAutomaton>, Error>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct NamedRule {
    /// What `--rule` takes.
    pub(crate) name: &'static str,
    /// What a file's header says.
    pub(crate) rule: &'static str,
    pub(crate) about: &'static str,
}

/// Everything that a new automaton starts from.
pub(crate) struct BuildArgs<'a> {
    pub(crate) rule: &'a str,
    pub(crate) rule_sources: &'a RuleSources,
    pub(crate) extent: Extent,
    /// Only those inside the extent count.
    pub(crate) cells: &'a Cells,
    /// A colour for each of those cells that is not empty, in reading order; or none at all.
    pub(crate) tints: &'a [Colour],
    pub(crate) generation: Generation,
    pub(crate) seed: u64,
    /// What the automaton itself put in [`Pattern::private_state`](super::Pattern), if the file has that and
    /// the board is the same. It is still a file's content, and may be wrong.
    pub(crate) private_state: Option<&'a [u8]>,
    /// Whether the user chose the seed, which then replaces any random stream in `private_state`.
    pub(crate) is_seed_chosen: bool,
    /// The budget of an unbounded pattern, in bytes.
    pub(crate) memory: usize,
}

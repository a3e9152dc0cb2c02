//! Turns a rule's name or string, or a file, into an automaton. This is the only module that
//! knows which automata there are.

mod placement;
mod setup;

pub use setup::{Opened, Setup};

use crate::automata::{garden, life, sand};
use crate::automaton::{BuildArgs, CellularAutomaton, Kind, RuleSources};
use crate::base::cells::Cells;
use crate::base::{Error, Extent, Size, limits};

/// Every automaton, in the order of the window's switch.
pub(crate) static KINDS: &[Kind] =
    &[life::GAME_OF_LIFE, garden::AUNTS_AND_SPIDERS, garden::ANTS_AND_DOODLEBUGS, sand::SAND];

/// A place in [`KINDS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct KindId(usize);

impl KindId {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..KINDS.len()).map(Self)
    }

    /// The kind that has a rule of this name. Any other text is a rule string for the first.
    pub(crate) fn of_rule(rule: &str) -> Self {
        let has_it =
            |id: &Self| id.kind().rules.iter().any(|named| named.name.eq_ignore_ascii_case(rule));
        Self::all().find(has_it).unwrap_or_default()
    }

    /// The first kind that can be painted in any colour.
    fn for_pictures() -> Self {
        let takes_colour = |id: &Self| {
            let sample = id.sample(id.usual_rule(), &RuleSources::default());
            sample.is_ok_and(|it| it.info().states.get(1).is_some_and(|state| state.takes_colour))
        };
        Self::all().find(takes_colour).unwrap_or_default()
    }

    pub(crate) fn kind(self) -> &'static Kind {
        &KINDS[self.0]
    }

    /// An empty board of one cell under `rule`: the cheap way to learn about a rule.
    pub(crate) fn sample(
        self,
        rule: &str,
        rule_sources: &RuleSources,
    ) -> Result<Box<dyn CellularAutomaton>, Error> {
        (self.kind().build)(&BuildArgs {
            rule,
            rule_sources,
            extent: Extent::Board(Size::square(1), self.kind().edges),
            cells: &Cells::empty(),
            tints: &[],
            generation: 0,
            seed: 0,
            private_state: None,
            is_seed_chosen: false,
            memory: limits::MEMORY_BYTES,
        })
    }

    pub(crate) fn check_rule(self, rule: &str, sources: &RuleSources) -> Result<(), Error> {
        self.sample(crate::base::bounds::split_bounds(rule)?.0, sources).map(drop)
    }

    pub(crate) fn usual_rule(self) -> &'static str {
        self.kind().rules[0].name
    }
}

/// The name of every rule that has one, for [`Setup::rule`].
pub fn rule_names() -> impl Iterator<Item = &'static str> {
    KINDS.iter().flat_map(|kind| kind.rules).map(|named| named.name)
}

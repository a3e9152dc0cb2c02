//! What a rule string or a rule file means. Making it fast is the kernels' job.

mod counts;
mod file;
mod hensel;
mod language;
mod larger;
mod lookup;
mod map;
mod marked;
mod named;
mod neighbourhood;
mod search;
mod states;
#[cfg(test)]
mod tests;
mod transitions;
mod triangular;
mod unsupported;
mod von_neumann;

pub(super) use counts::Counts;
pub(super) use larger::Larger;
pub(super) use lookup::Lookup;
pub(super) use marked::{with_investigator, with_super};
pub(crate) use named::meaning_in_a_header;
pub(super) use named::{aliases, named_rules};
pub(super) use transitions::{Neighbours, Transitions};

use std::sync::Arc;

use self::file::Looks;
pub(super) use self::language::LANGUAGE;
use crate::base::error::quoted;
use crate::base::{Lattice, State};
use crate::interface::RuleText;

#[derive(Clone)]
pub(super) struct Rule {
    /// The canonical spelling.
    pub(super) name: String,
    pub(super) family: RuleFamily,
    /// The rule's file, for a saved pattern to carry along.
    pub(super) text: Option<RuleText>,
    looks: Arc<Looks>,
}

#[derive(Clone)]
pub(super) enum RuleFamily {
    /// A cell lives or dies by the live cells of its three by three square.
    Near {
        transitions: Transitions,
        neighbours: Neighbours,
        memory: Memory,
        counts: Option<Counts>,
    },
    Larger(Arc<Larger>),
    Margolus {
        /// What each block becomes in a step from an even and from an odd generation. In a block,
        /// the north-west cell is 1, the north-east 2, the south-west 4 and the south-east 8.
        phases: [[u8; 16]; 2],
        flashes: bool,
    },
    /// An odd Wolfram number. Empty cells come alive, so it is run one row at a time.
    Row(u8),
    /// A rule file, or one of von Neumann's family.
    Lookup(Arc<Lookup>),
}

/// What a cell keeps of its past, besides whether it is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Memory {
    None,
    /// Generations: a cell that dies goes through the states from 2 up to this, and then to 0.
    Fades(State),
    History,
    Super,
    Investigator,
}

impl Memory {
    const SUFFIXES: [(Self, &str); 3] =
        [(Self::History, "History"), (Self::Super, "Super"), (Self::Investigator, "Investigator")];

    fn suffix(self) -> Option<&'static str> {
        Self::SUFFIXES.into_iter().find(|it| it.0 == self).map(|it| it.1)
    }

    /// The two-state rule that a text starts with, if it ends in one of the suffixes.
    fn split_off(text: &str) -> Option<(&str, Self)> {
        Self::SUFFIXES.into_iter().find_map(|(memory, suffix)| {
            let (plain, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
            end.eq_ignore_ascii_case(suffix).then_some((plain.trim_end(), memory))
        })
    }
}

/// The result of reading one notation: `Ok(None)` where the text is not in that notation at all.
type Parsed = Result<Option<Rule>, String>;

impl Rule {
    pub(super) fn alternates(&self) -> bool {
        self.flashes() || self.lattice() == Lattice::Blocks
    }

    /// Whether empty space comes alive in one step, and dies in the next.
    pub(super) fn flashes(&self) -> bool {
        match &self.family {
            RuleFamily::Near { transitions, .. } => {
                transitions.next(0) && !transitions.next(Transitions::FULL)
            }
            RuleFamily::Larger(larger) => {
                larger.has_b0() && !larger.lives(true, larger.neighbourhood.count_among(1))
            }
            RuleFamily::Margolus { flashes, .. } => *flashes,
            RuleFamily::Row(_) | RuleFamily::Lookup(_) => false,
        }
    }

    /// Whether a cell that dies goes through further states, as in Generations.
    pub(super) fn fades(&self) -> bool {
        match &self.family {
            RuleFamily::Larger(larger) => larger.last_state > 1,
            _ => matches!(self.memory(), Memory::Fades(_)),
        }
    }

    /// Whether it is of a family that LifeViewer runs and Golly does not.
    pub(super) fn is_unknown_to_golly(&self) -> bool {
        match &self.family {
            RuleFamily::Margolus { .. } | RuleFamily::Row(_) => true,
            RuleFamily::Near { neighbours: Neighbours::Tripod, .. } => true,
            RuleFamily::Near { neighbours: Neighbours::Hexagonal, .. } => {
                let plain = self.without_suffix().unwrap_or_else(|| self.name.clone());
                !plain.starts_with("MAP") && plain.contains(['o', 'm', 'p'])
            }
            // Golly has triangles only in the notation of Larger than Life.
            RuleFamily::Larger(_) => !self.name.starts_with('R'),
            RuleFamily::Near { .. } | RuleFamily::Lookup(_) => false,
        }
    }

    fn new(name: String, family: RuleFamily) -> Self {
        Self { name, family, text: None, looks: Arc::default() }
    }

    fn from_notation(text: &str) -> Parsed {
        match Memory::split_off(text) {
            Some((plain, memory)) => Self::plain(plain)?.map(|it| it.with(memory)).transpose(),
            None => Self::plain(text),
        }
    }

    fn plain(text: &str) -> Parsed {
        let text = if text.eq_ignore_ascii_case("life") { "B3/S23" } else { text };
        let parsed = [
            map::parse,
            map::parse_wolfram,
            map::parse_margolus,
            larger::parse,
            triangular::parse,
            counts::parse,
        ]
        .into_iter()
        .find_map(|parse| parse(text).transpose());
        match (parsed, unsupported::family_of(text)) {
            (Some(Ok(rule)), _) => Ok(Some(rule)),
            (_, Some(family)) => Err(format!("{family} do not run here")),
            (other, None) => other.transpose(),
        }
    }

    /// `last_state` is 1 for a two-state rule, and more for Generations.
    fn near(
        name: String,
        (transitions, neighbours): (Transitions, Neighbours),
        last_state: State,
        counts: Option<Counts>,
    ) -> Result<Self, String> {
        if last_state > 1 && transitions.next(0) {
            return Err("B0 only goes with two states".into());
        }
        let memory = if last_state > 1 { Memory::Fades(last_state) } else { Memory::None };
        Ok(Self::new(name, RuleFamily::Near { transitions, neighbours, memory, counts }))
    }

    /// Turns a two-state rule into its History, Super or Investigator version.
    fn with(mut self, marks: Memory) -> Result<Self, String> {
        let suffix = marks.suffix().unwrap_or_default();
        let RuleFamily::Near { transitions, memory: memory @ Memory::None, .. } = &mut self.family
        else {
            return Err(format!(
                "{suffix} only goes with a two-state rule of range 1, on squares or hexagons"
            ));
        };
        let [even, odd] = transitions.phases();
        if even != odd && marks != Memory::History {
            return Err(format!("{suffix} goes with B0 only if a cell among live ones survives"));
        }
        *memory = marks;
        self.name = format!("{}{suffix}", if self.name == "B3/S23" { "Life" } else { &self.name });
        Ok(self)
    }

    fn memory(&self) -> Memory {
        match self.family {
            RuleFamily::Near { memory, .. } => memory,
            _ => Memory::None,
        }
    }

    /// The two-state rule under History, Super or Investigator.
    pub(super) fn without_suffix(&self) -> Option<String> {
        let (plain, memory) = Memory::split_off(&self.name)?;
        (memory == self.memory()).then(|| if plain == "Life" { "B3/S23" } else { plain }.into())
    }

    /// The two-state rule under History or Super.
    pub(super) fn unmarked(&self) -> Option<String> {
        self.without_suffix().filter(|_| self.memory() != Memory::Investigator)
    }

    pub(super) fn last_state(&self) -> State {
        match (&self.family, self.memory()) {
            (RuleFamily::Larger(larger), _) => larger.last_state,
            (RuleFamily::Lookup(lookup), _) => (lookup.states - 1) as State,
            (_, Memory::None) => 1,
            (_, Memory::Fades(last)) => last,
            (_, Memory::History) => 6,
            (_, Memory::Super) => 25,
            (_, Memory::Investigator) => 20,
        }
    }

    pub(super) fn lattice(&self) -> Lattice {
        match &self.family {
            RuleFamily::Near { neighbours, .. } => neighbours.lattice(),
            RuleFamily::Larger(larger) => larger.neighbourhood.lattice,
            RuleFamily::Margolus { .. } => Lattice::Blocks,
            RuleFamily::Row(_) => Lattice::Square,
            RuleFamily::Lookup(lookup) => lookup.lattice(),
        }
    }

    /// The birth and survival counts, if they are all there is to the rule's spelling.
    pub(super) fn counts(&self) -> Option<Counts> {
        match self.family {
            RuleFamily::Near { counts, .. } => counts,
            _ => None,
        }
    }

    pub(super) fn respelled(&self, counts: Counts) -> String {
        match self.memory().suffix() {
            Some(suffix) => counts.spelling(1) + suffix,
            None => counts.spelling(self.last_state()),
        }
    }

    /// What a cell of this rule becomes when the rule is changed to `other`.
    pub(super) fn state_under(&self, other: &Self, state: State) -> State {
        use Memory::{History, Investigator, Super};
        match (self.memory(), other.memory()) {
            (own, others) if own == others || matches!(other.family, RuleFamily::Lookup(_)) => {
                state * State::from(state <= other.last_state())
            }
            (History | Super, History | Super) if state <= 6 => state,
            (History | Super, _) => state % 2,
            (Investigator, _) | (_, Investigator) => (state == 1).into(),
            _ if state <= other.last_state() => state,
            _ => 0,
        }
    }

    /// The share of live cells, in percent, from which a random start does something worth seeing.
    pub(super) fn default_density(&self) -> f64 {
        named::density(&self.name).unwrap_or(35.0)
    }
}

/// Reads the number of states of a Generations rule, and gives the last of them.
fn parse_last_state(text: &str) -> Result<State, String> {
    let last =
        text.parse::<u16>().ok().and_then(|states| State::try_from(states.checked_sub(1)?).ok());
    last.filter(|&last| last >= 1)
        .ok_or_else(|| format!("the number of states must be from 2 to 256, not {}", quoted(text)))
}

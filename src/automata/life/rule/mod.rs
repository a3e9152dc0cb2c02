//! What a rule string or a rule file means. Making it fast is the kernels' job.

mod counts;
mod file;
mod hensel;
mod larger;
mod map;
mod named;
mod states;
#[cfg(test)]
mod tests;
mod transitions;

pub(super) use counts::Counts;
pub(super) use file::RuleFile;
pub(super) use larger::Larger;
pub(super) use named::named_rules;
pub(super) use transitions::{Neighbours, Transitions};

use std::sync::Arc;

use crate::automaton::{RuleFinder, RuleText};
use crate::base::error::quoted;
use crate::base::{Error, State};
use crate::formats::text;

#[derive(Clone)]
pub(super) struct Rule {
    /// The canonical spelling.
    pub(super) name: String,
    pub(super) family: RuleFamily,
}

#[derive(Clone)]
pub(super) enum RuleFamily {
    /// A cell lives or dies by the live cells of its three by three square.
    Near {
        transitions: Transitions,
        memory: Memory,
        counts: Option<Counts>,
    },
    Larger(Larger),
    File(Arc<RuleFile>),
}

/// What a cell keeps of its past, besides whether it is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Memory {
    None,
    /// Generations: a cell that dies goes through the states from 2 up to this, and then to 0.
    Fades(State),
    /// The seven states of a History rule. State 6 kills these of its neighbours.
    History(Neighbours),
}

/// `Ok(None)` where the text is not in that notation at all.
type Parsed = Result<Option<Rule>, String>;

impl Rule {
    pub(super) fn find(text: &str, sources: &dyn RuleFinder) -> Result<Self, Error> {
        let text = text.trim();
        let refused = |why: String| {
            Error::Invalid(format!("the rule {} is not supported: {why}", quoted(text)))
        };
        let mistake = match Self::from_notation(text) {
            // "Life" is a name and no notation, so a file can outrank it.
            Ok(Some(rule)) if !text.eq_ignore_ascii_case("life") => return Ok(rule),
            other => other.err(),
        };
        // The user's own file outranks a name of ours, so that it is never run as another rule.
        let file = match (sources.own(text)?, named::spelling(text)) {
            (Some(found), _) => Some(found),
            (None, Some(named::WIREWORLD)) => return Ok(Self::of_file(RuleFile::wireworld()?)),
            (None, Some(spelling)) => return Self::find(spelling, sources),
            (None, None) => sources.installed(text)?,
        };
        match (file, mistake) {
            (Some(found), _) => Self::read(found, sources),
            (None, Some(mistake)) => Err(refused(mistake)),
            (None, None) => Err(sources
                .missing(text)
                .unwrap_or_else(|| refused("write it as in B3/S23, or choose a named one".into()))),
        }
    }

    pub(super) fn read(file: RuleText, sources: &dyn RuleFinder) -> Result<Self, Error> {
        RuleFile::read(file, sources).map(Self::of_file)
    }

    fn from_notation(text: &str) -> Parsed {
        if text.eq_ignore_ascii_case("life") {
            return counts::parse("B3/S23");
        }
        if let Some((plain, suffix)) =
            text.split_at_checked(text.len().saturating_sub("History".len()))
            && suffix.eq_ignore_ascii_case("History")
            && text::after(
                plain.get(plain.len().saturating_sub(7)..).unwrap_or_default(),
                "History",
            )
            .is_none()
        {
            return Self::from_notation(plain)?.map(Self::with_history).transpose();
        }
        [map::parse, map::parse_wolfram, larger::parse, counts::parse]
            .into_iter()
            .find_map(|parse| parse(text).transpose())
            .transpose()
    }

    /// `last_state` is 1 for a two-state rule, and more for Generations.
    fn near(
        name: String,
        transitions: Transitions,
        last_state: State,
        counts: Option<Counts>,
    ) -> Result<Self, String> {
        if last_state > 1 && transitions.next(0) {
            return Err("B0 only goes with two states".into());
        }
        let memory = if last_state > 1 { Memory::Fades(last_state) } else { Memory::None };
        Ok(Self { name, family: RuleFamily::Near { transitions, memory, counts } })
    }

    fn with_history(self) -> Result<Self, String> {
        let RuleFamily::Near { transitions, memory: Memory::None, counts } = self.family else {
            return Err("History only goes with a two-state rule of range 1".into());
        };
        if transitions.next(0) {
            return Err("History does not go with B0".into());
        }
        let memory = Memory::History(counts.map_or(Neighbours::Moore, |counts| counts.neighbours));
        let name = if self.name == "B3/S23" { "Life" } else { &self.name };
        Ok(Self {
            name: format!("{name}History"),
            family: RuleFamily::Near { transitions, memory, counts },
        })
    }

    fn of_file(file: RuleFile) -> Self {
        Self { name: file.name.clone(), family: RuleFamily::File(Arc::new(file)) }
    }

    pub(super) fn last_state(&self) -> State {
        match &self.family {
            RuleFamily::Near { memory: Memory::None, .. } => 1,
            RuleFamily::Near { memory: Memory::Fades(last), .. } => *last,
            RuleFamily::Near { memory: Memory::History(_), .. } => 6,
            RuleFamily::Larger(larger) => larger.last_state,
            RuleFamily::File(file) => (file.states.len() - 1) as State,
        }
    }

    /// The birth and survival counts, if they are all there is to the rule's spelling.
    pub(super) fn counts(&self) -> Option<Counts> {
        match self.family {
            RuleFamily::Near { counts, .. } => counts,
            _ => None,
        }
    }

    /// The spelling of this rule with other counts.
    pub(super) fn respelled(&self, counts: Counts) -> String {
        match self.family {
            RuleFamily::Near { memory: Memory::History(_), .. } => counts.spelling(1) + "History",
            _ => counts.spelling(self.last_state()),
        }
    }

    /// What a cell of this rule becomes when the rule is changed to `other`.
    pub(super) fn state_under(&self, other: &Self, state: State) -> State {
        let is_history = |rule: &Self| {
            matches!(rule.family, RuleFamily::Near { memory: Memory::History(_), .. })
        };
        match state {
            _ if is_history(self)
                && !is_history(other)
                && !matches!(other.family, RuleFamily::File(_)) =>
            {
                state % 2
            }
            _ if state <= other.last_state() => state,
            _ => 0,
        }
    }

    /// The share of live cells, in percent, from which a random start does something worth seeing.
    pub(super) fn lively_density(&self) -> f64 {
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

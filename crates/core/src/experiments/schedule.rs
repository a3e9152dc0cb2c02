//! Changes of parameters and counts that are made at set generations of a run.

use std::fmt;
use std::str::FromStr;

use crate::base::error::quoted;
use crate::base::{Error, Generation, Size, State, Stop, parse_generation, slices};
use crate::interface::{Amount, CellularAutomaton, Counting, Edit, Parameter, Role, Value};

/// A change to make during a run. As text it is `300:spider-starve=2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedChange {
    /// The generation at which the change is made.
    pub generation: Generation,
    /// The parameter to set, or the species whose count to set.
    pub name: String,
    /// The new value, as typed.
    pub value: String,
}

impl TimedChange {
    fn apply(&self, automaton: &mut dyn CellularAutomaton, is_lenient: bool) -> Result<(), Error> {
        let applied = match self.as_a_count(automaton)? {
            Some((state, count)) => {
                let room =
                    is_lenient.then(|| automaton.info().room_for(state, &automaton.census()));
                automaton.edit(Edit::SetCount(state, count.min(room.unwrap_or(count))))
            }
            None => automaton.set_from_text(&self.name, &self.value),
        };
        applied.map_err(|error| self.blame(&error))
    }

    fn as_a_count(&self, automaton: &dyn CellularAutomaton) -> Result<Option<(State, u64)>, Error> {
        let info = automaton.info();
        let Some((state, _)) = info.counted().find(|it| it.1.name.eq_ignore_ascii_case(&self.name))
        else {
            return Ok(None);
        };
        let count = Parameter::new("the count", "", Role::Rule, Value::Amount(Amount::Count(0)));
        let cells = info.extent.size().map_or(0, Size::cells);
        Ok(match count.parse(&self.value).map_err(|error| self.blame(&error))? {
            Value::Amount(amount) => Some((state, amount.count_of(cells))),
            _ => None,
        })
    }

    fn blame(&self, cause: &dyn fmt::Display) -> Error {
        Error::Invalid(format!("the change {}: {cause}", quoted(&self.to_string())))
    }
}

impl FromStr for TimedChange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once(':').and_then(|(at, rest)| Some((at, rest.split_once('=')?)));
        let (at, (name, value)) = parts.ok_or_else(|| {
            Error::Invalid("write GENERATION:NAME=VALUE, as in 300:spider-starve=2".into())
        })?;
        let (name, value) = (name.trim().into(), value.trim().into());
        Ok(Self { generation: parse_generation(at)?, name, value })
    }
}

impl fmt::Display for TimedChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}={}", self.generation, self.name, self.value)
    }
}

/// The timed changes of a run. A generation is counted and drawn after its changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    changes: Vec<TimedChange>,
    is_lenient: bool,
}

impl Schedule {
    /// Sorts the changes by generation. Those of one generation keep their order.
    pub fn new(mut changes: Vec<TimedChange>) -> Self {
        changes.sort_by_key(|change| change.generation);
        Self { changes, is_lenient: false }
    }

    /// Caps each count at the room on the board, as its slider does, instead of failing.
    pub fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    /// The changes, in the order in which they are made.
    pub fn changes(&self) -> &[TimedChange] {
        &self.changes
    }

    /// Tries the changes on a copy, for a run that ends at `last`. Whether a count has room shows
    /// only in the run itself.
    pub fn check(
        &self,
        automaton: &dyn CellularAutomaton,
        last: Generation,
        counting: Counting,
    ) -> Result<(), Error> {
        if self.changes.is_empty() {
            return Ok(());
        }
        let (first, mut copy) = (automaton.generation(), automaton.snapshot().resume()?);
        let columns = counting.names(automaton);
        for change in &self.changes {
            if !(first..=last).contains(&change.generation) {
                return Err(
                    change.blame(&format!("the run goes from generation {first} to {last}"))
                );
            } else if change.as_a_count(&*copy)?.is_some() {
                continue;
            }
            change.apply(&mut *copy, self.is_lenient)?;
            if Parameter::find(&change.name, copy.parameters())?.is_a_share() {
                return Err(change.blame(&"this parameter only shapes a random start"));
            } else if counting.names(&*copy) != columns {
                return Err(change.blame(&"it would change the columns that are counted"));
            }
        }
        Ok(())
    }

    /// Makes the changes that are due at the board's current generation. A run starts with this.
    pub fn apply_due(&self, automaton: &mut dyn CellularAutomaton) -> Result<(), Error> {
        let now = automaton.generation();
        let later = &self.changes[self.changes.partition_point(|change| change.generation < now)..];
        let mut due = later.iter().take_while(|change| change.generation == now);
        due.try_for_each(|change| change.apply(automaton, self.is_lenient))
    }

    /// Like [`CellularAutomaton::advance`], with the changes on the way.
    pub fn advance(
        &self,
        automaton: &mut dyn CellularAutomaton,
        generations: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let target = automaton.generation().saturating_add(generations);
        loop {
            let now = automaton.generation();
            let next =
                self.changes.get(self.changes.partition_point(|change| change.generation <= now));
            automaton.advance(next.map_or(target, |it| it.generation.min(target)) - now, stop)?;
            if automaton.generation() > now {
                self.apply_due(automaton)?;
            }
            if automaton.generation() == target || stop.is_raised() {
                return Ok(());
            }
        }
    }
}

/// Whatever is done to a board from outside during a run, such as timed changes or a user's edits.
pub trait Script {
    /// Advances the board, and makes the changes of each generation that it reaches.
    fn play(
        &self,
        board: &mut Box<dyn CellularAutomaton>,
        generations: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error>;

    /// Whether the script leaves the board to itself.
    fn is_empty(&self) -> bool;
}

impl dyn Script + '_ {
    /// Like [`play`](Script::play), for work that goes in slices.
    pub(super) async fn play_in_slices(
        &self,
        board: &mut Box<dyn CellularAutomaton>,
        generations: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let target = board.generation().saturating_add(generations);
        let play = |stop: Stop<'_>| {
            self.play(board, target - board.generation(), stop)
                .map(|()| board.generation() >= target)
        };
        slices::repeat(stop, play).await
    }
}

impl Script for Schedule {
    fn play(
        &self,
        board: &mut Box<dyn CellularAutomaton>,
        generations: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        self.advance(&mut **board, generations, stop)
    }

    fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Setup;

    #[test]
    fn a_lenient_count_gets_the_room_that_there_is() {
        let setup = Setup::new().rule("garden").size(Size::square(4)).seed(1);
        let garden = &mut *setup.set("aunts", "0").set("spiders", "6").random().unwrap().automaton;
        let schedule = Schedule::new(vec!["0:aunts=12".parse().unwrap()]);
        assert!(schedule.apply_due(garden).is_err());
        schedule.lenient().apply_due(garden).unwrap();
        assert_eq!(garden.census().count(1), 10);
    }
}

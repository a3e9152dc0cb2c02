//! The names that a model gives, and the mistake of using one that it does not.
//!
//! A model's own name outranks a word of the language wherever both could stand. A word that the
//! language gains later therefore breaks no model.

use indexmap::IndexMap;

use super::line::Line;
use super::{Mistake, Read, hints};
use crate::automata::model::expression::Slot;
use crate::automata::model::program::Creature;
pub(super) use crate::automata::script::names::{read_name, suggestion};
use crate::base::State;

/// These words hold a line together, and so cannot be names.
pub(super) const RESERVED: [&str; 20] = [
    "if", "else", "and", "or", "not", "is", "becomes", "where", "within", "of", "at", "mod", "any",
    "to", "from", "with", "start", "has", "model", "about",
];

/// A summary, a CSV file or the list of parameters already uses these names.
const KEYS: [&str; 9] =
    ["rule", "size", "generation", "population", "seed", "edges", "preset", "engine", "apgcode"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    State(State),
    Creature(Creature),
    Number(usize),
    Carried(usize),
    Slider(usize),
    Measure(usize),
    Total(usize),
    Kernel(usize),
    Drawing(usize),
    /// A `let` that is under no creature.
    Shorthand(usize),
    /// A `let` in a turn, and whether it holds a condition.
    Local(Slot, bool),
}

impl Meaning {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::State(_) => "state",
            Self::Creature(_) => "creature",
            Self::Number(_) => "number of the ground",
            Self::Carried(_) => "creature's number",
            Self::Slider(_) => "slider",
            Self::Measure(_) => "measure",
            Self::Total(_) => "total",
            Self::Kernel(_) => "kernel",
            Self::Drawing(_) => "drawing",
            Self::Shorthand(_) | Self::Local(..) => "named value",
        }
    }

    /// Whether a turn can give it a value.
    pub(super) fn can_be_assigned(self) -> bool {
        matches!(self, Self::Number(_) | Self::Carried(_) | Self::Total(_) | Self::Local(..))
    }

    pub(super) fn is_a_species(self) -> bool {
        matches!(self, Self::State(_) | Self::Creature(_))
    }
}

/// Each name's meaning, and the line that declares it.
#[derive(Default)]
pub(super) struct Names(IndexMap<String, (Meaning, usize)>);

impl Names {
    pub(super) fn get(&self, word: &str) -> Option<Meaning> {
        self.0.get(word).map(|it| it.0)
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    /// Forgets all but the first so many names, as a block's `let`s are forgotten at its end.
    pub(super) fn keep(&mut self, count: usize) {
        self.0.truncate(count);
    }

    /// Takes the next word as a new name, and returns it as it is spelled.
    pub(super) fn declare(&mut self, line: &mut Line, meaning: Meaning) -> Read<String> {
        let spelled = read_name(line, &format!("a name for the {}", meaning.noun()))?;
        line.at -= 1;
        let is_exported = meaning.is_a_species()
            || matches!(meaning, Meaning::Slider(_) | Meaning::Measure(_) | Meaning::Total(_));
        if RESERVED.contains(&line.key()) || (is_exported && KEYS.contains(&line.key())) {
            let cause = format!("\"{spelled}\" has a meaning of its own: choose another name");
            return Err(line.mistake(cause));
        } else if let Some((other, number)) = self.0.get(line.key()) {
            let cause = format!("\"{spelled}\" is already a {}, in line {number}", other.noun());
            return Err(line.mistake(cause));
        }
        self.0.insert(line.key().into(), (meaning, line.number));
        line.at += 1;
        Ok(spelled)
    }

    /// Takes the next word as a name of the wanted sort, which `noun` says in words.
    pub(super) fn expect<T>(
        &self,
        line: &mut Line,
        noun: &str,
        wanted: impl Fn(Meaning) -> Option<T>,
    ) -> Read<T> {
        let found = self.get(line.key()).and_then(&wanted);
        let found =
            found.ok_or_else(|| self.unknown(line, noun, |it| wanted(it).is_some(), &[]))?;
        line.at += 1;
        Ok(found)
    }

    /// The mistake at the next word, which is neither a wanted name nor one of `words`.
    pub(super) fn unknown(
        &self,
        line: &Line,
        noun: &str,
        is_wanted: impl Fn(Meaning) -> bool,
        words: &[&str],
    ) -> Mistake {
        let Some(token) =
            line.peek().filter(|it| it.word().is_some_and(|it| !RESERVED.contains(&it)))
        else {
            let article = if noun.starts_with(['a', 'e']) { "an" } else { "a" };
            return line.expected(&format!("{article} {noun}"));
        };
        if let Some(other) = self.get(line.key()) {
            return line.mistake(format!(
                "{} is a {}, and no {noun}",
                token.quoted(),
                other.noun()
            ));
        }
        let own = self.0.iter().filter(|it| is_wanted(it.1.0)).map(|it| it.0.as_str());
        let advice = match hints::for_a_word(line.key()) {
            Some(hint) if !words.is_empty() || line.key() == "empty" => format!(". {hint}"),
            _ => suggestion(line.key(), own.chain(words.iter().copied())),
        };
        line.mistake(format!("there is no {noun} {}{advice}", token.quoted()))
    }
}

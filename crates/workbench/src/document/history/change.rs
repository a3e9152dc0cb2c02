//! What the user changes during a run, in a form that can be replayed.

use crate::meter::SharedSnapshot;
use casimulator_core::base::{Colour, Error, Name, Point, State};
use casimulator_core::interface::{CellularAutomaton, Edit, Parameter, Role, RuleText, Value};

pub(crate) enum Change {
    Paint(Vec<Point>, State, Option<Colour>),
    Number(Vec<Point>, Name, f64),
    /// Gives each cell a value of its own for the number of this name.
    Numbers(Vec<(Point, f64)>, Name),
    Push(Vec<Point>, Point),
    Warm(Vec<Point>, i32),
    Drag(Vec<Point>, Point),
    Restore(Vec<(Point, Box<[u8]>)>),
    Count(State, u64),
    Parameter(Name, Value),
    /// Replaces the whole board. It stands for a change that could not be replayed faithfully.
    Board(SharedSnapshot),
}

impl Change {
    pub(crate) fn apply(&self, to: &mut Box<dyn CellularAutomaton>) -> Result<(), Error> {
        match *self {
            Self::Paint(ref cells, state, None) => to.edit(Edit::Paint(cells, state)),
            Self::Paint(ref cells, state, Some(tint)) => to.edit(Edit::Tint(cells, state, tint)),
            Self::Number(ref cells, ref name, value) => {
                to.edit(Edit::SetNumber(cells, name, value))
            }
            Self::Numbers(ref cells, ref name) => cells
                .iter()
                .try_for_each(|&(at, value)| to.edit(Edit::SetNumber(&[at], name, value))),
            Self::Push(ref cells, speed) => to.edit(Edit::Push(cells, speed)),
            Self::Warm(ref cells, degrees) => to.edit(Edit::Warm(cells, degrees)),
            Self::Drag(ref cells, by) => to.edit(Edit::Drag(cells, by)),
            Self::Restore(ref cells) => to.edit(Edit::Restore(cells)),
            Self::Count(state, count) => to.edit(Edit::SetCount(state, count)),
            Self::Parameter(ref name, ref value) => to.set_value(name, value),
            Self::Board(ref snapshot) => {
                let old = std::mem::replace(to, snapshot.resume()?);
                adopt_options(&mut **to, &old.parameters());
                Ok(())
            }
        }
    }

    /// The new text, if it is a change of text.
    pub(crate) fn text(&self) -> Option<&RuleText> {
        if let Self::Parameter(_, Value::RuleFile(text)) = self { Some(text) } else { None }
    }

    /// Whether this is an edit by hand, which a name and a value cannot describe.
    pub(super) fn is_by_hand(&self) -> bool {
        match self {
            Self::Parameter(_, value) => matches!(value, Value::RuleFile(_)),
            Self::Count(..) => false,
            Self::Paint(..)
            | Self::Number(..)
            | Self::Numbers(..)
            | Self::Push(..)
            | Self::Warm(..)
            | Self::Drag(..)
            | Self::Restore(_)
            | Self::Board(_) => true,
        }
    }

    /// The bytes that the change holds on the heap.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Paint(cells, ..)
            | Self::Number(cells, ..)
            | Self::Push(cells, _)
            | Self::Warm(cells, _)
            | Self::Drag(cells, _) => cells.capacity() * size_of::<Point>(),
            Self::Numbers(cells, _) => size_of_val(&cells[..]),
            Self::Restore(cells) => cells.iter().map(|it| size_of_val(it) + it.1.len()).sum(),
            Self::Board(snapshot) => snapshot.bytes,
            Self::Parameter(_, Value::RuleFile(file)) => file.text.len(),
            Self::Count(..) | Self::Parameter(..) => 0,
        }
    }
}

/// Gives `automaton` the options among `parameters`. Options have no history, so they stay as set
/// through a rewind or an undo.
pub(crate) fn adopt_options(automaton: &mut dyn CellularAutomaton, parameters: &[Parameter]) {
    // An option that the user has not set follows the rule, whose default may differ.
    let own = automaton.parameters();
    let is_chosen = |it: &Parameter| {
        !it.is_at_default()
            || own.iter().any(|own| own.name == it.name && own.default == it.default)
    };
    let options: Vec<_> =
        parameters.iter().filter(|it| it.role != Role::Rule && is_chosen(it)).cloned().collect();
    // An engine that cannot take these cells stays as it was.
    let _ = adopt_parameters(automaton, &options);
}

/// Gives `automaton` the values of those `parameters` that it has too.
pub(crate) fn adopt_parameters(
    automaton: &mut dyn CellularAutomaton,
    parameters: &[Parameter],
) -> Result<(), Error> {
    for wanted in parameters {
        let differs = |own: &Parameter| own.name == wanted.name && own.value != wanted.value;
        if automaton.parameters().iter().any(differs) {
            automaton.set_value(&wanted.name, &wanted.value)?;
        }
    }
    Ok(())
}

//! A rule of range 1 with any number of states, as a function of the cells around.

use super::file::{Table, Tree};
use crate::base::{Lattice, State};

/// A neighbour, as columns to the right and rows down.
pub(super) type Offset = (isize, isize);

pub(in crate::automata::life) struct Lookup {
    pub(in crate::automata::life) states: usize,
    /// The cells that [`Self::next`] wants, in its order. The cell itself is the last.
    pub(in crate::automata::life) inputs: Vec<Offset>,
    pub(super) method: Method,
}

type Function = dyn Fn(&[State]) -> State + Send + Sync;

pub(super) enum Method {
    Tree(Tree),
    /// A table is kept as it is if its tree would take too long to make.
    Table(Table),
    /// A rule written in Rust, and its idle states.
    Function(Box<Function>, &'static [State]),
}

impl Lookup {
    /// `inputs` are compass names, as [`offsets`] takes them.
    pub(super) fn of_function(
        states: usize,
        inputs: &str,
        idle: &'static [State],
        next: impl Fn(&[State]) -> State + Send + Sync + 'static,
    ) -> Self {
        Self { states, inputs: offsets(inputs), method: Method::Function(Box::new(next), idle) }
    }

    #[inline]
    pub(in crate::automata::life) fn next(&self, inputs: &[State]) -> State {
        match &self.method {
            Method::Tree(tree) => tree.next_of_all(inputs.iter().map(|&state| [state]))[0],
            Method::Table(table) => table.next(inputs),
            Method::Function(next, _) => next(inputs),
        }
    }

    /// The states among which, however they are mixed, nothing ever changes. They include 0.
    pub(in crate::automata::life) fn idle_states(&self) -> Vec<State> {
        match &self.method {
            Method::Tree(tree) => tree.idle_states(self.inputs.len()),
            Method::Table(_) => vec![0],
            Method::Function(_, idle) => idle.to_vec(),
        }
    }

    pub(in crate::automata::life) fn tree(&self) -> Option<&Tree> {
        match &self.method {
            Method::Tree(tree) => Some(tree),
            _ => None,
        }
    }

    /// A tree cannot say that it is hexagonal, but shows it by the two corners that it leaves out.
    pub(super) fn lattice(&self) -> Lattice {
        let is_hexagonal = match &self.method {
            Method::Tree(tree) if self.inputs.len() == 9 => {
                let used = tree.used_inputs(self.inputs.len());
                self.inputs
                    .iter()
                    .zip(used)
                    .all(|(&(x, y), is_used)| x == 0 && y == 0 || is_used == (x * y != -1))
            }
            _ => self.inputs.len() == 7,
        };
        if is_hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }
}

/// The neighbours by their compass names, with `C` for the cell itself.
pub(super) fn offsets(names: &str) -> Vec<Offset> {
    let along = |name: &str, less, more| {
        isize::from(name.contains(more)) - isize::from(name.contains(less))
    };
    names.split(' ').map(|name| (along(name, 'W', 'E'), along(name, 'N', 'S'))).collect()
}

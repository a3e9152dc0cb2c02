//! One automaton on the bench, with its past: where RESET leads, and its counts so far.

use std::sync::Arc;

use super::{BoardId, Framing, History};
use crate::automaton::Series;
use crate::pattern::Notes;
use crate::{
    CellularAutomaton, Edit, Error, Generation, Opened, Parameter, RuleSources, Snapshot, Stop,
};

pub(super) struct Board {
    pub(super) id: BoardId,
    pub(super) framing: Framing,
    pub(super) automaton: Box<dyn CellularAutomaton>,
    pub(super) seed: Option<u64>,
    pub(super) rule_sources: RuleSources,
    pub(super) notes: Arc<Notes>,
    pub(super) history: History,
    pub(super) series: Vec<Series>,
    origin: Origin,
}

/// Where RESET leads.
enum Origin {
    /// The board has not left generation 0.
    Here,
    Start(Box<dyn Snapshot>),
    File {
        name: String,
        notes: Arc<Notes>,
        board: Box<dyn Snapshot>,
    },
}

impl Board {
    pub(super) fn new(id: BoardId, framing: Framing, opened: Opened) -> Self {
        let mut board = Self {
            id,
            framing,
            automaton: opened.automaton,
            rule_sources: opened.rule_sources,
            seed: None,
            notes: Arc::new(opened.notes),
            history: History::default(),
            series: Vec::new(),
            origin: Origin::Here,
        };
        board.count();
        board
    }

    /// Marks the board, as it stands, as the contents of a file.
    pub(super) fn remember_file(&mut self, name: String) {
        let (notes, board) = (self.notes.clone(), self.automaton.snapshot());
        self.origin = Origin::File { name, notes, board };
    }

    pub(super) fn file(&self) -> Option<&str> {
        match &self.origin {
            Origin::File { name, .. } => Some(name),
            _ => None,
        }
    }

    /// Returns how many generations were done, which may be some even before an error.
    pub(super) fn advance(
        &mut self,
        generations: Generation,
        stop: Stop<'_>,
    ) -> (Generation, Result<(), Error>) {
        let before = self.automaton.generation();
        if before == 0 && self.file().is_none() {
            self.origin = Origin::Start(self.automaton.snapshot());
        }
        // Species cycle, and a plot that skipped generations would show cycles that are not there.
        let stride = if self.automaton.info().species().next().is_some() { 1 } else { generations };
        loop {
            let from = self.automaton.generation();
            let result = self.automaton.advance(stride.min(generations - (from - before)), stop);
            let done = self.automaton.generation() - before;
            if self.automaton.generation() > from {
                self.count();
            }
            if result.is_err() || done == generations || stop.is_raised() {
                return (done, result);
            }
        }
    }

    pub(super) fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        self.automaton.edit(edit)?;
        self.count();
        Ok(())
    }

    /// Clears or randomizes. What was said about the old cells goes with them.
    pub(super) fn start_over(&mut self, seed: Option<u64>) -> Result<(), Error> {
        self.edit(seed.map_or(Edit::Clear, Edit::Randomize))?;
        (self.seed, self.notes) = (seed, Arc::default());
        Ok(())
    }

    pub(super) fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.automaton.set_parameter(name, value)?;
        self.count();
        Ok(())
    }

    pub(super) fn reset(&mut self) -> Result<(), Error> {
        let mut earlier = match &self.origin {
            Origin::File { board, .. } => board.resume()?,
            Origin::Start(board) if self.automaton.generation() > 0 => board.resume()?,
            _ => return Ok(()),
        };
        adopt_parameters(&mut *earlier, &self.automaton.parameters())?;
        if let Origin::File { notes, .. } = &self.origin {
            (self.seed, self.notes) = (None, notes.clone());
        }
        self.automaton = earlier;
        self.history = History::default();
        self.count();
        Ok(())
    }

    fn count(&mut self) {
        self.series = self.automaton.info().series(&self.automaton.census());
        self.history.record(self.automaton.generation(), &self.series);
    }
}

/// Gives `automaton` the values of those `parameters` that it has too.
pub(super) fn adopt_parameters(
    automaton: &mut dyn CellularAutomaton,
    parameters: &[Parameter],
) -> Result<(), Error> {
    for wanted in parameters {
        if automaton
            .parameters()
            .iter()
            .any(|own| own.name == wanted.name && own.value != wanted.value)
        {
            automaton.set_parameter(wanted.name, &wanted.value.to_string())?;
        }
    }
    Ok(())
}

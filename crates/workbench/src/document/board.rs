//! The board: the automaton with its cells, and what is known of how it started.

use casimulator_core::base::bounds::{split_bounds, suffix};
use casimulator_core::base::{Edges, Error, Extent, Point, Size};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::formats::data::Input;
use casimulator_core::interface::{
    CellularAutomaton, Edit, Kind, Parameter, Pattern, RuleSources, RuleText, Value,
};

use super::history::adopt_parameters;
use crate::open::Loaded;
use crate::session::Revision;
use crate::{Context, Report};

/// Identifies a board. A document gets a new id whenever the camera has to be aimed anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BoardId(pub(crate) u64);

/// How a new board is first shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// The board is as large as the canvas allows.
    Fill,
    /// The board is centred, at a cell size that suits its larger side.
    BySize,
}

impl Framing {
    /// How a file is first shown.
    pub(crate) fn of(opened: &Opened) -> Self {
        if opened.automaton.info().ui.fills_the_canvas { Self::Fill } else { Self::BySize }
    }
}

pub(crate) struct Board {
    pub(crate) automaton: Box<dyn CellularAutomaton>,
    pub(crate) about: BoardFacts,
    /// Renewed at every change of the board. It is `None` for the untouched welcome pattern.
    pub(crate) revision: Option<Revision>,
}

#[derive(Clone)]
pub(crate) struct BoardFacts {
    pub(crate) id: BoardId,
    pub(crate) kind: Kind,
    pub(crate) framing: Framing,
    rule_sources: RuleSources,
    /// The parameters whose values came with the file. A new blank board does not inherit them.
    pub(crate) from_file: Vec<String>,
    /// The seed of the random start, if there was one.
    pub(crate) seed: Option<u64>,
    /// The parameters of the random start, as they were when it was made.
    pub(crate) shares: Vec<Parameter>,
    /// Whether the board is a template's, and only stands in for a text that has a mistake.
    pub(crate) is_a_stand_in: bool,
}

pub(super) fn shares_of(automaton: &dyn CellularAutomaton) -> Vec<Parameter> {
    automaton.parameters().into_iter().filter(Parameter::is_a_share).collect()
}

/// What a setup needs for its random starts to have the automaton's loaded data.
pub(super) fn inputs_of(automaton: &dyn CellularAutomaton) -> Vec<Input> {
    automaton.loaded_data().iter().cloned().map(Input::from).collect()
}

impl Board {
    pub(super) fn new(loaded: Loaded, context: &mut Context) -> Self {
        let Opened { automaton, rule_sources, kind, seed, .. } = loaded.opened;
        let about = BoardFacts {
            id: BoardId(context.next_id()),
            kind,
            framing: loaded.framing,
            rule_sources,
            from_file: loaded.from_file,
            seed: seed.filter(|_| loaded.file.is_none()),
            shares: shares_of(&*automaton),
            is_a_stand_in: loaded.is_a_stand_in,
        };
        Self { automaton, about, revision: (!loaded.is_the_welcome).then(Revision::fresh) }
    }

    pub(crate) fn touch(&mut self) {
        self.revision = Some(Revision::fresh());
    }

    /// The text that the board runs. It is blank where a text could add to the rule, and none does.
    pub(crate) fn text(&self) -> Option<RuleText> {
        self.automaton.rule_file().or_else(|| self.about.kind.blank_text())
    }

    /// Where rules are looked for, including the running rule's text, whose file may have changed.
    pub(crate) fn rule_sources(&self) -> RuleSources {
        let mut sources = self.about.rule_sources.clone();
        sources.embedded = self.text().or(sources.embedded);
        sources
    }

    /// The setup for reopening a pattern that was taken from this board.
    pub(crate) fn setup(&self, context: &Context) -> Setup {
        context.setup.clone().rule_sources(self.rule_sources())
    }

    /// The parameters that the random start was made with, if the run had one.
    pub(crate) fn shares_used(&self) -> &[Parameter] {
        self.about.seed.map_or(&[], |_| &self.about.shares)
    }

    /// Sets an option: a parameter that does not affect the run, and so is not in the history.
    pub(super) fn set_option(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        self.automaton.set_value(name, value)?;
        self.about.from_file.retain(|other| other != name);
        self.touch();
        Ok(())
    }

    /// Makes the random start of a seed, or else clears the board.
    pub(super) fn start_over(&mut self, seed: Option<u64>) -> Result<(), Error> {
        self.automaton.edit(seed.map_or(Edit::Clear, Edit::Randomize))?;
        (self.about.seed, self.about.shares) = (seed, shares_of(&*self.automaton));
        Ok(())
    }

    /// An empty board under the same rule, with the parameters that the user has chosen.
    pub(super) fn blank(&self, size: Option<Size>, context: &mut Context) -> Result<Loaded, Error> {
        let setup = Setup { size, ..context.seeded_setup().rule_sources(self.rule_sources()) };
        let mut opened = setup
            .automaton(&self.about.kind, &self.automaton.info().rule)
            .open(&Pattern::blank())?;
        let mut chosen = self.automaton.parameters();
        chosen.retain(|parameter| self.about.from_file.iter().all(|name| *name != parameter.name));
        adopt_parameters(&mut *opened.automaton, &chosen)?;
        opened.seed = None;
        Ok(Loaded::new("the new board", opened))
    }

    /// Returns `rule`, with bounds one cell larger if it cannot wrap at this board's odd sides.
    /// Otherwise a rule of triangles or blocks could not be chosen from a list on such a board.
    pub(super) fn with_even_sides(&self, rule: String, context: &mut Context) -> String {
        let Extent::Board(size, Edges::Wrap) = self.automaton.info().extent else { return rule };
        let even = Size::new(size.width.next_multiple_of(2), size.height.next_multiple_of(2));
        let has_parity = || {
            let sample = self.about.kind.sample(&rule, &self.rule_sources());
            sample.is_ok_and(|it| !it.info().lattice.allows(Point::new(1, 0)))
        };
        if even == size || !matches!(split_bounds(&rule), Ok((_, None))) || !has_parity() {
            return rule;
        }
        let note = format!("This rule wraps only at even sides, so the board is now {even}.");
        context.reports.push(Report::Note(note));
        rule + &suffix(Extent::Board(even, Edges::Wrap))
    }
}

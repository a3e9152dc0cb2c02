//! Which board is on the bench: new ones, and those of the other automata, which wait on the shelf.

use super::board::{Board, adopt_parameters};
use super::{BoardId, Framing, Report, Workbench};
use crate::automaton::{Pattern, RuleSources, RuleText, Value};
use crate::base::{Error, Size};
use crate::catalog::{KindId, Opened, Setup};

impl Workbench {
    pub(super) fn new_board(&mut self, size: Option<Size>) -> Result<(), Error> {
        let (old, rule_sources) = (&self.board.automaton, self.board.about.rule_sources.clone());
        let setup = Setup { size, rule_sources, ..self.base_setup.clone().rule(&old.info().rule) };
        let mut opened = setup.open(&Pattern::blank())?;
        adopt_parameters(&mut *opened.automaton, &old.parameters())?;
        if self.board.series.iter().any(|series| series.count > 0) {
            self.reports
                .push(Report::Note("A new, empty board. Undo brings the old one back.".into()));
        }
        self.install("the new board", opened, Framing::Fill);
        Ok(())
    }

    pub(super) fn switch(&mut self, kind: KindId) -> Result<(), Error> {
        if kind == self.kind {
            return Ok(());
        }
        if self.parked_board(kind).is_some() {
            let before = self.undo_point(None);
            self.undo.push("the switch", before);
            self.show(kind);
            return Ok(());
        }
        let ui = kind.sample(kind.usual_rule(), &Default::default())?.info().ui;
        let setup = self.base_setup.clone().rule(kind.usual_rule()).size(Size::square(ui.side));
        self.open_at_random("the switch", &setup)?;
        if ui.pours {
            // What is poured should fall at once.
            self.start_the_clock();
        }
        Ok(())
    }

    pub(super) fn use_rule(&mut self, rule: String, file: Option<RuleText>) -> Result<(), Error> {
        let (kind, has_file) = (KindId::of_rule(&rule), file.is_some());
        let rule_sources = RuleSources { embedded: file, ..self.board.about.rule_sources.clone() };
        kind.sample(&rule, &rule_sources)?;
        self.switch(kind)?;
        if has_file {
            // A board learns of a rule file only when it is opened.
            let cells = Pattern { rule_sources, ..self.board.automaton.to_pattern()? };
            let opened = self.base_setup.clone().rule(rule).open(&cells)?;
            self.install("the change of rule", opened, self.board.about.framing);
            return Ok(());
        }
        let parameters = self.board.automaton.parameters();
        match parameters.iter().find(|parameter| matches!(parameter.value, Value::Rule(_))) {
            Some(parameter) => self.set_parameter(parameter.name, rule),
            None => Ok(()),
        }
    }

    /// It replaces its automaton's board, and is shown.
    pub(super) fn install(
        &mut self,
        name: &'static str,
        mut opened: Opened,
        framing: Framing,
    ) -> &mut Board {
        let (kind, before) = (opened.kind, self.undo_point(Some(opened.kind)));
        self.undo.push(name, before);
        self.reports.extend(opened.warnings.drain(..).map(Report::Warning));
        let board = Board::new(self.next_board_id(), framing, opened, &self.meter);
        self.put(kind, board);
        self.pause().show(kind);
        &mut self.board
    }

    pub(super) fn put(&mut self, kind: KindId, board: Board) {
        if kind == self.kind {
            self.board = board;
        } else {
            self.parked.insert(kind, board);
        }
    }

    /// Takes a board off the shelf, if it is there.
    pub(super) fn show(&mut self, kind: KindId) {
        if let Some(board) = self.parked.remove(&kind) {
            let mut old = std::mem::replace(&mut self.board, board);
            old.timeline.thin_to(8);
            self.parked.insert(std::mem::replace(&mut self.kind, kind), old);
            self.pause();
        }
    }

    pub(super) fn next_board_id(&mut self) -> BoardId {
        self.boards_made += 1;
        BoardId(self.boards_made)
    }
}

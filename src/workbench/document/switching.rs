//! Which board a document shows: a fresh start, a new or loaded one, or that of another automaton.

use super::Document;
use super::board::Board;
use crate::automaton::{Kind, KindId, Parameter, Pattern, RuleSources, RuleText, Value};
use crate::base::bounds::{split_bounds, suffix};
use crate::base::{Edges, Error, Extent, Generation, Point, Size};
use crate::catalog::Setup;
use crate::workbench::load::Loaded;
use crate::workbench::past::{Change, adopt_parameters};
use crate::workbench::{BoardId, Framing, Report};

impl Document {
    /// Clears the board, or randomizes it with a seed.
    pub(super) fn start_over(
        &mut self,
        name: &'static str,
        seed: Option<u64>,
    ) -> Result<(), Error> {
        self.pause_for(|it| it.undoably(name, |board| board.start_over(seed)))
    }

    pub(super) fn randomize(&mut self, seed: Option<u64>) -> Result<(), Error> {
        let seed = seed.unwrap_or_else(|| self.seeds.short_seed());
        self.start_over("RANDOMIZE", Some(seed))?;
        if self.board.automaton.info().extent.size().is_none() {
            // On the plane, the soup may lie far from where the user was looking.
            self.reframe();
        }
        Ok(())
    }

    pub(super) fn reset(&mut self) -> Result<(), Error> {
        let can_reset = self.board.can_reset();
        let drops_edits = self.board.file().is_some() && self.board.timeline.starts_with_edits();
        self.pause_for(|it| if can_reset { it.undoably("RESET", Board::reset) } else { Ok(()) })?;
        if can_reset && drops_edits {
            let text = "RESET went back to the file as it was loaded, without your edits. Undo brings them back, and Home then goes to your own start.";
            self.reports.push(Report::Warning(text.into()));
        }
        let (area, view) = (self.board.automaton.area(), self.display.view.area);
        if view.is_some_and(|view| !area.is_empty() && view.intersection(area).is_empty()) {
            self.reframe();
        }
        Ok(())
    }

    /// The timeline starts anew there.
    pub(super) fn set_generation(&mut self, generation: Generation) -> Result<(), Error> {
        let (info, now) = (self.board.automaton.info(), self.board.automaton.generation());
        if info.alternates && generation % 2 != now % 2 {
            return Err(Error::Invalid("this rule tells odd generations from even ones, so the count can only change by an even number".into()));
        }
        let automaton =
            self.reopened(&Pattern { generation, ..self.board.automaton.to_pattern()? })?;
        self.pause();
        self.undoably("the change of generation", |board| {
            board.automaton = automaton;
            board.begin_anew();
            Ok(())
        })
    }

    /// Has the window aim its camera anew.
    pub(super) fn reframe(&mut self) {
        self.board.about.id = self.next_board_id();
        self.board.about.framing = Framing::BySize;
        self.board.about.selection = None;
    }

    /// The base setup, with a seed for a board that needs one.
    fn seeded_setup(&mut self) -> Setup {
        Setup { fallback_seed: Some(self.seeds.short_seed()), ..self.base_setup.clone() }
    }

    pub(super) fn setup_for_loading(&mut self, chosen: Option<Setup>) -> Setup {
        let selected = Some((self.board.about.kind.clone(), self.board.automaton.info().clone()));
        let fallback_seed = Some(self.seeds.short_seed());
        Setup { selected, fallback_seed, ..chosen.unwrap_or_else(|| self.base_setup.clone()) }
    }

    /// An empty board under the rule of the one in view, with the parameters that the user has chosen.
    pub(super) fn blank_board(&mut self, size: Option<Size>) -> Result<Loaded, Error> {
        let setup = Setup { size, rule_sources: self.board.rule_sources(), ..self.seeded_setup() };
        let (old, about) = (&*self.board.automaton, &self.board.about);
        let mut opened = setup.automaton(&about.kind, &old.info().rule).open(&Pattern::blank())?;
        let mut chosen = old.parameters();
        chosen.retain(|parameter| about.from_file.iter().all(|name| name != parameter.name));
        adopt_parameters(&mut *opened.automaton, &chosen)?;
        opened.seed = None;
        about.pass_notes_to(&mut opened);
        Ok(Loaded {
            text: about.text.clone(),
            ..Loaded::without_a_file("the new board", opened, Framing::Fill)
        })
    }

    pub(super) fn new_board(&mut self, size: Option<Size>) -> Result<(), Error> {
        let blank = self.blank_board(size)?;
        if self.board.automaton.census().population() > 0 {
            self.reports
                .push(Report::Note("A new, empty board. Undo brings the old one back.".into()));
        }
        self.install(blank);
        Ok(())
    }

    pub(super) fn switch(&mut self, id: KindId) -> Result<(), Error> {
        if self.parked.contains_key(&id) {
            let before = self.undo_point(None);
            self.undo.push("the switch", before);
            self.show(id);
        } else if let Some(kind) =
            self.base_setup.registry.get(id).filter(|_| id != self.board.kind()).cloned()
        {
            self.first_board(&kind, kind.usual_rule(), self.base_setup.rule_sources.clone())?;
        }
        Ok(())
    }

    /// For an automaton that has no board yet.
    fn first_board(
        &mut self,
        kind: &Kind,
        rule: &str,
        rule_sources: RuleSources,
    ) -> Result<(), Error> {
        let ui = kind.sample(rule, &rule_sources)?.info().ui;
        let setup = Setup { rule_sources, ..self.seeded_setup() };
        let loaded = Loaded::at_random(
            "the switch",
            &setup.automaton(kind, rule).size(Size::square(ui.side)),
        )?;
        self.install(Loaded { then_runs: ui.starts_running, ..loaded });
        Ok(())
    }

    /// The automaton that runs a rule which the user has named, and where its file may be.
    pub(super) fn kind_for(&self, rule: &str, file: Option<RuleText>) -> (Kind, RuleSources) {
        let mut sources = self.board.rule_sources();
        sources.embedded = file.or(sources.embedded);
        (self.base_setup.registry.kind_for(rule, &sources).clone(), sources)
    }

    /// The board of the rule's automaton takes the rule, and is shown only once it has.
    pub(super) fn use_rule(&mut self, rule: String, file: Option<RuleText>) -> Result<(), Error> {
        const WHAT: &str = "the change of rule";
        let has_file = file.is_some();
        let (kind, rule_sources) = self.kind_for(&rule, file);
        let Some(board) = self.board_of(kind.id()) else {
            return self.first_board(&kind, &rule, rule_sources);
        };
        if has_file && kind.id() == Kind::MODELS {
            // The cells of one model mean nothing in another.
            let setup = Setup { rule_sources, ..self.seeded_setup() }.automaton(&kind, &rule);
            self.tasks.push(crate::workbench::load::random(setup));
            return Ok(());
        } else if has_file {
            // A board learns of a rule file only when it is opened.
            let (cells, about) =
                (Pattern { rule_sources, ..board.automaton.to_pattern()? }, board.about.clone());
            let mut opened = self.seeded_setup().automaton(&kind, &rule).open(&cells)?;
            about.pass_notes_to(&mut opened);
            self.install(Loaded::without_a_file(WHAT, opened, about.framing));
            return Ok(());
        }
        let mut parameters = board.automaton.parameters().into_iter();
        let is_another = |it: &Parameter| matches!(&it.value, Value::Rule(old) if *old != rule);
        let Some(parameter) = parameters.find(is_another) else {
            return self.switch(kind.id());
        };
        let rule = self.with_even_sides(kind.id(), rule);
        let change = vec![Change::Parameter(parameter.name, Value::Rule(rule))];
        let before = self.undo_point(Some(kind.id()));
        self.board_of(kind.id()).map_or(Ok(()), |board| board.change(change, false))?;
        self.undo.push(WHAT, before);
        self.show(kind.id());
        Ok(())
    }

    /// The rule, with the bounds of a board one cell larger where it cannot wrap at this board's odd
    /// sides. Otherwise a rule of triangles or blocks could not be chosen from a list there.
    pub(super) fn with_even_sides(&mut self, kind: KindId, rule: String) -> String {
        let Some(board) = self.board_of(kind) else { return rule };
        let Extent::Board(size, Edges::Wrap) = board.automaton.info().extent else { return rule };
        let even = Size::new(size.width.next_multiple_of(2), size.height.next_multiple_of(2));
        let has_parity = || {
            let sample = board.about.kind.sample(&rule, &board.rule_sources());
            sample.is_ok_and(|it| !it.info().lattice.allows(Point::new(1, 0)))
        };
        if even == size || !matches!(split_bounds(&rule), Ok((_, None))) || !has_parity() {
            return rule;
        }
        let note = format!("This rule wraps only at even sides, so the board is now {even}.");
        self.reports.push(Report::Note(note));
        rule + &suffix(Extent::Board(even, Edges::Wrap))
    }

    /// It replaces its automaton's board, and is shown.
    pub(super) fn install(&mut self, mut loaded: Loaded) {
        let (kind, then_runs) = (loaded.opened.kind.id(), loaded.then_runs);
        if loaded.holds_still {
            self.pause();
        }
        let before = self.undo_point(Some(kind));
        self.undo.push(loaded.name, before);
        self.reports.extend(loaded.take_reports());
        self.files_seen.extend(loaded.text.file.clone().filter(|_| loaded.path.is_some()));
        let text = loaded.opened.automaton.rule_file().filter(|it| it.is_a_model);
        if text.is_some() && self.board_of(kind).is_none_or(|old| old.automaton.rule_file() != text)
        {
            self.forget_the_speed(kind);
        }
        let board = Board::of_loaded(self.next_board_id(), loaded, &self.meter);
        self.pause_for(|it| {
            it.put(board);
            it.show(kind);
        });
        if then_runs {
            self.start_the_clock();
        }
    }

    pub(super) fn board_of(&mut self, kind: KindId) -> Option<&mut Board> {
        if kind == self.board.kind() { Some(&mut self.board) } else { self.parked.get_mut(&kind) }
    }

    /// It replaces its automaton's board, shown or parked.
    pub(super) fn put(&mut self, board: Board) {
        if board.kind() == self.board.kind() {
            self.board = board;
        } else {
            self.parked.insert(board.kind(), board);
        }
    }

    /// Swaps the board in view for a parked one, if there is one of this kind.
    pub(super) fn show(&mut self, kind: KindId) {
        if let Some(board) = self.parked.remove(&kind) {
            let mut old = std::mem::replace(&mut self.board, board);
            old.timeline.thin_to(8);
            self.parked.insert(old.kind(), old);
            self.pause();
        }
    }

    pub(super) fn next_board_id(&mut self) -> BoardId {
        self.boards_made += 1;
        BoardId(self.boards_made)
    }
}

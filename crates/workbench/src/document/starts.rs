//! A document's fresh starts: RESET, CLEAR, RANDOMIZE, a new board, and copies of the document.

use casimulator_core::base::{Error, Generation};
use casimulator_core::catalog::Setup;
use casimulator_core::interface::{Directions, Parameter, Pattern, Role, Value};

use super::Document;
use super::history::{History, adopt_parameters};
use crate::open::Loaded;
use crate::{Activity, BoardCommand, BoardId, Context, Framing, Report, SeriesHistory};

impl Document {
    pub(super) fn command_board(
        &mut self,
        command: BoardCommand,
        context: &mut Context,
    ) -> Result<(), Error> {
        match command {
            BoardCommand::Reset => self.reset(context),
            BoardCommand::Clear => self.pause_for(|it| {
                it.undoably(("CLEAR", None), context, |it, context| it.start_over(None, context))
            }),
            BoardCommand::Randomize(seed) => self.randomize(seed, context),
            BoardCommand::Resize(size) => {
                let blank = self.board.blank(size, context)?;
                let old = &self.board.automaton;
                if old.census().population() > 0 || !old.loaded_data().is_empty() {
                    let note = "A new, empty board. Undo brings the old one back.";
                    context.reports.push(Report::Note(note.into()));
                }
                let runs = self.keeps_running();
                self.go_on_with(Loaded { runs, ..blank }, context);
                Ok(())
            }
            BoardCommand::Restart => self.restart(context),
            BoardCommand::SetGeneration(generation) => self.set_generation(generation, context),
            BoardCommand::SetParameter(name, value) => self.set_parameter(name, value, context),
            BoardCommand::SetDefaults(names) => self.set_defaults(&names, context),
            BoardCommand::SetCount(state, count) => self.set_count(state, count, context),
        }
    }

    /// Makes the random start of a seed, or else clears the board.
    pub(super) fn start_over(&mut self, seed: Option<u64>, context: &Context) -> Result<(), Error> {
        self.board.start_over(seed)?;
        let directions = *self.source.directions();
        self.source.forget_the_cells(&self.board);
        self.follow_the_pace(&directions);
        seed.inspect(|_| self.source.note_work());
        self.begin_anew(context);
        Ok(())
    }

    /// Takes the pace that the notes ask for, if they are no longer those that gave `last`.
    pub(super) fn follow_the_pace(&mut self, last: &Directions) {
        let new = self.source.directions();
        if (new.speed, new.step_size) != (last.speed, last.step_size) {
            self.player.take_the_pace(last, new);
        }
    }

    pub(super) fn begin_anew(&mut self, context: &Context) {
        let History { timeline, start, .. } = History::new(&self.board, &context.meter);
        (self.history.timeline, self.history.start) = (timeline, start);
        self.board.touch();
        self.records.series_history = SeriesHistory::new(&context.meter);
        self.records.recount(&self.board);
    }

    /// Has the window aim its camera anew.
    pub(super) fn reframe(&mut self, context: &mut Context) {
        (self.board.about.id, self.board.about.framing) =
            (BoardId(context.next_id()), Framing::BySize);
        self.editor.selection = None;
    }

    fn randomize(&mut self, seed: Option<u64>, context: &mut Context) -> Result<(), Error> {
        let seed = Some(seed.unwrap_or_else(|| context.seeds.short_seed()));
        self.pause_for(|it| {
            it.undoably(("RANDOMIZE", None), context, |it, context| it.start_over(seed, context))
        })?;
        if self.board.automaton.info().extent.size().is_none() {
            // On the plane, the soup may lie far from where the user was looking.
            self.reframe(context);
        }
        Ok(())
    }

    fn reset(&mut self, context: &mut Context) -> Result<(), Error> {
        let has_a_file = self.source.file.is_some();
        let origin = self
            .history
            .origin
            .clone()
            .filter(|_| has_a_file || self.board.automaton.generation() > 0);
        let drops_edits = has_a_file && self.history.timeline.starts_with_edits();
        self.pause_for(|it| {
            let Some(origin) = origin else { return Ok(()) };
            it.undoably(("RESET", None), context, |it, context| {
                let mut earlier = origin.board.resume()?;
                adopt_parameters(&mut *earlier, &it.parameters_as_now_set())?;
                if has_a_file {
                    it.board.about.seed = None;
                    let directions = *it.source.directions();
                    it.source.bring_notes_back(&origin.notes);
                    it.follow_the_pace(&directions);
                }
                it.board.automaton = earlier;
                it.begin_anew(context);
                Ok(())
            })
        })?;
        if drops_edits {
            let text = "RESET went back to the file as it was loaded, without your edits. Undo brings them back, and Home then goes to your own start.";
            context.reports.push(Report::Warning(text.into()));
        }
        let (area, view) =
            (self.board.automaton.area(), self.display.view.area_on(&*self.board.automaton));
        if view.is_some_and(|view| !area.is_empty() && view.intersection(area).is_empty()) {
            self.reframe(context);
        }
        Ok(())
    }

    /// The parameters that RESET keeps. The rule is given as the document's latest good text, so
    /// that no file is read for it and no rewind takes it back.
    fn parameters_as_now_set(&self) -> Vec<Parameter> {
        let mut parameters = self.board.automaton.parameters();
        if let Some(text) = self.source.latest_good_text(&self.board) {
            parameters.retain(|it| it.name != Parameter::RULE);
            parameters
                .insert(0, Parameter::new(Parameter::RULE, "", Role::Rule, Value::RuleFile(text)));
        }
        parameters
    }

    /// Changes the generation count, and starts the timeline anew there.
    fn set_generation(
        &mut self,
        generation: Generation,
        context: &mut Context,
    ) -> Result<(), Error> {
        let automaton = &self.board.automaton;
        if automaton.info().alternates && generation % 2 != automaton.generation() % 2 {
            return Err(Error::Invalid("this rule tells odd generations from even ones, so the count can only change by an even number".into()));
        }
        let opened =
            self.board.setup(context).open(&Pattern { generation, ..automaton.to_pattern()? })?;
        self.pause();
        self.undoably(("the change of generation", None), context, |it, context| {
            it.source.renumber(it.board.automaton.generation(), generation);
            it.board.automaton = opened.automaton;
            it.begin_anew(context);
            Ok(())
        })
    }

    /// Makes a random start from the document's text, and keeps the sliders where they are.
    pub(super) fn restart(&mut self, context: &mut Context) -> Result<(), Error> {
        let Some(setup) = self.setup_of_a_restart(context) else { return Ok(()) };
        let runs = self.player.activity == Activity::Running;
        let mut opened = setup.random()?;
        // What the loaded data lacks was said when it was loaded.
        opened.warnings.retain(|it| {
            setup.inputs.iter().all(|input| !it.starts_with(&format!("{}:", input.part())))
        });
        self.go_on_with(Loaded { runs, ..Loaded::new("the restart", opened) }, context);
        Ok(())
    }

    /// The document's text with its sliders and its loaded data, if it has a text.
    pub(super) fn setup_of_a_restart(&self, context: &mut Context) -> Option<Setup> {
        let text = self.source.latest_good_text(&self.board)?;
        let mut setup = context.seeded_setup().text(&self.board.about.kind, text);
        if self.board.about.kind.blank_text().is_some() {
            setup.size = self.board.automaton.info().extent.size();
        }
        setup.inputs = super::board::inputs_of(&*self.board.automaton);
        let is_chosen = |it: &Parameter| !it.is_at_default() && !self.board.about.is_a_stand_in;
        for chosen in self.board.automaton.parameters().into_iter().filter(is_chosen) {
            if chosen.role != Role::Engine && chosen.name != Parameter::RULE {
                setup = setup.set(chosen.name.as_str(), chosen.value.to_string());
            }
        }
        Some(setup)
    }

    /// Takes another board, and keeps the text and the notes that the user has written.
    pub(super) fn go_on_with(&mut self, loaded: Loaded, context: &mut Context) {
        let (name, mut new) = (loaded.name, Self::new(loaded, context));
        new.source = self.source.clone();
        new.source.file = None;
        new.source.forget_the_cells(&new.board);
        self.replace(name, new, context);
    }

    /// Whether `new` can take this document's place without the loss of unsaved work.
    pub(crate) fn can_give_way_to(&self, new: &Self) -> bool {
        let keeps_its_records =
            new.board.about.kind.id() == self.board.about.kind.id() && !new.records.hold_results();
        !self.source.has_unsaved_work() && (keeps_its_records || !self.records.hold_results())
    }

    /// Takes over the board of `new`. One undo brings the old one back.
    pub(crate) fn replace(&mut self, name: &'static str, new: Self, context: &Context) {
        let before = self.moment(context);
        self.history.undo.push(name, before, None);
        self.pause();
        let identity =
            |it: &Self| (it.board.about.kind.id().clone(), it.board.automaton.info().ui.speed);
        if identity(self) != identity(&new) {
            self.player.set_speed(None);
        }
        self.player.take_the_pace(self.source.directions(), new.source.directions());
        if new.player.activity == Activity::Running {
            self.player.run();
        }
        let History { timeline, start, origin, .. } = new.history;
        (self.history.timeline, self.history.start, self.history.origin) =
            (timeline, start, origin);
        (self.board, self.source, self.editor.selection) = (new.board, new.source, None);
        self.records.take_over(new.records);
        self.records.count_after_a_jump(&self.board);
    }

    /// An empty board under the same rule, with no notes.
    pub(crate) fn blank_copy(&mut self, context: &mut Context) -> Result<Self, Error> {
        let mut blank = self.board.blank(self.board.automaton.info().extent.size(), context)?;
        blank.opened.notes.is_kept = false;
        Ok(Self::new(blank, context))
    }

    /// A copy with the same file, text and timeline, and with nothing to undo.
    pub(crate) fn duplicate(&mut self, context: &mut Context) -> Result<Self, Error> {
        let mut copy = Self::new(Loaded::welcome(&context.setup)?, context);
        copy.return_to(&self.moment(context))?;
        copy.history.timeline.adopt_checkpoints(&self.history.timeline);
        copy.board.about.id = BoardId(context.next_id());
        copy.player.choices = self.player.choices;
        copy.display.colours_by_age = self.display.colours_by_age;
        Ok(copy)
    }
}

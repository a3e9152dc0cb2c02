//! The ways in which the user changes a document: cells, parameters, text and notes, and undo.

use std::path::PathBuf;
use std::sync::Arc;

use web_time::Instant;

use casimulator_core::base::{Error, Name, State};
use casimulator_core::interface::{LabelEdit, Parameter, Role, Value};

use super::Document;
use super::board::{Board, shares_of};
use super::history::{Change, Gesture, Moment, adopt_options};
use crate::files::file_name;
use crate::meter::Tracked;
use crate::{BoardId, Context, Editing, HistoryCommand, Mark, Report, SourceCommand};

impl Document {
    /// Makes the changes, and puts them on the timeline. `goes_on` says that they continue a drag.
    pub(super) fn change(
        &mut self,
        changes: Vec<Change>,
        goes_on: bool,
        context: &Context,
    ) -> Result<(), Error> {
        let Self { board, source, history, records, .. } = self;
        let (generation, started) = (board.automaton.generation(), Instant::now());
        if changes.is_empty() {
            return Ok(());
        }
        for change in changes {
            change.apply(&mut board.automaton)?;
            board.touch();
            records.series_history.forget_from(generation);
            if let Change::Parameter(name, value) = &change {
                board.about.from_file.retain(|other| other != name);
                let mark = Mark { generation, name: name.clone(), value: value.to_string() };
                records.series_history.mark(mark, goes_on);
            }
            // A text's unsaved changes are tracked separately, by its checksum.
            if change.text().is_none() {
                source.note_work();
            }
            history.timeline.record(match change {
                // Keep the whole board: a rule's name could mean another file at a replay, and a
                // text at generation 0 depends on options, which have no history.
                Change::Parameter(_, ref rule @ (Value::Rule(_) | Value::RuleFile(_)))
                    if generation == 0 || matches!(rule, Value::Rule(_)) =>
                {
                    Change::Board(context.meter.snapshot_of(&*board.automaton))
                }
                other => other,
            });
        }
        records.recount(board);
        history.timeline.note_work(started.elapsed(), &*board.automaton);
        Ok(())
    }

    /// Runs `action` as one undo step, which it shares with earlier actions of the same gesture. If
    /// the action fails, nothing has changed.
    pub(super) fn undoably(
        &mut self,
        (name, gesture): (&'static str, Option<Gesture>),
        context: &mut Context,
        action: impl FnOnce(&mut Self, &mut Context) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if gesture.is_some() && self.history.undo.gesture == gesture {
            return action(self, context);
        }
        let (before, revision) = (self.moment(context), self.board.revision);
        let result = action(self, context);
        match result {
            Ok(()) => self.history.undo.push(name, before, gesture),
            // Of several changes, the first few may have been made.
            Err(_) if self.board.revision != revision => self.return_to(&before)?,
            Err(_) => self.editor.selection = before.selection,
        }
        result
    }

    pub(super) fn moment(&mut self, context: &Context) -> Arc<Tracked<Moment>> {
        let Self { board, source, history, editor, records, .. } = self;
        history.timeline.secure_present(&*board.automaton);
        let mut timeline = history.timeline.clone();
        timeline.thin_to(4);
        let bytes = timeline.own_bytes() + records.series_history.own_bytes();
        let moment = Moment {
            about: board.about.clone(),
            parameters: board.automaton.parameters(),
            source: source.clone(),
            timeline,
            start: history.start,
            origin: history.origin.clone(),
            series_history: records.series_history.clone(),
            selection: editor.selection,
        };
        context.meter.track(moment, bytes)
    }

    pub(super) fn return_to(&mut self, moment: &Moment) -> Result<(), Error> {
        let Moment {
            about,
            parameters,
            source,
            mut timeline,
            start,
            origin,
            series_history,
            selection,
        } = moment.clone();
        let mut automaton = timeline.resume_present()?;
        adopt_options(&mut *automaton, &parameters);
        if about.id == self.board.about.id {
            adopt_options(&mut *automaton, &self.board.automaton.parameters());
        }
        timeline.adopt_checkpoints(&self.history.timeline);
        self.board = Board { automaton, about, revision: None };
        self.board.touch();
        let directions = *self.source.directions();
        self.source.return_to(source);
        self.follow_the_pace(&directions);
        (self.history.timeline, self.history.start, self.history.origin) =
            (timeline, start, origin);
        (self.records.series_history, self.editor.selection) = (series_history, selection);
        self.records.count_after_a_jump(&self.board);
        Ok(())
    }

    pub(super) fn undo_or_redo(
        &mut self,
        command: HistoryCommand,
        context: &mut Context,
    ) -> Result<(), Error> {
        let (is_undo, verb) = match command {
            HistoryCommand::Undo => (true, "Undid"),
            HistoryCommand::Redo => (false, "Redid"),
            HistoryCommand::EndGesture => {
                self.history.undo.gesture.take_if(|it| *it != Gesture::Time);
                return Ok(());
            }
        };
        let Some((name, there)) = self.history.undo.next(is_undo).cloned() else { return Ok(()) };
        let here = self.moment(context);
        self.pause_for(|it| it.return_to(&there))?;
        self.history.undo.took(is_undo, here);
        context.reports.push(Report::Note(format!("{verb} {name}.")));
        Ok(())
    }

    pub(super) fn edit(
        &mut self,
        on: BoardId,
        editing: Editing,
        context: &mut Context,
    ) -> Result<(), Error> {
        if on != self.board.about.id && !matches!(editing, Editing::Float(_)) {
            self.editor.end_stroke();
            return Ok(());
        }
        let name = editing.name();
        let action = |it: &mut Self, context: &mut Context| {
            let changes = it.editor.apply(editing, &it.board, &it.player, context)?;
            let texts = changes.iter().find_map(Change::text).cloned().zip(it.board.text());
            it.change(changes, false, context)?;
            // A paste has brought materials of its own.
            if let Some((text, before)) = texts {
                it.history.revise_origin(&text, it.board.about.kind.language, &context.meter);
                it.source.extend_text(&before.text, text, &it.board);
            }
            Ok(())
        };
        let Some(name) = name else { return action(self, context) };
        self.player.check_not_rewinding(&self.history.timeline)?;
        self.undoably((name, None), context, action).inspect_err(|_| self.editor.end_stroke())
    }

    fn change_undoably(
        &mut self,
        step: (&'static str, Option<Gesture>),
        changes: Vec<Change>,
        context: &mut Context,
    ) -> Result<(), Error> {
        self.player.check_not_rewinding(&self.history.timeline)?;
        let goes_on = step.1.is_some() && self.history.undo.gesture == step.1;
        self.undoably(step, context, |it, context| it.change(changes, goes_on, context))
    }

    pub(super) fn set_parameter(
        &mut self,
        name: Name,
        value: Value,
        context: &mut Context,
    ) -> Result<(), Error> {
        let role = Parameter::find(&name, self.board.automaton.parameters())?.role;
        let value = match (role, value) {
            (Role::Rule, Value::Rule(rule)) => {
                Value::Rule(self.board.with_even_sides(rule, context))
            }
            (Role::Rule, value) => value,
            (Role::Start(state), value) if self.board.automaton.info().ui.shares_act_at_once => {
                return self.set_share(name, state, &value, context);
            }
            (_, value) => return self.board.set_option(&name, &value),
        };
        let slider = matches!(value, Value::Whole(..) | Value::Real(..))
            .then(|| Gesture::Slider(name.clone()));
        let is_another_rule =
            matches!(value, Value::Rule(_) | Value::RuleFile(_) | Value::Digits(..));
        let choice = matches!(value, Value::Choice(..))
            .then(|| (format!("{name} {value}"), shares_of(&*self.board.automaton)));
        self.change_undoably(
            ("the change of rule", slider),
            vec![Change::Parameter(name, value)],
            context,
        )?;
        if is_another_rule {
            self.source.follow_the_rule(&self.board);
            self.source.note_work();
        }
        let shares = shares_of(&*self.board.automaton);
        match choice.filter(|(_, before)| *before != shares) {
            // The automaton has made its start anew.
            Some(_) if self.untouched_seed().is_some() => self.board.about.shares = shares,
            Some((choice, _)) if self.source.has_a_text() => {
                context.reports.push(Report::NeedsARestart(choice))
            }
            _ => {}
        }
        Ok(())
    }

    /// The seed of the board, if that is still just as its random start made it.
    fn untouched_seed(&self) -> Option<u64> {
        let is_fresh =
            self.board.automaton.generation() == 0 && !self.history.timeline.starts_with_edits();
        self.board.about.seed.filter(|_| is_fresh)
    }

    /// Sets a state's share and shows it at once: an untouched random start is made anew, and on
    /// any other board the state's count changes.
    fn set_share(
        &mut self,
        name: Name,
        state: State,
        value: &Value,
        context: &mut Context,
    ) -> Result<(), Error> {
        self.board.set_option(&name, value)?;
        match (self.untouched_seed(), value, self.board.automaton.info().extent.size()) {
            (Some(seed), ..) => {
                let step = ("the change of share", Some(Gesture::Slider(name)));
                self.undoably(step, context, |it, context| it.start_over(Some(seed), context))
            }
            (None, Value::Amount(amount), Some(size)) => {
                self.set_count(state, amount.count_of(size.cells()), context)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn set_defaults(
        &mut self,
        names: &[Name],
        context: &mut Context,
    ) -> Result<(), Error> {
        let mut changed = self.board.automaton.parameters();
        changed.retain(|it| names.contains(&it.name) && !it.is_at_default());
        let (of_the_rule, options): (Vec<_>, Vec<_>) =
            changed.into_iter().partition(|it| it.role == Role::Rule);
        if !of_the_rule.is_empty() {
            let changes = of_the_rule.into_iter().map(|it| Change::Parameter(it.name, it.default));
            self.change_undoably(("the return to defaults", None), changes.collect(), context)?;
        }
        options.iter().try_for_each(|it| self.board.set_option(&it.name, &it.default))
    }

    /// Sets a state's count, capped at the room there is, since that changes with every step.
    pub(super) fn set_count(
        &mut self,
        state: State,
        count: u64,
        context: &mut Context,
    ) -> Result<(), Error> {
        let room = self.board.automaton.info().room_for(state, &self.board.automaton.census());
        let step = ("the change of numbers", Some(Gesture::Count(state)));
        self.change_undoably(step, vec![Change::Count(state, count.min(room))], context)
    }

    /// Changes the text, the notes or the labels. What is typed in one go is one undo step.
    pub(super) fn write(
        &mut self,
        command: SourceCommand,
        context: &mut Context,
    ) -> Result<(), Error> {
        let typing = ("the change of text", Some(Gesture::Text));
        let result = match command {
            // The draft has its undo step already.
            SourceCommand::SetText(text) if self.source.is_the_draft(&text) => {
                self.run_text(&text, false, context);
                Ok(())
            }
            SourceCommand::SetText(text) if self.source.has_a_text() => {
                let goes_on = self.history.undo.gesture == typing.1;
                self.undoably(typing, context, |it, context| {
                    it.run_text(&text, goes_on, context);
                    Ok(())
                })
            }
            SourceCommand::SetDraft(text) if self.source.has_a_text() => {
                self.undoably(typing, context, |it, _| {
                    it.source.set_draft(&text, &it.board);
                    Ok(())
                })
            }
            SourceCommand::SetNotes(board, notes) if board == self.board.about.id => {
                self.undoably(("the change of notes", Some(Gesture::Notes)), context, |it, _| {
                    it.source.set_notes(notes);
                    it.board.touch();
                    Ok(())
                })
            }
            SourceCommand::Label(board, edit) if board == self.board.about.id => {
                let step = match edit {
                    LabelEdit::Add { .. } => ("the new label", None),
                    LabelEdit::Move(nth, _) => {
                        ("the move of a label", Some(Gesture::LabelsPlace(nth)))
                    }
                    LabelEdit::Reword(nth, _) => {
                        ("the change of a label", Some(Gesture::LabelsWords(nth)))
                    }
                    LabelEdit::Remove(_) => ("the removal of a label", None),
                };
                self.undoably(step, context, |it, _| {
                    it.source.edit_labels(&edit, it.board.automaton.generation())?;
                    it.board.touch();
                    Ok(())
                })
            }
            _ => Ok(()),
        };
        result.and_then(|()| self.start_if_mended(context))
    }

    /// Replaces a board that stood in for a faulty text, once that text runs.
    fn start_if_mended(&mut self, context: &mut Context) -> Result<(), Error> {
        let runs = || self.source.edited_text(&self.board).is_some_and(|it| it.runs);
        if self.board.about.is_a_stand_in && runs() { self.restart(context) } else { Ok(()) }
    }

    /// Stores `text` and runs it. If it has a mistake, the last good text runs on.
    fn run_text(&mut self, text: &str, goes_on: bool, context: &Context) {
        let Some(text) = self.source.successor_of_the_text(text, &self.board) else { return };
        let speed = self.board.automaton.info().ui.speed;
        // After a rewind, give the board each later text in turn, so that it sees each renaming.
        let mut texts = Vec::from_iter(self.history.timeline.texts_ahead().cloned());
        let mut result = Ok(());
        if !texts.is_empty() {
            result = self.board.about.kind.check_text(&text, &self.board.rule_sources());
        }
        texts.push(text.clone());
        if result.is_ok() && self.board.text().is_none_or(|it| it.text != text.text) {
            let change = |text| Change::Parameter(Parameter::RULE.into(), Value::RuleFile(text));
            result = self.change(texts.into_iter().map(change).collect(), goes_on, context);
        }
        if result.is_ok() {
            self.history.revise_origin(&text, self.board.about.kind.language, &context.meter);
        }
        self.source.set_text(text, result, &self.board);
        if self.board.automaton.info().ui.speed != speed {
            self.player.set_speed(None);
        }
    }

    /// Takes up what the text's file holds now, unless that would replace unsaved edits.
    pub(crate) fn follow_the_file(
        &mut self,
        path: PathBuf,
        text: &str,
        context: &mut Context,
    ) -> Result<(), Error> {
        let was_edited = self.source.has_an_edited_text();
        if !self.source.see_the_file(&path, text) {
            return Ok(());
        } else if was_edited {
            context
                .reports
                .extend(self.source.has_an_edited_text().then_some(Report::FileChanged(path)));
            return Ok(());
        }
        self.undoably(("the file's change", None), context, |it, context| {
            it.run_text(text, false, context);
            Ok(())
        })?;
        let name = file_name(&path);
        context.reports.push(
            match self.source.edited_text(&self.board).and_then(|it| it.mistake) {
                Some(mistake) => Report::Warning(format!(
                    "{}. The last good text runs on.",
                    mistake.in_place_of(&name)
                )),
                None => Report::Note(format!("{name} has changed, and was read again.")),
            },
        );
        self.start_if_mended(context)
    }
}

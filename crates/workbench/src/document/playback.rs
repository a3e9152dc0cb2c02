//! A document's way through time: steps and runs, forwards and back.

use std::ops::Range;

use web_time::{Duration, Instant};

use casimulator_core::base::{Error, Generation, Stop, limits};
use casimulator_core::interface::Directions;

use super::Document;
use super::history::{Gesture, adopt_options};
use crate::{Activity, Context, PlayerCommand, Report};

/// A seek that takes no longer than this shows none of the generations on the way.
const UNSEEN_SEEK: Duration = Duration::from_millis(100);

impl Document {
    pub(super) fn command_player(
        &mut self,
        command: PlayerCommand,
        context: &mut Context,
    ) -> Result<(), Error> {
        let first = *self.history.timeline.span().start();
        match command {
            PlayerCommand::Step => self.step(context)?,
            PlayerCommand::StepBack => {
                let sought = self.player.sought_within(&self.history.timeline);
                let now = sought.unwrap_or(self.board.automaton.generation());
                self.go_to(now.saturating_sub(self.player.step_size()).max(first), context)?
            }
            PlayerCommand::Run if self.player.activity == Activity::Running => {}
            PlayerCommand::Run => {
                // A stroke is one undo, also if the run starts in the middle of it.
                if !self.editor.is_drawing() {
                    self.begin_playback(context);
                }
                self.player.run();
            }
            PlayerCommand::Pause => self.player.pause(),
            PlayerCommand::GoTo(generation) => self.go_to(generation, context)?,
            PlayerCommand::GoToStart => self.go_to(first, context)?,
            PlayerCommand::SetSpeed(speed) => self.player.set_speed(Some(speed)),
            PlayerCommand::ShiftSpeed(by) => {
                self.player.set_speed(Some(self.player.speed(&self.board).shifted(by)))
            }
            PlayerCommand::SetStepSize(size) => self.player.set_step_size(size),
            PlayerCommand::FollowDirections(is_on) => self.player.ignores_directions = !is_on,
        }
        Ok(())
    }

    /// Pauses while `change` replaces the board, and runs on afterwards if the automaton asks so.
    pub(super) fn pause_for<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let was_running = self.keeps_running();
        self.pause();
        let outcome = change(self);
        if was_running && self.board.automaton.info().ui.keeps_running {
            self.player.run();
        }
        outcome
    }

    pub(super) fn keeps_running(&self) -> bool {
        self.player.activity == Activity::Running && self.board.automaton.info().ui.keeps_running
    }

    /// Starts an undo step for steps and runs in a row. After an edit during a run, the rest of
    /// that run is undone with the edit.
    fn begin_playback(&mut self, context: &Context) {
        if self.player.activity == Activity::Paused
            && self.history.undo.gesture != Some(Gesture::Time)
        {
            let before = self.moment(context);
            self.history.undo.push("the run", before, Some(Gesture::Time));
        }
    }

    /// A quick step is taken at once. Slow ones only move a target, which PAUSE drops.
    fn step(&mut self, context: &mut Context) -> Result<(), Error> {
        self.begin_playback(context);
        let (now, size) = (self.board.automaton.generation(), self.player.step_size());
        let is_quick = self.player.last_step <= UNSEEN_SEEK;
        if is_quick && size == 1 {
            self.player.pause();
            return self.advance(1, Instant::now(), Stop::NEVER, context);
        }
        let (from, to) = match self.player.activity {
            Activity::Seeking { from, to } if !self.player.is_jumping() => (from, to),
            _ => (now, now),
        };
        self.player.seek(from, limits::generation_after(to, size)?, true);
        if is_quick {
            self.play(Instant::now(), UNSEEN_SEEK, context);
        }
        Ok(())
    }

    fn go_to(&mut self, to: Generation, context: &mut Context) -> Result<(), Error> {
        let span = self.history.timeline.span();
        if to < *span.start() {
            return Err(Error::Invalid(format!(
                "the timeline starts at generation {}",
                span.start()
            )));
        } else if to != self.board.automaton.generation() {
            self.begin_playback(context);
            self.jump_towards(to)?;
        }
        self.player.seek(self.board.automaton.generation(), to, false);
        if span.contains(&to) {
            self.play(Instant::now(), UNSEEN_SEEK, context);
        }
        Ok(())
    }

    /// Goes to the last checkpoint before a generation, if that is nearer than the board is.
    fn jump_towards(&mut self, to: Generation) -> Result<(), Error> {
        if let Some(mut automaton) = self.history.timeline.jump_towards(to)? {
            adopt_options(&mut *automaton, &self.board.automaton.parameters());
            self.board.automaton = automaton;
            self.board.touch();
            self.history.timeline.follow(&mut self.board.automaton)?;
            self.records.count_after_a_jump(&self.board);
        }
        self.display.forget_the_ages();
        Ok(())
    }

    /// The generations at which a run is to pause, and to go back to the timeline's start.
    fn stop_and_loop(&self) -> [Option<Generation>; 2] {
        let Directions { stop, looping, .. } = *self.source.directions();
        let first = *self.history.timeline.span().start();
        let end = looping.map(|[from, to]| first.saturating_add(to - from));
        let applies = self.player.activity == Activity::Running && !self.player.ignores_directions;
        [stop, end].map(|it| it.filter(|_| applies))
    }

    /// Pauses or goes back, if a run has just come to where the pattern asks for that.
    fn follow_directions(&mut self, context: &mut Context) -> Result<(), Error> {
        let ([stop, end], now) = (self.stop_and_loop(), self.board.automaton.generation());
        if stop == Some(now) {
            self.player.pause();
            let note = format!("Paused at generation {now}, as the pattern asks. RUN goes on.");
            context.reports.push(Report::Note(note));
        } else if end.is_some_and(|end| now >= end) {
            self.jump_towards(*self.history.timeline.span().start())?;
        }
        Ok(())
    }

    /// Moves as far as another document has. Returns false if a limit, an extinction or an end
    /// stopped it.
    pub(crate) fn keep_pace(
        &mut self,
        moved: Range<Generation>,
        context: &mut Context,
    ) -> Result<bool, Error> {
        let now = self.board.automaton.generation();
        let from = self.player.sought().unwrap_or(now);
        let to = match moved.end.checked_sub(moved.start) {
            Some(ahead) => from.saturating_add(ahead),
            None => from
                .saturating_sub(moved.start - moved.end)
                .max(*self.history.timeline.span().start()),
        };
        if to <= now {
            return self.go_to(to, context).map(|()| true);
        }
        self.begin_playback(context);
        self.player.seek(now, to, true);
        let told_before = self.player.told_end;
        self.play(Instant::now(), UNSEEN_SEEK, context);
        let has_just_ended = self.player.told_end.is_some_and(|it| Some(it) != told_before);
        let keeps_up =
            self.player.activity != Activity::Paused || self.board.automaton.generation() == to;
        Ok(keeps_up && !has_just_ended)
    }

    /// Takes one step of a run, whatever the clock says.
    pub(crate) fn tick(&mut self, context: &mut Context) -> Result<(), Error> {
        if self.player.activity == Activity::Running {
            self.take_steps(self.player.step_size(), Instant::now(), Duration::MAX, context);
        }
        Ok(())
    }

    /// Takes the steps that are due, for about `slice` at most. Returns whether there is news.
    pub(crate) fn play(&mut self, now: Instant, slice: Duration, context: &mut Context) -> bool {
        let due = self.player.due(&self.board, now);
        due > 0 && self.take_steps(due, now, slice, context)
    }

    fn take_steps(
        &mut self,
        steps: Generation,
        now: Instant,
        slice: Duration,
        context: &mut Context,
    ) -> bool {
        let (started, before) = (Instant::now(), self.board.automaton.generation());
        let poured = self.editor.pour(&self.board, &self.player, context);
        let poured = poured.and_then(|changes| self.change(changes, true, context));
        let ahead = self.stop_and_loop().into_iter().flatten().filter(|&it| it > before);
        let steps = ahead.fold(steps, |steps, at| steps.min(at - before));
        let result = self
            .advance(steps, now, Stop::when(&|| started.elapsed() >= slice), context)
            .and(poured);
        let has_moved = self.board.automaton.generation() > before;
        let result =
            result.and_then(|()| if has_moved { self.follow_directions(context) } else { Ok(()) });
        if let Err(error) = &result {
            context.reports.push(Report::Error(format!("Paused: {error}. The board is intact.")));
            self.player.pause();
        }
        result.is_err() || has_moved
    }

    fn advance(
        &mut self,
        steps: Generation,
        now: Instant,
        stop: Stop<'_>,
        context: &mut Context,
    ) -> Result<(), Error> {
        let (started, before) = (Instant::now(), self.board.automaton.generation());
        let is_a_replay = self.player.sought_within(&self.history.timeline).is_some();
        if !is_a_replay && self.pause_at_the_end(context) {
            return Ok(());
        }
        if before == 0 && self.source.file.is_none() {
            self.history.mark_origin(&self.board, &self.source);
            self.source.note_a_run(&self.board);
        }
        // Running inside the thread pool keeps its threads awake while each step is counted.
        let extinct = rayon::scope(|_| {
            self.advance_and_count(before.saturating_add(steps), is_a_replay, stop)
        });
        let reached = self.board.automaton.generation();
        self.player.note_steps(reached - before, now, started.elapsed());
        if let (Ok(names @ [_, ..]), false) = (extinct.as_deref(), is_a_replay) {
            let who = names.join(" and the ");
            context
                .reports
                .push(Report::Warning(format!("The {who} died out at generation {reached}.")));
            if context.settings.pauses_at_extinction {
                self.player.pause();
            }
        }
        if !is_a_replay {
            self.pause_at_the_end(context);
        }
        if reached - before == steps && self.player.activity != Activity::Running {
            self.player.pause();
            self.records.cycle_detector.hurry();
        }
        self.records.look_for_a_cycle(&self.board);
        extinct.map(drop)
    }

    /// Whether the run has ended, and the user has not been told yet.
    fn is_at_a_new_end(&mut self) -> bool {
        let has_ended = self.board.automaton.has_ended();
        self.player.told_end.take_if(|start| !has_ended || *start != self.history.start);
        has_ended && self.player.told_end.is_none()
    }

    /// Pauses with a note if the run has just ended. Returns whether it has.
    fn pause_at_the_end(&mut self, context: &mut Context) -> bool {
        let is_at_the_end = self.is_at_a_new_end();
        if is_at_the_end {
            self.player.pause();
            self.player.told_end = Some(self.history.start);
            context.reports.push(Report::Note(format!(
                "The run has ended at generation {}, as its rule says. RUN or STEP goes on.",
                self.board.automaton.generation()
            )));
        }
        is_at_the_end
    }

    /// Advances to `target` and counts on the way. Stops if species die out, and returns them. It
    /// also stops at the run's end, except in a replay.
    fn advance_and_count(
        &mut self,
        target: Generation,
        is_a_replay: bool,
        stop: Stop<'_>,
    ) -> Result<Vec<String>, Error> {
        loop {
            let Self {
                board,
                history: super::History { timeline, start, .. },
                records,
                display,
                ..
            } = self;
            display.follower.look(board, *start);
            let (from, started) = (board.automaton.generation(), Instant::now());
            let until = timeline.next_change().map_or(target, |at| at.min(target));
            // A trail needs every generation.
            let stride = display.follower.followed().map_or_else(|| records.stride(board), |_| 1);
            let stride = stride.min(until - from);
            let result = board.automaton.advance(stride, stop);
            if result.is_ok()
                && board.automaton.generation() == from
                && stride > 0
                && stop.is_raised()
            {
                return Ok(Vec::new());
            }
            board.touch();
            let replayed = timeline.follow(&mut board.automaton);
            if replayed == Ok(true) {
                // No cycle holds after an edit.
                records.cycle_detector = Default::default();
            }
            let extinct = records.count(board);
            timeline.note_work(started.elapsed(), &*board.automaton);
            result.and(replayed)?;
            let is_there = board.automaton.generation() == target;
            let has_ended = self.is_at_a_new_end() && !is_a_replay;
            if is_there || has_ended || !extinct.is_empty() || stop.is_raised() {
                return Ok(extinct);
            }
        }
    }

    /// Replaces an automaton that has panicked by the last checkpoint, and returns its generation.
    pub(super) fn fall_back(&mut self) -> Result<Generation, Error> {
        self.pause();
        self.display.start_afresh();
        self.board.automaton = self.history.timeline.resume_latest()?;
        self.board.touch();
        self.history.timeline.follow(&mut self.board.automaton)?;
        self.history.timeline.end_here();
        self.records.recount(&self.board);
        Ok(self.board.automaton.generation())
    }
}

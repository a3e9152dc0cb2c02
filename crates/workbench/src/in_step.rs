//! Runs the documents in view, and keeps two of them in step.

use web_time::{Duration, Instant};

use casimulator_core::base::Error;

use crate::document::Document;
use crate::list::List;
use crate::{Activity, BoardCommand, Command, Context, DocumentId, PlayerCommand, Workbench};

impl List {
    /// The document that keeps in step with this one.
    pub(crate) fn follower_of(&self, id: DocumentId) -> Option<DocumentId> {
        self.beside.filter(|it| it.is_in_step && id == self.shown).map(|it| it.document)
    }
}

impl Workbench {
    /// Takes one step of a run, whatever its speed, for a front end that keeps its own time.
    pub fn tick(&mut self) {
        self.lead(self.list.shown, Document::tick);
        self.go_on_quitting(Instant::now());
    }

    /// Hands a command to its document, and moves any document that is in step with it as far.
    pub(crate) fn apply_in_step(&mut self, id: DocumentId, command: Command) {
        if let Command::Player(_) = command {
            self.lead(id, |document, context| document.apply(command, context));
            return;
        } else if let Command::Board(BoardCommand::Reset) = command
            && let Some(follower) = self.list.follower_of(id)
        {
            self.apply(follower, BoardCommand::Reset);
        }
        self.with_document(id, |document, context| document.apply(command, context));
    }

    /// Takes the steps that are due in every document. Returns whether there is news to show.
    pub(crate) fn run_what_is_due(&mut self, now: Instant, slice: Duration) -> bool {
        let busy = self.list.documents().filter(|it| it.player.wait(now).is_some());
        let mut busy: Vec<_> = busy.map(|document| document.id).collect();
        if let Some(follower) =
            self.list.follower_of(self.list.shown).filter(|it| busy.contains(it))
        {
            // The leader waits until its follower has caught up.
            busy = vec![follower];
        }
        let (mut has_news, slice) = (false, slice / busy.len().max(1) as u32);
        for id in busy {
            has_news |=
                self.lead(id, |it, context| Ok(it.play(now, slice, context))) != Some(false);
        }
        has_news
    }

    fn lead<T>(
        &mut self,
        id: DocumentId,
        action: impl FnOnce(&mut Document, &mut Context) -> Result<T, Error>,
    ) -> Option<T> {
        let generation =
            |list: &mut List| list.get_mut(id).map(|it| it.board.automaton.generation());
        let before = generation(&mut self.list)?;
        let result = self.with_document(id, action);
        let moved = before..generation(&mut self.list)?;
        if let Some(follower) = self.list.follower_of(id).filter(|_| moved.start != moved.end)
            && self.with_document(follower, |it, context| it.keep_pace(moved, context))
                == Some(false)
        {
            self.list.get_mut(id)?.pause();
        }
        result
    }

    pub(crate) fn set_in_step(&mut self, is_in_step: bool) {
        self.list.beside.iter_mut().for_each(|beside| beside.is_in_step = is_in_step);
        if let Some(follower) = self.list.follower_of(self.list.shown) {
            self.apply(follower, PlayerCommand::Pause);
        }
    }

    /// Keeps both documents in view if the newly shown one was beside `old`. A run in step goes on,
    /// led by the newly shown document.
    pub(crate) fn swap_sides(&mut self, old: DocumentId) {
        let new = self.list.shown;
        let Some(beside) = self.list.beside.as_mut().filter(|it| it.document == new) else {
            return;
        };
        beside.document = old;
        let is_in_step = beside.is_in_step;
        let leader = self.list.get_mut(old).filter(|it| it.player.activity == Activity::Running);
        if let Some(leader) = leader.filter(|_| is_in_step) {
            leader.pause();
            let speed = leader.player.speed(&leader.board);
            self.apply(new, PlayerCommand::SetSpeed(speed));
            self.apply(new, PlayerCommand::Run);
        }
    }
}

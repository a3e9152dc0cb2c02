//! All that the window shows, as of one moment.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::age_colouring::AgeColouring;
use super::job::Job;
use super::past::History;
use super::session::Settings;
use super::{Activity, BoardId, Framing, Speed, View, Workbench};
use crate::automaton::{Info, Notes, Parameter, Picture, RuleSources, Series};
use crate::base::{Generation, Rect, State};
use crate::catalog::KindId;
use crate::study::identify::Cycle;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) kind: KindId,
    pub(crate) board: BoardId,
    pub(crate) framing: Framing,
    pub(crate) activity: Activity,
    pub(crate) speed: Speed,
    pub(crate) info: Info,
    pub(crate) generation: Generation,
    /// The generations that can be gone to without running any anew.
    pub(crate) timeline: RangeInclusive<Generation>,
    /// The board, or on the plane the live cells.
    pub(crate) area: Rect,
    pub(crate) picture: Picture,
    pub(crate) series: Vec<Series>,
    pub(crate) history: History,
    pub(crate) events: Vec<(&'static str, u64)>,
    /// Once the board has begun to repeat.
    pub(crate) cycle: Option<Cycle>,
    /// The state of the cell under the pointer, and what else is known of it.
    pub(crate) pointed_at: Option<(State, Vec<(&'static str, String)>)>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) rule_sources: RuleSources,
    /// The seed of the random start, if the board had one.
    pub(crate) seed: Option<u64>,
    /// The name of the file that RESET returns to.
    pub(crate) file: Option<String>,
    pub(crate) notes: Arc<Notes>,
    /// What an undo would take back, and a redo bring back.
    pub(crate) undo: Option<&'static str>,
    pub(crate) redo: Option<&'static str>,
    /// What is being done in the background, and the share of it that is.
    pub(crate) job: Option<(&'static str, f32)>,
    pub(crate) colours_by_age: bool,
    pub(crate) settings: Settings,
}

impl Workbench {
    pub(crate) fn frame(&mut self) -> Frame {
        let area = self.board.automaton.area();
        let picture = self.picture(area);
        let (board, about, automaton) = (&self.board, &self.board.about, &self.board.automaton);
        let pointer = self.view.pointer.filter(|_| self.view.board == about.id);
        Frame {
            kind: self.kind,
            board: about.id,
            framing: about.framing,
            activity: self.activity,
            speed: self.speed(),
            info: automaton.info().clone(),
            generation: automaton.generation(),
            timeline: board.timeline.span(),
            area,
            picture,
            series: board.series.clone(),
            history: board.history.clone(),
            events: automaton.events(),
            cycle: board.cycle_detector.cycle,
            pointed_at: pointer.map(|at| (automaton.cell(at), automaton.describe(at))),
            parameters: automaton.parameters(),
            rule_sources: about.rule_sources.clone(),
            seed: about.seed,
            file: board.file().map(str::to_owned),
            notes: about.notes.clone(),
            undo: self.undo.next(true).map(|&(name, _)| name),
            redo: self.undo.next(false).map(|&(name, _)| name),
            job: self.job.as_ref().map(Job::progress),
            colours_by_age: self.settings.of(self.kind).colours_by_age,
            settings: self.settings.clone(),
        }
    }

    fn picture(&mut self, everything: Rect) -> Picture {
        let (mut picture, id) = (self.blank_picture(everything), self.board.about.id);
        self.board.automaton.draw(&mut picture);
        let earlier =
            self.ageing.take().filter(|&(board, _)| board == id).map(|(_, ageing)| ageing);
        // A jump would leave trails of what died long ago.
        if self.settings.of(self.kind).colours_by_age
            && !matches!(self.activity, Activity::Seeking { .. })
        {
            let ageing = AgeColouring::after(earlier, &picture, self.board.automaton.generation());
            ageing.tint(&mut picture);
            self.ageing = Some((id, ageing));
        }
        picture
    }

    /// Until the window has seen a new board, and while it follows a pattern, it cannot know where
    /// to look. It then gets a picture of `everything`.
    fn blank_picture(&self, everything: Rect) -> Picture {
        let info = self.board.automaton.info();
        let view = Some(self.view).filter(|view| view.board == self.board.about.id);
        if let Some(View { area: Some(area), shrink, .. }) = view {
            return Picture::new(info, area.aligned(shrink), shrink);
        }
        let canvas = self.view.canvas;
        let shrink = Picture::shrink_for(everything.width, canvas.width.into())
            .max(Picture::shrink_for(everything.height, canvas.height.into()))
            .max(view.map_or(0, |view| view.shrink));
        Picture::new(info, everything.aligned(shrink), shrink)
    }
}

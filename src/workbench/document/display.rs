//! A document's picture, and the frame that the window gets.

use std::sync::Arc;

use super::Document;
use super::age_colouring::Ages;
use crate::automaton::Picture;
use crate::base::Rect;
use crate::workbench::session::Revision;
use crate::workbench::study::Pins;
use crate::workbench::{Activity, BoardId, Frame, JobStatus, Settings, Tabs, View};

#[derive(Default)]
pub(super) struct Display {
    pub(super) view: View,
    pub(super) ages: Option<(BoardId, Ages)>,
    live_area: Option<(Option<Revision>, Rect)>,
    /// The last picture and what it was of, so that a move of the pointer draws nothing.
    drawn: Option<(Subject, Arc<Picture>)>,
}

impl Display {
    pub(super) fn forget_the_picture(&mut self) {
        self.drawn = None;
    }
}

#[derive(PartialEq)]
struct Subject {
    board: (BoardId, Option<Revision>),
    view: View,
    colours_by_age: bool,
}

impl Document {
    pub(in crate::workbench) fn frame(
        &mut self,
        jobs: Vec<JobStatus>,
        settings: Settings,
        tabs: Tabs,
    ) -> Frame {
        let area = self.board.automaton.area();
        let (picture, live_area) = (self.picture(area), self.live_area());
        let floating = self.floating(&picture);
        let (board, about, automaton) = (&self.board, &self.board.about, &self.board.automaton);
        let view = self.display.view;
        let pointer = view.pointer.filter(|_| view.board == about.id);
        Frame {
            document: self.id,
            kind: about.kind.clone(),
            registry: self.base_setup.registry.clone(),
            board: about.id,
            framing: about.framing,
            activity: self.playback.activity,
            speed: self.speed(),
            step_size: self.step_size(),
            floating,
            info: automaton.info().clone(),
            generation: automaton.generation(),
            timeline: board.timeline.span(),
            area,
            picture,
            selection: about.selection,
            series: board.series.clone(),
            states: board.states.clone(),
            history: board.history.clone(),
            conditions: board.conditions(),
            pins: self.pins.get(&board.kind()).map(Pins::all).unwrap_or_default(),
            events: automaton.events(),
            cycle: board.cycle_detector.cycle,
            pointed_at: pointer.map(|at| (automaton.cell(at), automaton.describe(at))),
            parameters: automaton.parameters(),
            rule_sources: board.rule_sources(),
            text: board.edited_text(),
            seed: about.seed,
            file: board.file().map(str::to_owned),
            notes: about.notes.clone(),
            undo: self.undo.next(true).map(|&(name, _)| name),
            redo: self.undo.next(false).map(|&(name, _)| name),
            jobs,
            experiment: self.experiments.get(&board.kind()).cloned(),
            colours_by_age: self.preferences().colours_by_age,
            settings,
            tabs,
            live_area,
            rules: self.rules(),
            beside: None,
        }
    }

    fn live_area(&mut self) -> Option<Rect> {
        const QUICK_CELLS: u64 = 1 << 21;
        let (automaton, revision) = (&self.board.automaton, self.board.revision);
        let is_quick =
            automaton.info().extent.size().is_none_or(|size| size.cells() <= QUICK_CELLS);
        self.display
            .view
            .pointer
            .filter(|_| is_quick || self.playback.activity == Activity::Paused)?;
        self.display.live_area.take_if(|(known, _)| *known != revision);
        Some(self.display.live_area.get_or_insert_with(|| (revision, automaton.live_area())).1)
    }

    fn picture(&mut self, everything: Rect) -> Arc<Picture> {
        let id = self.board.about.id;
        // A jump would leave trails of what died long ago.
        let colours_by_age = self.preferences().colours_by_age && !self.playback.is_jumping();
        let view = View { pointer: None, ..self.display.view };
        let subject = Subject { board: (id, self.board.revision), view, colours_by_age };
        if let Some((_, picture)) =
            self.display.drawn.as_ref().filter(|(drawn, _)| *drawn == subject)
        {
            return picture.clone();
        }
        let mut picture = self.blank_picture(everything);
        self.board.automaton.draw(&mut picture);
        let earlier =
            self.display.ages.take().filter(|&(board, _)| board == id).map(|(_, ages)| ages);
        if colours_by_age {
            let ages =
                Ages::tint(earlier.unwrap_or_default(), &*self.board.automaton, &mut picture);
            self.display.ages = Some((id, ages));
        }
        self.display.drawn.insert((subject, picture.into())).1.clone()
    }

    /// Until the window has seen a new board, and while it follows a pattern, it cannot know where
    /// to look. It then gets a picture of `everything`.
    fn blank_picture(&self, everything: Rect) -> Picture {
        let info = self.board.automaton.info();
        let view = Some(self.display.view).filter(|view| view.board == self.board.about.id);
        if let Some(View { area: Some(area), shrink, .. }) = view {
            return Picture::new(info, area.aligned(shrink), shrink);
        }
        let canvas = self.display.view.canvas;
        let shrink = Picture::shrink_for(everything.width, canvas.width.into())
            .max(Picture::shrink_for(everything.height, canvas.height.into()))
            .max(view.map_or(0, |view| view.shrink));
        Picture::new(info, everything.aligned(shrink), shrink)
    }
}

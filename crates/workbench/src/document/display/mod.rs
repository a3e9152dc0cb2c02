//! The display: the part of the board that is in view, its picture, and the creature that is followed.

mod age_colouring;
mod distributions;
mod follower;
mod map;

pub(crate) use age_colouring::Ages;
pub use distributions::{Distributions, DistributionsWanted, Histogram, Scatter};
pub use follower::{Followed, Footprint, Presence, Quarry};

use std::sync::Arc;

use casimulator_core::base::{Point, Rect, Size, Track};
use casimulator_core::interface::{CellularAutomaton, Picture};

use self::distributions::Gatherer;
use self::follower::Follower;
use self::map::Map;
use super::board::Board;
use super::player::Player;
use crate::session::Revision;
use crate::{Activity, BoardId, DisplayCommand, Report};

/// What a front end wants a picture of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The board that the view is meant for. Any other board is shown whole.
    pub board: BoardId,
    /// The cells in view, or `None` for wherever the pattern now is.
    pub area: Option<Rect>,
    /// A texel stands for a square whose side is two to this power.
    pub shrink: u32,
    /// The most texels that a picture of everything may have.
    pub canvas: Size,
    /// The cell to describe.
    pub pointer: Option<Point>,
    /// What the view moves with. `area` is then the one at the track's own generation.
    pub track: Option<Track>,
    /// Whether the frames are to have a small picture of everything.
    pub wants_a_map: bool,
}

impl View {
    /// The cells in view at the board's present generation.
    pub(super) fn area_on(&self, board: &dyn CellularAutomaton) -> Option<Rect> {
        let Some(track) = self.track else { return self.area };
        // The rest of a cell that the view has moved shows one more column and row.
        Some(
            self.area?
                .grown(1)
                .moved_by(track.drift(board.generation(), board.info().extent).cells),
        )
    }
}

impl Default for View {
    fn default() -> Self {
        let (board, canvas) = (BoardId::default(), Size::square(600));
        Self {
            board,
            area: None,
            shrink: 0,
            canvas,
            pointer: None,
            track: None,
            wants_a_map: false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Display {
    pub(super) view: View,
    pub(crate) colours_by_age: bool,
    pub(crate) gatherer: Gatherer,
    pub(crate) follower: Follower,
    map: Option<Map>,
    ages: Option<(BoardId, Ages)>,
    live_area: Option<(Option<Revision>, Rect)>,
    /// The last picture and what it was of, so that a move of the pointer draws nothing.
    drawn: Option<(Subject, Arc<Picture>)>,
}

#[derive(PartialEq)]
struct Subject {
    board: (BoardId, Option<Revision>),
    view: View,
    colours_by_age: bool,
}

impl Display {
    /// `start` identifies the start of the board's run.
    pub(super) fn apply(
        &mut self,
        command: DisplayCommand,
        board: &Board,
        start: Revision,
    ) -> Option<Report> {
        match command {
            DisplayCommand::SetView(view) => self.view = view,
            DisplayCommand::ColourByAge(is_on) => self.colours_by_age = is_on,
            DisplayCommand::Gather(wanted) => self.gatherer = Gatherer::new(wanted),
            DisplayCommand::Follow(quarry) => return self.follower.follow(quarry, board, start),
        }
        None
    }

    pub(super) fn forget_the_picture(&mut self) {
        self.drawn = None;
    }

    pub(super) fn forget_the_ages(&mut self) {
        self.ages = None;
    }

    /// Forgets the view and all that is cached, since any of it may have made the automaton panic.
    pub(super) fn start_afresh(&mut self) {
        let view = View { canvas: self.view.canvas, ..View::default() };
        *self = Self { view, colours_by_age: self.colours_by_age, ..Self::default() };
    }

    /// The ages so far, if the cells are coloured by them.
    pub(crate) fn ages(&self) -> Option<Ages> {
        self.colours_by_age.then(|| self.ages.clone().map(|it| it.1).unwrap_or_default())
    }

    pub(crate) fn pointer_on(&self, board: &Board) -> Option<Point> {
        self.view.pointer.filter(|_| self.view.board == board.about.id)
    }

    pub(crate) fn live_area(&mut self, board: &Board, player: &Player) -> Option<Rect> {
        const QUICK_CELLS: u64 = 1 << 21;
        let is_quick =
            board.automaton.info().extent.size().is_none_or(|it| it.cells() <= QUICK_CELLS);
        self.view.pointer.filter(|_| is_quick || player.activity == Activity::Paused)?;
        self.live_area.take_if(|(known, _)| *known != board.revision);
        Some(self.live_area.get_or_insert_with(|| (board.revision, board.automaton.live_area())).1)
    }

    pub(crate) fn map(&mut self, board: &Board, player: &Player) -> Option<Arc<Picture>> {
        let is_wanted = self.view.wants_a_map && self.view.board == board.about.id;
        let last = self.map.take().filter(|it| it.will_do(board, player));
        self.map = is_wanted.then(|| last.unwrap_or_else(|| Map::of(board)));
        self.map.as_ref().map(|it| it.picture.clone())
    }

    pub(crate) fn picture(&mut self, board: &Board, player: &Player) -> Arc<Picture> {
        let (id, view) = (board.about.id, View { pointer: None, ..self.view });
        // A jump would leave trails of what died long ago.
        let colours_by_age = self.colours_by_age && !player.is_jumping();
        let subject = Subject { board: (id, board.revision), view, colours_by_age };
        if let Some((_, picture)) = self.drawn.as_ref().filter(|(drawn, _)| *drawn == subject) {
            return picture.clone();
        }
        let mut picture = self.blank_picture(board);
        board.automaton.draw(&mut picture);
        let earlier = self.ages.take().filter(|it| it.0 == id).map(|it| it.1).unwrap_or_default();
        self.ages = colours_by_age.then(|| (id, earlier.tint(&*board.automaton, &mut picture)));
        self.drawn.insert((subject, picture.into())).1.clone()
    }

    /// An empty picture of the view. It covers everything if the window cannot know where to look:
    /// before it has seen a new board, and while it follows a pattern.
    fn blank_picture(&self, board: &Board) -> Picture {
        let (info, view) =
            (board.automaton.info(), Some(self.view).filter(|it| it.board == board.about.id));
        if let Some((area, shrink)) =
            view.and_then(|it| Some((it.area_on(&*board.automaton)?, it.shrink)))
        {
            return Picture::new(info, area.aligned(shrink), shrink);
        }
        let (everything, canvas) = (board.automaton.area(), self.view.canvas);
        let shrink = Picture::shrink_for(everything.width, canvas.width.into())
            .max(Picture::shrink_for(everything.height, canvas.height.into()))
            .max(view.map_or(0, |view| view.shrink));
        Picture::new(info, everything.aligned(shrink), shrink)
    }
}

//! A small picture of the whole pattern, which never takes much of a run's time.

use std::sync::Arc;

use web_time::{Duration, Instant};

use casimulator_core::interface::Picture;

use crate::document::board::Board;
use crate::document::player::Player;
use crate::session::Revision;
use crate::{Activity, BoardId};

/// The longest side of a map, in texels.
const SIDE: u64 = 256;

pub(super) struct Map {
    pub(super) picture: Arc<Picture>,
    board: (BoardId, Option<Revision>),
    begun: Instant,
    cost: Duration,
}

impl Map {
    pub(super) fn of(board: &Board) -> Self {
        let (begun, area) = (Instant::now(), board.automaton.area());
        let shrink = Picture::shrink_for(area.width.max(area.height), SIDE);
        let mut picture = Picture::new(board.automaton.info(), area.aligned(shrink), shrink);
        board.automaton.draw(&mut picture);
        Self {
            picture: picture.into(),
            board: (board.about.id, board.revision),
            begun,
            cost: begun.elapsed(),
        }
    }

    /// Whether the map is up to date, or too young to be worth drawing again.
    pub(super) fn will_do(&self, board: &Board, player: &Player) -> bool {
        let is_cheap = player.activity == Activity::Paused && self.cost < Duration::from_millis(20);
        let is_young = self.begun.elapsed() < 20 * self.cost && !is_cheap;
        self.board.0 == board.about.id && (self.board.1 == board.revision || is_young)
    }
}

//! The signals that will be seen in a region of a board, as far as its future has been looked at.

use indexmap::IndexMap;

use super::signal::{Carrier, Signal};
use crate::base::{Error, Point, Rect, Stop};
use crate::interface::{CellularAutomaton, Snapshot};

/// How many generations are looked at. A glider that is still there then flies on.
const HORIZON: i64 = 2000;
/// A region with more live cells is no circuit, and would take long to look through.
const MOST_CELLS: usize = 5000;
const MOST_SIGHTINGS: usize = 200_000;

/// The gliders and Herschels of a region of a board of Life, now and to come.
pub struct Traffic {
    pub(super) start: Box<dyn Snapshot>,
    pub(super) sightings: Vec<Sighting>,
    /// The first and the last cell of the way of each lane's gliders, by their heading and their lane.
    lanes: IndexMap<(Point, i64), [Point; 2]>,
    region: Rect,
    /// The board at the first generation that has not been looked at, until the look is over.
    board: Option<Box<dyn CellularAutomaton>>,
    generations_seen: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) signal: Signal,
    /// The generations from now.
    pub(super) wait: i64,
}

impl Traffic {
    /// The traffic of a region, none of which has been [looked at](Self::look_further) yet.
    pub fn new(board: Box<dyn CellularAutomaton>, region: Rect) -> Self {
        let (sightings, lanes) = Default::default();
        Self {
            start: board.snapshot(),
            sightings,
            lanes,
            region,
            board: Some(board),
            generations_seen: 0,
        }
    }

    /// Runs the board and notes its signals, up to the horizon or until `stop` is raised.
    pub fn look_further(&mut self, stop: Stop<'_>) -> Result<(), Error> {
        while let Some(mut board) = self.board.take() {
            let Some(cells) = board.to_pattern()?.cells.listed(self.region, MOST_CELLS) else {
                break;
            };
            // Under History and Super rules, the odd states are the live ones.
            let cells = Vec::from_iter(cells.into_iter().filter(|it| it.1 % 2 == 1).map(|it| it.0));
            Signal::among(&cells).for_each(|signal| self.note(signal));
            self.generations_seen += 1;
            board.advance(1, Stop::NEVER)?;
            self.board = Some(board).filter(|_| {
                self.generations_seen < HORIZON && self.sightings.len() < MOST_SIGHTINGS
            });
            // A glider takes four generations to show each of its forms.
            if self.generations_seen >= 4 && stop.is_raised() {
                break;
            }
        }
        Ok(())
    }

    /// Whether there is more of the future to look at.
    pub fn has_more(&self) -> bool {
        self.board.is_some()
    }

    fn note(&mut self, signal: Signal) {
        self.sightings.push(Sighting { signal, wait: self.generations_seen });
        if signal.carrier == Carrier::Glider && !signal.way.swaps_sides() {
            let (heading, at) = (signal.heading(), signal.at);
            let [first, last] = self.lanes.entry((heading, signal.lane())).or_insert([at; 2]);
            let is_past = |end: Point| (at.x - end.x) * heading.x > 0;
            (*first, *last) = (
                if is_past(*first) { *first } else { at },
                if is_past(*last) { at } else { *last },
            );
        }
    }

    /// Whether a signal was still there when the look ended.
    pub(super) fn was_last_seen(&self, seen: Sighting) -> bool {
        seen.wait + 4 >= self.generations_seen
    }

    /// Where the gliders fly, each way from its start to its end. A spark that only looks like one has none.
    pub fn lanes(&self) -> Vec<[Point; 2]> {
        let flown =
            self.lanes.values().copied().filter(|[first, last]| first.x.abs_diff(last.x) >= 4);
        let last_seen = self.sightings.iter().rev().take_while(|&&it| self.was_last_seen(it));
        flown
            .chain(
                last_seen
                    .filter(|it| !it.signal.way.swaps_sides())
                    .filter_map(|it| it.signal.way_ahead()),
            )
            .collect()
    }

    /// Whether some glider flies on the lane of this one.
    pub(super) fn uses_the_lane_of(&self, glider: Signal) -> bool {
        let is_on_it =
            |it: &Sighting| (it.signal.way, it.signal.lane()) == (glider.way, glider.lane());
        glider.carrier == Carrier::Glider
            && self.sightings.iter().any(|it| it.signal.carrier == glider.carrier && is_on_it(it))
    }
}

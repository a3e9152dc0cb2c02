//! Snaps a floating part of a circuit to a signal, and remembers the signals while the board stands still.

use web_time::{Duration, Instant};

use casimulator_core::base::{Orientation, Point, Rect, Stop};
use casimulator_core::experiments::circuits::{HeldPart, Traffic};
use casimulator_core::interface::Info;

use super::overlay::Target;
use super::{Clip, Placing};
use crate::session::Revision;

/// No part of the library has more cells.
const MOST_PART_CELLS: usize = 200;
/// A larger board takes too long to look through, generation by generation.
const MOST_BOARD_CELLS: u64 = 1 << 22;

/// Where a part has snapped to.
#[derive(Clone, Debug)]
pub struct Snapped {
    /// The placing in which the part works. It snaps no further.
    pub placing: Placing,
    /// The start of each glider's way out of the part, and a cell far along that.
    pub exits: Vec<[Point; 2]>,
    /// What the part does there, as a sentence.
    pub words: String,
}

/// The board, the cells that are lifted off it, and the region that was looked at.
type Surveyed = (Option<Revision>, Option<Rect>, Rect);

/// A placing, and the board that it was tried on.
type Asked = (Placing, Option<Revision>);

#[derive(Default)]
pub(super) struct Snapper {
    traffic: Option<(Surveyed, Traffic)>,
    /// The last answer, so that what is put down is what was shown.
    last: Option<(Asked, Option<Snapped>)>,
    /// Whether the last answer was given before all of the future had been seen.
    pub(super) was_hasty: bool,
}

pub(super) fn part_in(clip: &Clip, info: &Info) -> Option<HeldPart> {
    let cells = clip.cells.listed(Rect::PLANE, MOST_PART_CELLS)?.into_iter();
    HeldPart::of(&Vec::from_iter(cells.filter(|it| it.1 % 2 == 1).map(|it| it.0)), info)
}

impl Snapper {
    pub(super) fn snap(
        &mut self,
        placing: &Placing,
        target: Target<'_>,
        patience: Duration,
    ) -> Option<Snapped> {
        let question = (Some(placing).filter(|it| it.snaps)?.clone(), target.board.revision);
        if self.last.as_ref().is_none_or(|it| it.0 != question) {
            self.last = Some((question, self.search(placing, target, patience)));
        }
        self.last.as_ref()?.1.clone()
    }

    /// Has the next answer look further, even if its question is the last one.
    pub(super) fn forget_the_answer(&mut self) {
        (self.last, self.was_hasty) = (None, false);
    }

    /// Where gliders fly on the board that was last looked at.
    pub(super) fn lanes(&self) -> Vec<[Point; 2]> {
        self.traffic.as_ref().map(|it| it.1.lanes()).unwrap_or_default()
    }

    fn search(
        &mut self,
        placing: &Placing,
        target: Target<'_>,
        patience: Duration,
    ) -> Option<Snapped> {
        let (automaton, lifted) = (&*target.board.automaton, placing.lifted_from());
        let (info, clip) = (automaton.info(), target.shaped(&placing.shaping).ok()?.clip);
        let part = part_in(&clip, info)?;
        let size =
            info.extent.size().map_or(automaton.census().population(), |it| it.cells().into());
        Some(()).filter(|()| size <= MOST_BOARD_CELLS.into())?;
        let live = clip
            .cells
            .bounding_box()
            .moved_by(placing.place_of(&clip, info, automaton.generation()).corner());
        let Point { x, y } = live.middle_cell();
        let surveyed = (target.board.revision, lifted, Rect::new(x, y, 1, 1).aligned(6).grown(256));
        let is_new = self.traffic.as_ref().is_none_or(|it| it.0 != surveyed);
        if is_new {
            let mut copy = automaton.snapshot().resume().ok()?;
            let erasure =
                target.erasure(&automaton.tree_in(lifted.unwrap_or_default()).ok()?).ok()?;
            erasure.iter().try_for_each(|it| it.apply(&mut copy)).ok()?;
            self.traffic = Some((surveyed, Traffic::new(copy, surveyed.2)));
        }
        // A slow board's future is seen a little further at each answer.
        let (traffic, end) =
            (&mut self.traffic.as_mut()?.1, Instant::now() + patience / if is_new { 1 } else { 6 });
        traffic.look_further(Stop::when(&|| Instant::now() > end)).ok()?;
        self.was_hasty = traffic.has_more();
        let end = Instant::now() + patience;
        let snap = part.snap(live.middle_cell(), traffic, Stop::when(&|| Instant::now() > end))?;

        let mut placing = Placing { snaps: false, clears: snap.clears, ..placing.clone() };
        placing.shaping.turns.extend(Some(snap.turn).filter(|&it| it != Orientation::UPRIGHT));
        placing.shaping.steps = placing.shaping.steps.checked_add(snap.steps.into())?;
        let clip = target.shaped(&placing.shaping).ok()?.clip;
        let live = clip.cells.with_states(|state| state % 2).ok()?.bounding_box();
        let place = Rect::new(0, 0, clip.width, clip.height)
            .moved_to(snap.place.corner().minus(live.corner()));
        placing.middle = place.middle_cell();
        // A lifted selection is pushed back onto the board, and would then miss.
        (placing.place_of(&clip, info, automaton.generation()) == place).then_some(Snapped {
            placing,
            exits: snap.exits,
            words: snap.words,
        })
    }
}

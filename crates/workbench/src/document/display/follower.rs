//! Follows one creature through a run: where it is, what its numbers are, and where it has been.

use std::collections::VecDeque;

use casimulator_core::base::{Edges, Generation, Name, Point, State};
use casimulator_core::interface::{CellularAutomaton, Individual, Info, Series};

use crate::document::board::Board;
use crate::session::Revision;
use crate::{BoardId, Report};

/// Which creature to follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quarry {
    /// The creature with this [id](Individual::id).
    Id(u64),
    /// The creature that is nearest to a cell, if it is within so many cells.
    Near(Point, f64),
}

/// Where a creature was at one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// When it was there.
    pub generation: Generation,
    /// The cell that it was in.
    pub cell: Point,
    /// How far it was from the middle of that, to the right and down.
    pub offset: [f32; 2],
    /// Whether a line leads here from the footprint before. None does across an edge that wraps, or
    /// over generations that were skipped.
    pub is_joined: bool,
}

/// Whether a creature is on the board at the present generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It is on the board.
    Alive,
    /// It has died, or was erased.
    Dead,
    /// The board has been rewound to before its birth.
    Unborn,
}

/// The creature that is followed, as it was last seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Followed {
    /// The creature's [id](Individual::id).
    pub id: u64,
    /// Its kind.
    pub state: State,
    /// Where and when it was last seen.
    pub place: Footprint,
    /// The way that it faces, in degrees clockwise from the top.
    pub heading: f32,
    /// The numbers that its kind has.
    pub numbers: Vec<(Name, f32)>,
    /// Whether it is on the board now.
    pub presence: Presence,
    /// Its latest places up to the present, the oldest first.
    pub trail: VecDeque<Footprint>,
}

impl Followed {
    /// The most footprints in a trail.
    pub const LONGEST_TRAIL: usize = 200;

    fn of(creature: Individual<'_>, automaton: &dyn CellularAutomaton) -> Self {
        let Individual { id, state, cell, offset, heading, numbers, .. } = creature;
        let numbers = automaton.info().carried_numbers.iter().zip(numbers);
        Self {
            id,
            state,
            place: Footprint { generation: automaton.generation(), cell, offset, is_joined: false },
            heading,
            numbers: numbers.filter_map(|(name, value)| Some((name.clone(), (*value)?))).collect(),
            presence: Presence::Alive,
            trail: VecDeque::new(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Follower {
    pursuit: Option<Pursuit>,
    survey: Option<Survey>,
}

/// What came of asking a board for its creatures.
struct Survey {
    board: BoardId,
    /// Whether the board then had any of a species.
    was_peopled: bool,
    has_found_any: bool,
}

struct Pursuit {
    followed: Followed,
    /// The board and the start of its run. After another start, the id would mean another creature.
    run: (BoardId, Revision),
    /// The revision of the board that `followed` is up to date with.
    revision: Option<Revision>,
    first_seen: Generation,
}

impl Follower {
    pub(crate) fn followed(&self) -> Option<&Followed> {
        self.pursuit.as_ref().map(|it| &it.followed)
    }

    /// Follows another creature, or none. If there is no such creature, it says so and goes on as
    /// before.
    pub(super) fn follow(
        &mut self,
        quarry: Option<Quarry>,
        board: &Board,
        start: Revision,
    ) -> Option<Report> {
        let Some(quarry) = quarry else {
            self.pursuit = None;
            return None;
        };
        let Some(mut followed) = find(quarry, &*board.automaton) else {
            return Some(Report::Note("There is no creature there to follow.".into()));
        };
        followed.trail.push_back(followed.place);
        let (run, first_seen) = ((board.about.id, start), followed.place.generation);
        self.pursuit = Some(Pursuit { followed, run, revision: board.revision, first_seen });
        None
    }

    /// Catches up with the board, whichever way through time that has gone.
    pub(crate) fn look(&mut self, board: &Board, start: Revision) {
        self.pursuit.take_if(|it| it.run != (board.about.id, start));
        let Some(pursuit) = self.pursuit.as_mut().filter(|it| it.revision != board.revision) else {
            return;
        };
        pursuit.revision = board.revision;
        let (automaton, followed) = (&*board.automaton, &mut pursuit.followed);
        let (now, trail) = (automaton.generation(), &mut followed.trail);
        trail.truncate(trail.partition_point(|it| it.generation < now));
        let Some(mut seen) = find(Quarry::Id(followed.id), automaton) else {
            followed.presence =
                if now < pursuit.first_seen { Presence::Unborn } else { Presence::Dead };
            return;
        };
        seen.place.is_joined = trail.back().is_some_and(|last| {
            last.generation + 1 == now && !wraps(last.cell, seen.place.cell, automaton.info())
        });
        trail.push_back(seen.place);
        trail.drain(..trail.len().saturating_sub(Followed::LONGEST_TRAIL));
        *followed = Followed { trail: std::mem::take(trail), ..seen };
        pursuit.first_seen = pursuit.first_seen.min(now);
    }

    /// Whether the board tells its creatures apart, which shows only once it has some. A look can
    /// take as long as a step, so it is repeated only when the first of a species appear.
    pub(crate) fn can_follow(&mut self, board: &Board, series: &[Series]) -> bool {
        let (automaton, id) = (&*board.automaton, board.about.id);
        let mut species = series.iter().take(automaton.info().species().count());
        let is_peopled = species.any(|it| it.count().is_some_and(|count| count > 0));
        self.survey
            .take_if(|it| it.board != id || (!it.has_found_any && is_peopled && !it.was_peopled));
        let survey = self.survey.get_or_insert_with(|| {
            let mut has_found_any = false;
            automaton.for_each_creature(&mut |_| has_found_any = true);
            Survey { board: id, was_peopled: is_peopled, has_found_any }
        });
        survey.has_found_any
    }
}

fn find(quarry: Quarry, automaton: &dyn CellularAutomaton) -> Option<Followed> {
    let (lattice, mut found, mut least) = (automaton.info().lattice, None, f64::INFINITY);
    automaton.for_each_creature(&mut |creature| {
        let distance = match quarry {
            Quarry::Id(id) => (creature.id == id).then_some(0.0),
            Quarry::Near(at, reach) => {
                let cells =
                    [creature.cell.x.saturating_sub(at.x), creature.cell.y.saturating_sub(at.y)];
                let [across, down] = lattice.to_pitches(cells.map(|it| it as f64));
                let [right, lower] = creature.offset.map(f64::from);
                Some((across + right).hypot(down + lower)).filter(|&it| it <= reach)
            }
        };
        if let Some(distance) = distance.filter(|&it| it < least) {
            (found, least) = (Some(Followed::of(creature, automaton)), distance);
        }
    });
    found
}

/// Whether the shortest way between two cells leads across an edge of the board.
fn wraps(from: Point, to: Point, info: &Info) -> bool {
    let mut lengths =
        [from.x.abs_diff(to.x), from.y.abs_diff(to.y)].into_iter().zip(info.extent.sides());
    info.extent.edges() != Some(Edges::Walls)
        && lengths.any(|(length, side)| side.is_some_and(|it| length > u64::from(it) / 2))
}

//! A paste or a moved selection before it is put down: how it looks, and what would come of it.

use std::sync::Arc;

use web_time::{Duration, Instant};

use super::overlay::Target;
use super::snapping::{Snapper, part_in};
use super::{Clip, Mode, Snapped};
use crate::document::board::Board;
use crate::document::history::Change;
use crate::document::player::Player;
use crate::session::Revision;
use crate::{Activity, Context, Report};
use casimulator_core::base::{Error, Extent, Generation, Lattice, Orientation, Point, Rect, Stop};
use casimulator_core::experiments::identify::{CycleSearch, LONGEST_PERIOD};
use casimulator_core::interface::{CellularAutomaton, Info, Pattern, Picture, RuleText};

/// The largest clip that gets a forecast. Placing more at each move of the pointer is too slow.
const MOST_FORESEEN_CELLS: u128 = 1 << 17;

/// How the user wants floating cells put down. The board does not change until they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    /// Which cells float, and how they are turned and stepped.
    pub shaping: Shaping,
    /// The cell on which the floating cells are centred.
    pub middle: Point,
    /// What becomes of the cells underneath.
    pub mode: Mode,
    /// Whether a part of a circuit goes to where it takes a signal, if that is near `middle`.
    pub snaps: bool,
    /// Cells of the board that are emptied first, to make room for a part that has snapped.
    pub clears: Vec<Point>,
}

/// Which cells float, and how they are turned and stepped before they are put down.
#[derive(Clone, Debug, PartialEq)]
pub struct Shaping {
    /// Where the cells come from.
    pub source: Taken,
    /// The turns and flips, in the order in which they are made.
    pub turns: Vec<Orientation>,
    /// The steps that the cells take alone, after the turns. Only periodic cells can step back.
    pub steps: i64,
}

/// Where floating cells come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Taken {
    /// A clip that is being pasted.
    Clip(Arc<Clip>),
    /// An area of the board that is being moved. It is emptied when the cells are put down.
    Board(Rect),
}

impl Placing {
    /// Places the cells where they came from, with no turns or steps.
    pub fn of(source: Taken) -> Self {
        let area = match &source {
            Taken::Clip(clip) => Rect::new(clip.origin.x, clip.origin.y, clip.width, clip.height),
            Taken::Board(area) => *area,
        };
        let shaping = Shaping { source, turns: Vec::new(), steps: 0 };
        Self {
            shaping,
            middle: area.middle_cell(),
            mode: Mode::Or,
            snaps: false,
            clears: Vec::new(),
        }
    }

    /// The area of the board that is being moved, or `None` for a paste.
    pub fn lifted_from(&self) -> Option<Rect> {
        match self.shaping.source {
            Taken::Board(area) => Some(area),
            Taken::Clip(_) => None,
        }
    }

    /// The clip's box, centred as nearly as the lattice allows. A selection stays on the board.
    pub fn place_of(&self, clip: &Clip, info: &Info, generation: Generation) -> Rect {
        let start = |middle: i64, side: u64| middle.saturating_sub_unsigned(side / 2);
        let place = Rect::new(
            start(self.middle.x, clip.width),
            start(self.middle.y, clip.height),
            clip.width,
            clip.height,
        );
        let place = self.lifted_from().and(place.pushed_into(info.extent.rect())).unwrap_or(place);
        clip.near(place.corner(), info.lattice, generation)
    }

    /// Whether every live cell gets a place of its own on the board, wrapping where the edges do.
    pub fn fits(&self, clip: &Clip, info: &Info, generation: Generation) -> bool {
        self.mode == Mode::And || clip.fits(self.place_of(clip, info, generation), info.extent)
    }
}

/// What the window shows of floating cells.
#[derive(Clone, Debug)]
pub struct Floating {
    /// The cells, after their turns and steps.
    pub clip: Arc<Clip>,
    /// Whether the cells were asked to step back, and cannot.
    pub has_no_past: bool,
    /// Whether the cells are one of the library's parts, which can snap to a signal.
    pub is_a_part: bool,
    /// Where gliders fly, now and later, from one cell to another. Only a part that snaps has these.
    pub lanes: Vec<[Point; 2]>,
    /// Where the cells have snapped to. `clip` then has the turn and the phase of that.
    pub snapped: Option<Snapped>,
    /// What the board would become with the cells put down, if a look ahead was asked for.
    pub future: Option<Forecast>,
}

/// How many generations a look ahead reached before time ran out, and the board's picture then.
pub type Forecast = (Generation, Arc<Picture>);

/// What a clip's shape depends on: the user's choices, the rule, and for a selection the board.
type Shaped = (Shaping, (String, Option<RuleText>), Option<Revision>);

#[derive(Default)]
pub(crate) struct Trial {
    /// What the user is placing, and how many generations to look ahead.
    pub(crate) wanted: Option<(Placing, u32)>,
    shaped: Option<(Shaped, Option<Floating>)>,
    foreseen: Option<(Question, Floating)>,
    snapper: Snapper,
}

#[derive(PartialEq)]
struct Question {
    wanted: (Placing, u32),
    board: Option<Revision>,
    view: (Rect, u32),
}

impl Trial {
    /// What to show of the floating cells. A forecast covers the area of the board's `picture`.
    pub(crate) fn floating(
        &mut self,
        picture: &Picture,
        board: &Board,
        player: &Player,
        context: &mut Context,
    ) -> Option<Floating> {
        let Some(wanted) = self.wanted.clone() else {
            *self = Self::default();
            return None;
        };
        let (placing, rule) =
            (&wanted.0, (board.automaton.info().rule.clone(), board.automaton.rule_file()));
        let shaping = (placing.shaping.clone(), rule, placing.lifted_from().and(board.revision));
        if self.shaped.as_ref().is_none_or(|it| it.0 != shaping) {
            let shaped = Target { board, context }.shaped(&shaping.0);
            self.shaped =
                Some((shaping, shaped.map_err(|it| context.reports.push(it.into())).ok()));
        }
        let floating = self.shaped.as_ref()?.1.clone()?;
        let question =
            Question { wanted, board: board.revision, view: (picture.area(), picture.shrink()) };
        if self.foreseen.as_ref().is_none_or(|it| it.0 != question) {
            let snapped = self.snapped(&question.wanted.0, Target { board, context }, player);
            let target = Target { board, context };
            let (placing, clip) = match &snapped {
                Some(Snapped { placing, .. }) => {
                    (placing, target.shaped(&placing.shaping).ok()?.clip)
                }
                None => (&question.wanted.0, floating.clip.clone()),
            };
            let future = target.foresee(placing, &question, &clip, patience(player));
            let lanes = if floating.is_a_part && question.wanted.0.snaps {
                self.snapper.lanes()
            } else {
                Vec::new()
            };
            self.foreseen = Some((question, Floating { clip, lanes, snapped, future, ..floating }));
        }
        Some(self.foreseen.as_ref()?.1.clone())
    }

    /// Whether a part floats over a board whose signals have not all been seen yet.
    pub(crate) fn is_hasty(&self) -> bool {
        self.snapper.was_hasty
    }

    /// Has the next frame look further for signals, if there is need. Returns whether there is.
    pub(crate) fn look_on(&mut self) -> bool {
        let is_hasty = self.is_hasty();
        if is_hasty {
            self.snapper.forget_the_answer();
            self.foreseen = None;
        }
        is_hasty
    }

    pub(super) fn snapped(
        &mut self,
        placing: &Placing,
        target: Target<'_>,
        player: &Player,
    ) -> Option<Snapped> {
        self.snapper.snap(placing, target, patience(player))
    }
}

/// A look into the future holds up the pointer and any run, so its time is limited.
fn patience(player: &Player) -> Duration {
    Duration::from_millis(if player.activity == Activity::Paused { 150 } else { 30 })
}

/// Returns the changes, and the box that the cells then lie in.
pub(super) fn put_down(
    placing: &Placing,
    board: &Board,
    context: &mut Context,
) -> Result<(Vec<Change>, Rect), Error> {
    let (target, extent) = (Target { board, context }, board.automaton.info().extent);
    let clip = target.shaped(&placing.shaping)?.clip;
    let (changes, place) = target.changes_of(placing, &clip)?;
    let lacks_states = match &placing.shaping.source {
        Taken::Clip(given) => {
            target.under_this_rule(given)?.cells.population() < given.cells.population()
        }
        Taken::Board(_) => false,
    };
    if !placing.fits(&clip, board.automaton.info(), board.automaton.generation()) {
        let cause =
            "these cells do not all fit on the board there: move them, or choose a larger board";
        return Err(Error::Invalid(cause.into()));
    } else if lacks_states {
        context
            .reports
            .push(Report::Note("Cells in states that this rule lacks were left out.".into()));
    }
    Ok((changes, clip.covering(place).intersection(extent.rect())))
}

impl Target<'_> {
    fn changes_of(&self, placing: &Placing, clip: &Clip) -> Result<(Vec<Change>, Rect), Error> {
        let automaton = &self.board.automaton;
        let place = placing.place_of(clip, automaton.info(), automaton.generation());
        let room =
            (!placing.clears.is_empty()).then(|| Change::Paint(placing.clears.clone(), 0, None));
        let changes = self.overlay(clip, place, placing.mode, placing.lifted_from())?;
        Ok((room.into_iter().chain(changes).collect(), place))
    }

    fn foresee(
        &self,
        placing: &Placing,
        Question { wanted: (_, ahead), view, .. }: &Question,
        clip: &Clip,
        patience: Duration,
    ) -> Option<Forecast> {
        let now = Some(&self.board.automaton)
            .filter(|it| *ahead > 0 && it.info().capabilities.is_decided_by_states())?;
        if clip.cells.population() > MOST_FORESEEN_CELLS {
            return Some((0, Picture::new(now.info(), Rect::default(), 0).into()));
        }
        let mut copy = now.snapshot().resume().ok()?;
        self.changes_of(placing, clip)
            .ok()?
            .0
            .iter()
            .try_for_each(|it| it.apply(&mut copy))
            .ok()?;
        let end = Instant::now() + patience;
        copy.advance((*ahead).into(), Stop::when(&|| Instant::now() > end)).ok()?;
        let mut picture = Picture::new(copy.info(), view.0, view.1);
        copy.draw(&mut picture);
        Some((copy.generation() - now.generation(), picture.into()))
    }

    pub(super) fn shaped(
        &self,
        Shaping { source, turns, steps }: &Shaping,
    ) -> Result<Floating, Error> {
        let automaton = &*self.board.automaton;
        let clip = match source {
            Taken::Clip(clip) => self.under_this_rule(clip)?,
            Taken::Board(area) => Clip::lift(automaton, *area)?,
        };
        let clip =
            turns.iter().try_fold(clip, |clip, &way| clip.turned(way, automaton.info().lattice))?;
        let stepped = (*steps != 0).then(|| self.stepped(&clip, *steps)).transpose()?;
        let has_no_past = matches!(stepped, Some(None));
        let clip = stepped.flatten().unwrap_or(clip);
        let is_a_part = part_in(&clip, automaton.info()).is_some();
        Ok(Floating {
            clip: clip.into(),
            has_no_past,
            is_a_part,
            lanes: Vec::new(),
            snapped: None,
            future: None,
        })
    }

    /// The clip after `steps` steps alone. Stepping back gives `None` unless the clip is periodic.
    fn stepped(&self, clip: &Clip, steps: i64) -> Result<Option<Clip>, Error> {
        let cells = clip.cells.moved(clip.phase.x.into(), clip.phase.y.into())?;
        let board = &self.board.automaton;
        // With B0, cells mean one thing at even generations and another at odd ones.
        let has_two_meanings = board.info().alternates && board.info().lattice != Lattice::Blocks;
        let (start, steps) = match has_two_meanings {
            true => (board.generation() % 2, steps.saturating_mul(2)),
            false => (0, steps),
        };
        let pattern = Pattern {
            extent: Extent::Plane,
            generation: start,
            ..Pattern::of(&*self.board.automaton, cells)
        };
        let can_step = |it: &dyn CellularAutomaton| {
            it.info().extent == Extent::Plane && it.info().capabilities.is_decided_by_states()
        };
        let mut alone =
            self.reopened(&pattern).ok().filter(|it| can_step(&**it)).ok_or_else(|| {
                Error::Invalid(
                    "this automaton's cells cannot be stepped apart from their board".into(),
                )
            })?;
        let end = Instant::now() + Duration::from_secs(2);
        let is_late = || Instant::now() > end;
        let (mut forwards, mut shift) =
            (steps, [clip.phase.x, clip.phase.y].map(|it| -i128::from(it)));
        if steps < 0 {
            let cycle = CycleSearch::new(&*alone)?.run(
                &mut *alone.snapshot().resume()?,
                LONGEST_PERIOD,
                Stop::when(&is_late),
            )?;
            let Some(cycle) = cycle else { return Ok(None) };
            let (rounds, by) =
                (i128::from(steps.div_euclid(cycle.period.into())), cycle.displacement);
            forwards = steps.rem_euclid(cycle.period.into());
            shift = [shift[0] + rounds * i128::from(by.x), shift[1] + rounds * i128::from(by.y)];
        }
        alone.advance(forwards as Generation, Stop::when(&is_late))?;
        if alone.generation() - start < forwards as Generation {
            return Err(Error::Limit(
                "stepping these cells alone takes too long: run them in a tab of their own".into(),
            ));
        }
        let cells = alone.to_pattern()?.cells.moved(shift[0], shift[1])?;
        Ok(Some(Clip {
            cells,
            phase: Lattice::phase(clip.phase, forwards as Generation),
            ..clip.clone()
        }))
    }
}

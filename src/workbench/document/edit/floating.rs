//! A paste or a moved selection before it is put down: how it looks, and what would come of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Clip, Mode};
use crate::automaton::{CellularAutomaton, Info, Pattern, Picture, Value};
use crate::base::{Error, Extent, Generation, Lattice, Orientation, Point, Rect, Stop};
use crate::study::identify::{CycleSearch, LONGEST_PERIOD};
use crate::workbench::document::Document;
use crate::workbench::past::Change;
use crate::workbench::session::Revision;
use crate::workbench::{Activity, Report};

/// Putting down more, at each move of the pointer, would alone take all the time that there is.
const MOST_FORESEEN_CELLS: u128 = 1 << 17;

/// All that the user has chosen for it. The board does not change until it is put down.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placing {
    pub(crate) shaping: Shaping,
    pub(crate) middle: Point,
    pub(crate) mode: Mode,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shaping {
    pub(crate) source: Source,
    pub(crate) turns: Vec<Orientation>,
    /// Taken alone, after the turns. Only what is periodic goes back.
    pub(crate) steps: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Clip(Arc<Clip>),
    /// It is emptied when they are put down.
    Board(Rect),
}

impl Placing {
    /// Where it was.
    pub(crate) fn of(source: Source) -> Self {
        let Rect { left, top, width, height } = match &source {
            Source::Clip(clip) => Rect::new(clip.origin.x, clip.origin.y, clip.width, clip.height),
            Source::Board(area) => *area,
        };
        let middle = Point::new(
            left.saturating_add_unsigned(width / 2),
            top.saturating_add_unsigned(height / 2),
        );
        Self { shaping: Shaping { source, turns: Vec::new(), steps: 0 }, middle, mode: Mode::Or }
    }

    pub(crate) fn lifted_from(&self) -> Option<Rect> {
        match self.shaping.source {
            Source::Board(area) => Some(area),
            Source::Clip(_) => None,
        }
    }

    /// As nearly around its middle as the lattice allows. A selection stays on the board.
    pub(crate) fn place_of(&self, clip: &Clip, info: &Info, generation: Generation) -> Rect {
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
}

/// What the window shows of it.
#[derive(Clone, Debug)]
pub(crate) struct Floating {
    pub(crate) clip: Arc<Clip>,
    /// Whether it was asked to go back, and cannot.
    pub(crate) has_no_past: bool,
    pub(crate) future: Option<Forecast>,
}

/// The board with it, so many generations on. That is fewer than asked for where time ran out.
type Forecast = (Generation, Arc<Picture>);

/// What a clip's shape depends on: the user's choices, the rule, and for a selection the board.
type Shaped = (Shaping, String, Option<Revision>);

#[derive(Default)]
pub(in crate::workbench::document) struct Trial {
    /// With the generations to look ahead.
    pub(in crate::workbench::document) wanted: Option<(Placing, u32)>,
    shaped: Option<(Shaped, Option<Floating>)>,
    foreseen: Option<(Question, Option<Forecast>)>,
}

#[derive(PartialEq)]
struct Question {
    wanted: (Placing, u32),
    board: Option<Revision>,
    view: (Rect, u32),
}

impl Document {
    pub(super) fn put_down(&mut self, placing: &Placing, name: &'static str) -> Result<(), Error> {
        let clip = self.shaped(&placing.shaping)?.clip;
        let (changes, place) = self.changes_of(placing, &clip)?;
        self.change_undoably(name, changes)?;
        if let Source::Clip(given) = &placing.shaping.source
            && self.under_this_rule(given)?.cells.population() < given.cells.population()
        {
            self.reports
                .push(Report::Note("Cells in states that this rule lacks were left out.".into()));
        }
        let selection =
            clip.covering(place).intersection(self.board.automaton.info().extent.rect());
        self.board.about.selection = Some(selection).filter(|it| !it.is_empty());
        Ok(())
    }

    fn changes_of(&self, placing: &Placing, clip: &Clip) -> Result<(Vec<Change>, Rect), Error> {
        let place =
            placing.place_of(clip, self.board.automaton.info(), self.board.automaton.generation());
        Ok((self.overlay(clip, place, placing.mode, placing.lifted_from())?, place))
    }

    /// `picture` is the board's, which that of the future will cover.
    pub(in crate::workbench::document) fn floating(
        &mut self,
        picture: &Picture,
    ) -> Option<Floating> {
        let Some(wanted) = self.trial.wanted.clone() else {
            self.trial = Trial::default();
            return None;
        };
        let (placing, board) = (&wanted.0, self.board.revision);
        let shaping = (
            placing.shaping.clone(),
            self.board.automaton.info().rule.clone(),
            placing.lifted_from().and(board),
        );
        if self.trial.shaped.as_ref().is_none_or(|it| it.0 != shaping) {
            let shaped = self
                .shaped(&shaping.0)
                .map_err(|error| self.reports.push(Report::Error(error.to_string())));
            self.trial.shaped = Some((shaping, shaped.ok()));
        }
        let floating = self.trial.shaped.as_ref()?.1.clone()?;
        let question = Question { wanted, board, view: (picture.area(), picture.shrink()) };
        if self.trial.foreseen.as_ref().is_none_or(|it| it.0 != question) {
            let future = self.foresee(&question, &floating.clip);
            self.trial.foreseen = Some((question, future));
        }
        Some(Floating { future: self.trial.foreseen.as_ref()?.1.clone(), ..floating })
    }

    fn foresee(
        &self,
        Question { wanted: (placing, ahead), view, .. }: &Question,
        clip: &Clip,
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
        // The pointer waits for it, and so does a run.
        let end = Instant::now()
            + Duration::from_millis(if self.playback.activity == Activity::Paused {
                150
            } else {
                30
            });
        copy.advance((*ahead).into(), Stop::when(&|| Instant::now() > end)).ok()?;
        let mut picture = Picture::new(copy.info(), view.0, view.1);
        copy.draw(&mut picture);
        Some((copy.generation() - now.generation(), picture.into()))
    }

    fn shaped(&self, Shaping { source, turns, steps }: &Shaping) -> Result<Floating, Error> {
        let automaton = &*self.board.automaton;
        let clip = match source {
            Source::Clip(clip) => self.under_this_rule(clip)?,
            Source::Board(area) => Clip::lift(automaton, *area)?,
        };
        let clip =
            turns.iter().try_fold(clip, |clip, &way| clip.turned(way, automaton.info().lattice))?;
        let stepped = (*steps != 0).then(|| self.stepped(&clip, *steps)).transpose()?;
        let has_no_past = matches!(stepped, Some(None));
        Ok(Floating { clip: stepped.flatten().unwrap_or(clip).into(), has_no_past, future: None })
    }

    /// Its states change as on a change of rule. Between automata, those that this one lacks become empty.
    fn under_this_rule(&self, clip: &Clip) -> Result<Clip, Error> {
        let (info, text) = (self.board.automaton.info(), self.board.automaton.rule_file());
        let changed = || {
            let mut own = self.reopened(&clip.pattern_at(Point::default()).ok()?).ok()?;
            own.set_value(
                "rule",
                &text.map_or_else(|| Value::Rule(info.rule.clone()), Value::RuleFile),
            )
            .ok()?;
            Some(own.to_pattern().ok()?.cells)
        };
        let is_of_another =
            clip.cells.highest_state() > 1 && clip.rule.as_ref().is_some_and(|it| *it != info.rule);
        let cells = is_of_another.then(changed).flatten().unwrap_or_else(|| clip.cells.clone());
        Ok(Clip {
            cells: cells.with_states(|it| if info.check_state(it).is_ok() { it } else { 0 })?,
            ..clip.clone()
        })
    }

    /// There is none that far back unless it is periodic.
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

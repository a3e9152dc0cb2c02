//! A hunt that runs as a job, and whose partial result can be read while it does.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use casimulator_core::base::{Point, Rect};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::hunt::{Description, Goal, Hunt, Partial, Subject};
use casimulator_core::interface::Pattern;

use crate::job::Task;
use crate::meter::SharedSnapshot;
use crate::{JobKind, Report};

/// What to look for. A box is a selection, and `None` stands for the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quest {
    /// A still life, an oscillator or a spaceship.
    Periodic(Description),
    /// A parent of the cells in a box, which reaches at most so many cells further.
    Parent(Option<Rect>, u32),
    /// Catalysts for what the cells in a box do within so many generations.
    Catalysts(Option<Rect>, u32),
}

/// A hunt and how far it has got. Clones share that.
#[derive(Clone)]
pub struct HuntRun {
    /// What is looked for.
    pub quest: Quest,
    fixed: Vec<(Point, bool)>,
    known: Vec<Pattern>,
    state: Arc<Mutex<HuntState>>,
}

/// How far a hunt has got.
#[derive(Clone, Debug, Default)]
pub struct HuntState {
    /// What the solver is trying.
    pub partial: Partial,
    /// What has been found, once the hunt has ended.
    pub finds: Vec<Pattern>,
    /// The sentence which says that there is none, after a complete search.
    pub verdict: Option<String>,
}

impl HuntRun {
    /// A hunt that respects the `fixed` cells and passes over the `known` finds.
    pub fn new(quest: Quest, fixed: Vec<(Point, bool)>, known: Vec<Pattern>) -> Self {
        Self { quest, fixed, known, state: Arc::default() }
    }

    /// A copy of how far the hunt has got.
    pub fn state(&self) -> HuntState {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, HuntState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn task(self, board: SharedSnapshot, setup: Setup) -> Task {
        Task::in_slices(JobKind::Hunt, async move |progress| {
            let board = board.resume()?;
            let subject = |area: Option<Rect>| {
                let cells = board.tree_in(area.unwrap_or(board.area()));
                cells.map(|cells| Subject { cells, generation: board.generation() })
            };
            let goal = match self.quest {
                Quest::Periodic(description) => Goal::Periodic(description),
                Quest::Parent(area, margin) => Goal::Parent(subject(area)?, margin),
                Quest::Catalysts(area, generations) => Goal::Catalysts(subject(area)?, generations),
            };
            let mut hunt = Hunt::new(&board.info().rule, goal, &setup)?;
            drop(board);
            (hunt.fixed, hunt.known) = (self.fixed.clone(), self.known.clone());
            let finds =
                hunt.run_in_slices(&|partial| self.lock().partial = partial, progress).await?;
            let verdict = finds.is_empty().then(|| hunt.verdict_of_none());
            *self.lock() = HuntState { partial: Partial::default(), finds, verdict };
            Ok(Report::Hunted(self).into())
        })
    }
}

impl PartialEq for HuntRun {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.state, &other.state)
    }
}

impl fmt::Debug for HuntRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("HuntRun").field(&self.quest).finish()
    }
}

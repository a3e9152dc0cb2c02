//! The limits on work that cannot be told from a model's text, such as a look into a crowd.

use std::cell::Cell;

use super::crowd::MOST_SHARING;
use super::neighbours::LONGEST_RANGE;
use crate::base::Error;

/// In the units of [`Expr::cost`](super::expression::Expr::cost).
const MOST_IN_A_TURN: u64 = 1 << 25;
const MOST_IN_A_STEP: u64 = 1 << 34;
pub(super) const MOST_ROUNDS: u32 = 10_000;

/// A limit that a step has run into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Overrun {
    Creatures,
    Range(f32),
    Turn,
    Step,
    /// The `until it settles` in this line has had all its rounds.
    Rounds(usize),
}

/// The work of one step so far.
#[derive(Default)]
pub(super) struct Effort {
    spent: Cell<u64>,
    /// What had been spent when the present turn began.
    before_the_turn: Cell<u64>,
    overrun: Cell<Option<Overrun>>,
    /// Whether the step has a limit. One whose text bounds its work needs none.
    is_limited: bool,
}

impl Effort {
    pub(super) fn new(is_limited: bool) -> Self {
        Self { is_limited, ..Self::default() }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    #[inline(always)]
    pub(super) fn begin_a_turn(&self) {
        self.before_the_turn.set(self.spent.get());
    }

    /// Counts work that is about to be done in a turn. Returns whether it may be, which after any
    /// overrun it may not.
    #[inline(always)]
    pub(super) fn allows(&self, operations: usize) -> bool {
        self.spent.update(|it| it + operations as u64);
        let is_allowed = self.spent.get() - self.before_the_turn.get() <= MOST_IN_A_TURN;
        if !is_allowed {
            self.fail(Overrun::Turn);
        }
        self.overrun.get().is_none()
    }

    /// Counts work that is no part of a turn.
    pub(super) fn add(&self, operations: usize) {
        self.spent.update(|it| it + operations as u64);
    }

    pub(super) fn fail(&self, overrun: Overrun) {
        self.overrun.update(|first| first.or(Some(overrun)));
    }

    pub(super) fn check(&self) -> Result<(), Overrun> {
        let overrun = self
            .overrun
            .get()
            .or((self.is_limited && self.spent() > MOST_IN_A_STEP).then_some(Overrun::Step));
        overrun.map_or(Ok(()), Err)
    }
}

impl Overrun {
    pub(super) fn error(self) -> Error {
        let cause = match self {
            Self::Creatures => format!(
                "there would be too many creatures: the limit is {} million that share cells",
                MOST_SHARING / 1_000_000
            ),
            Self::Range(range) => {
                format!("a range has come to {range}, and the limit is {LONGEST_RANGE}")
            }
            Self::Turn => {
                "one turn would be too much work: it looks at too many others, or goes too far, for the limit of 2^25 operations".into()
            }
            Self::Step => "it would be too much work: the limit is 2^34 operations".into(),
            Self::Rounds(line) => format!(
                "the lines under \"until it settles\" in line {line} still change the board after {MOST_ROUNDS} rounds, which is the limit"
            ),
        };
        Error::Limit(format!("the next step cannot be taken, because {cause}"))
    }
}

//! What a creature can do in its turn, once the text has been read.

use super::expression::{Expr, Search, Slot};
use super::neighbours::Offset;
use super::program::{Creature, Site, Target};

/// What a creature does in its turn.
#[derive(Clone)]
pub(super) enum Action {
    If {
        test: Test,
        then: Vec<Action>,
        otherwise: Vec<Action>,
    },
    /// Does `then` with what has been picked, or `otherwise` if there is nothing to pick.
    With {
        choice: Choice,
        then: Vec<Action>,
        otherwise: Vec<Action>,
    },
    Move(Move),
    Set(Party, Target, Expr),
    /// Gives a value to a `let` or to a total.
    Store(Slot, Expr),
    /// Faces this heading. The site settles a tie between two directions.
    Head(Site, Expr),
    /// Turns clockwise by so many of the creature's directions.
    Turn(u8),
    TurnAtRandom(Site),
    Face(Offset),
    Leave {
        kind: Creature,
        with: Vec<(usize, Expr)>,
        site: Site,
    },
    Become(Party, Creature),
    Die(Party),
}

/// Whom an action is done to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Party {
    Me,
    /// What the innermost `with` has picked.
    It,
}

/// Picks the member of a search that has the highest value. A tie is broken at random.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) search: Search,
    pub(super) site: Site,
}

impl Choice {
    fn cost(&self) -> usize {
        8 + self.search.known_cost()
    }
}

/// A creature's condition. Unlike an [`Expr`], it can try a move.
#[derive(Clone)]
pub(super) enum Test {
    Holds(Expr),
    Succeeds(Move),
    Not(Box<Test>),
    Both(Box<[Test; 2]>),
    Either(Box<[Test; 2]>),
}

#[derive(Clone)]
pub(super) enum Move {
    /// Steps to a free neighbour that meets the condition, if one is given.
    Wander(Site, Option<Expr>),
    Eat(Site, Creature),
    /// Removes a creature of its own cell.
    EatHere(Choice),
    Forward(Expr),
    Climb(Site, Expr),
    /// Steps towards what is picked, or away from it.
    Chase {
        choice: Choice,
        is_fleeing: bool,
    },
    /// Goes to any cell that has room.
    Jump(Site),
    /// Goes to what is picked. If it must be better, its value must beat that of the creature's cell.
    JumpTo {
        choice: Choice,
        must_be_better: bool,
    },
    /// Goes to this column and row.
    JumpToPlace([Expr; 2]),
}

impl Move {
    /// How many cells a jump tries before it gives up.
    pub(super) const JUMP_TRIES: u32 = 100;

    fn cost(&self) -> usize {
        match self {
            Self::Wander(_, Some(expr)) | Self::Climb(_, expr) => 8 * (1 + expr.cost()),
            Self::Chase { choice, .. } | Self::JumpTo { choice, .. } | Self::EatHere(choice) => {
                7 + choice.cost()
            }
            Self::Forward(distance) => 7 + distance.cost(),
            Self::JumpToPlace([x, y]) => 8 + x.cost() + y.cost(),
            Self::Jump(_) => Self::JUMP_TRIES as usize,
            _ => 8,
        }
    }
}

impl Test {
    fn cost(&self) -> usize {
        match self {
            Self::Holds(condition) => condition.cost(),
            Self::Succeeds(attempt) => attempt.cost(),
            Self::Not(test) => 1 + test.cost(),
            Self::Both(tests) | Self::Either(tests) => tests.iter().map(Self::cost).sum(),
        }
    }
}

impl Action {
    /// The work in the units of [`Expr::cost`], if every line were to apply.
    pub(super) fn cost(&self) -> usize {
        match self {
            Self::If { test, then, otherwise } => {
                test.cost() + then.iter().chain(otherwise).map(Self::cost).sum::<usize>()
            }
            Self::Move(attempt) => attempt.cost(),
            Self::With { choice, then, otherwise } => {
                choice.cost() + then.iter().chain(otherwise).map(Self::cost).sum::<usize>()
            }
            Self::Set(.., value) | Self::Store(_, value) | Self::Head(_, value) => 1 + value.cost(),
            Self::Leave { with, .. } => 8 + with.iter().map(|it| it.1.cost()).sum::<usize>(),
            _ => 1,
        }
    }
}

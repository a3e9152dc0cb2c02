//! A model once its text has been read: names have become indices, and nothing is left to check.

use std::ops::RangeInclusive;

use super::expression::{Expr, Slot};
use super::neighbours::{Neighbours, Offset};
use super::operator::Reduction;
use crate::base::{Colour, Edges, Size, State};
use crate::interface::{Amount, Figure};

pub(super) struct Program {
    /// The size of the board that the model opens on.
    pub(super) size: Size,
    pub(super) edges: Edges,
    pub(super) speed: u32,
    pub(super) neighbours: Neighbours,
    pub(super) is_in_random_order: bool,
    /// The named states. A model that names none has one all the same, which is not listed.
    pub(super) states: Vec<Species>,
    /// The kinds of creature, in the order of their turns.
    pub(super) creatures: Vec<Species>,
    pub(super) numbers: Vec<Number>,
    /// The names of the numbers that creatures carry. Several kinds can share one.
    pub(super) carried: Vec<String>,
    pub(super) sliders: Vec<Slider>,
    pub(super) presets: Vec<Preset>,
    pub(super) measures: Vec<Measure>,
    pub(super) totals: Vec<Total>,
    pub(super) slots: usize,
    /// The ground's lines. For each target, the first that applies wins.
    pub(super) rules: Vec<Rule>,
    pub(super) steps_use_measures: bool,
    /// The `start` lines. Every one that applies takes effect, in order.
    pub(super) starts: Vec<Start>,
    /// The first line that keeps the model off Life's engines, wherever its sliders stand.
    pub(super) obstacle: Option<Obstacle>,
}

/// A line that Life's engines cannot run.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) line: usize,
    /// What the line does that they cannot, as the end of a sentence: "uses chance".
    pub(super) does: &'static str,
}

pub(super) struct Start {
    pub(super) rule: Rule,
    /// Whether the line is indented under a creature, and so is for a random start only.
    pub(super) is_under_a_creature: bool,
}

/// A state of the ground, or a kind of creature.
pub(super) struct Species {
    pub(super) name: String,
    pub(super) colour: Colour,
    pub(super) share: Option<Amount>,
    pub(super) is_solid: bool,
    pub(super) figure: Option<Figure>,
    /// The numbers that a creature carries, and their first values.
    pub(super) has: Vec<(usize, Expr)>,
    pub(super) turn: Vec<Action>,
}

/// A number that every cell of the ground holds.
pub(super) struct Number {
    pub(super) name: String,
    pub(super) first_value: Expr,
    pub(super) shown: Option<Shading>,
}

pub(super) struct Shading {
    pub(super) from: f32,
    pub(super) to: f32,
    /// The colours, at even steps from `from` to `to`. A single colour fades into the ground.
    pub(super) colours: Vec<Colour>,
}

pub(super) struct Slider {
    pub(super) name: String,
    pub(super) about: String,
    pub(super) slot: Slot,
    pub(super) default: f64,
    pub(super) range: RangeInclusive<f64>,
    pub(super) is_whole: bool,
    pub(super) is_percent: bool,
}

pub(super) struct Preset {
    pub(super) name: String,
    /// Sliders, by index, and their values.
    pub(super) values: Vec<(usize, f64)>,
}

impl Preset {
    /// The name for slider values that match no preset.
    pub(super) const CUSTOM: &str = "custom";
}

pub(super) struct Measure {
    pub(super) name: String,
    pub(super) colour: Colour,
    pub(super) slot: Slot,
    pub(super) value: Expr,
}

/// A sum, or an extreme, over the whole board.
pub(super) struct Total {
    pub(super) slot: Slot,
    pub(super) reduction: Reduction,
    pub(super) of: Expr,
}

pub(super) struct Rule {
    pub(super) line: usize,
    pub(super) target: Target,
    pub(super) condition: Expr,
    pub(super) value: Expr,
}

/// What a cell holds, and a line can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Target {
    Ground,
    Number(usize),
    /// The [`Creature`] that stands there.
    Creature,
    Carried(usize),
}

/// A kind of creature, counted from 1. 0 is none.
pub(super) type Creature = u8;

/// Tells one use of chance in a text from the others, so that each has numbers of its own.
pub(super) type Site = u32;

/// What a creature does in its turn.
pub(super) enum Action {
    If {
        test: Test,
        then: Vec<Action>,
        otherwise: Vec<Action>,
    },
    Move(Move),
    Set(Target, Expr),
    /// Turns clockwise by so many of the creature's directions.
    Turn(u8),
    TurnAtRandom(Site),
    Face(Offset),
    Leave {
        kind: Creature,
        with: Vec<(usize, Expr)>,
        site: Site,
    },
    Become(Creature),
    Die,
}

/// A creature's condition. Unlike an [`Expr`], it can try a move.
pub(super) enum Test {
    Holds(Expr),
    Succeeds(Move),
    Not(Box<Test>),
    Both(Box<[Test; 2]>),
    Either(Box<[Test; 2]>),
}

pub(super) enum Move {
    /// Steps to a free neighbour that meets the condition, if one is given.
    Wander(Site, Option<Expr>),
    Eat(Site, Creature),
    Forward,
    Climb(Site, Expr),
    /// Steps towards the nearest cell in sight for which `wanted` holds, or away from it.
    Chase {
        site: Site,
        wanted: Expr,
        sight: Neighbours,
        is_fleeing: bool,
    },
    Jump(Site),
}

impl Move {
    /// How many cells a jump tries before it gives up.
    pub(super) const JUMP_TRIES: u32 = 100;

    fn cost(&self) -> usize {
        match self {
            Self::Wander(_, Some(expr)) | Self::Climb(_, expr) => 8 * (1 + expr.cost()),
            Self::Chase { wanted, sight, .. } => 16 + sight.offsets().len() * (1 + wanted.cost()),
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
            Self::Set(_, value) => 1 + value.cost(),
            Self::Leave { with, .. } => 8 + with.iter().map(|it| it.1.cost()).sum::<usize>(),
            _ => 1,
        }
    }
}

impl Rule {
    pub(super) fn cost(&self) -> usize {
        self.condition.cost() + self.value.cost()
    }
}

impl Program {
    /// How many states the ground has. The creatures' states follow them.
    pub(super) fn ground_states(&self) -> State {
        self.states.len().max(1) as State
    }

    pub(super) fn creature(&self, kind: Creature) -> &Species {
        &self.creatures[usize::from(kind) - 1]
    }

    pub(super) fn state_of(&self, kind: Creature) -> State {
        self.ground_states() + kind - 1
    }

    pub(super) fn kind_of(&self, state: State) -> Option<Creature> {
        state.checked_sub(self.ground_states()).map(|nth| nth + 1)
    }

    /// The named states and the creatures, each with its state on the canvas and in a file.
    pub(super) fn species(&self) -> impl Iterator<Item = (State, &Species)> {
        (0..).zip(&self.states).chain((self.ground_states()..).zip(&self.creatures))
    }

    /// A state's start share as the text gives it.
    pub(super) fn share_of(&self, state: State) -> Option<Amount> {
        self.species().find(|it| it.0 == state)?.1.share
    }

    /// Whether any of the ground's lines contains a wanted expression.
    pub(super) fn rules_have(&self, is_wanted: impl Fn(&Expr) -> bool) -> bool {
        let mut parts = self.rules.iter().flat_map(|rule| [&rule.condition, &rule.value]);
        parts.any(|expr| expr.has(&is_wanted))
    }

    pub(super) fn uses_chance(&self) -> bool {
        self.is_in_random_order || !self.creatures.is_empty() || self.rules_have(Expr::is_random)
    }

    /// Whether a board that is given its cells gets other numbers with each seed.
    pub(super) fn numbers_start_by_chance(&self) -> bool {
        let lines = self.number_starts().flat_map(|rule| [&rule.condition, &rule.value]);
        let mut values = self.numbers.iter().map(|it| &it.first_value).chain(lines);
        values.any(|expr| expr.has(&Expr::is_random))
    }

    /// The `start` lines that also apply to given cells: those for numbers, and under no creature.
    pub(super) fn number_starts(&self) -> impl Iterator<Item = &Rule> {
        let rules = self.starts.iter().filter(|it| !it.is_under_a_creature).map(|it| &it.rule);
        rules.filter(|it| matches!(it.target, Target::Number(_) | Target::Carried(_)))
    }

    /// Whether the same neighbourhood can change differently in another place or at another time.
    pub(super) fn depends_on_place_or_time(&self) -> bool {
        self.rules_have(|expr| self.is_of_place_or_time(expr))
    }

    pub(super) fn is_of_place_or_time(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Global(slot) => self.sliders.iter().all(|slider| slider.slot != *slot),
            other => matches!(other, Expr::X | Expr::Y),
        }
    }
}

//! A model once its text has been read: names have become indices, and nothing is left to check.

use std::ops::RangeInclusive;

use super::action::Action;
use super::expression::{Expr, Slot};
use super::neighbours::{Neighbours, Offset};
use super::statistic::Statistic;
use crate::base::{Colour, Edges, Size, State};
use crate::interface::{Amount, Figure};

pub(super) struct Program {
    /// The size of the board that the model opens on.
    pub(super) size: Size,
    pub(super) edges: Edges,
    pub(super) speed: u32,
    pub(super) neighbours: Neighbours,
    pub(super) is_in_random_order: bool,
    /// Whether all kinds of creature have their turns in one random order.
    pub(super) are_turns_mixed: bool,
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
    /// The condition of the `stop` lines.
    pub(super) end: Option<Formula>,
    /// The numbers that `histogram` lines name.
    pub(super) histograms: Vec<String>,
    pub(super) slots: usize,
    pub(super) kernels: Vec<KernelShape>,
    pub(super) weighings: Vec<Weighing>,
    pub(super) drawings: Vec<Drawing>,
    /// The parts of a step, of which there is at least one.
    pub(super) phases: Vec<Phase>,
    /// The ground's lines, phase by phase. For each target, the first that applies wins.
    pub(super) rules: Vec<Rule>,
    /// The measures that a step uses.
    pub(super) measures_in_steps: Measures,
    /// Whether a step has work or births that the text does not bound, so that it may meet a limit.
    pub(super) is_open_ended: bool,
    /// Whether a creature picks among those of the whole board.
    pub(super) looks_anywhere: bool,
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
    /// How many to put where the condition holds, if not one in every such cell.
    pub(super) count: Option<Expr>,
}

/// A part of a step: the ground and the totals change, and then creatures have their turns.
#[derive(Default)]
pub(super) struct Phase {
    /// The index of the phase's first line among the program's rules.
    pub(super) first_rule: usize,
    /// The lines that change totals, each with the total's index. The first that applies wins.
    pub(super) changes: Vec<(usize, [Formula; 2])>,
    /// The line of the `until it settles` that repeats the changes, if there is one.
    pub(super) repeats: Option<usize>,
    pub(super) kinds: Kinds,
}

/// The weights that a `kernel` line gives to the cells around one, and to that cell itself.
pub(super) enum KernelShape {
    Formula { radius: Expr, is_square: bool, weight: Expr },
    Table(Vec<(Offset, f32)>),
}

impl KernelShape {
    pub(super) const LONGEST_RADIUS: f32 = 100.0;
}

/// A sum or a mean by a kernel, which is taken for all cells when a phase begins.
#[derive(PartialEq)]
pub(super) struct Weighing {
    pub(super) phase: usize,
    pub(super) kernel: usize,
    pub(super) is_a_mean: bool,
    pub(super) of: Expr,
}

impl Weighing {
    pub(super) fn cost(&self) -> usize {
        150 + self.of.cost()
    }
}

/// A small grey picture, row by row.
pub(super) struct Drawing {
    pub(super) width: usize,
    pub(super) values: Vec<f32>,
}

impl Drawing {
    pub(super) fn height(&self) -> usize {
        self.values.len() / self.width.max(1)
    }

    /// The value so far to the right of the middle and so far down, or 0 outside the drawing.
    pub(super) fn at(&self, across: f32, down: f32) -> f32 {
        let index = |by: f32, side: usize| {
            (side / 2).checked_add_signed(by as isize).filter(|&it| it < side)
        };
        index(across, self.width)
            .zip(index(down, self.height()))
            .map_or(0.0, |(x, y)| self.values[y * self.width + x])
    }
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
    /// The parts of a creature's turn. All of its kind finish one before any starts the next.
    pub(super) turn: Vec<Vec<Action>>,
    pub(super) gait: Gait,
    pub(super) colouring: Option<Scale>,
    pub(super) sizing: Option<Scale>,
}

/// How a kind of creature keeps to the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gait {
    OneToACell,
    SharesCells,
    /// It has a real position and heading, and shares cells too.
    MovesFreely,
}

/// A value that sets each creature's colour or size.
pub(super) struct Scale {
    pub(super) value: Expr,
    /// The values at the two ends, if those are not the lowest and the highest that there are.
    pub(super) ends: Option<[f32; 2]>,
    pub(super) colours: Vec<Colour>,
}

/// A number that every cell of the ground holds.
pub(super) struct Number {
    pub(super) name: String,
    pub(super) first_value: Expr,
    pub(super) shown: Option<Shading>,
    /// The state of the cells for which a loaded map has no data.
    pub(super) missing: Option<State>,
}

pub(super) struct Shading {
    pub(super) from: f32,
    pub(super) to: f32,
    /// The colours, at even steps from `from` to `to`. A single colour fades into the ground.
    pub(super) colours: Vec<Colour>,
    /// Whether the cells run into each other when they are magnified.
    pub(super) is_smooth: bool,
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
    pub(super) shares: Vec<(State, Amount)>,
    pub(super) size: Option<Size>,
}

impl Preset {
    /// The name for slider values that match no preset.
    pub(super) const CUSTOM: &str = "custom";
}

pub(super) struct Measure {
    pub(super) name: String,
    pub(super) colour: Colour,
    pub(super) slot: Slot,
    pub(super) formula: Formula,
}

/// A number that the whole board holds, and that rules can change.
pub(super) struct Total {
    pub(super) name: String,
    pub(super) slot: Slot,
    pub(super) first_value: Expr,
}

/// Some of the measures, as a bit for each.
pub(super) type Measures = u16;

/// A value of the whole board.
pub(super) struct Formula {
    /// What must be worked out first, each into its slot.
    pub(super) aggregates: Vec<Aggregate>,
    pub(super) uses: Measures,
    pub(super) value: Expr,
}

impl From<Expr> for Formula {
    fn from(value: Expr) -> Self {
        Self { aggregates: Vec::new(), uses: 0, value }
    }
}

/// What the values of all wanted cells or creatures come to.
pub(super) struct Aggregate {
    pub(super) slot: Slot,
    pub(super) summary: Summary,
    /// The kinds of creature to look at. With none, it looks at cells.
    pub(super) kinds: Kinds,
    pub(super) wanted: Expr,
    pub(super) of: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Summary {
    /// A plain reduction is of all cells, and is taken a row at a time.
    Of(Statistic),
    /// How many groups of neighbours there are that have the same value.
    Regions,
    /// The cells in the largest such group.
    LargestRegion,
}

#[derive(Clone)]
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

/// Some kinds of creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Kinds(u16);

impl Kinds {
    /// The limit on the kinds in a model.
    pub(super) const MOST: usize = 15;

    pub(super) fn just(kind: Creature) -> Self {
        Self(1 << (kind % 16))
    }

    #[inline(always)]
    pub(super) fn has(self, kind: Creature) -> bool {
        self.0 >> (kind % 16) & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub(super) fn within(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(super) fn meets(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Creature> + Clone {
        let without_the_first = |bits: &u16| Some(bits & bits.wrapping_sub(1));
        let rests = std::iter::successors(Some(self.0 & !1), without_the_first);
        rests.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as Creature)
    }
}

impl FromIterator<Creature> for Kinds {
    fn from_iter<T: IntoIterator<Item = Creature>>(kinds: T) -> Self {
        kinds.into_iter().map(Self::just).fold(Self::default(), Self::and)
    }
}

/// Tells one use of chance in a text from the others, so that each has numbers of its own.
pub(super) type Site = u32;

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

    pub(super) fn kinds(&self) -> Kinds {
        (1..=self.creatures.len() as Creature).collect()
    }

    pub(super) fn sharing(&self) -> Kinds {
        self.kinds().iter().filter(|&it| self.creature(it).gait >= Gait::SharesCells).collect()
    }

    pub(super) fn moving_freely(&self) -> Kinds {
        self.kinds().iter().filter(|&it| self.creature(it).gait == Gait::MovesFreely).collect()
    }

    /// The kinds that carry a number.
    pub(super) fn owners(&self, number: usize) -> Kinds {
        self.kinds()
            .iter()
            .filter(|&it| self.creature(it).has.iter().any(|it| it.0 == number))
            .collect()
    }

    /// The ground's lines of one phase.
    pub(super) fn rules_of(&self, phase: usize) -> &[Rule] {
        let end = self.phases.get(phase + 1).map_or(self.rules.len(), |next| next.first_rule);
        &self.rules[self.phases[phase].first_rule..end]
    }

    /// Every formula: the measures, the conditions and values that change totals, and the end.
    pub(super) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let changes = self.phases.iter().flat_map(|it| &it.changes).flat_map(|it| &it.1);
        self.measures.iter().map(|it| &it.formula).chain(changes).chain(&self.end)
    }

    pub(super) fn formulas_mut<'a>(
        measures: &'a mut [Measure],
        phases: &'a mut [Phase],
        end: &'a mut Option<Formula>,
    ) -> impl Iterator<Item = &'a mut Formula> {
        let changes = phases.iter_mut().flat_map(|it| &mut it.changes).flat_map(|it| &mut it.1);
        measures.iter_mut().map(|it| &mut it.formula).chain(changes).chain(end)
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
        let parts = self.rules.iter().flat_map(|rule| [&rule.condition, &rule.value]);
        parts.chain(self.weighings.iter().map(|it| &it.of)).any(|expr| expr.has(&is_wanted))
    }

    pub(super) fn uses_chance(&self) -> bool {
        self.is_in_random_order
            || !self.creatures.is_empty()
            || self.rules_have(Expr::is_random)
            || self.formulas().any(|it| it.value.has(&Expr::is_random))
    }

    /// Whether a board that is given its cells gets other numbers with each seed.
    pub(super) fn numbers_start_by_chance(&self) -> bool {
        let lines = self.number_starts().flat_map(|rule| [&rule.condition, &rule.value]);
        let totals = self.totals.iter().map(|it| &it.first_value);
        let mut values = self.numbers.iter().map(|it| &it.first_value).chain(totals).chain(lines);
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

    /// Whether a value depends on nothing but sliders.
    pub(super) fn is_a_setting(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Constant(_) | Expr::Unary(..) | Expr::Binary(..) => {
                expr.parts().iter().all(|it| self.is_a_setting(it))
            }
            other => matches!(other, Expr::Global(_)) && !self.is_of_place_or_time(other),
        }
    }

    /// Whether a setting lies in a range with all sliders at their least, and at their most.
    pub(super) fn is_always_within(&self, setting: &Expr, range: RangeInclusive<f32>) -> bool {
        fn value(expr: &Expr, slider: &impl Fn(Slot) -> f32) -> f32 {
            match (expr, expr.parts()) {
                (&Expr::Constant(value), _) => value,
                (&Expr::Global(slot), _) => slider(slot),
                (Expr::Unary(operator, _), [a]) => operator.apply(value(a, slider)),
                (Expr::Binary(operator, _), [a, b]) => {
                    operator.apply(value(a, slider), value(b, slider))
                }
                _ => f32::NAN,
            }
        }
        [RangeInclusive::start, RangeInclusive::end].into_iter().all(|end| {
            let slider = |slot| {
                self.sliders
                    .iter()
                    .find(|it| it.slot == slot)
                    .map_or(0.0, |it| *end(&it.range) as f32)
            };
            range.contains(&value(setting, &slider))
        })
    }

    pub(super) fn is_of_place_or_time(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Global(slot) => self.sliders.iter().all(|slider| slider.slot != *slot),
            other => matches!(other, Expr::X | Expr::Y),
        }
    }
}

//! Finds the arithmetic that works on decimals such as 0.1, and gives it the operators that keep
//! them exact. All other arithmetic has nothing to gain from those, and keeps the quick ones.

use rustc_hash::FxHashMap;

use super::flow::{self, Flow, Variable};
use crate::automata::model::decimal::is_inexact;
use crate::automata::model::expression::{Expr, Slot};
use crate::automata::model::operator::{Binary, Reduction, Unary};
use crate::automata::model::program::{Program, Summary, Target};
use crate::automata::model::statistic::Statistic;

/// The digits that a value can have. A value that can be of several kinds counts as the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Digits {
    /// A random number or a root has no exact value to keep.
    Endless,
    /// A whole number or a half stays exact in plain arithmetic.
    Exact,
    Decimal,
}

/// Some of a model's numbers, as a bit for each.
type Numbers = u32;

struct Analysis {
    digits: FxHashMap<Variable, Digits>,
    /// The sliders and the sides of the board.
    settings: Vec<Slot>,
}

pub(super) fn keep_exact(program: &mut Program) {
    let sliders = program.sliders.iter();
    let sliders =
        sliders.map(|it| (it.slot, if it.is_whole { Digits::Exact } else { Digits::Decimal }));
    let given = sliders.chain([Slot::WIDTH, Slot::HEIGHT].map(|it| (it, Digits::Exact)));
    let mut analysis = Analysis {
        settings: given.clone().map(|it| it.0).collect(),
        digits: given.map(|(slot, digits)| (Variable::Global(slot), digits)).collect(),
    };
    analysis.digits.insert(Variable::Global(Slot::STEP), Digits::Exact);

    let flows = flow::of_program(program);
    let mut known = FxHashMap::default();
    let loop_of = |number| *known.entry(number).or_insert_with(|| fed_by(number, &flows));
    let loops: Vec<_> = flows.iter().map(|it| bit_of(it.0)).map(loop_of).collect();
    while analysis.propagate(&flows, &loops) {}
    for ((_, expr), looped) in flows.into_iter().zip(loops) {
        analysis.choose_operators(expr, looped, false);
    }
    let formulas =
        Program::formulas_mut(&mut program.measures, &mut program.phases, &mut program.end);
    for aggregate in formulas.flat_map(|it| &mut it.aggregates) {
        if let Summary::Of(statistic) = &mut aggregate.summary
            && analysis.of_variable(Variable::Global(aggregate.slot)) == Digits::Decimal
        {
            sum_as_decimals(statistic);
        }
    }
}

fn add_as_decimals(reduction: &mut Reduction) {
    if *reduction == Reduction::Sum {
        *reduction = Reduction::DecimalSum;
    }
}

fn sum_as_decimals(statistic: &mut Statistic) {
    match statistic {
        Statistic::Plain(reduction) => add_as_decimals(reduction),
        Statistic::Sum => *statistic = Statistic::DecimalSum,
        _ => {}
    }
}

fn bit_of(variable: Option<Variable>) -> Numbers {
    match variable {
        Some(Variable::Number(Target::Number(nth))) => 1 << nth,
        Some(Variable::Number(Target::Carried(nth))) => 1 << (Numbers::BITS as usize - 1 - nth),
        _ => 0,
    }
}

/// The numbers whose fractions reach the value.
fn sources(expr: &Expr) -> Numbers {
    let parts = if expr.is_made_whole() { &[] } else { expr.parts() };
    parts.iter().fold(bit_of(Variable::read_by(expr)), |all, part| all | sources(part))
}

/// Whether the fraction of a weighted sum reaches the value.
fn has_a_layer(expr: &Expr) -> bool {
    matches!(expr, Expr::Layer(_)) || !expr.is_made_whole() && expr.parts().iter().any(has_a_layer)
}

/// These numbers, and all that are worked out from them.
fn fed_by(numbers: Numbers, flows: &[Flow<'_>]) -> Numbers {
    let new = flows.iter().filter(|it| numbers != 0 && bit_of(it.0) & !numbers != 0);
    let fed = new.filter(|it| sources(it.1) & numbers != 0);
    let more = fed.fold(numbers, |all, it| all | bit_of(it.0));
    if more == numbers { numbers } else { fed_by(more, flows) }
}

impl Analysis {
    fn of_variable(&self, variable: Variable) -> Digits {
        self.digits.get(&variable).copied().unwrap_or(Digits::Endless)
    }

    /// Takes what each variable is given into its digits. Returns whether any changed.
    fn propagate(&mut self, flows: &[Flow<'_>], loops: &[Numbers]) -> bool {
        let mut has_changed = false;
        for ((variable, expr), &looped) in flows.iter().zip(loops) {
            if let Some(variable) = *variable
                && let digits = self.of(expr, looped)
                && digits > self.of_variable(variable)
            {
                self.digits.insert(variable, digits);
                has_changed = true;
            }
        }
        has_changed
    }

    /// `looped` are the numbers that the value feeds back into. Taking a share of those, as growth,
    /// decay and diffusion do, adds digits at every step.
    fn of(&self, expr: &Expr, looped: Numbers) -> Digits {
        let of = |part| self.of(part, looped);
        let loops = |part| looped != 0 && sources(part) & looped != 0;
        match expr {
            _ if expr.is_made_whole() => Digits::Exact,
            _ if let Some(variable) = Variable::read_by(expr) => self.of_variable(variable),
            Expr::Constant(value) if is_inexact(*value) => Digits::Decimal,
            Expr::Random(_)
            | Expr::Layer(_)
            | Expr::Drawing(..)
            | Expr::Unary(
                Unary::Bell | Unary::Sqrt | Unary::Exp | Unary::Log | Unary::Sin | Unary::Cos,
                _,
            )
            | Expr::Binary(Binary::Power | Binary::Angle, _)
            | Expr::Aspect(_)
            | Expr::Over(Statistic::Deviation | Statistic::Gini, _) => Digits::Endless,
            Expr::Over(..) | Expr::Ahead(_) => of(&expr.parts()[2]),
            Expr::Unary(Unary::Square, inner) if loops(inner) => Digits::Endless,
            // A limit on a weighted sum leaves it as inexact as it was.
            Expr::Binary(Binary::Min | Binary::Max, _) if has_a_layer(expr) => Digits::Endless,
            Expr::Binary(Binary::Min | Binary::Max, parts) => of(&parts[0]).max(of(&parts[1])),
            Expr::Binary(operator, parts) => {
                let ([a, b], digits) = (&**parts, [of(&parts[0]), of(&parts[1])]);
                let scales = |one, other, by| loops(one) && (by == Digits::Decimal || loops(other));
                match operator {
                    _ if digits.contains(&Digits::Endless) => Digits::Endless,
                    Binary::Multiply if scales(a, b, digits[1]) || scales(b, a, digits[0]) => {
                        Digits::Endless
                    }
                    Binary::Divide if loops(expr) => Digits::Endless,
                    Binary::Divide if self.divides_into_decimals(b) => Digits::Decimal,
                    _ => digits[0].max(digits[1]),
                }
            }
            Expr::Choose(parts) => of(&parts[1]).max(of(&parts[2])),
            _ => expr.parts().first().map_or(Digits::Exact, of),
        }
    }

    /// Whether dividing by this can give short decimals, as 10, a slider or the board's size can.
    fn divides_into_decimals(&self, divisor: &Expr) -> bool {
        match divisor {
            Expr::Constant(value) => 1e6 % value == 0.0 && is_inexact(value.recip()),
            Expr::Global(slot) => self.settings.contains(slot),
            Expr::Binary(Binary::Multiply, parts) => {
                parts.iter().any(|part| self.divides_into_decimals(part))
            }
            _ => false,
        }
    }

    /// A decimal that only goes into something endless is not worth keeping exact.
    fn choose_operators(&self, expr: &mut Expr, looped: Numbers, is_in_something_endless: bool) {
        let looped = if expr.is_made_whole() { 0 } else { looped };
        let has = |digits| expr.parts().iter().any(|part| self.of(part, looped) == digits);
        let is_endless = match expr.is_made_whole() {
            true => has(Digits::Endless),
            false => is_in_something_endless || self.of(expr, looped) == Digits::Endless,
        };
        let has_decimals = !is_endless && has(Digits::Decimal);
        for part in expr.parts_mut() {
            self.choose_operators(part, looped, is_endless);
        }
        match expr {
            Expr::Binary(operator, _) if has_decimals => *operator = operator.for_decimals(),
            Expr::Around(reduction, ..) if has_decimals => add_as_decimals(reduction),
            Expr::Over(statistic, _) if has_decimals => sum_as_decimals(statistic),
            _ => {}
        }
    }
}

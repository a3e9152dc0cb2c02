//! Finds an `=` that could never hold, because one side is a random fraction, also where that has
//! come by way of a number.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Mistake;
use super::flow::{self, Variable};
use crate::automata::model::expression::{Expr, Slot};
use crate::automata::model::operator::{Binary, Reduction, Unary};
use crate::automata::model::program::{Aggregate, Program, Site};

pub(super) const HARDLY_EVER_EQUAL: &str = "random(…) can give any fraction, so it is hardly ever equal to anything: write chance(…), or floor(random(…))";

/// A list of more exact values than this counts as "anything".
const MOST_LISTED: usize = 8;

/// A comparison that asks whether a value is equal to one of some others.
pub(super) struct Equality {
    pub(super) left: Expr,
    pub(super) rights: Vec<Expr>,
    /// The mistake to report if they can never be equal.
    pub(super) mistake: Mistake,
}

/// What an expression can come to.
#[derive(Clone, PartialEq)]
struct Values {
    /// The uses of `random` whose fractions can reach the expression.
    sites: FxHashSet<Site>,
    /// What it can be besides such a fraction, or `None` for anything.
    exact: Option<Vec<f32>>,
}

/// What each variable can hold.
struct Analysis(FxHashMap<Variable, Values>);

pub(super) fn first_never_equal(
    program: &mut Program,
    equalities: Vec<Equality>,
) -> Option<Mistake> {
    let given = program.sliders.iter().map(|it| it.slot).chain((0..Slot::BUILT_IN).map(Slot));
    let mut analysis = Analysis(given.map(|it| (Variable::Global(it), Values::any())).collect());
    let is_an_extreme =
        |it: &Aggregate| matches!(it.reduction(), Some(Reduction::Highest | Reduction::Lowest));
    let sums = program.formulas().flat_map(|it| &it.aggregates).filter(|it| !is_an_extreme(it));
    let sums: Vec<_> = sums.map(|it| Variable::Global(it.slot)).collect();
    let flows = flow::of_program(program);
    let mut has_changed = !equalities.is_empty();
    while std::mem::take(&mut has_changed) {
        for (variable, expr) in flows.iter().filter_map(|it| Some((it.0?, &*it.1))) {
            let (old, new) = (analysis.of_variable(variable), analysis.of(expr));
            let new = old.clone().or(if sums.contains(&variable) { new.summed() } else { new });
            has_changed |= new != old;
            analysis.0.insert(variable, new);
        }
    }
    let is_never_equal = |it: &Equality| {
        let left = analysis.of(&it.left);
        let mut rights = it.rights.iter().map(|right| analysis.of(right));
        rights.any(|right| left.never_equals(&right) || right.never_equals(&left))
    };
    equalities.into_iter().find(is_never_equal).map(|it| it.mistake)
}

impl Values {
    fn any() -> Self {
        Self { sites: FxHashSet::default(), exact: None }
    }

    fn just(values: &[f32]) -> Self {
        Self { sites: FxHashSet::default(), exact: Some(values.into()) }
    }

    fn or(mut self, other: Self) -> Self {
        self.sites.extend(other.sites);
        let exact = self.exact.zip(other.exact).map(|(mut all, more)| {
            for value in more {
                if !value.is_nan() && !all.contains(&value) {
                    all.push(value);
                }
            }
            all
        });
        Self { exact: exact.filter(|it| it.len() <= MOST_LISTED), ..self }
    }

    fn with(mut self, operator: Binary, other: Self) -> Self {
        let exact = match (&self.exact, &other.exact) {
            (Some(ours), Some(theirs)) => {
                let results = |&a| theirs.iter().map(move |&b| operator.apply(a, b));
                Some(ours.iter().flat_map(results).collect())
            }
            (Some(none), _) | (_, Some(none)) if none.is_empty() => Some(Vec::new()),
            _ => None,
        };
        self.sites.extend(other.sites);
        Self::just(&[]).or(Self { exact, ..self })
    }

    /// The values of a sum of these over any number of cells.
    fn summed(self) -> Self {
        let exact = self.exact.filter(|all| all.iter().all(|&it| it == 0.0)).map(|_| vec![0.0]);
        Self { exact, ..self }
    }

    /// A fraction is equal to its own copy, and a number can be asked whether it is still at a
    /// value that the text gives it.
    fn never_equals(&self, other: &Self) -> bool {
        let is_random = !self.sites.is_empty() && self.sites.is_disjoint(&other.sites);
        is_random
            && match (&self.exact, &other.exact) {
                (None, _) => false,
                (Some(ours), Some(theirs)) if other.sites.is_empty() => {
                    ours.iter().all(|it| !theirs.contains(it))
                }
                // The one exact value is what it has before it is drawn.
                (Some(ours), _) => ours.len() <= 1,
            }
    }
}

impl Analysis {
    fn of_variable(&self, variable: Variable) -> Values {
        self.0.get(&variable).cloned().unwrap_or_else(|| Values::just(&[]))
    }

    fn of(&self, expr: &Expr) -> Values {
        let (part, zero) = (|nth: usize| self.of(&expr.parts()[nth]), || Values::just(&[0.0]));
        match *expr {
            _ if let Some(variable) = Variable::read_by(expr) => self.of_variable(variable),
            _ if let Some(site) = site_of_a_draw(expr) => {
                Values { sites: [site].into_iter().collect(), ..Values::just(&[]) }
            }
            Expr::Constant(value) => Values::just(&[value]),
            Expr::Unary(Unary::Not, _) => Values::just(&[0.0, 1.0]),
            Expr::Binary(operator, _) if operator.is_a_condition() => Values::just(&[0.0, 1.0]),
            Expr::Unary(Unary::Floor | Unary::Round, _) => Values::any(),
            Expr::Unary(operator, _) => {
                let Values { sites, exact } = part(0);
                let exact = exact.map(|all| all.into_iter().map(|it| operator.apply(it)).collect());
                zero().or(Values { sites, exact })
            }
            Expr::Binary(Binary::Min | Binary::Max, _) => part(0).or(part(1)),
            Expr::Binary(operator @ (Binary::Add | Binary::Subtract), _) => {
                part(0).with(operator, part(1))
            }
            Expr::Binary(Binary::Power, _) => {
                part(0).with(Binary::Power, part(1)).or(Values::just(&[0.0, 1.0]))
            }
            // Even a fraction comes to 0 when it is multiplied by 0, or has faded for long enough.
            Expr::Binary(operator, _) => part(0).with(operator, part(1)).or(zero()),
            Expr::Choose(_) => part(1).or(part(2)),
            Expr::Around(Reduction::Sum, ..) => part(0).summed(),
            Expr::Around(..) | Expr::At(..) => part(0).or(zero()),
            _ => Values::any(),
        }
    }
}

/// The site of `random(6)` or `random(a, b)`, which unlike `random(count(tree))` are never just 0.
fn site_of_a_draw(expr: &Expr) -> Option<Site> {
    match (expr, expr.parts()) {
        (Expr::Random(site), _) => Some(*site),
        (Expr::Binary(Binary::Multiply, _), [Expr::Random(site), Expr::Constant(span)]) => {
            (*span != 0.0).then_some(*site)
        }
        (Expr::Binary(Binary::Add, _), [least, above]) => match above.parts() {
            [Expr::Random(site), Expr::Binary(Binary::Subtract, ends)] if ends[1] == *least => {
                above.is_a_random_real().then_some(*site)
            }
            _ => None,
        },
        _ => None,
    }
}

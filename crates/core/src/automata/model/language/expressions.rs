//! Conditions and arithmetic. `functions` has the calls, and the words for places.

use super::equality::{Equality, HARDLY_EVER_EQUAL};
use super::functions::Spot;
use super::line::Line;
use super::looks::{Asked, SEVERAL_THERE};
use super::names::Meaning;
use super::{Budget, MOST_LEVELS, Mistake, Read, Reader};
use crate::automata::model::decimal::is_inexact;
use crate::automata::model::expression::{Expr, Place, Slot};
use crate::automata::model::operator::{Binary, Unary};
use crate::automata::model::program::{Creature, Gait, Kinds, Summary, Target};
use crate::automata::model::statistic::Statistic;

/// The sort of line that an expression stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Ground,
    Turn(Creature),
    Start,
    /// The value in a `number` or `has` line.
    FirstValue,
    /// The measure with this index, which can use the measures above it.
    Measure(usize),
    /// A line that changes a total.
    Board,
    /// The value that colours or sizes a creature.
    Appearance(Creature),
}

/// What an expression is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// The whole board, as in a measure.
    Board,
    /// The cell or the creature that the line is for.
    Own,
    /// Each cell of the board, within a measure's `count` or `sum`.
    EachCell,
    Neighbour,
}

/// A condition can stand for 1 or 0, but a number is no condition: `if growth` is a mistake.
pub(super) struct Term {
    pub(super) expr: Expr,
    pub(super) is_a_condition: bool,
}

impl Term {
    pub(super) fn number(expr: Expr) -> Self {
        Self { expr, is_a_condition: false }
    }

    pub(super) fn condition(expr: Expr) -> Self {
        Self { expr, is_a_condition: true }
    }

    pub(super) fn cells() -> Self {
        Self::number(Expr::Global(Slot::WIDTH).with(Binary::Multiply, Expr::Global(Slot::HEIGHT)))
    }
}

/// Reads expressions from one line.
pub(super) struct Terms<'a> {
    pub(super) reader: &'a mut Reader,
    pub(super) line: &'a mut Line,
    pub(super) context: Context,
    pub(super) subject: Subject,
    /// The creatures' numbers that have been named, of cells that may have no such creature.
    pub(super) foreign_numbers: Vec<usize>,
    /// How many of the shorthands can be used here.
    pub(super) shorthands_known: usize,
    depth: usize,
}

const SUMS: [(&str, Binary); 2] = [("+", Binary::Add), ("-", Binary::Subtract)];
const PRODUCTS: [(&str, Binary); 3] =
    [("*", Binary::Multiply), ("/", Binary::Divide), ("mod", Binary::Modulo)];
/// Each comparison's operator, and whether the two sides change places.
const COMPARISONS: [(&str, (Binary, bool)); 7] = [
    ("=", (Binary::Equal, false)),
    ("is", (Binary::Equal, false)),
    ("!=", (Binary::Unequal, false)),
    ("<", (Binary::Less, false)),
    ("<=", (Binary::AtMost, false)),
    (">", (Binary::Less, true)),
    (">=", (Binary::AtMost, true)),
];

/// Whether this key, after a value, shows that the value is part of something longer.
pub(super) fn continues_a_value(key: &str) -> bool {
    let operators = SUMS.iter().chain(&PRODUCTS).map(|it| it.0);
    operators.chain(COMPARISONS.map(|it| it.0)).chain(["^", "of"]).any(|it| it == key)
}

impl Reader {
    pub(super) fn terms<'a>(&'a mut self, line: &'a mut Line, context: Context) -> Terms<'a> {
        let subject = if let Context::Measure(_) | Context::Board = context {
            Subject::Board
        } else {
            Subject::Own
        };
        Terms {
            reader: self,
            line,
            context,
            subject,
            foreign_numbers: Vec::new(),
            shorthands_known: usize::MAX,
            depth: 0,
        }
    }

    /// Whether a creature that has this number stands in the cell.
    pub(super) fn is_owned(&self, number: usize) -> Expr {
        self.is_one_of(self.owners[number])
    }

    /// Whether a creature of one of these kinds stands in the cell.
    pub(super) fn is_one_of(&self, kinds: Kinds) -> Expr {
        if kinds.meets(self.program.sharing()) {
            return Expr::Has(kinds);
        }
        Expr::any(kinds.iter().map(|kind| Expr::Read(Target::Creature).is(kind)))
    }

    /// The condition that a cell has this state, or this creature.
    pub(super) fn holds(&self, species: Meaning) -> Expr {
        match species {
            Meaning::State(state) => Expr::Read(Target::Ground).is(state),
            Meaning::Creature(kind) => self.is_one_of(Kinds::just(kind)),
            _ => Expr::Constant(0.0),
        }
    }

    pub(super) fn is_not_solid(&self) -> Expr {
        let solids = (0..).zip(&self.program.states).filter(|it| it.1.is_solid);
        let solids = solids.map(|it| self.holds(Meaning::State(it.0)).apply(Unary::Not));
        solids.fold(Expr::TRUE, |all, it| all.with(Binary::And, it))
    }

    pub(super) fn is_free(&self) -> Expr {
        Expr::Read(Target::Creature).is(0).with(Binary::And, self.is_not_solid())
    }
}

impl Terms<'_> {
    pub(super) fn value(&mut self) -> Read<Expr> {
        Ok(self.either()?.expr)
    }

    /// Reads a value or a condition.
    pub(super) fn term(&mut self) -> Read<Term> {
        self.either()
    }

    /// Reads the state that the ground is to become, or `one of` several.
    pub(super) fn new_state(&mut self) -> Read<Expr> {
        let state = |it: &mut Self| Ok(Expr::Constant(it.reader.state(it.line)?.into()));
        self.one_of(state, Expr::Read(Target::Ground))?.map_or_else(|| state(self), Ok)
    }

    /// How the creature whose line this is keeps to the cells.
    pub(super) fn gait(&self) -> Option<Gait> {
        self.own_kind().map(|kind| self.reader.program.creature(kind).gait)
    }

    pub(super) fn own_kind(&self) -> Option<Creature> {
        if let Context::Turn(kind) | Context::Appearance(kind) = self.context {
            Some(kind)
        } else {
            None
        }
    }

    /// The most that a constant or a slider can be.
    pub(super) fn highest_of(&self, value: &Expr) -> Option<f64> {
        match *value {
            Expr::Constant(value) => Some(value.into()),
            Expr::Global(slot) => self
                .reader
                .program
                .sliders
                .iter()
                .find(|it| it.slot == slot)
                .map(|it| *it.range.end()),
            _ => None,
        }
    }

    /// Reads a value up to a comparison, `and` or `or`.
    pub(super) fn arithmetic(&mut self) -> Read<Expr> {
        Ok(self.sum()?.expr)
    }

    /// Reads a value up to `and` or `or`.
    pub(super) fn single_value(&mut self) -> Read<Expr> {
        Ok(self.negation()?.expr)
    }

    /// Reads an action's value, up to an `and` that follows a number or starts something else.
    pub(super) fn value_until(&mut self, starts_something_else: fn(&Self) -> bool) -> Read<Expr> {
        let first = self.negation()?;
        if !first.is_a_condition {
            return Ok(first.expr);
        }
        let (mut alternatives, mut all) = (Vec::new(), first.expr);
        loop {
            if !starts_something_else(self) && self.line.take("and") {
                all = all.with(Binary::And, self.single_condition()?);
            } else if self.line.take("or") {
                alternatives.push(std::mem::replace(&mut all, self.single_condition()?));
            } else {
                return Ok(Expr::any(alternatives.into_iter().chain([all])));
            }
        }
    }

    pub(super) fn condition(&mut self) -> Read<Expr> {
        self.as_condition(Self::either)
    }

    /// Reads a condition up to `and` or `or`.
    pub(super) fn single_condition(&mut self) -> Read<Expr> {
        self.as_condition(Self::negation)
    }

    pub(super) fn about<T>(
        &mut self,
        subject: Subject,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        let outer = std::mem::replace(&mut self.subject, subject);
        let read = read(self);
        self.subject = outer;
        read
    }

    /// Reads an expression about a cell that a creature might step to.
    pub(super) fn about_a_free_cell(&mut self, read: fn(&mut Self) -> Read<Expr>) -> Read<Expr> {
        let (start, expr) = (self.line.at, self.about(Subject::Neighbour, read)?);
        self.reader.program.is_open_ended |= expr.has(&|it| matches!(it, Expr::Has(_)));
        if self.foreign_numbers.is_empty() {
            return Ok(expr);
        }
        let cause = "all of this is asked of a free cell, which has no creature's numbers. Ask about those first, as in: if energy > 5 and wander to grass";
        Err(self.line.mistake_since(start, cause))
    }

    fn as_condition(&mut self, read: fn(&mut Self) -> Read<Term>) -> Read<Expr> {
        let (start, term) = (self.line.at, read(self)?);
        self.checked_condition(start, term)
    }

    fn checked_condition(&self, start: usize, term: Term) -> Read<Expr> {
        let example = match term.expr {
            _ if term.is_a_condition => return Ok(term.expr),
            _ if self.line.key() == "%" => return Err(self.line.expected("a comparison")),
            Expr::Read(_) => "Compare it, as in … > 0 or … = 1",
            Expr::Constant(0.0..=1.0) | Expr::Global(_) => {
                "Write chance(…) around it, or compare it, as in … > 0"
            }
            _ => "Compare it, as in … > 0",
        };
        Err(self.line.mistake_since(
            start,
            format!("this is a number, where a condition is needed. {example}"),
        ))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.depth == MOST_LEVELS {
            return Err(self
                .line
                .mistake(format!("this is nested too deeply: the limit is {MOST_LEVELS} levels")));
        }
        self.depth += 1;
        let read = read(self);
        self.depth -= 1;
        read
    }

    /// Refuses a large expression before it is copied: copies of copies would soon fill the memory.
    pub(super) fn check_cost(&self, start: usize, cost: usize) -> Read<()> {
        let limit = Budget::Step.operations();
        if cost <= limit {
            return Ok(());
        }
        Err(self.line.mistake_since(
            start,
            format!("this is too much work: the limit is {limit} operations a cell"),
        ))
    }

    fn either(&mut self) -> Read<Term> {
        self.nested(|it| {
            it.joined("or", Binary::Or, |it| it.joined("and", Binary::And, Self::negation))
        })
    }

    fn joined(
        &mut self,
        word: &str,
        operator: Binary,
        part: fn(&mut Self) -> Read<Term>,
    ) -> Read<Term> {
        let (start, mut all) = (self.line.at, part(self)?);
        while self.line.key() == word {
            let so_far = self.checked_condition(start, all)?;
            self.line.at += 1;
            all = Term::condition(so_far.with(operator, self.as_condition(part)?));
        }
        Ok(all)
    }

    fn negation(&mut self) -> Read<Term> {
        if !self.line.take("not") {
            return self.comparison();
        }
        Ok(Term::condition(self.nested(Self::single_condition)?.apply(Unary::Not)))
    }

    fn comparison(&mut self) -> Read<Term> {
        let (start, left) = (self.line.at, self.sum()?);
        let Some((mut operator, is_swapped)) = self.line.take_one(&COMPARISONS) else {
            return Ok(left);
        };
        if operator == Binary::Equal && self.line.take("not") {
            operator = Binary::Unequal;
        }
        let mut rights = vec![self.arithmetic()?];
        // More values can follow, as in `= 2 or 3`.
        while matches!(operator, Binary::Equal | Binary::Unequal)
            && self.line.key() == "or"
            && self.line.literal_at(1).is_some()
            && !continues_a_value(self.line.key_at(2))
        {
            self.line.at += 1;
            rights.push(self.arithmetic()?);
        }
        if COMPARISONS.iter().any(|it| it.0 == self.line.key()) {
            return Err(self.line.mistake("compare two things at a time, as in: 2 < x and x < 5"));
        }
        self.check_cost(start, rights.len() * left.expr.cost())?;
        if matches!(operator, Binary::Equal | Binary::Unequal) {
            let mistake = self.line.mistake_since(start, HARDLY_EVER_EQUAL);
            if left.expr.is_a_random_real() {
                return Err(mistake);
            }
            let (left, rights) = (left.expr.clone(), rights.clone());
            self.reader.equalities.push(Equality { left, rights, mistake });
        }
        // `1 = 1` is a way to switch a line on.
        let is_the_same = left.expr == rights[0] && !matches!(left.expr, Expr::Constant(_));
        if is_the_same || self.is_one_neighbours_value(&left.expr, &rights[0]) {
            self.refuse_as_the_same(start, "compares a value with itself")?;
        }
        let compare = |operator, right: Expr| match is_swapped {
            true => right.with(operator, left.expr.clone()),
            false => left.expr.clone().with(operator, right),
        };
        let any = |operator| Expr::any(rights.into_iter().map(|right| compare(operator, right)));
        Ok(Term::condition(match operator {
            Binary::Unequal => any(Binary::Equal).apply(Unary::Not),
            _ => any(operator),
        }))
    }

    fn sum(&mut self) -> Read<Term> {
        self.chain(&SUMS, |it| it.chain(&PRODUCTS, Self::signed))
    }

    fn chain(
        &mut self,
        operators: &[(&str, Binary)],
        part: fn(&mut Self) -> Read<Term>,
    ) -> Read<Term> {
        let (start, mut all) = (self.line.at, part(self)?);
        while let Some(operator) = self.line.take_one(operators) {
            let next = part(self)?.expr;
            if operator == Binary::Subtract && self.is_one_neighbours_value(&all.expr, &next) {
                self.refuse_as_the_same(start, "takes a value from itself")?;
            }
            // Two constants become one here, before `decimals` could see them.
            let operator = match (&all.expr, &next) {
                (&Expr::Constant(a), &Expr::Constant(b)) if is_inexact(a) || is_inexact(b) => {
                    operator.for_decimals()
                }
                _ => operator,
            };
            all = Term::number(all.expr.with(operator, next));
        }
        Ok(all)
    }

    /// Whether the two are the same, but for a constant or a slider that is added or taken away.
    fn is_one_neighbours_value(&self, one: &Expr, other: &Expr) -> bool {
        fn core(expr: &Expr) -> &Expr {
            let is_fixed = |it: &Expr| matches!(it, Expr::Constant(_) | Expr::Global(_));
            match (expr, expr.parts()) {
                (Expr::Binary(Binary::Add | Binary::Subtract, _), [a, b]) if is_fixed(b) => core(a),
                (Expr::Binary(Binary::Add, _), [a, b]) if is_fixed(a) => core(b),
                _ => expr,
            }
        }
        let is_of_a_cell = |it: &Expr| matches!(it, Expr::Read(_) | Expr::X | Expr::Y);
        self.subject == Subject::Neighbour && core(one) == core(other) && one.has(&is_of_a_cell)
    }

    fn refuse_as_the_same(&mut self, start: usize, does: &str) -> Read<()> {
        let advice = match self.subject {
            Subject::Neighbour => {
                "here every name is the neighbour's. Write my for the cell's own, as in: count(heat > my heat)"
            }
            _ => "write another value on one side",
        };
        let mistake = self.line.mistake_since(start, format!("this {does}: {advice}"));
        self.reader.refuse_unless_saved(mistake)
    }

    fn signed(&mut self) -> Read<Term> {
        if self.line.take("-") {
            return Ok(Term::number(self.nested(Self::signed)?.expr.apply(Unary::Negate)));
        }
        let base = self.atom()?;
        if !self.line.take("^") {
            return Ok(base);
        }
        Ok(Term::number(match self.nested(Self::signed)?.expr {
            Expr::Constant(2.0) => base.expr.apply(Unary::Square),
            exponent => base.expr.with(Binary::Power, exponent),
        }))
    }

    pub(super) fn atom(&mut self) -> Read<Term> {
        if self.line.literal_at(0).is_some() {
            Ok(Term::number(Expr::Constant(self.line.literal()?.value as f32)))
        } else if self.line.take("(") {
            let inner = self.either()?;
            self.line.expect(")")?;
            Ok(inner)
        } else if let Some(drawn) = self.one_of(Self::value, Expr::Constant(0.0))? {
            Ok(Term::number(drawn))
        } else if let Some(call) = self.call()? {
            Ok(call)
        } else if self.is_asking_what_it_is_on() {
            self.built_in_word()
        } else if let Some(meaning) = self.reader.names.get(self.line.key()) {
            self.line.at += 1;
            self.name(meaning)
        } else {
            self.built_in_word()
        }
    }

    /// A state may be called `on`. In front of another name, `on` is still the word.
    fn is_asking_what_it_is_on(&self) -> bool {
        let next = self.line.key_at(1);
        self.line.key() == "on"
            && self.reader.names.get(next).map_or(next == "free", Meaning::is_a_species)
    }

    /// The term for one of the model's own names, which has just been read.
    fn name(&mut self, meaning: Meaning) -> Read<Term> {
        let start = self.line.at - 1;
        let program = &mut self.reader.program;
        let read = match meaning {
            Meaning::Slider(nth) => {
                return Ok(Term::number(Expr::Global(program.sliders[nth].slot)));
            }
            Meaning::Measure(nth) => {
                match self.context {
                    Context::Ground | Context::Turn(_) => program.measures_in_steps |= 1 << nth,
                    Context::Board => self.reader.measures_used |= 1 << nth,
                    Context::Measure(own) if nth < own => self.reader.measures_used |= 1 << nth,
                    _ => {
                        let cause = "this measure is not known yet here: a measure can be used in a step, and in the measures below it";
                        return Err(self.line.mistake_since(start, cause));
                    }
                }
                return Ok(Term::number(Expr::Global(self.reader.program.measures[nth].slot)));
            }
            Meaning::Total(_) if matches!(self.context, Context::Start | Context::FirstValue) => {
                return Err(self.line.mistake_since(
                    start,
                    "a total is not known yet at the start: use a slider or a let",
                ));
            }
            Meaning::Total(nth) => return Ok(Term::number(Expr::Global(program.totals[nth].slot))),
            Meaning::Shorthand(nth) => return self.shorthand(nth),
            Meaning::Drawing(nth) => return self.drawing(nth).map(Term::number),
            Meaning::Kernel(_) => {
                let cause = "a kernel has no value of its own: weigh something by it, as in mean(heat by ring)";
                return Err(self.line.mistake_since(start, cause));
            }
            Meaning::Local(..)
                if self.shorthands_known != usize::MAX
                    || !matches!(self.context, Context::Turn(_)) =>
            {
                return Err(self
                    .line
                    .mistake_since(start, "this let belongs to a turn, and has no value here"));
            }
            Meaning::Local(slot, is_a_condition) => {
                return Ok(Term { expr: Expr::Global(slot), is_a_condition });
            }
            Meaning::State(_) | Meaning::Creature(_) => return self.bare_species(meaning),
            Meaning::Number(nth) => Target::Number(nth),
            Meaning::Carried(nth) => Target::Carried(nth),
        };
        self.check_is_about_a_cell(start)?;
        let is_of_a_cell = self.line.key() == "of"
            || (self.context, self.subject) == (Context::Ground, Subject::Own);
        if matches!(read, Target::Carried(nth) if is_of_a_cell && self.reader.owners[nth].meets(self.reader.program.sharing()))
        {
            return Err(self.line.mistake_since(start, SEVERAL_THERE));
        } else if !self.line.take("of") {
            return self.number(start, read).map(Term::number);
        }
        let place =
            self.place()?.ok_or_else(|| self.line.expected("a neighbour, such as north"))?;
        let foreign = self.foreign_numbers.len();
        let value = self.about(Subject::Neighbour, |it| it.number(start, read))?;
        self.foreign_numbers.truncate(foreign);
        if let Target::Carried(nth) = read {
            self.ask_one(start, nth, matches!(place, Spot::Neighbour(Place::Turned(0))))?;
        }
        Ok(Term::number(place.at(value)))
    }

    fn number(&mut self, start: usize, target: Target) -> Read<Expr> {
        let Target::Carried(nth) = target else { return Ok(Expr::Read(target)) };
        match (self.context, self.subject) {
            (Context::Turn(kind) | Context::Appearance(kind), Subject::Own) => {
                self.check_owner(start, kind, nth).map(|()| Expr::Read(target))
            }
            _ => {
                self.foreign_numbers.push(nth);
                Ok(self.reader.is_owned(nth).choose(Expr::Read(target), Expr::Constant(0.0)))
            }
        }
    }

    pub(super) fn check_owner(&self, start: usize, kind: Creature, number: usize) -> Read<()> {
        if self.reader.owners[number].has(kind) {
            return Ok(());
        }
        let (creature, name) =
            (&self.reader.program.creature(kind).name, &self.reader.program.carried[number]);
        Err(self.line.mistake_since(
            start,
            format!("\"{creature}\" has no {name}: give it the line \"has {name} = 0\""),
        ))
    }

    /// Reads a state or a creature on its own. A rule refuses it: `rabbit > 2` is ambiguous there.
    fn bare_species(&mut self, meaning: Meaning) -> Read<Term> {
        let (start, holds) = (self.line.at - 1, self.reader.holds(meaning));
        match (self.subject, self.context) {
            (Subject::Board, _) => {
                let asked = Asked { wanted: holds, value: Expr::TRUE };
                Ok(Term::number(self.reader.aggregate(Summary::Of(Statistic::Sum), asked)))
            }
            (Subject::Own, Context::Ground | Context::Turn(_) | Context::Appearance(_)) => {
                self.line.at = start;
                let name = self.line.key();
                Err(self.line.mistake(format!(
                    "say which cells are meant: \"on {name}\" is this one, and \"count({name})\" counts the neighbours"
                )))
            }
            _ => self.check_is_about_a_cell(start).map(|()| Term::condition(holds)),
        }
    }

    /// Refuses what was read since `start`, where no cell's content can be asked for.
    pub(super) fn check_is_about_a_cell(&self, start: usize) -> Read<()> {
        let cause = match (self.subject, self.context) {
            (Subject::Board, _) => return Err(self.about_the_board(start)),
            (_, Context::FirstValue) => {
                "a first value comes before the board is filled: use a start line for this"
            }
            _ => return Ok(()),
        };
        Err(self.line.mistake_since(start, cause))
    }

    pub(super) fn about_the_board(&self, start: usize) -> Mistake {
        let cause = "a measure is of the whole board: put this inside count(…), sum(…), mean(…), highest(…) or lowest(…)";
        self.line.mistake_since(start, cause)
    }
}

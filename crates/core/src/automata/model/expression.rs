//! What a model works out for a cell. Every value is an `f32`, and a condition is 1 or 0.

use super::neighbours::{LARGEST_RADIUS, Neighbourhoods, Neighbours, Offset, Shape};
use super::operator::{Binary, Reduction, Unary};
use super::program::{Kinds, Program, Site, Target};
use super::statistic::Statistic;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expr {
    Constant(f32),
    Global(Slot),
    X,
    Y,
    Read(Target),
    /// A random number from 0 up to, but not including, 1.
    Random(Site),
    /// Whether the creature has moved in this turn.
    Moved,
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    /// The second part if the first holds, and else the third.
    Choose(Box<[Expr; 3]>),
    /// The inner expression, here and in `At`, looks at its own cell only, and has no chance.
    Around(Reduction, Neighbours, Box<Expr>),
    /// The value at one neighbour, or 0 beyond a wall.
    At(Place, Box<Expr>),
    /// Of a creature that has been found, whether it is one of these kinds. Of a cell, whether it
    /// holds one, other than the creature that asks.
    Has(Kinds),
    Aspect(Aspect),
    /// The value for the cell or the creature that the line is for, within what it asks of others.
    Mine(Box<Expr>),
    /// The value for what a `with` has picked. The outermost `with` is 0.
    Its(usize, Box<Expr>),
    /// The third part, at the cell that lies the first part ahead and the second to the right, in
    /// degrees. It is 0 beyond a wall.
    Ahead(Box<[Expr; 3]>),
    /// What the values of all that a search finds come to.
    Over(Statistic, Box<Search>),
    /// The result of one of the program's weighings.
    Layer(usize),
    /// One of the program's drawings, so far to the right of its middle and so far down.
    Drawing(usize, Box<[Expr; 2]>),
}

/// Where a cell or a creature is, and the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aspect {
    /// The way to it from whoever asks, along an axis: 0 to the right, and 1 down.
    Way(usize),
    SquaredGap,
    Heading,
    /// A step along its heading, along an axis.
    Forward(usize),
    /// How far it is from the middle of its cell, in columns or in rows.
    Shift(usize),
}

/// A look at the cells or the creatures in a range.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Search {
    pub(super) range: Range,
    /// The kinds of creature to look at. With none, it looks at cells.
    pub(super) kinds: Kinds,
    /// Whether true positions count, and not cells, as between creatures for one that moves freely.
    pub(super) is_exact: bool,
    /// The radius, the condition that a member must meet, and its value.
    pub(super) parts: [Expr; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Range {
    Here,
    Cells(Neighbours),
    /// The search's radius says how far.
    Within(Shape),
    Anywhere,
}

impl Search {
    /// The work for one member.
    pub(super) fn cost(&self) -> usize {
        // Finding the nearest costs no more than finding any.
        let is_nearness = self.parts[2].parts() == [Expr::Aspect(Aspect::SquaredGap)];
        self.parts[1].cost() + if is_nearness { 1 } else { self.parts[2].cost() }
    }

    /// The work as far as the text says. In an open range, the rest is counted as it is done.
    pub(super) fn known_cost(&self) -> usize {
        let members = if let Range::Cells(cells) = self.range { cells.offsets().len() } else { 1 };
        self.parts[0].cost() + members * self.cost()
    }

    /// The same statistic as operations on rows of cells, if the range and the rest allow that.
    pub(super) fn for_rows(&self, statistic: Statistic, program: &Program) -> Option<Expr> {
        let [radius, wanted, value] = &self.parts;
        let neighbours = match (self.range, radius) {
            (Range::Cells(neighbours), _) => neighbours,
            (Range::Within(shape), &Expr::Constant(radius @ 1.0..)) if shape != Shape::Line => {
                program
                    .neighbours
                    .shaped(shape, Some(radius as u8).filter(|&it| it <= LARGEST_RADIUS)?)
            }
            _ => return None,
        };
        let around = |reduction, of: Expr| Expr::Around(reduction, neighbours, of.into());
        let of_occupants = self.kinds.iter().map(|kind| Expr::Read(Target::Creature).is(kind));
        let is_one = if self.kinds.is_empty() { Expr::TRUE } else { Expr::any(of_occupants) };
        Expr::reduced(statistic, [&is_one.with(Binary::And, wanted.clone()), value], around)
            .filter(|_| !self.is_exact && !self.kinds.meets(program.sharing()))
    }

    /// The same statistic with a term for each adjacent cell. Rows can take that even if it compares
    /// those cells with the cell itself, as a flow does.
    pub(super) fn written_out(
        &self,
        statistic: Statistic,
        around: &Neighbourhoods,
    ) -> Option<Expr> {
        let (Range::Cells(cells), [_, wanted, value]) = (self.range, &self.parts) else {
            return None;
        };
        let is_unsuited = |it: &Expr| it.is_random() || it.looks_elsewhere() && !it.is_mine();
        if cells.reach() > 1
            || !self.kinds.is_empty()
            || self.parts.iter().any(|it| it.has(&is_unsuited))
        {
            return None;
        }
        let reduce = |reduction: Reduction, of: Expr| {
            let nothing = Expr::Constant(reduction.identity());
            let terms = around.offsets(cells).iter().map(|&offset| {
                let is_there = Expr::At(Place::Compass(offset), Expr::TRUE.into());
                is_there.choose(of.seen_at(offset), nothing.clone())
            });
            terms.fold(nothing.clone(), |so_far, it| so_far.with(reduction.operator(), it))
        };
        Expr::in_reductions(statistic, [wanted, value], reduce).filter(Expr::suits_rows)
    }
}

/// The index of a value that is the same for every cell, such as a slider or a measure, or that
/// a `let` keeps for the rest of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot(pub(super) usize);

impl Slot {
    pub(super) const STEP: Self = Self(0);
    pub(super) const WIDTH: Self = Self(1);
    pub(super) const HEIGHT: Self = Self(2);
    /// The number of slots before a model's own.
    pub(super) const BUILT_IN: usize = 3;
}

/// A way to name one neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Compass(Offset),
    /// The neighbour so many directions clockwise from the one that the creature faces.
    Turned(u8),
    /// A neighbour picked at random, once for each cell and step.
    Picked(Neighbours),
}

impl Place {
    pub(super) const PICKING_SITE: Site = 0;
}

impl Expr {
    pub(super) const TRUE: Self = Self::Constant(1.0);

    pub(super) fn apply(self, operator: Unary) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(operator.apply(value)),
            other => Self::Unary(operator, other.into()),
        }
    }

    pub(super) fn with(self, operator: Binary, other: Self) -> Self {
        match (self, other) {
            (Self::Constant(a), Self::Constant(b)) => Self::Constant(operator.apply(a, b)),
            (Self::TRUE, other) | (other, Self::TRUE) if operator == Binary::And => other,
            (one, other) => Self::Binary(operator, [one, other].into()),
        }
    }

    pub(super) fn is(self, value: u8) -> Self {
        self.with(Binary::Equal, Self::Constant(value.into()))
    }

    pub(super) fn choose(self, then: Self, otherwise: Self) -> Self {
        if self == Self::TRUE { then } else { Self::Choose([self, then, otherwise].into()) }
    }

    /// Whether any of the conditions holds.
    pub(super) fn any(conditions: impl Iterator<Item = Self>) -> Self {
        conditions.reduce(|all, next| all.with(Binary::Or, next)).unwrap_or(Self::Constant(0.0))
    }

    /// A statistic of the wanted values in terms of plain reductions, which `reduce` makes. Gives
    /// `None` for what rows of cells cannot work out.
    pub(super) fn reduced(
        statistic: Statistic,
        parts: [&Self; 2],
        reduce: impl FnMut(Reduction, Self) -> Self,
    ) -> Option<Self> {
        parts
            .iter()
            .all(|it| it.suits_rows())
            .then(|| Self::in_reductions(statistic, parts, reduce))?
    }

    fn in_reductions(
        statistic: Statistic,
        [wanted, value]: [&Self; 2],
        mut reduce: impl FnMut(Reduction, Self) -> Self,
    ) -> Option<Self> {
        let mut of = |reduction: Reduction, value: &Self| match (reduction, value) {
            (Reduction::Sum, &Self::TRUE) => reduce(reduction, wanted.clone()),
            _ => reduce(
                reduction,
                wanted.clone().choose(value.clone(), Self::Constant(reduction.identity())),
            ),
        };
        Some(match statistic {
            Statistic::Sum => of(Reduction::Sum, value),
            Statistic::DecimalSum => of(Reduction::DecimalSum, value),
            Statistic::Mean => {
                let count = of(Reduction::Sum, &Self::TRUE);
                of(Reduction::Sum, value).with(Binary::Divide, count)
            }
            Statistic::Highest => of(Reduction::Highest, value).apply(Unary::Finite),
            Statistic::Lowest => of(Reduction::Lowest, value).apply(Unary::Finite),
            _ => return None,
        })
    }

    fn is_mine(&self) -> bool {
        matches!(self, Self::Mine(_))
    }

    /// Turns what a look asks of each cell into what its own cell asks of one neighbour.
    fn seen_at(&self, offset: Offset) -> Self {
        match self {
            Self::Mine(inner) => (**inner).clone(),
            Self::Constant(_) | Self::Global(_) => self.clone(),
            _ if !self.has(&Self::is_mine) => Self::At(Place::Compass(offset), self.clone().into()),
            _ => {
                let mut seen = self.clone();
                seen.parts_mut().iter_mut().for_each(|part| *part = part.seen_at(offset));
                seen
            }
        }
    }

    /// Whether it can be worked out for a row of cells at a time.
    pub(super) fn suits_rows(&self) -> bool {
        !self.has(&|it| {
            matches!(
                it,
                Self::Has(_)
                    | Self::Aspect(_)
                    | Self::Mine(_)
                    | Self::Its(..)
                    | Self::Ahead(_)
                    | Self::Over(..)
                    | Self::Drawing(..)
            )
        })
    }

    /// The kinds of which a cell must hold one for this condition to hold, if there are such.
    pub(super) fn kinds_needed(&self) -> Option<Kinds> {
        match (self, self.parts()) {
            _ if let Some(kinds) = self.kinds_asked_for() => Some(kinds),
            (Self::Binary(Binary::And, _), [a, b]) => match (a.kinds_needed(), b.kinds_needed()) {
                // A cell can hold two kinds, but no creature is both.
                (Some(a), Some(b)) => Some(a.within(b)).filter(|it| !it.is_empty()),
                (a, b) => a.or(b),
            },
            (Self::Binary(Binary::Or, _), [a, b]) => Some(a.kinds_needed()?.and(b.kinds_needed()?)),
            _ => None,
        }
    }

    /// The kinds, if it does nothing but ask for one of them.
    fn kinds_asked_for(&self) -> Option<Kinds> {
        match (self, self.parts()) {
            (&Self::Has(kinds), _) => Some(kinds),
            (
                Self::Binary(Binary::Equal, _),
                &[Self::Read(Target::Creature), Self::Constant(kind @ 1.0..)],
            ) => Some(Kinds::just(kind as u8)),
            (Self::Binary(Binary::Or, _), [a, b]) => {
                Some(a.kinds_asked_for()?.and(b.kinds_asked_for()?))
            }
            _ => None,
        }
    }

    /// Turns what is asked of a cell into what is asked of a creature of one of these kinds.
    pub(super) fn of_one_of(mut self, kinds: Kinds) -> Self {
        match self.kinds_asked_for() {
            Some(asked) if kinds.without(asked).is_empty() => return Self::TRUE,
            Some(asked) if !asked.meets(kinds) => return Self::Constant(0.0),
            Some(asked) => return Self::Has(asked),
            None if self.looks_elsewhere() => return self,
            None => {}
        }
        for part in self.parts_mut() {
            *part = std::mem::replace(part, Self::TRUE).of_one_of(kinds);
        }
        match self {
            Self::Choose(parts) => {
                let [condition, then, otherwise] = *parts;
                condition.choose(then, otherwise)
            }
            Self::Binary(operator, parts) => {
                let [one, other] = *parts;
                one.with(operator, other)
            }
            other => other,
        }
    }

    /// Whether its parts are about another cell or creature than it is.
    pub(super) fn looks_elsewhere(&self) -> bool {
        matches!(
            self,
            Self::Around(..)
                | Self::At(..)
                | Self::Mine(_)
                | Self::Its(..)
                | Self::Ahead(_)
                | Self::Over(..)
        )
    }

    pub(super) fn parts(&self) -> &[Self] {
        match self {
            Self::Over(_, search) => &search.parts,
            Self::Unary(_, inner)
            | Self::Around(.., inner)
            | Self::At(_, inner)
            | Self::Mine(inner)
            | Self::Its(_, inner) => std::slice::from_ref(inner),
            Self::Binary(_, parts) | Self::Drawing(_, parts) => &parts[..],
            Self::Choose(parts) | Self::Ahead(parts) => &parts[..],
            _ => &[],
        }
    }

    pub(super) fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Over(_, search) => &mut search.parts,
            Self::Unary(_, inner)
            | Self::Around(.., inner)
            | Self::At(_, inner)
            | Self::Mine(inner)
            | Self::Its(_, inner) => std::slice::from_mut(inner),
            Self::Binary(_, parts) | Self::Drawing(_, parts) => &mut parts[..],
            Self::Choose(parts) | Self::Ahead(parts) => &mut parts[..],
            _ => &mut [],
        }
    }

    /// Whether it is a condition or is rounded, and so keeps no fraction of its parts.
    pub(super) fn is_made_whole(&self) -> bool {
        match self {
            Self::Unary(operator, _) => {
                matches!(operator, Unary::Not | Unary::Floor | Unary::Round)
            }
            Self::Binary(operator, _) => operator.is_a_condition(),
            _ => false,
        }
    }

    /// Whether it, or any part of it, is wanted.
    pub(super) fn has(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.parts().iter().any(|part| part.has(is_wanted))
    }

    pub(super) fn is_random(&self) -> bool {
        matches!(self, Self::Random(_) | Self::At(Place::Picked(_), _))
    }

    /// Whether the expression is a bare `random(…)`.
    pub(super) fn is_a_random_real(&self) -> bool {
        match self {
            Self::Binary(Binary::Multiply, parts) => matches!(parts[0], Self::Random(_)),
            Self::Binary(Binary::Add, parts) => parts[1].is_a_random_real(),
            _ => false,
        }
    }

    /// Roughly how many operations the expression takes for one cell.
    pub(super) fn cost(&self) -> usize {
        const LIBRARY_CALL: usize = 20;
        if let Self::Over(_, search) = self {
            return search.known_cost();
        }
        let parts: usize = self.parts().iter().map(Self::cost).sum();
        match self {
            Self::Around(_, neighbours, _) => neighbours.offsets().len() * parts,
            Self::Unary(Unary::Exp | Unary::Log | Unary::Sin | Unary::Cos, _)
            | Self::Binary(Binary::Power | Binary::Angle, _)
            | Self::Ahead(_) => LIBRARY_CALL + parts,
            _ => 1 + parts,
        }
    }
}

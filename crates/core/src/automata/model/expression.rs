//! What a model works out for a cell. Every value is an `f32`, and a condition is 1 or 0.

use super::neighbours::{Neighbours, Offset};
use super::operator::{Binary, Reduction, Unary};
use super::program::{Site, Target};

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
}

/// The index of a value that is the same for every cell, such as a slider or a measure.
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

    pub(super) fn parts(&self) -> &[Self] {
        match self {
            Self::Unary(_, inner) | Self::Around(.., inner) | Self::At(_, inner) => {
                std::slice::from_ref(inner)
            }
            Self::Binary(_, parts) => &parts[..],
            Self::Choose(parts) => &parts[..],
            _ => &[],
        }
    }

    pub(super) fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Unary(_, inner) | Self::Around(.., inner) | Self::At(_, inner) => {
                std::slice::from_mut(inner)
            }
            Self::Binary(_, parts) => &mut parts[..],
            Self::Choose(parts) => &mut parts[..],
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
        let parts: usize = self.parts().iter().map(Self::cost).sum();
        match self {
            Self::Around(_, neighbours, _) => neighbours.offsets().len() * parts,
            Self::Unary(Unary::Exp | Unary::Log | Unary::Sin | Unary::Cos, _)
            | Self::Binary(Binary::Power, _) => LIBRARY_CALL + parts,
            _ => 1 + parts,
        }
    }
}

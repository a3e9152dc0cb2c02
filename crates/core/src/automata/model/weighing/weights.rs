//! A kernel's weights, as its formula or its table gives them.

use crate::automata::model::crowd::NOBODY;
use crate::automata::model::effort::Effort;
use crate::automata::model::grid::{Cell, Grid};
use crate::automata::model::interpreter::{Scope, Subject};
use crate::automata::model::neighbours::Offset;
use crate::automata::model::operator::stored;
use crate::automata::model::program::KernelShape;
use crate::automata::model::search::Member;

/// Each offset that has a weight other than 0, with that weight, in reading order.
pub(in crate::automata::model) struct Weights(pub(in crate::automata::model) Vec<(Offset, f32)>);

impl Weights {
    pub(in crate::automata::model) fn of(
        scope: Scope<'_>,
        grid: &Grid,
        shape: &KernelShape,
    ) -> Self {
        let (radius, is_square, weight) = match shape {
            KernelShape::Table(weights) => return Self::without_zeros(weights.iter().copied()),
            KernelShape::Formula { radius, is_square, weight } => (radius, *is_square, weight),
        };
        let (effort, lattice) = (Effort::default(), grid.neighbours);
        let interpreter = scope.about(grid, Subject::at(grid, Cell::default()), &effort);
        let radius = interpreter.value(radius).min(KernelShape::LONGEST_RADIUS);
        // Rows of hexagons lie closer than 1, and are slanted.
        let reach =
            if lattice.are_hexagons() && !is_square { radius * 1.16 } else { radius } as i32;
        let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
        Self::without_zeros(offsets.filter_map(|offset @ (x, y)| {
            let (way, squared_gap) =
                (lattice.vector_of(offset), lattice.squared_distance(offset) as f32);
            let is_within = match is_square {
                true => !lattice.are_hexagons() || (x - y).abs() <= reach,
                false => squared_gap <= radius * radius,
            };
            let cell = Member { cell: Cell::default(), who: NOBODY, way, squared_gap };
            is_within.then(|| (offset, stored(interpreter.value_of(&cell, weight))))
        }))
    }

    fn without_zeros(weights: impl Iterator<Item = (Offset, f32)>) -> Self {
        Self(weights.filter(|it| it.1 != 0.0).collect())
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    /// How many columns or rows away the furthest weight is.
    pub(super) fn reach(&self) -> usize {
        self.reaches().into_iter().max().unwrap_or(0)
    }

    /// How many columns away the furthest weight is, and how many rows.
    pub(super) fn reaches(&self) -> [usize; 2] {
        let furthest = |[across, down]: [usize; 2], &((x, y), _): &(Offset, f32)| {
            [across.max(x.unsigned_abs() as usize), down.max(y.unsigned_abs() as usize)]
        };
        self.0.iter().fold([0; 2], furthest)
    }

    /// Weights such as 0.1, 0.2 and -0.3 add up to 0, though their rounding errors do not.
    pub(super) fn sum(&self) -> f32 {
        let sum = self.0.iter().map(|it| f64::from(it.1)).sum::<f64>() as f32;
        if sum.abs() <= super::NOISE * self.size() { 0.0 } else { sum }
    }

    /// The root of the sum of the weights' squares.
    pub(super) fn norm(&self) -> f32 {
        self.0.iter().map(|it| f64::from(it.1) * f64::from(it.1)).sum::<f64>().sqrt() as f32
    }

    /// The sum of the weights without their signs.
    pub(super) fn size(&self) -> f32 {
        self.0.iter().map(|it| f64::from(it.1.abs())).sum::<f64>() as f32
    }

    pub(super) fn are_whole(&self) -> bool {
        self.0.iter().all(|it| it.1.fract() == 0.0)
    }

    /// A row and a column of weights of which these are all the products, if there are such.
    pub(super) fn separated(&self) -> Option<[Self; 2]> {
        let &((x, y), largest) = self.0.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
        let row = self.0.iter().filter(|it| it.0.1 == y).map(|it| ((it.0.0, 0), it.1));
        let column = self.0.iter().filter(|it| it.0.0 == x).map(|it| ((0, it.0.1), it.1 / largest));
        let (row, column): (Vec<_>, Vec<_>) = (row.collect(), column.collect());
        let products =
            column.iter().flat_map(|a| row.iter().map(move |b| ((b.0.0, a.0.1), a.1 * b.1)));
        let is_near = |(a, b): ((Offset, f32), &(Offset, f32))| {
            a.0 == b.0 && (a.1 - b.1).abs() <= 1e-6 * largest.abs()
        };
        (row.len() * column.len() == self.count() && products.zip(&self.0).all(is_near))
            .then_some([Self(row), Self(column)])
    }
}

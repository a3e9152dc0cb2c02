//! Turns expressions into operations on registers. Each operation has a register of its own, and
//! equal operations share one.

use indexmap::IndexSet;

use crate::automata::model::expression::{Expr, Place, Slot};
use crate::automata::model::grid::Grid;
use crate::automata::model::neighbours::{Neighbourhoods, Neighbours};
use crate::automata::model::operator::{Binary, Reduction, Unary};
use crate::automata::model::program::{Rule, Site, Target};

/// A register is known by the index of the operation that fills it.
pub(super) type Register = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    /// Holds the bits of an `f32`, so that operations can be hashed.
    Constant(u32),
    Global(Slot),
    X,
    Y,
    Read(Target),
    Random(Site),
    Layer(usize),
    Unary(Unary, Register),
    Binary(Binary, Register, Register),
    /// Two operators in one pass: the first on two registers, and the second on that and a third.
    Pair([Binary; 2], [Register; 3]),
    /// Subtracts the result of an operator on two registers from a third.
    SubtractedFrom(Binary, [Register; 3]),
    Choose(Register, Register, Register),
    /// Here and in `At`, the `usize` is the index of a field.
    Around(Reduction, Neighbours, usize),
    At(Place, usize),
}

#[derive(Default)]
pub(super) struct Code {
    pub(super) operations: IndexSet<Operation>,
    /// Whether each operation gives the same for every cell, and so is carried out only once.
    is_uniform: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Field {
    /// The register of `field_code` that holds the field's value.
    pub(super) register: Register,
    /// The bits of the field's value beyond a wall.
    pub(super) beyond: u32,
}

#[derive(Default)]
pub(in crate::automata::model) struct Kernel {
    pub(super) wraps: bool,
    pub(super) neighbourhoods: Neighbourhoods,
    pub(super) field_code: Code,
    pub(super) fields: IndexSet<Field>,
    pub(super) code: Code,
    pub(super) outputs: Vec<Register>,
    /// How far the furthest neighbour is.
    pub(in crate::automata::model) reach: usize,
}

impl Code {
    fn add(&mut self, mut operation: Operation) -> Register {
        // A mean of four or eight divides so. Multiplying is quicker, and gives the same bits.
        if let Operation::Binary(Binary::Divide, a, b) = operation
            && let Operation::Constant(bits) = self.operations[b]
            && let divisor @ (2.0 | 4.0 | 8.0) = f32::from_bits(bits)
        {
            let factor = self.add(Operation::Constant(divisor.recip().to_bits()));
            operation = Operation::Binary(Binary::Multiply, a, factor);
        }
        let (register, is_new) = self.operations.insert_full(operation);
        if is_new {
            let is_uniform =
                |registers: &[Register]| registers.iter().all(|&it| self.is_uniform[it]);
            self.is_uniform.push(match operation {
                Operation::Constant(_) | Operation::Global(_) => true,
                Operation::Unary(_, a) => is_uniform(&[a]),
                Operation::Binary(_, a, b) => is_uniform(&[a, b]),
                Operation::Choose(a, b, c) => is_uniform(&[a, b, c]),
                _ => false,
            });
        }
        register
    }

    pub(super) fn uniform(&self) -> Vec<(Register, Operation)> {
        self.operations.iter().copied().enumerate().filter(|it| self.is_uniform[it.0]).collect()
    }

    /// The operations that are not uniform. A sum or a product that is used only once, and is not
    /// `wanted`, is fused with the operation that uses it.
    pub(super) fn varying(
        &self,
        wanted: impl Iterator<Item = Register>,
    ) -> Vec<(Register, Operation)> {
        let mut uses = vec![0; self.operations.len()];
        let operands = self.operations.iter().flat_map(|it| match *it {
            Operation::Unary(_, a) => vec![a],
            Operation::Binary(_, a, b) => vec![a, b],
            Operation::Choose(a, b, c) => vec![a, b, c],
            _ => Vec::new(),
        });
        operands.chain(wanted).for_each(|register| uses[register] += 1);
        let arithmetic = |operation| match operation {
            Some(Operation::Binary(
                it @ (Binary::Add | Binary::Subtract | Binary::Multiply),
                a,
                b,
            )) => Some((it, a, b)),
            _ => None,
        };
        let all = self.operations.iter().zip(&self.is_uniform);
        let mut left: Vec<_> = all.map(|(&it, is_uniform)| (!is_uniform).then_some(it)).collect();
        for register in 0..left.len() {
            let Some((second, one, other)) = arithmetic(left[register]) else { continue };
            for (inner, c) in [(one, other), (other, one)] {
                if let Some((first, a, b)) = arithmetic(left[inner]).filter(|_| uses[inner] == 1) {
                    left[inner] = None;
                    left[register] = Some(match second {
                        Binary::Subtract if inner == other => {
                            Operation::SubtractedFrom(first, [a, b, c])
                        }
                        _ => Operation::Pair([first, second], [a, b, c]),
                    });
                    break;
                }
            }
        }
        left.into_iter().enumerate().filter_map(|(register, it)| Some((register, it?))).collect()
    }
}

impl Kernel {
    /// A kernel with no code yet. It serves any grid of this size with these edges.
    fn empty(grid: &Grid) -> Self {
        Self { wraps: grid.wraps, neighbourhoods: grid.neighbourhoods.clone(), ..Self::default() }
    }

    /// A kernel with an output for each expression.
    pub(in crate::automata::model) fn of<'a>(
        exprs: impl IntoIterator<Item = &'a Expr>,
        grid: &Grid,
    ) -> Self {
        let mut kernel = Self::empty(grid);
        kernel.outputs = exprs.into_iter().map(|expr| kernel.compile(expr, false)).collect();
        kernel
    }

    /// A kernel whose outputs are the next values of the targets that the rules change.
    pub(in crate::automata::model) fn of_rules(rules: &[Rule], grid: &Grid) -> (Self, Vec<Target>) {
        let mut kernel = Self::empty(grid);
        let targets: IndexSet<_> = rules.iter().map(|rule| rule.target).collect();
        for &target in &targets {
            let mut next = kernel.code.add(Operation::Read(target));
            // The lines are taken from the last, so that the first that applies wins.
            for rule in rules.iter().rev().filter(|rule| rule.target == target) {
                let value = kernel.compile(&rule.value, false);
                next = if rule.condition == Expr::TRUE {
                    value
                } else {
                    let condition = kernel.compile(&rule.condition, false);
                    kernel.code.add(Operation::Choose(condition, value, next))
                };
            }
            if target != Target::Ground {
                next = kernel.code.add(Operation::Unary(Unary::Stored, next));
            }
            kernel.outputs.push(next);
        }
        (kernel, targets.into_iter().collect())
    }

    fn compile(&mut self, expr: &Expr, is_in_a_field: bool) -> Register {
        let mut part = |nth: usize| self.compile(&expr.parts()[nth], is_in_a_field);
        let operation = match *expr {
            Expr::Constant(value) => Operation::Constant(value.to_bits()),
            Expr::Global(slot) => Operation::Global(slot),
            Expr::X => Operation::X,
            Expr::Y => Operation::Y,
            Expr::Read(target) => Operation::Read(target),
            Expr::Random(site) => Operation::Random(site),
            Expr::Layer(nth) => Operation::Layer(nth),
            // The ground never moves, and what does not suit rows is never compiled.
            Expr::Moved
            | Expr::Has(_)
            | Expr::Aspect(_)
            | Expr::Mine(_)
            | Expr::Its(..)
            | Expr::Ahead(_)
            | Expr::Drawing(..)
            | Expr::Over(..) => Operation::Constant(0),
            Expr::Unary(operator, _) => Operation::Unary(operator, part(0)),
            Expr::Binary(operator, _) => Operation::Binary(operator, part(0), part(1)),
            Expr::Choose(_) => Operation::Choose(part(0), part(1), part(2)),
            Expr::Around(Reduction::Sum, neighbours, ref inner)
                if self.wraps && **inner == Expr::TRUE =>
            {
                Operation::Constant(
                    (self.neighbourhoods.offsets(neighbours).len() as f32).to_bits(),
                )
            }
            Expr::Around(reduction, neighbours, ref inner) => {
                let field = self.field(inner, reduction.identity(), neighbours.reach());
                Operation::Around(reduction, neighbours, field)
            }
            // The only cell of a grid has no neighbour to pick.
            Expr::At(Place::Picked(among), _) if self.neighbourhoods.offsets(among).is_empty() => {
                Operation::Constant(0)
            }
            Expr::At(place, ref inner) => {
                let reach = if let Place::Picked(among) = place { among.reach() } else { 1 };
                Operation::At(place, self.field(inner, 0.0, reach))
            }
        };
        if is_in_a_field { self.field_code.add(operation) } else { self.code.add(operation) }
    }

    fn field(&mut self, inner: &Expr, beyond: f32, reach: usize) -> usize {
        self.reach = self.reach.max(reach);
        let register = self.compile(inner, true);
        self.fields.insert_full(Field { register, beyond: beyond.to_bits() }).0
    }
}

//! Works out what is asked of the members of a search, for several members at a time.

use std::hint::select_unpredictable;

use super::Register;
use crate::automata::model::expression::{Aspect, Expr, Search};
use crate::automata::model::interpreter::Interpreter;
use crate::automata::model::operator::{Binary, Unary, specialised};
use crate::automata::model::program::Target;
use crate::automata::model::search::Member;
use crate::base::lanes::InstructionSet;

/// The most members that are worked on at a time.
const MOST_LANES: usize = 64;

/// An operation on a stack of columns.
pub(super) enum Operation {
    /// Pushes a value that is the same for every member.
    Same(Register),
    /// Pushes what the interpreter says of each member.
    Each(Expr),
    /// Pushes one part of each member's step forward. All of them move freely.
    Forward(usize),
    Unary(Unary),
    Binary(Binary),
    Choose,
}

/// A search, compiled.
pub(super) struct Query {
    pub(super) search: Search,
    pub(super) radius: Register,
    /// They leave the condition on the stack, unless all members meet it, and then the value.
    pub(super) operations: Vec<Operation>,
    pub(super) has_a_condition: bool,
    pub(super) cost: usize,
}

/// A stack of columns, each with a value for some members. Lanes past the last hold leftovers.
#[derive(Default)]
pub(super) struct Columns(Vec<f32>);

impl Columns {
    /// Visits the members a few at a time, with the index of the first, their conditions unless all
    /// meet them, and their values.
    #[inline(always)]
    pub(super) fn evaluate(
        &mut self,
        query: &Query,
        interpreter: &Interpreter<'_>,
        found: &[Member],
        mut visit: impl FnMut(usize, Option<&[f32]>, &[f32]),
    ) {
        if !interpreter.effort.allows(found.len() * query.cost) {
            return;
        }
        if self.0.len() < MOST_LANES * query.operations.len() {
            self.0.resize(MOST_LANES * query.operations.len(), 0.0);
        }
        for (nth, members) in found.chunks(MOST_LANES).enumerate() {
            let lanes = InstructionSet::fastest().run_plain(
                #[inline(always)]
                || match members.len() {
                    ..=8 => self.carry_out::<8>(&query.operations, interpreter, members),
                    9..=32 => self.carry_out::<32>(&query.operations, interpreter, members),
                    _ => self.carry_out::<MOST_LANES>(&query.operations, interpreter, members),
                },
            );
            let column = |nth: usize| &self.0[nth * lanes..][..members.len()];
            let wanted = query.has_a_condition.then(|| column(0));
            visit(nth * MOST_LANES, wanted, column(query.has_a_condition.into()));
        }
    }

    /// Returns the length of a column. A loop of a known length has no end to guess wrong.
    #[inline(always)]
    fn carry_out<const LANES: usize>(
        &mut self,
        operations: &[Operation],
        interpreter: &Interpreter<'_>,
        members: &[Member],
    ) -> usize {
        let (stack, mut height) = (self.0.as_chunks_mut::<LANES>().0, 0);
        for operation in operations {
            match (operation, &mut stack[..height]) {
                (&Operation::Unary(operator), [.., a]) => specialised!(
                    operator,
                    Unary: [Negate, Not, Abs, Square, Sqrt],
                    for a in a {
                        *a = operator.apply(*a);
                    }
                ),
                (&Operation::Binary(operator), [.., a, b]) => {
                    specialised!(
                        operator,
                        Binary: [Add, Subtract, Multiply, Divide, Min, Max, Equal, Unequal, Less, AtMost, And, Or,
                            DecimalAdd, DecimalSubtract, DecimalMultiply],
                        {
                            // Plain arithmetic is quickest on all lanes, and the rest on as few as will do.
                            let lanes = if is_plain(operator) { LANES } else { members.len() };
                            for lane in 0..lanes.min(LANES) {
                                a[lane] = operator.apply(a[lane], b[lane]);
                            }
                        }
                    );
                    height -= 1;
                }
                (Operation::Choose, [.., condition, a, b]) => {
                    for (lane, out) in condition.iter_mut().enumerate() {
                        *out = select_unpredictable(*out != 0.0, a[lane], b[lane]);
                    }
                    height -= 2;
                }
                (Operation::Each(expr), _) => {
                    read(&mut stack[height], expr, interpreter, members);
                    height += 1;
                }
                (&Operation::Same(register), _) => {
                    stack[height] = [interpreter.scope.globals[usize::from(register)]; LANES];
                    height += 1;
                }
                (&Operation::Forward(axis), _) => {
                    let poses = &interpreter.grid.crowd.poses[..];
                    for (out, it) in stack[height].iter_mut().zip(members) {
                        *out = poses[it.who as usize].forward[axis & 1];
                    }
                    height += 1;
                }
                _ => {}
            }
        }
        LANES
    }
}

/// Gives the common leaves a loop of their own.
#[inline(always)]
fn read(out: &mut [f32], expr: &Expr, interpreter: &Interpreter<'_>, members: &[Member]) {
    macro_rules! each {
        ($value:expr) => {
            for (out, it) in out.iter_mut().zip(members) {
                *out = $value(it);
            }
        };
    }
    let grid = interpreter.grid;
    match *expr {
        Expr::Aspect(Aspect::Way(axis)) => each!(|it: &Member| it.way[axis & 1]),
        Expr::Aspect(Aspect::SquaredGap) => each!(|it: &Member| it.squared_gap),
        Expr::Read(Target::Ground) => each!(|it: &Member| grid.read(it.cell, Target::Ground)),
        Expr::Read(Target::Creature) => each!(|it: &Member| grid.read(it.cell, Target::Creature)),
        _ => each!(|it| interpreter.value_of(it, expr)),
    }
}

#[inline(always)]
fn is_plain(operator: Binary) -> bool {
    use Binary::*;
    matches!(operator, Add | Subtract | Multiply | Divide | Min | Max) || operator.is_a_condition()
}

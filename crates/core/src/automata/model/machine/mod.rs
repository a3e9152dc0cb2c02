//! Creatures' turns as a list of instructions on registers. `compiler` makes the list, and
//! `columns` works out what is asked of the members of a search, several at a time.
//!
//! The registers are the slots, then the creature's own numbers, and then constants and scratch.
//! Whatever is rare is left to the interpreter.

mod columns;
mod compiler;

pub(super) use compiler::Code;

use self::columns::{Columns, Query};
use super::action::{Action, Choice, Move, Party};
use super::crowd::Who;
use super::expression::{Aspect, Expr, Range};
use super::interpreter::aspect_of;
use super::neighbours::{Neighbours, Shape};
use super::operator::{Binary, Unary, stored};
use super::program::{Creature, Kinds, Site, Target};
use super::statistic::Statistic;
use super::turn::Actor;

type Register = u16;
/// The index of an instruction.
type Label = u32;

/// An instruction with a [`Label`] goes there if its condition does not hold, or its move fails.
enum Instruction {
    /// Here and below, the first register takes the result.
    Copy(Register, Register),
    Add(Register, Register, Register),
    Subtract(Register, Register, Register),
    Multiply(Register, Register, Register),
    Binary(Binary, Register, Register, Register),
    Unary(Unary, Register, Register),
    Read(Register, Target),
    Random(Register, Site),
    Aspect(Register, Aspect),
    Interpret(Register, Box<Expr>),
    /// Counts the occupants of one kind among these neighbours, or in a shape of some radius.
    Count(Register, Creature, Neighbours),
    CountWithin(Register, Creature, Shape, Register),
    Over(Register, Statistic, Box<Query>),

    /// Gives one of the creature's numbers a value, or the sum of two.
    SetOwn(usize, Register),
    SetOwnToSum(usize, Register, Register),
    Set(Party, Target, Register),
    Head(Site, Register),
    Leave(Creature, Site, Box<[(usize, Expr)]>),
    Act(Box<Action>),

    Jump(Label),
    IfLess(Register, Register, Label),
    IfAtMost(Register, Register, Label),
    IfEqual(Register, Register, Label),
    IfUnequal(Register, Register, Label),
    IfChance(Site, Register, Label),
    IfMoved(Label),
    Wander(Site, Label),
    Eat(Site, Creature, Label),
    Forward(Register, Label),
    Try(Box<Move>, Label),
    /// Picks a member, and does with it as it says.
    Pick(Purpose, Box<(Choice, Query)>, Label),
    /// Forgets what the innermost `with` has picked.
    Drop,
    Die,
    End,
}

#[derive(Clone, Copy)]
enum Purpose {
    With,
    Eat,
    Jump { must_be_better: bool },
}

/// What a search found, for as long as another with the same range would find the same.
type Gathered = Option<(Range, Kinds, u32)>;

/// Scratch space for searches.
#[derive(Default)]
pub(super) struct Machine {
    columns: Columns,
    values: Vec<f32>,
}

impl Machine {
    /// Gives the first `count` of the queue one part of their turns.
    pub(super) fn run(
        &mut self,
        code: &Code,
        actor: &mut Actor<'_>,
        (queue, count): (&[Who], usize),
        (kinds, part): (Kinds, usize),
    ) {
        let entries = &code.entries[part];
        actor.give_turns(
            queue,
            count,
            kinds,
            #[inline(always)]
            |actor| {
                let own = actor.grid.crowd.numbers_of(actor.me.who);
                for (nth, &value) in own.iter().enumerate() {
                    // A plain loop, since a call to copy so few would take longer.
                    actor.values[code.own + nth] = std::hint::black_box(value);
                }
                self.take_turn(code, actor, entries[usize::from(actor.kind % 16)]);
            },
        );
    }

    #[inline(always)]
    fn take_turn(&mut self, code: &Code, actor: &mut Actor<'_>, entry: Label) {
        use Instruction::*;
        let (mut next, mut gathered) = (entry as usize, None);
        macro_rules! at {
            ($register:expr) => {
                actor.values[usize::from($register)]
            };
        }
        macro_rules! unless {
            ($holds:expr, $label:expr) => {{
                let holds: bool = $holds;
                if !holds {
                    next = $label as usize;
                }
            }};
        }
        loop {
            let instruction = &code.instructions[next];
            next += 1;
            match *instruction {
                Copy(to, from) => at!(to) = at!(from),
                Add(to, a, b) => at!(to) = at!(a) + at!(b),
                Subtract(to, a, b) => at!(to) = at!(a) - at!(b),
                Multiply(to, a, b) => at!(to) = at!(a) * at!(b),
                Binary(operator, to, a, b) => at!(to) = binary(operator, at!(a), at!(b)),
                Unary(operator, to, a) => at!(to) = unary(operator, at!(a)),
                Read(to, target) => at!(to) = actor.grid.read(actor.me.cell, target),
                Random(to, site) => at!(to) = actor.dice.fraction(site, actor.me.origin),
                Aspect(to, aspect) => at!(to) = aspect_of(actor.grid, &actor.me.itself(), aspect),
                Interpret(to, ref expr) => at!(to) = interpret(actor, expr),
                Count(to, kind, neighbours) => at!(to) = count(actor, kind, neighbours),
                CountWithin(to, kind, shape, radius) => {
                    let (radius, lattice) = (at!(radius), actor.grid.neighbours);
                    let can_see = actor.interpreter().looker().can_see(radius) && radius >= 1.0;
                    at!(to) = if can_see {
                        count(actor, kind, lattice.shaped(shape, radius as u8))
                    } else {
                        0.0
                    };
                }
                Over(to, statistic, ref query) => {
                    at!(to) = self.over(actor, statistic, query, &mut gathered)
                }

                SetOwn(nth, from) => set_own(actor, code, nth, at!(from)),
                SetOwnToSum(nth, a, b) => set_own(actor, code, nth, at!(a) + at!(b)),
                Set(party, target, from) => {
                    actor.set(party, target, at!(from));
                    // What has been picked may be the creature's own cell.
                    if let Target::Carried(nth) = target {
                        actor.values[code.own + nth] = actor.grid.crowd.number(actor.me.who, nth);
                    }
                }
                Head(site, from) => {
                    actor.head(at!(from), site);
                    gathered = None;
                }
                Leave(kind, site, ref with) => {
                    actor.leave(kind, with, site);
                    gathered = None;
                }
                Act(ref action) => {
                    if actor.act(action).is_break() {
                        return actor.picked.clear();
                    }
                    gathered = None;
                }

                Jump(label) => next = label as usize,
                IfLess(a, b, label) => unless!(at!(a) < at!(b), label),
                IfAtMost(a, b, label) => unless!(at!(a) <= at!(b), label),
                IfEqual(a, b, label) => unless!(at!(a) == at!(b), label),
                IfUnequal(a, b, label) => unless!(at!(a) != at!(b), label),
                IfChance(site, chance, label) => {
                    let is_lucky = actor.dice.fraction(site, actor.me.origin) < at!(chance);
                    unless!(is_lucky, label)
                }
                IfMoved(label) => unless!(actor.me.has_moved, label),
                Wander(site, label) => {
                    gathered = None;
                    unless!(actor.wander(site), label)
                }
                Eat(site, prey, label) => {
                    gathered = None;
                    unless!(actor.eat(site, prey), label)
                }
                Forward(distance, label) => {
                    gathered = None;
                    unless!(go_forward(actor, at!(distance)), label)
                }
                Try(ref attempt, label) => {
                    gathered = None;
                    unless!(actor.try_to(attempt), label)
                }
                Pick(purpose, ref search, label) => {
                    gathered = None;
                    unless!(self.pick(actor, purpose, &search.0, &search.1), label)
                }
                Drop => drop(actor.picked.pop()),
                Die => {
                    actor.remove(actor.me.who);
                    return actor.picked.clear();
                }
                End => return,
            }
        }
    }

    #[inline(never)]
    fn over(
        &mut self,
        actor: &mut Actor<'_>,
        statistic: Statistic,
        query: &Query,
        gathered: &mut Gathered,
    ) -> f32 {
        let (search, radius) = (&query.search, actor.values[usize::from(query.radius)]);
        let range = Some((search.range, search.kinds, radius.to_bits()));
        if std::mem::replace(gathered, range) != range {
            let mut found = std::mem::take(&mut actor.found);
            actor.interpreter().looker().gather(search, radius, &mut found);
            actor.found = found;
        }
        self.values.clear();
        self.columns.evaluate(query, &actor.interpreter(), &actor.found, |_, wanted, values| {
            match wanted {
                None => self.values.extend_from_slice(values),
                Some(wanted) => {
                    let pairs = values.iter().zip(wanted);
                    self.values.extend(pairs.filter(|it| *it.1 != 0.0).map(|it| it.0))
                }
            }
        });
        statistic.of(&mut self.values)
    }

    #[inline(never)]
    fn pick(
        &mut self,
        actor: &mut Actor<'_>,
        purpose: Purpose,
        choice: &Choice,
        query: &Query,
    ) -> bool {
        let radius = actor.values[usize::from(query.radius)];
        let chosen = actor.choose_by(choice, radius, |actor, found, contest| {
            self.columns.evaluate(query, &actor.interpreter(), found, |first, wanted, values| {
                for (lane, &value) in values.iter().enumerate() {
                    if wanted.is_none_or(|it| it[lane] != 0.0) {
                        contest.enter(first + lane, value);
                    }
                }
            })
        });
        match purpose {
            Purpose::With => actor.picked.extend(chosen.map(|it| it.0)),
            Purpose::Eat => chosen.into_iter().for_each(|it| actor.remove(it.0.who)),
            Purpose::Jump { must_be_better } => {
                return actor.jump_to_the_chosen(choice, chosen, must_be_better);
            }
        }
        chosen.is_some()
    }
}

#[inline(always)]
fn set_own(actor: &mut Actor<'_>, code: &Code, nth: usize, value: f32) {
    let (value, crowd) = (stored(value), &mut actor.grid.crowd);
    crowd.numbers[actor.me.who as usize * crowd.number_count + nth] = value;
    actor.values[code.own + nth] = value;
}

// These stay out of line, to keep the loop over the instructions small.

#[inline(never)]
fn binary(operator: Binary, a: f32, b: f32) -> f32 {
    operator.apply(a, b)
}

#[inline(never)]
fn unary(operator: Unary, a: f32) -> f32 {
    operator.apply(a)
}

#[inline(never)]
fn interpret(actor: &Actor<'_>, expr: &Expr) -> f32 {
    actor.value(expr)
}

#[inline(never)]
fn go_forward(actor: &mut Actor<'_>, distance: f32) -> bool {
    actor.go_forward(distance)
}

#[inline(never)]
fn count(actor: &Actor<'_>, kind: Creature, neighbours: Neighbours) -> f32 {
    let (grid, cell, reach) = (&*actor.grid, actor.me.cell, neighbours.reach());
    let is_inside =
        |at: u16, side: usize| usize::from(at) >= reach && usize::from(at) + reach < side;
    let (offsets, index, width) =
        (grid.neighbourhoods.offsets(neighbours), grid.index(cell), grid.width());
    actor.effort.add(offsets.len());
    let count = if is_inside(cell.x, width) && is_inside(cell.y, grid.height()) {
        let step = |&(across, down): &(i32, i32)| across as isize + down as isize * width as isize;
        offsets
            .iter()
            .filter(|it| grid.crowd.occupants[index.wrapping_add_signed(step(it))] == kind)
            .count()
    } else {
        let cells = offsets.iter().filter_map(|&offset| grid.beside(cell, offset));
        cells.filter(|&cell| grid.crowd.kind_at(cell) == kind).count()
    };
    count as u32 as f32
}

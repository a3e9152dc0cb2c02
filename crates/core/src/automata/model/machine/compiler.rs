//! Turns a program's actions into the machine's instructions.

use rustc_hash::FxHashMap;

use super::columns::{Operation, Query};
use super::{Instruction, Label, Purpose, Register};
use crate::automata::model::action::{Action, Choice, Move, Party, Test};
use crate::automata::model::expression::{Aspect, Expr, Range, Search};
use crate::automata::model::neighbours::Shape;
use crate::automata::model::operator::{Binary, Reduction, Unary};
use crate::automata::model::program::{Creature, Kinds, Program, Target};
use crate::automata::model::statistic::Statistic;

/// The turns of all kinds.
pub(in crate::automata::model) struct Code {
    pub(super) instructions: Vec<Instruction>,
    /// For each part of a turn, where each kind's instructions start.
    pub(super) entries: Vec<[Label; 16]>,
    /// The register of the creature's first number.
    pub(super) own: usize,
    /// What the registers after the slots hold at first.
    pub(in crate::automata::model) registers: Vec<f32>,
}

/// Instructions that go to a place that is not known yet.
type Jumps = Vec<usize>;

struct Compiler<'a> {
    program: &'a Program,
    code: Code,
    constants: FxHashMap<u32, Register>,
}

impl Code {
    pub(in crate::automata::model) fn of(program: &Program) -> Self {
        let parts = program.creatures.iter().map(|it| it.turn.len()).max().unwrap_or(0);
        let code = Self {
            // A kind that lacks a part starts here.
            instructions: vec![Instruction::End],
            entries: vec![[0; 16]; parts],
            own: program.slots,
            registers: vec![0.0; program.carried.len()],
        };
        let mut compiler = Compiler { program, code, constants: FxHashMap::default() };
        for (kind, creature) in (1..).zip(&program.creatures) {
            for (part, actions) in creature.turn.iter().enumerate() {
                compiler.code.entries[part][kind] = compiler.here();
                compiler.actions(actions);
                compiler.add(Instruction::End);
            }
        }
        compiler.code.shorten_jumps();
        compiler.code
    }

    /// Makes a jump to the end an end, which saves the most common turns an instruction.
    fn shorten_jumps(&mut self) {
        for nth in (0..self.instructions.len()).rev() {
            if let Instruction::Jump(label) = self.instructions[nth]
                && matches!(self.instructions[label as usize], Instruction::End)
            {
                self.instructions[nth] = Instruction::End;
            }
        }
    }
}

impl Compiler<'_> {
    fn here(&self) -> Label {
        self.code.instructions.len() as Label
    }

    fn add(&mut self, instruction: Instruction) -> usize {
        self.code.instructions.push(instruction);
        self.code.instructions.len() - 1
    }

    /// A register that nothing else uses. A step's limit on operations keeps their number small.
    fn register(&mut self, value: f32) -> Register {
        self.code.registers.push(value);
        (self.program.slots + self.code.registers.len() - 1) as Register
    }

    /// Adds an instruction that fills a new register.
    fn result(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Register {
        let register = self.register(0.0);
        self.add(instruction(register));
        register
    }

    /// Makes the jumps lead to the next instruction that is added.
    fn land(&mut self, jumps: Jumps) {
        use Instruction::*;
        let here = self.here();
        for nth in jumps {
            if let Jump(label)
            | IfLess(.., label)
            | IfAtMost(.., label)
            | IfEqual(.., label)
            | IfUnequal(.., label)
            | IfChance(.., label)
            | IfMoved(label)
            | Wander(_, label)
            | Eat(.., label)
            | Forward(_, label)
            | Try(_, label)
            | Pick(.., label) = &mut self.code.instructions[nth]
            {
                *label = here;
            }
        }
    }

    fn actions(&mut self, actions: &[Action]) {
        actions.iter().for_each(|action| self.action(action));
    }

    fn action(&mut self, action: &Action) {
        let instruction = match *action {
            Action::If { ref test, ref then, ref otherwise } => {
                let failed = self.test(test);
                self.actions(then);
                return self.otherwise(failed, otherwise);
            }
            Action::With { ref choice, ref then, ref otherwise } => {
                let failed = self.pick(Purpose::With, choice);
                self.actions(then);
                self.add(Instruction::Drop);
                return self.otherwise(vec![failed], otherwise);
            }
            Action::Move(ref attempt) => {
                let failed = self.attempt(attempt);
                return self.land(vec![failed]);
            }
            Action::Set(Party::Me, Target::Carried(nth), ref value) => match (value, value.parts())
            {
                (Expr::Binary(Binary::Add, _), [a, b]) => {
                    Instruction::SetOwnToSum(nth, self.value(a), self.value(b))
                }
                (Expr::Binary(Binary::Subtract, _), [a, Expr::Constant(b)]) => {
                    Instruction::SetOwnToSum(nth, self.value(a), self.value(&Expr::Constant(-b)))
                }
                _ => Instruction::SetOwn(nth, self.value(value)),
            },
            Action::Set(party, target, ref value) => {
                Instruction::Set(party, target, self.value(value))
            }
            Action::Store(slot, ref value) => {
                Instruction::Unary(Unary::Stored, slot.0 as Register, self.value(value))
            }
            Action::Head(site, ref heading) => Instruction::Head(site, self.value(heading)),
            Action::Leave { kind, ref with, site } => {
                Instruction::Leave(kind, site, with[..].into())
            }
            Action::Die(Party::Me) => Instruction::Die,
            _ => Instruction::Act(action.clone().into()),
        };
        self.add(instruction);
    }

    /// Adds the branch for when a test has `failed`, after the one for when it has not.
    fn otherwise(&mut self, failed: Jumps, actions: &[Action]) {
        let done = Vec::from_iter((!actions.is_empty()).then(|| self.add(Instruction::Jump(0))));
        self.land(failed);
        self.actions(actions);
        self.land(done);
    }

    /// Adds instructions that go on if the test passes. Returns the jumps for when it fails.
    fn test(&mut self, test: &Test) -> Jumps {
        match test {
            Test::Holds(condition) => self.condition(condition),
            Test::Succeeds(attempt) => vec![self.attempt(attempt)],
            Test::Not(test) => {
                let failed = self.test(test);
                self.opposite(failed)
            }
            Test::Both(tests) => [self.test(&tests[0]), self.test(&tests[1])].concat(),
            Test::Either(tests) => {
                let failed = self.test(&tests[0]);
                let passed = self.opposite(failed);
                let failed = self.test(&tests[1]);
                self.land(passed);
                failed
            }
        }
    }

    /// Turns a test round: it now goes on where it `failed`, and jumps where it passed.
    fn opposite(&mut self, failed: Jumps) -> Jumps {
        let passed = self.add(Instruction::Jump(0));
        self.land(failed);
        vec![passed]
    }

    fn condition(&mut self, condition: &Expr) -> Jumps {
        let instruction = match (condition, condition.parts()) {
            (Expr::Moved, _) => Instruction::IfMoved(0),
            (Expr::Unary(Unary::Not, _), [inner]) => {
                Instruction::IfEqual(self.value(inner), self.value(&Expr::Constant(0.0)), 0)
            }
            (Expr::Binary(Binary::And, _), [a, b]) => {
                return [self.condition(a), self.condition(b)].concat();
            }
            (Expr::Binary(Binary::Less, _), [Expr::Random(site), chance]) => {
                Instruction::IfChance(*site, self.value(chance), 0)
            }
            (Expr::Binary(Binary::Less, _), [a, b]) => {
                Instruction::IfLess(self.value(a), self.value(b), 0)
            }
            (Expr::Binary(Binary::AtMost, _), [a, b]) => {
                Instruction::IfAtMost(self.value(a), self.value(b), 0)
            }
            (Expr::Binary(Binary::Equal, _), [a, b]) => {
                Instruction::IfEqual(self.value(a), self.value(b), 0)
            }
            _ => Instruction::IfUnequal(self.value(condition), self.value(&Expr::Constant(0.0)), 0),
        };
        vec![self.add(instruction)]
    }

    /// Adds a move, and returns its jump for when it fails.
    fn attempt(&mut self, attempt: &Move) -> usize {
        let instruction = match *attempt {
            Move::Wander(site, None) => Instruction::Wander(site, 0),
            Move::Eat(site, prey) => Instruction::Eat(site, prey, 0),
            Move::Forward(ref distance) => Instruction::Forward(self.value(distance), 0),
            Move::EatHere(ref choice) => return self.pick(Purpose::Eat, choice),
            Move::JumpTo { ref choice, must_be_better } => {
                return self.pick(Purpose::Jump { must_be_better }, choice);
            }
            _ => Instruction::Try(attempt.clone().into(), 0),
        };
        self.add(instruction)
    }

    fn pick(&mut self, purpose: Purpose, choice: &Choice) -> usize {
        let query = self.query(choice.search.clone());
        self.add(Instruction::Pick(purpose, (choice.clone(), query).into(), 0))
    }

    /// Adds what works a value out, and returns the register that then holds it.
    fn value(&mut self, expr: &Expr) -> Register {
        match (expr, expr.parts()) {
            (&Expr::Constant(value), _) => match self.constants.get(&value.to_bits()) {
                Some(&register) => register,
                None => {
                    let register = self.register(value);
                    *self.constants.entry(value.to_bits()).or_insert(register)
                }
            },
            (Expr::Global(slot), _) => slot.0 as Register,
            (Expr::Read(Target::Carried(nth)), _) => (self.code.own + nth) as Register,
            (&Expr::Read(target), _) => self.result(|to| Instruction::Read(to, target)),
            (&Expr::Random(site), _) => self.result(|to| Instruction::Random(to, site)),
            (&Expr::Aspect(aspect), _) => self.result(|to| Instruction::Aspect(to, aspect)),
            (Expr::Mine(_), [inner]) => self.value(inner),
            (&Expr::Unary(operator, _), [a]) => {
                let a = self.value(a);
                self.result(|to| Instruction::Unary(operator, to, a))
            }
            // What follows an `and` that has failed must not be looked for, since it may be too far.
            (Expr::Binary(Binary::And, _), [a, b]) if b.has(&|it| matches!(it, Expr::Over(..))) => {
                let holds = b.clone().with(Binary::Unequal, Expr::Constant(0.0));
                self.choose([a, &holds, &Expr::Constant(0.0)])
            }
            (&Expr::Binary(operator, _), [a, b]) => {
                let (a, b) = (self.value(a), self.value(b));
                self.result(|to| match operator {
                    Binary::Add => Instruction::Add(to, a, b),
                    Binary::Subtract => Instruction::Subtract(to, a, b),
                    Binary::Multiply => Instruction::Multiply(to, a, b),
                    _ => Instruction::Binary(operator, to, a, b),
                })
            }
            (Expr::Choose(_), [condition, then, otherwise]) => {
                self.choose([condition, then, otherwise])
            }
            (&Expr::Around(Reduction::Sum, neighbours, _), [inner])
                if let Some(kind) = self.occupants_in(inner) =>
            {
                self.result(|to| Instruction::Count(to, kind, neighbours))
            }
            (&Expr::Around(reduction, neighbours, _), [inner]) => {
                let (range, parts) =
                    (Range::Cells(neighbours), [Expr::TRUE, Expr::TRUE, inner.clone()]);
                self.over(
                    Statistic::Plain(reduction),
                    Search { range, kinds: Kinds::default(), is_exact: false, parts },
                )
            }
            (Expr::Over(statistic, search), _) => self.over(*statistic, Search::clone(search)),
            _ => self.result(|to| Instruction::Interpret(to, expr.clone().into())),
        }
    }

    fn choose(&mut self, [condition, then, otherwise]: [&Expr; 3]) -> Register {
        let (to, failed) = (self.register(0.0), self.condition(condition));
        let from = self.value(then);
        self.add(Instruction::Copy(to, from));
        let done = self.opposite(failed);
        let from = self.value(otherwise);
        self.add(Instruction::Copy(to, from));
        self.land(done);
        to
    }

    /// The kind, if all that is asked of a cell is whether its occupant is of that kind.
    fn occupants_in(&self, asked: &Expr) -> Option<Creature> {
        let mut kinds = self.program.kinds().without(self.program.sharing()).iter();
        kinds.find(|&kind| *asked == Expr::Read(Target::Creature).is(kind))
    }

    fn over(&mut self, statistic: Statistic, search: Search) -> Register {
        if let Search {
            range: Range::Within(shape),
            kinds,
            is_exact: false,
            parts: [ref radius, Expr::TRUE, Expr::TRUE],
        } = search
            && let Some(kind) = kinds.iter().find(|&it| kinds == Kinds::just(it))
            && statistic == Statistic::Sum
            && shape != Shape::Line
            && !self.program.sharing().has(kind)
        {
            let radius = self.value(radius);
            return self.result(|to| Instruction::CountWithin(to, kind, shape, radius));
        }
        let query = self.query(search);
        self.result(|to| Instruction::Over(to, statistic, query.into()))
    }

    fn query(&mut self, search: Search) -> Query {
        let ([radius, wanted, value], mut operations) = (&search.parts, Vec::new());
        let has_a_condition = *wanted != Expr::TRUE;
        if has_a_condition {
            self.column(wanted, search.kinds, &mut operations);
        }
        self.column(value, search.kinds, &mut operations);
        Query {
            radius: self.value(radius),
            operations,
            has_a_condition,
            cost: search.cost(),
            search,
        }
    }

    fn column(&mut self, expr: &Expr, kinds: Kinds, operations: &mut Vec<Operation>) {
        let operation = match *expr {
            _ if is_the_same_for_all(expr) => {
                return operations.push(Operation::Same(self.value(expr)));
            }
            Expr::Aspect(Aspect::Forward(axis))
                if !kinds.is_empty() && kinds.without(self.program.moving_freely()).is_empty() =>
            {
                Operation::Forward(axis)
            }
            Expr::Unary(operator, _) => Operation::Unary(operator),
            Expr::Binary(operator, _) => Operation::Binary(operator),
            Expr::Choose(_) => Operation::Choose,
            _ => return operations.push(Operation::Each(expr.clone())),
        };
        expr.parts().iter().for_each(|part| self.column(part, kinds, operations));
        operations.push(operation);
    }
}

fn is_the_same_for_all(asked: &Expr) -> bool {
    match asked {
        Expr::Constant(_) | Expr::Global(_) | Expr::Mine(_) | Expr::Its(..) => true,
        Expr::Unary(..) | Expr::Binary(..) | Expr::Choose(_) => {
            asked.parts().iter().all(is_the_same_for_all)
        }
        _ => false,
    }
}

//! Carries a kernel's operations out, for one stretch of a row at a time.

use std::hint::black_box;

use super::kernel::{Code, Field, Kernel, Operation, Register};
use crate::automata::model::decimal;
use crate::automata::model::expression::Place;
use crate::automata::model::grid::Row;
use crate::automata::model::interpreter::Scope;
use crate::automata::model::neighbours::{Neighbourhoods, Offset};
use crate::automata::model::operator::{Binary, Reduction, Unary, specialised};
use crate::automata::model::program::Target;
use crate::base::lanes::{InstructionSet, Job, Lanes};

/// The cells that are evaluated at once: enough to make choosing an operation cheap, and few enough
/// for the registers of a model to stay in the first-level cache.
pub(in crate::automata::model) const STRETCH: usize = 128;

/// One register. Past the end of a row it holds leftovers, which are worked on and then ignored.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Values([f32; STRETCH]);

pub(in crate::automata::model) struct Evaluator<'a> {
    kernel: &'a Kernel,
    scope: Scope<'a>,
    instructions: InstructionSet,
    field_operations: Vec<(Register, Operation)>,
    operations: Vec<(Register, Operation)>,
    field_registers: Vec<Values>,
    registers: Vec<Values>,
    window: Window,
}

/// The fields of the rows within reach, each row with a margin at either end.
struct Window {
    values: Vec<f32>,
    /// Where each row's fields start, from the top row down.
    rows: Vec<usize>,
    /// The length of one field of one row.
    pitch: usize,
    neighbourhoods: Neighbourhoods,
}

impl Window {
    /// The margin has room for the longest reach, and is a whole number of vectors.
    const MARGIN: usize = 16;

    #[inline(always)]
    fn start(&self, field: usize, left: usize, (across, down): Offset) -> usize {
        let row = self.rows[(self.rows.len() / 2).wrapping_add_signed(down as isize)];
        (row + field * self.pitch + Self::MARGIN + left).wrapping_add_signed(across as isize)
    }

    #[inline(always)]
    fn stretch(&self, field: usize, left: usize, offset: Offset) -> &[f32] {
        &self.values[self.start(field, left, offset)..][..STRETCH]
    }
}

impl<'a> Evaluator<'a> {
    pub(in crate::automata::model) fn new(
        kernel: &'a Kernel,
        scope: Scope<'a>,
        width: usize,
        instructions: InstructionSet,
    ) -> Self {
        let pitch = width.next_multiple_of(STRETCH) + 2 * Window::MARGIN;
        let (rows, row_length) = (2 * kernel.reach + 1, kernel.fields.len() * pitch);
        // Rows start on a cache line, so that fewer loads straddle two.
        let values = vec![0.0_f32; rows * row_length + Window::MARGIN];
        let first = values.as_ptr().align_offset(align_of::<Values>()).min(Window::MARGIN);
        let rows = (0..rows).map(|row| first + row * row_length).collect();
        let window = Window { values, rows, pitch, neighbourhoods: kernel.neighbourhoods.clone() };
        let prepared = |code: &Code| {
            let mut registers = vec![Values([0.0; STRETCH]); code.operations.len()];
            let stretch = Stretch { scope, window: &window, row: Row::default(), left: 0 };
            instructions.run(Pass {
                operations: &code.uniform(),
                registers: &mut registers,
                stretch,
            });
            registers
        };
        let (field_registers, registers) = (prepared(&kernel.field_code), prepared(&kernel.code));
        let field_operations =
            kernel.field_code.varying(kernel.fields.iter().map(|it| it.register));
        let operations = kernel.code.varying(kernel.outputs.iter().copied());
        Self {
            kernel,
            scope,
            instructions,
            field_operations,
            operations,
            field_registers,
            registers,
            window,
        }
    }

    /// Adds the next row down, or `None` beyond a wall. A row can be evaluated once all rows within
    /// its reach, and no more, have been added.
    pub(in crate::automata::model) fn push_row(&mut self, row: Option<Row<'_>>) {
        let (kernel, pitch) = (self.kernel, self.window.pitch);
        self.window.rows.rotate_left(1);
        let start = self.window.rows[2 * kernel.reach];
        let width = row.map_or(0, |row| row.ground.len());
        // A field that is just a number of the ground needs no working out.
        let number_of = |field: &Field| match kernel.field_code.operations[field.register] {
            Operation::Read(Target::Number(nth)) => Some(nth),
            _ => None,
        };
        let are_numbers = kernel.fields.iter().all(|it| number_of(it).is_some());
        for (nth, number) in
            kernel.fields.iter().filter_map(number_of).enumerate().filter(|_| are_numbers)
        {
            let numbers = row.map_or(&[][..], |row| &row.numbers[number * width..][..width]);
            self.window.values[start + nth * pitch + Window::MARGIN..][..width]
                .copy_from_slice(numbers);
        }
        let to_work_out = row.filter(|_| !are_numbers).into_iter();
        for (row, left) in to_work_out.flat_map(|row| stretches(width).map(move |it| (row, it))) {
            self.instructions.run(Pass {
                operations: &self.field_operations,
                registers: &mut self.field_registers,
                stretch: Stretch { scope: self.scope, window: &self.window, row, left },
            });
            for (nth, field) in kernel.fields.iter().enumerate() {
                self.window.values[start + nth * pitch + Window::MARGIN + left..][..STRETCH]
                    .copy_from_slice(&self.field_registers[field.register].0);
            }
        }
        for (nth, field) in kernel.fields.iter().enumerate() {
            let values = &mut self.window.values[start + nth * pitch..][..pitch];
            let (first, end) = (Window::MARGIN, Window::MARGIN + width);
            if kernel.wraps {
                for out in 0..kernel.reach {
                    values[end + out] = values[first + out];
                    values[first - 1 - out] = values[end - 1 - out];
                }
            } else {
                values[..first].fill(f32::from_bits(field.beyond));
                values[end..].fill(f32::from_bits(field.beyond));
            }
        }
    }

    /// Works the outputs out for the stretch of the middle row that starts at `left`.
    pub(in crate::automata::model) fn evaluate(&mut self, row: Row<'_>, left: usize) {
        self.instructions.run(Pass {
            operations: &self.operations,
            registers: &mut self.registers,
            stretch: Stretch { scope: self.scope, window: &self.window, row, left },
        });
    }

    pub(in crate::automata::model) fn output(&self, nth: usize) -> &[f32; STRETCH] {
        &self.registers[self.kernel.outputs[nth]].0
    }
}

/// Where each stretch of a row starts.
fn stretches(width: usize) -> impl Iterator<Item = usize> {
    (0..width).step_by(STRETCH)
}

/// The cells that are worked on, and all that they can see.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    scope: Scope<'a>,
    window: &'a Window,
    row: Row<'a>,
    left: usize,
}

struct Pass<'a> {
    operations: &'a [(Register, Operation)],
    registers: &'a mut [Values],
    stretch: Stretch<'a>,
}

impl Job for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        for &(register, operation) in self.operations {
            let (earlier, rest) = self.registers.split_at_mut(register);
            self.stretch.carry_out(operation, earlier, &mut rest[0].0);
        }
    }
}

#[inline(always)]
fn fill(out: &mut [f32; STRETCH], value: impl Fn(usize) -> f32) {
    // The values are made before any is stored, so the compiler need not fear an overlap.
    const VECTOR: usize = 16;
    for (nth, vector) in out.as_chunks_mut::<VECTOR>().0.iter_mut().enumerate() {
        let mut values = [0.0; VECTOR];
        for (lane, slot) in values.iter_mut().enumerate() {
            *slot = value(nth * VECTOR + lane);
        }
        *vector = values;
    }
}

impl Stretch<'_> {
    #[inline(always)]
    fn carry_out(&self, operation: Operation, earlier: &[Values], out: &mut [f32; STRETCH]) {
        let Self { scope, window, row, left } = *self;
        // `black_box` keeps the compiler from preparing these rare operations for every stretch.
        let place = || black_box((left, (row.y * row.ground.len() + left) as u32));
        match operation {
            Operation::Constant(bits) => out.fill(f32::from_bits(bits)),
            Operation::Global(slot) => out.fill(scope.globals[slot.0]),
            Operation::X => {
                let (left, _) = place();
                fill(out, |nth| (left + nth) as i32 as f32);
            }
            Operation::Y => out.fill(row.y as f32),
            Operation::Read(target) => self.read(target, out),
            Operation::Layer(nth) => {
                let values = &scope.layers[nth][row.y * row.ground.len() + left..];
                match values.first_chunk::<STRETCH>() {
                    Some(values) => fill(out, |nth| values[nth]),
                    None => out[..values.len()].copy_from_slice(values),
                }
            }
            Operation::Random(site) => {
                let (_, first_cell) = place();
                fill(out, |nth| scope.dice.fraction(site, first_cell + nth as u32));
            }
            Operation::Unary(operator, a) => {
                let a = &earlier[a].0;
                specialised!(
                    operator,
                    Unary: [Negate, Not, Abs, Floor, Round, Square, Sqrt, Bell, Finite, Stored],
                    fill(out, #[inline(always)] |nth| operator.apply(a[nth]))
                );
            }
            Operation::Binary(operator, a, b) => {
                let (a, b) = (&earlier[a].0, &earlier[b].0);
                specialised!(
                    operator,
                    Binary: [Add, Subtract, Multiply, Divide, Modulo, Min, Max, Equal, Unequal, Less, AtMost, And, Or,
                        DecimalAdd, DecimalSubtract, DecimalMultiply, DecimalDivide],
                    fill(out, #[inline(always)] |nth| operator.apply(a[nth], b[nth]))
                );
            }
            Operation::Pair([first, second], [a, b, c]) => {
                let (a, b, c) = (&earlier[a].0, &earlier[b].0, &earlier[c].0);
                specialised!(first, Binary: [Add, Subtract, Multiply], {
                    specialised!(
                        second,
                        Binary: [Add, Subtract, Multiply],
                        fill(out, #[inline(always)] |nth| second.apply(first.apply(a[nth], b[nth]), c[nth]))
                    )
                });
            }
            Operation::SubtractedFrom(first, [a, b, c]) => {
                let (a, b, c) = (&earlier[a].0, &earlier[b].0, &earlier[c].0);
                specialised!(
                    first,
                    Binary: [Add, Subtract, Multiply],
                    fill(out, #[inline(always)] |nth| c[nth] - first.apply(a[nth], b[nth]))
                );
            }
            Operation::Choose(condition, a, b) => {
                let (condition, a, b) = (&earlier[condition].0, &earlier[a].0, &earlier[b].0);
                fill(out, |nth| {
                    std::hint::select_unpredictable(condition[nth] != 0.0, a[nth], b[nth])
                });
            }
            Operation::Around(Reduction::DecimalSum, neighbours, field) => {
                self.add_decimals(window.neighbourhoods.offsets(neighbours), field, out);
            }
            Operation::Around(reduction, neighbours, field) => {
                specialised!(reduction, Reduction: [Sum, Highest, Lowest], {
                    self.reduce(reduction, window.neighbourhoods.offsets(neighbours), field, out)
                });
            }
            Operation::At(Place::Compass(offset), field) => {
                out.copy_from_slice(window.stretch(field, left, offset));
            }
            Operation::At(Place::Picked(neighbours), field) => {
                let (offsets, (left, first_cell)) =
                    (window.neighbourhoods.offsets(neighbours), place());
                fill(out, |nth| {
                    let cell = first_cell + nth as u32;
                    let offset =
                        offsets[scope.dice.below(offsets.len(), Place::PICKING_SITE, cell)];
                    window.values[window.start(field, left + nth, offset)]
                });
            }
            // The ground has no facing, so nothing is ahead of it.
            Operation::At(Place::Turned(_), _) => out.fill(0.0),
        }
    }

    #[inline(always)]
    fn reduce(
        &self,
        reduction: Reduction,
        offsets: &[Offset],
        field: usize,
        out: &mut [f32; STRETCH],
    ) {
        let (operator, stretch) = (reduction.operator(), |nth: usize| {
            self.window.stretch(field, self.left, offsets[nth])
        });
        // With a known number of neighbours, nothing is stored before all have been taken.
        macro_rules! of {
            ($($name:ident $nth:literal),*) => {{
                $(let $name = stretch($nth);)*
                return fill(out, #[inline(always)] |nth| {
                    let so_far = reduction.identity();
                    $(let so_far = operator.apply(so_far, $name[nth]);)*
                    so_far
                });
            }};
        }
        match offsets.len() {
            4 => of!(a 0, b 1, c 2, d 3),
            8 => of!(a 0, b 1, c 2, d 3, e 4, f 5, g 6, h 7),
            _ => {}
        }
        let mut so_far = [reduction.identity(); STRETCH];
        for &offset in offsets {
            for (so_far, &value) in
                so_far.iter_mut().zip(self.window.stretch(field, self.left, offset))
            {
                *so_far = reduction.operator().apply(*so_far, value);
            }
        }
        *out = so_far;
    }

    #[inline(always)]
    fn add_decimals(&self, offsets: &[Offset], field: usize, out: &mut [f32; STRETCH]) {
        let (mut sums, mut sizes) = ([0.0_f64; STRETCH], [0.0_f32; STRETCH]);
        for &offset in offsets {
            let values = self.window.stretch(field, self.left, offset);
            for ((sum, size), &value) in sums.iter_mut().zip(&mut sizes).zip(values) {
                *sum += f64::from(value);
                *size += value.abs();
            }
        }
        fill(
            out,
            #[inline(always)]
            |nth| decimal::snapped(sums[nth], sizes[nth]),
        );
    }

    #[inline(always)]
    fn read(&self, target: Target, out: &mut [f32; STRETCH]) {
        let Self { row, left, .. } = *self;
        let width = row.ground.len();
        // A copy of a known length needs no call.
        if let Target::Number(nth) = target
            && let Some(numbers) = row.numbers[nth * width + left..].first_chunk::<STRETCH>()
        {
            return fill(out, |nth| numbers[nth]);
        }
        let out = &mut out[..STRETCH.min(width - left)];
        match target {
            Target::Ground => {
                out.iter_mut()
                    .zip(&row.ground[left..])
                    .for_each(|(out, &state)| *out = state.into());
            }
            Target::Number(nth) => {
                out.copy_from_slice(&row.numbers[nth * width + left..][..out.len()]);
            }
            Target::Creature | Target::Carried(_) => {
                let first = row.y * width + left;
                let Some(crowd) = row.crowd.filter(|it| !it.occupants.is_empty()) else {
                    return out.fill(0.0);
                };
                let cells = out.iter_mut().zip(&crowd.occupants[first..]);
                if let Target::Carried(nth) = target {
                    for ((out, &kind), &who) in cells.zip(&crowd.holders[first..]) {
                        *out = if kind > 0 { crowd.number(who, nth) } else { 0.0 };
                    }
                } else {
                    cells.for_each(|(out, &kind)| *out = kind.into());
                }
            }
        }
    }
}

//! Kernels, which are neighbourhoods with weights, and the sums and means that are taken by them.

use super::declarations::check_room;
use super::expressions::{Context, Subject, Terms};
use super::line::Line;
use super::looks::Asked;
use super::names::Meaning;
use super::{Budget, Read, Reader};
use crate::automata::model::expression::{Aspect, Expr};
use crate::automata::model::operator::Binary;
use crate::automata::model::program::{KernelShape, Program, Weighing};
use crate::automata::model::statistic::Statistic;

const MOST_KERNELS: usize = 32;
const MOST_WEIGHINGS: usize = 32;
const LONGEST_SIDE_OF_A_TABLE: usize = 31;

impl Reader {
    pub(super) fn declare_kernel(&mut self, line: &mut Line) -> Read<()> {
        check_room(line, self.program.kernels.len(), MOST_KERNELS, "kernels")?;
        self.names.declare(line, Meaning::Kernel(self.program.kernels.len()))?;
        self.program.kernels.push(KernelShape::Table(Vec::new()));
        Ok(())
    }

    pub(super) fn kernel(&mut self, nth: usize, line: &mut Line, body: &mut [Line]) -> Read<()> {
        line.at = 2;
        self.program.kernels[nth] = match (line.take("within"), &mut *body) {
            (true, []) => self.formula_of_a_kernel(line)?,
            (true, [first, ..]) => {
                return Err(first.mistake(
                    "a kernel has a formula or a table: take this line's indentation away",
                ));
            }
            (false, []) => {
                let what = "a radius and a formula, as in \"within 5 = 1 - gap / 5\", or a table of weights indented below";
                return Err(line.expected(what));
            }
            (false, rows) => {
                line.take(":");
                table(rows)?
            }
        };
        Ok(())
    }

    fn formula_of_a_kernel(&mut self, line: &mut Line) -> Read<KernelShape> {
        let is_a_name = self.names.get(line.key()).is_some();
        let is_square =
            !is_a_name && line.take_one(&[("square", true), ("disc", false)]) == Some(true);
        let (start, mut terms) = (line.at, self.terms(line, Context::Ground));
        let radius = terms.arithmetic()?;
        let most = KernelShape::LONGEST_RADIUS;
        if !terms.reader.program.is_a_setting(&radius) {
            return Err(terms
                .line
                .mistake_since(start, "a kernel's radius is made of numbers and sliders only"));
        } else if !terms.reader.program.is_always_within(&radius, 0.0..=most) {
            let cause = format!(
                "a kernel's radius must stay from 0 to the limit of {most}, wherever the sliders stand"
            );
            return Err(terms.line.mistake_since(start, cause));
        }
        let is_given = terms.line.take("=");
        let start = terms.line.at;
        let weight =
            if is_given { terms.about(Subject::Neighbour, Terms::value)? } else { Expr::TRUE };
        if !is_of_the_way(&weight, &self.program) {
            let cause = "a weight is made of gap, dx, dy, bearing, numbers and sliders only";
            return Err(line.mistake_since(start, cause));
        }
        self.spend(Budget::Start, weight.cost() / 10, line)?;
        Ok(KernelShape::Formula { radius, is_square, weight })
    }
}

fn is_of_the_way(weight: &Expr, program: &Program) -> bool {
    match weight {
        Expr::Aspect(Aspect::Way(_) | Aspect::SquaredGap) => true,
        Expr::Unary(..) | Expr::Binary(..) | Expr::Choose(_) => {
            weight.parts().iter().all(|it| is_of_the_way(it, program))
        }
        other => program.is_a_setting(other),
    }
}

/// Reads rows of weights, which lie over the board with the cell itself in their middle.
fn table(lines: &mut [Line]) -> Read<KernelShape> {
    let mut rows = Vec::<Vec<f32>>::new();
    for line in lines.iter_mut() {
        check_room(line, rows.len(), LONGEST_SIDE_OF_A_TABLE, "rows")?;
        let mut row = Vec::new();
        while !line.is_at_its_end() {
            check_room(line, row.len(), LONGEST_SIDE_OF_A_TABLE, "weights in a row")?;
            row.push(line.literal()?.value as f32);
            line.take(",");
        }
        if let Some(first) = rows.first().filter(|it| it.len() != row.len()) {
            let cause =
                format!("this row has {} weights, and the first has {}", row.len(), first.len());
            return Err(line.mistake_since(0, cause));
        }
        rows.push(row);
    }
    let (width, height) = (rows[0].len() as i32, rows.len() as i32);
    if width % 2 == 0 || height % 2 == 0 {
        let cause = format!(
            "the cell itself is in the middle of the table, so both sides must be odd, and this is {width} by {height}"
        );
        return Err(lines[0].mistake_since(0, cause));
    }
    let offsets =
        (0..height).flat_map(|y| (0..width).map(move |x| (x - width / 2, y - height / 2)));
    Ok(KernelShape::Table(offsets.zip(rows.into_iter().flatten()).collect()))
}

impl Terms<'_> {
    /// Reads the kernel's name after the `by` in `mean(heat by ring)`.
    pub(super) fn weighed(
        &mut self,
        start: usize,
        statistic: Statistic,
        asked: Asked,
    ) -> Read<Expr> {
        let kernel = |it| if let Meaning::Kernel(nth) = it { Some(nth) } else { None };
        let kernel = self.reader.names.expect(self.line, "kernel", kernel)?;
        let cause = match (self.context, statistic) {
            _ if !asked.wanted.suits_rows() || !asked.value.suits_rows() => {
                "a kernel weighs what each cell holds by itself: keep this in a number of the ground first"
            }
            (Context::Ground, _) if self.reader.program.is_in_random_order => {
                "a kernel is for cells that change at once, and not for \"order random\""
            }
            (Context::Ground, Statistic::Sum | Statistic::Mean) => "",
            (Context::Ground, _) => "only count, sum and mean can be taken by a kernel",
            _ => {
                "a kernel is for the ground's lines: keep its result in a number, and use that here"
            }
        };
        if !cause.is_empty() {
            return Err(self.line.mistake_since(start, cause));
        }
        let Asked { wanted, value } = asked;
        let is_of_all = wanted == Expr::TRUE;
        let of = if value == Expr::TRUE {
            wanted.clone()
        } else {
            wanted.clone().choose(value, Expr::Constant(0.0))
        };
        let sum = self.layer(kernel, statistic == Statistic::Mean && is_of_all, of)?;
        if statistic == Statistic::Mean && !is_of_all {
            return Ok(sum.with(Binary::Divide, self.layer(kernel, false, wanted)?));
        }
        Ok(sum)
    }

    fn layer(&mut self, kernel: usize, is_a_mean: bool, of: Expr) -> Read<Expr> {
        let weighing =
            Weighing { phase: self.reader.program.phases.len() - 1, kernel, is_a_mean, of };
        if let Some(nth) = self.reader.program.weighings.iter().position(|it| *it == weighing) {
            return Ok(Expr::Layer(nth));
        }
        let nth = self.reader.program.weighings.len();
        check_room(self.line, nth, MOST_WEIGHINGS, "different sums and means by kernels")?;
        self.reader.spend(Budget::Step, weighing.cost(), self.line)?;
        self.reader.program.weighings.push(weighing);
        Ok(Expr::Layer(nth))
    }
}

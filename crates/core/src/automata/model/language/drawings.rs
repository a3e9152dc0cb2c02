//! Drawings: small grey pictures in a model's text, such as a creature of Lenia.

use super::declarations::check_room;
use super::expressions::Terms;
use super::functions::middle;
use super::line::Line;
use super::names::Meaning;
use super::{Mistake, Read, Reader};
use crate::automata::model::expression::{Expr, Slot};
use crate::automata::model::operator::{Binary, Unary};
use crate::automata::model::program::Drawing;
use crate::formats::lenia;

const MOST_DRAWINGS: usize = 16;

impl Reader {
    pub(super) fn declare_drawing(&mut self, line: &mut Line, body: &[Line]) -> Read<()> {
        check_room(line, self.program.drawings.len(), MOST_DRAWINGS, "drawings")?;
        self.names.declare(line, Meaning::Drawing(self.program.drawings.len()))?;
        line.take(":");
        if let Some(line) =
            body.iter().find(|it| it.runs.is_none()).or(body.is_empty().then_some(line))
        {
            return Err(
                line.mistake("a drawing's lines are indented below it, and each starts with |")
            );
        }
        let runs = body.iter().filter_map(|it| Some((it.number, it.runs.as_deref()?)));
        let (width, values) = lenia::values_of(runs).map_err(|it| Mistake {
            line: it.line,
            columns: 0..1,
            cause: it.cause,
        })?;
        self.program.drawings.push(Drawing { width, values });
        Ok(())
    }
}

impl Terms<'_> {
    /// Reads the `at` that may follow a drawing's name. Gives the drawing's value for the cell.
    pub(super) fn drawing(&mut self, nth: usize) -> Read<Expr> {
        self.check_has_a_place(self.line.at - 1)?;
        let mut place = [Slot::WIDTH, Slot::HEIGHT].map(middle);
        if self.line.take("at") {
            if self.line.take("(") {
                place = self.pair()?.map(|it| it.apply(Unary::Floor));
                self.line.expect(")")?;
            } else {
                self.line.take("the");
                self.line.expect_one(&[("middle", ()), ("centre", ())])?;
            }
        }
        let [x, y] = place;
        Ok(Expr::Drawing(
            nth,
            [Expr::X.with(Binary::Subtract, x), Expr::Y.with(Binary::Subtract, y)].into(),
        ))
    }
}

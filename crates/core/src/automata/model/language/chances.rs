//! The words that draw at random.

use super::Read;
use super::expressions::{Context, Subject, Terms};
use crate::automata::model::expression::Expr;
use crate::automata::model::operator::{Binary, Unary};

const MOST_ALTERNATIVES: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Draw {
    Chance,
    Random,
    Dice,
    Normal,
}

impl Terms<'_> {
    /// A new random number from 0 to below 1, for the word that began at `start`.
    pub(super) fn random(&mut self, start: usize) -> Read<Expr> {
        let cause = match (self.context, self.subject) {
            (Context::Measure(_), _) | (_, Subject::EachCell) => "a measure has no chance in it",
            (Context::Appearance(_), _) => {
                "a colour or a size has no chance in it: keep the draw in a number"
            }
            (_, Subject::Neighbour) => {
                "what is asked of a neighbour has no chance in it: put the chance outside"
            }
            _ => return Ok(Expr::Random(self.reader.new_site())),
        };
        Err(self.line.mistake_since(start, cause))
    }

    /// Reads what is within the brackets of a draw.
    pub(super) fn draw(&mut self, start: usize, draw: Draw) -> Read<Expr> {
        let (fraction, number) = (self.random(start)?, Expr::Constant);
        Ok(match draw {
            Draw::Chance => fraction.with(Binary::Less, self.likelihood()?),
            Draw::Random => {
                let first = self.value()?;
                self.check_cost(start, 2 * first.cost())?;
                if self.line.take(",") {
                    let span = self.value()?.with(Binary::Subtract, first.clone());
                    first.with(Binary::Add, fraction.with(Binary::Multiply, span))
                } else {
                    fraction.with(Binary::Multiply, first)
                }
            }
            Draw::Dice => {
                let sides = self.value()?.apply(Unary::Floor);
                fraction
                    .with(Binary::Multiply, sides)
                    .apply(Unary::Floor)
                    .with(Binary::Add, number(1.0))
            }
            // This is the transform of Box and Muller.
            Draw::Normal => {
                let (angle, [mean, deviation]) = (self.random(start)?, self.pair()?);
                let logarithm = number(1.0).with(Binary::Subtract, fraction).apply(Unary::Log);
                let length = logarithm.with(Binary::Multiply, number(-2.0)).apply(Unary::Sqrt);
                let usual = length.with(
                    Binary::Multiply,
                    angle.with(Binary::Multiply, number(360.0)).apply(Unary::Cos),
                );
                mean.with(Binary::Add, usual.with(Binary::Multiply, deviation))
            }
        })
    }

    fn likelihood(&mut self) -> Read<Expr> {
        let (start, value) = (self.line.at, self.value()?);
        match self.highest_of(&value).filter(|&it| it > 1.0) {
            Some(highest) => Err(self.line.mistake_since(
                start,
                format!("a chance goes from 0 to 1, or from 0% to 100%, and this reaches {highest}. Is a % missing?"),
            )),
            None => Ok(value),
        }
    }

    /// Reads `one of(a, b weight 3)`, if that is what comes next. `read` reads an alternative. If no
    /// weight is above 0, the value is `otherwise`.
    pub(super) fn one_of(
        &mut self,
        read: fn(&mut Self) -> Read<Expr>,
        otherwise: Expr,
    ) -> Read<Option<Expr>> {
        let start = self.line.at;
        if [0, 1].map(|it| self.line.key_at(it)) != ["one", "of"]
            || self.reader.names.get("one").is_some()
        {
            return Ok(None);
        }
        self.line.at += 2;
        self.line.expect("(")?;
        let (fraction, mut total, mut alternatives) =
            (self.random(start)?, Expr::Constant(0.0), Vec::new());
        while alternatives.is_empty() || self.line.take(",") {
            super::declarations::check_room(
                self.line,
                alternatives.len(),
                MOST_ALTERNATIVES,
                "alternatives",
            )?;
            let value = read(self)?;
            let weight = if self.line.take("weight") { self.value()? } else { Expr::TRUE };
            total = total.with(Binary::Add, weight.with(Binary::Max, Expr::Constant(0.0)));
            self.check_cost(start, 2 * (alternatives.len() + 1) * total.cost())?;
            alternatives.push((total.clone(), value));
        }
        self.line.expect(")")?;
        let ticket = fraction.with(Binary::Multiply, total);
        let first_that_wins =
            |rest, (bound, value)| ticket.clone().with(Binary::Less, bound).choose(value, rest);
        Ok(Some(alternatives.into_iter().rfold(otherwise, first_that_wins)))
    }
}

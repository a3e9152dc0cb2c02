//! The words that look at other cells and creatures: counts, means and their relatives, ranges, and
//! the picking of one.

use super::Read;
use super::expressions::{Context, Subject, Term, Terms};
use crate::automata::model::action::Choice;
use crate::automata::model::expression::{Aspect, Expr, Range, Search};
use crate::automata::model::neighbours::{LARGEST_RADIUS, LONGEST_RANGE, Shape};
use crate::automata::model::operator::{Binary, Unary};
use crate::automata::model::program::{Gait, Kinds, Site, Summary};
use crate::automata::model::statistic::Statistic;

/// Each look at neighbours costs a few rows of numbers that a step keeps at hand.
const MOST_LOOKS: usize = 200;

pub(super) const SHAPES: [(&str, Shape); 4] = [
    ("disc", Shape::Disc),
    ("square", Shape::Square),
    ("cross", Shape::Cross),
    ("line", Shape::Line),
];

/// How one is picked among several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    Any,
    Nearest,
    Highest,
    Lowest,
}

pub(super) const PICKS: [(&str, Pick); 4] = [
    ("any", Pick::Any),
    ("nearest", Pick::Nearest),
    ("highest", Pick::Highest),
    ("lowest", Pick::Lowest),
];

/// What is asked of each of the others.
pub(super) struct Asked {
    pub(super) wanted: Expr,
    pub(super) value: Expr,
}

impl Terms<'_> {
    pub(super) fn look_at_neighbours(&mut self, start: usize) -> Read<()> {
        self.reader.looks += 1;
        let cause = match (self.context, self.subject) {
            (_, Subject::Board) => return Err(self.about_the_board(start)),
            (Context::Start | Context::FirstValue, _) => "a start cannot look at neighbours".into(),
            (Context::Appearance(_), _) => "a colour or a size cannot look at neighbours: keep the value in a number".into(),
            (_, Subject::Neighbour) => {
                "a neighbour's neighbours cannot be asked for: keep their count in a number of the ground".into()
            }
            _ if self.reader.looks > MOST_LOOKS => {
                format!("this is one too many: the limit is {MOST_LOOKS} looks at neighbours")
            }
            _ => return Ok(()),
        };
        Err(self.line.mistake_since(start, cause))
    }

    /// Reads what is asked of each cell or creature, and the `where` that may follow. Where a
    /// creature's number or heading is named, only creatures that have it are wanted.
    fn asked(&mut self, start: usize, read: impl FnOnce(&mut Self) -> Read<Asked>) -> Read<Asked> {
        let subject =
            if self.subject == Subject::Board { Subject::EachCell } else { Subject::Neighbour };
        let foreign = self.foreign_numbers.len();
        let Asked { mut wanted, value } = self.about(subject, |it| {
            let Asked { wanted, value } = read(it)?;
            let condition = if it.line.take("where") { it.condition()? } else { Expr::TRUE };
            Ok(Asked { wanted: condition.with(Binary::And, wanted), value })
        })?;
        let mut numbers = self.foreign_numbers.split_off(foreign);
        numbers.sort_unstable();
        numbers.dedup();
        for number in numbers {
            self.ask_all(start, number)?;
            wanted = wanted.with(Binary::And, self.reader.is_owned(number));
        }
        if [&wanted, &value].into_iter().any(asks_for_a_heading) {
            wanted = wanted.with(Binary::And, self.reader.is_one_of(self.reader.program.kinds()));
        }
        self.check_cost(start, 2 * wanted.cost())?;
        Ok(Asked { wanted, value })
    }

    /// Reads the inside of `count(…)`, or with a statistic that of `sum(…)` and its relatives. They
    /// are of a range, or in a measure of the board.
    pub(super) fn over_others(&mut self, start: usize, statistic: Option<Statistic>) -> Read<Expr> {
        let is_board = self.subject == Subject::Board;
        if !is_board {
            self.look_at_neighbours(start)?;
        }
        let Asked { wanted, value } = self.asked(start, |it| match statistic {
            None => Ok(Asked { wanted: it.condition()?, value: Expr::TRUE }),
            Some(_) => Ok(Asked { wanted: Expr::TRUE, value: it.value()? }),
        })?;
        if self.line.take("by") {
            return self.weighed(
                start,
                statistic.unwrap_or(Statistic::Sum),
                Asked { wanted, value },
            );
        }
        let range = if is_board { None } else { Some(self.range(None)?) };
        if matches!(range, Some((Range::Anywhere, _))) {
            let cause =
                "for the whole board, write this in a measure, and use the measure's name here";
            return Err(self.line.mistake_since(start, cause));
        }
        self.check_cost(start, range.as_ref().map_or(0, |it| 2 * it.1.cost()))?;
        let mut over = |statistic, value: Expr| {
            let asked = Asked { wanted: wanted.clone(), value };
            match range.clone() {
                None => Ok(self.reader.aggregate(Summary::Of(statistic), asked)),
                Some(range) => self.over_a_range(start, statistic, asked, range),
            }
        };
        match (statistic.unwrap_or(Statistic::Sum), unit_vector_of(&value)) {
            // The mean of 350° and 10° is 0°. With nobody near, it is the creature's own heading.
            (Statistic::Mean, Some([across, down])) => {
                let sums = [over(Statistic::Sum, across)?, over(Statistic::Sum, down)?];
                let own = |axis| {
                    Expr::Aspect(Aspect::Forward(axis))
                        .with(Binary::Multiply, Expr::Constant(1e-12))
                };
                let [across, down] = match (sums, self.context) {
                    ([across, down], Context::Turn(_)) => {
                        [across.with(Binary::Add, own(0)), down.with(Binary::Add, own(1))]
                    }
                    (sums, _) => sums,
                };
                Ok(across.with(Binary::Angle, down))
            }
            (statistic, _) => over(statistic, value),
        }
    }

    fn over_a_range(
        &mut self,
        start: usize,
        statistic: Statistic,
        asked: Asked,
        range: (Range, Expr),
    ) -> Read<Expr> {
        let plain = Search {
            range: range.0,
            kinds: Kinds::default(),
            is_exact: false,
            parts: [range.1.clone(), asked.wanted.clone(), asked.value.clone()],
        };
        let search = self.search(start, asked, range)?;
        if let Some(around) =
            plain.for_rows(statistic, &self.reader.program).filter(|_| !search.is_exact)
        {
            return Ok(around);
        } else if !matches!(self.context, Context::Ground | Context::Turn(_))
            && self.is_open_ended(&search)
        {
            let cause = format!(
                "within a measure, a look goes at most {LARGEST_RADIUS} cells far, is written in digits, and sees no creatures that share cells: keep its result in a number"
            );
            return Err(self.line.mistake_since(start, cause));
        }
        self.reader.program.is_open_ended |= self.is_open_ended(&search);
        Ok(Expr::Over(statistic, search.into()))
    }

    /// Reads the inside of `regions(…)` or `largest region(…)`.
    pub(super) fn regions(&mut self, start: usize, summary: Summary) -> Read<Expr> {
        if self.subject != Subject::Board {
            return Err(self
                .line
                .mistake_since(start, "regions are of the whole board: write this in a measure"));
        }
        let asked = self.asked(start, |it| {
            let Term { expr, is_a_condition } = it.term()?;
            let sharing = it.reader.program.sharing();
            if it.foreign_numbers.iter().any(|&number| it.reader.owners[number].meets(sharing)) {
                return Err(it.line.mistake_since(start, SEVERAL_THERE));
            }
            Ok(if is_a_condition {
                Asked { wanted: expr, value: Expr::TRUE }
            } else {
                Asked { wanted: Expr::TRUE, value: expr }
            })
        })?;
        Ok(self.reader.aggregate(summary, asked))
    }

    /// Reads `here`, `anywhere`, or `within` with its shape and its radius. With none of those, the
    /// range is `usual`, or else the model's neighbours.
    pub(super) fn range(&mut self, usual: Option<(Range, Expr)>) -> Read<(Range, Expr)> {
        if let Some(range) =
            self.line.take_one(&[("here", Range::Here), ("anywhere", Range::Anywhere)])
        {
            return Ok((range, Expr::TRUE));
        } else if !self.line.take("within") {
            return Ok(usual.unwrap_or((Range::Cells(self.reader.program.neighbours), Expr::TRUE)));
        }
        let is_a_name = self.reader.names.get(self.line.key()).is_some();
        let shape =
            if is_a_name { None } else { self.line.take_one(&SHAPES) }.unwrap_or(Shape::Disc);
        if shape == Shape::Line && !matches!(self.context, Context::Turn(_)) {
            return Err(self
                .line
                .mistake_since(self.line.at - 1, "only a creature has a line ahead of it"));
        }
        let (start, radius) = (self.line.at, self.arithmetic()?);
        if self.highest_of(&radius).is_some_and(|it| it > f64::from(LONGEST_RANGE) || it <= 0.0) {
            let cause = format!("a radius must be above 0, and at most {LONGEST_RANGE}");
            return Err(self.line.mistake_since(start, cause));
        }
        Ok((Range::Within(shape), radius))
    }

    /// Makes a search. It is of creatures if only a creature can be wanted, and otherwise of cells.
    fn search(
        &self,
        start: usize,
        Asked { wanted, value }: Asked,
        (range, radius): (Range, Expr),
    ) -> Read<Search> {
        let (program, kinds) = (&self.reader.program, wanted.kinds_needed().unwrap_or_default());
        let is_exact = self.gait() == Some(Gait::MovesFreely) && !kinds.is_empty();
        let (range, radius) = match (range, radius) {
            (Range::Cells(cells), _) if is_exact => {
                (Range::Within(Shape::Disc), Expr::Constant(cells.reach() as f32))
            }
            (Range::Within(_), Expr::Constant(radius)) if !is_exact && radius.fract() != 0.0 => {
                let cause =
                    "cells are counted in whole steps, so this radius must be a whole number";
                return Err(self.line.mistake_since(start, cause));
            }
            (Range::Within(shape), Expr::Constant(radius))
                if !is_exact && shape != Shape::Line && radius <= f32::from(LARGEST_RADIUS) =>
            {
                (Range::Cells(program.neighbours.shaped(shape, radius as u8)), Expr::TRUE)
            }
            other => other,
        };
        let [wanted, value] =
            [wanted, value].map(|it| if kinds.is_empty() { it } else { it.of_one_of(kinds) });
        Ok(Search {
            range,
            kinds,
            is_exact: is_exact && matches!(range, Range::Within(_)),
            parts: [radius, wanted, value],
        })
    }

    /// Whether the text leaves open how much work the search is.
    fn is_open_ended(&self, search: &Search) -> bool {
        !matches!(search.range, Range::Cells(_))
            || search.kinds.meets(self.reader.program.sharing())
            || search.parts.iter().any(|part| part.has(&|it| matches!(it, Expr::Has(_))))
    }

    /// Reads what follows `with` or `jump to`, up to the range.
    pub(super) fn what_to_pick(&mut self) -> Read<(Pick, Asked)> {
        let start = self.line.at;
        self.look_at_neighbours(start)?;
        if self.reader.names.get("the").is_none() {
            self.line.take("the");
        }
        let is_a_name = self.reader.names.get(self.line.key()).is_some();
        let pick = if is_a_name { None } else { self.line.take_one(&PICKS) }.unwrap_or(Pick::Any);
        let asked = self.asked(start, |it| {
            Ok(match pick {
                Pick::Any => Asked { wanted: it.condition()?, value: Expr::TRUE },
                Pick::Nearest => Asked { wanted: it.condition()?, value: nearness() },
                Pick::Highest => Asked { wanted: Expr::TRUE, value: it.single_value()? },
                Pick::Lowest => {
                    Asked { wanted: Expr::TRUE, value: it.single_value()?.apply(Unary::Negate) }
                }
            })
        })?;
        Ok((pick, asked))
    }

    /// Reads the range of a choice, which is `usual` if none is written, and makes the choice.
    pub(super) fn choice(
        &mut self,
        start: usize,
        site: Site,
        asked: Asked,
        usual: Option<(Range, Expr)>,
    ) -> Read<Choice> {
        let range = self.range(usual)?;
        let search = self.search(start, asked, range)?;
        self.reader.program.is_open_ended |= self.is_open_ended(&search);
        self.reader.program.looks_anywhere |= search.range == Range::Anywhere;
        Ok(Choice { search, site })
    }
}

pub(super) const SEVERAL_THERE: &str = "several creatures with this number can be in one cell: write mean(… here), or pick one with \"with\"";

/// A value that is highest for the nearest member.
pub(super) fn nearness() -> Expr {
    Expr::Aspect(Aspect::SquaredGap).apply(Unary::Negate)
}

pub(super) fn gap() -> Expr {
    Expr::Aspect(Aspect::SquaredGap).apply(Unary::Sqrt)
}

pub(super) fn bearing() -> Expr {
    Expr::Aspect(Aspect::Way(0)).with(Binary::Angle, Expr::Aspect(Aspect::Way(1)))
}

/// The step of length 1 along a value, if that is a heading or a bearing.
fn unit_vector_of(angle: &Expr) -> Option<[Expr; 2]> {
    if *angle == bearing() {
        return Some(
            [0, 1].map(|axis| Expr::Aspect(Aspect::Way(axis)).with(Binary::Divide, gap())),
        );
    }
    (*angle == Expr::Aspect(Aspect::Heading))
        .then(|| [0, 1].map(|axis| Expr::Aspect(Aspect::Forward(axis))))
}

fn asks_for_a_heading(asked: &Expr) -> bool {
    matches!(asked, Expr::Aspect(Aspect::Heading | Aspect::Forward(_)))
        || !asked.looks_elsewhere() && asked.parts().iter().any(asks_for_a_heading)
}

//! The words that an expression has besides the model's own names: functions, values and places.

use super::Read;
use super::actions::MOVES;
use super::declarations::radius;
use super::expressions::{Context, Subject, Term, Terms, continues_a_value, holds};
use super::gone::Meal;
use super::names::Meaning;
use crate::automata::model::expression::{Expr, Place, Slot};
use crate::automata::model::neighbours::{COMPASS, Neighbours};
use crate::automata::model::operator::{Binary, Reduction, Unary};
use crate::automata::model::program::Target;

/// Each look at neighbours costs a few rows of numbers that a step keeps at hand.
const MOST_LOOKS: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Function {
    Count,
    Mean,
    Reduce(Reduction),
    Chance,
    Random,
    Distance,
    Of(Unary),
    Between(Binary),
}

pub(super) const FUNCTIONS: [(&str, Function); 18] = [
    ("count", Function::Count),
    ("sum", Function::Reduce(Reduction::Sum)),
    ("mean", Function::Mean),
    ("highest", Function::Reduce(Reduction::Highest)),
    ("lowest", Function::Reduce(Reduction::Lowest)),
    ("chance", Function::Chance),
    ("random", Function::Random),
    ("distance", Function::Distance),
    ("abs", Function::Of(Unary::Abs)),
    ("floor", Function::Of(Unary::Floor)),
    ("round", Function::Of(Unary::Round)),
    ("sqrt", Function::Of(Unary::Sqrt)),
    ("exp", Function::Of(Unary::Exp)),
    ("log", Function::Of(Unary::Log)),
    ("sin", Function::Of(Unary::Sin)),
    ("cos", Function::Of(Unary::Cos)),
    ("min", Function::Between(Binary::Min)),
    ("max", Function::Between(Binary::Max)),
];

/// The built-in words besides the compass and the functions.
pub(super) const WORDS: [&str; 16] = [
    "x",
    "y",
    "step",
    "width",
    "height",
    "cells",
    "moved",
    "free",
    "wall",
    "ground",
    "neighbour",
    "ahead",
    "behind",
    "left",
    "right",
    "distance",
];

fn middle(side: Slot) -> Expr {
    Expr::Global(side).with(Binary::Divide, Expr::Constant(2.0)).apply(Unary::Floor)
}

/// The straight distance to a cell. Rows of hexagons shift half a cell left, and lie closer.
fn distance([x, y]: [Expr; 2], neighbours: Neighbours) -> Expr {
    let (across, down) = (Expr::X.with(Binary::Subtract, x), Expr::Y.with(Binary::Subtract, y));
    let times = |expr: Expr, factor| expr.with(Binary::Multiply, Expr::Constant(factor));
    let (across, down_squared) = if neighbours.are_hexagons() {
        let across = across.with(Binary::Subtract, times(down.clone(), 0.5));
        (across, times(down.apply(Unary::Square), 0.75))
    } else {
        (across, down.apply(Unary::Square))
    };
    across.apply(Unary::Square).with(Binary::Add, down_squared).apply(Unary::Sqrt)
}

impl Terms<'_> {
    /// Reads a function and its brackets, if that is what comes next.
    pub(super) fn call(&mut self) -> Read<Option<Term>> {
        let start = self.line.at;
        let Some(function) =
            (self.line.key_at(1) == "(").then(|| self.line.take_one(&FUNCTIONS)).flatten()
        else {
            return Ok(None);
        };
        self.line.at += 1;
        let term = match function {
            Function::Count | Function::Mean | Function::Reduce(_) => {
                Term::number(self.over_cells(start, function)?)
            }
            Function::Chance => {
                Term::condition(self.random(start)?.with(Binary::Less, self.likelihood()?))
            }
            Function::Random => {
                let (fraction, first) = (self.random(start)?, self.value()?);
                self.check_cost(start, 2 * first.cost())?;
                Term::number(if self.line.take(",") {
                    let span = self.value()?.with(Binary::Subtract, first.clone());
                    first.with(Binary::Add, fraction.with(Binary::Multiply, span))
                } else {
                    fraction.with(Binary::Multiply, first)
                })
            }
            Function::Distance => {
                self.check_has_a_place(start)?;
                let from = self.pair()?;
                self.check_cost(start, from[1].cost())?;
                Term::number(distance(from, self.reader.program.neighbours))
            }
            Function::Of(operator) => Term::number(self.value()?.apply(operator)),
            Function::Between(operator) => {
                let [first, second] = self.pair()?;
                let mut all = first.with(operator, second);
                while self.line.take(",") {
                    all = all.with(operator, self.value()?);
                }
                Term::number(all)
            }
        };
        self.line.expect(")")?;
        Ok(Some(term))
    }

    fn likelihood(&mut self) -> Read<Expr> {
        let (start, value) = (self.line.at, self.value()?);
        let highest = match value {
            Expr::Constant(value) => Some(value.into()),
            Expr::Global(slot) => self
                .reader
                .program
                .sliders
                .iter()
                .find(|it| it.slot == slot)
                .map(|it| *it.range.end()),
            _ => None,
        };
        match highest.filter(|&it| it > 1.0) {
            Some(highest) => Err(self.line.mistake_since(
                start,
                format!("a chance goes from 0 to 1, or from 0% to 100%, and this reaches {highest}. Is a % missing?"),
            )),
            None => Ok(value),
        }
    }

    fn pair(&mut self) -> Read<[Expr; 2]> {
        let first = self.value()?;
        self.line.expect(",")?;
        Ok([first, self.value()?])
    }

    fn random(&mut self, start: usize) -> Read<Expr> {
        let cause = match (self.context, self.subject) {
            (Context::Measure(_), _) => "a measure has no chance in it",
            (_, Subject::Neighbour) => {
                "what is asked of a neighbour has no chance in it: put the chance outside"
            }
            _ => return Ok(Expr::Random(self.reader.new_site())),
        };
        Err(self.line.mistake_since(start, cause))
    }

    /// Reads a count, sum, mean or extreme over the neighbours, or in a measure over the board.
    fn over_cells(&mut self, start: usize, function: Function) -> Read<Expr> {
        let is_board = self.subject == Subject::Board;
        if !is_board {
            self.look_at_neighbours(start)?;
        }
        let foreign = self.foreign_numbers.len();
        let subject = if is_board { Subject::EachCell } else { Subject::Neighbour };
        let (value, mut wanted) = self.about(subject, |it| {
            let value = if let Function::Count = function { it.condition()? } else { it.value()? };
            Ok((value, if it.line.take("where") { it.condition()? } else { Expr::TRUE }))
        })?;
        // `mean(energy)` is taken over only those creatures that have an energy.
        let mut numbers = self.foreign_numbers.split_off(foreign);
        numbers.sort_unstable();
        numbers.dedup();
        for number in numbers {
            self.ask_all(start, number)?;
            wanted = wanted.with(Binary::And, self.reader.is_owned(number));
        }
        let is_within = !is_board && self.line.take("within");
        let usual = self.reader.program.neighbours;
        let neighbours = if is_within { usual.within(radius(self.line)?) } else { usual };
        self.check_cost(start, 2 * wanted.cost())?;
        let mut reduce = |reduction: Reduction, value: Expr, wanted: Expr| {
            let of = wanted.choose(value, Expr::Constant(reduction.identity()));
            if is_board {
                self.reader.total(reduction, of)
            } else {
                Expr::Around(reduction, neighbours, of.into())
            }
        };
        Ok(match function {
            Function::Mean => {
                let count = reduce(Reduction::Sum, wanted.clone(), Expr::TRUE);
                reduce(Reduction::Sum, value, wanted).with(Binary::Divide, count)
            }
            Function::Reduce(extreme @ (Reduction::Highest | Reduction::Lowest)) => {
                reduce(extreme, value, wanted).apply(Unary::Finite)
            }
            _ => reduce(Reduction::Sum, value, wanted),
        })
    }

    pub(super) fn look_at_neighbours(&mut self, start: usize) -> Read<()> {
        self.reader.looks += 1;
        let cause = match (self.context, self.subject) {
            (_, Subject::Board) => return Err(self.about_the_board(start)),
            (Context::Start | Context::FirstValue, _) => "a start cannot look at neighbours".into(),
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

    /// Reads the name of one neighbour, if that is what comes next.
    pub(super) fn place(&mut self) -> Read<Option<Place>> {
        if self.reader.names.get(self.line.key()).is_some() {
            return Ok(None);
        }
        let (start, neighbours) = (self.line.at, self.reader.program.neighbours);
        let ways = neighbours.directions().len() as u8;
        let turned = [("ahead", 0), ("right", 1), ("behind", ways / 2), ("left", ways - 1)];
        let place = if let Some(offset) = self.line.take_one(&COMPASS) {
            if neighbours.are_hexagons() && !neighbours.directions().contains(&offset) {
                let cause = "a hexagon has no neighbour that way: write north, east, southeast, south, west or northwest";
                self.reader.refuse_unless_saved(self.line.mistake_since(start, cause))?;
            }
            Place::Compass(offset)
        } else if let Some(by) = self.line.take_one(&turned) {
            if !matches!(self.context, Context::Turn(_)) {
                return Err(self.line.mistake_since(
                    start,
                    "only a creature faces a way: use north, east, south or west",
                ));
            }
            Place::Turned(by)
        } else if self.line.take("neighbour") {
            self.random(start)?;
            Place::Picked(neighbours)
        } else {
            return Ok(None);
        };
        self.look_at_neighbours(start).map(|()| Some(place))
    }

    pub(super) fn built_in_word(&mut self) -> Read<Term> {
        let start = self.line.at;
        let globals = [("step", Slot::STEP), ("width", Slot::WIDTH), ("height", Slot::HEIGHT)];
        if let Some(slot) = self.line.take_one(&globals) {
            return Ok(Term::number(Expr::Global(slot)));
        } else if self.line.take("cells") {
            return Ok(Term::cells());
        } else if let Some(place) = self.place()? {
            self.reader.meal = Meal::default();
            return self.what_is_at(Some(place)).map(Term::condition);
        }
        let term = if self.line.take("x") {
            Term::number(Expr::X)
        } else if self.line.take("y") {
            Term::number(Expr::Y)
        } else if self.line.take("distance") {
            Term::number(distance(
                [Slot::WIDTH, Slot::HEIGHT].map(middle),
                self.reader.program.neighbours,
            ))
        } else if self.line.take("at") {
            Term::condition(self.at()?)
        } else {
            return self.word_about_the_content().map(Term::condition);
        };
        self.check_has_a_place(start).map(|()| term)
    }

    fn check_has_a_place(&self, start: usize) -> Read<()> {
        if self.subject == Subject::Board { Err(self.about_the_board(start)) } else { Ok(()) }
    }

    fn word_about_the_content(&mut self) -> Read<Expr> {
        let start = self.line.at;
        let is_own_turn = matches!((self.context, self.subject), (Context::Turn(_), Subject::Own));
        let condition = match self.line.key() {
            "moved" if is_own_turn && !self.reader.has_tried_a_move => {
                let cause = "it cannot have moved yet in this turn: put a move, such as wander, above this line";
                return Err(self.line.mistake(cause));
            }
            "moved" if is_own_turn => {
                self.line.at += 1;
                Expr::Moved
            }
            "moved" => {
                return Err(self
                    .line
                    .mistake("only a creature knows whether it has moved, in its own turn"));
            }
            "on" if is_own_turn
                && let Some(Meaning::Creature(_)) = self.reader.names.get(self.line.key_at(1)) =>
            {
                self.line.at += 1;
                let cause = format!(
                    "a cell holds one creature only. For one beside it, write count({}) > 0",
                    self.line.key()
                );
                return Err(self.line.mistake(cause));
            }
            "on" => {
                self.line.at += 1;
                self.any_content(None)?
            }
            "ground" => {
                self.line.at += 1;
                self.what_is_at(None)?
            }
            "free" if !is_own_turn => self.content(None)?,
            _ => return Err(self.unknown_word()),
        };
        self.check_is_about_a_cell(start).map(|()| condition)
    }

    fn unknown_word(&self) -> super::Mistake {
        let (line, key) = (&*self.line, self.line.key());
        if FUNCTIONS.iter().any(|it| it.0 == key) {
            return line.mistake(format!("{key} needs brackets: {key}(…)"));
        } else if MOVES.contains(&key) {
            return line
                .mistake("only a creature can try a move, straight after if, and, or or not");
        } else if key == "free" {
            return line.mistake(format!(
                "say which cells are meant, as in \"ahead is {key}\" or \"count({key})\""
            ));
        }
        let (names, functions) = (&self.reader.names, FUNCTIONS.map(|it| it.0));
        match self.subject {
            _ if line.peek().is_none_or(|it| it.word().is_none()) => {
                line.expected("a number or a name")
            }
            _ if line.key_at(1) == "(" => names.unknown(line, "function", |_| false, &functions),
            Subject::Neighbour
                if line.key_at(1) == ")" && self.reader.program.numbers.is_empty() =>
            {
                let noun = if self.reader.program.creatures.is_empty() {
                    "state"
                } else {
                    "state or creature"
                };
                names.unknown(line, noun, |_| true, &[])
            }
            _ => names.unknown(
                line,
                "name",
                |_| true,
                &[&WORDS[..], &COMPASS.map(|it| it.0)].concat(),
            ),
        }
    }

    /// Reads `is …` or `is not …`, about a neighbour or else about the cell itself.
    fn what_is_at(&mut self, place: Option<Place>) -> Read<Expr> {
        let is = self.line.take_one(&[("is", true), ("=", true), ("!=", false)]);
        let is = is.ok_or_else(|| self.line.expected("\"is\" and a state or a creature"))?;
        let is = is != self.line.take("not");
        let content = self.any_content(place)?;
        Ok(if is { content } else { content.apply(Unary::Not) })
    }

    /// Reads one content or several, as in `grass or soil`.
    fn any_content(&mut self, place: Option<Place>) -> Read<Expr> {
        let mut any = self.content(place)?;
        while self.line.key() == "or" && !continues_a_value(self.line.key_at(2)) {
            let next = self.line.key_at(1);
            let is_content = matches!(next, "free" | "wall");
            if !self.reader.names.get(next).map_or(is_content, Meaning::is_a_species) {
                break;
            }
            self.line.at += 1;
            any = any.with(Binary::Or, self.content(place)?);
        }
        Ok(any)
    }

    fn content(&mut self, place: Option<Place>) -> Read<Expr> {
        let (program, names) = (&self.reader.program, &self.reader.names);
        let content = match (names.get(self.line.key()), self.line.key(), place) {
            (Some(species), ..) if species.is_a_species() => holds(species),
            (None, "wall", Some(place)) => {
                self.line.at += 1;
                return Ok(Expr::At(place, Expr::TRUE.into()).apply(Unary::Not));
            }
            (None, "free", _) if !program.creatures.is_empty() => {
                let solids = (0..).zip(&program.states).filter(|it| it.1.is_solid);
                let solids = solids.map(|it| holds(Meaning::State(it.0)).apply(Unary::Not));
                solids.fold(Expr::Read(Target::Creature).is(0), |all, it| all.with(Binary::And, it))
            }
            _ => {
                let noun = if program.creatures.is_empty() { "state" } else { "state or creature" };
                return Err(names.unknown(self.line, noun, Meaning::is_a_species, &[]));
            }
        };
        self.line.at += 1;
        Ok(match place {
            Some(place) => Expr::At(place, content.into()),
            None => content,
        })
    }

    /// Reads what follows `at`: the middle, an edge, or a cell's coordinates.
    fn at(&mut self) -> Read<Expr> {
        let is_at = |[x, y]: [Expr; 2]| {
            Expr::X.with(Binary::Equal, x).with(Binary::And, Expr::Y.with(Binary::Equal, y))
        };
        if self.line.take("(") {
            let cell = self.pair()?.map(|it| it.apply(Unary::Floor));
            return self.line.expect(")").map(|()| is_at(cell));
        }
        let _ = self.line.take("the") || self.line.take("an");
        if self.line.take("middle") || self.line.take("centre") {
            return Ok(is_at([Slot::WIDTH, Slot::HEIGHT].map(middle)));
        }
        let last = |side| Expr::Global(side).with(Binary::Subtract, Expr::TRUE);
        let edges = [
            Expr::X.is(0),
            Expr::X.with(Binary::Equal, last(Slot::WIDTH)),
            Expr::Y.is(0),
            Expr::Y.with(Binary::Equal, last(Slot::HEIGHT)),
        ];
        let side = self.line.take_one(&[("left", 0), ("right", 1), ("top", 2), ("bottom", 3)]);
        match (side, self.line.take("edge") || self.line.take("edges")) {
            (Some(side), _) => Ok(edges[side].clone()),
            (None, true) => Ok(Expr::any(edges.into_iter())),
            _ => Err(self
                .line
                .expected("the middle, the edge, the left, right, top or bottom edge, or (x, y)")),
        }
    }
}

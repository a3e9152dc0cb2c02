//! The words that an expression has besides the model's own names: functions, values and places.

use super::Read;
use super::chances::Draw;
use super::expressions::{Context, Subject, Term, Terms, continues_a_value};
use super::gone::Meal;
use super::looks::{SEVERAL_THERE, bearing, gap};
use super::moves::MOVES;
use super::names::Meaning;
use crate::automata::model::expression::{Aspect, Expr, Place, Slot};
use crate::automata::model::neighbours::{COMPASS, Neighbours};
use crate::automata::model::operator::{Binary, Unary};
use crate::automata::model::program::{Gait, Kinds, Summary, Target};
use crate::automata::model::statistic::Statistic;

#[derive(Clone, Copy)]
pub(super) enum Function {
    Count,
    Over(Statistic),
    Regions(Summary),
    Draw(Draw),
    Distance,
    Angle,
    Bell,
    Of(Unary),
    Between(Binary),
}

pub(super) const FUNCTIONS: [(&str, Function); 26] = [
    ("count", Function::Count),
    ("sum", Function::Over(Statistic::Sum)),
    ("mean", Function::Over(Statistic::Mean)),
    ("highest", Function::Over(Statistic::Highest)),
    ("lowest", Function::Over(Statistic::Lowest)),
    ("median", Function::Over(Statistic::Median)),
    ("sd", Function::Over(Statistic::Deviation)),
    ("gini", Function::Over(Statistic::Gini)),
    ("regions", Function::Regions(Summary::Regions)),
    ("chance", Function::Draw(Draw::Chance)),
    ("random", Function::Draw(Draw::Random)),
    ("dice", Function::Draw(Draw::Dice)),
    ("normal", Function::Draw(Draw::Normal)),
    ("distance", Function::Distance),
    ("angle", Function::Angle),
    ("bell", Function::Bell),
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

/// One other cell.
pub(super) enum Spot {
    Neighbour(Place),
    /// So far ahead of a creature, and so many degrees to its right.
    Ahead([Expr; 2]),
}

impl Spot {
    /// The value there, or 0 beyond a wall.
    pub(super) fn at(&self, value: Expr) -> Expr {
        match self {
            Self::Neighbour(place) => Expr::At(*place, value.into()),
            Self::Ahead([distance, angle]) => {
                Expr::Ahead([distance.clone(), angle.clone(), value].into())
            }
        }
    }
}

/// The built-in words besides the compass and the functions.
pub(super) const WORDS: [&str; 26] = [
    "heading",
    "vx",
    "vy",
    "dx",
    "dy",
    "gap",
    "bearing",
    "my",
    "its",
    "it",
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

pub(super) fn middle(side: Slot) -> Expr {
    Expr::Global(side).with(Binary::Divide, Expr::Constant(2.0)).apply(Unary::Floor)
}

/// The straight distance to a cell. Rows of hexagons shift half a cell left, and lie closer.
fn distance([column, row]: [Expr; 2], [x, y]: [Expr; 2], neighbours: Neighbours) -> Expr {
    let (across, down) = (column.with(Binary::Subtract, x), row.with(Binary::Subtract, y));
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
        let function =
            if [0, 1, 2].map(|ahead| self.line.key_at(ahead)) == ["largest", "region", "("] {
                self.line.at += 2;
                Function::Regions(Summary::LargestRegion)
            } else if self.line.key_at(1) == "("
                && let Some(function) = self.line.take_one(&FUNCTIONS)
            {
                function
            } else {
                return Ok(None);
            };
        self.line.at += 1;
        let term = match function {
            Function::Count => Term::number(self.over_others(start, None)?),
            Function::Over(statistic) => Term::number(self.over_others(start, Some(statistic))?),
            Function::Regions(summary) => Term::number(self.regions(start, summary)?),
            Function::Draw(draw) => {
                Term { expr: self.draw(start, draw)?, is_a_condition: matches!(draw, Draw::Chance) }
            }
            Function::Distance => {
                self.check_has_a_place(start)?;
                let from = self.pair()?;
                self.check_cost(start, from[1].cost())?;
                Term::number(distance(self.position(), from, self.reader.program.neighbours))
            }
            Function::Angle => {
                self.pair().map(|[across, down]| Term::number(across.with(Binary::Angle, down)))?
            }
            Function::Bell => {
                let [value, top] = self.pair()?;
                self.line.expect(",")?;
                let deviations =
                    value.with(Binary::Subtract, top).with(Binary::Divide, self.value()?);
                Term::number(deviations.apply(Unary::Bell))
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

    pub(super) fn pair(&mut self) -> Read<[Expr; 2]> {
        let first = self.value()?;
        self.line.expect(",")?;
        Ok([first, self.value()?])
    }

    /// The column and the row. Those of a creature that moves freely have fractions.
    fn position(&self) -> [Expr; 2] {
        let may_be_shifted = match (self.subject, self.context) {
            (Subject::Own, Context::Start) | (Subject::EachCell, _) | (Subject::Neighbour, _) => {
                !self.reader.program.moving_freely().is_empty()
            }
            _ => self.gait() == Some(Gait::MovesFreely),
        };
        let shifted = |cell: Expr, axis| {
            if may_be_shifted {
                cell.with(Binary::Add, Expr::Aspect(Aspect::Shift(axis)))
            } else {
                cell
            }
        };
        [shifted(Expr::X, 0), shifted(Expr::Y, 1)]
    }

    /// Reads the name of one neighbour, if that is what comes next.
    pub(super) fn place(&mut self) -> Read<Option<Spot>> {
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
            Spot::Neighbour(Place::Compass(offset))
        } else if let Some(by) = self.line.take_one(&turned) {
            if !matches!(self.context, Context::Turn(_)) {
                return Err(self.line.mistake_since(
                    start,
                    "only a creature faces a way: use north, east, south or west",
                ));
            }
            let angle = Expr::Constant(f32::from(by) * neighbours.turn_size());
            if by == 0 && self.line.take("(") {
                let distance = self.value()?;
                let angle = if self.line.take(",") { self.value()? } else { angle };
                self.line.expect(")")?;
                self.check_cost(start, 8 * (distance.cost() + angle.cost()))?;
                Spot::Ahead([distance, angle])
            } else if self.gait() == Some(Gait::MovesFreely) {
                Spot::Ahead([Expr::TRUE, angle])
            } else {
                Spot::Neighbour(Place::Turned(by))
            }
        } else if self.line.take("neighbour") {
            self.random(start)?;
            Spot::Neighbour(Place::Picked(neighbours))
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
            if self.line.is_at_its_end() && self.own_kind().is_some() {
                let cause = "this names a neighbour, as in \"north is tree\". As a heading, north is 0 and east is 90";
                return Err(self.line.mistake_since(start, cause));
            }
            self.reader.meal = Meal::default();
            return self.what_is_at(Some(&place)).map(Term::condition);
        } else if let Some(term) = self.word_about_another()? {
            return Ok(term);
        }
        let [x, y] = self.position();
        let term = if self.line.take("x") {
            Term::number(x)
        } else if self.line.take("y") {
            Term::number(y)
        } else if self.line.take("distance") {
            let is_mine = start > 0 && self.line.tokens()[start - 1].key() == Some("my");
            if !self.reader.picked.is_empty() && !is_mine {
                let cause = "how far the picked one is, is \"its gap\". For the way to the middle of the board, write \"my distance\"";
                return Err(self.line.mistake_since(start, cause));
            }
            Term::number(distance(
                [x, y],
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

    /// Reads a word about headings, or about where another lies, or `my`, `its` or `it is`.
    fn word_about_another(&mut self) -> Read<Option<Term>> {
        let (start, aspect) = (self.line.at, Expr::Aspect);
        let (expr, is_of_another) = match self.line.key() {
            "my" | "its" | "it" => return self.whose().map(Some),
            "heading" => (aspect(Aspect::Heading), false),
            "vx" => (aspect(Aspect::Forward(0)), false),
            "vy" => (aspect(Aspect::Forward(1)), false),
            "dx" => (aspect(Aspect::Way(0)), true),
            "dy" => (aspect(Aspect::Way(1)), true),
            "gap" => (gap(), true),
            "bearing" => (bearing(), true),
            _ => return Ok(None),
        };
        self.line.at += 1;
        let cause = match self.subject {
            Subject::Neighbour => return Ok(Some(Term::number(expr))),
            _ if is_of_another => {
                "this says where another lies: use it in count(…) or its relatives, or after its"
            }
            Subject::Board => return Err(self.about_the_board(start)),
            Subject::Own if self.own_kind().is_none() => "only a creature has a heading",
            Subject::Own | Subject::EachCell => return Ok(Some(Term::number(expr))),
        };
        Err(self.line.mistake_since(start, cause))
    }

    /// Reads `my` or `its` and a name, or `it is` and what it may be.
    fn whose(&mut self) -> Read<Term> {
        let start = self.line.at;
        let word = self.line.expect_one(&[("my", "my"), ("its", "its"), ("it", "it")])?;
        if word != "it"
            && (self.line.peek().is_none_or(|it| it.word().is_none())
                || matches!(self.line.key(), "my" | "its" | "it"))
        {
            return Err(self.line.expected("a name"));
        }
        let read = |it: &mut Self| {
            if word == "it" { it.what_is_at(None).map(Term::condition) } else { it.atom() }
        };
        if word == "my" {
            if matches!(self.context, Context::Measure(_) | Context::Board) {
                return Err(self.line.mistake_since(
                    start,
                    "a measure is nobody's own: keep this in a number, and measure that",
                ));
            }
            let Term { expr, is_a_condition } = self.about(Subject::Own, read)?;
            return Ok(Term {
                expr: if self.subject == Subject::Own { expr } else { Expr::Mine(expr.into()) },
                is_a_condition,
            });
        } else if self.subject != Subject::Own
            && self.subject != Subject::Board
            && self.reader.picked.is_empty()
        {
            return read(self);
        }
        let ((nth, kinds), foreign) = (self.innermost_with(start)?, self.foreign_numbers.len());
        let Term { expr, is_a_condition } = self.about(Subject::Neighbour, read)?;
        for number in self.foreign_numbers.split_off(foreign) {
            self.check_is_its(start, kinds, number)?;
        }
        let expr = if kinds.is_empty() { expr } else { expr.of_one_of(kinds) };
        Ok(Term { expr: Expr::Its(nth, expr.into()), is_a_condition })
    }

    /// The index of the innermost `with`, and the kinds that it picks among.
    pub(super) fn innermost_with(&self, start: usize) -> Read<(usize, Kinds)> {
        let cause =
            "nothing has been picked here: put this under a line such as \"with any person here:\"";
        let innermost = self.reader.picked.iter().copied().enumerate().next_back();
        innermost.ok_or_else(|| self.line.mistake_since(start, cause))
    }

    /// Refuses a number that nothing among these kinds, or with none no cell's occupant, has.
    pub(super) fn check_is_its(&self, start: usize, kinds: Kinds, number: usize) -> Read<()> {
        let (program, owners) = (&self.reader.program, self.reader.owners[number]);
        match kinds.iter().next() {
            Some(kind) if !kinds.meets(owners) => self.check_owner(start, kind, number),
            None if owners.meets(program.sharing()) => {
                Err(self.line.mistake_since(start, SEVERAL_THERE))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_has_a_place(&self, start: usize) -> Read<()> {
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
                && let Some(Meaning::Creature(kind)) =
                    self.reader.names.get(self.line.key_at(1))
                && self.gait() == Some(Gait::OneToACell)
                && !self.reader.program.sharing().has(kind) =>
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
                let content = self.any_content(None)?;
                // Where a cell holds several, what one of them is on differs from what it is.
                let is_of_kinds =
                    content.has(&|it| matches!(it, Expr::Has(_) | Expr::Read(Target::Creature)));
                match is_of_kinds
                    && self.subject != Subject::Own
                    && !self.reader.program.sharing().is_empty()
                {
                    true => Expr::At(Place::Compass((0, 0)), content.into()),
                    false => content,
                }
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
    fn what_is_at(&mut self, place: Option<&Spot>) -> Read<Expr> {
        let is = self.line.take_one(&[("is", true), ("=", true), ("!=", false)]);
        let is = is.ok_or_else(|| self.line.expected("\"is\" and a state or a creature"))?;
        let is = is != self.line.take("not");
        let content = self.any_content(place)?;
        Ok(if is { content } else { content.apply(Unary::Not) })
    }

    /// Reads one content or several, as in `grass or soil`.
    fn any_content(&mut self, place: Option<&Spot>) -> Read<Expr> {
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

    fn content(&mut self, place: Option<&Spot>) -> Read<Expr> {
        let (program, names) = (&self.reader.program, &self.reader.names);
        let content = match (names.get(self.line.key()), self.line.key(), place) {
            (Some(species), ..) if species.is_a_species() => self.reader.holds(species),
            (None, "wall", Some(place)) => {
                self.line.at += 1;
                return Ok(place.at(Expr::TRUE).apply(Unary::Not));
            }
            (None, "free", _) if !program.creatures.is_empty() => self.reader.is_free(),
            _ => {
                let noun = if program.creatures.is_empty() { "state" } else { "state or creature" };
                return Err(names.unknown(self.line, noun, Meaning::is_a_species, &[]));
            }
        };
        self.line.at += 1;
        self.reader.program.is_open_ended |=
            matches!((&content, self.context), (Expr::Has(_), Context::Turn(_) | Context::Ground));
        Ok(match place {
            Some(place) => place.at(content),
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

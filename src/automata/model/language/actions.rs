//! The lines that are indented under a creature.

use super::declarations::{KEYWORDS, radius};
use super::expressions::{Context, Subject, Terms};
use super::line::Line;
use super::names::Meaning;
use super::{Budget, DEEPEST, Read, Reader, hints};
use crate::automata::model::expression::Expr;
use crate::automata::model::neighbours::{COMPASS, Neighbours};
use crate::automata::model::operator::{Binary, Unary};
use crate::automata::model::program::{Action, Creature, Move, Target, Test};

/// They can fail, and so serve as conditions too.
pub(super) const MOVES: [&str; 9] =
    ["wander", "eat", "go", "forward", "climb", "descend", "chase", "flee", "jump"];
pub(super) const OTHER_ACTIONS: [&str; 6] = ["turn", "face", "die", "become", "leave", "ground"];

const USUAL_SIGHT: Neighbours = Neighbours::Within(3);

const ASSIGNMENTS: [(&str, Option<Binary>); 6] = [
    ("=", None),
    ("becomes", None),
    ("+=", Some(Binary::Add)),
    ("-=", Some(Binary::Subtract)),
    ("*=", Some(Binary::Multiply)),
    ("/=", Some(Binary::Divide)),
];

pub(super) fn is_an_assignment(line: &Line) -> bool {
    ASSIGNMENTS.iter().any(|it| it.0 == line.key_at(1))
}

/// Reads the turn of one kind of creature.
struct Turn<'a> {
    reader: &'a mut Reader,
    kind: Creature,
}

impl Reader {
    pub(super) fn creature(&mut self, kind: Creature, body: &mut [Line]) -> Read<()> {
        self.has_tried_a_move = false;
        let mut turn = Turn { reader: self, kind };
        let mut lines = &mut *body;
        let mut actions = Vec::new();
        // Its own lines need not all be indented alike.
        while !lines.is_empty() {
            actions.extend(turn.block(&mut lines, 0)?);
        }
        if let Some(last) = body.last() {
            self.spend(Budget::Step, actions.iter().map(Action::cost).sum(), last)?;
        }
        self.program.creatures[usize::from(kind) - 1].turn = actions;
        Ok(())
    }

    pub(super) fn starts_an_action(&self, line: &Line) -> bool {
        [&MOVES[..], &OTHER_ACTIONS, &["if", "else", "has"]].concat().contains(&line.key())
    }

    fn kind(&self, line: &mut Line) -> Read<Creature> {
        let is_a_kind = |word| matches!(self.names.get(word), Some(Meaning::Creature(_)));
        if self.names.get(line.key()).is_none() || is_a_kind(line.key_at(1)) {
            let _ = line.take("a") || line.take("an");
        }
        if let Some(Meaning::State(_)) = self.names.get(line.key()) {
            let state = line.key();
            return Err(line.mistake(format!(
                "\"{state}\" is a state of the ground, and no creature. To change the ground, write: if on {state}: ground becomes …"
            )));
        }
        self.names.expect(line, "creature", |it| {
            if let Meaning::Creature(kind) = it { Some(kind) } else { None }
        })
    }
}

impl Turn<'_> {
    /// Takes the lines that are indented like the first, and all that belongs to them.
    fn block(&mut self, lines: &mut &mut [Line], depth: usize) -> Read<Vec<Action>> {
        let (indent, mut actions) = (lines.first().map_or(0, |it| it.indent), Vec::new());
        while lines.first().is_some_and(|it| it.indent >= indent)
            && let Some(line) = lines.split_off_first_mut()
        {
            if line.indent > indent {
                let cause = "this line is indented too far: line it up with the one above. A tab counts as four blanks";
                return Err(line.mistake(cause));
            }
            match line.key() {
                "has" | "start" if depth > 0 => {
                    return Err(line.mistake("this line cannot depend on an if"));
                }
                "has" => self.has(line)?,
                "start" => self.reader.start(Some(self.kind), line)?,
                "else" => {
                    return Err(
                        line.mistake("an else goes straight under its if, and is indented alike")
                    );
                }
                "if" => actions.push(self.branches(line, lines, depth)?),
                _ => actions.extend(self.plain_line(line)?),
            }
            line.end()?;
        }
        Ok(actions)
    }

    fn has(&mut self, line: &mut Line) -> Read<()> {
        line.at = 1;
        let carried = |it| if let Meaning::Carried(nth) = it { Some(nth) } else { None };
        let nth = self.reader.names.expect(line, "number", carried)?;
        let is_given = line.take("=");
        let value = if is_given {
            self.reader.terms(line, Context::FirstValue).value()?
        } else {
            Expr::Constant(0.0)
        };
        self.reader.spend(Budget::Start, value.cost(), line)?;
        self.reader.program.creatures[usize::from(self.kind) - 1].has.push((nth, value));
        Ok(())
    }

    /// An `if`, with the `else` that may follow.
    fn branches(&mut self, line: &mut Line, lines: &mut &mut [Line], depth: usize) -> Read<Action> {
        if depth == DEEPEST {
            return Err(
                line.mistake(format!("this is nested too deeply: the limit is {DEEPEST} levels"))
            );
        }
        line.expect("if")?;
        let test = self.test(line)?;
        let then = self.branch(line, lines, depth)?;
        let mut otherwise = Vec::new();
        if lines.first().is_some_and(|next| next.indent == line.indent && next.key() == "else")
            && let Some(line) = lines.split_off_first_mut()
        {
            line.at += 1;
            otherwise = match line.key() {
                "if" => vec![self.branches(line, lines, depth + 1)?],
                _ => self.branch(line, lines, depth)?,
            };
        }
        Ok(Action::If { test, then, otherwise })
    }

    /// What follows the colon, or else the lines that are indented below.
    fn branch(
        &mut self,
        line: &mut Line,
        lines: &mut &mut [Line],
        depth: usize,
    ) -> Read<Vec<Action>> {
        if !line.is_at_its_end() {
            line.expect(":")?;
        }
        if !line.is_at_its_end() {
            let actions = self.list(line)?;
            return line.end().map(|()| actions);
        } else if lines.first().is_none_or(|next| next.indent <= line.indent) {
            return Err(
                line.mistake("nothing follows: write what to do after a colon, or indented below")
            );
        }
        let actions = self.block(lines, depth + 1)?;
        match lines.first().filter(|next| next.indent > line.indent) {
            Some(next) => Err(next.mistake("this line is indented like none above it: line it up with one. A tab counts as four blanks")),
            None => Ok(actions),
        }
    }

    /// Actions, or one action and then its condition.
    fn plain_line(&mut self, line: &mut Line) -> Read<Vec<Action>> {
        let then = self.list(line)?;
        if line.key() == "if" && then.len() > 1 {
            return Err(line
                .mistake("with several actions the condition comes first, as in: if moved: …, …"));
        } else if !line.take("if") {
            return Ok(then);
        }
        Ok(vec![Action::If { test: self.test(line)?, then, otherwise: Vec::new() }])
    }

    fn list(&mut self, line: &mut Line) -> Read<Vec<Action>> {
        let mut actions = vec![self.action(line)?];
        while line.literal_at(1).is_none() && line.take(",") {
            let is_after_with =
                matches!(actions.last(), Some(Action::Leave { with, .. }) if !with.is_empty());
            if is_after_with && line.key_at(1) == "=" {
                let cause = "is this the child's number or the parent's? Put \"and\" before the child's, and the parent's on a line of its own";
                return Err(line.mistake(cause));
            }
            actions.push(self.action(line)?);
        }
        if line.key() == "and" {
            return Err(line.mistake("put a comma between two actions"));
        }
        Ok(actions)
    }

    fn action(&mut self, line: &mut Line) -> Read<Action> {
        let meaning = self.reader.names.get(line.key());
        if line.key() == "ground"
            && !matches!(meaning, Some(Meaning::Number(_) | Meaning::Carried(_)))
        {
            line.at += 1;
            line.take_one(&ASSIGNMENTS[..2]).ok_or_else(|| line.expected("\"becomes\""))?;
            return Ok(Action::Set(
                Target::Ground,
                Expr::Constant(self.reader.state(line)?.into()),
            ));
        } else if is_an_assignment(line) {
            return self.assignment(line);
        } else if let Some(attempt) = self.attempt(line)? {
            return Ok(Action::Move(attempt));
        }
        let directions = self.reader.program.neighbours.directions();
        let ways = directions.len() as u8;
        if line.take("turn") {
            let turns = [
                ("left", Some(ways - 1)),
                ("right", Some(1)),
                ("around", Some(ways / 2)),
                ("randomly", None),
            ];
            Ok(line
                .expect_one(&turns)?
                .map_or_else(|| Action::TurnAtRandom(self.reader.new_site()), Action::Turn))
        } else if line.take("face") {
            let compass: Vec<_> =
                COMPASS.into_iter().filter(|it| directions.contains(&it.1)).collect();
            Ok(Action::Face(line.expect_one(&compass)?))
        } else if line.take("die") {
            Ok(Action::Die)
        } else if line.take("become") || line.take("becomes") {
            let kind = self.reader.kind(line)?;
            self.reader.spend_on_creating(kind, Budget::Step, line);
            Ok(Action::Become(kind))
        } else if line.take("leave") {
            self.leave(line)
        } else if let Some(Meaning::Number(_) | Meaning::Carried(_)) = meaning {
            line.at += 1;
            Err(line.expected("=, +=, -=, *= or /="))
        } else {
            let mut mistake = self.reader.names.unknown(
                line,
                "action",
                |_| false,
                &[&MOVES[..], &OTHER_ACTIONS].concat(),
            );
            if KEYWORDS.contains(&line.key()) {
                mistake.cause =
                    "this line is indented under a creature: take the indentation away".into();
            } else if !mistake.cause.contains(". ") {
                mistake.cause += ". A creature can wander, eat, go forward, turn, face, climb, descend, chase, flee, jump, leave a child, become, die, or change a number";
            }
            Err(mistake)
        }
    }

    fn assignment(&mut self, line: &mut Line) -> Read<Action> {
        if self.reader.names.get(line.key()).is_none()
            && let Some(hint) = hints::for_a_word(line.key())
        {
            return Err(line.mistake(format!("this cannot be changed. {hint}")));
        } else if self.reader.names.get(line.key()).is_some_and(Meaning::is_a_species) {
            let cause = "under a creature, write \"ground becomes …\" or \"become …\". A line of the ground is not indented";
            return Err(line.mistake(cause));
        }
        let target = self.number(line, self.kind)?;
        if matches!(target, Target::Number(_)) && line.key() == "becomes" {
            let cause = "a line of the ground is not indented. To change the number under the creature only, write =";
            return Err(line.mistake(cause));
        }
        let operator = line.expect_one(&ASSIGNMENTS)?;
        let value = self.reader.terms(line, Context::Turn(self.kind)).arithmetic()?;
        Ok(Action::Set(
            target,
            match operator {
                Some(operator) => Expr::Read(target).with(operator, value),
                None => value,
            },
        ))
    }

    /// One of the ground's, or one that this kind has.
    fn number(&mut self, line: &mut Line, kind: Creature) -> Read<Target> {
        let (start, target) = (
            line.at,
            self.reader.names.expect(line, "number", |it| match it {
                Meaning::Number(nth) => Some(Target::Number(nth)),
                Meaning::Carried(nth) => Some(Target::Carried(nth)),
                _ => None,
            })?,
        );
        if let Target::Carried(nth) = target {
            self.reader.terms(line, Context::Turn(kind)).check_owner(start, kind, nth)?;
        }
        Ok(target)
    }

    fn leave(&mut self, line: &mut Line) -> Read<Action> {
        if line.key_at(1) == "child" {
            line.take("a");
        }
        let is_child =
            self.reader.names.get("child").is_none_or(|it| !matches!(it, Meaning::Creature(_)));
        let kind =
            if is_child && line.take("child") { self.kind } else { self.reader.kind(line)? };
        self.reader.spend_on_creating(kind, Budget::Step, line);
        let mut with = Vec::new();
        while line.take(if with.is_empty() { "with" } else { "and" }) {
            let start = line.at;
            let Target::Carried(nth) = self.number(line, kind)? else {
                return Err(
                    line.mistake_since(start, "this number is the ground's, and not the child's")
                );
            };
            line.expect("=")?;
            with.push((nth, self.reader.terms(line, Context::Turn(self.kind)).arithmetic()?));
        }
        Ok(Action::Leave { kind, with, site: self.reader.new_site() })
    }

    /// A move, if that is what comes next.
    fn attempt(&mut self, line: &mut Line) -> Read<Option<Move>> {
        let Some(&word) = MOVES.iter().find(|&&it| it == line.key()) else { return Ok(None) };
        line.at += 1;
        let site = self.reader.new_site();
        self.reader.has_tried_a_move = true;
        let mut terms = self.reader.terms(line, Context::Turn(self.kind));
        Ok(Some(match word {
            "wander"
                if terms.line.key() == "to"
                    && let Some(Meaning::Creature(_)) =
                        terms.reader.names.get(terms.line.key_at(1)) =>
            {
                terms.line.at += 1;
                let cause = format!(
                    "it wanders to free cells only: write chase {0}, or eat {0}",
                    terms.line.key()
                );
                return Err(terms.line.mistake(cause));
            }
            "chase" | "flee" => {
                terms.look_at_neighbours(terms.line.at - 1)?;
                terms.line.take("from");
                let wanted = terms.about(Subject::Neighbour, |it| it.single_condition())?;
                let sight = if line.take("within") { radius(line)? } else { USUAL_SIGHT };
                Move::Chase { site, wanted, sight, is_fleeing: word == "flee" }
            }
            "wander" if terms.line.take("to") => {
                Move::Wander(site, Some(terms.about_a_free_cell(Terms::condition)?))
            }
            "wander" => Move::Wander(site, None),
            "climb" | "descend" => {
                let height = terms.about_a_free_cell(Terms::arithmetic)?;
                Move::Climb(
                    site,
                    if word == "climb" { height } else { height.apply(Unary::Negate) },
                )
            }
            "eat" => Move::Eat(site, self.reader.kind(line)?),
            "jump" => Move::Jump(site),
            "go" => line.expect("forward").map(|()| Move::Forward)?,
            _ => Move::Forward,
        }))
    }

    fn test(&mut self, line: &mut Line) -> Read<Test> {
        let mut either = self.all_of(line)?;
        while line.take("or") {
            either = joined(either, Binary::Or, self.all_of(line)?);
        }
        Ok(either)
    }

    fn all_of(&mut self, line: &mut Line) -> Read<Test> {
        let mut all = self.single_test(line)?;
        while line.take("and") {
            all = joined(all, Binary::And, self.single_test(line)?);
        }
        Ok(all)
    }

    fn single_test(&mut self, line: &mut Line) -> Read<Test> {
        let (start, is_negated) = (line.at, line.take("not"));
        if self.reader.names.get(line.key()).is_none()
            && let Some(attempt) = self.attempt(line)?
        {
            let test = Test::Succeeds(attempt);
            return Ok(if is_negated { Test::Not(test.into()) } else { test });
        }
        line.at = start;
        self.reader.terms(line, Context::Turn(self.kind)).single_condition().map(Test::Holds)
    }
}

fn joined(first: Test, operator: Binary, second: Test) -> Test {
    match (first, second) {
        (Test::Holds(first), Test::Holds(second)) => Test::Holds(first.with(operator, second)),
        (first, second) if operator == Binary::And => Test::Both([first, second].into()),
        (first, second) => Test::Either([first, second].into()),
    }
}

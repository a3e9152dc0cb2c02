//! The lines that are indented under a creature.

use super::declarations::{KEYWORDS, radius};
use super::expressions::{Context, Subject, Terms};
use super::gone::Meal;
use super::line::Line;
use super::names::Meaning;
use super::{Budget, MOST_LEVELS, Read, Reader, hints};
use crate::automata::model::expression::Expr;
use crate::automata::model::neighbours::COMPASS;
use crate::automata::model::operator::{Binary, Unary};
use crate::automata::model::program::{Action, Creature, Move, Target, Test};

/// A move can fail, and so serves as a condition too.
pub(super) const MOVES: [&str; 9] =
    ["wander", "eat", "go", "forward", "climb", "descend", "chase", "flee", "jump"];
pub(super) const OTHER_ACTIONS: [&str; 6] = ["turn", "face", "die", "become", "leave", "ground"];

/// The radius that `chase` and `flee` see when no `within` is given.
const USUAL_SIGHT: u8 = 3;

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
        self.meal = Meal::default();
        let mut turn = Turn { reader: self, kind };
        let mut lines = &mut *body;
        let mut actions = Vec::new();
        // The lines directly under a creature need not all be indented alike.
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
                let cause = "this line is indented too far: line it up with the one above, with the same blanks or tabs";
                return Err(line.mistake(cause));
            }
            let meal = self.reader.meal;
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
                _ => actions.extend(self.plain_line(line, 0)?),
            }
            line.end()?;
            self.reader.check_is_alive(&mut actions, line)?;
            if depth == 0 && self.reader.meal == meal {
                self.reader.meal = meal.past();
            }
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

    /// Reads an `if`, with the `else` that may follow.
    fn branches(&mut self, line: &mut Line, lines: &mut &mut [Line], depth: usize) -> Read<Action> {
        check_depth(line, depth)?;
        line.expect("if")?;
        let (before, test) = (self.reader.meal, self.test(line, 0)?);
        let then = self.branch(line, lines, depth)?;
        let meal_otherwise = match &test {
            Test::Not(failed) if let Test::Succeeds(attempt) = &**failed => Meal::of(attempt),
            _ => before,
        };
        let meal_then = std::mem::replace(&mut self.reader.meal, meal_otherwise);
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
        if self.reader.meal != meal_then {
            self.reader.meal = Meal::default();
        }
        Ok(Action::If { test, then, otherwise })
    }

    /// Reads what follows the colon, or else the lines that are indented below.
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
            let mut actions = self.list(line, 0)?.into_iter().flatten().collect::<Vec<_>>();
            self.reader.check_is_alive(&mut actions, line)?;
            return line.end().map(|()| actions);
        } else if lines.first().is_none_or(|next| next.indent <= line.indent) {
            return Err(
                line.mistake("nothing follows: write what to do after a colon, or indented below")
            );
        }
        let actions = self.block(lines, depth + 1)?;
        match lines.first().filter(|next| next.indent > line.indent) {
            Some(next) => Err(next.mistake("this line is indented like none above it: line it up with one, with the same blanks or tabs")),
            None => Ok(actions),
        }
    }

    /// Reads actions, or one action and then its condition. `brackets` counts the open brackets.
    fn plain_line(&mut self, line: &mut Line, brackets: usize) -> Read<Vec<Action>> {
        let (meal, questions) = (self.reader.meal, self.reader.questions.len());
        let list = self.list(line, brackets)?;
        if line.key() == "if" && list.len() > 1 {
            return Err(line
                .mistake("with several actions the condition comes first, as in: if moved: …, …"));
        }
        let then = list.into_iter().flatten().collect();
        if !line.take("if") {
            return Ok(then);
        }
        // The condition is read last, but is tried first.
        let meal_then = std::mem::replace(&mut self.reader.meal, meal);
        let questions = questions..self.reader.questions.len();
        let test = self.test(line, brackets)?;
        self.reader.check_questions(questions)?;
        self.reader.meal = if let Test::Holds(_) = test { meal_then } else { Meal::default() };
        Ok(vec![Action::If { test, then, otherwise: Vec::new() }])
    }

    /// Reads the items between commas. Each is one action, or the actions in a pair of brackets.
    fn list(&mut self, line: &mut Line, brackets: usize) -> Read<Vec<Vec<Action>>> {
        let mut list = vec![self.item(line, brackets)?];
        while line.literal_at(1).is_none() && line.take(",") {
            let last = list.last().and_then(|it| it.last());
            let is_after_with =
                matches!(last, Some(Action::Leave { with, .. }) if !with.is_empty());
            if is_after_with && line.key_at(1) == "=" {
                let cause = "is this the child's number or the parent's? Put \"and\" before the child's, and the parent's on a line of its own";
                return Err(line.mistake(cause));
            }
            list.push(self.item(line, brackets)?);
        }
        if line.key() == "and" {
            return Err(line.mistake("put a comma between two actions"));
        }
        Ok(list)
    }

    fn item(&mut self, line: &mut Line, brackets: usize) -> Read<Vec<Action>> {
        if !line.take("(") {
            return Ok(vec![self.action(line)?]);
        }
        check_depth(line, brackets)?;
        let actions = self.plain_line(line, brackets + 1)?;
        line.expect(")").map(|()| actions)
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
            self.reader.meal = Meal::of(&attempt);
            return Ok(Action::Move(attempt));
        } else if matches!(line.key(), "turn" | "face") {
            self.reader.meal = Meal::default();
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
        let value =
            self.reader.terms(line, Context::Turn(self.kind)).value_until(starts_an_action)?;
        Ok(Action::Set(
            target,
            match operator {
                Some(operator) => Expr::Read(target).with(operator, value),
                None => value,
            },
        ))
    }

    /// Reads the name of a number that the ground has, or that this kind carries.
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
            let mut terms = self.reader.terms(line, Context::Turn(self.kind));
            with.push((nth, terms.value_until(starts_another_number)?));
        }
        Ok(Action::Leave { kind, with, site: self.reader.new_site() })
    }

    /// Reads a move, if that is what comes next.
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
                let sight = self.reader.program.neighbours.within(sight);
                Move::Chase { site, wanted, sight, is_fleeing: word == "flee" }
            }
            "wander" if terms.line.take("to") => {
                Move::Wander(site, Some(terms.about_a_free_cell(Terms::condition)?))
            }
            "wander" => Move::Wander(site, None),
            "climb" | "descend" => {
                let height = terms.about_a_free_cell(Terms::single_value)?;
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

    /// Reads a condition, and sets the reader's meal to what has been eaten if the condition holds.
    /// `depth` counts the brackets and `not`s around it.
    fn test(&mut self, line: &mut Line, depth: usize) -> Read<Test> {
        let (before, mut either) = (self.reader.meal, self.all_of(line, depth)?);
        while line.take("or") {
            let meal = std::mem::replace(&mut self.reader.meal, before);
            either = joined(either, Binary::Or, self.all_of(line, depth)?);
            self.reader.meal = self.reader.meal.or(meal);
        }
        Ok(either)
    }

    fn all_of(&mut self, line: &mut Line, depth: usize) -> Read<Test> {
        let mut all = self.single_test(line, depth)?;
        while line.take("and") {
            all = joined(all, Binary::And, self.single_test(line, depth)?);
        }
        Ok(all)
    }

    fn single_test(&mut self, line: &mut Line, depth: usize) -> Read<Test> {
        check_depth(line, depth)?;
        if self.tries_a_move(line) {
            if line.take("not") {
                let (before, test) = (self.reader.meal, self.single_test(line, depth + 1)?);
                self.reader.meal = before;
                return Ok(Test::Not(test.into()));
            } else if line.take("(") {
                let test = self.test(line, depth + 1)?;
                return line.expect(")").map(|()| test);
            } else if let Some(attempt) = self.attempt(line)? {
                self.reader.meal = Meal::of(&attempt);
                return Ok(Test::Succeeds(attempt));
            }
        }
        self.reader.terms(line, Context::Turn(self.kind)).single_condition().map(Test::Holds)
    }

    /// Whether what comes next, after any `not`, is a move or a pair of brackets with one in it.
    fn tries_a_move(&self, line: &Line) -> bool {
        let mut brackets = 0;
        for key in (0..line.tokens().len() - line.at).map(|ahead| line.key_at(ahead)) {
            match key {
                _ if MOVES.contains(&key) && self.reader.names.get(key).is_none() => return true,
                "not" => continue,
                "(" => brackets += 1,
                ")" => brackets -= 1,
                _ => {}
            }
            if brackets <= 0 {
                break;
            }
        }
        false
    }
}

fn check_depth(line: &Line, depth: usize) -> Read<()> {
    if depth < MOST_LEVELS {
        return Ok(());
    }
    Err(line.mistake(format!("this is nested too deeply: the limit is {MOST_LEVELS} levels")))
}

/// Whether the `and` that is next stands where a comma belongs, as in `fed = on grass and die`.
fn starts_an_action(terms: &Terms<'_>) -> bool {
    let word = terms.line.key_at(1);
    let is_an_action = word != "ground" && (MOVES.contains(&word) || OTHER_ACTIONS.contains(&word));
    is_an_action && terms.reader.names.get(word).is_none()
}

/// Whether the `and` that is next is the one in `with energy = 5 and age = 0`.
fn starts_another_number(terms: &Terms<'_>) -> bool {
    let name = terms.reader.names.get(terms.line.key_at(1));
    matches!(name, Some(Meaning::Carried(_))) && terms.line.key_at(2) == "="
}

fn joined(first: Test, operator: Binary, second: Test) -> Test {
    match (first, second) {
        (Test::Holds(first), Test::Holds(second)) => Test::Holds(first.with(operator, second)),
        (first, second) if operator == Binary::And => Test::Both([first, second].into()),
        (first, second) => Test::Either([first, second].into()),
    }
}

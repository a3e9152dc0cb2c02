//! The lines that are indented under a creature.

use super::declarations::{KEYWORDS, check_room};
use super::expressions::{Context, Term, Terms};
use super::gone::Meal;
use super::line::Line;
use super::looks::Pick;
use super::moves::MOVES;
use super::names::Meaning;
use super::{Budget, MOST_LEVELS, Read, Reader, hints};
use crate::automata::model::action::{Action, Party, Test};
use crate::automata::model::expression::{Aspect, Expr, Range};
use crate::automata::model::neighbours::COMPASS;
use crate::automata::model::operator::Binary;
use crate::automata::model::program::{Creature, Kinds, Target};

pub(super) const OTHER_ACTIONS: [&str; 6] = ["turn", "face", "die", "become", "leave", "ground"];

const MOST_PARTS: usize = 8;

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
pub(super) struct Turn<'a> {
    pub(super) reader: &'a mut Reader,
    pub(super) kind: Creature,
}

impl Reader {
    pub(super) fn creature(&mut self, kind: Creature, body: &mut [Line]) -> Read<()> {
        let (mut parts, names) = (Vec::new(), self.names.count());
        let mut rest = &mut *body;
        loop {
            let end = rest.iter().position(is_a_then).unwrap_or(rest.len());
            let (mut lines, later) = rest.split_at_mut(end);
            (self.has_tried_a_move, self.meal) = (false, Meal::default());
            let (mut turn, mut actions) = (Turn { reader: self, kind }, Vec::new());
            let outermost = lines.iter().map(|it| it.indent).min();
            // The lines directly under a creature need not all be indented alike.
            while !lines.is_empty() {
                actions.extend(turn.block(&mut lines, 0)?);
            }
            parts.push(actions);
            self.names.keep(names);
            let Some((then, later)) = later.split_first_mut() else { break };
            check_room(then, parts.len(), MOST_PARTS, "parts of a turn")?;
            if outermost.is_some_and(|it| then.indent > it) {
                return Err(then.mistake(
                    "a then is for all creatures of the kind, and cannot depend on an if",
                ));
            }
            rest = later;
        }
        if let Some(last) = body.last() {
            self.spend(Budget::Step, parts.iter().flatten().map(Action::cost).sum(), last)?;
        }
        self.program.creatures[usize::from(kind) - 1].turn = parts;
        self.phase().kinds = self.phase().kinds.and(Kinds::just(kind));
        Ok(())
    }

    pub(super) fn starts_an_action(&self, line: &Line) -> bool {
        [&MOVES[..], &OTHER_ACTIONS, &["if", "else", "has", "with", "coloured", "sized"]]
            .concat()
            .contains(&line.key())
    }

    pub(super) fn kind(&self, line: &mut Line) -> Read<Creature> {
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
            let is_a_look =
                matches!(line.key(), "coloured" | "colored" | "sized") && line.key_at(1) == "by";
            match line.key() {
                key if depth > 0 && (is_a_look || key == "has" || key == "start") => {
                    return Err(line.mistake("this line cannot depend on an if"));
                }
                _ if is_a_look => self.reader.appearance(self.kind, line)?,
                "let" if !is_an_assignment(line) => actions.push(self.local(line)?),
                "with" => actions.push(self.with(line, lines, depth)?),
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
        let otherwise = self.otherwise(line, lines, depth)?;
        if self.reader.meal != meal_then {
            self.reader.meal = Meal::default();
        }
        Ok(Action::If { test, then, otherwise })
    }

    /// Reads a `let`, whose name holds until the end of its block.
    fn local(&mut self, line: &mut Line) -> Read<Action> {
        line.at = 2;
        line.expect("=")?;
        let Term { expr, is_a_condition } =
            self.reader.terms(line, Context::Turn(self.kind)).term()?;
        let (end, slot) = (std::mem::replace(&mut line.at, 1), self.reader.new_slot());
        self.reader.names.declare(line, Meaning::Local(slot, is_a_condition))?;
        line.at = end;
        Ok(Action::Store(slot, expr))
    }

    /// Reads a `with`, and the `else` that may follow.
    fn with(&mut self, line: &mut Line, lines: &mut &mut [Line], depth: usize) -> Read<Action> {
        check_depth(line, depth)?;
        line.expect("with")?;
        let (start, site) = (line.at, self.reader.new_site());
        let mut terms = self.reader.terms(line, Context::Turn(self.kind));
        let (pick, asked) = terms.what_to_pick()?;
        let usual = (pick == Pick::Nearest).then_some((Range::Anywhere, Expr::TRUE));
        let choice = terms.choice(start, site, asked, usual)?;
        let (kinds, sharing) = (choice.search.kinds, self.reader.program.sharing());
        if choice.search.range == Range::Here
            && !kinds.is_empty()
            && !sharing.meets(kinds.and(Kinds::just(self.kind)))
        {
            let cause = "no other is ever here, since these do not share cells: leave out \"here\" for a neighbour, or write \"shares cells\" on the creature's line";
            return Err(line.mistake_since(start, cause));
        }
        self.reader.picked.push(kinds);
        let then = self.branch(line, lines, depth)?;
        self.reader.picked.pop();
        Ok(Action::With { choice, then, otherwise: self.otherwise(line, lines, depth)? })
    }

    /// Reads the `else` of this line, if one follows.
    fn otherwise(
        &mut self,
        line: &Line,
        lines: &mut &mut [Line],
        depth: usize,
    ) -> Read<Vec<Action>> {
        let mut otherwise = Vec::new();
        if lines.first().is_some_and(|next| next.indent == line.indent && next.key() == "else")
            && let Some(line) = lines.split_off_first_mut()
        {
            line.at += 1;
            otherwise = match line.key() {
                "if" => vec![self.branches(line, lines, depth + 1)?],
                "with" => vec![self.with(line, lines, depth + 1)?],
                _ => self.branch(line, lines, depth)?,
            };
        }
        Ok(otherwise)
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
        let (names, actions) = (self.reader.names.count(), self.block(lines, depth + 1)?);
        self.reader.names.keep(names);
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
        let (start, meaning) = (line.at, self.reader.names.get(line.key()));
        if meaning.is_none() && matches!(line.key(), "its" | "it") {
            return self.action_on_the_picked(line);
        } else if meaning.is_none() && line.take("my") {
            return self.assignment(line, Party::Me);
        } else if line.key() == "ground" && meaning.is_none_or(|it| !it.can_be_assigned()) {
            return self.change_of_ground(line, Party::Me);
        } else if is_an_assignment(line) {
            return self.assignment(line, Party::Me);
        } else if matches!(line.key(), "let" | "with") {
            line.at += 1;
            return Err(
                line.mistake_since(start, "this starts a line of its own: indent it under the if")
            );
        } else if let Some(attempt) = self.attempt(line)? {
            self.reader.meal = Meal::of(&attempt);
            return Ok(Action::Move(attempt));
        } else if matches!(line.key(), "turn" | "face") {
            self.reader.meal = Meal::default();
        }
        let directions = self.reader.program.neighbours.directions();
        if line.take("turn") {
            self.turn(line)
        } else if line.take("face") {
            let compass: Vec<_> =
                COMPASS.into_iter().filter(|it| directions.contains(&it.1)).collect();
            Ok(Action::Face(line.expect_one(&compass)?))
        } else if line.take("die") {
            Ok(Action::Die(Party::Me))
        } else if line.take("become") || line.take("becomes") {
            self.change_of_kind(line, Party::Me)
        } else if line.take("leave") {
            self.leave(line)
        } else if meaning.is_some_and(Meaning::can_be_assigned) {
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

    fn change_of_ground(&mut self, line: &mut Line, party: Party) -> Read<Action> {
        line.at += 1;
        line.take_one(&ASSIGNMENTS[..2]).ok_or_else(|| line.expected("\"becomes\""))?;
        Ok(Action::Set(
            party,
            Target::Ground,
            self.reader.terms(line, Context::Turn(self.kind)).new_state()?,
        ))
    }

    fn change_of_kind(&mut self, line: &mut Line, party: Party) -> Read<Action> {
        let kind = self.reader.kind(line)?;
        self.reader.spend_on_creating(kind, Budget::Step, line);
        Ok(Action::Become(party, kind))
    }

    /// Reads `its … = …`, `it dies` or `it becomes …`.
    fn action_on_the_picked(&mut self, line: &mut Line) -> Read<Action> {
        let (start, is_its) = (line.at, line.key() == "its");
        line.at += 1;
        let (_, kinds) = self.reader.terms(line, Context::Turn(self.kind)).innermost_with(start)?;
        let is_a_state = matches!(self.reader.names.get(line.key_at(1)), Some(Meaning::State(_)));
        match line.key() {
            "ground" if is_its && self.reader.names.get("ground").is_none() => {
                self.change_of_ground(line, Party::It)
            }
            _ if is_its => self.assignment(line, Party::It),
            "becomes" if kinds.is_empty() || is_a_state => {
                line.at -= 1;
                self.change_of_ground(line, Party::It)
            }
            _ if kinds.is_empty() => Err(line.mistake_since(
                start,
                "the with has picked a cell, and no creature: name a kind of creature there",
            )),
            _ => match line.expect_one(&[("dies", true), ("becomes", false)])? {
                true => Ok(Action::Die(Party::It)),
                false => self.change_of_kind(line, Party::It),
            },
        }
    }

    fn assignment(&mut self, line: &mut Line, party: Party) -> Read<Action> {
        let (start, meaning) = (line.at, self.reader.names.get(line.key()));
        let slot = match meaning {
            None if party == Party::Me && line.take("heading") => {
                let heading = self.new_value(line, Expr::Aspect(Aspect::Heading))?;
                return Ok(Action::Head(self.reader.new_site(), heading));
            }
            None if let Some(hint) = hints::for_a_word(line.key()) => {
                return Err(line.mistake(format!("this cannot be changed. {hint}")));
            }
            Some(Meaning::State(_) | Meaning::Creature(_)) => {
                let cause = "under a creature, write \"ground becomes …\" or \"become …\". A line of the ground is not indented";
                return Err(line.mistake(cause));
            }
            Some(Meaning::Total(nth)) if party == Party::Me => {
                Some(self.reader.program.totals[nth].slot)
            }
            Some(Meaning::Local(slot, _)) if party == Party::Me => Some(slot),
            _ => None,
        };
        if let Some(slot) = slot {
            line.at += 1;
            return Ok(Action::Store(slot, self.new_value(line, Expr::Global(slot))?));
        }
        let target =
            if party == Party::Me { self.number(line, self.kind)? } else { self.any_number(line)? };
        if matches!(target, Target::Number(_)) && line.key() == "becomes" && party == Party::Me {
            let cause = "a line of the ground is not indented. To change the number under the creature only, write =";
            return Err(line.mistake(cause));
        }
        let mut old = Expr::Read(target);
        if party == Party::It {
            let terms = self.reader.terms(line, Context::Turn(self.kind));
            let (nth, kinds) = terms.innermost_with(start)?;
            if let Target::Carried(number) = target {
                terms.check_is_its(start, kinds, number)?;
            }
            old = Expr::Its(nth, old.into());
        }
        Ok(Action::Set(party, target, self.new_value(line, old)?))
    }

    /// Reads `=`, `+=` or the like and a value. Returns what a value that was `old` becomes.
    fn new_value(&mut self, line: &mut Line, old: Expr) -> Read<Expr> {
        let operator = line.expect_one(&ASSIGNMENTS)?;
        let value =
            self.reader.terms(line, Context::Turn(self.kind)).value_until(starts_an_action)?;
        Ok(match operator {
            Some(operator) => old.with(operator, value),
            None => value,
        })
    }

    fn any_number(&self, line: &mut Line) -> Read<Target> {
        self.reader.names.expect(line, "number", |it| match it {
            Meaning::Number(nth) => Some(Target::Number(nth)),
            Meaning::Carried(nth) => Some(Target::Carried(nth)),
            _ => None,
        })
    }

    /// Reads the name of a number that the ground has, or that this kind carries.
    fn number(&mut self, line: &mut Line, kind: Creature) -> Read<Target> {
        let (start, target) = (line.at, self.any_number(line)?);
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

fn is_a_then(line: &Line) -> bool {
    line.key() == "then" && line.tokens().len() == 1 + usize::from(line.key_at(1) == ":")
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

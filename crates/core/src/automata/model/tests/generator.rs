//! Writes random models that have no mistake.

use crate::automata::model::language::{self, Source};
use crate::base::random::Random;

pub(super) struct Generator {
    random: Random,
    states: usize,
    has_hexagons: bool,
    /// Whether to leave out chance, creatures, numbers and places, so that Life's engines can run.
    is_plain: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Of {
    Cell,
    Creature,
    Neighbour,
}

impl Generator {
    pub(super) fn model(seed: u64, is_plain: bool) -> String {
        let (random, states) = (Random::new(seed), 2 + seed as usize % 3);
        let mut it = Self { random, states, has_hexagons: false, is_plain };
        // Now and then a text happens to compare a value with itself, or the like.
        let is_sound = |text: &String| match language::read(text, Source::Saved) {
            Ok((_, overlooked)) => overlooked.is_none(),
            Err(mistake) => panic!("{mistake:?}\n{text}"),
        };
        (0..100).map(|_| it.text()).find(is_sound).unwrap()
    }

    fn text(&mut self) -> String {
        let (is_plain, it) = (self.is_plain, self);
        let neighbours =
            if is_plain { &["4", "6", "8"][..] } else { &["4", "6", "8", "radius 2", "radius 3"] };
        let neighbours = it.pick(neighbours);
        it.has_hexagons = neighbours == "6";
        let mut lines = vec![
            format!("neighbours {neighbours}"),
            format!("edges {}", it.pick(&["wrap", "walls"])),
            "slider k = 1.5 from 0 to 3\nstate s0".into(),
        ];
        lines.extend(
            (1..it.states).map(|nth| {
                format!("state s{nth} start 22% {}", if nth == 3 { "solid" } else { "" })
            }),
        );
        for _ in 0..4 {
            let target = if it.random.below(5) == 0 { it.place() } else { it.state() };
            lines.push(format!("{} becomes {target} if {}", it.state(), it.condition(Of::Cell, 3)));
        }
        if !is_plain {
            lines.push(
                "number u = random(-2, 2) shown\nnumber v = (x - y) / 10\nstart v = 7 at the edge"
                    .into(),
            );
            lines.push(format!(
                "u becomes {} if {}",
                it.value(Of::Cell, 3),
                it.condition(Of::Cell, 2)
            ));
            lines
                .extend(["u", "v"].map(|name| format!("{name} becomes {}", it.value(Of::Cell, 4))));
            lines.push(format!(
                "measure m = {}({} where {})",
                it.reduction(),
                it.value(Of::Neighbour, 2),
                it.condition(Of::Neighbour, 1)
            ));
            for kind in ["a", "b"] {
                lines.push(format!("creature {kind} start 12%\n  has e = random(5)"));
                lines.extend((0..3).map(|_| {
                    format!("  if {}: {}\n  else: {}", it.test(), it.action(), it.action())
                }));
            }
        }
        lines.join("\n")
    }

    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.random.below(choices.len())].into()
    }

    fn state(&mut self) -> String {
        format!("s{}", self.random.below(self.states))
    }

    fn reduction(&mut self) -> String {
        self.pick(&["sum", "mean", "highest", "lowest"])
    }

    fn place(&mut self) -> String {
        let below = if self.has_hexagons { "southeast" } else { "southwest" };
        let places = ["north", below, "east", "northwest", "neighbour"];
        self.pick(&places[..places.len() - usize::from(self.is_plain)])
    }

    fn value(&mut self, of: Of, depth: u32) -> String {
        let inner = |it: &mut Self| it.value(of, depth - 1);
        match self.random.below(if depth == 0 { 2 } else { 10 }) {
            1 if !self.is_plain => {
                self.pick(&["u", "v", "e", "x", "y", "step", "distance", "1e30"])
            }
            2 | 3 if self.is_plain => {
                format!("({} {} {})", inner(self), self.pick(&["+", "-", "*"]), inner(self))
            }
            2 | 3 => format!(
                "({} {} {})",
                inner(self),
                self.pick(&["+", "-", "*", "/", "mod", "^"]),
                inner(self)
            ),
            4 if !self.is_plain => {
                let functions = ["abs", "floor", "round", "sqrt", "exp", "log", "sin", "cos", "-"];
                format!("{}({})", self.pick(&functions), inner(self))
            }
            5 => format!("{}({}, {})", self.pick(&["min", "max"]), inner(self), inner(self)),
            6 => format!("({})", self.condition(of, depth - 1)),
            7 if of != Of::Neighbour => {
                let (value, wanted) =
                    (self.value(Of::Neighbour, 1), self.condition(Of::Neighbour, 0));
                format!("{}({value} where {wanted})", self.reduction())
            }
            8 if of != Of::Neighbour => format!("count({})", self.condition(Of::Neighbour, 1)),
            9 if of != Of::Neighbour && !self.is_plain => self.pick(&[
                "random(3)",
                "u of north",
                "e of neighbour",
                "mean(v)",
                "sum(u within 3)",
                "m",
                "sum(v within 2)",
                "count(s1 within 1)",
            ]),
            _ => self.pick(&["0", "1", "2", "0.5", "0.1", "0.7", "k"]),
        }
    }

    fn condition(&mut self, of: Of, depth: u32) -> String {
        let inner = |it: &mut Self| it.condition(of, depth - 1);
        match self.random.below(if depth == 0 { 3 } else { 9 }) {
            0 if of != Of::Neighbour => format!("{} is {}", self.place(), self.state()),
            1 if of != Of::Neighbour => format!("count({}) = 1 or 3", self.state()),
            2 if !self.is_plain && of != Of::Creature => {
                self.pick(&["on a", "on a or b", "at the left edge"])
            }
            3 => format!("(({}) {} ({}))", inner(self), self.pick(&["and", "or"]), inner(self)),
            4 => format!("not ({})", inner(self)),
            5 if of != Of::Neighbour && !self.is_plain => {
                self.pick(&["chance(30%)", "east is wall", "south is free"])
            }
            6..=8 => {
                let comparison = self.pick(&["=", "!=", "<", "<=", ">", ">="]);
                // It is a mistake to ask whether a bare random number is equal to another.
                format!(
                    "{} + 0 {comparison} {}",
                    self.value(of, depth - 1),
                    self.value(of, depth - 1)
                )
            }
            _ => format!("on {}", self.state()),
        }
    }

    fn test(&mut self) -> String {
        match self.random.below(3) {
            0 => self.pick(&[
                "eat a",
                "not eat b",
                "wander and moved",
                "go forward or jump",
                "ahead is free",
                "not (eat a or (wander)) and e > 0.3",
            ]),
            _ => self.condition(Of::Creature, 2),
        }
    }

    fn action(&mut self) -> String {
        match self.random.below(4) {
            0 => format!("{} += {}", self.pick(&["e", "u"]), self.value(Of::Creature, 2)),
            1 => self.pick(&[
                "wander",
                "wander to s1",
                "climb u",
                "descend v",
                "chase a",
                "flee b within 2",
                "jump",
                "turn left, go forward",
            ]),
            2 => {
                self.pick(&["leave a child", "leave b with e = 1", "become a", "ground becomes s1"])
            }
            _ => self.pick(&[
                "die",
                "turn randomly",
                "face north",
                "eat a",
                "(wander, wander)",
                "e = u > 0.2",
            ]),
        }
    }
}

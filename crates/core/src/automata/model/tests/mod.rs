//! The language, and each fast path against the interpreter. `tests/models` has the bundled models.

mod agreement;
mod behaviour;
mod chances;
mod crowds;
mod decimals;
mod flight;
mod generator;
mod geometry;
mod kernels;
mod misleading;
mod mistakes;
mod others;
mod revisions;
mod starts;
mod whole_board;

use crate::base::{Error, Point, Size, Stop};
use crate::catalog::{Registry, Setup};
use crate::formats::model::rule_text;
use crate::interface::{CellularAutomaton, Edit, Format, Series, Value};

struct Run(Box<dyn CellularAutomaton>);

fn under(text: &str, setup: Setup) -> Setup {
    setup.text(Registry::new().models(), rule_text(text, "test.model"))
}

fn try_to_open(text: &str, setup: Setup) -> Result<Run, Error> {
    Ok(Run(under(text, setup).random()?.automaton))
}

/// A random start, on the board that the text asks for.
#[track_caller]
fn open(text: &str) -> Run {
    try_to_open(text, Setup::new().seed(1)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A board drawn from a picture: a row between each pair of slashes, and a digit for each state.
#[track_caller]
fn drawn(text: &str, picture: &str) -> Run {
    let rows: Vec<_> = picture.split('/').collect();
    let size = Size::new(rows[0].len() as u32, rows.len() as u32);
    let mut run =
        try_to_open(text, Setup::new().seed(1).size(size)).unwrap_or_else(|it| panic!("{it}"));
    run.0.edit(Edit::Clear).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, digit) in (0..).zip(row.bytes()) {
            run.0.edit(Edit::Paint(&[Point::new(x, y)], digit - b'0')).unwrap();
        }
    }
    run
}

impl Run {
    fn after(mut self, steps: u128) -> Self {
        self.0.advance(steps, Stop::NEVER).unwrap();
        self
    }

    fn picture(&self) -> String {
        let area = self.0.area();
        let row = |y| {
            (area.left..area.right()).map(|x| self.0.cell(Point::new(x, y)).to_string()).collect()
        };
        (area.top..area.bottom()).map(row).collect::<Vec<String>>().join("/")
    }

    /// A count or a measure.
    #[track_caller]
    fn value(&self, name: &str) -> f64 {
        Series::of(&*self.0).iter().find(|it| it.name == name).unwrap().value.as_float()
    }

    #[track_caller]
    fn number(&self, x: i64, y: i64, name: &str) -> f64 {
        self.0.number(Point::new(x, y), name).unwrap()
    }

    /// Each creature in reading order: its column and row with their fractions, and its heading.
    fn poses(&self) -> Vec<[f32; 3]> {
        let mut poses = Vec::new();
        self.0.for_each_creature(&mut |it| {
            poses.push([
                it.cell.x as f32 + it.offset[0],
                it.cell.y as f32 + it.offset[1],
                it.heading,
            ])
        });
        poses
    }

    /// The first number of each creature that has it, in reading order.
    fn numbers(&self) -> Vec<f32> {
        let mut numbers = Vec::new();
        self.0.for_each_creature(&mut |it| numbers.extend(it.numbers[0]));
        numbers
    }

    fn parameter(&self, name: &str) -> String {
        self.0.parameters().iter().find(|it| it.name == name).unwrap().value.to_string()
    }

    fn revise(&mut self, text: &str) -> Result<(), Error> {
        self.0.set_value("rule", &Value::RuleFile(rule_text(text, "test.model")))
    }

    /// The run as a world file, which holds all that decides its future.
    fn world(&self) -> String {
        let mut text = Vec::new();
        self.0.to_pattern().unwrap().write(&mut text, Format::World).unwrap();
        String::from_utf8(text).unwrap()
    }
}

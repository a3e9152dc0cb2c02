//! Guesses the format of a text that declares none, by trying every reader that might fit. The text
//! opens only if all the readers that succeed find the same cells.

use super::recognise::Input;
use super::{Fault, coordinates, letters, matrix, old_rules, plaintext, rle, text};
use crate::base::Error;
use crate::base::cells::Cells;
use crate::base::error::{counted, quoted};
use crate::interface::{Format, Pattern};

struct Reading {
    format: Format,
    /// What a message calls this reading.
    name: &'static str,
    /// How a file says that this reading is meant.
    declaration: &'static str,
    could_be: fn(&str) -> bool,
    read: fn(Input<'_>) -> Result<Pattern, Fault>,
}

/// If several readings succeed, the first is used. If all fail, the last one's error is shown.
const READINGS: [Reading; 5] = [
    Reading {
        format: Format::Matrix,
        name: "a matrix",
        declaration: "its numbers of rows and columns",
        could_be: matrix::could_be,
        read: |input| matrix::read(input.text),
    },
    Reading {
        format: Format::Plaintext,
        name: "plaintext",
        declaration: "a comment that starts with !",
        could_be: plaintext::could_be,
        read: |input| plaintext::read(input.text, input.budget),
    },
    Reading {
        format: Format::Matrix,
        name: "a typed board",
        declaration: "its numbers of rows and columns",
        could_be: letters::could_be,
        read: |input| letters::read(input.text, input.budget),
    },
    Reading {
        format: Format::Life106,
        name: "a list of coordinates",
        declaration: "the heading x,y",
        could_be: coordinates::could_be,
        read: |input| coordinates::read(input.text, input.budget),
    },
    Reading {
        format: Format::Rle,
        name: "RLE",
        declaration: "the header x = 0, y = 0",
        could_be: rle::could_be,
        read: |input| rle::read(input.text, input.budget, input.progress),
    },
];

pub(super) fn read(input: Input<'_>) -> Result<(Format, Pattern), Fault> {
    let (mut found, mut fault) = (None::<(&Reading, Pattern)>, None);
    for reading in READINGS.iter().filter(|reading| (reading.could_be)(input.text)) {
        match ((reading.read)(input), &found) {
            (Err(failed), _) => fault = Some(failed),
            (Ok(pattern), None) => found = Some((reading, pattern)),
            (Ok(pattern), Some((first, other))) => {
                let line = text::statements(input.text).next().map_or(1, |line| line.number);
                if !have_one_shape(&pattern.cells, &other.cells).map_err(Fault::at(line))? {
                    return Err(Fault::new(line, ambiguity([(first, other), (reading, &pattern)])));
                }
            }
        }
    }
    match found {
        Some((reading, pattern)) => Ok((reading.format, pattern)),
        None => Err(fault.unwrap_or_else(|| no_pattern(input.text))),
    }
}

fn have_one_shape(one: &Cells, other: &Cells) -> Result<bool, Error> {
    let (from, to) = (other.bounding_box(), one.bounding_box());
    let by = |from: i64, to: i64| i128::from(to) - i128::from(from);
    let other = other.moved(by(from.left, to.left), by(from.top, to.top))?;
    Ok(one.population() == other.population()
        && one.highest_state() == other.highest_state()
        && one.without(&other)?.population() == 0)
}

fn ambiguity(readings: [(&Reading, &Pattern); 2]) -> String {
    let [one, other] = readings.map(|(reading, pattern)| {
        let cells = counted(pattern.population().try_into().unwrap_or(u64::MAX), "live cell");
        let live = pattern.cells.bounding_box();
        format!("{} with {cells} in a box of {}x{}", reading.name, live.width, live.height)
    });
    let [first, second] = readings.map(|(reading, _)| reading.declaration);
    format!(
        "this could be {one}, or {other}. Above the cells, put {first} for the one, or {second} for the other"
    )
}

fn no_pattern(text: &str) -> Fault {
    match text::statements(text).next() {
        None if text::filled_lines(text).next().is_none() => Fault::new(1, "the file is empty"),
        None => Fault::new(1, "there are only comments, and no pattern"),
        Some(first) if old_rules::is_colours(text) => Fault::new(
            first.number,
            "these are only a rule's colours: open the .table or .tree file of the same name",
        ),
        Some(first) => Fault::new(
            first.number,
            format!(
                "{} does not begin a pattern: expected a matrix of numbers, RLE, .cells, .lif, .mc, .mcl, .casim, .model, .materials, an apgcode, or a PNG or JPEG picture",
                quoted(first.text)
            ),
        ),
    }
}

//! Bert Chan's catalogue of Lenia's creatures, which is a JSON list. Each creature is written out
//! as an ordinary model, with its cells as a drawing.

use serde_json::Value;

use super::rle::{Alphabet, RunReader};
use super::text::Line;
use super::{Fault, choice, model};
use crate::base::error::{printable, quoted};
use crate::interface::{Pattern, Source};

const LONGEST_TEXT: usize = 32 << 20;
const LONGEST_SIDE: u64 = 500;
const MOST_RINGS: usize = 12;

pub(super) fn is_a_catalogue(text: &str) -> bool {
    text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
}

/// The width of a drawing, and its values from 0 to 1 row by row. Each line of run data comes with
/// its number. A state counts as so many 255ths, and `o` as all of them.
pub(crate) fn values_of<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, Vec<f32>), Fault> {
    let (mut runs, mut source, mut last) =
        (RunReader::new(Alphabet::Usual, 1 << 24), Source::default(), 1);
    for (number, text) in lines {
        let text = &text.replace('o', "yO");
        last = number;
        runs.read(Line { text, raw: text, number }, &mut source)?;
    }
    let cells = runs.finish(0, 0, &mut source, last)?;
    let area = cells.bounding_box();
    if area.width.max(area.height) > LONGEST_SIDE {
        return Err(Fault::new(
            last,
            format!("this drawing is larger than the limit of {LONGEST_SIDE} cells a side"),
        ));
    }
    let mut values = vec![0.0; (area.width * area.height) as usize];
    cells.for_each_run(area, |run| {
        for at in run.cells() {
            values[((at.y - area.top) * area.width as i64 + at.x - area.left) as usize] =
                f32::from(run.state) / 255.0;
        }
    });
    Ok((area.width as usize, values))
}

struct Creature {
    name: String,
    /// The headings that it stands under, from the widest.
    headings: Vec<String>,
    entry: Value,
}

fn creatures(text: &str) -> Result<Vec<Creature>, Fault> {
    if text.len() > LONGEST_TEXT {
        return Err(Fault::new(1, "this list is longer than the limit of 32 MiB for a catalogue"));
    }
    let entries: Vec<Value> = serde_json::from_str(text).map_err(|error| {
        Fault::new(error.line(), printable(&format!("this JSON list cannot be read: {error}")))
    })?;
    let (mut creatures, mut headings) = (Vec::new(), Vec::new());
    for entry in entries {
        let words = entry["name"].as_str().unwrap_or_default().split_whitespace();
        let name: String =
            printable(&words.collect::<Vec<_>>().join(" ")).chars().take(100).collect();
        let depth =
            entry["code"].as_str().and_then(|it| it.strip_prefix('>')?.parse::<usize>().ok());
        if entry.get("cells").is_some() {
            creatures.push(Creature { name, headings: headings.clone(), entry });
        } else if let Some(depth @ 1..10) = depth {
            headings.truncate(depth - 1);
            headings.push(name);
        }
    }
    if creatures.is_empty() {
        return Err(Fault::new(
            1,
            "this JSON list is neither rows of cells nor a catalogue of Lenia, whose entries have \"cells\"",
        ));
    }
    Ok(creatures)
}

/// Names repeat, so each has its place in front of it.
fn labels(creatures: &[Creature]) -> Vec<String> {
    (1..).zip(creatures).map(|(place, it)| format!("{place} {}", it.name)).collect()
}

pub(super) fn names(text: &str) -> Result<Vec<String>, Fault> {
    Ok(labels(&creatures(text)?))
}

/// Reads the creature `member`, which is a place counted from 1, a name, or both.
pub(super) fn read(text: &str, file: &str, member: Option<&str>) -> Result<Pattern, Fault> {
    let creatures = creatures(text)?;
    let labels = labels(&creatures);
    let is_meant = |&nth: &usize| match member.map(|it| it.trim().to_lowercase()) {
        None => creatures.len() == 1,
        Some(member) => {
            member.parse() == Ok(nth + 1)
                || [&labels[nth], &creatures[nth].name].iter().any(|it| it.to_lowercase() == member)
        }
    };
    let nth = match (0..creatures.len()).filter(is_meant).collect::<Vec<_>>()[..] {
        [nth] => nth,
        [] => return Err(Fault::new(1, choice::request(file, member, &labels))),
        ref several => {
            let labels: Vec<_> = several.iter().map(|&nth| labels[nth].clone()).collect();
            let listing = choice::listing(file, &labels, "creature");
            return Err(Fault::new(
                1,
                format!("{} fits {listing}", quoted(member.unwrap_or_default())),
            ));
        }
    };
    let fault = |cause| {
        // The entry's line is the one with as many keys "cells" before it as there are creatures.
        let at = text.match_indices("\"cells\"").nth(nth).map_or(0, |it| it.0);
        Fault::new(
            1 + text[..at].matches('\n').count(),
            format!("creature {}: {cause}", labels[nth]),
        )
    };
    model::read(&text_of(&creatures[nth]).map_err(fault)?).map_err(|it| fault(it.cause))
}

/// The rings' heights as they are written, such as `1/2`.
fn heights(params: &Value) -> Option<Vec<String>> {
    let text = params["b"].as_str().map_or_else(|| params["b"].to_string(), str::to_owned);
    let is_a_number = |it: &str| it.trim().parse::<f64>().is_ok_and(|it| (0.0..1e6).contains(&it));
    let height = |it: &str| {
        let divides_by_0 = it.split_once('/').is_some_and(|it| it.1.trim().parse() == Ok(0.0));
        (it.splitn(2, '/').all(is_a_number) && !divides_by_0)
            .then(|| it.replace(char::is_whitespace, ""))
    };
    text.split(',').map(height).collect::<Option<Vec<_>>>().filter(|it| it.len() <= MOST_RINGS)
}

fn text_of(Creature { name, headings, entry }: &Creature) -> Result<String, String> {
    let params = &entry["params"];
    let number = |key: &str, least: f64, most: f64| {
        let value = params[key].as_f64().filter(|it| (least..=most).contains(it));
        value.ok_or_else(|| {
            format!("\"{key}\" in its \"params\" must be a number from {least} to {most}")
        })
    };
    let (radius, steps) = (number("R", 1.0, 100.0)?, number("T", 1.0, 1e6)?);
    let (centre, spread) = (number("m", 0.0, 10.0)?, number("s", 0.0, 10.0)?);
    let heights = heights(params).ok_or(format!(
        "\"b\" in its \"params\" must be at most {MOST_RINGS} fractions with commas between them"
    ))?;
    let core = match params["kn"].as_u64() {
        Some(1) => "(4 * q * (1 - q)) ^ 4",
        Some(2) => "(q > 0) * exp(4 - 1 / (q * (1 - q)))",
        Some(3) => "(q >= 0.25 and q <= 0.75)",
        Some(4) => "((q <= 0.75) - 0.5 * (q < 0.25))",
        _ => return Err("\"kn\" in its \"params\" must be 1, 2, 3 or 4".into()),
    };
    let fit = match params["gn"].as_u64() {
        Some(1) => "(max(0, 1 - ((around - ideal) / (3 * spread)) ^ 2) ^ 2) ^ 2",
        Some(2) => "bell(around, ideal, spread)",
        Some(3) => "abs(around - ideal) <= spread",
        _ => return Err("\"gn\" in its \"params\" must be 1, 2 or 3".into()),
    };
    let cells = entry["cells"].as_str().ok_or("its \"cells\" must be a text")?;
    let (cells, _) =
        cells.split_once('!').ok_or("its \"cells\" are cut short, and lack their !")?;
    let cells: String = cells.split_whitespace().collect();
    let (width, values) = values_of([(1, &*cells)].into_iter()).map_err(|it| it.cause)?;
    let room = width.max(values.len() / width.max(1)) as f64 + 6.0 * radius;
    let side =
        [128, 192, 256, 384, 512].into_iter().find(|&it| f64::from(it) >= room).unwrap_or(768);
    let rings: Vec<_> =
        heights.iter().enumerate().map(|(nth, it)| format!("{it} * (ring = {nth})")).collect();
    let (count, rings) = (heights.len(), rings.join(" + "));
    let family = headings.iter().map(|it| format!("{it}; ")).collect::<String>();
    let (most_steps, most_centre, most_spread) =
        (steps.max(50.0), centre.max(0.6), spread.max(0.1));
    let mut text = format!(
        "model {name}
about A creature of Lenia, from Bert Chan's catalogue. {}
size {side}
speed 30

slider radius = {radius:?} from 1 to 100  # How far a cell senses.
slider steps  = {steps:?} from 1 to {most_steps}  # The steps in a unit of time.
slider ideal  = {centre:?} from 0 to {most_centre}  # How much life around a cell makes it grow most.
slider spread = {spread:?} from 0 to {most_spread}  # How far from the ideal it still grows.

# The kernel is made of rings, and q says how far through its ring a cell lies.
let ring = floor({count} * gap / radius)
let q = {count} * gap / radius - ring
kernel shell within radius = ({rings}) * {core}

number life = 0 shown from 0 to 1 in inferno smoothly
start life = body

let around = mean(life by shell)
let fit = {fit}
life becomes max(0, min(1, life + (2 * fit - 1) / steps))

measure mass = sum(life)

drawing body:
",
        family.trim_end_matches("; ")
    );
    // A line ends after a state's letter, so that no count or prefix is parted from it.
    let mut line = String::new();
    for run in cells.split_inclusive(|it: char| it.is_ascii_uppercase() || "$.bo".contains(it)) {
        line += run;
        if line.len() >= 72 {
            text += &format!("  | {}\n", std::mem::take(&mut line));
        }
    }
    Ok(text + &format!("  | {line}!\n"))
}

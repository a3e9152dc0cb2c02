//! MCell (`.mcl`), in which every line is tagged.

use super::Fault;
use super::format::USUAL_RULE;
use super::rle::{Alphabet, RunReader};
use super::text::{self, Line};
use crate::base::error::quoted;
use crate::base::{Edges, Extent, Size};
use crate::interface::Pattern;

/// The families whose `#RULE` is a rule string of ours.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let mut pattern = Pattern::blank();
    let mut runs = RunReader::new(Alphabet::MCell, budget);
    let (mut game, mut golly_rule, mut rule, mut rule_line) = (None, None, String::new(), 1);
    let (mut board_size, mut edges, mut last_line) = (None, Edges::Walls, 1);
    for line in text::filled_lines(text) {
        last_line = line.number;
        let (tag, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let value = Line { text: value.trim(), ..line };
        match tag.to_ascii_uppercase().as_str() {
            "#GAME" => game = Some(value),
            "#GOLLY" => golly_rule = Some(value),
            "#RULE" => (rule, rule_line) = (rule + value.text, line.number),
            "#BOARD" => {
                board_size =
                    Some((value.text.parse::<Size>().map_err(Fault::at(line.number))?, line.number))
            }
            "#WRAP" => edges = if value.text == "0" { Edges::Walls } else { Edges::Wrap },
            "#D" => pattern.notes.add_comment(value.text),
            "#L" => drop(runs.read(value, &mut pattern.source)?),
            _ if tag.starts_with('#') => {}
            _ => {
                return Err(Fault::new(
                    line.number,
                    format!("{} lacks a tag such as #L", quoted(line.text)),
                ));
            }
        }
    }
    match (golly_rule, game) {
        (Some(name), _) => pattern.set_rule(name.text, name.number)?,
        // WireWorld is the only one of MCell's special rules that is built in.
        _ if rule.eq_ignore_ascii_case("WireWorld") => pattern.set_rule(&rule, rule_line)?,
        (None, Some(game))
            if !GAMES.iter().any(|known| {
                known.eq_ignore_ascii_case(&game.text.replace(char::is_whitespace, " "))
            }) =>
        {
            return Err(Fault::new(
                game.number,
                format!("the rules of the MCell family {} are not supported", quoted(game.text)),
            ));
        }
        _ => pattern.set_rule(if rule.is_empty() { USUAL_RULE } else { &rule }, rule_line)?,
    }
    pattern.cells = runs.finish(0, 0, &mut pattern.source, last_line)?;
    if let Some((size, line)) = board_size {
        pattern.extent = Extent::Board(size, edges);
        pattern.source.size_line = Some(line);
    }
    if let Some(size) = pattern.extent.size() {
        // As in MCell, empty rows and columns before the cells move them off the middle.
        let live = pattern.cells.bounding_box();
        let start =
            |side: u32, length: u64| (i128::from(side) + 1 - i128::from(length)).div_euclid(2);
        pattern.cells = pattern
            .cells
            .moved(start(size.width, live.width), start(size.height, live.height))
            .map_err(Fault::at(last_line))?;
    }
    Ok(pattern)
}

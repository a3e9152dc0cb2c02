//! Lists of small spaceships (`.sss`). A line has a ship's population, its rule, how far it moves
//! across and down, its period, and its cells as run data: `5, B3/S23, 1, 1, 4, bo$2bo$3o!`.

use rustc_hash::FxHashMap;

use super::rle::{Alphabet, RunReader};
use super::text::{self, Line};
use super::{Fault, choice};
use crate::base::error::quoted;
use crate::interface::Pattern;

struct Ship<'a> {
    rule: &'a str,
    displacement: [i64; 2],
    period: u64,
    cells: &'a str,
}

impl<'a> Ship<'a> {
    /// Reads a ship's line. The fields are counted from both ends, since a rule can hold commas.
    fn parse(line: &'a str) -> Option<Self> {
        let (population, rest) = line.split_once(',')?;
        population.trim().parse::<u64>().ok()?;
        let mut fields = rest.rsplitn(5, ',').map(str::trim);
        let cells = fields.next().filter(|cells| cells.contains(['$', '!']))?;
        let period = fields.next()?.parse().ok()?;
        let (down, across) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some(Self { rule: fields.next()?, displacement: [across, down], period, cells })
    }
}

pub(super) fn is_a_ship(line: &str) -> bool {
    Ship::parse(line).is_some()
}

/// Each ship with its line and its name, which is its speed: `1,1c4`, and then `1,1c4-2`.
fn ships(text: &str) -> Result<Vec<(String, Ship<'_>, Line<'_>)>, Fault> {
    let mut of_one_speed = FxHashMap::<String, usize>::default();
    let named = |line| {
        let Line { text, number, .. } = line;
        let ship = Ship::parse(text).ok_or_else(|| {
            let form = "expected its population, rule, dx, dy, period and cells";
            Fault::new(number, format!("{} is not a ship: {form}", quoted(text)))
        })?;
        let speed = format!("{},{}c{}", ship.displacement[0], ship.displacement[1], ship.period);
        let count = of_one_speed.entry(speed.clone()).or_default();
        *count += 1;
        Ok((if *count == 1 { speed } else { format!("{speed}-{count}") }, ship, line))
    };
    text::statements(text).map(named).collect()
}

pub(super) fn names(text: &str) -> Result<Vec<String>, Fault> {
    Ok(ships(text)?.into_iter().map(|(name, ..)| name).collect())
}

/// Reads the ship `member`, which is a ship's name or its place in the list, counted from 1.
pub(super) fn read(
    text: &str,
    file: &str,
    member: Option<&str>,
    budget: usize,
) -> Result<Pattern, Fault> {
    let ships = ships(text)?;
    let chosen = match member {
        None => ships.first().filter(|_| ships.len() == 1),
        Some(member) => match member.parse::<usize>() {
            Ok(place) => place.checked_sub(1).and_then(|index| ships.get(index)),
            Err(_) => ships.iter().find(|(name, ..)| name == member),
        },
    };
    let Some((name, ship, line)) = chosen else {
        let first = ships.first().map_or(1, |(.., line)| line.number);
        return Err(Fault::new(first, choice::request(file, member, &names(text)?)));
    };
    let mut pattern = Pattern::blank();
    pattern.notes.add_name(name);
    pattern.set_rule(ship.rule, line.number)?;
    let mut runs = RunReader::new(Alphabet::Usual, budget);
    runs.read(Line { text: ship.cells, ..*line }, &mut pattern.source)?;
    pattern.cells = runs.finish(0, 0, &mut pattern.source, line.number)?;
    Ok(pattern)
}

//! Rules that spell out their table: `MAP` and base64, Wolfram's numbers, and Margolus's blocks.

use super::transitions::{CENTRE, Neighbours, Transitions};
use super::{Parsed, Rule, RuleFamily, parse_last_state};
use crate::formats::text;

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) fn parse(text: &str) -> Parsed {
    const LENGTHS: [(usize, Neighbours); 3] =
        [(86, Neighbours::Moore), (22, Neighbours::Hexagonal), (6, Neighbours::VonNeumann)];
    let Some(rest) = text::after(text, "MAP") else {
        return Ok(None);
    };
    // The table can hold a `/` itself, so it is its length that tells where it ends.
    let found = LENGTHS.into_iter().find_map(|(length, neighbours)| {
        let (table, tail) = rest.split_at_checked(length)?;
        let digits: Vec<_> = table
            .bytes()
            .map(|symbol| BASE64.iter().position(|&known| known == symbol))
            .collect::<Option<_>>()?;
        let tail = tail.strip_prefix("==").unwrap_or(tail);
        let states = if tail.is_empty() { "2" } else { tail.strip_prefix('/')? };
        states
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then_some((table, digits, neighbours, states))
    });
    let (table, digits, neighbours, states) =
        found.ok_or("MAP takes 86, 22 or 6 characters of base64")?;
    let last_state = parse_last_state(states)?;
    let transitions = Transitions::from_fn(|square| {
        let cells = (0..9).rev().filter(|bit| (neighbours.mask() | CENTRE) >> bit & 1 == 1);
        let index = cells.fold(0, |index, bit| index << 1 | square >> bit & 1);
        digits[index / 6] >> (5 - index % 6) & 1 == 1
    });
    let name = if last_state == 1 {
        format!("MAP{table}")
    } else {
        format!("MAP{table}/{}", u16::from(last_state) + 1)
    };
    Rule::near(name, (transitions, neighbours), last_state, None).map(Some)
}

/// Reads `W30` and the like. Live cells stay, and each row is worked out from the one above it.
pub(super) fn parse_wolfram(text: &str) -> Parsed {
    let Some(digits) = text::after(text, "W")
        .filter(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
    else {
        return Ok(None);
    };
    let number = digits.parse::<u8>().map_err(|_| "W takes a number from 0 to 255")?;
    let name = format!("W{number}");
    if number % 2 == 1 {
        return Ok(Some(Rule::new(name, RuleFamily::Row(number))));
    }
    let transitions =
        Transitions::from_fn(|square| square & CENTRE != 0 || number >> (square >> 6) & 1 == 1);
    Rule::near(name, (transitions, Neighbours::Moore), 1, None).map(Some)
}

/// Reads `M0,8,4,3,…`, or as MCell spells it, `MS,D0;8;4;3;…`.
pub(super) fn parse_margolus(text: &str) -> Parsed {
    let list = text::after(text, "MS,D").or(text::after(text, "M"));
    let Some(list) = list.filter(|it| it.starts_with(char::is_numeric) && it.contains([',', ';']))
    else {
        return Ok(None);
    };
    let blocks =
        list.split([',', ';']).take(17).map(|it| it.trim().parse().ok().filter(|&it| it < 16));
    let table: [u8; 16] = (blocks.collect::<Option<Vec<_>>>().and_then(|it| it.try_into().ok()))
        .ok_or("a Margolus rule is M and 16 numbers from 0 to 15")?;
    // As with B0, what is stored is where cells differ from the background.
    let from_inverse: [u8; 16] = std::array::from_fn(|block| table[15 - block]);
    let inverse = |table: [u8; 16]| table.map(|block| 15 - block);
    let phases = match (table[0], table[15]) {
        (0, _) => [table; 2],
        (15, 0) => [inverse(table), from_inverse],
        (15, 15) => [inverse(from_inverse); 2],
        _ => return Err("it would fill empty space with a pattern: an empty block must stay empty, or else become full".into()),
    };
    let name = format!("M{}", table.map(|block| block.to_string()).join(","));
    let flashes = (table[0], table[15]) == (15, 0);
    Ok(Some(Rule::new(name, RuleFamily::Margolus { phases, flashes })))
}

//! Rules that spell out their table: `MAP` and base64, and Wolfram's numbers.

use super::transitions::{CENTRE, Neighbours, Transitions};
use super::{Parsed, Rule, parse_last_state};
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
    Rule::near(name, transitions, last_state, None).map(Some)
}

/// Live cells stay, and each row is worked out from the one above it.
pub(super) fn parse_wolfram(text: &str) -> Parsed {
    let Some(digits) = text::after(text, "W")
        .filter(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
    else {
        return Ok(None);
    };
    let number = digits
        .parse::<u8>()
        .ok()
        .filter(|number| number % 2 == 0)
        .ok_or("W takes an even number from 0 to 254")?;
    let transitions =
        Transitions::from_fn(|square| square & CENTRE != 0 || number >> (square >> 6) & 1 == 1);
    Rule::near(format!("W{number}"), transitions, 1, None).map(Some)
}

//! The cells that a rule of long range counts, and how much each of them counts.

use crate::base::Lattice;
use crate::base::error::quoted;

/// The longest range at which each cell may have a weight of its own, and so a cost of its own.
const LONGEST_WEIGHTED_RANGE: i32 = 50;

#[derive(Clone, Debug)]
pub(in crate::automata::life) struct Neighbourhood {
    /// How many columns and rows the neighbourhood extends to each side.
    pub(in crate::automata::life) reach: i32,
    /// The weight of each cell, in reading order. A triangle that points up has them upside down.
    weights: Vec<i16>,
    /// What each state adds to a count. With `None`, state 1 adds 1 and the others 0.
    pub(super) state_weights: Option<Vec<i32>>,
    pub(in crate::automata::life) lattice: Lattice,
}

impl Neighbourhood {
    pub(super) fn from_fn(reach: i32, lattice: Lattice, weight: impl Fn(i32, i32) -> i16) -> Self {
        let row = |y| (-reach..=reach).map(move |x| (x, y));
        let weights = (-reach..=reach).flat_map(row).map(|(x, y)| weight(x, y)).collect();
        Self { reach, weights, state_weights: None, lattice }
    }

    /// Reads what follows the `N`, in upper case.
    pub(super) fn parse(text: &str, range: i32) -> Result<Self, String> {
        let (letter, digits) = text.split_at_checked(1).unwrap_or((text, ""));
        if matches!(letter, "G" | "W" | "@") && range > LONGEST_WEIGHTED_RANGE {
            return Err(format!(
                "with N{letter}, the range must be from 1 to {LONGEST_WEIGHTED_RANGE}"
            ));
        }
        let of_cells = |reach, lattice, is_in: &dyn Fn(i32, i32) -> bool| {
            Self::from_fn(reach, lattice, |x, y| i16::from((x, y) != (0, 0) && is_in(x, y)))
        };
        let on_squares = |is_in: &dyn Fn(i32, i32) -> bool| {
            of_cells(range, Lattice::Square, &|x, y| is_in(x.abs(), y.abs()))
        };
        let on_hexagons =
            |is_in: &dyn Fn(i32, i32) -> bool| of_cells(range, Lattice::Hexagonal, is_in);
        Ok(match text {
            "M" => on_squares(&|_, _| true),
            "N" => on_squares(&|x, y| x + y <= range),
            "C" => on_squares(&|x, y| x * x + y * y <= range * range + range),
            "2" => on_squares(&|x, y| x * x + y * y <= range * range),
            "B" => on_squares(&|x, y| (x + y) % 2 == 1),
            "D" => on_squares(&|x, y| (x + y) % 2 == 0),
            "+" => on_squares(&|x, y| x == 0 || y == 0),
            "X" => on_squares(&|x, y| x == y),
            "*" => on_squares(&|x, y| x == 0 || y == 0 || x == y),
            "#" => on_squares(&|x, y| x == 1 || y == 1),
            "H" => on_hexagons(&|x, y| (x - y).abs() <= range),
            "A" => on_hexagons(&|x, y| x == 0 || y == 0 || x == y),
            "3" => on_hexagons(&|x, y| x.max(y) == 0 && x * y == 0 || x == y && x > 0),
            "L" if range > 250 => return Err("with NL, the range must be from 1 to 250".into()),
            "L" => of_cells(2 * range, Lattice::Triangular, &|x, y| {
                y.abs() <= range && x.abs() + y.abs() <= 2 * range + i32::from(y < 0)
            }),
            "G" => Self::from_fn(range, Lattice::Square, |x, y| {
                ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i16
            }),
            _ if letter == "@" => Self::custom(digits, range)?,
            _ if letter == "W" => Self::weighted(digits, range)?,
            _ => {
                return Err(format!(
                    "{} is no neighbourhood: after N comes one of M N C 2 B D + X * # H A 3 L G W @",
                    quoted(&format!("N{text}"))
                ));
            }
        })
    }

    /// Reads the digits after `N@`, which have a bit for each cell but the middle one.
    fn custom(text: &str, reach: i32) -> Result<Self, String> {
        let ((text, lattice), wanted) = (split_lattice(text), (reach * (reach + 1)) as usize);
        let digits = hexadecimal(text).filter(|it| it.len() == wanted);
        let digits =
            digits.ok_or(format!("at this range, N@ takes {wanted} hexadecimal digits"))?;
        let bits = |digit: i16| [3, 2, 1, 0].map(|bit| digit >> bit & 1);
        let mut weights: Vec<_> = digits.into_iter().flat_map(bits).collect();
        weights.insert(2 * wanted, 0);
        Ok(Self { reach, weights, state_weights: None, lattice })
    }

    /// Reads one or two digits a cell, whose top bit is the sign, and perhaps one for each state.
    fn weighted(text: &str, reach: i32) -> Result<Self, String> {
        let ((text, lattice), cells) = (split_lattice(text), (2 * reach as usize + 1).pow(2));
        let (of_cells, of_states) =
            text.split_once(',').map_or((text, None), |it| (it.0, Some(it.1)));
        let digits = hexadecimal(of_cells).filter(|it| [cells, 2 * cells].contains(&it.len()));
        let digits = digits.ok_or(format!(
            "at this range, NW takes {cells} or {} hexadecimal digits",
            2 * cells
        ))?;
        let weights = digits.chunks(digits.len() / cells).map(|digits| {
            let size = digits[1..].iter().fold(digits[0] % 8, |size, digit| 16 * size + digit);
            if digits[0] < 8 { size } else { -size }
        });
        let state_weights = of_states
            .map(|it| hexadecimal(it).ok_or("the weights of the states are hexadecimal digits"))
            .transpose()?
            .map(|digits| digits.into_iter().map(i32::from).collect());
        Ok(Self { reach, weights: weights.collect(), state_weights, lattice })
    }

    /// The weight of the cell at this offset, which is 0 beyond the reach.
    pub(in crate::automata::life) fn weight(&self, x: i32, y: i32) -> i32 {
        let (reach, is_within) = (self.reach, x.abs().max(y.abs()) <= self.reach);
        if is_within {
            self.weights[((y + reach) * (2 * reach + 1) + x + reach) as usize].into()
        } else {
            0
        }
    }

    pub(in crate::automata::life) fn state_weight(&self, state: usize) -> i32 {
        match &self.state_weights {
            Some(weights) => weights.get(state).copied().unwrap_or(0),
            None => (state == 1).into(),
        }
    }

    /// The count where every cell is in this state.
    pub(in crate::automata::life) fn count_among(&self, state: usize) -> i32 {
        self.weights.iter().map(|&it| i32::from(it)).sum::<i32>() * self.state_weight(state)
    }

    pub(super) fn highest_count(&self) -> u32 {
        let heaviest = (0..256).map(|state| self.state_weight(state)).fold(1, i32::max);
        self.weights.iter().map(|&it| it.max(0) as u32).sum::<u32>() * heaviest as u32
    }
}

fn split_lattice(text: &str) -> (&str, Lattice) {
    let with = |(suffix, lattice)| Some((text.strip_suffix(suffix)?, lattice));
    let found = [('H', Lattice::Hexagonal), ('L', Lattice::Triangular)].into_iter().find_map(with);
    found.unwrap_or((text, Lattice::Square))
}

fn hexadecimal(text: &str) -> Option<Vec<i16>> {
    text.chars().map(|it| it.to_digit(16).map(|digit| digit as i16)).collect()
}

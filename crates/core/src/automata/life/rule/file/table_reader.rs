//! Reads a `@TABLE`. Bound variables, turns and mirror images are spelled out on the way.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::table::{SetId, Table, Transition};
use super::{number_in, parse_states};
use crate::automata::life::rule::lookup::{Offset, offsets};
use crate::base::State;
use crate::base::error::quoted;
use crate::formats::Fault;
use crate::formats::text::{self, Line};

/// The limit on a table's transitions, with its variables and symmetries spelled out.
const MOST_TRANSITIONS: usize = 1 << 18;

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    title_line: usize,
) -> Result<(Table, Vec<Offset>), Fault> {
    let mut reader = Reader::default();
    // As in Golly, a heading that is given twice holds for the whole table as it was given last.
    for line in lines.clone() {
        if let Some((key, value)) = heading(line.text) {
            reader.take_heading(&key, value).map_err(Fault::at(line.number))?;
        }
    }
    let statements = lines.filter(|line| heading(line.text).is_none());
    let first = statements.clone().next().map_or(title_line, |line| line.number);
    reader.check_heading().map_err(Fault::at(first))?;
    reader.check_width(statements.clone().filter(|line| declaration(line.text).is_none()))?;
    for line in statements {
        match declaration(line.text) {
            Some((name, members)) => reader.take_variable(name.trim(), members),
            None => reader.take_transition(line.text),
        }
        .map_err(Fault::at(line.number))?;
    }
    let Reader { states, inputs, sets, transitions, symmetry, .. } = reader;
    let as_flags = |members: &Vec<State>| {
        let mut flags = [false; 256];
        members.iter().for_each(|&state| flags[usize::from(state)] = true);
        flags
    };
    let (sets, permutes) =
        (sets.iter().map(as_flags).collect(), matches!(symmetry, Some(Symmetry::Permute)));
    Ok((Table::new((states, inputs.len()), sets, transitions, permutes), inputs))
}

#[derive(Default)]
struct Reader<'a> {
    states: usize,
    /// The neighbours clockwise, and then the cell.
    inputs: Vec<Offset>,
    symmetry: Option<Symmetry>,
    /// Each variable's set, and its states in the order in which they are declared.
    variables: FxHashMap<&'a str, (SetId, Vec<State>)>,
    sets: IndexSet<Vec<State>>,
    transitions: Vec<Transition>,
}

#[derive(Clone, Copy)]
enum Symmetry {
    /// The number of evenly spaced turns, and whether their mirror images count too.
    Turns(usize, bool),
    Permute,
}

/// The key, in small letters, and the value of a line such as `n_states:4`.
fn heading(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once([':', '='])?;
    let is_a_word = key.trim().chars().all(|it| it.is_ascii_alphabetic() || it == '_');
    (is_a_word && declaration(line).is_none())
        .then(|| (key.trim().to_ascii_lowercase(), value.trim()))
}

/// The name and the members in a line such as `var a={0,1}`.
fn declaration(line: &str) -> Option<(&str, &str)> {
    let rest = text::after(line, "var")?;
    rest.split_once(['=', '{']).filter(|_| rest.starts_with([' ', '\t']) || rest.contains('='))
}

impl<'a> Reader<'a> {
    /// Golly ignores a transition's extra fields. But if all the transitions are as wide as those
    /// of a larger neighbourhood, the heading is wrong.
    fn check_width(&self, mut transitions: impl Iterator<Item = Line<'a>>) -> Result<(), Fault> {
        let width = |line: Line<'_>| match line.text.contains(',') {
            true => line.text.split(',').count(),
            false => line.text.bytes().take_while(u8::is_ascii_digit).count(),
        };
        let Some(first) = transitions.next() else { return Ok(()) };
        let is_of_a_larger =
            [6, 8, 10].contains(&width(first)) && width(first) > self.inputs.len() + 1;
        if is_of_a_larger && transitions.all(|line| width(line) == width(first)) {
            return Err(Fault::new(first.number, self.wrong_width()));
        }
        Ok(())
    }

    fn wrong_width(&self) -> String {
        format!("a transition in this neighborhood has {} fields", self.inputs.len() + 1)
    }

    fn take_heading(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (key, value.to_ascii_lowercase().as_str()) {
            ("n_states" | "num_states", _) => self.states = parse_states(value)?,
            ("neighborhood" | "neighbourhood", name) => {
                self.inputs = offsets(match name {
                    "moore" => "N NE E SE S SW W NW C",
                    "vonneumann" => "N E S W C",
                    "hexagonal" => "N E SE S W NW C",
                    "onedimensional" => "W E C",
                    _ => {
                        return Err(format!(
                            "the neighborhood {} is not supported: use Moore, vonNeumann, hexagonal or oneDimensional",
                            quoted(value)
                        ));
                    }
                });
            }
            ("symmetries", "none") => self.symmetry = Some(Symmetry::Turns(1, false)),
            ("symmetries", "reflect" | "reflect_horizontal") => {
                self.symmetry = Some(Symmetry::Turns(1, true))
            }
            ("symmetries", "permute") => self.symmetry = Some(Symmetry::Permute),
            ("symmetries", name) => {
                let turns = name
                    .strip_prefix("rotate")
                    .and_then(|rest| rest.trim_end_matches("reflect").parse().ok())
                    .filter(|&turns| turns > 0);
                let turns =
                    turns.ok_or_else(|| format!("there are no symmetries {}", quoted(value)))?;
                self.symmetry = Some(Symmetry::Turns(turns, name.ends_with("reflect")));
            }
            _ => {
                return Err(format!(
                    "expected n_states, neighborhood or symmetries, not {}",
                    quoted(key)
                ));
            }
        }
        Ok(())
    }

    fn check_heading(&self) -> Result<(), String> {
        match self.symmetry.filter(|_| self.states > 0 && !self.inputs.is_empty()) {
            None => Err("a table starts with n_states, neighborhood and symmetries".into()),
            Some(Symmetry::Turns(turns, _)) if !(self.inputs.len() - 1).is_multiple_of(turns) => {
                Err(format!("rotate{turns} does not suit this neighborhood"))
            }
            Some(_) => Ok(()),
        }
    }

    fn set_of(&mut self, field: &str) -> Result<SetId, String> {
        if let Some(&(set, _)) = self.variables.get(field) {
            return Ok(set);
        }
        let state =
            number_in(field).parse().ok().filter(|&it: &State| usize::from(it) < self.states);
        let state = state.ok_or_else(|| {
            format!("{} is neither a variable nor a state below {}", quoted(field), self.states)
        })?;
        Ok(self.sets.insert_full(vec![state]).0)
    }

    fn take_variable(&mut self, name: &'a str, members: &str) -> Result<(), String> {
        let mut states = IndexSet::<State>::new();
        for member in fields(members) {
            let set = self.set_of(member)?;
            states.extend(self.variables.get(member).map_or(&self.sets[set], |it| &it.1));
        }
        let declared = states.iter().copied().collect();
        states.sort_unstable();
        self.variables
            .insert(name, (self.sets.insert_full(states.into_iter().collect()).0, declared));
        Ok(())
    }

    fn take_transition(&mut self, line: &str) -> Result<(), String> {
        let wanted = self.inputs.len() + 1;
        let mut fields: Vec<_> = fields(line).take(wanted).collect();
        let is_run_together = line.bytes().take_while(u8::is_ascii_digit).count() >= wanted;
        if is_run_together || fields.len() == 1 {
            fields = line.split_inclusive(|_| true).take(wanted).collect();
        }
        if fields.len() != wanted {
            return Err(self.wrong_width());
        }
        // The cell comes first in the file, and last among our inputs.
        fields[..wanted - 1].rotate_left(1);
        let mut sets: Vec<_> =
            fields.iter().map(|field| self.set_of(field)).collect::<Result<_, _>>()?;
        if self.sets[sets[wanted - 1]].len() != 1
            && !fields[..wanted - 1].contains(&fields[wanted - 1])
        {
            return Err(format!(
                "the new state {} must also be among the inputs",
                quoted(fields[wanted - 1])
            ));
        }
        // A set with no members matches nothing.
        if sets.iter().any(|&set| self.sets[set].is_empty()) {
            return Ok(());
        }
        self.bind(&fields, &mut sets)
    }

    /// A name that is used twice has the same value in both places, so each value gets a copy of
    /// the transition. Two copies can match the same cells, so they come in Golly's order: the
    /// first name in the alphabet changes fastest.
    fn bind(&mut self, fields: &[&str], sets: &mut [SetId]) -> Result<(), String> {
        let is_open = |&nth: &usize| {
            self.sets[sets[nth]].len() > 1 && fields[nth + 1..].contains(&fields[nth])
        };
        let Some(first) = (0..fields.len()).filter(is_open).max_by_key(|&nth| fields[nth]) else {
            let (inputs, result) = sets.split_at(sets.len() - 1);
            return self.add_images(inputs, self.sets[result[0]][0]);
        };
        for state in self.variables[fields[first]].1.clone() {
            let single = self.sets.insert_full(vec![state]).0;
            let mut bound: Vec<_> = sets
                .iter()
                .zip(fields)
                .map(|(&set, field)| if *field == fields[first] { single } else { set })
                .collect();
            self.bind(fields, &mut bound)?;
        }
        Ok(())
    }

    fn add_images(&mut self, inputs: &[SetId], result: State) -> Result<(), String> {
        let (ring, cell) = inputs.split_at(inputs.len() - 1);
        let mut images = IndexSet::from([ring.to_vec()]);
        if let Some(Symmetry::Turns(turns, is_mirrored)) = self.symmetry {
            // The mirror runs through the first neighbour, except on a line, which has no north.
            let mirror = |nth: usize| {
                ring[if ring.len() == 2 { 1 - nth } else { (ring.len() - nth) % ring.len() }]
            };
            let mirrored = is_mirrored.then(|| (0..ring.len()).map(mirror).collect());
            for mut image in [ring.to_vec()].into_iter().chain(mirrored) {
                for _ in 0..turns {
                    images.insert(image.clone());
                    image.rotate_right(ring.len() / turns);
                }
            }
        }
        self.transitions.extend(images.into_iter().map(|image| ([&image, cell].concat(), result)));
        if self.transitions.len() > MOST_TRANSITIONS {
            return Err(format!(
                "with its variables and symmetries spelled out, the table passes the limit of {MOST_TRANSITIONS} transitions"
            ));
        }
        Ok(())
    }
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', ' ', '\t', '{', '}']).filter(|field| !field.is_empty())
}

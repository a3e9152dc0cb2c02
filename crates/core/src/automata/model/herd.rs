//! Checks a table of creatures against a model, and puts the creatures on its grid.

use rustc_hash::FxHashSet;

use super::crowd::{MOST_SHARING, Who};
use super::grid::Grid;
use super::interpreter::Scope;
use super::program::{Creature, Gait, Kinds, Program};
use super::space::Pose;
use crate::base::error::{counted, quoted};
use crate::base::random::Random;
use crate::base::{Error, Lattice, Name, Size};
use crate::interface::{Creatures, Raster};

fn kind_called(program: &Program, name: &str) -> Option<Creature> {
    program.kinds().iter().find(|&kind| program.creature(kind).name == name)
}

fn number_called(program: &Program, name: &str) -> Option<usize> {
    program.carried.iter().position(|it| it == name)
}

fn lattice_of(program: &Program) -> Lattice {
    if program.neighbours.are_hexagons() { Lattice::Hexagonal } else { Lattice::Square }
}

/// The table with its names as the model spells them, and notes on the values that it lacks.
pub(super) fn checked(
    program: &Program,
    size: Size,
    given: &Creatures,
) -> Result<(Creatures, Vec<String>), Error> {
    let mut all = given.clone();
    let names = all.kinds.iter_mut().chain(all.numbers.iter_mut().map(|it| &mut it.0));
    names.for_each(|name| *name = Name::from(name.to_lowercase()));
    let mut owners = Vec::new();
    for (name, _) in &all.numbers {
        let number = number_called(program, name).ok_or_else(|| {
            let known = ["kind", "x", "y", "id", "heading", "generation"].into_iter();
            let known = Vec::from_iter(known.chain(program.carried.iter().map(String::as_str)));
            let cause = format!("the column {} is none of: {}", quoted(name), known.join(", "));
            all.fault(None, cause)
        })?;
        owners.push(program.owners(number));
    }
    let mut check = Check {
        program,
        size,
        all: &all,
        gaps: vec![0; owners.len()],
        owners,
        taken: FxHashSet::default(),
        ids: FxHashSet::default(),
        sharers: 0,
    };
    for nth in 0..all.kinds.len() {
        check.creature(nth).map_err(|cause| all.fault(Some(nth), cause))?;
    }
    let gaps = check.gaps.into_iter().zip(&all.numbers).filter(|it| it.0 > 0);
    let notes = gaps.map(|(count, (name, _))| {
        format!(
            "{} had no {name}, and got the value that the model starts it with",
            counted(count, "creature")
        )
    });
    let notes = notes.collect();
    Ok((Creatures { lines: Vec::new(), generation: None, ..all }, notes))
}

struct Check<'a> {
    program: &'a Program,
    size: Size,
    all: &'a Creatures,
    /// For each column of numbers, the kinds that carry it, and how many of those have no value.
    owners: Vec<Kinds>,
    gaps: Vec<u64>,
    /// The cells that have an occupant.
    taken: FxHashSet<(i64, i64)>,
    ids: FxHashSet<u64>,
    sharers: usize,
}

impl Check<'_> {
    fn creature(&mut self, nth: usize) -> Result<(), String> {
        let Self { program, size, all, .. } = *self;
        let (name, x, y) = (&all.kinds[nth], all.x[nth], all.y[nth]);
        let kind = kind_called(program, name).ok_or_else(|| {
            let known = Vec::from_iter(program.creatures.iter().map(|it| it.name.as_str()));
            format!("the kind {} is none of: {}", quoted(name), known.join(", "))
        })?;
        if x.is_nan() || y.is_nan() {
            return Err("this creature lacks its x or its y".into());
        }
        let (cell, shift) = all.place(nth, size, lattice_of(program)).ok_or_else(|| {
            format!("({x}, {y}) is not on the board of {size}, whose top left cell is (0, 0)")
        })?;
        let gait = program.creature(kind).gait;
        self.sharers += usize::from(gait != Gait::OneToACell);
        if gait != Gait::MovesFreely && shift != [0.0; 2] {
            return Err(format!(
                "({x}, {y}) is between the cells, and {name} does not move freely"
            ));
        } else if gait == Gait::OneToACell && !self.taken.insert((cell.x, cell.y)) {
            return Err(format!("({x}, {y}) is taken, and {name} does not share cells"));
        } else if self.sharers > MOST_SHARING {
            return Err("this is one too many: the limit is 4 million that share cells".into());
        } else if all.headings.as_ref().is_some_and(|it| it[nth].is_infinite()) {
            return Err("the heading is infinite".into());
        }
        match all.ids.as_ref().map(|it| it[nth]) {
            Some(id) if id >= u32::MAX.into() => {
                return Err(format!("the id {id} is not below 2^32 - 1"));
            }
            Some(id) if !self.ids.insert(id) => return Err(format!("the id {id} is taken")),
            _ => {}
        }
        for (((number, values), owners), gaps) in
            all.numbers.iter().zip(&self.owners).zip(&mut self.gaps)
        {
            let value = values[nth];
            *gaps += u64::from(owners.has(kind) && value.is_nan());
            if value.abs() > Raster::LARGEST_VALUE {
                return Err(format!("{number} is beyond ±1e30, the limit"));
            } else if !owners.has(kind) && value.abs() > 0.0 {
                return Err(format!("{name} has no {number}: leave that field empty"));
            }
        }
        Ok(())
    }
}

/// The rows and the columns that the program has a place for.
pub(super) fn known_to(program: &Program, all: &Creatures) -> Creatures {
    fn kept<T: Clone>(column: &[T], rows: &[usize]) -> Vec<T> {
        rows.iter().map(|&nth| column[nth].clone()).collect()
    }
    let is_known = |nth: &usize| kind_called(program, &all.kinds[*nth]).is_some();
    let rows = &Vec::from_iter((0..all.kinds.len()).filter(is_known));
    let numbers = all.numbers.iter().filter(|it| number_called(program, &it.0).is_some());
    Creatures {
        kinds: kept(&all.kinds, rows),
        x: kept(&all.x, rows),
        y: kept(&all.y, rows),
        headings: all.headings.as_ref().map(|it| kept(it, rows)),
        ids: all.ids.as_ref().map(|it| kept(it, rows)),
        numbers: numbers.map(|(name, values)| (name.clone(), kept(values, rows))).collect(),
        ..Creatures::default()
    }
}

/// The start of the longest stretch of ids that are unused. Ids go round after 2^32.
fn first_free_id(ids: &[u64], next: u32) -> u32 {
    let mut used = Vec::from_iter(ids.iter().map(|&id| id as u32).chain([next.wrapping_sub(1)]));
    used.sort_unstable();
    used.dedup();
    let gaps = used.iter().zip(used.iter().cycle().skip(1));
    let widest = gaps.max_by_key(|(from, to)| to.wrapping_sub(**from));
    widest.map_or(next, |(from, _)| from.wrapping_add(1))
}

/// The creatures of a table that are on a grid.
#[derive(Default)]
pub(super) struct Herd {
    /// The kinds that the table stands for.
    pub(super) kinds: Kinds,
    /// Each value that the table gives: the creature, the index of its number, and the value.
    values: Vec<(Who, usize, f32)>,
}

impl Herd {
    /// Puts the creatures in place of those of their kinds. One with no heading faces any way.
    pub(super) fn place(
        scope: Scope<'_>,
        grid: &mut Grid,
        all: &Creatures,
        random: &mut Random,
    ) -> Self {
        let program = scope.program;
        let kinds = match all.ids.is_some() || all.kinds.is_empty() {
            true => program.kinds(),
            false => all.kinds.iter().filter_map(|it| kind_called(program, it)).collect(),
        };
        grid.crowd.roster(kinds).into_iter().for_each(|who| grid.crowd.remove(who));
        grid.crowd.settle();
        let columns =
            all.numbers.iter().filter_map(|it| Some((number_called(program, &it.0)?, &it.1)));
        let (columns, mut herd) = (Vec::from_iter(columns), Self { kinds, values: Vec::new() });
        let mut next_id = grid.crowd.next_id;
        // Each that is placed goes in front of those before it in its cell.
        for nth in (0..all.kinds.len()).rev() {
            let place = all.place(nth, grid.size, lattice_of(program));
            let place = place.and_then(|(at, shift)| Some((grid.cell_at(at)?, shift)));
            let Some((kind, (cell, shift))) = kind_called(program, &all.kinds[nth]).zip(place)
            else {
                continue;
            };
            let heading = all.headings.as_ref().map(|it| it[nth]).filter(|it| !it.is_nan());
            let pose = Pose::new(
                shift,
                heading.unwrap_or_else(|| random.below(360 << 14) as f32 / (1 << 14) as f32),
            );
            let id = all.ids.as_ref().map_or(next_id.wrapping_add(nth as u32), |it| it[nth] as u32);
            grid.crowd.next_id = id;
            let facing = grid.neighbours.facing_of(pose.heading, true);
            let Some(who) = scope.create(grid, cell, kind, facing, pose) else { continue };
            let given = columns.iter().filter(|it| !it.1[nth].is_nan());
            herd.values.extend(given.map(|&(number, values)| (who, number, values[nth])));
        }
        next_id = match &all.ids {
            Some(ids) => first_free_id(ids, next_id),
            None => next_id.wrapping_add(all.kinds.len() as u32),
        };
        grid.crowd.next_id = next_id;
        herd.give_values(grid);
        herd
    }

    /// Gives the creatures the table's values, also after a start line has given them others.
    pub(super) fn give_values(&self, grid: &mut Grid) {
        self.values.iter().for_each(|&(who, nth, value)| grid.crowd.set_number(who, nth, value));
    }
}

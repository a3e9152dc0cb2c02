//! Sand, as a program that uses the library sees it.

mod brushes;
mod heat;
mod language;
mod life;
mod own_materials;
mod painting;
mod photos;
mod physics;
mod playthings;
mod reactions;
mod scenes;

use std::ops::Range;

use crate::common::{Automaton, cells};
use casimulator::{Edit, Error, Pattern, Picture, Point, Setup, Size, State, Texel};

const EMPTY: State = 0;
const SAND: State = 1;
const WATER: State = 2;
const STONE: State = 3;
const WOOD: State = 4;
const PLANT: State = 5;
const OIL: State = 6;
const FIRE: State = 7;
const SMOKE: State = 8;
const STEAM: State = 9;
const LAVA: State = 10;
const ICE: State = 11;
const SPOUT: State = 12;
const GLASS: State = 15;
const GUNPOWDER: State = 16;
const GAS: State = 17;
const FIREWORK: State = 18;
const ACID: State = 19;
const SALT: State = 20;
const SNOW: State = 21;
const SEED: State = 22;
const ASH: State = 23;
const METAL: State = 24;
const SPARK: State = 25;
const ANT: State = 26;
const SPIDER: State = 27;
const SOIL: State = 28;
const BRINE: State = 29;
const ROCK: State = 30;
const ROCKET: State = 31;

#[track_caller]
fn landscape(width: u32, height: u32, seed: u64) -> Automaton {
    let opened = Setup::new().rule("sand").size(Size::new(width, height)).seed(seed).random();
    opened.unwrap_or_else(|error| panic!("{error}")).automaton
}

fn empty(width: u32, height: u32, seed: u64) -> Automaton {
    let mut sand = landscape(width, height, seed);
    sand.edit(Edit::Clear).expect("an empty board");
    sand
}

/// An empty board with the materials of this text.
fn under(text: &str, width: u32, height: u32) -> Result<Automaton, Error> {
    let pattern = Pattern::read("my.materials", text.as_bytes())?;
    let mut sand = Setup::new().size(Size::new(width, height)).seed(1).open(&pattern)?.automaton;
    sand.edit(Edit::Clear)?;
    Ok(sand)
}

#[track_caller]
fn state_of(sand: &Automaton, name: &str) -> State {
    sand.info().states.iter().position(|it| it.name == name).expect("a material") as State
}

fn points(xs: Range<i64>, ys: Range<i64>) -> Vec<Point> {
    ys.flat_map(|y| xs.clone().map(move |x| Point::new(x, y))).collect()
}

fn fill(sand: &mut Automaton, xs: Range<i64>, ys: Range<i64>, state: State) {
    sand.edit(Edit::Paint(&points(xs, ys), state)).expect("a material");
}

fn count(sand: &Automaton, state: State) -> u128 {
    sand.census().count(state)
}

fn count_in(sand: &Automaton, xs: Range<i64>, ys: Range<i64>, state: State) -> usize {
    points(xs, ys).into_iter().filter(|&at| sand.cell(at) == state).count()
}

/// The columns and rows of a material's grains, in reading order.
fn places(sand: &Automaton, state: State) -> Vec<(i64, i64)> {
    cells(sand).into_iter().filter(|&(_, other)| other == state).map(|((y, x), _)| (x, y)).collect()
}

/// The first row of a column that holds the material.
fn surface(sand: &Automaton, x: i64, state: State) -> i64 {
    let mut rows = 0..sand.area().bottom();
    rows.find(|&y| sand.cell(Point::new(x, y)) == state).expect("a grain in the column")
}

/// The board as it is seen, which shows shades, speeds and ages too.
fn texels(sand: &Automaton) -> Vec<Texel> {
    let mut picture = Picture::new(sand.info(), sand.area(), 0);
    sand.draw(&mut picture);
    picture.texels().to_vec()
}

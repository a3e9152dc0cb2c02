//! Catalysts by trial: each still life of the library, in each turn, at each place that a reaction reaches.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::rule::{TwoStateRule, false_find};
use crate::base::{Error, Point, Progress, Rect, slices};
use crate::experiments::circuits::library::{self, EATERS, STILL_LIFES};
use crate::experiments::own_pool;
use crate::experiments::transitions::{Transitions, around, holds, moved, shift_onto, sorted};
use crate::interface::Pattern;

/// A catalyst has so many generations to come back after it is first touched.
const RECOVERY: usize = 40;
/// It has come back once it has stood whole and alone for so many generations in a row.
const REST: usize = 16;
/// What is left is counted so many generations after the last in which a catalyst can be touched.
const AFTERMATH: usize = 100;
const MOST_CELLS: usize = 1500;
const MOST_FINDS: usize = 400;

struct Catalyst {
    name: String,
    cells: Vec<Point>,
    /// The empty cells that touch it.
    rim: Vec<Point>,
}

/// A placement that works.
struct Success {
    /// The reaction at the first touch, counted from the catalyst. Placements that share it are the same.
    touch: Vec<Point>,
    touched_at: usize,
    back_at: usize,
    /// Whether the catalyst is still whole at the end, and how many other cells there are then.
    lasts: bool,
    left: usize,
}

struct Reaction<'a> {
    rule: &'a Transitions,
    /// Each generation without a catalyst.
    alone: Vec<Vec<Point>>,
    /// The last generation at which a catalyst may first be touched.
    latest: usize,
}

pub(super) async fn find(
    rule: &TwoStateRule,
    cells: &[Point],
    generations: u32,
    progress: &Progress,
) -> Result<Vec<Pattern>, Error> {
    let reaction = Reaction::new(rule.transitions_at(0), cells, generations as usize)?;
    let (catalysts, pool) = (catalysts_under(rule), own_pool());
    let mut finds = IndexMap::new();
    for (nth, catalyst) in catalysts.iter().enumerate() {
        let attempt =
            |&(by, from): &(Point, usize)| Some((by, reaction.attempt(catalyst, by, from)?));
        for batch in reaction.places_for(catalyst).chunks(if pool.is_some() { 256 } else { 4 }) {
            let successes: Vec<_> = match &pool {
                Some(pool) => pool.install(|| batch.par_iter().filter_map(attempt).collect()),
                None => batch.iter().filter_map(attempt).collect(),
            };
            for (by, mut success) in successes {
                finds
                    .entry((nth, std::mem::take(&mut success.touch)))
                    .or_insert((catalyst, by, success));
            }
            if progress.reach(nth as u64, catalysts.len() as u64).is_err() {
                return Ok(Vec::new());
            }
            slices::pause().await;
        }
    }
    let mut finds = Vec::from_iter(finds.into_values());
    finds.sort_by_key(|(catalyst, _, it)| {
        (!it.lasts, it.left, catalyst.cells.len(), it.back_at - it.touched_at)
    });
    let mut patterns = Vec::new();
    for (catalyst, by, success) in finds.into_iter().take(MOST_FINDS) {
        patterns.push(checked(rule, cells, catalyst, by, &success)?);
        slices::pause().await;
    }
    Ok(patterns)
}

/// The library's patterns that are still lifes under this rule, in each of their different turns.
fn catalysts_under(rule: &TwoStateRule) -> Vec<Catalyst> {
    let mut catalysts = Vec::<Catalyst>::new();
    for (pattern, cells) in [STILL_LIFES, EATERS].concat().into_iter().filter_map(library::read) {
        for way in crate::base::Orientation::ALL {
            let cells = sorted(cells.iter().map(|&at| way.about_the_origin(at)));
            let is_new = catalysts.iter().all(|it| shift_onto(&it.cells, &cells).is_none());
            if is_new && rule.transitions_at(0).step(&cells) == cells {
                let rim = around(&cells, 1).into_iter().filter(|&at| !holds(&cells, at)).collect();
                catalysts.push(Catalyst { name: pattern.notes.name.clone(), cells, rim });
            }
        }
    }
    catalysts
}

impl Catalyst {
    fn is_whole_in(&self, cells: &[Point], by: Point) -> bool {
        let is_alive = |at: &Point| holds(cells, at.plus(by));
        self.cells.iter().all(is_alive) && !self.rim.iter().any(is_alive)
    }
}

impl<'a> Reaction<'a> {
    fn new(rule: &'a Transitions, cells: &[Point], latest: usize) -> Result<Self, Error> {
        if !Rect::PLANE.encloses(Rect::around(cells.iter().copied()).grown(1000)) {
            return Err(crate::base::limits::off_the_plane());
        }
        let next = |cells: &Vec<Point>| (cells.len() <= MOST_CELLS).then(|| rule.step(cells));
        let wanted = latest + RECOVERY + REST + 1;
        let alone = Vec::from_iter(std::iter::successors(Some(cells.to_vec()), next).take(wanted));
        if alone.len() < wanted {
            return Err(Error::Limit(format!(
                "the reaction passes the limit of {MOST_CELLS} cells at generation {}, and has to be followed for {}",
                alone.len() - 1,
                wanted - 1
            )));
        }
        Ok(Self { rule, alone, latest })
    }

    /// Each place that the reaction comes near, and the generation at which it first does.
    fn places_for(&self, catalyst: &Catalyst) -> Vec<(Point, usize)> {
        let (reach, mut reached) = (around(&catalyst.cells, 2), FxHashSet::default());
        let touching = [&catalyst.cells[..], &catalyst.rim].concat();
        let mut seen = FxHashSet::from_iter(
            self.alone[0].iter().flat_map(|at| touching.iter().map(|&it| at.minus(it))),
        );
        let mut places = Vec::new();
        for (generation, cells) in self.alone[..self.latest].iter().enumerate() {
            let new_cells = cells.iter().filter(|&&at| reached.insert(at));
            let near = new_cells.flat_map(|at| reach.iter().map(|&it| at.minus(it)));
            places.extend(near.filter(|&by| seen.insert(by)).map(|by| (by, generation)));
        }
        places
    }

    fn attempt(&self, catalyst: &Catalyst, by: Point, from: usize) -> Option<Success> {
        let own = moved(&catalyst.cells, by);
        let side_by_side = |generation: usize| sorted([&self.alone[generation][..], &own].concat());
        let touched_at = (from..self.latest)
            .find(|&it| self.rule.step(&side_by_side(it)) != side_by_side(it + 1))?;
        let (mut cells, mut now, mut back_at) =
            (side_by_side(touched_at), touched_at, touched_at + 1);
        while now + 1 < back_at + REST {
            (cells, now) = (self.rule.step(&cells), now + 1);
            if !catalyst.is_whole_in(&cells, by) {
                back_at = now + 1;
            }
            if back_at > touched_at + RECOVERY || cells.len() > 2 * MOST_CELLS {
                return None;
            }
        }
        // A spark that dies a little sooner or later is no part in the reaction.
        if cells == side_by_side(now) {
            return None;
        }
        while now < self.latest + AFTERMATH && cells.len() <= 2 * MOST_CELLS {
            (cells, now) = (self.rule.step(&cells), now + 1);
        }
        let lasts = catalyst.is_whole_in(&cells, by);
        let left = cells.len() - if lasts { own.len() } else { 0 };
        let touch = moved(&self.alone[touched_at], Point::default().minus(by));
        Some(Success { touch, touched_at, back_at, lasts, left })
    }
}

/// The reaction with its catalyst, once a board has shown that the catalyst comes back.
fn checked(
    rule: &TwoStateRule,
    reaction: &[Point],
    catalyst: &Catalyst,
    by: Point,
    success: &Success,
) -> Result<Pattern, Error> {
    let (own, Success { touched_at, back_at, .. }) = (moved(&catalyst.cells, by), success);
    let mut find = rule.pattern(&sorted([reaction, &own].concat()), 0)?;
    if !catalyst.is_whole_in(&rule.run(&find, (back_at + REST - 1) as u32)?, by) {
        return Err(false_find());
    }
    find.apgcode = rule.with_apgcode(rule.pattern(&own, 0)?).apgcode;
    find.notes.add_name(&catalyst.name);
    find.notes.add_comment(&match (success.lasts, success.left) {
        (false, _) => "Lost later.".into(),
        (true, 0) => "Eats it all.".into(),
        (true, left) => format!("{left} cells left."),
    });
    find.notes.add_comment(&format!(
        "The catalyst is touched after generation {touched_at}, and is whole again at {back_at}."
    ));
    Ok(find)
}

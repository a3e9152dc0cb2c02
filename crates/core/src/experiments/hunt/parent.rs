//! A pattern's parent, as a question of satisfiability. The solver is BatSat.

use std::cell::Cell;
use std::convert::Infallible;
use std::rc::Rc;

use batsat::{Callbacks, Lit, Solver, SolverInterface, Theory, TheoryArg, Var, lbool};
use web_time::{Duration, Instant};

use super::rule::false_find;
use super::{Hunt, Partial, Subject, Watcher, live_cells};
use crate::base::{Error, Point, Progress, Rect, Stop, slices};
use crate::experiments::transitions::{Transitions, holds};
use crate::interface::Pattern;

/// Some cells of a 3×3 square, as its bits: which they are, and which of them are alive.
#[derive(Clone, Copy)]
struct Cube {
    cells: usize,
    alive: usize,
}

pub(super) async fn find(
    hunt: &Hunt,
    child: &Subject,
    area: Rect,
    watcher: Watcher<'_>,
    progress: &Progress,
) -> Result<Option<Pattern>, Error> {
    // A flashing background needs an odd generation before an even one.
    let generation = child.generation.checked_sub(1).unwrap_or(hunt.rule.flashes().into());
    let (wanted, halts) = (child.live_cells(), Halt::default());
    let mut solver = Solver::new(Default::default(), halts.clone());
    let cells = Vec::from_iter(area.cells().map(|at| (at, solver.new_var_default())));
    let is = |at: Point, is_alive: bool| {
        let nth = area
            .contains(at)
            .then(|| (at.y - area.top) as u64 * area.width + (at.x - area.left) as u64)?;
        Some(Lit::new(cells[nth as usize].1, is_alive))
    };
    let forbidden =
        [false, true].map(|next| causes_of(!next, hunt.rule.transitions_at(generation)));
    for at in area.grown(1).cells() {
        for cube in &forbidden[usize::from(holds(&wanted, at))] {
            let square = || Transitions::square_around(at).filter(|it| cube.cells & it.1 != 0);
            // Beyond the box all is dead, so a cube that is alive there cannot occur.
            if square().all(|(at, bit)| cube.alive & bit == 0 || area.contains(at)) {
                solver.add_clause_reuse(
                    &mut square().filter_map(|(at, bit)| is(at, cube.alive & bit == 0)).collect(),
                );
            }
        }
        slices::pause().await;
    }
    for fixed in hunt.fixed.iter().filter_map(|&(at, is_alive)| is(at, is_alive)) {
        solver.add_clause_reuse(&mut vec![fixed]);
    }
    for known in hunt
        .known
        .iter()
        .filter(|it| area.encloses(it.cells.bounding_box()))
        .map(|it| live_cells(&it.cells))
    {
        solver.add_clause_reuse(
            &mut area.cells().filter_map(|at| is(at, !holds(&known, at))).collect(),
        );
    }
    let (mut answer, mut shown) = (lbool::UNDEF, None);
    let solve = |stop: Stop<'_>| {
        halts.0.set(false);
        let mut onlooker =
            Onlooker { levels: 0, cells: &cells, stop, halts: &halts, watcher, shown: &mut shown };
        answer = solver.solve_limited_th(&mut onlooker, &[]);
        Ok::<_, Infallible>(answer != lbool::UNDEF)
    };
    let Ok(()) = slices::repeat(progress.stop(), solve).await;
    if answer != lbool::TRUE {
        return Ok(None);
    }
    let parent = partial(&cells, |cell| solver.value_var(cell)).alive;
    let mut find = hunt.rule.pattern(&parent, generation)?;
    if hunt.rule.run(&find, 1)? != wanted {
        return Err(false_find());
    }
    find.notes.add_name("parent");
    find.notes.add_comment(&format!("{} cells.", parent.len()));
    Ok(Some(find))
}

/// The smallest cubes that by themselves give the middle cell this next state.
fn causes_of(next: bool, rule: &Transitions) -> Vec<Cube> {
    // A cube is sure if both ways to fill in one more cell are, so the fuller ones come first.
    let mut is_sure = vec![[false; 512]; 512];
    let cubes = (0..512).rev().flat_map(|cells| {
        (0..512).filter(move |it| it & !cells == 0).map(move |alive| Cube { cells, alive })
    });
    for Cube { cells, alive } in cubes.clone() {
        let open = 1 << cells.trailing_ones();
        is_sure[cells][alive] = match cells {
            511 => rule.0[alive] == next,
            _ => is_sure[cells | open][alive] && is_sure[cells | open][alive | open],
        };
    }
    let is_least = |&Cube { cells, alive }: &Cube| {
        let mut bits = (0..9).map(|nth| 1 << nth).filter(|bit| cells & bit != 0);
        is_sure[cells][alive] && !bits.any(|bit| is_sure[cells & !bit][alive & !bit])
    };
    cubes.filter(is_least).collect()
}

fn partial(cells: &[(Point, Var)], value: impl Fn(Var) -> lbool) -> Partial {
    let with = |wanted| cells.iter().filter(|it| value(it.1) == wanted).map(|it| it.0).collect();
    Partial { alive: with(lbool::TRUE), open: with(lbool::UNDEF) }
}

/// The flag at which the solver returns.
#[derive(Clone, Default)]
struct Halt(Rc<Cell<bool>>);

impl Callbacks for Halt {
    fn stop(&self) -> bool {
        self.0.get()
    }
}

/// A theory that adds nothing. Only a theory may see the solver's cells while it works.
struct Onlooker<'a> {
    levels: usize,
    cells: &'a [(Point, Var)],
    stop: Stop<'a>,
    halts: &'a Halt,
    watcher: Watcher<'a>,
    shown: &'a mut Option<Instant>,
}

impl Theory for Onlooker<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg<'_>) {
        self.halts.0.set(self.stop.is_raised());
        if self.shown.is_none_or(|it| it.elapsed() > Duration::from_millis(50)) {
            (self.watcher)(partial(self.cells, |cell| solver.value(cell)));
            *self.shown = Some(Instant::now());
        }
    }

    fn final_check(&mut self, _: &mut TheoryArg<'_>) {}

    fn create_level(&mut self) {
        self.levels += 1;
    }

    fn pop_levels(&mut self, count: usize) {
        self.levels -= count;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        &[]
    }
}

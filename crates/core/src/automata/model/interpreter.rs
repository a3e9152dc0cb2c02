//! Works an expression out for one cell or creature. This is what an expression means: `rows` and
//! `machine` do the same more quickly, and are tested against it.

use super::crowd::{NOBODY, Who};
use super::dice::Dice;
use super::effort::Effort;
use super::expression::{Aspect, Expr, Place, Search};
use super::grid::{Cell, Grid};
use super::operator::{Binary, truth};
use super::program::{Creature, Kinds, Program, Rule, Target};
use super::search::{Looker, Member};
use super::space::Pose;
use crate::base::State;

/// What is the same for every cell during one step.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) program: &'a Program,
    /// The value of each [`Slot`](super::expression::Slot).
    pub(super) globals: &'a [f32],
    pub(super) dice: Dice,
    /// The results of the weighings, while the ground's lines are applied.
    pub(super) layers: &'a [Vec<f32>],
}

/// The cell, or the creature, that a line is for.
#[derive(Clone, Copy, Default)]
pub(super) struct Subject {
    pub(super) cell: Cell,
    /// [`NOBODY`] for a cell.
    pub(super) who: Who,
    /// What picks the subject's random numbers: the id of a creature that shares cells, and
    /// otherwise the index of the cell where the turn began.
    pub(super) origin: u32,
    pub(super) has_moved: bool,
}

impl Subject {
    #[inline(always)]
    pub(super) fn at(grid: &Grid, cell: Cell) -> Self {
        Self { cell, who: NOBODY, origin: grid.index(cell) as u32, has_moved: false }
    }

    #[inline(always)]
    pub(super) fn of(grid: &Grid, who: Who) -> Self {
        let body = grid.crowd.body(who);
        let origin = if grid.crowd.sharing().has(body.kind) {
            body.id
        } else {
            grid.index(body.cell) as u32
        };
        Self { cell: body.cell, who, origin, has_moved: false }
    }

    #[inline(always)]
    pub(super) fn itself(&self) -> Member {
        Member::itself(self.cell, self.who)
    }
}

/// All that an expression can see.
#[derive(Clone, Copy)]
pub(super) struct Interpreter<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) grid: &'a Grid,
    pub(super) me: Subject,
    /// What each enclosing `with` has picked.
    pub(super) picked: &'a [Member],
    pub(super) effort: &'a Effort,
    /// The kinds in each cell, if they are known. It spares a look through a crowded cell.
    pub(super) kinds_by_cell: &'a [Kinds],
}

impl<'a> Interpreter<'a> {
    #[inline(always)]
    pub(super) fn value(&self, expr: &Expr) -> f32 {
        self.value_of(&self.me.itself(), expr)
    }

    #[inline(always)]
    pub(super) fn holds(&self, condition: &Expr) -> bool {
        self.value(condition) != 0.0
    }

    /// Evaluates what is asked of another cell.
    #[inline(always)]
    pub(super) fn value_at(&self, cell: Cell, expr: &Expr) -> f32 {
        self.value_of(&Member::itself(cell, NOBODY), expr)
    }

    /// Evaluates a leaf in line, since most expressions are only a leaf or two.
    #[inline(always)]
    pub(super) fn value_of(&self, it: &Member, expr: &Expr) -> f32 {
        match *expr {
            Expr::Constant(value) => value,
            Expr::Global(slot) => self.scope.globals[slot.0],
            Expr::Read(Target::Carried(nth)) if it.who != NOBODY => {
                self.grid.crowd.number(it.who, nth)
            }
            Expr::Read(target) => self.grid.read(it.cell, target),
            _ => self.compound_value(it, expr),
        }
    }

    fn compound_value(&self, it: &Member, expr: &Expr) -> f32 {
        let Expr::Binary(operator, parts) = expr else { return self.rare_value(it, expr) };
        let first = self.value_of(it, &parts[0]);
        if *operator == Binary::And && first == 0.0 {
            return 0.0;
        }
        operator.apply(first, self.value_of(it, &parts[1]))
    }

    /// Stays out of line, so that its registers and stack do not slow sums and comparisons.
    #[inline(never)]
    fn rare_value(&self, it: &Member, expr: &Expr) -> f32 {
        let (grid, value) = (self.grid, |expr| self.value_of(it, expr));
        match expr {
            Expr::X => it.cell.x.into(),
            Expr::Y => it.cell.y.into(),
            Expr::Moved => truth(self.me.has_moved),
            Expr::Random(site) => self.scope.dice.fraction(*site, self.me.origin),
            Expr::Unary(operator, inner) => operator.apply(value(inner)),
            Expr::Choose(parts) => value(&parts[if value(&parts[0]) != 0.0 { 1 } else { 2 }]),
            Expr::Around(reduction, neighbours, inner) => {
                let cells = grid.neighbourhoods.offsets(*neighbours).iter();
                let cells = cells.filter_map(|&offset| grid.beside(it.cell, offset));
                reduction.of(cells.map(|cell| self.value_at(cell, inner)))
            }
            Expr::At(place, inner) => {
                self.neighbour(it, *place).map_or(0.0, |cell| self.value_at(cell, inner))
            }
            Expr::Ahead(parts) => {
                let cell = grid.ahead_of(self.me.who, value(&parts[0]), value(&parts[1]));
                cell.map_or(0.0, |cell| self.value_at(cell, &parts[2]))
            }
            Expr::Has(kinds) if it.who != NOBODY && it.who != self.me.who => {
                truth(kinds.has(grid.crowd.body(it.who).kind))
            }
            Expr::Has(kinds) if let Some(all) = self.kinds_by_cell.get(grid.index(it.cell)) => {
                truth(all.meets(*kinds))
            }
            Expr::Has(kinds) => {
                let mut all = grid.crowd.at(it.cell).take_while(|_| self.effort.allows(1));
                truth(all.any(|who| who != self.me.who && kinds.has(grid.crowd.body(who).kind)))
            }
            Expr::Aspect(aspect) => aspect_of(grid, it, *aspect),
            Expr::Layer(nth) => self.scope.layers[*nth][grid.index(it.cell)],
            Expr::Drawing(nth, way) => {
                self.scope.program.drawings[*nth].at(value(&way[0]), value(&way[1]))
            }
            Expr::Mine(inner) => self.value(inner),
            Expr::Its(nth, inner) => self.value_of(&self.picked[*nth], inner),
            Expr::Over(statistic, search) => {
                let (mut found, mut values) = (Vec::new(), Vec::new());
                let looker = Looker { me: Member::itself(it.cell, it.who), ..self.looker() };
                looker.gather(search, value(&search.parts[0]), &mut found);
                self.for_each_wanted(search, &found, |_, value| values.push(value));
                statistic.of(&mut values)
            }
            common => value(common),
        }
    }

    #[inline(always)]
    pub(super) fn looker(&self) -> Looker<'a> {
        Looker { grid: self.grid, me: self.me.itself(), effort: self.effort }
    }

    /// Visits the index and the value of each member that meets the search's condition.
    pub(super) fn for_each_wanted(
        &self,
        search: &Search,
        found: &[Member],
        mut visit: impl FnMut(usize, f32),
    ) {
        let [_, wanted, value] = &search.parts;
        if self.effort.allows(found.len() * search.cost()) {
            let members = found.iter().enumerate().filter(|it| self.value_of(it.1, wanted) != 0.0);
            members.for_each(|(nth, member)| visit(nth, self.value_of(member, value)));
        }
    }

    fn neighbour(&self, it: &Member, place: Place) -> Option<Cell> {
        let offset = match place {
            Place::Compass(offset) => offset,
            Place::Turned(by) => {
                let (directions, me) =
                    (self.grid.neighbours.directions(), self.grid.crowd.body(self.me.who));
                directions[usize::from(me.facing + by) % directions.len()]
            }
            Place::Picked(neighbours) => {
                let offsets = self.grid.neighbourhoods.offsets(neighbours);
                *offsets.get(self.scope.dice.below(
                    offsets.len(),
                    Place::PICKING_SITE,
                    self.me.origin,
                ))?
            }
        };
        self.grid.beside(it.cell, offset)
    }

    /// What these lines make of the cell: for each target, the first line that applies.
    pub(super) fn changes(&self, rules: &[Rule], changes: &mut Vec<(Target, f32)>) {
        changes.clear();
        for Rule { target, condition, value, .. } in rules {
            let is_settled = changes.iter().any(|(changed, _)| changed == target);
            if !is_settled && self.holds(condition) {
                changes.push((*target, self.value(value)));
            }
        }
    }
}

/// A cell has no heading and no shift, and gives 0 for them.
#[inline(always)]
pub(super) fn aspect_of(grid: &Grid, it: &Member, aspect: Aspect) -> f32 {
    match aspect {
        Aspect::Way(axis) => it.way[axis],
        Aspect::SquaredGap => it.squared_gap,
        _ if it.who == NOBODY => 0.0,
        Aspect::Heading => grid.pose(it.who).heading,
        Aspect::Forward(axis) => grid.pose(it.who).forward[axis],
        Aspect::Shift(axis) => grid.neighbours.in_columns_and_rows(grid.shift_of(it.who))[axis],
    }
}

impl<'a> Scope<'a> {
    #[inline(always)]
    pub(super) fn about(self, grid: &'a Grid, me: Subject, effort: &'a Effort) -> Interpreter<'a> {
        Interpreter { scope: self, grid, me, picked: &[], effort, kinds_by_cell: &[] }
    }

    /// Evaluates an expression whose work is bounded by its text.
    pub(super) fn value(self, grid: &Grid, me: Subject, expr: &Expr) -> f32 {
        self.about(grid, me, &Effort::default()).value(expr)
    }

    /// Makes a cell show this state. A creature faces a random way, and any that were there go.
    pub(super) fn paint(&self, grid: &mut Grid, cell: Cell, state: State) {
        let index = grid.index(cell);
        grid.crowd.clear(cell);
        let Some(kind) = self.program.kind_of(state) else { return grid.ground[index] = state };
        let facing =
            self.dice.below(grid.neighbours.directions().len(), Place::PICKING_SITE, index as u32);
        let heading = 360.0 * self.dice.fraction(Place::PICKING_SITE, index as u32);
        self.create(grid, cell, kind, facing as u8, Pose::new([0.0; 2], heading));
    }

    /// Puts a creature down with the numbers that its `has` lines give it, in place of the cell's
    /// occupant if it is to be one. `pose` is for one that moves freely, and `facing` for any other.
    /// Past the limit of creatures, it does nothing.
    pub(super) fn create(
        &self,
        grid: &mut Grid,
        cell: Cell,
        kind: Creature,
        facing: u8,
        pose: Pose,
    ) -> Option<Who> {
        match grid.crowd.occupant(cell) {
            _ if grid.crowd.sharing().has(kind) => {
                (grid.crowd.room_for_sharers() > 0).then_some(())?
            }
            occupant => occupant.into_iter().for_each(|who| grid.crowd.remove(who)),
        }
        let who = grid.crowd.add(kind, cell, facing);
        if grid.crowd.moves_freely(who) {
            grid.set_pose(who, pose);
        }
        self.give_first_values(grid, who);
        Some(who)
    }

    pub(super) fn give_first_values(&self, grid: &mut Grid, who: Who) {
        for (nth, value) in &self.program.creature(grid.crowd.body(who).kind).has {
            let value = self.value(grid, Subject::of(grid, who), value);
            grid.crowd.set_number(who, *nth, value);
        }
    }
}

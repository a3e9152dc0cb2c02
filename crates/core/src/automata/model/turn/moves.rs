//! The moves. Each returns whether it succeeded.

use super::Actor;
use crate::automata::model::action::{Choice, Move};
use crate::automata::model::crowd::NOBODY;
use crate::automata::model::expression::Expr;
use crate::automata::model::grid::Cell;
use crate::automata::model::neighbours::Offset;
use crate::automata::model::program::{Creature, Gait, Site};
use crate::automata::model::search::Member;
use crate::automata::model::space::{Vector, heading_of};

/// Some of a creature's directions, as a bit for each.
type Directions = u8;

/// For each set of directions, its members in order, and in the last place how many they are.
static MEMBERS: [[u8; 9]; 256] = {
    let (mut table, mut entry) = ([[0; 9]; 256], 0);
    while entry < 256 * 8 {
        let (set, direction) = (entry / 8, entry % 8);
        if set >> direction & 1 == 1 {
            table[set][table[set][8] as usize] = direction as u8;
            table[set][8] += 1;
        }
        entry += 1;
    }
    table
};

impl Actor<'_> {
    pub(in crate::automata::model) fn try_to(&mut self, attempt: &Move) -> bool {
        match *attempt {
            Move::Wander(site, None) => self.wander(site),
            Move::Wander(site, Some(ref wish)) => {
                let wished = self.directions_where(|cell| self.value_beside(cell, wish) != 0.0);
                self.step(self.pick(self.open_directions() & wished, site))
            }
            Move::Eat(site, prey) => self.eat(site, prey),
            Move::EatHere(ref choice) => {
                self.choose(choice).inspect(|(prey, _)| self.remove(prey.who)).is_some()
            }
            Move::Forward(ref distance) => self.go_forward(self.value(distance)),
            Move::Climb(site, ref height) => {
                let height_of = |offset| {
                    let cell = self.grid.beside(self.me.cell, offset);
                    cell.map_or(f32::NAN, |cell| self.value_beside(cell, height))
                };
                self.step(self.pick(self.steepest(height_of), site))
            }
            Move::Chase { ref choice, is_fleeing } => {
                self.choose(choice).is_some_and(|(it, _)| self.chase(it, is_fleeing, choice.site))
            }
            Move::Jump(site) => self.jump(site),
            Move::JumpTo { ref choice, must_be_better } => {
                let chosen = self.choose(choice);
                self.jump_to_the_chosen(choice, chosen, must_be_better)
            }
            Move::JumpToPlace([ref x, ref y]) => self.jump_to_place(self.value(x), self.value(y)),
        }
    }

    /// Evaluates what is asked of a neighbour, or of the creature's own cell.
    fn value_beside(&self, cell: Cell, expr: &Expr) -> f32 {
        let needs_the_way = expr.has(&|it| matches!(it, Expr::Aspect(_)));
        let way = || self.grid.way(self.me.itself().place(self.grid), (cell, [0.0; 2]));
        let member = Member::along(cell, NOBODY, if needs_the_way { way() } else { [0.0; 2] });
        self.interpreter().value_of(&member, expr)
    }

    #[inline(always)]
    pub(in crate::automata::model) fn wander(&mut self, site: Site) -> bool {
        if self.gait == Gait::MovesFreely {
            self.head_freely(360.0 * self.dice.fraction(site, self.me.origin));
            return self.glide(1.0);
        }
        self.step(self.pick(self.open_directions(), site))
    }

    /// Removes a creature of a neighbouring cell, and steps there.
    #[inline(always)]
    pub(in crate::automata::model) fn eat(&mut self, site: Site, prey: Creature) -> bool {
        if self.grid.crowd.sharing().has(prey) {
            return self.eat_a_sharer(site, prey);
        }
        let direction = self.pick(self.directions_of(prey), site);
        if let Some(cell) = direction.and_then(|it| self.towards(it)) {
            let who = self.grid.crowd.holders[self.grid.index(cell)];
            self.grid.crowd.remove_from(who, prey, cell);
        }
        self.step(direction)
    }

    #[inline(never)]
    fn eat_a_sharer(&mut self, site: Site, prey: Creature) -> bool {
        let crowd = &self.grid.crowd;
        let prey_at = |cell| {
            crowd.at(cell).filter(|&who| self.effort.allows(1) && crowd.body(who).kind == prey)
        };
        let with_prey = self.directions_where(|cell| prey_at(cell).next().is_some());
        let direction = self.pick(self.open_directions() & with_prey, site);
        let meal = direction.and_then(|it| self.towards(it)).and_then(|cell| {
            prey_at(cell).nth(self.dice.other(0).below(prey_at(cell).count(), site, self.me.origin))
        });
        meal.into_iter().for_each(|who| self.remove(who));
        self.step(direction)
    }

    /// A creature that keeps to the cells goes a cell at a time, as far as it can. It succeeds if it
    /// gets all the way.
    #[inline(always)]
    pub(in crate::automata::model) fn go_forward(&mut self, distance: f32) -> bool {
        if self.gait == Gait::MovesFreely {
            return self.glide(distance);
        }
        let (ways, mut direction) = (self.directions.len() as u8, self.facing());
        if distance < 0.0 {
            direction = (direction + ways / 2) % ways;
        }
        let steps = (distance.abs() + 0.5) as u32;
        (steps <= 1 || self.effort.allows(steps as usize))
            && (0..steps).all(|_| {
                let to =
                    self.towards(direction).filter(|&it| it != self.me.cell && self.can_enter(it));
                to.inspect(|&to| self.move_to(to)).is_some()
            })
    }

    /// Moves a free creature along its heading, unless a wall or solid ground is in the way.
    fn glide(&mut self, distance: f32) -> bool {
        let pose = self.grid.crowd.poses[self.me.who as usize];
        let after = |distance: f32| {
            let end = [0, 1].map(|axis| pose.shift[axis] + distance * pose.forward[axis]);
            let (offset, shift) = self.grid.neighbours.split(end);
            let cell = self.grid.beside(self.me.cell, offset)?;
            (cell == self.me.cell || !self.is_solid(cell)).then_some((cell, shift))
        };
        let checks = if self.has_solid_ground { (2.0 * distance.abs()) as u32 } else { 0 };
        let is_clear = checks == 0
            || self.effort.allows(checks as usize)
                && (1..=checks).all(|nth| after(0.5_f32.copysign(distance) * nth as f32).is_some());
        after(distance).filter(|_| is_clear).inspect(|&place| self.land(place)).is_some()
    }

    fn chase(&mut self, target: Member, is_fleeing: bool, site: Site) -> bool {
        if self.gait == Gait::MovesFreely {
            let any_way = 360.0 * self.dice.fraction(site, self.me.origin);
            let bearing = if target.squared_gap == 0.0 { any_way } else { heading_of(target.way) };
            self.head_freely(bearing + if is_fleeing { 180.0 } else { 0.0 });
            return self.glide(if is_fleeing { 1.0 } else { target.squared_gap.sqrt().min(1.0) });
        }
        let ((x, y), sign) =
            (self.grid.neighbours.split(target.way).0, if is_fleeing { 1 } else { -1 });
        let height_of = |(across, down): Offset| {
            (sign * self.grid.squared_distance((x - across, y - down))) as f32
        };
        self.step(self.pick(self.steepest(height_of), site))
    }

    #[inline(never)]
    fn jump(&mut self, site: Site) -> bool {
        let (width, height, mut random) =
            (self.grid.width(), self.grid.height(), self.own_dice(site).stream());
        let any_cell = |_| Cell { x: random.below(width) as u16, y: random.below(height) as u16 };
        let Some(cell) = (0..Move::JUMP_TRIES).map(any_cell).find(|&cell| self.can_enter(cell))
        else {
            return false;
        };
        let is_free = self.gait == Gait::MovesFreely;
        self.land((
            cell,
            if is_free { self.grid.neighbours.any_shift(&mut random) } else { [0.0; 2] },
        ));
        true
    }

    /// Goes to what a choice has picked, which is somewhere that the creature can enter.
    pub(in crate::automata::model) fn jump_to_the_chosen(
        &mut self,
        choice: &Choice,
        chosen: Option<(Member, f32)>,
        must_be_better: bool,
    ) -> bool {
        let here = || self.interpreter().value_at(self.me.cell, &choice.search.parts[2]);
        let chosen = chosen.filter(|&(_, value)| !must_be_better || value > here());
        chosen.inspect(|(it, _)| self.land(it.place(self.grid))).is_some()
    }

    fn jump_to_place(&mut self, x: f32, y: f32) -> bool {
        let lattice = self.grid.neighbours;
        let ([across, _], [slant, down]) = (lattice.vector_of((1, 0)), lattice.vector_of((0, 1)));
        let (offset, shift) = lattice.split([x * across + y * slant, y * down]);
        let cell = self.grid.beside(Cell::default(), offset);
        let cell = cell.filter(|&cell| cell == self.me.cell || self.can_enter(cell));
        cell.inspect(|&cell| self.land((cell, shift))).is_some()
    }

    /// The open neighbours that are highest, if they are higher than here.
    fn steepest(&self, height_of: impl Fn(Offset) -> f32) -> Directions {
        let (mut highest, mut best) = (height_of((0, 0)), 0);
        let open = &MEMBERS[usize::from(self.open_directions())];
        for &direction in &open[..usize::from(open[8])] {
            let height = height_of(self.directions[usize::from(direction)]);
            if height > highest {
                highest = height;
                best = 1 << direction;
            } else if height == highest && best != 0 {
                best |= 1 << direction;
            }
        }
        best
    }

    /// Steps to a neighbour that the creature can enter, and faces that way.
    #[inline(always)]
    fn step(&mut self, direction: Option<u8>) -> bool {
        let Some((direction, to)) = direction.and_then(|it| Some((it, self.towards(it)?))) else {
            return false;
        };
        self.face(direction);
        self.move_to(to);
        true
    }

    /// Goes to a cell. A creature that moves freely also takes this shift from its middle.
    #[inline(always)]
    fn land(&mut self, (cell, shift): (Cell, Vector)) {
        if self.gait == Gait::MovesFreely {
            self.grid.crowd.poses[self.me.who as usize].shift = shift;
        }
        self.move_to(cell);
    }

    #[inline(always)]
    fn move_to(&mut self, to: Cell) {
        self.grid.crowd.relocate(self.me.who, self.kind, self.me.cell, to);
        self.behind = std::mem::replace(&mut self.me.cell, to);
        self.me.has_moved = true;
        if !self.picked.is_empty() {
            self.look_at_the_picked_again();
        }
    }

    #[inline(never)]
    fn look_at_the_picked_again(&mut self) {
        let here = self.me.itself().place(self.grid);
        for it in &mut self.picked {
            *it = Member::along(it.cell, it.who, self.grid.way(here, it.place(self.grid)));
        }
    }

    #[inline(always)]
    pub(super) fn towards(&self, direction: u8) -> Option<Cell> {
        self.grid.beside(self.me.cell, self.directions[usize::from(direction)])
    }

    #[inline(always)]
    fn is_solid(&self, cell: Cell) -> bool {
        self.has_solid_ground && self.grid.is_solid(self.program, cell)
    }

    #[inline(always)]
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.grid.crowd.kind_at(cell) == 0 && !self.is_solid(cell)
    }

    #[inline(always)]
    fn can_enter(&self, cell: Cell) -> bool {
        if self.gait == Gait::OneToACell { self.is_free(cell) } else { !self.is_solid(cell) }
    }

    #[inline(always)]
    fn is_inside(&self) -> bool {
        let is_inside = |at: u16, side: usize| at > 0 && usize::from(at) + 1 < side;
        is_inside(self.me.cell.x, self.grid.width())
            && is_inside(self.me.cell.y, self.grid.height())
    }

    /// The directions of the neighbours that the creature can enter.
    #[inline(always)]
    fn open_directions(&self) -> Directions {
        let is_endless = self.grid.wraps && self.grid.width().min(self.grid.height()) > 1;
        match self.gait {
            Gait::OneToACell => self.directions_of(0),
            _ if !self.has_solid_ground && (is_endless || self.is_inside()) => {
                Directions::MAX >> (8 - self.directions.len())
            }
            _ => self.directions_where(|cell| !self.is_solid(cell)),
        }
    }

    /// The directions in which a step lands on an occupant of this kind, or with 0 on a free cell.
    #[inline(always)]
    pub(super) fn directions_of(&self, kind: Creature) -> Directions {
        let (grid, mut found) = (&*self.grid, 0);
        if self.is_inside() {
            let index = grid.index(self.me.cell);
            let mut look = |steps: &[isize]| {
                for &step in steps.iter().rev() {
                    let occupant = grid.crowd.occupants[index.wrapping_add_signed(step)];
                    found = found << 1 | Directions::from(occupant == kind);
                }
            };
            // With a known length, the loop is unrolled.
            match self.directions.len() {
                4 => look(&self.steps[..4]),
                6 => look(&self.steps[..6]),
                _ => look(&self.steps),
            }
        } else {
            found = self.directions_where(|cell| grid.crowd.kind_at(cell) == kind);
        }
        if self.has_solid_ground {
            return found & !self.directions_where(|cell| self.is_solid(cell));
        }
        found
    }

    /// On a grid one cell wide, a creature is not its own neighbour.
    #[inline(never)]
    fn directions_where(&self, is_wanted: impl Fn(Cell) -> bool) -> Directions {
        let mut all = 0;
        for (direction, &offset) in self.directions.iter().enumerate() {
            let cell = self.grid.beside(self.me.cell, offset).filter(|&it| it != self.me.cell);
            all |= Directions::from(cell.is_some_and(&is_wanted)) << direction;
        }
        all
    }

    #[inline(always)]
    pub(super) fn pick(&self, among: Directions, site: Site) -> Option<u8> {
        let members = &MEMBERS[usize::from(among)];
        (among != 0).then(|| members[self.below(members[8].into(), site)])
    }
}

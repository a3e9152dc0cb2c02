//! Births, and changes of kind.

use super::Actor;
use crate::automata::model::crowd::Who;
use crate::automata::model::effort::Overrun;
use crate::automata::model::expression::Expr;
use crate::automata::model::grid::Cell;
use crate::automata::model::interpreter::{Interpreter, Subject};
use crate::automata::model::program::{Creature, Gait, Site};

impl Actor<'_> {
    /// Leaves a creature that faces as its parent does, with copies of the numbers that both have.
    #[inline(always)]
    pub(in crate::automata::model) fn leave(
        &mut self,
        kind: Creature,
        with: &[(usize, Expr)],
        site: Site,
    ) {
        let Some(cell) = self.cradle(kind, site) else { return };
        let facing = self.facing();
        let child = self.grid.crowd.add(kind, cell, facing);
        self.grid.crowd.rest(child);
        if self.program.looks_anywhere {
            self.everyone.add(&self.grid.crowd, child);
        }
        self.grid.crowd.copy_numbers(self.me.who, child);
        if self.gait == Gait::MovesFreely || kind != self.kind {
            self.take_after_the_parent(child, kind);
        }
        for (nth, value) in with {
            let value = self.value(value);
            self.grid.crowd.set_number(child, *nth, value);
        }
    }

    #[inline(never)]
    fn take_after_the_parent(&mut self, child: Who, kind: Creature) {
        self.grid.set_pose(child, self.pose());
        self.give_new_numbers(child, [self.kind, kind], self.me);
    }

    /// The cell for a child. One that shares cells stays in its parent's. Any other gets the cell
    /// that the parent has just left or does not occupy, or else any free neighbour.
    #[inline(always)]
    fn cradle(&self, kind: Creature, site: Site) -> Option<Cell> {
        if self.grid.crowd.sharing().has(kind) {
            return self.has_room_for_a_sharer().then_some(self.me.cell);
        }
        let nearest = match self.gait {
            Gait::OneToACell => self.me.has_moved.then_some(self.behind),
            _ => Some(self.me.cell),
        };
        let beside = || self.towards(self.pick(self.directions_of(0), site)?);
        nearest.filter(|&cell| self.is_free(cell)).or_else(beside)
    }

    fn has_room_for_a_sharer(&self) -> bool {
        let has_room = self.grid.crowd.room_for_sharers() > 0;
        if !has_room {
            self.effort.fail(Overrun::Creatures);
        }
        has_room
    }

    /// Makes a living creature another kind. Returns whether it could: a kind that needs its cell
    /// to itself cannot come about in a cell that another such creature has.
    pub(super) fn convert(&mut self, who: Who, kind: Creature) -> bool {
        let (crowd, body) = (&self.grid.crowd, *self.grid.crowd.body(who));
        let has_room = match crowd.sharing().has(kind) {
            true => crowd.sharing().has(body.kind) || self.has_room_for_a_sharer(),
            false => crowd.occupant(body.cell).is_none_or(|occupant| occupant == who),
        };
        if body.kind == 0 || !has_room {
            return false;
        }
        let subject = if who == self.me.who { self.me } else { Subject::of(self.grid, who) };
        let pose = self.grid.pose(who);
        self.grid.crowd.convert(who, kind);
        self.grid.crowd.rest(who);
        self.grid.set_pose(who, pose);
        self.give_new_numbers(who, [body.kind, kind], subject);
        true
    }

    /// Gives their first values to the numbers that the second kind has and the first lacks.
    fn give_new_numbers(&mut self, who: Who, kinds: [Creature; 2], me: Subject) {
        let [old, new] = kinds.map(|it| &self.program.creature(it).has);
        for (nth, value) in new.iter().filter(|new| old.iter().all(|it| it.0 != new.0)) {
            let value = Interpreter { me, ..self.interpreter() }.value(value);
            self.grid.crowd.set_number(who, *nth, value);
        }
    }
}

//! One creature's turn, action by action. This is what the actions mean: `machine` compiles them,
//! and is tested against this.

mod moves;
mod offspring;

use std::ops::ControlFlow;

use super::action::{Action, Choice, Party, Test};
use super::crowd::{Everyone, NOBODY, Who};
use super::dice::Dice;
use super::effort::Effort;
use super::expression::{Expr, Range, Search};
use super::grid::{Cell, Grid};
use super::interpreter::{Interpreter, Scope, Subject};
use super::neighbours::Offset;
use super::operator::stored;
use super::program::{Creature, Gait, Kinds, Program, Site, Target};
use super::search::{Contest, Member};
use super::space::Pose;

/// The creature whose turn it is, and all that it can reach.
pub(super) struct Actor<'a> {
    pub(super) program: &'a Program,
    pub(super) dice: Dice,
    pub(super) grid: &'a mut Grid,
    /// The value of each slot. The machine keeps its other registers after those.
    pub(super) values: &'a mut [f32],
    pub(super) effort: &'a Effort,
    /// All creatures, if the program picks among them.
    everyone: &'a mut Everyone,
    pub(super) me: Subject,
    pub(super) kind: Creature,
    pub(super) gait: Gait,
    /// The cell that the creature last left.
    behind: Cell,
    /// What each enclosing `with` has picked.
    pub(super) picked: Vec<Member>,
    /// What the latest search found.
    pub(super) found: Vec<Member>,
    pub(super) contest: Contest,
    directions: &'static [Offset],
    /// For each direction, how far the neighbour's index lies from a cell's, away from the edges.
    steps: [isize; 8],
    has_solid_ground: bool,
    gaits: [Gait; 16],
}

impl<'a> Actor<'a> {
    pub(super) fn new(
        (program, dice): (&'a Program, Dice),
        grid: &'a mut Grid,
        values: &'a mut [f32],
        effort: &'a Effort,
        everyone: &'a mut Everyone,
    ) -> Self {
        let directions = program.neighbours.directions();
        let step =
            |&(across, down): &Offset| across as isize + down as isize * grid.width() as isize;
        let gait = |kind: usize| program.creatures.get(kind.wrapping_sub(1)).map(|it| it.gait);
        Self {
            program,
            dice,
            values,
            effort,
            everyone,
            me: Subject::default(),
            kind: 0,
            gait: Gait::OneToACell,
            behind: Cell::default(),
            picked: Vec::new(),
            found: Vec::new(),
            contest: Contest::default(),
            directions,
            steps: std::array::from_fn(|nth| directions.get(nth).map_or(0, step)),
            has_solid_ground: program.states.iter().any(|state| state.is_solid),
            gaits: std::array::from_fn(|kind| gait(kind).unwrap_or(Gait::OneToACell)),
            grid,
        }
    }

    /// Lets `take` take the turn of each of these creatures that is still one of the `kinds`.
    #[inline(always)]
    pub(super) fn give_turns(
        &mut self,
        queue: &[Who],
        count: usize,
        kinds: Kinds,
        mut take: impl FnMut(&mut Self),
    ) {
        // The creatures lie all over the board, so they are fetched before they are needed: first
        // their bodies, and a batch later the cells around those.
        let ahead = |batches: usize| queue.iter().skip(batches * count).take(count);
        ahead(2).for_each(|&who| self.grid.crowd.prefetch(who));
        let ground = if self.program.states.is_empty() { &[][..] } else { &self.grid.ground };
        ahead(1).for_each(|&who| self.grid.crowd.prefetch_around(who, ground));
        // A child that takes the place of one in the queue is resting, and so gets no turn by it.
        self.grid.crowd.bury();
        for &who in &queue[..count] {
            let body = self.grid.crowd.body(who);
            if kinds.has(body.kind) && !body.is_resting {
                (self.kind, self.gait) = (body.kind, self.gaits[usize::from(body.kind % 16)]);
                self.me = Subject::of(self.grid, who);
                self.effort.begin_a_turn();
                take(self);
            }
        }
    }

    #[inline(always)]
    pub(super) fn interpreter(&self) -> Interpreter<'_> {
        let scope =
            Scope { program: self.program, globals: self.values, dice: self.dice, layers: &[] };
        Interpreter {
            scope,
            grid: self.grid,
            me: self.me,
            picked: &self.picked,
            effort: self.effort,
            kinds_by_cell: &[],
        }
    }

    #[inline(always)]
    pub(super) fn value(&self, expr: &Expr) -> f32 {
        self.interpreter().value(expr)
    }

    /// Breaks off once the creature has died, or become another kind.
    pub(super) fn perform(&mut self, actions: &[Action]) -> ControlFlow<()> {
        actions.iter().try_for_each(|action| self.act(action))
    }

    pub(super) fn act(&mut self, action: &Action) -> ControlFlow<()> {
        let ways = self.directions.len();
        match *action {
            Action::If { ref test, ref then, ref otherwise } => {
                let branch = if self.passes(test) { then } else { otherwise };
                self.perform(branch)?;
            }
            Action::With { ref choice, ref then, ref otherwise } => {
                let Some((member, _)) = self.choose(choice) else { return self.perform(otherwise) };
                self.picked.push(member);
                let flow = self.perform(then);
                self.picked.pop();
                flow?;
            }
            Action::Move(ref attempt) => drop(self.try_to(attempt)),
            Action::Set(party, target, ref value) => self.set(party, target, self.value(value)),
            Action::Store(slot, ref value) => self.values[slot.0] = stored(self.value(value)),
            Action::Head(site, ref heading) => self.head(self.value(heading), site),
            Action::Turn(by) if self.gait == Gait::MovesFreely => {
                self.head(self.pose().heading + f32::from(by) * self.grid.neighbours.turn_size(), 0)
            }
            Action::Turn(by) => self.face((self.facing() + by) % ways as u8),
            Action::TurnAtRandom(site) if self.gait == Gait::MovesFreely => {
                self.head(360.0 * self.dice.fraction(site, self.me.origin), site)
            }
            Action::TurnAtRandom(site) => self.face(self.below(ways, site) as u8),
            Action::Face(offset) => {
                self.face(self.directions.iter().position(|&it| it == offset).unwrap_or(0) as u8)
            }
            Action::Leave { kind, ref with, site } => self.leave(kind, with, site),
            Action::Become(party, kind) => {
                if self.convert(self.party(party).who, kind) && party == Party::Me {
                    return ControlFlow::Break(());
                }
            }
            Action::Die(party) => {
                self.remove(self.party(party).who);
                if party == Party::Me {
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn passes(&mut self, test: &Test) -> bool {
        match test {
            Test::Holds(condition) => self.value(condition) != 0.0,
            Test::Succeeds(attempt) => self.try_to(attempt),
            Test::Not(test) => !self.passes(test),
            Test::Both(tests) => tests.iter().all(|test| self.passes(test)),
            Test::Either(tests) => tests.iter().any(|test| self.passes(test)),
        }
    }

    #[inline(always)]
    fn party(&self, party: Party) -> Member {
        self.picked.last().copied().filter(|_| party == Party::It).unwrap_or(self.me.itself())
    }

    #[inline(always)]
    pub(super) fn set(&mut self, party: Party, target: Target, value: f32) {
        match (self.party(party), target) {
            (Member { who, .. }, Target::Carried(nth)) if who != NOBODY => {
                self.grid.crowd.set_number(who, nth, value)
            }
            (Member { cell, .. }, _) => self.grid.write(cell, target, value),
        }
    }

    /// Takes a creature off the board, unless it is gone already.
    #[inline(always)]
    pub(super) fn remove(&mut self, who: Who) {
        if self.grid.crowd.body(who).kind > 0 {
            self.grid.crowd.remove(who);
        }
    }

    /// The member that a choice picks, and its value.
    fn choose(&mut self, choice: &Choice) -> Option<(Member, f32)> {
        let radius = self.value(&choice.search.parts[0]);
        self.choose_by(choice, radius, |actor, found, contest| {
            let enter = |nth, value| contest.enter(nth, value);
            actor.interpreter().for_each_wanted(&choice.search, found, enter)
        })
    }

    /// Gathers the members of a choice, and picks among those that `judge` enters in the contest.
    #[inline(always)]
    pub(super) fn choose_by(
        &mut self,
        Choice { search, site }: &Choice,
        radius: f32,
        mut judge: impl FnMut(&Self, &[Member], &mut Contest),
    ) -> Option<(Member, f32)> {
        let (mut found, mut contest) =
            (std::mem::take(&mut self.found), std::mem::take(&mut self.contest));
        // Any one of the whole board is nearly always among a few that are drawn at random.
        let mut is_sampling =
            matches!(search, Search { range: Range::Anywhere, parts: [.., Expr::Constant(_)], .. });
        let winner = loop {
            let looker = self.interpreter().looker();
            match is_sampling {
                true => {
                    looker.sample(search.kinds, self.everyone, self.own_dice(*site), &mut found)
                }
                false => looker.gather(search, radius, &mut found),
            }
            contest.begin();
            judge(self, &found, &mut contest);
            let winner = contest.winner(self.dice, *site, self.me.origin);
            if winner.is_some() || !std::mem::take(&mut is_sampling) {
                break winner.map(|(nth, value)| (found[nth], value));
            }
        };
        (self.found, self.contest) = (found, contest);
        winner
    }

    /// Dice that belong to this creature and this place in the text.
    fn own_dice(&self, site: Site) -> Dice {
        self.dice.other(u64::from(site) << 32 | u64::from(self.me.origin))
    }

    #[inline(always)]
    fn below(&self, bound: usize, site: Site) -> usize {
        self.dice.below(bound, site, self.me.origin)
    }

    #[inline(always)]
    fn facing(&self) -> u8 {
        self.grid.crowd.body(self.me.who).facing
    }

    #[inline(always)]
    fn pose(&self) -> Pose {
        self.grid.pose(self.me.who)
    }

    #[inline(always)]
    fn face(&mut self, direction: u8) {
        self.grid.crowd.bodies[self.me.who as usize].facing = direction;
        if self.gait == Gait::MovesFreely {
            self.head_freely(self.grid.neighbours.heading_of(direction));
        }
    }

    pub(super) fn head(&mut self, heading: f32, site: Site) {
        match self.gait {
            Gait::MovesFreely => self.head_freely(heading),
            _ => self.face(self.grid.neighbours.facing_of(heading, self.below(2, site) == 1)),
        }
    }

    fn head_freely(&mut self, heading: f32) {
        let pose = &mut self.grid.crowd.poses[self.me.who as usize];
        *pose = Pose::new(pose.shift, heading);
    }
}

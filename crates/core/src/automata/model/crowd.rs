//! A model's creatures: a list of them all, and for each cell a way to those that are in it.
//!
//! A cell has at most one *occupant*, and any number of creatures that share cells. The order of
//! those within their cell is part of the board. A creature's place in the list is not.

use super::grid::Cell;
use super::program::{Creature, Kinds, Program};
use super::space::Pose;
use crate::base::lanes::prefetch_at;
use crate::base::random::Random;
use crate::base::{Size, State};

/// A creature's place in the list. It stays the same while the creature lives.
pub(super) type Who = u32;

pub(super) const NOBODY: Who = Who::MAX;
/// The limit for creatures that share cells. The board itself limits the others.
pub(super) const MOST_SHARING: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Body {
    pub(super) cell: Cell,
    pub(super) id: u32,
    /// 0 once the creature has died.
    pub(super) kind: Creature,
    /// Which of the neighbours' directions it faces, unless it moves freely.
    pub(super) facing: u8,
    /// Whether it was born or became another kind in this step, and so has no more turns in it.
    pub(super) is_resting: bool,
}

/// The creatures before and after one in its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    before: Who,
    pub(super) after: Who,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Crowd {
    width: usize,
    sharing: Kinds,
    moving_freely: Kinds,
    /// The kind of each cell's occupant, or 0. It is empty if no kind occupies cells.
    pub(super) occupants: Vec<Creature>,
    /// Each cell's occupant. The entry of a cell that has none means nothing.
    pub(super) holders: Vec<Who>,
    /// The first of each cell's sharers. It is empty if no kind shares cells.
    pub(super) firsts: Vec<Who>,
    /// A bit for each cell that has a sharer, so that a look skips empty space quickly.
    is_shared: Vec<u64>,
    pub(super) bodies: Vec<Body>,
    pub(super) links: Vec<Link>,
    /// It is empty if no kind moves freely. A creature that does not has no shift here.
    pub(super) poses: Vec<Pose>,
    /// For each creature, all carried numbers. Those that its kind lacks mean nothing.
    pub(super) numbers: Vec<f32>,
    pub(super) number_count: usize,
    counts: [usize; 16],
    sharers: usize,
    pub(super) next_id: u32,
    /// The places that new creatures can take, and those that they can take after this turn.
    vacant: Vec<Who>,
    dead: Vec<Who>,
    is_anyone_resting: bool,
}

impl Crowd {
    pub(super) fn new(program: &Program, size: Size) -> Self {
        let (sharing, cells) = (program.sharing(), size.cells() as usize);
        let for_occupants = if program.kinds().without(sharing).is_empty() { 0 } else { cells };
        let for_sharers = if sharing.is_empty() { 0 } else { cells };
        Self {
            width: size.width as usize,
            sharing,
            moving_freely: program.moving_freely(),
            occupants: vec![0; for_occupants],
            holders: vec![0; for_occupants],
            firsts: vec![NOBODY; for_sharers],
            is_shared: vec![0; for_sharers / 64 + 2],
            number_count: program.carried.len(),
            ..Self::default()
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let of_cells = self.occupants.len() + 4 * (self.holders.len() + self.firsts.len());
        of_cells
            + size_of_val(&self.bodies[..])
            + size_of_val(&self.links[..])
            + size_of_val(&self.poses[..])
            + size_of_val(&self.numbers[..])
    }

    pub(super) fn count(&self, kinds: Kinds) -> usize {
        kinds.iter().map(|kind| self.counts[usize::from(kind % 16)]).sum()
    }

    /// How many more creatures may share cells.
    pub(super) fn room_for_sharers(&self) -> usize {
        MOST_SHARING.saturating_sub(self.sharers)
    }

    #[inline(always)]
    pub(super) fn sharing(&self) -> Kinds {
        self.sharing
    }

    #[inline(always)]
    pub(super) fn moves_freely(&self, who: Who) -> bool {
        self.moving_freely.has(self.body(who).kind)
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.width + usize::from(cell.x)
    }

    #[inline(always)]
    pub(super) fn body(&self, who: Who) -> &Body {
        &self.bodies[who as usize]
    }

    #[inline(always)]
    pub(super) fn numbers_of(&self, who: Who) -> &[f32] {
        &self.numbers[who as usize * self.number_count..][..self.number_count]
    }

    #[inline(always)]
    pub(super) fn number(&self, who: Who, nth: usize) -> f32 {
        self.numbers[who as usize * self.number_count + nth]
    }

    #[inline(always)]
    pub(super) fn set_number(&mut self, who: Who, nth: usize, value: f32) {
        self.numbers[who as usize * self.number_count + nth] = super::operator::stored(value);
    }

    #[inline(always)]
    pub(super) fn copy_numbers(&mut self, from: Who, to: Who) {
        let [from, to] = [from, to].map(|who| who as usize * self.number_count);
        for nth in 0..self.number_count {
            self.numbers[to + nth] = self.numbers[from + nth];
        }
    }

    /// The kind of the cell's occupant, or 0.
    #[inline(always)]
    pub(super) fn kind_at(&self, cell: Cell) -> Creature {
        self.occupants.get(self.index(cell)).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn occupant(&self, cell: Cell) -> Option<Who> {
        (self.kind_at(cell) > 0).then(|| self.holders[self.index(cell)])
    }

    #[inline(always)]
    pub(super) fn sharers_at(&self, index: usize) -> impl Iterator<Item = Who> + Clone {
        let known = |who: Who| Some(who).filter(|&it| it != NOBODY);
        let first = self.firsts.get(index).copied().and_then(known);
        std::iter::successors(first, move |&who| known(self.links[who as usize].after))
    }

    /// The cell's creatures: its occupant, and then those that share it.
    #[inline(always)]
    pub(super) fn at(&self, cell: Cell) -> impl Iterator<Item = Who> + Clone {
        self.occupant(cell).into_iter().chain(self.sharers_at(self.index(cell)))
    }

    /// The creature that the cell shows.
    pub(super) fn first_at(&self, cell: Cell) -> Option<Who> {
        self.at(cell).next()
    }

    /// A bit for each of the 64 cells from this index on that has a sharer.
    #[inline(always)]
    pub(super) fn shared_from(&self, index: usize) -> u64 {
        let words = &self.is_shared[index / 64..index / 64 + 2];
        words[0] >> (index % 64) | words[1] << 1 << (63 - index % 64)
    }

    /// Visits the index of each cell in this range that has a sharer.
    #[inline(always)]
    pub(super) fn for_each_shared(
        &self,
        cells: std::ops::Range<usize>,
        mut visit: impl FnMut(usize),
    ) {
        for start in cells.clone().step_by(64) {
            let mut bits = self.shared_from(start) & u64::MAX >> (64 - (cells.end - start).min(64));
            while bits != 0 {
                visit(start + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    /// For each cell, the kinds of creature that it has.
    pub(super) fn kinds_by_cell(&self) -> Vec<Kinds> {
        let mut all = vec![Kinds::default(); self.firsts.len().max(self.occupants.len())];
        for body in self.bodies.iter().filter(|it| it.kind > 0) {
            all[self.index(body.cell)] = all[self.index(body.cell)].and(Kinds::just(body.kind));
        }
        all
    }

    /// The creatures of these kinds: the occupants in reading order, and then the sharers.
    pub(super) fn roster(&self, kinds: Kinds) -> Vec<Who> {
        let occupying = kinds.without(self.sharing);
        // Every cell is written and only some are kept, which leaves no branch to guess wrong.
        let (mut all, mut kept) = (vec![0; self.count(kinds) + 1], 0);
        if self.count(occupying) > 0 {
            for (&kind, &who) in self.occupants.iter().zip(&self.holders) {
                all[kept] = who;
                kept += usize::from(occupying.has(kind));
            }
        }
        if kept + 1 < all.len() {
            self.for_each_shared(0..self.firsts.len(), |index| {
                for who in self.sharers_at(index) {
                    all[kept] = who;
                    kept += usize::from(kinds.has(self.body(who).kind));
                }
            });
        }
        all.truncate(kept);
        all
    }

    /// Adds a creature with a new id, and with numbers that mean nothing yet. An occupant needs a
    /// cell that has none.
    #[inline(always)]
    pub(super) fn add(&mut self, kind: Creature, cell: Cell, facing: u8) -> Who {
        let body = Body { cell, id: self.next_id, kind, facing, is_resting: false };
        self.next_id = self.next_id.wrapping_add(1);
        let who = self.vacant.pop().unwrap_or_else(|| self.lengthen(body));
        self.bodies[who as usize] = body;
        self.poses.get_mut(who as usize).into_iter().for_each(|it| *it = Pose::default());
        if let Some(&soon) = self.vacant.get(self.vacant.len().wrapping_sub(2)) {
            self.prefetch(soon);
        }
        self.tally(kind, 1);
        self.enter(who, kind, cell);
        who
    }

    /// Starts to fetch a creature from memory.
    #[inline(always)]
    pub(super) fn prefetch(&self, who: Who) {
        prefetch_at(&self.bodies, who as usize);
        prefetch_at(&self.numbers, who as usize * self.number_count);
        if !self.links.is_empty() {
            prefetch_at(&self.links, who as usize);
        }
        if !self.poses.is_empty() {
            prefetch_at(&self.poses, who as usize);
        }
    }

    /// Starts to fetch a creature's cell from memory, with the rows above and below it, and with
    /// their `ground` unless that is empty.
    #[inline(always)]
    pub(super) fn prefetch_around(&self, who: Who, ground: &[State]) {
        let index = self.index(self.body(who).cell);
        if let Some(link) = self.links.get(who as usize) {
            // Where there is no such creature, its own link is fetched again.
            let known = |other: Who| if other == NOBODY { who } else { other };
            prefetch_at(&self.links, known(link.before) as usize);
            prefetch_at(&self.links, known(link.after) as usize);
        }
        for index in [index, index.wrapping_sub(self.width), index + self.width] {
            if !ground.is_empty() {
                prefetch_at(ground, index);
            }
            if !self.occupants.is_empty() {
                prefetch_at(&self.occupants, index);
                prefetch_at(&self.holders, index);
            }
            if !self.firsts.is_empty() {
                prefetch_at(&self.firsts, index);
            }
        }
    }

    fn lengthen(&mut self, body: Body) -> Who {
        self.bodies.push(body);
        self.numbers.resize(self.numbers.len() + self.number_count, 0.0);
        self.links
            .extend((!self.sharing.is_empty()).then_some(Link { before: NOBODY, after: NOBODY }));
        self.poses.extend((!self.moving_freely.is_empty()).then(Pose::default));
        self.bodies.len() as Who - 1
    }

    #[inline(always)]
    fn tally(&mut self, kind: Creature, change: isize) {
        let count = &mut self.counts[usize::from(kind % 16)];
        *count = count.wrapping_add_signed(change);
        self.sharers =
            self.sharers.wrapping_add_signed(change * isize::from(self.sharing.has(kind)));
    }

    /// Takes a living creature off the board. Its numbers can be read until the turn is over.
    #[inline(always)]
    pub(super) fn remove(&mut self, who: Who) {
        let Body { cell, kind, .. } = *self.body(who);
        self.remove_from(who, kind, cell);
    }

    /// The same for one whose kind and cell are known, which spares the wait for its body.
    #[inline(always)]
    pub(super) fn remove_from(&mut self, who: Who, kind: Creature, cell: Cell) {
        self.leave(who, kind, cell);
        self.bodies[who as usize].kind = 0;
        self.tally(kind, -1);
        self.dead.push(who);
    }

    pub(super) fn clear(&mut self, cell: Cell) {
        while let Some(who) = self.first_at(cell) {
            self.remove(who);
        }
    }

    #[inline(always)]
    pub(super) fn relocate(&mut self, who: Who, kind: Creature, from: Cell, to: Cell) {
        self.leave(who, kind, from);
        self.bodies[who as usize].cell = to;
        self.enter(who, kind, to);
    }

    /// Makes a creature another kind. An occupant needs a cell that has no other.
    pub(super) fn convert(&mut self, who: Who, kind: Creature) {
        let Body { cell, kind: before, .. } = *self.body(who);
        self.leave(who, before, cell);
        self.bodies[who as usize].kind = kind;
        self.poses.get_mut(who as usize).into_iter().for_each(|it| *it = Pose::default());
        self.tally(before, -1);
        self.tally(kind, 1);
        self.enter(who, kind, cell);
    }

    /// Gives a creature no more turns in this step.
    #[inline(always)]
    pub(super) fn rest(&mut self, who: Who) {
        self.bodies[who as usize].is_resting = true;
        self.is_anyone_resting = true;
    }

    /// Frees the places of the dead, between two turns.
    pub(super) fn bury(&mut self) {
        self.vacant.append(&mut self.dead);
    }

    /// Ends a step or an edit, after which everyone can have a turn again.
    pub(super) fn settle(&mut self) {
        if std::mem::take(&mut self.is_anyone_resting) {
            self.bodies.iter_mut().for_each(|it| it.is_resting = false);
        }
        self.bury();
    }

    #[inline(always)]
    fn enter(&mut self, who: Who, kind: Creature, cell: Cell) {
        let index = self.index(cell);
        if !self.sharing.has(kind) {
            (self.occupants[index], self.holders[index]) = (kind, who);
            return;
        }
        let after = std::mem::replace(&mut self.firsts[index], who);
        self.links[who as usize] = Link { before: NOBODY, after };
        if let Some(link) = self.links.get_mut(after as usize) {
            link.before = who;
        }
        self.is_shared[index / 64] |= 1 << (index % 64);
    }

    #[inline(always)]
    fn leave(&mut self, who: Who, kind: Creature, cell: Cell) {
        let index = self.index(cell);
        if !self.sharing.has(kind) {
            self.occupants[index] = 0;
            return;
        }
        let Link { before, after } = self.links[who as usize];
        match self.links.get_mut(before as usize) {
            Some(link) => link.after = after,
            None => self.firsts[index] = after,
        }
        if let Some(link) = self.links.get_mut(after as usize) {
            link.before = before;
        }
        self.is_shared[index / 64] &= !(u64::from(before & after == NOBODY) << (index % 64));
    }
}

/// All creatures, in an order that depends only on the board, for drawing one at random.
#[derive(Default)]
pub(super) struct Everyone(Vec<(Who, u32)>);

impl Everyone {
    pub(super) fn of(crowd: &Crowd, kinds: Kinds) -> Self {
        Self(crowd.roster(kinds).into_iter().map(|who| (who, crowd.body(who).id)).collect())
    }

    pub(super) fn add(&mut self, crowd: &Crowd, who: Who) {
        if self.0.len() > 2 * crowd.counts.iter().sum::<usize>() {
            self.0.retain(|&it| Self::is_alive(crowd, it));
        }
        self.0.push((who, crowd.body(who).id));
    }

    /// Any creature, or `None` if the draw falls on one that has died.
    pub(super) fn draw(&self, crowd: &Crowd, random: &mut Random) -> Option<Who> {
        let drawn = self.0.get(random.below(self.0.len()));
        drawn.filter(|&&it| Self::is_alive(crowd, it)).map(|it| it.0)
    }

    /// Another creature may have taken the place of one that has died.
    fn is_alive(crowd: &Crowd, (who, id): (Who, u32)) -> bool {
        crowd.body(who).kind > 0 && crowd.body(who).id == id
    }
}

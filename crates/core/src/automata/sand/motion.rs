//! How things fall, flow, rise and fly. Speeds are in eighths of a cell a step.

use super::cell::{
    AIR, CREATURES, Cell, Class, GASES, Grain, LIQUIDS, LOOSE, POWDERS, SOLIDS, VAPOURS,
};
use super::dice::Dice;
use super::grid::Way;
use super::table::relation;
use super::turn::Turn;

impl Turn<'_> {
    /// A powder falls, and rolls off whatever it cannot rest on.
    #[inline(always)]
    pub(super) fn tumble(&mut self, fastest: i8) {
        // A grain that merely flies past holds nothing up.
        let (start, was_at_rest) = (self.at, self.grain.fall <= 0);
        self.coast();
        if !self.fall(fastest, 4) {
            self.slow_down(4);
            let is_open = self.beside() & AIR != 0;
            if is_open {
                self.note_pressure();
            }
            // Under a load, it mostly waits to be squeezed out.
            if !is_open || self.neighbour(Way::Up).is_in(AIR) || self.dice.one_in(3) {
                self.roll(14);
            }
        } else if self.grain.fall < 16
            && self.neighbour(Way::Up).material() == self.nature.material()
            && self.neighbour(Way::Down).material() == self.nature.material()
            && self.beside() & Class::Empty.set() != 0
        {
            // A tower that is settling bulges all the way up.
            self.note_pressure();
        }
        if was_at_rest && self.at != start && self.cells[start - 1].is_in(SOLIDS) {
            self.note_gap(start);
        }
    }

    /// A liquid falls and rolls as a powder does, but further, and is pressed out where it is open.
    #[inline(always)]
    pub(super) fn flow(&mut self, pace: u8) {
        self.coast();
        if self.fall(Grain::FASTEST, pace) {
            return;
        }
        self.slow_down(2 * u32::from(pace));
        if self.dice.below(8) < pace.into() {
            let is_covered = !self.outweighs(self.neighbour(Way::Up));
            let is_open = self.outweighs(self.neighbour(Way::Left))
                | self.outweighs(self.neighbour(Way::Right));
            if is_open || !is_covered && self.dice.below(16) < pace.into() {
                self.note_pressure();
            }
            if is_open && (!is_covered || self.dice.one_in(3)) {
                self.roll(4 * pace);
            }
        }
    }

    /// A gas rises, wanders and sways in the gusts.
    #[inline(always)]
    pub(super) fn rise(&mut self, lift: u8, place: (usize, usize)) {
        if self.grain.fall | self.grain.drift != 0 {
            return self.sail(6);
        }
        // A flame clings to its fuel.
        let relations = self.relations();
        if relations & relation::FUEL != 0 && !self.dice.one_in(6)
            || relations & relation::LIGHTER == 0
        {
            return;
        }
        let gust = gust(self.conditions.gusts, place, self.conditions.time);
        let cells = self.dice.below(u32::from(lift) + 1);
        self.hop(Way::Up, cells);
        let is_stuck = !self.outweighs(self.neighbour(Way::Up));
        let sway = (gust + self.dice.around(3 + 13 * u32::from(is_stuck))) as i8;
        let cells = self.cells_for(sway << u32::from(self.is_in(VAPOURS)));
        self.hop(Way::of(sway), cells);
    }

    /// A spark keeps its course, and sinks slowly.
    pub(super) fn glide(&mut self) {
        self.grain.fall = (self.grain.fall + i8::from(self.dice.one_in(3))).min(Grain::FASTEST);
        self.sail(24);
    }

    /// A rocket climbs, and may leave a trail.
    pub(super) fn soar(&mut self) {
        let (start, cells) = (self.at, self.cells_for(self.grain.drift));
        self.leap(Way::of(self.grain.drift), cells);
        if !self.push(Way::Up) {
            // It burns through the heap that it lay in.
            let above = self.next(self.at, Way::Up);
            self.swap_with(if self.cells[above].is_in(LOOSE) { above } else { self.at });
        }
        self.leap(Way::Up, 5);
        if let Some(trail) = self.nature.recipe.habits.trails
            && self.conditions.settings.has_reactions
            && self.cells[start] == Cell::EMPTY
        {
            // A trail is short, since it is half spent already.
            let mut flame = Grain::new(&mut self.dice);
            flame.set_age(130 * u8::from(self.conditions.table[trail].recipe.life.is_some()));
            self.put_at(start, trail, flame);
        }
    }

    /// Something solid stays put, unless it has been thrown or has lost its support.
    pub(super) fn topple(&mut self) {
        if self.grain.drift != 0 || self.grain.fall < 0 {
            return self.fly_as_debris();
        } else if self.grain.fall == 0 {
            return;
        }
        // A solid falls without chance, so that a beam keeps its shape.
        let (speed, below) = ((self.grain.fall + 1).min(Grain::FASTEST), self.neighbour(Way::Down));
        self.grain.fall = speed;
        if below.is_in(AIR) {
            self.fly(Way::Down, (speed as u32 + self.conditions.time.wrapping_mul(3) % 8) / 8);
        } else if self.push(Way::Down) || below.is_in(LIQUIDS | CREATURES) {
            // What floats stays awake, and so goes down with the level.
            self.grain.fall = 1;
        } else {
            let beneath = self.grain_at(Way::Down).fall;
            self.grain.fall = if beneath < 0 { 1 } else { speed.min(beneath) };
        }
    }

    /// Flies as a thrown piece does, until it hits something.
    pub(super) fn fly_as_debris(&mut self) {
        self.coast();
        if !self.fall(Grain::FASTEST, 0) {
            self.grain.drift = 0;
        }
        // Neither the top of its flight nor another piece in the air is a place to rest.
        let is_solid = self.is_in(SOLIDS);
        self.grain.fall +=
            i8::from(self.grain.fall == 0 && (is_solid || self.neighbour(Way::Down).is_in(AIR)));
    }

    /// Moves the grain by its speed, and takes about one part in `parts` off that speed.
    fn sail(&mut self, parts: u32) {
        let (across, down) = (self.cells_for(self.grain.drift), self.cells_for(self.grain.fall));
        self.leap(Way::of(self.grain.drift), across);
        self.leap(if self.grain.fall < 0 { Way::Up } else { Way::Down }, down);
        self.slow_down(parts);
        self.grain.fall = self.slowed(self.grain.fall, parts);
    }

    /// A speed in whole cells, rounded up or down by chance.
    #[inline(always)]
    fn cells_for(&mut self, speed: i8) -> u32 {
        (u32::from(speed.unsigned_abs()) + self.dice.below(8)) / 8
    }

    /// The way that the grain is drifting, or else a random one.
    #[inline(always)]
    fn heading(&mut self) -> i8 {
        if self.grain.drift == 0 { self.dice.sign() } else { self.grain.drift.signum() }
    }

    #[inline(always)]
    fn coast(&mut self) {
        match self.cells_for(self.grain.drift) {
            0 => {}
            cells if self.grain.fall < 0 => self.leap(Way::of(self.grain.drift), cells),
            cells => self.fly(Way::of(self.grain.drift), cells),
        }
    }

    /// Takes about one part in `parts` off the drift.
    #[inline(always)]
    fn slow_down(&mut self, parts: u32) {
        self.grain.drift = self.slowed(self.grain.drift, parts);
    }

    #[inline(always)]
    fn slowed(&mut self, speed: i8, parts: u32) -> i8 {
        let loss = (u32::from(speed.unsigned_abs()) + self.dice.below(parts)) / parts;
        speed - speed.signum() * loss as i8
    }

    /// Returns whether the grain is still on its way. If it lands, up to `splash` eighths of its
    /// speed go sideways.
    #[inline(always)]
    fn fall(&mut self, fastest: i8, splash: u8) -> bool {
        // Gravity is uneven, so that a lump frays as it falls.
        let speed = (self.grain.fall + self.dice.below(4) as i8).min(fastest);
        let below = self.neighbour(Way::Down);
        if speed < 0 {
            let cells = self.cells_for(speed);
            self.leap(Way::Up, cells);
            self.grain.fall = speed;
        } else if below.is_in(AIR) && !self.is_on_a_bubble() {
            let cells = self.cells_for(speed).max(1);
            let end = self.at + cells as usize;
            self.drop_by(cells);
            self.grain.fall = speed.max(1);
            if self.at < end && self.is_in(POWDERS) {
                self.hit();
            }
            self.flutter();
        } else if self.outweighs(below) {
            self.sink();
        } else if below.has(Cell::BUSY) && self.grain_at(Way::Down).fall > 0 {
            // It has caught up with another that is falling.
            self.grain.fall = speed.max(1);
            self.flutter();
        } else {
            let most = u32::from(self.grain.fall.unsigned_abs()) * u32::from(splash) / 8;
            self.grain = self.grain.moving(i32::from(self.grain.drift) + self.dice.around(most), 0);
            return false;
        }
        true
    }

    /// A powder's fall has been cut short. If that was by a heap, it may run down its side.
    #[inline(always)]
    fn hit(&mut self) {
        let others = Cell::eight(self.cells, self.at + 1) ^ Cell::eight_times(self.nature.cell.0);
        if Cell::filled(others & Cell::eight_times(Cell::MATERIAL)) == 0
            && self.neighbour(Way::Up).is_in(AIR)
        {
            self.note_impact();
        }
    }

    /// If a liquid fell into a bubble as into open air, all above it would follow within the step.
    #[inline(always)]
    fn is_on_a_bubble(&self) -> bool {
        self.neighbour(Way::Down).has(Cell::ARRIVED)
            && self.is_in(LIQUIDS)
            && self.grain.fall == 0
            && self.beside() & AIR == 0
    }

    /// Falls through up to eight cells of air. Mostly all are empty, which one look shows.
    #[inline(always)]
    fn drop_by(&mut self, most: u32) {
        let clear = (Cell::filled(Cell::eight(self.cells, self.at + 1)) | 1 << most.min(8))
            .trailing_zeros();
        if clear > 0 && !self.cells[self.at + clear as usize + 1].is_in(GASES) {
            self.cells[self.at] = Cell::EMPTY;
            self.at += clear as usize;
            self.cells[self.at] = self.nature.cell;
        } else {
            self.fly(Way::Down, most);
        }
    }

    /// The air brakes a drift, and nudges it at random, so that a lump opens out into a cloud.
    #[inline(always)]
    fn flutter(&mut self) {
        self.slow_down(10);
        self.grain.drift += (self.dice.around(3) / 3) as i8;
    }

    /// Through a liquid, a grain goes slowly and not quite straight.
    #[inline(always)]
    fn sink(&mut self) {
        (self.grain.fall, self.grain.drift) = (0, 0);
        // What was just pushed up must wait, or it would ride to the top of a column in one step.
        if !self.neighbour(Way::Down).has(Cell::ARRIVED) || self.dice.one_in(2) {
            self.push(Way::Down);
        }
        if self.dice.one_in(3) {
            let heading = self.dice.sign();
            self.push(Way::of(heading));
        }
    }

    /// Goes a cell sideways and a cell down if it can, and rolls on at up to `speed`.
    #[inline(always)]
    fn roll(&mut self, speed: u8) {
        let first = self.heading();
        for heading in [first, -first] {
            let side = self.next(self.at, Way::of(heading));
            if self.outweighs(self.cells[side]) && self.outweighs(self.cells[side + 1]) {
                self.swap_with(side);
                self.swap_with(side + 1);
                self.grain = with_drift(self.grain, heading, speed, &mut self.dice);
                return;
            }
        }
    }
}

/// The grain with its drift brought up to between half of `speed` and all of it.
#[inline(always)]
pub(super) fn with_drift(mut grain: Grain, heading: i8, speed: u8, dice: &mut Dice) -> Grain {
    grain.drift =
        heading * (grain.drift * heading).max((speed - dice.below((speed / 2).into()) as u8) as i8);
    grain
}

/// Gusts climb with the flames, so that neighbours sway together.
#[inline(always)]
fn gust(gusts: Dice, (x, y): (usize, usize), time: u32) -> i32 {
    let band = ((y as u32).wrapping_add(time) / 16) as usize;
    gusts.at((band << 16) ^ ((x + 13 * band) / 32)).around(5)
}

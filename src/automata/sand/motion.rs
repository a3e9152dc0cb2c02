//! How powders, liquids and gases move. Speeds are in eighths of a cell a step.

use super::dice::Dice;
use super::turn::{Turn, Way};

const FASTEST: i8 = 60;

impl Turn<'_> {
    /// A powder falls, and rolls off whatever it cannot rest on.
    pub(super) fn tumble(&mut self) {
        self.coast();
        if !self.fall(4) {
            self.slow_down(4);
            if !self.slump() {
                self.roll(14);
            }
        }
    }

    /// A liquid does too, but runs further, and is pressed out wherever it is open.
    pub(super) fn flow(&mut self, pace: u8) {
        self.coast();
        if !self.fall(pace) {
            self.slow_down(2 * u32::from(pace));
            if self.dice.below(8) < pace.into() && !self.well_out(pace) && !self.roll(4 * pace) {
                self.well_up(pace);
            }
        }
    }

    /// A gas rises, wanders and sways in the `wind`.
    pub(super) fn rise(&mut self, lift: u8, wind: Wind) {
        let cells = self.dice.below(u32::from(lift) + 1);
        self.fly(Way::Up, cells);
        let is_stuck = !self.outweighs(self.neighbour(Way::Up));
        let sway = wind.at(self.place()) + self.dice.around(if is_stuck { 16 } else { 3 });
        let cells = self.cells_for(sway as i8);
        self.fly(Way::of(sway as i8), cells);
    }

    /// A speed in whole cells, rounded up or down by chance.
    fn cells_for(&mut self, speed: i8) -> u32 {
        (u32::from(speed.unsigned_abs()) + self.dice.below(8)) / 8
    }

    /// The way that it is drifting, or else either.
    fn heading(&mut self) -> i8 {
        if self.grain.drift == 0 { self.dice.sign() } else { self.grain.drift.signum() }
    }

    #[inline(always)]
    fn coast(&mut self) {
        let cells = self.cells_for(self.grain.drift);
        if cells > 0 {
            self.fly(Way::of(self.grain.drift), cells);
        }
    }

    /// Takes about one part in `parts` off the drift.
    #[inline(always)]
    fn slow_down(&mut self, parts: u32) {
        let speed = u32::from(self.grain.drift.unsigned_abs());
        let loss = (speed + self.dice.below(parts)) / parts;
        self.grain.drift -= self.grain.drift.signum() * loss as i8;
    }

    /// Whether the grain is still on its way. If it lands, up to `splash` eighths of its speed go
    /// sideways.
    #[inline(always)]
    fn fall(&mut self, splash: u8) -> bool {
        // Gravity is uneven, so that a lump frays as it falls.
        let speed = self.grain.fall.saturating_add(self.dice.below(4) as i8).min(FASTEST);
        let below = self.neighbour(Way::Down);
        if speed < 0 {
            let cells = self.cells_for(speed);
            self.fly(Way::Up, cells);
            self.grain.fall = speed;
        } else if below.is_air() {
            let cells = self.cells_for(speed).max(1);
            self.fly(Way::Down, cells);
            self.grain.fall = speed.max(1);
            self.flutter();
        } else if self.outweighs(below) {
            self.sink();
        } else if self.grain_at(Way::Down).fall > 0 {
            // It has caught up with another that is falling.
            self.grain.fall = speed.max(1);
            self.flutter();
        } else {
            let most = u32::from(self.grain.fall.unsigned_abs()) * u32::from(splash) / 8;
            let drift = i32::from(self.grain.drift) + self.dice.around(most);
            self.grain.drift = drift.clamp((-FASTEST).into(), FASTEST.into()) as i8;
            self.grain.fall = 0;
            return false;
        }
        true
    }

    /// The air brakes a drift, and nudges it at random, so that a lump opens out into a cloud.
    fn flutter(&mut self) {
        self.slow_down(10);
        let nudge = self.dice.around(3) / 3;
        self.grain.drift += nudge as i8;
    }

    /// Through a liquid, a grain goes slowly and not quite straight.
    fn sink(&mut self) {
        self.grain.fall = 0;
        self.grain.drift = 0;
        // What was just pushed up must wait, or it would ride to the top of a column in one step.
        if !self.has_just_come(Way::Down) || self.dice.one_in(2) {
            self.push(Way::Down);
        }
        if self.dice.one_in(3) {
            let heading = self.heading();
            self.push(Way::of(heading));
        }
    }

    /// Goes a cell sideways and a cell down if it can, and rolls on at up to `speed`.
    fn roll(&mut self, speed: u8) -> bool {
        let first = self.heading();
        for heading in [first, -first] {
            let side = self.next(self.at, Way::of(heading));
            let below_it = self.next(side, Way::Down);
            if self.outweighs(self.material_at(side)) && self.outweighs(self.material_at(below_it))
            {
                self.push(Way::of(heading));
                self.push(Way::Down);
                self.hurry(heading, speed);
                return true;
            }
        }
        false
    }

    /// Brings the drift up to between half of `speed` and all of it.
    pub(super) fn hurry(&mut self, heading: i8, speed: u8) {
        let now = self.grain.drift.saturating_mul(heading);
        self.grain.drift =
            heading * now.max((speed - self.dice.below((speed / 2).into()) as u8) as i8);
    }
}

/// Gusts that climb with the flames, so that neighbours sway together.
#[derive(Clone, Copy)]
pub(super) struct Wind {
    pub(super) dice: Dice,
    pub(super) time: u32,
}

impl Wind {
    fn at(self, (x, y): (usize, u32)) -> i32 {
        let band = y.wrapping_add(self.time) / 16;
        let mut dice = self.dice.at(band as usize);
        let column = (x + dice.below(32) as usize) / 32;
        dice.at(column).around(5)
    }
}
